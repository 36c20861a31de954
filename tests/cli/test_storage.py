"""The rules on stored tensors and on versions."""

from support.build import (
    DTYPES,
    FLOAT_DATA,
    INT32_DATA,
    INT64_DATA,
    RAW_DATA,
    function,
    graph,
    model,
    model_of_weights,
    node,
    sparse_tensor,
    tensor,
    tensor_header,
    training,
    typed_field,
)
from support.case import Case
from support.wire import field, header, packed


def with_long_raw_data(path, size):
    """A sparse file: one uint8 weight of `size` bytes."""
    weight = tensor_header("huge", f"uint8[{size}]") + header(RAW_DATA, size)
    main = header(5, len(weight) + size) + weight
    head = model(None) + header(7, len(main) + size) + main
    with path.open("wb") as file:
        file.write(head)
        file.truncate(len(head) + size)
    return path


class StorageCase(Case):
    def assert_fault(self, weight, rule, *words):
        result = self.check(model_of_weights(weight, ir=14))
        self.assert_exit(result, 1)
        self.assertEqual([finding["rule"] for finding in result.findings()], [rule])
        self.assert_finding(result, rule, *words, tensor="w", graph="main", severity="error")


class Payloads(StorageCase):
    def test_every_dtype_is_whole_in_raw_data_and_in_its_own_field(self):
        kinds = [f"{dtype}{shape}" for dtype in DTYPES for shape in ("[3,3]", "[]", "[4,0]")]
        weights = [tensor(f"{kind} {typed}", kind, typed=typed) for kind in kinds for typed in (False, True)]
        self.assert_clean(self.check(model_of_weights(*weights, ir=14)))

    def test_every_dtype_is_caught_a_byte_or_an_entry_off(self):
        weights = []
        for dtype, (bits, _, _) in DTYPES.items():
            per_element = 2 if "complex" in dtype else 1
            for off in (-1, 1):
                count = 9 * per_element + off * (8 // bits if 0 < bits < 8 else 1)
                entries = typed_field(dtype, ["s" if dtype == "string" else 0] * count)
                weights.append(tensor_header(f"{dtype} field {off}", f"{dtype}[9]") + entries)
                weights.append(
                    tensor(f"{dtype} raw {off}", f"{dtype}[9]", raw=bytes(max((9 * bits + 7) // 8 + off, 0)))
                )
        result = self.check(model_of_weights(*weights, ir=14))
        self.assertEqual(result.rules, {"payload-mismatch"})
        self.assertEqual(len({finding["tensor"] for finding in result.findings()}), len(weights))

    def test_the_message_gives_both_sizes(self):
        self.assert_fault(tensor("w", "float32[8]", raw=bytes(16)), "payload-mismatch", "16", "32")

    def test_no_payload_at_all(self):
        self.assert_fault(tensor_header("w", "float32[]"), "payload-mismatch")

    def test_int32_data_holds_a_byte_of_int4_in_each_entry_not_four(self):
        self.assert_fault(tensor_header("w", "int4[8]") + packed(INT32_DATA, [0]), "payload-mismatch")

    def test_values_in_another_dtypes_field(self):
        self.assert_fault(tensor_header("w", "int32[2]") + packed(INT64_DATA, [1, 2]), "payload-mismatch", "int64_data")
        self.assert_fault(tensor_header("w", "uint32[1]") + packed(INT32_DATA, [1]), "payload-mismatch", "uint64_data")

    def test_values_in_two_places(self):
        self.assert_fault(tensor("w", "float32[1]") + field(FLOAT_DATA, 1.0), "payload-mismatch", "float_data")

    def test_a_segment(self):
        self.assert_fault(
            tensor("w", "float32[2]") + field(3, field(1, 0) + field(2, 2)), "payload-mismatch", "segment"
        )

    def test_both_parts_of_a_sparse_weight(self):
        values, indices = tensor("w", "float32[2]"), tensor(None, "int64[2]", [0, 5])
        self.assert_clean(self.check(model_of_weights(sparse_tensor(values, indices, [9]))))
        self.assert_fault(sparse_tensor(tensor("w", "float32[2]", raw=b"x"), indices, [9]), "payload-mismatch")
        self.assert_fault(sparse_tensor(values, tensor(None, "int64[2]", raw=b"x"), [9]), "payload-mismatch")
        self.assert_fault(sparse_tensor(values, tensor(None, "uint8[2]", [0, 1]), [9]), "payload-mismatch")
        self.assert_fault(sparse_tensor(values, indices, [-9]), "invalid-shape")
        self.assert_fault(sparse_tensor(values, indices, [2**40, 2**40]), "size-overflow")

    def test_a_fault_is_found_wherever_the_weight_is(self):
        def short(name):
            return tensor(name, "float32[2]", raw=bytes(4))

        nodes = [
            node("Constant", [], "constant", value=short(None)),
            node("Op", [], "y", name="custom", domain="my", table=short(None), body=graph(weights=[short("nested")])),
        ]
        body = function("my", "F", [], ["inner"], [node("Constant", [], "inner", value=short(None))])
        data = model(graph(nodes), opset={"": 21, "my": 1}, functions=[body]) + training(graph(weights=[short("rate")]))
        places = {finding["tensor"]: finding["graph"] for finding in self.check(data).findings("payload-mismatch")}
        self.assertEqual(set(places), {"constant", "custom.table", "nested", "inner", "rate"})
        self.assertEqual((places["nested"], places["inner"]), ("main/custom/body", "my::F"))


class ShapesAndIds(StorageCase):
    def test_a_negative_dimension_even_if_the_product_fits(self):
        for shape in ("[-1]", "[-2,-2]", "[0,-1]"):
            self.assert_fault(tensor("w", f"int8{shape}", raw=bytes(4)), "invalid-shape")

    def test_elements_or_bytes_past_63_bits(self):
        for kind in (f"int8[{2**32},{2**32}]", f"int2[{2**62},2]", f"float32[{2**61}]", f"string[{2**62},4]"):
            self.assert_fault(tensor_header("w", kind), "size-overflow")

    def test_a_zero_dimension_beats_any_others(self):
        self.assert_clean(self.check(model_of_weights(tensor_header("w", f"float32[{2**62},{2**62},0]"))))

    def test_a_declared_size_can_overflow_too(self):
        self.assert_finding(
            self.check(model(graph(inputs={"x": f"float32[{2**31},{2**31}]"}))), "size-overflow", tensor="x"
        )

    def test_unknown_ids_of_weights(self):
        for number in ("0", "29", "-1", "257", "999"):
            self.assert_fault(tensor("w", f"{number}[4]", raw=bytes(4)), "unknown-dtype", number)

    def test_unknown_ids_of_declarations_at_any_depth(self):
        inputs = {"a": "99[1]", "b": "sequence<99>", "c": "map<99,float32>", "d": "sparse<99>", "e": "optional<-3>"}
        findings = self.check(model(graph(inputs=inputs))).findings("unknown-dtype")
        self.assertEqual({finding["tensor"] for finding in findings}, set(inputs))

    def test_a_file_over_2_gib_is_read_but_no_runtime_loads_it(self):
        path = with_long_raw_data(self.folder / "huge.onnx", 2**32 + 5)
        result = self.check(path)
        self.assertEqual((result.code, result.rules), (1, {"protobuf-limit"}))
        self.assertEqual(self.report("size", path).entry["weights"]["bytes"], 2**32 + 5)

    def test_a_file_just_under_2_gib_is_fine(self):
        self.assert_clean(self.check(with_long_raw_data(self.folder / "large.onnx", 2**31 - 200)))


class Versions(Case):
    def test_a_dtype_newer_than_the_ir_version_is_a_warning(self):
        for dtype, since in {
            "bfloat16": 4,
            "float8e5m2": 9,
            "int4": 10,
            "float4e2m1": 11,
            "float8e8m0": 12,
            "int2": 13,
            "float6e2m3": 14,
            "float6e3m2": 14,
        }.items():
            with self.subTest(dtype):
                self.assert_clean(self.check(model(graph(inputs={"x": f"{dtype}[2]"}), ir=since)))
                result = self.check(model(graph(inputs={"x": f"{dtype}[2]"}), ir=since - 1))
                self.assert_finding(result, "dtype-newer-than-ir", str(since), tensor="x", severity="warning")
                self.assertEqual((result.code, self.check("model.onnx", "--fail-on", "warning").code), (0, 1))

    def test_the_ir_limit_is_inclusive(self):
        policy = "limits: {ir_version: 9}"
        self.assert_clean(self.check(model(graph(), ir=9), policy=policy))
        self.assert_finding(self.check(model(graph(), ir=10), policy=policy), "ir-version", "10", "9", severity="error")

    def test_an_opset_range_is_inclusive_under_both_names_of_the_default_domain(self):
        for domain in ("", "ai.onnx"):
            for version, rules in {8: {"opset-version"}, 9: set(), 20: set(), 21: {"opset-version"}}.items():
                data = model(graph([node("Abs", "x", "y")], {"x": "float32"}), opset={domain: version})
                self.assertEqual(self.check(data, policy="limits: {opsets: {ai.onnx: [9, 20]}}").rules, rules)

    def test_a_domain_that_the_policy_does_not_list_is_free(self):
        data = model(graph(), opset={"": 13, "com.example": 99})
        self.assert_clean(self.check(data, policy="limits: {opsets: {ai.onnx: [9, 20]}}"))

    def test_a_functions_own_opset_counts(self):
        body = function("my", "F", "a", "b", [node("Abs", "a", "b")], opset=21)
        data = model(graph([node("F", "x", "y", domain="my")], {"x": "float32"}), opset={"my": 1}, functions=[body])
        self.assert_finding(self.check(data, policy="limits: {opsets: {ai.onnx: [9, 20]}}"), "opset-version", "21")

    def test_an_import_that_onnx_runtime_refuses_counts_wherever_it_stands(self):
        main = graph([node("Abs", "x", "y")], {"x": "float32"})
        body = function("my", "F", "a", "b", [node("Abs", "a", "b")], opset=30)
        overridden = model(None, opset=30) + model(main, opset=21)
        for data in (model(main, functions=[body]), overridden, model(main, opset=-1)):
            self.assert_finding(self.check(data, "--target", "onnxruntime-cpu-1.26"), "opset-version", severity="error")
