"""runtime-fault. The expected verdicts are those of ONNX Runtime 1.26 with its default options."""

from support.build import ID, function, graph, model, node, tensor
from support.case import Case

CPU = ("--target", "onnxruntime-cpu-1.26")
RULE = "runtime-fault"


def build(nodes, dtype, weights=(), inputs=None, *, shape="[1,2,4]", opset=17, **options):
    return model(graph(nodes, {"x": dtype + shape, **(inputs or {})}, {"y": None}, weights), opset=opset, **options)


def norm(x, y, exponent, *, reciprocal=False):
    """Its last node is named after its output."""
    divide = [node("Div", [x, f"{y}4"], f"{y}5")]
    if reciprocal:
        divide = [node("Div", ["one", f"{y}4"], f"{y}r"), node("Mul", [x, f"{y}r"], f"{y}5")]
    return [
        node("Pow", [x, exponent], f"{y}1"),
        node("ReduceMean", f"{y}1", f"{y}2", axes=[-1]),
        node("Add", [f"{y}2", "epsilon"], f"{y}3"),
        node("Sqrt", f"{y}3", f"{y}4"),
        *divide,
        node("Mul", [f"{y}5", f"{y}_scale"], y),
    ]


def norm_weights(dtype="float16", second_exponent=2):
    scalars = {"two": 2, "other": second_exponent, "one": 1, "epsilon": 0.001}
    return [
        *(tensor(name, f"{dtype}[]", [value]) for name, value in scalars.items()),
        tensor("h_scale", f"{dtype}[4]", [1, 2, 3, 4]),
        tensor("y_scale", f"{dtype}[4]", [5, 6, 7, 8]),
    ]


def silu(x="x", y="y"):
    return [node("Sigmoid", x, f"{y}s"), node("Mul", [x, f"{y}s"], y)]


TWO_NORMS = build([*norm("x", "h", "two"), *norm("h", "y", "other")], "float16", norm_weights())
RELU_CLIP = build(
    [node("Relu", "x", "r"), node("Clip", ["r", "low"], "y")], "float64", [tensor("low", "float64[]", [1])]
)


class FaultCase(Case):
    def assert_fault(self, built, *words, **fields):
        result = self.check(built, *CPU)
        self.assert_exit(result, 1)
        self.assertEqual(result.rules, {RULE})
        self.assert_finding(result, RULE, *words, **fields)
        return result

    def assert_loads(self, built):
        self.assert_exit(self.check(built, *CPU), 0)


class Norms(FaultCase):
    def test_equal_exponents_of_two_float16_norms_break_the_fusion(self):
        result = self.assert_fault(TWO_NORMS, "['SimplifiedLayerNormFusion']", "ORT_ENABLE_EXTENDED", op="Mul")
        self.assertEqual({finding["node"] for finding in result.findings()}, {"h", "y"})

    def test_an_exponent_of_its_own_or_float32_loads(self):
        nodes = [*norm("x", "h", "two"), *norm("h", "y", "other")]
        self.assert_loads(build(nodes, "float16", norm_weights(second_exponent=4)))
        self.assert_loads(build(nodes, "float32", norm_weights("float32")))

    def test_a_product_with_a_reciprocal_counts_as_a_division(self):
        nodes = [*norm("x", "h", "two", reciprocal=True), *norm("h", "y", "two", reciprocal=True)]
        self.assert_fault(build(nodes, "float16", norm_weights()), node="y")

    def test_casts_among_its_nodes_do_not_save_a_float16_norm(self):
        def with_float32_root(x, y):
            nodes = norm(x, y, "two")
            nodes[3:4] = [
                node("Cast", f"{y}3", f"{y}a", to=ID["float32"]),
                node("Sqrt", f"{y}a", f"{y}b"),
                node("Cast", f"{y}b", f"{y}4", to=ID["float16"]),
            ]
            return nodes

        nodes = [*with_float32_root("x", "h"), *with_float32_root("h", "y")]
        self.assert_fault(build(nodes, "float16", norm_weights()), node="y")

    def test_a_cast_before_a_whole_layer_norm_breaks_its_fusion(self):
        def cast_norm(source, dtype, opset):
            nodes = [
                node("Cast", "x", "f", to=ID[dtype]),
                node("ReduceMean", "f", "m", axes=[-1]),
                node("Sub", ["f", "m"], "c"),
                *norm("c", "h", "two"),
                node("Add", ["h", "y_scale"], "y"),
            ]
            return build(nodes, source, norm_weights(dtype), opset=opset)

        self.assert_fault(cast_norm("float32", "float16", 17), "['LayerNormFusionL1']", node="y")
        self.assert_fault(cast_norm("float16", "float32", 17), "['LayerNormFusionL1']", node="y")
        self.assert_fault(cast_norm("int64", "float32", 14), "['LayerNormFusionL2', 'LayerNormFusion']", node="y")
        self.assert_loads(cast_norm("float16", "float32", 14))
        self.assert_loads(cast_norm("float32", "float32", 17))

    def test_whole_layer_norms_load_from_opset_17(self):
        nodes = []
        for x, scaled, y in (("x", "h", "g"), ("g", "y", "z")):
            nodes += [node("ReduceMean", x, f"{x}m", axes=[-1]), node("Sub", [x, f"{x}m"], f"{x}c")]
            nodes += [*norm(f"{x}c", scaled, "two"), node("Add", [scaled, "bias"], y)]
        main = graph(nodes, {"x": "float16[1,2,4]"}, {"z": None}, [*norm_weights(), tensor("bias", "float16[4]")])
        self.assert_fault(model(main, opset=16), "SimplifiedLayerNormFusion")
        self.assert_loads(model(main, opset=17))

    def test_a_computed_exponent_fails_unless_it_is_folded(self):
        weights = norm_weights("float32")
        for source, check in (("e", self.assert_fault), ("two", self.assert_loads)):
            check(build([node("Abs", source, "a"), *norm("x", "y", "a")], "float32", weights, {"e": "float32[]"}))


