"""The words of a text that say what it is about."""

from kg.text import fold

_STEM_LENGTH = 6
_FUNCTION_WORDS = """about all and are between beyond but can does for from has have how into its more new not our over
than that the their these this through toward towards under use using via was what when which why with without you"""
_STOP_WORDS = frozenset(_FUNCTION_WORDS.split())


def topic_words(text: str) -> set[str]:
    """Crude stems of the longer words.

    >>> sorted(topic_words("On the Pruning of Graphs with Transformers"))
    ['graph', 'prunin', 'transf']
    """
    words = fold(text).split()
    return {word.removesuffix("s")[:_STEM_LENGTH] for word in words if len(word) > 2 and word not in _STOP_WORDS}


def is_one_edit_apart(one: str, other: str) -> bool:
    """A letter is changed, added or dropped, or two change places."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    start = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one in (other[1:], other[1::-1] + other[2:])
