"""Estimates what share of researchers bear a name, from the bundled table and the names in the graph."""

from collections import Counter
from collections.abc import Iterable

from kg.entities.names.parsing import Name, is_initial
from kg.entities.names.tables import GENERAL, Tradition, tradition_of

# The table counts for as much as this many of the graph's own names.
_FAMILY_TABLE_WEIGHT = 3000
_GIVEN_TABLE_WEIGHT = 1500
_INITIAL_TABLE_WEIGHT = 300

_UNLISTED_FAMILY = 1e-5
_UNLISTED_GIVEN = 1e-4
_COMMONEST_GIVEN = 0.05
_COMMON_SYLLABLES = 5e-4
_INITIAL = 0.07
_MIDDLE_INITIAL = 0.1
_MIDDLE_NAME = 0.02


class NameFrequency:
    """A name's share is that of its family name, times that of its given name among such family names."""

    def __init__(self, names: Iterable[Name]) -> None:
        cores = {(name.first or name.given[0], name.family) for name in names if name.given}
        self._size = len(cores)
        self._families = Counter(family for _, family in cores)
        self._family_shares = {family: self._estimate_family(family) for family in self._families}
        self._core_shares: dict[str, float] = {}
        self._given = Counter((tradition_of(family), given) for given, family in cores if not is_initial(given))
        self._traditions = Counter(tradition for tradition, _ in self._given.elements())
        self._initials = Counter((tradition_of(family), given[0]) for given, family in cores)
        self._initialled = Counter(tradition for tradition, _ in self._initials.elements())

    def share(self, name: Name) -> float:
        share = self.core_share(name)
        if len(name.given) < 2:
            return share
        others = [word for word in name.given if word != name.first] if name.first else name.given[1:]
        for word in others:
            share *= _MIDDLE_INITIAL if is_initial(word) else _MIDDLE_NAME
        return share

    def core_share(self, name: Name) -> float:
        """The share of the name without its middle names."""
        if not name.first:
            return self.short_share(name)
        share = self._core_shares.get(name.core)
        if share is None:
            given = self._given_share(name.first, tradition_of(name.family))
            share = self._core_shares[name.core] = self._family_share(name.family) * given
        return share

    def short_share(self, name: Name) -> float:
        """The share of the name's first initial and family name."""
        if not name.given:
            return self._family_share(name.family)
        tradition, initial = tradition_of(name.family), name.given[0][0]
        seen = self._initials[tradition, initial] + _INITIAL * _INITIAL_TABLE_WEIGHT
        return self._family_share(name.family) * seen / (self._initialled[tradition] + _INITIAL_TABLE_WEIGHT)

    def _family_share(self, family: str) -> float:
        return self._family_shares.get(family) or self._estimate_family(family)

    def _estimate_family(self, family: str) -> float:
        listed = tradition_of(family).family.get(family, _UNLISTED_FAMILY)
        others = max(0, self._families[family] - 1)
        return max(listed, (others + listed * _FAMILY_TABLE_WEIGHT) / (self._size + _FAMILY_TABLE_WEIGHT))

    def _given_share(self, given: str, tradition: Tradition) -> float:
        others = max(0, self._given[tradition, given] - 1)
        listed = _listed_share(given, tradition)
        share = (others + listed * _GIVEN_TABLE_WEIGHT) / (self._traditions[tradition] + _GIVEN_TABLE_WEIGHT)
        return min(share, _COMMONEST_GIVEN)


def _listed_share(given: str, tradition: Tradition) -> float:
    if given in tradition.given:
        return tradition.given[given]
    if given in GENERAL.given:
        return GENERAL.given[given] / 4
    for cut in range(2, 6) if tradition.syllables else ():
        if given[:cut] in tradition.syllables and given[cut:] in tradition.syllables:
            return _COMMON_SYLLABLES
    return _UNLISTED_GIVEN
