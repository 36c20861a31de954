"""converted-dtype, value-overflow, value-underflow and nan-value."""

import math

from support.build import ID, Tensor, constant, external, function, graph, model, node, reference, tensor
from support.case import Case

CLAMPS = "dtypes: {converted: {int64: {to: int32, overflow: clamp}}}"
CASTS = "dtypes: {converted: {int64: int32}}"
HALVES = "dtypes: {converted: {float32: float16}}"
OPEN = 2**63 - 1


def using(nodes, *weights, dtype="float32"):
    return model(graph(nodes, {"x": f"{dtype}[2]"}, {"y": None}, weights))


def adding(weight, dtype="int64"):
    return using([node("Add", ["x", "w"], "y")], weight, dtype=dtype)


def severities(result):
    return {finding["tensor"]: finding["severity"] for finding in result.findings("converted-dtype")}


class Conversions(Case):
    SLICING = using(
        [node("Slice", ["x", "start", "end"], "y")], tensor("start", "int64[1]"), tensor("end", "int64[1]", [OPEN])
    )

    def test_a_conversion_is_a_note_once_the_stored_values_fit(self):
        result = self.check(
            adding(tensor("w", "int64[2]", [-(2**31), 2**31 - 1])), "--fail-on", "warning", policy=CASTS
        )
        self.assert_exit(result, 0)
        self.assertEqual(severities(result), {"x": "note", "w": "note", "y": "note"})

    def test_it_stays_a_warning_with_no_stored_value_to_go_by(self):
        result = self.check(using([node("Shape", "x", "y")]), policy=CASTS)
        self.assertEqual(severities(result), {"y": "warning"})

    def test_a_value_out_of_range_is_an_error_even_if_clamped(self):
        nodes = [node("Add", ["x", "w"], "s", name="sum"), node("Mul", ["s", "v"], "y")]
        weights = tensor("w", "int64[2]", [1, 2**31]), tensor("v", "int64[2]")
        result = self.check(using(nodes, *weights, dtype="int64"), policy=CLAMPS)
        self.assert_exit(result, 1)
        self.assert_finding(result, "value-overflow", "2147483648", "1 of 2", "Add node 'sum'", tensor="w")
        self.assertEqual(severities(result), dict.fromkeys("xwsy", "warning") | {"v": "note"})

    def test_an_open_bound_survives_only_where_the_target_clamps(self):
        result = self.check(self.SLICING, "--fail-on", "warning", policy=CLAMPS)
        self.assert_exit(result, 0)
        self.assert_finding(result, "converted-dtype", "1 open Slice bound", severity="note")
        self.assert_finding(self.check(self.SLICING, policy=CASTS), "value-overflow", "as 2147483647", tensor="end")

    def test_the_least_of_weights_alone_is_no_open_bound(self):
        weights = tensor("w", "int64[2]", [OPEN, 1]), tensor("v", "int64[2]", [2**40, 1])
        self.assert_exit(self.check(using([node("Min", ["x", "w"], "y")], weights[0], dtype="int64"), policy=CLAMPS), 0)
        result = self.check(using([node("Min", ["w", "v"], "y")], *weights), policy=CLAMPS)
        self.assertEqual([finding["tensor"] for finding in result.findings("value-overflow")], ["w", "v"])

    def test_a_target_may_clamp_the_bounds_of_slices_alone(self):
        for target in "onnxruntime-coreml-1.24", "onnxruntime-qnn-2.0":
            self.assertNotIn("value-overflow", self.check(self.SLICING, "--target", target).rules)
        bounding = using([node("Max", ["x", "w"], "y")], tensor("w", "int64[1]", [-(2**63)]), dtype="int64")
        self.assert_exit(self.check(bounding, policy=CLAMPS), 0)
        self.assert_finding(self.check(bounding, "--target", "onnxruntime-coreml-1.24"), "value-overflow", tensor="w")

    def test_a_severity_set_by_the_policy_is_not_lowered(self):
        self.assert_exit(self.check(self.SLICING, policy=CLAMPS + "\nrules: {converted-dtype: error}"), 1)

    def test_an_unread_weight_is_never_taken_to_fit(self):
        result = self.check(adding(external("w", "int64[2]", "absent.bin")), "--ignore", "external-data", policy=CLAMPS)
        self.assert_finding(result, "converted-dtype", "could not be read", tensor="w")
        self.assertEqual(set(severities(result).values()), {"warning"})
        self.assertFalse(result.entry["complete"])

    def test_only_the_weights_at_risk_are_read(self):
        source = adding(external("w", "int64[2]", "absent.bin"))
        for policy in (HALVES, "dtypes: {converted: {int32: int64}}"):
            self.assertTrue(self.check(source, "--ignore", "external-data", policy=policy).entry["complete"])
        self.assertFalse(self.check(source, "--ignore", "external-data", "--values").entry["complete"])

    def test_a_widening_is_a_note(self):
        result = self.check(adding(tensor("w", "int8[2]"), "int8"), policy="dtypes: {converted: {int8: int32}}")
        self.assertEqual(set(severities(result).values()), {"note"})

    def test_an_integer_that_a_float_rounds_does_not_survive(self):
        policy = "dtypes: {converted: {int64: float32}}"
        self.assertEqual(severities(self.check(adding(tensor("w", "int64[1]", [2**24])), policy=policy))["w"], "note")
        result = self.check(adding(tensor("w", "int64[1]", [2**24 + 1])), policy=policy)
        self.assert_finding(result, "converted-dtype", "rounded", tensor="w", severity="warning")

    def test_a_denied_dtype_is_not_converted(self):
        result = self.check(self.SLICING, policy="dtypes: {converted: {int64: int32}, denied: [int64]}")
        self.assertEqual(result.rules, {"unsupported-dtype"})

    def test_a_function_is_reported_once_however_it_is_called(self):
        body = function("local", "F", ["a", "b"], ["r"], [node("Shape", "a", "r")])
        nodes = [node("Cast", "x", "h", to=ID["float16"])]
        nodes += [node("F", [name, name], f"{name}_shape", domain="local") for name in "xh"]
        source = model(graph(nodes, {"x": "float32[2]"}), opset={"": 21, "local": 1}, functions=[body])
        found = self.check(source, policy=CASTS).findings("converted-dtype")
        self.assertEqual(sorted(finding["tensor"] for finding in found), ["h_shape", "r", "x_shape"])

    def test_the_report_says_once_that_run_time_values_are_not_judged(self):
        policy = self.write("policy.yaml", CLAMPS)
        computes = self.write("computes.onnx", adding(tensor("w", "int64[2]")))
        self.assertEqual(self.cli("check", computes, "--policy", policy).stdout.count("run time"), 1)
        self.assertNotIn("run time", self.cli("check", self.write("m.onnx", self.SLICING), "--policy", policy).stdout)

    def test_each_target_of_a_run_gets_its_own_judgement(self):
        source = adding(tensor("w", "int64[1]", [2**40]))
        report = self.check(source, "--target", "tensorrt-8.6", "--target", "onnx", "--target", "openvino").json
        self.assertEqual([entry["status"] for entry in report["models"]], ["fail", "pass", "fail"])


