"""The `values` command."""

import csv
import io
import math

from support.build import (
    ID,
    constant,
    external,
    function,
    graph,
    model,
    model_of_weights,
    node,
    reference,
    sparse_tensor,
    tensor,
)
from support.case import CASES, MODELS, Case

OPEN = 2**63 - 1
LOWEST_FLOAT32 = -3.4028234663852886e38


def facts(row, *keys):
    return tuple(row[key] for key in keys)


class Ranges(Case):
    def row(self, weight, *arguments):
        return self.report("values", model_of_weights(weight, ir=13), *arguments).tensors["w"]

    def test_the_range_leaves_out_what_is_not_finite(self):
        row = self.row(tensor("w", "float32[7]", [math.nan, -math.inf, -2.5, 0.0, -0.0, 8, math.inf]))
        self.assertEqual(facts(row, "min", "max", "nan", "inf", "zero"), (-2.5, 8, 1, 2, 2))

    def test_there_is_no_range_without_a_finite_value(self):
        for weight in (tensor("w", "float16[1]", [math.nan]), tensor("w", "int8[0]"), tensor("w", "string[2]")):
            self.assertEqual(facts(self.row(weight), "min", "max", "zero"), (None, None, 0))

    def test_floats_read_back_bit_for_bit_from_json_and_csv(self):
        for dtype, value in (
            ("float32", -0.0),
            ("float32", 2.0**-149),
            ("float32", LOWEST_FLOAT32),
            ("float64", 5e-324),
            ("float64", 2.0**30 + 0.5),
        ):
            path = self.write("m.onnx", model_of_weights(tensor("w", f"{dtype}[1]", [value])))
            (row,) = csv.DictReader(io.StringIO(self.cli("values", path, "--format", "csv").stdout))
            self.assertEqual(float(row["min"]).hex(), value.hex())
            self.assertEqual(self.row(tensor("w", f"{dtype}[1]", [value]))["max"].hex(), value.hex())

    def test_64_bit_integers_keep_every_digit(self):
        self.assertEqual(facts(self.row(tensor("w", "int64[2]", [-OPEN, OPEN - 1])), "min", "max"), (-OPEN, OPEN - 1))
        row = self.row(tensor("w", "uint64[2]", [OPEN, 2**64 - 1]))
        self.assertEqual(facts(row, "min", "max"), (OPEN, "18446744073709551615"))

    def test_the_padding_of_a_packed_weight_is_no_value(self):
        self.assertEqual(facts(self.row(tensor("w", "int4[3]", [-8, 3, 7])), "min", "max", "zero"), (-8, 7, 0))
        self.assertEqual(facts(self.row(tensor("w", "uint2[1]", raw=b"\xfd")), "min", "max"), (1, 1))

    def test_a_complex_value_counts_once(self):
        row = self.row(tensor("w", "complex64[3]", [0, 0, 0, 5, math.nan, math.nan]))
        self.assertEqual(facts(row, "min", "max", "nan", "zero"), (0, 5, 1, 1))

    def test_exact_as_is_the_narrowest_dtype_of_the_kind(self):
        for kind, values, narrowest in [
            ("float32[2]", [0.5, -6], "float4e2m1"),
            ("float32[2]", [0.125, -7.5], "float6e2m3"),
            ("float32[2]", [0.0625, 28], "float6e3m2"),
            ("float32[2]", [0.5, 448], "float8e4m3fn"),
            ("float32[2]", [1, math.inf], "float8e5m2"),
            ("float32[2]", [1025, 2**-24], "float16"),
            ("float32[2]", [3, 2.0**100], "bfloat16"),
            ("float32[2]", [1025, 2**-25], "float32"),
            ("float64[1]", [0.1], "float64"),
            ("int64[2]", [-2, 1], "int2"),
            ("int64[2]", [0, 255], "uint8"),
            ("int64[2]", [-1, 2**31], "int64"),
            ("complex128[1]", [1, 2], "complex64"),
            ("bool[1]", [1], "bool"),
        ]:
            with self.subTest(values):
                self.assertEqual(self.row(tensor("w", kind, values))["exact_as"], narrowest)

    def test_every_storage_reads_alike(self):
        values = [-1.5, 0, 7]
        self.write("w.bin", b"x" + tensor(None, "float16[3]", values)[-6:])
        indices = tensor(None, "int64[3]", [0, 4, 9])
        for weight in (
            tensor("w", "float16[3]", values),
            tensor("w", "float16[3]", values, typed=True),
            external("w", "float16[3]", "w.bin", 1, 6),
            sparse_tensor(tensor("w", "float16[3]", values), indices, [10]),
        ):
            self.assertEqual(facts(self.row(weight), "min", "max", "zero", "elements"), (-1.5, 7, 1, 3))

    def test_a_sparse_weight_needs_a_dtype_with_a_zero(self):
        values = tensor("w", "float32[1]", [2.0**40])
        self.assertEqual(self.row(values)["exact_as"], "float8e8m0")
        self.assertEqual(self.row(sparse_tensor(values, tensor(None, "int64[1]", [0]), [2]))["exact_as"], "bfloat16")

    def test_the_saving_is_that_of_every_lossless_narrowing(self):
        weights = tensor("a", "int64[4]", [1, 2, 3, 300]), tensor("b", "float32[1]", [0.1])
        self.assertEqual(self.report("values", model_of_weights(*weights)).entry["saving_bytes"], 24)
        self.assertIn("would save 24 B", self.cli("values", "model.onnx").stdout)

    def test_an_unreadable_weight_is_reported_beside_the_others(self):
        for faulty in (
            tensor("w", "float32[4]", raw=bytes(8)),
            external("w", "float32[4]", "absent.bin"),
            sparse_tensor(tensor("w", "float32[2]"), tensor(None, "int64[2]", raw=bytes(8)), [4]),
        ):
            result = self.report("values", model_of_weights(faulty, tensor("v", "float32[1]", [1e9])), "--as", "fp16")
            self.assert_exit(result, 2)
            self.assertFalse(result.entry["complete"])
            self.assertEqual(facts(result.tensors["w"], "nan", "overflow", "verdict", "exact_as"), (None,) * 4)
            self.assertEqual(result.tensors["v"]["verdict"], "overflow")
            self.assertIn(result.tensors["w"]["error"], self.cli("values", "model.onnx").stdout)


