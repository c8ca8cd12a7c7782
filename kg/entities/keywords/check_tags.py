"""The tags that MEDLINE and Embase put on nearly every record. They say who was studied, not what about."""

from collections.abc import Sequence

from kg.entities.keywords.folding import keyword_key
from kg.records import Term


def _keys(listed: str) -> frozenset[str]:
    return frozenset(keyword_key(tag) for tag in listed.split(";"))


# Only an indexer writes these. Without one, "adolescent" or "pregnancy" is the paper's subject.
_SIGNS_OF_INDEXING = _keys("humans; animals; nonhuman; male; female; article; priority journal")
_CHECK_TAGS = _SIGNS_OF_INDEXING | _keys(
    """adolescent; adult; young adult; middle aged; aged; aged, 80 and over; very elderly; child; child, preschool;
    preschool child; school child; infant; infant, newborn; newborn; pregnancy; cats; cattle; chick embryo; cricetinae;
    dogs; guinea pigs; mice; rabbits; rats; history, ancient; history, medieval; history, 15th century;
    history, 16th century; history, 17th century; history, 18th century; history, 19th century; history, 20th century;
    history, 21st century; review; letter; note; editorial; short survey; conference paper; conference abstract;
    journal article; case report; clinical article; major clinical study; controlled study; comparative study;
    human cell; human tissue; human experiment; normal human; animal cell; animal tissue; animal experiment;
    animal model; unclassified drug"""
)


def without_check_tags(terms: Sequence[Term]) -> list[Term]:
    indexed = {term.kind for term in terms if keyword_key(term.text) in _SIGNS_OF_INDEXING}
    return [term for term in terms if term.kind not in indexed or keyword_key(term.text) not in _CHECK_TAGS]
