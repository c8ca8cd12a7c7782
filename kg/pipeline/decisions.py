"""Turns what a user says of nodes into corrections, which name only printed names and record keys."""

from collections.abc import Container, Iterable, Sequence
from typing import get_args

from kg.corrections import (
    ENTRY_TYPES,
    AuthorMerge,
    AuthorSplit,
    CategoryMerge,
    Correction,
    Ignore,
    LexiconEntry,
    Merge,
    MethodClaim,
    MethodIgnore,
    MethodMerge,
    MethodRole,
    MethodUnclaim,
    PaperMerge,
    PaperSplit,
)
from kg.errors import KgError, NameLookupError
from kg.model import Node, Paper
from kg.schema import BUILDS_ON, CREATOR, KINDS, MENTIONS, OUTPERFORMS, Kind, Role
from kg.selection import find, matches
from kg.selection.arguments import as_names, check_choice
from kg.store.catalog import Catalog
from kg.text import fold, printable

_LISTED_PAPERS = 40


def merge_authors(catalog: Catalog, names: Sequence[str]) -> list[Correction]:
    """One name alone stands for all its namesakes. The first name given labels the person."""
    if len({fold(name) for name in names}) == 1:
        people = [match.id for match in matches(catalog, names[0], ["author"])]
        _need_two(people, "authors")
    else:
        people = [find(catalog, name, ["author"]) for name in names]
    papers = catalog.papers(catalog.papers_of(people))
    label = _spelt_as_printed(catalog.node(people[0]), names[0])
    printed = _printed_names(catalog, papers, people)
    namesakes = {match.id for name in printed for match in matches(catalog, name, ["author"])} - set(people)
    return [AuthorMerge((label, *sorted(printed - {label})), _record_keys(papers) if namesakes else ())]


def split_author(catalog: Catalog, name: str, paper_names: Sequence[str]) -> list[Correction]:
    people = {match.id for match in matches(catalog, name, ["author"])}
    if not paper_names:
        own = catalog.papers(catalog.papers_of(people))
        listed = "".join(f"\n  {paper.id}  {paper.label}" for paper in own[:_LISTED_PAPERS])
        raise KgError(f"Name the papers that belong to another {name}, with --paper and a title or id:{listed}")
    papers = _papers(catalog, (find(catalog, each, ["paper"]) for each in paper_names))
    for paper in papers:
        if not _printed_names(catalog, [paper], people):
            raise KgError(f'{name} is not an author of "{paper.label}".')
    first, *others = sorted(_printed_names(catalog, papers, people))
    return [AuthorSplit(first, _record_keys(papers), tuple(others))]


def merge_papers(catalog: Catalog, names: Sequence[str]) -> list[Correction]:
    """One title alone stands for all the papers that have it."""
    if len(set(names)) == 1:
        papers = [match.id for match in matches(catalog, names[0], ["paper"])]
    else:
        papers = [find(catalog, name, ["paper"]) for name in names]
    _need_two(papers, "papers")
    return [PaperMerge(_record_keys(_papers(catalog, papers)))]


def split_papers(catalog: Catalog, names: Sequence[str], records: Sequence[str]) -> list[Correction]:
    """Keep several papers apart. Of one paper, part the given records from its others, or else all from each other."""
    paper, *others = _papers(catalog, (find(catalog, name, ["paper"]) for name in names))
    if others and records:
        raise KgError("Records are parted from one paper at a time; name only that paper.")
    if others:
        return [PaperSplit(tuple(each.origins[0].record for each in (paper, *others)))]
    keys = _record_keys([paper])
    if len(keys) < 2:
        raise KgError(f'"{paper.label}" has only one distinct record, so there is nothing to split.')
    if not set(records) < set(keys):
        listed = "".join(f"\n  {origin.record}  {origin.source}:{origin.line}" for origin in paper.origins)
        raise KgError(f'Give some, but not all, of the record keys of "{paper.label}":{listed}')
    if not records:
        return [PaperSplit(keys)]
    rest = tuple(key for key in keys if key not in records)
    splits = [PaperSplit((leaving, staying)) for leaving in records for staying in rest]
    # The rest may have been one paper only through a record that leaves, or a merge that the splits reverse.
    return [*splits, PaperMerge(rest)] if len(rest) > 1 else [*splits]


def merge_categories(catalog: Catalog, names: Sequence[str]) -> list[Correction]:
    ids = [find(catalog, name, ["category"]) for name in names]
    _need_two(ids, "categories")
    kept, *others = (catalog.node(node) for node in dict.fromkeys(ids))
    for other in others:
        if kept.id in catalog.with_narrower([other.id]):
            raise KgError(f'"{other.label}" holds "{kept.label}", so name it first to merge them.')
    return [CategoryMerge((kept.label, *(other.label for other in others)))]


def merge_methods(catalog: Catalog, names: Sequence[str]) -> list[Correction]:
    """One name alone stands for all its senses."""
    is_alone = len(set(names)) == 1
    if is_alone:
        ids = [match.id for match in matches(catalog, names[0], ["method"])]
    else:
        ids = [find(catalog, name, ["method"]) for name in names]
    _need_two(ids, "methods")
    methods = [catalog.node(node) for node in ids]
    label = _spelt_as_printed(methods[0], names[0])
    if label == methods[0].label and not is_alone:
        label = methods[0].name  # a bare label would take in its other senses
    others = methods if is_alone else methods[1:]
    return [MethodMerge(tuple(dict.fromkeys([label, *(other.name for other in others)])))]


