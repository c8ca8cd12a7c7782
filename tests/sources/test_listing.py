import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.reading import names, read_content
from tests.sources.samples import FIRST, LISTING, SECOND, THIRD

BODY = LISTING.removeprefix("Paper Search\n\n")


def page(*blocks):
    return "\n\n".join(blocks) + "\n"


def test_each_record_has_its_category_byline_abstract_and_line(read):
    result = read(LISTING)
    assert [(r.line, r.title, r.categories, names(r), r.abstract) for r in result.records] == [
        (3, "", ("Theory · Learning Theory",), ["Mira Tarn", "Zélia Quorín", "Oda (Odie) Velk"], FIRST),
        (9, "", ("Applications · Chemistry, Physics, and Earth Sciences",), ["Ilvis Moss", "Mira Tarn"], SECOND),
        (15, "", ("Theory",), ["Bram Oxley"], THIRD),
    ]
    assert not result.notices


@pytest.mark.parametrize(
    "heading",
    ["论文检索", "Recherche d'articles", "Papiersuche", "Поиск статей", "FERN 2025 Accepted Papers", "Julkaisuhaku"],
)
def test_pages_pasted_together_under_a_heading_in_any_language(read, heading):
    result = read(f"{heading}\n\n{BODY}" * 2)
    assert result.content == read(BODY).content * 2
    assert not result.notices


@pytest.mark.parametrize("heading", ["论文检索", "Paper Search", "खोज", "Julkaisuhaku"])
def test_a_heading_is_not_the_area_of_a_first_paper_that_has_none(read, heading):
    result = read(page(heading, "Mira Tarn, Oda Velk", FIRST, BODY))
    assert (result.records[0].categories, result.records[0].title, result.skipped_lines) == ((), "", [])


@pytest.mark.parametrize("area", ["Theory", "Deep Learning", "Chemistry", "Pteridology", "Social Aspects"])
def test_an_area_without_a_topic_is_not_a_title_or_an_author(read, area):
    last = read(page(BODY, area, "Mausam", FIRST)).records[-1]
    assert (last.categories, last.title, names(last)) == ((area,), "", ["Mausam"])


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("Mausam", ["Mausam"]),
        ("Mira Tarn", ["Mira Tarn"]),
        ("Mausam, Mira Tarn", ["Mausam", "Mira Tarn"]),
        ("Mira Tarn and Oda Velk", ["Mira Tarn", "Oda Velk"]),
        ("Mira Tarn, Oda Velk, and Ilvis Moss", ["Mira Tarn", "Oda Velk", "Ilvis Moss"]),
        ("Oda (Odie) Velk Jr., 周 勋", ["Oda (Odie) Velk Jr.", "周 勋"]),
        ("Mira Tarn, Oda Velk, Jr.", ["Mira Tarn", "Oda Velk, Jr."]),
        ("Mira Tarn*; Oda van der Velk† et al.", ["Mira Tarn", "Oda van der Velk"]),
        ("mira tarn, ODA VELK", ["Mira Tarn", "Oda Velk"]),
        ("Mira Tarn · Oda Velk · Ilvis Moss", ["Mira Tarn", "Oda Velk", "Ilvis Moss"]),
        ("Mira Tarn · Oda Velk", ["Mira Tarn", "Oda Velk"]),
        ("周勋，林苔", ["周勋", "林苔"]),
        ("Ada Vision, Oda Velk", ["Ada Vision", "Oda Velk"]),
        ("Author 17, Given18 Family18", ["Author 17", "Given18 Family18"]),
        ("Mira Tarn1,2, Oda Velk2* and Ilvis Moss 3✉", ["Mira Tarn", "Oda Velk", "Ilvis Moss"]),
        ("Mira Tarn1, Mira Tarn2", ["Mira Tarn1", "Mira Tarn2"]),
        ("Mira Tarn4, Oda Velk7", ["Mira Tarn4", "Oda Velk7"]),
        ("Mira Tarn1", ["Mira Tarn1"]),
        ("Oda (Odie) Velk (Fern University, Oslo), Mira Tarn (Moss Lab)", ["Oda (Odie) Velk", "Mira Tarn"]),
        ("The Fern Team", ["The Fern Team"]),
        ("Anonymous", []),
    ],
)
@pytest.mark.parametrize("category", ["Theory · Bandits\n\n", ""])
def test_bylines(read, byline, expected, category):
    result = read(page(BODY, category + byline, FIRST, BODY))
    assert (len(result.records), result.bylines[3], result.records[3].abstract) == (7, expected, FIRST)


