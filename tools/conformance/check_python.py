"""The Python package with the real onnx.ModelProto, on exported and published models, and the manual's examples."""

import contextlib
import re
import shutil
import sys
import tempfile
from pathlib import Path

import onnx

from common import corpora, program
from common.machine import ROOT, python_package
from common.tally import Tally

sys.path.insert(0, str(python_package()))
import onnx_audit

TARGET = "tensorrt-10.3"


def compare(tally: Tally, path: Path) -> None:
    model = onnx.load(path, load_external_data=False)
    found = onnx_audit.check(model, target=TARGET, path=path).json
    tally.expect(found == program.report("check", path, "--target", TARGET), f"check of {path.name}")
    for command, function in (("list", onnx_audit.tensors), ("values", onnx_audit.values)):
        tally.expect(function(model, path=path) == program.entry(command, path), f"{command} of {path.name}")
    tally.equal(onnx_audit.diff(onnx.load(path), path, values=True)["changes"], [], f"diff of {path.name}")


def run_examples(tally: Tally) -> None:
    """Each block raises if it is wrong. They share their variables."""
    variables: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copy(ROOT / "testdata/models/resnet-script.onnx", "model.onnx")
        for block in re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text()):
            exec(block, variables)
    tally.expect(isinstance(variables.get("report"), onnx_audit.Report), "the manual's examples made no report")


def main() -> int:
    tally = Tally()
    for path in corpora.exported_models() + corpora.published_models():
        compare(tally, path)
    run_examples(tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
