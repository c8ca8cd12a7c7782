import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.corrections import Corrections, PaperMerge, PaperSplit
from kg.records import BylineEntry
from kg.text import digest
from tests.entities.made_up import MOSS, TIDES, merged, record

TITLE = "How Moss Spreads over Granite Walls"
OTHER_TITLE = "Tide Forecasts for Harbour Pilots"
BYLINE = "Mira Tarn, Oda Velk"


def elsewhere(*arguments, **fields):
    return record(*arguments, source="b.csv", **fields)


def cited(number, title=TITLE, byline=BYLINE, at="12(3) 101-115", venue="Journal of Wall Science", year=2020, **fields):
    """A row of one literature search."""
    volume, issue, pages = re.fullmatch(r"(\w*)(?:\((.*)\))? ?(.*)", at).groups("")
    place = {"volume": volume, "issue": issue, "pages": pages, "venue": venue, "year": year}
    return record(title, byline, identifier=str(number), **place, **fields)


COPIES = {
    "an abbreviated venue": {"venue": "J Wall Sci", "at": ""},
    "a venue's acronym": {"venue": "JWS", "at": ""},
    "a venue's subtitle": {"venue": "The journal of wall science : organ of the Wall Society", "at": ""},
    "a translated venue": {"venue": "Mauerkunde", "at": "12 101-15"},
    "notes on the title": {"title": f"[{TITLE}]. [Review] [12 refs] [German]", "at": ""},
    "a bilingual title": {"title": f"{TITLE} [Wie Moos sich auf Mauern ausbreitet]", "at": ""},
    "a note of an erratum": {"title": f"{TITLE}.[Erratum appears in J Wall Sci. 2021;13(1):4]"},
    "a translated title": {"title": "Wie Moos sich auf Mauern ausbreitet"},
    "a typing error": {"title": "How Moss Spreads over Granit Walls", "at": "12"},
    "no title": {"title": ""},
    "no authors": {"byline": ()},
    "a garbled byline": {"byline": "Tarn K. Mi"},
    "a mistyped page": {"at": "12(3) 191-115"},
    "an article number": {"at": "12(3) e4077"},
    "another year for the volume": {"year": 2021},
    "ahead of print": {"year": 2019, "at": ""},
}
OTHER_PAPERS = {
    "a meeting abstract": {"venue": "Wall Abstracts", "at": "7 S44"},
    "a column in the next issue": {"at": "12(4) 201-215"},
    "a second article in the issue": {"at": "12(3) 116-130"},
    "an erratum": {"title": f"Erratum: {TITLE}", "at": "12(3) 115"},
    "a longer venue": {"venue": "Journal of Wall Science Letters", "at": ""},
    "the next year's report": {"year": 2021, "at": "13(3) 101-115"},
}
ONE_PAPER = [
    ("identical record", record(TITLE, BYLINE), elsewhere(TITLE, BYLINE)),
    ("same DOI", record(TITLE, BYLINE, doi="10.1/a"), elsewhere("Moos auf Granit", BYLINE, doi="10.1/a")),
    ("same id", record(TITLE, global_ids=("arxiv:1",)), elsewhere(authors=BYLINE, global_ids=("arxiv:1",))),
    ("same title and authors", record(TITLE, BYLINE), elsewhere("How {M}oss spreads over granite walls.", "M. Tarn")),
    ("same title and authors", record(TITLE, BYLINE), elsewhere(f"{TITLE}: A Field Study", BYLINE)),
    ("same title and authors", record(TITLE, BYLINE, identifier="a"), record(TITLE, BYLINE, identifier="b")),
    (
        "same title and authors",
        record(TITLE, BYLINE, year=2021, doi="10.48550/arxiv.1"),
        elsewhere(TITLE, BYLINE, year=2023, doi="10.1/a"),
    ),
    ("same abstract", record(authors=BYLINE, abstract=MOSS), elsewhere(TITLE, BYLINE, abstract=MOSS[:150])),
    ("same title", record(TITLE), elsewhere(TITLE, BYLINE)),
    ("same byline", record(authors=BYLINE, abstract=MOSS), elsewhere(TITLE, "Mira K. Tarn, Velk Oda")),
]
TWO_PAPERS = {
    "a shared DOI": (record(TITLE, "Mira Tarn", doi="10.1/a"), record(OTHER_TITLE, "Oda Velk", doi="10.1/a")),
    "two DOIs": (record(TITLE, BYLINE, doi="10.1/a"), elsewhere(TITLE, BYLINE, doi="10.1/b")),
    "yearly reports": tuple(record(TITLE, BYLINE, year=year, abstract=MOSS, venue="Walls") for year in (2020, 2021)),
    "two venues": tuple(record(TITLE, BYLINE, identifier=venue, venue=venue) for venue in ("Walls", "Spores")),
    "a local id": (record(TITLE, BYLINE, identifier="1"), elsewhere(OTHER_TITLE, BYLINE, identifier="1")),
    "a volume's address": tuple(record(title, BYLINE, url="https://example.org/v1") for title in (TITLE, OTHER_TITLE)),
    "other authors": (record(TITLE, "Mira Tarn"), elsewhere(TITLE, "Milo Tarn")),
    "a series": (record(f"{TITLE} I", BYLINE), elsewhere(f"{TITLE} II", BYLINE)),
    "an erratum": (record(TITLE, BYLINE), elsewhere(f"Erratum: {TITLE}", BYLINE)),
    "a language": (record("A Guide to Moss Models in C", BYLINE), elsewhere("A Guide to Moss Models in C#", BYLINE)),
    "a vitamin": tuple(record(f"{TITLE} with Vitamin {letter}", BYLINE, source=letter) for letter in "AD"),
    "a book's DOI": tuple(record(title, BYLINE, doi="10.1/book") for title in (TITLE, OTHER_TITLE)),
    "a book's DOI on its preface": (
        record(TITLE, BYLINE, doi="10.1/book"),
        elsewhere("Preface", BYLINE, doi="10.1/book"),
    ),
    "sister abstracts on one page": tuple(
        cited(who, f"{TITLE} in {who} Quarries", at="12 44") for who in ("Wet", "Dry")
    ),
    "a letter and its reply": (cited(1, at="12 44"), cited(2, byline="Ilvis Moss", at="12 44")),
    "two reviews of a book": (record(TITLE, "Mira Tarn", line=2), record(TITLE, "Oda Velk", line=9)),
    "a heading": tuple(record("Editorial", BYLINE, identifier=number) for number in "12"),
    "no authors": tuple(record("Advertisements", identifier=number) for number in "12"),
    "a placeholder": tuple(
        record(title, BYLINE, abstract="No abstract is available for this item at the present time.")
        for title in (TITLE, OTHER_TITLE)
    ),
    "two abstracts": (record(authors=BYLINE, abstract=MOSS), elsewhere(TITLE, BYLINE, abstract=TIDES)),
    "a title on another subject": (
        record(authors=BYLINE, abstract=f"{MOSS} {MOSS[::-1]}"),
        record(OTHER_TITLE, BYLINE),
    ),
}


