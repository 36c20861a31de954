"""The base class of tests that run the program. Each test works in an empty folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / "testdata" / "models"
CASES = ROOT / "testdata" / "cases"
PROGRAM = Path(os.environ.get("ONNX_AUDIT", ROOT / "build" / "onnx-audit")).resolve()
SANITIZED = os.environ.get("ONNX_AUDIT_SANITIZER", "none") != "none"
EMULATOR = os.environ.get("ONNX_AUDIT_EMULATOR")  # "qemu" or "wine", from tools/run_ports.py
WINDOWS = EMULATOR == "wine" or sys.platform == "win32"

needs_broken_links = unittest.skipIf(EMULATOR == "wine", "Wine hides a link that leads nowhere")
needs_descriptors = unittest.skipIf(WINDOWS, "Windows has no /dev/fd/N beyond the standard streams")

# No other variable reaches the program, so that a CI system's or a terminal's cannot change a result.
INHERITED = ("PATH", "TMPDIR", "TEMP", "SYSTEMROOT", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS")


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)

    @property
    def entry(self) -> Any:
        """The report's only model."""
        (entry,) = self.json["models"]
        return entry

    def findings(self, rule: str | None = None) -> list[Any]:
        """Those of every model, then those of no model."""
        report = self.json
        found = [finding for holder in [*report["models"], report] for finding in holder.get("findings", [])]
        return [finding for finding in found if rule in (None, finding["rule"])]

    @property
    def rules(self) -> set[str]:
        return {finding["rule"] for finding in self.findings()}

    @property
    def tensors(self) -> dict[str, Any]:
        """The rows of `list` or `values`, by name."""
        return {row["name"]: row for row in self.entry["tensors"]}


def environment(**more: str) -> dict[str, str]:
    return {name: os.environ[name] for name in INHERITED if name in os.environ} | more


def capped(seconds: int, megabytes: int) -> Callable[[], None] | None:
    """For `preexec_fn`: past this much processor time or writable memory, the program fails. Sanitizers and
    emulators need more."""
    if SANITIZED or EMULATOR or sys.platform != "linux":
        return None
    import resource

    def apply() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

    return apply


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="onnx-audit-"))).resolve()
        # As a repository's root, it ends the search for a policy.
        (self.folder / ".git").mkdir()

    def write(self, name: str, contents: str | bytes) -> str:
        """Makes a file and its folders, and returns `name`."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def cli(
        self,
        *arguments: object,
        stdin: bytes = b"",
        cwd: str | Path = ".",
        env: dict[str, str] | None = None,
        **options: Any,
    ) -> Result:
        """Runs the program. Fails on a crash, a hang, or output that is not UTF-8."""
        command = [str(PROGRAM), *map(str, arguments)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
        done = subprocess.run(
            command, input=stdin, cwd=self.folder / cwd, env=environment(**env or {}), check=False, **options
        )
        result = Result(done.returncode, (done.stdout or b"").decode(), (done.stderr or b"").decode())
        self.assertIn(result.code, (0, 1, 2), result.stderr)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error:")
        return result

    def report(self, command: str, model: bytes | str | Path, *arguments: object, **options: Any) -> Result:
        """Runs a command for its JSON. A model given as bytes is written to model.onnx."""
        path = self.write("model.onnx", model) if isinstance(model, bytes) else model
        return self.cli(command, path, *arguments, "--format", "json", **options)

    def check(self, model: bytes | str | Path, *arguments: object, policy: str | None = None, **options: Any) -> Result:
        """`report` for `check`, with the text of a policy."""
        if policy is not None:
            arguments += ("--policy", self.folder / self.write("policy.yaml", policy))
        return self.report("check", model, *arguments, **options)

    def assert_exit(self, result: Result, code: int) -> None:
        self.assertEqual(result.code, code, result.stdout[:4000] + result.stderr[:4000])

    def assert_clean(self, result: Result) -> None:
        """Exit 0, and no finding of any severity."""
        self.assert_exit(result, 0)
        self.assertEqual(result.findings(), [])

    def assert_finding(self, result: Result, rule: str, *words: str, **fields: object) -> Any:
        """Returns the first finding of `rule` that has these fields and whose message holds each of `words`."""
        self.assertTrue(result.stdout, result.stderr)
        for finding in result.findings(rule):
            if all(word in finding["message"] for word in words) and fields.items() <= finding.items():
                return finding
        raise AssertionError(
            f"no {rule} with {words} and {fields} among {json.dumps(result.findings()[:20], indent=1)}"
        )
