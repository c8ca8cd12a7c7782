"""The people in a listing's bylines, which are all read in the way that most of them are written."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kg.records import BylineEntry
from kg.sources.fields.bylines import (
    NameOrder,
    Splitter,
    display_byline,
    split_byline,
)
from kg.sources.fields.names import has_initials_last, is_initials, without_notes
from kg.sources.fields.separators import has_affiliation_numbers, without_affiliation_numbers
from kg.sources.fields.values import excerpt

# "Tarn, Mira; Velk, Oda", "Tarn, Mira and Velk, Oda" or "Tarn, M., Velk, O."
_INVERTED = re.compile(r"[^,;]++, (?:[^,;]{1,40}(?:;| and) [^,;]++, |(?:[A-Z]\.[ -]?)++(?:[,;]|$))")
_ONE_INVERTED = re.compile(r"[^\s,;]++, (?:[^\s,;]++(?: [A-Z]\.)++|[A-Z]\.[A-Z][a-z]++, .*+)")  # "Tarn, Mira K."
_LIST_MARK = re.compile(r"[,，、،;；|\t·•⋅∙/&(]| (?:and|AND|und) ")


def byline_reader(bylines: Sequence[str]) -> Splitter:
    several = [text for text in bylines if "," in text or ";" in text or " and " in text]
    if sum(map(_has_family_names_first, several)) * 2 > len(several):
        return split_byline
    are_numbered = sum(map(has_affiliation_numbers, several)) * 3 > len(several)

    def read(text: str) -> list[BylineEntry]:
        if are_numbered or has_affiliation_numbers(text):
            text = without_affiliation_numbers(text)
        return display_byline(text) if _LIST_MARK.search(text) else split_byline(text, NameOrder.GIVEN_FIRST)

    return read


def doubtful_comma(people: Sequence[BylineEntry]) -> str | None:
    """A lone word before the byline's only opening initial may be one name with a stray comma, or may not."""
    for one, other in pairwise(people):
        if " " not in one.name and _opens_with_initial(other.name):
            if sum(_opens_with_initial(person.name) for person in people) > 1:
                break
            return f"{excerpt(f'{one.name}, {other.name}')} is read as two people; if it is one, remove the comma"
    return None


def _opens_with_initial(name: str) -> bool:
    return is_initials(name.partition(" ")[0])


def _has_family_names_first(text: str) -> bool:
    text = without_notes(text)
    if _INVERTED.match(text) or _ONE_INVERTED.fullmatch(text):
        return True
    return all(map(has_initials_last, text.split(", ")))
