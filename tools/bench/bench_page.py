"""The HTML report of 20,000 weights: processor time of the browser's main thread, to open it and for each action."""

import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from common import machine, program
from common.tally import Tally
from support.build import model_of_weights, tensor_header
from support.chromium import Chromium

WEIGHTS = 20_000
RUNS = 5
OPEN_LIMIT_MS = 1000
ACTION_LIMIT_MS = 250


def write_page(folder: Path) -> Path:
    names = (f"model.layers.{i // 500}.experts.{i // 5 % 100}.proj_{i % 5}.weight" for i in range(WEIGHTS))
    weights = (tensor_header(name, f"float16[64,{1 + i * 7919 % 512}]") for i, name in enumerate(names))
    (folder / "model.onnx").write_bytes(model_of_weights(*weights))
    program.run("size", "model.onnx", "--output", "html=page.html", cwd=folder)
    return folder / "page.html"


def busy_ms(browser: Chromium) -> float:
    """Since the page was opened."""
    metrics = {metric["name"]: metric["value"] for metric in browser.call("Performance.getMetrics")["metrics"]}
    return float(metrics["TaskDuration"]) * 1000


def measure(browser: Chromium, page: Path) -> dict[str, float]:
    actions: dict[str, Callable[[], object]] = {
        "sort by name": lambda: browser.click("#weights th button"),
        "filter": lambda: browser.type("#weights input", "experts.7"),
        "regroup": lambda: browser.choose("#treemap select", "by dtype"),
        "hover": lambda: browser.hover("#treemap canvas"),
    }
    browser.open(page)
    times = {"open": busy_ms(browser)}
    for name, action in actions.items():
        before = busy_ms(browser)
        action()
        times[name] = busy_ms(browser) - before
    return times


def main() -> int:
    machine.install_debian("chromium")
    browser = Chromium()
    try:
        browser.call("Performance.enable", timeDomain="threadTicks")
        with machine.scratch_folder() as scratch:
            page = write_page(Path(scratch))
            runs = [measure(browser, page) for _ in range(RUNS)]
    finally:
        browser.close()
    tally = Tally()
    for name in runs[0]:
        limit = OPEN_LIMIT_MS if name == "open" else ACTION_LIMIT_MS
        tally.at_most(statistics.median(run[name] for run in runs), limit, f"{name}, ms")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
