import csv
import io
import os

from support.build import (
    constant,
    external,
    function,
    graph,
    model,
    model_of_weights,
    node,
    sparse_tensor,
    tensor,
    tensor_header,
)
from support.case import CASES, MODELS, Case


def tally(tensors, elements, size):
    return {"tensors": tensors, "elements": elements, "bytes": size}


def decoder(layers=1):
    """Appends a token to a float16 cache of [batch, 2, past, 8] for each key and value."""
    parts = [f"{layer}.{kind}" for layer in range(layers) for kind in ("key", "value")]
    return model(
        graph(
            [node("Concat", [f"past_key_values.{part}", "token"], f"present.{part}", axis=2) for part in parts],
            inputs={"token": "float16[batch,2,1,8]"}
            | {f"past_key_values.{part}": "float16[batch,2,past,8]" for part in parts},
            outputs={f"present.{part}": None for part in parts},
        )
    )


class Weights(Case):
    def test_are_added_up_by_dtype_and_padded_once_each(self):
        weights = model_of_weights(
            tensor("a", "float32[2,3]"),
            tensor("b", "float32[]"),
            tensor("c", "int4[3,3]"),
            tensor("d", "int4[1]"),
            tensor("e", "string[2]", ["abc", "de"]),
        )
        totals = self.report("size", weights).entry["weights"]
        self.assertEqual(
            totals["by_dtype"], {"float32": tally(2, 7, 28), "int4": tally(2, 10, 6), "string": tally(1, 2, 5)}
        )
        self.assertEqual((totals["tensors"], totals["elements"], totals["bytes"]), (5, 19, 39))

    def test_count_in_subgraphs_and_once_in_a_function_called_twice(self):
        body = function("f", "F", "a", "b", [constant("k", "int8[5]"), node("Add", ["a", "k"], "b")])
        branch = graph([constant("t", "int8[5]")], outputs={"t": None})
        nodes = [
            node("If", "c", "x", then_branch=branch, else_branch=branch),
            node("F", "x", "y", domain="f"),
            node("F", "y", "z", domain="f"),
        ]
        nested = model(graph(nodes, {"c": "bool[]"}, {"z": None}), opset={"": 21, "f": 1}, functions=[body])
        self.assertEqual(self.report("size", nested).entry["weights"]["by_dtype"], {"int8": tally(3, 15, 15)})

    def test_a_sparse_one_has_its_values_and_indices_under_their_own_dtypes(self):
        sparse = sparse_tensor(tensor("s", "float32[2]"), tensor(None, "int64[2]", [1, 7]), [1000])
        totals = self.report("size", model_of_weights(sparse)).entry["weights"]
        self.assertEqual(totals["by_dtype"], {"float32": tally(1, 2, 8), "int64": tally(1, 2, 16)})
        self.assertEqual((totals["tensors"], totals["bytes"]), (1, 24))

    def test_an_unknown_id_keeps_its_number_and_has_no_size(self):
        result = self.report("size", model_of_weights(tensor("new", "99[4]", raw=b"abc"), tensor("w", "int8[3]")))
        self.assert_exit(result, 0)
        self.assertEqual(result.entry["weights"]["by_dtype"], {"int8": tally(1, 3, 3), "99": tally(1, 4, None)})
        self.assertIsNone(result.entry["weights"]["bytes"])
        self.assertIn("'new'", result.stderr)

    def test_an_overflow_is_null_with_a_warning_and_so_is_every_total_that_holds_it(self):
        huge = model_of_weights(tensor("w", "int8[3]"), tensor_header("huge", f"float32[{2**32},{2**32}]"))
        result = self.report("size", huge, "--as", "float16")
        self.assert_exit(result, 0)
        totals = result.entry["weights"]
        self.assertEqual(totals["by_dtype"], {"float32": tally(1, None, None), "int8": tally(1, 3, 3)})
        self.assertEqual((totals["elements"], totals["bytes"], result.entry["projected"]["bytes"]), (None, None, None))
        self.assertEqual(totals["largest"][0]["name"], "huge")
        self.assertRegex(result.stderr, "'huge' overflows")
        self.assertRegex(result.entry["warnings"][0], "'huge' overflows")

    def test_a_sum_of_sizes_that_each_fit_can_overflow(self):
        result = self.report("size", model_of_weights(*(tensor_header(name, f"int16[{2**61}]") for name in "ab")))
        self.assertEqual(result.entry["weights"]["by_dtype"], {"int16": tally(2, 2**62, None)})
        self.assertIn("all weights overflows", result.stderr)

    def test_top_lists_the_largest_first_and_equals_in_file_order(self):
        weights = model_of_weights(*(tensor(name, f"int8[{n}]") for name, n in zip("azcd", "1595", strict=True)))
        for top, names in [(3, ["c", "z", "d"]), (0, []), (99, ["c", "z", "d", "a"])]:
            largest = self.report("size", weights, "--top", top).entry["weights"]["largest"]
            self.assertEqual([row["name"] for row in largest], names)


