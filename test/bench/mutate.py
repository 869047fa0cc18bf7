#!/usr/bin/env python3
"""Plants one fault at a time in copies of real codebases, and counts those that draw a new warning.

Sites are drawn by seed, in turn from each codebase, among the calls that the compiler makes code
for. mutations.py has the kinds of fault, and harmless.py the rules that leave a mutant out.
"""

import argparse
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from csource import line_of
from harmless import RULES, excuse
from harness import (CACHE, Finding, Item, Mpilint, argument_parser, existing_path, print_table,
                     tally)
from mutations import MUTATIONS, Mutant, mutants
from survey import Survey
from workspace import Unit, Workspace

# The compiler itself rejects a number where a pointer is due; mpilint is to explain and fix it.
NEED_NOT_COMPILE = ("address-dropped",)
DATABASE = "compile_commands.json"

AnyWorkspace = TypeVar("AnyWorkspace", bound=Workspace)


class Planted(Protocol):
    """A planting in any language."""

    @property
    def workspace(self) -> Workspace: ...

    @property
    def kind(self) -> str: ...

    def describe(self) -> str: ...


@dataclass(frozen=True)
class Planting:
    workspace: Workspace
    file: Path
    mutant: Mutant
    unit: Unit

    @property
    def kind(self) -> str:
        return self.mutant.kind

    def text(self) -> str:
        return self.mutant.applied_to(self.workspace.sources[self.file])

    def compiles(self) -> bool:
        with self.workspace.edited(self.file, self.text()):
            return self.workspace.compiled_lines(self.unit, self.text()) is not None

    def left_out(self) -> frozenset[Unit]:
        """A header's fault is shown to one unit that compiles it, not to all that include it."""
        if self.file == self.unit.file:
            return frozenset()
        return frozenset(self.workspace.readers[self.file]) - {self.unit}

    def describe(self) -> str:
        source = self.workspace.sources[self.file]
        lines = sorted({line_of(source, span.start) for span, _ in self.mutant.edits})
        changes = (f"\n    {sign} {text[line - 1].strip()}" for line in lines
                   for sign, text in (("-", source.split("\n")), ("+", self.text().split("\n"))))
        name = self.file.relative_to(self.workspace.root.parent)
        return f"{self.mutant.kind}: {name}:{','.join(map(str, lines))}{''.join(changes)}"


def candidates(workspace: Workspace, kinds: list[str]) -> dict[str, list[tuple[Path, Mutant]]]:
    sources = {file: workspace.sources[file] for file in workspace.readers}
    survey, by_kind = Survey(sources), defaultdict(list)
    for file, source in sources.items():
        for mutant in mutants(survey, file, source, kinds):
            by_kind[mutant.kind].append((file, mutant))
    return by_kind


def plantings(workspace: Workspace, sites: list[tuple[Path, Mutant]], rng: random.Random,
              pedantic: bool, excused: dict[Planting, str]) -> Iterator[Planting]:
    """Notes in `excused` the mutants that it draws and leaves out, each with its rule."""
    for file, mutant in rng.sample(sites, len(sites)):
        if unit := workspace.unit_compiling(file, mutant.call_line):
            planting = Planting(workspace, file, mutant, unit)
            if rule := excuse(mutant, pedantic):
                excused[planting] = rule
            elif mutant.kind in NEED_NOT_COMPILE or planting.compiles():
                yield planting


def in_turn(sources: list[Iterator[Item]]) -> Iterator[Item]:
    while sources:
        source = sources.pop(0)
        if planting := next(source, None):
            yield planting
            sources.append(source)


def take_turns(workspaces: list[AnyWorkspace],
               offers: Callable[[AnyWorkspace, str, random.Random], Iterator[Item]],
               options: argparse.Namespace) -> Iterator[Item]:
    for kind in options.kinds:
        sources = [offers(workspace, kind, random.Random(f"{options.seed}/{kind}/{workspace.name}"))
                   for workspace in workspaces]
        random.Random(f"{options.seed}/{kind}").shuffle(sources)
        yield from itertools.islice(in_turn(sources), options.per_kind)


def draw(workspaces: list[Workspace], options: argparse.Namespace,
         excused: dict[Planting, str]) -> Iterator[Planting]:
    sites = {workspace: candidates(workspace, options.kinds) for workspace in workspaces}
    return take_turns(workspaces, lambda workspace, kind, rng: plantings(
        workspace, sites[workspace][kind], rng, options.pedantic, excused), options)


def report_excused(excused: dict[Planting, str], kept: int, listed: bool) -> None:
    for planting, rule in excused.items() if listed else ():
        print(f"left out as {rule}: {planting.describe()}")
    print(f"{len(excused)} of the {len(excused) + kept} mutants drawn are left out as harmless")
    counts = Counter((rule, planting.mutant.kind) for planting, rule in excused.items())
    if counts:
        print_table(["rule", "kind", "left out"],
                    ([rule.name + " (a fault with --pedantic)" * rule.pedantic, kind,
                      counts[rule.name, kind]]
                     for rule in RULES for kind in MUTATIONS if counts[rule.name, kind]))


