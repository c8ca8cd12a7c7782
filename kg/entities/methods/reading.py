"""The single pass over a paper's title and abstract, which finds its methods, data sets and tasks."""

from collections.abc import Sequence
from functools import lru_cache

from kg import markup
from kg.corrections import LexiconEntry, MethodEntry
from kg.entities.context.datasets import find_datasets
from kg.entities.context.lexicons import Terms, load_terms
from kg.entities.context.phrases import find_phrases
from kg.entities.context.tasks import find_tasks, load_task_model, task_chances, title_tasks
from kg.entities.methods.capitals import in_ordinary_case, is_in_capitals
from kg.entities.methods.claims import with_claims
from kg.entities.methods.decision import Judge, decide
from kg.entities.methods.findings import ACCEPTED, Finding, encode, with_context
from kg.entities.methods.lexicon import Lexicon, load_lexicon
from kg.entities.methods.model import load_model
from kg.entities.methods.names import is_distinctive, name_key
from kg.entities.methods.passage import Passage, stressed_phrases

# Room for any abstract. What follows in a longer text is not searched.
_LONGEST_TEXT = 20_000


@lru_cache(maxsize=4)
def load_judge(entries: tuple[MethodEntry, ...]) -> Judge:
    return Judge(load_model(), load_lexicon(entries))


def passage_of(source: str, *, is_title: bool = False, lexicon: Lexicon | None = None) -> Passage:
    text = markup.clean(source)[:_LONGEST_TEXT] or " "
    if is_in_capitals(text):
        text = in_ordinary_case(text, load_model().words, lexicon or load_lexicon(()))
    return Passage(text, is_title, stressed_phrases(source))


def read(texts: Sequence[tuple[str, str]], entries: Sequence[LexiconEntry]) -> list[str]:
    """What each (title, abstract) pair says, encoded."""
    judge = load_judge(tuple(entry for entry in entries if isinstance(entry, MethodEntry)))
    count = len(texts)
    passages = [passage_of(title, is_title=True, lexicon=judge.lexicon) for title, _ in texts]
    passages += [passage_of(text, lexicon=judge.lexicon) for _, text in texts]
    candidates = list(map(judge.finder, passages))
    chances, words = judge.chances(passages, candidates), judge.model.words
    verdicts = [decide(*case, words, judge.lexicon) for case in zip(passages, candidates, chances, strict=True)]
    methods = [[verdict.finding for verdict in own] for own in verdicts]
    terms = load_terms("dataset", entries)
    datasets = [
        find_datasets(passage, named, odds[:, 2:], own, terms, words)
        for passage, named, odds, own in zip(passages, candidates, chances, verdicts, strict=True)
    ]
    terms = load_terms("task", entries)
    abstracts = [(passages[n], find_phrases(passages[n], candidates[n], terms)) for n in range(count, 2 * count)]
    rated = zip(abstracts, task_chances(abstracts, load_task_model()), verdicts[count:], strict=True)
    tasks = [title_tasks(title, terms) for title in passages[:count]]
    tasks += [find_tasks(*case, odds, own, terms, words) for case, odds, own in rated]
    found = []
    for title, (_, source) in enumerate(texts):
        abstract = count + title
        own = methods[title]
        if source.strip():
            own = with_claims(passages[abstract].text, _combined(own, methods[abstract], judge.lexicon))
        data = _combined_datasets(datasets[title], datasets[abstract], own, load_terms("dataset", entries))
        found.append(with_context(encode(own), data, tasks[abstract] + tasks[title]))
    return found


def _combined(title: list[Finding], abstract: list[Finding], lexicon: Lexicon) -> list[Finding]:
    """The abstract has the say on its own names, except that a title such as "NAME: ..." can show the proposal."""
    findings = list(abstract)
    for ours in title:
        keys = set(map(name_key, ours.spellings))
        theirs = next((finding for finding in findings if keys.intersection(map(name_key, finding.spellings))), None)
        if theirs is None:
            is_only_proposal = ours.role == "proposed" and all(finding.role != "proposed" for finding in abstract)
            if lexicon.lookup(ours.name) or (is_only_proposal and " " not in ours.name and is_distinctive(ours.name)):
                findings.append(ours)
        elif ours.role == "proposed" and ours.confidence + theirs.confidence >= 2 * ACCEPTED:
            findings.remove(theirs)
            findings.insert(0, theirs._replace(role="proposed", confidence=max(ours.confidence, theirs.confidence)))
    return findings


def _combined_datasets(
    title: list[Finding], abstract: list[Finding], methods: list[Finding], terms: Terms
) -> list[Finding]:
    """Title Case hides which words are names, so a title adds only what is listed or introduced."""
    known = {
        name_key(text) for finding in abstract + methods if finding.confidence >= ACCEPTED for text in finding.spellings
    }
    added = [
        finding
        for finding in title
        if known.isdisjoint(map(name_key, finding.spellings))
        and (terms.lookup(finding.name) or (finding.role == "proposed" and " " not in finding.name))
    ]
    return abstract + added
