"""The conditions of a kernel on attributes, ranks and constants."""

from support.build import ID, constant, function, graph, model, node, reference, tensor
from support.case import Case

TAKEN, REFUSED, UNKNOWN = "taken", "unsupported-operand", "unsupported-operator"
INPUTS = {"x": "float32[1,2,4,4]", "w": "float32[2,2,1,1]", "any": "float32", "v": "float32[2]"}


def of_nodes(*nodes, weights=(), inputs=None, functions=()):
    main = graph(nodes, INPUTS | (inputs or {}), {"y": None}, weights)
    return model(main, opset={"": 21, "local": 1}, functions=functions)


class ConditionCase(Case):
    def verdict(self, built, op, kernel):
        result = self.check(built, policy=f"operators: {{{op}: [{kernel}]}}")
        self.assertEqual(result.stderr, "")
        (rule,) = result.rules or [TAKEN]
        self.assertEqual((result.code, result.entry["complete"]), (int(rule == REFUSED), rule != UNKNOWN))
        return rule


class Attributes(ConditionCase):
    def test_numbers_lists_and_strings_are_compared_by_value(self):
        conv, leaky, rnn = ("Conv", ["x", "w"]), ("LeakyRelu", "x"), ("RNN", ["any"] * 3)
        cases = [
            (leaky, "alpha", 0.5, "[0.5]", TAKEN),
            (leaky, "alpha", 0.1, "[1e-1]", TAKEN),
            (leaky, "alpha", 1.0, "[1]", TAKEN),
            (leaky, "alpha", 0.25, "[0.5]", REFUSED),
            (leaky, "alpha", 0.1, "{max: 0.1}", TAKEN),
            (leaky, "alpha", 0.0, "{not: {max: 0}}", REFUSED),
            (leaky, "alpha", 1e-30, "{not: {max: 0}}", TAKEN),
            (leaky, "alpha", 0.5, "[]", REFUSED),
            (conv, "group", 1, "[1.0]", TAKEN),
            (conv, "dilations", [1, 1], "[1]", TAKEN),
            (conv, "dilations", [1, 2], "[1]", REFUSED),
            (conv, "dilations", [1, 2], "[1, {min: 2, max: 3}]", TAKEN),
            (conv, "dilations", [1, 2], "[[1, 1], [2, 2]]", REFUSED),
            (conv, "dilations", [2, 2], "[[1, 1], [2, 2]]", TAKEN),
            (conv, "dilations", [2, 2], "[[2]]", REFUSED),
            (conv, "dilations", [1, 2], "{not: [2]}", REFUSED),
            (conv, "dilations", [1, 2], "{not: [[2, 2]]}", TAKEN),
            (conv, "auto_pad", "VALID", "[NOTSET, VALID]", TAKEN),
            (conv, "auto_pad", "VALID", "{not: [VALID]}", REFUSED),
            (conv, "auto_pad", "VALID", "{min: 0}", REFUSED),
            (rnn, "activations", ["Tanh"], "[Relu, Tanh]", TAKEN),
            (rnn, "activations", ["Tanh", "Elu"], "[Relu, Tanh]", REFUSED),
        ]
        for (op, inputs), name, value, values, expected in cases:
            with self.subTest(f"{name}={value} in {values}"):
                more = {"hidden_size": 1} if op == "RNN" else {}
                built = of_nodes(node(op, inputs, "y", **{name: value}, **more))
                self.assertEqual(self.verdict(built, op, f"{{attributes: {{{name}: {values}}}}}"), expected)

    def test_an_omitted_attribute_may_have_an_excluded_default(self):
        built = of_nodes(node("Softmax", "x", "y"))
        for kernels, expected in (
            ("{attributes: {axis: {not: [-1]}}}", UNKNOWN),
            ("{attributes: {axis: {not: [-1]}}, required: [axis]}", REFUSED),
            ("{attributes: {axis: {not: [0]}}}, {attributes: {axis: []}}", TAKEN),
            ("{attributes: {axis: [1]}}", TAKEN),
        ):
            self.assertEqual(self.verdict(built, "Softmax", kernels), expected, kernels)

    def test_large_integers_are_compared_exactly(self):
        built = model(graph([node("Slice", "x", "y", starts=[0], ends=[2**63 - 2])], INPUTS, {"y": None}), opset=9)
        for end, expected in ((2**63 - 2, TAKEN), (2**63 - 1, REFUSED)):
            self.assertEqual(self.verdict(built, "Slice", f"{{attributes: {{ends: [{end}]}}}}"), expected)

    def test_a_tensor_is_read_and_a_list_that_stays_in_the_file_is_unknown(self):
        fill = of_nodes(node("ConstantOfShape", "s", "y", value=tensor(None, "int8[1]", [3])), inputs={"s": "int64[1]"})
        self.assertEqual(self.verdict(fill, "ConstantOfShape", "{attributes: {value: [3]}}"), TAKEN)
        self.assertEqual(self.verdict(fill, "ConstantOfShape", "{attributes: {value: [0]}}"), REFUSED)
        long = of_nodes(node("MeanVarianceNormalization", "any", "y", axes=[0] * 2000))
        self.assertEqual(self.verdict(long, "MeanVarianceNormalization", "{attributes: {axes: [0]}}"), UNKNOWN)

    def test_a_function_is_judged_by_what_each_call_passes(self):
        leaky = function("local", "f", "p", "r", [node("LeakyRelu", "p", "r", alpha=reference("a", float))])
        for second, expected in ((0.5, TAKEN), (0.25, REFUSED)):
            calls = node("f", "x", "t", domain="local", a=0.5), node("f", "t", "y", domain="local", a=second)
            built = of_nodes(*calls, functions=[leaky])
            self.assertEqual(self.verdict(built, "LeakyRelu", "{attributes: {alpha: [0.5]}}"), expected)

    def test_the_help_says_what_would_do(self):
        built = of_nodes(node("Conv", ["x", "w"], "y", strides=[3, 1]))
        result = self.check(built, policy="operators: {Conv: [{attributes: {strides: [[2, 2], {max: 1}]}}]}")
        self.assert_finding(result, REFUSED, "'strides' must be [2, 2] or at most 1")

    def test_a_condition_that_can_never_apply_is_a_warning(self):
        built = of_nodes(node("LeakyRelu", "x", "y"))
        for condition, words in {
            "alpah: [0.5]": "1:39: LeakyRelu has no attribute 'alpah', so this condition restricts nothing; "
            "did you mean 'alpha'?",
            "alpha: [half]": "holds numbers, so it is never 'half'",
        }.items():
            result = self.check(built, policy=f"operators: {{LeakyRelu: [{{attributes: {{{condition}}}}}]}}")
            self.assert_clean(result)
            self.assertIn(words, result.stderr)
        self.assertEqual(self.check(built, policy="operators: {acme.Op: [{attributes: {any: [1]}}]}").stderr, "")


