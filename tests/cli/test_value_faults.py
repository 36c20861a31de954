"""Shapes and the values of attributes. ONNX Runtime runs each right node here. It refuses each wrong one, but for a
short bias and an LSTM's input size, where it reads past the end of a weight."""

from support.build import ID, constant, function, graph, model, node, reference, tensor
from support.case import Case

ORT = ("--target", "onnxruntime-cpu-1.26")
SHAPE, ATTRIBUTE = "shape-conflict", "invalid-attribute"
IMAGE, KERNEL = "[1,2,6,6]", "[4,2,3,3]"
LAYER = ["[5,2,3]", "[1,16,3]", "[1,16,4]"]


def one(op, operands, opset=21, outputs="y", **attributes):
    """An operand is the shape of a float32 input, the type of another input, or the values of a constant."""
    inputs, weights, names = {}, [], []
    for slot, operand in enumerate(operands):
        names.append("" if operand is None else f"x{slot}")
        if isinstance(operand, str):
            inputs[names[-1]] = "float32" + operand if operand.startswith("[") else operand
        elif operand is not None:
            dtype = "float32" if isinstance(operand[0], float) else "int64"
            weights.append(tensor(names[-1], f"{dtype}[{len(operand)}]", operand))
    built = node(op, names, list(outputs), name="n", **attributes)
    return model(graph([built], inputs, {"y": None}, weights), opset={"": opset, "com.microsoft": 1})


