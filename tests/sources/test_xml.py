import pytest

from kg.errors import InputError
from tests.sources.reading import names
from tests.sources.samples import ACL, ATOM, DBLP


def test_arxiv(read):
    first, second = read(ATOM).records
    assert (first.line, first.title, first.abstract, first.year) == (4, "Routers, Proved", "We prove a < b.", 2024)
    assert (first.categories, first.doi) == (("cs.LG", "stat.ML"), "10.1000/a1")
    assert (first.authors[0].affiliations, second.global_ids) == (("Fern University",), ("arxiv:math/0601001",))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (
            "<entry><id>http://arxiv.org/api/errors#x</id><title>Error</title><summary>bad id</summary></entry>",
            "bad id",
        ),
        ("", "no entries"),
    ],
)
def test_an_arxiv_answer_without_papers_says_why(read, entry, cause):
    with pytest.raises(InputError, match=cause):
        read(f"<feed>{entry}</feed>")


def test_acl_anthology(read):
    result = read(ACL)
    record = result.only
    assert (record.title, record.year, record.venue, record.identifier) == (
        "Routers in $O(n)$",
        2019,
        "FERN",
        "W19-0307",
    )
    assert [(a.name, a.ids, a.affiliations) for a in record.authors] == [
        ("Zélia Quorín", ("acl:zelia-quorin",), ("Fern",))
    ]
    assert (result.warned_lines, result.skipped_lines) == ([4], [])


def test_dblp_with_its_entities_in_latin_1(read):
    result = read(DBLP.encode("latin-1"))
    record = result.only
    assert (record.title, names(record), record.doi) == ("Routers, Proved", ["Mira Tarn", "Zélia Quorín"], "10.1000/a1")
    assert [entry.ids for entry in record.authors] == [("dblp:12/34-2",), ("orcid:0000-0002-1825-0097",)]
    assert result.warned_lines == [7, 5]


@pytest.mark.parametrize(
    "broken", ["<entry><title>a < b</title></entry>", "<entry><title>", f"<entry>{'<a>' * 200}{'</a>' * 200}</entry>"]
)
def test_a_broken_record_does_not_cost_its_neighbours(read, broken):
    result = read(ATOM.replace("<title>Query</title>", broken))
    assert (len(result.records), result.skipped_lines) == (2, [3])


def test_tags_in_comments_and_cdata_are_text(read):
    text = "<feed><!-- <entry> --><entry><title><![CDATA[The </entry> tag]]></title></entry></feed>"
    result = read(text)
    assert (result.titles, result.notices) == (["The </entry> tag"], [])


@pytest.mark.parametrize("value", ['"&b;&b;"', 'SYSTEM "secret.txt"'])
def test_declared_entities_are_refused(read, value):
    with pytest.raises(InputError, match="declares entities"):
        read(f"<!DOCTYPE feed [<!ENTITY a {value}>]><feed><entry><title>&a;</title></entry></feed>")


def test_an_outside_dtd_is_never_opened(read, tmp_path):
    (tmp_path / "outside.dtd").write_text('<!ENTITY a "secret">')
    doctype = f'<!DOCTYPE feed SYSTEM "{(tmp_path / "outside.dtd").as_uri()}">'
    assert read(f"{doctype}<feed><entry><title>&a;</title></entry></feed>").titles == ["&a;"]
