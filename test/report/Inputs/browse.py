"""browse.py FIRST.html LATER.html: uses two reports on the sources of browser.test in Chromium.

The later one is made after the finding in share.c was mended, and the lines of ranks.c moved.
"""

import os
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

FIRST, LATER = (Path(name).resolve().as_uri() for name in sys.argv[1:3])
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]
PATIENCE_SECONDS = 120
MISMATCH = 'article[data-check="mpilint-collective-mismatch"]'
SCALAR = 'article[data-check="mpilint-scalar-buffer"]'


class Page(unittest.TestCase):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        # Chromium refuses to start its sandbox as root.
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.open(FIRST)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, address: str, width: int = 1200) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 600, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get("about:blank")
        self.browser.get(address)

    def find(self, selector: str) -> Any:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return [element.get_attribute("textContent").strip()
                for element in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def files_shown(self) -> list[str]:
        return [place.split(":")[0] for place in self.texts("article:not([hidden]) .where span a")]

    def link_to(self, finding: str) -> str:
        return str(self.find(f"{finding} .where a").get_dom_attribute("href"))

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def expect_on_screen(self, selector: str) -> None:
        script = """const {top, height} = document.querySelector(arguments[0])
                      ?.getBoundingClientRect() ?? {};
                    return height > 0 && top >= 0 && top < innerHeight;"""
        WebDriverWait(self.browser, PATIENCE_SECONDS, poll_frequency=0.05).until(
            lambda _: self.browser.execute_script(script, selector))

    def test_filters_combine_survive_a_reload_and_reset(self) -> None:
        self.find('button[value="ranks.c"]').click()
        self.find("#filter").send_keys("OPERATIONS")
        self.browser.refresh()
        self.assertEqual(self.files_shown(), ["ranks.c"])
        self.assertEqual(self.find("#shown").text, "1 of 3 shown")
        self.find("#filter").send_keys(" nowhere")
        self.assertTrue(self.find("#none").is_displayed())
        self.find("#reset").click()
        self.assertEqual(self.files_shown(), ["ranks.c", "ranks.c", "share.c"])
        self.assertEqual(self.browser.current_url, FIRST)

    def test_a_link_wins_over_a_filter(self) -> None:
        self.open(f"{FIRST}?file=ranks.c{self.link_to(SCALAR)}")
        self.expect_on_screen(f"{SCALAR}:target")

    def test_a_link_leads_to_the_same_finding_in_a_later_report(self) -> None:
        kept, mended = self.link_to(MISMATCH), self.link_to(SCALAR)
        self.open(LATER + kept)
        self.expect_on_screen(f"{MISMATCH}:target")
        self.assertFalse(self.find("#missing").is_displayed())
        self.open(LATER + mended)
        self.expect_on_screen("#missing")

    def test_a_finding_leads_to_its_explanation(self) -> None:
        self.find(f"{MISMATCH} .where > a").click()
        self.expect_on_screen("#mpilint-collective-mismatch[open] .manual p")
        self.assertIn("Why it matters", self.find("#mpilint-collective-mismatch").text)

    def test_the_keyboard_is_enough(self) -> None:
        self.press("j", "j", "j", "k")
        self.assertEqual(self.browser.switch_to.active_element, self.find(MISMATCH))
        self.press("/", "share", Keys.ENTER)
        self.assertEqual(self.browser.switch_to.active_element, self.find(SCALAR))
        self.assertEqual(self.files_shown(), ["share.c"])
        self.press(Keys.ESCAPE, "/", Keys.TAB, Keys.TAB, Keys.SPACE)
        self.assertEqual(self.find("#shown").text, "1 of 3 shown")

    def test_a_phone_needs_no_scrolling_sideways(self) -> None:
        self.open(FIRST, width=360)
        self.assertEqual(self.texts("nav details[open]"), [])
        self.open(FIRST + "#mpilint-collective-mismatch", width=360)
        self.assertLessEqual(self.find("html").get_property("scrollWidth"), 360)

    def test_the_whole_call_and_its_fix_are_shown_as_text(self) -> None:
        call = self.texts(f"{SCALAR} .fault")
        self.assertEqual((len(call), call[-1]), (5, "comm); // <script>alert(1)</script>"))
        self.assertEqual(self.texts(f"{SCALAR} ins"), ["&n"])

    def test_pictures_show_what_differs_and_what_is_left_out(self) -> None:
        self.assertEqual(self.texts(".difference"), ["tag 7", "tag 8", "MPI_SUM", "MPI_MAX"])
        self.assertEqual(len(self.texts(f"{MISMATCH} .lanes .cut")), 2)
        self.assertEqual(len(self.texts(".lanes .cut")), 2)
        self.assertIn("earlier calls are left out", self.texts(f"{MISMATCH} .legend")[0])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
