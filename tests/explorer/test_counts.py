"""The page's numbers and queries against the Python API, under seeded random filters."""

import csv
import io
import random
from collections import Counter
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kg.explorer import contents, parts, render
from tests.catalogs import paper, selection_of
from tests.explorer.browser import Visit

FAMILIES = ["Tarn", "Venn", "Velk", "Quorin", "Aurel", "Brisk", "Dovan", "Elwick", "Farrow", "Gault", "Hesper", "Ilvis"]
PEOPLE = [f"{given} {family}" for given in ("Mira", "Oda", "Ben") for family in FAMILIES]
CATEGORIES = ["Learning · Vision", "Learning · Language", "Learning", "Theory · Games", "Robotics"]
METHODS = ["LoRA", "a Transformer", "a Vision Transformer", "a diffusion model", "a latent diffusion model", "k-means"]
KEYWORDS = ["ferns", "spores", "mosses", "lichens", "peat"]
MAPS = {"coauthors": "authors", "methods": "methods", "categories": "categories", "keywords": "keywords"}

# Each section of the panel: its title, its count, and its query.
SECTIONS = """() => [...document.querySelectorAll("#panel section")].flatMap((section) => {
  const [count, button] = [section.querySelector("h3 .count"), section.querySelector(".query")];
  if (!count || !button) return [];
  button.click();
  const dialog = document.querySelector("dialog"), query = dialog.querySelector("textarea").value;
  dialog.remove();
  return [[section.querySelector("h3").firstChild.textContent, Number(count.textContent), query]];
})"""


def made_up(number, chance):
    used = chance.sample(METHODS, 2)
    claim = f"We propose Fern{number}Net, a new method that builds on {used[0]}. " * (number % 5 == 0)
    return {
        "title": f"Study {number} of {chance.choice(KEYWORDS)}",
        "authors": chance.sample(PEOPLE, chance.randint(1, 4)),
        "abstract": f"{claim}We train {used[0]} with {used[1]} on ImageNet for image classification.",
        "categories": chance.sample(CATEGORIES, chance.randint(1, 2)),
        "keywords": chance.sample(KEYWORDS, 2),
        "year": chance.randint(2021, 2024),
        "status": ["read", "to read & rate", "skipped"][number % 3],
        "retracted": number == 7,
    }


@pytest.fixture(scope="module")
def graph(make_graph):
    chance = random.Random(3)
    return make_graph([made_up(number, chance) for number in range(60)], keep="status")


@pytest.fixture(scope="module")
def tab(browser, graph, tmp_path_factory):
    """A page past the limit on nodes: it draws four of each map's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "MAX_NODES", 4)
        file = graph.view().save(tmp_path_factory.mktemp("page") / "page.html")
    opened = Visit(browser, file.as_uri(), offline=True, viewport={"width": 900, "height": 500})
    yield opened
    assert opened.errors == []


def node(graph, name, kind):
    return f"{kind}/{graph.show(name, kind=kind).iri.rpartition('/')[2]}"


def random_filters(graph, seed):
    """The same filters, as the API and as the page's address take them."""
    chance = random.Random(seed)
    choices = {"category": ["Learning", "Games"], "method": ["Transformer", "diffusion model"], "keyword": KEYWORDS}
    filters = {kind: chance.sample(choices[kind], chance.randint(1, 2)) for kind in chance.sample([*choices], seed % 3)}
    state = {kind: " ".join(node(graph, name, kind) for name in names) for kind, names in filters.items()}
    first, last = chance.randint(2021, 2022), chance.randint(2023, 2024)
    return filters | {"year": (first, last)}, state | {"from": first, "to": last}


def saved_ranking(tab):
    return list(csv.DictReader(io.StringIO(tab.download("Save the ranking as CSV").decode("utf-8-sig"))))


@pytest.mark.parametrize(("seed", "network"), list(enumerate([*MAPS, "coauthors"], 1)))
def test_rankings_links_and_charts_are_those_of_the_chosen_papers(tab, graph, seed, network):
    filters, state = random_filters(graph, seed)
    tab.go(urlencode(state | {"map": network, "within": "filters", "tab": "charts"}))
    rows = saved_ranking(tab)
    assert len(rows) > 3
    for measure in ("papers", "degree", "strength", "pagerank"):
        expected = {row.iri: row.score for row in graph.rank(MAPS[network], measure, None, **filters)}
        assert {row["iri"]: float(row[measure]) for row in rows} == pytest.approx(expected, rel=1e-4)
    assert f" {graph.to_networkx(network, **filters).number_of_edges()} link" in tab.status.text_content()
    assert f"Counted over {len(graph.rank('papers', top=None, **filters))} papers." in tab.panel.text_content()


def test_a_filtered_ranking_says_which_network_its_centrality_is_of(tab, graph):
    tab.go("from=2024&tab=ranking")
    whole = {row.iri: row.score for row in graph.rank(top=None)}
    rows = saved_ranking(tab)
    assert [float(row["pagerank"]) for row in rows] == pytest.approx([whole[row["iri"]] for row in rows], rel=1e-3)
    assert "centrality is that of the whole network" in rows[0]["note"]
    expect(tab.status).to_contain_text("sized by PageRank in the whole network")


def test_a_card_counts_as_the_command_does(tab, graph):
    filters, state = random_filters(graph, 4)
    name = graph.rank(by="papers", **filters)[0].name
    tab.go(urlencode(state | {"node": node(graph, name, "author")}))
    counts, totals = (
        {title: count for title, count, _ in tab.page.evaluate(SECTIONS)},
        graph.show(name, **filters).totals,
    )
    for key in ("papers", "coauthors", "methods", "categories"):
        assert counts[key.capitalize()] == totals[key]


