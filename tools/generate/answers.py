"""A loader that keeps a release's answers on disk, so that only a new or changed probe costs time."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

from common import releases
from common.machine import CACHE


class CachingLoader(releases.Loader):
    def __init__(self, version: str) -> None:
        super().__init__(releases.interpreter(version))
        build = "-".join(re.split("[=@]", releases.package(version))[:2])
        path = CACHE / "probes" / f"{build}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.file = path.open("a+", buffering=1)
        self.file.seek(0)
        self.answers: dict[str, dict[str, Any]] = dict(map(json.loads, self.file))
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
        key = hashlib.sha256(json.dumps([self.last_load, is_run and request]).encode()).hexdigest()[:32]
        if "path" not in self.last_load and key in self.answers:
            return self.answers[key]
        if is_run and not self.is_loaded:
            super()._ask(self.last_load)
        self.answers[key] = super()._ask(request, seconds)
        self.is_loaded = self.process is not None
        self.file.write(json.dumps([key, self.answers[key]]) + "\n")
        return self.answers[key]

    def __exit__(self, *_: object) -> None:
        self.close()
        self.file.close()
