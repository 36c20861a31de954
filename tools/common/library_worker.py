"""`library_worker.py LIBRARY` answers as `release_worker.py serve` does, through the C API of a libonnxruntime.so.

The npm package holds that library. Its JavaScript API will not do: it refuses a model with a bfloat16 input.
A load may also ask for {"count": true}. The answer then has "nodes", the number that were given a kernel, if the load
got that far.
"""

import ctypes
import json
import os
import re
import resource
import sys
from ctypes import byref, c_char_p, c_int, c_int64, c_size_t, c_void_p
from typing import Any

from onnx import TensorProto, helper

MEMORY_BYTES = 4 << 30
API_VERSION = 17
# Places in the table `struct OrtApi`, which only ever grows.
FUNCTIONS = {
    "GetErrorMessage": 2,
    "CreateEnvWithCustomLogger": 4,
    "DisableTelemetryEvents": 6,
    "CreateSession": 7,
    "CreateSessionFromArray": 8,
    "Run": 9,
    "CreateSessionOptions": 10,
    "SetSessionLogSeverityLevel": 22,
    "SetSessionGraphOptimizationLevel": 23,
    "SetIntraOpNumThreads": 24,
    "SessionGetOutputCount": 31,
    "SessionGetOutputName": 37,
    "CreateTensorAsOrtValue": 48,
    "GetTensorMutableData": 51,
    "FillStringTensor": 52,
    "GetTensorElementType": 60,
    "GetDimensionsCount": 61,
    "GetDimensions": 62,
    "GetTensorShapeElementCount": 64,
    "GetTensorTypeAndShape": 65,
    "GetValueType": 67,
    "GetAllocatorWithDefaultOptions": 78,
    "CreateValue": 82,
    "ReleaseStatus": 93,
    "ReleaseSession": 95,
    "ReleaseValue": 96,
    "ReleaseTensorTypeAndShapeInfo": 99,
    "ReleaseSessionOptions": 100,
    "AddSessionConfigEntry": 130,
}
LEVELS = {"off": 0, "basic": 1, "extended": 2, "all": 99}
VERBOSE, FATAL = 0, 4
TENSOR, SEQUENCE = 1, 2
# Up to here the API numbers dtypes as ONNX does.
LAST_SHARED_DTYPE = TensorProto.FLOAT4E2M1
LOGGER = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_char_p, c_char_p, c_char_p, c_char_p)


class RefusalError(Exception):
    pass


class UnfitInputError(Exception):
    pass


def array_of(kind: Any, items: list[Any]) -> Any:
    return (kind * len(items))(*items)


