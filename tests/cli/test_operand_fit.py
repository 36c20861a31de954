"""Operands and attributes that must agree with each other. ONNX Runtime runs each right node, and no wrong one."""

from support.build import graph, model, node
from support.case import Case

HEADS = {"q_num_heads": 4, "kv_num_heads": 2}
QKV = ["[1,3,16]", "[1,5,8]", "[1,5,8]"]
ROTATED = ["[1,3,16]", "[1,3,4]", "[1,3,4]"]
DEFORMED = ["[1,2,4,4]", "[2,2,3,3]", "[1,18,2,2]"]
BYTES = "int8[4,6]"

# An operator, its inputs and attributes, and what breaks it: other attributes, or another input by its slot.
CASES = [
    ("DequantizeLinear", [BYTES, "[6]"], {}, {"axis": 0}, "6 scales for the 4"),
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
    ("LabelEncoder", ["int64[2]"], {"domain": "ai.onnx.ml", "keys_int64s": [1, 2], "values_int64s": [3, 4]},
     {"values_int64s": [3]}, "each key"),
]  # fmt: skip


def built(op, operands, parts):
    types = {**dict(enumerate(operands)), **{key: value for key, value in parts.items() if isinstance(key, int)}}
    inputs = {f"x{slot}": "float32" + text if text.startswith("[") else text for slot, text in types.items()}
    attributes = {key: value for key, value in parts.items() if isinstance(key, str) and key != "opset"}
    main = graph([node(op, list(inputs), "y", name="n", **attributes)], inputs, {"y": None})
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
