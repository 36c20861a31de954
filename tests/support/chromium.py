"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]
PATIENCE_SECONDS = 120
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
NEXT_PAINT = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def _pipe_on_known_descriptors(commands: int, answers: int) -> None:
    """Chromium reads descriptor 3 and writes 4."""
    for number, descriptor in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (commands, answers)], 3):
        os.dup2(descriptor, number)


class Chromium:
    """One tab. CHROMIUM names the program, if it is not `chromium` on PATH."""

    def __init__(self) -> None:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        if not program:
            raise RuntimeError("there is no chromium on PATH; install it, or set CHROMIUM")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self.to_browser = os.pipe()
        self.from_browser, answers = os.pipe()
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self.profile.name}", "about:blank"],
            stderr=subprocess.DEVNULL,
            close_fds=False,
            preexec_fn=lambda: _pipe_on_known_descriptors(commands, answers),  # noqa: PLW1509
        )
        os.close(commands)
        os.close(answers)
        self.unread = b""
        self.sent = 0
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        """Chromium ends when its pipe does."""
        os.close(self.to_browser)
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            os.close(self.from_browser)
            self.profile.cleanup()

    def _receive(self) -> Any:
        while b"\0" not in self.unread:
            ready, _, _ = select.select([self.from_browser], [], [], PATIENCE_SECONDS)
            if not ready or not (more := os.read(self.from_browser, 1 << 20)):
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def call(self, method: str, **params: object) -> Any:
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": params} | self.session
        os.write(self.to_browser, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self.sent:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def seen(self, method: str) -> list[Any]:
        """The parameters of each such event since the page was opened."""
        return [event["params"] for event in self.events if event.get("method") == method]

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['exceptionDetails']}")
        return answer["result"].get("value")

    def prefer(self, scheme: str) -> None:
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.evaluate(NEXT_PAINT)

    def open(
        self, page: Path, *, scheme: str = "light", width: int = 1280, height: int = 900, touch: bool = False
    ) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=touch)
        self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.prefer(scheme)
        self._load("Page.navigate", url=page.resolve().as_uri())

    def reload(self) -> None:
        self._load("Page.reload")

    def _load(self, method: str, **params: object) -> None:
        self.events.clear()
        self.call(method, **params)
        while not self.seen("Page.loadEventFired"):
            self.events.append(self._receive())
        self.evaluate(NEXT_PAINT)

    def back(self) -> None:
        """To an earlier fragment of the same page."""
        self.evaluate("new Promise(done => (addEventListener('hashchange', () => done()), history.back()))")
        self.evaluate(NEXT_PAINT)

    def texts(self, selector: str) -> Any:
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def on(self, selector: str, code: str) -> Any:
        """The value of an expression in which `e` is the first element that matches."""
        return self.evaluate(f"(e => ({code}))(document.querySelector({json.dumps(selector)}))")

    def _place(self, selector: str, across: float, down: float) -> dict[str, float]:
        box = self.on(selector, "e.scrollIntoView({block: 'center'}), e.getBoundingClientRect().toJSON()")
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def hover(self, selector: str, across: float = 0.5, down: float = 0.5) -> dict[str, float]:
        place = self._place(selector, across, down)
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **place)
        self.evaluate(NEXT_PAINT)
        return place

    def click(self, selector: str, across: float = 0.5, down: float = 0.5) -> None:
        place = self.hover(selector, across, down)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
        self.evaluate(NEXT_PAINT)

    def tap(self, selector: str, across: float = 0.5, down: float = 0.5) -> None:
        place = self._place(selector, across, down)
        self.evaluate(NEXT_PAINT)
        self.evaluate("void (window.tapped = new Promise(done => addEventListener('click', () => done(), true)))")
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.evaluate(f"tapped.then(() => {NEXT_PAINT})")

    def press(self, *keys: str) -> None:
        for key in keys:
            named = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key]}
            self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" if key == "Enter" else "", **named)
            self.call("Input.dispatchKeyEvent", type="keyUp", **named)
        self.evaluate(NEXT_PAINT)

    def type(self, selector: str, text: str) -> None:
        self.on(selector, "e.focus(), e.select()")
        self.call("Input.insertText", text=text)

    def choose(self, selector: str, choice: str) -> None:
        self.on(selector, f"e.value = {json.dumps(choice)}, e.dispatchEvent(new Event('change'))")

    def screenshot(self) -> bytes:
        """The window, as a PNG."""
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