class Widening(FaultCase):
    def with_default(self, *nodes, **options):
        return build(nodes, "float16", [tensor("w", "float16[4]", [1, 2, 3, 4])], {"w": "float16[4]"}, **options)

    def test_a_weight_that_is_an_input_crashes_with_one_widened_reader(self):
        self.assert_fault(self.with_default(node("Pow", ["x", "w"], "y")), "crashes", tensor="w")
        self.assert_loads(self.with_default(node("Pow", ["x", "w"], "h"), node("Pow", ["h", "w"], "y")))

    def test_a_node_between_widened_ones_is_widened_too(self):
        last = [node("LayerNormalization", ["s", "w"], "h"), node("Sin", "h", "y")]
        self.assert_fault(self.with_default(node("Sin", "x", "s"), *last), op="LayerNormalization")
        self.assert_loads(self.with_default(node("Identity", "x", "s"), *last))

    def test_a_castlike_to_float16_fails_between_widened_nodes(self):
        def around(first, cast):
            return build([node(first, "x", "a"), cast, node("Cos", "b", "y")], "float16")

        for first in ("Sin", "Softmax"):
            self.assert_fault(around(first, node("CastLike", ["a", "x"], "b")), node="b")
        nodes = [
            node("Sin", "x", "a"),
            node("CastLike", ["a", "x"], "b"),
            node("Relu", "b", "r"),
            node("Clip", "r", "y"),
        ]
        self.assert_loads(build(nodes, "float16"))
        self.assert_loads(around("Identity", node("CastLike", ["a", "x"], "b")))
        self.assert_loads(around("Sin", node("Cast", "a", "b", to=ID["float16"])))


class Fusions(FaultCase):
    def test_silu_fails_in_float64_unless_the_sigmoid_has_another_use(self):
        self.assert_fault(build(silu(), "float64"), "QuickGeluFusion", node="y")
        self.assert_loads(build(silu(), "float32"))
        self.assert_loads(build([*silu(y="h"), node("Add", ["h", "hs"], "y")], "float64"))

    def test_nodes_that_compute_the_same_are_one(self):
        nodes = [*silu(y="h"), node("Sigmoid", "x", "again"), node("Add", ["h", "again"], "y")]
        self.assert_loads(build(nodes, "float64"))

    def test_an_integer_product_cannot_be_scaled_in_float64(self):
        def scaled(dtype):
            nodes = [node("MatMulInteger", ["x", "x"], "m"), node("Cast", "m", "c", to=ID[dtype])]
            nodes += [node("Mul", ["p", "q"], "s"), node("Mul", ["c", "s"], "y")]
            return build(nodes, "uint8", inputs={"p": f"{dtype}[1]", "q": f"{dtype}[1]"}, shape="[2,2]")

        self.assert_fault(scaled("float64"), "MatMulIntegerToFloatFusion", node="y")
        self.assert_loads(scaled("float32"))

    def test_relu_then_clip_fails_with_a_constant_minimum(self):
        self.assert_fault(RELU_CLIP, "FuseReluClip", node="y")
        nodes = [node("Relu", "x", "r"), node("Clip", ["r", "low"], "y")]
        self.assert_loads(build(nodes, "float64", inputs={"low": "float64[]"}))

    def test_a_pad_must_stay_below_the_kernel_of_the_pool(self):
        def pooled(op, width, mode="constant", **attributes):
            nodes = [node("Pad", ["x", "pads"], "p", mode=mode), node(op, "p", "y", kernel_shape=[2], **attributes)]
            return build(nodes, "float32", [tensor("pads", "int64[6]", [0, 0, width, 0, 0, 0])])

        for op in ("MaxPool", "AveragePool"):
            self.assert_fault(pooled(op, 2), "Pad_Fusion", op=op)
            self.assert_fault(pooled(op, 2, pads=[0, 0]), op=op)
            self.assert_loads(pooled(op, 1))
            self.assert_loads(pooled(op, 2, "edge"))
        self.assert_fault(pooled("MaxPool", 1, pads=[1, 0]))

    def test_an_empty_operand_fails_beside_an_input(self):
        def added(first):
            nodes = [node(first, "x", "a"), node("Add", ["a", "none"], "s"), node("Abs", "s", "y")]
            return build(nodes, "float32", [tensor("none", "float32[0]")], shape="[1]")

        self.assert_fault(added("Identity"), "NoopElimination", tensor="none")
        self.assert_loads(added("Abs"))

    def test_an_empty_operand_fails_before_an_output(self):
        nodes = [node("Abs", "x", "a"), node("Add", ["a", "none"], "y")]
        self.assert_fault(build(nodes, "float32", [tensor("none", "float32[0]")], shape="[1]"), node="y")


