"""Operands and attributes that must agree with each other. ONNX Runtime runs each right node, and no wrong one."""

from support.build import graph, model, node, tensor
from support.case import Case

CPU = ("--target", "onnxruntime-cpu-1.26")
HEADS = {"q_num_heads": 4, "kv_num_heads": 2}
QKV = ["[1,3,16]", "[1,5,8]", "[1,5,8]"]
ROTATED = ["[1,3,16]", "[1,3,4]", "[1,3,4]"]
DEFORMED = ["[1,2,4,4]", "[2,2,3,3]", "[1,18,2,2]"]
BYTES = "int8[4,6]"

# An operator, its inputs (a type, or an int64 constant) and attributes,
# and what breaks it: other attributes, or another input by its slot.
CASES = [
    ("DequantizeLinear", [BYTES, "[6]"], {}, {"axis": 0}, "6 scales, but axis 0 has size 4"),
    ("DequantizeLinear", [BYTES, "[6]"], {}, {"axis": 2}, "no axis 2"),
    ("DequantizeLinear", [BYTES, "[6]", "int8[6]"], {}, {2: "int8[]"}, "zero point"),
    ("DequantizeLinear", [BYTES, "[4,2]"], {"block_size": 4}, {"block_size": 2}, "each block"),
    ("QuantizeLinear", ["[4,6]", "[4,2]"], {"block_size": 3}, {"block_size": 0}, "no block_size"),
    ("QuantizeLinear", ["[4,6]", "[]"], {}, {"block_size": -1}, "block_size=-1"),
    ("Attention", QKV, HEADS, {"q_num_heads": 0}, "positive"),
    ("Attention", QKV, HEADS, {"q_num_heads": 6}, "into 6 heads"),
    ("Attention", QKV, HEADS, {"q_num_heads": 1}, "no multiple"),
    ("Attention", [*QKV, "[3,5]"], HEADS, {3: "[3,6]"}, "covers 6 keys"),
    ("RotaryEmbedding", ROTATED, {"num_heads": 2}, {"num_heads": 0}, "positive"),
    ("RotaryEmbedding", ROTATED, {"num_heads": 2}, {"num_heads": 4}, "4 angles for 4"),
    ("RotaryEmbedding", ROTATED, {"num_heads": 2}, {"rotary_embedding_dim": 10}, "a head of 8"),
    ("GroupNormalization", ["[1,4,2]", "[4]", "[4]"], {"num_groups": 2}, {"num_groups": 3}, "3 groups"),
    ("GroupNormalization", ["[1,4,2]", "[4]", "[4]"], {"num_groups": 2}, {1: "[2]"}, "2 scales for 4"),
    ("ConvTranspose", ["[1,2,4,4]", "[2,1,3,3]"], {"group": 2}, {"group": 3}, "3 groups"),
    ("DeformConv", DEFORMED, {}, {"offset_group": 2}, "offsets"),
    ("DeformConv", DEFORMED, {}, {"pads": [1, 1, 1, 1]}, "offsets"),
    ("TensorScatter", ["[2,4,3]", "[2,1,3]"], {}, {"axis": -1}, "cache"),
    ("ReverseSequence", ["[2,2]", "int64[2]"], {}, {"batch_axis": 0}, "same axis"),
    ("CenterCropPad", ["[4,4]", "int64[2]"], {}, {"axes": [0]}, "2 sizes for 1"),
    ("CenterCropPad", ["[4,4]", "int64[2]"], {}, {"axes": [1, -1]}, "twice"),
    ("Split", ["[4]"], {"num_outputs": 1}, {"num_outputs": 0}, "num_outputs=0"),
    ("Flatten", ["[2,3]"], {"opset": 9}, {"axis": -1}, "opset 11"),
    ("DFT", ["[1,4,2]"], {"opset": 17}, {"axis": -1}, "imaginary"),
    ("LayerNormalization", ["[2,8]", "[8]"], {}, {1: "[4]"}, "broadcast"),
    ("RMSNormalization", ["[2,8]", "[1]"], {}, {1: "[3,8]"}, "broadcast"),
    ("Attention", ["[1,2,3,4]"] * 3, {}, {1: "[1,2,3,8]"}, "queries and its keys"),
    ("Attention", QKV, HEADS, {2: "[1,4,8]"}, "keys and its values"),
    ("Clip", ["[3]", "[]"], {}, {1: "[3]"}, "3 elements, not 1"),
    ("Conv", ["[1,1,3,3]", "[1,1,3,3]"], {"strides": [2, 2]}, {0: "[1,1,2,2]"}, "window of 3"),
    ("ConvTranspose", ["[1,2,4,4]", "[2,3,3,3]", "[3]"], {}, {2: "[2]"}, "bias of 2 for 3"),
    ("ScatterND", ["[3,2]", "int64[1,1]", "[1,2]"], {}, {2: "[2]"}, "updates"),
    ("ScatterElements", ["[3,2]", "int64[1,2]", "[1,2]"], {}, {2: "[2,2]"}, "updates"),
    ("GatherElements", ["[3,2]", "int64[5,2]"], {}, {1: "int64[5,3]"}, "larger than its data"),
    ("Concat", ["[0,4]", "[2,4]"], {"axis": 0}, {0: "[0]"}, "do not fit"),
    ("Einsum", ["[2,2]", "[2,3]"], {"equation": "ij,jk->ik"}, {"equation": "ij,jk->ii"}, "two of the result"),
    ("Reshape", ["[4]", "int64[1]"], {}, {1: "int64[1,1]"}, "rank 2, not 1"),
    ("Expand", ["[1,4]", [2, 4]], {}, {1: [2, -1]}, "holds -1"),
    ("Tile", ["[4]", [2]], {}, {1: [-2]}, "holds -2"),
    ("ConstantOfShape", [[2, 0]], {}, {0: [2, -1]}, "holds -1"),
    ("OneHot", ["int64[2]", 3, "[2]"], {}, {1: 0}, "positive"),
    ("OneHot", ["int64[2]", 3, "[2]"], {}, {2: "[1]"}, "1 element, not 2"),
    ("Range", [0, 4, 1], {}, {2: 0}, "step of 0"),
    ("Slice", ["[4,4]", [0, 0], [1, 1], [0, 1]], {}, {3: [0, -2]}, "twice"),
    ("LabelEncoder", ["int64[2]"], {"domain": "ai.onnx.ml", "keys_int64s": [1, 2], "values_int64s": [3, 4]},
     {"values_int64s": [3]}, "each key"),
]  # fmt: skip


