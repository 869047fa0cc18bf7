#!/usr/bin/env python3
"""Feeds mpilint half-typed programs, and looks for crashes, hangs and sanitizer reports.

Each input is a test program after one to three edits such as an editor sends while someone types.
Inputs that break mpilint are kept, and the exit code is then 1.
"""

import argparse
import dataclasses
import random
import re
import shlex
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from csource import blank_comments, read_source, write_source
from fsource import FORTRAN_SUFFIXES, blank_fortran_comments, is_fixed_form
from harness import BENCH, PROJECT, Mpilint, Run, argument_parser, batches, existing_path

sys.path.insert(0, str(BENCH.parent))
from support.lsp import Editor  # noqa: E402

EDITOR_SUFFIXES = (".c", ".cpp")
SUFFIXES = (*EDITOR_SUFFIXES, ".java", *FORTRAN_SUFFIXES)
TOKEN = r"\w+|->|::|\+\+|--|[<>=!]=|&&|\|\||[^\w\s]"
LINE = r"[^\n]*\S[^\n]*\n"
ARGUMENT = r"(?<=[(,])[^(),;]+(?=[,)])"
INCLUDE = r"""#include "|(?im:^ *include ['"](?!mpif))"""
KEYSTROKES = [*"(){}[];,&*<>.\"'#-", "/*", "->", "::", "if (", "else ", "for (", "return ", "MPI_"]
ODD_VALUES = ["0", "-1", "NULL", "2147483647", "9223372036854775807", "1.5", '""', "{}", ""]
FORTRAN_KEYSTROKES = [*"()[];,&*%:=.\"'!#-", "(/", "::", "=>", "if (", "else ", "do ", "end ",
                      "call ", "10 ", "MPI_"]
FORTRAN_VALUES = ["0", "-1", "huge(0)", "2147483648_8", "1.5", '""', ".true.", "[1, 2]", ":", "*",
                  "null()", ""]

Edit = Callable[[random.Random, str], str]
Replacer = Callable[[random.Random, str, list[str]], str]


def replacing(pattern: str, replace: Replacer) -> Edit:
    """An edit of one match of `pattern`; `replace` also sees all the other matches."""
    def edit(rng: random.Random, text: str) -> str:
        matches = list(re.finditer(pattern, text))
        if not matches:
            return text
        chosen = rng.choice(matches)
        replacement = replace(rng, chosen[0], [match[0] for match in matches])
        return text[:chosen.start()] + replacement + text[chosen.end():]
    return edit


def begun(rng: random.Random, text: str) -> str:
    return text[:rng.randrange(len(text))]


def auto_closed(text: str) -> str:
    return text + ")" * (text.count("(") - text.count(")"))


def edits(keystrokes: list[str], odd_values: list[str]) -> list[Edit]:
    return [
        replacing(r"(?s).+", lambda rng, text, _: begun(rng, text)),
        replacing(LINE, lambda rng, line, _: begun(rng, line) + "\n"),
        replacing(LINE, lambda rng, line, _: auto_closed(begun(rng, line)) + ";\n"),
        replacing(LINE, lambda *_: ""),
        replacing(LINE, lambda rng, line, lines: f"{rng.choice(lines)}{line}"),
        replacing(f"(?:{LINE}){{2,6}}", lambda *_: ""),
        replacing(TOKEN, lambda *_: ""),
        replacing(TOKEN, lambda rng, token, _: f"{rng.choice(keystrokes)}{token}"),
        replacing(r"[A-Za-z_]\w+", lambda rng, name, _: begun(rng, name)),
        replacing(r"[A-Za-z_]\w*", lambda rng, _, names: rng.choice(names)),
        replacing(r"[(){}]", lambda *_: ""),
        replacing(ARGUMENT, lambda rng, _, arguments: rng.choice(arguments)),
        replacing(ARGUMENT, lambda rng, *_: rng.choice(odd_values)),
        replacing(f",{ARGUMENT}", lambda *_: ""),
    ]


def find_programs(paths: list[Path]) -> list[Path]:
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return sorted(file for file in files if file.suffix in SUFFIXES
                  and file.parent != BENCH and re.search("MPI|(?i:call mpi_)", read_source(file)))


def flags_of(program: Path) -> tuple[str, ...]:
    source = read_source(program)
    stated = re.search(r"// flags:(.*)", source)
    return (*shlex.split(stated[1] if stated else ""),
            *(["-fopenmp"] if "#pragma omp" in source else []),
            *([f"-I{program.parent}"] if re.search(INCLUDE, source) else []))


