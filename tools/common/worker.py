"""A runtime in a process of its own, so that its crash does not take us down. Each line of JSON is answered by one."""

import contextlib
import fcntl
import json
import os
import select
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

CRASHED = "the runtime crashed"


def environment(variables: Mapping[str, str]) -> dict[str, str]:
    return {**os.environ, "ORT_DISABLE_TELEMETRY": "1", "PYTHONPATH": "", **variables}


class Worker:
    def __init__(self, command: Sequence[str | Path], variables: Mapping[str, str] | None = None) -> None:
        self.command, self.variables = command, variables or {}
        self.process: subprocess.Popen[bytes] | None = None

    def _start(self) -> subprocess.Popen[bytes]:
        """Its standard error is a file in append mode, which it may empty and read back."""
        with tempfile.TemporaryFile() as log:
            fcntl.fcntl(log, fcntl.F_SETFL, os.O_APPEND)
            pipe = subprocess.PIPE
            return subprocess.Popen(self.command, stdin=pipe, stdout=pipe, stderr=log, env=environment(self.variables))

    def _ask(self, request: Mapping[str, Any], seconds: float | None = None) -> dict[str, Any]:
        """Empty if the time ran out."""
        self.process = self.process or self._start()
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
        if not select.select([self.process.stdout], [], [], seconds)[0]:
            self.process.kill()
            self.close()
            return {}
        if line := self.process.stdout.readline():
            return dict(json.loads(line))
        self.close()
        return {"error": CRASHED}

    def close(self) -> None:
        if self.process:
            self.process.communicate()
            self.process = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
