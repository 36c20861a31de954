"""Running build/onnx-audit for its JSON."""

import json
import os
import subprocess
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .machine import PROGRAM

Json = dict[str, Any]
PATHS_PER_RUN = 500


def run(*arguments: object, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Raises on a crash. Exit codes 0, 1 and 2 are answers."""
    command = [str(PROGRAM), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd, timeout=600, check=False)
    if done.returncode not in (0, 1, 2):
        raise RuntimeError(f"exit {done.returncode} from {' '.join(command[:12])}\n{done.stderr}")
    return done


def report(*arguments: object, cwd: Path | None = None) -> Json:
    done = run(*arguments, "--format", "json", cwd=cwd)
    if not done.stdout:
        raise RuntimeError(f"no report: {done.stderr}")
    document: Json = json.loads(done.stdout)
    return document


def entry(command: str, model: Path, *options: object) -> Json:
    only: Json
    (only,) = report(command, model, *options)["models"]
    return only


def entries(command: str, models: Iterable[Path], *options: object) -> dict[Path, Json]:
    """Each model's entry, in the order given. For `check`, name one target at most."""
    paths = list(models)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if command not in ("check", "size"):
            return dict(zip(paths, pool.map(lambda path: entry(command, path, *options), paths), strict=True))
        batches = [paths[start : start + PATHS_PER_RUN] for start in range(0, len(paths), PATHS_PER_RUN)]
        reports = pool.map(lambda batch: report(command, *batch, *options), batches)
        found = {Path(item["path"]): item for document in reports for item in document["models"]}
    return {path: found[path] for path in paths}
