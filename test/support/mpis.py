"""Finds the MPI implementations that the tests run against.

MPILINT_TEST_MPI_INCLUDES adds further ones: folders that hold an mpi.h, separated by colons.
"""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass
class Mpi:
    family: str  # "openmpi", "mpich", or "abi" for the header of the standard ABI.
    includes: list[str]
    suffix: str | None = None  # Of its mpicc and mpirun; None if only its headers are known.

    @property
    def flags(self) -> list[str]:
        return ["-I" + folder for folder in self.includes]


def discover() -> list[Mpi]:
    """Open MPI and MPICH under Debian's names, or else whatever `mpicc` is; then the extra ones."""
    suffixes = [suffix for suffix in (".openmpi", ".mpich") if shutil.which("mpicc" + suffix)]
    found = [_describe(_includes_of("mpicc" + suffix), suffix) for suffix in suffixes or [""]]
    extra = os.environ.get("MPILINT_TEST_MPI_INCLUDES", "").split(os.pathsep)
    return found + [_describe([folder], None) for folder in extra if folder]


def to_environment(found: list[Mpi]) -> dict[str, str]:
    """Lets each test skip asking the compiler wrappers."""
    return {"MPILINT_TEST_MPIS": json.dumps([asdict(mpi) for mpi in found])}


def from_environment() -> list[Mpi]:
    return [Mpi(**fields) for fields in json.loads(os.environ["MPILINT_TEST_MPIS"])]


def _includes_of(wrapper: str) -> list[str]:
    command = subprocess.check_output([wrapper, "-show"], text=True)
    return [word[2:] for word in shlex.split(command) if word.startswith("-I")]


def _describe(includes: list[str], suffix: str | None) -> Mpi:
    header = Path(includes[0], "mpi.h").read_bytes()
    marks = {"openmpi": b"OPEN_MPI", "mpich": b"typedef int MPI_Comm;"}
    family = next((name for name, mark in marks.items() if mark in header), "abi")
    return Mpi(family, includes, suffix)
