"""Real releases of ONNX Runtime, each in its own environment: tools/environments/onnxruntime-VERSION.txt.

One that conda-forge lacks has a file VERSION.npm instead, which names Microsoft's npm package.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import onnx

from . import feeds
from .corpora import npm_package
from .machine import ROOT, conda_environment
from .worker import Worker, environment

WORKER = Path(__file__).with_name("release_worker.py")
LIBRARY_WORKER = Path(__file__).with_name("library_worker.py")
LIBRARY = "libonnxruntime.so.1"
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


def registry(python: Path, variables: Mapping[str, str] | None = None) -> dict[str, Any]:
    output = subprocess.check_output([python, "-B", WORKER, "registry"], env=environment(variables or {}))
    found: dict[str, Any] = json.loads(output)
    return found


@dataclass(frozen=True)
class Verdict:
    """What a release did with a model."""

    stage: Literal["", "load", "run"] = ""  # the one that failed
    error: str = ""
    ran: bool = False  # False with no error: the release cannot be given such inputs, or the run did not end
    outputs: list[Any] = field(default_factory=list)  # if asked for; None for one that the release cannot hand over


class Loader(Worker):
    """Tries models on the CPU provider."""

    def __init__(self, python: Path) -> None:
        is_library = python.name == LIBRARY
        super().__init__(
            [sys.executable, "-B", LIBRARY_WORKER, python] if is_library else [python, "-B", WORKER, "serve"]
        )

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