class PassedAttributes(Case):
    """A Constant in a function takes its value from each call."""

    def calling(self, user, *passed, kind=None, defaults=None):
        kind = kind or {"value_ints": reference("n", int, many=True)}
        nodes = [node("Constant", [], "c", **kind), constant("zero", "int64[1]"), user]
        body = function("local", "F", ["a"], ["r"], nodes, attributes=[] if defaults else ["n"], defaults=defaults)
        calls = [node("F", "x", f"y{index}", domain="local", **given) for index, given in enumerate(passed)]
        return model(graph(calls, {"x": "int64[1]"}), opset={"": 21, "local": 1}, functions=[body])

    ADD = node("Add", ["a", "c"], "r")
    SLICE = node("Slice", ["a", "zero", "c"], "r")

    def test_the_numbers_of_every_call_are_judged(self):
        source = self.calling(self.ADD, {"n": [1]}, {"n": [2**31]})
        result = self.check(source, policy=CLAMPS)
        self.assert_finding(result, "value-overflow", "2147483648", tensor="c")
        self.assertEqual(severities(result)["c"], "warning")
        self.assert_exit(self.cli("values", self.write("m.onnx", source), "--as", "int32"), 1)

    def test_a_default_is_judged_only_where_it_applies(self):
        self.assert_exit(self.check(self.calling(self.ADD, {}, defaults={"n": [2**31]}), policy=CLAMPS), 1)
        self.assert_exit(self.check(self.calling(self.ADD, {"n": [1]}, defaults={"n": [2**31]}), policy=CLAMPS), 0)

    def test_a_float_is_judged(self):
        source = self.calling(node("Neg", "c", "r"), {"n": 65520.0}, kind={"value_float": reference("n", float)})
        self.assert_finding(self.check(source, policy=HALVES), "value-overflow", "65520", tensor="c")

    def test_an_open_bound_is_one_as_numbers_and_as_a_tensor(self):
        as_tensor = {"n": tensor(None, "int64[1]", [OPEN])}
        for source in (
            self.calling(self.SLICE, {"n": [OPEN]}),
            self.calling(self.SLICE, as_tensor, kind={"value": reference("n", Tensor)}),
        ):
            self.assert_exit(self.check(source, "--fail-on", "warning", policy=CLAMPS), 0)
            self.assert_exit(self.check(source, policy=CASTS), 1)

    def test_a_list_too_long_to_read_is_never_taken_to_fit(self):
        result = self.check(self.calling(self.ADD, {"n": [1] * 1025}), policy=CLAMPS)
        self.assert_finding(result, "converted-dtype", "could not be read", tensor="c", severity="warning")
        self.assertFalse(result.entry["complete"])


