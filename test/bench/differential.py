#!/usr/bin/env python3
"""Holds mpilint against real runs of small random MPI programs.

Half of the programs are correct and half have one fault between ranks. Each label is confirmed
under Open MPI's mpirun at 1 to 5 processes (see referee.c). Exits with 1 if a run contradicts a
label, a correct program draws a warning, or too few faults are caught; with --split, also if a
program has other findings in several files than in one.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness import BENCH, CACHE, Finding, Mpilint, argument_parser, batches, print_table, tally
from programs import Program, generate
from split import split

REFEREE = BENCH / "referee.c"
PROCESSES = 5
PROGRAMS_PER_LAUNCH = 25
LAUNCH_SECONDS = 300
FAULTY_OUTCOMES = ("hang", "mismatch", "truncation")

# Shared memory and loopback only, on however few cores, yielding instead of spinning.
MPIRUN_OPTIONS = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none",
                  "--host", f"localhost:{PROCESSES}", "--mca", "plm", "isolated",
                  "--mca", "oob_tcp_if_include", "lo", "--mca", "pml", "ob1",
                  "--mca", "btl", "self,vader", "--mca", "osc", "sm",
                  "--mca", "btl_vader_single_copy_mechanism", "none",
                  "--mca", "mpi_yield_when_idle", "1", "--timeout", str(LAUNCH_SECONDS)]


def launch(programs: Sequence[Program], mpicc: str, mpirun: str) -> list[str]:
    """Each program's last run, as 'PROCESSES OUTCOME': the first that went wrong, if any did."""
    bodies = [program.source.replace("int main(", f"static int main{number}(")
              .replace("phase", f"program{number}_phase")
              for number, program in enumerate(programs)]
    rows = ", ".join(f"{{main{number}, {program.fewest_processes}}}"
                     for number, program in enumerate(programs))
    with tempfile.TemporaryDirectory() as folder:
        table, referee = Path(folder, "programs.inc"), Path(folder, "referee")
        table.write_text("".join(bodies) + f"static const struct Program Programs[] = {{{rows}}};")
        subprocess.run([mpicc, f'-DPROGRAMS="{table}"', REFEREE, "-o", referee], check=True)
        output = subprocess.run([mpirun, *MPIRUN_OPTIONS, "-np", str(PROCESSES), referee],
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                                check=True, timeout=LAUNCH_SECONDS + 30).stdout
    last_runs = dict(line.split(" ", 1) for line in output.splitlines())
    return [last_runs[str(number)] for number in range(len(programs))]


def observe(programs: Sequence[Program], cache: Path, mpicc: str, mpirun: str) -> list[str]:
    referee = REFEREE.read_bytes()
    entries = {program: cache / hashlib.sha256(referee + program.source.encode()).hexdigest()
               for program in programs}
    cache.mkdir(parents=True, exist_ok=True)
    for batch in batches([p for p in entries if not entries[p].exists()], PROGRAMS_PER_LAUNCH):
        for program, outcome in zip(batch, launch(batch, mpicc, mpirun)):
            entries[program].write_text(outcome)
    return [entries[program].read_text() for program in programs]


def confirms(program: Program, run: str) -> bool:
    return run.endswith(FAULTY_OUTCOMES if program.fault else "finished")


def confirmed(programs: dict[Path, Program], options: argparse.Namespace) -> dict[Path, Program]:
    runs = observe(list(programs.values()), options.cache, options.mpicc, options.mpirun)
    kept = {}
    for (path, program), run in zip(programs.items(), runs):
        if confirms(program, run):
            kept[path] = program
        else:
            processes, outcome = run.split()
            print(f"label not confirmed: {path.name}: {program.fault or 'correct'}, "
                  f"but with {processes} processes: {outcome}")
    print(f"{len(kept)} of {len(programs)} labels confirmed by real runs")
    return kept


def score(mpilint: Mpilint, programs: dict[Path, Program], folder: Path, least: float) -> bool:
    run = mpilint.run(["--no-cache", *programs], folder)
    run.announce_trouble("generated programs")
    findings: dict[Path, list[Finding]] = {path: [] for path in programs}
    for finding in run.findings:
        findings[finding.warning.file].append(finding)
    for path, program in programs.items():
        if program.fault and not findings[path]:
            print(f"miss: {path.name}: {program.fault}")
        for finding in [] if program.fault else findings[path]:
            print(f"false alarm: {finding.describe(path.name)}")

    def warned(*faults: str | None) -> list[bool]:
        return [bool(findings[path]) for path, p in programs.items() if p.fault in faults]

    faults = sorted({program.fault for program in programs.values() if program.fault})
    caught = warned(*faults)
    print_table(["programs", "warned about"],
                [*([fault, tally(warned(fault))] for fault in faults),
                 ["all faulty", tally(caught)], ["correct", tally(warned(None))]])
    return run.status in (0, 1) and not any(warned(None)) and sum(caught) >= least * len(caught)