# An operator, operands at which it runs, operands at which it cannot, its attributes, and words of the finding.
SHAPES = [
    ("Add", ["[2,4]", "[4]"], ["[2,4]", "[3]"], {}, "[2, 4] and [3]"),
    ("PRelu", ["[2,4]", "[4]"], ["[2,4]", "[3]"], {}, "broadcast"),
    ("MatMul", ["[2,4]", "[4,3]"], ["[2,4]", "[5,3]"], {}, "factors"),
    ("MatMul", ["[1]", "[1]"], ["[]", "[1]"], {}, "rank 0"),
    ("Gemm", ["[2,4]", "[4,3]"], ["[1,2,4]", "[4,3]"], {}, "matrices"),
    ("Gemm", ["[2,4]", "[4,3]", "[3]"], ["[2,4]", "[4,3]", "[2]"], {}, "broadcast"),
    ("Einsum", ["[2,4]", "[4]"], ["[2,4]", "[4,1]"], {"equation": "ij,j->i"}, "'j'"),
    ("Det", ["[3,3]"], ["[3,4]"], {}, "not 3"),
    ("Conv", [IMAGE, KERNEL], [IMAGE, "[4,3,3,3]"], {}, "weights"),
    ("Conv", [IMAGE, KERNEL], [IMAGE, "[4,2,2,2]"], {"kernel_shape": [3, 3]}, "kernel_shape"),
    ("Conv", [IMAGE, KERNEL, "[4,1,1]"], [IMAGE, KERNEL, "[3]"], {}, "bias of 3"),
    ("ConvTranspose", [IMAGE, "[2,4,3,3]"], [IMAGE, KERNEL], {}, "weights"),
    ("MaxPool", [IMAGE], ["[1,2,6]"], {"kernel_shape": [2, 2]}, "2 axes"),
    ("BatchNormalization", [IMAGE] + ["[2]"] * 4, [IMAGE] + ["[3]"] * 4, {}, "not 2"),
    ("InstanceNormalization", [IMAGE, "[2]", "[2]"], [IMAGE, "[2]", "[3]"], {}, "not 2"),
    ("LayerNormalization", ["[2,3,4]", "[2,3,4]"], ["[3,4]", "[3,4]"], {"axis": -3}, "no axis -3"),
    ("Softmax", ["[2,3,4]"], ["[3,4]"], {"axis": 2}, "no axis 2"),
    ("CumSum", ["[2,3]", [1]], ["[2,3]", [2]], {}, "no axis 2"),
    ("Reshape", ["[2,6]", [3, 4]], ["[2,6]", [5, 2]], {}, "differ in size"),
    ("Reshape", ["[2,6]", [-1, 4]], ["[2,6]", [-1, 5]], {}, "differ in size"),
    ("Reshape", ["[2,6]", [-1, 4]], ["[2,6]", [-1, -1]], {}, "twice"),
    ("Reshape", ["[2,6]", [0, 0, 1]], ["[2,6]", [0, 0, 0]], {}, "copies axis 2"),
    ("Gather", ["[3,4]", [-3, 2]], ["[3,4]", [0, 3]], {}, "index 3"),
    ("GatherElements", ["[3]", [2]], ["[3,4]", [2]], {}, "rank"),
    ("GatherND", ["[3,4]", [2, 3]], ["[3,4]", [3, 2]], {}, "index 3"),
    ("ScatterElements", ["[3]", [2], "[1]"], ["[3]", [-4], "[1]"], {}, "index -4"),
    ("Slice", ["[4]", [0], [2], [0], [1]], ["[4]", [0], [2], [0], [0]], {}, "step of 0"),
    ("Slice", ["[4,4]", [0, 0], [2, 2]], ["[4,4]", [0, 0], [2]], {}, "length"),
    ("Split", ["[4]"], ["[5]"], {"opset": 13, "outputs": "yz"}, "equal parts"),
    ("Split", ["[4]", [1, 3]], ["[4]", [1, 3, 0]], {"outputs": "yz"}, "3 sizes"),
    ("TopK", ["[4]", [2]], ["[4]", "int64[]"], {"outputs": "yz"}, "rank 0"),
    ("EyeLike", ["[2,2]"], ["[2,2,2]"], {}, "rank 3"),
    ("DepthToSpace", ["[1,8,2,2]"], ["[1,6,2,2]"], {"blocksize": 2}, "is 6"),
    ("Resize", ["[2,2]", None, [1.0, 2.0]], ["[2,2]", None, [2.0]], {}, "for 2 axes"),
    ("Resize", ["[2,2]", None, None, [4, 4]], ["[2,2]"], {}, "neither"),
    ("Resize", ["[2,2]", None, None, [4, 4]], ["[2,2]", None, [2.0, 2.0], [4, 4]], {}, "both"),
    ("GridSample", [IMAGE, "[1,3,3,2]"], [IMAGE, "[1,3,2]"], {}, "grid"),
    ("LSTM", LAYER, ["[5,2,7]", *LAYER[1:]], {"hidden_size": 4}, "is 7, not 3"),
    ("LSTM", [*LAYER, None, None, "[1,2,4]"], [*LAYER, None, None, "[1,1,4]"], {"hidden_size": 4}, "initial state"),
    ("SoftmaxCrossEntropyLoss", ["[2,5,3]", "int64[2,3]"], ["[2,5,3]", "int64[2,5]"], {}, "labels"),
    ("Attention", ["[1,2,4]", "[4,12]", "[12]"], ["[1,2,4]", "[4,12]", "[1,12]"],
     {"domain": "com.microsoft", "num_heads": 2}, "rank 2"),
]  # fmt: skip

