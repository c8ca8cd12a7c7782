import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError
from kg.records import Record
from tests.sources.reading import names, read_content
from tests.sources.samples import JSON_ARRAY, JSON_LINES, PAPERS, SERVICES


def test_every_plain_key(read):
    given = {"id": 7, "title": "T", "abstract": "**A**  b\nc", "categories": ["Theory->Logic"], "year": "2024"}
    text = json.dumps({**given, "venue": "FERN", "doi": "doi:10.1000/A", "url": "https://arxiv.org/abs/2401.00001v1"})
    assert read(text).only == Record(
        line=1,
        identifier="7",
        title="T",
        abstract="**A**  b\nc",
        categories=("Theory · Logic",),
        year=2024,
        venue="FERN",
        doi="10.1000/a",
        url="https://arxiv.org/abs/2401.00001v1",
        global_ids=("arxiv:2401.00001",),
    )


@pytest.mark.parametrize(
    "text",
    [
        JSON_ARRAY,
        json.dumps(PAPERS),
        json.dumps({"title": "My export", "meta": {"title": "Ferns"}, "papers": PAPERS}),
        json.dumps({"status": "ok", "message": {"facets": [{"a": 1}], "items": PAPERS}}, indent=1),
        json.dumps({paper["id"]: paper for paper in PAPERS}, indent=1),
        json.dumps([{"results": PAPERS[:1]}, {"results": PAPERS[1:]}]),
        f"{json.dumps({'data': PAPERS[:1]})}\n{json.dumps({'data': PAPERS[1:]})}\n",
        "\n".join(json.dumps(paper, indent=1) for paper in PAPERS),
        JSON_LINES.replace("}\n", "}", 1),
        "[\n" + JSON_LINES.replace("}\n", ",},\n") + "]",
    ],
    ids=range(10),
)
def test_records_are_found_however_they_are_wrapped(read, text):
    result = read(text)
    assert (result.content, result.notices) == (read(JSON_LINES).content, [])


def test_lines_are_those_of_the_opening_braces(read):
    assert [record.line for record in read(JSON_ARRAY).records] == [2, 12, 21]


@pytest.mark.parametrize("broken", ['{"title": "Cut', '{"title": [', "[1]", '{"colour": 1}', '{"a":' * 5000])
@pytest.mark.parametrize("place", [1, 3])
def test_a_broken_line_does_not_cost_its_neighbours(read, broken, place):
    lines = JSON_LINES.splitlines()
    lines.insert(place, broken)
    result = read("\n".join(lines))
    assert (len(result.records), result.skipped_lines) == (3, [place + 1])


def test_the_first_line_may_be_the_broken_one(read):
    result = read('{"title": "Cut\n' + JSON_LINES)
    assert (len(result.records), result.skipped_lines) == (3, [1])


@pytest.mark.parametrize(("text", "line"), [(JSON_ARRAY, 12), (json.dumps(PAPERS), 1)])
def test_a_broken_element_does_not_cost_its_neighbours(read, text, line):
    result = read(text.replace('"a2",', '"a2"'))
    assert ([record.identifier for record in result.records], result.skipped_lines) == (["a1", "a3"], [line])


def test_a_document_cut_off_keeps_what_is_whole(read):
    result = read(JSON_ARRAY[:-60])
    assert (len(result.records), result.skipped_lines) == (2, [21])


def test_text_is_composed_and_safe_to_store(read):
    assert read(r'{"title": "Ze\u0301lia\u0000 \ud800x"}').only.title == "Zélia x"


def test_listed_names_keep_initials_that_stand_last(read):
    assert read('{"title": "T", "authors": ["Mira T", "Oda V P"]}').bylines == [["Mira T", "Oda V P"]]


def test_authors_as_objects(read):
    people = [{"first_name": "Mira", "last_name": "Tarn", "orcid": "0000-0002-1825-0097"}, {"name": "Velk, Oda"}, None]
    record = read(json.dumps({"title": "T", "authors": people})).only
    assert (names(record), record.authors[0].ids) == (["Mira Tarn", "Oda Velk"], ("orcid:0000-0002-1825-0097",))


