"""Finds where a text ties a short name to its long form.

Beside "long form (LF)" these are "LF (Long Form)", "LF, short for long form", "Long Form, dubbed LF", and loose
pairs whose letters hardly agree, such as "Steady Weight Averaging (CALM)".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from kg.entities.methods.names import FUNCTION_WORDS, is_coined, word_set
from kg.entities.methods.passage import Passage, Span
from kg.entities.methods.wordlists import PROPOSING_VERBS

_LONGEST_FORM = 14
_INNER_MARKS = word_set(", & ' ’ / +")
_INNER_WORDS = word_set("of for with via and in on by from to the a an through using as over under without")
_LEAD_INS = word_set("""
    , or dubbed termed named called coined namely abbreviated denoted referred known to as aka short for stands which
    we call i e . “ " ‘ ' : - – — a an the in hereafter
""")
_NAMING = word_set("called dubbed termed coined namely")
_CLAUSE_VERBS = word_set("is are was were has have had can could may will would does")
_EXAMPLE_WORDS = word_set("e eg such like including see")


@dataclass(frozen=True, slots=True)
class Definition:
    short: Span
    long: Span
    fit: float  # 1 when the short name is exactly the initials; under 0.3 for a loose pair


def find_definitions(passage: Passage, names: list[Span]) -> list[Definition]:
    """The best definition of each of the spans that has one."""
    found = []
    for short in names:
        if options := list(_options(passage, short)):
            found.append(max(options, key=lambda definition: definition.fit))
    return found


def _options(passage: Passage, short: Span) -> Iterator[Definition]:
    words, lower = passage.words, passage.lower
    start, end = short
    before = start
    while before > max(0, start - 6) and lower[before - 1] in _LEAD_INS:
        before -= 1
    after = words[end] if end < len(words) else "."
    if before > 1 and words[before - 1] in "([":
        if after in ')];”"’' or (after == "," and before == start) or lower[end : end + 2] == ["for", "short"]:
            yield from _ending_at(passage, short, before - 1, bracketed=True)
    elif 0 < before < start and not _INNER_WORDS.union(",.").issuperset(lower[before:start]):
        yield from _ending_at(passage, short, before, bracketed=False)
    if after in ("(", ",", ":", "-", "–", "—") or after in ("stands", "for"):
        yield from _following(passage, short)


def _ending_at(passage: Passage, short: Span, end: int, *, bracketed: bool) -> Iterator[Definition]:
    words = passage.words
    if words[end - 1] in "”\"’'":
        end -= 1
    name = passage.spelling(short)
    letters, _ = _letters(name)
    for start in range(end - 1, max(-1, end - _LONGEST_FORM - 1), -1):
        if not words[start][0].isalnum():
            if words[start] in _INNER_MARKS and start < end - 1:
                continue
            break
        if passage.lower[start] in PROPOSING_VERBS and passage.lower[start - 1] in ("we", "paper"):
            break
        if words[start] in _NAMING:
            break
        if passage.joined[start] or (passage.lower[start] in FUNCTION_WORDS and not _starts_name(passage, start)):
            continue
        if words[start].islower() and words[start][0] not in letters and not passage.joined[start + 1]:
            continue  # a plain word that gives the name no letter cannot open its long form
        fit = _fit(name, passage, (start, end))
        if fit > (0 if bracketed else 0.6):
            yield Definition(short, (start, end), fit)


def _starts_name(passage: Passage, place: int) -> bool:
    """Whether a function word opens a name, as in "in-context learning" and "Many Hands Tuning"."""
    return passage.joined[place + 1] or (passage.words[place].istitle() and passage.sentence(place)[0] != place)


def _following(passage: Passage, short: Span) -> Iterator[Definition]:
    words, lower = passage.words, passage.lower
    bracketed = words[short[1]] == "("
    start = short[1] + bracketed
    while start < min(len(words), short[1] + 6) and lower[start] in _LEAD_INS and not passage.joined[start + 1]:
        start += 1
    name = passage.spelling(short)
    if start == len(words) or lower[start] in _EXAMPLE_WORDS or not (bracketed or lower[start][0] == name[0].lower()):
        return
    for end in range(start + 1, min(len(words), start + _LONGEST_FORM) + 1):
        last = words[end - 1]
        if not last[0].isalnum():
            if last in _INNER_MARKS and bracketed:
                continue
            break
        if last in _CLAUSE_VERBS and not bracketed:
            break
        closes = words[end : end + 1] == [")"] if bracketed else not passage.joined[end]
        if closes and end - start > 1 and lower[end - 1] not in FUNCTION_WORDS:
            fit = _fit(name, passage, (start, end))
            if fit > (0.15 if bracketed else 0.7):
                yield Definition(short, (start, end), fit)


def _fit(name: str, passage: Passage, long: Span) -> float:
    """How well a stretch of words spells a name out. Zero or less means not at all."""
    words = [word for word in passage.words[long[0] : long[1]] if word[0].isalnum()]
    letters, capitals = _letters(name)
    content = [word for word in words if word.lower() not in _INNER_WORDS]
    whole = "".join(words).lower()
    if not content or len(letters) < 2 or len(whole) < len(letters) + 3 or name in words:
        return 0.0
    stem = name.rstrip("0123456789.- ")
    if len(stem) > 2 and any(stem in word and is_coined(word) for word in words):
        return 0.0  # "BERT, BERTwwm and ERNIE" is a list
    if (
        len(capitals) > 2
        and capitals == "".join(filter(str.isupper, "".join(words))).lower()
        and not words[0].islower()
    ):
        return 0.9 if words[-1].islower() else 0.95  # as in "sParse laYered fiLter (PYL)"
    initials = [word[0].lower() for word in words]
    wanted = capitals if len(capitals) > 1 else letters
    is_name = _is_whole_capitalised_name(passage, long, content)
    used = min(1.0, _common(letters, initials) / len(content))
    if used <= 0.4 and not is_name:
        return 0.0
    marked = [letter.lower() for word in words for letter in word[0] + "".join(filter(str.isupper, word[1:]))]
    covered = _common(wanted, marked) / len(wanted)
    remaining = iter(whole)
    in_order = all(letter in remaining for letter in letters)
    if is_name:
        shared = sum(letter in whole for letter in letters) / len(letters)
        return 0.0 if shared < 0.6 else 0.1 + 0.3 * in_order + 0.6 * covered * max(used, 0.8 * in_order)
    if in_order and letters[0] == initials[0]:
        return (0.4 + 0.6 * covered) * used - 0.1 * ("," in passage.words[long[0] : long[1]])
    shuffled = sum(letter in marked for letter in wanted) / len(wanted)
    return 0.45 * shuffled * used if shuffled > 0.7 and used > 0.6 and len(content) > 1 else 0.0


@lru_cache(maxsize=1 << 10)
def _letters(name: str) -> tuple[str, str]:
    """All of a name's letters, and its capitals alone, in lower case."""
    letters = "".join(filter(str.isalpha, name.removesuffix("s").lower()))
    return letters, "".join(filter(str.isupper, name)).lower()


