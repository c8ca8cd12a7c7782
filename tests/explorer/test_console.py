"""The query console, against a real `kg serve`."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.explorer.browser import Visit, until
from tests.papers import PAPERS

BYLINES = 'SELECT ?paper ?author { ?paper dcterms:creator ?author ; rdfs:label "Thin Adapters" } ORDER BY ?author'


@pytest.fixture(scope="module")
def shared_tab(browser, make_graph):
    command = [sys.executable, "-m", "kg", "serve", "--port", "0", "-g", make_graph(PAPERS).path]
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
    assert tab.download("Download CSV").decode("utf-8-sig").splitlines()[0] == "paper,author"

    tab.press("Draw this result")
    assert tab.names() == ["Mira Tarn", "Thin Adapters", "Zélia Quorín"]
    assert len(tab.live("edges")) == 2
    tab.page.reload()
    until(lambda: tab.names() == ["Mira Tarn", "Thin Adapters", "Zélia Quorín"])


def test_people_alone_are_drawn_as_coauthors(tab):
    expect(ask(tab, "SELECT ?author { ?author a kg:Author }").locator("td")).to_have_count(5)
    tab.press("Draw this result")
    expect(tab.status).to_contain_text("5 authors · 3 links")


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