def test_keys_named_by_the_user(read):
    text = '[{"heading": "Routers", "gist": "We prove it."}, {"heading": "Arms"}]'
    assert read(text, columns={"title": "heading", "abstract": "gist"}).records[0].abstract == "We prove it."
    with pytest.raises(InputError, match="abstract=body; the file has heading, gist"):
        read(text, columns={"title": "heading", "abstract": "body"})


def test_columns_of_values_are_not_read_as_one_paper(read):
    with pytest.raises(InputError, match="one object for each paper"):
        read('{"title": ["A", "B"], "year": [2020, 2021]}')


EXPECTED = {
    "openreview 2": (("openreview:~Mira_Tarn1",), ("openreview:aB3dE",), ("learning theory",), ()),
    "openreview 1": (("openreview:~Mira_Tarn1",), ("openreview:aB3dE",), ("learning theory",), ()),
    "conference site": ((), ("openreview:aB3dE",), ("Theory · Learning Theory",), ()),
    "openalex": (("openalex:A1",), ("openalex:W1",), (), ("openalex:W2",)),
    "semantic scholar": (("s2:7",), ("arxiv:2401.00001", "s2:" + "a" * 40), (), ("s2:" + "b" * 40,)),
    "crossref": (("orcid:0000-0002-1825-0097",), (), (), ("doi:10.1000/b2",)),
    "arxiv": ((), ("arxiv:2401.00001",), ("cs.LG", "stat.ML"), ()),
    "dblp": (("dblp:12/34",), ("dblp:conf/fern/Tarn24",), (), ()),
}


@pytest.mark.parametrize("service", SERVICES)
def test_each_service(read, service):
    record = read(json.dumps(SERVICES[service])).only
    assert (record.title, names(record), record.year) == ("Routers", ["Mira Tarn", "Oda Velk"], 2024)
    assert record.abstract == ("" if service == "dblp" else "We prove it.")
    assert record.venue == ("" if service == "arxiv" else "FERN")
    assert (record.authors[0].ids, record.global_ids, record.categories, record.references) == EXPECTED[service]
    assert not record.authors[1].ids and not record.authors[1].affiliations


def test_reviews_are_not_papers(read):
    review = {"id": "r", "forum": "aB3dE", "replyto": "aB3dE", "content": {"title": {"value": "Strong paper"}}}
    result = read(json.dumps({"notes": [review, SERVICES["openreview 2"]]}))
    assert (result.titles, result.skipped_lines, result.warned_lines) == (["Routers"], [], [1])
    with pytest.raises(InputError, match="review note"):
        read(json.dumps([review, review]))


def test_an_oral_has_no_id_that_parts_it_from_its_poster(read):
    oral = {
        **SERVICES["conference site"],
        "eventtype": "Oral",
        "paper_url": "https://openreview.net/forum?id=2024-Oral--1",
    }
    record = read(json.dumps({"count": 1, "results": [oral]})).only
    assert (record.global_ids, record.authors[0].affiliations) == ((), ("Moss & Co",))


def test_csl_names(read):
    people = [{"family": "Moss", "given": "Ilvis", "non-dropping-particle": "van"}, {"literal": "Fern Consortium"}]
    record = read(json.dumps([{"type": "report", "title": "T", "author": people, "issued": {"raw": "May 2020"}}])).only
    assert [(a.name, a.is_group) for a in record.authors] == [("Ilvis van Moss", False), ("Fern Consortium", True)]
    assert record.year == 2020


JUNK = st.sampled_from([None, True, 7, 1e300, "", "x", [], [None], [[1]], ["x", 2], {}, {"value": []}, [{"name": {}}]])


@pytest.mark.parametrize("service", SERVICES)
@given(data=st.data())
def test_a_value_of_the_wrong_type_costs_at_most_its_record(tmp_path_factory, service, data):
    item = holder = json.loads(json.dumps(SERVICES[service]))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(JUNK)
    result = read_content(tmp_path_factory.getbasetemp(), f"{json.dumps(item)}\n{JSON_LINES}")
    lost = [each for each in result.notices if "the author" not in each.cause and "not read" not in each.cause]
    assert len(result.records) + len(lost) == 4
