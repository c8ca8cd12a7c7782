"""Which tasks a passage works on."""

from kg.entities.context.lexicons import Terms
from kg.entities.methods.findings import Finding
from kg.entities.methods.passage import Passage


def find_tasks(passage: Passage, terms: Terms) -> list[Finding]:
    found: dict[str, Finding] = {}
    taken: set[int] = set()
    for span, name in sorted(terms.matches(passage), key=lambda match: match[0][0] - match[0][1]):
        if taken.isdisjoint(range(*span)) and (terms.entries[name].broader or name in terms.own):
            taken.update(range(*span))
            spellings = (passage.spelling(span),)
            found.setdefault(name, Finding(name, "", spellings, "mentioned", 1.0, passage.quotation(span)))
    return list(found.values())
