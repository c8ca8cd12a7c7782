"""One name, however a source orders it, as a byline entry."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from kg.records import BylineEntry
from kg.sources.fields.values import distinct, one_line, unescape, word_set
from kg.sources.limits import MAX_AFFILIATION_CHARACTERS

PARTICLES = word_set("""
    van von der den de del della di da das dos do du la le ter ten te bin binti ibn al el y e zu af av
""")
FOOTNOTE_MARKS = "*∗⁎⋆★☆†‡§¶#✉♠♣♥♦♢◇¹²³⁴⁵⁶⁷⁸⁹⁰˒"
_TRIMMED = f"{FOOTNOTE_MARKS} ,;"
_ET_AL = re.compile(r"(?:\bet\.? al\.?|…|(?<!\.)\.{3,}+)$")
_SUFFIX = re.compile(r"(?:[JS]r|[JS]nr|II|III|IV|2nd|3rd|Inc|Ltd|LLC)\.?")
_INITIALS = re.compile(r"(?:-?[^\W\d_]\.?){1,4}")
_NOBODY = re.compile(
    r"(?:and )?others|anon(?:\.|ymous)?(?: authors?(?:\(s\))?)?|unknown(?: authors?)?|n/a|null|"
    r"no authors?(?: name)?(?: available| listed| found)?",
    re.I,
)
_GROUP = re.compile(
    r"\b(?:collaborat(?:ion|ors|ive)|consortium|group|team|committee|investigators|society|association|institute|"
    r"organi[sz]ation|university|laboratory|labs?|project|initiative|council|foundation|network|agency|inc|ltd)\b",
    re.I,
)
_LETTERS = re.compile(r"[^\W\d_]+")


def is_suffix(text: str) -> bool:
    return bool(_SUFFIX.fullmatch(text))


def is_initials(text: str) -> bool:
    """
    >>> [is_initials(text) for text in ("J.-P.", "JP", "A. B.", "Jo", "MIRA")]
    [True, True, True, False, False]
    """
    packed = text.replace(" ", "")
    return packed.isupper() and bool(_INITIALS.fullmatch(packed)) and (len(packed) < 4 or not packed.isalpha())


def is_group_name(text: str) -> bool:
    return " " in text and bool(_GROUP.search(text))


def without_et_al(text: str) -> str:
    """A name or a byline, less the words or dots that say that more names follow."""
    return _ET_AL.sub("", text) if text.endswith((".", "al", "…")) else text


def without_number(name: str) -> str:
    """DBLP numbers namesakes, as "Mira Tarn 0002"."""
    return name[:-5] if name[-5:-4] == " " and name[-4:].isdigit() else name


def as_printed(text: str) -> BylineEntry | None:
    """A name that is already in display order. Stand-ins such as "et al." are nobody.

    >>> [as_printed(name).name for name in ("MIRA TARN*", "oda van velk", "Ilvis MOSS", "JJ McFern et al.")]
    ['Mira Tarn', 'Oda van Velk', 'Ilvis Moss', 'JJ McFern']
    """
    name = _trimmed(text)
    if not _LETTERS.search(name) or _NOBODY.fullmatch(name.strip("[]")):
        return None
    if is_group_name(name):
        return BylineEntry(name, is_group=True)
    words = name.split(" ")
    if len(words) == 1 or name.istitle():
        return BylineEntry(name)
    if name.islower():
        return BylineEntry(" ".join(w if w in PARTICLES and w in words[1:-1] else _capitalised(w) for w in words))
    if name.isupper():
        return BylineEntry(" ".join(_capitalised(w) if _is_shouted(w, 2) else w for w in words))
    shouted = [word for word in words if _is_shouted(word, 4)]
    if len(shouted) != 1:
        return BylineEntry(name)
    # A last word that alone is in capitals is marked as the family name.
    family = _capitalised(shouted[0]) if shouted == words[-1:] else ""
    return BylineEntry(" ".join(_capitalised(word) if word in shouted else word for word in words), family)


def group(text: object) -> BylineEntry | None:
    name = _trimmed(one_line(text))
    return as_printed(name) and BylineEntry(name, is_group=True)


def from_parts(given: object, family: object, suffix: object = "") -> BylineEntry | None:
    """A name whose source marks its parts.

    >>> from_parts("JP", "MCTARN").name
    'J. P. McTarn'
    """
    first, last = (_trimmed(one_line(part)) for part in (given, family))
    if not (first and last):
        return as_printed(first or last)
    shouted = last.isupper()
    if is_initials(first) and not (shouted and _is_shouted(first, 3)):
        first = _spaced_initials(first)
    elif first.isupper():
        first = _capitalised(first)
    last = _capitalised(last) if shouted else last
    name = f"{first} {last} {one_line(suffix)}".rstrip()
    if name.islower():
        name, last = _capitalised(name), _capitalised(last)
    entry = as_printed(name)
    return BylineEntry(name, family=last) if entry and not entry.is_group else entry


def parse_name(text: object) -> BylineEntry | None:
    """A name in display order, or inverted with a comma.

    >>> [parse_name(name).name for name in ("Tarn, Mira", "Velk, Jr., Oda", "Oda Velk, Jr.")]
    ['Mira Tarn', 'Oda Velk Jr.', 'Oda Velk, Jr.']
    """
    return _parse_name(text) if isinstance(text, str) else None


@lru_cache(maxsize=1 << 18)
def _parse_name(text: str) -> BylineEntry | None:
    entry = as_printed(text)
    if entry is None or entry.is_group or "," not in text:
        return entry
    name = _trimmed(text)
    pieces = [piece for piece in map(str.strip, name.split(",")) if piece]
    parts = [piece for piece in pieces if not is_suffix(piece)]
    if len(parts) != 2:
        return entry
    (family, first_suffix), (given, second_suffix) = map(_without_suffix, parts)
    return from_parts(given, family, next(filter(is_suffix, pieces), first_suffix or second_suffix))


def parse_cited_name(text: str) -> BylineEntry | None:
    """A name from a source that may also put initials last. Elsewhere "Bharathi B" is already in display order.

    >>> parse_cited_name("van Tarn M.J.").name
    'M. J. van Tarn'
    """
    entry = parse_name(text)
    if entry is None or entry.is_group or "," in text:
        return entry
    return _with_trailing_initials(_trimmed(text)) or entry


def has_initials_last(text: str) -> bool:
    """
    >>> [has_initials_last(name) for name in ("Tarn MJ", "van Velk O. Jr", "Tarn, M.", "M. Tarn")]
    [True, True, False, False]
    """
    return " " in text and "," not in text and _with_trailing_initials(text) is not None


def _without_suffix(text: str) -> tuple[str, str]:
    before, _, last_word = text.rpartition(" ")
    return (before, last_word) if before and is_suffix(last_word) else (text, "")


def described(
    entry: BylineEntry | None, ids: Iterable[str] = (), affiliations: Iterable[object] = ()
) -> BylineEntry | None:
    """An entry with these ids and affiliations added."""
    return entry and replace(
        entry,
        ids=tuple(sorted(distinct([*entry.ids, *ids]))),
        affiliations=distinct(map(_shortened, [*entry.affiliations, *affiliations])),
    )


def _shortened(affiliation: object) -> object:
    return affiliation[:MAX_AFFILIATION_CHARACTERS] if isinstance(affiliation, str) else affiliation


def _trimmed(text: str) -> str:
    name = without_et_al(one_line(unescape(text))).strip(_TRIMMED)
    is_quoted = name.count('"') % 2 or name[:1] == name[-1:]
    return name.strip('" ') if is_quoted else name


def _is_shouted(word: str, shortest: int) -> bool:
    """In capitals, but neither initials nor a suffix."""
    letters = word.replace("-", "").replace("'", "")
    if not (letters.isalpha() and letters.isupper() and len(letters) >= shortest) or is_suffix(word):
        return False
    return not letters.isascii() or not set(letters).isdisjoint("AEIOUY")


def _with_trailing_initials(name: str) -> BylineEntry | None:
    """The "Tarn MJ" of medical journals. "Mira LI" is no such name, but only a byline can show that."""
    if not (name[-1] == "." or name[-1].isupper() or name.endswith((" Jr", " Sr", " 2nd", " 3rd"))):
        return None
    bare, suffix = _without_suffix(name)
    words = bare.split(" ")
    count = next((count for count, word in enumerate(reversed(words)) if not is_initials(word)), 0)
    if not count or is_suffix(words[-1]) or is_initials(words[0]):
        return None
    family, initials = " ".join(words[:-count]), " ".join(words[-count:])
    if family.isupper() and _is_shouted(initials, 2):
        return None
    return from_parts(initials, family, suffix)


def _spaced_initials(initials: str) -> str:
    return " ".join(f"{letter}." if letter != "-" else "-" for letter in initials if letter not in ". ").replace(
        " - ", "-"
    )


def _capitalised(text: str) -> str:
    def word(found: re.Match[str]) -> str:
        letters = found[0].capitalize()
        return f"Mc{letters[2:].capitalize()}" if letters.startswith("Mc") else letters

    return _LETTERS.sub(word, text)
