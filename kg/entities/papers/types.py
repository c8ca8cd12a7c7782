"""The type of a paper, from the many words that sources have for it."""

import re
from collections.abc import Iterable
from functools import lru_cache

# The first that fits is the type, so the specific come before the general: PubMed calls a review an article too.
# Each ends with its codes in RIS.
_WORDINGS = {
    "retraction notice": r"retraction|withdrawal notice",
    "correction": r"errat(?:um|a)|correction|corrigendum",
    "book review": r"(?:book|software|film|database|exhibit) ?review|review-book",
    "peer review": r"peer[ -]?review$",
    "meeting abstract": r"(?:meeting|conference) ?abstract|^abst$",
    "editorial": r"editorial",
    "letter": r"\bletter|\bcomment\b",
    "review": r"(?<!conference )(?<!conference; )\breview\b|meta-? ?analysis|short survey",
    "conference paper": r"conference|proceeding|congress|paper-conference|^c(?:onf|paper)$|会议",
    "chapter": r"chapter|book[ -]?(?:section|part)|in ?collection|inbook|^e?chap$",
    "thesis": r"thesis|dissertation|^thes$|硕士|博士",
    "dataset": r"data ?set|^data$",
    "software": r"software|computer ?program|^comp$",
    "patent": r"patent|^pat$",
    "article": r"^(?!.*newspaper).*(?:journal|article|magazine)|data paper|case ?report|^e?jour$|^jfull$|期刊",
    "preprint": r"preprint|posted-content|informal|working ?paper",
    "report": r"report|^rprt$",
    "book": r"\b(?:mv)?books?\b|monograph|^e(?:d)?book$",
}
_PATTERNS = {name: re.compile(pattern, re.I) for name, pattern in _WORDINGS.items()}
TYPES = (*_WORDINGS, "other")
_SAYS_NOTHING = re.compile(r"misc|gen|generic|document|unknown|withdrawn|retracted(?: publication)?|", re.I)


@lru_cache(maxsize=4096)
def type_of(wording: str) -> str:
    """
    >>> type_of("Journal Article; Review"), type_of("inproceedings"), type_of("Poem"), type_of("misc")
    ('review', 'conference paper', 'other', '')
    """
    if _SAYS_NOTHING.fullmatch(wording):
        return ""
    return next((name for name, pattern in _PATTERNS.items() if pattern.search(wording)), "other")


def most_specific(wordings: Iterable[str], *, is_preprint: bool) -> str:
    """BibTeX and others call a preprint an article."""
    found = min(filter(None, map(type_of, wordings)), key=TYPES.index, default="")
    return "preprint" if is_preprint and found == "article" else found
