"""invalid-node, type-conflict and unresolved-type. What is valid is taken from the ONNX specification, and what a
runtime loads from loading it there."""

from support.build import ID, attribute, constant, function, graph, model, node, reference, tensor, value_info
from support.case import Case, capped
from support.wire import field

ORT = ("--target", "onnxruntime-cpu-1.26")
LOCAL = {"": 21, "local": 1}


def of_nodes(*nodes, opset=21, functions=(), weights=(), infos=(), outputs=(), **inputs):
    return model(graph(nodes, inputs, outputs, weights, infos), opset=opset, functions=functions)


def chain(op, count, *others, start="v0"):
    """v1 to vCOUNT, each from the one before."""
    names = [start, *(f"v{index}" for index in range(1, count + 1))]
    return [node(op, [names[index], *others], names[index + 1]) for index in range(count)]


def branch(op, operand, result):
    return graph([node(op, operand, result)], outputs={result: None})


def loop(state, declared, step):
    """Carries or gathers what `step` makes, as 'next', of the body's input 'v'."""
    inputs = {"n": "int64[]", "go": "bool[]"} | ({"v": declared} if state else {})
    body = graph([node("Identity", "go", "more"), step], inputs, dict.fromkeys(["more", "next"]))
    return node("Loop", ["", "c", *state], "y", body=body)


def in_branch(*nodes, weights=()):
    inner = graph([*nodes, node("Neg", "x", "t")], {}, {"t": None}, weights)
    return node("If", "c", "y", then_branch=inner, else_branch=branch("Neg", "x", "e"))


def call(name, inputs, outputs, **attributes):
    return node(name, inputs, outputs, domain="local", **attributes)


def local(name, inputs, outputs, *nodes, **options):
    return function("local", name, inputs, outputs, nodes, **{"opset": LOCAL} | options)


class NodeCase(Case):
    def only(self, built, rule, *words, arguments=(), severity="error", **fields):
        """The model has this finding and no other."""
        result = self.check(built, *arguments)
        finding = self.assert_finding(result, rule, *words, severity=severity, **fields)
        self.assertEqual(result.findings(), [finding])
        self.assert_exit(result, int(severity == "error"))
        return result


