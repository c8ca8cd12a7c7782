"""The exports of reference managers and databases: what each says of a paper is kept, or named as not read."""

import io
import json

import pytest

import kg
from kg.entities.papers.types import type_of
from kg.errors import InputError
from kg.records import Institution, Reference, Term
from kg.sources.fields.references import citation_parts, split_references
from tests.sources.samples import EASYCHAIR, ENDNOTE_XML, MANAGERS, OVID, PUBMED_XML, ZOTERO


@pytest.mark.parametrize("name", MANAGERS)
def test_each_format_gives_the_same_two_papers(read, name):
    result = read(MANAGERS[name])
    first, second = result.records
    assert (result.bylines, result.notices) == ([["Mira Tarn", "Zélia Quorín"], ["Oda Velk"]], [])
    assert (first.title, first.abstract) == ("Spore drift in fern canopies", "We follow spores.")
    assert (first.year, first.venue, first.volume, first.issue, first.pages) == (2020, "Fern Notes", "12", "3", "1-9")
    assert (first.doi, first.issns, first.keywords) == ("10.5555/fern.1", ("1234-5679",), ("spores", "drift"))
    assert type_of(first.type) == "article"
    assert (second.title, second.year, second.venue, second.doi) == ("Frond curl", 2021, "FERN", "")


def test_pubmed_xml_keeps_ids_headings_references_and_retraction(read):
    first, second = read(PUBMED_XML).records
    assert (first.global_ids, first.retracted, second.retracted) == (("pmid:90000001",), True, False)
    assert first.terms == (Term("spores"), Term("drift", "index", ("mesh:D900001",)))
    assert first.authors[0].ids == ("orcid:0000-0002-1825-0097",)
    assert first.authors[0].affiliations == ("Fern University, Norway.",)
    assert second.abstract == "AIM: To look. RESULTS: It curls."
    assert second.bibliography == (Reference("Tarn M. Spore drift. 2020.", ("doi:10.5555/fern.1", "pmid:90000001")),)


def test_addresses_go_to_an_author_only_where_the_source_says_whose_they_are(read):
    assert read(ENDNOTE_XML).records[0].addresses == ("Fern University, Norway", "Moss Institute, Finland")
    places = [[entry.affiliations for entry in record.authors] for record in read(OVID).records]
    assert places == [[("Fern University, Norway.",), ()], [("Moss Institute, Finland",)]]


def test_ovid_with_full_field_names_under_its_search_history(read):
    record = read(
        "Database: Embase <1974 to 2024>\nSearch Strategy:\n1  ferns (2)\n\n<1>\nTitle\n  Frond curl.\n"
        "Source\n  FERN. 4(1) (pp 7-8), 2021.\nStatus\n  Embase\nAuthor\n  Velk O.; Tarn M.\n"
    ).only
    assert (record.title, record.pages, len(record.authors)) == ("Frond curl", "7-8", 2)


def test_broken_zotero_rdf_names_its_line(read):
    with pytest.raises(InputError, match="mismatched tag on line 12"):
        read(ZOTERO.replace("</bib:pages>", ""))


def test_easychair(read):
    result = read(EASYCHAIR)
    assert result.titles == ["Spores vs. Seeds. A Survey", "Frond Curl"]
    assert result.bylines == [["Mira J. Tarn", "Zélia Quorín", "Oda St. Velk"], ["Ilvis Moss"]]
    assert result.records[0].abstract == "We count both.\n\nIt takes long. We win."


CNKI = {"SrcDatabase-来源库": "期刊", "Title-题名": "蕨类孢子", "Author-作者": "林苔;周明;", "Source-文献来源": "蕨学"}
CNKI |= {"Keyword-关键词": "孢子;;风", "Year-年": "2015", "PageCount-页码": "1-9"}


@pytest.mark.parametrize(
    "text",
    [
        f"{','.join(CNKI)}\n{','.join(CNKI.values())}\n",
        "".join(f"{name}:  {value}\n" for name, value in CNKI.items()),
        f"<html><table><tr><td>{'<td>'.join(CNKI)}<tr><td>{'</td><td>'.join(CNKI.values())}</td></tr></table></html>",
        "RT Journal Article\nSR 1\nA1 林苔;周明\nT1 蕨类孢子\nJF 蕨学\nYR 2015\nOP 1-9\nK1 孢子;风\nDS CNKI\n",
    ],
    ids=["csv", "text", "html as xls", "refworks"],
)
def test_cnki(read, text):
    result = read(text)
    record = result.only
    assert (result.bylines, record.title, record.keywords) == ([["林苔", "周明"]], "蕨类孢子", ("孢子", "风"))
    assert (record.year, record.venue, record.pages, type_of(record.type)) == (2015, "蕨学", "1-9", "article")


