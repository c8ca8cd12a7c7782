"""Parses a printed affiliation into its addresses, each with its institutions and its country."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from kg.entities.institutions import places
from kg.entities.institutions.names import LEGAL_FORMS, Words, is_general, known_names, name_words, without_legal_form
from kg.entities.spellings import spells_out
from kg.text import fold

_LONGEST = 4_000  # characters; the rest of a longer affiliation is not read
_EMAIL = re.compile(r"(?i)(?:(?:electronic address|e-?mail):?\s*)?(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+\.([a-z]{2,})\b")
_NOISE = re.compile(
    r"""(?x)<[^<>]{1,40}>|\#[A-Z]+\#|https?://\S+|\[[^\[\]]*,[^\[\]]*\](?=\s*[A-Z])
    |\((?:[A-Z][.-]{1,2}[A-Z.-]*,?\ ?)+\)
    |(?i:^from\ the\ |\b(?:present|current)\ address:?|\bgrid\.\d+\.\w+|\b(?:tel|fax|phone)[.:\ +(]+\d[\ ()\d-]+)"""
)
_BETWEEN_PARTS = re.compile(r"[,，、()\[\]:|]|\s[-–—/]\s|(?<=[a-z]{8})\.\s|\s\d\s(?=,|Dep|Div|Sch|Ins|Cen|Lab)")
_LEADING = re.compile(r"(?i)^(?:[\W_]+|\d{1,2}(?=\s?(?-i:[A-Z][a-z]{2}))|(?:and|also|with|at|the)\s)+")
_AND = re.compile(r"\s(?:and|&)\s|/|\.\s")
_STREET = re.compile(
    r"""(?ix)\b(?:street|road|rd|avenue|ave|av|blvd|boulevard|drive|lane|box|pob|suite|floor|room|building|bldg|rue|via
    |viale|calle|rua|campus|private\ practice|independent|freelance|unknown|none)\b
    |stra(?:ss|ß)e\b|\d{3}|^\d+\s|\s\d+\w?$"""
)
_UNITS = frozenset("dept div fac unit section program programme chair grad grp team service servicio office".split())  # noqa: SIM905
_HOUSES = frozenset("inst ctr lab sch coll clin observ observatory museum".split())  # noqa: SIM905
_BODIES = frozenset(
    "agency assoc authority bank bureau commission council fdn minist org soc survey trust adm".split()  # noqa: SIM905
)
_UNIVERSITY = re.compile(
    r"\b(?:univ|polytech|acad|inst technol|inst sci technol|\w*hochschule|tu)\b|大学|대학교|университет"
)
_HOSPITAL = re.compile(r"\b(?:hosp|med ctr|canc ctr|infirmary|\w*klinikum|\w*krankenhaus|\w*spital|chu)\b")
_ORDINAL = re.compile(r"\d\d?(?:st|nd|rd|th)?|seventh|eighth|ninth|tenth")
_UNIT_OF = re.compile(r"(?i)\s(?:(?:graduate|medical)\s)?(?:school|college|faculty|department|dept|division|sch)\b.*")
_DONOR = re.compile(r"University of ((?:New |North |South )?\w+) (?!at |[Aa]nd )([A-Z][\w. ]+)")  # before "School of"
_SHORTENED = re.compile(r"(?i)\b(?:dept|ctr|inst|sch|div|natl|res|sci|technol)\b(?!\.)")
# Each campus of these is an institution of its own.
_SYSTEMS = frozenset(
    {"univ calif", "univ texas", "univ n carolina", "univ wisconsin", "calif state univ", "suny", "indian inst technol"}
)
_AFTER_KNOWN = re.compile(
    r"(?i)[\s-](?:(?:T\.? ?H\.? Chan|medical|law|business) )?(?:school|dep|computer|u(?:mr|pr|nit)?[ -]?\d).*"
)
_BEFORE_UNIVERSITY = re.compile(
    r"(?i)(?:.*\s(?:at|of the|hospital of|affiliated (?:to|with))|.*[a-z]{4}(?<!state))\s"
    r"(?:the\s)?(?=univ\w* (?:of|de|di) \w)"
)
_HOSPITAL_OF = re.compile(
    r"(?i).*\b(?:hospital|school|college|library) (?:of|at|affiliated (?:to|with)) (?=.+ university$)"
)


class Level(IntEnum):
    """How likely a part of an address is to be the institution."""

    PLACE = 0
    UNIT = 1  # "Department of Physics"
    UNKNOWN = 2  # "DeepMind", or a village
    GENERAL = 3  # "Institute of Physics"
    NAMED = 4  # "Salk Institute"
    INSTITUTION = 5  # a university, hospital or company


@dataclass(frozen=True, slots=True)
class Address:
    parts: tuple[str, ...]
    names: tuple[str, ...]  # of its institutions
    country: str
    is_stated: bool  # the address gives the country or its state, so that it is no inference
    city: str


@lru_cache(maxsize=1 << 16)
def parse_affiliation(text: str) -> tuple[Address, ...]:
    """
    >>> text = "Dept. of Botany, Fernhill University, Leeds, England; Mosswork Inc., Dayton, OH 45402"
    >>> [(each.names, each.country) for each in parse_affiliation(text)]
    [(('Fernhill University',), 'GB'), (('Mosswork Inc',), 'US')]
    """
    text = _NOISE.sub(" ", html.unescape(text[:_LONGEST]))
    domains = [domain.upper().replace("UK", "GB") for domain in _EMAIL.findall(text)]
    found = list(_addresses(_EMAIL.sub(" ", text)))
    mailed = domains[0] if len(found) == len(domains) == 1 and domains[0] not in ("AI", "IO", "CO", "ME") else ""
    return tuple(_address(parts, mailed if mailed in places.country_names() else "") for parts in found)


def _addresses(text: str) -> Iterator[list[str]]:
    """An address ends at its country, or at a semicolon that has an institution on either side."""
    current: list[str] = []
    for piece in re.split("[;；\n]", text):
        parts = list(_parts(piece))
        if parts and _level(parts[0]) not in (Level.PLACE, Level.UNKNOWN if len(parts) == 1 else None):
            is_whole = any(_level(part) >= Level.UNKNOWN for part in current)
            if is_whole and any(_level(part) >= Level.UNKNOWN for part in parts):
                yield current
                current = []
        for place, part in enumerate(parts):
            if current and _ends_address(current[-1]) and _starts_address(parts[place:]):
                yield current
                current = []
            current.append(part)
    if current:
        yield current


def _ends_address(part: str) -> bool:
    return _level(part) is Level.PLACE and places.names_country(part)


def _starts_address(parts: Sequence[str]) -> bool:
    first = _level(parts[0])
    is_new = first is Level.UNKNOWN and len(parts) > 1
    return is_new or (first is not Level.PLACE and any(_level(part) > Level.UNKNOWN for part in parts))


def _parts(piece: str) -> Iterator[str]:
    parts: list[str] = []
    for raw in _BETWEEN_PARTS.split(piece):
        part = _LEADING.sub("", " ".join(raw.split())).strip(' ."“”*')
        if name_words(shorter := _AFTER_KNOWN.sub("", part)) in known_names():
            part = part if name_words(part) in known_names() else shorter
        if parts and part and LEGAL_FORMS.issuperset(name_words(part)) and len(part) > 2:
            parts[-1] += f" {part}"
        elif part:
            parts += _halves(part)
    return iter(parts)


def _halves(part: str) -> list[str]:
    """Splits "Fernhill University and Mosswork Inc", but not "University of Science and Technology"."""
    for found in _AND.finditer(part):
        left, right = part[: found.start()], _LEADING.sub("", part[found.end() :])
        is_whole = _ends_address(left) or (found[0] != ". " and _level(left) is Level.INSTITUTION)
        if is_whole and (_level(right) >= Level.NAMED or (_level(right) is Level.UNIT and "dept" in name_words(right))):
            return [left, *_halves(right)]
    return [part]


@lru_cache(maxsize=1 << 17)
def _level(part: str) -> Level:
    words = name_words(part)
    if not words:
        return Level.PLACE
    if without_legal_form(words) in known_names():
        return Level.INSTITUTION
    joined, general = " ".join(words), is_general(words)
    if _HOSPITAL.search(joined) and "univ" not in words:
        # Many universities have an "Affiliated Hosp 1", so neither a number nor a speciality makes it a name.
        general = words[:2] == ("affiliated", "hosp") and " of " not in part
        general = general or is_general(tuple(word for word in words if not _ORDINAL.fullmatch(word)))
    if _UNIVERSITY.search(joined) or _HOSPITAL.search(joined):
        if re.search(r"(?i)\buniv\w* (?:park|city|ave\w*|road|rd|st(?:reet)?|dr(?:ive)?|blvd|town|station)\b", part):
            return Level.PLACE
        if not general or (len(words) > 2 and words[-1] == "univ" and words[0] not in _UNITS):
            return Level.INSTITUTION
        return Level.UNIT if words[0] in _UNITS else Level.GENERAL
    if places.is_place(part):
        return Level.PLACE
    if words[-1] in LEGAL_FORMS and (len(words[-1]) > 2 or words[-1] == "ag" or not part[-2:].isupper()):
        return Level.INSTITUTION if len(words) > 1 else Level.PLACE
    return _lesser_level(part, words, general)


def _lesser_level(part: str, words: Words, general: bool) -> Level:
    if words[0] in _UNITS or words[-1] in _UNITS - {"grp"} or "key" in words:
        return Level.UNIT
    if _HOUSES.intersection(words) or _BODIES.intersection(words):
        if words[0] in ("sch", "lab") or (
            general and {"sch", "coll", "lab"}.intersection(words) and "natl" not in words
        ):
            return Level.UNIT
        return Level.GENERAL if words[0] in _HOUSES or (general and "natl" not in words) else Level.NAMED
    if _STREET.search(part) or (places.names_country(part) and len(words) > 2):
        return Level.PLACE
    return Level.UNIT if general else Level.UNKNOWN


def _address(parts: Sequence[str], mailed: str) -> Address:
    levels = [_level(part) for part in parts]
    chosen = _chosen(parts, levels)
    names = tuple(dict.fromkeys(_name(parts[place], parts[place + 1 :]) for place in chosen))
    located = [part for n, part in enumerate(parts) if n not in chosen and levels[n] in (Level.PLACE, Level.UNKNOWN)]
    located = [part for part in located if not any(spells_out(fold(name).split(), part.lower()) for name in names)]
    stated = places.stated_country(located)
    known = (known_names().get(without_legal_form(name_words(name))) for name in names)
    others = [part for part in parts if part not in located]
    country = stated or next((each.country for each in known if each and each.country), "")
    country = country or places.inferred_country(others, located) or mailed
    return Address(tuple(parts), names, country, bool(stated), places.city_of(located))


def _chosen(parts: Sequence[str], levels: Sequence[Level]) -> list[int]:
    """Every university, hospital and company; failing those, the last named body, or a first part that is unknown."""
    best = max(levels)
    at_best = [place for place, level in enumerate(levels) if level is best]
    if best is Level.INSTITUTION:
        return at_best
    # Web of Science puts the institution first and its units after it.
    if levels[0] >= Level.UNKNOWN and any(_SHORTENED.search(part) for part in parts):
        return [0]
    if levels[0] is Level.UNKNOWN and best < Level.NAMED:
        return [0]
    if best > Level.UNKNOWN:
        return at_best[-1:]
    leading = next((place for place, level in enumerate(levels) if level is not Level.UNIT), 0)
    is_last_before_country = leading > 0 and len(parts) == leading + 2 and places.names_country(parts[-1])
    return (
        [leading]
        if levels[leading] is Level.UNKNOWN
        and not (is_last_before_country and " " not in parts[leading] and not parts[leading].isupper())
        else []
    )


def _name(part: str, rest: Sequence[str]) -> str:
    """A university without its school or department, and with its campus where that is a university of its own."""
    if name_words(part) in known_names() or "univ" not in name_words(part):
        return _with_campus(part, rest)
    for pattern in (_HOSPITAL_OF, _BEFORE_UNIVERSITY):
        found = pattern.match(part)
        if found and (pattern is _HOSPITAL_OF or name_words(part)[0] in _UNITS | _HOUSES):
            part = part[found.end() :]
    shorter = _UNIT_OF.sub("", part).removesuffix(" and")
    if shorter != part and (found := _DONOR.fullmatch(shorter)) and places.is_place(found[1]):
        shorter = shorter if places.is_place(found[2]) else shorter[: found.end(1)]
    words = name_words(shorter)
    return _with_campus(shorter if "univ" in words and not is_general(words) else part, rest)


def _with_campus(name: str, rest: Sequence[str]) -> str:
    words = name_words(name)
    for part in rest:
        campus = places.city_of([part]) or part
        if known := known_names().get((*words, *name_words(campus))):
            return known.name
    city = places.city_of(rest)
    return f"{name} {city.title()}" if city and " ".join(words) in _SYSTEMS else name
