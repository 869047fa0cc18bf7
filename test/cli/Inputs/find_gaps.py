"""find_gaps.py GAPS.DEF FLAG...

Requires that each kind of gap is reported for the file or folder of its name in the current
folder, and that none is for no-gap.c.
"""

import json
import re
import sys
from pathlib import Path

from support.check_case import analyse


def gaps_of(source: Path, flags: list[str]) -> set[str]:
    standard = ["-std=c++20"] if source.suffix == ".cpp" else []
    run = analyse(source.resolve(), ["--format=json"], standard + flags)
    report, _ = json.JSONDecoder().raw_decode(run.output)
    return {gap["kind"] for gap in report["gaps"]}


def main() -> None:
    kinds = re.findall(r'^GAP\(\w+,\s*"([^"]+)"', Path(sys.argv[1]).read_text(), re.MULTILINE)
    flags = sys.argv[2:]
    problems = [] if kinds else ["no kind of gap is defined"]
    sources = {path.stem.replace("-", " "): path for path in Path().iterdir()}
    for kind in kinds:
        source = sources.get(kind)
        if not source:
            problems.append(f"no file provokes '{kind}'")
        elif kind not in (found := gaps_of(source, flags)):
            problems.append(f"{source} has only the gaps {sorted(found)}")
    if found := gaps_of(Path("no-gap.c"), flags):
        problems.append(f"no-gap.c has the gaps {sorted(found)}")
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
