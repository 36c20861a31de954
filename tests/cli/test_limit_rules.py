"""The rules behind a policy's `limits`."""

from support.build import constant, external, function, graph, model, model_of_weights, node, tensor
from support.case import MODELS, Case

CUSTOM = {"": 17, "custom": 1}


def one_node(op, shape, *more, weights=(), **attributes):
    nodes = [node(op, ["x", *more], "y", **attributes)]
    return model(
        graph(nodes, inputs={"x": f"float32{shape}"}, outputs={"y": None}, weights=weights), opset=CUSTOM, ir=8
    )


def plugin():
    nodes = [node("Plugin", "x", "p", domain="custom"), node("Relu", "p", "y")]
    return model(graph(nodes, inputs={"x": "float32[2]"}, infos={"p": "float32"}), opset=CUSTOM)


RANK_5 = one_node("Unsqueeze", "[n,2,3]", "axes", weights=[tensor("axes", "int64[2]", [0, 1])])


class Rank(Case):
    def test_an_inferred_rank_is_judged_without_bindings(self):
        self.assert_clean(self.check(RANK_5, policy="limits: {rank: 5}"))
        result = self.check(RANK_5, policy="limits: {rank: 4}")
        self.assert_finding(result, "rank-limit", "rank 5", tensor="y", severity="error")
        self.assertEqual(len(result.findings()), 1)

    def test_a_weight_is_judged(self):
        result = self.check(model_of_weights(tensor("w", "float32[1,1,1]")), policy="limits: {rank: 2}")
        self.assert_finding(result, "rank-limit", tensor="w")

    def test_a_rank_too_high_to_compute_with_is_still_judged(self):
        result = self.check(one_node("Relu", str([1] * 70)), policy="limits: {rank: 8}")
        self.assert_finding(result, "rank-limit", "rank 70", tensor="x")

    def test_each_call_of_a_function_is_judged(self):
        body = function("custom", "F", "a", "b", [node("Relu", "a", "inner"), node("Relu", "inner", "b")], opset=17)
        calls = [node("F", name, f"{name}_out", domain="custom") for name in ("low", "high")]
        main = graph(calls, inputs={"low": "float32[2]", "high": "float32[2,2,2]"})
        result = self.check(model(main, opset=CUSTOM, functions=[body]), policy="limits: {rank: 2}")
        self.assert_finding(result, "rank-limit", tensor="inner", graph="custom::F")

    def test_a_fallback_rescues_the_rank_that_its_layer_refuses_but_not_a_childs(self):
        self.write("device.yaml", "limits: {rank: 4}\nfallback: onnx")
        result = self.check(RANK_5, policy="extends: ./device.yaml")
        self.assert_finding(result, "cpu-fallback", "rank 5", tensor="y")
        self.assert_exit(result, 0)
        result = self.check(RANK_5, policy="extends: ./device.yaml\nlimits: {rank: 2}")
        self.assert_finding(result, "rank-limit", tensor="x")

    def test_an_unknown_rank_is_reported_once_with_its_cause(self):
        result = self.check(plugin(), policy="limits: {rank: 4}")
        self.assert_finding(result, "unjudged-limit", "limits.rank", "2 tensors", "'p' of Plugin", severity="warning")
        self.assertEqual(len(result.findings("unjudged-limit")), 1)
        self.assertFalse(result.entry["complete"])

    def test_a_rank_that_is_only_bounded_passes_if_its_bound_does(self):
        def branch(op, *inputs):
            return graph([node(op, inputs, op)], outputs={op: None})

        choose = node("If", "c", "either", then_branch=branch("Squeeze", "x"), else_branch=branch("Relu", "x"))
        nodes = [choose, constant("axes", "int64[1]", [0]), node("Unsqueeze", ["either", "axes"], "y")]
        subject = model(graph(nodes, inputs={"x": "float32[n,3,m]", "c": "bool[]"}))
        self.assert_clean(self.check(subject, policy="limits: {rank: 4}"))
        self.assert_finding(self.check(subject, policy="limits: {rank: 3}"), "unjudged-limit", "1 tensor:")

    def test_the_exported_models_have_every_rank_without_bindings(self):
        self.assertNotIn("unjudged-limit", self.check(MODELS, policy="limits: {rank: 8}").rules)


