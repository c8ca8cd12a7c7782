import pytest

from kg.entities.authors.features import PairFeatures
from kg.entities.authors.scoring import read_weights
from tests.entities.made_up import merged, papers_by
from training.authors.cases import Case, planted, with_initials
from training.authors.scoring import score

RARE = [f"{given} Luo" for given in ("Orvek", "Talmir", "Quessa", "Bruvan", "Ilvis", "Zorath", "Nimwe", "Pelgrin")]


def names(case):
    return {(paper.id, place): entry.name for paper in case.papers for place, entry in enumerate(paper.authors)}


def test_scores_count_pairs_of_labelled_entries():
    nodes = {("a", 0): 1, ("b", 0): 1, ("c", 0): 1, ("d", 0): 2, ("unlabelled", 0): 1}
    people = {("a", 0): "x", ("b", 0): "x", ("c", 0): "y", ("d", 0): "y"}
    assert score(nodes, people) == pytest.approx((1 / 3, 1 / 2, 0.4))


def test_initials_replace_given_names():
    case = with_initials(Case(merged(*papers_by("Mira K. Tarn, Mausam")).papers, {}))
    assert list(names(case).values()) == ["M. Tarn", "Mausam"]


def test_planted_people_take_a_common_name_from_its_real_bearer():
    papers = merged(*papers_by("Wei Wang, Oda Velk", *RARE, *RARE)).papers
    before = names(Case(papers, {}))
    tune, test = (planted(papers, half) for half in ("tune", "test"))
    for case in (tune, test):
        assert case.people
        assert {place for place, name in names(case).items() if name == "Wei Wang"} == set(case.people)
        assert all(before[place].lower() == person for place, person in case.people.items())
    assert set(tune.people.values()).isdisjoint(test.people.values())


def test_a_trial_keeps_each_weighed_pair_with_its_answer(library):
    library("sklearn")
    from training.authors.fit import Trial

    papers = merged(*papers_by("Wei Wang, Oda Velk", "Wei Wang, Oda Velk", "Wei Wang, Mira Tarn")).papers
    trial = Trial(Case(papers, {(paper.id, 0): paper.authors[1].name for paper in papers}))
    blind = PairFeatures._make([0] * len(PairFeatures._fields))
    assert trial.run({"full": blind}).recall == 0
    assert {(example.evidence.overlap > 0, example.is_same) for example in trial.examples} == {
        (True, True),
        (False, False),
    }
    assert trial.run(read_weights()).recall == 1
