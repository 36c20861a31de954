"""Scales and zero points: their shapes, the values that targets take, and the rule `quantization`."""

import math

from support.build import ID, external, graph, model, node, pack, tensor
from support.case import MODELS, Case

RUNTIME, TENSORRT = ("--target", "onnxruntime-cpu-1.26"), ("--target", "tensorrt-10.16")
SCALE, ZERO = "float32[]", "uint8[]"


def single(op, *operands, before=(), listed=None, infos=(), **attributes):
    """The first operand is an input, and the others are weights: a type alone gives ones."""
    domain, _, op = op.rpartition(".")
    names, weights = ["x"], []
    for slot, operand in enumerate(operands[1:], 1):
        kind, values = operand if isinstance(operand, tuple) else (operand, None)
        names.append(f"in{slot}" if kind else "")
        if kind:
            count = math.prod(int(size) for size in kind[kind.index("[") + 1 : -1].split(",") if size)
            weights.append(tensor(names[-1], kind, values or [1] * count))
    nodes = [*before, node(op, names, "y", domain=domain, **attributes)]
    main = graph(nodes, {"x": operands[0]} | (listed or {}), {"y": None}, weights, infos)
    return model(main, opset={"": 21} | ({domain: 1} if domain else {}))


def of_nodes(nodes, *weights, infos=(), opset=21):
    return model(graph(nodes, {"x": "float32[2,32]"}, {"y": None}, weights, infos), opset={"": opset, "trt": 1})


def qlinear(op, x, w, scale, zero_point):
    return single(op, x, SCALE, ZERO, w, scale, zero_point, SCALE, ZERO)


def nbits(weight="uint8[2,3,16]", scales="float32[2,3]", zero_points=None, **more):
    sizes = {"K": 96, "N": 2, "bits": 4, "block_size": 32} | more
    return single("com.microsoft.MatMulNBits", f"float32[1,{sizes['K']}]", weight, scales, zero_points, **sizes)


def table(scales):
    return single("com.microsoft.GatherBlockQuantized", "int4[3,48]", "int64[2]", scales, block_size=16)


class Shapes(Case):
    """ONNX Runtime 1.26 runs the first of each pair, and fails on the second."""

    def test_each_operator_has_its_own_arrangement(self):
        a, b, image, kernel = "uint8[3,4]", "uint8[4,5]", "uint8[1,2,4,4]", "uint8[3,2,1,1]"
        for build, right, wrong in [
            (lambda s: single("DequantizeLinear", a, f"float32[{s}]"), "4", "3"),
            (lambda s: single("com.microsoft.DequantizeLinear", a, f"float32[{s}]", axis=0), "3", "4"),
            (lambda s: single("QuantizeLinear", "float32[3,5]", f"float32[{s}]", block_size=2), "3,3", "3,2"),
            (lambda s: single("MatMulInteger", a, b, ZERO, f"uint8[{s}]"), "5", "4"),
            (lambda s: single("MatMulInteger", a, "uint8[2,4,5]", ZERO, f"uint8[{s}]"), "2,1,5", "5"),
            (lambda s: qlinear("QLinearMatMul", a, b, "float32[5]", f"uint8[{s}]"), "1,5", "5,1"),
            (lambda s: qlinear("QLinearConv", image, kernel, f"float32[{s}]", ZERO), "3", "2"),
            (lambda s: single("ConvInteger", image, kernel, f"uint8[{s}]"), "1", "2"),
            (lambda s: single("com.microsoft.QLinearAdd", a, f"float32[{s}]", ZERO, a, SCALE, ZERO, SCALE), "", "1"),
            (lambda s: nbits(scales=f"float32[{s}]"), "6", "3,2"),
            (lambda s: nbits(zero_points=f"uint8[{s}]"), "4", "3"),
            (lambda s: nbits(f"uint8[{s}]", bits=8), "2,3,32", "2,3,16"),
            (lambda s: table(f"float32[{s}]"), "3,3", "3,2"),
        ]:
            with self.subTest((right, wrong)):
                self.assert_clean(self.check(build(right), *RUNTIME))
                self.assert_finding(self.check(build(wrong), *RUNTIME), "shape-conflict", severity="error")

    def test_a_target_decides_whether_one_scale_may_be_a_matrix(self):
        built = single("QuantizeLinear", "float32[3,4]", "float32[1,1]", ("int8[1,1]", [0]))
        self.assert_finding(self.check(built, *RUNTIME), "unsupported-operand", "'in1'", severity="error")
        self.assertNotIn("unsupported-operand", self.check(built, *TENSORRT).rules)


