#!/usr/bin/env python3
"""Audits real codebases and holds the findings against recorded verdicts.

Shows the findings that have no verdict, the verdicts whose finding is gone, and how the default
and the pedantic findings were judged. Exits with 1 if there is a difference, or a row of
--known-faults or --known-correct does not hold.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness import (BENCH, Finding, Mpilint, Run, add_codebase_arguments, argument_parser,
                     codebase_roots, existing_path, print_table, read_table, share, tally)

VERDICTS = ("real", "noise", "wrong")


class Place(NamedTuple):
    codebase: str
    file: str
    line: int
    check: str

    def __str__(self) -> str:
        return f"{self.codebase}/{self.file}:{self.line} [{self.check}]"


def read_verdicts(path: Path, codebases: list[str]) -> dict[Place, str]:
    """A row whose verdict is still empty counts as absent."""
    verdicts = {}
    for row in read_table(path):
        place = Place(row["codebase"], row["file"], int(row["line"]), row["check"])
        if row["verdict"] not in (*VERDICTS, ""):
            sys.exit(f"{path}: the verdict on {place} must be one of {', '.join(VERDICTS)}")
        if row["verdict"] and place.codebase in codebases:
            verdicts[place] = row["verdict"]
    return verdicts


def compare(findings: dict[Place, Finding], verdicts: dict[Place, str]) -> bool:
    for place in sorted(findings.keys() - verdicts.keys()):
        print(f"new: {findings[place].describe(f'{place.codebase}/{place.file}')}")
    for place in sorted(verdicts.keys() - findings.keys()):
        print(f"vanished, was {verdicts[place]}: {place}")

    return findings.keys() == verdicts.keys()


def print_verdicts(title: str, places: set[Place], verdicts: dict[Place, str]) -> None:
    def figures(chosen: list[Place]) -> list[object]:
        judged = [verdicts[place] for place in chosen if place in verdicts]
        return [len(chosen), len(chosen) - len(judged), tally([each == "real" for each in judged]),
                judged.count("noise"), judged.count("wrong")]

    for column in ("check", "codebase"):
        names = sorted({getattr(place, column) for place in places})
        print_table([f"{title}: {column}", "findings", "no verdict", *VERDICTS],
                    [*([name, *figures([p for p in places if getattr(p, column) == name])]
                       for name in names), ["all", *figures(list(places))]])


def audit(mpilint: Mpilint, root: Path, options: list[str]) -> tuple[dict[Place, Finding], Run]:
    run = mpilint.run([*options, "-p", root], root)
    return {Place(root.name, os.path.relpath(each.warning.file, root), each.warning.line,
                  each.check): each for each in run.findings}, run


def check_table(table: Path, roots: dict[str, Path], complaint: str,
                holds: Callable[[dict[str, str], Path, int], bool]) -> bool:
    rows = [row for row in read_table(table) if row["codebase"] in roots]
    broken = [row for row in rows
              if not holds(row, roots[row["codebase"]] / row["file"], int(row["line"]))]
    for row in broken:
        print(f"{complaint}: {' '.join(row.values())}")
    print(f"{table.name}: {share(len(rows) - len(broken), len(rows))} rows hold")
    return not broken


def main() -> int:
    parser = argument_parser(__doc__, seeded=False)
    add_codebase_arguments(parser)
    parser.add_argument("--verdicts", type=existing_path, default=BENCH / "verdicts.tsv",
                        metavar="TSV", help="default: verdicts.tsv")
    for name, meaning in (("known-faults", "lines that must draw their check"),
                          ("known-correct", "lines that must draw no warning")):
        parser.add_argument(f"--{name}", type=existing_path, nargs="?", metavar="TSV",
                            const=BENCH / f"{name}.tsv", help=f"{meaning} (default: {name}.tsv)")
    parser.add_argument("--write-new", type=Path, metavar="TSV",
                        help="write the new findings as rows that await a verdict")
    options = parser.parse_args()
    mpilint = Mpilint.chosen_by(options)
    roots = {root.name: root for root in codebase_roots(options)}
    verdicts = read_verdicts(options.verdicts, list(roots))

    everything: list[Finding] = []
    findings: dict[Place, Finding] = {}
    by_default: set[Place] = set()
    passed = True
    for name, root in roots.items():
        found, run = audit(mpilint, root, ["--pedantic"])
        run.announce_trouble(name)
        passed &= not run.breakdown()
        everything += run.findings
        findings |= found
        by_default |= audit(mpilint, root, [])[0].keys()

    passed &= compare(findings, verdicts)
    print_verdicts("default", by_default, verdicts)
    print_verdicts("pedantic", findings.keys() - by_default, verdicts)
    if options.write_new:
        options.write_new.write_text("".join(
            "\t".join(map(str, [*place, "", findings[place].warning.text])) + "\n"
            for place in sorted(findings.keys() - verdicts.keys())))
    if options.known_faults:
        passed &= check_table(options.known_faults, roots, "missed", lambda row, file, line: any(
            f.check == row["class"] and f.touches(file, [line]) for f in everything))
    if options.known_correct:
        suspect = {(f.warning.file, f.warning.line) for f in everything}
        passed &= check_table(options.known_correct, roots, "false alarm",
                              lambda _, file, line: (file, line) not in suspect)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
