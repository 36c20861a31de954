"""`check` against ONNX Runtime on single quantized nodes, with scales and zero points of right and wrong shapes."""

import argparse
import itertools
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

import trials
import variants
from common import releases
from common.machine import scratch_folder
from common.tally import Tally
from verdicts import compare

Shape = tuple[int, ...]
Operand = tuple[str, Shape] | None
F, U, S = "FLOAT", "UINT8", "INT8"
ONE, ZERO = (F, ()), (U, ())


def filled(name: str, dtype: str, shape: Shape) -> TensorProto:
    ones = np.ones(shape, helper.tensor_dtype_to_np_dtype(TensorProto.DataType.Value(dtype)))
    return numpy_helper.from_array(ones, name)


def single(op: str, *operands: Operand, opset: int = 21, fed: int = 0, **attributes: Any) -> variants.Named:
    """A model of one node. Operand number `fed` is its input, and the others are weights of ones."""
    domain, _, name = op.rpartition(".")
    names = [f"in{slot}" if operand else "" for slot, operand in enumerate(operands)]
    graph = helper.make_graph([helper.make_node(name, names, ["y"], domain=domain, **attributes)], "g", [], [])
    graph.output.add(name="y")
    for slot, operand in enumerate(operands):
        if operand is None:
            continue
        if slot == fed:
            dtype = TensorProto.DataType.Value(operand[0])
            graph.input.append(helper.make_tensor_value_info(names[slot], dtype, operand[1]))
        else:
            graph.initializer.append(filled(names[slot], *operand))
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid("com.microsoft", 1)]
    words = [f"{each[0].lower()}{list(each[1])}" if each else "-" for each in operands]
    label = " ".join([f"{op}-{opset}", *words, *(f"{key}={value}" for key, value in attributes.items())])
    return label.replace(", ", ","), helper.make_model(graph, opset_imports=opsets, ir_version=10)


def varied(
    op: str, operands: list[Operand], slots: list[int], shapes: list[Shape], **more: Any
) -> Iterator[variants.Named]:
    """The node with each of these operands, and then all of them, in each of the shapes."""
    for chosen, shape in itertools.product([*([slot] for slot in slots), slots], shapes):
        changed = [(each[0], shape) if each and slot in chosen else each for slot, each in enumerate(operands)]
        yield single(op, *changed, **more)


def quantizers() -> Iterator[variants.Named]:
    shapes: list[Shape] = [(), (1,), (1, 1), (0,), (3,), (4,), (1, 4), (3, 4), (3, 2), (2, 4), (3, 1), (6,)]
    for op, data in ("QuantizeLinear", F), ("DequantizeLinear", U):
        settings: list[dict[str, Any]] = [{}, {"axis": 0}, {"axis": -1}, {"axis": 2}]
        for each in [*settings, {"block_size": 2}, {"block_size": 2, "axis": 0}, {"block_size": 8}, {"opset": 10}]:
            yield from varied(op, [(data, (3, 4)), (F, (4,)), (U, (4,))], [1, 2], shapes, **each)
            yield from varied(op, [(data, (3, 4)), ONE], [1], shapes, **each)
        yield from varied(op, [(data, (3, 4)), ONE, ZERO], [1, 2], shapes)
        yield from varied(op, [(data, (3, 4)), (F, (3, 2)), (U, (3, 2))], [2], [(6,), (2, 3)], block_size=2)
        yield from varied(op, [(data, (4,)), ONE, ZERO], [1, 2], shapes)
        for each in settings:
            yield from varied(f"com.microsoft.{op}", [(data, (3, 4)), (F, (4,)), (U, (4,))], [1, 2], shapes, **each)


