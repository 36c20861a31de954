"""What some release of ONNX Runtime may refuse though the specification allows it. node_refusals.py tries each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import onnx

import sample_nodes as samples
from kernel_rows import DTYPES
from sample_nodes import Node, floats, node, ones

PLAIN_DTYPES = (
    *("float32", "uint8", "int8", "uint16", "int16", "int32", "int64", "string"),
    *("bool", "float16", "float64", "uint32", "uint64", "bfloat16"),
)
ACTIVATIONS = (
    "Relu, Tanh, Sigmoid, Affine, LeakyRelu, ThresholdedRelu, ScaledTanh, HardSigmoid, Elu, Softsign, Softplus"
)
IN_FLOAT32 = "cast its operands to float32, and its result back"


@dataclass(frozen=True)
class Candidate:
    when: str  # the conditions of its row
    cure: str
    sick: Node
    twin: Node  # after the cure
    value: str = ""  # candidates that differ only in this share a row, which lists their values in place of "$"
    equals_twin: bool = False  # a run that gives another result than the twin's counts as a failure


def attributes(**conditions: str) -> str:
    return f"attributes: {{{', '.join(f'{name}: {values}' for name, values in conditions.items())}}}"


def recurrent() -> Iterator[Candidate]:
    for cell in (samples.RNN, samples.GRU, samples.LSTM):
        yield Candidate("input0: [float64]", IN_FLOAT32, cell.retyped("float64"), cell)
        cure = "use layout=0, and transpose the inputs and outputs so that the batch follows the sequence"
        yield Candidate(attributes(layout="[1]"), cure, cell.but(layout=1).at(14), cell.but(layout=0))
        cure = "set hidden_size to the last dimension of input 'R'"
        yield Candidate(attributes(hidden_size="[]"), cure, cell.but(hidden_size=None), cell)
        yield Candidate(attributes(clip="{max: 0}"), "remove clip, or make it positive", cell.but(clip=0.0), cell)
    yield Candidate(
        attributes(activations=f"{{not: [{ACTIVATIONS}]}}"),
        "spell the activations as the specification does, such as 'Tanh'",
        samples.RNN.but(activations=["tanh"]),
        samples.RNN.but(activations=["Tanh"]),
    )


def windows() -> Iterator[Candidate]:
    for conv in (samples.CONV, samples.CONV_INTEGER, samples.QLINEAR_CONV, samples.FUSED_CONV):
        for mode in ("SAME_UPPER", "SAME_LOWER"):
            yield Candidate(
                attributes(auto_pad="[$]", dilations="{not: [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}"),
                "remove auto_pad, and state the padding in pads",
                conv.but(dilations=[2, 1], auto_pad=mode),
                conv.but(dilations=[2, 1], pads=[2, 1, 2, 1]),
                mode,
            )
    for operator in ("MaxPool", "AveragePool", "LpPool"):
        pool = samples.MAX_POOL.named(operator)
        sick = pool.but(input0=ones(1, 1, 2, 2, 2, 2), kernel_shape=[2] * 4)
        yield Candidate("input0: {rank: {min: 6}}", "pool over at most 3 axes at a time", sick, pool)
    lrn = samples.LRN
    even = ", ".join(map(str, range(2, 33, 2)))
    yield Candidate(attributes(size=f"[{even}]"), "use an odd size, which changes the result", lrn.but(size=2), lrn)
    for name in ("alpha", "beta"):
        yield Candidate(attributes(**{name: "{max: 0}"}), f"make {name} positive", lrn.but(**{name: 0.0}), lrn)
    cure = "reshape the input to rank 4, and the result back"
    yield Candidate("input0: {rank: {not: [4]}}", cure, lrn.but(input0=ones(1, 2, 6)), lrn)


def resizing() -> Iterator[Candidate]:
    resize = samples.RESIZE
    cubic = resize.but(mode="cubic")
    for dtype in ("uint8", "int8", "int32"):
        for antialias, sick in (("[]", cubic), ("[0]", cubic.but(antialias=0).at(18))):
            when = "input0: [$], " + attributes(mode="[cubic]", antialias=antialias)
            yield Candidate(when, "cast the input to float32, and the result back", sick.retyped(dtype), cubic, dtype)
    for mode in ("linear", "cubic"):
        for rank in (1, 3, 5, 6):
            scales = floats(*[1] * (rank - 1), 2)
            when = "input0: {rank: [$]}, " + attributes(mode=f"[{mode}]")
            cure = "reshape the input to rank 4, with the resized axes last, and the result back"
            twin = resize.but(mode=mode)
            yield Candidate(when, cure, twin.but(input0=ones(*[2] * rank), input2=scales), twin, str(rank))
    for condition, word in (("[]", None), ("[nearest]", "nearest")):
        nearest = resize.but(mode=word)
        when = attributes(antialias="[1]", mode=condition)
        yield Candidate(when, "remove antialias", nearest.but(antialias=1).at(18), nearest)
        when = attributes(exclude_outside="[1]", mode=condition)
        yield Candidate(when, "remove exclude_outside", nearest.but(exclude_outside=1), nearest)
    linear = resize.but(mode="linear")
    for antialias, sick in (("[]", linear), ("[0]", linear.but(antialias=0).at(18))):
        when = attributes(exclude_outside="[1]", mode="[linear]", antialias=antialias)
        yield Candidate(when, "remove exclude_outside", sick.but(exclude_outside=1), linear)
    volume = samples.GRID_SAMPLE.but(input0=ones(1, 1, 2, 2, 2), input1=ones(1, 2, 2, 2, 3))
    when = "input0: {rank: [5]}, " + attributes(mode="[cubic]")
    yield Candidate(when, "use mode=linear, which changes the result", volume.but(mode="cubic"), volume)
    line = samples.GRID_SAMPLE.but(input0=ones(1, 1, 2), input1=ones(1, 2, 1))
    cure = "give the input and the grid a second spatial axis, of size 1"
    yield Candidate("input0: {rank: [3]}", cure, line, samples.GRID_SAMPLE)


def scattering() -> Iterator[Candidate]:
    for scatter in (samples.SCATTER_ND, samples.SCATTER_ELEMENTS):
        for reduction, since in (("add", 16), ("mul", 16), ("min", 18), ("max", 18)):
            twin = scatter.but(reduction=reduction).at(since)
            for dtype in PLAIN_DTYPES[1:]:
                when = "input0: [$], " + attributes(reduction=f"[{reduction}]")
                cure = "cast the data and the updates to float32, and the result back"
                if dtype == "string":
                    yield Candidate(when, "remove reduction", twin.retyped(dtype), scatter.retyped(dtype), dtype)
                else:
                    yield Candidate(when, cure, twin.retyped(dtype), twin, dtype)
    cure = "keep numbers in the cache, such as indices into a table of the strings"
    yield Candidate("input0: [string]", cure, samples.TENSOR_SCATTER.retyped("string"), samples.TENSOR_SCATTER)


def quantized() -> Iterator[Candidate]:
    twin = samples.matmul_nbits()
    for bits in (1, 2, 3, 5, 6, 7, 8):
        yield Candidate(
            attributes(bits="[$]"), "quantize again with bits=4", samples.matmul_nbits(bits), twin, str(bits)
        )
    cure = "quantize again with block_size=32"
    powers = ", ".join(str(2**exponent) for exponent in range(4, 17))
    yield Candidate(attributes(block_size=f"{{not: [{powers}]}}"), cure, samples.matmul_nbits(block_size=24), twin)
    large = samples.matmul_nbits(block_size=512)
    why = "; over 256, it fails or computes wrongly"
    yield Candidate(attributes(block_size="{min: 512}"), cure + why, large, twin, equals_twin=True)
    table = node("com.microsoft.GatherBlockQuantized", 1, ones(2, 48, dtype="int4"), samples.KEYS, ones(2, 2))
    when = attributes(block_size=f"{{not: [{powers}]}}")
    yield Candidate(when, cure, table.but(block_size=24), table.but(block_size=32))
    packed = table.but(input0=ones(2, 16, dtype="uint8"), block_size=16)
    sick = packed.but(input2=ones(2, 4), bits=2)
    yield Candidate(attributes(bits="[2]"), "quantize again with bits=4", sick, packed.but(bits=4))
    for slot, sound in (2, twin), (3, twin.but(input3=ones(2, 16, dtype="uint8"))):
        deep = sound.but(**{f"input{slot}": sound.parts[f"input{slot}"].reshape(2, -1, 1)})
        yield Candidate(f"input{slot}: {{rank: {{min: 3}}}}", "give it a row for each of the N columns", deep, sound)
    for bits in 2, 4, 8:
        sound, which = samples.matmul_nbits(bits), attributes(bits="[$]")
        for when, cure, parts in (
            (
                "input1: {rank: [1, 2]}",
                "reshape it to [N, blocks, bytes of a block]",
                {"input1": sound.parts["input1"].reshape(2, -1)},
            ),
            ("input3: [float32, float16]", "quantize again with packed zero points", {"input3": ones(2, 32)}),
            ("input4: [int32]", "quantize again without reordering the rows", {"input4": ones(1024, dtype="int32")}),
        ):
            yield Candidate(f"{when}, {which}", cure, sound.but(**parts), sound, str(bits))


def zero_points() -> Iterator[Candidate]:
    pair, scales = ones(2, dtype="uint8"), ones(2)
    product, integers, conv = samples.QLINEAR_MATMUL, samples.MATMUL_INTEGER, samples.QLINEAR_CONV
    for twin, slot, per_axis, tensor in (
        (integers, 2, {"input2": pair}, "input 'A'"),
        (product, 2, {"input1": scales, "input2": pair}, "input 'a'"),
        (product, 7, {"input6": scales, "input7": pair}, "the output"),
        (samples.CONV_INTEGER, 3, {"input3": pair}, "the weight"),
    ):
        cure = f"quantize {tensor} as a whole, with one scale and one zero point"
        yield Candidate(f"input{slot}: {{elements: {{min: 2}}}}", cure, twin.but(**per_axis), twin)
    cure = "quantize the weight symmetrically, as QInt8, or with per_channel=False"
    for operator, since in ("QLinearConv", 10), ("com.microsoft.QLinearConv", 1):
        twin = conv.named(operator, since).but(input4=scales, input5=pair)
        yield Candidate("input5: {uniform: false}", cure, twin.but(input5=np.array([1, 2], np.uint8)), twin)
    for operator, since in ("DequantizeLinear", 10), ("com.microsoft.DequantizeLinear", 1):
        bias = node(operator, since, ones(2, dtype="int32"), ones(), ones(dtype="int32"))
        when = "input2: {types: [int32], holds: {not: [0]}}"
        yield Candidate(when, "subtract the zero point from the data", bias, bias.but(input2=np.zeros((), np.int32)))
    small = node("DequantizeLinear", 19, ones(2, dtype="float8e4m3fn"), ones(), ones(dtype="float8e4m3fn"))
    when = "input2: {types: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz], holds: {not: [0]}}"
    twin = small.but(input2=np.zeros_like(small.parts["input2"]))
    yield Candidate(when, "quantize again with a zero point of 0", small, twin)


def attention() -> Iterator[Candidate]:
    standard, fused, heads = samples.ATTENTION, samples.FUSED_ATTENTION, samples.MULTI_HEAD
    yield Candidate(
        attributes(scale="{max: 0}"), "remove scale, or make it positive", standard.but(scale=0.0), standard
    )
    yield Candidate("input2: []", "give it a bias of zeros", fused.but(input2=None), fused)
    masked = fused.but(input3=ones(1, 2, 2, dtype="int32"))
    cure = "give the mask the shape [batch, sequence, total sequence]"
    yield Candidate("input3: {rank: [4]}", cure, fused.but(input3=ones(1, 1, 2, 2, dtype="int32")), masked)
    cure = "export without this fusion, or use MultiHeadAttention after RotaryEmbedding nodes"
    yield Candidate(attributes(do_rotary="[1]"), cure, fused.but(do_rotary=1), heads)
    rotary = node("RotaryEmbedding", 23, ones(1, 2, 3, 4), ones(1, 3, 1), ones(1, 3, 1), rotary_embedding_dim=2)
    when = attributes(rotary_embedding_dim="{min: 1}", num_heads="[]")
    yield Candidate(when, "set num_heads to the number of heads in input 'X'", rotary, rotary.but(num_heads=2))
    cure = "give it the query, the key and the value as three inputs of rank 3"
    yield Candidate("input0: {rank: [5]}", cure, heads.but(input0=ones(1, 2, 2, 3, 4), input1=None, input2=None), heads)
    yield Candidate("input1: {rank: [5]}", cure, heads.but(input1=ones(1, 2, 2, 2, 4), input2=None), heads)


def mixed_floats() -> Iterator[Candidate]:
    half, quantize = ones(dtype="float16"), node("QuantizeLinear", 23, ones(2), ones())
    cure = "give the scale the dtype of the input"
    yield Candidate("input0: [float32], input1: [float16]", cure, quantize.but(input1=half), quantize)
    yield Candidate("input0: [float16], input1: [float32]", cure, quantize.but(input0=half), quantize)
    dequantize = node("DequantizeLinear", 23, ones(2, dtype="int8"), ones())
    for scale, other in (("float32", "float16"), ("float16", "float32")):
        twin = dequantize.but(input1=ones(dtype=scale))
        cure = "remove output_dtype, and cast the result"
        yield Candidate(f"input1: [{scale}], output0: [{other}]", cure, twin.but(output_dtype=DTYPES[other]), twin)
    crop = samples.RESIZE.but(
        input1=floats(0, 0, 0, 0, 1, 1, 1, 1), coordinate_transformation_mode="tf_crop_and_resize"
    )
    when = "input1: [float64], " + attributes(coordinate_transformation_mode="[tf_crop_and_resize]")
    yield Candidate(when, "cast roi to float32", crop.but(input1=crop.parts["input1"].astype("float64")), crop)
    for mask, parts, causal in (
        ("input3: [float16, bool], ", {"input3": ones(3, 4)}, {}),
        ("", {"is_causal": 1}, {"is_causal": "[1]"}),
    ):
        for condition, mode in (("[]", None), ("[0]", 0)):
            twin = samples.ATTENTION_SCORES.but(qk_matmul_output_mode=mode, **parts)
            when = f"{mask}output3: [float16], {attributes(qk_matmul_output_mode=condition, **causal)}"
            yield Candidate(when, "cast its operands to float32, and its results back", twin.retyped("float16"), twin)


def classical() -> Iterator[Candidate]:
    """A table may be given in any of several forms, such as `cats_int64s` or `cats_strings`."""
    forms = ("int64s", "ints", "strings", "floats", "tensor", "as_tensor")
    for sample in samples.CLASSICAL:
        known = onnx.defs.get_schema(sample.operator, 4, "ai.onnx.ml").attributes
        twin = sample.named(f"ai.onnx.ml.{sample.operator}")
        for name in sorted(sample.parts.keys() - sample.inputs().keys()):
            stem = name.rpartition("_")[0] if name.endswith(forms) else name
            others = {f"{stem}_{form}" for form in forms} & (known.keys() - sample.parts.keys())
            absent = [name, *sorted(others)]
            when = attributes(**dict.fromkeys(absent, "[]"))
            yield Candidate(when, f"set {' or '.join(absent)}", twin.but(**{name: None}), twin)


def out_of_range() -> Iterator[Candidate]:
    """Values to which the specification gives no meaning, though it states no limit."""
    trees, grams = samples.TREE_ENSEMBLE, samples.TF_IDF
    for sample, name, condition, wrong, right, cure in (
        (node("RegexFullMatch", 20, ones(2, dtype="string")), "pattern", "[]", None, "a", "set pattern"),
        (trees, "n_targets", "[]", None, 1, "set n_targets"),
        (trees, "n_targets", "{max: 0}", 0, 1, "set n_targets to the number of targets"),
        (trees, "aggregate_function", "{not: {min: 0, max: 3}}", 4, 1, "use 0, 1, 2 or 3"),
        (trees, "post_transform", "{not: {min: 0, max: 4}}", 5, 0, "use 0, 1, 2, 3 or 4"),
        (grams, "min_gram_length", "{max: 0}", 0, 1, "make min_gram_length positive"),
        (grams, "max_skip_count", "{max: -1}", -1, 0, "use 0 to skip nothing"),
    ):
        yield Candidate(attributes(**{name: condition}), cure, sample.but(**{name: wrong}), sample.but(**{name: right}))
    scores = samples.ATTENTION_SCORES
    when = "output3: [float32, float16], " + attributes(qk_matmul_output_mode="{not: {min: -1, max: 3}}")
    yield Candidate(when, "use 0, 1, 2 or 3", scores.but(qk_matmul_output_mode=4), scores)
    when = attributes(pool_int64s="[]", pool_strings="[]")
    yield Candidate(when, "set pool_int64s or pool_strings", grams.but(pool_int64s=None), grams)


def others() -> Iterator[Candidate]:
    inverse = samples.DFT.but(inverse=1)
    cure = "complete the spectrum with its conjugate half, and remove onesided"
    yield Candidate(attributes(inverse="[1]", onesided="[1]"), cure, inverse.but(onesided=1), inverse)
    for whole in (
        node("QuantizeLinear", 21, ones(2, 2), ones()),
        node("DequantizeLinear", 21, ones(2, 2, dtype="int8"), ones()),
    ):
        when = "input1: {rank: [0, 1], elements: [1]}, " + attributes(block_size="{min: 1}")
        yield Candidate(
            when, "remove block_size, since one scale serves the whole tensor", whole.but(block_size=2), whole
        )


def candidates() -> Iterator[Candidate]:
    for family in (
        recurrent,
        windows,
        resizing,
        scattering,
        quantized,
        zero_points,
        attention,
        mixed_floats,
        classical,
        out_of_range,
        others,
    ):
        yield from family()
