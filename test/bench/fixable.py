"""Small random MPI programs, each with one fault for which mpilint has a fix.

A program is a scenario of fixable.txt with its types, counts and calls drawn at random, put in
one of several places and spelled in one of several ways. It prints what it finds beside what is
right, so that a run can be judged without knowing how the program was fixed.
"""

import random
import re
import string
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from programs import ELEMENTS, IGNORE, block

PROCESSES = (1, 2, 3)
WORLD = "MPI_COMM_WORLD"


@dataclass(frozen=True)
class Kind:
    name: str
    check: str
    option: str


@dataclass(frozen=True)
class Scenario:
    kind: Kind
    surrounding: str
    settings: dict[str, str]
    text: str


@dataclass(frozen=True)
class Program:
    kind: Kind
    surrounding: str
    suffix: str
    source: str
    configurations: tuple[str, ...]  # Compiler flags. mpilint sees only the first.
    fits: tuple[int, ...]  # In the first configuration, other process counts may be refused.


def read_scenarios() -> list[Scenario]:
    scenarios = []
    for section in Path(__file__).with_suffix(".txt").read_text().split("\n=== ")[1:]:
        title, *entries = section.split("\n--- ")
        kind = Kind(*title.strip().split(" | "))
        for entry in entries:
            head, text = entry.split("\n", 1)
            surrounding, *settings = head.split(" | ")
            named = {name: value for name, _, value in (s.partition(" ") for s in settings)}
            scenarios.append(Scenario(kind, surrounding, named, text.strip()))
    return scenarios


def draw_words(rng: random.Random) -> dict[str, object]:
    element, other = rng.sample(sorted(ELEMENTS), 2)
    count, root = rng.randint(3, 6), rng.choice(["0", "size - 1"])
    big = rng.randrange(70_000, 90_000)
    reduce, ranks = rng.choice([("Allreduce", "size"), ("Scan", "(rank + 1)")])
    return {
        "T": element, "MT": ELEMENTS[element], "U": other, "MU": ELEMENTS[other],
        "wide": rng.choice(["long", "long long", "double", "size_t"]),
        "n": count, "last": count - 1, "big": big, "square": f"{big * big}LL",
        "product": rng.choice(["rows * columns", "(rows * columns)", "1 * rows * columns",
                               "(rows - 1) * columns + columns"]),
        "reduce": reduce, "ranks": ranks, "root": root,
        # Parts of both signs, so that no sum in another type is right by luck.
        "part": "(rank ? 3 : -2)", "sum": f"3 * {ranks} - 5",
        "mine": f"(rank == {root} ? 7 : 0)", "first": "(rank == 0 ? 7 : 0)",
        "right": "((rank + 1) % size)", "left": "((rank + size - 1) % size)",
        "taken": rng.choice(["processes", "nprocs", "comm_size", "world_size", "process_count2"]),
        "world": WORLD, "ignore": IGNORE, "sync": f"MPI_Barrier({WORLD});",
        "survive": f"MPI_Comm_set_errhandler({WORLD}, MPI_ERRORS_RETURN);",
        "file": "MPI_File file = open_scratch(rank);", "close": "MPI_File_close(&file);",
        "bytes": f"MPI_Offset bytes;\nMPI_File_set_size(file, {count});\n"
                 "MPI_File_get_size(file, &bytes);"}


# What a program needs at file scope, by a piece of text that shows the need.
SUPPORT = {
    "std::max": "#include <algorithm>",
    "std::unique_ptr": "#include <memory>",
    "std::string": "#include <string>",
    "std::vector": "#include <vector>",
    "CHECK(": '#define CHECK(call) ((call) == MPI_SUCCESS ? (void)0 : (void)puts(#call))',
    "RETRY(": "#define RETRY(call) ((call) == MPI_SUCCESS ? (void)0 : (void)(call))",
    "expect(": block("static void expect(const char *what, double got, double want)",
                     r'printf("%s: %.17g, want %.17g\n", what, got, want);'),
    "open_scratch(": block(
        "static MPI_File open_scratch(int owner)", "char name[32];", "MPI_File file;",
        'snprintf(name, sizeof name, "scratch.%d", owner);',
        "MPI_File_open(MPI_COMM_SELF, name, MPI_MODE_CREATE | MPI_MODE_RDWR | "
        "MPI_MODE_DELETE_ON_CLOSE,\n              MPI_INFO_NULL, &file);", "return file;"),
    " position(": block("static MPI_Offset position(MPI_File file)", "MPI_Offset at;",
                        "MPI_File_get_position(file, &at);", "return at;"),
}