class Disk(Case):
    def test_the_parts_of_a_file_add_up_to_it(self):
        for path in MODELS.glob("*.onnx"):
            with self.subTest(path.name):
                entry = self.report("size", path).entry
                self.assertEqual(entry["file_bytes"], path.stat().st_size)
                self.assertEqual(sum(entry["file_parts"].values()), path.stat().st_size)

    def test_shared_and_unused_external_ranges_are_reported_apart(self):
        self.write("data", bytes(100))
        ranges = [external(f"w{start}", "int8[20]", "data", start, 20) for start in (10, 20, 25, 70)]
        entry = self.report("size", model_of_weights(*ranges)).entry
        self.assertEqual((entry["weights"]["bytes"], entry["external_bytes"]), (80, 100))
        self.assertEqual(
            entry["external"],
            {"files": 1, "unavailable": 0, "used_bytes": 35 + 20, "shared_bytes": 20, "unused_bytes": 45},
        )
        self.assertIn("share 20 B", self.cli("size", "model.onnx").stdout)

    def test_one_file_under_several_locations_counts_once(self):
        self.write("data", bytes(16))
        os.link(self.folder / "data", self.folder / "twin")
        weights = [external(location, "int8[16]", location) for location in ("data", "./data", "twin")]
        entry = self.report("size", model_of_weights(*weights)).entry
        self.assertEqual((entry["external_bytes"], entry["external"]["shared_bytes"]), (16, 16))

    def test_missing_external_data_still_has_the_size_of_its_shape(self):
        result = self.report("size", model_of_weights(external("w", "float32[8]", "gone.bin")))
        self.assert_exit(result, 0)
        self.assertEqual((result.entry["weights"]["bytes"], result.entry["external_bytes"]), (32, 0))
        self.assertIn("gone.bin", result.stderr)


class Interface(Case):
    def test_bound_dimensions_size_the_inputs_the_outputs_and_the_cache(self):
        entry = self.report("size", decoder(), "--dim", "batch=3", "--dim", "past=9").entry
        token = 3 * 2 * 8 * 2
        self.assertEqual((entry["inputs"]["bytes"], entry["inputs"]["unsized"]), (19 * token, 0))
        self.assertEqual(entry["inputs"]["kv_cache"], {"tensors": 2, "bytes": 18 * token, "unsized": 0})
        self.assertEqual(entry["outputs"]["kv_cache"], {"tensors": 2, "bytes": 20 * token, "unsized": 0})
        self.assertEqual(entry["outputs"]["values"][0]["shape"], [3, 2, 10, 8])
        self.assertEqual(entry["unbound"], [])

    def test_what_is_unbound_is_listed_and_counts_as_unsized(self):
        entry = self.report("size", decoder(), "--dim", "batch=1").entry
        self.assertEqual((entry["inputs"]["bytes"], entry["inputs"]["unsized"]), (32, 2))
        self.assertEqual(entry["unbound"], [{"dim": "past", "input": "past_key_values.0.key", "axis": 2}])
        text = self.cli("size", "model.onnx", "--dim", "batch=1").stdout
        for words in ("Inputs: at least 32 B", "Outputs: unknown", "lower bound", "Still unbound: past.", "--dim"):
            self.assertIn(words, text)

    def test_an_unnamed_dimension_asks_for_a_shape(self):
        path = self.write("m.onnx", model(graph(inputs={"image": "float32[1,?]", "other": "float32"})))
        self.assertRegex(self.cli("size", path).stdout, "axis 1 of image, the shape of other.*--shape")

    def test_an_input_with_an_initializer_is_a_weight(self):
        both = model(graph(inputs={"x": "int8[3]", "w": "int8[5]"}, weights=[tensor("w", "int8[5]")]))
        entry = self.report("size", both).entry
        self.assertEqual((entry["inputs"]["bytes"], entry["weights"]["bytes"]), (3, 5))

    def test_an_overflowing_input_is_null_with_a_warning(self):
        result = self.report("size", decoder(), "--dim", f"batch={2**40}", "--dim", f"past={2**40}")
        self.assert_exit(result, 0)
        self.assertIsNone(result.entry["inputs"]["bytes"])
        self.assertIsNone(result.entry["activations"]["peak_bytes"])
        self.assertIn("inputs overflows", result.stderr)

    def test_the_text_sums_up_a_long_cache_unless_verbose(self):
        arguments = (
            "size",
            self.write("m.onnx", decoder(layers=16)),
            "--dim",
            "batch=1",
            "--dim",
            "past=1",
            "--top",
            0,
        )
        self.assertRegex(self.cli(*arguments).stdout, r"KV cache, 32 tensors +1\.0 KiB")
        self.assertNotIn("past_key_values.15.key", self.cli(*arguments).stdout)
        self.assertIn("past_key_values.15.key", self.cli(*arguments, "--verbose").stdout)

    def test_the_peak_names_its_node_and_its_largest_values(self):
        nodes = [node("Concat", ["x", "x"], "wide", name="widen", axis=0), node("ReduceSum", "wide", "y")]
        peak = self.report("size", model(graph(nodes, {"x": "float32[10]"}, {"y": None}))).entry["activations"]
        self.assertEqual((peak["peak_bytes"], peak["unsized"], peak["node"], peak["op"]), (120, 0, "widen", "Concat"))
        self.assertEqual([(row["name"], row["bytes"]) for row in peak["largest"]], [("wide", 80), ("x", 40)])


