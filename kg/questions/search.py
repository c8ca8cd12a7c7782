"""Ranked full-text search."""

import re
from itertools import accumulate, pairwise, product

from kg.questions.meanings import CANDIDATES, Meanings
from kg.questions.text_index import TextIndex
from kg.selection import Selection
from kg.selection.words import FUNCTION_WORDS, checked, phrase, words
from kg.store.embeddings import model_of
from kg.table import Row, Table
from kg.text import counted, fold, printable

COLUMNS = ("rank", "iri", "name", "score", "year", "venue", "authors", "excerpt", "matched", "source")

_MOST_TERMS = 32
_TERM = re.compile(r'["“]([^"“”]*)["”]|([^\s"“”]+)')
_EXACT = re.compile(r'["“”]|\sOR\s')  # asks for these very words
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")

Term = tuple[str, ...]


def search(selection: Selection, text: str, top: int | None) -> Table:
    """The papers that have every term or, if none has, those that have some. With embeddings, near ones follow."""
    groups = _groups(checked(text))
    if not selection.size:
        return Table(COLUMNS, notes=[selection.why_empty()])
    notes = []
    if sum(map(len, groups)) > _MOST_TERMS:
        starts = accumulate(map(len, groups), initial=0)
        groups = [group[: _MOST_TERMS - at] for group, at in zip(groups, starts, strict=False) if at < _MOST_TERMS]
        notes.append(f"Only the first {_MOST_TERMS} words were used. `kg similar --text` takes a whole abstract.")
    index, each = TextIndex(selection), [phrase(term) for group in groups for term in group]
    # These add to the score of a paper that has neighbouring terms side by side, and let no other paper in.
    pairs = [phrase(first + second) for left, right in pairwise(groups) for first, second in product(left, right)]
    needed = [" OR ".join(map(phrase, group)) for group in groups]
    query = " AND ".join(f"({group})" for group in needed)
    total = complete = index.count(query)
    if complete:
        query = f"({query}) AND ({' OR '.join([*each, *pairs])})"
    else:
        query = " OR ".join([*each, *pairs])
        total = index.count(query)
        if total:
            absent = [group.replace('" OR "', '" or "') for group in needed if not index.count(group)]
            lacking = f"No paper has {' or '.join(absent)}" if absent else "No paper has all of these words"
            notes.append(f"{lacking}, so these have only some of the words.")
    meanings = None
    if model_of(selection.catalog) and not (_EXACT.search(text) or _UNSPACED_SCRIPT.search(text)):
        meanings = Meanings.of(selection, printable(text), notes)
    scores = by_words = index.best(query, top and (max(top, CANDIDATES) if meanings else top))
    if meanings:
        scores = meanings.combined(scores, bool(complete), top)
    scores = _led_by_named(selection, scores, text)
    if _UNSPACED_SCRIPT.search(text):
        inside = _containing(selection, printable(text).strip())
        total = len(inside.keys() | index.best(query, None).keys())
        scores |= {paper: 0.0 for paper in inside if paper not in scores}
    best = dict(list(scores.items())[:top])
    rows = _rows(selection, index, best, " OR ".join(each))
    if not best or (meanings and not total):
        notes.append(f"No paper{selection.with_filters} has {' or '.join(each)}.")
    elif total > len(best):
        notes.append(f"The best {len(best):,} of {counted(total, 'paper')}. --top shows more.")
    if meanings:
        matching = by_words.keys() | index.matching(query, [paper for paper in best if paper not in by_words])
        return meanings.explained(Table(COLUMNS, rows, notes), list(best), matching)
    return Table(COLUMNS, rows, notes)


def _groups(text: str) -> list[list[Term]]:
    """What a paper must have: one term of each group. A term is a word, or a phrase that is quoted or hyphenated.

    Function words count only if there is nothing else.

    >>> _groups('the "state of the art" in low-rank RL OR control')
    [[('state', 'of', 'the', 'art')], [('low', 'rank')], [('rl',), ('control',)]]
    """
    found = [(tuple(words(quoted or bare)), quoted, bare) for quoted, bare in _TERM.findall(text)]
    every: list[list[Term]] = []
    telling: list[list[Term]] = []
    is_joined = False
    for term, quoted, bare in (each for each in found if each[0]):
        if bare == "OR" and every:
            is_joined = True
            continue
        if is_joined:
            every[-1].append(term)
        else:
            every.append([term])
        if (quoted or is_joined or " ".join(term) not in FUNCTION_WORDS) and every[-1] not in telling:
            telling.append(every[-1])
        is_joined = False
    return telling or every or [[("",)]]


def _led_by_named(selection: Selection, scores: dict[int, float], text: str) -> dict[int, float]:
    """The best matches, led by a paper with the text as its title, title before a colon, DOI, id or proposal."""
    sql = f"""SELECT n FROM papers WHERE {selection.allows("n")} AND n IN (
        SELECT node FROM names WHERE folded = ?1
        UNION SELECT node FROM names JOIN nodes ON n = node
            WHERE folded > ?1 AND folded < ?1 || '!' AND instr(lower(name), lower(?2) || ':') = 1
        UNION SELECT MIN(paper) FROM names CROSS JOIN edges ON relation = 'mentions' AND target = node
            WHERE folded = ?1 AND role = 'proposed' GROUP BY node HAVING COUNT(*) = 1
    ) ORDER BY n"""
    named = selection.catalog.column(sql, fold(printable(text)), printable(text).strip())
    highest = max(scores.values(), default=0.0)
    return dict.fromkeys(named, highest) | {paper: score for paper, score in scores.items() if paper not in named}


def _containing(selection: Selection, text: str) -> dict[int, None]:
    """The index cannot tell words apart in a script without spaces, so titles and abstracts are read through."""
    sql = f"""SELECT n FROM texts JOIN nodes USING (n)
        WHERE (instr(label, ?1) OR instr(COALESCE(cleaned, abstract), ?1) OR instr(attributes, ?1) OR n IN (
            SELECT paper FROM edges WHERE relation = 'creator' AND instr(attributes, ?1)
        )) AND {selection.allows("n")} ORDER BY instr(label, ?1) = 0, n"""
    return dict.fromkeys(selection.catalog.column(sql, text))


def _rows(selection: Selection, index: TextIndex, scores: dict[int, float], query: str) -> list[Row]:
    papers = selection.catalog.papers(list(scores))
    passages = index.excerpts(query, [paper.text for paper in papers])
    labels = index.excerpts(query, [paper.label for paper in papers])
    rows = []
    for place, (paper, score) in enumerate(zip(papers, scores.values(), strict=True)):
        excerpt, matched = passages[place]
        row = selection.citation(paper) | {"rank": place + 1, "score": float(f"{score:.4g}"), "excerpt": excerpt}
        row["matched"] = list(dict.fromkeys([*labels[place][1], *matched]))
        rows.append(Row({column: row[column] for column in COLUMNS}))
    return rows