def products() -> Iterator[variants.Named]:
    shapes: list[Shape] = [(), (1,), (1, 1), (3,), (4,), (5,), (1, 5), (4, 5), (2, 5), (2, 1, 5), (2, 1, 1), (1, 1, 5)]
    a = (U, (3, 4))
    for b in (U, (4, 5)), (U, (2, 4, 5)):
        for slots in [1, 2], [4, 5], [6, 7]:
            yield from varied("QLinearMatMul", [a, ONE, ZERO, b, ONE, ZERO, ONE, ZERO], slots, shapes)
        yield from varied("MatMulInteger", [a, b, ZERO, ZERO], [2, 3], shapes)
        yield from varied("com.microsoft.DynamicQuantizeMatMul", [(F, (3, 4)), b, ONE, ZERO], [2, 3], shapes)
        yield from varied("com.microsoft.MatMulIntegerToFloat", [a, b, ONE, ONE, ZERO, ZERO], [3, 5], shapes)
        yield from varied("com.microsoft.MatMulIntegerToFloat", [a, b, ONE, ONE, ZERO, ZERO], [4], shapes)
    gemm: list[Operand] = [a, ONE, ZERO, (U, (4, 5)), ONE, ZERO, ("INT32", (5,)), ONE, ZERO]
    for slots in [1, 2], [4, 5], [6], [7, 8]:
        yield from varied("com.microsoft.QGemm", gemm, slots, shapes)
    yield from varied("com.microsoft.QGemm", [*gemm[:3], (U, (5, 4)), *gemm[4:]], [4, 5], shapes, transB=1)


def convolutions() -> Iterator[variants.Named]:
    shapes: list[Shape] = [(), (1,), (1, 1), (2,), (3,), (4,), (3, 1), (3, 1, 1, 1)]
    x, w = (U, (1, 2, 4, 4)), (U, (3, 2, 1, 1))
    for op, slots in itertools.product(["QLinearConv", "com.microsoft.QLinearConv"], [[1, 2], [4, 5], [6, 7]]):
        yield from varied(op, [x, ONE, ZERO, w, ONE, ZERO, ONE, ZERO], slots, shapes)
    yield from varied("ConvInteger", [x, w, ZERO, ZERO], [2, 3], shapes)


def whole_tensors() -> Iterator[variants.Named]:
    x: list[Operand] = [(U, (1, 2, 2, 2)), ONE, ZERO]
    y = x[1:]
    nodes: list[tuple[str, list[Operand], dict[str, Any]]] = [
        ("Add", x + x + y, {}),
        ("Mul", x + x + y, {}),
        ("Sigmoid", x + y, {}),
        ("LeakyRelu", x + y, {}),
        ("Softmax", x + y, {}),
        ("GlobalAveragePool", x + y, {}),
        ("AveragePool", x + y, {"kernel_shape": [1, 1]}),
        ("Where", [("BOOL", (1,)), *x, *x, *y], {}),
        ("Concat", y + x + x, {"axis": 0, "fed": 2}),
    ]
    for name, operands, more in nodes:
        for slot in (slot for slot, each in enumerate(operands) if each in y):
            for label, model in varied(f"com.microsoft.QLinear{name}", operands, [slot], [(1,), (1, 1), (2,)], **more):
                if name == "Softmax":
                    model.graph.node[0].attribute.append(helper.make_attribute("opset", 13))
                yield label, model


def packed_weights() -> Iterator[variants.Named]:
    op = "com.microsoft.MatMulNBits"
    shapes: list[Shape] = [(), (2,), (3,), (4,), (6,), (8,), (2, 1), (2, 2), (2, 3), (3, 2), (2, 4), (2, 3, 1)]
    for bits, depth in (4, 96), (4, 80), (8, 96), (2, 96):
        sizes: dict[str, Any] = {"K": depth, "N": 2, "bits": bits, "block_size": 32}
        start: list[Operand] = [(F, (1, depth)), (U, (2, 3, 4 * bits)), (F, (2, 3))]
        packed = [(2, 3, 4 * bits), (2, 12 * bits), (2, 2, 4 * bits), (3, 3, 4 * bits), (2, 3, 2 * bits)]
        # With 4 bits, the runtime repacks the weight at load without a look at its shape, and reads past a short one.
        yield from varied(op, start, [1], packed[:2] if bits == 4 else packed, **sizes)
        yield from varied(op, start, [2], shapes, **sizes)
        yield from varied(op, [*start, ZERO], [3], shapes, **sizes)
        yield from varied(op, [*start, ONE], [3], shapes, **sizes)
        yield from varied(op, [*start, None, ("INT32", ())], [4], [(depth,), (96,), (3,)], **sizes)
        yield from varied(op, [*start, None, None, ONE], [5], shapes, **sizes)


