"""Run a file or a folder of Python tests: run.py PATH [-k PATTERN] [-v]."""

import sys
import unittest
from pathlib import Path


def main() -> int:
    path = Path(sys.argv[1]).resolve()
    sys.dont_write_bytecode = True
    folder, pattern = (path, "test_*.py") if path.is_dir() else (path.parent, path.name)
    arguments = [sys.argv[0], "discover", "-s", str(folder), "-p", pattern, *sys.argv[2:]]
    result = unittest.main(None, argv=arguments, exit=False).result
    # A test counts once, however many of its subtests fail.
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    skipped = len({getattr(test, "test_case", test).id() for test, _ in result.skipped})
    for test, reason in result.skipped:
        print(f"skipped {test.id()}: {reason}")
    print(f"{max(result.testsRun - failed - skipped, 0)} passed, {failed} failed, {skipped} skipped")
    return 0 if result.wasSuccessful() and result.testsRun else 1


if __name__ == "__main__":
    sys.exit(main())
