"""Configures lit. Run some of the tests with `lit -sv build/test --filter=REGEX`."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

tests = Path(__file__).resolve().parent
build = Path(config.build_dir)
llvm = Path(config.llvm_tools_dir)
plugin = build / "lib" / "mpilint.so"
sys.path.insert(0, str(tests))

from support import mpis  # noqa: E402

config.name = "mpilint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "bench", "fuzz", "support", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

# No test may see the user's cache and settings, or those of an earlier run.
home = build / "test" / "home"
shutil.rmtree(home, ignore_errors=True)
home.mkdir(parents=True)
config.environment.update(
    HOME=str(home),
    XDG_CACHE_HOME=str(home / "cache"),
    XDG_CONFIG_HOME=str(home / "config"),
    PATH=os.pathsep.join([str(build / "bin"), str(llvm), os.environ["PATH"]]),
    PYTHONPATH=os.pathsep.join([str(tests), str(tests / "bench")]),
    PYTHONPYCACHEPREFIX=str(build / "test" / "pycache"),
    MPILINT_TEST_PLUGIN=str(plugin),
    # Open MPI's launcher refuses containers' root user, and more ranks than cores.
    OMPI_ALLOW_RUN_AS_ROOT="1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
    OMPI_MCA_rmaps_base_oversubscribe="1",
)

found = mpis.discover()
config.environment.update(mpis.to_environment(found))
for mpi in found:
    if mpi.family not in config.available_features:
        config.available_features.add(mpi.family)
        config.substitutions.append((f"%{mpi.family}_flags", shlex.join(mpi.flags)))
if config.reads_fortran:
    config.available_features.add("fortran")
if config.reads_java:
    config.available_features.add("java")
if shutil.which("javac") and Path("/usr/share/java/mpj.jar").exists():
    config.available_features.add("mpj")
if (build / "bin" / "mpilint-clangd").exists():
    config.available_features.add("clangd")
if (build / "tool" / "packaging" / "archive" / "mpilint").exists():
    config.available_features.add("archive")
config.available_features.update(
    filter(shutil.which, ["dpkg-shlibdeps", "groff", "pre-commit", "gfortran", "vim"]))

for script in ("check_mpilint", "check_fix", "check_case"):
    config.substitutions.append((f"%{script}", f"%python -S -m support.{script}"))
config.substitutions.append(("%check_edits", "%python -S %root/test/checks/Inputs/check_edits.py"))
# Runs the rest of the line once for each MPI, with the folder of its mpi.h in $mpi.
folders = shlex.join(mpi.includes[0] for mpi in found)
config.substitutions.append(
    ("%each_mpi (.*)", SubstituteCaptures(rf"for mpi in {folders}; do \1 || exit 1; done")))
config.substitutions.append(("%editor", "%python -S -m support.drive_editor"))
# Makes the current folder a new one with the files that follow `#--- NAME` lines of the test.
config.substitutions.append(("%unpack", "rm -rf %t && split-file %s %t && cd %t"))

# A name comes before any other that is a prefix of it.
config.substitutions += [
    ("%mpi_flags", shlex.join(found[0].flags)),
    ("%mpilint_clangd", str(build / "bin" / "mpilint-clangd")),
    ("%mpilint", str(build / "bin" / "mpilint")),
    ("%plugin", str(plugin)),
    ("%clang_tidy", f"{llvm / 'clang-tidy'} --quiet --load={plugin}"),
    ("%clangxx", str(llvm / "clang++")),
    ("%clang", str(llvm / "clang")),
    ("%cmake", config.cmake),
    ("%llvm_major", config.llvm_major),
    ("%python", sys.executable),
    ("%root", str(tests.parent)),
    ("%build", str(build)),
]