def spell_calls(text: str, rng: random.Random) -> str:
    """Most calls stay plain, so that a spelling does not always hide the scenario's own trap."""
    def spell(marked: re.Match[str]) -> str:
        call = marked[2]
        head, _, last = call.rpartition(", ")
        spellings = [f"CHECK({call});", f"RETRY({call});", f"P{call};",
                     f"if (MPI_VERSION > 1)\n  {call};",
                     f"{head}, /* last */\n    {last};",
                     f"{head},\n#if MPI_VERSION > 1\n    {last[:-1]}\n#endif\n);",
                     f"\n#ifndef SERIAL\n{call};\n#endif"]
        spelled = rng.choice(spellings) if rng.random() < 0.3 else f"{call};"
        return textwrap.indent(spelled.strip(), marked[1])

    return re.sub(r"^( *)@(.*);$", spell, text, flags=re.MULTILINE)


def place(body: str, cxx: bool, rng: random.Random) -> tuple[str, str]:
    """What stands before `main`, and what stands in it."""
    step = block("void step(int rank, int size)", body)
    places = [("", body), (f"static {step}", "step(rank, size);"), (step, "step(rank, size);"),
              ("", block("if (argc < 2)", body))]
    if cxx:
        places += [("", f"{block('auto step = [&]', body)};\nstep();"),
                   (f"{block('struct Solver', step)};", "Solver().step(rank, size);"),
                   (f"template <int Order> {step}", "step<2>(rank, size);")]
    return rng.choice(places)


def build(scenario: Scenario, rng: random.Random) -> Program:
    settings, words = scenario.settings, draw_words(rng)
    cxx = "c++" in settings or ("c" not in settings and rng.random() < 0.25)
    text = spell_calls(string.Template(scenario.text).substitute(words), rng)
    top, _, body = text.rpartition("\n...\n")
    # One right line that every run can lose; it also keeps `rank` and `size` in use.
    body = f'expect("rank", rank < size, 1);\n{words["sync"]}\n{body}'
    function, statements = place(body, cxx, rng)
    start = (f"int provided;\nMPI_Init_thread(&argc, &argv, {settings['level']}, &provided);"
             if "level" in settings else "MPI_Init(&argc, &argv);")
    main = block("int main(int argc, char **argv)", "int rank, size;",
                 "setvbuf(stdout, NULL, _IOLBF, BUFSIZ);", start,
                 f"MPI_Comm_rank({WORLD}, &rank);", f"MPI_Comm_size({WORLD}, &size);",
                 statements, "MPI_Finalize();", "return 0;")
    headers = "\n".join(f"#include <{name}.h>" for name in ("mpi", "stdio", "stdlib", "string"))
    support = [code for sign, code in SUPPORT.items() if sign in top + body]
    builds = string.Template(settings.get("builds", "")).substitute(words)
    return Program(scenario.kind, scenario.surrounding, ".cpp" if cxx else ".c",
                   "\n\n".join(filter(None, [headers, *support, top, function, main])) + "\n",
                   tuple(builds.split(", ")),
                   tuple(map(int, settings["fits"].split())) if "fits" in settings else PROCESSES)


def generate(scenarios: Sequence[Scenario], seed: int, count: int) -> list[Program]:
    """Takes the kinds in turn, and every scenario once before any comes again."""
    seen: Counter[Kind] = Counter()

    def turn(scenario: Scenario) -> int:
        seen[scenario.kind] += 1
        return seen[scenario.kind]

    order = sorted(random.Random(seed).sample(scenarios, len(scenarios)), key=turn)
    return [build(order[number % len(order)], random.Random(f"{seed}/{number}"))
            for number in range(count)]
