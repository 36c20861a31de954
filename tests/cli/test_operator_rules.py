"""unsupported-operator, unsupported-operand and cpu-fallback. What ONNX Runtime does was seen in its releases."""

from support.build import ID, constant, function, graph, model, node, reference, tensor, training
from support.case import Case

CPU = ("--target", "onnxruntime-cpu-1.26")
CUDA = ("--target", "onnxruntime-cuda-1.30")


def one(op, *dtypes, opset=21, domain=None, **attributes):
    """A node named 'n' that reads x0, x1...; an empty dtype omits that input."""
    names = [dtype and f"x{slot}" for slot, dtype in enumerate(dtypes)]
    inputs = {name: dtype for name, dtype in zip(names, dtypes, strict=True) if name}
    main = graph([node(op, names, "y", name="n", domain=domain, **attributes)], inputs, {"y": None})
    return model(main, opset={"": opset, domain: 1} if domain else opset)


class WrittenPolicies(Case):
    def test_a_list_holds_the_operator_to_its_dtypes(self):
        policy = "operators: {Conv: [float32, float16]}"
        self.assert_clean(self.check(one("Conv", "float16", "float16"), policy=policy))
        result = self.check(one("Conv", "float64", "float64"), policy=policy)
        self.assert_exit(result, 1)
        fields = {"node": "n", "op": "Conv", "tensor": "x0", "dtype": "float64", "suggest": "float32"}
        self.assert_finding(result, "unsupported-operand", "float32, float16", **fields)
        self.assertEqual(len(result.findings()), 1)

    def test_an_operand_is_named_once_and_a_widened_dtype_is_marked(self):
        result = self.check(one("Softmax", "bfloat16"), *CPU)
        self.assert_finding(result, "unsupported-operand", "as the input in")
        result = self.check(one("Sqrt", "bfloat16"), *CPU)
        self.assert_finding(result, "unsupported-operand", "float16 is computed in float32")

    def test_a_kernel_that_needs_an_attribute_names_its_values(self):
        policy = "operators: {Gelu: [{attributes: {approximate: [tanh]}}]}"
        self.assert_clean(self.check(one("Gelu", "float32", approximate="tanh"), policy=policy))
        result = self.check(one("Gelu", "float32", approximate="none"), policy=policy)
        self.assert_finding(result, "unsupported-operand", "'approximate' must be tanh")

    def test_a_list_describes_the_data_operand_only(self):
        nodes = {
            "Reshape": (("float16", "int64"), "x0"),
            "Gather": (("float16", "int32"), "x0"),
            "Equal": (("float16", "float16"), "x0"),
            "Where": (("bool", "float16", "float16"), "x1"),
            "OneHot": (("int64", "int64", "float16"), "x2"),
        }
        for op, (dtypes, data) in nodes.items():
            with self.subTest(op):
                self.assert_clean(self.check(one(op, *dtypes), policy=f"operators: {{{op}: [float16]}}"))
                result = self.check(one(op, *dtypes), policy=f"operators: {{{op}: [float32]}}")
                self.assert_finding(result, "unsupported-operand", tensor=data)

    def test_without_a_data_input_the_output_is_judged(self):
        result = self.check(one("ConstantOfShape", "int64"), policy="operators: {ConstantOfShape: [int64]}")
        self.assert_finding(result, "unsupported-operand", tensor="y", dtype="float32")

    def test_an_unlisted_operator_passes_unless_a_wildcard_forbids_it(self):
        relu = one("Relu", "float32")
        self.assert_clean(self.check(relu, policy="operators: {Conv: none}"))
        self.assert_clean(self.check(relu, policy="operators: {Relu: any, '*': none}"))
        self.assert_clean(self.check(relu, policy="operators: {'ai.onnx.*': any, '*': none}"))
        self.assert_finding(self.check(relu, policy="operators: {'*': none}"), "unsupported-operator", op="Relu")

    def test_a_plugin_goes_by_its_domain(self):
        plugin = one("MyPlugin", "float32", domain="com.example")
        self.assert_finding(self.check(plugin, *CPU), "unsupported-operator", "com.example")
        for entry in ("com.example.MyPlugin: any", "com.example.MyPlugin: [float32]", "'com.example.*': any"):
            self.assert_exit(self.check(plugin, policy=f"{{extends: {CPU[1]}, operators: {{{entry}}}}}"), 0)

    def test_a_constant_is_a_weight_and_needs_no_entry(self):
        self.assert_clean(self.check(model(graph([constant("c", "float32[1]")])), policy="operators: {'*': none}"))

    def test_a_child_replaces_or_removes_entries_one_by_one(self):
        self.write("parent.yaml", "operators: {Relu: none, Neg: none}")
        for op, entries, code in [
            ("Relu", "{Relu: any}", 0),
            ("Neg", "{Relu: any}", 1),
            ("Relu", "{Relu: null}", 0),
            ("Relu", "{Relu: null, '*': none}", 1),
            ("Neg", "null", 0),
        ]:
            self.assert_exit(
                self.check(one(op, "float32"), policy=f"{{extends: parent.yaml, operators: {entries}}}"), code
            )

    def test_a_kernel_holds_its_operands_together(self):
        policy = "operators: {Pow: [{input0: [float32], input1: [int32]}, {input0: [float64], input1: [int64]}]}"
        self.assert_clean(self.check(one("Pow", "float64", "int64"), policy=policy))
        result = self.check(one("Pow", "float32", "int64"), policy=policy)
        self.assert_finding(result, "unsupported-operand", "given the other operands", tensor="x1", suggest="int32")

    def test_a_kernel_may_require_an_optional_operand(self):
        policy = "operators: {Clip: [{input1: [float32], required: [input1]}]}"
        self.assert_clean(self.check(one("Clip", "float32", "float32"), policy=policy))
        self.assert_finding(
            self.check(one("Clip", "float32"), policy=policy), "unsupported-operand", "without input 'min'"
        )

    def test_what_is_not_known_makes_the_verdict_incomplete(self):
        for entry in ("unknown", "[{data: [float16]}, {known: false}]"):
            result = self.check(one("Relu", "float32"), policy=f"operators: {{Relu: {entry}}}")
            self.assert_exit(result, 0)
            self.assert_finding(result, "unsupported-operator", "not judged", severity="warning")
            self.assertFalse(result.entry["complete"])

    def test_an_untyped_operand_is_not_refused(self):
        nodes = [node("Mystery", "x", "m", domain="com.example"), node("Relu", "m", "y")]
        main = model(graph(nodes, {"x": "float32"}, {"y": None}), opset={"": 21, "com.example": 1})
        result = self.check(main, policy="operators: {Relu: [float16]}")
        self.assertEqual(result.rules, {"unresolved-type"})
        self.assertFalse(result.entry["complete"])

    def test_a_fault_in_the_key_is_located_and_explained(self):
        for text, words in {
            "operators: {conv: any}": "did you mean 'Conv'",
            "operators: {com.microsoft.FastGleu: any}": "did you mean 'FastGelu'",
            "operators: {Conv: [flaot32]}": "did you mean 'float32'",
            "operators: {Conv: float32}": "any, none, unknown or a list",
            "operators: {Conv: }": "null",
            "operators: {'Conv*': none}": "DOMAIN.Op",
            "operators: {Conv: any, ai.onnx.Conv: none}": "twice",
            "operators: {Conv: [{inptu0: [float32]}]}": "did you mean 'input0'",
            "operators: {Conv: [{opsets: [9, 7]}]}": "9",
            "operators: {Conv: [{required: [input2]}]}": "no operand or attribute",
            "operators: [Conv]": "operators",
            "runtime: {tolerates: [node-odrer]}": "did you mean 'node-order'",
            "runtime: {schemas: onnxruntime-0.1}": "unknown source of schemas",
            "runtime: {widens: {float32: float16}}": "dtypes.converted",
        }.items():
            with self.subTest(text):
                result = self.cli(
                    "check", self.write("m.onnx", one("Relu", "float32")), "--policy", self.write("p.yaml", text)
                )
                self.assert_exit(result, 2)
                self.assertRegex(result.stderr, r"p\.yaml:1:\d+: ")
                self.assertIn(words, result.stderr)