# An operator, its operands, an attribute, a right value and a wrong one, and its other attributes.
ATTRIBUTES = [
    ("Conv", [IMAGE, KERNEL], "auto_pad", "SAME_UPPER", "SAME", {}),
    ("Conv", [IMAGE, KERNEL], "auto_pad", "NOTSET", "VALID", {"pads": [0, 0, 0, 0]}),
    ("Conv", [IMAGE, KERNEL], "strides", [1, 1], [1], {}),
    ("Conv", [IMAGE, KERNEL], "strides", [1, 1], [1, 0], {}),
    ("Conv", [IMAGE, KERNEL], "pads", [1, 1, 1, 1], [1, 1], {}),
    ("MaxPool", [IMAGE], "dilations", [1, 1], [0, 1], {"kernel_shape": [2, 2]}),
    ("LSTM", LAYER, "direction", "reverse", "backward", {"hidden_size": 4}),
    ("LSTM", LAYER, "activations", ["Relu", "Tanh", "Tanh"], ["Gelu", "Tanh", "Tanh"], {"hidden_size": 4}),
    ("LSTM", LAYER, "activations", ["Relu", "Tanh", "Tanh"], ["Relu", "Tanh"], {"hidden_size": 4}),
    ("RNN", ["[5,2,3]", "[1,4,3]", "[1,4,4]"], "activations", ["Tanh", "Tanh"], ["tanh"], {"hidden_size": 4}),
    ("Resize", ["[2,2]", None, [2.0, 2.0]], "mode", "linear", "bilinear", {}),
    ("Resize", ["[2,2]", None, [2.0, 2.0]], "nearest_mode", "floor", "round", {}),
    ("Resize", ["[2,2]", None, [2.0, 2.0]], "coordinate_transformation_mode", "asymmetric", "corners", {}),
    ("Pad", ["[4]", [1, 1]], "mode", "edge", "replicate", {}),
    ("DepthToSpace", ["[1,8,2,2]"], "mode", "CRD", "crd", {"blocksize": 2}),
    ("BitShift", ["uint8[2]", "uint8[2]"], "direction", "LEFT", "left", {}),
    ("GridSample", [IMAGE, "[1,3,3,2]"], "padding_mode", "border", "edge", {}),
    ("LpNormalization", ["[2,2]"], "p", 1, 3, {}),
    ("Gelu", ["[2]"], "approximate", "tanh", "fast", {}),
    ("Mod", ["[2]", "[2]"], "fmod", 1, 0, {}),
    ("Einsum", ["[2,4]", "[4]"], "equation", "ij,j->i", "ij->i", {}),
    ("Einsum", ["[2,4]", "[4]"], "equation", "ij,j->i", "ij,j->k", {}),
]

CLASH = node("Add", ["x", "three"], "t", name="n")
THREE = tensor("three", "float32[3]")


def branching(condition, clash=CLASH, weights=()):
    branches = {
        "then_branch": graph([clash], outputs={"t": None}),
        "else_branch": graph([node("Neg", "x", "e")], outputs={"e": None}),
    }
    weights = [THREE, tensor("c", "bool[]", [condition]), *weights]
    return model(graph([node("If", "c", "y", **branches)], {"x": "float32[2,4]"}, {"y": None}, weights))


def severities(result):
    return [(finding["rule"], finding["severity"]) for finding in result.findings()]


class Shapes(Case):
    def test_a_node_that_cannot_run_is_an_error(self):
        for op, right, wrong, attributes, words in SHAPES:
            with self.subTest(f"{op} {wrong}"):
                self.assert_clean(self.check(one(op, right, **attributes), *ORT))
                result = self.check(one(op, wrong, **attributes))
                self.assertEqual((result.code, result.rules), (1, {SHAPE}))
                self.assert_finding(result, SHAPE, words, "correct this node", node="n")

    def test_a_size_built_into_a_node_is_a_note_until_another_is_given(self):
        for op, operands, attributes in [
            ("Reshape", ["[batch,2,3]", [4, 6]], {}),
            ("Concat", ["[batch,2]", "[4,2]"], {"axis": 1}),
            ("Add", ["[batch,2]", "[4,2]"], {}),
            ("LSTM", ["[5,batch,3]", *LAYER[1:], None, None, "[1,4,4]"], {"hidden_size": 4}),
        ]:
            with self.subTest(op):
                built = one(op, operands, **attributes)
                result = self.check(built, "--fail-on", "warning")
                self.assert_exit(result, 0)
                self.assert_finding(result, SHAPE, "'batch'", "4", severity="note")
                self.assert_clean(self.check(built, "--dim", "batch=4"))
                for result in (self.check(built, "--dim", "batch=8"), self.check(built, policy="dims: {batch: 8}")):
                    self.assert_finding(result, SHAPE, "with that dimension dynamic", severity="error")

    def test_a_reshape_that_no_size_satisfies_is_an_error(self):
        self.assertEqual(severities(self.check(one("Reshape", ["[batch,4]", [2, 3]]))), [(SHAPE, "error")])

    def test_a_conflict_is_reported_once_and_not_downstream(self):
        nodes = [CLASH, node("MatMul", ["t", "three"], "y")]
        built = model(graph(nodes, {"x": "float32[2,4]"}, {"y": None}, [THREE]))
        self.assertEqual(severities(self.check(built, *ORT)), [(SHAPE, "error")])

    def test_a_function_is_judged_at_the_shapes_of_each_call(self):
        body = function("local", "F", ["x", "three"], ["t"], [CLASH])
        for shape, expected in (("[2,3]", []), ("[2,4]", [(SHAPE, "error")])):
            calls = [node("F", [name, "three"], name + "2", domain="local") for name in "ab"]
            main = graph(calls, {"a": "float32[3]", "b": "float32" + shape}, {"a2": None, "b2": None}, [THREE])
            self.assertEqual(
                severities(self.check(model(main, opset={"": 21, "local": 1}, functions=[body]))), expected
            )

    def test_a_policys_shape_that_does_not_fit_is_left_out_and_said_so(self):
        result = self.check(one("Relu", ["[2,4]"]), policy="shapes: {x0: [1]}")
        self.assert_exit(result, 0)
        self.assert_finding(result, SHAPE, "without the policy's", "x0", severity="note")


