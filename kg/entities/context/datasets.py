"""Which of a passage's names are data sets, and which of those the paper introduces."""

from kg.entities.context.lexicons import Terms
from kg.entities.methods.candidates import Candidate
from kg.entities.methods.findings import Finding
from kg.entities.methods.names import is_distinctive
from kg.entities.methods.passage import Passage
from kg.entities.methods.wordlists import NAMING_VERBS, PROPOSING_VERBS, key_set

_HEADS = key_set("dataset benchmark corpus corpora")


def find_datasets(passage: Passage, candidates: list[Candidate], terms: Terms) -> list[Finding]:
    found: dict[str, Finding] = {}
    taken: set[int] = set()
    for span, name in sorted(terms.matches(passage), key=lambda match: match[0][0] - match[0][1]):
        is_cued = not _HEADS.isdisjoint(passage.keys[slice(*passage.sentence(span[0]))])
        if taken.isdisjoint(range(*span)) and (is_cued or is_distinctive(name) or name in terms.own):
            taken.update(range(*span))
            text = passage.spelling(span)
            found.setdefault(name, Finding(text, "", (text,), "mentioned", 1.0, passage.quotation(span)))
    for candidate in candidates:
        start, end = span = candidate.spans[0]
        is_new = passage.lower[start - 1] in PROPOSING_VERBS | NAMING_VERBS and passage.words[end : end + 1] == [","]
        if is_new and not _HEADS.isdisjoint(passage.keys[end : end + 7]):
            spellings = tuple(candidate.spellings)
            finding = Finding(candidate.name, candidate.long, spellings, "proposed", 0.9, passage.quotation(span))
            found[terms.lookup(candidate.name) or candidate.name] = finding
    return list(found.values())
