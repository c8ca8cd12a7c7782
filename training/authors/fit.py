"""Rewrites kg/entities/authors/weights.json: `python -m training.authors.fit`.

The pairs that are weighed depend on the weights, so each round resolves the cases with the last round's weights,
and fits a logistic regression to the pairs of all rounds so far. The `test` halves take no part.
"""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sklearn.linear_model import LogisticRegression

from kg.corrections import Corrections
from kg.entities.authors import find_people
from kg.entities.authors.certain import Corrected
from kg.entities.authors.entries import Entry, read_entries
from kg.entities.authors.evidence import Evidence
from kg.entities.authors.odds import Judge, Verdict
from kg.entities.authors.people import Person
from kg.entities.authors.weights import FILE, SET_BY_JUDGEMENT, Form, completed
from kg.entities.names.variants import Variation
from training.authors.cases import Case, Place, planted, profiled, read_papers, with_initials
from training.authors.scoring import Scores, score
from training.data import DATA

_ROUNDS = 3
_PLANTINGS = 3
_FITTED = [field for field in Evidence._fields if field not in SET_BY_JUDGEMENT]
# A start that owes nothing to an earlier fit: the prior odds, and shared coauthors.
_START = dict.fromkeys(_FITTED, 0.0) | {"rarity": 1.0, "coauthors": 2.0}


class Example(NamedTuple):
    form: Form
    evidence: Evidence
    is_same: bool
    stake: float


class Trial(Judge):
    """A judge of one case, who keeps each pair that it weighs with the true answer."""

    def __init__(self, case: Case) -> None:
        self._case = case
        entries = read_entries(case.papers)
        super().__init__(case.papers, entries)
        self._labelled = [entry for entry in entries if self._place(entry) in case.people]
        self.examples: list[Example] = []

    def run(self, weights: dict[Form, Evidence]) -> Scores:
        self.weights = weights
        inferred, _ = find_people(self._labelled, Corrected(self._case.papers, self._labelled, Corrections()), self)
        nodes = {self._place(entry): person for person in inferred.people for entry in person.entries}
        return score(nodes, self._case.people)

    def weigh(self, one: Person, other: Person) -> Verdict | None:
        verdict = super().weigh(one, other)
        if verdict and verdict.variation in (Variation.SAME, Variation.INITIALS) and not verdict.lacks_support:
            ours, theirs = self._true_people(one), self._true_people(other)
            pairs = ours.total() * theirs.total()
            same = sum(count * theirs[person] for person, count in ours.items())
            self.examples.append(Example(verdict.form, verdict.evidence, 2 * same > pairs, math.sqrt(pairs)))
        return verdict

    def _true_people(self, person: Person) -> Counter[str]:
        return Counter(self._case.people[self._place(entry)] for entry in person.entries)

    def _place(self, entry: Entry) -> Place:
        return self._case.papers[entry.paper].id, entry.position


def _cases() -> Iterator[tuple[Form, str, Case]]:
    """From one conference to a whole field, each with the form of name whose weights it teaches."""
    tune = profiled(DATA)["tune"]
    yield "full", "profiles", tune
    for venue, year in sorted({(paper.venue, paper.year) for paper in tune.papers}):
        papers = [paper for paper in tune.papers if (paper.venue, paper.year) == (venue, year)]
        yield "full", f"{venue} {year}", Case(papers, tune.people)
    yield "initials", "all initials", with_initials(tune)
    yield "initials", "some initials", with_initials(tune, every=3)
    anthology = read_papers(DATA / "corpora" / "acl-anthology.jsonl.xz")
    for seed in range(_PLANTINGS):
        yield "full", f"planted {seed}", planted(anthology, "tune", seed)


def _regression(trials: Iterable[Trial], form: Form) -> dict[str, float]:
    """A case counts by the root of its stakes, so that the largest does not settle the weights alone."""
    rows, answers, stakes = [], [], []
    for trial in trials:
        examples = [example for example in trial.examples if example.form == form]
        scale = 100 / math.sqrt(sum(example.stake for example in examples))
        rows += [[getattr(example.evidence, field) for field in _FITTED] for example in examples]
        answers += [example.is_same for example in examples]
        stakes += [example.stake * scale for example in examples]
    fitted = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(rows, answers, stakes)
    return dict(zip(_FITTED, fitted.coef_[0].round(2).tolist(), strict=True))


def main() -> None:
    trials: dict[Form, dict[str, Trial]] = {"full": {}, "initials": {}}
    for form, name, case in _cases():
        trials[form][name] = Trial(case)
    fitted = dict.fromkeys(trials, _START)
    for _ in range(_ROUNDS):
        for trial in (trials["full"] | trials["initials"]).values():
            trial.run(completed(fitted))
        fitted = {form: _regression(of_form.values(), form) for form, of_form in trials.items()}
    FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
    for name, trial in (trials["full"] | trials["initials"]).items():
        print(f"{name:16} {trial.run(completed(fitted))}")


if __name__ == "__main__":
    main()
