"""`size --as` against what ONNX Runtime's converter and quantizers really write."""

import logging
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime import quantization
from onnxruntime.quantization import matmul_nbits_quantizer as nbits
from onnxruntime.transformers.float16 import convert_float_to_float16

from common import corpora, machine, program
from common.tally import Tally
from common.weights import stored_arrays, stored_bytes

MODELS = machine.ROOT / "testdata/models"
TRANSFORMERS = ["bert-script", "llama-script", "llama-dynamo"]
VISION = ["resnet-script", "unet-dynamo"]


def weight_bytes(message: object) -> int:
    return sum(map(stored_bytes, stored_arrays(message)))


def compare(tally: Tally, path: Path, real: int, *options: str) -> None:
    what = f"{corpora.label(path)} --as {' '.join(options)}"
    tally.equal(program.entry("size", path, "--as", *options)["projected"]["bytes"], real, what)


def odd_model(folder: Path) -> Path:
    """Depths that no block size divides, and odd counts of blocks and channels."""
    shapes = [(40, 75), (75, 33), (33, 7)]
    random = np.random.default_rng(0)
    graph = helper.make_graph(
        [helper.make_node("MatMul", [f"v{i}", f"w{i}"], [f"v{i + 1}"], f"n{i}") for i in range(len(shapes))],
        "odd",
        [helper.make_tensor_value_info("v0", onnx.TensorProto.FLOAT, [1, 40])],
        [helper.make_tensor_value_info("v3", onnx.TensorProto.FLOAT, [1, 7])],
        [numpy_helper.from_array(random.random(shape, np.float32), f"w{i}") for i, shape in enumerate(shapes)],
    )
    path = folder / "odd.onnx"
    onnx.save(helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21)]), path)
    return path


def check_float16(tally: Tally, path: Path) -> None:
    """Where a Constant gives Resize its scales, the converter halves it and casts it back. A projection keeps it."""
    model = convert_float_to_float16(onnx.load(path), op_block_list=[])
    scales = {node.input[2] for node in model.graph.node if node.op_type == "Resize"}
    cast_back = {node.input[0] for node in model.graph.node if node.op_type == "Cast" and node.output[0] in scales}
    halved = sum(weight_bytes(node) for node in model.graph.node if node.output[0] in cast_back)
    if halved:
        print(f"{corpora.label(path)}: the converter saves {halved} more bytes, on the scales of Resize")
    compare(tally, path, weight_bytes(model) + halved, "float16")


def check_blocks(tally: Tally, path: Path, bits: int, block: int, zero_points: bool) -> None:
    settings = nbits.DefaultWeightOnlyQuantConfig(block_size=block, is_symmetric=not zero_points, bits=bits)
    quantizer = nbits.MatMulNBitsQuantizer(onnx.load(path), bits=bits, algo_config=settings)
    quantizer.process()
    options = ["--zero-points"] if zero_points else []
    compare(tally, path, weight_bytes(quantizer.model.model), f"int{bits}:{block}", "--ops", "MatMul", *options)


def check_dynamic_int8(tally: Tally, path: Path, output: Path) -> None:
    quantization.quantize_dynamic(path, output, op_types_to_quantize=["MatMul"], per_channel=True)
    compare(tally, path, weight_bytes(onnx.load(output)), "int8", "--ops", "MatMul", "--zero-points")


class OneSample:
    """Calibration data. Its values do not change any size."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self.samples = [{value.name: self.ones(value.type.tensor_type) for value in model.graph.input}]

    @staticmethod
    def ones(kind: onnx.TypeProto.Tensor) -> Any:
        return np.ones([dim.dim_value or 1 for dim in kind.shape.dim], helper.tensor_dtype_to_np_dtype(kind.elem_type))

    def get_next(self) -> Any:
        return self.samples.pop() if self.samples else None


def check_static_int8(tally: Tally, path: Path, output: Path) -> None:
    """The scales and zero points of activations, which this quantizer adds too, are not part of a projection."""
    quantization.quantize_static(
        path,
        output,
        OneSample(onnx.load(path)),
        op_types_to_quantize=["Conv", "Gemm"],
        per_channel=True,
        extra_options={"QuantizeBias": False},
    )
    model = onnx.load(output)
    of_activations = {name for node in model.graph.node if node.op_type == "QuantizeLinear" for name in node.input[1:]}
    apart = sum(weight_bytes(tensor) for tensor in model.graph.initializer if tensor.name in of_activations)
    compare(tally, path, weight_bytes(model) - apart, "int8", "--ops", "Conv,Gemm", "--zero-points")


def main() -> int:
    logging.disable(logging.WARNING)
    onnxruntime.set_default_logger_severity(3)
    tally = Tally()
    transformers, vision = ([MODELS / f"{name}.onnx" for name in names] for names in (TRANSFORMERS, VISION))
    compare(tally, MODELS / "llama-script.onnx", weight_bytes(onnx.load(MODELS / "llama-nbits-int4.onnx")), "int4:32")
    for path in [*transformers, *vision, MODELS / "lstm-script.onnx", *corpora.published_models()]:
        check_float16(tally, path)
    with machine.scratch_folder() as scratch:
        output = Path(scratch) / "quantized.onnx"
        for path in [*transformers, odd_model(Path(scratch))]:
            check_dynamic_int8(tally, path, output)
            for bits, block in [(4, 16), (4, 32), (4, 128), (8, 32), (2, 32)]:
                check_blocks(tally, path, bits, block, zero_points=False)
                check_blocks(tally, path, bits, block, zero_points=True)
        for path in vision:
            check_static_int8(tally, path, output)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
