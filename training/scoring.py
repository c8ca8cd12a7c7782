"""Precision, recall and linking of found methods against labels, with bootstrap intervals.

A node is right when one of its names is a spelling of a labelled method, and each method can be found once. Nodes that
match an optional entity, and narrower variants of a method already found, count neither way.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import networkx as nx
import numpy as np
from numpy.typing import NDArray

_GENERIC_ENDING = re.compile(r"[ -](?:model|method|algorithm|framework|architecture|approach|technique|based)(?:e?s)?$")
_RESAMPLES = 1000


def match_key(name: str) -> str:
    """Folds less than the extractor's own key does, so that the extractor does not mark its own work."""
    letters = re.sub(
        r"[\W_](?<!\+)", "", _GENERIC_ENDING.sub("", unicodedata.normalize("NFKD", name).casefold().strip())
    )
    if letters.endswith("ies"):
        return letters[:-3] + "y"
    return (
        letters[:-2] if letters.endswith("sses") else letters if letters.endswith("ss") else letters.removesuffix("s")
    )


def match_keys(names: Iterable[str]) -> set[str]:
    return set(map(match_key, names))


@dataclass(slots=True)
class Outcome:
    """How one paper went."""

    right: list[tuple[str, set[str]]] = field(default_factory=list)  # a node, and its labelled method's keys
    wrong: list[str] = field(default_factory=list)
    missed: list[list[str]] = field(default_factory=list)


def compare(found: Mapping[str, Iterable[str]], wanted: list[list[str]], optional: list[list[str]]) -> Outcome:
    """`found` gives the names of each of a paper's nodes."""
    outcome = Outcome(missed=list(wanted))
    free = match_keys(name for entity in optional for name in entity)
    keys = {node: match_keys(names) for node, names in sorted(found.items())}
    for node, own in keys.items():
        if entity := next((entity for entity in outcome.missed if own & match_keys(entity)), None):
            outcome.missed.remove(entity)
            outcome.right.append((node, match_keys(entity)))
        elif not own & free and not any(own & method and _extends(own, keys[first]) for first, method in outcome.right):
            outcome.wrong.append(node)
    return outcome


def _extends(ours: set[str], theirs: set[str]) -> bool:
    return ours.isdisjoint(theirs) and any(one in other or other in one for one in ours for other in theirs)


def linking_score(outcomes: Sequence[Outcome]) -> float:
    """B-cubed F1 of the right finds. Those whose labelled spellings meet, in any paper, belong on one node."""
    spellings: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    finds = [find for outcome in outcomes for find in outcome.right]
    for _, keys in finds:
        spellings.union(*keys)
    pairs = Counter((node, spellings[min(keys)]) for node, keys in finds)
    nodes = Counter(node for node, _ in pairs.elements())
    methods = Counter(method for _, method in pairs.elements())
    precision = sum(count * count / nodes[node] for (node, _), count in pairs.items()) / len(finds)
    recall = sum(count * count / methods[method] for (_, method), count in pairs.items()) / len(finds)
    return 2 * precision * recall / (precision + recall)


def summary(outcomes: Sequence[Outcome]) -> str:
    """Precision, recall, and F1 with the 95% interval from resampling papers."""
    counts = np.array([(len(outcome.right), len(outcome.wrong), len(outcome.missed)) for outcome in outcomes])
    right, wrong, missed = counts.sum(axis=0)
    generator = np.random.default_rng(0)
    samples = np.array([generator.choice(counts, len(counts)).sum(axis=0) for _ in range(_RESAMPLES)])
    low, high = np.percentile(_f1(*samples.T), [2.5, 97.5])
    precision, recall = right / max(1, right + wrong), right / max(1, right + missed)
    return f"P {precision:.3f}  R {recall:.3f}  F1 {_f1(right, wrong, missed):.3f} ({low:.3f} to {high:.3f})"


def _f1(right: NDArray[np.int64], wrong: NDArray[np.int64], missed: NDArray[np.int64]) -> NDArray[np.float64]:
    return 2 * right / np.maximum(1, 2 * right + wrong + missed)


def untokenised(words: Sequence[str]) -> str:
    text = re.sub(r"(?<=\d) (?=\d)| (?=[,.;:)\]])|(?<=[(\[]) ", "", " ".join(words))
    return text.replace(" - ", "-")
