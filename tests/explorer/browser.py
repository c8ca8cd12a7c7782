"""Drives the explorer in Chromium as a person would. The benchmark and the screenshot script use it too."""

import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["background-networking", "component-update", "sync", "quic"]

# Notes where the map's canvas writes text in its latest frame.
_WATCH_TEXT = """
const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
window.written = [];
CanvasRenderingContext2D.prototype.clearRect = function (...given) {
  if (this.canvas.isConnected) window.written = [];
  clearRect.apply(this, given);
};
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
  const size = this.measureText(text);
  if (this.canvas.isConnected) window.written.push({
    text, x, y, left: x - size.actualBoundingBoxLeft, right: x + size.actualBoundingBoxRight,
    top: y - size.actualBoundingBoxAscent, bottom: y + size.actualBoundingBoxDescent,
  });
  fillText.call(this, text, x, y, ...rest);
};
"""


@contextmanager
def chromium(executable):
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in _QUIET)]
        yield playwright.chromium.launch(executable_path=executable, args=flags)


def until(condition, seconds=30):
    """The first true value of `condition`. Playwright's own polling needs eval, which the page forbids."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Visit:
    """One tab, with a record of its errors and requests."""

    def __init__(self, browser, address, **options):
        options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | options
        self.page = browser.new_page(**options)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(_WATCH_TEXT)
        self.page.goto(address)
        self.panel, self.status = self.page.locator("#panel"), self.page.locator("#status")
        self.heading = self.panel.locator("h2")

    def go(self, fragment):
        self.page.goto(self.page.url.partition("#")[0] + "#" + fragment)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def find(self, text, field="Search"):
        self.page.get_by_role("combobox", name=field).fill(text)
        self.page.keyboard.press("Enter")

    def focused(self):
        """The name of the control that has the keyboard's focus."""
        return self.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")

    def scale(self):
        return self.page.evaluate("network.getScale()")

    def wait_for_zoom(self):
        until(lambda: "at=" in self.page.evaluate("location.hash"))

    def labels(self):
        return self.page.evaluate("written")

    def live(self, what="nodes"):
        return self.page.evaluate("what => network.body.data[what].get()", what)

    def names(self):
        return sorted(node["label"] for node in self.live())

    def place_of(self, name):
        """Where a live node is in the window."""
        (node,) = (node["id"] for node in self.live() if node["label"] == name)
        point = self.page.evaluate("id => network.canvasToDOM(network.getPosition(id))", node)
        frame = self.page.locator("#map").bounding_box()
        return frame["x"] + point["x"], frame["y"] + point["y"]

    def download(self, name):
        with self.page.expect_download() as saved:
            self.press(name)
        return saved.value.path().read_bytes()
