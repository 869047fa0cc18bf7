"""check_pages.py PAGE...: runs the examples on the checks' pages, with every MPI's headers.

An example is three fenced blocks in a row. A `c`, `cpp` or `fortran` block holds the wrong program.
A `console` block holds `$ mpilint [options] FILE [-- flags]` and all the findings that it prints. A
`diff` block corrects the program, which must then compile and be silent. Where the output depends
on the MPI, `console openmpi` or `console mpich` names the one that is shown.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from support import mpis

BLOCK = re.compile(r"^```(\w*) ?(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def corrected(program: str, diff: str) -> str:
    """Applies each part of the diff, between `@@` lines, at the one place where it fits."""
    for hunk in re.split(r"^@@.*\n", diff, flags=re.MULTILINE):
        lines = hunk.splitlines()
        old, new = ("".join(line[1:] + "\n" for line in lines if not line.startswith(other))
                    for other in "+-")
        if program.count(old) != 1:
            sys.exit(f"these lines are not in the program exactly once:\n{old}")
        program = program.replace(old, new)
    return program


def expect(program: str, command: str, mpi: mpis.Mpi, output: str) -> None:
    words = shlex.split(command.removeprefix("$ mpilint "))
    name = next(word for word in words if word.endswith((".c", ".cpp", ".f90")))
    if "--" not in words:
        words.append("--")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(program)
        done = subprocess.run(["mpilint", "--no-cache", *words, *mpi.flags], cwd=folder,
                              capture_output=True, text=True)
    if (done.stdout, done.returncode) != (output, int(bool(output))):
        sys.exit(f"{program}{command}\nexpected with {mpi.family}:\n{output}"
                 f"got, with exit code {done.returncode}:\n{done.stdout}{done.stderr}")


def check_page(page: Path) -> None:
    blocks = BLOCK.findall(page.read_text())
    runs = [index for index, (language, _, _) in enumerate(blocks) if language == "console"]
    if not any(f"[mpilint-{page.stem}]" in blocks[index][2] for index in runs):
        sys.exit("no example shows a warning of the page's check")
    for index in runs:
        (_, _, program), (_, family, console), (_, _, diff) = blocks[index - 1:index + 2]
        command, output = console.split("\n", 1)
        for mpi in mpis.from_environment():
            if family in ("", mpi.family):
                expect(program, command, mpi, output)
            expect(corrected(program, diff), command, mpi, "")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(argument, flush=True)
        check_page(Path(argument))
