"""Counting what holds and what does not. A script ends with `sys.exit(tally.finish())`."""

import re
from dataclasses import dataclass

CLOSING_LINE = re.compile(r"^(\d+) passed, (\d+) failed(?:, (\d+) skipped)?$", re.MULTILINE)
SHOWN_FAILURES = 50


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    skipped: int = 0

    def expect(self, holds: object, failure: str) -> bool:
        """Counts one case, and prints `failure` if it does not hold."""
        if holds:
            self.passed += 1
        else:
            self.failed += 1
            if self.failed <= SHOWN_FAILURES:
                print(f"FAIL {failure}")
        return bool(holds)

    def equal(self, actual: object, expected: object, what: str) -> bool:
        if actual == expected:
            return self.expect(True, what)
        return self.expect(False, f"{what}: got {actual!r}, expected {expected!r}")

    def at_most(self, figure: float, limit: float, what: str) -> bool:
        """Prints a measured figure beside its target, and counts it."""
        print(f"{what}: {_rounded(figure)} (target: at most {_rounded(limit)})")
        return self.expect(figure <= limit, what)

    def at_least(self, figure: float, limit: float, what: str) -> bool:
        print(f"{what}: {_rounded(figure)} (target: at least {_rounded(limit)})")
        return self.expect(figure >= limit, what)

    def add_run(self, name: str, output: str, *, ok: bool) -> None:
        """Adds the closing line of another process. One that has none is a single case."""
        lines = CLOSING_LINE.findall(output)
        passed, failed, skipped = (int(count or 0) for count in lines[-1]) if lines else (0, 0, 0)
        self.passed += passed
        self.failed += failed
        self.skipped += skipped
        if not lines or not (ok or failed):
            self.expect(ok, name)

    def finish(self) -> int:
        """Prints the closing line, and returns the exit code. To count nothing is to fail."""
        print(f"{self.passed} passed, {self.failed} failed" + (f", {self.skipped} skipped" if self.skipped else ""))
        return 0 if self.passed and not self.failed else 1


def _rounded(figure: float) -> str:
    return f"{figure:,.0f}" if abs(figure) >= 1000 else f"{figure:.4g}"
