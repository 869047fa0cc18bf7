#!/usr/bin/env python3
"""Runs mpilint on extreme inputs under a cap on time and memory, and shows how its cost grows.

An input fails if mpilint crashes or passes a cap, or if it warns on a correct program: running out
of a budget must never cause a warning. The exit code is then 1.
"""

import json
import random
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from harness import Mpilint, Run, argument_parser, print_table

HEADER = "#include <mpi.h>\n#include <stdint.h>\n#include <stdlib.h>\n"
WORLD = "MPI_COMM_WORLD"
BARRIER = f"MPI_Barrier({WORLD});"


@dataclass
class Input:
    files: dict[str, str]
    arguments: list[str] = field(default_factory=list)
    warnings: int | None = 0  # None where any number would be fair.


def lines(parts: Iterable[str]) -> str:
    return "\n".join(parts) + "\n"


def program(body: str, before: str = "", suffix: str = "c") -> Input:
    return Input({f"main.{suffix}": lines([
        HEADER, before, "int main(int argc, char **argv) {", "int rank, size, x = argc, y = 0;",
        "MPI_Init(&argc, &argv);", f"MPI_Comm_rank({WORLD}, &rank);",
        f"MPI_Comm_size({WORLD}, &size);", body, "MPI_Finalize();", "return 0;", "}"])})


def shift(tag: int) -> str:
    return (f"MPI_Sendrecv(&x, 1, MPI_INT, (rank + 1) % size, {tag % 30000}, &y, 1, MPI_INT, "
            f"(rank + size - 1) % size, {tag % 30000}, {WORLD}, MPI_STATUS_IGNORE);")


Maker = Callable[[int, random.Random], Input]
INPUTS: dict[str, tuple[Maker, int, bool]] = {}


def stress(size: int, scales: bool = False) -> Callable[[Maker], Maker]:
    """An input that `scales` is also run at a tenth of its size."""
    def register(maker: Maker) -> Maker:
        INPUTS[maker.__name__.replace("_", "-")] = maker, size, scales
        return maker
    return register


@stress(10_000, scales=True)
def long_function(size: int, rng: random.Random) -> Input:
    return program(lines(BARRIER if line % 100 == 0 else rng.choice(
        [f"y = (y + x) % {line + 2};", f"if (x > {line}) y ^= {line};"]) for line in range(size)))


@stress(5_000, scales=True)
def many_calls(size: int, _: random.Random) -> Input:
    return program(lines(shift(call) if call % 2 else BARRIER for call in range(size)))


@stress(2_000, scales=True)
def many_requests(size: int, _: random.Random) -> Input:
    posts = lines(f"MPI_Ibcast(&data[{slot}], 1, MPI_INT, 0, {WORLD}, &requests[{slot}]);"
                  for slot in range(size))
    return program(f"static int data[{size}];\nMPI_Request requests[{size}];\n{posts}"
                   f"MPI_Waitall({size}, requests, MPI_STATUSES_IGNORE);")


@stress(1_000, scales=True)
def call_depth(size: int, _: random.Random) -> Input:
    chain = lines(f"static void f{depth + 1}(MPI_Request *r) {{ f{depth}(r); }}"
                  for depth in range(size))
    return program(f"MPI_Request r;\nMPI_Ibarrier({WORLD}, &r);\nf{size}(&r);",
                   f"static void f0(MPI_Request *r) {{ MPI_Wait(r, MPI_STATUS_IGNORE); }}\n{chain}")


@stress(5_000, scales=True)
def many_findings(size: int, _: random.Random) -> Input:
    faults = lines(f"void f{number}(double *d) {{ MPI_Bcast(d, 1, MPI_INT, 0, {WORLD}); }}"
                   for number in range(size))
    return Input({"main.c": HEADER + faults}, warnings=size)


@stress(500, scales=True)
def many_units(size: int, _: random.Random) -> Input:
    return Input({f"unit{number}.c": f"{HEADER}void f{number + 1}(void);\nvoid f{number}(void) "
                  f"{{ {BARRIER} f{number + 1}(); }}\n" for number in range(size)})


@stress(10_000, scales=True)
def many_processes(size: int, _: random.Random) -> Input:
    return Input(program(shift(0) + BARRIER).files, [f"--processes={size}"])


