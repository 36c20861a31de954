"""The keys of `runtime` by which a loader takes more than the specification, or less."""

from support.build import ID, constant, external, function, graph, model, model_of_weights, node, tensor
from support.case import Case

X = {"x": "float32[1,2]"}


def of_nodes(*nodes, inputs=X, outputs=None, weights=(), opset=21, functions=()):
    return model(graph(nodes, inputs, outputs or {"y": "float32[1,2]"}, weights), opset=opset, functions=functions)


def severities(result):
    return [(each["rule"], each["severity"]) for each in result.findings()]


class Domains(Case):
    POLICY = "runtime: {ignores_domains: true}\noperators: {'*': none, Relu: [float32], Plugin: any, %s}"

    def foreign(self, op, functions=()):
        return of_nodes(node(op, "x", "y", domain="acme"), opset={"": 21, "acme": 1}, functions=functions)

    def test_a_node_is_found_by_its_bare_name_after_its_domains_entries(self):
        for op, more, code in [
            ("Plugin", "", 0),
            ("Other", "", 1),
            ("Plugin", "acme.Plugin: none", 1),
            ("Plugin", "'acme.*': none", 1),
            ("Abs", "Abs: [float16]", 1),
            ("Abs", "Abs: [{opsets: [13, 21]}]", 0),
        ]:
            with self.subTest(op + more):
                self.assert_exit(self.check(self.foreign(op), policy=self.POLICY % more), code)
        self.assert_exit(self.check(self.foreign("Plugin"), policy="operators: {'*': none, Plugin: any}"), 1)

    def test_a_function_named_as_an_operator_that_the_target_lacks_still_runs(self):
        body = function("acme", "Mish", "a", "b", [node("Relu", "a", "b")])
        self.assert_clean(self.check(self.foreign("Mish", [body]), policy=self.POLICY % "Mish: none"))

    def test_a_listed_plugin_is_not_held_to_another_runtimes_schema(self):
        built = of_nodes(node("EfficientNMS_TRT", ["x", "x"], "n"), node("Relu", "x", "y"))
        self.assert_finding(self.check(built), "invalid-node", severity="error")
        listed = "operators: {EfficientNMS_TRT: any}\n"
        self.assert_finding(self.check(built, policy=listed), "invalid-node", severity="warning")
        result = self.check(built, policy=listed + "runtime: {tolerates: [nonstandard-operator]}")
        self.assertEqual(severities(result), [("invalid-node", "note")])


class Tolerated(Case):
    def test_each_kind_is_an_error_until_it_is_tolerated(self):
        scales = [tensor("s", "float32[2]", [1, 1])]
        cases = {
            "deprecated-operator": (of_nodes(node("Upsample", ["x", "s"], "y"), weights=scales, opset=10), "warning"),
            "unknown-attribute": (of_nodes(node("Relu", "x", "y", slope=1.0)), "warning"),
            "input-type": (of_nodes(node("Not", "x", "n"), node("Relu", "x", "y")), "warning"),
            "unknown-domain": (of_nodes(node("Plugin", "x", "y", domain="acme")), "warning"),
            "repeated-name": (of_nodes(node("Relu", "x", "y"), node("Abs", "x", "y")), "warning"),
            "declared-type": (of_nodes(node("Relu", "x", "y"), outputs={"y": "float16[1,2]"}), "warning"),
            "attribute-value": (of_nodes(node("Gelu", "x", "y", approximate="fast")), "note"),
        }
        for kind, (built, severity) in cases.items():
            with self.subTest(kind):
                self.assert_exit(self.check(built), 1)
                result = self.check(built, policy=f"runtime: {{tolerates: [{kind}]}}")
                self.assertEqual({each["severity"] for each in result.findings()}, {severity})

    def test_a_tolerated_type_still_needs_a_kernel(self):
        built = of_nodes(node("Not", "x", "n"), node("Relu", "x", "y"))
        result = self.check(built, policy="{runtime: {tolerates: [input-type]}, operators: {Not: {input0: [bool]}}}")
        self.assert_finding(result, "unsupported-operand", node="n", severity="error")

    def test_an_untested_opset_limit_warns_but_a_childs_limit_is_a_gate(self):
        built = of_nodes(node("Relu", "x", "y"))
        self.write("parent.yaml", "{limits: {opsets: {ai.onnx: 20}}, runtime: {ignores_opsets: true}}")
        result = self.check(built, policy="{extends: parent.yaml, limits: {opsets: {acme: 1}}}")
        self.assertEqual((severities(result), result.entry["complete"]), ([("opset-version", "warning")], False))
        for child in ("limits: {opsets: {ai.onnx: 20}}", "runtime: {ignores_opsets: false}"):
            result = self.check(built, policy=f"{{extends: parent.yaml, {child}}}")
            self.assertEqual(severities(result), [("opset-version", "error")])


