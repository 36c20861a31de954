"""Suggestions that the schemas allow, the recipes that findings name, and `explain RECIPE`."""

import ast

from support.build import ID, graph, model, node, tensor
from support.case import ROOT, Case

MODELS = ROOT / "testdata/models"
X = {"x": "float32[2,2]"}
NO_INT64 = "dtypes: {supported: [float32, int32, bool]}"


def suggestions(result):
    return {each["tensor"]: each.get("suggest") for each in result.findings("unsupported-dtype")}


def recipes(result):
    return {each.get("recipe") for each in result.findings() if each["severity"] == "error"}


def quantized(dtype, *, bias=False):
    weights = [tensor("s", "float32[]", [0.5]), tensor("z", f"{dtype}[]", [0])]
    nodes = [node("QuantizeLinear", ["x", "s", "z"], "q"), node("DequantizeLinear", ["q", "s", "z"], "y")]
    if bias:
        weights.append(tensor("b", "int32[2]", [1, 2]))
        nodes.append(node("DequantizeLinear", ["b", "s"], "bias"))
    return model(graph(nodes, X, {"y": None} | ({"bias": None} if bias else {}), weights), opset=17)


class Suggestions(Case):
    def test_what_is_tied_to_the_output_of_shape_gets_none(self):
        nodes = [node("Shape", "x", "dims"), node("Gather", ["dims", "index"], "y")]
        result = self.check(model(graph(nodes, X | {"index": "int64[1]"}, {"y": None})), policy=NO_INT64)
        self.assertEqual(suggestions(result), {"dims": None, "y": None, "index": "int32"})
        self.assertNotIn("use int32", self.assert_finding(result, "unsupported-dtype", tensor="dims")["message"])

    def test_a_later_reader_holds_a_value_through_a_branch(self):
        branch = graph([node("Identity", "sizes", "inner")], {}, {"inner": "int64[1]"})
        nodes = [node("If", "c", "shape", then_branch=branch, else_branch=branch), node("Reshape", ["x", "shape"], "y")]
        inputs = X | {"c": "bool[]", "sizes": "int64[1]"}
        result = self.check(model(graph(nodes, inputs, {"y": None})), policy=NO_INT64)
        self.assertEqual(suggestions(result), {"sizes": None, "inner": None, "shape": None})

    def test_a_cast_frees_what_follows_it(self):
        nodes = [node("Shape", "x", "dims"), node("Cast", "dims", "y", to=ID["int64"])]
        result = self.check(model(graph(nodes, X, {"y": None})), policy=NO_INT64)
        self.assertEqual(suggestions(result), {"dims": None, "y": "int32"})

    def test_the_best_legal_dtype_is_chosen(self):
        relu = model(graph([node("Relu", "x", "y")], {"x": "int8[2]"}, {"y": None}), opset=14)
        result = self.check(relu, policy="dtypes: {supported: [uint16, int32], suggest: {int8: uint16}}")
        self.assertEqual(suggestions(result), {"x": "int32", "y": "int32"})

    def test_quantized_weights_are_not_widened_to_the_dtype_of_a_bias(self):
        weights = [tensor("w", "uint8[2]", [1, 2]), tensor("s", "float32[]", [0.5])]
        packed = model(graph([node("DequantizeLinear", ["w", "s"], "y")], {}, {"y": None}, weights))
        self.assertEqual(suggestions(self.check(packed, policy=NO_INT64)), {"w": None})

    def test_quantized_floats_are_not_widened(self):
        nodes = [node("TRT_FP8QuantizeLinear", ["x", "s"], "q"), node("TRT_FP8DequantizeLinear", ["q", "s"], "y")]
        made = model(graph(nodes, X, {"y": None}, [tensor("s", "float32[]", [1])]), opset=17)
        self.assertEqual(suggestions(self.check(made, "--target", "tensorrt-8.6")), {"q": None})

    def test_a_common_type_is_advised_only_where_it_is_legal(self):
        def advice(op):
            inputs = {"a": "int8[]", "s": "float32[]", "b": "uint8[]"}
            made = model(
                graph([node(op, ["a", "b"] if op == "Add" else ["a", "s", "b"], "y")], inputs, {"y": None}), opset=17
            )
            return self.assert_finding(self.check(made), "type-conflict")["message"]

        self.assertIn("int16", advice("Add"))
        self.assertNotIn("int16", advice("DequantizeLinear"))

    def test_a_narrower_export_is_advised_only_where_it_is_legal_and_not_done(self):
        def advises(nodes, weights, converted):
            made = model(graph(nodes, X, {"y": None}, weights))
            found = self.check(made, policy=f"dtypes: {{converted: {{{converted}}}}}").findings("converted-dtype")
            return {"export with" in each["message"] for each in found}

        self.assertEqual(advises([node("Relu", "x", "y")], [], "float32: float16"), {True})
        self.assertEqual(advises([node("Shape", "x", "y")], [], "int64: int32"), {False})
        halved = [node("Cast", "x", "h", to=ID["float16"]), node("Add", ["h", "w"], "y")]
        self.assertEqual(advises(halved, [tensor("w", "float16[2]", [1, 2])], "float32: float16"), {False})


