"""Finds the organisations of the Research Organization Registry that an address names."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from kg.entities.institutions.addresses import Address
from kg.entities.institutions.names import Words, is_general, known_names, name_words, without_legal_form
from kg.records import Organisation

_COUNTRY_SUFFIX = re.compile(r" \([^()]+\)$")
_LONGEST = 14
_ENOUGH = 1.0
_COMMON = 2_000  # names with one word; a word in more finds nothing
_LEAST_SHARE = 0.65
_TYPES = frozenset({"univ", "hosp", "inst", "acad", "coll"})


class _Span(NamedTuple):
    """Words of an address that are the name of some organisations."""

    start: int
    end: int
    found: Sequence[Organisation]
    fit: float  # 1 where they are its words in their order


class RegistryMatch(NamedTuple):
    organisation: Organisation
    start: int
    end: int
    score: float


def proper_name(organisation: Organisation) -> str:
    """ROR adds the country to the name of a company."""
    name = organisation.names[0]
    return _COUNTRY_SUFFIX.sub("", name) if organisation.is_company else name


class Registry:
    def __init__(self, organisations: Sequence[Organisation]) -> None:
        self.by_id = {each.id: each for each in organisations}
        self._named: defaultdict[Words, list[Organisation]] = defaultdict(list)
        self._shuffled: defaultdict[frozenset[str], list[Organisation]] = defaultdict(list)
        self._with_word: defaultdict[str, list[Words]] = defaultdict(list)
        self._acronyms: defaultdict[Words, list[Organisation]] = defaultdict(list)
        for each in organisations:
            for words in {without_legal_form(name_words(name)) for name in (proper_name(each), *each.names[1:])}:
                self._named[words].append(each)
                self._shuffled[frozenset(words)].append(each)
            for acronym in each.acronyms:
                self._acronyms[name_words(acronym)].append(each)
        for words in self._named:
            for word in set(words):
                self._with_word[word].append(words)

    def match(self, address: Address) -> list[tuple[str, Organisation | None]]:
        """The address's institutions by name, each with its entry if it has one."""
        return _Matcher(self, address).institutions()

    def named(self, words: Words) -> Sequence[Organisation]:
        """A well-known name means what its usual form does, but a company's branch may have its own entry."""
        known, own = known_names().get(words), self._named.get(words, [])
        if not known or (known.is_company and own):
            return own
        return self._named.get(name_words(known.name), own)

    def resembling(self, words: Words, context: Container[str]) -> tuple[Sequence[Organisation], float]:
        """The organisations whose name shares most with these words, by weight of rarity, and what share that is.

        A word of theirs that stands elsewhere in the address, such as the city, counts as shared.
        """
        own = {word: self._weight(word) for word in words}
        rarest = sorted((word for word in own if word in self._with_word), key=lambda word: (-own[word], word))[:2]
        shares: dict[Words, float] = {}
        for name in (name for word in rarest if len(self._with_word[word]) < _COMMON for name in self._with_word[word]):
            if _TYPES.intersection(name) == _TYPES.intersection(words) and not is_general(name):
                shared = sum(own.get(word, 0) for word in set(name))
                extra = sum(self._weight(word) for word in name if word not in own and word not in context)
                shares[name] = shared / (sum(own.values()) + extra)
        best = max(shares.values(), default=0)
        return [each for name, share in shares.items() if share == best for each in self._named[name]], best

    def _weight(self, word: str) -> float:
        return math.log(len(self._named) / (1 + len(self._with_word.get(word, ()))) + 1)

    def shuffled(self, words: Words) -> Sequence[Organisation]:
        return self._shuffled.get(frozenset(words), ())

    def abbreviated(self, words: Words) -> Sequence[Organisation]:
        return self._acronyms.get(words, ())


