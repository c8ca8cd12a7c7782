"""A user's text as words for the text index, none of which can be taken for its query syntax."""

import re
from collections.abc import Iterable

from kg.errors import KgError
from kg.text import unaccent

LONGEST_TEXT = 100_000

_WORD = re.compile(r"[^\W_]+")
_FUNCTION_WORDS = """
a about above across after against all along also although among an and another any are as at be because been before
being between both but by can could did do does during each either eg et etc even for from further had has have here
how however i ie if in into is it its itself many may might more moreover most much must namely neither no nor not of
often on only onto or other our ours over s same several should since so some still such t than that the their them
themselves then there thereby therefore these they this those though through thus to too toward towards under until
upon us various very via was we well were what when where whereas whether which while who whose why will with within
without would yet you your
"""
# Abstracts say these whatever their subject. In a small graph their counts alone would not show that.
_STOCK_WORDS = """
ability able achieve achieved achieves achieving additional additionally address addresses addressing advances
advantages aim aims al alleviate allow allowing allows applied approach approaches art attracted available based become
believe benefits best better broad called certain challenge challenges challenging circumvent circumventing code com
common commonly compared comprehensive conduct consider considerable consistently contribution contributions critical
crucial current currently demonstrate demonstrated demonstrates demonstrating describe described describes despite
develop developed different directly discuss due easily effective effectively effectiveness emerged employ employing
employs enable enables enabling enhance enhances enhancing ensuring especially essential established evaluate
evaluations example exhibit exhibits existing experiment experimental experiments explore extensive far finally find
findings finds first focus following found fundamental furthermore gained github given good great hence highlight
highlighting highlights highly http https important impressive improve improved improvement improvements improves
improving including indicate innovative insights instead interest introduce introduced introduces introducing
investigate issue issues just key known lack largely lead leading leads leverage leverages leveraging like limitation
limitations made main mainly make makes making merely method methods named need needs new notable notably novel now
number numerous observe obtain obtained offer offering offers one org outperform outperforming outperforms overall
overcome paper particular particularly pave paves paving perform popular possible potential powerful present presented
presents previous previously primarily promising propose proposed proposes provide provided provides providing rather
recent recently remain remains remarkable report require requires requiring respectively result resulting results
reveal reveals show showcase showcasing showing shown shows significant significantly simply specifically studies study
substantial substantially success successfully suffer suggest superior superiority surpasses surprisingly tackle take
termed three two typically understand unlike use used uses using usually utilize utilizes utilizing validate variety
way ways wide widely work works www yields
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
_EMPTY_WORDS = FUNCTION_WORDS | frozenset(_STOCK_WORDS.split())


def checked(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise KgError(f"The text is longer than the limit of {LONGEST_TEXT:,} characters.")
    if not _WORD.search(text):
        raise KgError("The text has no words to look for.")
    return text


def words(text: str) -> list[str]:
    """
    >>> words('Zélia\\'s "low-rank" NEAR(x*)')
    ['zelia', 's', 'low', 'rank', 'near', 'x']
    """
    return _WORD.findall(unaccent(text))


def is_telling(word: str) -> bool:
    """Whether a word can say what a paper is about."""
    return word not in _EMPTY_WORDS and not word.isdigit() and (len(word) > 1 or not word.isascii())


def phrase(parts: Iterable[str]) -> str:
    """An FTS5 query for these `words` in a row."""
    return '"' + " ".join(parts) + '"'
