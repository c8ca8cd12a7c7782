"""Packs maps and papers into the JSON that the page reads. viz/data/payload.d.ts describes it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import triu

from kg.explorer.contents import EmbeddedPapers
from kg.explorer.maps import Map, asked_methods
from kg.model import Edge, Node, Paper, kind_of
from kg.networks.matrices import Floats, Ints
from kg.networks.scoring import Networks
from kg.networks.themes import Theme
from kg.schema import (
    BROADER,
    KINDS,
    MEASURES,
    NETWORKS,
    PATH_MEASURES,
    RELATIONS,
    SENTENCE,
    SPELLINGS,
    Measure,
    Network,
    Relation,
    kind_named,
)
from kg.selection import Selection
from kg.store.catalog import LISTED

Json: TypeAlias = dict[str, Any]

_SIGNIFICANT_DIGITS = 4
_QUICK_NODES = 3_000


def pack(networks: Networks, maps: Sequence[Map], held: EmbeddedPapers) -> Json:
    """The page's schema, nodes and networks. The first map is the one that it opens with."""
    selection = networks.selection
    drawn = (number for each in maps for number in each.part.graph.numbers.tolist())
    numbers = sorted(_with_broader(selection, {*drawn, *held.papers, *held.linked}))
    nodes = selection.catalog.numbered(numbers)
    index = {node.id: place for place, node in enumerate(nodes)}
    links, quoted = _edges(selection, numbers, index)
    counts = _paper_counts(selection, numbers)
    packed = [
        _node(node, links[node.id], index, count=counts.get(number))
        | (_text(node, quoted[node.id], index, number in held.with_abstract) if isinstance(node, Paper) else {})
        for number, node in zip(numbers, nodes, strict=True)
    ]
    return {
        "schema": _schema(),
        "base": selection.base,
        "opening": maps[0].part.graph.network.name,
        "askedMethods": asked_methods(selection),
        "notes": held.notes,
        "nodes": packed,
        "networks": {each.part.graph.network.name: _network(networks, each, index, each is maps[0]) for each in maps},
    }


def _schema() -> Json:
    kinds = {
        kind.name: {
            "plural": kind.plural,
            "shape": kind.shape,
            "network": kind.network,
            "relation": kind.relation.name if kind.relation else "",
            "attributes": [each.name for each in kind.attributes if each.shown],
            "isFilter": bool(kind.filter),
            "includesNarrower": kind.includes_narrower,
        }
        for kind in KINDS
    }
    relations = {each.name: {"section": each.section, "inverse": each.inverse} for each in RELATIONS}
    networks = {each.name: {"title": each.title, "meaning": each.meaning} for each in NETWORKS}
    # Lists, because the template writes an object's keys in sorted order.
    return {"kinds": list(kinds.items()), "relations": list(relations.items()), "networks": list(networks.items())}


def _with_broader(selection: Selection, numbers: set[int]) -> set[int]:
    sql = f"SELECT target FROM edges WHERE relation = ? AND source IS NOT paper AND source IN {LISTED}"
    level = numbers
    while level := set(selection.catalog.column(sql, BROADER.name, level)) - numbers:
        numbers = numbers | level
    return numbers


