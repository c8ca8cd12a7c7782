"""Zotero RDF. An item's volume and DOI stand on its journal, which may come further down, so the file is held whole."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from kg.records import BylineEntry, Record
from kg.sources.fields.identifiers import linked_ids, noted_ids, tagged
from kg.sources.fields.names import from_parts, parse_name
from kg.sources.fields.records import make_record, terms_of
from kg.sources.source import InputFile, Reading
from kg.sources.xml_stream import LINE, document, text_of

_NOT_ITEMS = ("", "attachment", "note", "annotation")


def read(source: InputFile) -> Reading:
    root = document(source)
    named = {about: node for node in root.iter() if (about := node.get("rdf:about"))}
    for node in root:
        if text_of(node.find("itemType")) not in _NOT_ITEMS:
            yield _record(node, named)


def _record(item: Element, named: Mapping[str, Element]) -> Record:
    def linked(name: str) -> list[Element]:
        """The nodes under a property, whether they are written in place or referred to."""
        links = item.findall(name)
        return [
            *(node for link in links for node in link),
            *(named[key] for link in links if (key := link.get("rdf:resource", "")) in named),
        ]

    holders = [node for node in linked("isPartOf") if node.tag != "Series"]

    def texts(path: str, *nodes: Element) -> list[str]:
        return [text for node in nodes or (item, *holders) for text in map(text_of, node.findall(path)) if text]

    def first(path: str, *nodes: Element) -> str:
        return next(iter(texts(path, *nodes)), "")

    ids = dict(text.partition(" ")[::2] for text in reversed(texts("identifier")))
    noted = noted_ids("\n".join("".join(extra.itertext()) for extra in item.findall("description")))
    automatic = texts("subject/AutomaticTag", item)
    tags = [text_of(subject) for subject in item.findall("subject") if not len(subject)]
    venues = [first("title", node) for node in (*holders, *linked("presentedAt"))]
    return make_record(
        int(item.get(LINE, 0)),
        title=first("title", item),
        abstract=next(("".join(part.itertext()) for part in item.findall("abstract")), ""),
        authors=map(_author, item.findall("authors/Seq/li/*")),
        keywords=[*tags, *automatic],
        year=first("date", item),
        venue=next(filter(None, venues), ""),
        doi=ids.get("DOI") or noted.get("DOI"),
        url=first("identifier/URI/value", item),
        identifier=first("citationKey", item),
        global_ids=[
            tagged("pmid", noted.get("PMID") or first("PMID", item)),
            tagged("arxiv", noted.get("arXiv")),
            *linked_ids(first("number", item)),
        ],
        type=first("itemType", item),
        volume=first("volume"),
        issue=first("number", *holders) if holders else "",
        pages=first("pages", item),
        venue_aliases=[alias for holder in holders for alias in texts("alternative", holder)],
        issns=[ids.get("ISSN")],
        terms=[*terms_of("author", tags), *terms_of("index", automatic)],
    )


def _author(person: Element) -> BylineEntry | None:
    given, family = (
        text_of(person.find("givenName")) or text_of(person.find("givenname")),
        text_of(person.find("surname")),
    )
    return from_parts(given, family) if given else parse_name(family or text_of(person.find("name")))
