"""Random small models for check_shape_rules.py, a function for each family of operators."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

INT64_MAX = 2**63 - 1


class Case:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.opset = 21
        self.nodes: list[onnx.NodeProto] = []
        self.feeds: dict[str, Any] = {}
        self.weights: dict[str, Any] = {}

    def __str__(self) -> str:
        shapes = {name: array.shape for name, array in self.feeds.items()}
        small = {name: array.tolist() for name, array in self.weights.items() if array.size < 9}
        return f"{shapes} {small} {[helper.printable_node(node) for node in self.nodes]}"

    def pick(self, *choices: Any) -> Any:
        return self.rng.choice(choices)

    def sizes(self, count: int, low: int = 1, high: int = 5) -> list[int]:
        return [self.rng.randint(low, high) for _ in range(count)]

    def axes(self, rank: int, least: int = 1) -> list[int]:
        return [axis - self.pick(0, rank) for axis in self.rng.sample(range(rank), self.rng.randint(least, rank))]

    def input(self, *shape: int, dtype: Any = np.float32) -> str:
        name = f"x{len(self.feeds)}"
        self.feeds[name] = np.ones(shape, dtype)
        return name

    def weight(self, values: Any, dtype: Any = np.int64) -> str:
        name = f"w{len(self.weights)}"
        self.weights[name] = np.array(values, dtype)
        return name

    def ones(self, *shape: int, dtype: Any = np.float32) -> str:
        return self.weight(np.ones(shape), dtype)

    def integers(self, *shape: int, low: int = -9, high: int = 9) -> str:
        return self.weight(np.reshape(self.sizes(math.prod(shape), low, high), shape))

    def quantization(self) -> tuple[str, str]:
        return self.ones(), self.ones(dtype=np.uint8)

    def node(self, op: str, *inputs: str, outputs: int = 1, **attributes: Any) -> str:
        """Returns the last output. `op` may start with its domain."""
        domain, _, op = op.rpartition(".")
        names = [f"y{len(self.nodes)}_{index}" for index in range(outputs)]
        self.nodes.append(helper.make_node(op, inputs, names, domain=domain, **attributes))
        return names[-1]

    def show(self, value: str) -> None:
        """Makes a value's elements the dimensions of an empty tensor, where they can be compared."""
        flat = self.node("Reshape", self.node("Cast", value, to=onnx.TensorProto.INT64), self.weight([-1]))
        digits = self.node("Mod", self.node("Slice", flat, self.weight([0]), self.weight([16])), self.weight(11))
        self.node("ConstantOfShape", self.node("Concat", self.weight([0]), digits, axis=0))

    def model(self) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)
            for name, array in self.feeds.items()
        ]
        weights = [numpy_helper.from_array(array, name) for name, array in self.weights.items()]
        graph = helper.make_graph(self.nodes, "case", inputs, [], weights)
        versions = {"": self.opset, "com.microsoft": 1, "ai.onnx.ml": 3}
        return helper.make_model(
            graph, ir_version=10, opset_imports=[helper.make_opsetid(*v) for v in versions.items()]
        )

    def model_with_names(self) -> tuple[onnx.ModelProto, dict[str, int]]:
        """The model with some dimensions of its inputs named, and the sizes that those had."""
        model = self.model()
        sizes = {}
        for value in model.graph.input:
            for dim in value.type.tensor_type.shape.dim:
                if dim.dim_value and self.pick(True, False):
                    sizes[f"n{dim.dim_value}"] = dim.dim_value
                    dim.dim_param = f"n{dim.dim_value}"
        return model, sizes


FAMILIES: list[Callable[[Case], None]] = []


def family(build: Callable[[Case], None]) -> Callable[[Case], None]:
    FAMILIES.append(build)
    return build