def _is_whole_capitalised_name(passage: Passage, long: Span, content: list[str]) -> bool:
    start, end = long
    if len(content) < 2 or passage.is_title or "," in passage.words[start:end] or passage.words[start].islower():
        return False
    if start and passage.sentence(start)[0] < start - 1 and passage.words[start - 1][0].isupper():
        return False
    lower_case = [
        place
        for place in range(start, end)
        if passage.words[place].islower() and not passage.joined[place] and passage.lower[place] not in _INNER_WORDS
    ]
    return lower_case in ([], [end - 1]) and len(content) - len(lower_case) > 1 and not all(map(is_coined, content))


def _common(letters: str, initials: list[str]) -> int:
    """The length of the longest common subsequence, by Crochemore's bit-vector method."""
    masks = _masks(letters)
    row = full = (1 << len(letters)) - 1
    for initial in initials:
        matched = row & masks.get(initial, 0)
        row = ((row + matched) | (row - matched)) & full
    return len(letters) - row.bit_count()


@lru_cache(maxsize=1 << 10)
def _masks(letters: str) -> dict[str, int]:
    """Each letter's places, as bits."""
    masks: dict[str, int] = {}
    for place, letter in enumerate(letters):
        masks[letter] = masks.get(letter, 0) | 1 << place
    return masks