def split_differences(mpilint: Mpilint, path: Path) -> tuple[int, list[str]]:
    """How many findings a file has, and how those of its split form differ."""
    folder, parts = path.with_suffix(".split"), split(path.read_text())
    # A kept folder may hold the functions of another seed's program.
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    origins: dict[tuple[Path, int], int | None] = {}
    for name, lines in parts.items():
        (folder / name).write_text("".join(f"{line.text}\n" for line in lines))
        origins |= {(folder / name, number): line.origin for number, line in enumerate(lines, 1)}

    def place(finding: Finding) -> tuple[str, int | None]:
        at = finding.warning
        return finding.check, at.line if at.file == path else origins.get((at.file, at.line))

    runs = {"one file": mpilint.run(["--no-cache", path], path.parent),
            "split": mpilint.run(["--no-cache", *sorted(folder.glob("*.c"))], folder)}
    differences = []
    for (form, run), other in zip(runs.items(), reversed(runs.values())):
        run.announce_trouble(f"{path.name}, {form}")
        if run.breakdown() or run.status not in (0, 1):
            differences.append(f"{form}: not fully analysed")
        unmatched = Counter(map(place, other.findings))
        for finding in run.findings:
            unmatched[place(finding)] -= 1
            if unmatched[place(finding)] < 0:
                file = finding.warning.file
                origin = "" if file == path else f" (line {place(finding)[1]} of {path.name})"
                name = os.path.relpath(file, path.parent)
                differences.append(f"{form} only: {finding.describe(name)}{origin}")
    return len(runs["one file"].findings), differences


def compare_split(mpilint: Mpilint, forms: dict[str, dict[Path, Program]]) -> bool:
    rows, passed = [], True
    for form, programs in forms.items():
        findings, same = 0, []
        for path, program in programs.items():
            count, differences = split_differences(mpilint, path)
            findings += count
            same.append(not differences)
            if differences:
                print(f"differs when split: {path.name}: {program.fault or 'correct'}",
                      *differences, sep="\n    ", flush=True)
        rows.append([form, findings, tally(same)])
        passed &= all(same)
    print_table(["form", "findings in one file", "programs with the same findings when split"],
                rows)
    return passed


def written(folder: Path, options: argparse.Namespace, spread: bool) -> dict[Path, Program]:
    programs = {folder / f"{number:04}{'-spread' if spread else ''}.c":
                generate(options.seed, number, spread) for number in range(options.count)}
    for path, program in programs.items():
        path.write_text(program.source)
    return programs


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--count", type=int, default=40, help="default: 40")
    parser.add_argument("--least", type=float, default=95, metavar="PERCENT",
                        help="the share of faults that must be caught (default: 95)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the programs here")
    parser.add_argument("--labels-only", action="store_true", help="do not run mpilint")
    parser.add_argument("--no-runs", action="store_true",
                        help="take the labels on trust, which needs no mpirun")
    parser.add_argument("--split", action="store_true",
                        help="also require the same findings with one file per function")
    parser.add_argument("--cache", type=Path, default=CACHE / "runs", metavar="DIR",
                        help="where real runs' outcomes are kept (default: %(default)s)")
    parser.add_argument("--mpicc", default="mpicc.openmpi", help="default: %(default)s")
    parser.add_argument("--mpirun", default="mpirun.openmpi", help="default: %(default)s")
    options = parser.parse_args()
    if options.labels_only and (options.no_runs or options.split):
        parser.error("--labels-only goes with neither --no-runs nor --split")

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(options.keep or temporary).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        programs = written(folder, options, spread=False)
        labelled = programs if options.no_runs else confirmed(programs, options)
        passed = len(labelled) == len(programs)
        if not options.labels_only:
            mpilint = Mpilint.chosen_by(options)
            passed &= score(mpilint, labelled, folder, options.least / 100)
            if options.split:
                passed &= compare_split(mpilint, {"plain": programs,
                                                  "spread": written(folder, options, spread=True)})
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