class Recipes(Case):
    def test_uint8_activations_are_quantized_again(self):
        result = self.check(quantized("uint8"), "--target", "tensorrt-10.3")
        self.assertEqual(recipes(result), {"quantize-symmetrically"})
        self.assertFalse([each for each in result.findings() if "suggest" in each])

    def test_an_int32_bias_stays_in_float(self):
        self.assertEqual(
            recipes(self.check(quantized("int8", bias=True), "--target", "tensorrt-10.3")), {"keep-bias-in-float"}
        )

    def test_a_recipe_takes_over_those_that_it_includes(self):
        self.assertEqual(
            recipes(self.check(quantized("uint8", bias=True), "--target", "tensorrt-10.3")), {"quantize-symmetrically"}
        )

    def test_one_cause_reads_as_one_problem(self):
        path = MODELS / "bert-script-dynamic-int8.onnx"
        result = self.check(path, "--target", "tensorrt-10.3")
        self.assertEqual(recipes(result), {"quantize-statically"})
        self.assertEqual(len(result.findings("unsupported-operator")), 20)  # 8 quantizers and 12 MatMulInteger
        text = self.cli("check", path, "--target", "tensorrt-10.3").stdout
        self.assertEqual(text.count("error["), 1)
        self.assertIn("recipe: onnx-audit explain quantize-statically", text)
        markdown = self.cli("check", path, "--target", "tensorrt-10.3", "--format", "markdown").stdout
        self.assertEqual(markdown.count("quantize-statically"), 1)

    def test_a_policy_names_recipes(self):
        relu = model(graph([node("Relu", "x", "y")], X, {"y": None}))
        row = "operators: {Relu: [{data: [float32]}, {input0: {rank: [2]}, refused: no, recipe: fix-dimensions}]}"
        self.assertEqual(recipes(self.check(relu, policy=row)), {"fix-dimensions"})
        scope = "operators: {Relu: none}\nruntime: {recipes: {sort-nodes: {operators: [Relu], dtypes: [float32]}}}"
        self.assertEqual(recipes(self.check(relu, policy=scope)), {"sort-nodes"})
        self.assertEqual(recipes(self.check(relu, policy=scope.replace("float32", "int8"))), {None})
        misspelt = self.check(relu, policy=scope.replace("sort-nodes", "sort-node"))
        self.assert_exit(misspelt, 2)
        self.assertIn("did you mean 'sort-nodes'", misspelt.stderr)

    def test_declarations_are_removed_only_where_that_is_enough(self):
        def declared(other):
            nodes = [node("Relu", "x", "a"), node("Add", ["a", "b"], "y")]
            return model(graph(nodes, X | {"b": f"{other}[2,2]"}, {"y": None}, infos={"a": "float16[2,2]"}))

        self.assertEqual(recipes(self.check(declared("float32"))), {"remove-stale-declarations"})
        self.assertEqual(recipes(self.check(declared("float16"))), {"convert-to-float16"})

    def test_the_shape_of_an_output_is_not_cured_by_removing_value_info(self):
        nodes = [node("Relu", "x", "a"), node("Relu", "a", "y")]
        for outputs, infos, recipe in [
            ({"y": None}, {"a": "float32[3,2]"}, "remove-stale-declarations"),
            ({"y": None, "a": "float32[3,2]"}, {}, None),
        ]:
            found = self.check(model(graph(nodes, X, outputs, infos=infos))).findings("shape-conflict")
            self.assertEqual({each.get("recipe") for each in found}, {recipe})

    def test_a_target_that_takes_qdq_is_not_told_to_stay_in_float(self):
        path = MODELS / "bert-script-dynamic-int8.onnx"
        found = self.check(path, "--target", "onnxruntime-qnn-2.0").findings("cpu-fallback")
        self.assertEqual(
            {"quantize_static" in each["message"] for each in found if "Q/DQ operand" in each["message"]}, {True}
        )

    def test_an_opset_that_lacks_the_dtype_is_not_advised(self):
        weights = [tensor("w", "int4[2]", [1, 2]), tensor("s", "float32[]", [0.5])]
        int4 = model(graph([node("DequantizeLinear", ["w", "s"], "y")], {}, {"y": None}, weights), opset=21)
        finding = self.assert_finding(self.check(int4, "--target", "tensorrt-10.1"), "opset-version", "keep this opset")
        self.assertNotIn("recipe", finding)
        relu = model(graph([node("Relu", "x", "y")], X, {"y": None}), opset=21)
        self.assert_finding(self.check(relu, "--target", "tensorrt-10.1"), "opset-version", recipe="convert-opset")

    def test_a_variance_that_overflows_is_folded(self):
        weights = [tensor(name, "float32[2]", [1e8 if name == "v" else 1.0, 1.0]) for name in "sbmv"]
        norm = model(graph([node("BatchNormalization", ["x", *"sbmv"], "y")], X, {"y": None}, weights))
        rows = self.report("values", norm, "--as", "float16").entry["tensors"]
        self.assertEqual(
            {row["name"]: row["recipe"] for row in rows if "recipe" in row}, {"v": "fold-batch-normalization"}
        )
        result = self.check(norm, policy="dtypes: {converted: {float32: float16}}")
        self.assert_finding(result, "value-overflow", recipe="fold-batch-normalization")


class Explain(Case):
    def test_each_script_is_its_file(self):
        listed = self.cli("explain", "--format", "json").json["recipes"]
        files = {path.stem.replace("_", "-"): path.read_text() for path in ROOT.glob("src/findings/recipes/*_*.py")}
        self.assertEqual({each["id"]: each["script"] for each in listed if "script" in each}, files)

    def test_the_text_holds_a_script_that_can_be_cut_out(self):
        text = self.cli("explain", "sort-nodes").stdout
        self.assertTrue(ast.get_docstring(ast.parse(text.split("```python\n")[1].split("```")[0])))

    def test_one_recipe_is_listed_alone(self):
        document = self.cli("explain", "disable-pass", "--format", "json").json
        self.assertEqual(([each["id"] for each in document["recipes"]], document["rules"]), (["disable-pass"], []))

    def test_a_misspelt_recipe(self):
        result = self.cli("explain", "sort-node")
        self.assert_exit(result, 2)
        self.assertIn("did you mean 'sort-nodes'?", result.stderr)