class Formats(Case):
    def setUp(self):
        super().setUp()
        self.write("a.onnx", model_of_weights(tensor("big", "float32[768]"), tensor("=1+1|<b>\x1b", "int8[1024]")))
        self.write("b.onnx", model_of_weights(tensor("w", "float32[256]")))

    def test_bars_are_in_proportion(self):
        text = self.cli("size", "a.onnx").stdout
        self.assertRegex(text, r"float32 +1 +768 +3\.0 KiB +75\.0% +█{18}\n")
        self.assertRegex(text, r"int8 +1 +1,024 +1\.0 KiB +25\.0% +█{6}\n")
        self.assertNotIn("\x1b", text)

    def test_several_models_end_with_a_table_of_all(self):
        text = self.cli("size", ".", "--as", "float16").stdout
        self.assertRegex(text, r"2 models\n(.*\n)+ *total .* 5\.0 KiB +3\.0 KiB\n$")

    def test_csv_is_one_table_for_all_models_and_holds_no_formula(self):
        rows = list(csv.DictReader(io.StringIO(self.cli("size", "a.onnx", "b.onnx", "--format", "csv").stdout)))
        self.assertEqual(
            [(row["path"], row["dtype"], row["bytes"]) for row in rows if row["section"] == "weights"],
            [("a.onnx", "float32", "3072"), ("a.onnx", "int8", "1024"), ("b.onnx", "float32", "1024")],
        )
        self.assertEqual([row for row in rows if row["name"].startswith("=")], [])

    def test_csv_has_the_cache_the_peak_and_the_projection(self):
        self.write("m.onnx", decoder())
        result = self.cli(
            "size", "m.onnx", "b.onnx", "--dim", "batch=1", "--dim", "past=1", "--as", "f16", "--format=csv"
        )
        sizes = {
            (row["path"], row["section"], row["name"]): row["bytes"]
            for row in csv.DictReader(io.StringIO(result.stdout))
        }
        self.assertEqual(sizes["m.onnx", "kv_cache", "outputs"], "128")
        self.assertEqual(sizes["m.onnx", "peak", "present.0.value"], "192")
        self.assertEqual(sizes["b.onnx", "projected", ""], "512")

    def test_markdown_keeps_a_name_in_its_cell(self):
        text = self.cli("size", "a.onnx", "--format", "markdown").stdout
        self.assertRegex(text, r"\| *float32 *\| *1 *\| *768 *\|")
        self.assertNotIn("1|<b>", text)

    def test_no_name_can_end_the_data_of_the_html_page(self):
        self.write("c.onnx", model_of_weights(tensor("</script><!--<script>", "int8[1]")))
        page = self.cli("size", "c.onnx", "--format", "html").stdout
        self.assertEqual((page.count("<script"), page.count("</script"), page.count("<!--")), (2, 2, 0))
        self.assertNotRegex(page, r"https?:|\b(src|href)=")

    def test_an_unreadable_model_does_not_stop_the_others(self):
        result = self.cli("size", self.write("bad.onnx", b""), "b.onnx", "--format", "json")
        self.assert_exit(result, 2)
        self.assertEqual(
            {entry["path"]: entry["status"] for entry in result.json["models"]},
            {"bad.onnx": "unreadable", "b.onnx": "ok"},
        )

    def test_markdown_names_an_unreadable_model(self):
        result = self.cli("size", self.write("bad.onnx", b""), "b.onnx", "--format", "markdown")
        self.assertRegex(result.stdout, r"## bad.*\n\nCannot be read: .*empty")

    def test_every_faulty_model_that_can_be_read_is_described_in_every_format(self):
        outputs = [f"--output={kind}=report.{kind}" for kind in ("text", "csv", "markdown", "html")]
        result = self.cli("size", CASES, "--as", "int4:16", "--zero-points", "--format", "json", *outputs)
        unreadable = {entry["path"].split("/")[-2] for entry in result.json["models"] if entry["status"] != "ok"}
        self.assertEqual(unreadable, {path.name for path in CASES.glob("file-*")} | {"wire-deep-nesting"})
