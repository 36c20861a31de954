"""A small model for each kind of fact in a probed target, with what the real runtimes do with it."""

from typing import Any

from support.build import external, function, graph, model, node, tensor

VINO, CV4, CV5 = "openvino-2026.4", "opencv-4.13", "opencv-5.0"
WEBGPU, WASM = "onnxruntime-webgpu-1.30", "onnxruntime-wasm-1.30"
IMAGE, ROW = "float32[1,2,4,4]", "float32[4]"
SIDE_FILES = {"w.data": bytes(16)}


def one(op: str, result: str, *operands: str | bytes, opset: int = 17, **attributes: Any) -> bytes:
    """A node named 'n'. An operand is a type, for a graph input, or a weight that is named for its slot."""
    names = [f"x{slot}" if each else "" for slot, each in enumerate(operands)]
    inputs = {name: each for name, each in zip(names, operands, strict=True) if name and isinstance(each, str)}
    weights = [each for each in operands if isinstance(each, bytes)]
    return model(graph([node(op, names, "y", name="n", **attributes)], inputs, {"y": result}, weights), opset=opset)


def of_nodes(*nodes: bytes, **options: Any) -> bytes:
    return model(graph(nodes, {"x": ROW}, {"y": ROW}), **{"opset": 17, **options})


def conv(dtype: str) -> bytes:
    image = f"{dtype}[1,2,4,4]"
    return one("Conv", image, image, tensor("x1", f"{dtype}[2,2,1,1]"), kernel_shape=[1, 1])


def resize(mode: str) -> bytes:
    scales = tensor("x2", ROW, [1, 1, 2, 2])
    return one("Resize", "float32[1,2,8,8]", IMAGE, "", scales, mode=mode, coordinate_transformation_mode="half_pixel")


def resized_signal(*, by_sizes: bool) -> bytes:
    goal = ["", tensor("x3", "int64[3]", [1, 2, 8])] if by_sizes else [tensor("x2", "float32[3]", [1, 1, 2])]
    return one("Resize", "float32[1,2,8]", "float32[1,2,4]", "", *goal, mode="nearest")


def stft(signal: str) -> bytes:
    step, window, length = tensor("x1", "int64[]", [4]), tensor("x2", "float32[8]"), tensor("x3", "int64[]", [8])
    return one("STFT", "float32[batch,3,5,2]", signal, step, window, length)


def backward_slice(end: int, *after: bytes) -> bytes:
    """Of the channels. `after` reads 'cut' and a filter 'w'."""
    bounds = [tensor(name, "int64[1]", [x]) for name, x in {"start": -1, "end": end, "axis": 1, "step": -1}.items()]
    cut = node("Slice", ["x", "start", "end", "axis", "step"], "cut" if after else "y", name="n")
    weights = [*bounds, tensor("w", "float32[2,2,1,1]")]
    return model(graph([cut, *after], {"x": IMAGE}, {"y": "float32[1,channels,4,4]"}, weights), opset=17)


def dropout(training: int) -> bytes:
    return one("Dropout", ROW, ROW, tensor("x1", "float32[]", [0.5]), tensor("x2", "bool[]", [training]))


def conv_after_if(other_rank: int, *, declared: bool = True) -> bytes:
    shapes = {"then": IMAGE, "else": f"float32[{'1,' * (other_rank - 3)}2,4,4]"}
    sides = {
        f"{side}_branch": graph([node("Relu", side, side * 2)], {}, {side * 2: x if declared else None})
        for side, x in shapes.items()
    }
    nodes = [node("If", "flag", "chosen", **sides), node("Conv", ["chosen", "w"], "y")]
    return model(graph(nodes, {**shapes, "flag": "bool[]"}, {"y": IMAGE}, [tensor("w", "float32[2,2,1,1]")]), opset=17)


def everywhere(vino: str, cv4: str, cv5: str, webgpu: str, wasm: str) -> dict[str, str]:
    return {VINO: vino, CV4: cv4, CV5: cv5, WEBGPU: webgpu, WASM: wasm}