def place(finding: Finding) -> tuple[str, Path, int]:
    return finding.check, finding.warning.file, finding.warning.line


def new_warnings(mpilint: Mpilint, flags: list[str],
                 chosen: list[Planting]) -> Iterator[tuple[Planting, list[Finding]]]:
    sharing_a_database = defaultdict(list)
    for planting in chosen:
        sharing_a_database[planting.workspace, planting.left_out()].append(planting)
    for (workspace, left_out), group in sharing_a_database.items():
        workspace.write_database(left_out)
        before = mpilint.run([*flags, "-p", workspace.root], workspace.root)
        before.announce_trouble(workspace.name)
        known = set(map(place, before.findings))
        for planting in group:
            with workspace.edited(planting.file, planting.text()):
                after = mpilint.run([*flags, "-p", workspace.root], workspace.root)
            if after.breakdown() or before.status != 2:
                after.announce_trouble(planting.describe())
            yield planting, [finding for finding in after.findings if place(finding) not in known]


def report(results: Iterable[tuple[Planted, list[Finding]]], workspaces: Sequence[Workspace],
           options: argparse.Namespace) -> None:
    caught = {}
    for planting, findings in results:
        caught[planting] = bool(findings)
        if options.catches or not findings:
            print(f"{'caught' if findings else 'missed'} {planting.describe()}",
                  *(f"    {finding.describe(finding.warning.file.name)}" for finding in findings),
                  sep="\n", flush=True)
    print_table(["codebase", "caught"],
                ([w.name, tally(caught[p] for p in caught if p.workspace is w)]
                 for w in workspaces))
    print_table(["kind", "caught"],
                [*([kind, tally(caught[p] for p in caught if p.kind == kind)]
                   for kind in options.kinds), ["all", tally(caught.values())]])


def add_planting_arguments(parser: argparse.ArgumentParser, kinds: list[str]) -> None:
    parser.add_argument("--kinds", nargs="+", choices=kinds, default=kinds,
                        metavar="KIND", help=f"default: {' '.join(kinds)}")
    parser.add_argument("--per-kind", type=int, default=5, metavar="N", help="default: 5")
    parser.add_argument("--catches", action="store_true", help="list catches as well as misses")
    parser.add_argument("--pedantic", action="store_true",
                        help="pass this to mpilint, and keep the faults that few would mend")
    parser.add_argument("--dry-run", action="store_true", help="only list the mutants")
    parser.add_argument("--work", type=Path, default=CACHE / "mutants", metavar="DIR",
                        help="where the copies live; one run at a time (default: %(default)s)")


def check_apart(parser: argparse.ArgumentParser, options: argparse.Namespace,
                roots: Iterable[Path]) -> None:
    for root in roots:
        copy = options.work.resolve() / root.name
        if any(map(copy.is_relative_to, [root, *options.folders])) or root.is_relative_to(copy):
            parser.error("--work must be apart from the codebases, which are only read")


def chosen_codebases(parser: argparse.ArgumentParser, options: argparse.Namespace) -> list[Path]:
    roots: dict[str, Path] = {}
    for folder in options.folders:
        found = [folder] if (folder / DATABASE).is_file() else [
            database.parent.resolve() for database in folder.glob(f"*/{DATABASE}")]
        if not found:
            parser.error(f"no {DATABASE} in {folder} or in a folder directly below it")
        for root in found:
            if roots.setdefault(root.name, root) != root:
                parser.error(f"two codebases are called {root.name}")
    check_apart(parser, options, roots.values())
    if unknown := set(options.only or ()) - roots.keys():
        parser.error(f"no codebase is called {', '.join(sorted(unknown))}")
    # By name, so that the order of the folders does not change what a seed draws.
    return [roots[name] for name in sorted(set(options.only or roots))]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folders", nargs="+", type=existing_path, metavar="DIR",
                        help=f"a codebase with a {DATABASE}, or a folder of such codebases")
    parser.add_argument("--only", nargs="+", metavar="CODEBASE", help="default: all")
    add_planting_arguments(parser, list(MUTATIONS))
    parser.add_argument("--harmless", action="store_true", help="list the mutants left out")
    parser.add_argument("--clang", default="clang-22", metavar="PATH")
    options = parser.parse_args()

    mpilint = None if options.dry_run else Mpilint.chosen_by(options)
    workspaces = [Workspace(root, options.work.resolve(), options.clang)
                  for root in chosen_codebases(parser, options)]
    excused: dict[Planting, str] = {}
    chosen = []
    for planting in draw(workspaces, options, excused):
        chosen.append(planting)
        if not mpilint:
            print(planting.describe(), flush=True)
    report_excused(excused, len(chosen), options.harmless)
    if not mpilint:
        return

    report(new_warnings(mpilint, ["--pedantic"] * options.pedantic, chosen), workspaces, options)


if __name__ == "__main__":
    main()
