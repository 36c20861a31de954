"""The targets that were read from source. Each expected verdict is that of onnx-tensorrt's parser, or of the provider's
builders in ONNX Runtime, at the commit that the target's file names."""

from dataclasses import dataclass

from support.build import ID, external, function, graph, model, node, tensor
from support.case import MODELS, Case
from support.wire import field

RELEASES = ["8.5", "8.6", "10.1", "10.3", "10.7", "10.16", "11.1"]
COREML, QNN = "onnxruntime-coreml-1.24", "onnxruntime-qnn-2.0"
CUDA, DIRECTML = "onnxruntime-cuda-1.30", "onnxruntime-directml-1.24"
MICROSOFT = "com.microsoft"


def tensorrt(first="8.5", last="11.1"):
    return [f"tensorrt-{release}" for release in RELEASES[RELEASES.index(first) : RELEASES.index(last) + 1]]


@dataclass
class Stored:
    kind: str
    values: list | None = None


class Copied(Stored):
    """A weight that passes through Identity."""


def ints(*values, form=Stored):
    return form(f"int64[{len(values)}]", list(values))


def reals(*values, form=Stored):
    return form(f"float32[{len(values)}]", list(values))


def scalar(value, form=Stored):
    return form({int: "int64[]", float: "float32[]", bool: "bool[]"}[type(value)], [value])


def one(op, *operands, opset=17, outputs="y", **attributes):
    """A node named n. An operand is the type of an input, the shape of a float32 one, a weight, or None."""
    inputs, weights, nodes = {}, [], []
    names = ["" if operand is None else f"x{slot}" for slot, operand in enumerate(operands)]
    for name, operand in zip(names, operands, strict=True):
        if isinstance(operand, str):
            inputs[name] = "float32" + operand if operand.startswith("[") else operand
        elif isinstance(operand, Copied):
            weights.append(tensor(f"{name}_stored", operand.kind, operand.values))
            nodes.append(node("Identity", f"{name}_stored", name))
        elif operand:
            weights.append(tensor(name, operand.kind, operand.values))
    nodes.append(node(op, names, [name.strip() for name in outputs], name="n", **attributes))
    main = graph(nodes, inputs, dict.fromkeys(outputs.replace(" ", "")), weights)
    return model(main, opset={"": opset} | {each: 1 for each in [attributes.get("domain")] if each})


def pair(op, operands, right, wrong, **shared):
    """Two nodes. `right` and `wrong` hold attributes by name, and operands by slot, in which they differ."""

    def build(changes):
        slots = dict(enumerate(operands)) | {key: value for key, value in changes.items() if isinstance(key, int)}
        named = {key: value for key, value in changes.items() if isinstance(key, str)}
        return one(op, *map(slots.get, range(max(slots, default=-1) + 1)), **shared | named)

    return op, build(right), build(wrong)


def recurrent(op, directions=1):
    rows = 4 * {"RNN": 1, "GRU": 3, "LSTM": 4}[op]
    return ["[2,2,3]", Stored(f"float32[{directions},{rows},3]"), Stored(f"float32[{directions},{rows},4]")]


