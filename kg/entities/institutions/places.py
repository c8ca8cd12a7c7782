"""Finds the country of an address: as it is stated, or else from its state, city, or the institution's name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from kg.entities.institutions.names import DATA, data, is_general, known_names, name_words
from kg.text import fold

CITIES = DATA / "cities.tsv"
_LANGUAGES = ("ru", "pl", "tr", "nl", "it", "pt", "es", "fr", "de", "zh", "ja", "ko", "en")
_NOT_COUNTRIES = frozenset({"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ", "AC", "CP", "CQ", "DG", "EA", "IC", "TA"})
_SHORT_NAMES = {"HK": "Hong Kong", "MO": "Macao", "MM": "Myanmar", "PS": "Palestine"}
_WITHIN_CHINA = ("HK", "MO", "TW")  # addresses add "China" to these, which have their own codes
_LONGEST = 6
_SIGNS = str.maketrans({"'": "", "’": "", "‘": "", "&": " and "})
_DIGITS = re.compile(r"\b[A-Z]{1,2}-(?=\d)|\b[A-Z]{1,2}\d\w*(?: \d[A-Z]{2})?|\d[A-Z]\d|\d+|\bC[Ee][Dd][Ee][Xx]\b")
_CODE = re.compile(r"(?:^|(?<=[a-z] )|(?<=[A-Z]{3} ))([A-Z]{2})\.?(?:[ -]+(\d{5})?[\dA-Z -]*\d[A-Z]*)?$")
_SCRIPTS = (("KR", re.compile("[가-힣]")), ("JP", re.compile("[ぁ-ヿ]")), ("TH", re.compile("[ก-๛]")))
_LARGE_CITY = 20  # as the table gives sizes: 100,000 people
_CLEAR_LEAD = 2  # three times the people
_ORDINARY_ACRONYMS = frozenset({"cdc", "cea", "cmu", "eth", "kit", "lse", "mit", "tum", "ucl"})
# Cities whose names are ordinary words or surnames in the name of an institution.
_ORDINARY = frozenset(
    """bay bello best centennial college columbia commonwealth concord delta enterprise federal franklin george hamilton
    imperial independence
    jackson jefferson liberty lincoln man marshall metro mission mobile normal ocean pacific paradise
    phoenix pioneer police providence roman sale san santa union university victoria wilson""".split()  # noqa: SIM905
)


def place_key(text: str) -> str:
    return fold(text.translate(_SIGNS))


def _listed(section: str) -> dict[str, str]:
    return {place_key(name): code for code, names in data("places.toml")[section].items() for name in names.split(";")}


@cache
def country_names() -> Mapping[str, str]:
    """Each code's English name."""
    return _territories("en") | _SHORT_NAMES


def _territories(language: str) -> dict[str, str]:
    from babel import Locale

    names = Locale(language).territories
    return {code: name for code, name in names.items() if code.isalpha() and code not in _NOT_COUNTRIES}


@cache
def _countries() -> Mapping[str, str]:
    return {place_key(name): code for code, name in country_names().items()} | _listed("countries")


@cache
def _foreign_names() -> Mapping[str, str]:
    return {place_key(name): code for each in _LANGUAGES for code, name in _territories(each).items()}


@cache
def _areas() -> Mapping[str, str]:
    return {**_countries(), **_listed("regions")}


@cache
def _hints() -> Mapping[str, str]:
    known = {place_key(name): each.country for each in known_names().values() if each.country for name in each.names}
    return {**_areas(), **_listed("namesakes"), **{name: known[name] for name in known.keys() - _ORDINARY_ACRONYMS}}


@cache
def _adjectives() -> Mapping[str, str]:
    return _listed("adjectives")


@cache
def _cities() -> Mapping[str, str]:
    lines = CITIES.read_text(encoding="utf-8").splitlines()
    cities = dict(line.split("\t") for line in lines if line[0] != "#")
    return cities | {name: f"{code}99 {cities.get(name, '')}" for name, code in _listed("cities").items()}


def other_names(code: str) -> list[str]:
    return [" ".join(name.split()) for name in data("places.toml")["countries"].get(code, "").split(";") if name]


def country_code(name: str) -> str:
    """The code of a country that is given by its name or code alone, or ""."""
    key = place_key(name)
    return name.upper() if name.upper() in country_names() else _countries().get(key) or _foreign_names().get(key, "")


@lru_cache(maxsize=1 << 16)
def _words(part: str) -> tuple[str, ...]:
    return tuple(place_key(_DIGITS.sub(" ", part)).split())


def _ending(part: str, places: Mapping[str, str]) -> str:
    """The longest name of a place with which the part ends."""
    words = _words(part)
    endings = (" ".join(words[start:]) for start in range(max(0, len(words) - _LONGEST), len(words)))
    return next((ending for ending in endings if ending in places), "")


