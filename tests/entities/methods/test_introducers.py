import pytest

from tests.entities.methods.support import labels, link, node_of, paper

BIOLOGY = (
    "The metabolic pathway of the enzyme regulates glucose in the liver cells of patients, and the receptor protein "
    "controls inflammation of the tissue in chronic disease. "
)


def proposers(linked, name):
    """The papers that propose the method with this name that most papers mean."""
    uses = [(paper, mention) for paper, mentions in linked.mentions.items() for mention in mentions]
    named = [each.id for each in linked.methods.values() if name in (each.label, *each.aliases)]
    node = max(named, key=lambda node: sum(mention.method == node for _, mention in uses))
    return [paper for paper, mention in uses if mention.method == node and mention.role == "proposed"]


def users(name, year, count=4):
    text = f"We compare parsers that use {name} with those that use word2vec."
    return [paper(f"user{year}-{number}", text, year=year) for number in range(count)]


@pytest.mark.parametrize(
    ("name", "title", "abstract"),
    [
        ("GloVe", "GloVe: Global Vectors for Many Words", ""),
        ("XLM-R", "Learning Across Languages", "Our model, dubbed XLM-R, outperforms multilingual BERT."),
        ("mT5", "mT5: One Model for All Tongues", "In this paper, we introduce mT5, a multilingual variant of T5."),
        ("mBART", "Denoising in Many Languages", "We present mBART, a denoising auto-encoder for translation."),
        ("ULMFiT", "Tuning", "We propose Universal Language Model Fine-tuning (ULMFiT), a method for transfer."),
    ],
)
def test_the_introducing_paper_joins_the_node_of_those_that_use_the_method(name, title, abstract):
    linked = link(paper("origin", abstract, title, 2020), *users(name, 2020), *users(name, 2021))
    assert proposers(linked, name) == ["origin"]


@pytest.mark.parametrize(
    ("title", "abstract"),
    [
        ("Tagging", "We study three encoders, namely RoBERTa, ELMo and a CRF."),
        ("Tagging", "We propose a RoBERTa model for tagging, which is accurate."),
        ("Tagging", "We propose RoBERTa++, a faster tagger."),
        ("RoBERTa: A Dataset of Recipes", "We present RoBERTa, a dataset of recipes."),
    ],
)
def test_the_first_paper_to_use_a_method_does_not_introduce_it(title, abstract):
    assert proposers(link(paper("first", abstract, title, 2019), *users("RoBERTa", 2020)), "RoBERTa") == []


def test_nobody_introduces_a_method_that_was_in_use_years_before():
    late = paper("late", "We propose LoRA, a method for tuning.", "LoRA: Tuning", 2024)
    assert proposers(link(late, *users("LoRA", 2021)), "LoRA") == []


def test_an_older_thing_of_the_same_name_neither_blocks_the_origin_nor_joins_it():
    old = paper("old", "Our generator is compared with FlauBERT and word2vec.", year=1998)
    origin = paper("origin", "We introduce FlauBERT, a model for French.", "FlauBERT: A French Model", 2020)
    linked = link(old, origin, *users("FlauBERT", 2021))
    assert proposers(linked, "FlauBERT") == ["origin"]
    assert node_of(linked, "old", "FlauBERT") != node_of(linked, "origin", "FlauBERT")


def test_a_groups_later_paper_only_uses_its_method():
    text = "We present WugNet, a new architecture for parsing. WugNet is fast."
    linked = link(*(paper(str(year), text, year=year, author="Mira Tarn") for year in (2020, 2022)))
    assert proposers(linked, "WugNet") == ["2020"]


def test_two_spellings_of_one_years_idea_are_one_node_with_both_papers():
    linked = link(
        paper("a", "We propose quantization-aware wug adaptation (QA-WugA), a new method.", year=2024),
        paper("b", "We propose a Quantization-Aware Wug Adapter (QAWugA), which is small.", year=2024),
    )
    assert proposers(linked, "QA-WugA") == ["a", "b"]


def test_a_long_form_that_only_starts_like_a_listed_one_is_another_method():
    linked = link(
        paper("a", "We introduce controllable preference optimization (CPO), a new method. CPO sets each objective."),
        paper("b", "We train translators with Contrastive Preference Optimization (CPO)."),
    )
    assert node_of(linked, "a", "CPO") != node_of(linked, "b", "CPO")
    assert node_of(linked, "b", "CPO").label == "Contrastive Preference Optimization"


def test_a_shortened_long_form_and_a_run_on_size_are_the_listed_method():
    linked = link(paper("a", "We train neural MT (NMT) models with BERTBase and RoBERTa as encoders."))
    assert labels(linked, "a") == {"neural machine translation", "BERT", "RoBERTa"}


def test_one_listed_method_is_no_alias_of_another():
    linked = link(
        paper("a", "We fine-tune Biomedical BERT (BioBERT) and BioBERT (BERT) on notes."), *users("BERT", 2020)
    )
    assert "BERT" not in node_of(linked, "a", "BioBERT").aliases


def test_a_heading_that_leads_many_titles_is_no_method():
    titles = ["Book Reviews: Parsing Wugs", "Book Reviews: A Grammar of Zor", "Book Reviews: Speech and Prosody"]
    assert link(*(paper(title, "", title, 1990) for title in titles)).methods == {}


def test_far_from_machine_learning_only_an_announced_name_is_a_proposal_and_the_build_says_so():
    texts = ["In this paper we use Petri nets to model it.", "We have developed a Petri net model of it."] * 5
    papers = [paper(str(number), BIOLOGY + text, year=2005 + number) for number, text in enumerate(texts)]
    linked = link(*papers, paper("tool", BIOLOGY + "We present CytoWug, a simulator of membranes.", year=2015))
    proposed = {each.method for own in linked.mentions.values() for each in own if each.role == "proposed"}
    assert [linked.methods[node].label for node in proposed] == ["CytoWug"]
    assert len([each for each in linked.methods.values() if "Petri" in each.label]) == 1
    assert "kg rank keywords" in linked.warnings[0]
