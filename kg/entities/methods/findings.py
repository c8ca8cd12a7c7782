"""What extraction says of one paper, and the JSON in which it is cached."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from kg.schema import Role

# A finding is a method when its confidence, with what the rest of the corpus says, reaches this.
ACCEPTED = 0.45
DOUBTFUL = 0.1  # less than this is not worth keeping


class Claim(NamedTuple):
    """What a sentence says of a finding and another of the same paper."""

    relation: str  # "builds_on" or "outperforms"
    other: str  # the other finding's name
    sentence: str
    is_named: bool = True  # false where the sentence says only "our method"


class Finding(NamedTuple):
    """A name that may be a method. Doubtful ones are kept too, since other papers may settle them."""

    name: str
    long: str  # the long form, where the paper defines the name
    spellings: tuple[str, ...]
    role: Role
    confidence: float
    sentence: str
    claims: tuple[Claim, ...] = ()


def encode(findings: Sequence[Finding]) -> str:
    """Compact JSON, in which each sentence stands once."""
    sentences = list(dict.fromkeys(finding.sentence for finding in findings))
    rows = [[*finding[:5], sentences.index(finding.sentence), finding.claims] for finding in findings]
    return json.dumps([rows, sentences], separators=(",", ":"))


def decode(text: str) -> list[Finding]:
    rows, sentences = json.loads(text.partition("\n")[0])
    return [
        Finding(name, long, tuple(spellings), role, confidence, sentences[sentence], tuple(map(Claim._make, claims)))
        for name, long, spellings, role, confidence, sentence, claims in rows
    ]


def with_context(methods: str, datasets: Sequence[Finding], tasks: Sequence[Finding]) -> str:
    """A paper's encoded methods, then its data sets and its tasks on a line each, which decode separately."""
    return "\n".join([methods, *(encode(found) if found else "" for found in (datasets, tasks))])


def decode_context(text: str) -> tuple[list[Finding], list[Finding]]:
    """A paper's data sets and its tasks."""
    _, datasets, tasks, *_ = *text.split("\n"), "", ""
    return decode(datasets) if datasets else [], decode(tasks) if tasks else []
