#!/usr/bin/env python3
"""Scores mpilint on MPI-CorrBench and the MPI Bugs Initiative (MBI).

Each program is analysed with its comments blanked, under a neutral name, with the default checks
and the suite's process count. Any warning catches a faulty program and is a false alarm on a
correct one.
"""

import argparse
import random
import re
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from csource import blank_comments, read_source, write_source
from harness import (Finding, Mpilint, Run, argument_parser, batches, existing_path,
                     mpi_include_flags, print_table, run_analyzer, tally)

# The faults that one rank commits by itself, by each suite's own names for them.
CORRBENCH_LOCAL = re.compile(
    r"ArgError|buffer-overlap|bufferModification|bufferFree|MPITypeCommit|Call-MPIWait"
    r"|MisplacedCall-MPISend|MissingCall-MPI(Finalize|IBcast|WinCreate)")
MBI_LOCAL = re.compile(r"Invalid|Leak|LocalConcurrency|MissingStart|MissingWait")

MPI_CHECKER = "clang-analyzer-optin.mpi.MPI-Checker"


@dataclass(frozen=True)
class Program:
    suite: str
    name: str
    path: Path
    fault: str | None
    local: bool
    marked_lines: frozenset[int]
    processes: str
    flags: tuple[str, ...] = ()
    header_folders: tuple[Path, ...] = ()


Analyzer = Callable[[Sequence[Path], Program, Path], Run]
Findings = dict[Program, list[Finding]]


def lines_named_in_comments(source: str) -> frozenset[int]:
    """CorrBench marks faults in prose: 'line 18', 'line 20/22', 'lines 3 and 4', 'line 5 - 9'."""
    lines: set[int] = set()
    for listing in re.findall(r"\b[Ll]ines? (\d+(?:(?: ?[-/,] ?| and )\d+)*)", source):
        for first, last in re.findall(r"(\d+)(?: ?- ?(\d+))?", listing):
            lines.update(range(int(first), int(last or first) + 1))
    return frozenset(lines)


def read_corrbench(folder: Path) -> list[Program]:
    nested = folder / "micro-benches/0-level"
    root = nested if nested.is_dir() else folder
    programs = []
    for path in sorted(root.rglob("*.c")):
        name = path.relative_to(root)
        openmp = name.parts[0] == "openmp"
        if "correct" in name.parts:
            fault = None
        else:
            fault = name.parts[1] if openmp else f"{path.parent.name} {path.name.split('-')[0]}"
        programs.append(Program(
            "CorrBench openmp" if openmp else "CorrBench", str(name), path, fault,
            local=bool(fault and CORRBENCH_LOCAL.search(path.name)),
            marked_lines=lines_named_in_comments(read_source(path)), processes="2",
            flags=("-fopenmp",) if openmp else (),
            header_folders=(path.parent, root / ("openmp" if openmp else "correct/include"))))
    return programs


def read_mbi(folder: Path) -> list[Program]:
    programs = []
    for path in sorted(folder.glob("*.c")):
        source = read_source(path)
        counts = sorted(set(re.findall(r"\$ mpirun -np (\d+)", source)))
        if not counts:
            continue
        error = re.search(r"\| ERROR: (\w+)", source)
        marked = (number for number, line in enumerate(source.split("\n"), 1) if "MBIERROR" in line)
        programs.append(Program("MBI", path.name, path, error[1] if error else None,
                                local=bool(error and MBI_LOCAL.search(error[1])),
                                marked_lines=frozenset(marked), processes=",".join(counts)))
    return programs


def copy_blanked(source: Path, target: Path, header_folders: Sequence[Path]) -> None:
    """Headers are copied too: a warning in a shared one would belong to no one program."""
    def quote_if_own(include: re.Match[str]) -> str:
        is_own = any((folder / include[1]).is_file() for folder in header_folders)
        return f'#include "{include[1]}"' if is_own else include[0]

    text = re.sub(r"#[ \t]*include <([^>]+)>", quote_if_own, blank_comments(read_source(source)))
    write_source(target, text)
    for name in re.findall(r'#\s*include "([^"]+)"', text):
        for folder in header_folders:
            if (folder / name).is_file() and not (target.parent / name).exists():
                copy_blanked(folder / name, target.parent / name, header_folders)


def stage(programs: Sequence[Program], folder: Path) -> dict[Program, Path]:
    staged = {program: folder / f"{number:04}/program.c" for number, program in enumerate(programs)}
    for program, path in staged.items():
        copy_blanked(program.path, path, program.header_folders)
    return staged


def mpilint_analyzer(options: argparse.Namespace) -> Analyzer:
    mpilint = Mpilint.chosen_by(options)
    common = ["--no-cache", *(["--pedantic"] if options.pedantic else [])]
    return lambda files, like, folder: mpilint.run(
        [*common, f"--processes={like.processes}", *files, "--", *like.flags], folder)


def clang_tidy_analyzer(clang_tidy: str, checks: str) -> Analyzer:
    includes = mpi_include_flags()
    return lambda files, like, folder: run_analyzer(
        [clang_tidy, "--quiet", f"-checks=-*,{checks}", *files, "--", *like.flags, *includes],
        folder, ("mpi-", MPI_CHECKER))


