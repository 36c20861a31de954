from support.build import graph, model, model_of_weights, node, sparse_tensor, tensor, tensor_header
from support.case import MODELS
from support.page_case import NAMES, STATUS, TREEMAP, TWO_BLOCKS, PageCase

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
FIND_DOT = """(() => {
    const { data } = e.getContext("2d").getImageData(0, 0, e.width, e.height);
    const highest = data.findIndex((red, i) => i % 4 === 0 && red < 90 && data[i + 2] > 190 && data[i + 3] > 200);
    return (highest / 4) % e.width / e.width;
})()"""


class Page(PageCase):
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

    def test_the_indices_of_a_sparse_weight_count_under_their_own_dtype(self):
        sparse = sparse_tensor(tensor("w", "float32[100]"), tensor("i", "int64[100]"), [50, 50])
        page = self.open(model_of_weights(sparse, tensor("b", "float32[100]")), "--as", "float16")
        self.assertEqual(page.texts("#dtypes tbody td:nth-child(5)"), ["50.0%", "50.0%"])
        self.assertEqual(page.texts(STATUS), ["2 weights, 1.6 KiB"])
        self.assertEqual(page.texts(NAMES), ["w (indices)", "w", "b"])
        self.assertEqual(page.texts("#weights tbody td:last-child"), ["800 B", "200 B", "200 B"])
        page.choose("#treemap select", "by dtype")
        pixels = page.on(TREEMAP, COUNT_COLOURS)
        colour = page.on("#weights tbody .swatch", "getComputedStyle(e).backgroundColor")
        self.assertAlmostEqual(pixels[colour] / sum(pixels.values()), 0.5, delta=0.01)
        for dtype, status in [("int64", "1 weight, 800 B"), ("float32", "2 weights, 800 B")]:
            page.choose("#weights select", dtype)
            self.assertEqual(page.texts(STATUS), [status])

    def test_a_click_opens_a_group_that_has_no_room_for_a_caption(self):
        for prefix, trail in [("", ["all weights", "small"]), ("net.", ["all weights", "net", "small"])]:
            sizes = {"large": 9600, "small.a": 200, "small.b": 200}
            page = self.open(model_of_weights(*(tensor(prefix + name, f"int8[{n}]") for name, n in sizes.items())))
            page.click(TREEMAP, 0.98, 0.3)
            self.assertEqual(page.texts(".trail button"), trail)
            self.assertEqual(page.texts(NAMES), [f"{prefix}small.a", f"{prefix}small.b"])

    def test_the_dot_is_on_the_node_that_the_caption_names_in_an_unsorted_graph(self):
        """`second` is first in the file and as high as `first`, but has to wait for it."""
        nodes = [
            node("Concat", ["narrow"] * 8, "y", name="second", axis=0),
            node("Concat", ["x"] * 8, "wide", name="first", axis=0),
            node("ReduceMax", "wide", "narrow", name="between"),
        ]
        page = self.open(model(graph(nodes, {"x": "float32[1]"}, {"y": None})))
        self.assertRegex(page.texts("#activations")[0], r"peak \d+ B at first \(Concat\)")
        names = []
        for across in (0.2, 0.5, 0.9):
            page.hover("#activations canvas", across)
            names.append(page.texts("#tooltip p")[0])
        self.assertEqual(names, ["first", "between", "second"])
        page.hover("#activations canvas", page.on("#activations canvas", FIND_DOT))
        self.assertEqual(page.texts("#tooltip p")[0], "first")

    def test_the_filter_finds_what_the_treemap_calls_a_group(self):
        users = {"w1": "/layers.0/mlp/up/MatMul", "w2": "/layers.0/mlp/down/MatMul", "w3": "/layers.0/attn/MatMul"}
        nodes = [node("MatMul", ["x", name], f"y{name}", name=user) for name, user in users.items()]
        weights = [tensor(name, "float32[4,4]") for name in [*users, "layers/0/mlp/bias"]]
        page = self.open(model(graph(nodes, weights=weights)))
        for caption, found in [
            ("layers.0.mlp", ["w1", "w2", "layers/0/mlp/bias"]),
            ("attn.w3", ["w3"]),
            ("unused", ["layers/0/mlp/bias"]),
            ("float32 down", ["w2"]),
        ]:
            page.type("#weights input", caption)
            self.assertEqual(page.texts(NAMES), found)

    def test_the_table_says_that_a_group_narrows_it_and_offers_the_way_back(self):
        page = self.open(TWO_BLOCKS)
        self.assertFalse(page.on(".notice", "e.checkVisibility()"))
        page.click(TREEMAP, 0.95, 0.3)
        self.assertTrue(page.on(".notice", "e.checkVisibility()"))
        self.assertEqual(page.texts("#weights h2, .notice strong"), ["Weights of one group", "head"])
        page.click(".notice button")
        self.assertEqual(page.texts("#weights h2, .trail button"), ["all weights", "All weights"])
        self.assertEqual(len(page.texts(NAMES)), 4)

    def test_no_cache_hides_the_other_inputs_and_outputs(self):
        past = {f"past.{layer}.key": "float16[batch,8,seq,64]" for layer in range(30)}
        nodes = [node("Identity", name, name.replace("past", "present")) for name in past]
        nodes.append(node("Cast", "input_ids", "logits", to=1))
        outputs = {name.replace("past", "present"): None for name in past} | {"logits": None}
        llm = model(graph(nodes, past | {"input_ids": "int64[batch,seq]"}, outputs))
        for sizes in ([], ["--dim", "batch=1", "--dim", "seq=4"]):
            page = self.open(llm, *sizes)
            self.assertEqual(page.texts("#interface tbody tr:first-child .name"), ["input_ids", "logits"])
        for _ in range(2):
            page.click(".outputs .pager button:last-child")
        self.assertEqual(page.texts(".outputs tbody .name")[-1], "present.29.key")
        page.type(".inputs input", "past.17")
        self.assertEqual(page.texts(".inputs [role=status]"), ["1 input, 4.0 KiB"])
