"""What the spellings of one organisation's name have in common, and the well-known names."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from kg.entities.spellings import SMALL_WORDS
from kg.text import fold

Words: TypeAlias = tuple[str, ...]

DATA = Path(__file__).with_name("data")
LEGAL_FORMS = frozenset("ab ag bv co corp gmbh inc kk llc ltd nv oy plc pte pty pvt sa sas spa srl".split())  # noqa: SIM905
_SMALL = (SMALL_WORDS | {"degli", "delle", "dei", "d", "l", "el", "fuer", "im", "am", "van", "voor", "studi"}) - {"e"}
_SIGNS = str.maketrans({"'": "", "’": "", "&": " ", "+": " "})
_ELISION = re.compile(r"\b(?:d|l|dell)['’]", re.IGNORECASE)
_INITIALS = re.compile(r"(?<=\b\w) (?=\w\b)")  # "M. D. Anderson" is "MD Anderson"
_CLINIC = re.compile("uni(?:versitae?ts)?klinikum")
_UMLAUT = re.compile("(?<=[aou])e(?=.)")  # Münster is also written Muenster


class Known(NamedTuple):
    name: str
    country: str
    is_company: bool
    names: tuple[str, ...]


@cache
def data(file: str) -> dict[str, Any]:
    return tomllib.loads((DATA / file).read_text(encoding="utf-8"))


@cache
def _synonyms() -> dict[str, str]:
    lines = [line.split() for line in reversed(data("words.toml")["same"].splitlines())]
    return {word: line[0] for line in lines for word in line}


@lru_cache(maxsize=1 << 18)
def _usual(word: str) -> str:
    synonyms = _synonyms()
    starts = (f"{word[:length]}*" for length in range(min(len(word), 20), 4, -1))
    return synonyms.get(word) or next(filter(None, map(synonyms.get, starts)), "") or _UMLAUT.sub("", word)


def name_words(name: str) -> Words:
    """A name's words in their usual short forms, without articles and prepositions.

    >>> name_words("Universität zu Lübeck") == name_words("Univ Luebeck"), name_words("Institute of Technology")
    (True, ('inst', 'technol'))
    """
    if "'" in name or "’" in name:
        name = _ELISION.sub("", name)
    folded = _INITIALS.sub("", fold(name.translate(_SIGNS))) if "." in name else fold(name.translate(_SIGNS))
    folded = _CLINIC.sub("university hospital", folded) if "klinikum" in folded else folded
    return tuple([_usual(word) for word in folded.split() if word not in _SMALL])


def without_legal_form(words: Words) -> Words:
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words = words[:-1]
    return words


@cache
def general_words() -> frozenset[str]:
    named_after = {"calif", "penn", "so", "no", "n", "s", "e", "w"}
    return frozenset({*_synonyms().values(), *name_words(data("words.toml")["general"])} - named_after)


def is_general(words: Words) -> bool:
    """Whether many organisations could have this name, as with "University Hospital"."""
    return general_words().issuperset(words)


@cache
def known_names() -> dict[Words, Known]:
    known: dict[Words, Known] = {}
    for line in (DATA / "known.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, names = line[:2], line[3:].split("; ")
            known |= dict.fromkeys(
                map(name_words, names), Known(names[0], country.strip("-"), country == "--", (*names,))
            )
    return known
