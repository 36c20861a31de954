"""Real releases of ONNX Runtime, each in its own environment: tools/environments/onnxruntime-VERSION.txt.

One that conda-forge lacks has a file VERSION.npm instead, which names Microsoft's npm package.
"""

import contextlib
import json
import os
import select
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

import onnx

from . import feeds
from .corpora import npm_package
from .machine import ROOT, conda_environment

WORKER = Path(__file__).with_name("release_worker.py")
LIBRARY_WORKER = Path(__file__).with_name("library_worker.py")
LIBRARY = "libonnxruntime.so.1"
CRASHED = "the runtime crashed"
RUN_SECONDS = 60

Level = Literal["off", "basic", "extended", "all"]


def versions() -> list[str]:
    """Such as "1.26", oldest first."""
    found = [path.stem.removeprefix("onnxruntime-") for path in ROOT.glob("tools/environments/onnxruntime-*")]
    return sorted(found, key=lambda version: [int(part) for part in version.split(".")])


def has_registry(version: str) -> bool:
    return (ROOT / f"tools/environments/onnxruntime-{version}.txt").exists()


def package(version: str) -> str:
    """As its file names it: "onnxruntime=1.26.0=*cpu*" or "onnxruntime-node@1.27.0"."""
    return next(ROOT.glob(f"tools/environments/onnxruntime-{version}.*")).read_text().split()[0]


def interpreter(version: str) -> Path:
    """What a Loader takes: the release's Python, or its library if it has no registry."""
    if not has_registry(version):
        return next(npm_package(package(version)).glob(f"bin/*/linux/x64/{LIBRARY}"))
    # A CUDA build also has the CPU provider, and installs without a GPU once told that there is a driver.
    os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")
    return conda_environment(f"onnxruntime-{version}") / "bin/python"


def _environment() -> dict[str, str]:
    return {**os.environ, "ORT_DISABLE_TELEMETRY": "1", "PYTHONPATH": ""}


def registry(python: Path, variables: Mapping[str, str] | None = None) -> dict[str, Any]:
    output = subprocess.check_output([python, "-B", WORKER, "registry"], env={**_environment(), **(variables or {})})
    found: dict[str, Any] = json.loads(output)
    return found


@dataclass(frozen=True)
class Verdict:
    """What a release did with a model."""

    stage: Literal["", "load", "run"] = ""  # the one that failed
    error: str = ""
    ran: bool = False  # False with no error: the release cannot be given such inputs, or the run did not end
    outputs: list[Any] = field(default_factory=list)  # if asked for; None for one that the release cannot hand over


class Loader:
    """Tries models on the CPU provider, in a process that a crash does not take us down with."""

    def __init__(self, python: Path) -> None:
        self.command: list[str | Path] = [python, "-B", WORKER, "serve"]
        if python.name == LIBRARY:
            self.command = [sys.executable, "-B", LIBRARY_WORKER, python]
        self.process: subprocess.Popen[bytes] | None = None

    def refusal(self, model: Path | bytes) -> str:
        """The runtime's error with the optimiser off; empty if the model loads."""
        return self.load(model, level="off")

    def load(self, model: Path | bytes, *, level: Level = "all", disabled: Sequence[str] = ()) -> str:
        """The runtime's error, by default with its default options; empty if the model loads."""
        source = {"hex": model.hex()} if isinstance(model, bytes) else {"path": str(model)}
        return str(self._ask({**source, "level": level, "disabled": list(disabled)}).get("error", ""))

    def verdict(
        self,
        model: Path | bytes,
        inputs: feeds.Feeds | None = None,
        *,
        level: Level = "all",
        disabled: Sequence[str] = (),
        outputs: bool = False,
    ) -> Verdict:
        """Loads the model and runs it once, on `inputs` or else on invented ones. `disabled` names optimisers."""
        if error := self.load(model, level=level, disabled=disabled):
            return Verdict("load", error)
        if inputs is None:
            inputs = feeds.invented(onnx.load_from_string(model if isinstance(model, bytes) else model.read_bytes()))
        return Verdict() if inputs is None else self.run(inputs, outputs=outputs)

    def run(self, inputs: feeds.Feeds, *, outputs: bool = False) -> Verdict:
        """Runs the model that was loaded last."""
        encoded = {name: feeds.encode(value) for name, value in inputs.items()}
        answer = self._ask({"inputs": encoded, "outputs": outputs}, RUN_SECONDS)
        if "error" in answer:
            return Verdict("run", answer["error"])
        return Verdict(ran="outputs" in answer, outputs=feeds.decode(answer.get("outputs", [])))

    def _ask(self, request: Mapping[str, Any], seconds: float | None = None) -> dict[str, Any]:
        if not self.process:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                self.command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=_environment()
            )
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
