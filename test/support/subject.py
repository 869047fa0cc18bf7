"""What %check_mpilint and %check_fix share: their arguments, and FileCheck."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

from support import findings, mpis


class Subject:
    """A test file, with the checks, options and flags that its RUN line gives."""

    def __init__(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("source", type=Path)
        parser.add_argument("checks", help="check names, separated by commas")
        parser.add_argument("--processes", metavar="SPEC")
        parser.add_argument("--pedantic", action="store_true")
        parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE",
                            help="an entry of CheckOptions")
        parser.add_argument("--mpi", choices=["openmpi", "mpich"], help="use only this family")
        parser.add_argument("--incomplete", action="store_true",
                            help="expect exit code 2: a compile error, or a budget that runs out")
        words = sys.argv[1:]
        split = words.index("--") if "--" in words else len(words)
        self.args = parser.parse_args(words[:split])
        self.flags = words[split + 1:]
        self.source: Path = self.args.source
        self.text = self.source.read_text(errors="replace")
        self.mpis = [mpi for mpi in mpis.from_environment() if self.args.mpi in (None, mpi.family)]
        if not self.mpis:
            sys.exit(f"the test needs 'REQUIRES: {self.args.mpi}'")

        check_options = dict(option.split("=", 1) for option in self.args.option)
        if self.args.processes:
            check_options["mpilint.Processes"] = self.args.processes
        # clang-tidy has no such flag, and the option serves both front ends.
        if self.args.pedantic:
            check_options["mpilint.Pedantic"] = "true"
        self.options = ["--checks=-*," + self.args.checks]
        if check_options:
            self.options.append("--config=" + json.dumps({"CheckOptions": check_options}))

    def prefixes(self, stem: str, mpi: mpis.Mpi) -> list[str]:
        """Those of STEM and STEM-OPENMPI or STEM-MPICH that the file uses."""
        return [prefix for prefix in (stem, f"{stem}-{mpi.family.upper()}")
                if re.search(rf"\b{prefix}(-DAG|-COUNT-\d+)?:", self.text)]

    def file_check(self, run: findings.Run, text: str, prefixes: list[str], *options: str) -> None:
        command = ["FileCheck", str(self.source), "--allow-empty", *options,
                   "--check-prefixes=" + ",".join(prefixes)]
        if subprocess.run(command, input=text, text=True).returncode:
            run.fail(f"the {' and '.join(prefixes)} lines do not match")
