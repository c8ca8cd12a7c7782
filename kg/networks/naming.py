"""Short, distinct names for communities, made from the labels of their topics and leaders."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

from kg.model import Node, kind_of
from kg.schema import CATEGORY_SEPARATOR, HAS_KEYWORD, kind_named
from kg.text import fold

_LABEL_LENGTH = 48
_PAIR_LENGTH = 56
_UNCUT_LENGTH = 32  # a longer name may be cut short in a title on the map
_CUT_WORTH = 1 / 3
_REPEAT_COST = 3  # a trait that stands in a name already must be four times as telling as a fresh one
_MOST_USES = 2  # after which it is used only by a community that has no other
_CATCH_ALL_TOPICS = frozenset({"everything else", "general", "misc", "miscellaneous", "other", "others"})
# An ordinary word, which may take a capital; "k-means" and "word2vec" may not.
_PLAIN_START = re.compile(r"[a-z]{3,}\b")


class Namer:
    """Gives each community in turn the best name that no earlier one took, and spreads the topics among them."""

    def __init__(self, nodes: Mapping[str, Node]) -> None:
        """`nodes` holds all that may stand in a name, and every category."""
        self._nodes = nodes
        self._category_labels = _short_category_labels(nodes)
        self._taken: set[str] = set()
        self._leads: set[str] = set()
        self._uses: Counter[str] = Counter()
        self._label = cache(self._short_label)

    def name(self, topics: Sequence[str], leaders: Sequence[str]) -> str:
        """A name from ids of topics, which may be none, and of leaders, each with the most telling first."""
        for name in self._candidates(topics, leaders):
            if name not in self._taken:
                break
        self._taken.add(name)
        self._uses.update({self._key(node) for node in topics if self._label(node) in name})
        return name

    def in_order(self, worth: Mapping[str, float]) -> list[str]:
        """The topics of the next community, the one to lead with first."""
        fit = {node: worth[node] * (_CUT_WORTH if len(self._label(node)) > _UNCUT_LENGTH else 1) for node in worth}
        topics: dict[str, str] = {}
        for node in sorted(fit, key=lambda node: -fit[node]):
            topics.setdefault(self._key(node), node)
        ranked = sorted(topics, key=lambda key: -fit[topics[key]] / (1 + _REPEAT_COST * self._uses[key]))
        fresh = [key for key in ranked if self._uses[key] < _MOST_USES] or ranked[:1]
        if not fresh:
            return []
        lead = next((key for key in fresh if key not in self._leads), fresh[0])
        self._leads.add(lead)
        return [topics[key] for key in dict.fromkeys([lead, *fresh])]

    def _key(self, node: str) -> str:
        """A category and a method of one name are one topic."""
        return fold(self._label(node)).removesuffix("s")

    def parts(self, name: str, nodes: Sequence[str]) -> tuple[str, ...]:
        """A name made from these nodes, as its first label and the rest."""
        first = max(filter(name.startswith, map(self._label, nodes)), key=len, default=name)
        return tuple(filter(None, (first, name.removeprefix(first).lstrip(",; "))))

    def _candidates(self, topics: Sequence[str], leaders: Sequence[str]) -> Iterator[str]:
        labels = _without_repeats([self._label(node) for node in topics])
        yield from _pairings(labels[:3])
        leading = [self._label(node) for node in leaders[:2]]
        if labels and topics[0] != leaders[0]:
            yield f"{labels[0]} ({leading[0]})"
        yield from _pairings(leading)
        yield _joined([self._nodes[node].name for node in leaders[:2]])

    def _short_label(self, node: str) -> str:
        label = self._category_labels.get(node) or self._nodes[node].label
        if _is_quoted(node) and _PLAIN_START.match(label):
            label = label[0].upper() + label[1:]
        if len(label) <= _LABEL_LENGTH:
            return label
        return label[:_LABEL_LENGTH].rsplit(" ", 1)[0].rstrip(",:;") + "…"


def _is_quoted(node: str) -> bool:
    """Whether its label comes from running text, where it had no capital."""
    relation = kind_named(kind_of(node)).relation
    return relation is not None and (relation.is_quoted or relation is HAS_KEYWORD)


def _pairings(labels: Sequence[str]) -> Iterator[str]:
    """Each pair of labels, after the first alone if it has no partner or the first pair is long."""
    if len(labels) == 1 or len(_joined(labels[:2])) > _PAIR_LENGTH:
        yield labels[0]
    yield from map(_joined, combinations(labels, 2))


def _joined(labels: Sequence[str]) -> str:
    return ("; " if any("," in label for label in labels) else ", ").join(labels)


def _short_category_labels(nodes: Mapping[str, Node]) -> Mapping[str, str]:
    """A topic without its area, unless another category has that name; an area in place of its catch-all topic."""
    paths = {node.id: node.label.split(CATEGORY_SEPARATOR) for node in nodes.values() if kind_of(node.id) == "category"}
    uses = Counter(path[-1] for path in paths.values())

    def shorten(path: Sequence[str]) -> str:
        if len(path) > 1 and fold(path[-1]) in _CATCH_ALL_TOPICS:
            return path[-2]
        return path[-1] if uses[path[-1]] == 1 else CATEGORY_SEPARATOR.join(path[-2:])

    return {node: shorten(path) for node, path in paths.items()}


def _without_repeats(labels: Sequence[str]) -> list[str]:
    """Drop each label that contains an earlier one or is contained in it."""
    kept: dict[str, list[str]] = {}
    for label in labels:
        words = [word.removesuffix("s") for word in fold(label).split()]
        if not any(_is_within(words, earlier) or _is_within(earlier, words) for earlier in kept.values()):
            kept[label] = words
    return list(kept)


def _is_within(words: Sequence[str], others: Sequence[str]) -> bool:
    initials = "".join(word[:1] for word in words)
    return set(words) <= set(others) or (len(words) > 1 and initials in others)
