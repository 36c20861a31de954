"""Where the nodes of a target with a fallback run, and in how many partitions."""

import itertools
import random
import shutil

from support.build import constant, function, graph, model, node, tensor
from support.case import ROOT, Case, capped

CPU = "onnxruntime-cpu-1.30"
X = {"x": "float32[2,2]"}


def device(*lines, operators=""):
    """It has every operator but Neg, Sub and Mod."""
    listed = f"operators: {{Neg: none, Sub: none, Mod: none, {operators}}}"
    return "\n".join([f"fallback: {CPU}", listed, *lines])


def chain(*ops, start="x"):
    names = [start, *(f"{start}{n}" for n in range(len(ops)))]
    return [node(op, *pair) for op, pair in zip(ops, itertools.pairwise(names), strict=True)]


def of_nodes(nodes, inputs=X, weights=(), functions=()):
    return model(graph(nodes, inputs, weights=weights), opset={"": 21, "local": 1}, functions=functions)


def branch(*nodes, output):
    return graph(nodes, outputs={output: None})


class PlacementCase(Case):
    def counts(self, built, policy=None, *arguments):
        placement = self.check(built, *arguments, policy=policy or device()).entry["placement"]
        return placement["nodes"], placement["on_device"], placement["partitions"]

    def off_device(self, result):
        return {row["node"]: row["place"] for row in result.entry["placement"]["off_device"]}


class Partitions(PlacementCase):
    def test_a_chain_is_cut_at_each_run_of_nodes_that_fall_back(self):
        for ops, expected in [
            (["Relu", "Abs"], (2, 2, 1)),
            (["Neg", "Neg"], (2, 0, 0)),
            (["Neg", "Relu", "Neg"], (3, 1, 1)),
            (["Relu", "Neg", "Neg", "Relu"], (4, 2, 2)),
            (["Relu", "Neg", "Relu", "Neg", "Relu"], (5, 3, 3)),
            ([], (0, 0, 0)),
        ]:
            with self.subTest(ops):
                self.assertEqual(self.counts(of_nodes(chain(*ops))), expected)
                self.assertEqual(self.counts(of_nodes(chain(*ops)[::-1])), expected)

    def test_neighbours_are_apart_if_a_path_between_them_leaves_the_device(self):
        nodes = [node("Relu", "x", "a"), node("Neg", "a", "b"), node("Add", ["a", "b"], "c")]
        self.assertEqual(self.counts(of_nodes(nodes)), (3, 2, 2))

    def test_a_side_branch_that_starts_on_the_cpu_cuts_nothing(self):
        nodes = [node("Relu", "x", "a"), node("Neg", "x", "b"), node("Add", ["a", "b"], "c")]
        self.assertEqual(self.counts(of_nodes(nodes)), (3, 2, 1))

    def test_the_count_is_the_most_returns_to_the_device_on_any_path(self):
        """No grouping without a cycle can have fewer. Here every path is tried."""
        choices = random.Random(13)
        for _ in range(40):
            on_device, paths, nodes = {"x": False}, {"x": [["x"]]}, []
            for name in map(str, range(9)):
                inputs = choices.choices(list(paths), k=2)
                on_device[name] = choices.random() < 0.6
                paths[name] = [[*path, name] for each in set(inputs) for path in paths[each]]
                nodes.append(node("Add" if on_device[name] else "Sub", inputs, name))
            entries = (
                sum(on_device[b] and not on_device[a] for a, b in itertools.pairwise(path))
                for path in itertools.chain(*paths.values())
            )
            self.assertEqual(self.counts(of_nodes(nodes)), (9, sum(on_device.values()), max(entries)))

    def test_constants_are_no_nodes(self):
        built = of_nodes([constant("c", "float32[2]"), node("Add", ["x", "c"], "y")])
        self.assertEqual(self.counts(built), (1, 1, 1))
        self.assertEqual(self.counts(built, device(operators="Constant: any")), (1, 1, 1))

    def test_a_function_counts_at_each_call_and_joins_its_callers_partitions(self):
        body = function("local", "F", "a", "a2", chain("Relu", "Neg", "Relu", start="a"))
        unused = function("local", "G", "a", "a0", chain("Neg", start="a"))
        calls = [node("F", "x", "y", domain="local"), node("F", "y", "z", domain="local")]
        built = of_nodes(calls, functions=[body, unused])
        self.assertEqual(self.counts(built), (6, 4, 3))
        self.assertEqual(self.off_device(self.check(built, policy=device())), {"a1": "fallback"})

    def test_a_subgraph_has_partitions_of_its_own_and_its_node_waits_for_what_it_reads(self):
        yes, no = branch(node("Relu", "x1", "p"), output="p"), branch(node("Neg", "x", "q"), output="q")
        nodes = [*chain("Relu", "Neg"), node("If", "c", "y", then_branch=yes, else_branch=no)]
        built = of_nodes(nodes, X | {"c": "bool[]"})
        self.assertEqual(self.counts(built), (5, 3, 3))
        result = self.check(built, policy=device("runtime: {skips_subgraphs: true}"))
        self.assertEqual(self.off_device(result), dict.fromkeys(["x1", "p", "q"], "fallback"))
        self.assert_finding(result, "cpu-fallback", "subgraph", node="p", severity="warning")
        self.assertIn({"cause": "subgraph", "op": "If", "nodes": 2, "exits": 0}, result.entry["placement"]["causes"])

    def test_calls_that_multiply_past_counting_leave_it_unknown(self):
        def level(n):
            calls = [node(f"F{n + 1}", a, b, domain="local") for a, b in ("ab", "bc")]
            return function("local", f"F{n}", "a", "c", calls, opset={"": 21, "local": 1})

        functions = [*map(level, range(40)), function("local", "F40", "a", "a0", chain("Neg", start="a"))]
        built = of_nodes([node("F0", "x", "y", domain="local")], functions=functions)
        result = self.check(built, policy=device(), preexec_fn=capped(20, 500))
        self.assertIsNone(result.entry["placement"])
        self.assert_finding(result, "cpu-fallback", op="Neg")
        self.assertIn("not counted", self.cli("check", "model.onnx", "--policy", "policy.yaml").stdout)


