from support.build import graph, model, model_of_weights, node, tensor, tensor_header
from support.case import CASES, MODELS, Case
from support.chromium import Chromium

TREEMAP = "#treemap canvas"
NAMES = "#weights tbody td:first-child"
STATUS = "#weights [role=status]"
HOSTILE_NAMES = [
    "</script><script>window.ran = 1</script>",
    "<img src=x onerror='window.ran = 1'>",
    "<!--<script>",
    "\"'`${window.ran = 1}&amp;\\",
    "__proto__.constructor.x",
    "__proto__.constructor.y",
    "./" * 20000,
    "a." * 20000,
    "权重 🙂",
]
COUNT_COLOURS = """(() => {
    const { data } = e.getContext("2d").getImageData(0, 0, e.width, e.height), counts = {};
    for (let i = 0; i < data.length; i += 4) {
        const colour = `rgb(${data[i]}, ${data[i + 1]}, ${data[i + 2]})`;
        counts[colour] = (counts[colour] ?? 0) + 1;
    }
    return counts;
})()"""

TWO_BLOCKS = model_of_weights(
    tensor("encoder.layers.10.weight", "float32[1000]"),
    tensor("encoder.layers.9.weight", "float32[500]"),
    tensor("head.weight", "int8[1200]"),
    tensor("head.bias", "int8[800]"),
)