class _Matcher:
    def __init__(self, registry: Registry, address: Address) -> None:
        self._registry, self._address = registry, address
        self._parts = [without_legal_form(name_words(part)) for part in address.parts]
        self._words = tuple(word for part in self._parts for word in part)
        self._starts = [sum(map(len, self._parts[:place])) for place in range(len(self._parts) + 1)]
        self._text = f" {' '.join(self._words)} "
        self._names = [without_legal_form(name_words(name)) for name in address.names]

    def institutions(self) -> list[tuple[str, Organisation | None]]:
        matches = self._matches()
        found: list[tuple[str, Organisation | None]] = []
        printed: dict[RegistryMatch, str] = {}
        for name, words in zip(self._address.names, self._names, strict=True):
            start = self._start_of(words)
            covering = [each for each in matches if each.start < start + len(words) and start < each.end]
            printed |= {each: name for each in covering if (each.start, each.end) == (start, start + len(words))}
            if not covering and (not matches or {"univ", "hosp"}.intersection(words)):
                found.append((name, None))
        return [(printed.get(each) or proper_name(each.organisation), each.organisation) for each in matches] + found

    def _start_of(self, name: Words) -> int:
        """Where a name stands. One that was completed with its campus is found by its first words."""
        places = (
            at
            for size in (len(name), 2)
            for at in range(len(self._words))
            if self._words[at : at + size] == name[:size]
        )
        return next(places, 0)

    def _matches(self) -> list[RegistryMatch]:
        """The best matches that do not overlap, in the order of the address."""
        scored = [match for span in self._spans() if (match := self._best(span)) and match.score >= _ENOUGH]
        kept: list[RegistryMatch] = []
        for match in sorted(scored, key=lambda each: (each.start - each.end, -each.score, each.organisation.id)):
            if all(match.end <= other.start or other.end <= match.start for other in kept):
                kept.append(match)
        found = {each.organisation.id: each for each in kept}
        return sorted((each for each in found.values() if not self._is_unit(each, found)), key=lambda each: each.start)

    def _is_unit(self, match: RegistryMatch, found: Mapping[str, RegistryMatch]) -> bool:
        """A laboratory or school beside its own university is no partner of it."""
        words = self._words[match.start : match.end]
        universities = {key for key, each in found.items() if "univ" in self._words[each.start : each.end]}
        if words in self._names or len(found) == 1:
            return False
        return "key" in words or bool(
            universities and (is_general(words) or universities.intersection(match.organisation.parents))
        )

    def _spans(self) -> Iterator[_Span]:
        words, registry = self._words, self._registry
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _LONGEST) + 1):
                if found := registry.named(words[start:end]):
                    yield _Span(start, end, found, 1)
        for text, part, start in zip(self._address.parts, self._parts, self._starts, strict=False):
            if len(text) > 2 and not text.istitle() and (found := registry.abbreviated(part)):
                yield _Span(start, start + len(part), found, min(1.1, 0.3 * len(text) - 0.5))
        for name in self._names:
            start = self._start_of(name)
            yield _Span(start, start + len(name), registry.named(name), 1)
            if self._address.city:
                yield _Span(start, start + len(name), registry.shuffled(name + name_words(self._address.city)), 0.9)
            if not is_general(name) and not registry.named(name):
                found, share = registry.resembling(name, set(words))
                if share >= _LEAST_SHARE:
                    yield _Span(start, start + len(name), found, share - 0.4 if share < 1 else 0.8)

    def _best(self, span: _Span) -> RegistryMatch | None:
        """None where two organisations fit equally well."""
        if not span.found:
            return None
        words, named = self._words[span.start : span.end], self._name_score(span)
        scores = {each.id: named + self._place_score(each) for each in span.found}
        for each in span.found if len(scores) > 1 else ():
            scores[each.id] += 0.01 * (_TYPES.intersection(name_words(each.names[0])) == _TYPES.intersection(words))
            scores[each.id] += 0.04 * (name_words(proper_name(each)) == words)
            scores[each.id] -= 0.02 * any(parent in scores for parent in each.parents)
        ranked = sorted(scores, key=lambda each: -scores[each])
        if not ranked or (len(ranked) > 1 and scores[ranked[0]] == scores[ranked[1]]):
            return None
        return RegistryMatch(self._registry.by_id[ranked[0]], span.start, span.end, scores[ranked[0]])

    def _name_score(self, span: _Span) -> float:
        words = self._words[span.start : span.end]
        is_chosen = words in self._names
        edges = 2 if is_chosen else (span.start in self._starts) + (span.end in self._starts)
        score = span.fit + (-0.7, -0.3, 0.2)[edges]
        if edges < 2 and any(span.start < start < span.end for start in self._starts):
            return 0
        if is_general(words):
            score -= 0.65 if len(words) < 3 else 0.2 if is_chosen and not self._address.country else 0.45
        elif len(words) == 1:
            score -= (0 if is_chosen else 0.4) if edges == 2 else 0.5
        elif "univ" in words or len(words) > 3:
            score += 0.2
        return score

    def _place_score(self, organisation: Organisation) -> float:
        address, score = self._address, -0.05 * (not organisation.is_active)
        if any(f" {' '.join(name_words(city))} " in self._text for city in organisation.cities):
            score += 0.4
        elif address.city:
            score -= 0.1
        if address.country in organisation.countries:
            return score + 0.2
        if address.country and not {address.country, *organisation.countries} <= {"CN", "HK", "MO"}:
            return score - (0.15 if organisation.is_company or not address.is_stated else 1)
        return score
