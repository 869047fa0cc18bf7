"""dump_all.py SCRATCH FOLDER...

Runs `mpilint --dump-ir` once over all test programs in the folders, each with its own flags. A
module is printed only if it passes the verifier and reads back as itself. Programs with compile
errors have modules too.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from support import mpis

SOURCES = (".c", ".cpp")


def flags_of(test: Path) -> list[str] | None:
    """From `// flags:` and the first RUN line that has any. None if its MPI is not installed."""
    text = test.read_text(errors="replace")
    wanted = re.search(r"(?:// mpi: |--mpi=|REQUIRES: )(openmpi|mpich)", text)
    suitable = [mpi for mpi in mpis.from_environment() if not wanted or mpi.family == wanted[1]]
    if not suitable:
        return None
    given = re.search(r"(?:// flags:|(?:RUN|DEFINE):.* --) ([^|\\\n]*)", text)
    words = shlex.split(given[1].replace("%S", str(test.parent))) if given else []
    return suitable[0].flags + [word for word in words if re.fullmatch(r"-[DIfs][^$%]+", word)]


def programs_of(test: Path, scratch: Path) -> list[Path]:
    """A test is one program, or holds several for split-file."""
    if not re.search(r"^(#|//)--- ", test.read_text(errors="replace"), re.MULTILINE):
        return [test] if test.suffix in SOURCES else []
    unpacked = scratch / f"{test.parent.name}-{test.name}"
    subprocess.run(["split-file", test, unpacked], check=True)
    return sorted(file for file in unpacked.rglob("*") if file.suffix in SOURCES)


def main() -> None:
    scratch, *folders = (Path(word).resolve() for word in sys.argv[1:])
    tests = sorted(file for folder in folders for file in folder.rglob("*")
                   if file.suffix in (*SOURCES, ".test"))
    entries = [{"directory": str(source.parent), "file": str(source),
                "arguments": ["cc" if source.suffix == ".c" else "c++", *flags, "-c", str(source)]}
               for test in tests if (flags := flags_of(test)) is not None
               for source in programs_of(test, scratch)]
    (scratch / "compile_commands.json").write_text(json.dumps(entries))

    run = subprocess.run(["mpilint", "--dump-ir", "--config={}", "-p", scratch], cwd=scratch,
                         capture_output=True, text=True)
    printed = set(re.findall(r"^; unit (.*)", run.stdout, re.MULTILINE))
    if missing := sorted({str(entry["file"]) for entry in entries} - printed):
        sys.exit(run.stderr + "no module for:\n" + "\n".join(missing))
    print(len(printed), "modules")


if __name__ == "__main__":
    main()