class Verdicts(Case):
    def judge(self, nodes, weight, dtype, **more):
        inputs = {"x": "float32[9]", "n": "int64[1]", "c": "bool[]"}
        source = model(graph(nodes, inputs, {"y": None}, [weight]), opset={"": 21, "local": 1}, **more)
        result = self.report("values", source, "--as", dtype)
        self.assert_exit(result, int(result.tensors["w"]["verdict"] == "overflow"))
        return result.tensors["w"]

    def judge_end(self, *nodes, dtype="int32", end=OPEN, **more):
        return facts(self.judge(nodes, tensor("w", "int64[1]", [end]), dtype, **more), "verdict", "op")

    def test_each_float_verdict(self):
        for values, expected in [
            ([1, math.inf], ("exact", 0, 0)),
            ([0.1, 65519], ("rounded", 0, 0)),
            ([1, 2**-25], ("underflow", 0, 1)),
            ([-65520, 1e-9], ("overflow", 1, 1)),
        ]:
            row = self.judge([node("Mul", ["x", "w"], "y")], tensor("w", "float32[2]", values), "float16")
            self.assertEqual(facts(row, "verdict", "overflow", "underflow"), expected)

    def test_an_infinity_is_no_overflow_even_where_the_dtype_has_none(self):
        row = self.judge([], tensor("w", "float32[1]", [math.inf]), "float8e4m3fn")
        self.assertEqual(facts(row, "verdict", "overflow"), ("rounded", 0))
        self.assertIn("which float8e4m3fn lacks", self.cli("values", "model.onnx", "--as", "float8e4m3fn").stdout)

    def test_only_wider_weights_of_the_kind_are_judged(self):
        for weight in (tensor("w", "int64[1]", [OPEN]), tensor("w", "bfloat16[1]", [0x7F00])):
            self.assertIsNone(self.judge([], weight, "float16")["verdict"])

    def test_an_open_slice_bound_is_saturable(self):
        self.assertEqual(self.judge_end(node("Slice", ["x", "n", "w"], "y")), ("saturable", "Slice"))
        self.assertEqual(self.judge_end(node("Slice", ["x", "w", "n"], "y"), end=-OPEN), ("saturable", "Slice"))

    def test_a_bound_is_followed_through_the_nodes_that_move_it(self):
        self.assertEqual(
            self.judge_end(
                node("Identity", "w", "a"),
                node("Cast", "a", "b", to=ID["int64"]),
                node("Unsqueeze", ["b", "n"], "d"),
                node("Concat", ["n", "d"], "e", axis=0),
                node("Shape", "e", "unread"),
                node("Slice", ["x", "n", "e"], "y"),
            ),
            ("saturable", "Slice"),
        )

    def test_a_bound_is_followed_through_branches_and_functions(self):
        branch = graph([node("Identity", "w", "end")], outputs={"end": None})
        cut = function("local", "Cut", ["a", "b", "e"], ["r"], [node("Slice", ["a", "b", "e"], "r")])
        choice = node("If", "c", "e", then_branch=branch, else_branch=branch)
        call = node("Cut", ["x", "n", "e"], "y", domain="local")
        self.assertEqual(self.judge_end(choice, call, functions=[cut]), ("saturable", "Slice"))

    def test_a_bound_is_followed_from_one_iteration_to_the_next(self):
        def loop(use):
            inputs = {"i": "int64[]", "go": "bool[]", "p": "int64[1]", "q": "int64[1]"}
            nodes = [node("Identity", "p", "next_q"), node("Identity", "n", "next_p"), use]
            body = graph(nodes, inputs, dict.fromkeys(["go", "next_p", "next_q", "r"]))
            return node("Loop", ["", "c", "w", "n"], ["p1", "q1", "y"], body=body)

        self.assertEqual(self.judge_end(loop(node("Slice", ["x", "n", "q"], "r"))), ("saturable", "Slice"))
        self.assertEqual(self.judge_end(loop(node("Neg", "q", "r"))), ("overflow", "Neg"))

    def test_a_bound_is_followed_into_a_scan(self):
        body = graph([node("Slice", ["x", "n", "e"], "r")], {"e": "int64[]"}, {"r": None})
        self.assertEqual(self.judge_end(node("Scan", "w", "y", body=body, num_scan_inputs=1)), ("saturable", "Slice"))

    def test_an_endless_trip_count_is_saturable(self):
        body = graph([], {"i": "int64[]", "go": "bool[]"}, {"go": None, "i": None})
        self.assertEqual(self.judge_end(node("Loop", ["w", "c"], "y", body=body)), ("saturable", "Loop"))

    def test_no_limit_on_the_boxes_to_keep_is_saturable(self):
        keep = node("NonMaxSuppression", ["x", "x", "w"], "y")
        self.assertEqual(self.judge_end(keep), ("saturable", "NonMaxSuppression"))

    def test_any_other_use_makes_a_bound_overflow(self):
        cut = node("Slice", ["x", "n", "w"], "z")
        self.assertEqual(self.judge_end(cut, node("Add", ["n", "w"], "y")), ("overflow", "Add"))
        self.assertEqual(self.judge_end(cut, node("Identity", "w", "y")), ("overflow", None))
        self.assertEqual(self.judge_end(node("Slice", ["w", "n", "n"], "y")), ("overflow", "Slice"))
        self.assertEqual(self.judge_end(node("Slice", ["x", "n", "w"], "y", domain="local")), ("overflow", "Slice"))
        self.assertEqual(self.judge_end(), ("overflow", None))

    def test_a_bound_that_is_cast_down_on_its_way_is_not_open(self):
        nodes = node("Cast", "w", "e", to=ID["int32"]), node("Slice", ["x", "n", "e"], "y")
        self.assertEqual(self.judge_end(*nodes), ("overflow", "Cast"))

    def test_a_dtype_that_cannot_reach_the_end_has_no_open_bound(self):
        cut = node("Slice", ["x", "n", "w"], "y")
        self.assertEqual(self.judge_end(cut, dtype="int16")[0], "overflow")
        self.assertEqual(self.judge_end(cut, dtype="uint32", end=-OPEN)[0], "overflow")

    def test_a_clip_bound_is_open_on_its_own_side_only(self):
        weight = tensor("w", "float32[]", [1e38])
        self.assertEqual(self.judge([node("Clip", ["x", "", "w"], "y")], weight, "half")["verdict"], "saturable")
        self.assertEqual(self.judge([node("Clip", ["x", "w"], "y")], weight, "half")["verdict"], "overflow")

    def test_the_fill_of_constant_of_shape_feeds_what_its_output_feeds(self):
        fill = node("ConstantOfShape", "n", "m", name="fill", value=tensor(None, "float32[1]", [LOWEST_FLOAT32]))
        source = model(graph([fill, node("Trilu", "m", "y")], {"n": "int64[2]"}, {"y": None}))
        row = self.report("values", source, "--as", "float16").tensors["fill.value"]
        self.assertEqual(facts(row, "verdict", "op"), ("overflow", "Trilu"))

    def test_as_needs_a_numeric_dtype(self):
        for word in ("string", "flaot16"):
            result = self.cli("values", MODELS / "lstm-script.onnx", "--as", word)
            self.assert_exit(result, 2)
            self.assertIn("--as", result.stderr)


