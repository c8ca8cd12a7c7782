"""The bundled tables of common names and nicknames."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, slots=True, eq=False)
class Tradition:
    """Family names and the given names that go with them, each with its share."""

    family: Mapping[str, float]
    given: Mapping[str, float]
    syllabic: bool  # given names are syllables, written joined, hyphenated or apart
    syllables: frozenset[str]


def _read(file: str) -> str:
    return files("kg.entities.names").joinpath(file).read_text(encoding="utf-8")


def _shares(tiers: Mapping[str, str]) -> dict[str, float]:
    return {name: float(share) for share, names in tiers.items() for name in names.split()}


def _formal_names() -> dict[str, frozenset[str]]:
    formal = defaultdict(set)
    for line in _read("nicknames.txt").splitlines():
        if not line.startswith("#"):
            names = line.split()
            for name in names:
                formal[name].add(names[0])
    return {name: frozenset(names) for name, names in formal.items()}


_TRADITIONS = {
    name: Tradition(
        _shares(table["family"]),
        _shares(table.get("given", {})),
        table.get("syllabic", False),
        frozenset(table.get("syllables", "").split()),
    )
    for name, table in tomllib.loads(_read("common.toml")).items()
}
_BY_FAMILY = {family: tradition for tradition in _TRADITIONS.values() for family in tradition.family}
_FORMAL_NAMES = _formal_names()

GENERAL = _TRADITIONS["other"]


def tradition_of(family: str) -> Tradition:
    return _BY_FAMILY.get(family, GENERAL)


def formal_names(given: str) -> frozenset[str]:
    """The names for which a given name may stand.

    >>> sorted(formal_names("sam")), sorted(formal_names("mira"))
    (['samantha', 'samuel'], ['mira'])
    """
    return _FORMAL_NAMES.get(given) or frozenset((given,))
