import numpy as np
import pytest

from kg.entities.methods.extraction import extract
from training.data import FIELD_LABELS, open_texts, read_labels
from training.evaluate import outcomes
from training.evaluate_context import held_out
from training.scoring import compare, linking_score, summary


def test_a_method_is_found_once_and_optional_ones_are_free():
    found = {"1": ["LLM"], "2": ["large language models"], "3": ["fine-tuning"], "4": ["MNIST"]}
    outcome = compare(found, [["LLMs", "Large Language Model"], ["SGD"]], [["finetuning"]])
    assert ([node for node, _ in outcome.right], outcome.wrong, outcome.missed) == (["1"], ["2", "4"], [["SGD"]])
    assert summary([outcome]) == "P 0.333  R 0.500  F1 0.400 (0.400 to 0.400)"


def test_linking_falls_when_one_method_has_two_nodes():
    one, two = (compare({node: ["SGD"]}, [["SGD"]], []) for node in "ab")
    assert linking_score([one, one]) == 1
    assert linking_score([one, two]) == pytest.approx(2 / 3)


def test_no_abstract_of_the_field_sets_is_among_the_training_labels():
    fields = {row.id for row in read_labels(FIELD_LABELS)}
    assert fields
    assert fields.isdisjoint(row.id for row in read_labels())


def test_exported_trees_agree_with_lightgbm(library):
    lightgbm = library("lightgbm")
    from training.learners import TREE_SETTINGS, fit_forest

    rows = np.random.default_rng(0).normal(size=(600, 5)).astype(np.float32)
    wanted = rows[:, 0] * rows[:, 1] > rows[:, 2]
    booster = lightgbm.train(TREE_SETTINGS, lightgbm.Dataset(rows, wanted), 20)
    forest = fit_forest(rows, wanted, np.ones(len(rows)), 20)
    assert forest.log_odds(rows) == pytest.approx(booster.predict(rows, raw_score=True), abs=1e-5)


@pytest.fixture(scope="module")
def texts(real_data):
    return open_texts(real_data)


def test_data_sets_and_tasks_keep_their_published_figures_on_held_out_abstracts(texts):
    results = held_out(texts)
    assert f1(results["data sets"]) >= 0.905
    assert f1(results["new data sets"]) >= 0.835
    assert f1(results["tasks"]) >= 0.745


def test_the_bundled_model_meets_its_targets_on_held_out_abstracts(texts):
    labels = [row for row in read_labels() if row.is_held_out]
    papers = [texts[row.id] for row in labels]
    every, proposed = outcomes(labels, papers, extract([("", text.abstract) for text in papers]))
    assert f1(every) >= 0.925
    assert f1(proposed) >= 0.91
    assert linking_score(every) >= 0.97


def f1(results):
    right = sum(len(result.right) for result in results)
    return 2 * right / (2 * right + sum(len(result.wrong) + len(result.missed) for result in results))
