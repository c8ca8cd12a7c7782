import pytest

from tests.sources.reading import names
from tests.sources.samples import PUBMED, RIS, WOS

ORCID = ("orcid:0000-0002-1825-0097",)


def test_ris_in_two_dialects(read):
    first, second = read(RIS).records
    assert (first.title, first.venue, first.year, first.doi) == ("Routers, Proved", "Fern Journal", 2024, "10.1000/a1")
    assert (names(first), first.authors[2].is_group) == (["Mira Tarn", "Zélia Quorín", "Moss and Fern"], True)
    assert (first.keywords, first.references) == (("routers", "experts"), ("doi:10.1000/b2",))
    assert (second.line, names(second), second.year, second.abstract) == (
        15,
        ["B. J. Oxley"],
        2023,
        "We study bandits.",
    )


@pytest.mark.parametrize(
    "text",
    [
        RIS.replace("ER  -\n", ""),
        RIS.replace("  - ", " - "),
        "Provider: Fern\nContent: text/plain\n\n" + RIS.replace("TY  -", "1.\nTY  -"),
    ],
    ids=["no ER", "one space", "numbered"],
)
def test_ris_as_exports_bend_it(read, text):
    result = read(text)
    assert (result.content, result.notices) == (read(RIS).content, [])


def test_an_empty_record_and_stray_text_are_reported(read):
    result = read(f"TY  - JOUR\nER  -\nSee also\nthese\n{RIS}")
    assert (len(result.records), result.skipped_lines, result.warned_lines) == (2, [1], [3])


def test_pubmed(read):
    first, second = read(PUBMED).records
    assert (first.title, first.doi, first.year, first.keywords) == ("Routers, proved", "10.1000/a1", 2024, ("Ferns",))
    assert [(a.name, a.ids, a.affiliations, a.is_group) for a in first.authors] == [
        ("Zélia Quorín", ORCID, ("Fern University.",), False),
        ("Fern Trialists", (), (), True),
    ]
    assert (names(second), second.global_ids) == (["B. J. Oxley", "O. van Velk Jr"], ("pmid:102",))


def test_web_of_science(read):
    result = read(WOS * 2)
    first, second = result.records[:2]
    assert (len(result.records), result.notices) == (4, [])
    assert [(a.name, a.ids, a.affiliations) for a in first.authors] == [
        ("Mira Tarn", (), ("Fern Univ, Oslo, Norway",)),
        ("Zélia Quorín", ORCID, ("Fern Univ, Oslo, Norway", "Moss Inst, Lima, Peru")),
    ]
    assert (first.line, first.title, first.categories) == (3, "Routers, proved", ("Mathematics, Applied", "Logic"))
    assert (first.global_ids, first.references) == (("wos:000000000000001",), ("doi:10.1000/b2",))
    assert names(second) == ["B. J. Oxley"]
