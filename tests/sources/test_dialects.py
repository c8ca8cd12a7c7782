"""The ways in which each service really writes its format, on invented papers."""

import json

import pytest

from kg.errors import InputError
from tests.sources.reading import names
from tests.sources.samples import ACL, DBLP, SERVICES

ORCID = ("orcid:0000-0002-1825-0097",)

OVID = """1.
TY  - JOUR
T1  - Routers
A1  - Tarn, Mira A
A1  - Velk, Oda
AI  - Tarn, Mira A.; ORCID: http://orcid.org/0000-0002-1825-0097
AD  - Tarn, Mira A.: Fern Centre, Oslo, mt@example.org
AD  - Tarn, Mira A.: mt@example.org
M1  - Moss, I (1999). Arms. Fern Journal, 28. http://dx.doi.org/10.1000/b2
L2  - http://ovidsp.example.org/1
ER  -
NL  - Fern J

Link to the Ovid Full Text or citation: https://example.org/1

"""

WOS_BIBTEX = r"""@article{ WOS:000000000000001,
Author = {Tarn, Mira and
   Velk, Oda},
Title = {Routers, 1990--2020},
Keywords-Plus = {FERNS; MOSS},
Web-of-Science-Categories  = {Mathematics, Applied; Logic},
ORCID-Numbers = {Moss, Ilvis/0000-0001-0000-000X
   Velk, O./0000-0002-1825-0097},
Cited-References = {Oxley B, 2020, ARMS, DOI 10.1000/B\_2.
   Moss I, 2019, FERNS, DOI {[}10.1000/c3, 10.1000/d4].},
Unique-ID = {WOS:000000000000001},
}
"""


def described(record):
    return [(entry.name, entry.ids, entry.affiliations) for entry in record.authors]


def ris(*lines):
    return "\n".join(["TY  - JOUR", "TI  - Routers", *lines, "ER  - \n"])


def test_ovid_writes_a_tag_after_each_record(read):
    result = read(OVID * 2)
    assert (len(result.records), result.notices, result.records[0].references) == (2, [], ("doi:10.1000/b2",))
    assert described(result.records[0]) == [("Mira A Tarn", ORCID, ("Fern Centre, Oslo",)), ("Oda Velk", (), ())]


def test_embase_names_the_authors_of_each_address(read):
    places = ["M1  - (Tarn M., mt@example.org; Velk O.J.) Fern", "M1  - (Velk O.J.) Moss"]
    record = read(ris("A1  - Tarn M.", "A1  - Velk O.J.", *places, "C5  - 101", "DB  - Embase", "DB  - Medline")).only
    assert described(record) == [("M. Tarn", (), ("Fern",)), ("O. J. Velk", (), ("Fern", "Moss"))]
    assert record.global_ids == ("pmid:101",)


@pytest.mark.parametrize(("doi", "count"), [("10.1109/a1", 1), ("10.1000/a1", 2)])
def test_only_ieee_gives_a_byline_twice(read, doi, count):
    assert read(ris("AU  - M. Tarn", "AU  - M. Tarn", f"DO  - {doi}")).bylines == [["M. Tarn"] * count]


def test_mesh_headings_in_ris_lose_their_qualifiers(read):
    assert read(ris("DP  - NLM", "KW  - Ferns/*growth & development/physiology", "*Moss")).only.keywords == (
        "Ferns",
        "Moss",
    )


def test_tags_just_above_the_type_belong_to_its_record(read):
    assert read(("AU  - Tarn, Mira\n" + ris()) * 2).bylines == [["Mira Tarn"]] * 2


def test_eric_writes_nbib_without_pmids(read):
    text = "OWN - ERIC\nTI  - Routers\nAU  - Tarn, Mira\nOID - EJ1\nAID - http://dx.doi.org/10.1000/a1\n\n"
    assert [(names(r), r.doi, r.identifier) for r in read(text * 2).records] == [
        (["Mira Tarn"], "10.1000/a1", "EJ1")
    ] * 2


def test_web_of_science_books_in_files_joined_end_to_end(read):
    result = read("\ufeffFN Fern\nVR 1.0\nPT B\nBF Tarn, Mira\nTI Routers\nPD MAR 2020\nUT MEDLINE:101\nER\n\nEF" * 2)
    assert [(names(r), r.year, r.global_ids) for r in result.records] == [(["Mira Tarn"], 2020, ("pmid:101",))] * 2
    assert not result.notices