class InvalidNode(NodeCase):
    def test_a_forbidden_operand_names_the_opset_that_takes_it(self):
        conv = node("Conv", ["x", "x"], "y", name="conv")
        self.only(
            of_nodes(conv, opset=17, x="bfloat16"),
            "invalid-node", "opset 22 takes it", "float16, float64",
            node="conv", op="Conv", tensor="x", dtype="bfloat16", suggest="float32", cause="x",
        )  # fmt: skip
        self.assert_clean(self.check(of_nodes(conv, opset=22, x="bfloat16")))

    def test_an_operand_that_no_opset_takes_says_so(self):
        self.only(of_nodes(node("Floor", "x", "y"), x="int64"), "invalid-node", "no later opset")

    def test_a_forbidden_operand_beside_a_sound_one_is_advised_to_match_it(self):
        built = of_nodes(node("Add", ["a", "b"], "y"), node("Relu", "y", "z"), a="bool", b="float16")
        self.only(built, "invalid-node", "make it float16", tensor="a", suggest="float16")

    def test_a_fixed_type_is_enforced(self):
        built = of_nodes(node("Reshape", ["x", "s"], "y"), x="float32", s="int32")
        self.only(built, "invalid-node", "shape", tensor="s", suggest="int64")

    def test_each_way_to_break_a_schema_is_named(self):
        twice = node("Elu", "x", "y", alpha=1.0) + field(5, attribute("alpha", 2.0))
        for broken, words in [
            (node("Relu", ["x", "x"], "y"), "2 inputs"),
            (node("Relu", "x", ["y", "z"]), "2 outputs"),
            (node("Add", ["", "x"], "y"), "lacks the input 'A'"),
            (node("Unique", "x", ["", "y"]), "lacks the output 'Y'"),
            (node("Concat", "x", "y"), "lacks the attribute 'axis'"),
            (node("Elu", "x", "y", alhpa=1.0), "did you mean 'alpha'"),
            (node("Elu", "x", "y", alpha=1), "as INT, but Elu needs FLOAT"),
            (twice, "twice"),
            (node("ReduceMean", "x", "y", axes=[0]), "up to opset 17"),
            (node("Upsample", ["x", "x"], "y"), "deprecated"),
            (node("Rleu", "x", "y"), "did you mean 'Relu'"),
            (node("Swish", "x", "y"), "arrived with opset 24"),
            (node("FastGelu", "x", "y"), "com.microsoft"),
            (node("Cast", "x", "y", to=99), "to=99"),
            (node("Cast", "x", "y", to=0), "to=0"),
            (node("Constant", [], "y"), "no value"),
            (node("Split", "x", ["y", "z"]), "neither"),
            (node("BatchNormalization", ["x"] * 5, ["y", "z"]), "1 or 3"),
            (node("BatchNormalization", ["x"] * 5, "y", training_mode=1), "training_mode=1"),
            (node("BatchNormalization", ["x"] * 5, ["y", "m", "v"]), "training_mode=0"),
            (node("Optional", [], "y"), "neither an input nor a type"),
            (node("Elu", "x", "y", beta=reference("b", float)), "'beta'"),
            (node("GridSample", ["x", "x"], "y", mode="bilinear"), "'linear'"),
            (node("Relu", "nothing", "y"), "nothing defines"),
            (node("Relu", "x", "x"), "has already"),
            (node("Thing", "x", "y", domain="com.example"), "does not import"),
        ]:
            with self.subTest(words):
                self.only(of_nodes(broken, x="float32[2]"), "invalid-node", words)

    def test_a_split_without_sizes_may_load_while_its_input_has_no_shape(self):
        self.only(of_nodes(node("Split", "x", ["y", "z"]), x="float32"), "invalid-node", "neither", severity="warning")

    def test_bit_cast_needs_equal_widths(self):
        self.only(of_nodes(node("BitCast", "x", "y", to=ID["int64"]), opset=26, x="float32"), "invalid-node", "32 bits")

    def test_private_attributes_and_those_of_layer_normalization_are_free(self):
        nodes = (
            node("Relu", "x", "y") + field(5, attribute("__note", 1)),
            node("LayerNormalization", ["x", "x"], "z", extra=1),
        )
        self.assert_clean(self.check(of_nodes(*nodes, x="float32")))

    def test_an_output_that_nothing_defines(self):
        self.only(of_nodes(outputs={"y": "float32"}), "invalid-node", "nothing defines", tensor="y")

    def test_a_cycle_is_one_finding_however_long(self):
        self.only(of_nodes(*chain("Relu", 300, start="v300")), "invalid-node", "cycle")

    def test_a_branch_that_reads_its_own_result_is_a_cycle(self):
        choice = node("If", "c", "y", then_branch=branch("Neg", "y", "t"), else_branch=branch("Neg", "x", "e"))
        self.only(of_nodes(choice, c="bool", x="float32"), "invalid-node", "cycle")

    def test_a_subgraph_may_not_take_an_outer_name_that_is_defined_before_it(self):
        def choice(name):
            return node("If", "c", "y", then_branch=branch("Neg", "x", name), else_branch=branch("Neg", "x", "e"))

        self.only(of_nodes(node("Abs", "x", "a"), choice("a"), c="bool", x="float32"), "invalid-node", "enclosing")
        self.assert_clean(self.check(of_nodes(choice("a"), node("Abs", "x", "a"), c="bool", x="float32")))
        self.assert_clean(self.check(of_nodes(choice("y"), c="bool", x="float32")))

    def test_a_subgraph_must_fit_its_node(self):
        choice = node("If", "c", ["y", "z"], then_branch=branch("Neg", "x", "t"), else_branch=branch("Neg", "x", "e"))
        self.only(of_nodes(choice, c="bool", x="float32"), "invalid-node", "then_branch with 2 outputs")

    def test_a_loop_gathers_only_tensors(self):
        built = of_nodes(loop([], None, node("SequenceConstruct", "x", "next")), c="bool", x="float32")
        self.only(built, "invalid-node", "must be a tensor", tensor="next")

    def test_a_loop_has_an_output_for_each_value_that_it_carries(self):
        body = graph([node("Neg", "v", "next")], dict.fromkeys(["n", "go", "v", "u"]), dict.fromkeys(["go", "next"]))
        built = of_nodes(node("Loop", ["", "c", "x", "x"], "y", body=body), c="bool", x="float32")
        self.only(built, "invalid-node", "carries 2 values")

    def test_a_label_encoder_needs_keys_and_values(self):
        for table, words in ({"keys_int64s": [1]}, "no values"), ({"values_int64s": [1]}, "no keys"):
            encoder = node("LabelEncoder", "x", "y", domain="ai.onnx.ml", **table)
            self.only(of_nodes(encoder, opset={"ai.onnx.ml": 3}, x="int64"), "invalid-node", words)


