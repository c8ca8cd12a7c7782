"""The single pass over a paper's title and abstract, which finds its methods, data sets and tasks."""

from collections.abc import Sequence
from functools import lru_cache

from kg import markup
from kg.corrections import LexiconEntry, MethodEntry
from kg.entities.context.datasets import find_datasets
from kg.entities.context.lexicons import load_terms
from kg.entities.context.tasks import find_tasks
from kg.entities.methods.claims import with_claims
from kg.entities.methods.decision import Judge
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


def passage_of(source: str, *, is_title: bool = False) -> Passage:
    return Passage(markup.clean(source)[:_LONGEST_TEXT] or " ", is_title, stressed_phrases(source))


def read(texts: Sequence[tuple[str, str]], entries: Sequence[LexiconEntry]) -> list[str]:
    """What each (title, abstract) pair says, encoded."""
    judge = load_judge(tuple(entry for entry in entries if isinstance(entry, MethodEntry)))
    count = len(texts)
    passages = [passage_of(title, is_title=True) for title, _ in texts] + [passage_of(text) for _, text in texts]
    candidates = list(map(judge.finder, passages))
    methods = [[verdict.finding for verdict in verdicts] for verdicts in judge(passages, candidates)]
    datasets = [find_datasets(*case, load_terms("dataset", entries)) for case in zip(passages, candidates, strict=True)]
    tasks = [find_tasks(passage, load_terms("task", entries)) for passage in passages]
    found = []
    for title, (_, source) in enumerate(texts):
        abstract = count + title
        own = methods[title]
        if source.strip():
            own = with_claims(passages[abstract].text, _combined(own, methods[abstract], judge.lexicon))
        found.append(with_context(encode(own), datasets[abstract] + datasets[title], tasks[abstract] + tasks[title]))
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