class Runtime:
    def __init__(self, library: str) -> None:
        get_base = ctypes.CDLL(library).OrtGetApiBase
        get_base.restype = ctypes.POINTER(c_void_p)
        table = ctypes.CFUNCTYPE(ctypes.POINTER(c_void_p), c_int)(get_base()[0])(API_VERSION)
        self.functions = {name: ctypes.CFUNCTYPE(c_void_p)(table[place]) for name, place in FUNCTIONS.items()}
        self.log: list[bytes] = []
        self.logger = LOGGER(lambda *fields: self.log.append(fields[-1]))
        self.environment = self.get("CreateEnvWithCustomLogger", self.logger, None, FATAL, b"worker")
        self.call("DisableTelemetryEvents", self.environment)
        self.allocator = self.get("GetAllocatorWithDefaultOptions")
        self.session = c_void_p()

    def call(self, name: str, *arguments: Any) -> None:
        if status := c_void_p(self.functions[name](*arguments)):
            message = ctypes.string_at(self.functions["GetErrorMessage"](status)).decode(errors="replace")
            self.release("Status", status)
            raise RefusalError(message or "no message")

    def get(self, name: str, *arguments: Any, kind: Any = c_void_p) -> Any:
        """Calls a function whose last parameter is its result."""
        result = kind()
        self.call(name, *arguments, byref(result))
        return result

    def release(self, kind: str, handle: c_void_p) -> None:
        self.functions[f"Release{kind}"](handle)

    def load(self, request: dict[str, Any]) -> dict[str, Any]:
        self.release("Session", self.session)
        self.session = c_void_p()
        options = self.get("CreateSessionOptions")
        self.call("SetSessionGraphOptimizationLevel", options, LEVELS[request["level"]])
        self.call("SetIntraOpNumThreads", options, 1)
        self.call("SetSessionLogSeverityLevel", options, VERBOSE if request.get("count") else FATAL)
        disabled = ";".join(request["disabled"]).encode()
        self.call("AddSessionConfigEntry", options, b"optimization.disable_specified_optimizers", disabled)
        try:
            if "path" in request:
                self.session = self.get("CreateSession", self.environment, os.fsencode(request["path"]), options)
            else:
                model = bytes.fromhex(request["hex"])
                self.session = self.get(
                    "CreateSessionFromArray", self.environment, model, c_size_t(len(model)), options
                )
        finally:
            self.release("SessionOptions", options)
        return {}

    def decode(self, value: Any) -> c_void_p:
        if not value:
            raise UnfitInputError
        if isinstance(value, list):
            items = array_of(c_void_p, [self.decode(each) for each in value])
            return c_void_p(self.get("CreateValue", items, c_size_t(len(items)), SEQUENCE).value)
        dtype, shape = TensorProto.DataType.Value(value["dtype"].upper()), array_of(c_int64, value["shape"])
        if dtype > LAST_SHARED_DTYPE:
            raise UnfitInputError
        tensor: c_void_p = self.get("CreateTensorAsOrtValue", self.allocator, shape, c_size_t(len(shape)), dtype)
        if "strings" in value:
            strings = array_of(c_char_p, [each.encode() for each in value["strings"]])
            self.call("FillStringTensor", tensor, strings, c_size_t(len(strings)))
        elif data := bytes.fromhex(value["hex"]):
            ctypes.memmove(self.get("GetTensorMutableData", tensor), data, len(data))
        return tensor

    def encode(self, value: c_void_p) -> dict[str, Any] | None:
        """Only tensors of numbers that fill whole bytes."""
        if not value or self.get("GetValueType", value, kind=c_int).value != TENSOR:
            return None
        facts = self.get("GetTensorTypeAndShape", value)
        dtype = self.get("GetTensorElementType", facts, kind=c_int).value
        count = self.get("GetTensorShapeElementCount", facts, kind=c_size_t).value
        shape = (c_int64 * self.get("GetDimensionsCount", facts, kind=c_size_t).value)()
        self.call("GetDimensions", facts, shape, c_size_t(len(shape)))
        self.release("TensorTypeAndShapeInfo", facts)
        if dtype == TensorProto.STRING or dtype >= TensorProto.UINT4:
            return None
        size = count * helper.tensor_dtype_to_np_dtype(dtype).itemsize
        data = ctypes.string_at(self.get("GetTensorMutableData", value), size)
        return {"dtype": TensorProto.DataType.Name(dtype).lower(), "shape": list(shape), "hex": data.hex()}

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            inputs = array_of(c_void_p, [self.decode(value) for value in request["inputs"].values()])
        except (UnfitInputError, RefusalError):
            return {}
        names = array_of(c_char_p, [name.encode() for name in request["inputs"]])
        count = self.get("SessionGetOutputCount", self.session, kind=c_size_t)
        slots = map(c_size_t, range(count.value))
        wanted = array_of(c_void_p, [self.get("SessionGetOutputName", self.session, i, self.allocator) for i in slots])
        outputs = (c_void_p * count.value)()
        try:
            self.call("Run", self.session, None, names, inputs, c_size_t(len(inputs)), wanted, count, outputs)
            return {"outputs": [self.encode(c_void_p(each)) for each in outputs] if request["outputs"] else []}
        finally:
            for value in [*inputs, *outputs]:
                self.release("Value", c_void_p(value))

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        self.log.clear()
        try:
            answer = self.run(request) if "inputs" in request else self.load(request)
        except RefusalError as error:
            answer = {"error": str(error)}
        if placed := re.search(rb"All nodes placed on .*Number of nodes: (\d+)", b"\n".join(self.log)):
            answer["nodes"] = int(placed[1])
        return answer


def main() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    runtime = Runtime(sys.argv[1])
    for request in map(json.loads, sys.stdin):
        print(json.dumps(runtime.answer(request)), file=answers, flush=True)


if __name__ == "__main__":
    main()