def test_web_of_science_xls(read):
    import xlwt

    columns = {"Authors": "Tarn, M", "Article Title": "Fronds", "Publication Year": 2020, "Times Cited, WoS Core": 4}
    columns |= {"Volume": 12, "Language": "English", "Funding Text": "", "UT (Unique WOS ID)": "WOS:000900000000001"}
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("savedrecs")
    for column, cells in enumerate(columns.items()):
        for row, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(content)
    result = read(content.getvalue())
    assert (result.only.year, result.only.volume, result.only.citation_count) == (2020, "12", 4)
    assert [notice.cause for notice in result.notices] == ["columns not read: Language"]
    with pytest.raises(InputError, match=r"damaged or cut off|another Office file"):
        read(content.getvalue()[:600])


def test_web_of_science_references_addresses_and_corresponding_author(read):
    plain = read(
        "PT J\nAF Tarn, Mira\n   Velk, Oda\nTI Fronds\nDE curl\nID FERNS\nC1 [Tarn, Mira] Fern Univ, Norway.\n"
        "   Moss Inst, Finland.\nRP Velk, O (corresponding author), Moss Inst, Finland.\nTC 0\nAR e12\n"
        "CR Moss I, 1998, J FERN STUD, V3, P11\n   [Anonymous], 1999, X, DOI 10.5555/b\nER\n"
    ).only
    bibtex = read(
        "@article{a,\nAuthor = {Tarn, Mira and Velk, Oda},\nTitle = {{Fronds}},\nKeywords = {curl},\n"
        "Keywords-Plus = {FERNS},\nAffiliation = {{Velk, O (Reprint Author), Moss Inst, Finland.\n"
        "   Tarn, Mira, Fern Univ, Norway.\n   Moss Inst, Finland.}},\nTimes-Cited = {0},\nArticle-Number = {e12},\n"
        "Cited-References = {{Moss I, 1998, J FERN STUD, V3, P11.\n   {[}Anonymous], 1999, X, DOI 10.5555/b.}},\n"
        "Early Access Date = {NOV 2019},\nUnique-ID = {WOS:000900000000001},\n}"
    ).only
    assert bibtex.year == 2019
    for record in (plain, bibtex):
        assert [(one.affiliations, one.is_corresponding) for one in record.authors] == [
            (("Fern Univ, Norway",), False),
            ((), True),
        ]
        assert record.addresses == record.corresponding_addresses == ("Moss Inst, Finland",)
        assert (record.terms, record.citation_count, record.pages) == ((Term("curl"), Term("FERNS", "index")), 0, "e12")
        assert record.bibliography == (
            Reference("Moss I, 1998, J FERN STUD, V3, P11"),
            Reference("[Anonymous], 1999, X, DOI 10.5555/b", ("doi:10.5555/b",)),
        )


@pytest.mark.parametrize(
    "references",
    [
        ["Tarn, M., Ferns; Two signs (2004) Fern J, 4, pp. 1-9", "Velk, O., (2002) Fronds, , Report 2; Moss Press"],
        ["Tarn M.; Velk O.-K.; et al., Ferns, Fern J, (2020)", "Fern Atlas, (2019)", "van Moss I., Spores, (1999)"],
        ["Tarn, Mira L., Ferns (FE; 780 nm) grow, Fern J, (2011)", "Velk, Oda, Fronds, pp. 1-9", "Moss I., X, (1999)"],
        ["Tarn M, 1999, DOI 10.5555/1(2004)5<4:A>2.0.CO;2", "Velk O, 2001, DOI 10.5555/2>3.0.CO;2-K", "Moss I, 2002"],
    ],
    ids=["until 2022", "2025", "full names", "SICI"],
)
def test_scopus_references_keep_their_own_semicolons(references):
    assert split_references("; ".join(references)) == references


@pytest.mark.parametrize(
    "source",
    [
        "Fern J. Notes (2014) 3:2 (152-160). Date of Publication: 1 Mar 2014",
        "Fern J. Notes. 3(2) (pp 152-160), 2014. Date of Publication: March 2014.",
        "Fern J. Notes. Vol.3(2), 2014, pp. 152-160.",
        "Fern J. Notes. 3(2):152-160, 2014 Mar 01.",
    ],
)
def test_a_source_that_is_a_citation(source):
    assert citation_parts(source) == ("Fern J. Notes", "2014", "3", "2", "152-160")