class Operands(ConditionCase):
    def test_a_rank_is_inferred(self):
        for source, expected in (("x", TAKEN), ("v", REFUSED), ("any", UNKNOWN)):
            built = of_nodes(node("Neg", source, "t"), node("Relu", "t", "y"))
            self.assertEqual(self.verdict(built, "Relu", "{data: {types: [float32], rank: {min: 2}}}"), expected)

    def test_each_instance_of_a_function_has_its_own_ranks(self):
        relu = function("local", "f", "p", "r", [node("Relu", "p", "r")])
        calls = [node("f", "x", "y", domain="local"), node("f", "h", "z", domain="local")]
        built = of_nodes(*calls, inputs={"h": "float16[2]"}, functions=[relu])
        kernels = "{data: {types: [float32], rank: [4]}}, {data: {types: [float16], rank: [%d]}}"
        self.assertEqual(self.verdict(built, "Relu", kernels % 1), TAKEN)
        self.assertEqual(self.verdict(built, "Relu", kernels % 4), REFUSED)

    def test_a_constant_is_a_weight_or_computed_from_weights_alone(self):
        stored = [tensor("k", "float32[]", [2])]
        measured = [node("Size", "any", "n"), node("Cast", "n", "c", to=ID["float32"])]
        cases = {
            "a weight": (of_nodes(node("Pow", ["x", "k"], "y"), weights=stored), TAKEN),
            "a Constant": (of_nodes(constant("c", "float32[]"), node("Pow", ["x", "c"], "y")), TAKEN),
            "folded": (of_nodes(node("Exp", "k", "c"), node("Pow", ["x", "c"], "y"), weights=stored), TAKEN),
            "an input": (of_nodes(node("Pow", ["x", "any"], "y")), REFUSED),
            "random": (of_nodes(node("RandomNormal", [], "c", shape=[1]), node("Pow", ["x", "c"], "y")), REFUSED),
            "from a shape": (of_nodes(*measured, node("Pow", ["x", "c"], "y")), UNKNOWN),
            "overridable": (of_nodes(node("Pow", ["x", "k"], "y"), weights=stored, inputs={"k": "float32[]"}), UNKNOWN),
        }
        for name, (built, expected) in cases.items():
            with self.subTest(name):
                self.assertEqual(self.verdict(built, "Pow", "{input1: {constant: true}}"), expected)
        result = self.check(cases["an input"][0], policy="operators: {Pow: [{input1: {constant: true}}]}")
        self.assert_finding(result, REFUSED, "input 'Y' must be a constant", tensor="any")

    def test_what_a_loop_carries_is_no_constant(self):
        nodes = [node("Identity", "go", "more"), node("Pow", ["x", "c"], "each"), node("Neg", "c", "next")]
        body = graph(nodes, {"i": "int64[]", "go": "bool[]", "c": None}, dict.fromkeys(["more", "next", "each"]))
        weights = [tensor("n", "int64[]", [1]), tensor("k", "float32[]")]
        built = of_nodes(node("Loop", ["n", "", "k"], ["last", "y"], body=body), weights=weights)
        self.assertEqual(self.verdict(built, "Pow", "{input1: {constant: true}}"), UNKNOWN)

    def test_values_are_read_or_folded(self):
        weights = [tensor("k", "float32[4]", [2, 2, 3, 2])]
        stored = of_nodes(node("Pow", ["x", "k"], "y"), weights=weights)
        folded = of_nodes(node("Neg", "k", "c"), node("Pow", ["x", "c"], "y"), weights=weights)
        for built, values, expected in (
            (stored, "[2, 3]", TAKEN),
            (stored, "[2]", REFUSED),
            (folded, "{max: -2}", TAKEN),
            (folded, "{min: 0}", REFUSED),
            (of_nodes(node("Pow", ["x", "any"], "y")), "[2]", UNKNOWN),
        ):
            self.assertEqual(self.verdict(built, "Pow", f"{{input1: {{values: {values}}}}}"), expected)

    def test_a_literal_is_rounded_to_the_operands_dtype_but_never_to_zero(self):
        for dtype, value, values, expected in (
            ("float16", 0.1, "[0.1]", TAKEN),
            ("float16", 0.1, "{not: [0.1]}", REFUSED),
            ("float32", 0.1, "{max: 0.1}", TAKEN),
            ("float64", 0.100000001, "{max: 0.1}", REFUSED),
            ("float32", 0, "{min: 1e-60}", REFUSED),
            ("float16", 0, "[1e-10]", REFUSED),
            ("float16", float("inf"), "{max: 1e6}", REFUSED),
        ):
            for source in ("k", "c"):
                with self.subTest(f"{dtype} {value} in {values}, as {source}"):
                    nodes = node("Identity", "k", "c"), node("Pow", ["x", source], "y")
                    built = of_nodes(*nodes, weights=[tensor("k", f"{dtype}[]", [value])])
                    kernel = f"{{input1: {{values: {values}}}}}"
                    self.assertEqual(self.verdict(built, "Pow", kernel), expected)

    def test_the_values_of_many_weights_are_all_judged(self):
        weights = [tensor(f"k{n}", "uint8[65536]", raw=bytes([n == 79]) * 65536) for n in range(80)]
        nodes = [node("Pow", ["any", f"k{n}"], f"y{n or ''}") for n in range(80)]
        self.assertEqual(self.verdict(of_nodes(*nodes, weights=weights), "Pow", "{input1: {values: [0]}}"), REFUSED)

    def test_a_caller_may_override_a_weight_within_what_its_input_declares(self):
        for declared, condition, expected in (
            ("float32[1]", "values: [0]", UNKNOWN),
            ("float32[1]", "rank: [1]", TAKEN),
            ("float32", "rank: [1]", UNKNOWN),
        ):
            for source in ("k", "c"):
                nodes = node("Neg", "k", "c"), node("Pow", ["x", source], "y")
                built = of_nodes(*nodes, weights=[tensor("k", "float32[1]")], inputs={"k": declared})
                self.assertEqual(self.verdict(built, "Pow", f"{{input1: {{{condition}}}}}"), expected)

    def test_a_constant_depends_only_on_what_is_read_for_it(self):
        weights = [tensor("k", "float32[]", [0.5]), tensor("on", "bool[]", [1])]
        pair = function("local", "g", ["p", "q"], ["r", "s"], [node("Relu", "p", "r"), node("Neg", "q", "s")])
        for source, expected in (
            (node("g", ["x", "k"], ["other", "c"], domain="local"), TAKEN),
            (node("g", ["x", "k"], ["c", "other"], domain="local"), REFUSED),
            (node("CastLike", ["k", "x"], "c"), TAKEN),
            (node("CastLike", ["x", "k"], "c"), REFUSED),
            (node("Dropout", ["k", "k"], "c"), TAKEN),
            (node("Dropout", ["k", "k", "on"], "c"), UNKNOWN),
        ):
            with self.subTest(source):
                built = of_nodes(source, node("Pow", ["x", "c"], "y"), weights=weights, functions=[pair])
                self.assertEqual(self.verdict(built, "Pow", "{input1: {constant: true}}"), expected)

    def test_elements_are_counted_where_the_shape_is_known(self):
        stored = of_nodes(node("Pow", ["x", "k"], "y"), weights=[tensor("k", "float32[1,4]", [2, 2, 3, 2])])
        for built, elements, expected in (
            (stored, "[4]", TAKEN),
            (stored, "{max: 3}", REFUSED),
            (of_nodes(node("Pow", ["x", "any"], "y")), "[1]", UNKNOWN),
        ):
            self.assertEqual(self.verdict(built, "Pow", f"{{input1: {{elements: {elements}}}}}"), expected)

    def test_a_mistake_names_its_place(self):
        for operand, words in {
            "{rnak: [1]}": "did you mean 'rank'",
            "{rank: [two]}": "must hold numbers, not 'two'",
            "{values: {min: 2, max: 1}}": "min above max",
            "{values: {min: low}}": "must be a number",
            "{}": "needs types, rank or another test",
        }.items():
            result = self.check(
                of_nodes(node("Relu", "x", "y")), policy=f"operators: {{Relu: [{{input0: {operand}}}]}}"
            )
            self.assert_exit(result, 2)
            self.assertIn(words, result.stderr)


