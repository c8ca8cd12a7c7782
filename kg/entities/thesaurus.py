"""Applies the user's merges and omissions to the nodes of any kind that is known by name alone."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from kg.corrections import Corrections
from kg.model import Edge, Node, Subgraph, kind_of
from kg.schema import Kind
from kg.text import fold, node_id

_NAMED_IN_WARNING = 3


def corrected(
    found: Subgraph,
    kind: Kind,
    corrections: Corrections,
    key: Callable[[str], str] = fold,
    family: Callable[[Node], str] = lambda _: "",
) -> Subgraph:
    """Names are compared by `key`. Only nodes of one `family` merge, so a merge holds in each family apart."""
    merges = [each.names for each in corrections.merges if each.kind == kind.name]
    ignored = [each.name for each in corrections.ignores if each.kind == kind.name]
    if not merges and not ignored:
        return found
    nodes = _Nodes(kind, [node for node in found.nodes if kind_of(node.id) == kind.name], key, family)
    unknown = [name for name in (*(name for names in merges for name in names[1:]), *ignored) if not nodes.named(name)]
    for names in merges:
        nodes.merge(names)
    for name in ignored:
        nodes.drop(name)
    others = [node for node in found.nodes if kind_of(node.id) != kind.name]
    warnings = [*found.warnings, *_unknown(kind, unknown)] if nodes.kept else found.warnings
    return replace(found, nodes=[*others, *nodes.kept.values()], edges=nodes.moved(found.edges), warnings=warnings)


def _unknown(kind: Kind, names: Sequence[str]) -> list[str]:
    listed = ", ".join(f'"{name}"' for name in names[:_NAMED_IN_WARNING])
    more = f" and {len(names) - _NAMED_IN_WARNING:,} more" * (len(names) > _NAMED_IN_WARNING)
    return [f"the corrections name {kind.plural} that no paper has: {listed}{more}"] if names else []


class _Nodes:
    def __init__(
        self, kind: Kind, nodes: Sequence[Node], key: Callable[[str], str], family: Callable[[Node], str]
    ) -> None:
        self._kind, self._key, self._family = kind, key, family
        self.kept = {node.id: node for node in nodes}
        self._successors: dict[str, str] = {}
        self._labelled: defaultdict[str, list[str]] = defaultdict(list)
        self._aliased: defaultdict[str, list[str]] = defaultdict(list)
        for node in sorted(nodes, key=lambda node: node.id):
            self._index(node)

    def _index(self, node: Node) -> None:
        for name in {self._key(node.label), self._key(node.name), fold(node.name)}:
            self._labelled[name].append(node.id)
        for name in set(map(self._key, node.aliases)):
            self._aliased[name].append(node.id)

    def _current(self, node: str) -> str:
        while node in self._successors:
            node = self._successors[node]
        return node

    def named(self, name: str) -> list[Node]:
        """In each family, the nodes with this label or, failing that, this alias."""
        labelled = self._kept(self._labelled.get(self._key(name), ()))
        if exact := [node for node in labelled if node.hint and fold(node.name) == fold(name)]:
            return exact
        families = set(map(self._family, labelled))
        aliased = self._kept(self._aliased.get(self._key(name), ()))
        return labelled + [node for node in aliased if self._family(node) not in families]

    def _kept(self, ids: Sequence[str]) -> list[Node]:
        return [self.kept[node] for node in dict.fromkeys(map(self._current, ids)) if node in self.kept]

    def merge(self, names: Sequence[str]) -> None:
        """The first name labels the node, whether or not a paper has it."""
        groups: defaultdict[str, dict[str, Node]] = defaultdict(dict)
        leading = self.named(names[0])
        for node in (*leading, *(node for name in names[1:] for node in self.named(name))):
            groups[self._family(node)][node.id] = node
        label = next((node.label for node in leading if names[0] == node.name), names[0])
        for family, group in groups.items():
            first = next(iter(group.values()))
            kept = first.id if first in leading else node_id(self._kind.name, fold(label), family, "merged")
            aliases = {name for node in group.values() for name in (node.label, *node.aliases)} - {label}
            for merged in group:
                del self.kept[merged]
            self._successors |= dict.fromkeys(group.keys() - {kept}, kept)
            self._successors.pop(kept, None)
            self.kept[kept] = replace(first, id=kept, label=label, aliases=tuple(sorted(aliases)))
            self._index(self.kept[kept])

    def drop(self, name: str) -> None:
        for node in self.named(name):
            del self.kept[node.id]

    def moved(self, edges: Sequence[Edge]) -> list[Edge]:
        """The edges between the nodes that are left, each once. Of two that became one, that with a role stays."""
        left: dict[tuple[object, ...], Edge] = {}
        for edge in sorted(edges, key=lambda edge: not edge.role):
            source, target = self._current(edge.source), self._current(edge.target)
            is_left = all(end in self.kept or kind_of(end) != self._kind.name for end in (source, target))
            if is_left and source != target:
                place = edge.relation, source, target, edge.paper, edge.position
                left.setdefault(place, replace(edge, source=source, target=target))
        return list(left.values())
