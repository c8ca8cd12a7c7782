"""What a person does in the page. The tests share one tab, as opening one is slow."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from kg.explorer import render
from kg.selection import Filters
from tests.explorer.browser import Visit, until
from tests.explorer.examples import LORA, PEOPLE, PROPOSAL, THIN, selection


@pytest.fixture(scope="module")
def shared_tab(browser, tmp_path_factory):
    return Visit(
        browser, render(selection()).save(tmp_path_factory.mktemp("page") / "page.html").as_uri(), offline=True
    )


@pytest.fixture
def tab(shared_tab):
    shared_tab.go("")
    yield shared_tab
    assert shared_tab.errors == []
    assert len({request.partition("#")[0] for request in shared_tab.requests}) == 1


def test_it_opens_with_a_title_counts_and_every_name(tab):
    expect(tab.page.locator("header")).to_contain_text("Example 5 papers · 5 authors · 4 categories · 2 methods")
    assert {label["text"] for label in tab.labels()} >= set(PEOPLE.values())
    assert (len(tab.live()), len(tab.live("edges"))) == (5, 3)


def test_switching_networks(tab):
    tab.press("Methods")
    assert tab.names() == ["LoRA", "ThinBridge"]
    tab.press("Categories")
    expect(tab.status).to_contain_text("3 categories · 2 links")
    tab.press("Whole graph")
    assert {node["shape"] for node in tab.live()} == {"dot", "square", "diamond", "hexagon"}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("QUORIN zel", "Zélia Quorín"),
        ("low rank adapt", "LoRA"),
        ("lowrank", "LoRA"),
        ("clouds", "Painting with Noise"),
        ("theo", "Theory"),
        ("aurelian noise", "Why Noise Helps"),
        ("Orsolia Ven", "Orsolya Venn"),
    ],
)
def test_search_finds_names_aliases_and_abstracts(tab, typed, found):
    tab.find(typed)
    expect(tab.heading).to_have_text(found)


def test_search_by_keyboard_alone(tab):
    tab.page.evaluate("document.activeElement.blur()")
    tab.page.keyboard.type("/noise")
    expect(tab.page.locator("#search [role=option] strong")).to_have_text(["Painting with Noise", "Why Noise Helps"])
    for key in ("ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.heading).to_have_text("Why Noise Helps")
    assert tab.focused() == "Why Noise Helps"
    tab.page.keyboard.type("/(.*")
    expect(tab.page.locator("#search")).to_contain_text("Nothing in this page matches “(.*”")


def test_the_keyboard_keeps_its_place_when_controls_are_replaced(tab):
    tab.go("tab=ranking&from=2023")
    tab.panel.get_by_role("link", name="Oda Velk").focus()
    expect(tab.page.locator("#pointer")).to_be_visible()
    tab.page.keyboard.press("Enter")
    expect(tab.heading).to_be_focused()
    tab.page.keyboard.press("Escape")
    assert tab.focused() == "Oda Velk"

    tab.page.keyboard.press("Enter")
    tab.page.get_by_label("Close the card").press("Enter")
    assert tab.focused() == "Oda Velk"
    tab.page.get_by_label("Remove: From 2023").press("Enter")
    expect(tab.page.locator("#map")).to_be_focused()


def test_cards_link_to_each_other_and_back_returns(tab):
    tab.page.mouse.click(*tab.place_of("Zélia Quorín"))
    expect(tab.panel.locator(".pairs li")).to_have_text(["Mira Tarn2 papers", "Orsolya Venn1 paper"])
    expect(tab.panel.get_by_role("row", name="PageRank")).to_contain_text("#1")

    tab.panel.get_by_role("link", name="Thin Adapters").click()
    expect(tab.panel.locator(".abstract mark")).to_have_text(["ThinBridge", "LoRA"])
    expect(tab.panel.locator("a[target]")).to_have_attribute("href", "https://example.org/thin")

    tab.panel.locator("mark a").first.click()
    expect(tab.panel.locator("section", has_text="Proposed in").locator("blockquote")).to_have_text(PROPOSAL)
    expect(tab.panel.get_by_label("2023: 1 paper")).to_be_visible()
    expect(tab.panel).to_contain_text("Most papers of 2025 have no abstract")

    tab.page.go_back()
    expect(tab.heading).to_have_text("Thin Adapters")
    tab.press("Back")
    expect(tab.heading).to_have_text("Zélia Quorín")


def test_an_edge_shows_its_papers(tab):
    (x1, y1), (x2, y2) = tab.place_of("Mira Tarn"), tab.place_of("Zélia Quorín")
    tab.page.mouse.click((x1 + x2) / 2, (y1 + y2) / 2)
    expect(tab.panel.locator("a.title")).to_have_text(["Thinner Adapters", "Thin Adapters"])
    tab.go("map=categories&edge=category/images+category/theory")
    (x1, y1), (x2, y2) = tab.place_of("Deep Learning · Images"), tab.place_of("Theory")
    tab.page.mouse.move((x1 + x2) / 2, (y1 + y2) / 2)
    expect(tab.page.get_by_role("tooltip")).to_contain_text("2 papers")
    expect(tab.panel.locator(".tags")).to_have_text("Orsolya Venn")
    expect(tab.panel.locator("a.title")).to_have_text(["Why Noise Helps", "Painting with Noise"])


def test_the_legend_leads_to_a_community(tab):
    tab.panel.locator(".key li", has_text="Zélia").get_by_role("link").click()
    expect(tab.panel.locator(".pairs a")).to_have_text(["Zélia Quorín", "Mira Tarn"])


def test_focus_and_expand(tab):
    tab.find("mira")
    tab.press("Focus on neighbours")
    assert tab.names() == ["Mira Tarn", "Zélia Quorín"]
    tab.find("zelia")
    tab.press("Add its neighbours")
    assert tab.names() == ["Mira Tarn", "Orsolya Venn", "Zélia Quorín"]
    tab.press("One step further")
    expect(tab.status).to_contain_text("4 of 5 authors")
    expect(tab.page.locator("#chips")).not_to_contain_text("One step further")
    tab.go("")
    tab.page.mouse.dblclick(*tab.place_of("Benedek Aurelian"))
    expect(tab.status).to_contain_text("2 of 5 authors")
    tab.page.mouse.dblclick(*tab.place_of("Benedek Aurelian"))
    expect(tab.page.locator(".chip").first).to_have_text("Around Benedek Aurelian")


def test_the_shortest_chain_has_a_paper_for_each_step(tab):
    tab.find("mira")
    tab.find("benedek", "Find the shortest chain")
    expect(tab.panel.locator(".chain .title")).to_have_text(
        [PEOPLE[key] for key in ("mira", "zelia", "orsolya", "ben")]
    )
    expect(tab.panel.locator(".chain p")).to_have_text(
        ["Thinner Adapters and 1 more", "Painting with Noise", "Why Noise Helps"]
    )
    tab.go("path=author/mira+author/oda")
    expect(tab.panel).to_contain_text("No chain of coauthors joins them.")


def test_a_chain_in_the_whole_graph_is_still_one_of_coauthors(tab):
    tab.go("map=all&path=author/mira+author/ben")
    expect(tab.panel).to_contain_text("3 steps")
    expect(tab.panel.locator(".chain p")).to_have_count(3)
    tab.go("map=all&path=author/ben+author/oda")  # who share only a category
    expect(tab.panel).to_contain_text("No chain of coauthors joins them.")


def test_filters_choose_papers(tab):
    tab.press("Filters")
    tab.panel.get_by_label("From year").select_option("2025")
    assert (len(tab.live()), len(tab.live("edges"))) == (5, 2)
    tab.panel.get_by_label("Category").select_option("category/deep")
    assert tab.names() == ["Mira Tarn", "Zélia Quorín"]
    tab.find("lora", "Method")
    expect(tab.page.locator("#empty")).to_contain_text("Nothing matches these filters")
    tab.press("Remove: From 2025")
    assert tab.names() == ["Mira Tarn", "Orsolya Venn", "Zélia Quorín"]
    tab.panel.get_by_label("Number of papers").select_option("2")
    assert tab.names() == ["Zélia Quorín"]


def test_a_chart_counts_papers_and_filters_the_map(tab):
    tab.press("Charts")
    expect(tab.panel.locator(".bars").first.locator("li")).to_have_text(["Deep Learning3", "Theory2"])
    tab.panel.get_by_title("Filter by Theory").click()
    assert tab.names() == ["Benedek Aurelian", "Oda Velk", "Orsolya Venn"]


def test_size_and_colour(tab):
    def by_name(key):
        return {node["label"].split()[0]: node[key] for node in tab.live()}

    assert by_name("size")["Mira"] > by_name("size")["Oda"]
    tab.panel.get_by_label("Size by").select_option("betweenness")
    assert by_name("size")["Mira"] == by_name("size")["Oda"] < by_name("size")["Orsolya"]
    for mode in ("category", "year"):
        tab.panel.get_by_label("Colour by").select_option(mode)
        assert by_name("color")["Benedek"] == by_name("color")["Oda"] != by_name("color")["Mira"]


def test_two_methods_in_the_filter_can_be_told_apart(tab):
    tab.press("Filters")
    tab.find("thinbridge", "Method")
    tab.find("lora", "Method")
    assert tab.names() == ["Mira Tarn", "Orsolya Venn", "Zélia Quorín"]
    tab.press("Legend")
    tab.panel.get_by_label("Colour by").select_option("method")
    expect(tab.panel.locator(".key li")).to_have_text(["Several2", "LoRA1"])
    tab.press("Remove: or LoRA")
    assert tab.names() == ["Mira Tarn", "Zélia Quorín"]


def test_a_page_made_for_two_methods_opens_coloured_by_them(visit):
    chosen = selection(filters=Filters.of(method=[LORA, THIN]))
    expect(visit(render(chosen)).panel.get_by_label("Colour by")).to_have_value("method")


def test_the_ranking_sorts_and_saves_what_is_shown(tab):
    tab.go("tab=ranking&category=category/deep")
    names = tab.panel.locator("tbody a")
    expect(names.first).to_have_text("Zélia Quorín")
    tab.press("Sort by Name")
    expect(tab.panel.locator("tbody td:first-child")).to_have_text(["3", "2", "1"])
    tab.press("Sort by Name")
    expect(names).to_have_text(["Zélia Quorín", "Orsolya Venn", "Mira Tarn"])
    rows = csv.DictReader(io.StringIO(tab.download("Save the ranking as CSV").decode("utf-8-sig")))
    assert [(row["name"], row["papers"], row["rank"]) for row in rows] == [
        ("Zélia Quorín", "3", "1"),
        ("Orsolya Venn", "1", "2"),
        ("Mira Tarn", "2", "3"),
    ]


def test_the_map_is_saved_as_a_picture(tab):
    whole = tab.download("Save the map as PNG")
    tab.go("from=1900&to=1900")
    assert whole.startswith(b"\x89PNG")
    assert len(whole) > 1.2 * len(tab.download("Save the map as PNG"))


def test_the_map_is_saved_as_a_drawing_whose_names_are_text(tab):
    tab.go("from=2024")
    drawing = ElementTree.fromstring(tab.download("Save the map as SVG"))
    texts = [each.text for each in drawing.iterfind(".//{*}text")]
    assert {"Example", *PEOPLE.values()} <= set(texts)
    assert "PageRank in the whole network" in " ".join(texts)
    assert len(drawing.findall(".//{*}g/{*}path[@stroke]")) >= 3


def test_a_double_click_means_what_its_first_click_met(tab):
    name = next(label for label in tab.labels() if label["text"] == "Benedek Aurelian")
    frame = tab.page.locator("#map").bounding_box()
    tab.page.mouse.move(frame["x"] + name["left"] + 3, frame["y"] + name["top"] + 3)
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.page.evaluate("network.moveTo({ position: { x: 5000, y: 5000 } })")  # the name is no longer there
    tab.page.wait_for_timeout(400)  # as on a busy machine
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    expect(tab.page.locator(".chip").first).to_have_text("Around Benedek Aurelian")


def test_with_the_card_of_one_line_open_another_takes_one_click(tab):
    tab.go("edge=author/mira+author/zelia")
    (x1, y1), (x2, y2) = tab.place_of("Orsolya Venn"), tab.place_of("Benedek Aurelian")
    tab.page.mouse.click((x1 + x2) / 2, (y1 + y2) / 2)
    expect(tab.panel.locator("a.title")).to_have_text(["Why Noise Helps"])


@pytest.mark.parametrize("fragment", ["focus=author/zelia", "node=author/mira"])
def test_a_search_brings_its_subject_into_view(tab, fragment):
    tab.go(f"{fragment}&at=9000,9000,100,100")
    tab.find("mira")
    until(lambda: "Mira Tarn" in {label["text"] for label in tab.labels()})


def test_the_charts_warn_of_years_without_abstracts(tab):
    tab.go("tab=charts")
    expect(tab.panel).to_contain_text("Most papers of 2025 have no abstract")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_passes_the_automated_checks_of_accessibility(tab, npm_file, theme):
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(npm_file("axe-core/axe.min.js").read_text(encoding="utf-8"))
    tabs = [f"tab={name}&from=2023" for name in ("legend", "ranking", "papers", "charts", "filters")]
    found = {}
    tab.page.emulate_media(color_scheme=theme)
    expect(tab.page.locator("html")).to_have_attribute("data-theme", theme)
    for fragment in [*tabs, "node=paper/a", "node=method/lora"]:
        tab.go(fragment)
        for each in tab.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)"):
            found |= {(each["id"], node["html"]): node["failureSummary"] for node in each["nodes"]}
    tab.page.emulate_media(color_scheme="light")
    assert not found, "\n".join(f"{key}: {why}" for key, why in found.items())


def test_the_wheel_zooms_on_the_pointer_by_as_much_as_it_turns(tab):
    before, place = tab.scale(), tab.place_of("Mira Tarn")
    tab.page.mouse.move(*place)
    tab.page.mouse.wheel(0, -2)  # as a trackpad sends by the dozen
    until(lambda: tab.scale() != before)
    assert 1 < tab.scale() / before < 1.01
    tab.page.mouse.wheel(0, -120)
    until(lambda: tab.scale() / before > 1.1)
    assert tab.place_of("Mira Tarn") == pytest.approx(place, abs=2)


def test_a_node_of_a_small_map_can_be_dragged(tab):
    (x, y), still = tab.place_of("Oda Velk"), tab.place_of("Mira Tarn")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 60, y, steps=4)
    tab.page.mouse.up()
    tab.panel.get_by_label("Colour by").select_option("year")
    assert tab.place_of("Oda Velk")[0] > x + 30
    assert tab.place_of("Mira Tarn") == still
    tab.press("Methods")  # and the next test finds the node back in its place


def test_a_reload_restores_the_view(tab):
    tab.press("Methods")
    tab.find("lora")
    tab.press("Zoom in")
    tab.wait_for_zoom()
    scale = tab.scale()
    tab.page.reload()
    expect(tab.heading).to_have_text("LoRA")
    assert tab.names() == ["LoRA", "ThinBridge"]
    assert tab.scale() == pytest.approx(scale, rel=1e-3)


@pytest.mark.parametrize(
    "fragment",
    ["map=constructor&size=toString&colour=x&tab=y&sort=z&at=1,x&hops=-1&min=many&%zz", "group=1e9", "edge=a+b"],
)
def test_a_garbled_address_still_draws(tab, fragment):
    tab.go(fragment)
    expect(tab.status).to_contain_text("5 authors")
    assert len(tab.labels()) >= 5


def test_the_theme_can_be_switched(tab):
    before = tab.live()[0]["color"]
    tab.press("Switch between light and dark")
    expect(tab.page.locator("#map")).to_have_css("background-color", re.compile(r"rgb\(\d\d, \d\d, \d\d\)"))
    assert tab.live()[0]["color"] != before
