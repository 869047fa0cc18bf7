"""A copy of a codebase that may be edited, and what the compiler makes of its lines."""

import hashlib
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from csource import read_source, write_source
from harness import mpi_include_flags

UNIT_SUFFIXES = (".c", ".cc", ".cpp", ".cxx")
SOURCE_SUFFIXES = (*UNIT_SUFFIXES, ".h", ".hh", ".hpp", ".hxx", ".inc", ".tcc", ".txx")


@dataclass(frozen=True)
class Unit:
    directory: Path
    file: Path
    arguments: tuple[str, ...]


class Workspace:
    """The copy keeps its place from run to run, so mpilint's cache and our own stay warm."""

    suffixes: tuple[str, ...] = SOURCE_SUFFIXES

    def __init__(self, original: Path, folder: Path, compiler: str) -> None:
        self.name, self.root, self.compiler = original.name, folder / original.name, compiler
        self.answers = folder / "compiler-answers"
        self.answers.mkdir(parents=True, exist_ok=True)
        self.includes = mpi_include_flags()
        self.sources = {self.root / path.relative_to(original): read_source(path)
                        for path in sorted(original.rglob("*"))
                        if path.suffix.lower() in self.suffixes and path.is_file()}
        # Comparing also undoes a mutant that an interrupted run left behind.
        for path, text in self.sources.items():
            if not path.exists() or read_source(path) != text:
                write_source(path, text)
        # The rest are in other languages, or lie outside the copy and must not be touched.
        self.units = [unit for unit in self.find_units(original) if unit.file in self.sources]
        if not self.units:
            sys.exit(f"{original} has no units in the language that this script edits")
        for unit in self.units:
            unit.directory.mkdir(parents=True, exist_ok=True)

    def find_units(self, original: Path) -> list[Unit]:
        return self.units_in(original / "compile_commands.json", original)

    def units_in(self, database: Path, original: Path) -> list[Unit]:
        return [Unit(Path(entry["directory"]), Path(entry["directory"], entry["file"]).resolve(),
                     tuple(entry.get("arguments") or shlex.split(entry["command"])))
                for entry in json.loads(database.read_text().replace(str(original),
                                                                     str(self.root)))]

    @cached_property
    def readers(self) -> dict[Path, list[Unit]]:
        """The units that may read each file, judged by the names in include lines."""
        named = defaultdict(list)
        for path in self.sources:
            named[path.name].append(path)
        included = {path: {header for name in re.findall(r'#\s*include\s*["<]([^">]+)', text)
                           for header in named[Path(name).name]}
                    for path, text in self.sources.items()}
        readers = defaultdict(list)
        for unit in self.units:
            reached = frontier = {unit.file} & included.keys()
            while frontier:
                frontier = {header for path in frontier for header in included[path]} - reached
                reached = reached | frontier
            for path in reached:
                readers[path].append(unit)
        return dict(sorted(readers.items()))

    def compiled_lines(self, unit: Unit, edit: str = "") -> set[str] | None:
        """Each 'file:line' that the unit has code for; nothing if it does not compile."""
        flags = [*unit.arguments[1:], *self.includes, "-w", "-Wno-everything", "-O0",
                 "-gline-tables-only", "-S", "-o", "-"]
        question = "\0".join([self.compiler, *flags, read_source(unit.file), edit])
        answer = self.answers / hashlib.sha256(question.encode()).hexdigest()
        if not answer.exists():
            result = subprocess.run([self.compiler, *flags], cwd=unit.directory,
                                    capture_output=True, errors="replace")
            if result.returncode and not edit:
                print(f"{unit.file} offers no sites, as it does not compile:\n{result.stderr}",
                      file=sys.stderr)
                return None
            files = {number: Path(unit.directory, folder, name).resolve() for number, folder, name
                     in re.findall(r'\.file\s+(\d+) (?:"([^"]*)" )?"([^"]*)"', result.stdout)}
            lines = {f"{files[number]}:{line}"
                     for number, line in set(re.findall(r"\.loc\s+(\d+) (\d+)", result.stdout))
                     if files[number] in self.sources}
            answer.write_text(json.dumps(None if result.returncode else sorted(lines)))
        known = json.loads(answer.read_text())
        return None if known is None else set(known)

    def unit_compiling(self, file: Path, line: int) -> Unit | None:
        """Nothing for a line that the preprocessor drops or a template that nobody uses."""
        return next((unit for unit in self.readers[file]
                     if f"{file}:{line}" in (self.compiled_lines(unit) or ())), None)

    @contextmanager
    def edited(self, file: Path, text: str) -> Iterator[None]:
        write_source(file, text)
        try:
            yield
        finally:
            write_source(file, self.sources[file])

    def write_database(self, left_out: frozenset[Unit]) -> None:
        entries = [{"directory": str(unit.directory), "file": str(unit.file),
                    "arguments": unit.arguments} for unit in self.units if unit not in left_out]
        (self.root / "compile_commands.json").write_text(json.dumps(entries, indent=1))