def window(case: Case, kernel: Sequence[int], *, dilated: bool = True) -> dict[str, Any]:
    padding = case.pick("NOTSET", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")
    attributes = {"kernel_shape": kernel, "strides": case.sizes(len(kernel), 1, 3), "auto_pad": padding}
    if padding == "NOTSET":
        attributes["pads"] = [case.rng.randrange(size) for size in [*kernel, *kernel]]
    if dilated and not padding.startswith("SAME"):
        attributes["dilations"] = case.sizes(len(kernel), 1, 2)
    return attributes


@family
def convolution(case: Case) -> None:
    kernel, group = case.sizes(case.pick(1, 2, 3), 1, 3), case.pick(1, 2)
    image = case.input(2, 2 * group, *case.sizes(len(kernel), 2, 9))
    case.node("Conv", image, case.ones(6, 2, *kernel), group=group, **window(case, kernel))


@family
def transposed_convolution(case: Case) -> None:
    kernel, group = case.sizes(case.pick(1, 2), 1, 4), case.pick(1, 2)
    attributes = window(case, kernel)
    attributes["output_padding"] = [case.rng.randrange(stride) for stride in attributes["strides"]]
    image = case.input(2, 4, *case.sizes(len(kernel), 2, 6))
    case.node("ConvTranspose", image, case.ones(4, 3, *kernel), group=group, **attributes)


@family
def pool(case: Case) -> None:
    kernel = case.sizes(case.pick(1, 2), 1, 3)
    image = case.input(2, 3, *case.sizes(len(kernel), 2, 9))
    case.node(case.pick("MaxPool", "AveragePool", "LpPool"), image, ceil_mode=case.pick(0, 1), **window(case, kernel))


@family
def resize(case: Case) -> None:
    image = case.input(1, 2, *case.sizes(2, 3, 40))
    if case.pick(True, False):
        case.node("Resize", image, "", case.weight([1, 1, *(n / 10 for n in case.sizes(2, 4, 30))], np.float32))
    else:
        policy = case.pick("stretch", "not_larger", "not_smaller")
        case.node(
            "Resize", image, "", "", case.weight(case.sizes(2, 5, 30)), axes=[2, 3], keep_aspect_ratio_policy=policy
        )


@family
def slices(case: Case) -> None:
    shape = case.sizes(3, 2, 4)
    axes = case.axes(3)
    ends = [[case.pick(*range(-5, 6), INT64_MAX, -INT64_MAX) for _ in axes] for _ in range(2)]
    operands = [*map(case.weight, ends), case.weight(axes), case.weight([case.pick(1, 1, 2, -1, -2) for _ in axes])]
    case.node("Slice", case.input(*shape), *operands)
    case.show(case.node("Slice", case.integers(*shape), *operands))


@family
def layout(case: Case) -> None:
    shape = case.sizes(3, 1, 3)
    order, axes, axis = case.rng.sample(range(3), 3), case.axes(3), case.rng.randint(-3, 2)
    repeats, target = case.sizes(3, 1, 2), case.pick([0, -1], [-1, shape[2]], [0, 0, -1, 1], [-1])
    stored = case.integers(*shape)
    for tensor in (case.input(*shape), stored):
        results = [
            case.node("Transpose", tensor, perm=order),
            case.node("Squeeze", case.node("Unsqueeze", tensor, case.weight(axes))),
            case.node("Tile", tensor, case.weight(repeats)),
            case.node("Reshape", tensor, case.weight(target)),
            case.node("Flatten", tensor, axis=axis),
            case.node("Expand", tensor, case.weight([2, *(case.pick(1, size if size > 1 else 2) for size in shape)])),
            case.node("Split", case.node("Concat", *[tensor] * 3, axis=axis), axis=axis, num_outputs=2, outputs=2),
            case.node(
                "Gather", tensor, case.integers(*case.sizes(case.pick(0, 1, 2), 1, 2), low=-1, high=0), axis=axis
            ),
            case.node("GatherND", tensor, case.integers(2, case.pick(1, 2, 3), low=-1, high=0)),
        ]
    for result in results:
        case.show(result)


@family
def arithmetic(case: Case) -> None:
    a, b = case.integers(2, 1, 3), case.weight([[case.pick(-4, -1, 2, 3)], [5]])
    for op in ("Add", "Sub", "Mul", "Div", "Mod", "Min", "Max", "Equal", "Less", "GreaterOrEqual"):
        case.show(case.node(op, a, b))
    case.show(case.node("Mod", a, b, fmod=1))
    case.show(case.node("Where", case.node("Not", case.node("Greater", a, b)), case.node("Neg", a), b))
    real = case.node(
        "Mul", case.node("Cast", a, to=onnx.TensorProto.FLOAT), case.weight(case.pick(0.5, 0.7, 1.1), np.float32)
    )
    for op in ("Floor", "Ceil", "Round", "Abs", "Sign", "Relu"):
        case.show(case.node(op, real))
    case.show(case.node("Sqrt", case.node("Abs", real)))
    case.show(case.node("Clip", a, case.weight(-2), case.weight(3)))
    case.show(case.node("NonZero", case.node("Greater", a, case.weight(-5))))
    case.show(case.node("ScatterND", a, case.integers(1, 2, low=-1, high=0), case.integers(1, 3)))
    case.show(case.node("Pad", case.integers(3), case.weight(case.sizes(2, 0, 2))))


@family
def ranges(case: Case) -> None:
    dtype, unit = case.pick((np.int64, 1), (np.int32, 1), (np.float32, 0.1), (np.float64, 0.3))
    numbers = [*case.sizes(2, -20, 20), case.pick(-3, -1, 1, 2, 7)]
    case.node("Range", *(case.weight(number * unit, dtype) for number in numbers))


@family
def reductions(case: Case) -> None:
    shape, keeps = case.sizes(3, 1, 3), case.pick(0, 1)
    axes, op = case.weight(case.axes(3, 0)), case.pick("ReduceSum", "ReduceProd", "ReduceMin", "ReduceMax")
    case.node(op, case.input(*shape), axes, keepdims=keeps, noop_with_empty_axes=case.pick(0, 1))
    case.show(case.node(op, case.integers(*shape, low=-2, high=3), axes, keepdims=keeps))
    case.node("ArgMax", case.input(*shape), axis=case.rng.randint(-3, 2), keepdims=keeps)
    case.node("LayerNormalization", case.input(*shape), case.ones(*shape[1:]), axis=1, outputs=3)


@family
def products(case: Case) -> None:
    b, m, k, n = case.sizes(4, 2, 6)
    left, right = case.pick([k], [m, k], [b, m, k], [3, 1, m, k]), case.pick([k], [k, n], [b, k, n], [1, k, n])
    case.node("MatMul", case.input(*left), case.input(*right))
    equation = case.pick("bmk,bkn->bnm", "...mk,...kn", "b m k, b k n -> b", "xZk,xkA", "...k,...kn->n...")
    case.node(
        "Einsum",
        case.input(b, m, k),
        case.input(b, k, n) if equation[3] != "k" else case.input(1, k, n),
        equation=equation,
    )
    case.node("com.microsoft.FusedMatMul", case.input(k, b, m), case.input(b, n, k), transA=1, transB=1, transBatchA=1)
    packed = case.ones(n, 2, 8, dtype=np.uint8)
    case.node(
        "com.microsoft.MatMulNBits", case.input(b, m, 32), packed, case.ones(n * 2), K=32, N=n, bits=4, block_size=16
    )


@family
def sequences(case: Case) -> None:
    shape, axis = case.sizes(3, 2, 5), case.rng.randint(-3, 2)
    split = case.pick([], [case.weight(2)], [case.weight([1, shape[axis] - 1])])
    pieces = case.node("SplitToSequence", case.input(*shape), *split, axis=axis, keepdims=int(bool(split)))
    last = case.node("SequenceAt", pieces, case.weight(-1))
    longer = case.node("SequenceInsert", pieces, last, case.weight(0))
    case.node("ConcatFromSequence", case.node("SequenceErase", longer), axis=axis, new_axis=int(not split))
    case.show(case.node("SequenceLength", longer))


@family
def loops(case: Case) -> None:
    def declare(name: str, dtype: int, shape: Sequence[int] | None = None) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, dtype, shape)

    types, row = onnx.TensorProto, case.input(1, 3)
    nodes = [
        helper.make_node("Less", ["trip", case.weight(case.rng.randint(0, 6))], ["again"]),
        helper.make_node("Concat", ["rows", row], ["more"], axis=0),
        helper.make_node("Relu", [row], ["slice"]),
    ]
    inputs = [declare("trip", types.INT64, []), declare("go", types.BOOL, []), declare("rows", types.FLOAT)]
    outputs = [declare("again", types.BOOL), declare("more", types.FLOAT), declare("slice", types.FLOAT)]
    count = case.pick("", case.weight(case.rng.randint(0, 5)), case.weight(INT64_MAX))
    body = helper.make_graph(nodes, "body", inputs, outputs)
    case.node("Loop", count, case.weight(True, bool), case.input(2, 3), body=body, outputs=2)


