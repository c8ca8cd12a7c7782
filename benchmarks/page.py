"""The explorer on ICLR 2024 in headless Chromium, against pyvis's default page for a 2,000-author part of it.

python -m benchmarks.page
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

import networkx as nx
from playwright.sync_api import Browser, Page, expect
from pyvis.network import Network

from benchmarks.common import DATA, compile_package, run_kg
from tests.explorer.browser import NAMES, chromium

CORPUS = DATA / "corpora" / "iclr2024.jsonl.gz"
PART = 2000
PATIENCE_SECONDS = 90
TYPED = ["bengio", "diffusion", "low rank adaptation", "we propose a"]

_PAINTED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
_USABLE = f"""async () => {{
  if (!network.body.data.nodes.length) throw new Error("nothing is drawn");
  {_PAINTED}
  return performance.now() / 1000;
}}"""
# Drags in a circle, one pointer event a frame: events sent from outside would measure Playwright instead.
_PAN = """async () => {
  const canvas = document.querySelector("#map canvas"), before = network.getViewPosition().x, frames = 150;
  const send = (type, turn) => canvas.dispatchEvent(new PointerEvent(type, {
    bubbles: true, pointerType: "mouse", buttons: 1,
    clientX: 500 + 150 * Math.cos(turn), clientY: 450 + 150 * Math.sin(turn),
  }));
  let drawn = 0;
  network.on("afterDrawing", () => drawn++);
  send("pointerdown", 0);
  const start = performance.now();
  for (let frame = 1; frame <= frames; frame++) {
    send("pointermove", frame / 16);
    await new Promise(requestAnimationFrame);
  }
  const rate = (1000 * Math.min(drawn, frames)) / (performance.now() - start);
  send("pointerup", frames / 16);
  if (network.getViewPosition().x === before) throw new Error("the map did not move");
  return rate;
}"""
_SEARCH = f"""async (text) => {{
  const field = document.querySelector("#search input"), start = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input"));
  if (!document.querySelector("#search [role=option]")) throw new Error("nothing was found");
  {_PAINTED}
  return performance.now() - start;
}}"""


def default_page(file: Path) -> Path:
    """The coauthors of the corpus's first papers, as `from_nx` draws them."""
    coauthors = nx.Graph()
    with gzip.open(CORPUS, "rt", encoding="utf-8") as lines:
        for paper in map(json.loads, lines):
            coauthors.add_nodes_from(paper["authors"])
            coauthors.add_edges_from(combinations(paper["authors"], 2))
    network = Network(cdn_resources="in_line")
    network.from_nx(coauthors.subgraph(list(coauthors)[:PART]).copy())
    file.write_text(network.generate_html(), encoding="utf-8")
    return file


def new_tab(browser: Browser) -> Page:
    tab = browser.new_page(viewport={"width": 1440, "height": 900}, offline=True)
    tab.route("http*://**", lambda route: route.abort())  # pyvis's own page asks for Bootstrap
    return tab


def seconds_to_open(browser: Browser, file: Path) -> float:
    """From the start of navigation to the first frame in which the map is drawn and answers."""
    with new_tab(browser) as tab:
        tab.goto(file.as_uri())
        return tab.evaluate(_USABLE)


def seconds_to_settle(browser: Browser, file: Path) -> float | None:
    """Until pyvis's progress bar is full, before which it shows nothing. None if that takes too long."""
    tab, start = new_tab(browser), time.perf_counter()
    tab.goto(file.as_uri(), wait_until="commit")
    # Only a page that runs has a canvas, so a broken one is not taken for a slow one.
    expect(tab.locator("canvas")).to_be_attached(timeout=PATIENCE_SECONDS * 1000)
    try:
        expect(tab.locator("#text")).to_have_text("100%", timeout=PATIENCE_SECONDS * 1000)
    except AssertionError:
        return None
    return time.perf_counter() - start


def report_use(browser: Browser, file: Path) -> None:
    with new_tab(browser) as tab:
        for name, fragment in {"coauthors": "", "zoomed in": "at=0,0,0.3", "whole graph": "map=all"}.items():
            tab.goto(f"{file.as_uri()}#{fragment}")
            tab.wait_for_timeout(1000)
            print(f"panning, {name}: {tab.evaluate(_PAN):.0f} frames a second")
        tab.wait_for_timeout(1000)
        keys = [tab.evaluate(_SEARCH, text[:end]) for text in TYPED for end in range(1, len(text) + 1)]
        print(f"search, over {len(keys)} keys: median {statistics.median(keys):.0f} ms, slowest {max(keys):.0f} ms")


def main() -> None:
    executable = next(filter(None, map(shutil.which, NAMES)), None) or sys.exit("needs chromium on PATH")
    compile_package()
    with tempfile.TemporaryDirectory() as name, chromium(executable) as browser:
        folder = Path(name)
        graph, page = folder / "iclr.kg", folder / "iclr.html"
        run_kg(graph, "build", CORPUS)
        written = run_kg(graph, "view", "-o", page)
        print(f"written in {written.seconds:.1f} s, {page.stat().st_size / 1e6:.1f} MB")
        usable = statistics.median(seconds_to_open(browser, page) for _ in range(3))
        print(f"usable after {usable:.2f} s (median of 3)")
        report_use(browser, page)
        settled = seconds_to_settle(browser, default_page(folder / "default.html"))
        bound, seconds = ("", settled) if settled else ("over ", PATIENCE_SECONDS)
        ratio = f"{bound}{seconds / usable:.0f} times as long"
        print(f"pyvis's default page of {PART:,} authors: {bound}{seconds:.0f} s, {ratio}")


if __name__ == "__main__":
    main()