@stress(1 << 24)
def wide_process_range(size: int, _: random.Random) -> Input:
    return Input(program(shift(0) + BARRIER).files, [f"--processes=1-{size}"])


def option(number: int) -> str:
    return f"argc > {number + 1} && atoi(argv[{number + 1}])"


@stress(40)
def nested_branches(size: int, _: random.Random) -> Input:
    return program(lines(f"if ({option(depth)}) {{ {BARRIER}" for depth in range(size))
                   + lines(f"}} else {{ {shift(depth)} }}" for depth in range(size)))


@stress(40)
def independent_branches(size: int, _: random.Random) -> Input:
    return program(lines([
        *(f"MPI_Request r{n}; int on{n} = {option(n)}; if (on{n}) MPI_Ibarrier({WORLD}, &r{n});"
          for n in range(size)),
        *(f"if (on{n}) MPI_Wait(&r{n}, MPI_STATUS_IGNORE);" for n in range(size))]))


@stress(40)
def nested_loops(size: int, _: random.Random) -> Input:
    return program(lines(f"for (int i{n} = 0; i{n} < 1000; i{n}++)" for n in range(size)) + BARRIER)


@stress(100_000)
def deep_recursion(size: int, _: random.Random) -> Input:
    return program(f"down({size});", f"static void down(int n) {{ {BARRIER} if (n) down(n - 1); }}")


@stress(1_000, scales=True)
def retyping_fixes(size: int, _: random.Random) -> Input:
    reads = lines(f"unsigned at{n} = rank * {n + 1}u * 1000000u;\n"
                  f"MPI_File_read_at(file, at{n}, &y, 1, MPI_INT, MPI_STATUS_IGNORE);"
                  for n in range(size))
    made = program(f"MPI_File file;\nMPI_File_open({WORLD}, argv[1], MPI_MODE_RDONLY, "
                   f"MPI_INFO_NULL, &file);\n{reads}MPI_File_close(&file);")
    return Input(made.files, warnings=None)


@stress(500, scales=True)
def mutual_recursion(size: int, rng: random.Random) -> Input:
    return program("f0(argc + 60);", lines([
        *(f"void f{n}(int depth);" for n in range(size)),
        *(f"void f{n}(int depth) {{ if (depth <= 0) return; {BARRIER} "
          f"f{(n + 1) % size}(depth - 1); f{rng.randrange(size)}(depth - 2); }}"
          for n in range(size))]))


@stress(200, scales=True)
def doubling_calls(size: int, _: random.Random) -> Input:
    return program(f"f{size}();", f"static void f0(void) {{ {BARRIER} }}\n" + lines(
        f"static void f{n + 1}(void) {{ f{n}(); f{n}(); }}" for n in range(size)))


@stress(1_000, scales=True)
def goto_tangle(size: int, rng: random.Random) -> Input:
    return program(lines(
        f"l{n}: x = (x * 7 + {n}) % 1009; {BARRIER if n % 10 == 0 else ''} "
        f"if (x % 3 == 0 && ++y < 100000) goto l{rng.randrange(size)};" for n in range(size)))


@stress(5_000, scales=True)
def wide_switch(size: int, _: random.Random) -> Input:
    return program(lines(["switch (argc) {",
                          *(f"case {n}: y = {n}; {BARRIER} break;" for n in range(size)), "}"]))


@stress(500_000, scales=True)
def huge_initialiser(size: int, rng: random.Random) -> Input:
    values = lines(f"{rng.randrange(1000)}," for _ in range(size))
    return program(f"int table[] = {{\n{values}}};\n"
                   f"MPI_Bcast(table, {size}, MPI_INT, 0, {WORLD});")


@stress(1 << 30)
def huge_array(size: int, _: random.Random) -> Input:
    return program(f"static char zeros[{size}] = {{1}};\n"
                   f"MPI_Bcast(zeros, {size}, MPI_CHAR, 0, {WORLD});")


@stress(2_000)
def long_expression(size: int, _: random.Random) -> Input:
    return program(f"y = {' + '.join(['x % 2'] * size)};\nMPI_Bcast(&y, 1, MPI_INT, 0, {WORLD});")


@stress(200)
def growing_polynomial(size: int, _: random.Random) -> Input:
    steps = lines(f"v = v * v + rank * v + size + {n};" for n in range(size))
    return program(f"unsigned v = x;\n{steps}MPI_Bcast(&v, 1, MPI_UNSIGNED, 0, {WORLD});")