def packed_tables() -> Iterator[variants.Named]:
    op = "com.microsoft.GatherBlockQuantized"
    shapes: list[Shape] = [(), (9,), (3, 1), (3, 2), (3, 3), (3, 6), (2, 3), (1, 48), (3, 3, 1)]
    for dtype, width, bits in ("INT4", 48, 4), ("UINT4", 40, 4), (U, 24, 4), (U, 48, 8):
        start: list[Operand] = [(dtype, (3, width)), ("INT64", (2,)), (F, (3, 3))]
        for axis in 1, -1, 0, 2:
            more: dict[str, Any] = {"fed": 1, "bits": bits, "block_size": 16, "quantize_axis": axis}
            yield from varied(op, start, [2], shapes, **more)
            yield from varied(op, [*start, (dtype, ())], [3], shapes, **more)
        yield single(op, *start, fed=1, bits=bits, block_size=16, gather_axis=1)
        for block in 8, 24, 64:
            scales = (F, (3, -(-(48 if dtype == U else width) // block)))
            yield single(op, *start[:2], scales, fed=1, bits=bits, block_size=block)


def fused_products() -> Iterator[variants.Named]:
    """MatMul between Q/DQ nodes, which the runtime fuses. A factor has one scale, or a list along an axis."""
    factors: list[tuple[Shape, int | None, Shape, int | None]] = [
        *(((3, 4), axis, (4, 5), None) for axis in (None, 0, 1)),
        *(((3, 4), None, (4, 5), axis) for axis in (0, 1, -1)),
        *(((3, 4), None, (2, 4, 5), axis) for axis in (None, 1, 2)),
    ]
    for (a, a_axis, b, b_axis), left, right, result in itertools.product(factors, (U, S), (U, S), (U, S, None)):
        graph = helper.make_graph([], "g", [helper.make_tensor_value_info("x", TensorProto.FLOAT, a)], [])
        graph.output.add(name="y")
        operands = [("a", left, a, a_axis), ("b", right, b, b_axis), ("c", result or U, (), None)]
        for name, dtype, shape, axis in operands:
            each = () if axis is None else (shape[axis],)
            graph.initializer.append(filled(f"{name}_scale", F, each))
            graph.initializer.append(filled(f"{name}_zero", dtype, each))
        graph.initializer.append(filled("b", right, b))
        steps = [
            ("QuantizeLinear", "x", "a", "a", a_axis),
            ("DequantizeLinear", "a", "left", "a", a_axis),
            ("DequantizeLinear", "b", "right", "b", b_axis),
            *([("QuantizeLinear", "m", "c", "c", None), ("DequantizeLinear", "c", "y", "c", None)] if result else []),
        ]
        for op, source, output, name, axis in steps:
            graph.node.append(helper.make_node(op, [source, f"{name}_scale", f"{name}_zero"], [output], axis=axis))
        graph.node.insert(3, helper.make_node("MatMul", ["left", "right"], ["m" if result else "y"]))
        label = f"MatMul {left} axis={a_axis} {right}{list(b)} axis={b_axis} to {result}"
        yield label, helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=releases.versions(), default=trials.PINNED)
    release, tally = parser.parse_args().release, Tally()
    families = quantizers, products, convolutions, whole_tensors, packed_weights, packed_tables, fused_products
    with scratch_folder() as folder:
        made = variants.save(dict(each for family in families for each in family()).items(), folder)
        outcomes = trials.try_all(release, made, trials.inputs_of_network)
        tally.at_least(sum(each.ran for each in outcomes.values()), 300, "nodes that run")
        compare(f"onnxruntime-cpu-{release}", outcomes, {}, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
