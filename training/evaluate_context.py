"""Scores data sets and tasks: `python -m training.evaluate_context dev|held-out|tdmsci|gsap`."""

import argparse
import gzip
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kg.corrections import Corrections
from kg.entities.context.linking import link
from kg.entities.linking import Linking
from kg.entities.methods.extraction import extract
from kg.entities.methods.findings import ACCEPTED, decode_context
from kg.records import MergedPaper
from kg.schema import ADDRESSES, USES_DATASET
from training.data import (
    DATA,
    TASK_LABELS,
    Text,
    dataset_labels,
    founding_ids,
    is_held_out,
    open_texts,
    read_labels,
    read_rows,
    read_texts,
)
from training.scoring import Outcome, compare, match_key, summary, untokenised

# Each measure's relation and role, the labels that it must find, and those that it may.
MEASURES = {
    "data sets": (USES_DATASET, "", ("datasets", "new_datasets"), "optional_datasets"),
    "new data sets": (USES_DATASET, "proposed", ("new_datasets",), "optional_datasets"),
    "tasks": (ADDRESSES, "", ("tasks",), "optional_tasks"),
}


def outcomes(labels: Sequence[dict[str, Any]], texts: Sequence[Text]) -> dict[str, list[Outcome]]:
    """Links all the texts, without their titles, and scores the labelled ones by each measure."""
    papers = [MergedPaper(text.id, (), abstract=text.abstract, year=text.year) for text in texts]
    linked = link(Linking(papers, Corrections(), findings=extract([("", text.abstract) for text in texts])))
    names = {node.id: (node.label, *node.aliases) for node in linked.nodes}
    results = {}
    for measure, (relation, role, wanted, free) in MEASURES.items():
        found: dict[str, dict[str, tuple[str, ...]]] = {row["id"]: {} for row in labels}
        for edge in linked.edges:
            if edge.relation == relation.name and edge.paper in found and role in ("", edge.role):
                found[edge.paper][edge.target] = names[edge.target]
        results[measure] = [
            compare(found[row["id"]], [each for kind in wanted for each in row.get(kind, [])], row.get(free, []))
            for row in labels
        ]
    return results


def held_out(texts: dict[str, Text]) -> dict[str, list[Outcome]]:
    """Data sets are labelled in every abstract that methods are, and tasks in some of them."""
    papers = [texts[row.id] for row in read_labels() if row.is_held_out]
    tasks = {row["id"]: row for row in read_rows(TASK_LABELS) if is_held_out(row["id"])}
    rows = [{"id": text.id} | dataset_labels().get(text.id, {}) | tasks.get(text.id, {}) for text in papers]
    results = outcomes(rows, papers)
    results["tasks"] = [result for row, result in zip(rows, results["tasks"], strict=True) if row["id"] in tasks]
    return results


def _dev() -> dict[str, list[Outcome]]:
    labels = [row for row in read_rows(DATA / "methods/context-dev.jsonl") if row["id"] not in founding_ids()]
    return outcomes(labels, read_texts(DATA / "methods/dev-papers.jsonl.gz"))


def _spans(cases: Sequence[tuple[str, list[str], list[str]]]) -> dict[str, list[Outcome]]:
    """Each case is a text, its data sets and its tasks. Each distinct spelling counts once in a text."""
    results: dict[str, list[Outcome]] = {"data sets": [], "tasks": []}
    for (_, *labelled), text in zip(cases, extract([("", text) for text, *_ in cases]), strict=True):
        for own, theirs, findings in zip(results.values(), labelled, decode_context(text), strict=True):
            ours = [name for finding in findings if finding.confidence >= ACCEPTED for name in finding.spellings]
            wanted = {_bare(name): [_bare(name)] for name in theirs}
            own.append(compare({_bare(name): [_bare(name)] for name in ours}, list(wanted.values()), []))
    return results


def _bare(name: str) -> str:
    """Annotators differ in whether a span takes in an article, or a noun such as "corpus"."""
    words = name.split()
    while len(words) > 1 and words[-1].lower().rstrip("s") in ("dataset", "corpu", "corpora", "data", "set", "task"):
        words.pop()
    return match_key(" ".join(words[1:] if words[0].lower() == "the" else words))


def _tdmsci() -> Iterator[tuple[str, list[str], list[str]]]:
    with gzip.open(DATA / "entities/tdmsci-test.conll.gz", "rt", encoding="utf-8") as file:
        sentences = [[line.split("\t") for line in block.splitlines()] for block in file.read().split("\n\n")]
    for rows in filter(None, sentences):
        spans: list[tuple[str, list[str]]] = []
        for word, *_, tag in rows:
            if tag.startswith("B-"):
                spans.append((tag[2:], []))
            if tag != "O" and spans:
                spans[-1][1].append(word)
        datasets, tasks = ([untokenised(words) for tag, words in spans if tag == kind] for kind in ("DATASET", "TASK"))
        yield untokenised([row[0] for row in rows]), datasets, tasks


def _gsap() -> Iterator[tuple[str, list[str], list[str]]]:
    for row in read_rows(DATA / "entities/gsap-ner.jsonl.gz"):
        spans = [(row["text"][start:end], tag) for start, end, tag in row["spans"] if row["text"][start:end].strip()]
        datasets, tasks = ([name for name, tag in spans if tag == kind] for kind in ("Dataset", "Task"))
        yield row["text"], datasets, tasks


def main() -> None:
    scorers: dict[str, Callable[[], dict[str, list[Outcome]]]] = {
        "dev": _dev,
        "held-out": lambda: held_out(open_texts()),
        "tdmsci": lambda: _spans(list(_tdmsci())),
        "gsap": lambda: _spans(list(_gsap())),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", choices=scorers)
    for measure, results in scorers[parser.parse_args().labels]().items():
        labelled = sum(len(result.right) + len(result.missed) for result in results)
        print(f"{measure:14} {summary(results)}  {labelled:,} labelled in {len(results):,} texts")


if __name__ == "__main__":
    main()
