#!/usr/bin/env python3
"""Plants one fault at a time in copies of Fortran codebases, as mutate.py does for C and C++.

Sites are drawn by seed, in turn from each codebase, among the calls that the preprocessor keeps.
fortran_mutations.py has the kinds of fault.
"""

import random
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fortran_mutations import MUTATIONS, Codebase, Mutant, mutants
from fsource import FORTRAN_SUFFIXES
from harness import Finding, Mpilint, Run, argument_parser, existing_path
from mutate import DATABASE, add_planting_arguments, check_apart, place, report, take_turns
from workspace import Unit, Workspace


def flags_of(unit: Unit) -> list[str]:
    return [word for previous, word in zip(unit.arguments, unit.arguments[1:])
            if word not in ("-c", "-o") and previous != "-o"
            and (unit.directory / word).resolve() != unit.file]


class FortranWorkspace(Workspace):
    suffixes = (*FORTRAN_SUFFIXES, ".h", ".inc")

    def find_units(self, original: Path) -> list[Unit]:
        databases = [*original.glob(DATABASE), *sorted(original.glob(f"*/{DATABASE}"))]
        self.is_plain = not databases
        units = self.units_in(databases[0], original) if databases else [
            Unit(self.root, file, ()) for file in self.sources]
        return [unit for unit in units if unit.file.suffix in FORTRAN_SUFFIXES]

    def compiled_lines(self, unit: Unit, edit: str = "") -> set[str] | None:
        return preprocessed_lines(self.compiler, unit)

    def analyse(self, mpilint: Mpilint, flags: list[str], unit: Unit) -> Run:
        inputs = (self.root,) if self.is_plain else (unit.file, "--", *flags_of(unit))
        return mpilint.run(["--no-cache", *flags, *inputs], unit.directory)


@cache
def preprocessed_lines(compiler: str, unit: Unit) -> set[str] | None:
    result = subprocess.run([compiler, "-E", "-cpp", *flags_of(unit), unit.file],
                            cwd=unit.directory, capture_output=True, errors="replace")
    if result.returncode:
        print(f"{unit.file} offers no sites:\n{result.stderr}", file=sys.stderr)
        return None
    return {f"{file}:{number}" for first, name, text
            in re.findall(r'(?m)^# (\d+) "(.*)".*\n((?:(?!# \d).*\n)*)', result.stdout)
            for file in [(unit.directory / name).resolve()]
            for number, line in enumerate(text.split("\n"), int(first)) if line.strip()}


@dataclass(frozen=True)
class Planting:
    workspace: FortranWorkspace
    mutant: Mutant
    unit: Unit

    @property
    def kind(self) -> str:
        return self.mutant.kind

    def describe(self) -> str:
        source = self.workspace.sources[self.mutant.file]
        touched = sorted(self.mutant.touched(source))
        old = [source.split("\n")[number - 1] for number in touched]
        new = [line for number, line in self.mutant.lines(source) if number in touched and line]
        name = self.mutant.file.relative_to(self.workspace.root.parent)
        return "\n    ".join([f"{self.kind}: {name}:{','.join(map(str, touched))}",
                              *(f"- {line}" for line in old), *(f"+ {line}" for line in new)])

    def new_warnings(self, mpilint: Mpilint, flags: list[str]) -> list[Finding]:
        workspace, file = self.workspace, self.mutant.file
        before = workspace.analyse(mpilint, flags, self.unit)
        before.announce_trouble(self.unit.file)
        origins, lines = zip(*self.mutant.lines(workspace.sources[file]))
        with workspace.edited(file, "\n".join(lines)):
            after = workspace.analyse(mpilint, flags, self.unit)
        if after.breakdown() or before.status != 2:
            after.announce_trouble(self.describe())
        known = set(map(place, before.findings))
        return [finding for finding in after.findings for check, at, line in [place(finding)]
                if (check, at, origins[line - 1] if at == file else line) not in known]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folders", nargs="+", type=existing_path, metavar="DIR",
                        help=f"plain sources, or a codebase with a {DATABASE} in or just below it")
    add_planting_arguments(parser, list(MUTATIONS))
    parser.add_argument("--compiler", default="gfortran", metavar="PATH",
                        help="only to preprocess (default: gfortran)")
    options = parser.parse_args()
    if len({folder.name for folder in options.folders}) < len(options.folders):
        parser.error("two codebases have the same name")
    check_apart(parser, options, options.folders)
    mpilint = None if options.dry_run else Mpilint.chosen_by(options)
    roots: list[Path] = options.folders
    workspaces = [FortranWorkspace(root, options.work.resolve(), options.compiler)
                  for root in sorted(roots, key=lambda folder: folder.name)]
    sites = {workspace: list(mutants(Codebase(workspace.sources), options.kinds))
             for workspace in workspaces}

    def plantings(workspace: FortranWorkspace, kind: str, rng: random.Random) -> Iterator[Planting]:
        found = [mutant for mutant in sites[workspace]
                 if mutant.kind == kind and mutant.call_file in workspace.readers]
        for mutant in rng.sample(found, len(found)):
            if unit := workspace.unit_compiling(mutant.call_file, mutant.call_line):
                yield Planting(workspace, mutant, unit)

    chosen = take_turns(workspaces, plantings, options)
    if mpilint:
        report(((planting, planting.new_warnings(mpilint, ["--pedantic"] * options.pedantic))
                for planting in chosen), workspaces, options)
    else:
        for planting in chosen:
            print(planting.describe(), flush=True)


if __name__ == "__main__":
    main()