@pytest.mark.parametrize(
    "subject", [("Learning", "category"), ("Transformer", "method"), ("Fern10Net", "method"), ("peat", "keyword"), None]
)
def test_each_section_has_as_many_rows_as_its_query(tab, graph, subject):
    state = (
        {"node": node(graph, *subject)}
        if subject
        else {"tab": "charts", "method": node(graph, "Transformer", "method")}
    )
    tab.go(urlencode(state if subject and "Fern" in subject[0] else state | {"from": 2022}))
    sections = tab.page.evaluate(SECTIONS)
    assert len(sections) > 3
    for title, count, query in sections:
        rows = graph.query(query)
        ends = {(row.source, row.method) for row in rows} if "source" in rows.columns else rows
        assert (title, len(ends)) == (title, count)


def test_a_second_bar_narrows_and_a_year_on_a_card_keeps_its_method(tab, graph):
    tab.go("tab=charts")
    for keyword in ("peat", "ferns"):
        tab.panel.get_by_title(f"Filter by {keyword}").click()
    having = Counter(row.iri for name in ("peat", "ferns") for row in graph.rank("papers", top=None, keyword=name))
    expect(tab.panel).to_contain_text(f"Counted over {list(having.values()).count(2)} papers.")
    tab.go(f"node={node(graph, 'LoRA', 'method')}")
    tab.panel.get_by_label("2023:").click()
    expect(tab.page.locator(".chip")).to_have_text(["LoRA", "2023"])


def test_a_kept_column_filters_and_colours(tab, graph):
    tab.go("tab=filters")
    tab.panel.get_by_label("Status").select_option("to read & rate")
    expect(tab.panel).to_contain_text("20 of 60 papers chosen")
    expected = graph.rank(by="papers", top=None, where={"status": "to read & rate"})
    assert {row["iri"]: int(row["papers"]) for row in saved_ranking(tab)} == {row.iri: row.score for row in expected}
    tab.press("SPARQL for the chosen papers")
    assert len(graph.query(tab.page.get_by_label("SPARQL query").input_value())) == 20
    tab.press("Close")
    tab.press("Legend")
    tab.panel.get_by_label("Colour by").select_option(label="Status")
    expect(tab.panel.locator(".key li")).to_have_text([f"to read & rate{len(expected)}"])


def test_a_retracted_paper_is_marked_and_a_claim_has_its_sentence_and_arrow(tab, graph, visit):
    tab.go("tab=papers&where=retracted%3Dyes")
    expect(tab.panel.locator("tbody th")).to_contain_text(["RetractedStudy 7 of"])
    tab.go(f"map=lineage&focus={node(graph, 'Fern10Net', 'method')}&node={node(graph, 'Fern10Net', 'method')}")
    claim = tab.panel.locator("section", has_text="Builds on").locator("blockquote").last
    expect(claim).to_contain_text("a new method that builds on")
    expect(claim).to_contain_text("Claimed in Study 10")
    tab = visit(graph.view("lineage"))
    edges = {(edge["from"], edge["to"]) for edge in tab.live("edges") if edge["arrows"]["to"]["enabled"]}
    stated = graph.query("SELECT * { ?new kg:buildsOn ?old }")
    assert edges
    assert edges == {tuple("method/" + iri.rpartition("/")[2] for iri in (row.new, row.old)) for row in stated}


def test_a_community_keeps_its_size_in_a_focus(tab, graph):
    leader = graph.show(graph.rank()[0].name)
    size = next(row.size for row in graph.communities(top=None) if row.community == leader.community)
    tab.go(f"focus={node(graph, leader.name, 'author')}&node={node(graph, leader.name, 'author')}")
    expect(tab.status).to_contain_text(f"{leader.totals['coauthors'] + 1} of {len(graph.rank(top=None))} authors")
    tab.panel.locator(".card-heading a").click()
    expect(tab.panel.locator(".card-heading")).to_contain_text(f"{size} authors")


def test_the_chosen_papers_are_saved_as_the_command_saves_them(tab, graph, tmp_path):
    tab.go("tab=papers&from=2024")
    graph.export(tmp_path / "papers.bib", year=2024)
    exported = (tmp_path / "papers.bib").read_text(encoding="utf-8")
    saved = tab.download("Save as BibTeX").decode()
    expected = [line.rstrip(",") for line in exported.splitlines() if line and not line.startswith(("  abstract", "%"))]
    assert sorted(line.rstrip(",") for line in saved.splitlines() if line) == sorted(expected)


def test_a_page_says_in_place_what_it_cannot_count(visit, monkeypatch):
    monkeypatch.setattr(contents, "MAX_PAPERS", 4)
    monkeypatch.setattr(contents, "CUT_PAPERS", 3)
    crowd = paper("crowd", " ".join(f"p{n}" for n in range(201)), year=2024)
    papers = [crowd, *(paper(n, f"a{n} b", year=2020 + n) for n in range(5))]
    tab = visit(render(selection_of(papers), only=[f"author/{name}" for name in ("b", "p1", "p2", "p3")]))
    for panel in ("ranking", "papers", "charts", "filters"):
        tab.go(f"tab={panel}&from=2020")
        expect(tab.panel).to_contain_text("Counted over the 3 of 6 papers that this page has room for.")
    tab.go("node=author/p1")
    expect(tab.panel).to_contain_text("Coauthors0")
    expect(tab.panel).to_contain_text("Not counted: 1 paper of over 200 authors.")
