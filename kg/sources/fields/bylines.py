"""Several names in one text or list, in each of the ways that people write them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from kg.records import BylineEntry
from kg.sources.fields.names import (
    FOOTNOTE_MARKS,
    PARTICLES,
    as_printed,
    has_initials_last,
    is_group_name,
    is_initials,
    is_suffix,
    parse_cited_name,
    without_et_al,
)
from kg.sources.fields.values import one_line, source_text, unescape

Splitter: TypeAlias = Callable[[str], list[BylineEntry]]

_STRONG_SEPARATOR = re.compile(r"[;；|\t]| [/·•⋅∙] ")
_CONJUNCTION = re.compile(r"(?:^| )(?:and|AND|&|und) ")
_COMMA = re.compile(r"[,，、]")
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]{0,100}+\)){0,300}+\)")
# What stands in brackets parts no names, so its separators are hidden for a while.
_HIDE = str.maketrans(",; ", "\ue000\ue001\ue002")
_REVEAL = {hidden: plain for plain, hidden in _HIDE.items()}
_AFFILIATED = re.compile(
    r"(?=[^() ]++ (?:\([^()]*+\) )?[^() ])((?:[^()]++|\([^()]*+\)(?= [^() ]))++)"  # two words, and perhaps a nickname
    rf"\(([A-Z](?:[^()]++|\([^()]*+\))*+)\)[{FOOTNOTE_MARKS}]*+"
)
_DIGITS = re.compile("[0-9]+")
_NUMBERS = re.compile(
    rf"(?<=[^\W\d_])[ {FOOTNOTE_MARKS}]{{0,4}}+\d\d?(?:[ ,{FOOTNOTE_MARKS}]{{1,4}}+\d\d?){{0,9}}"
    rf"(?=[ ,{FOOTNOTE_MARKS}]{{0,4}}(?:[,;·|&]|$| and ))"
)


def split_byline(text: str) -> list[BylineEntry]:
    """The names in a cell.

    >>> for cell in ("Tarn, M., Velk, O., & Moss, I.", "Tarn, Mira and Velk, Oda", "Mira Tarn, Oda Velk"):
    ...     print([entry.name for entry in split_byline(cell)])
    ['M. Tarn', 'O. Velk', 'I. Moss']
    ['Mira Tarn', 'Oda Velk']
    ['Mira Tarn', 'Oda Velk']
    """
    text = unescape(source_text(text))
    if has_affiliation_numbers(text):
        text = without_affiliation_numbers(text)
    return _with_affiliations([name.translate(_REVEAL) for name in _pieces(_hidden(without_et_al(text)))], parse_names)


def display_byline(text: str) -> list[BylineEntry]:
    """The people of a byline that is known to put given names first."""
    return _with_affiliations(display_names(text), lambda names: list(filter(None, map(as_printed, names))))


def has_affiliation_numbers(text: str) -> bool:
    """Digits can tell namesakes apart, so they are marks only if most of several full names count from 1 with them.

    >>> [has_affiliation_numbers(text) for text in ("Mira Tarn1,2, Oda Velk2*", "Mira Tarn1, Mira Tarn2", "Oda Velk1")]
    [True, False, False]
    """
    marks = _NUMBERS.findall(text) if "1" in text else []
    if len(marks) < 2:
        return False
    numbers = {int(number) for mark in marks for number in _DIGITS.findall(mark)}
    names = display_names(without_affiliation_numbers(text))
    are_full = all(" " in name and not _DIGITS.search(name) for name in names)
    are_distinct = len({name.rpartition(" ")[2] for name in names}) * 2 > len(names)
    return are_full and are_distinct and len(marks) * 2 > len(names) and numbers == set(range(1, len(numbers) + 1))


def without_affiliation_numbers(text: str) -> str:
    return _NUMBERS.sub("", text) if _DIGITS.search(text) else text


def _with_affiliations(names: list[str], parse: Callable[[list[str]], list[BylineEntry]]) -> list[BylineEntry]:
    """Brackets after a full name hold its affiliation."""
    found = [_AFFILIATED.fullmatch(name) if ")" in name else None for name in names]
    people = parse([match[1].rstrip() if match else name for match, name in zip(found, names, strict=True)])
    if len(people) != len(names):
        return people
    return [replace(one, affiliations=(match[2],)) if match else one for one, match in zip(people, found, strict=True)]


def _hidden(text: str) -> str:
    return _BRACKETED.sub(lambda found: found[0].translate(_HIDE), text) if "(" in text else text


def _pieces(text: str) -> list[str]:
    if _STRONG_SEPARATOR.search(text):
        *pieces, last = map(one_line, _STRONG_SEPARATOR.split(text))
        return [name for piece in (*filter(None, pieces), *_at_conjunctions(last)) for name in _cited_names(piece)]
    lines = [one_line(line) for line in text.split("\n")]
    if len(lines) > 1 and all(line.count(",") <= 1 and not _CONJUNCTION.search(f"{line} ") for line in lines):
        return [name for line in lines for name in _at_commas(line)]
    runs = _at_conjunctions(one_line(text))
    if len(runs) > 1 and all(run.count(",") == 1 and not run.endswith(",") for run in runs):
        return runs
    return [name for run in runs for name in _at_commas(run)]


def _cited_names(text: str) -> list[str]:
    """PubMed parts people with commas, and keeps the semicolon for a group: "Tarn M, Velk O; Fern Trialists"."""
    pieces = text.split(", ")
    return pieces if len(pieces) > 1 and all(map(has_initials_last, pieces)) else [text]


def splitter_for(column: Iterable[str]) -> Splitter:
    """Lets a column's clear cells settle its unclear ones: "Mira Tarn, Mausam" is two, "Moss Velk, Oda Lin" one."""
    inverted: Counter[bool] = Counter()
    for cell in column:
        if "," in cell and len(people := split_byline(cell)) > 1:
            inverted[cell.count(",") >= len(people) and all(entry.family for entry in people)] += 1

    def split(text: str) -> list[BylineEntry]:
        people = split_byline(text)
        if text.count(",") != 1 or any(entry.affiliations for entry in people) or has_affiliation_numbers(text):
            return people
        if _STRONG_SEPARATOR.search(text) or _CONJUNCTION.search(text):
            return people
        if inverted[True] >= max(1, inverted[False]):
            return parse_names([text])
        before, after = map(str.split, text.split(","))
        has_whole_name = any(len(words) > 1 and words[0] not in PARTICLES for words in (before, after))
        if inverted[False] and not inverted[True] and has_whole_name and not any(map(is_initials, after[-1:])):
            return parse_names(_comma_pieces(text))
        return people

    return split


