"""Remakes the pictures in docs/images from the bundled example: `python -m scripts.screenshot`."""

import shutil
import sys
import tempfile
from pathlib import Path

import kg
from kg.demo import build_demo
from tests.explorer.browser import NAMES, Visit, chromium

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
WINDOW = {"width": 1440, "height": 860}


def main() -> None:
    executable = next(filter(None, map(shutil.which, NAMES)), None) or sys.exit("needs chromium on PATH")
    with tempfile.TemporaryDirectory() as name, chromium(executable) as browser:
        graph = build_demo(kg.KnowledgeGraph(Path(name) / "demo.kg"))
        address = graph.view().save(Path(name) / "demo.html").as_uri()
        Visit(browser, address, viewport=WINDOW, device_scale_factor=1.5).page.screenshot(path=IMAGES / "explorer.png")

        tab = Visit(browser, f"{address}#map=methods", viewport=WINDOW, color_scheme="dark")
        tab.find("LoRA")
        tab.press("Focus on neighbours")
        tab.page.mouse.move(0, 0)
        tab.page.screenshot(path=IMAGES / "method-card.png")


if __name__ == "__main__":
    main()