class Reports(PlacementCase):
    SPLIT = of_nodes(chain("Neg", "Neg", "Relu", "Floor", "Relu"))
    POLICY = device(operators="Floor: none")

    def test_a_target_without_a_fallback_has_no_placement(self):
        self.assertNotIn("placement", self.check(self.SPLIT, "--target", CPU).entry)

    def test_the_cause_that_ends_most_partitions_comes_first(self):
        causes = self.check(self.SPLIT, policy=self.POLICY).entry["placement"]["causes"]
        self.assertEqual([(row["op"], row["nodes"], row["exits"]) for row in causes], [("Floor", 1, 1), ("Neg", 2, 0)])

    def test_text_and_markdown_lead_with_it(self):
        arguments = ("check", self.write("m.onnx", self.SPLIT), "--policy", self.write("p.yaml", self.POLICY))
        lead = ["2 of 5 nodes reach the device, in 2 partitions.", "Split most by Floor (1 node), Neg (2 nodes)."]
        self.assertEqual(self.cli(*arguments).stdout.splitlines()[1:3], lead)
        markdown = self.cli(*arguments, "--format", "markdown").stdout.replace("\\", "")
        self.assertIn(" ".join(lead), markdown.partition("| Model")[0])

    def test_a_waiver_does_not_move_a_node(self):
        waived = self.POLICY + "\nwaivers: [{rule: cpu-fallback, reason: cold}]"
        self.assertEqual(self.counts(self.SPLIT, waived), (5, 2, 2))

    def test_a_node_that_may_fall_back_is_counted_apart(self):
        result = self.check(of_nodes(chain("Relu", "Abs")), policy=device(operators="Abs: unknown"))
        self.assert_finding(result, "cpu-fallback", "may fall back", node="x1", severity="warning")
        self.assertEqual((result.entry["placement"]["unknown"], self.off_device(result)), (1, {"x1": "unknown"}))
        self.assertTrue(result.entry["complete"])


