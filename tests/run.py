"""Run one file of Python tests: run.py FILE [-k PATTERN] [-v] [CLASS[.METHOD]]."""

import importlib
import sys
import unittest
from pathlib import Path


def main() -> int:
    path = Path(sys.argv[1]).resolve()
    sys.dont_write_bytecode = True
    sys.path.append(str(path.parent))
    result = unittest.main(importlib.import_module(path.stem), argv=sys.argv[1:], exit=False).result
    # A test counts once, however many of its subtests fail.
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    skipped = len({getattr(test, "test_case", test).id() for test, _ in result.skipped})
    print(f"{max(result.testsRun - failed - skipped, 0)} passed, {failed} failed, {skipped} skipped")
    return 0 if result.wasSuccessful() and result.testsRun else 1


if __name__ == "__main__":
    sys.exit(main())