class Leniency(NodeCase):
    def test_what_the_runtime_loads_is_an_error_only_for_the_specification(self):
        weight = tensor("w", "float32[1]")
        norm = node("GroupNormalization", ["x"] * 3, "y", num_groups=1)
        for rule, built in [
            ("invalid-node", of_nodes(node("Cast", "x", "y", to=ID["int4"]), opset=13, x="float32")),
            ("invalid-node", of_nodes(norm, opset=18, x="float32")),
            ("invalid-node", of_nodes(node("Gelu", "x", "y", domain="com.microsoft"), x="float32")),
            ("invalid-node", of_nodes(weights=[weight, weight])),
            ("invalid-node", of_nodes(constant("x", "float32[1]"), x="float32[1]")),
            ("invalid-node", of_nodes(node("Constant", [], "y", value_float=1.0), opset=9)),
            ("type-conflict", of_nodes(weights=[weight], infos={"w": "float64[1]"})),
        ]:
            with self.subTest(built):
                self.only(built, rule)
                self.only(built, rule, arguments=ORT, severity="warning")

    def test_the_runtime_is_less_lenient_in_subgraphs_and_functions(self):
        weight = tensor("w", "float32[1]")
        early = node("Constant", [], "k", value_float=1.0)
        for choice in in_branch(early), in_branch(weights=[weight, weight]):
            self.only(of_nodes(choice, opset=11, c="bool", x="float32"), "invalid-node", arguments=ORT)
        old = {"": 11, "local": 1}
        for step in early, node("Cast", "p", "k", to=ID["bfloat16"]):
            body = local("f", "p", "r", step, node("Neg", "p", "r"), opset=old)
            built = of_nodes(call("f", "x", "y"), opset=old, functions=[body], x="float32")
            self.only(built, "invalid-node", arguments=ORT, graph="local::f")

    def test_the_runtime_refuses_two_nodes_of_one_name_in_a_graph(self):
        twins = of_nodes(node("Neg", "x", "n", name="n"), node("Neg", "x", "z", name="n"), x="float32")
        self.only(twins, "invalid-node", "name of an earlier node", severity="warning", tensor="z")
        self.only(twins, "invalid-node", "name of an earlier node", arguments=ORT)
        others = node("Neg", "x", "n"), node("Constant", [], "k", name="n", value_float=1.0)
        nested = in_branch(node("Neg", "x", "u", name="n"))
        self.assert_clean(self.check(of_nodes(*others, node("Neg", "x", "z", name="n"), nested, c="bool", x="float32")))

    def test_the_runtime_does_not_infer_every_type_of_a_body(self):
        body = graph([node("Neg", "v", "next")], dict.fromkeys(["n", "go", "v"]), dict.fromkeys(["go", "next"]))
        mapping = graph([node("Neg", "v", "next")], {"v": "float32"}, {"next": None})
        for step, name in (
            (node("Loop", ["k", "", "x"], "y", body=body), "go"),
            (node("SequenceMap", "s", "y", body=mapping), "next"),
        ):
            built = of_nodes(step, k="int64", x="float32", s="sequence<float32>")
            self.assert_clean(self.check(built))
            self.only(built, "invalid-node", "no type", arguments=ORT, tensor=name)

    def test_an_operator_that_the_runtime_adds_to_the_default_domain(self):
        built = of_nodes(node("LayerNormalization", ["x", "x"], "y"), opset=13, x="float32")
        self.only(built, "invalid-node", "arrived with opset 17", "--target onnxruntime-cpu", severity="warning")
        self.assert_clean(self.check(built, *ORT))

    def test_such_an_operator_is_held_to_its_schema_and_to_the_targets_list(self):
        norm = node("SimplifiedLayerNormalization", ["x", "x"], "y")
        self.only(of_nodes(norm, x="int64"), "invalid-node", "does not take", tensor="x")
        self.only(of_nodes(norm, x="float32"), "invalid-node", arguments=("--target", "rlx"), severity="warning")
        self.only(of_nodes(norm, x="float32[1]"), "unsupported-operator", arguments=("--target", "tensorrt-11.1"))

    def test_an_operator_that_the_policy_lists_is_only_a_warning(self):
        built = of_nodes(node("MyPlugin", "x", "y"), outputs={"y": "float32"}, x="float32")
        result = self.check(built, policy="operators: {MyPlugin: any}")
        self.assert_finding(result, "invalid-node", severity="warning")
        self.assert_exit(result, 0)

    def test_each_release_is_held_to_its_own_schemas(self):
        operands = ["x", "q", "x", "", "", "x"]
        matmul = node("MatMulNBits", operands, "y", domain="com.microsoft", K=32, N=1, bits=4, block_size=32)
        built = of_nodes(matmul, opset={"": 21, "com.microsoft": 1}, x="float32", q="uint8")
        self.assert_clean(self.check(built))
        self.assert_clean(self.check(built, *ORT))
        old = ("--target", "onnxruntime-cpu-1.18")
        self.only(built, "invalid-node", "6 inputs", "onnxruntime-1.19 takes it", arguments=old)

    def test_nodes_out_of_order_are_typed_and_mentioned_once(self):
        built = of_nodes(*reversed(chain("Relu", 50)), v0="float32")
        self.assertTrue(self.only(built, "invalid-node", "sort", severity="warning").entry["complete"])
        self.only(built, "invalid-node", "sort", arguments=ORT, severity="note")

    def test_the_runtime_refuses_a_subgraph_that_gives_an_outer_value_itself(self):
        choice = node("If", "c", "y", then_branch=graph([], outputs={"x": None}), else_branch=branch("Neg", "x", "e"))
        built = of_nodes(choice, c="bool", x="float32")
        self.only(built, "invalid-node", "outer value 'x'", severity="warning")
        self.only(built, "invalid-node", "outer value 'x'", arguments=ORT)

    def test_an_unknown_operator_of_the_runtimes_domain_is_a_warning_for_the_specification(self):
        typo = node("FastGleu", "x", "y", domain="com.microsoft")
        built = of_nodes(typo, opset={"com.microsoft": 1}, outputs={"y": "float32"}, x="float32")
        self.only(built, "invalid-node", "did you mean 'FastGelu'", severity="warning")
        self.only(built, "unsupported-operator", arguments=ORT)

    def test_the_runtime_sorts_only_the_main_graph(self):
        unsorted = graph([node("Neg", "a", "t"), node("Neg", "x", "a")], outputs={"t": None})
        choice = node("If", "c", "y", then_branch=unsorted, else_branch=branch("Neg", "x", "e"))
        self.only(of_nodes(choice, c="bool", x="float32"), "invalid-node", "sort", arguments=ORT)

    def test_a_declared_dtype_of_zero_is_inferred_but_the_runtime_refuses_it(self):
        built = of_nodes(node("Relu", "x", "y"), outputs={"y": "0[2]"}, x="float32")
        self.assert_clean(self.check(built))
        self.only(built, "type-conflict", "no dtype", arguments=ORT, tensor="y")


