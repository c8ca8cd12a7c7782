"""Compares titles, without the notes that databases add to them."""

import re
from collections.abc import Sequence

from kg.entities.words import is_one_edit_apart
from kg.markup import clean
from kg.text import fold

_MIN_MISSPELT_LETTERS = 5
_MIN_WORDS_BEFORE_TRANSLATION = 3
_MAX_NOTES = 6
_MAX_COMPARED_WORDS = 60
_NOTE = re.compile(
    r"(?i)\[(?:(?:erratum|retraction|correction|comment)s? (?:appears? )?in\b|published erratum|see comment|reprint in)"
    r".*|<original>.*|\boriginal \(non-english\) title.*|\[\d+ refs\]"
)
_LAST_BRACKET = re.compile(r"\[([^\[\]]*+)\]?[. ]*+$")
_SHARP = re.compile(r"(?<=[A-Za-z])[#♯]")
_BRITISH = re.compile(r"(?<=[a-z])(?:[ao](?=e[a-z]{2})|(?<=[a-z]{2}o)u(?=r))|\bo(?=e[a-z]{2})")
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"})
_SERIAL_WORD = re.compile(r"\d+\w{0,2}|[ivx]{1,4}|one|two|three|first|second|third")
_COMMENTARY = frozenset(
    {"erratum", "errata", "corrigendum", "correction", "addendum", "retraction", "reply", "response", "comment"}
)
_MINOR_WORDS = frozenset({"a", "an", "and", "as", "at", "by", "for", "in", "is", "of", "on", "or", "s", "the", "to"})


def title_words(title: str) -> list[str]:
    """
    >>> title_words("[Moss in C#]. [Review] [12 refs] [French]"), title_words("Moss on walls [Musgo en muros]")
    (['moss', 'in', 'csharp'], ['moss', 'on', 'walls'])
    """
    if "[" in title or "ORIGINAL" in title:
        title = _without_notes(_NOTE.sub("", title).strip() or title)
    text = clean(title)
    return fold(_SHARP.sub("sharp", text) if "#" in text or "♯" in text else text).split()


def _without_notes(title: str) -> str:
    for _ in range(_MAX_NOTES):
        found = _LAST_BRACKET.search(title)
        rest = title[: found.start()] if found else ""
        if not found or (len(fold(rest).split()) < _MIN_WORDS_BEFORE_TRANSLATION and "]" not in rest):
            break
        note = fold(found[1]).split()
        if len(note) <= _MIN_WORDS_BEFORE_TRANSLATION and any(map(marks_another_paper, note)):
            break
        title = rest
    return title


def marks_another_paper(word: str) -> bool:
    """A word such as "II" or "erratum", by which a title differs from that of a related paper."""
    return word in _COMMENTARY or bool(_SERIAL_WORD.fullmatch(word))


def is_commentary(word: str) -> bool:
    return word in _COMMENTARY


def unmatched_words(one: Sequence[str], other: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words of each title that the other lacks, apart from spacing, spelling and minor words.

    >>> unmatched_words("the colour of moss beds".split(), "color of mossbeds in fens".split())
    ([], ['fens'])
    """
    left, right = ([_respelt(word) for word in words[:_MAX_COMPARED_WORDS]] for words in (one, other))
    own, theirs = _lacking(left, right), _lacking(right, left)

    def without_typos(words: list[str], others: list[str]) -> list[str]:
        return [word for word in words if not any(_is_typo(word, each) for each in others)]

    return without_typos(own, theirs), without_typos(theirs, own)


def _respelt(word: str) -> str:
    return _BRITISH.sub("", word if word.isascii() else word.translate(_GREEK))


def _lacking(words: Sequence[str], others: Sequence[str]) -> list[str]:
    def runs(of: Sequence[str]) -> list[tuple[int, int, str]]:
        return [(at, at + size, "".join(of[at : at + size])) for size in (1, 2, 3) for at in range(len(of) - size + 1)]

    known = {text for _, _, text in runs(others)}
    matched = {at for start, end, text in runs(words) if text in known for at in range(start, end)}
    return [word for at, word in enumerate(words) if at not in matched and word not in _MINOR_WORDS]


def _is_typo(one: str, other: str) -> bool:
    are_words = one.isalpha() and other.isalpha() and min(len(one), len(other)) >= _MIN_MISSPELT_LETTERS
    return are_words and one[0] == other[0] and is_one_edit_apart(one, other)
