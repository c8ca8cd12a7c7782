"""An entry has only those texts read again that it can affect, and the graph is that of a fresh build."""

import shutil

import pytest

import kg
from kg.corrections import DatasetEntry, MethodEntry, TaskEntry
from kg.entities.methods.affected import OwnEntries
from kg.entities.methods.extraction import extract, files_read

TEXTS = [
    r"We use \textbf{W}ug\textbf{N}et and sparse blickets.",
    "We compare WugNet7-Math, WUGbase and WugNet-7B with Wug Nets.",
    "We study the dax-value (DV) cache, and colour neighbours.",
    "We use low-rank adaptation, fine-tuning and a neural network on GLUE.",
    "We propose Fep Sampling (FS), a new method for machine translation.",
    "We compare BERT andWugNet as models.",
    "Nothing of the kind stands here.",
]


@pytest.mark.parametrize(
    "entry",
    [
        MethodEntry("WugNet", broader=("sparse blicket",)),
        MethodEntry("WUG"),
        MethodEntry("dax-value cache", ("colour neighbor",)),
        MethodEntry("LoRA", ("Fep Sampling",)),
        MethodEntry("neural network"),
        MethodEntry("FS", ("fep sampling",)),
        DatasetEntry("GLUE", ("sparse blickets",)),
        TaskEntry("dax-value cache", broader=("machine translation",)),
    ],
    ids=repr,
)
def test_a_text_that_is_passed_over_has_the_same_findings(entry):
    own = OwnEntries([entry])
    pairs = [("", text) for text in TEXTS]
    changed = [before != after for before, after in zip(extract(pairs), extract(pairs, [entry]), strict=True)]
    is_read = [bool(own.within(text)) for text in TEXTS]
    assert any(changed)
    assert all(read or not differs for read, differs in zip(is_read, changed, strict=True))
    assert not is_read[-1]


def test_adding_a_method_gives_the_turtle_of_a_fresh_build(make_graph, tmp_path):
    graph = make_graph([{"title": f"Paper {number}", "abstract": text} for number, text in enumerate(TEXTS)])
    assert graph.add_method("sparse blicket").extracted == 1
    assert graph.add_method("dax-value cache").extracted == 1
    graph.export(tmp_path / "changed.ttl")
    fresh = shutil.copytree(graph.path, tmp_path / "fresh.kg", ignore=shutil.ignore_patterns("cache", "generations"))
    again = kg.open(fresh)
    assert again.add().extracted == len(TEXTS)
    again.export(tmp_path / "fresh.ttl")
    assert (tmp_path / "changed.ttl").read_bytes() == (tmp_path / "fresh.ttl").read_bytes()


def test_the_caches_key_covers_what_extraction_reads_and_not_linking():
    names = {f"{file.parent.name}/{file.name}" for file in files_read()}
    assert {"methods/shapes.py", "methods/claims.py", "context/tasks.py", "data/tasks.npz"} <= names
    assert names.isdisjoint({"methods/linking.py", "methods/senses.py", "methods/nodes.py", "context/linking.py"})
