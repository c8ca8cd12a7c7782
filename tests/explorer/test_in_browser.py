"""Pages of hostile, empty and many papers, and pages in unusual frames."""

import csv
import io
from itertools import combinations

import pytest
from playwright.sync_api import expect

from kg.explorer import View, render
from tests.catalogs import paper, selection_of
from tests.explorer.browser import until
from tests.explorer.examples import PEOPLE, drawn, payload, selection

HOSTILE = "</script><img src=x onerror=alert(1)> href <!-- {{ 7 }}"


def hostile(node):
    if node.id == "paper/a":
        return {"label": HOSTILE, "text": HOSTILE + " LoRA", "url": "javascript:alert(1)"}
    if node.id.startswith("paper/"):
        return {"label": "=SUM(A1)"} if node.id == "paper/b" else {}
    return {"label": HOSTILE + node.id, "aliases": (HOSTILE,) * node.id.startswith("method/")}


def test_text_stays_text_everywhere(visit):
    tab = visit(render(selection(hostile), "all", title=HOSTILE))
    expect(tab.page.locator("h1")).to_have_text(HOSTILE)
    assert tab.page.title() == HOSTILE
    assert any(label["text"].startswith("</script><img") for label in tab.labels())
    tab.page.mouse.move(*tab.place_of(HOSTILE))
    expect(tab.page.get_by_role("tooltip")).to_contain_text(HOSTILE)
    tab.page.get_by_role("combobox", name="Search").fill("onerror")
    expect(tab.page.locator("#search [role=option]").first).to_contain_text(HOSTILE)

    cards = ["node=author/mira", "node=method/lora", "node=category/deep", "group=0", "path=author/mira+author/ben"]
    for fragment in ["tab=ranking", "tab=charts", "tab=filters", "colour=category", *cards, "node=paper/a"]:
        tab.go(fragment)
        expect(tab.panel).to_contain_text(HOSTILE)
        assert tab.page.locator("img, a:not([href^='#'])").count() == 0
    expect(tab.panel).to_contain_text("javascript:alert(1)")

    rows = csv.DictReader(io.StringIO(tab.download("Save the ranking as CSV").decode("utf-8-sig")))
    assert {row["name"] for row in rows} >= {HOSTILE, "'=SUM(A1)"}


def test_the_policy_stops_a_script_and_a_request_that_got_in(visit):
    tab = visit(View(render(selection()).html.replace("</body>", "<script>window.gotIn = true</script></body>")))
    assert tab.page.evaluate("window.gotIn") is None
    assert tab.page.evaluate("fetch('data:,x').then(() => 'fetched', () => 'refused')") == "refused"
    assert all("Content Security Policy" in error for error in tab.errors)
    tab.errors.clear()


def test_a_page_of_no_papers_explains_itself(visit):
    tab = visit(render(selection_of([])))
    for control in ("Ranking", "Charts", "Papers", "Filters", "Zoom in"):
        tab.press(control)
    expect(tab.page.locator("#empty")).to_contain_text("The graph holds no papers.")


def test_long_names_are_shortened_or_take_two_rows(visit):
    titles = ["Thin: Adapters for All", "“We paint clouds…” (Quorín & Venn)", "Why Noise Helps Those Who Wait"]
    titles += ["Position: Write Alone", "Position: Write More"]
    papers = {f"paper/{key}": title for key, title in zip("abcde", titles, strict=True)}
    labels = papers | {"author/oda": "Oda Voelk"}
    tab = visit(render(selection(lambda node: {"label": labels.get(node.id, node.label)}), "all", only=list(papers)))
    written = {label["text"] for label in tab.labels()}
    assert written >= {"Thin", "Quorín & Venn", "Why Noise Helps", "Those Who Wait", *titles[3:]}
    expect(tab.status).to_contain_text("5 papers · no links")
    tab.find("Völk")
    expect(tab.heading).to_have_text("Oda Voelk")


def test_a_page_made_around_someone_rings_them_and_offers_no_other_map(visit):
    tab = visit(render(selection(), around=["author/mira"], hops=2))
    assert [node["label"] for node in tab.live() if node["borderWidth"] > 1] == ["Mira Tarn"]
    expect(tab.page.locator("#networks")).to_be_hidden()