@family
def quantized(case: Case) -> None:
    def tensor(*shape: int) -> tuple[str, ...]:
        return case.input(*shape, dtype=np.uint8), *case.quantization()

    (n, c, h, w), last, output = case.sizes(4, 3, 7), case.pick(0, 1), case.quantization()
    case.node(
        case.pick("com.microsoft.QLinearAdd", "com.microsoft.QLinearMul"), *tensor(n, 1, w), *tensor(h, 1), *output
    )
    case.node("com.microsoft.QLinearConcat", *output, *tensor(n, c), *tensor(n, h), axis=-1)
    case.node("com.microsoft.QLinearWhere", case.input(h, 1, 1, dtype=bool), *tensor(n, 1), *tensor(c), *output)
    case.node("com.microsoft.QLinearGlobalAveragePool", *tensor(n, c, h, w), *output, channels_last=last)
    pooling = window(case, [2, 3], dilated=False)
    case.node("com.microsoft.QLinearAveragePool", *tensor(n, c, h, w), *output, channels_last=last, **pooling)
    case.node("com.microsoft.NhwcMaxPool", tensor(n, h, w, c)[0], **pooling)
    filters = case.ones(4, w if last else c, 2, 3, dtype=np.uint8), *case.quantization()
    case.node("com.microsoft.QLinearConv", *tensor(n, c, h, w), *filters, *output, channels_last=last, **pooling)
    case.node("com.microsoft.QGemm", *tensor(n, c), *tensor(h, c), transB=1)
    table = case.ones(5, 16, dtype=np.uint8)
    case.node(
        "com.microsoft.GatherBlockQuantized", table, case.input(n, c, dtype=np.int64), case.ones(5, 2), block_size=16
    )


