"""Real releases of ONNX Runtime, each in its own environment: tools/environments/onnxruntime-VERSION.txt."""

import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from .machine import ROOT, conda_environment

WORKER = Path(__file__).with_name("release_worker.py")
CRASHED = "the runtime crashed"


def versions() -> list[str]:
    """Such as "1.26", oldest first."""
    found = [path.stem.removeprefix("onnxruntime-") for path in ROOT.glob("tools/environments/onnxruntime-*.txt")]
    return sorted(found, key=lambda version: [int(part) for part in version.split(".")])


def interpreter(version: str) -> Path:
    # A CUDA build also has the CPU provider, and installs without a GPU once told that there is a driver.
    os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")
    return conda_environment(f"onnxruntime-{version}") / "bin/python"


def _environment() -> dict[str, str]:
    return {**os.environ, "ORT_DISABLE_TELEMETRY": "1", "PYTHONPATH": ""}


def registry(python: Path, variables: Mapping[str, str] | None = None) -> dict[str, Any]:
    output = subprocess.check_output([python, "-B", WORKER, "registry"], env={**_environment(), **(variables or {})})
    found: dict[str, Any] = json.loads(output)
    return found


class Loader:
    """Loads models on the CPU provider with the optimiser off, in a process that a crash does not take us down with."""

    def __init__(self, python: Path) -> None:
        self.python = python
        self.process: subprocess.Popen[str] | None = None

    def refusal(self, model: Path | bytes) -> str:
        """The runtime's error; empty if the model loads."""
        if not self.process:
            self.process = subprocess.Popen(
                [self.python, "-B", WORKER, "load"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                env=_environment(),
            )
        assert self.process.stdin and self.process.stdout
        print(f"hex:{model.hex()}" if isinstance(model, bytes) else model, file=self.process.stdin, flush=True)
        if answer := self.process.stdout.readline():
            return str(json.loads(answer))
        self.close()
        return CRASHED

    def close(self) -> None:
        if self.process:
            self.process.communicate()
            self.process = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
