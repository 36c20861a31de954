"""Which of the faults in src/ops/passes/ a release of ONNX Runtime has, found by trying one small model of each."""

from dataclasses import dataclass

import onnx
import onnx.parser

from common.releases import Loader


@dataclass(frozen=True)
class Fault:
    graph: str  # in ONNX's text syntax; the release has the fault if it refuses this, and takes `sound`
    change: tuple[str, str]  # the replacement in that text that avoids the fault
    opset: int = 17

    @property
    def sound(self) -> str:
        return self.graph.replace(*self.change)


def _norm(x: str, exponent: str, y: str) -> str:
    return f"""
        {y}_squares = Pow({x}, {exponent})
        {y}_mean = ReduceMean<axes = [-1]>({y}_squares)
        {y}_sum = Add({y}_mean, epsilon)
        {y}_root = Sqrt({y}_sum)
        {y}_unit = Div({x}, {y}_root)
        {y} = Mul({y}_unit, {y}_scale)"""


def _layer_norm(source: str, dtype: str, opset: int) -> Fault:
    """Each constant is 2, or in float16 the bits of 2."""
    two, to = {"float": ("2", onnx.TensorProto.FLOAT), "float16": ("16384", onnx.TensorProto.FLOAT16)}[dtype]
    return Fault(
        f"""({source}[1, 2] x) => ({dtype}[1, 2] y)
        <{dtype} two = {{{two}}}, {dtype} epsilon = {{{two}}},
         {dtype}[2] n_scale = {{{two}, {two}}}, {dtype}[2] bias = {{{two}, {two}}}>
        {{ f = Cast<to = {to}>(x) m = ReduceMean<axes = [-1]>(f) c = Sub(f, m) {_norm("c", "two", "n")}
           y = Add(n, bias) }}""",
        ("Pow(c, two)", "Mul(c, c)"),
        opset,
    )


def _pad_pool(pool: str, pads: str) -> Fault:
    return Fault(
        f"""(float[1, 1, 4] x) => (float[1, 1, ?] y) <int64[6] pads = {{0, 0, 2, 0, 0, 0}}>
        {{ p = Pad(x, pads) y = {pool}<kernel_shape = [2]{pads}>(p) }}""",
        ("[2]", "[3]"),
    )


# The text syntax writes a float16 as its bits: 15360 is 1, and 16384 is 2.
FAULTS = {
    "float16-norm": Fault(
        f"""(float16[1, 2] x) => (float16[1, 2] y)
        <float16 two = {{16384}}, float16 epsilon = {{168}},
         float16[2] h_scale = {{15360, 15361}}, float16[2] y_scale = {{15362, 15363}}>
        {{ {_norm("x", "two", "h")} {_norm("h", "two", "y")} }}""",
        ("Div(", "Mul("),
    ),
    "float16-weight-input": Fault(
        """(float16[2] x, float16[2] w) => (float16[2] y) <float16[2] w = {15360, 16384}> { y = Pow(x, w) }""",
        (", float16[2] w)", ")"),
    ),
    "float16-castlike": Fault(
        """(float16[2] x) => (float16[2] y) { a = Sin(x) b = CastLike(a, a) y = Cos(b) }""",
        ("CastLike(a, a)", "Identity(a)"),
    ),
    "float64-silu": Fault(
        """(double[2] x) => (double[2] y) { s = Sigmoid(x) y = Mul(x, s) }""",
        ("Mul(", "Add("),
    ),
    "float64-integer-matmul": Fault(
        """(uint8[2, 2] a, uint8[2, 2] b, double[1] p, double[1] q) => (double[2, 2] y)
        { m = MatMulInteger(a, b) c = Cast<to = 11>(m) s = Mul(p, q) y = Mul(c, s) }""",
        ("Mul(p, q)", "Add(p, q)"),
    ),
    "relu-clip": Fault(
        """(double[2] x) => (double[2] y) <double low = {1}> { r = Relu(x) y = Clip(r, low) }""",
        ("Relu(", "Abs("),
    ),
    "pad-max-pool": _pad_pool("MaxPool", ", pads = [0, 0]"),
    "pad-average-pool": _pad_pool("AveragePool", ", pads = [0, 0]"),
    "pad-unpadded-pool": _pad_pool("AveragePool", ""),
    "computed-exponent": Fault(
        f"""(float[1, 2] x, float e) => (float[1, 2] y) <float epsilon = {{0.00001}}, float[2] y_scale = {{1, 2}}>
        {{ two = Abs(e) {_norm("x", "two", "y")} }}""",
        ("Div(", "Mul("),
    ),
    "empty-operand": Fault(
        """(float[1] x) => (float[0] y) <float[0] none = {}> { s = Add(x, none) y = Abs(s) }""",
        ("Add(", "Max("),
    ),
    "cast-layer-norm": _layer_norm("float", "float16", 17),
    "cast-contrib-norm": _layer_norm("int64", "float", 14),
    "per-axis-matmul": Fault(
        """(uint8[2, 2] x) => (float[2, 2] y)
        <uint8[2, 2] w = {1, 2, 3, 4}, float[2] ws = {1, 2}, uint8[2] wz = {0, 0}, float s = {1}, uint8 z = {0}>
        { a = DequantizeLinear(w, ws, wz) b = DequantizeLinear(x, s, z) y = MatMul(a, b) }""",
        ("MatMul(a, b)", "MatMul(b, a)"),
    ),
}


def model(graph: str, opset: int) -> onnx.ModelProto:
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}]> fault {graph}')


def faults(loader: Loader) -> list[str]:
    """The names for `runtime.faults`."""
    return [
        name
        for name, fault in FAULTS.items()
        if loader.verdict(model(fault.graph, fault.opset).SerializeToString()).error
        and not loader.verdict(model(fault.sound, fault.opset).SerializeToString()).error
    ]
