"""The query console, against a real `kg serve`."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.explorer.browser import Visit, until
from tests.papers import PAPERS, write_papers

BYLINES = 'SELECT ?paper ?author { ?paper dcterms:creator ?author ; rdfs:label "Thin Adapters" } ORDER BY ?author'


@pytest.fixture(scope="module")
def graph(make_graph):
    return make_graph(PAPERS)


@pytest.fixture(scope="module")
def shared_tab(browser, graph):
    command = [sys.executable, "-m", "kg", "serve", "--port", "0", "-g", graph.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://127[\d.:]+/", line)))
            tab = Visit(browser, address)
            tab.press("SPARQL")
            yield tab
            assert all(request.startswith(address) for request in tab.requests)
        finally:
            server.terminate()


@pytest.fixture
def tab(shared_tab):
    expect(shared_tab.page.get_by_role("button", name="Run", exact=True)).to_be_visible()
    yield shared_tab
    assert [error for error in shared_tab.errors if "400" not in error] == []


def ask(tab, query):
    tab.page.get_by_label("SPARQL query").fill(query)
    tab.page.keyboard.press("Control+Enter")
    return tab.page.locator(".results")


def test_results_link_to_cards_and_can_be_saved_and_drawn(tab):
    results = ask(tab, BYLINES)
    expect(results.locator("td")).to_have_text(["Thin Adapters", "Mira Tarn", "Thin Adapters", "Zélia Quorín"])
    results.get_by_role("link", name="Mira Tarn").click()
    expect(tab.heading).to_have_text("Mira Tarn")
    header, first, _ = tab.download("Download CSV").decode().splitlines()
    assert header == "\ufeffpaper,author,paper_name,author_name"
    assert first.endswith(",Thin Adapters,Mira Tarn")

    tab.press("Draw this result")
    assert tab.names() == ["Mira Tarn", "Thin Adapters", "Zélia Quorín"]
    assert len(tab.live("edges")) == 2
    expect(ask(tab, "SELECT ?method { ?method a kg:Method }").locator("th")).to_have_text(["method"])  # not drawn
    tab.page.reload()
    until(lambda: tab.names() == ["Mira Tarn", "Thin Adapters", "Zélia Quorín"])


def test_people_alone_are_drawn_as_coauthors(tab):
    expect(ask(tab, "SELECT ?author { ?author a kg:Author }").locator("td")).to_have_count(5)
    tab.press("Draw this result")
    expect(tab.status).to_contain_text("5 authors · 3 links")


def test_a_drawn_result_charts_its_own_papers(tab):
    expect(ask(tab, BYLINES).locator("td")).to_have_count(4)
    tab.press("Draw this result")
    tab.press("Charts")
    expect(tab.panel).to_contain_text("Counted over 1 paper in the query's result.")


def test_categories_alone_are_linked_as_on_their_map(tab):
    tab.press("Categories")
    edges = {edge["id"] for edge in tab.live("edges")}
    expect(ask(tab, "SELECT DISTINCT ?c { ?p dcterms:subject ?c } ORDER BY ?c").locator("th")).to_have_text(["c"])
    tab.press("Draw this result")
    assert {edge["id"] for edge in tab.live("edges")} == edges != set()


def test_the_other_query_forms(tab):
    expect(ask(tab, "ASK { ?paper kg:year 2023 }").locator("td")).to_have_text(["true"])
    results = ask(tab, r'CONSTRUCT { ?p rdfs:comment "<b>é</b> \"x\" \\" } { ?p kg:year 2023 }')
    expect(results.locator("td")).to_have_text(["Thin Adapters", "rdfs:comment", '<b>é</b> "x" \\'])
    assert "é" in tab.download("Download Turtle").decode()


def test_an_error_is_shown_in_place(tab):
    expect(ask(tab, "SELECT * {\n  ?s ?p ?o\n  ]] }").get_by_role("alert")).to_contain_text("line 3")
    before = tab.page.evaluate("document.querySelector('.editor .error').previousSibling.textContent")
    assert before.count("\n") == 2


def test_prefixes_and_terms_are_completed(tab):
    editor = tab.page.get_by_label("SPARQL query")
    editor.fill("ASK { ?p ")
    editor.press_sequentially("dct\ncrea\n ?a ; kg:propo\n")
    expect(editor).to_have_value("ASK { ?p dcterms:creator ?a ; kg:proposes")


def test_an_example_runs_when_chosen(tab):
    examples = tab.page.get_by_label("Examples")
    (query,) = examples.select_option(index=1)
    expect(tab.page.get_by_label("SPARQL query")).to_have_value(query)
    expect(tab.page.locator(".results table")).to_be_visible()
    ask(tab, "ASK {}")
    expect(examples).to_have_value("")


def test_a_name_completes_to_its_node_and_tab_accepts(tab):
    editor = tab.page.get_by_label("SPARQL query")
    editor.fill("SELECT ?paper WHERE { ?paper kg:")
    offered = tab.page.locator(".editor [role=option] strong").all_text_contents()
    assert "kg:mentions" in offered[:3]
    assert len(offered) > 50
    for typed in ("ment", " lora", " ; creator", " mira ta"):
        editor.press_sequentially(typed)
        editor.press("Tab")
    expect(editor).to_have_value(re.compile(r"kg:mentions method:lora-\w+ ; dcterms:creator author:mira-tarn-\w+$"))
    expect(tab.page.locator(".legend a")).to_have_text(["LoRA", "Mira Tarn"])
    editor.press_sequentially(" } LIMIT\n")  # a keyword completes to nothing
    expect(editor).to_have_value(re.compile(r"LIMIT\n$"))


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("kg:mentiones ?method", "did you mean kg:mentions?"),
        ("kg:mentions method:LoRA", "method:LoRA is no node; LoRA is method:lora-"),
        ('kg:mentions "LoRA"', '"LoRA" is text, and matches no node; LoRA is method:lora-'),
        ('kg:mentions [ rdfs:label "lora" ]', '"lora" is written "LoRA"'),
    ],
)
def test_an_empty_answer_gets_the_hints_of_the_command(tab, graph, pattern, hint):
    query = f"SELECT ?paper {{ ?paper {pattern} }}"
    expect(ask(tab, query).locator(".note")).to_contain_text(hint)
    assert tab.page.locator(".results .note").all_text_contents() == list(graph.query(query).notes)


def test_a_parameter_has_a_field_that_finds_nodes_by_name(tab, graph):
    query = "# @param method: method\nSELECT ?title { [] kg:mentions $method ; dcterms:title ?title } ORDER BY ?title"
    results = ask(tab, query)
    expect(results).to_have_text("Fill in the field for method.")
    tab.find("lor", "Parameter method")
    titles = [row.title for row in graph.query(query, {"method": "LoRA"})]
    assert titles
    expect(results.locator("td")).to_have_text(titles)
    tab.page.reload()
    expect(tab.page.get_by_label("Parameter method")).to_have_value("LoRA")
    expect(results.locator("td")).to_have_text(titles)


def test_a_draft_is_kept_when_an_example_is_chosen(tab):
    editor = tab.page.get_by_label("SPARQL query")
    editor.fill("ASK { } # half a thought")
    tab.page.get_by_label("Examples").select_option(index=2)
    expect(editor).not_to_have_value("ASK { } # half a thought")
    tab.page.get_by_label("History").select_option(label="ASK { } # half a thought")
    expect(editor).to_have_value("ASK { } # half a thought")


def test_a_section_of_a_card_opens_its_query(tab):
    tab.find("zelia")
    tab.press("SPARQL for Coauthors")
    expect(tab.page.locator(".results td a")).to_have_text(
        tab.panel.locator(".pairs li > a:first-child").all_text_contents()
    )


def test_after_a_build_the_page_says_that_it_is_out_of_date_and_names_new_papers(tab, graph, tmp_path):
    expect(tab.page.locator("#outdated")).to_be_hidden()
    graph.add(
        write_papers(tmp_path / "more.jsonl", [{"title": "A Late Arrival", "authors": ["Oda Velk"], "year": 2031}])
    )
    expect(ask(tab, "SELECT ?paper { ?paper kg:year 2031 }").locator("td")).to_have_text(["A Late Arrival"])
    expect(tab.page.locator("#outdated")).to_contain_text("This page is out of date")