class Loaders(Case):
    def test_a_branch_that_is_not_taken_fails_only_a_loader_that_infers_it(self):
        self.assertEqual(severities(self.check(branching(1))), [(SHAPE, "error")])
        self.assertEqual(severities(self.check(branching(0))), [(SHAPE, "note")])
        self.assertEqual(severities(self.check(branching(0), *ORT)), [(SHAPE, "error")])

    def test_what_only_a_run_would_find_does_not_count_there(self):
        reshape, weights = node("Reshape", ["x", "to"], "t"), [tensor("to", "int64[1]", [7])]
        self.assert_clean(self.check(branching(0, reshape, weights), *ORT))
        self.assert_exit(self.check(branching(1, reshape, weights), *ORT), 1)

    def test_a_stale_declaration_is_believed(self):
        nodes = [node("Neg", "w", "x"), CLASH]
        for size, expected in ((3, 0), (5, 1)):
            built = model(graph(nodes, {"w": "float32[n,m]"}, {"t": None}, [THREE], {"x": f"float32[n,{size}]"}))
            self.assert_exit(self.check(built, *ORT), expected)
            self.assert_exit(self.check(built), 0)

    def test_a_contradicted_declaration_is_a_note_unless_the_target_refuses_it(self):
        built = model(graph([node("Neg", "x", "y")], {"x": "float32[2,4]"}, {"y": "float32[2,5]"}))
        self.assert_finding(self.check(built, *ORT), SHAPE, "[2, 4]", "[2, 5]", severity="note", tensor="y")
        self.assert_exit(self.check(built, policy="runtime: {refuses: [declared-shape]}"), 1)

    def test_a_conflict_that_rests_on_a_declaration_alone_is_a_note(self):
        nodes = [node("NonZero", "x", "a"), constant("to", "int64[1]", [3]), node("Reshape", ["a", "to"], "y")]
        built = model(graph(nodes, {"x": "float32[8]"}, {"y": None}, infos={"a": "int64[1,5]"}))
        self.assertEqual(severities(self.check(built, *ORT)), [(SHAPE, "note")])

    def test_a_loop_that_may_have_no_turn_gives_a_note(self):
        inner = [node("Reshape", ["x", "to"], "t"), node("Identity", "go", "on")]
        body = graph(inner, {"i": "int64[]", "go": "bool[]"}, {"on": None, "t": None})
        for trips, severity in (("given", "note"), ("two", "error")):
            weights = [tensor("to", "int64[1]", [7]), tensor("two", "int64[]", [2]), tensor("c", "bool[]", [1])]
            inputs = {"x": "float32[2,4]", "given": "int64[]"}
            built = model(graph([node("Loop", [trips, "c"], "y", body=body)], inputs, {"y": None}, weights))
            self.assertEqual(severities(self.check(built, *ORT)), [(SHAPE, severity)])

    def test_a_scan(self):
        def scan(shape="[4]", second="[5,4]", **attributes):
            body = graph([node("Add", ["a", "b"], "s")], {"a": "float32" + shape, "b": "float32"}, {"s": None})
            return one("Scan", ["[5,4]", second], body=body, num_scan_inputs=2, **attributes)

        self.assert_clean(self.check(scan(scan_input_axes=[0, 0], scan_output_directions=[1]), *ORT))
        for built, rule in [
            (scan(shape="[1]"), SHAPE),
            (scan(second="[6,4]"), SHAPE),
            (scan(scan_input_axes=[0]), ATTRIBUTE),
            (scan(scan_output_directions=[2]), ATTRIBUTE),
        ]:
            self.assertEqual(severities(self.check(built, *ORT)), [(rule, "error")])


