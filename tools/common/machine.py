"""Where things are, and how a script gets what the machine lacks."""

import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "onnx-audit"
PROGRAM = Path(os.environ.get("ONNX_AUDIT", ROOT / "build" / "onnx-audit")).resolve()


def install_debian(*packages: str) -> None:
    subprocess.run([ROOT / "tools/dev", "install", *packages], check=True)


def conda_environment(name: str) -> Path:
    """The folder of an environment that has the packages of tools/environments/NAME.txt."""
    return Path(subprocess.check_output([ROOT / "tools/dev", "environment", name], text=True).strip())


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """For large files: on disk, where /tmp may be in memory."""
    CACHE.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(prefix="scratch-", dir=CACHE)


def python_package() -> Path:
    """Builds the Python package, and returns the folder to import it from."""
    build = ROOT / "build"
    subprocess.run(["ninja", "-C", build, "python/onnx_audit/libonnxaudit.so"], stdout=subprocess.DEVNULL, check=True)
    return build / "python"