class Targets(Case):
    def test_a_uint8_table_is_gathered_by_rows_of_2_4_or_8_bits(self):
        def packed(**more):
            operands = "uint8[3,16]", "int64[2]", "float32[3,2]"
            return self.check(single("com.microsoft.GatherBlockQuantized", *operands, block_size=16, **more), *RUNTIME)

        self.assert_clean(packed(bits=4))
        self.assert_finding(packed(gather_axis=1), "shape-conflict", "axis 0", severity="error")
        for bits in 0, 3, -8:
            self.assert_finding(packed(bits=bits), "invalid-attribute", "bits", severity="error")

    def test_onnx_runtime_takes_no_float8_zero_point_but_0(self):
        def pair(bits):
            return self.check(
                single("DequantizeLinear", "float8e4m3fn[2]", SCALE, ("float8e4m3fn[]", [bits])), *RUNTIME
            )

        self.assert_clean(pair(0))
        self.assert_finding(pair(0x38), "unsupported-operand", "zero point of 0", severity="error")

    def test_a_table_of_2_bits_needs_onnx_runtime_1_27(self):
        operands = "uint8[3,16]", "int64[2]", "float32[3,4]"
        built = single("com.microsoft.GatherBlockQuantized", *operands, block_size=16, bits=2)
        self.assert_finding(self.check(built, *RUNTIME), "unsupported-operand", "bits=2", severity="error")
        self.assert_clean(self.check(built, "--target", "onnxruntime-cpu-1.27"))

    def test_a_fused_matmul_takes_a_list_of_scales_only_by_column(self):
        def product(order, dtype="uint8", axis=1):
            nodes = [
                node("QuantizeLinear", ["x", "s", "z"], "q"),
                node("DequantizeLinear", ["q", "s", "z"], "a"),
                node("DequantizeLinear", ["w", "ws", "wz"], "b", axis=axis),
                node("MatMul", order, "y"),
            ]
            kinds = {"s": SCALE, "z": ZERO, "w": f"{dtype}[2,2]", "ws": "float32[2]", "wz": f"{dtype}[2]"}
            main = graph(nodes, {"x": "float32[2,2]"}, {"y": None}, [tensor(*each) for each in kinds.items()])
            return self.check(model(main, opset=17), *RUNTIME)

        self.assert_clean(product(["a", "b"]))
        self.assert_clean(product(["b", "a"], "int8"))
        for result in product(["b", "a"]), product(["a", "b"], "int8", axis=0):
            self.assert_finding(result, "runtime-fault", "QDQSelectorActionTransformer", severity="error")

    def pair(self, scales, zero_points, *, through_identity=False):
        count = len(scales)
        nodes = [node("Identity", ["z"], "same")] if through_identity else []
        nodes.append(node("DequantizeLinear", ["w", "s", "same" if through_identity else "z"], "y", axis=0))
        weights = tensor("s", f"float32[{count}]", scales), tensor("z", f"int8[{count}]", zero_points)
        return of_nodes(nodes, tensor("w", f"int8[{count},1]"), *weights)

    def test_tensorrt_needs_positive_scales_and_zero_points_of_0_at_any_size(self):
        for count in 2, 2000, 70_000:
            ones, zeros = [1] * count, [0] * count
            for target in "tensorrt-8.5", "tensorrt-10.1", "tensorrt-11.1":
                with self.subTest((count, target)):
                    self.assert_exit(self.check(self.pair(ones, zeros), "--target", target), 0)
                    for scale in 0, -1, math.nan:
                        result = self.check(self.pair([*ones[1:], scale], zeros), "--target", target)
                        self.assert_finding(result, "unsupported-operand", tensor="s", severity="error")
                    result = self.check(self.pair(ones, [*zeros[1:], -3], through_identity=True), "--target", target)
                    self.assert_finding(result, "unsupported-operand", "not 0", tensor="same", severity="error")
            self.assert_clean(self.check(self.pair([-1] * count, ones), *RUNTIME, "--values"))

    def test_a_zero_point_that_is_also_an_input_counts_by_what_it_stores(self):
        built = single("QuantizeLinear", "float32[2]", SCALE, "int8[]", listed={"in2": "int8[]"})
        self.assert_finding(self.check(built, *TENSORRT), "unsupported-operand", "not 0")

    def test_only_the_scales_are_read(self):
        size = 64 << 30
        with (self.folder / "data").open("wb") as file:
            file.write(pack("float32", [-1]))
            file.truncate(size + 4)
        weights = external("w", f"int8[{size}]", "data", 4, size), external("s", "float32[]", "data", 0, 4)
        result = self.check(of_nodes([node("DequantizeLinear", ["w", "s"], "y")], *weights), *TENSORRT, timeout=5)
        self.assert_finding(result, "unsupported-operand", tensor="s")

    def test_onnx_runtime_needs_one_zero_point_for_all_channels_of_a_filter(self):
        def build(zero_points):
            return qlinear("QLinearConv", "uint8[1,2,4,4]", "uint8[3,2,1,1]", "float32[3]", ("uint8[3]", zero_points))

        self.assert_clean(self.check(build([7, 7, 7]), *RUNTIME))
        self.assert_finding(self.check(build([7, 8, 7]), *RUNTIME), "unsupported-operand", "differ", tensor="in5")

    def test_onnx_runtime_computes_wrongly_with_blocks_over_256(self):
        self.assert_clean(self.check(nbits("uint8[2,2,128]", "float32[4]", K=512, block_size=256), *RUNTIME))
        result = self.check(nbits("uint8[2,1,256]", "float32[2]", K=512, block_size=512), *RUNTIME)
        self.assert_finding(result, "unsupported-operand", "block_size=512", severity="error")