def constant(name, numbers):
    is_list = isinstance(numbers, list)
    return tensor(name, f"int64[{len(numbers)}]", numbers) if is_list else tensor(name, "int64[]", [numbers])


def built(op, operands, parts):
    types = {**dict(enumerate(operands)), **{key: value for key, value in parts.items() if isinstance(key, int)}}
    texts = {slot: text for slot, text in types.items() if isinstance(text, str)}
    inputs = {f"x{slot}": "float32" + text if text.startswith("[") else text for slot, text in texts.items()}
    weights = [constant(f"x{slot}", numbers) for slot, numbers in types.items() if slot not in texts]
    attributes = {key: value for key, value in parts.items() if isinstance(key, str) and key != "opset"}
    main = graph([node(op, [f"x{slot}" for slot in types], "y", name="n", **attributes)], inputs, {"y": None}, weights)
    return model(main, opset={"": parts.get("opset", 24), "ai.onnx.ml": 3})


class OperandFit(Case):
    def test_a_node_whose_parts_disagree_is_an_error(self):
        for op, operands, right, change, words in CASES:
            with self.subTest(f"{op} {change}"):
                self.assert_exit(self.check(built(op, operands, right)), 0)
                result = self.check(built(op, operands, {**right, **change}))
                self.assert_exit(result, 1)
                (finding,) = [each for each in result.findings() if each["severity"] == "error"]
                self.assertIn(words, finding["message"])

    def test_a_short_mask_is_an_error_only_where_the_target_refuses_it(self):
        short = built("Attention", [*QKV, "[3,4]"], HEADS)
        self.assert_exit(self.check(short), 0)
        result = self.check(short, policy="runtime: {refuses: [short-mask]}")
        self.assert_finding(result, "unsupported-operand", "4 of its 5 keys", node="n")

    def test_what_the_specification_allows_fails_only_on_the_releases_that_refuse_it(self):
        for op, operands, parts, words, takes_it in (
            ("Reshape", ["[2,2]", -1], {}, "scalar 'x1'", "onnx"),
            ("Pad", ["[2]", [2, 0]], {"mode": "reflect"}, "reflects 2", "onnxruntime-cpu-1.24"),
        ):
            with self.subTest(op):
                odd = built(op, operands, parts)
                self.assert_finding(self.check(odd, *CPU), "unsupported-operand", words, node="n")
                self.assert_exit(self.check(odd, "--target", takes_it), 0)

    def test_a_batch_built_into_a_linear_resize_fails_at_another_batch(self):
        def resize(mode):
            nodes = [node("Resize", ["x", "", "", "sizes"], "y", mode=mode)]
            return model(graph(nodes, {"x": "float32[n,3,4,4]"}, {"y": None}, [constant("sizes", [1, 3, 8, 8])]))

        self.assert_finding(self.check(resize("linear"), *CPU, "--dim", "n=8"), "unsupported-operand", "its batch")
        self.assert_exit(self.check(resize("linear"), *CPU, "--dim", "n=1"), 0)
        self.assert_exit(self.check(resize("nearest"), *CPU, "--dim", "n=8"), 0)

    def test_a_position_outside_a_sequence_is_an_error(self):
        nodes = [node("SequenceConstruct", ["x", "x"], "s"), node("SequenceAt", ["s", "at"], "y")]
        for position, status in ((1, 0), (-2, 0), (2, 1), (-3, 1)):
            picked = model(graph(nodes, {"x": "float32[2]"}, {"y": None}, [constant("at", position)]))
            self.assert_exit(self.check(picked), status)

    def test_a_split_leaves_something_for_its_last_part(self):
        for length, status in ((5, 0), (4, 1)):
            nodes = [node("Split", "x", ["y", "b", "c"], num_outputs=3)]
            self.assert_exit(
                self.check(model(graph(nodes, {"x": f"float32[{length}]"}, {"y": None}), opset=18)), status
            )

    def test_no_older_opset_is_advised_for_what_a_kernel_refuses(self):
        result = self.check(built("LRN", ["[1,2,3]"], {"size": 3}), *CPU)
        self.assert_exit(result, 1)
        self.assertNotIn("at opset", result.findings()[0]["message"])


