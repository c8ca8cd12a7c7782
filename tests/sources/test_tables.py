import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError
from tests.sources.reading import names, read_content
from tests.sources.samples import CSV, JSON_LINES, WOS

ROWS = list(csv.reader(io.StringIO(CSV)))


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


LAYOUTS = {
    "plain": ROWS,
    "title above": [["My reading list"], ["Title", "", "", "", ""], [], *ROWS],
    "empty rows": [ROWS[0], [], ROWS[1], [""] * 5, *ROWS[2:]],
    "other order and case": [[name.upper() for name in ROWS[0][::-1]], *(row[::-1] for row in ROWS[1:])],
    "index column": [[number or "", *row] for number, row in enumerate(ROWS)],
    "ruled": [ROWS[0], ["---"] * 5, *ROWS[1:]],
    "header repeated": [*ROWS[:2], ROWS[0], *ROWS[2:]],
    "total below": [*ROWS, ["", "Total: 3", "", "", ""]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_gives_the_same_records_as_json(read, layout):
    rows = LAYOUTS[layout]
    for content in (*(delimited(rows, delimiter=mark) for mark in ",;\t|"), workbook(rows)):
        result = read(content)
        assert (result.content, result.skipped_lines) == (read(JSON_LINES).content, [])


def test_lines_count_the_breaks_inside_cells(read):
    result = read('sep=;\nTitle;Abstract;Author\nA;"One.\r\n\r\nTwo.";M. Tarn\nB;Three.;O. Velk\n')
    assert [(r.line, r.abstract) for r in result.records] == [(3, "One.\n\nTwo."), (6, "Three.")]


@pytest.mark.parametrize("row", ['x,"Never closed,Mira Tarn,Text,2020', "x,Commas, unquoted,Mira Tarn,Text,2020"])
def test_a_broken_row_does_not_cost_its_neighbours(read, row):
    lines = CSV.splitlines()
    result = read("\n".join([*lines[:2], row, *lines[2:]]))
    assert (result.content, result.skipped_lines) == (read(CSV).content, [3])


def test_quotes_in_a_tabbed_file_that_quotes_nothing(read):
    assert read('Title\tAuthors\n"Ferns" revisited\tM. Tarn\n"Open\tO. Velk\n').titles == ['"Ferns" revisited', '"Open']


def test_columns_named_by_the_user(read):
    text = "Name,Who,Gist,Summary\nRouters,Mira Tarn,We prove it.,Other\n"
    record = read(text, columns={"title": "name", "author": "Who", "abstract": "Gist"}).only
    assert (record.title, names(record), record.abstract) == ("Routers", ["Mira Tarn"], "We prove it.")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"colour": "Title"}, "names no field; the fields are title"),
        ({"venue": "Where"}, "venue=Where; the file has ID"),
    ],
)
def test_a_wrong_choice_of_column_is_an_error(read, columns, cause):
    with pytest.raises(InputError, match=cause):
        read(CSV, columns=columns)


def test_a_table_without_authors_says_how_to_name_them(read):
    [notice] = read("Title,Who\nRouters,Mira Tarn\n").notices
    assert "--column authors=" in notice.cause


@pytest.mark.parametrize(
    ("clear", "unclear", "expected"),
    [
        ("Oda Velk, Ilvis Moss", "Mira Tarn, Mausam", ["Mira Tarn", "Mausam"]),
        ("Velk, Oda; Moss, Ilvis", "Tarn Pell, Mira Lin", ["Mira Lin Tarn Pell"]),
    ],
)
def test_a_column_settles_its_unclear_bylines(read, clear, unclear, expected):
    assert read(delimited([["Title", "Authors"], ["A", unclear], ["B", clear]])).bylines[0] == expected


def test_values_as_spreadsheets_and_pandas_write_them(read):
    header = ["Title", "Author 1", "Author 2", "Year", "Topic", "Keywords", "Venue"]
    row = ["'=SUM(A1)", "Tarn, Mira", "Velk, Oda", "2,024", "Theory > Bandits; Logic", "['a, b', 'c']", "N/A"]
    record = read(delimited([header, row])).only
    assert (record.title, names(record), record.year) == ("=SUM(A1)", ["Mira Tarn", "Oda Velk"], 2024)
    assert (record.categories, record.keywords, record.venue) == (("Theory · Bandits", "Logic"), ("a, b", "c"), "")


