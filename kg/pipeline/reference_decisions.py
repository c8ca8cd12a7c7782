"""Turns what a user says of cited works into corrections, which name references as they are printed."""

from collections.abc import Sequence

from kg.corrections import Correction, ReferenceMerge, ReferenceSplit
from kg.errors import KgError
from kg.model import Paper, kind_of
from kg.schema import PAPER, PRINTED, REFERENCE, REFERENCES
from kg.selection import find
from kg.store.catalog import Catalog

_KINDS = (PAPER.name, REFERENCE.name)


def merge_references(catalog: Catalog, names: Sequence[str]) -> list[Correction]:
    works = _works(catalog, names)
    if len(works) < 2:
        raise KgError("Name two or more different works; these are one already.")
    if sum(kind_of(work) == PAPER.name for work in works) > 1:
        raise KgError("Two of these are papers of the graph. `kg papers merge` joins those.")
    return [ReferenceMerge(tuple(text for work in works for text in _spellings(catalog, work)))]


def split_references(catalog: Catalog, names: Sequence[str], printed: Sequence[str]) -> list[Correction]:
    """Keep several works apart. Of one work, part the given spellings from its others."""
    first, *others = (_spellings(catalog, work) for work in _works(catalog, names))
    if others and printed:
        raise KgError("Spellings are parted from one work at a time; name only that work.")
    if others:
        sides = [first, *others]
        return [ReferenceSplit(side, other) for place, side in enumerate(sides) for other in sides[place + 1 :]]
    if len(first) < 2:
        raise KgError(f'"{names[0]}" is printed in only one way, so there is nothing to split.')
    if not printed or not set(printed) < set(first):
        listed = "".join(f"\n  {text}" for text in first)
        raise KgError(f"Give some, but not all, of this work's spellings, each with --printed:{listed}")
    return [ReferenceSplit(tuple(printed), tuple(text for text in first if text not in printed))]


def _works(catalog: Catalog, names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(find(catalog, name, _KINDS) for name in names))


def _spellings(catalog: Catalog, work: str) -> tuple[str, ...]:
    node, edges = catalog.node(work), catalog.edges(REFERENCES, "target = ?", catalog.number(work))
    keys = {origin.record for origin in node.origins} if isinstance(node, Paper) else set()
    return tuple(sorted(keys | {text for edge in edges for text in edge.value(PRINTED)}))
