"""Scores who is said to have introduced each method, and the claims between methods."""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kg.corrections import Corrections
from kg.entities.methods.extraction import extract
from kg.entities.methods.linking import LinkedMethods, link_methods
from kg.records import BylineEntry, MergedPaper
from training.data import DATA, open_texts, read_rows
from training.scoring import compare, match_key, summary

# These two were used to write the rules. The test data's own lists are for scoring only.
OWN_INTRODUCERS = Path(__file__).with_name("introducers.tsv")
OWN_CLAIMS = Path(__file__).with_name("claims.jsonl")
_BATCH = 256


def _linked(rows: Iterable[dict[str, Any]]) -> LinkedMethods:
    papers = [
        MergedPaper(
            row["id"],
            (),
            title=row.get("title", ""),
            abstract=row.get("abstract", ""),
            year=row.get("year"),
            authors=tuple(map(BylineEntry, row.get("authors", ()))),
        )
        for row in rows
    ]
    texts = [(paper.title, paper.abstract) for paper in papers]
    findings = [found for start in range(0, len(texts), _BATCH) for found in extract(texts[start : start + _BATCH])]
    return link_methods(papers, findings, Corrections())


def _score_introducers() -> None:
    """A name's method is the one with most papers. It is right if the labelled paper, and no other, proposes it."""
    linked = _linked(read_rows(DATA / "corpora/acl-anthology.jsonl.xz"))
    roles: dict[str, dict[str, str]] = defaultdict(dict)
    for paper, mentions in linked.mentions.items():
        for mention in mentions:
            roles[mention.method][paper] = mention.role
    bearers = defaultdict(list)
    for node, method in linked.methods.items():
        for name in (method.label, *method.aliases):
            bearers[match_key(name)].append((len(roles[node]), node))
    for labels in (DATA / "methods/introducers.tsv", OWN_INTRODUCERS):
        rows = list(csv.DictReader(labels.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
        right = silent = 0
        for row in rows:
            _, node = max(bearers[match_key(row["method"])], default=(0, ""))
            found = [paper for paper, role in roles[node].items() if role == "proposed"]
            right += found == [row["id"]] * bool(row["id"])
            silent += bool(row["id"]) and not found
        print(f"{labels}: {right} of {len(rows)} right, {silent} left without a paper")


def _score_claims() -> None:
    own, texts = read_rows(OWN_CLAIMS), open_texts()
    dev = read_rows(DATA / "methods/context-dev.jsonl"), read_rows(DATA / "methods/dev-papers.jsonl.gz")
    for labels, rows in (dev, (own, [{"id": row["id"], "abstract": texts[row["id"]].abstract} for row in own])):
        linked = _linked(rows)
        names = {node: (method.label, *method.aliases) for node, method in linked.methods.items()}
        for relation in ("builds_on", "outperforms"):
            found: dict[str, dict[str, list[str]]] = defaultdict(dict)
            for link in (link for link in linked.links if link.relation == relation):
                found[link.paper][link.source + link.target] = _pairs(names[link.source], names[link.target])
            outcomes = [
                compare(found[row["id"]], *([_pairs(*pair) for pair in row.get(key, [])] for key in keys))
                for row in labels
                for keys in [(relation, f"optional_{relation}")]
            ]
            print(f"{len(labels)} abstracts, {relation}: {summary(outcomes)}")


def _pairs(firsts: Iterable[str], seconds: Iterable[str]) -> list[str]:
    return [f"{match_key(first)} to {match_key(second)}" for first in firsts for second in seconds]


def main() -> None:
    scorers = {"introducers": _score_introducers, "claims": _score_claims}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=scorers)
    scorers[parser.parse_args().what]()


if __name__ == "__main__":
    main()