@family
def fused_layers(case: Case) -> None:
    b, s, heads = case.sizes(3, 2, 4)
    hidden = heads * 8
    x, gamma = case.input(b, s, hidden), case.ones(hidden)
    norm = case.pick("com.microsoft.SkipLayerNormalization", "com.microsoft.SkipSimplifiedLayerNormalization")
    case.node(norm, x, x, gamma, outputs=4)
    case.nodes[-1].output[1:3] = ["", ""]  # the runtime computes no statistics
    case.node("SimplifiedLayerNormalization", x, gamma, outputs=2)
    ids, table = case.input(b, s, dtype=np.int32), case.ones(5, hidden)
    case.node("com.microsoft.EmbedLayerNormalization", ids, "", table, table, "", gamma, gamma, ids, outputs=3)
    case.node("com.microsoft.RotaryEmbedding", x, case.input(b, s, dtype=np.int64), case.ones(9, 4), case.ones(9, 4))
    weights = [case.ones(1, size, 12, dtype=np.uint8) for size in (hidden, 3)]
    scale = case.ones(1), case.ones(1, dtype=np.uint8)
    case.node("com.microsoft.DynamicQuantizeLSTM", x, *weights, *[""] * 5, *scale, *scale, hidden_size=3, outputs=3)


@family
def projected_attention(case: Case) -> None:
    b, s, heads, past = case.sizes(4, 2, 4)
    x, size = case.input(b, s, 5), heads * 4
    cache = case.input(2, b, heads, past, 4)
    case.node(
        "com.microsoft.Attention", x, case.ones(5, 3 * size), case.ones(3 * size), "", cache, num_heads=heads, outputs=2
    )
    sizes = [size, size, 2 * size]
    case.node(
        "com.microsoft.Attention",
        x,
        case.ones(5, 4 * size),
        case.ones(4 * size),
        num_heads=heads,
        qkv_hidden_sizes=sizes,
    )
    operands = case.input(b, s, 5, dtype=np.uint8), case.ones(5, 3 * size, dtype=np.uint8), case.ones(3 * size)
    case.node(
        "com.microsoft.QAttention", *operands, case.ones(), case.ones(), "", "", "", cache, num_heads=heads, outputs=2
    )


