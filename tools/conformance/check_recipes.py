"""Every recipe, followed as `explain` prints it, on a real model that fails.

The finding must name the recipe and then be gone, ONNX Runtime must run the result, and its outputs must match the
original's. A copy of the result with its largest weight reversed must not, so the tolerance means something.
"""

import contextlib
import logging
import subprocess
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
import onnxruntime
from onnx import ModelProto, TensorProto, numpy_helper
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun
from onnxconverter_common import float16 as common_float16
from onnxruntime import quantization
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.transformers import float16 as runtime_float16

import trials
from check_conversions import weights_as_inputs
from common import corpora, program
from common.machine import scratch_folder
from common.tally import Tally

Feeds = dict[str, Any]
RUNTIME = f"onnxruntime-cpu-{trials.PINNED}"
RECIPES = {each["id"]: each for each in program.report("explain")["recipes"]}
# Of the outputs' distance from the original's, over the original's norm.
EXACT, FLOAT16, INT8, INT4 = 1e-5, 1e-2, 0.1, 0.2


def real(name: str) -> ModelProto:
    (path,) = (
        each for each in corpora.exported_models() + corpora.published_models() if name in (each.stem, each.stem[:15])
    )
    return onnx.load(path)


def samples(model: ModelProto, count: int, seed: int) -> Iterator[Feeds]:
    """Noise in the place of pictures, speech and tokens."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        feeds = dict(next(trials.inputs_of_network(model)))
        for name, value in feeds.items():
            if value.dtype.kind == "f":
                feeds[name] = random.uniform(-1, 1, value.shape).astype(value.dtype)
            elif name == "input_ids":
                feeds[name] = random.integers(0, 32, value.shape)
        yield feeds


def page() -> Feeds:
    """Lines of dark glyphs on white. Each glyph is some of the strokes of a seven-segment digit."""
    strokes = [(0, 2, 0, 9), (7, 9, 0, 9), (14, 16, 0, 9), (0, 9, 0, 2), (0, 9, 7, 9), (7, 16, 0, 2), (7, 16, 7, 9)]
    random, pixels = np.random.default_rng(0), np.ones((1, 3, 192, 320), np.float32)
    for top in range(16, 170, 36):
        for left in range(16, random.integers(150, 300), 12):
            for y0, y1, x0, x1 in random.permutation(strokes)[:5]:
                pixels[..., top + y0 : top + y1, left + x0 : left + x1] = -1
    return {"x": pixels}


class Reader(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, model: ModelProto) -> None:
        self.rest = samples(model, 16, seed=1)

    def get_next(self) -> Feeds | None:
        return next(self.rest, None)


def outputs(session: onnxruntime.InferenceSession, feeds: Feeds) -> list[Any]:
    dtypes = {each.name: np.float16 if "float16" in each.type else np.float32 for each in session.get_inputs()}
    return list(session.run(None, {k: v.astype(dtypes[k]) if v.dtype.kind == "f" else v for k, v in feeds.items()}))


def load(model: ModelProto) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(model.SerializeToString())


def distance(actual: list[Any], expected: list[Any]) -> float:
    a, b = (np.concatenate([np.ravel(each).astype(np.float64) for each in side]) for side in (actual, expected))
    return float(np.nan_to_num(np.linalg.norm(a - b) / np.linalg.norm(b), nan=np.inf))


def weights(graph: onnx.GraphProto) -> Iterator[TensorProto]:
    yield from graph.initializer
    for attribute in (each for node in graph.node for each in node.attribute):
        yield from [attribute.t] if attribute.HasField("t") else weights(attribute.g)


def spoiled(model: ModelProto) -> ModelProto:
    """With its largest weight reversed, and any other of that size."""
    model = ModelProto.FromString(model.SerializeToString())
    largest = max(np.prod(each.dims) for each in weights(model.graph))
    for weight in weights(model.graph):
        if np.prod(weight.dims) == largest:
            values = numpy_helper.to_array(weight)
            weight.CopyFrom(numpy_helper.from_array(np.flip(values).copy(), weight.name))
    return model


def code_of(recipe: str) -> list[str]:
    """The blocks of code in its explanation."""
    lines = [line if line.startswith("    ") else "" for line in RECIPES[recipe]["explanation"].splitlines()]
    return [textwrap.dedent(block) for block in "\n".join(lines).split("\n\n") if block.strip()]


def follow(recipe: str, source: str, *arguments: str) -> ModelProto:
    """Writes out.onnx: by the script from `source`, or by the explanation's code from float.onnx."""
    if script := RECIPES[recipe].get("script"):
        Path("script.py").write_text(script)
        subprocess.run([sys.executable, "script.py", source, "out.onnx", *arguments], check=True, capture_output=True)
    else:
        exec(code_of(recipe)[0], {"reader": Reader(onnx.load("float.onnx"))})
    return onnx.load("out.onnx")


