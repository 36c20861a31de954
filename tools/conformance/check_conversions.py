"""`check --target onnxruntime-cpu-VERSION` against that release, on real models after the real conversion tools.

Each exported and published model is taken as it is and at other opsets, quantized dynamically, and converted to float16
by both converters, also with its weights listed as inputs. A conversion that its tool gives up on is left out.
"""

import argparse
import contextlib
import copy
import io
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import onnx
from onnx import ModelProto, helper, version_converter
from onnxconverter_common import float16 as common_float16
from onnxruntime import quantization
from onnxruntime.transformers import float16 as runtime_float16

import trials
import variants
from common import corpora, releases
from common.machine import scratch_folder
from common.tally import Tally
from verdicts import compare

Conversion = Callable[[ModelProto], ModelProto]


def weights_as_inputs(model: ModelProto) -> ModelProto:
    """As `keep_initializers_as_inputs` exports it."""
    listed = {each.name for each in model.graph.input}
    weights = [each for each in model.graph.initializer if each.name not in listed]
    model.graph.input.extend(helper.make_tensor_value_info(each.name, each.data_type, each.dims) for each in weights)
    return model


def quantized(model: ModelProto, dtype: quantization.QuantType) -> ModelProto:
    with scratch_folder() as folder:
        onnx.save(model, f"{folder}/float.onnx")
        quantization.quantize_dynamic(f"{folder}/float.onnx", f"{folder}/quantized.onnx", weight_type=dtype)
        return onnx.load(f"{folder}/quantized.onnx")


STEPS: dict[str, Conversion] = {
    "common16": common_float16.convert_float_to_float16,
    "common16io": lambda model: common_float16.convert_float_to_float16(model, keep_io_types=True),
    "runtime16": runtime_float16.convert_float_to_float16,
    "runtime16io": lambda model: runtime_float16.convert_float_to_float16(model, keep_io_types=True),
    "listed": weights_as_inputs,
    "int8": lambda model: quantized(model, quantization.QuantType.QInt8),
    "uint8": lambda model: quantized(model, quantization.QuantType.QUInt8),
    "opset13": lambda model: version_converter.convert_version(model, 13),
    "opset18": lambda model: version_converter.convert_version(model, 18),
    "opset21": lambda model: version_converter.convert_version(model, 21),
}
RECIPES = ["common16", "runtime16io", "listed+common16io", "listed+runtime16", "int8", "opset21"]
MORE_RECIPES = [
    *("common16io", "runtime16", "listed", "listed+common16", "listed+runtime16io", "uint8", "opset13", "opset18"),
    *("opset18+common16", "opset21+runtime16", "uint8+runtime16"),
]


def converted(paths: list[Path], recipes: list[str]) -> Iterator[variants.Named]:
    logging.disable(logging.CRITICAL)
    for path in paths:
        original = onnx.load(path)
        yield path.stem, original
        for recipe in recipes:
            model = copy.deepcopy(original)
            try:
                with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
                    for step in recipe.split("+"):
                        model = STEPS[step](model)
            except Exception:  # Each tool has its own ways to give up.
                continue
            yield f"{path.stem}+{recipe}", model


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=releases.versions(), default=trials.PINNED)
    parser.add_argument("--wide", action="store_true", help="more conversions, and two in a row")
    options = parser.parse_args()
    paths, tally = corpora.exported_models() + corpora.published_models(), Tally()
    with scratch_folder() as folder:
        made = variants.save(converted(paths, RECIPES + MORE_RECIPES * options.wide), folder)
        tally.at_least(len(made), len(paths) * len(RECIPES) * 0.9, "models")
        outcomes = trials.try_all(options.release, made, trials.inputs_of_network)
        compare(f"onnxruntime-cpu-{options.release}", outcomes, {}, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