@family
def multi_head_attention(case: Case) -> None:
    b, s, heads, keys, past = case.sizes(5, 2, 5)
    query = case.input(b, s, heads * 4)
    cache = [case.input(b, heads, past, 4)] * 2
    key = case.input(b, keys, heads * 4)
    case.node("com.microsoft.MultiHeadAttention", query, key, key, "", "", "", *cache, num_heads=heads, outputs=3)
    case.node("com.microsoft.MultiHeadAttention", query, key, case.input(b, keys, heads * 6), num_heads=heads)
    case.node("com.microsoft.MultiHeadAttention", query, *cache, num_heads=heads)


@family
def group_query_attention(case: Case) -> None:
    shared, groups = case.sizes(2, 1, 3)
    s, past, room = case.pick(1, 3), case.pick(0, 4), case.pick(0, 10)
    heads = shared * groups
    operands = case.pick(
        [case.input(1, s, heads * 8), *[case.input(1, s, shared * 8)] * 2],
        [case.input(1, s, (heads + 2 * shared) * 8), "", ""],
    )
    cache = [case.input(1, shared, past + room, 8)] * 2
    mask = case.input(1, past + s, dtype=np.int64)
    total = case.node("Cast", case.node("Gather", case.node("Shape", mask), case.weight(1)), to=onnx.TensorProto.INT32)
    lengths = case.weight([past + s - 1], np.int32), total
    case.node(
        "com.microsoft.GroupQueryAttention",
        *operands,
        *cache,
        *lengths,
        num_heads=heads,
        kv_num_heads=shared,
        outputs=3,
    )


@family
def classifiers(case: Case) -> None:
    classes = case.rng.randint(2, 4)
    pairs, labels = classes * (classes - 1) // 2, list(range(classes))
    x = case.input(*case.pick([5, 3], [1, 3]))
    rows = case.pick(1, 2) if classes == 2 else classes
    case.node(
        "ai.onnx.ml.LinearClassifier",
        x,
        coefficients=[1.0] * 3 * rows,
        intercepts=[0.0] * rows,
        classlabels_ints=labels,
        outputs=2,
    )
    odds = case.pick({}, {"prob_a": [1.0] * pairs, "prob_b": [1.0] * pairs})
    machine = {"support_vectors": [1.0] * 3 * classes, "coefficients": [1.0] * 2 * pairs, "rho": [0.0] * pairs}
    kernel = {"kernel_params": [1.0, 0.0, 3.0], "vectors_per_class": [1] * classes}
    case.node("ai.onnx.ml.SVMClassifier", x, classlabels_ints=labels, outputs=2, **machine, **kernel, **odds)


@family
def features(case: Case) -> None:
    shape, count = case.pick([3], [4, 3]), case.rng.randint(1, 3)
    x = case.input(*shape)
    case.node("ai.onnx.ml.LinearRegressor", x, coefficients=[1.0] * 3 * count, intercepts=[0.0] * count, targets=count)
    case.node("ai.onnx.ml.ArrayFeatureExtractor", x, case.integers(*case.pick([count], [2, count]), low=0, high=2))
    case.node("ai.onnx.ml.FeatureVectorizer", x, x, inputdimensions=[3, count])
    case.node("ai.onnx.ml.OneHotEncoder", case.input(*shape, dtype=np.int64), cats_int64s=list(range(count)))
    case.node("ai.onnx.ml.Scaler", case.node("ai.onnx.ml.Normalizer", x), offset=[0.0], scale=[1.0])
