"""`diff --values` across dtypes. Python's struct module does the rounding."""

import math
import struct

from support.build import graph, model, model_of_weights, node, sparse_tensor, tensor
from support.case import Case

FLOAT32_MAX = struct.unpack("<f", b"\xff\xff\x7f\x7f")[0]


def rounded(code, value):
    return struct.unpack(code, struct.pack(code, value))[0]


def weight(dtype, values, **options):
    return tensor("w", f"{dtype}[{len(values)}]", values, **options)


class Damage(Case):
    def gate(self, old, new, *arguments):
        paths = self.write("old.onnx", old), self.write("new.onnx", new)
        return self.cli("diff", *paths, "--values", "--fail-on", "damage", *arguments)

    def row(self, old, new):
        result = self.gate(model_of_weights(old), model_of_weights(new), "--format", "json")
        (row,) = result.json["converted"]
        self.assertEqual((result.code, result.json["failed"]), (1, ["damage"]) if row["damaged"] else (0, []))
        self.assertEqual((row["tensor"], row["graph"], result.json["compared"]), ("w", "main", 1))
        return row

    def test_rounding_passes_in_both_directions(self):
        values = [rounded("f", (-1.0007) ** step * 1e-10) for step in range(48_000)]
        wide, narrow = weight("float32", values), weight("float16", values, typed=True)
        worst = max(abs(value - rounded("e", value)) for value in values)
        for row in self.row(wide, narrow), self.row(narrow, wide):
            self.assertEqual((row["damaged"], row["max_error"]), (0, worst))

    def test_clamping_fails_and_the_text_shows_the_worst_value(self):
        old, new = weight("float32", [1, 97903600, -20000]), weight("float16", [1, 10000, -10000])
        row = self.row(old, new)
        self.assertEqual((row["damaged"], row["max_error"]), (2, 97893600))
        self.assertRegex(self.gate(model_of_weights(old), model_of_weights(new)).stdout, "'w' is damaged.*became 10000")

    def test_each_kind_of_change(self):
        for old, before, new, after, damaged in [
            ("float32", 1e-12, "float16", 1e-7, 0),
            ("float32", 1e-5, "float16", 0, 1),
            ("float32", 1e6, "float16", math.inf, 1),
            ("float32", -math.inf, "float16", -math.inf, 0),
            ("float32", -math.inf, "float16", -10000, 1),
            ("float32", math.nan, "float16", math.nan, 0),
            ("float32", 1, "float16", math.nan, 1),
            ("float32", -FLOAT32_MAX, "float16", -65504, 0),
            ("float32", -FLOAT32_MAX, "float16", 65504, 1),
            ("float32", 1.007, "bfloat16", 0x3F80, 0),
            ("float32", 1.1, "bfloat16", 0x3F80, 1),
            ("int64", 2**63 - 1, "int32", 2**31 - 1, 0),
            ("int64", 2**40, "int32", 2**31 - 1, 1),
            ("int64", 2**62, "uint64", 2**62 + 1, 1),
            ("int64", -1, "uint64", 2**64 - 1, 1),
            ("int8", -8, "int4", -8, 0),
            ("float32", 2.75, "int32", 2, 0),
            ("int32", 2, "float32", 3, 1),
        ]:
            with self.subTest((old, before, new, after)):
                self.assertEqual(self.row(weight(old, [before]), weight(new, [after]))["damaged"], damaged)

    def test_an_infinite_error_is_null(self):
        self.assertIsNone(self.row(weight("float32", [1e6]), weight("float16", [math.inf]))["max_error"])

    def test_a_sparse_weight_is_zero_where_it_has_no_value(self):
        old = sparse_tensor(weight("float32", [1, 2, 3]), tensor(None, "int64[3]", [0, 2, 4]), [5])
        row = self.row(old, weight("float16", [1, 7, 0, 0, 3]))
        self.assertEqual((row["damaged"], row["max_error"]), (2, 7))

    def test_a_quantized_weight_is_named_and_not_compared(self):
        nodes = [node("DequantizeLinear", ["w", "s"], ["y"])]
        new = model(graph(nodes, weights=[weight("int8", [50]), tensor("s", "float32[]", [0.01])]))
        result = self.gate(model_of_weights(weight("float32", [0.5])), new, "--format", "json")
        self.assert_exit(result, 0)
        self.assertIn("quantized", result.json["uncompared"][0]["reason"])

    def test_a_renamed_weight_is_said_to_be_unchecked(self):
        old = model_of_weights(weight("float32", [1e8]))
        renamed = self.gate(old, model_of_weights(tensor("w_half", "float16[1]", [1e4])))
        self.assertIn("1 weight could not be checked for damage", renamed.stdout)
        self.assertNotIn("could not be checked", self.gate(old, model_of_weights(weight("float16", [1e4]))).stdout)

    def test_the_gate_needs_values(self):
        path = self.write("m.onnx", model_of_weights(weight("float32", [1])))
        result = self.cli("diff", path, path, "--fail-on", "damage")
        self.assert_exit(result, 2)
        self.assertIn("--values", result.stderr)
