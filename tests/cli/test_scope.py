"""A report says what applied, what was not judged, and whose refusal a finding is."""

from support.build import graph, model, model_of_weights, node, tensor
from support.case import Case

GOOD = model_of_weights(tensor("w", "float32[1]"))
ADD = model(
    graph([node("Add", ["a", "b"], ["y"])], {"a": "float32[m]", "b": "float32[n]"}, {"y": "float32[k]"}), opset=17
)


class Scope(Case):
    def test_the_list_of_targets_agrees_with_a_check_on_whose_operators_are_judged(self):
        targets = self.cli("targets", "--format", "json").json["targets"]
        listed = {target["name"]: target["operators_judged"] for target in targets}
        checked = self.check(GOOD, "--target", ",".join(listed)).json["models"]
        self.assertEqual(listed, {entry["target"]: entry["operators_judged"] for entry in checked})
        self.assertEqual((listed["rlx"], listed["onnxruntime-cpu-1.26"]), (False, True))

    def test_the_totals_count_verdicts_and_name_the_targets_without_operators(self):
        self.write("a.onnx", GOOD)
        self.write("b.onnx", model_of_weights(tensor("w", "float64[1]")))
        arguments = ("check", "--target", "rlx,onnxruntime-cpu-1.26,mlir-tensorrt")
        text, markdown = (self.cli(*arguments, "--format", name).stdout for name in ("text", "markdown"))
        for report in (text, markdown):
            self.assertIn("2 models, 3 targets, 6 verdicts: 5 passed, 1 failed.", report)
            self.assertEqual(report.count("Operators were not judged"), 1)
        self.assertIn("not judged for rlx, mlir-tensorrt:", text)

    def test_a_folder_checked_without_a_target_says_so(self):
        self.write("a.onnx", GOOD)
        self.write("b.onnx", GOOD)
        self.assertIn("Only the ONNX specification applied", self.cli("check").stdout)
        self.assertNotIn("Only the ONNX specification applied", self.cli("check", "--target", "rlx").stdout)

    def test_so_does_a_run_in_which_only_some_models_have_a_policy(self):
        self.write("a/.onnx-audit.yaml", "extends: rlx")
        self.write("b/.onnx-audit.yaml", "")
        for name in ("a/m.onnx", "b/m.onnx", "c.onnx"):
            self.write(name, GOOD)
        for name in ("text", "markdown"):
            report = self.cli("check", "--format", name).stdout
            self.assertIn("Only the ONNX specification applied to 2 of the 3 models", report)

    def test_a_rule_that_a_policy_turns_on_is_judged(self):
        nan = model_of_weights(tensor("w", "float32[1]", [float("nan")]))
        self.assert_exit(self.check(nan, policy="rules: {nan-value: error}"), 1)
        self.assert_clean(self.check(nan, policy="rules: {nan-value: off}"))
        self.assert_clean(self.check(nan))

    def test_one_that_lacks_its_limit_is_warned_of(self):
        policy = "rules: {dynamic-shape: error}"
        self.assertIn("limits.static_shapes", self.check(GOOD, policy=policy).stderr)
        self.assertEqual(self.check(GOOD, policy=policy + "\nlimits: {static_shapes: true}").stderr, "")

    def test_a_folder_with_no_model_is_named_beside_one_that_has(self):
        self.write("full/a.onnx", GOOD)
        self.write("empty/readme.txt", "")
        self.assertIn("empty adds no model", self.cli("check", "full", "empty").stderr)
        self.assertEqual(self.cli("check", ".", "full").stderr, "")

    def test_what_a_file_forbids_is_not_blamed_on_its_target_alone(self):
        for rule, text in {
            "ir-version": "limits: {ir_version: 5}",
            "opset-version": "limits: {opsets: {ai.onnx: 12}}",
            "unsupported-operator": "operators: {Add: none}",
            "unsupported-dtype": "dtypes: {denied: [float32]}",
            "converted-dtype": "dtypes: {converted: {float32: float16}}",
        }.items():
            with self.subTest(rule):
                self.write(".onnx-audit.yaml", f"extends: onnxruntime-cpu-1.26\n{text}")
                result = self.check(ADD)
                self.assert_finding(result, rule, "onnxruntime-cpu-1.26 with .onnx-audit.yaml")
                self.assertEqual(result.entry["policy"], "onnxruntime-cpu-1.26")


class GivenShapes(Case):
    def test_a_shape_that_does_not_fit_is_not_called_a_fault_of_the_file(self):
        result = self.cli("check", self.write("m.onnx", ADD), "--shape", "a=1x2")
        self.assert_exit(result, 2)
        self.assertRegex(result.stdout, "NOT AUDITED: .*rank 2.*correct --shape")

    def test_sizes_at_which_a_node_cannot_run_fail(self):
        self.assertEqual(self.check(ADD, "--dim", "m=2,n=3").rules, {"shape-conflict"})
        self.assertEqual(self.check(ADD, "--dim", "m=3,n=3").rules, set())

    def test_a_comma_may_be_part_of_the_name_of_a_dimension(self):
        named = model(graph(inputs={"x": "float32[Max(1;n)]"})).replace(b"1;n", b"1,n")
        self.assertEqual(self.report("list", named, "--dim", "Max(1,n)=4").tensors["x"]["shape"], [4])