def test_a_source_column_is_the_venue_unless_it_names_a_database(read):
    records = read("Title,Source\nA,Fern Notes (Oslo)\nB,PubMed\n").records
    assert [record.venue for record in records] == ["Fern Notes (Oslo)", ""]


def test_dimensions(read):
    record = read(
        "Publication ID,Title,PubYear,Authors,Authors (Raw Affiliation),Corresponding Authors,Authors Affiliations,"
        'Fields of Research (ANZSRC 2020),Cited references\npub.2,Fronds,2020,"Tarn, Mira; Velk, Oda",'
        '"Tarn, Mira (Fern Univ (FU), Oslo; Moss Inst); Velk, Oda ()","Velk, Oda ()",'
        '"Tarn, Mira (Fern University); Velk, Oda ()",31 Biology; 3108 Plants,'
        '"[Moss, I; Velk, O]|[ur.1; ur.2]|Fern J|1999|3|2|1-9|10.5555/b|pub.1|7;[]||Fern J|2001|||||pub.3|0"\n'
    ).only
    tarn, velk = record.authors
    assert tarn.affiliations == ("Fern Univ (FU), Oslo", "Moss Inst")
    assert (tarn.institutions, velk.is_corresponding) == ((Institution("Fern University"),), True)
    assert record.categories == ("Biology · Plants",)
    assert record.references == ("doi:10.5555/b", "dimensions:pub.1", "dimensions:pub.3")


def test_lens_markup_and_ids(read):
    record = read(
        "Lens ID,Title,Abstract,Fields of Study,References\n"
        "900-000-000-000-02X,<i>Fronds</i>,<p>We look.</p>,Botany; Optics,900-000-000-000-001; 900-000-000-000-003\n"
    ).only
    assert (record.title, record.abstract, record.categories) == ("Fronds", "We look.", ("Botany", "Optics"))
    assert record.global_ids == ("lens:900-000-000-000-02X",)
    assert [work.ids for work in record.bibliography] == [("lens:900-000-000-000-001",), ("lens:900-000-000-000-003",)]


def test_openalex_person_ids_in_its_table_and_its_text(read):
    table = "Title,Author,Author IDs,ORCID\nFronds,Mira Tarn|Oda Velk,A9000000001|A9000000002,|0000-0002-1825-0097\n"
    text = (
        "FN OpenAlex\nVR 1.0\nPT J\nAU Mira Tarn\n   Oda Velk\nTI Fronds\nOI Oda Velk/0000-0002-1825-0097\n"
        "RI Mira Tarn/https://openalex.org/A9000000001, Oda Velk/https://openalex.org/A9000000002\nER\n"
    )
    for content in (table, text):
        ids = [entry.ids for entry in read(content).only.authors]
        assert ids == [("openalex:A9000000001",), ("openalex:A9000000002", "orcid:0000-0002-1825-0097")]


def test_plain_json_takes_every_field(read):
    author = {"name": "Mira Tarn", "corresponding": True, "institutions": [{"name": "Fern U", "ror": "0abcde123"}]}
    paper = {"title": "Fronds", "authors": [author], "type": "review", "volume": 12, "issue": "3", "pages": "1–9"}
    paper |= {"citation_count": 4, "retracted": True, "keywords": ["curl"], "index_terms": ["Ferns"], "mood": "calm"}
    paper |= {"references": ["Velk O, 1999", {"doi": "10.5555/B", "year": 2001}], "cited_by": ["10.5555/c"]}
    result = read(json.dumps(paper | {"global_ids": ["wikidata:Q1"]}))
    record = result.only
    assert (record.volume, record.pages, record.citation_count, record.retracted) == ("12", "1-9", 4, True)
    assert (record.terms, record.global_ids) == ((Term("curl"), Term("Ferns", "index")), ("wikidata:Q1",))
    assert record.bibliography == (Reference("Velk O, 1999"), Reference("", ("doi:10.5555/b",), year=2001))
    assert record.cited_by[0].ids == ("doi:10.5555/c",)
    assert record.authors[0].institutions == (Institution("Fern U", ("ror:0abcde123",)),)
    assert record.authors[0].is_corresponding
    assert result.notices[0].cause.startswith("keys not read: mood;")


@pytest.mark.parametrize(
    ("title", "kind", "is_retracted"),
    [
        ("RETRACTED: Fronds", "", True),
        ("Fronds (Retracted article. See vol. 3)", "", True),
        ("Fronds", "Article; Retracted Publication", True),
        ("Retraction: Fronds", "Retraction", False),
        ("Retracted papers and their readers", "", False),
        ("RETRACTED PAPERS AND THEIR READERS", "", False),
        ("Withdrawn children in school", "", False),
    ],
)
def test_what_counts_as_retracted(read, title, kind, is_retracted):
    assert read(json.dumps({"title": title, "year": 2020, "type": kind})).only.retracted is is_retracted


