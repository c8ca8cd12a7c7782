"""The schema as the page reads it, so that its JavaScript follows these declarations and repeats none of them."""

import numpy as np

from kg.explorer.nodes import Json
from kg.explorer.parts import group_sizes
from kg.schema import KINDS, NETWORKS, RELATIONS, Bridged, Direct, Network, Relation, Shared, network_named
from kg.selection import Selection


def packed_schema() -> Json:
    kinds = {
        kind.name: {
            "plural": kind.plural,
            "shape": kind.shape,
            "network": kind.network,
            "relation": kind.relation.name if kind.relation else "",
            "attributes": [each.name for each in kind.attributes if each.shown],
            "rdfClass": kind.rdf_class,
            "rdfScores": kind.rdf_scores,
            "isFilter": bool(kind.filter),
            "isPrimary": kind.is_primary,
            "isOutside": kind.is_outside,
            "isTopic": kind.naming_weight > 0,
            "includesNarrower": kind.includes_narrower,
            "maxGroup": network_named(kind.network).max_group or 0,
        }
        for kind in KINDS
    }
    relations = {
        each.name: {
            "section": each.section,
            "inverse": each.inverse,
            "source": each.source,
            "target": each.target,
            "rdf": each.rdf,
            "path": _path(each),
            "evidence": _evidence(each),
            "roles": each.roles,
            "isQuoted": each.is_quoted,
        }
        for each in RELATIONS
    }
    networks = {each.name: {"title": each.title, "meaning": each.meaning} for each in NETWORKS}
    return {"kinds": list(kinds.items()), "relations": list(relations.items()), "networks": list(networks.items())}


def _path(relation: Relation) -> str:
    """The SPARQL property path of a relation: from the paper, where it is stated on a paper's evidence node."""
    evidence = relation.stated_on and relation.stated_on.evidence
    return f"{evidence.link}/{relation.rdf}" if evidence else relation.rdf


def _evidence(relation: Relation) -> dict[str, str]:
    """The properties that lead from a paper to an edge's evidence node, and from there to the edge's parts."""
    parts = {part: getattr(relation.evidence, part, "") for part in ("link", "source", "predicate", "target")}
    if host := relation.stated_on and relation.stated_on.evidence:
        parts |= {"link": host.link, "source": host.target, "target": relation.rdf}
    return parts


def packed_rule(selection: Selection, network: Network) -> Json:
    """How papers make the network, by which the page makes it again from those that pass its filters."""
    projection, common = network.projection, {"kinds": network.kinds, "directed": network.directed}
    common |= {"isLinkedOnly": network.linked_only}
    if network.min_papers > 1 or network.min_citations or network.normalization != "none":
        return common | {"type": "given", "relations": []}  # the page knows nothing of these options
    if isinstance(projection, Direct):
        return common | {"type": "direct", "relations": [each.name for each in projection.relations]}
    if isinstance(projection, Bridged):
        return common | {"type": "bridged", "relations": [projection.relation.name, projection.through.name]}
    if not isinstance(projection, Shared):
        return common | {"type": "given", "relations": []}
    if projection.side == "source":
        return common | {"type": "coupled", "relations": [projection.relation.name]}
    largest = max(group_sizes(selection, projection), default=0)
    if network.large_groups_count and largest > (network.max_group or largest):
        return common | {"type": "given", "relations": []}
    largest = min(largest, network.max_group or largest)
    weights = [0, 0, *network.weight(np.arange(2.0, largest + 1)).tolist()]
    shared = {"type": "shared", "relations": [projection.relation.name], "minShared": network.min_shared}
    return common | shared | {"weights": weights}
