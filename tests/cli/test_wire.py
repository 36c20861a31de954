"""Where protobuf-c differs from Google's protobuf, the answer is Google's."""

from support.build import (
    ID,
    RAW_DATA,
    graph,
    model,
    model_of_weights,
    node,
    tensor,
    tensor_header,
    type_proto,
    value_info,
)
from support.case import Case
from support.wire import DELIMITED, FIXED64, GROUP_END, GROUP_START, VARINT, field, group, header, packed, tag


class WireCase(Case):
    def rows(self, data):
        result = self.report("list", data)
        self.assert_exit(result, 0)
        return {name: (row["type"], row["shape"]) for name, row in result.tensors.items()}

    def declared(self, kind):
        return self.rows(model(graph(inputs={"x": kind})))["x"]


class Merging(WireCase):
    def test_a_second_tensor_type_keeps_the_element_type_and_adds_dimensions(self):
        more = field(1, field(2, field(1, field(1, 3))))
        self.assertEqual(self.declared(type_proto("float64[2]") + more), ("float64", [2, 3]))

    def test_the_last_member_of_a_oneof_wins_and_starts_afresh(self):
        first, second = type_proto("float64[2]"), type_proto("sequence<int8[4]>")
        self.assertEqual(self.declared(first + second)[0], "sequence<int8>")
        self.assertEqual(self.declared(first + second + type_proto("int32[5]")), ("int32", [5]))

    def test_a_dimension_is_its_last_value_or_name(self):
        dims = field(1, field(1, 3) + field(2, "n")) + field(1, field(2, "n") + field(1, 3))
        self.assertEqual(self.declared(field(1, field(1, 1) + field(2, dims))), ("float32", ["n", 3]))

    def test_the_last_scalar_wins(self):
        weight = tensor("old", "float32[2]") + field(2, ID["int32"]) + field(8, "new")
        self.assertEqual(self.rows(model_of_weights(weight)), {"new": ("int32", [2])})

    def test_a_later_empty_raw_data_overrides(self):
        result = self.check(model_of_weights(tensor("w", "float32[2]") + field(RAW_DATA, b"")))
        self.assert_finding(result, "payload-mismatch", tensor="w")

    def test_two_graph_records_are_one_graph(self):
        data = model(graph([node("Abs", "x", "y")])) + field(7, graph(inputs={"x": "int8[2]"}))
        self.assertEqual(self.rows(data)["y"][0], "int8")

    def test_a_constants_tensor_may_come_in_two_records(self):
        value = field(1, "value") + field(5, tensor_header(None, "int8[2]")) + field(20, 4) + field(5, field(9, b"ab"))
        data = model(graph([node("Constant", [], "c") + field(5, value)]))
        self.assert_clean(self.check(data))
        self.assertEqual(self.rows(data), {"c": ("int8", [2])})

    def test_dimensions_may_be_packed_unpacked_or_both(self):
        weight = field(1, 2) + packed(1, [3, 4]) + tensor("w", "int8[5]", raw=bytes(120))
        self.assertEqual(self.rows(model_of_weights(weight)), {"w": ("int8", [2, 3, 4, 5])})


class Skipping(WireCase):
    def assert_skipped(self, extra):
        data = model_of_weights(tensor("w", "int8[2]") + extra)
        self.assert_clean(self.check(data))
        self.assertEqual(self.rows(data), {"w": ("int8", [2])})

    def test_unknown_fields_of_every_wire_type(self):
        self.assert_skipped(field(99, -1) + field(100, 1.0) + field(2**29 - 1, b"\xff") + tag(101, FIXED64) + bytes(8))

    def test_groups_and_what_they_hold(self):
        self.assert_skipped(group(99, field(2, 1) + group(9, field(8, "other"))) + group(8))

    def test_a_known_field_with_another_wire_type(self):
        self.assert_skipped(field(2, b"\x01") + field(8, 5) + field(9, 1.0) + field(1, 1.0) + field(4, 7) + field(3, 1))

    def test_an_unknown_enumerator_leaves_the_earlier_value(self):
        self.assert_skipped(field(14, 7))
        cast = node("Cast", "x", "y") + field(5, field(1, "to") + field(3, ID["int8"]) + field(20, 2) + field(20, 99))
        self.assertEqual(self.rows(model(graph([cast], {"x": "float32[1]"})))["y"][0], "int8")

    def test_an_int32_field_keeps_its_low_bits(self):
        self.assert_skipped(field(2, 2**32 + ID["int8"]))


class Malformed(Case):
    FAULTS = {
        "field number 0": b"\x00\x00",
        "wire type 6": tag(99, 6),
        "wire type 7": tag(1, 7),
        "a group that never ends": tag(99, GROUP_START),
        "the end of no group": tag(99, GROUP_END),
        "the end of another group": tag(99, GROUP_START) + tag(98, GROUP_END),
        "a varint of eleven bytes": tag(2, VARINT) + b"\x80" * 10 + b"\x01",
        "a length past the parent's end": header(12, 3) + b"a",
        "a length that wraps": header(9, 2**64 - 1),
        "a tag with nothing after it": tag(9, DELIMITED),
        "packed floats with a byte over": field(4, bytes(5)),
        "packed doubles with four bytes over": field(10, bytes(12)),
        "packed varints that end inside one": field(7, b"\x01\x80"),
        "packed dimensions that end inside one": field(1, b"\x80"),
        "a broken message among the metadata": field(16, b"\x0a\x05a"),
    }

    def test_each_is_refused_with_its_place(self):
        for name, fault in self.FAULTS.items():
            with self.subTest(name):
                result = self.check(model_of_weights(tensor("w", "int8[2]") + fault))
                self.assert_exit(result, 2)
                self.assert_finding(result, "unreadable-model", "byte")


class Names(WireCase):
    def test_names_that_differ_after_a_nul_or_in_invalid_bytes_stay_apart(self):
        names = [b"w", b"w\0a", b"w\0b", b"w\xfe", b"w\xff"]
        kinds = ["int8", "int16", "int32", "int64", "float32"]
        nodes = [node("Abs", name, f"out_{kind}") for name, kind in zip(names, kinds, strict=True)]
        rows = self.rows(model(graph(nodes, [value_info(*pair) for pair in zip(names, kinds, strict=True)])))
        self.assertEqual(len(rows), 10)
        self.assertEqual([rows[f"out_{kind}"][0] for kind in kinds], kinds)

    def test_names_that_end_alike_stay_apart(self):
        names = ["a/weight", "a/conv/weight", "b/conv/weight", "ab/conv/weight", "w", "w\0"]
        kinds = ["int8", "int16", "int32", "int64", "float32", "float64"]
        nodes = [node("Abs", name, f"out_{kind}") for name, kind in zip(names, kinds, strict=True)]
        rows = self.rows(model(graph(nodes, [value_info(*pair) for pair in zip(names, kinds, strict=True)])))
        self.assertEqual([rows[f"out_{kind}"][0] for kind in kinds], kinds)

    def test_a_nul_may_stand_anywhere_in_an_output(self):
        names = ["n" * before + "\0" + "n" * after for before in range(18) for after in range(10)]
        rows = self.rows(model(graph([node("Abs", "x", [name]) for name in names], {"x": "int8"})))
        self.assertEqual(len(rows), len(names) + 1)

    def test_an_operator_is_not_cut_at_a_nul(self):
        self.assert_finding(self.check(model(graph([node(b"Abs\0x", "x", "y")], {"x": "float32"}))), "invalid-node")
