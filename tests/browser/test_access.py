"""The page without a mouse: by keyboard, and by touch at a phone's width."""

from support.build import graph, model, model_of_weights, node, tensor
from support.case import MODELS
from support.page_case import CHART, CUT_CELLS, NAMES, PHONE, STATUS, TRAIL, TREEMAP, TWO_BLOCKS, PageCase

SPIKE = model(
    graph(
        [
            node("Relu", "x", "a", name="before"),
            node("Concat", ["a"] * 7, "wide", name="spike", axis=0),
            node("ReduceMax", "wide", "y", name="after"),
        ],
        {"x": "float32[256]"},
        {"y": None},
    )
)
IN_VIEW = "(r => r.height > 0 && r.top >= 0 && r.bottom <= innerHeight + 1)(e.getBoundingClientRect())"


class Keyboard(PageCase):
    def test_the_treemap_is_walked_opened_and_left(self):
        page = self.open(TWO_BLOCKS)
        self.tab_to(TREEMAP)
        self.assertEqual(page.texts("#treemap .details p"), ["encoder", "2 weights", "5.9 KiB, 75.0% of all weights"])
        page.press("ArrowRight", "ArrowRight")
        self.assertAlmostEqual(page.on("#treemap .mark", "e.offsetLeft / e.parentNode.offsetWidth"), 0.75, delta=0.01)
        page.press("Enter", "End")
        self.assertEqual(page.texts(NAMES), ["head.weight", "head.bias"])
        self.assertEqual(page.texts("#treemap .details p")[:2], ["head.bias", "int8, 800"])
        page.press("Escape")
        self.assertEqual(page.texts(TRAIL), ["all weights"])
        self.assertEqual(page.texts("#treemap .details p")[0], "head")
        self.assertTrue(self.has_focus(TREEMAP))
        self.tab_to("#weights input")

    def test_the_chart_is_walked_from_its_peak(self):
        page = self.open(SPIKE)
        self.tab_to(CHART)
        self.assertEqual(page.texts("#activations .details p"), ["spike", "Concat, node 2", "8.0 KiB alive"])
        for key, name in [("ArrowRight", "after"), ("ArrowRight", "after"), ("Home", "before"), ("Enter", "spike")]:
            page.press(key)
            self.assertEqual(page.texts("#activations .details p")[0], name)

    def test_no_button_loses_the_focus_by_being_pressed(self):
        weights = [tensor(f"block.w{i}", "int8[9]") for i in range(30)]
        page = self.open(model_of_weights(*weights, tensor("other", "int8[1]")))
        for pressed, focused in [(TRAIL, TRAIL), (".notice button", "#weights th button")]:
            page.click(TREEMAP, 0.5, 0.01)
            self.assertEqual(page.texts(TRAIL), ["all weights", "block"])
            self.tab_to(pressed)
            page.press("Enter")
            self.assertEqual(page.texts(TRAIL), ["all weights"])
            self.assertTrue(self.has_focus(focused))
        self.tab_to("#weights .pager button:last-child")
        page.press("Enter", "Enter")
        self.assertEqual(page.texts(STATUS), ["26–31 of 31 weights, 271 B"])
        self.assertTrue(self.has_focus("#weights .pager button:last-child"))


class Phone(PageCase):
    def test_every_cell_of_every_table_is_in_view_without_scrolling_sideways(self):
        for width in (320, 390, 768, 900):
            page = self.open(MODELS, "--as", "int4:32", **PHONE | {"width": width})
            self.assertEqual(page.on("html", "e.scrollWidth"), width)
            self.assertEqual(page.evaluate(CUT_CELLS), [])

    def test_a_name_and_its_size_share_a_line(self):
        page = self.open(MODELS / "llama-script.onnx", **PHONE)
        name, size = (page.on(f"#weights td.{cell}", "e.getBoundingClientRect().toJSON()") for cell in ("name", "size"))
        self.assertEqual(name["top"], size["top"])
        self.assertTrue(name["width"] > 200 and name["right"] <= size["left"] < size["right"] <= PHONE["width"])

    def test_a_tap_on_the_treemap_shows_the_weight_and_opens_its_group(self):
        page = self.open(TWO_BLOCKS, **PHONE | {"height": 400})
        page.tap(TREEMAP, 0.3, 0.88)
        details = ["head.weight", "int8, 1200", "1.2 KiB, 15.0% of all weights"]
        self.assertEqual(page.texts("#treemap .details p"), details)
        self.assertTrue(page.on("#treemap .details", IN_VIEW))
        self.assertEqual(page.texts(TRAIL), ["all weights", "head"])
        page.tap(TREEMAP, 0.5, 0.7)
        self.assertEqual(page.texts("#treemap .details p")[0], "head.bias")
        page.tap(TRAIL)
        self.assertEqual(len(page.texts(NAMES)), 4)

    def test_a_tap_on_the_chart_shows_the_node(self):
        page = self.open(SPIKE, **PHONE)
        page.tap(CHART, 0.3)
        self.assertEqual(page.texts("#activations .details p"), ["before", "Relu, node 1", "2.0 KiB alive"])
        self.assertTrue(page.on("#activations .details", IN_VIEW))

    def test_a_tap_sorts(self):
        page = self.open(TWO_BLOCKS, **PHONE)
        page.tap("#weights th.size button")
        self.assertEqual(page.texts(NAMES)[0], "head.bias")
