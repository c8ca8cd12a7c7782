"""Gives papers their kept columns, each with one type for the whole graph, and says what enrichment added."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

from kg.entities.linking import Linking
from kg.entities.papers.supplements import added_fields
from kg.model import Subgraph
from kg.records import MergedPaper

# "007" is an id, and so is a number too long to be counted with.
_TYPES: tuple[tuple[str, Callable[[str], object]], ...] = (
    (r"0|-?[1-9]\d{0,14}", int),
    (r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE]-\d\d?)?", float),
    ("(?i)true|false", lambda text: text.lower() == "true"),
)


def link(linking: Linking) -> Subgraph:
    cells: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    attributes: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for paper in linking.papers:
        for record in paper.records:
            for name, text in record.kept:
                if text:
                    cells[name][paper.id].add(text)
        if len(paper.records) > 1 and (added := _additions(paper)):
            attributes[paper.id]["enriched"] = added
    for name, column in sorted(cells.items()):
        convert = _type(set().union(*column.values()))
        for node, texts in column.items():
            values = list(dict.fromkeys(map(convert, sorted(texts))))
            attributes[node].setdefault("columns", {})[name] = values[0] if len(values) == 1 else values
    return Subgraph(attributes=attributes)


def _type(texts: Collection[str]) -> Callable[[str], object]:
    fitting = (convert for pattern, convert in _TYPES if all(re.fullmatch(pattern, each, re.ASCII) for each in texts))
    return next(fitting, str)


def _additions(paper: MergedPaper) -> str:
    return "; ".join(
        f"{', '.join(added_fields(paper, record)) or 'ids'} from {record.identifier}"
        for record in paper.records
        if record.completes
    )