@lru_cache(maxsize=1 << 16)
def names_country(part: str) -> bool:
    return _ending(part, _areas()) in _countries()


@lru_cache(maxsize=1 << 16)
def is_place(part: str) -> bool:
    """Whether a part of an address is no more than a city, region or country, with any postal code."""
    rest = " ".join(_words(part))
    rest = rest.removesuffix(_ending(rest, _areas())).strip().removeprefix("the")
    rest = re.sub(r"(?:^| )(?:[a-z]{1,2}|city|province|shi)$", "", rest)
    return not rest or rest in _cities() or rest in _areas()


def city_of(parts: Sequence[str]) -> str:
    return next((name for part in parts if (name := " ".join(_words(part))) in _cities()), "")


def stated_country(parts: Sequence[str]) -> str:
    """From the last country, region or postal abbreviation among the parts of an address that name no organisation."""
    for place in reversed(range(len(parts))):
        before = parts[max(0, place - 2) : place + 1]
        if name := _ending(parts[place], _areas()):
            return _settled(name, before)
        if code := _by_code(before):
            return code
    last = " ".join(_words(parts[-1])) if parts else ""
    return _foreign_names().get(last, "") if last and last not in _cities() else ""


def _settled(name: str, parts: Sequence[str]) -> str:
    code = _areas()[name]
    if code == "CN":
        return next((each for each in _found(parts, _countries()) if each in _WITHIN_CHINA), code)
    if name == "republic of china" and not any(each[:2] == "TW" for each in _found(parts, _cities())):
        return "TW" if "TW" in _found(parts[:-1], _countries()) else "CN"
    if name == "georgia":
        return "GE" if any(each.startswith("GE") for each in _found(parts, _cities())) else "US"
    return code


def _by_code(parts: Sequence[str]) -> str:
    """Such as "CA", which is California or Canada, and after "Cagliari" neither."""
    found = _CODE.search(parts[-1])
    if not found:
        return ""
    meant = [country for country, codes in data("places.toml")["codes"].items() if found[1] in codes.split()]
    if found[2] and "US" in meant:
        return "US"
    city = _cities().get(city_of([parts[-1][: found.start()], *parts[-2::-1]]), "")
    return next((each for each in (*meant, found[1]) if each in city), "" if city else "".join(meant))


def inferred_country(names: Sequence[str], places: Sequence[str]) -> str:
    """For an address that states none: from a city among its `places`, or else from the words of its `names`."""
    whole = [_cities()[city] for part in reversed(places) if (city := city_of([part])) and not _is_acronym(part)]
    hints = list(_found(names[::-1], _hints()))
    within = list(_found([*names[::-1], *places[::-1]], _cities(), large=True))
    adjectives = list(_found([*names, *places], _adjectives()))
    for city in whole:
        agreed = [each for each in (*hints, *adjectives, *map(_likeliest, within)) if each and each in city]
        if code := next(iter(agreed), "") or _likeliest(city):
            return code
    if hints:
        return "US" if hints[0] == "GE" and not any("GE" in city for city in within) else hints[0]
    if adjectives and not any(code in city for code in adjectives for city in within):
        return adjectives[0]
    agreed = [code for code in adjectives if any(code in city for city in within)]
    scripts = (code for code, script in _SCRIPTS if any(map(script.search, names)))
    return next(filter(None, (*agreed, *map(_likeliest, within), *scripts)), "")


def _is_acronym(part: str) -> bool:
    return len(part) < 5 and part.isupper()


def _likeliest(city: str) -> str:
    """The country of the largest city of a name, unless another is about as large."""
    first, *others = city.split()
    return first[:2] if not others or int(first[2:]) - int(others[0][2:]) >= _CLEAR_LEAD else ""


def _found(parts: Sequence[str], places: Mapping[str, str], *, large: bool = False) -> Iterator[str]:
    """What the table says of each name in these parts, taking the longest at each word."""
    for words in map(_words, parts):
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + _LONGEST), start, -1)
            end = next((end for end in ends if " ".join(words[start:end]) in places), 0)
            name = " ".join(words[start:end])
            if end and len(name) > 2 and (not large or _is_telling(name, words[max(0, start - 2) : end + 1])):
                yield places[name]
            start = end or start + 1


def _is_telling(city: str, around: Sequence[str]) -> bool:
    """Whether a city's name means the city, where it stands inside another name."""
    if len(city) < 4 or city in _ORDINARY or is_general(name_words(city)):
        return False
    return int(_cities()[city].split()[0][2:]) >= _LARGE_CITY or "univ" in name_words(" ".join(around))
