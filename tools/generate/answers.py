"""Keeping a runtime's answers on disk, so that only a new or changed probe costs time."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from common import releases
from common.machine import CACHE, scratch_folder
from common.runtimes import Answer, Runtime


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class KeptAnswers:
    """Those of one build, by a digest of the question."""

    def __init__(self, build: str) -> None:
        path = CACHE / "probes" / f"{build}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.file = path.open("a+", buffering=1)
        self.file.seek(0)
        self.answers: dict[str, dict[str, Any]] = dict(map(json.loads, self.file))

    def keep(self, key: str, answer: dict[str, Any]) -> None:
        self.answers[key] = answer
        self.file.write(json.dumps([key, answer]) + "\n")


class CachingLoader(releases.Loader):
    def __init__(self, version: str, python: Path | None = None) -> None:
        super().__init__(python or releases.interpreter(version))
        self.kept = KeptAnswers("-".join(re.split("[=@]", releases.package(version))[:2]))
        self.last_load: Mapping[str, Any] = {}
        self.is_loaded = False

    def placement(self, model: bytes) -> dict[str, Any]:
        """With the optimiser off: any "error", and from a library the count of "nodes" that were given a kernel."""
        return self._ask({"hex": model.hex(), "level": "off", "disabled": [], "count": True})

    def _ask(self, request: Mapping[str, Any], seconds: float | None = None) -> dict[str, Any]:
        """A run is of the model that was loaded last, which the release has not seen if that answer was kept."""
        is_run = "inputs" in request
        if not is_run:
            self.last_load, self.is_loaded = request, False
        key = digest(json.dumps([self.last_load, is_run and request]).encode())
        if "path" not in self.last_load and key in self.kept.answers:
            return self.kept.answers[key]
        if is_run and not self.is_loaded:
            super()._ask(self.last_load)
        self.kept.keep(key, super()._ask(request, seconds))
        self.is_loaded = self.process is not None
        return self.kept.answers[key]

    def __exit__(self, *_: object) -> None:
        self.close()
        self.kept.file.close()


def last_change(build: Path) -> str:
    """A runtime that is built again may keep its version."""
    files = build.rglob("*") if build.is_dir() else build.parent.iterdir()
    return str(max(each.lstat().st_mtime_ns for each in files))


class CachingRuntime(Runtime):
    def __init__(self, target: str, build: Path | None = None) -> None:
        super().__init__(target, build)
        identity = self.build + (last_change(build) if build else "")
        self.kept = KeptAnswers(f"{target}-{digest(identity.encode())[:8]}")
        self.scratch = scratch_folder()
        self.asked: set[str] = set()

    def answer(self, model: bytes, beside: Mapping[str, bytes] | None = None) -> Answer:
        """`beside` has the model's external files, by name."""
        files = {"probe.onnx": model, **(beside or {})}
        key = digest(b"".join(files.values()))
        self.asked.add(key)
        if key not in self.kept.answers:
            for name, data in files.items():
                Path(self.scratch.name, name).write_bytes(data)
            self.kept.keep(key, asdict(self.load(Path(self.scratch.name, "probe.onnx"))))
        return Answer(**self.kept.answers[key])

    def __exit__(self, *_: object) -> None:
        self.close()
        self.kept.file.close()
        self.scratch.cleanup()