class OnnxRuntime(Case):
    def assert_loads(self, main):
        self.assert_exit(self.check(main, *CPU), 0)

    def test_float16_is_served_by_float32_kernels_and_bfloat16_is_not(self):
        self.assert_loads(one("Conv", "float16", "float16"))
        result = self.check(one("Add", "bfloat16", "bfloat16"), *CPU)
        self.assert_finding(result, "unsupported-operand", "float16", suggest="float32")

    def test_a_float16_output_alone_is_not_widened(self):
        result = self.check(one("RandomNormal", shape=[1], dtype=ID["float16"]), *CPU)
        self.assert_finding(result, "unsupported-operand", tensor="y")

    def test_an_open_range_serves_only_its_first_version(self):
        self.assert_loads(one("RandomNormalLike", "float32"))
        result = self.check(one("RandomNormalLike", "float32", opset=22), *CPU)
        self.assert_finding(result, "unsupported-operator", "at opset 22", "at opset 21 it takes this node")

    def test_a_function_operator_follows_its_probes(self):
        self.assert_loads(one("Elu", "float64", opset=18))
        self.assert_finding(self.check(one("Elu", "float64", opset=17), *CPU), "unsupported-operand", "at opset 18")
        self.assert_loads(one("MeanVarianceNormalization", "float16", opset=14))
        self.assert_exit(self.check(one("MeanVarianceNormalization", "float16", opset=13), *CPU), 1)

    def test_an_attribute_or_an_omitted_operand_may_decide(self):
        self.assert_loads(one("Gelu", "float64", approximate="tanh"))
        self.assert_exit(self.check(one("Gelu", "float64", approximate="none"), *CPU), 1)
        self.assert_exit(self.check(one("Gelu", "float64"), *CPU), 1)
        self.assert_loads(one("Clip", "int16"))
        self.assert_exit(self.check(one("Clip", "int16", "", "int16"), *CPU), 1)

    def test_advice_names_the_first_release_that_takes_the_node(self):
        result = self.check(one("ConvInteger", "int8", "int8"), "--target", "onnxruntime-cpu-1.18")
        self.assert_finding(result, "unsupported-operand", "onnxruntime-cpu-1.24 takes it")

    def test_every_blocker_is_named_and_nothing_after_it(self):
        nodes = [node("Conv", ["x", "x"], "a"), node("Neg", "a", "b"), node("Conv", ["b", "x"], "y")]
        result = self.check(model(graph(nodes, {"x": "float64"}, {"y": None})), *CPU)
        self.assertEqual([(each["node"], each["cause"]) for each in result.findings()], [("a", "x"), ("y", "x")])

    def test_a_fault_that_another_rule_reports_is_not_doubled(self):
        self.assertEqual(self.check(one("Floor", "int32"), *CPU).rules, {"invalid-node"})
        self.assertEqual(self.check(one("Identity", "complex64"), *CPU).rules, {"unsupported-dtype"})
        self.assertEqual(self.check(one("Relu", "float32", opset=27), *CPU).rules, {"opset-version"})

    def test_a_node_in_a_branch_is_judged(self):
        branch = graph([node("Conv", ["x", "x"], "c", name="deep")], outputs={"c": None})
        choice = node("If", "b", "y", name="if", then_branch=branch, else_branch=branch)
        result = self.check(model(graph([choice], {"x": "float64", "b": "bool[]"}, {"y": None})), *CPU)
        self.assert_finding(result, "unsupported-operand", node="deep", graph="main/if/else_branch")

    def test_a_function_is_judged_as_it_is_called(self):
        gelu = node("Gelu", "a", "b", approximate=reference("how", str))
        body = function("f", "F", "a", "b", [gelu], attributes=["how"])
        for hows, count in [([], 0), (["tanh"], 0), (["tanh", "none", "none"], 1)]:
            calls = [node("F", "x", f"y{index}", domain="f", how=how) for index, how in enumerate(hows)]
            main = model(graph(calls, {"x": "float64"}), opset={"": 21, "f": 1}, functions=[body])
            self.assertEqual(len(self.check(main, *CPU).findings("unsupported-operand")), count, hows)

    def test_a_functions_nodes_run_at_the_models_opset(self):
        for outer, inner, code in [(18, 13, 0), (13, 18, 1)]:
            body = function("f", "F", "a", "b", [node("Elu", "a", "b")], opset=inner)
            main = graph([node("F", "x", "y", domain="f")], {"x": "float64"})
            self.assert_exit(self.check(model(main, opset={"": outer, "f": 1}, functions=[body]), *CPU), code)

    def test_a_function_that_the_policy_lists_is_an_operator(self):
        body = function("f", "F", "a", "b", [node("Conv", ["a", "a"], "b")])
        main = model(
            graph([node("F", "x", "y", domain="f")], {"x": "float64"}), opset={"": 21, "f": 1}, functions=[body]
        )
        self.assert_exit(self.check(main, *CPU), 1)
        self.assert_clean(self.check(main, policy=f"{{extends: {CPU[1]}, operators: {{f.F: any}}}}"))

    def test_a_training_graph_is_not_run(self):
        algorithm = graph([node("Conv", ["w", "w"], "c")], weights=[tensor("w", "float64[1,1,1]")])
        self.assert_loads(one("Relu", "float32") + training(algorithm=algorithm))


