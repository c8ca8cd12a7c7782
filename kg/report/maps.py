"""The sections that rest on networks: themes by centrality and density, and the maps."""

from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from kg.model import Node, Paper
from kg.networks.communities import communities
from kg.networks.graphs import SparseGraph, papers_behind, project
from kg.networks.layout import layout
from kg.networks.matrices import Floats, Ints
from kg.networks.pairs import association_strength
from kg.networks.themes import themes as described
from kg.report import figures
from kg.report.collection import are_methods_reliable, having, more_papers, plural
from kg.report.document import Exhibit, Section, table_of
from kg.report.topics import keywords_of
from kg.schema import AUTHOR, COUNTRY, CREATOR, INSTITUTION, KEYWORD, KEYWORD_TYPES, METHOD, REFERENCE, Kind, full
from kg.selection import Selection
from kg.selection.cited import papers_by_node

THEME_TERMS = 250
_LEAST_THEME = 3  # terms, and themes
_MAPPED = {AUTHOR: 120, INSTITUTION: 50, COUNTRY: 35, KEYWORD: 50, METHOD: 50, REFERENCE: 40}
_LEAST_MAPPED = 4
_LINKS_PER_NODE = 4


class Clustered(NamedTuple):
    graph: SparseGraph  # weighted by association strength
    groups: Ints  # from 0, by falling size
    what: str  # its nodes, in words


def _clustered(selection: Selection, kind: Kind, most: int, least_papers: int = 1) -> Clustered:
    """The network of the nodes with most papers, less those that have no link among them."""
    counts = {node: len(own) for node, own in papers_by_node(selection, kind).items() if len(own) >= least_papers}
    what = plural(kind)
    if kind is KEYWORD and counts:
        kept, what = keywords_of(selection, selection.keyword_types[0])[0], KEYWORD_TYPES[selection.keyword_types[0]]
        counts = {node: count for node, count in counts.items() if node in kept}
    ordered = sorted(counts, key=lambda node: (-counts[node], node))
    chosen = ordered
    if len(ordered) > most:  # a cut among equals would be arbitrary, so they all go or all stay
        above, level = ([node for node in ordered if counts[node] >= counts[ordered[most]] + step] for step in (1, 0))
        chosen = level if len(above) < most / 2 and len(level) <= 2 * most else above or ordered[:most]
    least = min((counts[node] for node in chosen), default=selection.size + 1)
    graph = project(selection, replace(selection.network(kind.network), min_papers=least, weight=full))
    graph = graph.at(np.flatnonzero(np.isin(graph.numbers, chosen)))
    graph = graph.at(np.flatnonzero(np.diff(graph.weights.indptr)))
    if graph.nodes:
        graph = replace(graph, weights=association_strength(graph.weights))
    return Clustered(graph, communities(graph) - 1, what)


def callon(graph: SparseGraph, inside: np.ndarray) -> tuple[float, float]:
    """A theme's centrality and density, from the equivalence index (Callon, Courtial and Laville, 1991)."""
    equivalence = graph.shared_papers.toarray() ** 2 / np.outer(graph.paper_counts, graph.paper_counts)
    within, outward = equivalence[inside][:, inside].sum() / 2, equivalence[inside][:, ~inside].sum()
    return round(float(10 * outward), 2), round(float(100 * within / inside.sum()), 2)


def themes(selection: Selection) -> Section:
    section = Section("Themes")
    kind = METHOD if not selection.keyword_types and are_methods_reliable(selection) else KEYWORD
    graph, groups, what = _clustered(selection, kind, THEME_TERMS, 2)
    kept = np.flatnonzero(np.bincount(groups) >= _LEAST_THEME)
    if len(kept) < _LEAST_THEME:
        advice = more_papers(selection) if selection.keyword_types else "`kg build --terms` draws terms from the text."
        section.lacking.append(f"Too few {what} recur together to make {_LEAST_THEME} themes. {advice}")
        return section
    nodes, behind = selection.catalog.numbered(graph.numbers.tolist()), papers_behind(selection, graph)
    found = []
    for group in kept:
        inside = groups == group
        own = [nodes[place].label for place in _by_papers(graph) if inside[place]]
        found.append((figures.Point(own[0], *callon(graph, inside), int((behind @ inside > 0).sum()), 0), own))
    points, terms = zip(*sorted(found, key=lambda theme: -theme[0].papers), strict=True)
    middle = median(point.x for point in points), median(point.y for point in points)
    places = [(point.x > middle[0]) + 2 * (point.y > middle[1]) for point in points]
    names = ("peripheral", "basic", "niche", "motor")
    section.text.append(
        f"A theme is a cluster of {what} that occur together, named after its commonest. Motor themes are both "
        "central and dense, basic ones only central, niche ones only dense, and peripheral ones neither. The last are "
        "often called emerging or declining, but the diagram knows nothing of time. Both measures discount very "
        "common terms, so a search's own words can seem peripheral. Clusters change with the threshold, so read them "
        "as a sketch."
    )
    note = (
        f"From {len(nodes):,} {what} with {graph.paper_counts.min():,} or more papers. Area shows papers, and the "
        "dashed lines divide the themes at the medians."
    )
    measures = table_of(("Theme", "Centrality", "Density", "Papers"), (point[:4] for point in points), [note])
    svg = figures.quadrants([p._replace(group=3 - place) for p, place in zip(points, places, strict=True)], middle)
    rows = (
        (p.label, ", ".join(own[1:5]), len(own), p.papers, names[place])
        for p, own, place in zip(points, terms, places, strict=True)
    )
    note = f"A paper counts for every theme of which it has a term. Clusters of under {_LEAST_THEME} are left out."
    listed = table_of(("Theme", "Next commonest terms", "Terms", "Papers", "Quadrant"), rows, [note])
    section.exhibits.append(Exhibit("Thematic map", "Themes by centrality and density", measures, svg))
    section.exhibits.append(Exhibit("Themes", "The themes and their terms", listed))
    return section


