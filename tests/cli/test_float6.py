"""The dtypes of 6 bits, whose elements lie across bytes, in every command."""

import random

from support.build import external, graph, model, model_of_weights, pack, sparse_tensor, tensor
from support.case import Case

# The magnitudes in the order of their patterns, from the formats' definitions. The sixth bit is the sign.
MAGNITUDES = {
    "float6e2m3": [step / 8 for step in range(8)] + [(8 + step) / 8 * 2**e for e in range(3) for step in range(8)],
    "float6e3m2": [step / 16 for step in range(4)] + [(4 + step) / 16 * 2**e for e in range(7) for step in range(4)],
}
NEGATIVE = 32


def of_weights(*weights):
    return model_of_weights(*weights, ir=14)


def sparse(patterns):
    places = [place for place, pattern in enumerate(patterns) if pattern]
    values = tensor("w", f"float6e2m3[{len(places)}]", [patterns[place] for place in places])
    return sparse_tensor(values, tensor(None, f"int64[{len(places)}]", places), [len(patterns)])


class Float6(Case):
    def row(self, weight, *arguments):
        (row,) = self.report("values", of_weights(weight), *arguments).entry["tensors"]
        return row

    def test_four_values_take_three_bytes(self):
        for count, size in [(1, 1), (2, 2), (3, 3), (4, 3), (5, 4), (1000, 750)]:
            entry = self.report("size", of_weights(tensor("w", f"float6e3m2[{count}]"))).entry
            self.assertEqual(entry["weights"]["bytes"], size)
        self.assert_finding(
            self.check(of_weights(tensor("w", "float6e2m3[4]", raw=b"abcd"))), "payload-mismatch", "needs 3"
        )

    def test_an_entry_of_int32_data_is_one_value(self):
        self.assert_exit(self.check(of_weights(tensor("w", "float6e2m3[4]", [1, 2, 3, 4], typed=True))), 0)
        short = of_weights(tensor("w", "float6e2m3[4]", [1, 2, 3], typed=True))
        self.assert_finding(self.check(short), "payload-mismatch", "3 values in int32_data", "needs 4")

    def test_every_pattern_has_its_value(self):
        for dtype, magnitudes in MAGNITUDES.items():
            weights = [tensor(f"w{pattern}", f"{dtype}[2]", [pattern, pattern + NEGATIVE]) for pattern in range(32)]
            rows = self.report("values", of_weights(*weights)).tensors
            for pattern, magnitude in enumerate(magnitudes):
                self.assertEqual((rows[f"w{pattern}"]["min"], rows[f"w{pattern}"]["max"]), (-magnitude, magnitude))

    def test_padding_is_no_value(self):
        row = self.row(tensor("w", "float6e2m3[3]", raw=pack("float6e2m3", [8, 8, 8, 31])))
        self.assertEqual((row["min"], row["max"], row["zero"]), (1, 1, 0))

    def test_a_long_weight_is_cut_between_elements(self):
        groups = 1_500_000  # past the piece that a thread takes
        four = [8, 0, 9, 16]
        raw = pack("float6e2m3", four) * groups + pack("float6e2m3", [NEGATIVE + 1])
        self.write("w.bin", b"x" + raw)
        kind = f"float6e2m3[{4 * groups + 1}]"
        for weight, zeros in [
            (tensor("w", kind, raw=raw), groups),
            (external("w", kind, "w.bin", 1, len(raw)), groups),
            (tensor("w", "float6e2m3[200001]", [*four * 50_000, NEGATIVE + 1], typed=True), 50_000),
        ]:
            row = self.row(weight, "--jobs", 2)
            self.assertEqual((row["min"], row["max"], row["zero"]), (-0.125, 2, zeros))

    def test_values_as_counts_what_is_lost(self):
        weight = tensor("w", "float32[6]", [0.03125, 0.0625, 7.7, 7.75, 29, 30])
        for dtype, lost in [("float6e2m3", (3, 2)), ("float6e3m2", (1, 1))]:
            row = self.row(weight, "--as", dtype)
            self.assertEqual((row["overflow"], row["underflow"]), lost)

    def test_size_as_packs_them(self):
        entry = self.report("size", of_weights(tensor("w", "float32[10]")), "--as", "float6e3m2").entry
        self.assertEqual(entry["projected"]["bytes"], 8)

    def test_diff_compares_values_however_they_are_stored(self):
        patterns = random.Random(6).choices(range(64), k=400_001)
        kind = f"float6e2m3[{len(patterns)}]"
        old = self.write("old.onnx", of_weights(tensor("w", kind, patterns)))
        for contents, is_changed in [(patterns, False), ([*patterns[:-1], patterns[-1] ^ 1], True)]:
            for weight in (tensor("w", kind, contents, typed=True), sparse(contents)):
                new = self.write("new.onnx", of_weights(weight))
                changes = self.cli("diff", old, new, "--values", "--format", "json").json["changes"]
                self.assertEqual(any(change["kind"] == "contents" for change in changes), is_changed, changes)

    def test_only_the_specification_takes_them(self):
        for dtype in MAGNITUDES:
            passes_through = model(graph([], {"x": f"{dtype}[4]"}, {"x": f"{dtype}[4]"}), ir=14)
            for target in (row["name"] for row in self.cli("targets", "--format", "json").json["targets"]):
                refused = "unsupported-dtype" in self.check(passes_through, "--target", target).rules
                self.assertEqual(refused, target != "onnx", target)

    def test_a_policy_that_only_denies_takes_them_and_does_not_suggest_them(self):
        policy = "dtypes: {denied: [float4e2m1]}"
        self.assert_exit(self.check(of_weights(tensor("w", "float6e2m3[4]")), policy=policy), 0)
        (finding,) = self.check(of_weights(tensor("w", "float4e2m1[4]")), policy=policy).findings("unsupported-dtype")
        self.assertEqual(finding["suggest"], "float8e4m3fn")