def analyse(analyzer: Analyzer, staged: dict[Program, Path], folder: Path, size: int) -> Findings:
    alike = defaultdict(list)
    for program in staged:
        alike[program.suite, program.processes, program.flags].append(program)
    findings: Findings = {program: [] for program in staged}
    for programs in alike.values():
        for batch in batches(programs, size):
            owners = {staged[program].parent: program for program in batch}
            run = analyzer([staged[program] for program in batch], batch[0], folder)
            for path, program in owners.items():
                run.stderr = run.stderr.replace(f"{path.name}/program.c", program.name)
            run.announce_trouble(batch[0].suite)
            for finding in run.findings:
                places = (message.file.parent for message in [finding.warning, *finding.notes])
                owner = next((owners[place] for place in places if place in owners), None)
                if owner is None:
                    raise SystemExit(f"a finding belongs to no program: {finding.describe()}")
                findings[owner].append(finding)
    return findings


def report(tool: str, findings: Findings, staged: dict[Program, Path], lists: list[str]) -> None:
    def on_marked_line(program: Program) -> bool:
        return any(f.touches(staged[program], program.marked_lines) for f in findings[program])

    def catches(programs: list[Program]) -> list[str]:
        return [tally(findings[p] for p in programs),
                tally(on_marked_line(p) for p in programs if findings[p] and p.marked_lines)]

    def show(label: str, program: Program) -> None:
        print(f"{label}: {program.name}" + (f" ({program.fault})" if program.fault else ""))
        for finding in findings[program]:
            in_header = finding.warning.file != staged[program]
            print("    " + finding.describe(finding.warning.file.name if in_header
                                            else program.path))

    totals = []
    for suite in sorted({program.suite for program in findings}):
        faulty = [p for p in findings if p.suite == suite and p.fault]
        correct = [p for p in findings if p.suite == suite and not p.fault]
        print_table([f"{suite}: kind of fault", "caught", "on a marked line"],
                    ([kind, *catches([p for p in faulty if p.fault == kind])]
                     for kind in sorted({str(p.fault) for p in faulty})))
        selections = {
            "misses": ("miss", [p for p in faulty if not findings[p]]),
            "false-alarms": ("false alarm", [p for p in correct if findings[p]]),
            "unmarked": ("off its marked lines", [
                p for p in faulty if findings[p] and p.marked_lines and not on_marked_line(p)]),
            "catches": ("catch", [p for p in faulty if findings[p]])}
        for label, programs in (selections[name] for name in lists):
            for program in programs:
                show(label, program)
        totals.append([suite, *catches(faulty), tally(findings[p] for p in faulty if p.local),
                       tally(findings[p] for p in correct)])
    print_table([tool, "caught", "on a marked line", "local to one rank", "false alarms"], totals)


def report_time(ours: Analyzer, theirs: Analyzer, sample: dict[Program, Path], root: Path) -> None:
    ratios = [ours([path], program, root).seconds / theirs([path], program, root).seconds
              for program, path in sample.items()]
    print(f"time per program against clang-tidy's mpi-*: median {statistics.median(ratios):.2f}x, "
          f"worst {max(ratios):.2f}x, over {len(ratios)} programs")


def parse_options() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("--corrbench", type=existing_path, metavar="DIR", help="its checkout")
    parser.add_argument("--mbi", type=existing_path, metavar="DIR", help="its generated programs")
    parser.add_argument("--filter", default="", metavar="REGEX",
                        help="only programs whose name or kind of fault matches")
    parser.add_argument("--sample", type=int, metavar="N", help="only N programs, drawn by seed")
    parser.add_argument("--list", nargs="+", default=[], help="name these programs",
                        choices=["misses", "false-alarms", "unmarked", "catches"])
    parser.add_argument("--tools", nargs="*", choices=["mpilint", "clang-tidy"],
                        default=["mpilint"], help="what to score (default: mpilint)")
    parser.add_argument("--pedantic", action="store_true", help="pass --pedantic to mpilint")
    parser.add_argument("--clang-tidy", default="clang-tidy-22", metavar="PATH")
    parser.add_argument("--time", type=int, metavar="N", help="time both tools on N programs")
    parser.add_argument("--batch", type=int, default=250, metavar="N",
                        help="programs per run; 1 analyses each alone (default: 250)")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    programs = read_corrbench(options.corrbench) if options.corrbench else []
    programs += read_mbi(options.mbi) if options.mbi else []
    programs = [p for p in programs if re.search(options.filter, f"{p.name} {p.fault or ''}")]
    if not programs:
        raise SystemExit("no programs: see --corrbench, --mbi and --filter")

    def draw(count: int) -> list[Program]:
        chosen = set(random.Random(options.seed).sample(programs, min(count, len(programs))))
        return [program for program in programs if program in chosen]

    programs = draw(options.sample or len(programs))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        staged = stage(programs, folder)
        for tool in options.tools:
            analyzer = (mpilint_analyzer(options) if tool == "mpilint"
                        else clang_tidy_analyzer(options.clang_tidy, f"mpi-*,{MPI_CHECKER}"))
            report(tool, analyse(analyzer, staged, folder, options.batch), staged, options.list)
        if options.time:
            report_time(mpilint_analyzer(options),
                        clang_tidy_analyzer(options.clang_tidy, "mpi-*"),
                        {program: staged[program] for program in draw(options.time)}, folder)


if __name__ == "__main__":
    main()
