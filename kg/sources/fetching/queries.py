"""What a user asks a service for: words, ids, a file of ids, or an author."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from kg.errors import InputError, KgError
from kg.files import decode_text
from kg.records import ServiceQuery
from kg.sources.fields.identifiers import doi_in, linked_ids, tagged
from kg.sources.fields.values import excerpt, one_line
from kg.text import counted, digest, shortened

_ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/|orcid:)?\d{4}-\d{4}-\d{4}-\d{3}[\dX]/?", re.I)
_LOOSE_PREFIX = re.compile(r"\b(doi|arxiv|pmid): +", re.I)


def paper_id(word: str) -> str:
    """
    >>> [paper_id(word) for word in ("https://doi.org/10.1000/X", "2101.00001v2", "W12345", "pmid:7", "ferns")]
    ['doi:10.1000/x', 'arxiv:2101.00001', 'openalex:W12345', 'pmid:7', '']
    """
    if doi := doi_in(word):
        return f"doi:{doi}"
    if re.fullmatch(r"(?:openalex:)?W\d{5,}|(?i:pmid):\d+", word):
        return word.lower() if word[0] in "pP" else f"openalex:{word.removeprefix('openalex:')}"
    return next(iter(linked_ids(word)), "") or tagged("arxiv", word)


def listed_ids(ids: str | os.PathLike[str] | Iterable[str]) -> tuple[str, ...]:
    """The ids in a list, or in a file with one on each line. The first line may be a heading."""
    name, lines = "ids", ids
    if isinstance(ids, str) and paper_id(ids) and not os.path.isfile(ids):  # noqa: PTH113 (may be no valid path)
        lines = [ids]
    elif isinstance(ids, str | os.PathLike):
        name = os.fspath(ids)
        try:
            lines = decode_text(Path(ids).read_bytes(), name).splitlines()
        except OSError as error:
            raise InputError(name, f"cannot be read: {(error.strerror or '').lower()}") from None
    found: list[str] = []
    for number, line in enumerate(map(one_line, lines), 1):  # type: ignore[arg-type]
        words = re.split(r"""[\s"']+|[,;](?=\s|10\.|http|\d{4}\.\d)""", _LOOSE_PREFIX.sub(r"\1:", line))
        own = [] if line.startswith("#") else [key for word in words if (key := paper_id(word))]
        if line and not own and not line.startswith("#") and (number > 1 or name == "ids"):
            raise InputError(name, f"{excerpt(line)} is not a DOI, an arXiv id or an OpenAlex id", number)
        found += own
    if not found:
        raise InputError(name, "holds no DOI, arXiv id or OpenAlex id")
    return tuple(dict.fromkeys(found))


def understood(query: ServiceQuery) -> ServiceQuery:
    """The query with its ORCID checked, and with a text that is only ids, an ORCID or a file's name taken as such."""
    text = one_line(query.text)
    if text and not query.ids:
        is_file = bool(Path(text).suffix) and os.path.isfile(text)  # noqa: PTH113 (may be no valid path)
        if is_file or all(map(paper_id, _LOOSE_PREFIX.sub(r"\1:", text).split())):
            query, text = replace(query, ids=listed_ids(Path(text) if is_file else [text])), ""
    if _ORCID.fullmatch(text) and not query.orcid:
        query, text = replace(query, orcid=text), ""
    orcid = tagged("orcid", query.orcid).removeprefix("orcid:")
    if query.orcid and not orcid:
        raise KgError(f"{query.orcid!r} is not an ORCID, such as 0000-0002-1825-0097.")
    if not (text or query.ids or orcid or query.filter):
        raise KgError("Say what to fetch: words to search for, ids, an ORCID or a filter.")
    if text and query.ids and not query.citing:
        raise KgError("Give either words to search for or ids, and not both.")
    return replace(query, text=text, orcid=orcid)


def source_name(query: ServiceQuery) -> str:
    """
    >>> source_name(ServiceQuery("openalex", "ferns", filter="type:review"))
    'openalex: ferns, type:review'
    """
    ids = f"{counted(len(query.ids), 'paper')} ({digest(*sorted(query.ids), length=6)})" if query.ids else ""
    parts = query.text, f"works that cite {ids}" if query.citing else ids, query.orcid, query.filter
    return f"{query.service}: {shortened(', '.join(filter(None, parts)), 100)}"
