"""%check_edits FILE CHECKS [--may-undo] [options] [-- flags]

Fixes a copy of the file with every MPI's headers. --fix must write just the lines that `// FIX:`
comments give, and --fix-notes those and the `// FIX-NOTES:` ones. The result must compile, and
each warning that has no fix must stay. No fix may have to be undone, unless --may-undo is given.
"""

import argparse
import difflib
import re
import tempfile
from pathlib import Path

from support import findings
from support.check_fix import succeed
from support.mpis import Mpi
from support.subject import Subject

LABELS = {"--fix": "FIX", "--fix-notes": "FIX(?:-NOTES)?"}


def written_lines(before: str, after: str) -> list[str]:
    """The new lines; lines that only go are given as "(deleted)"."""
    old, new = before.splitlines(), after.splitlines()
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [line.strip() for kind, _, _, begin, end in changes if kind != "equal"
            for line in new[begin:end] or ["(deleted)"]]


def check_edits(test: Subject, mpi: Mpi, copy: Path, mode: str) -> None:
    copy.write_text(test.text)
    flags = [*mpi.flags, f"-I{test.source.parent}", *test.flags]
    before = findings.run_mpilint(str(copy), test.options, flags)
    run = findings.run_mpilint(str(copy), [*test.options, mode], flags)
    run.expect_status()

    written = written_lines(test.text, copy.read_text())
    if written != re.findall(rf"// {LABELS[mode]}: (.*)", test.text):
        run.fail("the lines that it wrote are:\n" + "\n".join(written))
    if "undone" in run.output and not test.args.may_undo:
        run.fail("a harmful fix was offered")
    fixed = re.search(r"(\d+) fixed", run.output)
    if len(run.findings) + (int(fixed[1]) if fixed else 0) != len(before.findings):
        run.fail(f"there were {len(before.findings)} warnings before")
    if written:
        # A value that is still given for a buffer is an error of Clang's own.
        succeed(["clang", "-fsyntax-only", "-Wno-int-conversion", *flags, str(copy)])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--may-undo", action="store_true")
    test = Subject(parser)
    with tempfile.TemporaryDirectory() as folder:
        for mpi in test.mpis:
            for mode in LABELS:
                check_edits(test, mpi, Path(folder, test.source.name), mode)


if __name__ == "__main__":
    main()
