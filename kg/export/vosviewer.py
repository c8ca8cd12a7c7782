"""VOSviewer's JSON, as https://app.vosviewer.com/docs/file-types/json-file-type/ describes it."""

import json
import logging
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any

from kg.errors import KgError
from kg.export.network import ExportedNetwork
from kg.schema import Measure

FEWEST_ITEMS = 3
MOST_CLUSTERS = 1000

# VOSviewer sizes items by a weight, and colours them by a score.
_WEIGHTS: dict[Measure, str] = {"papers": "Papers", "pagerank": "PageRank", "degree": "Degree", "strength": "Strength"}
_SCORES: dict[Measure, str] = {
    "pagerank": "PageRank",
    "betweenness": "Betweenness",
    "harmonic": "Harmonic",
    "eigenvector": "Eigenvector",
}
_COUNTS = {"citation_count": "Citations", "local_citations": "Local citations"}
_DESCRIBED = ("kind", "aliases", "ids", "year", "venue", "doi", "community", "main_path")
# VOSviewer takes {braces} in a description for a placeholder, even where they are escaped.
_WIDE_BRACES = str.maketrans("{}", "｛｝")

log = logging.getLogger("kg")


def lines(network: ExportedNetwork) -> Iterator[str]:
    if len(network) < FEWEST_ITEMS:
        raise KgError(
            f"VOSviewer needs {FEWEST_ITEMS} items or more, and the {network.network.name} network has {len(network)}."
        )
    names = network.community_names
    clusters = [{"cluster": number, "label": name} for number, name in names.items() if number < MOST_CLUSTERS]
    if max(network.communities) > MOST_CLUSTERS:
        log.warning("VOSviewer allows %d clusters, so the smallest communities share the last one", MOST_CLUSTERS)
        clusters.append({"cluster": MOST_CLUSTERS, "label": "Smaller communities"})
    info = {"title": escape(network.title), "description": escape(network.description)}
    yield f'{{"info": {_json(info)}, "network": {{"items": ['
    yield from _listed(_item(iri, node, network.sampled) for iri, node in network.nodes())
    yield '], "links": ['
    yield from _listed(
        {"source_id": edge.source, "target_id": edge.target, "strength": edge.weight} for edge in network.edges()
    )
    yield f'], "clusters": {_json(clusters)}}}}}'


def _item(iri: str, node: Mapping[str, Any], sampled: Mapping[Measure, int]) -> dict[str, object]:
    def named(names: Mapping[Measure, str]) -> dict[str, float]:
        return {name + " (sampled)" * (key in sampled): node[key] for key, name in names.items() if key in node}

    facts = " · ".join(f"{name}: {node[name]}" for name in _DESCRIBED if name in node)
    counts = {name: node[key] for key, name in _COUNTS.items() if key in node}
    item = {
        "id": iri,
        "label": node["label"],
        "description": f"<b>{escape(node['label'])}</b><br>{escape(facts)}".translate(_WIDE_BRACES),
        "x": node["x"],
        "y": node["y"],
        "cluster": min(node["community"], MOST_CLUSTERS),
        "weights": named(_WEIGHTS) | counts,
        "scores": named(_SCORES),
    }
    # VOSviewer makes a link of the address, whatever its scheme.
    return item | {"url": node["url"]} if node.get("url", "").startswith(("https://", "http://")) else item


def _listed(values: Iterable[object]) -> Iterator[str]:
    for place, value in enumerate(values):
        yield ("," if place else " ") + _json(value)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