LOADS, FAILS, CPU = "loads", "fails", "cpu"
LOCAL = function("local", "F", ["a"], ["b"], [node("Relu", "a", "b")], opset=17)
CASES: dict[str, tuple[bytes, dict[str, str]]] = {
    # Operators
    "relu": (one("Relu", ROW, ROW), everywhere(LOADS, LOADS, LOADS, LOADS, LOADS)),
    "hardmax": (one("Hardmax", ROW, ROW), everywhere(LOADS, FAILS, LOADS, CPU, LOADS)),
    "bernoulli": (one("Bernoulli", ROW, ROW), {VINO: FAILS, CV4: FAILS, CV5: FAILS}),
    "plugin": (
        of_nodes(node("MyPlugin", "x", "y", domain="com.example"), opset={"": 17, "com.example": 1}),
        everywhere(FAILS, FAILS, FAILS, FAILS, FAILS),
    ),
    # Opsets
    "sin-21": (one("Sin", ROW, ROW, opset=21), {WEBGPU: LOADS}),
    "sin-22": (one("Sin", ROW, ROW, opset=22), {WEBGPU: CPU, VINO: LOADS, WASM: LOADS}),
    # Dtypes
    "float32-conv": (conv("float32"), everywhere(LOADS, LOADS, LOADS, LOADS, LOADS)),
    "float64-conv": (conv("float64"), everywhere(LOADS, LOADS, FAILS, FAILS, FAILS)),
    "int64-add": (one("Add", "int64[4]", "int64[4]", "int64[4]"), {WEBGPU: CPU}),
    "int64-indices": (one("Gather", ROW, ROW, "int64[4]"), {WEBGPU: LOADS}),
    "int32-matmul": (one("MatMul", "int32[2,2]", "int32[2,2]", "int32[2,2]"), {WEBGPU: CPU}),
    "bfloat16-output": (one("Cast", "bfloat16[4]", ROW, to=16), {VINO: LOADS, WEBGPU: FAILS, WASM: FAILS}),
    # Constants, values, ranks, shapes and attributes
    "stored-shape": (one("Reshape", "float32[2,2]", ROW, tensor("x1", "int64[2]", [2, 2])), {CV4: LOADS}),
    "fed-shape": (one("Reshape", "float32[2,2]", ROW, "int64[2]"), everywhere(LOADS, FAILS, LOADS, LOADS, LOADS)),
    "idle-dropout": (dropout(0), {VINO: LOADS}),
    "training-dropout": (dropout(1), {VINO: FAILS}),
    "matrix-product": (one("MatMul", "float32[1,2]", "float32[1,4]", "float32[4,2]"), {CV4: LOADS}),
    "vector-product": (one("MatMul", "float32[2]", ROW, "float32[4,2]"), {CV4: FAILS, CV5: LOADS}),
    "branches-of-one-rank": (conv_after_if(4), {VINO: LOADS, CV4: FAILS, CV5: LOADS}),
    "branches-of-two-ranks": (conv_after_if(3), {VINO: FAILS}),
    "shapeless-branches": (conv_after_if(4, declared=False), {VINO: LOADS, CV5: FAILS}),
    "dynamic-batch": (one("Shape", "int64[3]", "float32[batch,4,8]"), {CV4: LOADS}),
    "dynamic-length": (one("Shape", "int64[3]", "float32[batch,seq,8]"), {CV4: FAILS, CV5: LOADS}),
    "linear-resize": (resize("linear"), {CV4: LOADS}),
    "cubic-resize": (resize("cubic"), {VINO: LOADS, CV4: FAILS, CV5: LOADS}),
    "scaled-signal": (resized_signal(by_sizes=False), {VINO: LOADS, CV4: FAILS, CV5: LOADS}),
    "sized-signal": (resized_signal(by_sizes=True), {VINO: LOADS, CV4: FAILS, CV5: FAILS}),
    "pooled-volumes": (one("GlobalAveragePool", "float32[n,2,1,1,1]", "float32[n,2,4,4,4]"), {CV4: FAILS, CV5: LOADS}),
    "flipped-channels": (
        backward_slice(-(2**63) + 1, node("Conv", ["cut", "w"], "y", kernel_shape=[1, 1])),
        {VINO: LOADS, CV4: FAILS, CV5: LOADS},
    ),
    "batch-of-signals": (stft("float32[batch,16]"), {VINO: LOADS}),
    "batch-of-columns": (stft("float32[batch,16,1]"), {VINO: FAILS}),
    "every-box": (
        one(
            "NonMaxSuppression", "int64[n,3]", "float32[1,3,4]", "float32[1,1,3]", tensor("x2", "int64[1]", [2**63 - 1])
        ),
        {VINO: LOADS},
    ),
    # The loader's habits
    "early-bfloat16": (conv("bfloat16"), {VINO: LOADS, WASM: FAILS}),
    "early-reduction": (one("ReduceMax", "bool[1]", "bool[4]"), {VINO: FAILS}),
    "early-int32": (one("Relu", "int32[4]", "int32[4]", opset=13), everywhere(LOADS, LOADS, LOADS, FAILS, FAILS)),
    "unsorted": (
        of_nodes(node("Add", ["a", "x"], "y"), node("Relu", "x", "a")),
        everywhere(LOADS, FAILS, FAILS, LOADS, LOADS),
    ),
    "unimported": (of_nodes(node("FastGelu", "x", "y", domain="com.microsoft")), {VINO: LOADS, WASM: LOADS}),
    "shapeless-input": (one("Relu", ROW, "float32"), everywhere(FAILS, FAILS, FAILS, LOADS, LOADS)),
    "shapeless-output": (one("Relu", "float32", ROW), everywhere(LOADS, FAILS, FAILS, LOADS, LOADS)),
    "stale-shape": (one("Relu", "float32[5]", ROW), {CV4: LOADS, CV5: LOADS, WEBGPU: LOADS, WASM: FAILS}),
    "stale-scalar": (one("Relu", "float32[]", ROW), {CV5: LOADS, WEBGPU: LOADS, WASM: FAILS}),
    "external": (one("Add", ROW, ROW, external("x1", ROW, "w.data")), everywhere(LOADS, FAILS, LOADS, LOADS, LOADS)),
    "raw-bool": (one("And", "bool[4]", "bool[4]", tensor("x1", "bool[4]")), {CV5: LOADS}),
    "typed-bool": (one("And", "bool[4]", "bool[4]", tensor("x1", "bool[4]", typed=True)), {CV5: FAILS, VINO: LOADS}),
    "local-function": (
        of_nodes(node("F", "x", "y", domain="local"), opset={"": 17, "local": 1}, functions=[LOCAL]),
        everywhere(FAILS, FAILS, FAILS, LOADS, LOADS),
    ),
}
