"""What one title and abstract say of data sets, tasks and code."""

import pytest

from kg.entities.context.code_links import code_links
from kg.entities.context.lexicons import FILES, load_terms
from kg.entities.methods.extraction import extract
from kg.entities.methods.findings import ACCEPTED, decode_context
from kg.entities.methods.lexicon import read_lexicon
from kg.entities.methods.names import name_key
from tests.entities.methods.support import findings


def datasets(abstract, title=""):
    found = decode_context(extract([(title, abstract)])[0])[0]
    return {finding.name: finding.role for finding in found if finding.confidence >= ACCEPTED}


def tasks(abstract, title=""):
    return [finding.name for finding in decode_context(extract([(title, abstract)])[0])[1]]


@pytest.mark.parametrize(
    ("abstract", "names"),
    [
        ("We evaluate our model on GLUE and SQuAD.", ["GLUE", "SQuAD"]),
        ("Experiments on CIFAR-10, CIFAR-100 and SVHN show gains.", ["CIFAR-10", "CIFAR-100", "SVHN"]),
        ("Experiments on CIFAR-10/100 show gains.", ["CIFAR-10", "CIFAR-100"]),
        ("Experiments on the WugText and Blicket-5K datasets show gains.", ["WugText", "Blicket-5K"]),
        ("We start from an ImageNet-pretrained model.", ["ImageNet"]),
        ("Our model reaches a low error on PASCAL VOC 2012.", ["PASCAL VOC 2012"]),
        ("Our model glues a spider to a replica, and does the math.", []),
        ("We train a model for mixture proportion estimation (MPE).", []),
        ("Multiple experiments on benchmarks show gains.", []),
        ("We report BLEU and FID on a GPU.", []),
    ],
)
def test_data_sets_that_are_used(abstract, names):
    assert datasets(abstract) == dict.fromkeys(names, "mentioned")


@pytest.mark.parametrize(
    ("abstract", "role"),
    [
        ("We introduce WugBench, a new benchmark of 900 riddles.", "proposed"),
        ("We construct a dataset called WugBench, which has 900 riddles.", "proposed"),
        ("We create a dataset, WugBench, to study riddles.", "proposed"),
        ("We create WugBench, a high-quality (as judged by experts) and large dataset of riddles.", "proposed"),
        ("We evaluate on WugBench, a benchmark of 900 riddles.", "mentioned"),
        ("Recent work introduced WugBench, a new benchmark of 900 riddles.", "mentioned"),
    ],
)
def test_who_introduces_a_data_set(abstract, role):
    assert datasets(abstract) == {"WugBench": role}
    assert "WugBench" not in findings(abstract)


def test_a_method_named_after_a_data_set_is_no_data_set():
    abstract = "We propose COCO-Wug, a new pre-training method. COCO-Wug outperforms BERT."
    assert (datasets(abstract), findings(abstract)["COCO-Wug"].role) == ({}, "proposed")


@pytest.mark.parametrize(
    ("abstract", "names"),
    [
        ("We study neural machine translation, and propose a model for it.", ["machine translation"]),
        ("We propose a method for open-vocabulary object detection.", ["open-vocabulary object detection"]),
        ("Out-of-distribution (OOD) detection is hard. We propose a score for it.", ["out-of-distribution detection"]),
        (
            "Birdsong Dialect Recognition (BDR) aims to tell where a bird is from. We propose a model for BDR.",
            ["birdsong dialect recognition"],
        ),
        ("We prove a bound on the loss of wide networks.", []),
    ],
)
def test_tasks(abstract, names):
    assert tasks(abstract) == names


def test_an_opening_example_is_no_task_of_the_paper():
    abstract = (
        "Graphs are common in many applications, such as drug discovery, fraud detection and social networks. "
        "We propose a new layer for graph networks. Experiments on node classification benchmarks show gains."
    )
    assert tasks(abstract) == ["node classification"]


def test_a_title_names_its_task_but_advice_is_no_recommendation_task():
    assert tasks("", "Wugs for Video Object Segmentation") == ["video object segmentation"]
    assert tasks("", "Recommendations for Nurses") == []
    assert tasks("", "Navigation Menus for Nurses") == []


@pytest.mark.parametrize(
    ("abstract", "links"),
    [
        (r"Code is at \url{https://github.com/tarn/wug\_net}.", ["https://github.com/tarn/wug_net"]),
        ("See [our code](https://example.org/wug).", ["https://example.org/wug"]),
        ("Videos are at https://example.org/wug.", []),
        ("We use the parser at https://github.com/velk/parser.", []),
        ("Code: github.com/tarn/wug (soon).", ["https://github.com/tarn/wug"]),
    ],
)
def test_code_links(abstract, links):
    assert code_links(abstract) == links


@pytest.mark.parametrize("kind", FILES)
def test_each_spelling_of_a_bundled_lexicon_finds_its_own_entry_and_each_family_is_listed(kind):
    entries, terms = read_lexicon(FILES[kind]), load_terms(kind)
    assert len({name_key(entry.name) for entry in entries}) == len(entries)
    for entry in entries:
        assert {terms.lookup(spelling) for spelling in (entry.name, *entry.aliases)} == {entry.name}
        assert set(entry.broader) <= terms.entries.keys()