class WhatMayDiffer(Case):
    def test_the_default_of_an_optional_input_does_not_settle_its_shape(self):
        for declared, severity in (("float32[n]", "note"), ("float32[2]", "error")):
            inputs = {"x": "float32[3]", "h": declared}
            added = model(graph([node("Add", ["x", "h"], "y")], inputs, {"y": None}, [tensor("h", "float32[2]")]))
            self.assertEqual([each["severity"] for each in self.check(added, *CPU).findings()], [severity])

    def test_a_branch_that_need_not_be_taken_fixes_no_dimension(self):
        branches = {
            "then_branch": graph([node("Squeeze", ["x", "axes"], "p")], {}, {"p": None}),
            "else_branch": graph([node("Identity", "x", "q")], {}, {"q": None}),
        }
        inputs = {"x": "float32[n,m]", "c": "bool[]"}
        guarded = model(graph([node("If", "c", "y", **branches)], inputs, {"y": None}, [constant("axes", [1])]))
        self.assertEqual(self.check(guarded, *CPU).findings(), [])

    def test_stale_declarations_leave_the_verdict_incomplete_where_a_loader_believes_them(self):
        def chain(batch):
            nodes = [node("Abs", "x", "a"), node("Neg", "a", "b"), node("Exp", "b", "y")]
            declared = {"a": "float32[1,4]", "b": "float32[1,4]"}
            return model(graph(nodes, {"x": f"float32[{batch},4]"}, {"y": None}, infos=declared))

        for batch in ("3", "n"):
            result = self.check(chain(batch), *CPU)
            self.assert_exit(result, 0)
            self.assert_finding(result, "shape-conflict", "delete the graph's value_info", severity="note")
            self.assertFalse(result.entry["complete"])
            self.assertTrue(self.check(chain(batch)).entry["complete"])
        self.assertTrue(self.check(chain("1"), *CPU).entry["complete"])
