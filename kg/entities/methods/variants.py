"""What a proposal's own name says that it builds on, as LongLoRA does on LoRA."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kg.entities.methods.findings import Finding
from kg.entities.methods.lexicon import Lexicon
from kg.entities.methods.names import (
    core_name,
    is_coined,
    is_distinctive,
    is_within,
    name_key,
    stems,
    word_key,
    words_of,
)

_SHORTEST, _LONGEST, _MOST_WORDS = 3, 40, 12
_VERSION = re.compile(r"[ -]?(?:[+*]+|[vV]?\d[\d.]*|XL)?")
# Methods that names clip, by their keys: ProtDiff, Wugformer.
_CLIPPED = {
    "diffusionmodel": re.compile(r"Diff(?:usion|user)?(?![a-z])"),
    "transformer": re.compile(r"[Ff]ormer"),
    "federatedlearning": re.compile(r"Fed(?![a-z])"),
    "bert": re.compile(r"Bert"),
}
_INGREDIENTS = re.compile(r" (?:with|via|using|through|by) .*", re.I)
_SUBJECT = re.compile(r" (?:for|of|in|on|from|against|to|over|without) .*", re.I)


class Base(NamedTuple):
    """A method's node, if the paper names it, and its name in the lexicon, if it is listed."""

    node: str
    entry: str
    is_head: bool = False  # the name ends with it, so the proposal is a kind of it


def bases_in_name(proposal: Finding, named: Mapping[str, Base], text: str, lexicon: Lexicon) -> Iterator[Base]:
    """`named` has the paper's other methods by the keys of their spellings, and `text` is its title and abstract."""
    name = core_name(proposal.name)
    taken: set[int] = set()
    for start, end in _parts(name):
        part = name[start:end]
        rough = part.lower().replace("-", "").replace(" ", "")  # far quicker than a key, and most parts are nothing
        if not any(key in named or key in lexicon.spellings for key in (rough, rough.removesuffix("s"))):
            continue
        if name_key(part) == name_key(name):
            continue
        node, entry, _ = named.get(name_key(part), Base("", ""))
        entry = entry if node else _listed(part, proposal.long, text, lexicon, is_whole=_is_whole(name, start, end))
        if (node or entry) and taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            is_head = bool(_VERSION.fullmatch(name, end))
            if is_head or not _is_subject(entry):
                yield Base(node, entry, is_head)
    yield from (named[key] for key, clipping in _CLIPPED.items() if key in named and clipping.search(name))
    for phrase in dict.fromkeys(filter(None, (proposal.long, name if " " in name else ""))):
        yield from _bases_in_words(phrase, named, lexicon)


def _bases_in_words(phrase: str, named: Mapping[str, Base], lexicon: Lexicon) -> Iterator[Base]:
    """The longest runs of a name's words that are other methods. A listed one that is not named must be the head."""
    subject = _SUBJECT.sub("", core_name(phrase))
    words, head = words_of(subject)[:_MOST_WORDS], len(words_of(_INGREDIENTS.sub("", subject)))
    keys, start = list(map(word_key, words)), 0
    last = len(words) - (subject == core_name(phrase))  # the whole name is not its own base
    while start < len(words):
        for end in range(len(words) if start else last, start, -1):
            base = named.get(key := "".join(keys[start:end]))
            if not base and start and end == head and key in lexicon.spellings:
                base = _kind(" ".join(words[start:end]), lexicon)
            if base and (end == head or not _is_subject(base.entry)):
                yield base._replace(is_head=end == head)
                start = end - 1
                break
        start += 1


def _kind(words: str, lexicon: Lexicon) -> Base | None:
    entries = lexicon.senses(words)
    is_plain = len(entries) == 1 and not lexicon.is_broad(entries[0]) and (" " in words or words == entries[0])
    return Base("", entries[0]) if is_plain else None


def _is_subject(entry: str) -> bool:
    """LLM-Pruner works on a language model, and is none."""
    return entry.endswith("language model")


def _parts(name: str) -> list[tuple[int, int]]:
    """The stretches of a name that could be another's, the longest first: each starts at a capital or a word."""
    if len(name) > _LONGEST or not any(map(is_coined, words_of(name))):
        return []
    starts = [at for at, letter in enumerate(name) if letter.isupper() or not name[at - 1 : at].isalnum()]
    ends = [at for at in range(1, len(name) + 1) if not name[at : at + 1].islower() or name[at - 2 : at].isupper()]
    spans = [
        (start, end)
        for start in starts
        for end in ends
        if _SHORTEST <= end - start < len(name) and name[start].isalnum() and name[end - 1].isalnum()
    ]
    return sorted(spans, key=lambda span: span[0] - span[1])


def _is_whole(name: str, start: int, end: int) -> bool:
    """Whether a part is set off from its neighbours, as DPO is in "f-DPO" and "CalDPO" but not in "DDPO"."""
    before, after = name[start - 1 : start], name[end : end + 2]
    return not before.isupper() and (
        not after[:1].isalpha() or (after.istitle() and after.isalpha() and len(after) > 1)
    )


def _listed(part: str, long: str, text: str, lexicon: Lexicon, *, is_whole: bool) -> str:
    """A lexicon entry that the paper never names counts only if the name can mean nothing else."""
    entries = lexicon.senses(part) if is_coined(part) else ()
    if len(entries) != 1 or lexicon.is_broad(entries[0]):
        return ""
    spellings = (entries[0], *lexicon.entries[entries[0]].aliases)
    if part not in spellings:
        return ""
    if not part.isupper() and len(part) > _SHORTEST and (is_whole or is_distinctive(part) or part[-1].isupper()):
        return entries[0]
    long_forms = [each for each in spellings if " " in each]
    if long and long_forms:
        return entries[0] if part in words_of(long) or any(is_within(each, long) for each in long_forms) else ""
    # The SAC of "SAC-KG" is no soft actor-critic, since the paper speaks of no such thing.
    is_topic = part == entries[0] or any(2 * len(stems(each) & stems(text)) > len(stems(each)) for each in long_forms)
    return entries[0] if is_whole and is_topic else ""