class Reports(Case):
    def test_a_block_size_is_refused_with_the_command_that_takes_one(self):
        result = self.cli("values", MODELS / "llama-script.onnx", "--as", "int4:32")
        self.assert_exit(result, 2)
        self.assertIn("`size --as`", result.stderr)

    def test_a_mask_fill_is_named_with_the_value_to_use(self):
        result = self.cli("values", CASES / "target-fp16-mask/model.onnx", "--as", "float16")
        self.assert_exit(result, 1)
        self.assertRegex(result.stdout, "mask_fill(?s:.*)use -65504")

    def test_the_worst_come_first(self):
        values = {"w_exact": 1, "w_overflow": 1e9, "w_rounded": 0.1, "w_underflow": 1e-9}
        nodes = [constant(name, "float32[]", [value]) for name, value in values.items()]
        text = self.cli("values", self.write("m.onnx", model(graph(nodes))), "--as", "float16").stdout
        self.assertEqual(sorted(values, key=text.index), ["w_overflow", "w_underflow", "w_rounded", "w_exact"])

    def test_a_long_table_is_cut_but_never_hides_a_fault(self):
        weights = [tensor(f"big{index}_", "float32[8]") for index in range(60)]
        weights += [tensor(f"bad{index}_", "float32[1]", [math.nan]) for index in range(30)]
        path = self.write("m.onnx", model_of_weights(*weights))
        text = self.cli("values", path).stdout
        self.assertEqual((text.count("bad"), text.count("big")), (30, 0))
        self.assertIn("60 more", text)
        self.assertEqual(self.cli("values", path, "--verbose").stdout.count("big"), 60)

    def test_csv_has_every_weight_at_full_precision(self):
        path = self.write("m.onnx", model_of_weights(tensor("=a,b", "float64[2]", [-0.1, 1e300])))
        (row,) = csv.DictReader(io.StringIO(self.cli("values", path, "--as", "f32", "--format", "csv").stdout))
        self.assertEqual((float(row["min"]), float(row["max"]), row["verdict"]), (-0.1, 1e300, "overflow"))
        self.assertRegex(row["name"], "^[^=]=a,b$")

    def test_a_name_stays_text_for_people(self):
        path = self.write("m.onnx", model_of_weights(tensor("\x1b[2J<b>", "float32[1]", [1e9])))
        self.assertNotIn("\x1b", self.cli("values", path, "--as", "float16").stdout)
        self.assertNotRegex(self.cli("values", path, "--as", "float16", "--format", "markdown").stdout, r"(?<!\\)<b>")

    def test_a_model_without_weights_has_an_empty_report(self):
        result = self.report("values", model(graph()), "--as", "int8")
        self.assert_exit(result, 0)
        self.assertEqual(result.tensors, {})


