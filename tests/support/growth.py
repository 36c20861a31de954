"""Inputs of any size, each large in one respect, for showing that time and memory grow linearly.

Each writes model.onnx, and whatever else it needs, in a folder.
"""

import itertools
from collections.abc import Callable
from pathlib import Path

from .build import constant, external, function, graph, model, model_of_weights, node, tensor
from .wire import field

X = {"v0": "float32[1,8]"}


def _chain(count: int, op: str = "Relu", domain: str | None = None) -> list[bytes]:
    return [node(op, f"v{n}", f"v{n + 1}", domain=domain) for n in range(count)]


def nodes(_: Path, count: int) -> bytes:
    return model(graph(_chain(count), X))


def nodes_in_reverse(_: Path, count: int) -> bytes:
    return model(graph(reversed(_chain(count)), X))


def operands_of_one_node(_: Path, count: int) -> bytes:
    parts = [f"part{n}" for n in range(count)]
    split = node("Split", "x", parts, num_outputs=count)
    return model(graph([split, node("Concat", parts, "y", axis=0)], {"x": f"float32[{count}]"}))


def readers_of_one_weight(_: Path, count: int) -> bytes:
    chain = [node("Add", [f"v{n}", "w"], f"v{n + 1}") for n in range(count)]
    return model(graph([constant("w", "int64[8]"), *chain], {"v0": "int64[8]"}))


def inputs_and_outputs(_: Path, count: int) -> bytes:
    values = {f"x{n}": f"float32[d{n}]" for n in range(count)}
    return model(graph(inputs=values, outputs=values))


def weights(_: Path, count: int) -> bytes:
    stored = [tensor(f"layers.{n}.weight", "float32[8,8]") for n in range(count)]
    chain = [node("MatMul", [f"v{n}", f"layers.{n}.weight"], f"v{n + 1}") for n in range(count)]
    return model(graph(chain, X, weights=stored))


def subgraphs(_: Path, count: int) -> bytes:
    def choice(n: int) -> bytes:
        branch = graph([node("Relu", f"v{n}", "out")], outputs={"out": None})
        return node("If", "c", f"v{n + 1}", then_branch=branch, else_branch=branch)

    return model(graph(map(choice, range(count // 2)), X | {"c": "bool[]"}))


def functions(_: Path, count: int) -> bytes:
    bodies = [function("my", f"F{n}", "v0", "v1", _chain(1)) for n in range(count)]
    calls = [node(f"F{n}", f"v{n}", f"v{n + 1}", domain="my") for n in range(count)]
    return model(graph(calls, X), opset={"": 21, "my": 1}, functions=bodies)


def calls_of_one_long_function(_: Path, count: int) -> bytes:
    body = function("my", "F", "v0", f"v{count // 2}", _chain(count // 2))
    return model(graph(_chain(count // 2, "F", "my"), X), opset={"": 21, "my": 1}, functions=[body])


def findings(_: Path, count: int) -> bytes:
    return model_of_weights(*(tensor(f"w{n}", f"float32[{n + 1}]", raw=b"x") for n in range(count)))


def unknown_operators(_: Path, count: int) -> bytes:
    return model(graph([node(f"Op{n}", "v0", f"v{n + 1}") for n in range(count)], X))


def waivers(folder: Path, count: int) -> bytes:
    lines = (f"- {{rule: payload-mismatch, tensor: 'w{n}{'*' * (n % 2)}', reason: x}}\n" for n in range(count))
    (folder / ".onnx-audit.yaml").write_text("waivers:\n" + "".join(lines))
    return findings(folder, count)


def external_files(folder: Path, count: int) -> bytes:
    """Every other one is missing."""
    for n in range(0, count, 2):
        (folder / f"w{n}.bin").write_bytes(bytes(4))
    return model_of_weights(*(external(f"w{n}", "float32[1]", f"w{n}.bin") for n in range(count)))


def colliding_names(_: Path, count: int) -> bytes:
    """The same under any hash of the form 31 * h + c, and under any that reads only a name's two ends."""
    middles = itertools.islice(itertools.product(("Aa", "BB"), repeat=20), count)
    return model_of_weights(*(tensor(f"{'x' * 32}{''.join(middle)}{'x' * 32}", "int8[1]") for middle in middles))


def records_to_merge(_: Path, count: int) -> bytes:
    return model(graph(inputs=X)) + b"".join(field(7, field(1, record)) for record in _chain(count))


def _long_name(count: int) -> str:
    return "x" * min(32 * count, 1 << 20)


def long_name_of_a_cause(_: Path, count: int) -> bytes:
    name = _long_name(count)
    return model(graph([node("Relu", name, "v0"), *_chain(count)], {name: "float64[1,8]"}), opset=17, ir=8)


def long_graph_path(_: Path, count: int) -> bytes:
    branch = graph([constant("v0", "float64[1,8]"), *_chain(count // 2)], outputs={f"v{count // 2}": None})
    choice = node("If", "c", "y", name=_long_name(count), then_branch=branch, else_branch=branch)
    return model(graph([choice], {"c": "bool[]"}), opset=17, ir=8)


def long_name_of_a_dimension(folder: Path, count: int) -> bytes:
    (folder / ".onnx-audit.yaml").write_text("limits: {tensor_elements: 1}")
    return model(graph(_chain(count), {"v0": f"float32[{_long_name(count)},8]"}), opset=17, ir=8)


# With the count that a large real model has.
USUAL: dict[Callable[[Path, int], bytes], int] = {
    nodes: 20000,
    nodes_in_reverse: 20000,
    operands_of_one_node: 5000,
    readers_of_one_weight: 10000,
    inputs_and_outputs: 5000,
    weights: 5000,
    subgraphs: 5000,
    functions: 5000,
    calls_of_one_long_function: 10000,
    findings: 5000,
    unknown_operators: 5000,
    waivers: 2000,
    external_files: 2000,
    colliding_names: 5000,
    records_to_merge: 10000,
    long_name_of_a_cause: 10000,
    long_graph_path: 10000,
    long_name_of_a_dimension: 10000,
}


def exit_codes(make: Callable[[Path, int], bytes]) -> tuple[int, ...]:
    """Commands that read values exit 2 where a payload is faulty."""
    return (0, 1, 2) if make in (findings, waivers, external_files) else (0, 1)


# Between them they run every analysis. Each is to be run in the folder.
COMMANDS = {
    "check": ["check", "model.onnx", "--target", "onnxruntime-cpu-1.26", "--target", "tensorrt-8.6", "--values"]
    + [f"--output={name}=report.{name}" for name in ("json", "sarif", "github", "gitlab", "junit", "markdown")],
    "size": ["size", "model.onnx", "--as", "int4:32", "--output", "html=report.html"],
    "list": ["list", "model.onnx"],
    "values": ["values", "model.onnx", "--as", "float16"],
    "diff": ["diff", "model.onnx", "model.onnx", "--values"],
}


def commands(make: Callable[[Path, int], bytes]) -> dict[str, list[str]]:
    """JSON has every name whole in each row, so a long name makes the report itself grow. A baseline cuts names."""
    if make not in (long_name_of_a_cause, long_graph_path):
        return COMMANDS
    check = [word for word in COMMANDS["check"] if "json" not in word]
    return COMMANDS | {"check": check, "accept": [*check, "--write-baseline=baseline.json"]}
