import json
import shutil

import pytest
from typer.testing import CliRunner

import kg
from kg.cli.app import app

PAPERS = [
    ("Adapting", 2021, "We fine-tune large language models with LoRA."),
    ("Wide", 2023, "We propose WideLoRA, a new method. WideLoRA outperforms LoRA."),
    ("Zor", 2024, "We propose ZorNet, a new method. ZorNet is a simple extension of WideLoRA."),
    ("Deep", 2022, "We propose DeepLoRA, a new method. DeepLoRA is fast."),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lineage")
    rows = [
        {"title": title, "year": year, "abstract": text, "authors": [f"Mira {title}"]} for title, year, text in PAPERS
    ]
    (folder / "papers.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return kg.build(folder / "papers.jsonl", folder / "g.kg", jobs=1)


@pytest.fixture
def own(graph, tmp_path):
    return kg.open(shutil.copytree(graph.path, tmp_path / "g.kg"))


def descendants(rows):
    return [(row.depth, row.name, row.year, row.paper, row.basis) for row in rows if row.direction == "descendant"]


def test_descendants_form_a_tree_by_year_and_a_missing_origin_is_said(graph):
    rows = graph.lineage("LoRA")
    assert descendants(rows) == [
        (1, "DeepLoRA", 2022, "Deep", "name"),
        (1, "WideLoRA", 2023, "Wide", "name"),
        (2, "ZorNet", 2024, "Zor", "text"),
    ]
    assert (rows[0].introduced, rows[0].year, rows[0].paper) == (False, 2021, None)
    assert "No paper of this graph introduces LoRA" in rows.notes[0]


def test_bases_lead_upwards_with_the_claim(graph):
    [wide, lora, family] = [row for row in graph.lineage("ZorNet") if row.direction == "base"]
    assert (wide.name, wide.claimed_by, wide.sentence) == (
        "WideLoRA",
        "Zor",
        "ZorNet is a simple extension of WideLoRA.",
    )
    assert (lora.name, lora.parent) == ("LoRA", "WideLoRA")
    assert (family.name, family.basis) == ("parameter-efficient fine-tuning", "family")


def test_a_cut_tree_says_so_and_filters_choose_the_claims(graph):
    rows = graph.lineage("LoRA", depth=1, top=1)
    assert [row.name for row in rows if row.direction == "descendant"] == ["WideLoRA"]
    assert any("Left out: 2 links" in note for note in rows.notes)
    assert [name for _, name, *_ in descendants(graph.lineage("LoRA", year=2022))] == ["DeepLoRA"]


def test_the_command_draws_the_tree(graph):
    lines = CliRunner().invoke(app, ["lineage", "LoRA", "-g", str(graph.path)]).stdout.splitlines()
    assert lines[-3:] == [
        " 2022 ├─ DeepLoRA · by its name · Mira Deep: Deep",
        " 2023 └─ WideLoRA · by its name · Mira Wide: Wide",
        " 2024    └─ ZorNet · Mira Zor: Zor",
    ]


def test_a_claim_is_a_node_of_its_paper_and_a_named_variant_is_under_its_base(graph):
    [claim] = graph.query("""SELECT ?title ?winner ?loser ?sentence { ?paper rdfs:label ?title ; kg:claim [
        rdf:subject/rdfs:label ?winner ; rdf:predicate kg:outperforms ; rdf:object/rdfs:label ?loser ;
        kg:sentence ?sentence ] }""")
    assert list(claim.values()) == ["Wide", "WideLoRA", "LoRA", "WideLoRA outperforms LoRA."]
    assert {row.name for row in graph.show("LoRA").narrower} == {"DeepLoRA", "WideLoRA"}


def test_who_introduced_says_when_nobody_here_did(graph):
    assert "No paper of this graph introduces" in graph.query("who-introduced", {"method": "LoRA"}).notes[0]
    assert graph.query("who-introduced", {"method": "ZorNet"}).notes == ()


def test_a_corrected_role_replaces_the_proposer_and_outlasts_a_rebuild(own):
    own.set_role("LoRA", "proposed", "Deep")  # which does not even name it
    own.set_role("LoRA", "proposed", "Adapting")
    own.set_role("LoRA", "none", "Wide")
    own.add()
    assert [(row.name, row.role) for row in own.show("LoRA").papers] == [("Adapting", "proposed")]
    assert own.query("who-beats-whom") == []


def test_claims_are_added_and_removed_and_the_later_correction_holds(own):
    own.set_claim("DeepLoRA", "builds-on", "LoRA", holds=False)
    own.set_claim("DeepLoRA", "builds-on", "ZorNet")
    assert descendants(own.lineage("LoRA"))[-1] == (3, "DeepLoRA", 2022, "Deep", "user")
    own.set_claim("DeepLoRA", "builds-on", "ZorNet", holds=False)
    assert "DeepLoRA" not in [row.name for row in own.lineage("LoRA")]
    own.set_claim("DeepLoRA", "builds-on", "LoRA")
    assert "DeepLoRA" in [row.name for row in own.lineage("LoRA")]


@pytest.mark.parametrize(
    ("correct", "message"),
    [
        (lambda graph: graph.set_role("LoRA", "invented", "Deep"), "not one of the roles"),
        (lambda graph: graph.set_claim("LoRA", "outperforms", "ZorNet"), "with --paper"),
        (lambda graph: graph.set_claim("ZorNet", "outperforms", "LoRA", holds=False), "No paper claims"),
        (lambda graph: graph.set_claim("LoRA", "builds-on", "low-rank adaptation"), "one method"),
    ],
)
def test_a_correction_that_cannot_hold_is_refused(graph, correct, message):
    with pytest.raises(kg.KgError, match=message):
        correct(graph)


def test_a_reading_list_names_the_foundations_that_it_lacks(make_graph):
    papers = [
        {"title": f"{name}: Tuning Ferns", "year": 2024, "abstract": f"We propose {name}, a variant of LoRA."}
        for name in ("WugTune", "ZorTune")
    ]
    assert any("origins of LoRA (2 build on it)" in note for note in make_graph(papers).reading_list().notes)