def assert_apart(labels):
    for a, b in combinations(labels, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_a_large_map_names_its_hubs_and_keeps_few_nodes_live(visit):
    papers = [paper(n, f"Hub{n % 12} Student{n // 2}-{n % 12} First{n} Second{n}") for n in range(400)]
    papers += [paper(f"bridge{n}", f"Hub{n} Hub{n + 1}") for n in range(11)]
    view = render(selection_of([*papers, paper("solo", "Hermit")]))
    tab = visit(view)
    expect(tab.status).to_contain_text("1,213 authors")
    overview = {label["text"] for label in tab.labels()}
    assert overview >= {f"Hub{n}" for n in range(12)}
    assert len(tab.live()) <= 200
    assert_apart(tab.labels())

    # A node that is only painted answers a click like a live one.
    assert "Hermit" not in tab.names()
    place, network = drawn(view)[0].index("author/Hermit"), payload(view)["networks"]["coauthors"]
    point = tab.page.evaluate("point => network.canvasToDOM(point)", {axis: network[axis][place] for axis in "xy"})
    tab.page.locator("#map").click(position=point)
    expect(tab.heading).to_have_text("Hermit")
    whole = tab.scale()
    tab.page.reload()
    assert tab.scale() == pytest.approx(whole)
    tab.page.keyboard.press("Escape")

    # Someone who is searched for stands in the middle, wherever their coauthors are.
    tab.find("Hub3")
    frame = tab.page.locator("#map").bounding_box()
    until(lambda: abs(tab.place_of("Hub3")[0] - frame["width"] / 2) < 2)
    tab.go("")

    for _ in range(3):
        tab.press("Zoom in")
    tab.wait_for_zoom()
    assert len({label["text"] for label in tab.labels()} - overview) > 20
    assert_apart(tab.labels())

    # An address holds the area in view, so a smaller screen shows all of a chain, and names its ends.
    tab.go("node=author/First0")
    tab.find("First3", "Find the shortest chain")
    tab.wait_for_zoom()
    tab.page.set_viewport_size({"width": 800, "height": 500})
    tab.page.reload()
    frame = tab.page.locator("#map").bounding_box()
    for name in tab.panel.locator(".chain .title").all_text_contents():
        x, y = tab.place_of(name)
        assert 0 < x < frame["width"]
        assert 0 < y - frame["y"] < frame["height"]
    assert {"First0", "First3"} <= {label["text"] for label in tab.labels()}

    # Without discs to hold them apart, no two communities in the key have one colour.
    tab.go("min=2")
    colours = tab.panel.locator(".key .swatch").evaluate_all("all => all.map((each) => each.style.background)")
    assert len(colours) == len(set(colours)) == 10


def test_on_a_narrow_dark_screen_the_map_stands_above_the_panel(visit):
    tab = visit(render(selection()), viewport={"width": 360, "height": 740}, color_scheme="dark")
    chart, panel = tab.page.locator("#map").bounding_box(), tab.panel.bounding_box()
    assert chart["width"] == tab.page.evaluate("document.documentElement.scrollWidth") == 360
    assert 300 < chart["height"] < panel["y"]
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    tab.page.get_by_role("combobox", name="Search").fill("noise")
    assert tab.page.locator("#search .suggestions").bounding_box()["width"] > 320

    tab.page.keyboard.press("Enter")
    tab.press("Enlarge the panel")
    assert tab.panel.bounding_box()["height"] > 450
    tab.press("Enlarge the panel")
    tab.go("category=category/efficiency&method=method/lora&from=2023")
    chooser, chips = tab.page.get_by_label("Map to show"), tab.page.locator("#chips").bounding_box()
    assert 60 < chooser.bounding_box()["width"] < chips["x"]
    chooser.select_option("methods")
    expect(tab.status).to_contain_text("2 methods")

    tab.page.set_viewport_size({"width": 700, "height": 360})
    assert tab.panel.bounding_box()["x"] > 350
    tab.page.set_viewport_size({"width": 1200, "height": 700})
    until(lambda: tab.page.locator("#map canvas").bounding_box()["width"] > 800)
    assert {label["text"] for label in tab.labels()} >= set(tab.names())


def test_it_works_in_a_viewer_that_adds_a_base(visit):
    tab = visit(View(render(selection()).html.replace("<head>", '<head><base href="https://example.org/files/">')))
    tab.find("zelia")
    expect(tab.heading).to_have_text("Zélia Quorín")


def test_it_works_inside_a_notebook_even_if_its_cell_starts_folded(visit):
    tab = visit(View(f'<meta charset="utf-8"><div hidden>{render(selection())._repr_html_()}</div>'))
    tab.page.evaluate("document.querySelector('div').hidden = false")
    frame = tab.page.frames[1]
    until(lambda: {label["text"] for label in frame.evaluate("written")} >= set(PEOPLE.values()))
    frame.get_by_role("combobox", name="Search").fill("zelia")
    tab.page.keyboard.press("Enter")
    frame.get_by_role("link", name="Thin Adapters").click()
    expect(frame.locator("#panel h2")).to_have_text("Thin Adapters")
    frame.get_by_role("button", name="Back").click()
    expect(frame.locator("#panel h2")).to_have_text("Zélia Quorín")
    assert "#" not in tab.page.url
