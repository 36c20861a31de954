"""What the tests of the HTML report share: one browser, and a page that must behave."""

from pathlib import Path
from typing import Any, ClassVar

from support.build import model_of_weights, tensor
from support.case import Case
from support.chromium import Chromium

TREEMAP = "#treemap canvas"
CHART = "#activations canvas"
TRAIL = ".trail button"
NAMES = "#weights tbody td:first-child"
STATUS = "#weights [role=status]"
PHONE = {"width": 390, "height": 844, "touch": True}
CUT_CELLS = """[...document.querySelectorAll("td, td bdi, th button")].filter(e => {
    const box = e.getBoundingClientRect(), table = e.closest(".scroll").getBoundingClientRect();
    return box.right > table.right + 1 || e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1;
}).map(e => e.textContent)"""

TWO_BLOCKS = model_of_weights(
    tensor("encoder.layers.10.weight", "float32[1000]"),
    tensor("encoder.layers.9.weight", "float32[500]"),
    tensor("head.weight", "int8[1200]"),
    tensor("head.bias", "int8[800]"),
)


class PageCase(Case):
    browser: ClassVar[Chromium]

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def open(self, contents: bytes | str | Path, *arguments: str, **options: Any) -> Chromium:
        path = self.write("model.onnx", contents) if isinstance(contents, bytes) else contents
        self.page = self.folder / self.write("page.html", self.cli("size", path, *arguments, "--format", "html").stdout)
        self.browser.open(self.page, **options)
        return self.browser

    def tearDown(self) -> None:
        """No page throws, breaks its security policy, or asks for anything but itself."""
        browser = self.browser
        self.assertIsNone(browser.evaluate("window.ran"))
        self.assertEqual(browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual([log for log in browser.seen("Log.entryAdded") if log["entry"]["level"] == "error"], [])
        requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
        self.assertEqual(requests, [self.page.as_uri()])

    def has_focus(self, selector: str) -> bool:
        return bool(self.browser.on(selector, "e === document.activeElement"))

    def tab_to(self, selector: str) -> None:
        for _ in range(60):
            self.browser.press("Tab")
            if self.has_focus(selector):
                return
        self.fail(f"Tab does not reach {selector}")
