"""Parameters, memory, the fit and weights stored twice, on the page."""

from support.build import graph, model, node, tensor
from support.case import CASES, ROOT
from support.page_case import CUT_CELLS, PHONE, PageCase

LLAMA = ROOT / "testdata/llm/model.onnx"
TARGET = ("--target", "onnxruntime-cpu-1.26")
PROMPT = ("--dim=batch_size=1,past_sequence_length=0", "--over=sequence_length,total_sequence_length")
MARKUP = "<img src=x onerror='window.ran = 1'>"


class Deployment(PageCase):
    def figures(self):
        return dict(zip(*map(self.browser.texts, (".figures p:first-child", ".figures strong")), strict=True))

    def test_the_fit_and_the_parts_of_memory_are_those_of_the_json(self):
        arguments = (*TARGET, *PROMPT, "--fit=8GiB")
        entry = self.report("size", LLAMA, *arguments).entry
        for options in ({}, PHONE):
            page = self.open(LLAMA, *arguments, **options)
            self.assertEqual(self.figures()["Parameters"], "8.03 billion")
            self.assertEqual(self.figures()["Largest fit in 8.0 GiB"], f"{entry['fit']['size']:,}")
            self.assertEqual(page.texts("#memory td:first-child"), ["weights", "KV cache", "activations"])
            self.assertEqual(page.texts("#memory td.size")[0], f"{entry['memory']['weight_bytes'] / 2**30:.1f} GiB")
            self.assertIn("This is an estimate. It leaves out", page.texts("#memory")[0])
            self.assertEqual(page.evaluate(CUT_CELLS), [])

    def test_no_figure_stands_where_nothing_fits_or_a_size_is_unknown(self):
        self.open(LLAMA, *TARGET, *PROMPT, "--fit=1GiB")
        self.assertEqual(self.figures()["Largest fit in 1.0 GiB"], "none")
        page = self.open(LLAMA, *TARGET, "--fit=8GiB", "--over=batch_size")
        self.assertEqual(
            [self.figures()[key] for key in ("Largest fit in 8.0 GiB", "Estimated memory")], ["unknown"] * 2
        )
        self.assertIn("There is no estimate", page.texts("#memory")[0])

    def test_without_a_target_the_peak_is_called_a_floor(self):
        page = self.open(CASES / "size-tied-twice/model.onnx")
        self.assertEqual(page.texts("#memory"), [])
        self.assertIn("This is a floor", page.texts("#activations")[0])

    def test_weights_stored_twice_are_shown_once_they_are_looked_for(self):
        tied = CASES / "size-tied-twice/model.onnx"
        self.assertIn("Not looked for. --values", self.open(tied).texts("#duplicates")[0])
        page = self.open(tied, "--values", **PHONE)
        self.assertEqual(page.texts("#duplicates td"), ["head", "the transpose of", "table", "16.0 KiB"])
        self.assertEqual(page.evaluate(CUT_CELLS), [])

    def test_the_nodes_that_are_not_quantized_are_listed_and_every_name_is_text(self):
        nodes = [
            node("DequantizeLinear", ["q", "s"], "d"),
            node("MatMul", ["x", "d"], "h"),
            node("MatMul", ["h", MARKUP], "i", name=MARKUP),
            node("NonZero", "i", f"y{MARKUP}", name=f"last{MARKUP}"),
        ]
        kinds = {"q": "int8[2,2]", "s": "float32[]", MARKUP: "float32[2,9]", f"copy{MARKUP}": "float32[2,9]"}
        weights = [tensor(*each) for each in kinds.items()]
        main = graph(nodes, {"x": "float32[&amp;,2]"}, {f"y{MARKUP}": "int64[2,9000]"}, weights)
        page = self.open(model(main), *TARGET, "--values", "--fit=1MiB", "--over=&amp;")
        self.assertIn("1 of 2 heavy nodes", page.texts("#quantized")[0])
        self.assertEqual(page.texts("#quantized td"), [MARKUP, "MatMul", MARKUP, "float32", "72 B"])
        self.assertEqual(page.texts("#duplicates td"), [f"copy{MARKUP}", "equal to", MARKUP, "72 B"])
        self.assertIn(f"The shape of y{MARKUP} cannot be computed", page.texts("#memory")[0])
        self.assertIn("&amp; = ", page.texts("#fit")[0])
        self.assertEqual(page.texts("img"), [])
