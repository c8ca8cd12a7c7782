import pytest

from tests.entities.methods.support import link, paper

OPENING = "We propose WugNet, a new method for parsing. "


def claims(abstract, relation):
    linked = link(paper("a", abstract))
    names = {node: method.label for node, method in linked.methods.items()}
    return {(names[each.source], names[each.target]) for each in linked.links if each.relation == relation}


@pytest.mark.parametrize(
    ("abstract", "bases"),
    [
        ("We propose WugNet, a fast diffusion model for speech.", {"diffusion model"}),
        ("We present a BERT-based tagger called WugNet. WugNet is fast.", {"BERT"}),
        ("Our method, named WugNet, adapts the standard Transformer to video. WugNet is fast.", {"Transformer"}),
        ("We propose the Wide Uniform Graph Neural Network (WugNet). WugNet is fast.", {"graph neural network"}),
        (OPENING + "WugNet is a simple variant of LoRA.", {"LoRA"}),
        (OPENING + "Our method extends PPO to trees.", {"Proximal Policy Optimization"}),
        (OPENING + "WugNet combines the strengths of LSTM and word2vec.", {"LSTM", "word2vec"}),
        ("We propose WugNet, a new method for pruning large language models.", set()),
        (OPENING + "Unlike previous methods based on BERT, WugNet is small.", set()),
        (OPENING + "WugNet augments large language models with a stack.", set()),
        ("We propose WugNet, a method that uses contrastive learning. WugNet is fast.", {"contrastive learning"}),
        ("RoBERTa is a variant of BERT. We study both.", set()),
    ],
)
def test_builds_on_is_read_from_the_text(abstract, bases):
    assert claims(abstract, "builds_on") == {("WugNet", base) for base in bases}


@pytest.mark.parametrize(
    ("proposal", "rest", "base"),
    [
        ("WugLoRA", "", "LoRA"),
        ("LoRA-Wug", "", "LoRA"),
        ("WLoRA", "", "LoRA"),
        ("w-DPO", "It is direct and learns from preferences.", "Direct Preference Optimization"),
        ("WDPO", "Many train with DPO.", "Direct Preference Optimization"),
        ("WDPO", "It plans routes.", None),
        ("SAC-Wug", "It builds graphs of facts.", None),
        ("LLM-Wug", "It guards large language models (LLMs).", None),
    ],
)
def test_builds_on_is_read_from_a_name_that_can_mean_nothing_else(proposal, rest, base):
    found = claims(f"We propose {proposal}, a new method. {proposal} is fast. {rest}", "builds_on")
    assert found == ({(proposal, base)} if base else set())


@pytest.mark.parametrize(
    ("sentence", "losers"),
    [
        ("WugNet outperforms strong baselines such as BERT and LoRA.", {"BERT", "LoRA"}),
        ("Our method is twice as small and faster than BERT.", {"BERT"}),
        ("Compared to LoRA, WugNet achieves higher accuracy.", {"LoRA"}),
        ("WugNet gains 3 points over BERT and 2 over the rest.", {"BERT"}),
        ("WugNet beats BERT by 3% and RoBERTa by 1%.", {"BERT", "RoBERTa"}),
        ("WugNet outperforms BERT while matching GPT-4.", {"BERT"}),
        ("WugNet outperforms current BERT-based methods.", {"BERT"}),
        ("WugNet is competitive with BERT.", set()),
        ("WugNet does not outperform BERT.", set()),
        ("WugNet is slower than BERT.", set()),
        ("WugNet is outperformed by BERT.", set()),
        ("WugNet uses counts rather than BERT.", set()),
        ("WugNet outperforms existing reinforcement learning algorithms.", set()),
    ],
)
def test_outperforms_needs_a_claim_of_doing_better_than_a_named_method(sentence, losers):
    assert claims(OPENING + sentence, "outperforms") == {("WugNet", loser) for loser in losers}


def test_a_paper_may_claim_that_one_established_method_beats_another():
    assert claims("We compare encoders. We find that RoBERTa outperforms BERT.", "outperforms") == {("RoBERTa", "BERT")}