@pytest.mark.parametrize(
    "title",
    [
        "FernMerge: Aligning Adapters Before Averaging",
        "Sparse Codes and Dense Rewards",
        "Do routers find the clusters?",
        "Routers find the clusters.",
        "Withering Arms",
        "Summarising Scientific Papers",
        "Align, Average, Repeat",
    ],
)
def test_an_optional_title(read, title):
    result = read(page(BODY, "Theory · Bandits", title, "Mira Tarn, Oda Velk", FIRST, BODY))
    assert result.titles == ["", "", "", title, "", "", ""]
    assert not result.notices


def test_titles_above_their_categories(read):
    titles = ["Routers Find the Hidden Clusters", "Withering Arms", "Aligning Adapters Before Averaging Them"]
    result = read(page(*(page(title, "Theory · Bandits", "Mira Tarn, Oda Velk", FIRST) for title in titles)))
    assert result.titles == titles
    assert {record.abstract for record in result.records} == {FIRST}


def test_titles_and_bylines_alone(read):
    result = read("Routers Find the Clusters\nMira Tarn, Oda Velk\n\nArms That Wither Away\nBram Oxley\n\n" * 2)
    assert result.titles == ["Routers Find the Clusters", "Arms That Wither Away"] * 2
    assert result.bylines == [["Mira Tarn", "Oda Velk"], ["Bram Oxley"]] * 2


LAYOUTS = {
    "virtual site": "Poster\n{title}\n{dotted}\nTue 7 May 10:45 a.m. CEST\nHall B #12\n[ Abstract ]\n{abstract}\n",
    "openreview": "{title}\n{byline}\nPublished: 16 Jan 2024\nHide details\nTL;DR: Ferns.\nAbstract: {abstract}\n"
    "Primary Area: {area}\nSubmission Number: 12\n",
    "arxiv": "[1] arXiv:2401.0000{number} [pdf, other]\n{title}\n{byline}\nComments: 9 pages\n{abstract}\n\n",
    "pmlr": "{title}\n\n{byline}; Proceedings of FERN, PMLR 1:1-9\n\n[abs][Download PDF][Software]\n\n",
    "anthology": "pdf bib abs\n{title}\n{barred}\n\n{abstract}\n\n",
    "markdown": "### {title}\n\n**Authors:** {byline}\n\n**Category:** {area}\n\n**Abstract:** {abstract}\n\n---\n\n",
    "bullets": "- **{title}**\n  by {byline}\n",
    "category last": "Title: {title}\nAuthor(s): {inverted}\nAbstract: {abstract}\nCategory: {area}\n\n",
    "category first": "Category: {area}\nTitle: {title}\nAuthors: {byline}\nAbstract: {abstract}\n\n",
    "category under the byline": "{title}\n\n{byline}\n\n{area}\n\n{abstract}\n\n",
    "affiliations": "{title}\n{numbered}\nFern University, Moss Institute\n{abstract}\n\n",
    "chinese": "标题：{title}\n作者：{byline}\n摘要：{abstract}\n\n",
}
PASTED = [
    ("Routers Find the Hidden Clusters", ["Mira Tarn", "Oda Velk", "Ilvis Moss"], "Theory · Learning Theory", FIRST),
    ("Aligning adapters before averaging them", ["Ilvis Moss", "Mira Tarn"], "Applications · Chemistry", SECOND),
    ("Bandits with Arms That Wither", ["Bram Oxley"], "Theory · Bandits", THIRD),
]


def pasted(layout):
    return "".join(
        layout.format(
            number=number,
            title=title,
            area=area,
            abstract=abstract,
            byline=", ".join(people),
            dotted=" · ".join(people),
            barred=" | ".join(people),
            inverted="; ".join(", ".join(reversed(name.split())) for name in people),
            numbered=", ".join(f"{name}{place}" for place, name in enumerate(people, 1)),
        )
        for number, (title, people, area, abstract) in enumerate(PASTED, 1)
    )


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_pages_laid_out_in_other_ways(read, layout):
    result = read(pasted(layout))
    assert [(r.title, names(r), "".join(r.categories), r.abstract) for r in result.records] == [
        (title, people, area * ("{area}" in layout), abstract * ("{abstract}" in layout))
        for title, people, area, abstract in PASTED
    ]
    assert not result.notices


def test_details_go_to_their_own_paper_from_above_or_below(read):
    assert [record.global_ids for record in read(pasted(LAYOUTS["arxiv"])).records] == [
        (f"arxiv:2401.0000{number}",) for number in (1, 2, 3)
    ]
    dated = read(pasted("{title}\n{byline}\n{abstract}\nYear: 202{number}\n\n"))
    assert [record.year for record in dated.records] == [2021, 2022, 2023]


