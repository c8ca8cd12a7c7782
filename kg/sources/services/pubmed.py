"""PubMed's XML, from E-utilities or the yearly baseline. It is read as the tagged format with the same fields."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from kg.records import Record, Reference
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.records import page_range, terms_of
from kg.sources.fields.references import reference
from kg.sources.source import InputFile, Reading
from kg.sources.tagged import pubmed
from kg.sources.tagged.lines import TaggedRecord
from kg.sources.xml_stream import elements, text_of

_PATHS = {
    "*/PMID": "PMID",
    ".//ArticleTitle": "TI",
    ".//VernacularTitle": "TT",
    ".//BookTitle": "BTI",
    ".//Journal/Title": "JT",
    ".//Journal/ISOAbbreviation": "TA",
    ".//MedlineTA": "TA",
    ".//Journal/ISSN": "IS",
    ".//ISSNLinking": "IS",
    ".//JournalIssue/Volume": "VI",
    ".//JournalIssue/Issue": "IP",
    ".//PubDate/Year": "DP",
    ".//PubDate/MedlineDate": "DP",
    ".//ArticleDate/Year": "DEP",
    ".//MedlinePgn": "PG",
    ".//PublicationType": "PT",
    ".//Keyword": "OT",
    ".//MeshHeading/DescriptorName": "MH",
    ".//CommentsCorrections[@RefType='RetractionIn']": "RIN",
}


def read(source: InputFile) -> Reading:
    for line, article in elements(source, ["PubmedArticle", "PubmedBookArticle"]):
        if isinstance(article, str):
            yield source.skip(line, article)
            continue
        yield _record(line, article)
        if article.find(".//AuthorList[@CompleteYN='N']") is not None:
            yield source.warn(line, "PubMed cut this byline short")


def _record(line: int, article: Element) -> Record:
    record = pubmed.read_entry(TaggedRecord(line, [(tag, [text]) for tag, text in _fields(article) if text]))
    headings = article.iterfind(".//MeshHeading/DescriptorName")
    indexed = [
        term for each in headings for term in terms_of("index", [text_of(each)], [tagged("mesh", each.get("UI"))])
    ]
    cited = tuple(filter(None, map(_reference, article.iterfind(".//ReferenceList/Reference"))))
    return replace(
        record,
        terms=(*(term for term in record.terms if term.kind == "author"), *indexed),
        references=tuple(dict.fromkeys(one for work in cited for one in work.ids)),
        bibliography=cited,
    )


def _fields(article: Element) -> Iterator[tuple[str, str]]:
    yield from ((tag, text_of(field)) for path, tag in _PATHS.items() for field in article.iterfind(path))
    yield "PG", page_range(text_of(article.find(".//StartPage")), text_of(article.find(".//EndPage")))
    sections = [
        (part.get("Label", "UNLABELLED"), text_of(part)) for part in article.iterfind(".//Abstract/AbstractText")
    ]
    yield "AB", " ".join(text if label == "UNLABELLED" else f"{label}: {text}" for label, text in sections)
    yield from (("LID", f"{text_of(one)} [{one.get('EIdType')}]") for one in article.iterfind(".//ELocationID"))
    # The works that it cites have such lists too, further down.
    yield from (("AID", f"{text_of(one)} [{one.get('IdType')}]") for one in article.iterfind("*/ArticleIdList/*"))
    lists = [*article.iterfind("*/AuthorList"), *article.iterfind("*/*/AuthorList")]  # a chapter's before its book's
    for person in next((each for each in lists if each.get("Type") != "editors"), ()):
        if person.get("ValidYN") != "N":
            parts = (
                text_of(person.find("LastName")),
                text_of(person.find("ForeName")) or text_of(person.find("Initials")),
            )
            yield "FAU", ", ".join(filter(None, (*parts, text_of(person.find("Suffix")))))
            yield "CN", text_of(person.find("CollectiveName"))
            yield from (("AUID", f"{one.get('Source')}: {text_of(one)}") for one in person.iterfind("Identifier"))
            yield from (("AD", text_of(place)) for place in person.iter("Affiliation"))


def _reference(work: Element) -> Reference | None:
    schemes = {"pubmed": "pmid", "doi": "doi"}
    given = ((schemes.get(one.get("IdType", "pubmed")), text_of(one)) for one in work.iter("ArticleId"))
    return reference(text_of(work.find("Citation")), [tagged(scheme, value) for scheme, value in given if scheme])
