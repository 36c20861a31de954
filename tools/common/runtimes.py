"""The runtimes whose targets are probed, each behind a worker of tools/workers."""

import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .machine import CACHE, ROOT, conda_environment, install_debian
from .worker import CRASHED, Worker

WORKERS = ROOT / "tools/workers"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "LP_NUM_THREADS": "1"}
LOAD_SECONDS = 600
TARGETS = ("openvino-2026.4", "opencv-4.13", "opencv-5.0", "onnxruntime-webgpu-1.30", "onnxruntime-wasm-1.30")


@dataclass(frozen=True)
class Answer:
    """What a runtime did with a model. Only one with a fallback says where the nodes went."""

    error: str = ""
    placed: dict[str, list[list[str]]] = field(
        default_factory=dict
    )  # [operator, name] by provider; empty if it has all
    no_kernel: list[str] = field(default_factory=list)  # the nodes for which the device has none


def node_modules() -> Path:
    """ONNX Runtime's JavaScript packages, installed once. None of their scripts runs."""
    packages = (ROOT / "tools/environments/javascript.npm").read_text()
    folder = CACHE / "npm/onnxruntime-js-1.30"
    installed = folder / ".packages"
    if not shutil.which("npm"):
        install_debian("npm")
    if not installed.exists() or installed.read_text() != packages:
        command = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", str(folder)]
        subprocess.run([*command, *packages.split()], check=True)
        installed.write_text(packages)
    return folder / "node_modules"


def software_vulkan() -> dict[str, str]:
    prefix = conda_environment("vulkan")
    driver = min(prefix.glob("share/vulkan/icd.d/lvp_icd.*.json"))
    return {"VK_DRIVER_FILES": str(driver), "LD_LIBRARY_PATH": str(prefix / "lib")}


class Runtime(Worker):
    """The release that a target names, or else `build`: a Python with cv2, libopenvino_c, or a node_modules."""

    def __init__(self, target: str, build: Path | None = None) -> None:
        family, variables = target.rpartition("-")[0], ONE_THREAD
        command: list[str | Path]
        if family == "openvino":
            library = build or min(conda_environment("openvino").glob("lib/libopenvino_c.so.*"))
            command = [sys.executable, "-B", WORKERS / "openvino_worker.py", library]
        elif family == "opencv":
            command = [build or conda_environment(target) / "bin/python", "-B", WORKERS / "opencv_worker.py"]
        else:
            provider = family.removeprefix("onnxruntime-")
            command = ["node", WORKERS / "onnxruntime_js_worker.cjs", provider, build or node_modules()]
            variables = ONE_THREAD | (software_vulkan() if provider == "webgpu" and not build else {})
        super().__init__(command, variables)
        identity = self._ask({})
        if "version" not in identity:
            raise SystemExit(f"this worker did not start; run it to see why: {' '.join(map(str, command))}")
        self.version: str = identity["version"]
        self.build: str = identity["build"]

    def _load(self, path: Path) -> dict[str, Any]:
        answer = self._ask({"path": str(path)}, LOAD_SECONDS) or {"error": "the runtime hung"}
        if answer.pop("spoiled", False):
            self.close()
        return answer

    def load(self, path: Path) -> Answer:
        """A crash may be the doing of an earlier model, so it counts only if a fresh process crashes too."""
        answer = self._load(path)
        return Answer(**(self._load(path) if answer["error"] == CRASHED else answer))