class Refused(Case):
    def refusing(self, kind, built):
        self.assert_exit(self.check(built, "--fail-on", "warning"), 0)
        return self.check(built, policy=f"runtime: {{refuses: [{kind}]}}")

    def choice(self, condition, output, then_op):
        yes = graph([node(then_op, "x", f"{output}p")], outputs={f"{output}p": None})
        no = graph([node("Identity", "x", f"{output}q")], outputs={f"{output}q": None})
        return node("If", condition, output, then_branch=yes, else_branch=no)

    def test_branches_of_two_ranks_count_unless_a_stored_condition_drops_one(self):
        def ranks(*nodes):
            built = of_nodes(*nodes, inputs=X | {"c": "bool[]"}, outputs={"y": None})
            return [each["node"] for each in self.refusing("branch-ranks", built).findings("unsupported-operand")]

        stored = constant("s", "bool[]", [0])
        self.assertEqual(ranks(self.choice("c", "y", "Squeeze")), ["y"])
        self.assertEqual(ranks(self.choice("c", "y", "Relu")), [])
        self.assertEqual(ranks(stored, self.choice("s", "y", "Squeeze")), [])
        self.assertEqual(ranks(stored, node("Not", "s", "n"), self.choice("n", "y", "Squeeze")), ["y"])
        inner = graph([self.choice("c", "i", "Squeeze")], outputs={"i": None})
        plain = graph([node("Relu", "x", "r")], outputs={"r": None})
        self.assertEqual(ranks(stored, node("If", "s", "y", then_branch=inner, else_branch=plain)), [])
        self.assertEqual(ranks(stored, node("If", "s", "y", then_branch=plain, else_branch=inner)), ["i"])

    def test_a_call_is_refused_unless_the_target_has_an_operator_of_its_name(self):
        body = function("local", "F", "a", "b", [node("Relu", "a", "b")])
        built = of_nodes(node("F", "x", "y", domain="local"), opset={"": 21, "local": 1}, functions=[body])
        self.assert_finding(self.refusing("function-call", built), "unsupported-operator", "inline", node="y")
        self.assert_clean(self.check(built, policy="{runtime: {refuses: [function-call]}, operators: {local.F: any}}"))

    def test_the_interface_must_declare_shapes(self):
        for kind, inputs, outputs, name in [
            ("shapeless-input", {"x": "float32"}, {"y": "float32"}, "x"),
            ("shapeless-output", X, {"y": "float32"}, "y"),
            ("shapeless-output", X, {"y": None}, "y"),
        ]:
            result = self.refusing(kind, of_nodes(node("Relu", "x", "y"), inputs=inputs, outputs=outputs))
            self.assertEqual([(each["tensor"], each["severity"]) for each in result.findings()], [(name, "error")])
        dynamic = of_nodes(node("Relu", "x", "y"), inputs={"x": "float32[n]"}, outputs={"y": "float32[?]"})
        self.assert_clean(self.refusing("shapeless-input, shapeless-output", dynamic))

    def test_a_branch_must_declare_the_shapes_of_its_outputs(self):
        for declared, expected in ((None, ["p"]), ("float32", ["p"]), ("float32[?,?]", [])):
            yes = graph([node("Relu", "x", "p")], outputs={"p": declared})
            no = graph([node("Abs", "x", "q")], outputs={"q": "float32[1,2]"})
            built = of_nodes(node("If", "c", "y", then_branch=yes, else_branch=no), inputs=X | {"c": "bool[]"})
            self.assertEqual([each["tensor"] for each in self.refusing("shapeless-branch", built).findings()], expected)

    def test_a_dtype_may_be_refused_at_the_interface_alone(self):
        policy = "{fallback: onnx, runtime: {interface_dtypes: [float32]}}"
        there, back = node("Cast", "x", "b", to=ID["bfloat16"]), node("Cast", "b", "y", to=ID["float32"])
        self.assert_clean(self.check(of_nodes(there, back), policy=policy))
        result = self.check(of_nodes(there, outputs={"b": None}), policy=policy)
        self.assert_finding(result, "unsupported-dtype", tensor="b", suggest="float32", severity="error")


