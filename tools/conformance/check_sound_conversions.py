"""`check --values` raises no false alarm on what the real quantizers and float16 converters make of real models.

A result is sound if ONNX Runtime runs it and its outputs are finite. It may then have no error, and no warning of a
rule that its original lacks. A result that the runtime refuses must fail. A conversion that its tool gives up on is
left out.
"""

import argparse
import contextlib
import functools
import io
import logging
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import ModelProto, version_converter
from onnxconverter_common import float16 as common_float16
from onnxruntime import quantization
from onnxruntime.quantization import QuantFormat, QuantType
from onnxruntime.quantization.matmul_bnb4_quantizer import MatMulBnb4Quantizer
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer
from onnxruntime.transformers import float16 as runtime_float16

import trials
from check_conversions import Conversion
from common import corpora, feeds, program, releases
from common.machine import scratch_folder
from common.tally import Tally

TARGET = f"onnxruntime-cpu-{trials.PINNED}"
ORIGINALS = ["bert-script", "llama-dynamo", "llama-script", "lstm-script", "resnet-script", "unet-dynamo"]
# The tools do break the specification in these ways, which the runtime forgives: casts appended out of order, int4
# under an old IR version, and stale declarations.
TRUE_WARNINGS = re.compile("stands before|but the model is stamped IR|is declared float")


def inputs_of(model: ModelProto) -> feeds.Feeds:
    random = np.random.default_rng(0)
    ones = next(trials.inputs_of_network(model))
    return {name: random.normal(size=x.shape).astype(x.dtype) if x.dtype.kind == "f" else x for name, x in ones.items()}


class Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, model: ModelProto) -> None:
        self.batches = iter([inputs_of(model)])

    def get_next(self) -> feeds.Feeds | None:
        return next(self.batches, None)


def quantized(model: ModelProto, *, is_static: bool, **options: Any) -> ModelProto:
    with scratch_folder() as folder:
        source, result = f"{folder}/float.onnx", f"{folder}/quantized.onnx"
        onnx.save(model, source)
        if is_static:
            quantization.quantize_static(source, result, Calibration(model), **options)
        else:
            quantization.quantize_dynamic(source, result, **options)
        return onnx.load(result)


def in_blocks(model: ModelProto, **options: Any) -> ModelProto:
    quantizer = MatMulNBitsQuantizer(model, options.get("bits", 4), algo_config=DefaultWeightOnlyQuantConfig(**options))
    quantizer.process()
    result: ModelProto = quantizer.model.model
    return result


def as_nf4(model: ModelProto) -> ModelProto:
    quantizer = MatMulBnb4Quantizer(model, MatMulBnb4Quantizer.NF4, 64)
    quantizer.process()
    result: ModelProto = quantizer.model.model
    return result


def static(activations: QuantType, weights: QuantType, **options: Any) -> Conversion:
    return functools.partial(quantized, is_static=True, activation_type=activations, weight_type=weights, **options)


INT8, UINT8 = QuantType.QInt8, QuantType.QUInt8
STEPS: dict[str, Conversion] = {
    "qdq": static(INT8, INT8),
    "qdq-channels": static(UINT8, INT8, per_channel=True),
    "qdq-uint8-channels": static(UINT8, UINT8, per_channel=True),
    "qdq-symmetric": static(INT8, INT8, extra_options={"ActivationSymmetric": True, "QuantizeBias": False}),
    "qdq-pairs": static(INT8, INT8, per_channel=True, extra_options={"AddQDQPairToWeight": True}),
    "qdq-16": static(QuantType.QUInt16, QuantType.QInt16, extra_options={"UseQDQContribOps": True}),
    "qdq-4": static(UINT8, QuantType.QInt4, per_channel=True, extra_options={"UseQDQContribOps": True}),
    "qoperator": static(UINT8, UINT8, quant_format=QuantFormat.QOperator),
    "qoperator-channels": static(UINT8, INT8, quant_format=QuantFormat.QOperator, per_channel=True),
    "qoperator-uint8-channels": static(UINT8, UINT8, quant_format=QuantFormat.QOperator, per_channel=True),
    "dynamic": functools.partial(quantized, is_static=False, weight_type=UINT8),
    "dynamic-channels": functools.partial(quantized, is_static=False, per_channel=True, reduce_range=True),
    "nbits": functools.partial(in_blocks, block_size=32, op_types_to_quantize=("MatMul", "Gather")),
    "nbits-symmetric": functools.partial(in_blocks, block_size=16, is_symmetric=True, accuracy_level=4),
    "nbits-256": functools.partial(in_blocks, block_size=256),
    "nbits-2": functools.partial(in_blocks, block_size=32, bits=2),
    "nbits-8": functools.partial(in_blocks, block_size=32, bits=8),
    "nbits-qdq": functools.partial(in_blocks, block_size=32, is_symmetric=True, quant_format=QuantFormat.QDQ),
    "nf4": as_nf4,
    "common16": common_float16.convert_float_to_float16,
    "common16io": functools.partial(common_float16.convert_float_to_float16, keep_io_types=True),
    "runtime16": runtime_float16.convert_float_to_float16,
    "runtime16-blocked": functools.partial(
        runtime_float16.convert_float_to_float16, op_block_list=["Where", "Add", "Clip", "Resize", "ConstantOfShape"]
    ),
    "opset21": lambda model: version_converter.convert_version(model, 21),
}
USUAL = ["qdq-channels", "qoperator-channels", "dynamic", "nbits", "nbits-qdq", "common16", "runtime16-blocked"]
EVERY = [*STEPS, "opset21+qdq-channels", "opset21+qdq-uint8-channels", "runtime16+nbits", "runtime16+qdq"]


def converted(path: Path, recipes: list[str]) -> Iterator[tuple[str, ModelProto]]:
    for recipe in recipes:
        model = onnx.load(path)
        try:
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
                for step in recipe.split("+"):
                    model = STEPS[step](model)
        except Exception:  # Each tool has its own ways to give up.
            continue
        yield f"{path.stem}+{recipe}", model


def alarms(path: Path) -> list[program.Json]:
    findings = program.entry("check", path, "--target", TARGET, "--values")["findings"]
    return [
        each
        for each in findings
        if each["severity"] == "error" or (each["severity"] == "warning" and not TRUE_WARNINGS.search(each["message"]))
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wide", action="store_true", help="every setting, and the published models too")
    wide, tally = parser.parse_args().wide, Tally()
    logging.disable(logging.CRITICAL)
    paths = [path for path in corpora.exported_models() if path.stem in ORIGINALS]
    paths += corpora.published_models() if wide else []
    recipes, sound = EVERY if wide else USUAL, 0
    with scratch_folder() as folder, releases.Loader(trials.interpreter(trials.PINNED)) as loader:
        result = Path(folder, "result.onnx")
        for path in paths:
            known = {each["rule"] for each in alarms(path)}
            for name, model in converted(path, recipes):
                onnx.save(model, result)
                verdict, found = loader.verdict(result, inputs_of(model), outputs=True), alarms(result)
                if verdict.error:
                    has_error = any(each["severity"] == "error" for each in found)
                    tally.expect(has_error, f"missed: {name}: {verdict.error[-300:]}")
                elif verdict.ran and all(np.isfinite(each).all() for each in verdict.outputs):
                    sound += 1
                    new = [
                        each["message"] for each in found if each["rule"] not in known or each["severity"] == "error"
                    ]
                    tally.expect(not new, f"false alarm: {name}: {new[:2]}")
    tally.at_least(sound, len(paths) * len(recipes) * 0.6, "sound results")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