class Scopes(FaultCase):
    def test_a_pattern_may_span_a_call(self):
        gate = function("local", "Gate", "a", "b", [node("Sigmoid", "a", "b")], opset=17)
        nodes = [node("Gate", "x", "s", domain="local"), node("Mul", ["x", "s"], "y")]
        self.assert_fault(build(nodes, "float64", opset={"": 17, "local": 1}, functions=[gate]), node="y")

    def test_a_function_is_reported_once_and_only_if_it_is_called(self):
        options = {"opset": {"": 17, "local": 1}, "functions": [function("local", "F", "x", "y", silu(), opset=17)]}
        calls = [node("F", "x", "h", domain="local"), node("F", "h", "y", domain="local")]
        self.assertEqual(len(self.assert_fault(build(calls, "float64", **options)).findings()), 1)
        self.assert_loads(build([node("Abs", "x", "y")], "float64", **options))

    def test_a_branch_counts_unless_a_constant_rules_it_out(self):
        branches = {
            "then_branch": graph(silu(y="t"), outputs={"t": "float64[1,2,4]"}),
            "else_branch": graph([node("Abs", "x", "e")], outputs={"e": "float64[1,2,4]"}),
        }
        nodes = [node("If", "c", "y", **branches)]
        self.assert_fault(build(nodes, "float64", inputs={"c": "bool[]"}), node="t")
        self.assert_fault(build(nodes, "float64", [tensor("c", "bool[]", [1])]), node="t")
        self.assert_loads(build(nodes, "float64", [tensor("c", "bool[]", [0])]))


class Targets(Case):
    def test_a_finding_names_releases_without_the_fault(self):
        finding = self.assert_finding(self.check(TWO_NORMS, *CPU), RULE)
        releases = finding["message"].rpartition("; or use ")[2].split(" or ")
        self.assertEqual(len(releases), 2)
        for release in [*releases, "onnxruntime-cpu-1.22", "onnxruntime-cpu-1.30"]:
            self.assert_exit(self.check(TWO_NORMS, "--target", release), 0)

    def test_a_device_shares_only_the_faults_that_come_before_kernels(self):
        cuda = ("--target", "onnxruntime-cuda-1.30")
        self.assert_finding(self.check(RELU_CLIP, *cuda), RULE)
        self.assertEqual(self.check(build(silu(), "float64"), *cuda).findings(RULE), [])

    def test_a_policy_replaces_the_list(self):
        policy = "extends: onnxruntime-cpu-1.26\nruntime: {faults: [relu-clip]}"
        self.assert_exit(self.check(TWO_NORMS, policy=policy), 0)
        self.assert_finding(self.check(RELU_CLIP, policy=policy), RULE)

    def test_stated_schemas_imply_the_faults_unless_they_are_stated(self):
        self.assert_finding(self.check(RELU_CLIP, policy="runtime: {schemas: onnxruntime-1.26}"), RULE)
        self.assert_clean(self.check(RELU_CLIP, policy="runtime: {schemas: onnxruntime-1.26, faults: []}"))

    def test_a_misspelt_fault_is_refused(self):
        result = self.check(RELU_CLIP, policy="runtime: {faults: [relu-clp]}")
        self.assert_exit(result, 2)
        self.assertIn("relu-clip", result.stdout + result.stderr)

    def test_calls_that_multiply_without_bound_leave_the_verdict_incomplete(self):
        opset = {"": 17, "local": 1}
        functions = [function("local", "F0", "x", "y", [node("Sigmoid", "x", "y")], opset=opset)]
        for level in range(1, 40):
            calls = [node(f"F{level - 1}", x, y, domain="local") for x, y in ("xh", "hy")]
            functions.append(function("local", f"F{level}", "x", "y", calls, opset=opset))
        result = self.check(
            build([node("F39", "x", "y", domain="local")], "float64", opset=opset, functions=functions), *CPU
        )
        self.assert_finding(result, RULE, "not searched", severity="note")
        self.assertFalse(result.entry["complete"])
