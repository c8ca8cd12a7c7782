"""Gives each person an id, a label, and a hint that tells them from their namesakes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from kg.entities.authors.entries import Entry
from kg.entities.authors.people import Person
from kg.entities.bylines import name_of
from kg.entities.names.case import in_ordinary_case
from kg.markup import clean
from kg.model import Node
from kg.records import BylineEntry, MergedPaper
from kg.text import fold, node_id, shortened

_MAX_HINT_LENGTH = 50
_HINT_REACH = 15
_NO_YEAR = 10_000


def make_authors(people: Sequence[Person], papers: Sequence[MergedPaper]) -> dict[Person, Node]:
    ids = _node_ids(people, papers)
    authors = {person: _author(person, ids[person]) for person in people}
    label_at = {entry[:2]: author.label for person, author in authors.items() for entry in person.entries}
    for namesakes in _grouped(people, lambda person: fold(authors[person].label)).values():
        if len(namesakes) > 1:
            options = {person: list(_hints(person, papers, label_at)) for person in namesakes}
            for person, hint in _unique_hints(options, ids).items():
                authors[person] = replace(authors[person], hint=hint)
    return authors


def _grouped(people: Sequence[Person], key: Callable[[Person], str]) -> dict[str, list[Person]]:
    groups = defaultdict(list)
    for person in people:
        groups[key(person)].append(person)
    return groups


def _node_ids(people: Sequence[Person], papers: Sequence[MergedPaper]) -> dict[Person, str]:
    """Ids come from the plainest name and, for namesakes, the earliest paper: later papers seldom change either."""

    def plainest(person: Person) -> str:
        name = min(person.telling_names(), key=lambda name: (name.fullness, len(name.parts), name.key))
        return " ".join(filter(None, (*name.given, name.family, name.suffix)))

    def debut(entry: Entry) -> tuple[int, str, int]:
        paper = papers[entry.paper]
        return paper.year or _NO_YEAR, min((record.key for record in paper.records), default=paper.id), entry.position

    ids = {}
    for name, namesakes in _grouped(people, plainest).items():
        for person in namesakes:
            distinction = min(map(debut, person.entries))[1:] if len(namesakes) > 1 else ()
            ids[person] = node_id("author", name, *map(str, distinction))
    return _without_collisions(ids)


def _without_collisions(ids: dict[Person, str]) -> dict[Person, str]:
    """The hash in an id is short, and thousands of namesakes can share the rest."""
    seen: Counter[str] = Counter()
    for person, node in ids.items():
        seen[node] += 1
        if seen[node] > 1:
            ids[person] = f"{node}-{seen[node]}"
    return ids


def _author(person: Person, node: str) -> Node:
    printed = [spelling for entry in person.entries for spelling in entry.spellings]
    texts = {spelling.name for spelling in printed}
    best = _best_spelling(printed) if len(texts) > 1 else printed[0].name
    is_group = any(spelling.is_group for spelling in printed)
    label = person.label or (best if is_group else in_ordinary_case(best))
    subclass = {"subclass": "kg:GroupAuthor" if is_group else "kg:PersonAuthor"}
    return Node(node, label, tuple(sorted(texts - {label})), tuple(sorted(person.ids)), attributes=subclass)


def _best_spelling(printed: Sequence[BylineEntry]) -> str:
    """Written out and not in odd case, then the most printed, then with accents, then the fullest."""
    counts = Counter(spelling.name for spelling in printed)

    def merit(spelling: BylineEntry) -> tuple[bool, bool, int, bool, int, str]:
        name, text = name_of(spelling), spelling.name
        is_odd = text[:1].islower() or text.rpartition(" ")[2].isupper() or text.rpartition(" ")[2].islower()
        return bool(name.first), not is_odd, counts[text], not text.isascii(), name.fullness, text

    return max(printed, key=merit).name


def quoted_opening(title: str) -> str:
    return f"“{shortened(clean(title), _MAX_HINT_LENGTH)}”"


def _hints(person: Person, papers: Sequence[MergedPaper], label_at: Mapping[tuple[int, int], str]) -> Iterator[str]:
    """What could identify a person, the most helpful first. Of equal coauthors, the last in a byline is best known."""
    affiliations = Counter(text for entry in person.entries for text in entry.printed.affiliations)
    short = [text for text in affiliations if len(text) <= _MAX_HINT_LENGTH]
    yield from sorted(short, key=lambda text: (-affiliations[text], text))
    entries = sorted(person.entries, key=lambda entry: entry[:2])
    coauthors = Counter(
        label_at[entry.paper, position]
        for entry in entries
        for position in reversed(range(max(0, entry.position - _HINT_REACH), entry.position + _HINT_REACH))
        if position != entry.position and (entry.paper, position) in label_at
    )
    yield from (f"with {label}" for label, _ in coauthors.most_common(10))
    yield from (quoted_opening(title) for entry in entries[:3] if (title := papers[entry.paper].title))
    yield from sorted(person.ids)


def _unique_hints(options: Mapping[Person, Sequence[str]], ids: Mapping[Person, str]) -> dict[Person, str]:
    """Each person's first hint that fits no namesake, or else the end of their id."""
    uses = Counter(hint for hints in options.values() for hint in set(map(fold, hints)))
    return {
        person: next((hint for hint in hints if uses[fold(hint)] == 1), ids[person][-8:])
        for person, hints in options.items()
    }