def test_what_services_list_beside_papers_is_reported(read):
    items = [
        {"DOI": "10.5555/a.g1", "type": "component", "title": ["Figure 1"]},
        {"id": "https://openalex.org/W1", "title": "Editorial Board", "type": "paratext"},
        {"id": "https://openalex.org/W2", "title": "Fronds", "is_authors_truncated": True},
    ]
    result = read("\n".join(map(json.dumps, items)))
    assert (result.titles, result.warned_lines) == (["Fronds"], [1, 2, 3])


def test_every_filled_column_is_read_or_named(read):
    rows = "Title,Authors,Abstract,Category,Subject,Empty,Late\n" + "A,Mira Tarn,B,C,D,,\n" * 300 + "A,Oda Velk,B,C,,,x"
    [notice] = read(rows).notices
    assert notice.cause == "columns not read: Subject (Category was read), Late"


def test_a_row_of_data_is_no_header(read):
    text = "Item,Type,Authors\nFronds,Talk,Mira Tarn\nSpores,Paper,Oda Velk\nRoots,Poster,Oda Velk\n"
    with pytest.raises(InputError, match="--column title=NAME"):
        read(text)
    assert read(text, columns={"title": "Item"}).titles == ["Fronds", "Spores", "Roots"]


@pytest.mark.parametrize("ending", ['"\nRoots,Short\n', ""], ids=["too long", "cut off"])
def test_the_lines_of_a_cell_are_no_papers(read, ending):
    result = read('Title,Abstract\nFronds,Short\nSpores,"' + "They drift, we find\n" * (1001 if ending else 2) + ending)
    assert (result.titles, result.skipped_lines) == (["Fronds", "Roots"] if ending else ["Fronds"], [3])


def test_bibtex_counts_an_escaped_brace_and_a_chapter_has_its_books_authors(read):
    result = read(
        "@book{b, title={Ferns}, author={Tarn, Mira}}\n@inbook{c, title={On S\\{o}rvik and $\\{x\\}$}, crossref={b}}\n"
        "@incollection{d, title={Preface}, crossref={b}}\n"
    )
    assert result.titles[1] == "On Sorvik and $\\{x\\}$"
    assert result.bylines == [["Mira Tarn"], ["Mira Tarn"], []]


def test_na_is_no_value(read):
    record = read("TY  - JOUR\nTI  - Fronds\nAU  - NA\nAB  - NA\nJO  - NA\nVL  - NA\nSP  - NA\nKW  - NA\nER  -\n").only
    assert not any((record.authors, record.abstract, record.venue, record.volume, record.pages, record.keywords))


def test_a_fragment_of_html_is_a_web_page(read):
    with pytest.raises(InputError, match="web page; paste the page's text"):
        read("<ul><li>Fronds</li></ul>")


BIBLIOGRAPHIES = ("bib", "ris", "csl.json", "papers.csv", "xlsx")


def test_a_folder_is_built_without_the_exports_in_it(tmp_path):
    (tmp_path / "in.csv").write_text("Title,Authors,Year\nFronds,Mira Tarn; Oda Velk; Ivo Moss,2020\n")
    graph = kg.build(tmp_path, tmp_path / "a.kg")
    for suffix in ("ttl", "nt", "jsonld", "rdf", "graphml", "gexf", "json", "neo4j.csv", "csv", *BIBLIOGRAPHIES):
        graph.export(tmp_path / f"out.{suffix}")
    summary = graph.add(tmp_path, strict=True)
    assert [source["name"] for source in graph.stats()["sources"]] == ["in.csv"]
    assert {notice.cause for notice in summary.notices} == {
        "paperkg wrote this file, so it is passed over; name it to read it"
    }


def test_numbers_as_pandas_writes_them(read):
    record = read("Title,Year,Volume,Issue,Page start,Page end,PMID\nFronds,2020.0,12.0,3.0,1.0,9.0,901.0\n").only
    assert (record.year, record.volume, record.issue, record.pages) == (2020, "12", "3", "1-9")
    assert record.global_ids == ("pmid:901",)


def test_a_withdrawn_preprint_is_marked_unless_it_has_been_published(read):
    entry = {"id": "2401.00001", "title": "Fronds", "authors_parsed": [], "comments": "This paper has been withdrawn"}
    records = read(json.dumps([entry, entry | {"doi": "10.5555/a"}])).records
    assert [record.retracted for record in records] == [True, False]
