"""The labels, and the openly licensed abstracts that they belong to."""

import gzip
import json
import lzma
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kg.text import digest

DATA = Path(os.environ.get("KG_TEST_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
LABELS = Path(__file__).parent / "labels.jsonl"
DATASET_LABELS = LABELS.with_name("datasets.jsonl")  # for the abstracts of LABELS that name any
TASK_LABELS = LABELS.with_name("tasks.jsonl")
FIELD_LABELS = LABELS.with_name("fields.jsonl")  # for scoring only
ROLE_LABELS = LABELS.with_name("roles.jsonl")  # for scoring only

_ACL_OWN_SINCE_2016 = re.compile(r"202\d\.(acl|emnlp|naacl|eacl|findings|tacl)-|[PDNEQ]1[6-9]-")
_HELD_OUT_ONE_IN = 10
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}


@dataclass(frozen=True, slots=True)
class Text:
    id: str
    title: str
    abstract: str
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Labels:
    """One abstract's entities, each as the list of its spellings."""

    id: str
    proposes: list[list[str]]
    mentions: list[list[str]]
    optional: list[list[str]]
    not_methods: list[list[str]]

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.id)


def is_held_out(paper: str) -> bool:
    """Held-out abstracts take no part in training, in the corpus statistics, or in any choice."""
    return int(digest(paper), 16) % _HELD_OUT_ONE_IN == 0


def read_rows(path: Path) -> list[dict[str, Any]]:
    with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_labels(path: Path = LABELS) -> list[Labels]:
    kinds = ("proposes", "mentions", "optional", "not_methods")
    return [Labels(row["id"], *(row.get(kind, []) for kind in kinds)) for row in read_rows(path)]


@cache
def dataset_labels() -> dict[str, dict[str, Any]]:
    return {row["id"]: row for row in read_rows(DATASET_LABELS)}


@cache
def founding_ids() -> frozenset[str]:
    """Forty of the dev set, whose errors have been studied, and which therefore take no part in a score."""
    return frozenset(row["id"] for row in read_rows(DATA / "listing/icml2025.jsonl"))


def read_texts(path: Path) -> list[Text]:
    return [Text(row["id"], row.get("title", ""), row.get("abstract", ""), row.get("year")) for row in read_rows(path)]


def open_texts(folder: Path = DATA) -> dict[str, Text]:
    """ICML and ACL's own venues, both CC BY 4.0, where they have an abstract."""
    acl = [text for text in read_texts(folder / "corpora/acl-anthology.jsonl.xz") if _ACL_OWN_SINCE_2016.match(text.id)]
    return {text.id: text for text in read_texts(folder / "corpora/icml2020-2025.jsonl.gz") + acl if text.abstract}