def mutilated(program: Path, rng: random.Random) -> str:
    # Without comments, every edit lands on code.
    if program.suffix in FORTRAN_SUFFIXES:
        text = blank_fortran_comments(read_source(program), is_fixed_form(program))
        choices = edits(FORTRAN_KEYSTROKES, FORTRAN_VALUES)
    else:
        text, choices = blank_comments(read_source(program)), edits(KEYSTROKES, ODD_VALUES)
    text = re.sub(r" +\n", "\n", text)
    for edit in rng.choices(choices, k=rng.choice([1, 1, 2, 3])):
        text = edit(rng, text)
    return text


def without_fortran_refusals(run: Run) -> Run:
    """Flang gives each element of an array its own copy of an initial value, so a huge array meets
    the limit on memory. That costs its file alone, and is said."""
    refusal = "(?m)^.*(?:{}): not fully analysed: ran out of memory.*$".format(
        "|".join(map(re.escape, FORTRAN_SUFFIXES)))
    return dataclasses.replace(run, stderr=re.sub(refusal, "", run.stderr))


def culprits(files: Sequence[Path],
             analyse: Callable[[Sequence[Path]], Run]) -> Iterator[tuple[Sequence[Path], Run]]:
    """Halves a broken batch down to its files; one that breaks only as a whole is given whole."""
    run = analyse(files)
    if without_fortran_refusals(run).breakdown():
        halves = batches(files, (len(files) + 1) // 2) if len(files) > 1 else iter(())
        yield from [found for half in halves for found in culprits(half, analyse)] or [(files, run)]


def keep(broken: Sequence[Path], options: argparse.Namespace) -> list[str]:
    options.keep.mkdir(parents=True, exist_ok=True)
    return [str(shutil.copy(file, options.keep)) for file in broken]


def audit_failures(files: Sequence[Path], flags: Sequence[str], mpilint: Mpilint,
                   options: argparse.Namespace) -> Iterator[str]:
    def analyse(some: Sequence[Path]) -> Run:
        return mpilint.run(["--no-cache", *some, "--", *flags], files[0].parent,
                           timeout=options.timeout + len(some))

    for batch in batches(files, options.batch):
        for broken, run in culprits(batch, analyse):
            kept = keep(broken, options)
            Path(f"{kept[0]}.log").write_text(run.stderr)
            yield f"{run.breakdown()}: {shlex.join([mpilint.path, *kept, '--', *flags])}"


def editor_failures(files: Sequence[Path], flags: Sequence[str], mpilint: Mpilint,
                    options: argparse.Namespace) -> Iterator[str]:
    """Types the inputs one after another into one open file of each language."""
    folder = files[0].parent
    (folder / "compile_flags.txt").write_text("".join(f"{flag}\n" for flag in flags))
    waiting = list(files)
    while waiting:
        with Editor([f"{mpilint.path}-clangd"], folder, options.timeout) as editor:
            try:
                while waiting:
                    file = waiting.pop()
                    typed = folder / f"typed{file.suffix}"
                    if typed not in editor.texts:
                        typed.touch()
                        editor.open(typed)
                    shown = editor.edit(typed, file.read_text(errors="replace"))
                    if any("mpilint crashed" in each["message"] for each in shown):
                        yield f"crash: {shlex.join([*keep([file], options), *flags])}"
            except ConnectionError:
                yield f"server lost: {shlex.join([*keep([file], options), *flags])}"


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("programs", nargs="*", type=existing_path, default=[PROJECT / "test"],
                        help="files or folders to start from (default: test/)")
    parser.add_argument("--count", type=int, default=200, help="default: 200")
    parser.add_argument("--batch", type=int, default=100, metavar="N",
                        help="inputs per run (default: 100)")
    parser.add_argument("--timeout", type=float, default=20, metavar="SECONDS",
                        help="for one input; a run gets a second more for each (default: 20)")
    parser.add_argument("--keep", type=Path, default=PROJECT / "build/mutilated", metavar="DIR",
                        help="for inputs that break mpilint (default: build/mutilated)")
    parser.add_argument("--editor", action="store_true",
                        help="type C and C++ inputs into the language server instead")
    options = parser.parse_args()
    mpilint = Mpilint.chosen_by(options)
    programs = [program for program in find_programs(options.programs)
                if program.suffix in EDITOR_SUFFIXES or not options.editor]
    if not programs:
        sys.exit("no MPI programs to start from")

    failures = 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        by_flags = defaultdict(list)
        for number in range(options.count):
            rng = random.Random(f"{options.seed}/{number}")
            program = rng.choice(programs)
            file = folder / f"{number:05}{program.suffix}"
            write_source(file, mutilated(program, rng))
            by_flags[flags_of(program)].append(file)

        failures_of = editor_failures if options.editor else audit_failures
        for flags, files in by_flags.items():
            for failure in failures_of(files, flags, mpilint, options):
                failures += 1
                print(failure, flush=True)
    print(f"mutilate: {options.count - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