class Attributes(Case):
    def test_a_value_that_the_specification_forbids_is_an_error(self):
        for op, operands, name, right, wrong, others in ATTRIBUTES:
            with self.subTest(f"{op} {name}={wrong}"):
                self.assert_clean(self.check(one(op, operands, **{name: right}, **others), *ORT))
                result = self.check(one(op, operands, **{name: wrong}, **others))
                self.assertEqual((result.code, result.rules), (1, {ATTRIBUTE}))
                self.assert_finding(result, ATTRIBUTE, name, node="n")

    def test_the_help_lists_the_words(self):
        (finding,) = self.check(one("Pad", ["[4]", [1, 1]], mode="zero")).findings()
        self.assertIn("use constant, reflect, edge or wrap", finding["message"])

    def test_a_word_that_the_target_takes_for_the_default_is_a_note_there(self):
        built = one("ScatterElements", ["[3]", [2], "[1]"], reduction="sum")
        self.assertEqual(severities(self.check(built)), [(ATTRIBUTE, "error")])
        self.assertEqual(severities(self.check(built, *ORT)), [(ATTRIBUTE, "note")])
        stored = "runtime: {schemas: onnxruntime-1.26, tolerates: [output-type]}"
        self.assertEqual(severities(self.check(built, policy=stored)), [(ATTRIBUTE, "note")])

    def test_a_value_whose_meaning_is_plain_is_a_note(self):
        for built in [
            one("Conv", [IMAGE, KERNEL], auto_pad=""),
            one("Resize", ["[2,2]", None, [2.0, 2.0]], nearest_mode=""),
            one("RoiAlign", [IMAGE, "[1,4]", [0]], mode="AVG"),
            one("MaxPool", [IMAGE], kernel_shape=[2, 2], auto_pad="VALID", pads=[0, 0, 0, 0]),
            one("LSTM", LAYER, hidden_size=4, activations=["sigmoid", "tanh", "tanh"]),
        ]:
            self.assertEqual(severities(self.check(built, *ORT)), [(ATTRIBUTE, "note")])

    def test_what_the_specification_allows_fails_only_a_target_that_refuses_it(self):
        for built in [
            one("MaxPool", [IMAGE], kernel_shape=[2, 2], pads=[0, 2, 0, 0], auto_pad="NOTSET"),
            one("ConstantOfShape", [[2]], value=tensor(None, "float32[]", [1.0])),
            one("Cast", ["[2]"], to=ID["float16"], saturate=0),
        ]:
            self.assert_clean(self.check(built))
            self.assertEqual(severities(self.check(built, *ORT)), [("unsupported-operand", "error")])

    def test_a_function_is_judged_with_its_callers_attributes(self):
        body = function(
            "local", "F", "a", "b", [node("LpNormalization", "a", "b", p=reference("p", int))], attributes="p"
        )
        for calls, code in (([], 0), ([1, 2], 0), ([1, 3], 1)):
            nodes = [node("F", "x", f"y{p}", domain="local", p=p) for p in calls]
            built = model(graph(nodes, {"x": "float32[2]"}), opset={"": 21, "local": 1}, functions=[body])
            self.assertEqual(self.check(built).code, code)
