"""What each community is about: its leading nodes, what sets its papers apart, and a name made of those."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from scipy.special import rel_entr

from kg.networks.graphs import SparseGraph, incidence, papers_behind
from kg.networks.matrices import Floats, Ints, Matrix, from_pairs, members, pattern
from kg.networks.naming import Namer
from kg.schema import CATEGORY, Kind, kind_named, linked_kinds
from kg.selection import Selection

_LISTED = 5
_CONSIDERED = 12
# These kinds help to name a community, though its row does not list them.
_FURTHER_WEIGHTS = {"keyword": 2.0, "task": 1.0}
_LEAST_NAMING_SHARE = 0.02
_ASKED_WORTH = 4
_FEW_PAPERS = 4

_Topics: TypeAlias = "dict[Kind, tuple[list[str], Matrix]]"
_known_topics: WeakKeyDictionary[Selection, _Topics] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Trait:
    """A node, such as a method, that a community's papers have more often than the rest."""

    node: str
    papers: int  # of the community's


@dataclass(frozen=True, slots=True)
class Theme:
    """A community, described. Each list holds up to five entries, the most telling first."""

    name: str
    name_parts: tuple[str, ...]  # its leading trait and the rest, if it has more
    size: int
    papers: int  # those that have one of its nodes
    leaders: tuple[str, ...]  # ids, by PageRank
    traits: Mapping[str, tuple[Trait, ...]]  # by the plural of each kind that can name a community


def themes(
    selection: Selection, graph: SparseGraph, membership: Ints, pagerank: Floats, asked: Collection[str] = ()
) -> dict[int, Theme]:
    """Describe each community in `membership`, which like `pagerank` follows the order of the graph's nodes.

    Names favour the nodes in `asked`, by which the user chose the papers, unless most papers have them.
    """
    catalog = selection.catalog
    numbers, groups = np.unique(membership, return_inverse=True)
    nodes_by_group = from_pairs(groups, np.arange(len(groups)), (len(numbers), len(groups)))
    papers_by_group = pattern(nodes_by_group @ papers_behind(selection, graph).T)
    paper_counts = np.diff(papers_by_group.indptr).tolist()
    topics_of = _topics(selection)
    traits = {kind: _traits(papers_by_group, ids, by_paper, asked) for kind, (ids, by_paper) in topics_of.items()}

    sort_keys = -pagerank.round(14)  # so that equals are ordered by id, and not by rounding error
    leaders = [
        tuple(graph.nodes[place] for place in places[np.argsort(sort_keys[places], kind="stable")[:_LISTED]])
        for places in members(groups)
    ]
    telling = (trait.node for by_group in traits.values() for found in by_group for trait in found)
    namer = Namer(catalog.nodes(chain(telling, *leaders, catalog.ids(selection.members(CATEGORY.name)))))
    # What is known by its name alone, such as a data set or a country, names its own community.
    is_of_topics = all(kind.naming_weight or kind.has_thesaurus for kind in map(kind_named, graph.network.kinds))
    found: dict[int, Theme] = {}
    for group, size in enumerate(np.bincount(groups).tolist()):
        own = {kind: by_group[group] for kind, by_group in traits.items()}
        topics: Sequence[str] = leaders[group]
        if not is_of_topics:
            worth = _worth(own, paper_counts[group])
            if not worth and paper_counts[group] <= _FEW_PAPERS:
                papers = papers_by_group.indices[papers_by_group.indptr[group] : papers_by_group.indptr[group + 1]]
                worth = _scattered_categories(*topics_of[CATEGORY], papers)
            topics = namer.in_order(worth)
        name = namer.name(topics, leaders[group])
        parts = namer.parts(name, [*topics, *leaders[group]])
        listed = {kind.plural: tuple(each)[:_LISTED] for kind, each in own.items() if kind.naming_weight}
        found[int(numbers[group])] = Theme(name, parts, size, paper_counts[group], leaders[group], listed)
    return found


def telling_traits(selection: Selection, graph: SparseGraph, groups: Ints) -> list[list[Trait]]:
    """For each group, numbered from 0, its traits of every kind, the most telling first."""
    nodes_by_group = from_pairs(groups, np.arange(len(groups)), (int(groups.max()) + 1, len(groups)))
    papers_by_group = pattern(nodes_by_group @ papers_behind(selection, graph).T)
    by_kind = [_traits(papers_by_group, ids, by_paper) for ids, by_paper in _topics(selection).values()]
    merged = [dict(chain.from_iterable(each.items() for each in own)) for own in zip(*by_kind, strict=True)]
    return [sorted(excess, key=excess.__getitem__, reverse=True) for excess in merged]


def _topics(selection: Selection) -> _Topics:
    """For each kind that can name a community, its nodes' ids and which papers have them. A page's maps share these."""
    if selection not in _known_topics:
        linked = {kind: incidence(selection, relation) for kind, relation in linked_kinds() if _weight(kind)}
        ids = selection.catalog.ids
        _known_topics[selection] = {kind: (ids(numbers.tolist()), held) for kind, (numbers, held) in linked.items()}
    return _known_topics[selection]


def _weight(kind: Kind) -> float:
    return kind.naming_weight or _FURTHER_WEIGHTS.get(kind.name, 0)


def _traits(
    papers_by_group: Matrix, nodes: Sequence[str], nodes_by_paper: Matrix, asked: Collection[str] = ()
) -> list[dict[Trait, float]]:
    """For each group, the nodes that its papers have most in excess of the usual rate, and by how much.

    Excess is Kullback-Leibler divergence. The usual rate is that of all papers, raised by one paper's worth so that
    two chance mentions of something rare do not stand for a large group.
    """
    counts = (papers_by_group @ nodes_by_paper).tocoo()
    sizes = np.diff(papers_by_group.indptr)[counts.row]
    expected = sizes * nodes_by_paper.sum(axis=0)[counts.col] / nodes_by_paper.shape[0]
    rate, usual = counts.data / sizes, (expected + 1) / (sizes + 1)
    excess = (rel_entr(rate, usual) + rel_entr(1 - rate, 1 - usual)).round(12)
    if asked:
        excess[np.isin(nodes, list(asked))[counts.col] & (expected < sizes / 2)] *= _ASKED_WORTH
    telling = np.flatnonzero((rate > usual) & (counts.data >= np.minimum(2, sizes / 2)))
    telling = telling[np.lexsort((counts.col[telling], -excess[telling]))]

    traits: list[dict[Trait, float]] = [{} for _ in range(papers_by_group.shape[0])]
    columns = (counts.row, counts.col, counts.data, excess)
    for group, place, papers, amount in zip(*(column[telling].tolist() for column in columns), strict=True):
        if len(traits[group]) < _CONSIDERED:
            traits[group][Trait(nodes[place], int(papers))] = amount
    return traits


def _worth(traits: Mapping[Kind, Mapping[Trait, float]], papers: int) -> dict[str, float]:
    """The traits that are fit to name a community of so many papers, and how telling each is."""
    worth = {trait: excess * _weight(kind) for kind, found in traits.items() for trait, excess in found.items()}
    return {trait.node: amount for trait, amount in worth.items() if trait.papers >= _LEAST_NAMING_SHARE * papers}


def _scattered_categories(categories: Sequence[str], filed: Matrix, papers: Ints) -> dict[str, float]:
    """Where a few papers share no category, each one's own still says more than its authors' names."""
    places = {place for paper in papers for place in filed.indices[filed.indptr[paper] : filed.indptr[paper + 1]]}
    return {categories[place]: 1 for place in sorted(places)} if 1 < len(papers) <= len(places) else {}