class Causes(PlacementCase):
    FLOATS = "dtypes: {supported: [float32]}"
    GATHER = of_nodes([node("Gather", ["x", "i"], "y")], X | {"i": "int64[1]"})

    def test_any_operand_of_a_refused_dtype_takes_its_node_along(self):
        result = self.check(self.GATHER, policy=device(self.FLOATS))
        self.assertEqual(self.off_device(result), {"y": "fallback"})
        self.assert_finding(result, "cpu-fallback", "int64", node="y", tensor="i", severity="note")

    def test_the_tensors_finding_is_all_that_a_gate_needs_to_accept(self):
        policy = device(self.FLOATS, "rules: {cpu-fallback: error}")
        errors = [each for each in self.check(self.GATHER, policy=policy).findings() if each["severity"] != "note"]
        self.assertEqual([(each["tensor"], each.get("node")) for each in errors], [("i", None)])

    def test_what_the_fallback_cannot_take_either_is_an_error(self):
        built = model(graph([node("Cast", "x", "y", to=23)], X), opset=23, ir=11)
        result = self.check(built, policy=device(self.FLOATS))
        self.assert_finding(result, "unsupported-operand", CPU, dtype="float4e2m1", severity="error")
        self.assertEqual(self.off_device(result), {"y": "refused"})

    def test_the_role_kernel_leaves_a_dtype_to_the_operators(self):
        dtypes = "dtypes: {supported: [float32], only: {int64: [kernel]}}"
        policy = device(dtypes, operators="Gather: [float32], Abs: [float32]")
        self.assert_clean(self.check(self.GATHER, policy=policy))
        built = of_nodes([node("Abs", "i", "j"), node("Gather", ["x", "j"], "y")], X | {"i": "int64[1]"})
        result = self.check(built, policy=policy)
        self.assertEqual(self.off_device(result), {"j": "fallback"})
        warnings = [each for each in result.findings() if each["severity"] == "warning"]
        self.assertEqual([(each["tensor"], each.get("node")) for each in warnings], [("i", None), ("j", None)])

    def test_a_rank_past_the_limit_takes_its_nodes_along(self):
        nodes = [node("Relu", "x", "a"), node("Unsqueeze", ["a", "axes"], "b")]
        built = of_nodes(nodes, weights=[tensor("axes", "int64[1]")])
        self.assertEqual(self.off_device(self.check(built, policy=device("limits: {rank: 2}"))), {"b": "fallback"})

    def test_a_dynamic_shape_falls_back_until_it_is_bound(self):
        built = of_nodes([*chain("Relu"), *chain("Relu", start="d")], X | {"d": "float32[batch]"})
        policy = device("limits: {static_shapes: fallback}")
        result = self.check(built, policy=policy)
        self.assert_exit(result, 0)
        self.assert_finding(result, "cpu-fallback", "dynamic", node="d0", severity="warning")
        (cause,) = result.entry["placement"]["causes"]
        self.assertEqual(cause, {"cause": "dynamic-shape", "tensor": "d", "nodes": 1, "exits": 0})
        self.assert_clean(self.check(built, "--dim", "batch=1", policy=policy))
        self.write("parent.yaml", policy)
        for stricter in ("limits: {static_shapes: true}", "fallback: null"):
            result = self.check(built, policy=f"extends: parent.yaml\n{stricter}")
            self.assert_finding(result, "dynamic-shape", tensor="d", severity="error")

    def test_a_kernel_that_needs_a_static_shape_blames_the_shape(self):
        built = of_nodes(chain("Abs", "Relu"), {"x": "float32[batch]"})
        for row in ("{input0: {static: true}}", "{input0: {static: false}, refused: fix it}"):
            (cause,) = self.check(built, policy=device(operators=f"Relu: [{row}]")).entry["placement"]["causes"]
            self.assertEqual((cause["cause"], cause["tensor"]), ("dynamic-shape", "x"))

    def test_a_folded_node_falls_nowhere(self):
        nodes = [node("Relu", "w", "a"), node("Neg", "a", "b"), node("Add", ["x", "b"], "y")]
        weights, folding = [tensor("w", "float32[2]")], device("runtime: {folds_constants: true}")
        self.assertEqual(self.counts(of_nodes(nodes, weights=weights)), (3, 2, 2))
        self.assertEqual(self.counts(of_nodes(nodes, weights=weights), folding), (3, 3, 1))
        result = self.check(of_nodes(nodes, weights=weights), policy=folding)
        self.assert_clean(result)
        self.assertEqual(result.entry["placement"]["folded"], 2)
        self.assertEqual(self.counts(of_nodes(nodes, X | {"w": "float32[2]"}, weights), folding), (3, 2, 2))

    def test_to_a_folding_target_the_shape_of_a_static_tensor_is_a_constant(self):
        policy = device("runtime: {folds_constants: true}", operators="Reshape: [{input1: {constant: true}}]")
        nodes = [node("Shape", "x", "s"), node("Reshape", ["x", "s"], "y")]
        for shape, expected in (("float32[2]", {}), ("float32[batch]", {"y": "fallback"})):
            self.assertEqual(self.off_device(self.check(of_nodes(nodes, {"x": shape}), policy=policy)), expected)

    def test_an_inherited_fallback_serves_the_inherited_operators_alone(self):
        self.write("parent.yaml", device())
        result = self.check(of_nodes(chain("Neg", "Abs")), policy="{extends: parent.yaml, operators: {Abs: none}}")
        self.assertEqual(self.off_device(result), {"x0": "fallback", "x1": "refused"})