@stress(400)
def template_depth(size: int, _: random.Random) -> Input:
    return program(f"step<{size}>();", f"template <int N> void step() {{ {BARRIER} "
                   "step<N - 1>(); }\ntemplate <> void step<0>() {}", "cpp")


@stress(40)
def nested_datatypes(size: int, _: random.Random) -> Input:
    levels = lines(f"MPI_Type_vector(INT32_MAX, INT32_MAX, INT32_MAX, t[{n}], &t[{n + 1}]);"
                   for n in range(size))
    return Input(program(f"MPI_Datatype t[{size + 1}] = {{MPI_DOUBLE}};\n{levels}"
                         f"MPI_Type_commit(&t[{size}]);\n"
                         f"MPI_Bcast(&x, INT32_MAX, t[{size}], 0, {WORLD});").files, warnings=None)


@stress(500)
def extreme_counts(size: int, rng: random.Random) -> Input:
    def value() -> str:
        values = ["INT64_MAX", "INT64_MIN", "UINT64_MAX", "(INT64_MAX - 1)", "INT32_MIN",
                  "INT32_MAX", "-1", "0", "63", "64", "(int64_t)size", "(int64_t)rank"]
        operator = rng.choice(["+", "-", "*", "/", "%", "<<", ">>"])
        return f"({rng.choice(values)} {operator} {rng.choice(values)})"

    return Input({"main.c": HEADER + lines(
        f"void f{n}(MPI_File file) {{ int rank, size; MPI_Comm_rank({WORLD}, &rank); "
        f"MPI_Comm_size({WORLD}, &size); int64_t count = {value()}; double *d = malloc({value()}); "
        f"MPI_File_read_at(file, {value()}, d + {value()}, count, MPI_DOUBLE, MPI_STATUS_IGNORE); "
        f"MPI_Gather(d, count, MPI_DOUBLE, d + count, count, MPI_DOUBLE, {value()}, {WORLD}); }}"
        for n in range(size))}, warnings=None)


def write(given: Input, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in given.files.items():
        (folder / name).write_text(text)
    (folder / "compile_commands.json").write_text(json.dumps(
        [{"directory": str(folder), "file": name,
          "arguments": ["mpicc" if name.endswith(".c") else "mpicxx", "-c", name]}
         for name in given.files]))


def failure(given: Input, run: Run) -> str | None:
    if not run.breakdown() and given.warnings not in (None, len(run.findings)):
        return f"{len(run.findings)} warnings, not {given.warnings}"
    return run.breakdown()


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--filter", default="", metavar="REGEX", help=f"among: {' '.join(INPUTS)}")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="default: 60")
    parser.add_argument("--memory", type=int, default=2048, metavar="MIB",
                        help="for each process; 0 for none, as sanitizers need (default: 2048)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs here")
    options = parser.parse_args()
    mpilint = Mpilint.chosen_by(options)
    names = [name for name in INPUTS if re.search(options.filter, name)]
    if not names:
        sys.exit("no input matches --filter")

    rows, failures = [], 0
    with tempfile.TemporaryDirectory() as temporary:
        for name in names:
            make, full_size, scales = INPUTS[name]
            smaller: Run | None = None
            for size in [full_size // 10, full_size] if scales else [full_size]:
                given = make(size, random.Random(f"{options.seed}/{name}"))
                folder = Path(options.keep or temporary, f"{name}-{size}").resolve()
                write(given, folder)
                run = mpilint.run(["--no-cache", *given.arguments, "-p", folder], folder,
                                  options.timeout, options.memory << 20)
                problem = failure(given, run)
                if problem:
                    failures += 1
                    run.announce_trouble(folder.name)
                growth = (f"{run.seconds / smaller.seconds:.1f}x, "
                          f"{run.peak_bytes / smaller.peak_bytes:.1f}x" if smaller else "")
                gave_up = run.status == 2 or "ran out" in run.stderr
                rows.append([name, size, f"{run.seconds:.2f}", run.peak_bytes >> 20, growth,
                             f"FAILED: {problem}" if problem
                             else "gave up, and said so" if gave_up else "analysed"])
                smaller = run
    print_table(["input", "size", "seconds", "MiB", "tenfold: time, memory", "outcome"], rows)
    print(f"stress: {len(rows) - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