def set_role(catalog: Catalog, name: str, role: str, paper_name: str) -> list[Correction]:
    method = catalog.node(find(catalog, name, ["method"]))
    [paper] = _papers(catalog, [find(catalog, paper_name, ["paper"])])
    if role not in (roles := (*get_args(Role), "none")):
        raise KgError(f"{role!r} is not one of the roles {', '.join(roles)}.")
    return [MethodRole(method.name, role, _record_keys([paper])[0])]


def set_claim(
    catalog: Catalog, subject: str, relation: str, other: str, paper_name: str | None, *, holds: bool
) -> list[Correction]:
    """A new claim is by default that of the subject's own paper, and one that is removed that of every paper."""
    link = next((each for each in (BUILDS_ON, OUTPERFORMS) if each.name == relation.replace("-", "_")), None)
    if link is None:
        raise KgError(f"{relation!r} is not one of the relations builds-on, outperforms.")
    source, target = (catalog.node(find(catalog, name, ["method"])) for name in (subject, other))
    if source.id == target.id:
        raise KgError(f"{subject} and {other} are one method.")
    papers = [find(catalog, paper_name, ["paper"])] if paper_name else []
    if not holds:
        claimants = {edge.paper for edge in catalog.edges_from(link, [source.id]) if edge.target == target.id}
        if not claimants or not claimants.issuperset(papers):
            who = "That paper does not claim" if papers else "No paper claims"
            raise KgError(f"{who} that {source.name} {link.name.replace('_', ' ')} {target.name}.")
        return [MethodUnclaim(source.name, link.name, target.name, *_record_keys(_papers(catalog, papers))[:1])]
    papers = papers or [
        edge.paper for edge in catalog.edges(MENTIONS, "target = ? AND role = 'proposed'", catalog.number(source.id))
    ]
    if not papers:
        raise KgError(f"No paper here proposes {source.name}, so name the one that makes the claim, with --paper.")
    return [MethodClaim(source.name, link.name, target.name, _record_keys(_papers(catalog, papers))[0])]


def ignore_methods(catalog: Catalog, names: Sequence[str]) -> list[Correction]:
    return [MethodIgnore(catalog.node(find(catalog, name, ["method"])).name) for name in names]


def thesaurus_kind(name: str) -> Kind:
    """A kind whose nodes may be merged and ignored by name, from its name or its plural."""
    kinds = {each: kind for kind in KINDS if kind.has_thesaurus for each in (kind.plural, kind.name)}
    check_choice(name, kinds)
    return kinds[name]


def merge_named(catalog: Catalog, kind: Kind, names: Sequence[str]) -> list[Correction]:
    """The first name may be a new one, which then labels the others. One name alone stands for all its namesakes."""
    others = [each for name in names[1:] for each in _as_corrected(catalog, kind, name)]
    try:
        label = _as_corrected(catalog, kind, names[0])[0]
    except NameLookupError:
        if not others or not fold(names[0]):
            raise
        label = printable(names[0]).strip()
    else:
        _need_two([match.id for name in names for match in matches(catalog, name, [kind.name])], kind.plural)
    return [Merge(kind.name, tuple(dict.fromkeys([label, *others])))]


def ignore_named(catalog: Catalog, kind: Kind, names: Sequence[str]) -> list[Correction]:
    return [Ignore(kind.name, each) for name in names for each in _as_corrected(catalog, kind, name)]


def _as_corrected(catalog: Catalog, kind: Kind, name: str) -> list[str]:
    """A label stands for all that have it. With its hint, or as an id, it stands for one node."""
    found = catalog.nodes(match.id for match in matches(catalog, name, [kind.name])).values()
    labels = sorted({node.label for node in found if fold(node.label) == fold(name)})
    return labels[:1] or [catalog.node(find(catalog, name, [kind.name])).name]


def lexicon_entry(kind: str, name: str, aliases: Sequence[str], broader: Sequence[str]) -> LexiconEntry:
    def tidied(names: str | Sequence[str]) -> tuple[str, ...]:
        return tuple(printable(each).strip() for each in as_names(names))

    entry = ENTRY_TYPES[kind](tidied(name)[0], tidied(aliases), tidied(broader))
    for each in (entry.name, *entry.aliases, *entry.broader):
        if not any(map(str.isalnum, each)):
            raise KgError(f"{each!r} cannot be a {kind}'s name: it has no letter or digit.")
    return entry


def _spelt_as_printed(node: Node, typed: str) -> str:
    spellings = (node.label, *node.aliases)
    alike = (spelling for spelling in spellings if fold(spelling) == fold(typed))
    return typed if typed in spellings else next(alike, node.label)


def _need_two(nodes: Sequence[str], plural: str) -> None:
    if len(set(nodes)) < 2:
        raise KgError(f"Name two or more different {plural}; these are one already.")


def _papers(catalog: Catalog, ids: Iterable[str]) -> list[Paper]:
    return [node for node in catalog.nodes(ids).values() if isinstance(node, Paper)]


def _printed_names(catalog: Catalog, papers: Iterable[Paper], people: Container[str]) -> set[str]:
    entries = catalog.edges_from(CREATOR, (paper.id for paper in papers))
    return {entry.attributes["printed_name"] for entry in entries if entry.target in people}


def _record_keys(papers: Iterable[Paper]) -> tuple[str, ...]:
    return tuple(sorted({origin.record for paper in papers for origin in paper.origins}))