class Page(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def open(self, contents, *arguments, **options):
        path = self.write("model.onnx", contents) if isinstance(contents, bytes) else contents
        self.page = self.folder / self.write("page.html", self.cli("size", path, *arguments, "--format", "html").stdout)
        self.browser.open(self.page, **options)
        return self.browser

    def tearDown(self):
        """No page throws, breaks its security policy, or asks for anything but itself."""
        browser = self.browser
        self.assertIsNone(browser.evaluate("window.ran"))
        self.assertEqual(browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual([log for log in browser.seen("Log.entryAdded") if log["entry"]["level"] == "error"], [])
        requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
        self.assertEqual(requests, [self.page.as_uri()])

    def test_area_in_the_treemap_is_bytes_and_colour_is_dtype(self):
        page = self.open(model_of_weights(tensor("a", "float32[750]"), tensor("b", "int8[1000]")))
        self.assertEqual(page.texts("#dtypes tbody td:nth-child(5)"), ["75.0%", "25.0%"])
        pixels = page.on(TREEMAP, COUNT_COLOURS)
        for row, share in [(1, 0.75), (2, 0.25)]:
            colour = page.on(f"#dtypes tr:nth-child({row}) .swatch", "getComputedStyle(e).backgroundColor")
            self.assertAlmostEqual(pixels[colour] / sum(pixels.values()), share, delta=0.01)

    def test_a_click_opens_a_group_in_the_treemap_and_the_table(self):
        page = self.open(TWO_BLOCKS)
        page.hover(TREEMAP, 0.95, 0.3)
        self.assertEqual(page.texts("#tooltip p"), ["head.weight", "int8, 1200", "1.2 KiB, 15.0% of all weights"])
        page.click(TREEMAP, 0.95, 0.3)
        self.assertEqual(page.texts(".trail button"), ["all weights", "head"])
        self.assertEqual(page.texts(NAMES), ["head.weight", "head.bias"])
        page.click(".trail button")
        self.assertEqual(len(page.texts(NAMES)), 4)
        page.choose("#treemap select", "by dtype")
        page.click(TREEMAP, 0.1, 0.5)
        self.assertEqual(page.texts(STATUS), ["2 weights in float32, 5.9 KiB"])

    def test_a_weight_without_a_path_takes_that_of_its_node(self):
        nodes = [node("MatMul", ["x", name], f"y{name}", name=f"/block/{name}/MatMul") for name in ("w1", "w2")]
        page = self.open(model(graph(nodes, weights=[tensor(name, "float32[4,4]") for name in ("w1", "w2")])))
        page.click(TREEMAP)
        self.assertEqual(page.texts(".trail button"), ["all weights", "block"])

    def test_the_table_sorts_and_filters(self):
        page = self.open(TWO_BLOCKS)
        nine, ten = "encoder.layers.9.weight", "encoder.layers.10.weight"
        self.assertEqual(page.texts(NAMES), [ten, nine, "head.weight", "head.bias"])
        page.click("#weights th button")
        self.assertEqual(page.texts(NAMES), [nine, ten, "head.bias", "head.weight"])
        page.click("#weights th button")
        self.assertEqual(page.texts(NAMES), ["head.weight", "head.bias", ten, nine])
        page.type("#weights input", "WEIGHT")
        self.assertEqual(page.texts(NAMES), ["head.weight", ten, nine])
        page.choose("#weights select", "int8")
        self.assertEqual(page.texts(STATUS), ["1 weight, 1.2 KiB"])

    def test_a_long_graph_keeps_its_peak_in_the_chart(self):
        nodes = [node("Relu", f"v{i}", f"v{i + 1}") for i in range(9000)]
        nodes.insert(4001, node("Concat", ["v4001"] * 7, "wide", name="spike", axis=0))
        page = self.open(model(graph(nodes, {"v0": "float32[n]"})), "--dim", "n=256")
        self.assertIn("peak 8.0 KiB at spike (Concat)", page.texts("#activations")[0])
        self.assertEqual(page.on("script[type$=json]", "Math.max(...JSON.parse(e.text).chart.map(p => p.bytes))"), 8192)
        page.hover("#activations canvas", 0.9)
        self.assertEqual(page.texts("#tooltip p")[2], "2.0 KiB alive")

    def test_unbound_dimensions_and_the_projection_are_shown(self):
        page = self.open(MODELS / "llama-script.onnx", "--as", "int4:32")
        self.assertRegex(page.texts("#activations")[0], "lower bound.*Still unbound: batch, seq")
        self.assertRegex(page.texts("#projection")[0], "int4:32.*total97.7 KiB26.8 KiB.*left alone")

    def test_names_are_text_wherever_they_appear(self):
        first = HOSTILE_NAMES[0]
        names = [*HOSTILE_NAMES, "nul\0 flip\u202e", b"bad\xff"]
        weights = [tensor(name, f"int8[{99 - index}]") for index, name in enumerate(names)]
        nodes = [node(first, [f"in{first}", *names], f"out{first}", name=first)]
        inputs = {f"in{first}": "float32[4]", "other": "float32[<b>]"}
        page = self.open(self.write("<img src=x>.onnx", model(graph(nodes, inputs, weights=weights))))
        self.assertEqual(page.texts(NAMES), [*HOSTILE_NAMES, "nul\\u0000 flip\\u202e", "bad\\xff"])
        self.assertEqual(page.texts("h1"), ["<img src=x>.onnx"])
        for grouping in ("by name", "by operator"):
            page.choose("#treemap select", grouping)
            for across in (0.1, 0.4, 0.7, 0.9):
                page.click(TREEMAP, across)
        page.hover("#activations canvas")
        self.assertEqual(page.texts("#tooltip p")[0], first)
        self.assertEqual((page.texts("img, b"), len(page.texts("script"))), ([], 2))
        self.assertEqual(page.on("html", "e.scrollWidth - e.clientWidth"), 0)

    def test_twenty_thousand_weights_make_no_more_elements_than_a_hundred(self):
        elements = []
        for count in (100, 20000):
            names = (f"layers.{i // 200}.experts.{i % 200}.weight" for i in range(count))
            page = self.open(model_of_weights(*(tensor_header(name, "float16[64,64]") for name in names)))
            elements.append(page.evaluate("document.querySelectorAll('*').length"))
        self.assertEqual(elements[0], elements[1])
        page.click("#weights .bar-row:last-child button:last-child")
        self.assertEqual(page.texts(STATUS), ["26–50 of 20,000 weights, 156.3 MiB"])
        page.type("#weights input", "layers.99. experts.199.")
        self.assertEqual(page.texts(NAMES), ["layers.99.experts.199.weight"])

    def test_the_theme_follows_the_system_and_the_button(self):
        def brightness():
            """Of the page, and of a group's frame in the treemap."""
            red = page.on("body", "getComputedStyle(e).backgroundColor.match(/\\d+/)[0]")
            frame = page.on(TREEMAP, "e.getContext('2d').getImageData(1, 1, 1, 1).data[0]")
            return ["light" if int(level) > 128 else "dark" for level in (red, frame)]

        page = self.open(TWO_BLOCKS, scheme="dark")
        self.assertEqual(brightness(), ["dark", "dark"])
        page.prefer("light")
        self.assertEqual(brightness(), ["light", "light"])
        page.click("#theme")
        self.assertEqual(brightness(), ["dark", "dark"])

    def test_it_fits_a_phone(self):
        page = self.open(MODELS / "resnet-qdq-int8.onnx", "--as", "float16", width=380)
        self.assertEqual(page.on("html", "e.scrollWidth - e.clientWidth"), 0)

    def test_each_of_several_models_can_be_chosen_faulty_ones_included(self):
        page = self.open(CASES, "--as", "int8")
        paths = page.texts("#models button")
        self.assertGreater(len(paths), 40)
        for row, path in enumerate(paths, 1):
            page.on(f"#models tr:nth-child({row}) button", "e.click()")
            page.hover("#treemap")
            self.assertEqual(page.texts("h1"), [path])
            if "shape-count-overflow" in path:
                self.assertIn("overflows", page.texts(".warning")[0])

    def test_a_run_without_a_readable_model_says_so(self):
        self.assertEqual(self.open(b"").texts("main"), ["No model could be read."])