class TensorRtOperators(Case):
    def rows(self, built):
        self.assert_clean(self.check(built, *TENSORRT))
        return {name: row["dtype"] for name, row in self.report("list", built).tensors.items()}

    def test_float8_is_inferred_though_the_exporter_declares_uint8(self):
        nodes = [
            node("TRT_FP8QuantizeLinear", ["x", "s"], "q", domain="trt"),
            node("TRT_FP8DequantizeLinear", ["q", "s"], "y", domain="trt"),
        ]
        rows = self.rows(of_nodes(nodes, tensor("s", SCALE, [1]), infos={"q": "uint8[2,32]"}, opset=17))
        self.assertEqual((rows["q"], rows["y"]), ("float8e4m3fn", "float32"))
        result = self.check(of_nodes(nodes, tensor("s", SCALE, [0])), *TENSORRT)
        self.assert_finding(result, "unsupported-operand", op="TRT_FP8QuantizeLinear", tensor="s")

    def test_a_dynamic_quantizer_gives_a_scale_for_each_block(self):
        def build(width):
            nodes = [
                node("TRT_FP4DynamicQuantize", ["x", "s"], ["q", "qs"], domain="trt", scale_type=ID["float8e4m3fn"]),
                node("DequantizeLinear", ["qs", "s"], "scales"),
                node("DequantizeLinear", ["q", "scales"], "y", block_size=width),
            ]
            return of_nodes(nodes, tensor("s", SCALE, [1]), opset=23)

        rows = self.rows(build(16))
        self.assertEqual((rows["q"], rows["qs"]), ("float4e2m1", "float8e4m3fn"))
        self.assert_finding(self.check(build(8), *TENSORRT), "shape-conflict", "[2, 2]")


