"""Recognises a source that is added again, and gives its records the keys that they had.

A record's key is a hash of its content, so it changes when a newer reader reads more of the file, or the file gains a
column. Corrections and paper IRIs name the old key.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from kg.errors import GraphError
from kg.records import Record
from kg.sources.fields.values import without_tags
from kg.store.manifest import READER, Source
from kg.store.records import RecordFiles, record_key
from kg.text import fold

_LONGEST_PLACEHOLDER = 30  # an abstract such as "NA", which a newer reader drops
_WORD = re.compile(r"[^\W\d_]+")


def _title(record: Record) -> str:
    return fold(without_tags(record.title or record.abstract))


def _byline(record: Record) -> str:
    return _letters("".join(entry.name for entry in record.authors))


def _letters(name: str) -> str:
    """The same for "H. E. Lan" and "Lan He"."""
    return "".join(sorted(filter(str.isalpha, fold(name))))


# What an old and a new record may have in common, the surest first. An empty value matches nothing.
_SIGNATURES: tuple[Callable[[Record], object], ...] = (
    record_key,
    lambda each: each.doi and (each.doi, _title(each)),
    lambda each: each.identifier and (each.identifier, _title(each)),
    lambda each: _title(each) and (_title(each), _byline(each), each.year),
    lambda each: _title(each) and (_title(each), _byline(each)),
)
# These fit different papers too, so they count only where one old and one new record have the value.
_WEAK_SIGNATURES: tuple[Callable[[Record], object], ...] = (
    lambda each: _title(each) and (_title(each), each.line),
    _title,
    lambda each: each.doi,
    lambda each: len(each.abstract) > _LONGEST_PLACEHOLDER and fold(without_tags(each.abstract)),
    lambda each: each.authors and (_byline(each), each.line),
)


def match_records(old: Sequence[Record], new: Sequence[Record]) -> dict[int, int]:
    """For each new record that has one, the position of its old counterpart."""
    matched: dict[int, int] = {}
    for signature in (*_SIGNATURES, *_WEAK_SIGNATURES):
        taken = set(matched.values())
        groups: defaultdict[object, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (records, done) in enumerate(((old, taken), (new, matched))):
            for position, record in enumerate(records):
                if position not in done and (value := signature(record)):
                    groups[value][side].append(position)
        for before, after in groups.values():
            if signature in _SIGNATURES or len(before) == len(after) == 1:
                pairs = zip(after, before, strict=False)
                matched |= {at: was for at, was in pairs if not _are_two_papers(old[was], new[at])}
    return matched


def _are_two_papers(old: Record, new: Record) -> bool:
    return bool(old.doi and new.doi and old.doi != new.doi and _title(old) != _title(new))


def is_same_file(files: RecordFiles, old: Source, new: Source, noted_lines: Container[int | None]) -> bool:
    """Whether a file from another path is one that an earlier release read.

    Two exports of one search hold the same papers, so that is not enough: the papers must stand on the same lines, and
    the new records must lack nothing that the old ones have. `noted_lines` are those of the new reading's notices.
    """
    if old.reader >= READER or new.records > old.records + old.skipped:
        return False
    try:
        lines = {record.line for record in files.as_read(old)}
        if sum(record.line not in lines for record in files.as_read(new)) > old.skipped:
            return False
        before, after = list(files.as_read(old)), list(files.as_read(new))
    except GraphError:
        return False
    pairs = [(before[was], after[at]) for at, was in match_records(before, after).items()]
    titles = set(map(_title, after))  # the rows of one paper may now be one record
    dropped = {record.line for record in before} - {was.line for was, _ in pairs}
    return (
        len(pairs) >= max(1, len(after) - old.skipped)
        and all(was.line == now.line and not _has_lost(was, now) for was, now in pairs)
        and (old.name == new.name or all(was.year in (None, now.year) for was, now in pairs))
        and all(each.line in noted_lines or _title(each) in titles for each in before if each.line in dropped)
    )


def _has_lost(old: Record, new: Record) -> bool:
    fields = ("title", "authors", "categories", "keywords", "year", "venue")
    return (
        any(getattr(old, name) and not getattr(new, name) for name in fields)
        or any(getattr(old, name) not in ("", getattr(new, name)) for name in ("doi", "url", "identifier"))
        or (len(old.abstract) > _LONGEST_PLACEHOLDER and not new.abstract)
    )


def with_earlier_keys(files: RecordFiles, earlier: Sequence[Source], new: Source, corrections: str) -> Source:
    """The new source, its records keyed as those that it replaces were.

    A source of an earlier release keeps every key, and so every paper's IRI. Any other keeps only those that the
    corrections name, so that an edited file otherwise gives the graph that a fresh build would.
    """
    try:
        old = [(record, source.reader < READER) for source in earlier for record in files.as_read(source)]
    except GraphError:
        return new  # adding the file again is how damaged records are repaired
    named = set(re.findall(r"\w+", corrections))
    is_kept = [is_old or each.key in named or each.key != record_key(each) for each, is_old in old]
    if not any(is_kept) and not corrections:
        return new
    records, is_changed = list(files.as_read(new)), False
    for at, was in match_records([record for record, _ in old], records).items():
        (before, is_old), after = old[was], records[at]
        renamed = tuple(pair for pair in _renamed(before, after) if is_old or pair[0] in corrections)
        records[at] = replace(after, key=before.key if is_kept[was] else after.key, former_names=renamed)
        is_changed = is_changed or records[at] != after
    if not is_changed:
        return new
    stored, _ = files.add(replace(record, source="") for record in records)
    return replace(new, digest=stored, read_digest=new.digest)


def _renamed(old: Record, new: Record) -> Iterator[tuple[str, str]]:
    """Each name that is now read another way, with what it has become."""
    before, after = ({entry.name: None for entry in record.authors} for record in (old, new))
    yield from (pair for pair in old.former_names if pair[1] in after)
    added = [(name, _letters(name), set(_WORD.findall(fold(name)))) for name in after if name not in before]
    for name in (name for name in before if name not in after):
        letters, words = _letters(name), set(_WORD.findall(fold(name)))
        fits = [other for other, its_letters, its_words in added if its_letters == letters or its_words <= words]
        if len(fits) == 1:
            yield name, fits[0]
