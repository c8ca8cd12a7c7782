"""Makes the node of a cited work from the ways in which it is cited."""

from collections.abc import Sequence

from kg.entities.references.citation import Citation
from kg.model import Node
from kg.schema import REFERENCE
from kg.text import node_id, shortened

_LABEL_LENGTH = 200
_LEAST_SHARE_OF_A_BOOKS_DOI = 1 / 3


def work_node(spellings: Sequence[tuple[Citation, int]], only_in: str = "") -> Node:
    """Each spelling has its number of uses. A reference that names no one work belongs to the paper `only_in`."""
    ranked = [each for each, _ in sorted(spellings, key=lambda pair: (-pair[1], pair[0].printed))]
    uses: dict[str, int] = {}
    for each, count in spellings:
        for key in each.ids:
            uses[key] = uses.get(key, 0) + count
    if len(spellings) > 1 and not any(each.volume or each.title for each in ranked):
        # Web of Science gives a book the DOI of a review of it now and then.
        total = sum(count for _, count in spellings)
        uses = {key: count for key, count in uses.items() if count >= _LEAST_SHARE_OF_A_BOOKS_DOI * total}
    ids = sorted(uses, key=lambda key: (not key.startswith("doi:"), -uses[key], key))
    best = max(ranked, key=lambda each: (bool(each.name.family and each.year), bool(each.title and not each.is_prose)))
    attributes = {
        "doi": next((key[4:] for key in ids if key.startswith("doi:")), ""),
        "year": best.year,
        "first_author": best.author if best.name.family else "",
        "title": "" if best.is_prose else best.title,
        "venue": "" if best.is_prose else best.venue,
        "volume": best.volume,
        "pages": best.page,
    }
    name = ids[0].removeprefix("doi:") if ids else min(each.printed for each in ranked)
    return Node(
        node_id(REFERENCE.name, name, only_in),
        shortened(_label(best), _LABEL_LENGTH),
        ids=tuple(sorted(ids)),
        attributes={key: value for key, value in attributes.items() if value},
    )


def _short(author: str) -> str:
    """
    >>> _short("Tarn, Mira J."), _short("Tarn M.J.")
    ('Tarn MJ', 'Tarn M.J.')
    """
    family, _, given = author.partition(", ")
    return f"{family} {''.join(filter(str.isupper, given))}".strip()


def _label(citation: Citation) -> str:
    """The first author and year, then the title or, lacking that, the place."""
    if citation.is_prose or not citation.sources:
        return " ".join(citation.printed.split())
    place = (
        citation.venue,
        citation.volume and f"V{citation.volume.upper()}",
        citation.page and f"P{citation.page.upper()}",
    )
    parts = (_short(citation.author), citation.year, *((citation.title,) if citation.title else place))
    return ", ".join(map(str, filter(None, parts)))
