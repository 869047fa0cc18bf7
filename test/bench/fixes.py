#!/usr/bin/env python3
"""Applies mpilint's fixes to small random programs, and runs them before and after.

Each program has one fault for which there is a fix, in surroundings that can make that fix wrong.
It is built with MPICH in each of its configurations and run with 1 to 3 processes. Exits with 1
if a fix harms a program, or if mpilint breaks down.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from fixable import PROCESSES, Program, generate, read_scenarios
from harness import Mpilint, Run, argument_parser, print_table, run_analyzer

# Signed arithmetic wraps, so that an overflow gives the same wrong value in every run.
# GCC takes MPICH's MPI_STATUSES_IGNORE for an array that overflows.
COMPILER_FLAGS = ["-Wall", "-Wextra", "-Wshadow", "-fwrapv", "-Wno-stringop-overflow",
                  "-DMPICH_SKIP_MPICXX"]
LANGUAGE_FLAGS = {".c": ["-Wno-error=int-conversion"], ".cpp": ["-std=c++17", "-Wno-narrowing"]}

# Shared memory and loopback only.
MPIRUN_OPTIONS = ["-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo",
                  "-genv", "UCX_TLS", "self,sm", "-genv", "UCX_HANDLE_ERRORS", "none"]
# MPICH spins while it waits, so a cap on processor time ends a hang however busy the machine is.
# Each rank writes to a file, because mpirun drops output when a rank dies.
RANK_SCRIPT = 'ulimit -c 0; ulimit -t 2; ulimit -v 2000000; exec "$0" > "output.$PMI_RANK"'
TIME_LIMIT = 60
REPEATS = 2  # Of a run that shows harm, as a faulty program can be right by luck.

RIGHT_LINE = re.compile(r".*: (\S+), want \1")
FINISHES = "it finishes"


@dataclass(frozen=True)
class Build:
    executable: Path
    error: str | None
    warnings: Counter[str]


@dataclass(frozen=True)
class Outcome:
    right: set[str]  # The lines that are right, and FINISHES.
    flawless: bool


@dataclass
class Verdict:
    fixed: bool = False
    mended: bool = False
    harms: list[str] = field(default_factory=list)
    trouble: str | None = None  # Why the program could not be judged.


def compile_program(source: Path, flags: str, folder: Path, options: argparse.Namespace) -> Build:
    executable = folder / source.stem
    compiler = options.mpicc if source.suffix == ".c" else options.mpicxx
    result = subprocess.run([compiler, *COMPILER_FLAGS, *LANGUAGE_FLAGS[source.suffix],
                             *flags.split(), source, "-o", executable],
                            capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"})
    error = re.search(r"error: (.*)|$", result.stderr)
    # By flag where there is one, as the text of an old warning can change with the fix.
    warnings = re.findall(r"warning: (?:.*\[(-W.*)\]|(.*))$", result.stderr, re.MULTILINE)
    return Build(executable, (error and error[1] or "no message") if result.returncode else None,
                 Counter(flag or text for flag, text in warnings))


def launch(build: Build, processes: int, mpirun: str) -> Outcome:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        command = [mpirun, *MPIRUN_OPTIONS, "-np", processes, "sh", "-c", RANK_SCRIPT,
                   build.executable]
        finished = run_analyzer(command, folder, (), TIME_LIMIT).status == 0
        lines = {f"rank {output.suffix[1:]} prints '{line}'": bool(RIGHT_LINE.fullmatch(line))
                 for output in sorted(folder.glob("output.*"))
                 for line in output.read_text(errors="replace").splitlines()}
    lines[FINISHES] = finished
    return Outcome({line for line, right in lines.items() if right}, all(lines.values()))


def directives(source: str) -> Counter[str]:
    return Counter(re.findall(r"^[ \t]*(#(?:.*\\\n)*.*)", source, re.MULTILINE))


def compare(old: Build, new: Build, fits: tuple[int, ...], mpirun: str) -> tuple[list[str], bool]:
    """The harm in one configuration, and whether every run is now as it should be."""
    if new.error:
        return [f"no longer compiles: {new.error}"], False
    harms = [f"gains a warning: {warning}" for warning in new.warnings - old.warnings]
    flawless = True
    for processes in PROCESSES:
        after = launch(new, processes, mpirun)
        if processes not in fits and FINISHES not in after.right:
            continue
        flawless &= after.flawless
        lost = launch(old, processes, mpirun).right - after.right
        for _ in range(REPEATS):
            if lost:
                lost &= launch(old, processes, mpirun).right - launch(new, processes, mpirun).right
        if lost:
            return [*harms, f"with -np {processes}, no longer: {max(lost)}"], False
    return harms, flawless


def apply_fixes(program: Program, path: Path, options: argparse.Namespace) -> Run:
    mpilint = replace(Mpilint.chosen_by(options), jobs=1)
    return mpilint.run(
        ["--no-cache", f"--mpi-wrapper={options.mpicc}", *options.passed_on, program.kind.option,
         path.name, "--", *LANGUAGE_FLAGS[path.suffix], *program.configurations[0].split()],
        path.parent, TIME_LIMIT)


def judge(options: argparse.Namespace, program: Program, folder: Path) -> Verdict:
    folder.mkdir(parents=True, exist_ok=True)
    before, after = (folder / f"{name}{program.suffix}" for name in ("before", "after"))
    for path in (before, after):
        path.write_text(program.source)
    run = apply_fixes(program, after, options)
    fixed = after.read_text()
    verdict = Verdict(fixed=fixed != program.source)
    # Status 2 passes with a change or a warning to show, as when a round is undone.
    if run.breakdown() or (run.status == 2 and not verdict.fixed and not run.findings):
        verdict.trouble = f"mpilint: {run.breakdown() or run.stderr.strip()}"
    if not verdict.fixed:
        return verdict

    verdict.harms = [f"loses the line {line!r}"
                     for line in directives(program.source) - directives(fixed)]
    apply_fixes(program, after, options)
    if after.read_text() != fixed:
        verdict.harms.append("is changed again by a second run")
        after.write_text(fixed)

    mended = all(finding.check != program.kind.check for finding in run.findings)
    for number, flags in enumerate(program.configurations):
        with tempfile.TemporaryDirectory() as temporary:
            old, new = (compile_program(path, flags, Path(temporary), options)
                        for path in (before, after))
            if old.error:
                verdict.trouble = f"does not compile before the fix: {old.error}"
                return verdict
            harms, flawless = compare(old, new, PROCESSES if number else program.fits,
                                      options.mpirun)
        verdict.harms += [f"{flags}: {harm}" if flags else harm for harm in harms]
        mended &= flawless
    verdict.mended = mended and not verdict.harms
    return verdict


def report(programs: list[Program], verdicts: list[Verdict]) -> None:
    def counts(chosen: list[Verdict]) -> list[int]:
        return [len(chosen), sum(v.fixed for v in chosen), sum(v.mended for v in chosen),
                sum(bool(v.harms) for v in chosen)]

    kinds = sorted({p.kind for p in programs}, key=lambda k: (k.option, k.check, k.name))
    rows = [[kind.option, kind.check, kind.name,
             *counts([v for p, v in zip(programs, verdicts) if p.kind == kind])] for kind in kinds]
    print_table(["option", "check", "fix", "programs", "fixed", "mended", "harmed"],
                [*rows, ["all", "", "", *counts(verdicts)]])


def parse_options() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("--count", type=int, help="default: one program for each scenario")
    parser.add_argument("--filter", default="", metavar="REGEX",
                        help="only scenarios whose check, fix or surrounding matches")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="leave the programs here, before and after")
    parser.add_argument("--verbose", action="store_true", help="also name the unharmed programs")
    for option in ("--fix-notes", "--pedantic"):
        parser.add_argument(option, dest="passed_on", action="append_const", const=option,
                            default=[], help=f"pass {option} to mpilint for every program")
    for tool in ("mpicc", "mpicxx", "mpirun"):
        parser.add_argument(f"--{tool}", default=f"{tool}.mpich", help="default: %(default)s")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    scenarios = [s for s in read_scenarios()
                 if re.search(options.filter, f"{s.kind.check}: {s.kind.name}: {s.surrounding}")]
    if not scenarios:
        sys.exit("no scenario matches --filter")
    programs = generate(scenarios, options.seed, options.count or len(scenarios))
    verdicts = []
    with tempfile.TemporaryDirectory() as temporary, ProcessPoolExecutor(options.jobs) as pool:
        root = Path(options.keep or temporary).resolve()
        folders = [root / f"{number:04}" for number in range(len(programs))]
        judged = pool.map(partial(judge, options), programs, folders)
        for program, folder, verdict in zip(programs, folders, judged):
            verdicts.append(verdict)
            details = [*verdict.harms, *filter(None, [verdict.trouble])]
            label = ("harmed" if verdict.harms else "not judged" if verdict.trouble else
                     "mended" if verdict.mended else "fixed" if verdict.fixed else "left alone")
            if details or options.verbose:
                print(f"{label}: {folder.name}: {program.kind.name}: {program.surrounding}",
                      *details, sep="\n    ", flush=True)
    report(programs, verdicts)
    return 1 if any(verdict.harms or verdict.trouble for verdict in verdicts) else 0


if __name__ == "__main__":
    sys.exit(main())
