import pytest

from tests.sources.reading import names
from tests.sources.samples import BIBTEX


def entry(key, **fields):
    return f"@article{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"


def test_fields_strings_and_biblatex(read):
    article, online = read(BIBTEX).records
    assert article.title == r"Routers, Proved in $\mathcal{O}(n)$ & 50% less"
    assert (article.line, article.identifier, names(article)) == (2, "tarn24", ["Mira Tarn", "Zélia Quorín"])
    assert (article.venue, article.year, article.doi) == ("Fern Journal of Theory", 2024, "10.1000/a_1")
    assert (online.authors, online.year, online.keywords) == ((), 2025, ("adapters", "merging"))
    assert online.global_ids == ("arxiv:2503.00001",)


def test_accents_groups_and_others(read):
    byline = r"Quor{\'\i}n, Z{\'e}lia and Dra{\v s}ek, Ilv{\=i}s and {Moss and Fern Lab} and others"
    assert [(a.name, a.family, a.is_group) for a in read(entry("a", title="T", author=byline)).only.authors] == [
        ("Zélia Quorín", "Quorín", False),
        ("Ilvīs Drašek", "Drašek", False),
        ("Moss and Fern Lab", "", True),
    ]


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        (r"{\O}da V\"{o}lk AND Fran\c cois Wei\ss", ["Øda Völk", "François Weiß"]),
        (r"{\'{E}}mile {van Moss} and M.~J. Tarn 0002", ["Émile van Moss", "M. J. Tarn"]),
        (r"{Tarn}, {Mira} and Velk, Jr., Oda", ["Mira Tarn", "Oda Velk Jr."]),
        (r"Nguy{\~{\^e}}n, Mira and Pa\l{}ka, O.", ["Mira Nguyễn", "O. Pałka"]),
        ("family=Moss, given=Ilvis, prefix=van, useprefix=true", ["Ilvis van Moss"]),
        ("Mira Tarn, Oda Velk, Ilvis Moss", ["Mira Tarn", "Oda Velk", "Ilvis Moss"]),
        ("Mira Tarn, Oda Velk and Ilvis Moss", ["Mira Tarn", "Oda Velk", "Ilvis Moss"]),
    ],
)
def test_names(read, byline, expected):
    assert read(entry("a", title="T", author=byline)).bylines == [expected]


@pytest.mark.parametrize("broken", ["@article{b,\n  abstract = {We prove th\n", "article{b,\n  title = {B},\n}\n"])
def test_a_broken_entry_does_not_cost_its_neighbours(read, broken):
    result = read(entry("a", title="A") + broken + entry("c", title="C"))
    assert (result.titles, result.skipped_lines) == (["A", "C"], [4])


@pytest.mark.parametrize(
    "text",
    [
        "@ARTICLE {a,\n  TITLE = {A}, % checked\n  % year = {1999},\n  YEAR = {2020}\n}",
        "% @article{old, title = {Old}}\n@comment{x}\n@article(a, title = {A}, year = 2020)",
        "Exported from Fern\n\n@article{\n  title = {A}\n  year = {2020}\n}",
        "@article{a, title = {A}, title = {B}, year = {2020}}",
        "@article{a,\n  title = {A}, check this\n  year = {2020}\n}",
        "@inproceedings{\na,\ntitle={A},\nyear={2020}\n}",
    ],
)
def test_slips_that_leave_no_doubt_are_forgiven(read, text):
    result = read(text)
    assert (result.only.title, result.only.year, result.notices) == ("A", 2020, [])


def test_two_entries_may_share_a_key(read):
    assert read("@misc{a, title = {A}} @misc{a, title = {B}}\n" + entry("a", title="C")).titles == ["A", "B", "C"]


@pytest.mark.parametrize(
    "text",
    [
        "@inproceedings{a, title = {A}, crossref = {V}}\n@proceedings{v, title = {Ferns}, year = 2020}",
        "@Proceedings{v, booktitle = {Ferns}, year = 2020}\n@InProceedings{a, title = {A}}",
    ],
)
def test_a_volume_lends_its_fields_and_is_not_a_paper(read, text):
    result = read(text)
    assert (result.only.venue, result.only.year, result.skipped_lines, len(result.notices)) == ("Ferns", 2020, [], 1)


def test_strings_cannot_double_without_end(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    assert read('@string{s0 = "x"}\n' + strings + "@misc{a, title = {A}, note = s60}").titles == ["A"]