class WrongResults(Case):
    def warning(self, built, *words, **fields):
        self.assert_clean(self.check(built, *RUNTIME))
        return self.assert_finding(
            self.check(built, *RUNTIME, "--values"), "quantization", *words, severity="warning", **fields
        )

    def test_a_scale_that_is_not_finite(self):
        self.warning(single("DequantizeLinear", "int8[1,2]", ("float32[2]", [1, math.inf])), "1 of 2", tensor="in1")
        self.warning(nbits(scales=("float32[6]", [math.nan] * 6)), "not finite", tensor="in2")

    def test_a_scale_is_followed_through_a_cast_and_a_change_of_shape(self):
        nodes = [
            node("Cast", ["stored"], "wide", to=ID["float32"]),
            node("Squeeze", ["wide"], "s"),
            node("QuantizeLinear", ["x", "s"], "y"),
        ]
        self.warning(of_nodes(nodes, tensor("stored", "float16[1]", [0])), "divides", tensor="stored")

    def test_the_scale_of_a_dynamically_quantized_weight(self):
        nodes = [node("DynamicQuantizeLinear", ["x"], ["q", "s", "z"]), node("Mul", ["s", "ws"], "y")]
        self.warning(of_nodes(nodes, tensor("ws", SCALE, [math.inf])), "not finite", tensor="ws")

    def test_a_scale_of_0_matters_only_where_it_divides(self):
        a, b, zero = "uint8[3,4]", "uint8[4,5]", (SCALE, [0])
        self.warning(single("QuantizeLinear", "float32[2]", zero), "divides", tensor="in1")
        self.warning(single("QLinearMatMul", a, SCALE, ZERO, b, SCALE, ZERO, zero, ZERO), tensor="in6")
        for built in single("DequantizeLinear", a, zero), qlinear("QLinearMatMul", a, b, zero, ZERO):
            self.assert_clean(self.check(built, *RUNTIME, "--values"))

    def test_a_bias_at_the_limit_of_int32(self):
        def conv(bias):
            operands = "uint8[1,1,2,2]", SCALE, ZERO, "uint8[2,1,1,1]", SCALE, ZERO, SCALE, ZERO
            return single("QLinearConv", *operands, ("int32[2]", [5, bias]))

        for bias in 2**31 - 1, -(2**31), 1 - 2**31:
            self.warning(conv(bias), str(bias), tensor="in8")
        self.assert_clean(self.check(conv(2**31 - 2**17), *RUNTIME, "--values"))

    def test_a_severity_in_the_policy_asks_for_the_values(self):
        built = single("QuantizeLinear", "float32[2]", (SCALE, [0]))
        self.assert_exit(self.check(built, policy="rules: {quantization: error}"), 1)


class Role(Case):
    def test_packed_weights_are_listed_with_their_scales_but_not_a_float_bias(self):
        operands = "float32[1,32]", "uint8[2,1,16]", "float32[2]", "uint8[2]", None, "float32[2]"
        built = single("com.microsoft.MatMulNBits", *operands, K=32, N=2, bits=4, block_size=32)
        self.assertEqual(set(self.report("list", built, "--role", "quantized").tensors), {"in1", "in2", "in3"})

    def test_a_policy_that_allows_a_dtype_between_quantizers_still_refuses_packed_weights(self):
        policy = "dtypes: {supported: [float32, int64, int32, bool], only: {uint8: [quantized]}}"
        self.assertIn("unsupported-dtype", self.check(MODELS / "llama-nbits-int4.onnx", policy=policy).rules)
