"""Draws terms from titles and abstracts, for papers that have no keywords.

A term is a phrase of two to four words that often stands whole between function words or punctuation, as in RAKE
(Rose et al., 2010), or a word that titles use so. A paper gets those that weigh most by tf-idf.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from pathlib import Path

from kg.entities.keywords.folding import keyword_key
from kg.entities.spellings import singular
from kg.markup import clean
from kg.records import MergedPaper

TERMS_A_PAPER = 6
_LONGEST = 4
_TITLE_WEIGHT = 3
_FEW_PAPERS = 300
_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|\S")
_ACRONYM = re.compile(r"[A-Z\d]{2,6}s?")
_PARTICIPLE = re.compile(r".{3,}(?:[^e]ed|ly)")
_NO_NOUN = re.compile(r".{3,}(?:able|ible|ical|ional|ous|less|ful|wise|ic|-free|-art|-world|-scale|-level|-time)")

Phrase = tuple[str, ...]


def text_terms(papers: Sequence[MergedPaper], but: Container[str]) -> Iterator[tuple[str, str]]:
    """Each paper's id with each of its terms. All the papers teach which phrases are terms."""
    titles = [_runs(paper.title) for paper in papers]
    texts = [_runs(paper.abstract) for paper in papers]
    vocabulary = _vocabulary(titles, texts)
    counts = [_found(title * _TITLE_WEIGHT + text, vocabulary) for title, text in zip(titles, texts, strict=True)]
    spread = Counter(term for found in counts for term in found)
    for paper, found in zip(papers, counts, strict=True):
        if paper.id not in but:
            weights = {
                term: (1 + math.log(count)) * math.log(1 + len(papers) / spread[term]) ** 0.5 * (1 + (" " in term))
                for term, count in found.items()
                if " " in term or count >= _TITLE_WEIGHT
            }
            yield from ((paper.id, term) for term in sorted(weights, key=lambda t: (-weights[t], t))[:TERMS_A_PAPER])


@cache
def _words(section: str) -> frozenset[str]:
    text = Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8")
    lines = text.partition(f"[{section}]")[2].partition("\n[")[0].splitlines()
    return frozenset(singular(word) for line in lines if not line.startswith("#") for word in line.split())


@cache
def _ends_a_run(token: str) -> bool:
    word = token.lower()
    is_number = not any(map(str.isalpha, word))
    return len(word) < 2 or is_number or word.endswith(("ly", "'s", "’s")) or singular(word) in _words("breaks")


def _runs(text: str) -> list[Phrase]:
    """The stretches of words between function words and punctuation."""
    runs: list[Phrase] = []
    run: list[str] = []
    keeps_acronyms = not text.isupper()
    for token in (*_TOKEN.findall(clean(text)), "."):
        if not _ends_a_run(token):
            run.append(token if keeps_acronyms and _ACRONYM.fullmatch(token) else token.lower())
        elif run:
            runs.append(tuple(run))
            run = []
    return runs


def _vocabulary(titles: Sequence[list[Phrase]], texts: Sequence[list[Phrase]]) -> dict[Phrase, str]:
    """Each spelling of a term, with the commonest."""
    least = max(2, round(math.log10(len(titles) or 1)))
    spellings: defaultdict[str, Counter[Phrase]] = defaultdict(Counter)
    whole = Counter(
        run
        for title, text in zip(titles, texts, strict=True)
        # Among few papers, a phrase that one of them repeats is a term too.
        for run in (list if len(titles) < _FEW_PAPERS else set)([*title, *(run for run in text if len(run) > 1)])
    )
    for run, papers in whole.items():
        if len(run) <= _LONGEST and _is_term(run):
            spellings[keyword_key(" ".join(run))][run] = papers
    return {
        run: " ".join(min(runs, key=lambda each: (-runs[each], each)))
        for runs in spellings.values()
        if runs.total() >= least
        for run in runs
    }


def _is_term(run: Phrase) -> bool:
    if _PARTICIPLE.fullmatch(run[-1]) or _NO_NOUN.fullmatch(run[-1]):
        return False
    if len(run) == 1 and (len(run[0]) < 3 or run[0].endswith(("ing", "al", "ive"))):
        return False
    return not all(singular(word.lower()) in _words("general") for word in run)


def _found(runs: Sequence[Phrase], vocabulary: dict[Phrase, str]) -> Counter[str]:
    """The terms in these runs, the longest first, from the end, where a phrase has its noun."""
    found: Counter[str] = Counter()
    for run in runs:
        end = len(run)
        while end:
            start = next((at for at in range(max(0, end - _LONGEST), end) if run[at:end] in vocabulary), None)
            if start is not None:
                found[vocabulary[run[start:end]]] += 1
            end = end - 1 if start is None else start
    return found
