"""A call from Python on the PaddleOCR recogniser, beside onnx's load, checker and shape inference."""

import sys

from common import corpora, timing
from common.machine import python_package
from common.tally import Tally

TARGET = "onnxruntime-cpu-1.26"
OURS = f"assert onnx_audit.check(sys.argv[1], target='{TARGET}').passed"
THEIRS = "model = onnx.load(sys.argv[1]); onnx.checker.check_model(model); onnx.shape_inference.infer_shapes(model)"


def main() -> int:
    tally = Tally()
    (path,) = (path for path in corpora.paddle_ocr_models() if "_rec_" in path.name)
    setup = f"sys.path.insert(0, {str(python_package())!r}); import onnx_audit"
    commands = {
        "onnx_audit.check": timing.python(OURS, path, setup=setup),
        "onnx": timing.python(THEIRS, path),
        "onnx_audit.check, again": timing.python(OURS, path, setup=f"{setup}; {OURS}"),
        "onnx, again": timing.python(THEIRS, path, setup=f"import onnx; {THEIRS}"),
    }
    times = timing.side_by_side(commands, rounds=21)
    for suffix in ("", ", again"):
        ratio = times[f"onnx{suffix}"].seconds / times[f"onnx_audit.check{suffix}"].seconds
        tally.at_least(ratio, 20, f"onnx / onnx_audit.check{suffix}")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
