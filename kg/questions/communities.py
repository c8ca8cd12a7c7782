"""The communities of a network, their leading members, and what sets each apart."""

from heapq import nsmallest

import numpy as np

from kg.model import kind_of
from kg.networks.graphs import papers_behind
from kg.networks.scoring import Networks
from kg.networks.themes import Theme, Trait, themes
from kg.runtime import collector_paused
from kg.schema import KINDS
from kg.selection import Selection
from kg.selection.chosen import EVIDENCE
from kg.store.catalog import LISTED
from kg.table import Row, Table

_TRAITS = [kind.plural for kind in sorted(KINDS, key=lambda kind: kind.naming_weight) if kind.naming_weight]
COLUMNS = ("community", "name", "size", "papers", "leaders", *_TRAITS, "evidence")


@collector_paused()
def communities(selection: Selection, network: str, top: int | None) -> Table:
    networks = Networks(selection)
    graph, membership = networks.graph(network), networks.communities(network)
    if not graph.nodes:
        return Table(COLUMNS, notes=[f"These papers make no network of {network}."] if selection.size else [])
    described = themes(selection, graph, membership, networks.scores(network, "pagerank").values)
    behind, papers = papers_behind(selection, graph), np.array(selection.papers)

    def traits(listed: tuple[Trait, ...]) -> list[Row]:
        named = selection.named(trait.node for trait in listed)
        return [Row(node, papers=trait.papers) for node, trait in zip(named, listed, strict=True)]

    rows = [
        Row(
            community=number,
            name=theme.name,
            size=theme.size,
            papers=theme.papers,
            leaders=selection.named(theme.leaders),
            **{plural: traits(theme.traits[plural]) for plural in _TRAITS},
            evidence=_typical(selection, papers[behind @ (membership == number) > 0].tolist(), theme),
        )
        for number, theme in sorted(described.items())[:top]
    ]
    more = f"The largest {len(rows):,} of {len(described):,} communities. --top shows more."
    return Table(COLUMNS, rows, [more] * (len(rows) < len(described)) + list(graph.notes))


def _typical(selection: Selection, papers: list[int], theme: Theme) -> list[Row]:
    """The papers that have both leaders and traits, and most of them."""
    catalog = selection.catalog

    def having(node: str) -> set[int]:
        return {catalog.number(node)} if kind_of(node) == "paper" else set(catalog.papers_of([node]))

    leaders = [having(node) for node in theme.leaders]
    traits = [having(trait.node) for listed in theme.traits.values() for trait in listed]
    years = dict(catalog.rows(f"SELECT n, year FROM papers WHERE n IN {LISTED}", papers))

    def distance(paper: int) -> tuple[int, int, int]:
        led, shared = (sum(paper in each for each in nodes) for nodes in (leaders, traits))
        return -(1 + min(led, 2)) * (1 + shared), -(years[paper] or 0), paper

    return selection.references(nsmallest(EVIDENCE, papers, key=distance))