def _edges(
    selection: Selection, numbers: list[int], index: Mapping[str, int]
) -> tuple[Mapping[str, Mapping[str, dict[str, None]]], Mapping[str, list[Edge]]]:
    """For each node of the page, its targets by relation; and for each paper, the edges quoted from its text."""
    links: defaultdict[str, defaultdict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    quoted: defaultdict[str, list[Edge]] = defaultdict(list)
    for relation in RELATIONS:
        for edge in selection.catalog.edges(relation, f"{_owner(relation)} IN {LISTED} AND {selection.holds}", numbers):
            if edge.target in index:
                links[getattr(edge, _owner(relation))][relation.name][edge.target] = None
                if relation.is_quoted and edge.source == edge.paper:
                    quoted[edge.paper].append(edge)
    return links, quoted


def _owner(relation: Relation) -> str:
    """The end of an edge that lists it: the paper, if that is how papers have a kind."""
    return "paper" if relation.source == "paper" or any(kind.relation is relation for kind in KINDS) else "source"


def _paper_counts(selection: Selection, numbers: list[int]) -> dict[int, int]:
    counts: dict[int, int] = {}
    for kind in KINDS:
        if kind.relation:
            under = f"""UNION SELECT head, source FROM family CROSS JOIN edges
                ON relation = '{BROADER.name}' AND target = member"""
            sql = f"""WITH RECURSIVE family(head, member) AS (
                    SELECT n, n FROM nodes WHERE n IN {LISTED} AND kind = ? {under if kind.includes_narrower else ""}
                ) SELECT head, COUNT(DISTINCT paper) FROM family CROSS JOIN edges ON relation = ? AND target = member
                WHERE {selection.allows("paper")} GROUP BY head"""
            counts.update(selection.catalog.rows(sql, numbers, kind.name, kind.relation.name))
    return counts


def _places(nodes: Iterable[str], index: Mapping[str, int]) -> list[int]:
    return [index[node] for node in nodes if node in index]


def _given(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value}


def _node(node: Node, links: Mapping[str, Iterable[str]], index: Mapping[str, int], count: int | None) -> Json:
    shown = {each.name: node.value(each) for each in kind_named(kind_of(node.id)).attributes if each.shown}
    places = {relation: _places(targets, index) for relation, targets in links.items()}
    more = _given(hint=node.hint, aliases=node.aliases, count=count, links=places, **shown)
    return {"id": node.id, "name": node.label} | more


def _text(paper: Paper, quoted: Sequence[Edge], index: Mapping[str, int], with_abstract: bool) -> Json:
    text = paper.text if with_abstract else ""
    omitted = bool(paper.text) and not with_abstract
    mentions = [[index[edge.target], edge.role, *(("", ()) if omitted else _evidence(edge, text))] for edge in quoted]
    return _given(text=text, textOmitted=omitted, mentions=mentions)


def _evidence(mention: Edge, text: str) -> tuple[str | tuple[int, int], Sequence[str]]:
    """The sentence, as a span in JavaScript's UTF-16 units where the text holds it, and the spellings."""
    sentence, spellings = mention.value(SENTENCE), mention.value(SPELLINGS)
    before, found, _ = text.partition(sentence) if sentence else ("", "", "")
    if not found:
        return sentence, spellings
    start, length = (len(piece.encode("utf-16-le", "surrogatepass")) // 2 for piece in (before, found))
    return (start, start + length), spellings


def _network(networks: Networks, drawn: Map, index: Mapping[str, int], is_opening: bool) -> Json:
    graph = drawn.part.graph
    kinds = np.array([kind_of(node) for node in networks.graph(graph.network).nodes])
    edges = triu(graph.shared_papers, format="coo")
    measures = _measures(networks, graph.network, is_opening)
    notes = list(drawn.part.notes)
    if len(measures) < len(MEASURES):
        notes.append(
            "Betweenness and harmonic centrality are left out, being slow to find here. The kg rank command has them."
        )
    scores = {}
    for measure in measures:
        found = networks.scores(graph.network, measure)
        scores[measure] = {
            "values": _shortened(found.values[drawn.part.places]),
            "ranks": _ranks(found.values, kinds)[drawn.part.places].tolist(),
            "sampled": found.sampled is not None,
        }
    return {
        "nodes": _places(graph.nodes, index),
        "x": drawn.positions[:, 0].round().astype(int).tolist(),
        "y": drawn.positions[:, 1].round().astype(int).tolist(),
        "axis": list(drawn.axis),
        "membership": drawn.groups.tolist(),
        "groups": [_group(drawn.themes.get(group), colour) for group, colour in enumerate(drawn.colours)],
        "edges": np.column_stack([edges.row, edges.col, edges.data]).ravel().tolist(),
        "scores": scores,
        "totals": dict(Counter(kinds.tolist())),
        "note": " ".join(notes),
    }


def _group(theme: Theme | None, colour: int) -> Json:
    return {"name": theme.name if theme else "", "parts": theme.name_parts if theme else (), "colour": colour}


def _measures(networks: Networks, network: Network, is_opening: bool) -> list[Measure]:
    """A slow measure is computed for a small network or, if declared, for the whole graph or the network asked for."""
    if len(networks.graph(network).nodes) <= _QUICK_NODES:
        return list(MEASURES)
    is_worth_it = is_opening or not networks.selection.filters
    return [each for each in network.measures if each not in PATH_MEASURES or is_worth_it]


def _shortened(values: Floats) -> list[float]:
    if np.array_equal(values, values.round()):
        return list(values.astype(int).tolist())
    return [float(f"{value:.{_SIGNIFICANT_DIGITS}g}") if value > 1e-12 else 0 for value in values.tolist()]


def _ranks(values: Floats, kinds: np.ndarray[Any, Any]) -> Ints:
    """Each node's rank among those of its kind. Equal scores share the better rank."""
    ranks = np.zeros(len(values), dtype=np.intp)
    for kind in np.unique(kinds):
        losses = -values[kinds == kind]
        ranks[kinds == kind] = 1 + np.searchsorted(np.sort(losses), losses)
    return ranks
