import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg import KgError
from tests.questions.field import graph_from, names


@pytest.fixture
def graph(make_graph):
    return graph_from(make_graph)


def test_a_title_outweighs_an_abstract_and_words_are_stemmed(graph):
    rows = graph.search("Glacier")
    assert names(rows) == ["Painting glaciers", "Sketches of deltas"]
    assert rows[0].score > rows[1].score
    assert rows[1].matched == ["glacier"]
    assert "a river meets the glacier" in rows[1].excerpt
    assert rows[1].source == ["papers.jsonl:6"]


def test_every_word_must_stand_in_a_paper(graph):
    assert names(graph.search("the glaciers of a river")) == ["Sketches of deltas"]


def test_some_words_do_when_no_paper_has_all(graph):
    rows = graph.search("lullabies zzyzx")
    assert len(rows) == 1
    assert 'No paper has "zzyzx"' in rows.notes[0]


def test_a_quoted_phrase_keeps_its_order(graph):
    assert names(graph.search('"draws rivers"')) == ["Sketches of rivers"]
    assert graph.search('"rivers draws"') == []


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("drasek", "Painting glaciers"),
        ("DRAŠEK", "Painting glaciers"),
        ("10.1000/thrift", "Thrifty adapters for translation"),
        ("Memory of adapter matrices", "Memory of adapter matrices"),
        ("神经网络", "基于神经网络的机器翻译"),
    ],
)
def test_authors_ids_whole_titles_and_unspaced_scripts_are_found(graph, text, title):
    assert graph.search(text)[0].name == title


def test_the_paper_that_proposes_a_method_leads(make_graph):
    proposer = {"title": "Small adapters", "abstract": "We propose ThriftNet, a new method that shrinks adapters."}
    user = {"title": "Speech with ThriftNet", "abstract": "We apply ThriftNet to speech, and ThriftNet does well."}
    assert names(make_graph([proposer, user]).search("thriftnet")) == ["Small adapters", "Speech with ThriftNet"]


def test_filters_apply_before_the_cut(graph):
    assert names(graph.search("memory", 1, venue="FERN")) == ["Painting glaciers"]
    assert "The best 2 of 4 papers" in graph.search("memory", 2).notes[0]
    assert len(graph.search("memory", 0)) == 4
    assert graph.search("memory", year=1999).notes == ("No paper has year 1999.",)


@pytest.mark.parametrize(
    "text", ['glacier"', "glacier*", "-glacier", "(glacier", "glacier AND", "^glacier", "NOT glacier"]
)
def test_query_syntax_is_only_text(graph, text):
    assert names(graph.search(text)) == names(graph.search("glacier"))


@given(st.text(st.sampled_from(" \"“*:(){}^-+'\\\x00\ud800½™é́周") | st.characters(), max_size=12))
def test_any_text_gets_an_answer_or_a_clear_error(make_graph, text):
    graph = graph_from(make_graph)
    for ask in (graph.search, graph.experts, lambda text: graph.similar(text=text)):
        try:
            rows = ask(text)
        except KgError as error:
            assert "no words" in str(error)
        else:
            assert rows or rows.notes


def test_or_in_capitals_joins_alternatives(graph):
    either = set(names(graph.search("glacier"))) | set(names(graph.search("LoRA")))
    rows = graph.search("glacier OR LoRA", top=None)
    assert (set(names(rows)), rows.notes) == (either, ())
    assert set(names(graph.search("sketches glacier OR deltas"))) == {"Painting glaciers", "Sketches of deltas"}
    assert graph.search("glacier OR beekeeping").notes == ()
    assert graph.search("OR glacier OR") == graph.search("glacier")
    assert "only some" in graph.search("glacier or LoRA").notes[0]


def test_limits(graph):
    with pytest.raises(KgError, match="limit of 100,000"):
        graph.search("a " * 500_000)
    with pytest.raises(KgError, match="top is -1"):
        graph.search("glacier", -1)
    assert "first 32 words" in graph.search(" ".join(f"w{n}" for n in range(99))).notes[0]