class Conversions(PlacementCase):
    INT32 = "dtypes: {converted: {int64: int32, float32: float16}}"

    def overflows(self, nodes, operators="", runtime="{}"):
        built = of_nodes(nodes, {"i": "int64[1]"}, [tensor("big", "int64[1]", [2**40])])
        result = self.check(built, policy=device(self.INT32, f"runtime: {runtime}", operators=operators))
        return "value-overflow" in result.rules

    def test_a_weight_is_narrowed_only_if_the_device_gets_it(self):
        mod, add = node("Mod", ["i", "big"], "m"), node("Add", ["i", "big"], "a")
        self.assertFalse(self.overflows([mod]))
        self.assertTrue(self.overflows([mod, add]))

    def test_the_cpu_may_pass_it_on_to_the_device(self):
        nodes = [node("Concat", ["i", "big"], "c", axis=0)]
        self.assertFalse(self.overflows([*nodes, node("Neg", "c", "y")], "Concat: none"))
        self.assertTrue(self.overflows([*nodes, node("Abs", "c", "y")], "Concat: none"))

    def test_what_is_folded_from_it_may_reach_the_device(self):
        nodes = [node("Neg", "big", "c"), node("Add", ["i", "c"], "y")]
        self.assertTrue(self.overflows(nodes, runtime="{folds_constants: true}"))

    def test_an_input_that_the_host_reads_is_not_narrowed(self):
        add = [node("Add", ["i", "big"], "a")]
        self.assertFalse(self.overflows(add, "Add: [{host: [input1]}]"))
        self.assertTrue(self.overflows(add, "Add: [{host: [input0]}]"))


class FirstRelease(Case):
    """The baseline was written by release 1, which judged only dtypes and limits on these targets."""

    TARGETS = "onnxruntime-webgpu-1.30,onnxruntime-coreml-1.24,onnxruntime-qnn-2.0,opencv-4.13,openvino-2026.4"

    def write_models(self):
        for name, kind in {
            "float64": "float64[2]",
            "int16": "int16[2]",
            "int64": "int64[2]",
            "rank": "float32[1,1,1,1,1,2]",
            "batch": "float32[batch,2]",
        }.items():
            weight = tensor("w", kind.partition("[")[0] + "[2]")
            main = graph([node("Mul", ["x", "w"], "y", name="scale")], {"x": kind}, {"y": kind}, [weight])
            self.write(f"{name}.onnx", model(main, opset=17, ir=8))

    def test_its_findings_are_still_matched_and_only_a_fallback_that_it_missed_is_new(self):
        self.write_models()
        shutil.copy(ROOT / "testdata/formats/baseline-v1-fallbacks.json", self.folder / "base.json")
        report = self.check(".", "--target", self.TARGETS, "--baseline", "base.json").json
        self.assertEqual(report["summary"]["mended"], 0)
        new = [
            (entry["path"], entry["target"], each["rule"])
            for entry in report["models"]
            for each in entry["findings"]
            if each["severity"] != "note"
        ]
        self.assertEqual(new, [("batch.onnx", "onnxruntime-qnn-2.0", "cpu-fallback")])
