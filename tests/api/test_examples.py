"""Every public method documents its arguments, and has an example that gives what it shows."""

import doctest
import inspect
import shutil

import pytest

import kg
from kg import api
from kg.demo import LISTINGS

MEMBERS = {name: getattr(kg.KnowledgeGraph, name) for name in dir(kg.KnowledgeGraph) if not name.startswith("_")}
FUNCTIONS = {"build": kg.build, "open": kg.open} | {name: it for name, it in MEMBERS.items() if inspect.isfunction(it)}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_runs_and_each_argument_is_described(name, demo_graph, tmp_path, monkeypatch, services):
    text = inspect.getdoc(FUNCTIONS[name])
    described = text.partition("Args:")[2].partition(">>>")[0]
    for parameter in inspect.signature(FUNCTIONS[name]).parameters.keys() - {"self"}:
        assert f"{parameter}:" in described or f"{parameter}," in described

    monkeypatch.chdir(tmp_path)
    graph = kg.open(shutil.copytree(demo_graph.path, "papers.kg"))
    example = doctest.DocTestParser().get_doctest(
        text, {**vars(api), "graph": graph, "LISTINGS": LISTINGS}, name, "", 0
    )
    assert example.examples
    assert doctest.DocTestRunner().run(example).failed == 0