@pytest.mark.parametrize(("byline", "warned"), [("Mira Tarn, Oda, J Velk", [1]), ("Mausam, Oda Velk", [])])
def test_a_comma_that_may_be_inside_a_name_is_reported(read, byline, warned):
    assert read(page("Theory · Bandits", byline, FIRST)).warned_lines == warned


def test_a_short_chinese_abstract_in_quotes(read):
    abstract = "“本文提出一种路由方法。”"
    assert (
        read(page("Theory · Bandits", "Mira Tarn", abstract, "Oda Velk, Mausam", FIRST)).records[0].abstract == abstract
    )


def test_a_slash_parts_an_area_from_its_topic(read):
    assert read(page("Deep Learning / Sparse Routers", "Mira Tarn", FIRST)).only.categories == (
        "Deep Learning · Sparse Routers",
    )


def test_a_long_heading_is_not_the_first_title(read):
    assert read(page("Search all of the papers at this conference", BODY)).content == read(BODY).content


def test_labelled_lines(read):
    record = read(f"Title: Routers\nAuthors: Mira Tarn\nAbstract: {FIRST}\nKeywords: experts; clusters\n").only
    assert (record.title, names(record), record.abstract) == ("Routers", ["Mira Tarn"], FIRST)
    assert record.keywords == ("experts", "clusters")


@pytest.mark.parametrize(
    "rest",
    [SECOND, "It works.", "Code: https://example.org/fern", f"Contributions\n\n{SECOND}", "Our code is on its way"],
)
def test_an_abstract_of_several_paragraphs(read, rest):
    result = read(page("Theory · Bandits", "Mira Tarn", FIRST, rest, BODY))
    assert [record.abstract for record in result.records] == [f"{FIRST}\n\n{rest}", FIRST, SECOND, THIRD]


@pytest.mark.parametrize(
    ("end", "loaded", "skipped"), [("", 3, [21]), ("\n\nMira Ta", 3, [21]), ("\n\nMira Tarn\n", 4, [])]
)
def test_a_last_record_cut_off_is_reported(read, end, loaded, skipped):
    result = read(f"{LISTING}\nTheory · Bandits{end}")
    assert (len(result.records), result.skipped_lines) == (loaded, skipped)
    assert [notice.line for notice in result.notices] == [21]


def test_a_last_abstract_cut_off_is_loaded_with_a_warning(read):
    result = read(LISTING[:-30])
    assert (len(result.records), result.warned_lines) == (3, [15])


def test_a_page_cut_off_does_not_spoil_the_next(read):
    result = read(page(LISTING, "Theory · Bandits", LISTING))
    assert (result.content, result.skipped_lines) == (read(LISTING).content * 2, [22])


def test_what_cannot_be_placed_is_reported_with_its_line(read):
    result = read(page(SECOND * 2, BODY, "Sponsored", "Theory · Bandits", FIRST))
    assert (len(result.records), result.skipped_lines, result.warned_lines) == (4, [1], [22, 24])
    assert (result.records[-1].authors, result.records[-1].abstract) == ((), FIRST)


def test_a_byline_of_three_thousand(read):
    people = [f"Mira {chr(65 + n % 26)}{chr(97 + n // 26 % 26)}{chr(97 + n // 676)}x" for n in range(3000)]
    assert read(page("Theory · Bandits", ", ".join(people), FIRST)).bylines == [people]


PEOPLE = ["Mira Tarn", "Zélia Quorín", "Oda (Odie) Velk", "Ilvis van der Moss", "Bram J. Oxley", "Jun-Ho Pell"]
CATEGORIES = ["Theory · Learning Theory", "Applications · Chemistry, Physics, and Earth Sciences", "Theory", ""]
PAPER = st.tuples(
    st.sampled_from(CATEGORIES),
    st.lists(st.sampled_from(PEOPLE), min_size=1, unique=True),
    st.sampled_from([FIRST, SECOND, f"{THIRD} {FIRST}"]),
)


@given(
    papers=st.lists(PAPER, min_size=1, max_size=6),
    width=st.none() | st.integers(50, 120),
    gaps=st.sampled_from([("\n\n", "\n\n"), ("\n", "\n\n"), ("\n", "\n"), ("\n\n\n", "\n \n")]),
)
def test_wrapping_and_blank_lines_change_nothing(tmp_path_factory, papers, width, gaps):
    papers = [(CATEGORIES[0], PEOPLE[:2], f"{FIRST} {SECOND} {THIRD}"), *papers]
    blocks = [
        [text for text in (category, ", ".join(people), abstract) if text] for category, people, abstract in papers
    ]
    text = gaps[1].join(gaps[0].join(textwrap.fill(block, width or 9999) for block in paper) for paper in blocks)
    result = read_content(tmp_path_factory.getbasetemp(), text)
    assert [("".join(r.categories), names(r), r.abstract) for r in result.records] == papers
