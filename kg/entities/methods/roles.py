"""Whether a paper compares its work with a method, or only mentions it."""

from kg.entities.methods.names import word_set
from kg.entities.methods.passage import Passage, Span

_COMPARING = word_set("compare compares compared comparing comparison comparisons versus vs")
_BEATING = word_set("""
    outperform outperforms outperformed outperforming surpass surpasses surpassed surpassing beat beats beating
    exceed exceeds exceeding rival rivals rivaling rivalling overtakes underperform underperforms match matches unlike
""")
_GAINS = word_set("""
    improve improves improved improving improvement improvements gain gains speedup speedups advantage advantages
    benefit benefits superior superiority boost boosts
""")
# These compare only in a pair with a word that stands at most so many words before: "competitive with", "gains over".
_PAIRS = {
    "with": (word_set("competitive competitively competitiveness par comparable"), 3),
    "to": (word_set("comparable comparably superior inferior relative contrast competitive"), 3),
    "against": (word_set("evaluate evaluated benchmark benchmarked tested favorably favourably win"), 4),
    "over": (_GAINS | word_set("% × x points"), 5),
    "by": (word_set("outperformed surpassed"), 1),
    "as": (word_set("good competitive accurate effective fast"), 1),
    "the": (word_set("matching"), 1),
}
_RIVALS = word_set("baseline baselines competitors counterpart counterparts")
_EXAMPLES_FOLLOW = word_set("like such including include namely ( : ,")
_KINDS = word_set("based style like type")
_NOT_COMPARING_THAN = word_set("rather other")
_CLAUSE_BREAKS = word_set("""
    ; through while when where which whereas by using via across on in under for we our it achieves achieving
    demonstrate demonstrates demonstrating show shows showing find highlighting without despite
""")
_OPENING = word_set("unlike compared to")
_LISTING = ([","], ["and"], ["or"])
_REACH = 25  # words


def is_compared(passage: Passage, span: Span) -> bool:
    """Whether a name is the object of a comparison: "outperforms strong rivals such as A and B"."""
    lower, joined = passage.lower, passage.joined
    start, end = span
    if _RIVALS.intersection(lower[end : end + 1 + 2 * joined[end]]):
        return True
    if joined[end] and lower[end] not in _KINDS:
        return False
    first = passage.sentence(start)[0]
    is_part = False  # of a rival, as B is in "outperforms A with B"
    for place in range(start - 1, max(first, start - _REACH) - 1, -1):
        word = lower[place]
        if word in _COMPARING or (not is_part and _is_cue(lower, place, start)):
            # B is the subject in "Unlike A, B does", but not in "Unlike A, B and C, ours does".
            is_subject = place <= first + 2 and word in _OPENING and "," in lower[place:start]
            return not is_subject or lower[end : end + 1] in _LISTING or lower[start - 1] in ("and", "or")
        if word in _CLAUSE_BREAKS and not joined[place] and not joined[place + 1]:
            return False
        is_part = is_part or (word == "with" and "and" not in lower[place:start])
    return False


def _is_cue(lower: list[str], place: int, name: int) -> bool:
    """Whether the word at a place sets up a comparison with the name that starts further on."""
    word = lower[place]
    if word in _PAIRS:
        partners, reach = _PAIRS[word]
        return not partners.isdisjoint(lower[max(0, place - reach) : place])
    if word == "than":
        return lower[place - 1] not in _NOT_COMPARING_THAN and not lower[place + 1][0].isdigit()
    if word in _RIVALS:
        return name - place <= 2 or not _EXAMPLES_FOLLOW.isdisjoint(lower[place + 1 : place + 3])
    return word in _BEATING