def load_as_told(recipe: str, model: ModelProto) -> onnxruntime.InferenceSession:
    """By the recipe's second block of code, if that makes a session."""
    blocks = [block for block in code_of(recipe)[1:] if "InferenceSession('out.onnx'" in block]
    if not blocks:
        return load(model)
    onnx.save(model, "out.onnx")
    scope: dict[str, Any] = {}
    exec(blocks[0], scope)
    return scope["session"]


def findings(path: str, *options: str) -> list[program.Json]:
    return list(program.entry("check", Path(path), "--values", *options)["findings"])


def quantized(**options: Any) -> Callable[[ModelProto], ModelProto]:
    def quantize(model: ModelProto) -> ModelProto:
        quantization.quantize_static("float.onnx", "quantized.onnx", Reader(model), **options)
        return onnx.load("quantized.onnx")

    return quantize


def with_negative_scales(model: ModelProto) -> ModelProto:
    quantizer = MatMulNBitsQuantizer(
        at_opset(21)(model), block_size=32, is_symmetric=True, quant_format=quantization.QuantFormat.QDQ
    )
    quantizer.process()
    result: ModelProto = quantizer.model.model
    return result


def with_packed_table(model: ModelProto) -> ModelProto:
    quantizer = MatMulNBitsQuantizer(model, block_size=32, is_symmetric=True, op_types_to_quantize=("MatMul", "Gather"))
    quantizer.process()
    result: ModelProto = quantizer.model.model
    return result


def with_dead_channel(model: ModelProto) -> ModelProto:
    """As pruning leaves it: one filter is all but zero, and its bias is not."""
    conv = next(node for node in model.graph.node if node.op_type == "Conv")
    for weight in model.graph.initializer:
        values = numpy_helper.to_array(weight).copy()
        if weight.name in conv.input[1:]:
            values[0] = values[0] * 1e-9 if weight.name == conv.input[1] else 1
            weight.CopyFrom(numpy_helper.from_array(values, weight.name))
    return model


def with_function(model: ModelProto) -> ModelProto:
    """At opset 21, with each Relu behind a call."""
    model = at_opset(21)(model)
    body = [onnx.helper.make_node("Relu", ["a"], ["b"])]
    model.functions.append(onnx.helper.make_function("local", "Relu", ["a"], ["b"], body, model.opset_import))
    model.opset_import.add(domain="local", version=1)
    for node in model.graph.node:
        node.domain = "local" if node.op_type == "Relu" else node.domain
    return model


def with_old_batch(model: ModelProto) -> ModelProto:
    """As it is left by changing the input's batch from 2 to 1, and nothing else."""
    batch = model.graph.input[0].type.tensor_type.shape.dim[0]
    batch.dim_value = 2
    model.graph.value_info.extend(onnx.shape_inference.infer_shapes(model).graph.value_info)
    batch.dim_value = 1
    return model


def at_opset(opset: int) -> Callable[[ModelProto], ModelProto]:
    return lambda model: onnx.version_converter.convert_version(model, opset)


def restamped(model: ModelProto) -> ModelProto:
    model.ir_version = onnx.helper.make_model(model.graph).ir_version
    return model


def with_old_declarations(model: ModelProto) -> ModelProto:
    """As a converter leaves it that changes the weights and the interface, and nothing else."""
    declarations = onnx.shape_inference.infer_shapes(model).graph.value_info
    model = runtime_float16.convert_float_to_float16(model)
    del model.graph.value_info[:]
    model.graph.value_info.extend(declarations)
    return model


@dataclass
class Case:
    recipe: str
    original: str
    target: str
    failing: Callable[[ModelProto], ModelProto] | str | None = None  # how it is made, or its name, if it is another
    tolerance: float = EXACT
    arguments: tuple[str, ...] = ()
    is_external: bool = False
    change: Callable[[ModelProto], ModelProto] = lambda model: model  # of the original itself