class Refusals(ConditionCase):
    def test_a_node_that_meets_a_refused_row_is_refused_whatever_takes_it(self):
        rows = "{data: [float32]}, {data: [float32], attributes: {alpha: {min: 1}}, refused: use a smaller alpha}"
        for attributes, expected in (({"alpha": 2.5}, REFUSED), ({"alpha": 0.5}, TAKEN), ({}, TAKEN)):
            self.assertEqual(self.verdict(of_nodes(node("Elu", "x", "y", **attributes)), "Elu", rows), expected)
        result = self.check(of_nodes(node("Elu", "x", "y", alpha=2.5)), policy=f"operators: {{Elu: [{rows}]}}")
        self.assert_finding(result, REFUSED, "float32 as input 'X' and alpha=2.5", "use a smaller alpha", tensor="x")

    def test_an_empty_list_asks_that_it_be_absent(self):
        rows = "{input1: [], attributes: {seed: []}, refused: give a ratio}"
        for inputs, attributes, expected in (("x", {}, REFUSED), (["x", "any"], {}, TAKEN), ("x", {"seed": 1}, TAKEN)):
            self.assertEqual(
                self.verdict(of_nodes(node("Dropout", inputs, "y", **attributes)), "Dropout", rows), expected
            )

    def test_what_is_not_known_to_meet_it_is_not_refused(self):
        for source, expected in (("x", REFUSED), ("any", TAKEN)):
            built = of_nodes(node("Relu", source, "y"))
            self.assertEqual(self.verdict(built, "Relu", "{input0: {rank: [4]}, refused: reshape it}"), expected)


