"""The list of models, on a page of several."""

from support.build import model_of_weights, tensor
from support.case import CASES
from support.page_case import PHONE, PageCase

LINKS = "#models tbody a"
TOTAL_WEIGHTS = "#models tfoot [data-label=Weights]"
ODD_PATH = "zoo/c #1 & 100%+é.onnx"


class Models(PageCase):
    def open_zoo(self, **options):
        for path, size in [("zoo/b10.onnx", 100), ("zoo/b9.onnx", 300), (ODD_PATH, 200)]:
            self.write(path, model_of_weights(tensor("w", f"int8[{size}]")))
        self.write("zoo/a.onnx", model_of_weights(tensor("w", "int8[500]"))[:200])
        return self.open("zoo", **options)

    def test_a_model_that_cannot_be_read_has_a_row_with_the_reason(self):
        page = self.open_zoo()
        self.assertRegex(page.texts("#models tbody tr")[0], "^zoo/a.onnxunreadable: truncated at byte 200")
        self.assertEqual(page.texts("#models [role=status]"), ["4 models, 1 unreadable and not in the total"])
        self.assertNotEqual(page.texts("h1"), ["zoo/a.onnx"])
        page.click(LINKS)
        self.assertRegex(page.texts("main")[0], "^Cannot be read: truncated at byte 200")

    def test_so_does_the_only_model(self):
        self.assertRegex(self.open(b"").texts("main")[0], "^Cannot be read: .*empty")

    def test_the_list_sorts_filters_and_adds_up(self):
        page = self.open_zoo()
        self.assertEqual(page.texts(TOTAL_WEIGHTS), ["600 B"])
        page.click("#models th:nth-child(3) button")
        self.assertEqual(page.texts(LINKS), ["zoo/b9.onnx", ODD_PATH, "zoo/b10.onnx", "zoo/a.onnx"])
        page.click("#models th button")
        page.type("#models input", "zoo/b")
        self.assertEqual(page.texts(LINKS), ["zoo/b9.onnx", "zoo/b10.onnx"])
        self.assertEqual(page.texts(TOTAL_WEIGHTS), ["400 B"])

    def test_reload_and_back_keep_the_chosen_model(self):
        page = self.open_zoo()
        first = page.texts("h1")
        page.click("#models tr:nth-child(4) a")
        page.click("#models tr:nth-child(1) a")
        page.back()
        self.assertEqual(page.texts("#models [aria-current], h1"), [ODD_PATH] * 2)
        page.reload()
        self.assertEqual(page.texts("#models [aria-current], h1"), [ODD_PATH] * 2)
        page.back()
        self.assertEqual(page.texts("h1"), first)

    def test_the_keyboard_chooses_a_model_and_keeps_its_place(self):
        page = self.open_zoo()
        self.tab_to("#models tr:nth-child(4) a")
        page.press("Enter")
        self.assertEqual(page.texts("h1"), [ODD_PATH])
        self.assertTrue(self.has_focus("#models tr:nth-child(4) a"))

    def test_a_long_path_is_shown_whole_and_a_tap_brings_its_report_into_view(self):
        for number in range(10):
            self.write(f"zoo/{'a_long_folder_' * 12}/model-{number}.onnx", model_of_weights())
        for options in ({}, PHONE):
            page = self.open("zoo", **options)
            within = "[...e.getClientRects()].every(r => r.left >= 0 && r.right <= innerWidth)"
            self.assertTrue(page.on(LINKS, within))
        page.tap("#models tr:nth-child(2) a", 0.2)
        self.assertRegex(page.texts("h1")[0], "model-1.onnx$")
        self.assertTrue(page.on("h1", "e.getBoundingClientRect().bottom <= innerHeight"))

    def test_each_of_many_models_can_be_chosen_faulty_ones_included(self):
        page = self.open(CASES, "--as", "int8")
        paths = []
        while not paths or page.on("#models .pager button:last-child", "e.ariaDisabled") == "false":
            if paths:
                page.click("#models .pager button:last-child")
            for row, path in enumerate(page.texts(LINKS), 1):
                page.on(f"#models tr:nth-child({row}) a", "e.click()")
                page.hover("main")
                self.assertEqual(page.texts("h1"), [path])
                if "shape-count-overflow" in path:
                    self.assertIn("overflows", page.texts(".warning")[0])
                paths.append(path)
        self.assertEqual(len(paths), len(list(CASES.rglob("*.onnx"))))
        page.reload()
        self.assertEqual(page.texts("#models [aria-current]"), paths[-1:])
