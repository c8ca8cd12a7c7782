"""The ACL Anthology's XML, one collection of volumes to a file."""

from xml.etree.ElementTree import Element

from kg.records import BylineEntry, Record
from kg.sources.fields.identifiers import tagged
from kg.sources.fields.names import described, from_parts
from kg.sources.fields.records import make_record
from kg.sources.source import InputFile, Reading
from kg.sources.xml_stream import elements, text_of


def read(source: InputFile) -> Reading:
    collection, volume, about = "", "", Element("meta")
    for line, element in elements(source, ["paper", "meta", "frontmatter"], openings=["collection", "volume"]):
        if isinstance(element, str):
            yield source.skip(line, element)
        elif element.tag == "collection":
            collection = element.get("id", "")
        elif element.tag == "volume":
            volume, about = element.get("id", ""), Element("meta")
        elif element.tag == "meta":
            about = element
        elif element.tag == "frontmatter":
            yield source.warn(line, "front matter, not a paper")
        else:
            yield _paper(line, element, _anthology_id(collection, volume, element.get("id", "")), about)


def _anthology_id(collection: str, volume: str, paper: str) -> str:
    """Before 2020, volume and paper shared four digits; workshops gave the volume two of them.

    >>> _anthology_id("2024.acl", "long", "7"), _anthology_id("P19", "1", "7"), _anthology_id("W19", "3", "7")
    ('2024.acl-long.7', 'P19-1007', 'W19-0307')
    """
    if not (collection and volume and paper):
        return ""
    if collection[0].isdigit():
        return f"{collection}-{volume}.{paper}"
    digits = 2 if collection[0] == "W" or collection == "C69" or len(volume) > 1 else 1
    return f"{collection}-{volume.zfill(digits)}{paper.zfill(4 - digits)}"


def _paper(line: int, paper: Element, anthology_id: str, about: Element) -> Record:
    for formula in paper.iter("tex-math"):
        formula.text = f"${formula.text or ''}$"
    venues = [venue.upper() for venue in map(text_of, about.findall("venue")) if venue != "ws"]  # any workshop
    return make_record(
        line,
        title=text_of(paper.find("title")),
        abstract=text_of(paper.find("abstract")),
        authors=map(_author, paper.findall("author")),
        year=text_of(paper.find("year")) or text_of(about.find("year")),
        venue=venues[0] if venues else text_of(about.find("booktitle")) or text_of(paper.find("booktitle")),
        doi=text_of(paper.find("doi")),
        url=f"https://aclanthology.org/{anthology_id}" if anthology_id else text_of(paper.find("url")),
        identifier=anthology_id,
        global_ids=[tagged("acl", anthology_id)],
        type="article" if about.find("journal-volume") is not None else "inproceedings",
        volume=text_of(about.find("journal-volume")),
        issue=text_of(about.find("journal-issue")),
        pages=text_of(paper.find("pages")),
        retracted=paper.find("retracted") is not None or paper.find("removed") is not None,
    )


def _author(person: Element) -> BylineEntry | None:
    return described(
        from_parts(text_of(person.find("first")), text_of(person.find("last"))),
        [
            tagged(scheme, person.get(key))
            for key, scheme in (("id", "acl"), ("orcid", "orcid"), ("openreview", "openreview"))
        ],
        map(text_of, person.findall("affiliation")),
    )