class Questions(ConditionCase):
    def test_each_is_answered_of_the_operand(self):
        inputs = {"n": "float32[batch,2]", "o": "float32[2]"}
        weights = [tensor("k", "float32[2]"), tensor("o", "float32[2]")]
        sizes = [node("Shape", "n", "s"), node("Cast", "s", "a", to=ID["float32"])]
        for nodes, operand, test, expected in [
            ([], "x", "static: true", TAKEN),
            ([], "n", "static: true", REFUSED),
            ([], "n", "static: false", TAKEN),
            ([node("NonZero", "x", "i"), node("Cast", "i", "a", to=ID["float32"])], "a", "static: true", REFUSED),
            ([], "n", "ranked: true", TAKEN),
            ([node("Abs", "any", "a")], "a", "ranked: true", REFUSED),
            ([], "k", "stored: true", TAKEN),
            ([], "o", "stored: true", TAKEN),
            ([constant("a", "float32[2]")], "a", "stored: true", TAKEN),
            ([node("Identity", "k", "a")], "a", "stored: true", REFUSED),
            (sizes, "a", "from_data: false", TAKEN),
            ([node("Abs", "x", "a")], "a", "from_data: false", REFUSED),
            ([], "x", "dims: {max: 4}", TAKEN),
            ([], "x", "dims: {max: 3}", REFUSED),
            ([], "n", "dims: [2]", TAKEN),
            ([], "any", "dims: [2]", UNKNOWN),
        ]:
            with self.subTest(f"{test} of {operand}"):
                built = of_nodes(*nodes, node("Relu", operand, "y"), inputs=inputs, weights=weights)
                self.assertEqual(self.verdict(built, "Relu", f"{{input0: {{{test}}}}}"), expected)

    def test_a_batch_may_be_the_only_dynamic_dimension_of_the_model(self):
        for inputs, expected in [
            ({"x": "float32[batch,2]"}, TAKEN),
            ({"x": "float32[batch,seq]"}, REFUSED),
            ({"x": "float32[batch,2]", "other": "float32[1,seq]"}, TAKEN),
        ]:
            built = model(graph([node("Relu", "x", "y")], inputs))
            self.assertEqual(self.verdict(built, "Relu", "{input0: {static_but_batch: true}}"), expected, inputs)
        built = model(graph([node("Transpose", "x", "t"), node("Relu", "t", "y")], {"x": "float32[batch,2]"}))
        self.assertEqual(self.verdict(built, "Relu", "{input0: {static_but_batch: true}}"), TAKEN)

    def test_a_shape_that_inference_cannot_find_is_not_dynamic(self):
        nodes = [node("Plugin", "x", "a", domain="local"), node("Relu", "a", "y")]
        built = model(graph(nodes, INPUTS, infos={"a": "float32"}), opset={"": 21, "local": 1})
        for test in ("static", "ranked"):
            self.assertEqual(self.verdict(built, "Relu", f"{{input0: {{{test}: true}}}}"), UNKNOWN)

    def test_a_kernel_asks_it_of_all_operands_and_an_exception_of_any(self):
        built = of_nodes(node("Add", ["x", "v4"], "y"), inputs={"v4": "float32[4]"})
        for row, expected in [
            ("{inputs: {rank: [4]}}", REFUSED),
            ("{inputs: {rank: [1, 4]}, outputs: {rank: [4]}}", TAKEN),
            ("{inputs: {rank: [1]}, refused: no}", REFUSED),
            ("{outputs: {rank: [1]}, refused: no}", TAKEN),
        ]:
            self.assertEqual(self.verdict(built, "Add", row), expected, row)

    def test_halves_and_globs_of_attributes(self):
        even, uneven = (node("Conv", ["x", "w"], "y", pads=pads) for pads in ([1, 2, 1, 2], [1, 1, 2, 2]))
        lower, upper = (node("Einsum", "v", "y", equation=equation) for equation in ("i->i", "I->I"))
        for built, op, row, expected in [
            (even, "Conv", "{attributes: {pads: {equal_halves: true}}}", TAKEN),
            (uneven, "Conv", "{attributes: {pads: {equal_halves: true}}}", REFUSED),
            (uneven, "Conv", "{attributes: {pads: {equal_halves: false}}, refused: pad first}", REFUSED),
            (node("Conv", ["x", "w"], "y"), "Conv", "{attributes: {pads: {equal_halves: true}}, refused: no}", TAKEN),
            (lower, "Einsum", "{attributes: {equation: {not: {glob: '*[A-Z]*'}}}}", TAKEN),
            (upper, "Einsum", "{attributes: {equation: {not: {glob: '*[A-Z]*'}}}}", REFUSED),
        ]:
            self.assertEqual(self.verdict(of_nodes(built), op, row), expected, row)

    def test_an_older_opset_is_advised_only_if_it_surely_helps(self):
        def advises(op, rows, **attributes):
            result = self.check(of_nodes(node(op, "x", "y", **attributes)), policy=f"operators: {{{op}: [{rows}]}}")
            return "at opset" in self.assert_finding(result, REFUSED)["message"]

        only_older = "{opsets: [1, 14]}, {opsets: [15, 21], input0: [int8]}"
        self.assertTrue(advises("Shape", only_older))
        self.assertFalse(advises("Shape", only_older, start=1))
        self.assertFalse(advises("Relu", "{opsets: [1, 5]}, {opsets: [6, 21]}, {opsets: [7, 21], refused: no}"))

    def test_an_exception_may_warn_or_doubt_and_the_gravest_counts(self):
        built, rank = of_nodes(node("Relu", "x", "y")), "input0: {rank: [4]}"
        warns, doubts = f"{{{rank}, warns: it gives zeros}}", f"{{{rank}, refused: try it, known: false}}"
        result = self.check(built, policy=f"operators: {{Relu: [{warns}]}}")
        self.assert_finding(result, REFUSED, "wrongly", "it gives zeros", severity="warning")
        result = self.check(built, policy=f"operators: {{Relu: [{warns}, {doubts}]}}")
        self.assert_finding(result, UNKNOWN, "not judged", "try it", severity="warning")
        self.assertEqual(self.verdict(built, "Relu", f"{warns}, {{{rank}, refused: no}}, {doubts}"), REFUSED)