UINT8 = {"activation_type": quantization.QuantType.QUInt8}
CASES = [
    Case("convert-to-float16", "silero_vad_v5", RUNTIME, common_float16.convert_float_to_float16, FLOAT16),
    Case("convert-to-float32", "resnet-float64", RUNTIME),
    Case("convert-to-float32", "llama-bfloat16-external", RUNTIME, None, FLOAT16 * 2),
    Case("quantize-statically", "bert-script", "tensorrt-10.3", "bert-script-dynamic-int8", INT8),
    Case("quantize-as-qdq", "unet-dynamo", "tensorrt-10.3", "unet-qoperator-uint8", INT8),
    Case("quantize-symmetrically", "resnet-script", "tensorrt-10.3", quantized(**UINT8), INT8),
    Case("quantize-symmetrically", "bert-script", "tensorrt-10.16", quantized(**UINT8), INT8),
    Case(
        "keep-bias-in-float",
        "resnet-script",
        "tensorrt-10.3",
        quantized(extra_options={"ActivationSymmetric": True}, op_types_to_quantize=["Conv"]),
        INT8,
    ),
    Case("quantize-symmetrically", "resnet-script", "tensorrt-8.6", "resnet-qdq-int8", INT8),
    Case("quantize-blocked-int4", "llama-script", "tensorrt-10.16", "llama-nbits-int4", INT4),
    Case(
        "keep-bias-in-float",
        "resnet-script",
        RUNTIME,
        quantized(per_channel=True, extra_options={"QDQDisableWeightAdjustForInt32Bias": True}),
        INT8,
        change=with_dead_channel,
    ),
    Case("quantize-blocked-int4", "llama-script", "tensorrt-10.16", with_packed_table, INT4),
    Case("quantize-blocked-int4", "llama-script", "tensorrt-10.3", with_negative_scales, INT4),
    Case(
        "drop-weight-inputs",
        "resnet-script",
        RUNTIME,
        lambda model: runtime_float16.convert_float_to_float16(weights_as_inputs(model)),
        FLOAT16,
    ),
    Case(
        "sort-nodes",
        "silero_vad_v5",
        "onnx",
        lambda model: runtime_float16.convert_float_to_float16(model, keep_io_types=True),
        FLOAT16,
    ),
    Case("convert-opset", "resnet-script", "onnxruntime-cpu-1.17", with_function),
    Case("convert-opset", "llama-dynamo", "tensorrt-8.6"),
    Case("convert-opset", "bert-script", "onnxruntime-cpu-1.17", at_opset(21), arguments=("20",)),
    Case("convert-opset", "ch_PP-OCRv4_rec", "onnxruntime-coreml-1.24", arguments=("13",)),
    Case("drop-unused-opsets", "bert-script-fused", "onnxruntime-cpu-1.17"),
    Case("lower-ir-version", "lstm-script", "onnxruntime-cpu-1.17", restamped),
    Case("lower-ir-version", "llama-dynamo", "onnxruntime-cpu-1.17"),
    Case("fix-dimensions", "unet-dynamo", "onnxruntime-coreml-1.24"),
    Case("fix-dimensions", "resnet-script", "onnxruntime-qnn-2.0"),
    Case("fix-dimensions", "ch_PP-OCRv4_det", "onnxruntime-qnn-2.0", arguments=("x=1x3x192x320",)),
    Case("embed-external-data", "resnet-script", "opencv-4.13", is_external=True),
    Case("remove-stale-declarations", "resnet-script", RUNTIME, with_old_declarations, FLOAT16),
    Case("remove-stale-declarations", "resnet-script", RUNTIME, with_old_batch),
]


class MatMul(OpRun):
    """The reference's own gives float32 for bfloat16."""

    def _run(self, a: Any, b: Any) -> tuple[Any]:
        return ((a @ b).astype(a.dtype),)


def expected_outputs(model: ModelProto, feeds: Feeds) -> list[Any]:
    try:
        return outputs(load(model), feeds)
    except onnxruntime.capi.onnxruntime_pybind11_state.NotImplemented:  # It has no float64 Conv, nor bfloat16 Mul.
        return list(ReferenceEvaluator(model, new_ops=[MatMul]).run(None, feeds))


def compare(
    tally: Tally,
    name: str,
    result: ModelProto,
    original: ModelProto,
    tolerance: float,
    open_model: Callable[[ModelProto], onnxruntime.InferenceSession] = load,
) -> None:
    feeds = page() if "_det" in name else next(samples(original, 1, seed=0))
    expected = expected_outputs(original, feeds)
    tally.at_most(distance(outputs(open_model(result), feeds), expected), tolerance, f"{name}: distance")
    tally.at_least(
        distance(outputs(open_model(spoiled(result)), feeds), expected), tolerance, f"{name}: of a wrong model"
    )


def prove(tally: Tally, case: Case) -> None:
    name, original = f"{case.recipe} on {case.original}", case.change(real(case.original))
    onnx.save(original, "float.onnx")
    failing = case.failing(onnx.load("float.onnx")) if callable(case.failing) else real(case.failing or case.original)
    onnx.save(failing, "in.onnx", save_as_external_data=case.is_external)
    named = [each for each in findings("in.onnx", "--target", case.target) if each.get("recipe") == case.recipe]
    if not tally.expect(named, f"{name}: no finding names the recipe"):
        return
    result = follow(case.recipe, "in.onnx", *case.arguments)
    before = {each["fingerprint"] for each in named}
    left = [
        each["message"]
        for each in findings("out.onnx", "--target", case.target)
        if each["severity"] == "error" or each["fingerprint"] in before or each.get("recipe") == case.recipe
    ]
    tally.equal(left[:3], [], f"{name}: findings left")
    if case.tolerance >= INT8:
        tally.expect("DequantizeLinear" in {node.op_type for node in result.graph.node}, f"{name}: it is all float")
    compare(tally, name, result, original, case.tolerance, partial(load_as_told, case.recipe))