def test_area_and_topic_in_two_columns_and_the_title_as_a_name(read):
    result = read("Name,Abstract,Area,Topic\nA,Text,Theory,Logic\nB,Text,Theory,\n")
    assert [(r.title, r.categories) for r in result.records] == [("A", ("Theory · Logic",)), ("B", ("Theory",))]


def test_a_year_of_two_digits_is_not_guessed(read):
    result = read("Title,Author,Date\nRouters,M. Tarn,1/2/24\n")
    assert (result.only.year, result.warned_lines) == (None, [2])


@pytest.mark.parametrize(
    "authors",
    [
        ["Authors", "Tarn M., Velk O.J.", "Tarn, M., Fern, Oslo; Velk, O.J., Moss"],
        ["Author full names", "Tarn, M. (1000001); Velk, O.J. (1000002)", "Tarn M., Fern, Oslo; Velk O.J., Moss"],
    ],
)
def test_scopus_old_and_new_with_a_surplus_funding_cell(read, authors):
    header = [authors[0], "Authors with affiliations", "Author(s) ID", "Title", "Funding Text 1", "EID"]
    record = read(delimited([header, [*authors[1:], "1000001;1000002;", "Routers", "a", "b", "2-s2.0-7"]])).only
    assert [(a.name, a.ids, a.affiliations) for a in record.authors] == [
        ("M. Tarn", ("scopus:1000001",), ("Fern, Oslo",)),
        ("O. J. Velk", ("scopus:1000002",), ("Moss",)),
    ]
    assert record.global_ids == ("scopus:2-s2.0-7",)


def test_springer_names_run_together(read):
    result = read("Item Title,Item DOI,Authors\nRouters,10.1000/a,Prof. Dr. Mira McTarnZélia QuorínDr. O. J. Velk\n")
    assert result.bylines == [["Mira McTarn", "Zélia Quorín", "O. J. Velk"]]


def test_web_of_science_tabbed_and_in_excel_match_its_plain_text(read):
    cells = [
        "Tarn, M; Quorín, Z",
        "Tarn, Mira; Quorín, Zélia",
        "Routers, proved",
        "[Tarn, Mira; Quorín, Zélia] Fern Univ, Oslo, Norway; [Quorín, Zélia] Moss Inst, Lima, Peru",
        "Quorin, Z./0000-0002-1825-0097",
        "WOS:000000000000001",
    ]
    long_names = ["Authors", "Author Full Names", "Article Title", "Addresses", "ORCIDs", "UT (Unique WOS ID)"]
    for content in ("AU\tAF\tTI\tC1\tOI\tUT\n" + "\t".join(cells) + "\t\n", workbook([long_names, cells])):
        assert read(content).only.authors == read(WOS).records[0].authors


def test_every_sheet_with_a_header_is_read(read):
    dated = [[], ["Title", "Author", "Date"], [1984, "Mira Tarn", datetime.date(2021, 5, 1)]]
    result = read(workbook([["Read me first"]], ROWS, dated))
    assert [(r.line, r.year) for r in result.records] == [(2, 2024), (3, 2025), (4, 2023), (3, 2021)]
    assert (result.titles[-1], len(result.notices), result.skipped_lines) == ("1984", 1, [])


@pytest.mark.parametrize(("member", "cause"), [("word/document.xml", r"not an \.xlsx"), ("xl/bomb.xml", "expands")])
def test_other_archives_are_refused(read, member, cause):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, bytes(17 << 20))
    with pytest.raises(InputError, match=cause):
        read(content.getvalue())


@given(st.lists(st.text('ab ,;|"\n', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_any_text_survives_quoting(tmp_path_factory, texts, delimiter):
    abstracts = [f"x{text}x" for text in texts]
    content = delimited([["Abstract", "Author"], *([text, "M. Tarn"] for text in abstracts)], delimiter=delimiter)
    assert [r.abstract for r in read_content(tmp_path_factory.getbasetemp(), content).records] == abstracts


def test_a_column_that_might_hold_a_missing_field_is_named(read):
    [notice] = read("Title,Authors,Abstract,Theme of mine\nFerns,Mira Tarn,On ferns.,Botany\n").notices
    assert "not read: Theme of mine" in notice.cause
    assert not notice.skipped
