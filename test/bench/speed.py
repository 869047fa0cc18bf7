#!/usr/bin/env python3
"""Times mpilint beside clang-tidy's two mpi-* checks on each codebase in a folder.

Needs a release build and a quiet machine; docs/performance.md explains the figures. Exits with 1
if a shortcut or the cache changes a report.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import harness

MPI_CHECKS = "-*,mpi-*"
SUFFIXES = (".c", ".cc", ".cpp", ".cxx")


@dataclass(frozen=True)
class Cost:
    wall: float
    processor: float
    peak_mib: float  # Of the largest process.
    output: bytes


def measure(command: Sequence[object], folder: Path) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([str(word) for word in command], cwd=folder, stdout=output,
                                   stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode < 0:
            sys.exit(f"{command[0]} was killed by signal {-process.returncode} in {folder}")
        output.seek(0)
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())


def median_of(costs: Sequence[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]


@dataclass(frozen=True)
class Result:
    name: str
    tidy: Cost
    cold: Cost
    repeat: Cost
    plugin_share: float
    same: bool


def tidy_arguments(checks: str) -> list[str]:
    # No .clang-tidy above the codebase may add work.
    return ["-p=.", "-quiet", "-config={}", f"-checks={checks}",
            *(f"-extra-arg={flag}" for flag in harness.mpi_include_flags())]


def plugin_share(root: Path, options: argparse.Namespace) -> float:
    """The two runs take turns on each unit, so that a drift of the machine hits both."""
    entries = json.loads((root / "compile_commands.json").read_text())
    files = sorted({entry["file"] for entry in entries if entry["file"].endswith(SUFFIXES)})
    plugin = Path(options.mpilint).resolve().parent.parent / "lib" / "mpilint.so"
    if not plugin.is_file():
        sys.exit(f"no plugin at {plugin}")
    plain = [options.clang_tidy, *tidy_arguments(MPI_CHECKS)]
    loaded = [options.clang_tidy, f"-load={plugin}", *tidy_arguments(f"{MPI_CHECKS},mpilint-*")]
    without = with_plugin = 0.0
    for file in random.Random(options.seed).sample(files, min(options.sample, len(files))):
        without += measure([*plain, file], root).processor
        with_plugin += measure([*loaded, file], root).processor
    return with_plugin / without - 1


def benchmark(root: Path, options: argparse.Namespace) -> Result:
    print(f"{root.name}...", file=sys.stderr)
    audit = [harness.Mpilint.chosen_by(options).path, "-j", options.jobs, "-p=.", "--format=json"]
    # This run fills mpilint's cache, and the system's for both tools.
    first = measure(audit, root)
    if not first.output or not json.loads(first.output)["summary"]["units"]["analysed"]:
        sys.exit(f"mpilint analysed nothing in {root}")
    by_tidy = [f"run-{options.clang_tidy}", "-j", options.jobs, *tidy_arguments(MPI_CHECKS)]
    # The three take turns, so that a drift of the machine hits all.
    rounds = [[measure(command, root) for command in (audit, [*audit, "--no-cache"], by_tidy)]
              for _ in range(options.runs)]
    repeat, cold, tidy = map(median_of, zip(*rounds))
    plain = measure([*audit, "--no-cache", "--plain-parse"], root)
    same = first.output == repeat.output == cold.output == plain.output
    return Result(root.name, tidy, cold, repeat, plugin_share(root, options), same)


def print_results(results: Sequence[Result]) -> None:
    cold = [result.tidy.wall / result.cold.wall for result in results]
    repeat = [result.tidy.wall / result.repeat.wall for result in results]
    rows = [[result.name, f"{result.tidy.wall:.1f} s", f"{result.cold.wall:.1f} s",
             f"{cold_ratio:.1f}x", f"{repeat_ratio:.0f}x",
             f"{result.cold.peak_mib / result.tidy.peak_mib:.2f}x",
             f"{result.plugin_share:+.0%}", "yes" if result.same else "NO"]
            for result, cold_ratio, repeat_ratio in zip(results, cold, repeat)]
    rows.append(["geometric mean", "", "", f"{statistics.geometric_mean(cold):.1f}x",
                 f"{statistics.geometric_mean(repeat):.0f}x", "", "", ""])
    harness.print_table(["codebase", "clang-tidy", "mpilint", "cold", "repeat", "memory",
                         "plugin", "same"], rows)


def main() -> int:
    parser = harness.argument_parser(__doc__)
    harness.add_codebase_arguments(parser)
    parser.add_argument("--clang-tidy", default="clang-tidy-22", metavar="NAME",
                        help="it and run-NAME are taken from PATH (default: clang-tidy-22)")
    parser.add_argument("--runs", type=int, default=3, metavar="N",
                        help="take the median of this many audits (default: 3)")
    parser.add_argument("--sample", type=int, default=30, metavar="N",
                        help="units per codebase on which the plugin is timed (default: 30)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        results = [benchmark(root, options) for root in harness.codebase_roots(options)]
    print_results(results)
    return 0 if all(result.same for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