def overflowing(path: str) -> set[str | None]:
    """The recipes for the weights that do not fit float16."""
    rows = program.entry("values", Path(path), "--as", "float16")["tensors"]
    return {row.get("recipe") for row in rows if row["verdict"] == "overflow"}


def prove_folding_alone(tally: Tally) -> None:
    """Of a node that follows no Conv, with its weights among the inputs and their data in another folder."""
    name = "fold-batch-normalization after a ConvTranspose"
    original = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 17]> g (float[1,2,4] x) => (float[1,2,4] y)
        <float[2,2,1] w = {9000, 100, -3000, 2}, float[2] s = {1, 2}, float[2] b = {0.1, 0}, float[2] v = {1e8, 9}>
        { c = ConvTranspose(x, w) y = BatchNormalization(c, s, b, b, v) }""")
    failing = weights_as_inputs(ModelProto.FromString(original.SerializeToString()))
    for weight in failing.graph.initializer:
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight), weight.name))
    Path("other").mkdir()
    onnx.save(failing, "other/in.onnx", save_as_external_data=True, size_threshold=0)
    tally.equal(overflowing("other/in.onnx"), {"fold-batch-normalization"}, f"{name}: recipes")
    compare(tally, name, follow("fold-batch-normalization", "other/in.onnx"), original, EXACT)
    tally.equal(overflowing("out.onnx"), set(), f"{name}: overflows left")


def prove_folding(tally: Tally) -> None:
    """The PaddleOCR detector to float16. What is compared is its map of where the text is."""
    name, original = "fold-batch-normalization on ch_PP-OCRv4_det", real("ch_PP-OCRv4_det")
    onnx.save(original, "in.onnx")
    tally.equal(overflowing("in.onnx"), {"fold-batch-normalization"}, f"{name}: recipes")
    onnx.save(follow("fold-batch-normalization", "in.onnx"), "float.onnx")
    tally.equal(overflowing("float.onnx"), set(), f"{name}: overflows left")
    result = follow("convert-to-float16", "float.onnx")
    tally.equal(
        [each["message"] for each in findings("out.onnx", "--target", RUNTIME) if each["severity"] != "note"], [], name
    )
    compare(tally, name, result, original, FLOAT16)
    masks = [
        outputs(load(each), page())[0] > 0.3
        for each in (original, result, common_float16.convert_float_to_float16(real("ch_PP-OCRv4_det")))
    ]
    folded, unfolded = ((masks[0] & mask).sum() / (masks[0] | mask).sum() for mask in masks[1:])
    tally.at_least(folded, 0.99, f"{name}: overlap of the text masks")
    tally.at_most(unfolded, 0.99, f"{name}: the same, converted without folding")


def prove_disabling(tally: Tally) -> None:
    name, original = "disable-pass on llama-script", real("llama-script")
    failing = runtime_float16.convert_float_to_float16(real("llama-script"), keep_io_types=True)
    onnx.save(failing, "model.onnx")
    named = [each for each in findings("model.onnx", "--target", RUNTIME) if each.get("recipe") == "disable-pass"]
    if not tally.expect(named, f"{name}: no finding names the recipe"):
        return
    with contextlib.suppress(onnxruntime.capi.onnxruntime_pybind11_state.Fail):
        load(failing)
        tally.expect(False, f"{name}: it loads as it is")
    loading, policy = code_of("disable-pass")

    def open_model(model: ModelProto) -> onnxruntime.InferenceSession:
        onnx.save(model, "model.onnx")
        scope = {"name": named[0]["message"].split("disabled_optimizers=['")[1].split("'")[0]}
        exec(loading, scope)
        return scope["session"]

    Path("policy.yaml").write_text(policy)
    verdict = program.entry("check", Path("model.onnx"), "--target", RUNTIME, "--policy", "policy.yaml")
    tally.equal(verdict["status"], "pass", f"{name}: with the waiver")
    compare(tally, name, failing, original, FLOAT16, open_model)


def main() -> int:
    tally = Tally()
    logging.disable(logging.CRITICAL)
    onnxruntime.set_default_logger_severity(4)
    with scratch_folder() as folder, contextlib.chdir(folder), warnings.catch_warnings(action="ignore"):
        for case in CASES:
            prove(tally, case)
        prove_folding(tally)
        prove_folding_alone(tally)
        prove_disabling(tally)
    proven = {case.recipe for case in CASES} | {"fold-batch-normalization", "disable-pass"}
    tally.equal(sorted(RECIPES.keys() - proven), [], "recipes without a proof")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