def test_web_of_science_in_bibtex(read):
    record = read(WOS_BIBTEX).only
    assert (record.title, described(record)) == ("Routers, 1990–2020", [("Mira Tarn", (), ()), ("Oda Velk", ORCID, ())])
    assert (record.categories, record.keywords) == (("Mathematics, Applied", "Logic"), ("ferns", "moss"))
    assert record.global_ids == ("wos:000000000000001",)
    assert record.references == ("doi:10.1000/b_2", "doi:10.1000/c3", "doi:10.1000/d4")


@pytest.mark.parametrize(
    ("fields", "field", "expected"),
    [
        ("eprint = {2401.00001}, primaryClass = {cs.LG}", "categories", ("cs.LG",)),
        ("journal = {ArXiv}, volume = {abs/2401.00001}", "global_ids", ("arxiv:2401.00001",)),
        ("note = {arXiv:2401.00001 [cs]}", "global_ids", ("arxiv:2401.00001",)),
        ("note = {Extends arXiv:2401.00001}", "global_ids", ()),
        ("keywords = {Index}, author_keywords = {ferns; moss}", "keywords", ("ferns", "moss")),
        ("references = {Moss, I., Arms, doi:10.1000/b2; Velk, O.}", "references", ("doi:10.1000/b2",)),
        ("xdata = {fern}", "venue", "Fern Journal"),
    ],
)
def test_bibtex_fields_of_services(read, fields, field, expected):
    text = f"@article{{a, title = {{Routers}}, {fields}}}\n@xdata{{fern, journaltitle = {{Fern Journal}}}}"
    assert getattr(read(text).only, field) == expected


@pytest.mark.parametrize(
    ("byline", "expected"),
    [("Tarn M and Velk OJ", ["M. Tarn", "O. J. Velk"]), ("Mira LI and Oda WU", ["Mira LI", "Oda WU"])],
)
def test_initials_last_in_bibtex(read, byline, expected):
    assert read(f"@article{{a, title = {{Routers}}, author = {{{byline}}}}}").bylines == [expected]


def note(**content):
    plain = SERVICES["openreview 1"]
    return json.dumps({**plain, "cdate": None, "tcdate": 1_600_000_000_000, "content": plain["content"] | content})


@pytest.mark.parametrize(
    ("group", "said", "venue", "year"),
    [
        ("ferns.com/FERN/2023/Conference", "", "FERN", 2023),
        ("fern-learning.org/FERN/2023/Conference", "", "FERN", 2023),
        ("FERN.cc/2018/Workshop/-/Submission", "", "FERN Workshop", 2018),
        ("FERN.cc/2023/Conference", "Submitted to FERN 2023", "Submitted to FERN 2023", 2023),
        ("dblp.org/conf/FERN/2021", "FERN (2) 2021", "FERN", 2021),
        ("TFERN", "Accepted by TFERN", "TFERN", 2020),
    ],
)
def test_openreview_venues(read, group, said, venue, year):
    record = read(note(venueid=group, venue=said)).only
    assert (record.venue, record.year) == (venue, year)


def test_openreview_authors_as_objects(read):
    person = {"fullname": "Mira Tarn", "username": "~Mira_Tarn1", "institutions": [{"name": "Fern"}]}
    record = read(note(authors={"value": [person]}, authorids=None, track="Main")).only
    assert described(record) == [("Mira Tarn", ("openreview:~Mira_Tarn1",), ("Fern",))]
    assert record.categories == ("learning theory",)


def test_openreview_content_saved_without_its_note(read):
    assert read(json.dumps(SERVICES["openreview 2"]["content"])).bylines == [["Mira Tarn", "Oda Velk"]]


@pytest.mark.parametrize("stand_in", ["A9999999999", "A5317838346"])
def test_the_openalex_ids_for_nobody_join_no_one(read, stand_in):
    author = {"id": f"https://openalex.org/{stand_in}", "display_name": "Deleted Author"}
    work = {"title": "Routers", "authorships": [{"author": author, "raw_author_name": "Mira Tarn"}]}
    assert described(read(json.dumps(work)).only) == [("Mira Tarn", (), ())]


def test_openalex_as_a_table(read):
    header = "display_name,publication_year,authorships.author.display_name,authorships.author.id,referenced_works"
    ids = "https://openalex.org/A1|https://openalex.org/A2"
    record = read(f"{header}\nRouters,2024,Mira Tarn|Oda Velk,{ids},https://openalex.org/W2\n").only
    assert (record.title, record.references) == ("Routers", ("openalex:W2",))
    assert described(record) == [("Mira Tarn", ("openalex:A1",), ()), ("Oda Velk", ("openalex:A2",), ())]


