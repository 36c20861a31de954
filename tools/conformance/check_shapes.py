"""Inferred shapes and peak memory against real runs of whole models, and against ONNX's test data."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx

import real_shapes
from common import corpora, machine, program
from common.feeds import fed_inputs
from common.tally import Tally

# ONNX Runtime refuses these; see testdata/models/README.md.
REFUSED = {"llama-bfloat16-external", "resnet-float64", "vit-script-converted-float16"}
BINDINGS = [{"batch": 1, "seq": 1}, {"batch": 3, "seq": 7}, {"batch": 8, "seq": 20}]
PUBLISHED_SHAPES = {
    "ch_PP-OCRv4_det_infer": [[1, 3, 64, 96], [2, 3, 160, 32]],
    "ch_PP-OCRv4_rec_infer": [[1, 3, 48, 320], [3, 3, 48, 77]],
    "ch_ppocr_mobile_v2.0_cls_infer": [[1, 3, 48, 192], [5, 3, 33, 101]],
}


def compare(tally: Tally, path: Path, model: onnx.ModelProto, feeds: real_shapes.Arrays) -> int:
    """Returns the number of values compared."""
    flags = list(real_shapes.shape_flags(feeds))
    label = f"{path.stem} {' '.join(flags)}"
    values = real_shapes.run(model, feeds)
    real = {name: list(array.shape) for name, array in values.items() if isinstance(array, np.ndarray)}
    ours = real_shapes.inferred(path, *flags)
    tally.equal({name: (ours[name], shape) for name, shape in real.items() if ours[name] != shape}, {}, label)
    peak = program.entry("size", path, *flags)["activations"]["peak_bytes"]
    tally.equal(peak, real_shapes.peak_bytes(model.graph, values), f"{label}: peak")
    unbound = real_shapes.inferred(path)
    faults = [name for name, shape in real.items() if unbound[name] is None]
    faults += [name for name, shape in real.items() if not real_shapes.agrees(unbound[name], tuple(shape))]
    tally.equal(faults, [], f"{label}: values without a rank, or with a wrong size, when nothing is bound")
    return len(real)


def check_real_runs(tally: Tally) -> None:
    runs = values = 0
    for path in corpora.exported_models() + corpora.paddle_ocr_models():
        if path.stem in REFUSED:
            continue
        model = onnx.load(path)
        if path.stem in PUBLISHED_SHAPES:
            choices = [{"x": shape} for shape in PUBLISHED_SHAPES[path.stem]]
        else:
            choices = [real_shapes.bound_shapes(model, binding) for binding in BINDINGS]
        for shapes in choices:
            values += compare(tally, path, model, real_shapes.ones(model, shapes))
            runs += 1
    print(f"{values:,} shapes and {runs} peaks compared with ONNX Runtime")


def check_branches(tally: Tally) -> None:
    """Silero branches on its sample rate, which is data, and then on shapes."""
    for path in corpora.silero_models():
        model = onnx.load(path)
        feeds = real_shapes.ones(model, real_shapes.SILERO_SHAPES) | {"sr": np.array(16000)}
        ours = real_shapes.inferred(path, *real_shapes.shape_flags(feeds))
        for name, array in real_shapes.run(model, feeds).items():
            tally.equal(ours[name], list(array.shape), f"{path.stem}: {name}")


def read_tensor(path: Path) -> onnx.TensorProto:
    tensor = onnx.TensorProto()
    tensor.ParseFromString(path.read_bytes())
    return tensor


def stripped(path: Path, *, with_data: bool) -> tuple[onnx.ModelProto, dict[str, tuple[int, ...]]]:
    """A test model that declares no shape but its inputs', and the shapes of the tensors that it must give."""
    model = onnx.load(path)
    folder = path.parent / "test_data_set_0"
    del model.graph.value_info[:]
    expected = {}
    for index, value in enumerate(model.graph.output):
        if value.type.HasField("tensor_type"):
            value.type.tensor_type.ClearField("shape")
            expected[value.name] = tuple(read_tensor(folder / f"output_{index}.pb").dims)
    for index, value in enumerate(fed_inputs(model)):
        if with_data and value.type.HasField("tensor_type"):
            model.graph.initializer.append(read_tensor(folder / f"input_{index}.pb"))
            model.graph.initializer[-1].name = value.name
    return model, expected


def check_test_models(tally: Tally, *, with_data: bool) -> None:
    """Many take their axes and sizes as inputs. With those stored as weights, the rules that read them are tried."""
    expected: dict[Path, dict[str, tuple[int, ...]]] = {}
    with machine.scratch_folder() as scratch:
        for path in corpora.onnx_test_models(light=False):
            copy = Path(scratch) / f"{path.parent.parent.name}-{path.parent.name}.onnx"
            model, expected[copy] = stripped(path, with_data=with_data)
            copy.write_bytes(model.SerializeToString())
        entries = program.entries("list", expected)
    known = total = 0
    for path, outputs in expected.items():
        ours: dict[str, Any] = {row["name"]: row["shape"] for row in entries[path]["tensors"] if row["graph"] == "main"}
        wrong = {name: (ours[name], real) for name, real in outputs.items() if not real_shapes.agrees(ours[name], real)}
        tally.equal(wrong, {}, path.stem)
        known += sum(ours[name] == list(real) for name, real in outputs.items())
        total += len(outputs)
    inputs = "stored as weights" if with_data else "left as inputs"
    print(f"ONNX's test models, inputs {inputs}: {known:,} of {total:,} output shapes known ({known / total:.1%})")


def main() -> int:
    tally = Tally()
    check_real_runs(tally)
    check_branches(tally)
    check_test_models(tally, with_data=False)
    check_test_models(tally, with_data=True)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
