"""An entry as BibTeX. It stands below the exports, because the page offers it too."""

import re
from urllib.parse import quote

from kg.selection.entries import Entry, EntryAuthor

_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_"},
        # BibTeX counts a brace even after a backslash.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_SPECIAL = re.compile(f"[{re.escape(''.join(map(chr, _ESCAPES)))}]")
_SEPARATING = re.compile(r",|\band\b", re.IGNORECASE)
_TYPES = {
    "conference paper": ("inproceedings", "booktitle"),
    "chapter": ("incollection", "booktitle"),
    "book": ("book", "series"),
    "thesis": ("phdthesis", "school"),
    "report": ("techreport", "institution"),
    **dict.fromkeys(("preprint", "dataset", "software", "patent"), ("misc", "howpublished")),
}


def bibtex(entry: Entry) -> str:
    """
    >>> print(bibtex(Entry("", "k", "LoRA at 5% of the cost", "", (EntryAuthor("Tarn", "Mira"),), year=2024)))
    @misc{k,
      author = {Tarn, Mira},
      title = {{LoRA} at 5\\% of the cost},
      year = {2024}
    }
    """
    kind, venue = _TYPES.get(entry.type, ("article", "journal")) if entry.venue or entry.type else ("misc", "")
    if kind == "article" and not entry.venue:
        kind = "misc"
    fields = {
        "author": " and ".join(map(_name, entry.authors)),
        "title": _title(entry.title),
        venue: _escaped(entry.venue),
        "year": str(entry.year or ""),
        "volume": _escaped(entry.volume),
        "number": _escaped(entry.issue) if kind == "article" or not entry.volume else "",  # styles refuse both
        "pages": re.sub("[-–]+", "--", _escaped(entry.pages)),
        "doi": _verbatim(entry.doi),
        "url": _verbatim(entry.url),
        "keywords": _escaped("; ".join(entry.keywords)),
        "abstract": _escaped(entry.abstract),
        "note": _escaped(entry.note),
    }
    lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
    return f"@{kind}{{{entry.key},\n" + ",\n".join(lines) + "\n}"


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES) if _SPECIAL.search(text) else text


def _verbatim(address: str) -> str:
    return re.sub(r"[{}\\ ]", lambda sign: quote(sign[0]), address)


def _name(person: EntryAuthor) -> str:
    """Braces keep a group's name, or a part with a comma or "and" in it, in one piece."""
    family, given, suffix = (f"{{{_escaped(part)}}}" if _SEPARATING.search(part) else _escaped(part) for part in person)
    if not given:
        return f"{{{_escaped(person.family)}}}"
    return ", ".join(filter(None, (family, suffix, given)))


def _title(title: str) -> str:
    """Braces keep a style from lowering acronyms and, in a title that has few capitals, names."""
    words = title.split()
    is_sentence = 2 * sum(word[:1].isupper() for word in words if len(word) > 3) <= sum(len(word) > 3 for word in words)
    if title.isupper():
        return _escaped(title)

    def is_kept(place: int, word: str) -> bool:
        inner = not word[1:].islower() and any(sign.isupper() for part in word.split("-") for sign in part[1:])
        return inner or (place > 0 and is_sentence and word != word.lower())

    return " ".join(f"{{{_escaped(word)}}}" if is_kept(n, word) else _escaped(word) for n, word in enumerate(words))
