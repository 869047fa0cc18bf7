"""%check_case FILE|FOLDER

Runs every check on a program of test/cases, with every MPI's headers. The sources in a folder form
one program. X.ok must be silent. X has one fault: one of the checks named after `// expect:` must
report it, with its warning or a note on one of the lines so marked, and no other check may warn.
In Fortran, the labels follow `!`.

  // flags: -fopenmp      compiler flags
  // options: --pedantic  the fault is reported with these options, and not without them
  // also: CHECK          a second mistake, which that check may report
  // mpi: mpich           only this family has the header that the program needs
  // error: TEXT          the program does not compile, and the run says so in these words
"""

import json
import re
import shlex
import sys
import tempfile
from pathlib import Path

from harness import Finding
from support import findings, mpis


def analyse(path: Path, options: list[str], flags: list[str]) -> findings.Run:
    """Gives a folder a database, without which its units would know nothing of each other."""
    if not path.is_dir():
        return findings.run_mpilint(str(path), options, flags)
    entries = [{"directory": str(path), "file": source.name,
                "arguments": ["cc" if source.suffix == ".c" else "c++", *flags, "-c", source.name]}
               for source in sorted(path.iterdir())
               if source.suffix in (".c", ".cpp", ".f90", ".f")]
    with tempfile.TemporaryDirectory() as build:
        Path(build, "compile_commands.json").write_text(json.dumps(entries))
        return findings.run(["mpilint", "--no-cache", "-p", build, *options, str(path)])


class Case:
    """A program, with the labels in its files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        self.texts = {file: file.read_text() for file in files}
        self.marks = {(file, number): match[1].split("|") for file, text in self.texts.items()
                      for number, line in enumerate(text.splitlines(), 1)
                      if (match := re.search(r"(?://|!) expect: *(\S+)", line))}
        self.expected = {check for checks in self.marks.values() for check in checks}

    def label(self, name: str) -> list[str]:
        return [word for text in self.texts.values()
                for words in re.findall(rf"(?://|!) {name}:(.*)", text)
                for word in shlex.split(words)]

    def is_marked(self, found: Finding) -> bool:
        return any(found.check in checks and found.touches(file, [line])
                   for (file, line), checks in self.marks.items())

    def run(self, mpi: mpis.Mpi, options: list[str], reported: bool) -> None:
        run = analyse(self.path, options, mpi.flags + self.label("flags"))
        error = " ".join(self.label("error"))
        run.expect_status(complete=not error)
        if error not in run.output:
            run.fail(f"it does not say '{error}'")
        allowed = set(self.label("also")) | (self.expected if reported else set())
        if others := {found.check for found in run.findings} - allowed:
            run.fail("unexpected warning from " + ", ".join(sorted(others)))
        if reported and not any(map(self.is_marked, run.findings)):
            places = ", ".join(f"{file.name}:{line}" for file, line in self.marks)
            run.fail(f"no {' or '.join(sorted(self.expected))} at any of {places}")


def main() -> None:
    case = Case(Path(sys.argv[1]).resolve())
    if bool(case.marks) == (".ok" in case.path.suffixes):
        sys.exit("a program has '// expect:' marks unless its name has '.ok'")

    families, options = case.label("mpi"), case.label("options")
    for mpi in mpis.from_environment():
        if families and mpi.family not in families:
            continue
        case.run(mpi, options, reported=bool(case.marks))
        if options:
            case.run(mpi, [], reported=False)


if __name__ == "__main__":
    main()
