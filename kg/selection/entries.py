"""Papers and cited works as the entries of a bibliography, each with its citation key."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kg.model import Edge, Node, Paper
from kg.schema import CITATION_COUNT, CREATOR, LOCAL_CITATIONS
from kg.store.catalog import LISTED, Catalog
from kg.text import digest, fold, printable

_BATCH = 2_000
_TELLING_TITLE = 20  # a shorter one, such as "Editorial", may come again
_OWN_KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_:./+-]{0,99}")
_BIBTEX_FILE = re.compile(r"\.bib(?:tex)?(?:\.\w+)?$", re.IGNORECASE)
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|II|III|IV)$")
_CLOSING_INITIALS = re.compile(r"(.+?) ((?:[A-Z][. -]*){1,4})")
# Where no source gives a type, the venue may show that a paper is no journal's article.
_MEETING = re.compile(
    r"(?i)^(?!.*\b(?:journal|transactions)\b).*\b(?:conference|workshop|symposium|congress|annual meeting)\b"
    r"|^(?:AAAI|AACL|ACL|AISTATS|CHI|COLING|COLT|CoNLL|CoRL|CVPR|EACL|ECCV|EMNLP|Findings|ICASSP|ICCV|ICLR|ICML|ICRA"
    r"|IJCAI|IJCNLP|Interspeech|IROS|IWSLT|KDD|LREC|NAACL|NeurIPS|NIPS|SemEval|SIGIR|UAI|WMT|WWW)(?:$|[ -]?\d|-)"
)
_SKIPPED_WORDS = frozenset({"a", "an", "and", "are", "do", "for", "from", "how", "in", "is", "of", "on", "the", "to"})


class EntryAuthor(NamedTuple):
    family: str  # or the whole name of a group
    given: str = ""
    suffix: str = ""

    @property
    def inverted(self) -> str:
        return ", ".join(filter(None, self))


@dataclass(frozen=True, slots=True)
class Entry:
    """Every text is one line of plain text."""

    node: str
    key: str
    title: str  # empty if the work has none
    label: str
    authors: tuple[EntryAuthor, ...]
    type: str = ""
    year: int | None = None
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    url: str = ""
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    citation_count: int | None = None
    local_citations: int | None = None
    retracted: bool = False
    is_cited_only: bool = False  # known only from references, which give no more than the first author

    @property
    def note(self) -> str:
        if self.is_cited_only:
            return "Known only from references, and other authors may be missing" + f": {self.label}" * (not self.title)
        return "Retracted" if self.retracted else "" if self.title else f"No title is known: {self.label}"


def entries(catalog: Catalog, numbers: Sequence[int], *, with_abstracts: bool = True) -> Iterator[Entry]:
    """The entries of these papers or cited works, in their order. A key is the same whatever else is asked for."""
    for start in range(0, len(numbers), _BATCH):
        nodes = catalog.numbered(numbers[start : start + _BATCH])
        bylines = defaultdict(list)
        edges = catalog.edges_from(CREATOR, (node.id for node in nodes))
        sql = f"SELECT id FROM nodes WHERE id IN {LISTED} AND json_extract(attributes, '$.subclass') = 'kg:GroupAuthor'"
        groups = set(catalog.column(sql, {edge.target for edge in edges}))
        for edge in edges:
            bylines[edge.paper].append(_person(edge, is_group=edge.target in groups))
        for node in nodes:
            yield (
                _paper(catalog, node, bylines[node.id], with_abstracts)
                if isinstance(node, Paper)
                else _cited_work(node)
            )


def _paper(catalog: Catalog, paper: Paper, authors: Sequence[EntryAuthor], with_abstract: bool) -> Entry:
    more, title = paper.attributes, _line(paper.label) if paper.title else ""
    key = _own_key(catalog, paper)
    if not key:
        is_alone = len(title) >= _TELLING_TITLE and _bearers(catalog, paper.label) == 1
        key = citation_key(authors, paper.year, title, fold(title) if is_alone else _identity(catalog, paper), is_alone)
    return Entry(
        paper.id,
        key,
        title,
        _line(paper.label),
        tuple(authors),
        more.get("type") or ("conference paper" if _MEETING.search(paper.venue) else ""),
        paper.year,
        venue=_line(paper.venue),
        volume=_line(more.get("volume", "")),
        issue=_line(more.get("issue", "")),
        pages=_line(more.get("pages", "")),
        doi=paper.doi,
        url=_line(paper.url),
        abstract=_line(paper.text) if with_abstract else "",
        keywords=tuple(map(_line, paper.keywords)),
        citation_count=more.get(CITATION_COUNT.name),
        local_citations=more.get(LOCAL_CITATIONS.name),
        retracted=bool(more.get("retracted")),
    )


def _cited_work(work: Node) -> Entry:
    more = work.attributes
    author, title, year = (_line(more.get("first_author", "")), _line(more.get("title", "")), more.get("year"))
    family, _, given = author.partition(", ")
    if not given and (found := _CLOSING_INITIALS.fullmatch(author)):
        family, given = found[1], " ".join(f"{letter}." for letter in found[2] if letter.isalpha())
    authors = (EntryAuthor(family, given),)
    return Entry(
        work.id,
        citation_key(authors, year, title, work.id, is_alone=False),
        title,
        _line(work.label),
        authors if author else (),
        year=year,
        venue=_line(more.get("venue", "")),
        volume=more.get("volume", ""),
        pages=more.get("pages", ""),
        doi=more.get("doi", ""),
        is_cited_only=True,
    )


def citation_key(
    authors: Sequence[EntryAuthor], year: int | None, title: str, identity: str, is_alone: bool = True
) -> str:
    """The first author, year and first word, then a hash, so that no later paper can take or change the key.

    >>> citation_key([EntryAuthor("van Tärn", "Mira")], 2020, "The spores of ferns", "the spores of ferns")[:-4]
    'vantarn2020spores-'
    """
    word = next((word for word in fold(title).split() if word not in _SKIPPED_WORDS), "")
    pieces = (authors[0].family if authors else "", str(year or ""), word)
    stem = "".join(re.sub("[^a-z0-9]", "", fold(piece))[:20] for piece in pieces)
    return f"{stem or 'work'}-{digest(identity, length=4 if is_alone and stem.endswith(word) else 8)}"


def _identity(catalog: Catalog, paper: Paper) -> str:
    return paper.doi if paper.doi and _bearers(catalog, paper.doi) == 1 else paper.id


def _own_key(catalog: Catalog, paper: Paper) -> str:
    """The key that the paper has in the user's BibTeX file, unless another paper has it too."""
    keys = sorted({origin.identifier for origin in paper.origins if _BIBTEX_FILE.search(origin.source)})
    return next((key for key in keys if _OWN_KEY.fullmatch(key) and _bearers(catalog, key) == 1), "")


def _bearers(catalog: Catalog, name: str) -> int:
    sql = "SELECT COUNT(*) FROM names CROSS JOIN nodes ON n = node WHERE folded = ? AND kind = 'paper'"
    return int(catalog.column(sql, fold(name))[0])


def _person(entry: Edge, *, is_group: bool) -> EntryAuthor:
    name = _line(entry.attributes["printed_name"])
    if is_group:
        return EntryAuthor(name)
    suffix = _SUFFIX.search(name)
    name = name[: suffix.start()] if suffix else name
    family = entry.attributes.get("family", "")
    if not family or family not in name:
        words = name.split()
        start = next((place for place, word in enumerate(words[1:], 1) if word.islower()), len(words) - 1)
        family = " ".join(words[start:])
    before, _, after = name.rpartition(family)
    return EntryAuthor(family, f"{before}{after}".strip(" ,"), suffix[1] if suffix else "")


def _line(text: str) -> str:
    return " ".join((text if text.isascii() and text.isprintable() else printable(text)).split())
