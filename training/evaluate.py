"""Scores the bundled extractor: `python -m training.evaluate held-out|fields|dev|scier|roles`."""

import argparse
import re
from collections.abc import Sequence

from kg.corrections import Corrections
from kg.entities.methods.extraction import extract
from kg.entities.methods.findings import ACCEPTED, decode
from kg.entities.methods.linking import link_methods
from kg.markup import clean
from kg.records import MergedPaper
from training.data import (
    DATA,
    FIELD_LABELS,
    ROLE_LABELS,
    Labels,
    Text,
    founding_ids,
    open_texts,
    read_labels,
    read_rows,
    read_texts,
)
from training.scoring import Outcome, compare, linking_score, match_key, match_keys, summary, untokenised

_CAPITALS = re.compile(r"\b[A-Za-z][a-z0-9]*[A-Z][A-Za-z0-9]*(?:-[A-Z0-9][A-Za-z0-9]*)*")
_PROPOSAL = re.compile(
    rf"\b(?:propose|introduce|present|called|named|dubbed|termed) (?:[^.()]*\()??({_CAPITALS.pattern})"
)


def outcomes(labels: Sequence[Labels], texts: Sequence[Text], findings: Sequence[str]) -> tuple[list[Outcome], ...]:
    """Links all the texts, without their titles, and scores the labelled ones: all methods, then proposed ones."""
    papers = [MergedPaper(text.id, (), abstract=text.abstract, year=text.year) for text in texts]
    linked = link_methods(papers, findings, Corrections())
    names = {node: (method.label, *method.aliases) for node, method in linked.methods.items()}
    every, proposed = [], []
    for row in labels:
        mentions = linked.mentions[row.id]
        found = {mention.method: names[mention.method] for mention in mentions}
        every.append(compare(found, row.proposes + row.mentions, row.optional))
        found = {mention.method: names[mention.method] for mention in mentions if mention.role == "proposed"}
        proposed.append(compare(found, row.proposes, row.optional))
    return every, proposed


def report(labels: Sequence[Labels], texts: Sequence[Text], findings: Sequence[str]) -> str:
    return _lines("extractor", *outcomes(labels, texts, findings))


def _lines(system: str, every: Sequence[Outcome], proposed: Sequence[Outcome]) -> str:
    return (
        f"{system:9}  methods   {summary(every)}\n"
        f"{system:9}  proposed  {summary(proposed)}\n"
        f"{system:9}  linking   {linking_score(every):.3f}"
    )


def _baseline(labels: Sequence[Labels], texts: Sequence[Text]) -> str:
    """Every word with an inner capital is a method, and the first after "propose" or the like is the proposal."""
    abstracts = {text.id: text.abstract for text in texts}
    every, proposed = [], []
    for row in labels:
        text = clean(abstracts[row.id])
        every.append(compare(_nodes(_CAPITALS.findall(text)), row.proposes + row.mentions, row.optional))
        proposed.append(compare(_nodes(_PROPOSAL.findall(text)[:1]), row.proposes, row.optional))
    return _lines("regex", every, proposed)


def _nodes(names: Sequence[str]) -> dict[str, list[str]]:
    return {match_key(name): [name] for name in names}


def _score_abstracts(labels: Sequence[Labels], texts: Sequence[Text]) -> None:
    print(f"{len(labels):,} labelled abstracts, in a graph of {len(texts):,}")
    print(report(labels, texts, extract([("", text.abstract) for text in texts])))
    print(_baseline(labels, texts))


def _score_held_out() -> None:
    labels, texts = [row for row in read_labels() if row.is_held_out], open_texts()
    _score_abstracts(labels, [texts[row.id] for row in labels])


def _score_dev() -> None:
    labels = [row for row in read_labels(DATA / "methods/dev.jsonl") if row.id not in founding_ids()]
    _score_abstracts(labels, read_texts(DATA / "methods/dev-papers.jsonl.gz"))


def _score_fields() -> None:
    """Each field is linked as a graph of its own, and then all are as one."""
    labels, texts = read_labels(FIELD_LABELS), open_texts()
    fields = {row["id"]: row["field"] for row in read_rows(FIELD_LABELS)}
    groups = {field: [row for row in labels if fields[row.id] == field] for field in fields.values()}
    for field, group in {**groups, "all fields": labels}.items():
        print(f"{field}: ", end="")
        _score_abstracts(group, [texts[row.id] for row in group])


def _score_roles() -> None:
    """The compared role, for labelled mentions. One that the extractor misses is not compared, as a user sees it."""
    rows, texts = read_rows(ROLE_LABELS), open_texts()
    results = []
    for row, text in zip(rows, extract([("", texts[row["id"]].abstract) for row in rows]), strict=True):
        compared = [found for found in decode(text) if found.role == "compared" and found.confidence >= ACCEPTED]
        is_found = any(match_key(row["name"]) in match_keys(found.spellings) for found in compared)
        results.append(compare(_nodes([row["name"]] * is_found), [[row["name"]]] * row["compared"], []))
    print(f"{len(rows):,} mentions, of which {sum(row['compared'] for row in rows):,} are labelled as compared")
    print(f"extractor  compared  {summary(results)}")


def _score_scier() -> None:
    """SciER labels every occurrence in full papers. Each run of eight sentences stands for an abstract."""
    passages, labelled = [], []
    for paper in read_rows(DATA / "methods/scier-test.jsonl.gz"):
        sentences, words = paper["sentences"], paper["doc_tokens"]
        for start in range(0, len(sentences), 8):
            passages.append(untokenised([word for sentence in sentences[start : start + 8] for word in sentence]))
            spans = [span for sentence in paper["ner"][start : start + 8] for span in sentence if span[2] == "Method"]
            labelled.append(_nodes([untokenised(words[first : last + 1]) for first, last, _ in spans]))
    found = [
        [spelling for finding in decode(text) if finding.confidence >= ACCEPTED for spelling in finding.spellings]
        for text in extract([("", passage) for passage in passages])
    ]
    print(f"{len(passages):,} passages; each distinct spelling counts once in a passage")
    for system, names in (("extractor", found), ("regex", map(_CAPITALS.findall, passages))):
        results = [
            compare(_nodes(ours), list(theirs.values()), []) for ours, theirs in zip(names, labelled, strict=True)
        ]
        print(f"{system:9}  methods   {summary(results)}")


def main() -> None:
    scorers = {
        "held-out": _score_held_out,
        "fields": _score_fields,
        "dev": _score_dev,
        "scier": _score_scier,
        "roles": _score_roles,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", choices=scorers)
    scorers[parser.parse_args().labels]()


if __name__ == "__main__":
    main()
