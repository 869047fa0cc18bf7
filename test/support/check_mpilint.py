"""%check_mpilint FILE CHECKS [options] [-- flags]

Runs the checks through the command line with every MPI's headers, and through the plugin. Each
warning must be listed in a CHECK line; a note is checked if it is listed. CHECK-OPENMPI,
CHECK-MPICH and CHECK-ABI lines hold for one family only. A file that lists nothing must be silent.
"""

import argparse

from support import findings
from support.subject import Subject


def main() -> None:
    test = Subject(argparse.ArgumentParser(usage=__doc__))
    source = str(test.source)
    runs = [findings.run_mpilint(source, test.options, mpi.flags + test.flags) for mpi in test.mpis]
    for mpi, run in zip(test.mpis, runs):
        run.expect_status(complete=not test.args.incomplete)
        if prefixes := test.prefixes("CHECK", mpi):
            test.file_check(run, "".join(run.texts()), prefixes, "--implicit-check-not=warning:")
        elif run.findings:
            run.fail("the file lists no warning")

    # As a system header, where clang-tidy hides more.
    flags = ["-isystem" + folder for folder in test.mpis[0].includes]
    plugin = findings.run_plugin(source, test.options, flags + test.flags)
    if plugin.status not in (0, 1):
        plugin.fail("clang-tidy crashed")
    if sorted(plugin.texts()) != sorted(runs[0].texts()):
        plugin.fail("the command line found instead:\n" + "".join(runs[0].texts()))


if __name__ == "__main__":
    main()