def display_names(text: str) -> list[str]:
    """The names of a byline that is known to put given names first.

    >>> display_names("Mausam, Oda (Odie) Velk, Jr., and Mira Tarn")
    ['Mausam', 'Oda (Odie) Velk, Jr.', 'Mira Tarn']
    """
    text = _STRONG_SEPARATOR.sub(",", _hidden(without_et_al(text)))
    names = _comma_pieces(text)
    if _CONJUNCTION.search(" ".join(names)):
        names = [name for piece in names for name in _at_conjunctions(piece)]
    return [name.translate(_REVEAL) for name in names] if "(" in text else names


def parse_names(
    names: Sequence[str], parse: Callable[[str], BylineEntry | None] = parse_cited_name
) -> list[BylineEntry]:
    """Names that are already apart. One that looks inverted among many that do not is left as printed."""
    parsed = [(name, entry) for name in names if (entry := parse(name))]
    inverted = sum(bool(entry.family) for _, entry in parsed)
    if not inverted or inverted * 2 > len(parsed):
        return [entry for _, entry in parsed]
    return [entry if _plainly_inverted(name) else as_printed(name) or entry for name, entry in parsed]


def _plainly_inverted(name: str) -> bool:
    given = name.partition(",")[2].split()
    return bool(given) and (len(given) == 1 or len(given[0]) > 1)


def _at_conjunctions(text: str) -> list[str]:
    pieces = [piece for piece in map(str.strip, _CONJUNCTION.split(text)) if piece]
    is_one_group = len(pieces) == 2 and " " not in pieces[0] and is_group_name(text)
    return [text] if is_one_group else pieces


def _comma_pieces(text: str) -> list[str]:
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, _COMMA.split(text))):
        if pieces and is_suffix(piece.partition(" and ")[0]) and pieces[-1].count(",") < 2:
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _at_commas(text: str) -> list[str]:
    """Commas part names, unless the pieces pair up as family name and given names."""
    pieces = _comma_pieces(text)
    pairs = list(zip(pieces[::2], pieces[1::2], strict=False))
    if len(pieces) % 2 == 0 and pairs and all(_may_be_one_name(*pair) for pair in pairs):
        return [", ".join(pair) for pair in pairs]
    if len(pieces) > 2 and " " not in pieces[0] + pieces[1] and " " in pieces[2]:  # only the first is inverted
        pieces[:2] = [", ".join(pieces[:2])]
    names: list[str] = []
    for piece in pieces:
        if names and "," not in names[-1].removesuffix(", Jr.") and is_initials(piece.partition(",")[0]):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _may_be_one_name(family: str, given: str) -> bool:
    if not family.isascii() and not any(map(str.isupper, family + given)):
        return len(family) == 1  # a script without case writes a whole name as one word
    family_words = [word for word in family.partition(",")[0].split() if word.lower() not in PARTICLES]
    given_words = [word for word in given.partition(",")[0].split() if word.lower() not in PARTICLES]
    if len(family_words) > 1 and any(map(is_initials, family_words)):
        return False
    return len(family_words) <= 1 or len(given_words) <= 1 or all(map(is_initials, given_words[1:]))