class TypeConflict(NodeCase):
    def test_mixed_operands_get_their_common_type(self):
        for types, common in [
            (["float16", "bfloat16"], "float32"),
            (["int8", "uint8"], "int16"),
            (["int8", "uint8", "float16"], "float16"),
            (["int64", "float32"], "float64"),
        ]:
            with self.subTest(types):
                built = of_nodes(node("Max", types, "y", name="max"), **{name: name for name in types})
                result = self.only(built, "type-conflict", common, node="max", suggest=common)
                self.assertEqual("inexact" in result.stdout, "int64" in types)

    def test_the_stale_constant_is_blamed_and_nothing_after_it(self):
        nodes = constant("c", "float32[]"), node("Add", ["c", "x"], "v0"), *chain("Add", 200, "x")
        self.only(of_nodes(*nodes, outputs={"v200": "float16"}, x="float16"), "type-conflict", tensor="c", cause="c")

    def test_one_wrong_input_does_not_conflict_with_every_weight(self):
        weights = [tensor(f"w{index}", "float16[1]") for index in range(200)]
        nodes = [node("Add", [f"v{index}", f"w{index}"], f"v{index + 1}") for index in range(200)]
        self.only(of_nodes(*nodes, weights=weights, v0="float32"), "type-conflict", tensor="v0")

    def test_every_stale_constant_in_a_row_is_named(self):
        stale = [tensor(name, "float32[1]") for name in "ab"]
        nodes = node("Add", ["x", "a"], "p"), node("Mul", ["p", "b"], "v0"), *chain("Add", 5, "x")
        result = self.check(of_nodes(*nodes, weights=stale, x="float16"))
        self.assertEqual([finding["tensor"] for finding in result.findings()], ["a", "b"])

    def test_a_stale_cast_does_not_contradict_every_later_declaration(self):
        nodes = (
            node("Cast", "x", "v0", to=ID["float32"], name="cast"),
            *chain("Relu", 100),
            node("Add", ["v100", "x"], "y"),
        )
        infos = {f"v{index}": "float16" for index in range(101)}
        built = of_nodes(*nodes, infos=infos, outputs={"y": "float16"}, x="float16")
        self.only(built, "type-conflict", "declared float16", "Cast node 'cast'", tensor="v0", dtype="float32")
        self.only(built, "type-conflict", arguments=ORT)

    def test_a_declaration_that_another_overrides_is_a_warning(self):
        def declared(*dtypes):
            return of_nodes(node("Relu", "x", "y"), infos=[value_info("y", dtype) for dtype in dtypes], x="float32")

        self.only(declared("float64", "float32"), "type-conflict", severity="warning")
        self.only(declared("float32", "float64"), "type-conflict")

    def test_an_initializer_must_have_the_type_of_its_input(self):
        self.only(of_nodes(weights=[tensor("w", "float32[1]")], w="float64[1]"), "type-conflict", arguments=ORT)

    def test_an_initializer_must_have_the_shape_of_its_input(self):
        weights = [tensor("w", "float32[4]")]
        for shape in "[5]", "[4,1]", "[]":
            built = of_nodes(weights=weights, w=f"float32{shape}")
            self.only(built, "type-conflict", "stored as [4]", arguments=ORT, tensor="w")
            self.only(built, "type-conflict", severity="warning")
        for shape in "[4]", "[n]", "":
            self.assert_clean(self.check(of_nodes(weights=weights, w=f"float32{shape}"), *ORT))
        self.assert_clean(self.check(of_nodes(weights=weights, infos={"w": "float32[5]"}), *ORT))

    def test_control_flow_and_containers_must_agree_with_themselves(self):
        steps = [node("Identity", "go", "more"), node("Cast", "v", "next", to=ID["float64"])]
        body = graph(steps, dict.fromkeys(["n", "go", "v"]), dict.fromkeys(["more", "next"]))
        for broken, words in [
            (
                node("If", "c", "y", then_branch=branch("Neg", "x", "t"), else_branch=branch("Neg", "q", "e")),
                "branches",
            ),
            (node("Loop", ["", "c", "x"], "y", body=body), "carries"),
            (node("SequenceInsert", ["s", "q"], "y"), "sequence<float32>"),
            (node("QuantizeLinear", ["x", "x", "q"], "y", output_dtype=ID["uint8"]), "output_dtype=uint8"),
        ]:
            with self.subTest(words):
                self.only(
                    of_nodes(broken, c="bool", x="float32", q="int8", s="sequence<float32>"), "type-conflict", words
                )

    def test_a_loop_may_fill_an_optional_sequence_but_no_other_optional(self):
        def filling(given, declared, op="OptionalGetElement"):
            return of_nodes(loop(["x"], declared, node(op, "v", "next")), opset=16, c="bool", x=given)

        floats, bools = "optional<sequence<float32>>", "optional<sequence<bool>>"
        self.assert_clean(self.check(filling(floats, floats), *ORT))
        self.only(filling(bools, floats), "type-conflict", "body carries", arguments=ORT, severity="warning")
        self.only(filling(bools, floats, "Identity"), "type-conflict", "keep the type", arguments=ORT)
        self.only(filling("optional<float32>", "optional<float32>"), "type-conflict", "keep the type")

    def test_the_tables_of_a_classical_model_have_the_dtype_of_its_input(self):
        lists = ("nodes_featureids", "nodes_truenodeids", "nodes_falsenodeids", "nodes_trueleafs", "nodes_falseleafs")
        attributes = {name: [0] for name in (*lists, "tree_roots", "leaf_targetids")}
        attributes |= {name: tensor(None, "float32[1]") for name in ("nodes_splits", "leaf_weights")}
        trees = node("TreeEnsemble", "x", "y", domain="ai.onnx.ml", nodes_modes=tensor(None, "uint8[1]"), **attributes)
        encoder = node("LabelEncoder", "x", "y", domain="ai.onnx.ml", keys_floats=[1.0], values_int64s=[1])
        for operator, words in (trees, "nodes_splits"), (encoder, "keys"):
            with self.subTest(words):
                self.assert_clean(self.check(of_nodes(operator, opset={"ai.onnx.ml": 5}, x="float32")))
                self.only(of_nodes(operator, opset={"ai.onnx.ml": 5}, x="float64"), "type-conflict", words)