class Underflow(Case):
    def warned(self, nodes, values):
        result = self.check(using(nodes, tensor("w", f"float32[{len(values)}]", values)), policy=HALVES)
        self.assert_exit(result, 0)
        return " ".join(finding["message"] for finding in result.findings("value-underflow"))

    def test_a_few_tiny_weights_do_not_matter(self):
        self.assertEqual(self.warned([node("Mul", ["x", "w"], "y")], [1e-12, 0.5]), "")

    def test_a_tiny_variance_is_no_epsilon(self):
        self.assertEqual(self.warned([node("Add", ["x", "w"], "s"), node("Sqrt", "s", "y")], [1e-12, 0.5]), "")

    def test_an_epsilon_matters(self):
        self.assertIn("an epsilon", self.warned([node("Add", ["x", "w"], "s"), node("Sqrt", "s", "y")], [1e-12]))

    def test_a_divisor_matters(self):
        self.assertIn("a divisor", self.warned([node("Identity", "w", "d"), node("Div", ["x", "d"], "y")], [1e-12, 1]))
        self.assertEqual(self.warned([node("Div", ["w", "x"], "y")], [1e-12, 1]), "")

    def test_a_bound_matters(self):
        self.assertIn("a bound", self.warned([node("Max", ["x", "w"], "y")], [1e-12, 1]))

    def test_a_tensor_that_vanishes_matters(self):
        self.assertIn("vanishes", self.warned([node("Mul", ["x", "w"], "y")], [-1e-12, 0]))


class NotANumber(Case):
    def test_nan_is_sought_only_with_values(self):
        source = adding(tensor("w", "float32[2]", [math.nan, math.inf]), "float32")
        self.assert_clean(self.check(source))
        self.assert_finding(self.check(source, "--values"), "nan-value", "1 of 2", tensor="w", severity="warning")

    def test_infinity_is_not_nan(self):
        self.assert_clean(self.check(adding(tensor("w", "float32[2]", [-math.inf, 1]), "float32"), "--values"))