class Operators(Case):
    def row(self, *nodes, functions=()):
        main = graph(nodes, {"x": "float32[3,2]"}, {"y": None}, [tensor("w", "float32[]", [1e-9])])
        built = model(main, opset={"": 21, "com.microsoft": 1, "local": 1}, functions=functions)
        return self.report("values", built, "--as", "float16").tensors["w"]

    def test_the_scale_of_a_quantizer_divides_in_either_domain(self):
        standard, contributed = (
            self.row(node("QuantizeLinear", ["x", "w"], "y", domain=domain)) for domain in ("", "com.microsoft")
        )
        self.assertIn("smallest normal float16", standard["help"])
        self.assertEqual(contributed, standard)

    def test_a_scan_is_followed_when_a_caller_says_what_it_scans(self):
        nodes = [node("Identity", "state", "next"), node("Div", ["row", "state"], "each")]
        body = graph(nodes, dict.fromkeys(["state", "row"]), dict.fromkeys(["next", "each"]))
        rows = []
        for count in (1, reference("n", int)):
            scan = node("Scan", ["d", "p"], ["last", "r"], body=body, num_scan_inputs=count)
            local = function("local", "f", ["d", "p"], "r", [scan], attributes=["n"])
            rows.append(self.row(node("f", ["w", "x"], "y", domain="local", n=1), functions=[local]))
        self.assertIn("smallest normal float16", rows[0]["help"])
        self.assertEqual(rows[1], rows[0])