@pytest.mark.parametrize(("reason", "one", "other"), ONE_PAPER)
def test_one_paper(reason, one, other):
    result = merged(one, other)
    assert [len(paper.records) for paper in result.papers] == [2]
    assert list(result.reasons.values()) == [reason]


@pytest.mark.parametrize("case", TWO_PAPERS)
def test_two_papers(case):
    records = TWO_PAPERS[case]
    assert {paper.id for paper in merged(*records).papers} == {f"paper/{each.key}" for each in records}


@pytest.mark.parametrize("case", COPIES | OTHER_PAPERS)
def test_rows_of_a_literature_search(case):
    result = merged(cited(1), cited(2, **(COPIES | OTHER_PAPERS)[case]))
    assert len(result.papers) == (1 if case in COPIES else 2)


def test_records_that_differ_only_in_their_pages_or_categories_are_not_copies():
    editorials = [record("Editorial", "Mira Tarn", volume="4", issue=issue, pages=f"{issue}01") for issue in "1233"]
    entries = [record(authors=BYLINE, abstract="No abstract available.", categories=(topic,)) for topic in "ABCC"]
    for records in (editorials, entries):
        papers = merged(*records).papers
        assert sorted(len(paper.records) for paper in papers) == [1, 1, 2]
        assert len({paper.id for paper in papers}) == len({r.key for paper in papers for r in paper.records}) == 3


@pytest.mark.parametrize("shared", [{"doi": "10.1/a"}, {"identifier": "7"}, {}])
def test_a_row_for_each_author(shared):
    names = ["Oda Velk", "Mira Tarn", "Ilvis Moss"]
    rows = [record(TITLE, name, line=line, **shared) for line, name in enumerate(names)]
    result = merged(*reversed(rows), elsewhere(TITLE, "O. Velk, M. Tarn, I. Moss"))
    assert [[entry.name for entry in paper.authors] for paper in result.papers] == [names]
    split = Corrections(papers_split=(PaperSplit(tuple(row.key for row in rows)),))
    assert len(merged(*rows, corrections=split).papers) == 3


def test_an_abstract_under_many_titles_is_no_evidence():
    records = [record(title, BYLINE, abstract=MOSS) for title in (TITLE, OTHER_TITLE, "Notes from a Damp Quarry")]
    assert len(merged(*records).papers) == 3