IMAGE, VOLUME, MATRIX, HEADS = "[1,2,6,6]", "[1,2,6,6,6]", "[2,3]", "[1,2,3,4]"
KERNEL, CHANNELS, THREE = Stored("float32[2,2,3,3]"), reals(1.0, 1.0), reals(1.0, 1.0, 1.0)
WINDOW, HIDDEN = {"kernel_shape": [2, 2]}, {"hidden_size": 4}
NORMALIZED = [IMAGE, *[CHANNELS] * 4]
DOUBLED = [IMAGE, None, reals(1.0, 1.0, 2.0, 2.0)]
GRID = [IMAGE, "[1,3,3,2]"]
SCATTERED = ["[4]", "int64[2,1]", "[2]"]
QUANTIZED = [MATRIX, scalar(0.5), Stored("int8[]")]
SIGNAL = ["[1,16,1]", scalar(4), Stored("float32[4]"), scalar(4)]
CACHE = [HEADS, "[1,2,1,4]"]
GATES = {"RNN": ["Tanh"], "GRU": ["Sigmoid", "Tanh"], "LSTM": ["Sigmoid", "Tanh", "Tanh"]}
REDUCTIONS = ["L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "Sum", "SumSquare"]
RANDOM = [("RandomNormal", [], {"shape": [2]}), ("RandomUniform", [], {"shape": [2]}),
          ("RandomNormalLike", [MATRIX], {}), ("RandomUniformLike", [MATRIX], {})]  # fmt: skip
SCANNED = {"num_scan_inputs": 1, "body": graph([node("Neg", "a", "b")], {"a": "float32[3]"}, {"b": "float32[3]"})}
TRANSFORM = "coordinate_transformation_mode"
ALL, EIGHT, TEN = tensorrt(), tensorrt(last="8.6"), tensorrt("10.1")

# The releases that refuse the second node, words of the finding, and the two nodes.
REFUSED = [
    (EIGHT, "zero point", pair("QuantizeLinear", QUANTIZED, {}, {2: None})),
    (EIGHT, "zero point", pair("DequantizeLinear", ["int8[2]", *QUANTIZED[1:]], {}, {2: None})),
    (ALL, "symmetric", pair("QuantizeLinear", QUANTIZED, {}, {2: Stored("uint8[]")})),
    (tensorrt(last="10.7"), "exponent", pair("Pow", [MATRIX], {1: scalar(2.0)}, {1: scalar(2)})),
    *[(tensorrt("10.16"), words, pair("Attention", [HEADS] * 3, {}, wrong, opset=24)) for words, wrong in [
        ("past_key", {4: HEADS, 5: HEADS, "outputs": "ykv"}), ("nonpad", {6: "int64[1]"}),
        ("first output", {"outputs": "y  q"}), ("softcap", {"softcap": 30.0}),
        ("softmax_precision", {"softmax_precision": 1})]],
    (TEN, "ScatterElements", pair("ScatterND", SCATTERED, {}, {"reduction": "add"})),
    (tensorrt("10.1", "10.7"), "default", pair("ScatterND", SCATTERED, {}, {"reduction": "none"})),
    (ALL, "5 indices", pair("ScatterElements", ["[4]"], {1: "int64[4]", 2: "[4]"}, {1: "int64[5]", 2: "[5]"})),
    (ALL, "Indices", pair("MaxPool", [IMAGE], {}, {"outputs": "yi"}, **WINDOW)),
    (ALL, "dilations", pair("MaxPool", [IMAGE], {"dilations": [1, 1]}, {"dilations": [1, 2]}, **WINDOW)),
    *[(TEN, "dilations", pair(op, [IMAGE], {}, {"dilations": [2, 2]}, opset=19, **WINDOW))
      for op in ("AveragePool", "LpPool")],
    *[(ALL, "3 axes", pair(op, [IMAGE], WINDOW, {0: "[1,1,2,2,2,2]", "kernel_shape": [1] * 4}))
      for op in ("AveragePool", "MaxPool")],
    (ALL, "p=3", pair("LpPool", [IMAGE], {"p": 1}, {"p": 3}, **WINDOW)),
    (ALL, "3 axes", pair("ConvTranspose", [IMAGE, KERNEL], {}, dict.fromkeys((0, 1), "[1,1,2,2,2,2]"))),
    (tensorrt("8.6"), "InvStdDev", pair("LayerNormalization", [MATRIX, THREE], {}, {"outputs": "ym"})),
    (tensorrt("8.6"), "InvStdDev", pair("LayerNormalization", [MATRIX, THREE], {}, {"outputs": "y d"})),
    (ALL, "eval", pair("BatchNormalization", NORMALIZED, {}, {"training_mode": 1, "outputs": "ymv"})),
    (ALL, "eval", pair("BatchNormalization", NORMALIZED, {}, {"outputs": "yabcd"}, opset=13)),
    (ALL, "eval", pair("Dropout", [MATRIX, scalar(0.5)], {2: scalar(False)}, {2: scalar(True)})),
    (ALL, "eval", pair("Dropout", [MATRIX, scalar(0.5)], {}, {2: "bool[]"})),
    (EIGHT, "Mul and Add", pair("InstanceNormalization", NORMALIZED[:3], {}, {1: "[2]"})),
    (EIGHT, "Mul and Add", pair("InstanceNormalization", NORMALIZED[:3], {}, {2: "[2]"})),
    (EIGHT, "rank 3", pair("InstanceNormalization", NORMALIZED[:3], {}, {0: "[1,2,2,2,2,2]"})),
    (tensorrt("10.16"), "last axis", pair("GroupNormalization", NORMALIZED[:3], {}, {0: "[1,2]"}, num_groups=2,
                                          opset=21)),
    (TEN, "antialias", pair("Resize", DOUBLED, {"antialias": 0}, {"antialias": 1}, mode="linear", opset=18)),
    (TEN, "final sizes", pair("Resize", [MATRIX, None, None, ints(4, 4)], {},
                              {"keep_aspect_ratio_policy": "not_larger"}, opset=18)),
    (ALL, "GridSample", pair("Resize", DOUBLED, {},
                             {1: reals(*[0.0] * 4, *[1.0] * 4), TRANSFORM: "tf_crop_and_resize"})),
    (TEN, "half_pixel", pair("Resize", DOUBLED, {}, {TRANSFORM: "half_pixel_symmetric"}, opset=19)),
    (ALL, "round_prefer_ceil", pair("Resize", [IMAGE, Stored("float32[0]"), DOUBLED[2]], {}, {"nearest_mode": "floor"},
                                    opset=11, **{TRANSFORM: "tf_half_pixel_for_nn"})),
    (ALL, "last 3", pair("Resize", DOUBLED, {2: reals(1.0, 2.0, 2.0, 2.0)}, {2: reals(2.0, 1.0, 1.0, 1.0)},
                         mode="linear")),
    (ALL, "last 3", pair("Resize", DOUBLED, {}, {0: VOLUME, 2: reals(1.0, 2.0, 1.0, 1.0, 1.0)}, mode="linear")),
    (ALL, "last 2", pair("Resize", DOUBLED, {}, {2: reals(1.0, 2.0, 2.0, 1.0)}, mode="cubic")),
    (TEN, "every axis", pair("Resize", [IMAGE, None], {2: reals(2.0, 2.0)}, {2: "[2]"}, axes=[2, 3], opset=18)),
    (ALL, "small letters", pair("Einsum", [MATRIX], {"equation": "ij->ji"}, {"equation": "iJ->Ji"})),
    (ALL, "initializer", pair("ReduceSum", [MATRIX], {1: ints(1)}, {1: ints(1, form=Copied)})),
    *[(TEN, "initializer", pair(f"Reduce{kind}", [MATRIX], {1: ints(1)}, {1: "int64[1]"}, opset=18))
      for kind in REDUCTIONS],
    (ALL, "squeeze(dim)", pair("Squeeze", ["[batch,1]"], {1: ints(1)}, {})),
    (ALL, "squeeze(dim)", pair("Squeeze", ["[batch,1]"], {"axes": [1]}, {}, opset=11)),
    (ALL, "squeeze(dim)", pair("Squeeze", [], {0: "[2,1]"}, {0: "[batch,1]"})),
    *[(tensorrt(last="10.3"), "initializer", pair(op, ["[2,1]"], {1: ints(1)}, {1: ints(1, form=Copied)}))
      for op in ("Squeeze", "Unsqueeze")],
    *[(tensorrt("10.7"), "constant", pair(op, ["[2,1]"], {1: ints(1, form=Copied)}, {1: "int64[1]"}))
      for op in ("Squeeze", "Unsqueeze")],
    (tensorrt(last="10.1"), "initializer", pair("Slice", [MATRIX, ints(0), ints(1)], {3: ints(1)}, {3: "int64[1]"})),
    (tensorrt(last="10.7"), "initializer", pair("CumSum", [MATRIX], {1: scalar(0)}, {1: scalar(0, Copied)})),
    (tensorrt("10.16"), "constant", pair("CumSum", [MATRIX], {1: scalar(0, Copied)}, {1: "int64[]"})),
    (ALL, "depth", pair("OneHot", ["int64[2]", scalar(3), reals(0.0, 1.0)], {}, {1: "int64[]"})),
    (ALL, "3840", pair("TopK", ["[5000]"], {1: ints(3840)}, {1: ints(3841)}, outputs="yi")),
    (ALL, "3840", pair("TopK", ["[5000]"], {"k": 3840}, {"k": 3841}, outputs="yi", opset=9)),
    (["tensorrt-8.5"], "initializer", pair("TopK", ["[9]"], {1: ints(2)}, {1: "int64[1]"}, outputs="yi")),
    (TEN, "rank 4", pair("GridSample", GRID, {}, {0: VOLUME, 1: "[1,3,3,3,3]"}, opset=20)),
    (ALL, "int32", pair("Relu", [MATRIX], {}, {0: "int32[2]"})),
    (ALL, "float16", pair("Range", [], dict.fromkeys(range(3), "[]"), dict.fromkeys(range(3), "float16[]"), opset=17)),
    *[(tensorrt("10.7"), "bfloat16", pair(op, [IMAGE], {}, {0: "bfloat16" + IMAGE}, opset=22, **more))
      for op, more in [("HardSwish", {}), ("LpNormalization", {}), ("LpPool", WINDOW), ("GlobalLpPool", {})]],
    (ALL, "fixed shape", pair("EyeLike", [MATRIX], {}, {0: "[n,3]"})),
    (TEN, "Pad node", pair("DeformConv", [IMAGE, KERNEL, "[1,18,6,6]"], {"pads": [1] * 4}, {"pads": [0, 0, 2, 2]},
                           opset=19)),
    (TEN, "2 axes", pair("DeformConv", [IMAGE, KERNEL, "[1,18,4,4]"], {},
                         {0: VOLUME, 1: "[2,2,1,1,1]", 2: "[1,3,6,6,6]"}, opset=19)),
    (ALL, "input_forget", pair("LSTM", recurrent("LSTM"), {}, {"input_forget": 1}, **HIDDEN)),
    *[(ALL, "each direction", pair(op, recurrent(op, 2), {"activations": gates * 2},
                                   {"activations": [*gates, *gates[:-1], "Relu"]}, direction="bidirectional", **HIDDEN))
      for op, gates in GATES.items()],
    (EIGHT, "at least 0", pair("Pad", ["[4]"], {1: "int64[2]"}, {1: ints(1, -1)})),
    (EIGHT, "at least 0", pair("Pad", ["[4]"], {"pads": [1, 0]}, {"pads": [1, -1]}, opset=10)),
    (EIGHT, "every axis", pair("Pad", ["[4]", ints(1, 1)], {}, {3: ints(0), "opset": 18})),
    (EIGHT, "Concat", pair("Pad", ["[4]", ints(1, 1)], {"mode": "edge"}, {"mode": "wrap", "opset": 19})),
    *[(TEN, "opset 9", pair(op, [MATRIX, "[3]"], {}, {"broadcast": 1, "opset": 6}))
      for op in ("Add", "Sub", "Mul", "Div")],
    (ALL, "opset 9", ("Scan", one("Scan", MATRIX, **SCANNED), one("Scan", "int64[1]", "[1,2,3]", opset=8, **SCANNED))),
    (ALL, "last axis", pair("InstanceNormalization", NORMALIZED[:3], {}, {0: "[1,2]"})),
    (tensorrt("10.1", "10.3"), "every axis", pair("Pad", ["[4]", ints(1, 1)], {}, {3: "int64[1]"}, opset=18)),
    *[(TEN, "float32", pair(op, operands, {"dtype": ID["float16"]}, {"dtype": ID["float64"]}, **more))
      for op, operands, more in RANDOM],
    *[(tensorrt(last="10.7"), "attribute", pair(op, operands, {}, {0: THREE})) for op, operands, _ in RANDOM[2:]],
    *[(tensorrt("10.7"), "output_datatype", pair(f"{kind}Window", [scalar(8)], {}, {"output_datatype": ID["float16"]}))
      for kind in ("Blackman", "Hamming", "Hann")],
    *[(tensorrt("10.7"), words, pair("STFT", SIGNAL, {}, wrong, onesided=0)) for words, wrong in [
        ("frame_step", {1: "int64[]"}), ("window", {2: "[4]"}), ("frame_length", {3: "int64[]"}),
        ("give frame_length", {2: None, 3: None}), ("imaginary", {0: "[2,16,2]"})]],
    *[(tensorrt("10.16"), words, pair("TensorScatter", CACHE, {"axis": 2}, wrong, opset=24)) for words, wrong in [
        ("heads", {0: "[1,3,4]", 1: "[1,1,4]"}), ("transpose", {1: "[1,1,3,4]", "axis": 1}),
        ("Mod", {"mode": "circular"})]],
    (EIGHT, "fill", pair("ConstantOfShape", [ints(2)], {}, {"value": tensor(None, "uint8[1]")})),
    (["tensorrt-8.5"], "float32 first", pair("Cast", ["uint8[2]"], {"to": ID["float32"]}, {"to": ID["int32"]})),
    (["tensorrt-8.5"], "float32 first", pair("Cast", ["[2]"], {}, {0: "int32[2]"}, to=ID["uint8"])),
    (["tensorrt-8.5"], "rank 3", pair("Trilu", [MATRIX], {}, {0: IMAGE}, upper=1)),
]  # fmt: skip

# The same, where the second node parses and computes something else.
MISREAD = [
    (TEN, "nearest", pair("GridSample", GRID, {"mode": "nearest"}, {"mode": "linear"}, opset=20)),
    (TEN, "nearest", pair("GridSample", GRID, {"mode": "bicubic", "opset": 16}, {"mode": "cubic", "opset": 20})),
    (ALL, "upper=1", pair("Trilu", [MATRIX], {"upper": 1}, {})),
    *[(ALL, "layout=0", pair(op, recurrent(op), {"layout": 0}, {"layout": 1}, **HIDDEN)) for op in GATES],
    (EIGHT, "overwrites", pair("ScatterND", SCATTERED, {"reduction": "none"}, {"reduction": "add"})),
    (EIGHT, "overwrites", pair("ScatterElements", ["[4]", "int64[2]", "[2]"], {}, {"reduction": "mul"})),
    (EIGHT, "whole shape", pair("Shape", [IMAGE], {"start": 0}, {"start": 1})),
    (EIGHT, "whole shape", pair("Shape", [IMAGE], {}, {"end": 1})),
    (EIGHT, "antialias", pair("Resize", DOUBLED, {}, {"antialias": 1, "opset": 18}, mode="linear")),
    (EIGHT, "final sizes", pair("Resize", [MATRIX, None, None, ints(4, 4)], {},
                                {"keep_aspect_ratio_policy": "not_smaller", "opset": 18})),
    *[(["tensorrt-8.5"], "every axis", pair(f"Reduce{kind}", [MATRIX], {"axes": [1]}, {1: ints(1), "opset": 18}))
      for kind in ("L2", "LogSumExp", "Max", "Mean", "Min", "Prod", "SumSquare")],
]  # fmt: skip

# The providers that leave the second node to the CPU.
FALLS_BACK = [
    ([CUDA, COREML], "crop", pair("ConvTranspose", [IMAGE, KERNEL], {"pads": [1] * 4}, {"pads": [0, 0, 1, 1]})),
    ([CUDA, COREML], "auto_pad", pair("ConvTranspose", [IMAGE, KERNEL], {"auto_pad": "VALID"},
                                      {"auto_pad": "SAME_UPPER"})),
    *[([CUDA, QNN] + [COREML] * (op == "ArgMax"), "select_last_index", pair(op, [MATRIX], {}, {"select_last_index": 1}))
      for op in ("ArgMax", "ArgMin")],
    *[([CUDA], "linear_before_reset", pair("GRU", recurrent("GRU"), {"linear_before_reset": 1}, wrong, **HIDDEN))
      for wrong in ({}, {"linear_before_reset": 0})],
    ([CUDA], "input_forget", pair("LSTM", recurrent("LSTM"), {}, {"input_forget": 1}, **HIDDEN)),
    ([CUDA], "peepholes", pair("LSTM", recurrent("LSTM"), {}, {7: Stored("float32[1,12]")}, **HIDDEN)),
    *[([CUDA], next(iter(wrong)), pair(op, recurrent(op), {"activations": gates}, wrong, **HIDDEN,
                                       **{"linear_before_reset": 1} if op == "GRU" else {}))
      for op, gates in GATES.items()
      for wrong in ({"activations": [*gates[:-1], "Relu"]}, {"clip": 3.0}, {"activation_alpha": [1.0]},
                    {"activation_beta": [1.0]})],
    ([QNN], "clip", pair("LSTM", recurrent("LSTM"), {}, {"clip": 3.0}, **HIDDEN)),
    ([COREML], "int32", pair("Add", ["int64[2]"] * 2, {}, dict.fromkeys((0, 1), "int32[2]"))),
    ([COREML], "HardSigmoid", ("HardSigmoid", one("Sigmoid", MATRIX), one("HardSigmoid", MATRIX))),
    ([COREML], "LSTM", ("LSTM", one("Tanh", MATRIX), one("LSTM", *recurrent("LSTM"), **HIDDEN))),
    ([QNN], "ReduceProd", ("ReduceProd", one("ReduceSum", MATRIX), one("ReduceProd", MATRIX))),
    ([COREML, QNN], "dilations", pair("MaxPool", [IMAGE], {}, {"dilations": [1, 2]}, **WINDOW)),
    ([COREML, QNN], "Indices", pair("MaxPool", [IMAGE], {}, {"outputs": "yi"}, **WINDOW)),
    ([COREML, DIRECTML], "storage_order", pair("MaxPool", [IMAGE], {}, {"storage_order": 1}, **WINDOW)),
    ([COREML, QNN], "rank", pair("GlobalMaxPool", [IMAGE], {}, {0: VOLUME})),
    ([COREML, QNN], "constant", pair("BatchNormalization", NORMALIZED, {}, {3: "[2]"})),
    ([COREML, QNN], "constant", pair("Clip", [MATRIX], {1: scalar(0.0, Copied)}, {1: "[]"})),
    ([COREML, QNN], "constant", pair("Slice", [MATRIX, ints(0), ints(1)], {}, {2: "int64[1]"})),
    ([COREML, QNN], "alpha", pair("Gemm", [MATRIX, Stored("float32[3,2]")], {"alpha": 1.0}, {"alpha": 2.0})),
    ([COREML, QNN, DIRECTML], "Mean", pair("LayerNormalization", [MATRIX, THREE], {}, {"outputs": "ym"})),
    ([COREML], "16384", pair("Conv", ["[1,2,3,16384]", KERNEL], {}, {0: "[1,2,3,16385]"})),
    ([COREML], "Squeeze", pair("Gather", [MATRIX], {1: ints(0)}, {1: scalar(0)})),
    ([COREML], "vector", pair("MatMul", [MATRIX, "[3,1]"], {}, {1: "[3]"})),
    ([COREML], "vector", pair("MatMul", ["[1,2]", MATRIX], {}, {0: "[2]"})),
    ([COREML], "one input", pair("Concat", [MATRIX], {1: MATRIX}, {}, axis=0)),
    ([COREML], "one part", pair("Split", [MATRIX], {"outputs": "yz"}, {})),
    ([COREML], "'data'", pair("Reshape", [MATRIX, ints(-1)], {}, {0: "[batch,3]"})),
    ([COREML], "fixed shape", pair("DepthToSpace", ["[n,4,2,2]"], {}, {"mode": "CRD"}, blocksize=2)),
    ([COREML], "padding_mode", pair("GridSample", GRID, {"align_corners": 1}, {}, padding_mode="reflection")),
    ([COREML], "Resize", pair("Resize", DOUBLED, {"nearest_mode": "floor", TRANSFORM: "asymmetric"}, {})),
    ([COREML, DIRECTML], "mode", pair("Resize", DOUBLED, {"mode": "linear"}, {"mode": "cubic"})),
    ([QNN], "Reshape", pair("LayerNormalization", ["[2,1,3]", THREE], {"axis": 2}, {"axis": 1})),
    ([QNN], "dilations", pair("ConvTranspose", [IMAGE, KERNEL], {}, {"dilations": [1, 2]})),
    ([QNN], "left out", pair("Max", [MATRIX] * 2, {}, {2: MATRIX})),
    *[([QNN], "one input", pair(op, [MATRIX], {1: MATRIX}, {})) for op in ("Max", "Mean", "Min", "Sum")],
    *[([QNN], "Reshape", pair(op, ["[2,1,3]", THREE], {"axis": -1}, {"axis": -2}, opset=23))
      for op in ("RMSNormalization", "SimplifiedLayerNormalization")],
    ([QNN], "reverse", pair("CumSum", [MATRIX, scalar(0)], {}, {"reverse": 1})),
    ([QNN], "output_half_pixel", pair("RoiAlign", [IMAGE, "[1,4]", "int64[1]"], {TRANSFORM: "output_half_pixel"}, {},
                                      sampling_ratio=2)),
    ([DIRECTML], "opset 21", pair("Conv", [IMAGE, KERNEL], {"opset": 21}, {"opset": 22})),
    ([DIRECTML], "float64", pair("MatMul", ["[2,2]"] * 2, {}, dict.fromkeys((0, 1), "float64[2,2]"))),
    ([DIRECTML], "int64", pair("NonZero", ["int32[2]"], {}, {0: "int64[2]"})),
    *[([DIRECTML], "inv_std_var", pair(op, ["[1,2,3]", "[1,2,3]", THREE], {}, {"outputs": "ym"}, domain=MICROSOFT))
      for op in ("SkipLayerNormalization", "SkipSimplifiedLayerNormalization")],
    ([DIRECTML], "one dtype", pair("BatchNormalization", NORMALIZED, {}, {0: "float16" + IMAGE})),
    ([DIRECTML], "inference", pair("BatchNormalization", NORMALIZED, {}, {"training_mode": 1, "outputs": "ymv"})),
]  # fmt: skip


class SourceCase(Case):
    def verdicts(self, built, targets):
        """The errors and warnings of each target, but for the warning that int64 is narrowed."""
        result = self.check(built, "--target", ",".join(targets))
        self.assertEqual(result.stderr, "")
        entries = result.json["models"]
        self.assertEqual([entry["target"] for entry in entries], targets)
        return [
            [each for each in entry["findings"] if each["severity"] != "note" and each["rule"] != "converted-dtype"]
            for entry in entries
        ]

    def assert_taken(self, built, targets):
        self.assertEqual(self.verdicts(built, targets), [[]] * len(targets))

    def assert_found(self, built, targets, severity, words, rule=None):
        """The worst finding has this severity, and the text report these words."""
        for target, findings in zip(targets, self.verdicts(built, targets), strict=True):
            rules = {finding["rule"] for finding in findings if finding["severity"] == severity}
            self.assertTrue(rule in rules if rule else rules, (target, findings))
            text = self.cli("check", "model.onnx", "--target", target)
            self.assert_exit(text, int(severity == "error"))
            self.assertIn(words, " ".join(text.stdout.split()))

    def assert_pairs(self, rows, severity, rule=None):
        for targets, words, (op, right, wrong) in rows:
            with self.subTest(op=op, words=words):
                self.assert_taken(right, targets)
                self.assert_found(wrong, targets, severity, words, rule)


def choice(condition, squeezed):
    """Silero VAD's pattern: one branch removes an axis, and the other does not."""
    first = node("Squeeze", ["x", "axes"], "t") if squeezed else node("Neg", "x", "t")
    branches = {
        "then_branch": graph([first], (), {"t": None}),
        "else_branch": graph([node("Identity", "x", "e")], (), {"e": None}),
    }
    weights = [tensor("axes", "int64[1]", [1]), tensor("stored", "bool[]", [True])]
    inputs = {"x": "float32[2,1]", "fed": "bool[]"}
    return model(graph([node("If", condition, "y", name="n", **branches)], inputs, {"y": None}, weights), opset=17)


class TensorRT(SourceCase):
    def test_what_the_parser_refuses_is_an_error(self):
        self.assert_pairs(REFUSED, "error")

    def test_what_the_parser_misreads_is_a_warning(self):
        self.assert_pairs(MISREAD, "warning", "unsupported-operand")

    def test_a_release_takes_what_its_changelog_adds(self):
        for first, built in [
            ("8.6", one("LayerNormalization", MATRIX, THREE)),
            ("8.6", one("TopK", "int32[9]", "int64[1]", outputs="yi")),
            ("10.1", one("QuantizeLinear", *QUANTIZED[:2], Stored("float8e4m3fn[]"), opset=19)),
            ("10.3", one("Slice", MATRIX, ints(0), ints(1), "int64[1]")),
            ("10.7", one("Unsqueeze", MATRIX, ints(0, form=Copied))),
            ("10.7", one("STFT", *SIGNAL)),
            ("10.16", one("Pow", "int32[2]", scalar(2))),
            ("10.16", one("GroupNormalization", *NORMALIZED[:3], num_groups=2, opset=21)),
            ("10.16", one("RMSNormalization", MATRIX, THREE, opset=23)),
            ("11.1", one("Swish", MATRIX, opset=24)),
        ]:
            with self.subTest(first):
                self.assert_taken(built, tensorrt(first))
                self.assert_found(built, [ALL[RELEASES.index(first) - 1]], "error", "")

    def test_the_branches_of_an_if_need_one_rank_unless_its_condition_is_stored(self):
        self.assert_found(choice("fed", squeezed=True), ALL, "error", "rank")
        self.assert_taken(choice("fed", squeezed=False), ALL)
        self.assert_taken(choice("stored", squeezed=True), ALL)

    def test_the_parser_takes_more_than_its_table_lists(self):
        for name, built in {
            "NonZero on bool": one("NonZero", "bool[4]"),
            "NonZero on int64": one("NonZero", "int64[4]"),
            "Clip on int64": one("Clip", "int64[4]", scalar(0), scalar(9)),
            "a copied zero point": one("DequantizeLinear", Stored("int8[2]"), scalar(0.5), Copied("int8[]")),
            "a uint8 weight": one("Cast", Stored("uint8[2]"), to=ID["float32"]),
            "a uint8 table": one("Gather", Stored("uint8[2]"), ints(0)),
            "no limit on boxes": one("NonMaxSuppression", "[1,3,4]", "[1,1,3]", ints(2**63 - 1)),
            "another domain": one("DequantizeLinear", Stored("int8[2]"), *QUANTIZED[1:], domain=MICROSOFT),
        }.items():
            with self.subTest(name):
                self.assert_taken(built, ALL)

    def test_a_dtype_that_onnx_allows_only_later_is_left_to_the_parser(self):
        conv = one("Conv", "bfloat16" + IMAGE, Stored("bfloat16[2,2,3,3]"))
        self.assert_found(conv, TEN, "warning", "opset 22 takes it", "invalid-node")
        self.assert_found(conv, ["onnx", "onnxruntime-cpu-1.30"], "error", "opset 22 takes it", "invalid-node")
        self.assert_found(one("Relu", "int32[2]", opset=13), ALL, "error", "no kernel", "unsupported-operand")
        self.assert_found(one("Gather", MATRIX, "[2]"), ALL, "error", "no later opset", "invalid-node")

    def test_what_only_the_closed_builder_decides_is_not_judged(self):
        for targets, built in [
            (ALL, one("CumSum", "int64[4]", scalar(0))),
            (ALL, one("Equal", "bool[4]", "bool[4]")),
            (ALL, one("Pad", "bool[4]", ints(1, 1))),
            (ALL, one("ScatterND", "bool[4]", "int64[2,1]", "bool[2]")),
            (tensorrt("10.1", "10.3"), one("Pad", "[4]", ints(1, -1))),
            (EIGHT, one("ReduceProd", "int64[4]")),
            (EIGHT, one("Einsum", MATRIX, equation="...i->...")),
        ]:
            self.assert_found(built, targets, "warning", "not judged")

    def test_plugins_and_own_operators_come_and_go_with_the_releases(self):
        for op, targets in {
            "EfficientNMS_TRT": ALL,
            "MultiscaleDeformableAttnPlugin_TRT": ALL,
            "ModulatedDeformConv2d": tensorrt("8.6"),
            "BatchedNMSDynamic_TRT": tensorrt(last="10.16"),
            "TRT_FP8QuantizeLinear": TEN,  # 8.6 parses it, but its header says that float8 "is not supported yet"
            "TRT_INT4DequantizeLinear": TEN,
            "TRT_MXFP8DynamicQuantize": tensorrt("10.16"),
            "TRT_MoE": tensorrt("11.1"),
            "MyPlugin_TRT": [],
        }.items():
            for domain in ("", "trt"):
                main = graph([node(op, ["x", "x"], "y", domain=domain)], {"x": "float32[2]"}, {"y": None})
                with self.subTest(op=op, domain=domain):
                    entries = self.check(model(main, opset=17), "--target", ",".join(ALL)).json["models"]
                    self.assertEqual([entry["target"] for entry in entries if entry["status"] == "pass"], targets)

    def test_an_operator_of_onnx_runtime_is_not_taken_for_its_namesake(self):
        built = one("Attention", "[1,2,4]", "[4,12]", "[12]", domain=MICROSOFT, num_heads=2)
        self.assert_found(built, ALL, "error", "Attention", "unsupported-operator")
        built = one("CropAndResize", IMAGE, "[1,4]", "int32[1]", "int32[2]", domain=MICROSOFT)
        self.assert_found(built, ALL, "error", "CropAndResize", "unsupported-operator")

    def test_an_opset_outside_the_documented_range_is_a_warning(self):
        self.assert_found(one("Relu", MATRIX, opset=25), ALL, "warning", "opset 25", "opset-version")

    def test_a_gate_on_the_opset_still_fails(self):
        policy = "extends: tensorrt-8.6\nlimits: {opsets: {ai.onnx: 17}}\n"
        self.assert_exit(self.check(one("Relu", MATRIX, opset=18), policy=policy), 1)

    def test_the_parser_sorts_the_nodes(self):
        nodes = [node("Neg", "t", "y"), node("Relu", "x", "t")]
        self.assert_taken(model(graph(nodes, {"x": "float32[2]"}, {"y": None}), opset=17), ALL)

    def test_local_functions_came_after_8_6(self):
        body = function("local", "F", "a", "b", [node("Relu", "a", "b")], opset=17)
        main = graph([node("F", "x", "y", domain="local")], {"x": "float32[2]"}, {"y": None})
        built = model(main, opset={"": 17, "local": 1}, functions=[body])
        self.assert_taken(built, TEN)
        self.assert_found(built, EIGHT, "error", "F")

    def test_an_unknown_key_of_external_data_fails_the_parse(self):
        self.write("weights.bin", bytes(8))
        weight = external("w", "float32[2]", "weights.bin") + field(13, field(1, "basepath") + field(2, "."))
        built = model(graph([node("Relu", "w", "y")], (), {"y": None}, [weight]), opset=17)
        self.assert_found(built, ALL, "error", "external_data", "external-portability")


def weighted(op, dtype, value):
    return one(op, f"{dtype}[1]", Stored(f"{dtype}[1]", [value]))


class Providers(SourceCase):
    def test_what_a_provider_declines_falls_back(self):
        self.assert_pairs(FALLS_BACK, "warning", "cpu-fallback")

    def test_what_the_cpu_cannot_take_either_is_an_error(self):
        built = one("ConvTranspose", "float64" + IMAGE, Stored("float64[2,2,3,3]"), pads=[0, 0, 1, 1])
        self.assert_found(built, [CUDA, COREML, QNN, DIRECTML], "error", "fallback")

    def test_what_the_optimiser_removes_or_expands_first_needs_no_builder(self):
        self.assert_taken(one("Dropout", MATRIX), [COREML, QNN, DIRECTML])
        self.assert_taken(one("HardSwish", MATRIX), [QNN, DIRECTML])

    def test_the_nodes_of_a_branch_stay_on_the_cpu(self):
        for target in (COREML, QNN):
            placement = self.check(choice("fed", squeezed=True), "--target", target).entry["placement"]
            self.assertEqual(placement["on_device"], 0)

    def test_qnn_folds_a_batch_normalization_on_the_host(self):
        variance = reals(97_903_600.0, 1.0)  # of the PaddleOCR detector
        self.assert_taken(one("BatchNormalization", *NORMALIZED[:4], variance), [QNN])
        self.assert_found(weighted("Mul", "float32", 97_903_600.0), [QNN], "error", "float16", "value-overflow")

    def test_a_dynamic_shape_leaves_qnn(self):
        built = one("Relu", "[batch,3]")
        self.assert_found(built, [QNN], "warning", "batch", "dynamic-shape")
        self.assertEqual(self.check(built, "--target", QNN).entry["placement"]["on_device"], 0)
        self.assertEqual(self.check(built, "--target", QNN, "--dim", "batch=1").entry["placement"]["on_device"], 1)

    def test_coreml_narrows_only_what_reaches_it(self):
        self.assert_found(weighted("Mod", "int64", 2**40), [COREML], "warning", "Mod", "cpu-fallback")
        self.assert_found(weighted("Add", "int64", 2**40), [COREML], "error", "int32", "value-overflow")

    def test_coreml_says_which_format_it_describes(self):
        (target,) = self.cli("targets", COREML, "--format", "json").json["targets"]
        self.assertIn("ModelFormat=MLProgram", target["description"])


class Evidence(SourceCase):
    def test_each_says_that_it_was_never_run(self):
        listed = {target["name"]: target for target in self.cli("targets", "--format", "json").json["targets"]}
        for name in [*ALL, CUDA, COREML, QNN, DIRECTML]:
            self.assertIn("never run", listed[name]["evidence"])

    def test_plain_exports_pass(self):
        for name in ("bert-script", "llama-script", "lstm-script", "resnet-script", "unet-dynamo"):
            with self.subTest(name):
                targets = ",".join([*TEN, CUDA, COREML, QNN, DIRECTML])
                self.assert_exit(self.check(MODELS / f"{name}.onnx", "--target", targets), 0)