class UnresolvedType(NodeCase):
    def test_an_unknown_operator_is_one_warning_and_leaves_the_verdict_incomplete(self):
        custom = node("Thing", "x", ["v0", "other"], domain="local", name="thing")
        built = of_nodes(custom, *chain("Relu", 100), opset=LOCAL, x="float32")
        result = self.only(built, "unresolved-type", "100 more values", severity="warning", node="thing", tensor="v0")
        self.assertFalse(result.entry["complete"])
        self.assertIn("1 of 103 values typed", self.cli("check", "model.onnx").stdout)

    def test_a_declaration_resolves_it_and_is_then_judged(self):
        nodes = node("Thing", "x", "a", domain="local"), node("Floor", "a", "y")
        result = self.only(of_nodes(*nodes, opset=LOCAL, infos={"a": "int64"}, x="float32"), "invalid-node", tensor="a")
        self.assertTrue(result.entry["complete"])

    def test_an_untyped_input_is_its_own_cause(self):
        built = of_nodes(*chain("Relu", 3), v0=None)
        self.only(built, "unresolved-type", severity="warning", tensor="v0")
        self.only(built, "unresolved-type", "refuses", arguments=ORT)

    def test_ignoring_a_fault_does_not_make_the_verdict_complete(self):
        result = self.check(of_nodes(node("Rleu", "x", "y"), x="float32"), "--ignore", "invalid-node")
        self.assertFalse(result.entry["complete"])

    def test_an_opset_past_the_table_is_neither_alarmed_nor_passed(self):
        nodes = node("Floor", "x", "a", novel=1), node("Novel", "a", "y")
        built = of_nodes(*nodes, opset=99, outputs={"y": "int8"}, x="int64")
        result = self.only(built, "unresolved-type", "opset 99", severity="warning")
        self.assertFalse(result.entry["complete"])


