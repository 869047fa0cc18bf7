"use strict";
const byId = (id) => document.getElementById(id);
const filter = byId("filter"); // A report with no findings has none.
const buttons = [...document.querySelectorAll("button[data-facet]")];
const findings = [...document.querySelectorAll("article")].map((element) => ({
  element,
  text: [...element.querySelectorAll("p, h3, pre")]
    .map((part) => part.textContent.toLowerCase()).join(" "),
}));
// The filters live in the address, so that a reload or a copied link keeps them.
const chosen = new URLSearchParams(location.search);
const FILTERS = ["text", "check", "file"];

function applyFilters() {
  const words = (chosen.get("text") ?? "").toLowerCase().split(/\s+/);
  const counts = { check: new Map(), file: new Map() };
  let shown = 0;
  for (const { element, text } of findings) {
    const found = words.every((word) => text.includes(word));
    const passes = (facet) => !chosen.has(facet) || chosen.get(facet) === element.dataset[facet];
    // Each list counts what choosing one of its entries would show.
    for (const [facet, other] of [["check", "file"], ["file", "check"]]) {
      const name = element.dataset[facet];
      if (found && passes(other)) counts[facet].set(name, (counts[facet].get(name) ?? 0) + 1);
    }
    const visible = found && passes("check") && passes("file");
    element.hidden = !visible;
    shown += visible;
  }
  for (const button of buttons) {
    const count = counts[button.dataset.facet].get(button.value) ?? 0;
    const pressed = chosen.get(button.dataset.facet) === button.value;
    button.setAttribute("aria-pressed", pressed);
    button.hidden = count === 0 && !pressed;
    button.querySelector("b").textContent = count;
  }
  const isFiltered = FILTERS.some((name) => chosen.has(name));
  filter.value = chosen.get("text") ?? "";
  byId("reset").disabled = !isFiltered;
  byId("shown").textContent = isFiltered ? `${shown} of ${findings.length} shown` : "";
  byId("none").hidden = shown > 0;
}

function setFilters(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value) chosen.set(name, value);
    else chosen.delete(name);
  }
  applyFilters();
  if (byId("findings").getBoundingClientRect().top < 0) byId("findings").scrollIntoView();
  const address = new URL(location);
  address.search = chosen;
  history.replaceState(null, "", address);
}

const resetFilters = () => setFilters(Object.fromEntries(FILTERS.map((name) => [name, ""])));

function show(target) {
  (target.querySelector(":scope > summary") ?? target).focus({ preventScroll: true });
  // Findings get their true height only once they are on the screen, which moves the target.
  const settle = (frames) => {
    target.scrollIntoView();
    if (frames > 0) requestAnimationFrame(() => settle(frames - 1));
  };
  settle(3);
}

// A link wins over a filter or a fold that hides what it names.
function followLink() {
  const id = location.hash.slice(1);
  const target = byId(id);
  byId("missing").hidden = Boolean(target) || !/^[0-9a-f]{16}$/.test(id);
  if (!byId("missing").hidden) scrollTo(0, 0);
  if (!target) return;
  if (target.matches("article[hidden]")) resetFilters();
  if (target.matches("details")) target.open = true;
  show(target);
}

function stepThroughFindings(step) {
  const shown = findings.map(({ element }) => element).filter((element) => !element.hidden);
  const current = shown.indexOf(document.activeElement.closest("article"));
  const next = current >= 0 ? shown[current + step]
    : shown.find((element) => element.getBoundingClientRect().bottom > 0);
  if (next) show(next);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inFilter = { Escape: resetFilters, Enter: () => stepThroughFindings(1) };
  const elsewhere = {
    Escape: resetFilters,
    "/": () => filter.focus(),
    j: () => stepThroughFindings(1),
    k: () => stepThroughFindings(-1),
  };
  const action = (event.target === filter ? inFilter : elsewhere)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

if (filter) {
  filter.addEventListener("input", () => setFilters({ text: filter.value }));
  byId("reset").addEventListener("click", () => {
    filter.focus({ preventScroll: true });
    resetFilters();
  });
  for (const button of buttons) {
    const facet = button.dataset.facet;
    button.addEventListener("click", () =>
      setFilters({ [facet]: chosen.get(facet) === button.value ? "" : button.value }));
  }
  addEventListener("keydown", onKey);
  // Where the lists stand above the findings, they would fill the first screens.
  if (getComputedStyle(document.querySelector("nav")).position === "static")
    for (const list of document.querySelectorAll("nav details")) list.open = false;
  applyFilters();
}
addEventListener("hashchange", followLink);
followLink();