def test_an_abstract_of_the_semantic_scholar_data_sets_keeps_its_doi(read):
    item = {"corpusid": 1, "openaccessinfo": {"externalids": {"DOI": "10.1000/A1"}}, "abstract": "We prove it."}
    assert read(json.dumps(item)).only.doi == "10.1000/a1"


def test_csl_from_zotero(read):
    person = {"given": "Mira", "non-dropping-particle": "al-", "family": "Tarn"}
    item = {"title": "T", "author": [person], "event": "FERN", "issued": {"edtf": "2020-01"}}
    record = read(json.dumps([{**item, "note": "arXiv: 2401.00001\nDOI: 10.1000/A1"}])).only
    assert (names(record), record.venue, record.year) == (["Mira al-Tarn"], "FERN", 2020)
    assert (record.doi, record.global_ids) == ("10.1000/a1", ("arxiv:2401.00001",))


def test_a_crossref_chapter_is_in_its_book_and_not_its_series(read):
    chapter = {"type": "book-chapter", "container-title": ["Notes on Ferns", "FERN 2024"]}
    record = read(json.dumps({**SERVICES["crossref"], **chapter, "reference": [{"unstructured": "10.1000/b2"}]})).only
    assert (record.venue, record.references) == ("FERN 2024", ("doi:10.1000/b2",))


def test_zotero_items_with_notes_and_editors(read):
    people = [{"name": "Mira Tarn", "creatorType": "author"}, {"name": "Oda Velk", "creatorType": "editor"}]
    item = {"title": "Routers", "creators": people, "tags": [{"tag": "ferns"}], "notes": [{"note": "Read it"}]}
    record = read(json.dumps({"items": [item]})).only
    assert (names(record), record.keywords) == (["Mira Tarn"], ("ferns",))


def test_the_daily_feed_of_arxiv(read):
    summary = "<summary>arXiv:2401.00001v1 Announce Type: new\nAbstract: We prove it.</summary>"
    people = r"<dc:creator>Mira Tarn (Fern (Oslo)), Z\'elia Velk</dc:creator>"
    record = read(f"<feed><entry><id>oai:arXiv.org:2401.00001v1</id>{summary}{people}</entry></feed>").only
    assert (record.abstract, names(record)) == ("We prove it.", ["Mira Tarn", "Zélia Velk"])
    assert record.global_ids == ("arxiv:2401.00001",)


def test_dblp_volumes_citations_and_data(read):
    text = DBLP.replace("FERN</booktitle>", "FERN (2)</booktitle><cite>conf/fern/Velk20</cite><cite>...</cite>")
    paper, data = read(text.replace("</dblp>", '<data key="data/1"><title>Ferns.</title></data></dblp>')).records
    assert (paper.venue, paper.references, data.title) == ("FERN", ("dblp:conf/fern/Velk20",), "Ferns")


def test_an_acl_workshop_goes_by_its_own_name(read):
    assert read(ACL.replace("<venue>", "<venue>ws</venue><venue>")).only.venue == "FERN"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('PMID,Title,Authors\n1,T,"Tarn M, Velk OJ 3rd; Fern Group"', ["M. Tarn", "O. J. Velk 3rd", "Fern Group"]),
        ('Title,Authors\nT,"M Tarn, O Velk…"', ["M Tarn", "O Velk"]),
        ('Title,Authors\nT,"Mira Tarn1,2, Oda Velk2*"', ["Mira Tarn", "Oda Velk"]),
        ("Title,Authors\nT,Mira Tarn (Fern and Moss; Oslo)*; Oda Velk (Moss (UK))", ["Mira Tarn", "Oda Velk"]),
        (
            'Item Title,Item DOI,Authors\nT,,"Mira Tarn MD, PhDOda Velk Jr.Mausam"',
            ["Mira Tarn", "Oda Velk Jr.", "Mausam"],
        ),
    ],
    ids=["PubMed", "cut short", "numbered", "affiliated", "Springer"],
)
def test_bylines_in_tables(read, table, expected):
    assert read(table).bylines == [expected]


def test_affiliations_in_tables(read):
    several, one = read("Title,Authors,Affiliations\nA,M. Tarn; O. Velk,NA; Moss\nB,M. Tarn,Fern; Moss\n").records
    assert [entry.affiliations for entry in (*several.authors, *one.authors)] == [(), ("Moss",), ("Fern", "Moss")]


def test_a_table_on_its_side_is_refused(read):
    with pytest.raises(InputError, match="run down the first column"):
        read('"TITLE","Routers"\n"AUTHOR NAMES","Tarn M."\n"ABSTRACT","We prove it."\n\n' * 2)
