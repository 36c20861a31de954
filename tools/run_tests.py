"""Run Meson's tests and count their cases, where Meson counts files: run_tests.py BUILD [NAME...]."""

import json
import subprocess
import sys
from pathlib import Path

from common.tally import Tally


def main() -> int:
    build, words = Path(sys.argv[1]), sys.argv[2:]
    names = []
    if words:
        tests = json.loads((build / "meson-info/intro-tests.json").read_bytes())
        names = [test["name"] for test in tests if any(word in test["name"] for word in words)]
        if not names:
            sys.exit(f"no test's name holds {' or '.join(words)}; there are: {', '.join(t['name'] for t in tests)}")
    log = build / "meson-logs/testlog.json"
    log.unlink(missing_ok=True)
    code = subprocess.run(["meson", "test", "-C", build, "--print-errorlogs", *names], check=False).returncode
    tally = Tally()
    for line in log.read_bytes().splitlines() if log.exists() else []:
        result = json.loads(line)
        tally.add_run(result["name"], result["stdout"], ok=result["result"] in ("OK", "SKIP"))
    if code and not tally.failed:
        tally.expect(False, "the tests could not be built or run")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