class Functions(NodeCase):
    FLOOR = local("f", "p", "r", node("Floor", "p", "r", name="floor"))

    def test_a_fault_is_reported_once_however_the_function_is_called(self):
        calls = [call("f", name, f"{name}2") for name in ("x", "i", "j")]
        built = of_nodes(*calls, opset=LOCAL, functions=[self.FLOOR], x="float32", i="int64", j="int32")
        self.only(built, "invalid-node", graph="local::f", node="floor", dtype="int64", cause="i")

    def test_a_fault_in_a_function_that_is_never_called_is_a_warning(self):
        built = of_nodes(opset=LOCAL, functions=[local("f", "p", "r", node("Rleu", "p", "r"))])
        self.assertTrue(self.only(built, "invalid-node", severity="warning").entry["complete"])

    def test_a_function_that_is_never_called_may_refer_to_attributes(self):
        cast = local("f", "p", "r", node("Cast", "p", "r", to=reference("t", int)), attributes=["t"])
        self.assert_clean(self.check(of_nodes(opset=LOCAL, functions=[cast])))
        self.only(of_nodes(call("f", "x", "y"), opset=LOCAL, functions=[cast], x="float32"), "invalid-node", "'to'")

    def test_recursion_is_refused(self):
        pair = [local("f", "p", "r", call("g", "p", "r")), local("g", "p", "r", call("f", "p", "r"))]
        self.only(of_nodes(call("f", "x", "y"), opset=LOCAL, functions=pair, x="float32"), "invalid-node", "recursive")

    def test_a_call_may_not_have_more_operands_than_its_function(self):
        built = of_nodes(call("f", ["x", "x"], "y"), opset=LOCAL, functions=[self.FLOOR], x="float32")
        self.only(built, "invalid-node", "2 inputs")

    def test_the_runtime_needs_a_call_to_list_every_output(self):
        pair = local("f", "p", ["r", "s"], node("Neg", "p", "r"), node("Neg", "p", "s"))
        short, full = (
            of_nodes(call("f", "x", names), opset=LOCAL, functions=[pair], x="float32") for names in ("y", ["y", ""])
        )
        self.assert_clean(self.check(short))
        self.only(short, "invalid-node", "1 of its function's 2 outputs", arguments=ORT)
        self.assert_clean(self.check(full, *ORT))

    def test_a_loaders_habits_are_those_that_its_file_names(self):
        pair = local("f", "p", ["r", "s"], node("Neg", "p", "r"), node("Neg", "p", "s"))
        short = of_nodes(call("f", "x", "y"), opset=LOCAL, functions=[pair], x="float32")
        for runtime, code in {
            "{schemas: onnx}": 0,
            "{refuses: [dropped-outputs]}": 1,
            "{schemas: onnxruntime-1.26, refuses: []}": 0,
            # As release 1 printed its targets.
            "{schemas: onnxruntime-1.26, tolerates: [node-order]}": 1,
        }.items():
            with self.subTest(runtime):
                result = self.check(short, policy=f"runtime: {runtime}")
                self.assertEqual((result.code, len(result.findings())), (code, code))

    def test_a_runtimes_schemas_imply_that_it_inlines_functions(self):
        newer = function("local", "f", "p", "r", [node("HardSwish", "p", "r")], opset=14)
        built = of_nodes(call("f", "x", "y"), opset={"": 13, "local": 1}, functions=[newer], x="float32")
        for more, code in {"": 1, ", refuses: []": 1, ", inlines_functions: false": 0}.items():
            self.assert_exit(self.check(built, policy=f"runtime: {{schemas: onnxruntime-1.26{more}}}"), code)

    def test_what_a_layer_refuses_only_tightens(self):
        twice = of_nodes(node("Neg", "w", "y"), weights=[tensor("w", "float32[1]")] * 2)
        namesakes = of_nodes(node("Neg", "x", "y", name="n"), node("Neg", "x", "z", name="n"), x="float32")
        for target in ("onnxruntime-cpu-1.26", "onnxruntime-cuda-1.30"):
            for refuses, codes in {"[]": [0, 1], "[repeated-weight]": [1, 1]}.items():
                with self.subTest(f"{target} {refuses}"):
                    policy = f"extends: {target}\nruntime: {{refuses: {refuses}}}"
                    self.assertEqual([self.check(built, policy=policy).code for built in (twice, namesakes)], codes)
        self.assert_exit(self.check(namesakes, policy="extends: onnxruntime-cpu-1.26\nruntime: {refuses: null}"), 0)

    def test_a_scan_that_does_not_say_what_it_scans_gives_no_shapes(self):
        body = graph([node("Neg", "v", "each")], {"v": None}, {"each": None})
        built = of_nodes(node("Scan", "x", "y", body=body), x="float32[2,3]")
        result = self.check(built, policy="limits: {rank: 1}")
        self.assert_finding(result, "invalid-node", "num_scan_inputs")
        self.assertEqual([finding["tensor"] for finding in result.findings("rank-limit")], ["x"])

    def test_the_runtime_reads_the_signature_of_a_function_that_is_never_called(self):
        for broken, words in [
            (local("f", "p", "p"), "both an input and an output"),
            (local("f", "p", ["r", "r"], node("Neg", "p", "r")), "twice"),
            (local("f", "p", "r"), "nothing defines"),
            (local("f", "p", "r", node("Thing", "p", "r", domain="com.example")), "does not import"),
        ]:
            with self.subTest(words):
                built = of_nodes(opset=LOCAL, functions=[broken])
                self.only(built, "invalid-node", words, severity="warning")
                self.only(built, "invalid-node", words, arguments=ORT)

    def test_a_function_is_held_to_the_targets_opset_limit(self):
        newer = local("f", "p", "r", node("Relu", "p", "r"), opset=27)
        self.only(of_nodes(opset=LOCAL, functions=[newer]), "opset-version", "27", arguments=ORT)

    def test_the_runtime_reads_a_function_by_the_models_opset(self):
        older = local("f", "p", "r", node("ReduceMean", "p", "r", axes=[0]), opset=13)
        built = of_nodes(call("f", "x", "y"), opset=LOCAL, functions=[older], x="float32")
        self.only(built, "invalid-node", "another version", severity="warning")
        self.only(built, "invalid-node", "'axes'", "opset 21", arguments=ORT)

    def test_an_unknown_operator_in_a_function_is_reported_there(self):
        body = local("f", "p", "r", node("Thing", "p", "r", domain="local"))
        built = of_nodes(call("f", "x", "y"), call("f", "i", "z"), opset=LOCAL, functions=[body], x="float32", i="int8")
        self.only(built, "unresolved-type", severity="warning", graph="local::f")

    def test_calls_that_double_at_each_of_many_levels_stay_cheap(self):
        levels = [
            local(f"f{n}", "p", "r", call(f"f{n + 1}", "p", "q"), call(f"f{n + 1}", "q", "r")) for n in range(5000)
        ]
        last = local("f5000", "p", "r", node("Relu", "p", "r"))
        built = of_nodes(call("f0", "x", "y"), opset=LOCAL, functions=[*levels, last], x="float32")
        result = self.check(built, preexec_fn=capped(5, 200))
        self.assert_clean(result)
        self.assertTrue(result.entry["complete"])

    def test_calls_in_too_many_different_ways_are_left_unresolved(self):
        names = [f"p{index}" for index in range(40)]

        def level(n):
            """Calls the next level with argument n as it is, and as int8."""
            retyped = [*names[:n], "narrow", *names[n + 1 :]]
            cast = node("Cast", names[n], "narrow", to=ID["int8"])
            return local(f"f{n}", names, "r", cast, call(f"f{n + 1}", names, "r"), call(f"f{n + 1}", retyped, "s"))

        functions = [*map(level, range(40)), local("f40", names, "r", node("Relu", "p0", "r"))]
        built = of_nodes(call("f0", ["x"] * 40, "y"), opset=LOCAL, functions=functions, x="float32")
        result = self.check(built, preexec_fn=capped(5, 200))
        self.assert_finding(result, "unresolved-type", "too many different ways")
        self.assertEqual(result.rules, {"unresolved-type"})
        self.assertFalse(result.entry["complete"])