def test_a_conflict_is_listed_for_review():
    result = merged(*TWO_PAPERS["two DOIs"])
    [doubt] = result.doubts
    assert doubt.nodes == tuple(paper.id for paper in result.papers)
    assert doubt.evidence == "same title and authors, but different DOIs"


@pytest.mark.parametrize(
    "records",
    [
        [record(TITLE, BYLINE, year=2020), record(TITLE, BYLINE, year=2023), elsewhere(TITLE, BYLINE)],
        [record("Moss", BYLINE), record("Tides", BYLINE), elsewhere(authors=BYLINE, abstract=MOSS)],
    ],
)
def test_a_record_that_fits_two_papers_joins_neither(records):
    result = merged(*records)
    assert (len(result.papers), len(result.doubts)) == (3, 2)


def test_a_merged_paper_has_the_fuller_of_each_field():
    preprint = record(
        TITLE,
        [BylineEntry("M. Tarn", ids=("orcid:1",), affiliations=("Fern College",)), "Oda K. Velk"],
        abstract=MOSS,
        year=2021,
        venue="arXiv preprint",
        doi="10.48550/arxiv.1",
        keywords=("moss",),
    )
    final = elsewhere(TITLE.upper(), BYLINE, year=2022, venue="Walls", doi="10.5/a", categories=("Botany",))
    [paper] = merged(preprint, final).papers
    assert paper.id == "paper/" + digest(*sorted((preprint.key, final.key)))
    assert (paper.title, paper.abstract, paper.year, paper.venue, paper.doi) == (TITLE, MOSS, 2022, "Walls", "10.5/a")
    assert (paper.categories, paper.keywords) == (("Botany",), ("moss",))
    assert paper.authors == (BylineEntry("Mira Tarn", "", ("orcid:1",), ("Fern College",)), BylineEntry("Oda K. Velk"))


def test_the_user_merges_across_a_conflict_and_later_copies_follow():
    one, other = TWO_PAPERS["two DOIs"]
    corrections = Corrections(papers_merge=(PaperMerge((one.key, other.key)),))
    result = merged(one, other, record(TITLE, "M. Tarn", doi=one.doi), corrections=corrections)
    assert (len(result.papers), list(result.reasons.values())) == (1, ["your correction"])


def test_a_split_holds_through_a_third_record_and_ends_the_doubt():
    one, other, third = (record(TITLE, BYLINE, doi="10.1/a", identifier=number) for number in "123")
    corrections = Corrections(papers_split=(PaperSplit((one.key, other.key)),))
    assert merged(one, other, corrections=corrections).doubts == []
    assert not any({one, other} <= set(p.records) for p in merged(one, other, third, corrections=corrections).papers)


def test_a_split_wins_over_a_merge_and_stale_keys_warn():
    one, other = TWO_PAPERS["two DOIs"]
    keys = (one.key, other.key)
    corrections = Corrections(papers_merge=(PaperMerge(keys),), papers_split=(PaperSplit((*keys, "gone")),))
    result = merged(one, other, corrections=corrections)
    assert len(result.papers) == 2
    assert ["gone" in warning for warning in result.warnings] == [True, False]


def test_many_copies_are_one_paper():
    assert len(merged(*(record(TITLE, BYLINE, identifier=str(number)) for number in range(100))).papers) == 1


EVERY_RECORD = [each for _, *pair in ONE_PAPER for each in pair] + [r for pair in TWO_PAPERS.values() for r in pair]


@given(st.lists(st.sampled_from(EVERY_RECORD), max_size=8))
def test_order_does_not_matter_and_no_record_is_lost(records):
    result = merged(*records)
    assert result == merged(*reversed(records))
    assert sum(len(paper.records) for paper in result.papers) == len(records)


@pytest.mark.parametrize(
    ("title", "byline", "papers", "doubts"),
    [(TITLE, BYLINE, 1, 0), (TITLE, "M. Tarn", 2, 1), (TITLE, "Oda Velk", 2, 0), (OTHER_TITLE, BYLINE, 2, 0)],
)
def test_a_shortened_byline_finds_its_untitled_record(title, byline, papers, doubts):
    untitled = record(authors=f"{BYLINE}, Ilvis Drasek, Zelia Quorin, Orsolya Venn", abstract=MOSS)
    result = merged(untitled, elsewhere(title, byline))
    assert (len(result.papers), len(result.doubts)) == (papers, doubts)


def test_a_shortened_byline_that_fits_two_records_joins_neither():
    one = record(authors=f"{BYLINE}, Ilvis Drasek, Zelia Quorin", abstract=MOSS)
    other = record(authors=f"{BYLINE}, Orsolya Venn, Benedek Aurelian", abstract=f"{TIDES} {TITLE}")
    result = merged(one, other, elsewhere(TITLE, BYLINE))
    assert (len(result.papers), len(result.doubts)) == (3, 2)
