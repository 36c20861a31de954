"""Answers for the ONNX Runtime of the interpreter that runs it; see releases.py. It also needs numpy.

`release_worker.py registry` prints its schemas and kernels as JSON.
`release_worker.py serve` answers each line of JSON with one. Any request may get {"error": TEXT}; otherwise:

    load   {"path": PATH or "hex": BYTES, "level": "off|basic|extended|all", "disabled": [OPTIMISER]}   {}
    run    {"inputs": {NAME: VALUE}, "outputs": BOOL}    {"outputs": [VALUE]}, empty unless asked for;
                                                         {} if this release cannot be given such inputs

A run is of the model that was loaded last. A VALUE is null, a list of them, or a tensor with ONNX's name for its dtype:
{"dtype": "float", "shape": [1], "hex": "0000803f"}, with "strings" in place of "hex" for the dtype "string".
"""

import json
import os
import resource
import sys
from typing import Any

import numpy as np
import onnxruntime

MEMORY_BYTES = 4 << 30
LEVELS = {
    "off": onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL,
    "basic": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC,
    "extended": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED,
    "all": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL,
}
NUMPY_NAMES = {"float": "float32", "double": "float64"}
ONNX_NAMES = {"float32": "float", "float64": "double"}
# What numpy lacks travels as integers of the same width: ONNX's number for the dtype, and those integers.
OPAQUE_DTYPES = {
    "bfloat16": (16, "uint16"),
    "float8e4m3fn": (17, "uint8"),
    "float8e4m3fnuz": (18, "uint8"),
    "float8e5m2": (19, "uint8"),
    "float8e5m2fnuz": (20, "uint8"),
}
# The run is over by the time that the binding finds no numpy dtype for a result.
UNCONVERTED_OUTPUT = "No corresponding Numpy type"
# The binding cannot feed a sequence of what numpy lacks nor, in an old release, an optional sequence.
UNCONVERTED_INPUTS = ("CreateSequenceOfTensors", "missing type information needed to construct the ORT tensor")


def describe_schema(schema: Any) -> dict[str, Any]:
    def formals(rows: Any) -> list[dict[str, Any]]:
        return [
            {"name": row.name, "variable": row.typeStr, "option": row.option.name, "types": sorted(row.types)}
            for row in rows
        ]

    return {
        "domain": schema.domain,
        "op": schema.name,
        "since": schema.since_version,
        "deprecated": schema.deprecated,
        "inputs": formals(schema.inputs),
        "outputs": formals(schema.outputs),
        "attributes": {name: [int(each.type), each.required] for name, each in schema.attributes.items()},
    }


def print_registry() -> None:
    state = onnxruntime.capi._pybind_state
    kernels = [
        {
            "provider": kernel.provider,
            "domain": kernel.domain,
            "op": kernel.op_name,
            "versions": kernel.version_range,
            "types": kernel.type_constraints,
        }
        for kernel in state.get_all_opkernel_def()
    ]
    schemas = [describe_schema(schema) for schema in state.get_all_operator_schema()]
    json.dump({"version": onnxruntime.__version__, "schemas": schemas, "kernels": kernels}, sys.stdout)


def decode(value: Any) -> Any:
    if value is None or isinstance(value, list):
        return value and [decode(each) for each in value]
    if "strings" in value:
        return np.array(value["strings"], object).reshape(value["shape"])
    number, dtype = OPAQUE_DTYPES.get(value["dtype"], (0, NUMPY_NAMES.get(value["dtype"], value["dtype"])))
    array = np.frombuffer(bytearray.fromhex(value["hex"]), dtype).reshape(value["shape"])
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(array, number) if number else array


def encode(value: Any) -> Any:
    if isinstance(value, list):
        return [encode(each) for each in value]
    if not isinstance(value, np.ndarray):
        return None
    if value.dtype == object:
        return {"dtype": "string", "shape": value.shape, "strings": value.ravel().tolist()}
    dtype = ONNX_NAMES.get(value.dtype.name, value.dtype.name)
    return {"dtype": dtype, "shape": value.shape, "hex": value.tobytes().hex()}


def load(request: dict[str, Any]) -> Any:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = LEVELS[request["level"]]
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    model = request.get("path") or bytes.fromhex(request["hex"])
    return onnxruntime.InferenceSession(
        model, options, ["CPUExecutionProvider"], enable_fallback=0, disabled_optimizers=set(request["disabled"])
    )


def run(session: Any, request: dict[str, Any]) -> dict[str, Any]:
    try:
        inputs = {name: decode(value) for name, value in request["inputs"].items()}
    except (AttributeError, TypeError, RuntimeError):
        return {}
    try:
        outputs = session.run(None, inputs)
    except Exception as error:
        if any(words in str(error) for words in UNCONVERTED_INPUTS):
            return {}
        if UNCONVERTED_OUTPUT not in str(error):
            raise
        outputs = [None] * len(session.get_outputs())
    return {"outputs": encode(outputs) if request["outputs"] else []}


def serve() -> None:
    onnxruntime.set_default_logger_severity(4)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    session = None
    for request in map(json.loads, sys.stdin):
        try:
            if "inputs" in request:
                answer = run(session, request)
            else:
                session, answer = load(request), {}
        except Exception as error:
            answer = {"error": str(error) or type(error).__name__}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    {"registry": print_registry, "serve": serve}[sys.argv[1]]()