class Storage(Case):
    def side_file(self):
        self.write("w.bin", bytes(8))
        return model_of_weights(external("a", "float32[1]", "w.bin", 0, 4), external("b", "int32[1]", "w.bin", 4, 4))

    def test_a_data_file_is_named_once(self):
        result = self.check(self.side_file(), policy="runtime: {refuses: [external-data]}")
        self.assertEqual(severities(result), [("external-portability", "error")])
        self.assert_finding(result, "external-portability", "'w.bin'")

    def test_the_note_on_handing_it_over_fails_no_gate(self):
        policy = "{runtime: {external_data: pass it along}, rules: {external-portability: error}}"
        result = self.check(self.side_file(), policy=policy)
        self.assertEqual(severities(result), [("external-portability", "note")])
        self.assert_finding(result, "external-portability", "'w.bin'", "pass it along")

    def test_a_dtype_may_be_unreadable_from_one_place(self):
        policy = "runtime: {refused_storage: {typed: [bool], external: [int32]}}"
        inside = model_of_weights(
            tensor("raw", "bool[1]"), tensor("typed", "bool[1]", typed=True), tensor("other", "int32[1]", typed=True)
        )
        for built, name in ((inside, "typed"), (self.side_file(), "b")):
            self.assertEqual([each["tensor"] for each in self.check(built, policy=policy).findings()], [name])


class Quantized(Case):
    ONLY = "dtypes: {only: {int8: [quantized]}}\n"
    WEIGHTS = (tensor("s", "float32[]", [1]), tensor("z", "int8[]"))

    def refused(self, *nodes, policy=""):
        built = of_nodes(*nodes, weights=self.WEIGHTS, opset={"": 21, "acme": 1})
        result = self.check(built, policy=self.ONLY + policy)
        return {each["tensor"] for each in result.findings("unsupported-dtype")}

    def test_a_zero_point_is_traced_back_through_identity(self):
        copies = node("Identity", "z", "z1"), node("Identity", "z1", "z2")
        pair = node("QuantizeLinear", ["x", "s", "z2"], "q"), node("DequantizeLinear", ["q", "s", "z"], "y")
        self.assertEqual(self.refused(*copies, *pair), set())
        self.assertEqual(self.refused(*copies, *pair, node("Shape", "z1", "n")), {"z", "z1"})

    def test_a_target_may_have_quantizers_of_its_own(self):
        own = node("Pack8", ["x", "s", "z"], "y", domain="acme")
        self.assertEqual(self.refused(own), {"z"})
        self.assertEqual(self.refused(own, policy="runtime: {quantizers: [acme.Pack8]}"), set())
        self.assertEqual(self.refused(own, policy="runtime: {quantizers: [Pack8], ignores_domains: true}"), set())