class Sizes(Case):
    def test_tensor_limits_are_inclusive(self):
        subject = one_node("Relu", "[n,10]")
        for limit, figure in (("tensor_elements", 80), ("tensor_bytes", 320)):
            self.assert_clean(self.check(subject, "--dim", "n=8", policy=f"limits: {{{limit}: {figure}}}"))
            result = self.check(subject, "--dim", "n=8", policy=f"limits: {{{limit}: {figure - 1}}}")
            self.assert_finding(result, "size-limit", limit, str(figure), "[8, 10]", tensor="y")

    def test_a_tensor_too_large_at_any_batch_is_reported_unbound(self):
        result = self.check(one_node("Relu", "[n,10]"), policy="limits: {tensor_elements: 9}")
        self.assert_finding(result, "size-limit", "at least 10 elements", tensor="x")

    def test_an_unjudged_size_says_what_to_bind(self):
        result = self.check(one_node("Relu", "[n,?,3]"), policy="limits: {tensor_elements: 99}")
        self.assert_finding(result, "unjudged-limit", "--dim n=N", "--shape x=NxNx3", severity="warning")
        self.assertFalse(result.entry["complete"])

    def test_a_targets_own_ceiling_on_a_dynamic_batch_is_a_note(self):
        arguments = (one_node("Relu", "[n,1024]"), "--target", "tensorrt-10.1", "--fail-on", "warning")
        result = self.check(*arguments)
        self.assert_exit(result, 0)
        self.assert_finding(result, "unjudged-limit", "--dim n=N", severity="note")
        self.assertFalse(result.entry["complete"])
        self.assert_clean(self.check(*arguments, "--dim", f"n={2**21 - 1}"))
        self.assert_finding(self.check(*arguments, "--dim", f"n={2**21}"), "size-limit", tensor="x")

    def test_strings_have_no_size_to_judge(self):
        result = self.check(model(graph(inputs={"s": "string[2]"})), policy="limits: {tensor_bytes: 99}")
        self.assert_finding(result, "unjudged-limit", "'s'")

    def test_a_node_that_cannot_run_is_the_stated_cause(self):
        subject = one_node("Reshape", "[n,6]", "s", weights=[tensor("s", "int64[2]", [1, 6])])
        result = self.check(subject, "--dim", "n=8", policy="limits: {activation_bytes: 1 MiB}")
        self.assert_finding(result, "unjudged-limit", "Reshape node 'y' cannot run", "[8, 6] and [1, 6]")

    def test_the_weights_total_counts_constants(self):
        subject = model(graph([constant("c", "float32[5]")], weights=[tensor("w", "float32[5]")]))
        self.assert_clean(self.check(subject, policy="limits: {weight_bytes: 40}"))
        self.assert_finding(
            self.check(subject, policy="limits: {weight_bytes: 39}"), "size-limit", "weight_bytes", "40"
        )

    def test_the_peak_is_judged_at_the_policys_dims(self):
        subject = one_node("Relu", "[n,10]")
        self.assert_clean(self.check(subject, policy="dims: {n: 2}\nlimits: {activation_bytes: 160}"))
        result = self.check(subject, policy="dims: {n: 2}\nlimits: {activation_bytes: 159}")
        self.assert_finding(result, "size-limit", "activation_bytes", "Relu node 'y'")

    def test_a_lower_bound_of_the_peak_can_fail_but_not_pass(self):
        subject = one_node("NonZero", "[10]")
        self.assert_finding(self.check(subject, policy="limits: {activation_bytes: 39}"), "size-limit", "at least")
        result = self.check(subject, policy="limits: {activation_bytes: 1 GiB}")
        self.assert_finding(result, "unjudged-limit", "NonZero depends on the data")

    def test_a_declared_size_that_overflows_needs_no_limit(self):
        for shape in (f"[{2**62},4]", f"[{2**62}]"):
            self.assert_finding(self.check(one_node("Relu", shape)), "size-overflow", tensor="x")
        self.assert_clean(self.check(one_node("Relu", f"[{2**62},4,0]")))

    def test_an_inferred_size_that_overflows_is_past_every_limit(self):
        subject = one_node("Tile", "[4]", "r", weights=[tensor("r", "int64[1]", [2**62])])
        result = self.check(subject, policy="limits: {tensor_elements: 99}")
        self.assert_finding(result, "size-overflow", tensor="y")
        self.assert_finding(result, "size-limit", tensor="y")


class StaticShapes(Case):
    POLICY = "limits: {static_shapes: true}"

    def test_each_kind_of_dynamic_input_is_reported(self):
        for shape in ("[n,3]", "[?,3]", "[-1,3]", ""):
            self.assert_finding(self.check(one_node("Relu", shape), policy=self.POLICY), "dynamic-shape", tensor="x")

    def test_only_the_interface_of_a_dynamic_model_is_reported(self):
        result = self.check(MODELS / "lstm-script.onnx", policy=self.POLICY)
        self.assertEqual([finding["tensor"] for finding in result.findings()], ["x", "output"])

    def test_a_bound_dimension_is_static(self):
        self.assert_clean(self.check(one_node("Relu", "[n,3]"), policy=f"{self.POLICY}\ndims: {{n: 1}}"))

    def test_a_size_that_the_data_decides_is_reported_where_it_starts(self):
        nodes = [node("NonZero", "x", "hits"), node("Neg", "hits", "after"), node("ReduceSum", "after", "y")]
        result = self.check(model(graph(nodes, inputs={"x": "float32[4]"}, outputs={"y": None})), policy=self.POLICY)
        self.assertEqual([(found["rule"], found["tensor"]) for found in result.findings()], [("dynamic-shape", "hits")])

    def test_an_unknown_operator_is_unjudged_rather_than_dynamic(self):
        self.assertEqual(self.check(plugin(), policy=self.POLICY).rules, {"unjudged-limit"})


class Alignment(Case):
    def test_only_an_external_offset_off_the_grid_is_reported(self):
        self.write("data.bin", bytes(256))
        weights = [external(f"at{offset}", "float32[2]", "data.bin", offset, 8) for offset in (0, 64, 72)]
        result = self.check(
            model_of_weights(*weights, tensor("inline", "float32[3]")), policy="limits: {alignment: 64}"
        )
        self.assertEqual([(found["rule"], found["tensor"]) for found in result.findings()], [("alignment", "at72")])