def maps(selection: Selection) -> Section:
    section = Section("Maps")
    absent, sparse = [], []
    for kind, most in _MAPPED.items():
        if kind is METHOD and not are_methods_reliable(selection):
            continue
        clustered = _clustered(selection, kind, most)
        if len(clustered.graph.nodes) >= _LEAST_MAPPED:
            section.exhibits.append(_map(selection, kind, clustered))
        elif having(selection, kind):
            sparse.append(plural(kind))
        else:
            absent.append(plural(kind))
    if section.exhibits:
        section.text.append(
            "Area shows papers, and colour the clusters within each map. Distances are only a guide. A large map "
            "names its leading nodes only."
        )
    if absent:
        section.lacking.append(f"No data to map: {', '.join(absent)}. The sections above say how to get them.")
    if sparse:
        section.lacking.append(f"Too few links to map: {', '.join(sparse)}. {more_papers(selection)}")
    return section


def _map(selection: Selection, kind: Kind, clustered: Clustered) -> Exhibit:
    graph, groups, what = clustered
    nodes, order = selection.catalog.numbered(graph.numbers.tolist()), _by_papers(graph)
    labels = [_as_cited(selection, node) if kind is REFERENCE else node.label for node in nodes]
    links = _strongest_links(graph)
    positions = _positions(graph, groups)
    points = [
        figures.Point(labels[n], positions[n, 0], positions[n, 1], int(graph.paper_counts[n]), int(groups[n]))
        for n in order
    ]
    place = np.argsort(order).tolist()
    legend: list[str] = []
    if kind is AUTHOR:
        named = described(selection, graph, groups, graph.paper_counts.astype(float))
        legend = [named[group].name for group in sorted(named)[: len(figures.COLOURS)]]
    svg = figures.network(points, [(place[a], place[b], weight) for a, b, weight in links], legend)
    least, pairs = graph.paper_counts.min(), graph.weights.nnz // 2
    threshold = f", each {'cited by' if kind is REFERENCE else 'with'} {least:,} or more papers" * bool(least > 1)
    notes = [
        f"{len(nodes):,} linked {what}{threshold}. {graph.network.meaning}",
        f"Each one's strongest links are drawn, {len(links):,} of {pairs:,}." * (len(links) < pairs),
        "The legend says what sets each group's papers apart." * bool(legend),
    ]
    degrees = np.diff(graph.weights.indptr)
    rows = ((nodes[n].name, int(graph.paper_counts[n]), int(degrees[n]), int(groups[n]) + 1) for n in order)
    table = table_of(("Name", "Papers", "Links in the map", "Cluster"), rows, notes)
    caption = {AUTHOR: "Coauthorship", REFERENCE: "Co-citation"}.get(kind, f"The network of {what}")
    return Exhibit(f"Map of {plural(kind)}", caption, table, svg)


def _by_papers(graph: SparseGraph) -> list[int]:
    return list(np.lexsort((-np.diff(graph.weights.indptr), -graph.paper_counts)).tolist())


def _strongest_links(graph: SparseGraph) -> list[tuple[int, int, float]]:
    """All the links of a sparse network. Those of a dense one would hide it."""
    shared = graph.shared_papers.toarray()
    kept = shared > 0
    if kept.sum() > 2 * _LINKS_PER_NODE * len(shared):
        strongest = np.lexsort((-graph.weights.toarray(), -shared))[:, :_LINKS_PER_NODE]
        chosen = np.zeros_like(kept)
        np.put_along_axis(chosen, strongest, True, axis=1)
        kept &= chosen | chosen.T
    return [(a, b, float(shared[a, b])) for a, b in np.argwhere(np.triu(kept)).tolist()]


def _positions(graph: SparseGraph, groups: Ints) -> Floats:
    """The explorer's layout, turned so that its long side lies along the page."""
    places = layout(graph, groups)
    places = places - places.mean(axis=0)
    return np.asarray(places @ np.linalg.eigh(places.T @ places)[1][:, ::-1])


def _as_cited(selection: Selection, node: Node) -> str:
    if isinstance(node, Paper):
        first = selection.catalog.targets(CREATOR, [node.id])[node.id][:1]
        author, year = "".join(selection.catalog.node(each).label for each in first), node.year
    else:
        author, year = node.attributes.get("first_author", ""), node.attributes.get("year")
    return f"{author} {year}" if author and year else node.label
