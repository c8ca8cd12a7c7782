"""What a sentence says in so many words that a name is: "X, a new benchmark", "a metric called X"."""

from itertools import pairwise

from kg.entities.methods.candidates import Candidate
from kg.entities.methods.names import FUNCTION_WORDS, word_set
from kg.entities.methods.passage import Passage
from kg.entities.methods.wordlists import NAMING_VERBS, key_set

DATA_NOUNS = key_set("dataset benchmark corpus corpora treebank testbed")
PROBLEM_NOUNS = key_set("setting problem paradigm")
MAKING_DATA = word_set("""
    introduce introduces introducing present presents propose create creating construct constructing curate curating
    collect collecting build release releasing contribute compile establish
""")
_APPOSITION = word_set(", : - – — is")
_ARTICLES = word_set("a an the our")
_ENDS_PHRASE = word_set("""
    designed comprising consisting containing featuring covering spanning built constructed derived tailored
    specifically based encompassing collected curated composed aimed accompanying
""")
_LEAD_INS = NAMING_VERBS | word_set('as the , “ "')
_REACH = 14  # words


def stated_kind(passage: Passage, candidate: Candidate) -> str:
    """The key of the noun that the name's first place is tied to, if any."""
    lower, keys = passage.lower, passage.keys
    start, end = candidate.spans[0]
    if candidate.definition:
        first, second = sorted([candidate.definition.short, candidate.definition.long])
        if first[0] == start:
            end = second[1] + (lower[second[1] : second[1] + 1] == [")"])
    before = start
    while before > max(start - 4, 0) and (lower[before - 1] in _LEAD_INS):
        before -= 1
    if before and not NAMING_VERBS.isdisjoint(lower[before:start]) and lower[before - 1] not in FUNCTION_WORDS:
        return keys[before - 1]
    if start > 2 and lower[start - 1] == "," and keys[start - 2] in DATA_NOUNS and _is_new_one(passage, start - 2):
        return keys[start - 2]
    if candidate.definition and end < len(keys) and keys[end] in PROBLEM_NOUNS:
        return keys[end]
    if end + 2 >= len(lower) or lower[end] not in _APPOSITION or lower[end + 1] not in _ARTICLES:
        return ""
    return _head(passage, end + 2)


def _is_new_one(passage: Passage, noun: int) -> bool:
    """Whether a noun is the object of a verb of making: "we build a large dataset"."""
    before = passage.lower[max(passage.sentence(noun)[0], noun - 8) : noun]
    return any(word in MAKING_DATA and following in ("a", "an", "the") for word, following in pairwise(before))


def _head(passage: Passage, start: int) -> str:
    """The last word of the noun phrase that starts here. A list of adjectives does not end it."""
    lower, joined = passage.lower, passage.joined
    last, depth = "", 0
    for place in range(start + 1, min(len(lower), start + _REACH)):
        word = lower[place]
        if not depth and lower[place - 1] not in (",", ")"):
            last = passage.keys[place - 1]
        if depth or (word == "(" and last not in DATA_NOUNS):
            depth += (word == "(") - (word == ")")
            continue
        if joined[place] or joined[place + 1]:
            continue
        if word in (",", "and") and last not in DATA_NOUNS and place < start + 4:
            continue
        if word in FUNCTION_WORDS or word in _ENDS_PHRASE or not word[0].isalnum():
            return "" if word == "and" and last not in DATA_NOUNS else last
    return ""