class Fallback(Case):
    def test_a_node_that_only_the_cpu_takes_is_a_warning(self):
        self.assert_clean(self.check(one("Conv", "float64", "float64"), *CUDA))
        result = self.check(one("StringNormalizer", "string"), *CUDA)
        self.assert_exit(result, 0)
        self.assert_finding(result, "cpu-fallback", "onnxruntime-cpu-1.30", node="n", severity="warning")

    def test_a_node_that_neither_takes_is_an_error(self):
        result = self.check(one("Det", "bfloat16", opset=22), *CUDA)
        self.assert_exit(result, 1)
        self.assertNotIn("cpu-fallback", result.rules)

    def test_an_entry_of_a_child_is_not_rescued(self):
        policy = f"{{extends: {CUDA[1]}, operators: {{StringNormalizer: none}}}}"
        self.assertEqual(self.check(one("StringNormalizer", "string"), policy=policy).rules, {"unsupported-operator"})

    def test_a_dtype_that_falls_back_needs_a_kernel_there(self):
        webgpu = ("--target", "onnxruntime-webgpu")
        self.assertEqual(self.check(one("Neg", "float64"), *webgpu).rules, {"cpu-fallback"})
        self.assert_finding(
            self.check(one("Conv", "float64", "float64"), *webgpu), "unsupported-operand", "onnxruntime-cpu"
        )

    def test_a_provider_has_no_operator_that_its_runtime_lacks(self):
        result = self.check(one("MyPlugin", "float32", domain="com.example"), "--target", "onnxruntime-coreml")
        self.assert_finding(result, "unsupported-operator", severity="error")


class TensorRt(Case):
    def test_lists_apply_after_silent_conversions(self):
        for main in (one("Add", "int64[1]", "int64[1]", opset=17), one("Sqrt", "float64[1]", opset=17)):
            self.assertEqual(self.check(main, "--target", "tensorrt-8.6").rules, {"converted-dtype"})
        result = self.check(one("MatMul", "int64", "int64", opset=17), "--target", "tensorrt-8.6")
        self.assert_finding(result, "unsupported-operand", dtype="int64")

    def test_an_unsupported_operator_names_a_release_that_has_it(self):
        result = self.check(one("Hardmax", "float32", opset=17), "--target", "tensorrt-8.6")
        self.assert_finding(result, "unsupported-operator", "tensorrt-10.1 takes it")

    def test_an_input_in_its_role_still_needs_an_operator_that_takes_it(self):
        result = self.check(one("Add", "uint8[1]", "uint8[1]", opset=17), "--target", "tensorrt-10.1")
        self.assertEqual(result.rules, {"unsupported-operand"})
