import gc
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.corrections import MethodEntry
from kg.entities.methods.extraction import extract, extractor_version
from kg.entities.methods.findings import decode
from kg.markup import clean
from tests.entities.methods.support import findings

ABSTRACT = (
    "Large language models (LLMs) are costly to adapt, even with knowledge distillation. "
    "We propose **G**ated **R**idge **F**itting (GRF).GRF is a simple method that tunes one vector a layer. "
    "We also release WugBench, a benchmark of 900 questions. "
    "On ImageNet and WugBench, GRF outperforms LoRA and prefix tuning in BLEU."
)
CLINICAL = (
    "Chronic obstructive pulmonary disease (COPD) often accompanies pulmonary arterial hypertension (PAH). "
    "We measured serum IL-6, TNF-alpha and BRCA1 expression in 212 patients in the intensive care unit (ICU). "
    "Mean arterial pressure (MAP) and body mass index (BMI) were recorded, and patients received GLP-1 or placebo. "
    "Logistic regression showed that SGLT2 inhibitors outperformed ACE inhibitors in lowering mortality."
)


def test_methods_are_found_with_their_roles_and_data_sets_and_metrics_are_not():
    roles = {name: finding.role for name, finding in findings(ABSTRACT).items()}
    assert roles == {
        "GRF": "proposed",
        "LLMs": "mentioned",
        "knowledge distillation": "mentioned",
        "LoRA": "compared",
        "prefix tuning": "compared",
    }


def test_a_finding_keeps_its_long_form_and_sentence():
    proposal = findings(ABSTRACT)["GRF"]
    assert proposal.long == "Gated Ridge Fitting"
    assert proposal.sentence == "We propose Gated Ridge Fitting (GRF)."


@pytest.mark.parametrize(
    ("abstract", "name"),
    [
        ("Maps drift. Our Kestrel aligns them in one pass. Kestrel is faster than prior methods.", "Kestrel"),
        ("We propose Sirrah–a new method for planning. Sirrah is fast.", "Sirrah"),
        ("We introduce Quiet Merge, an algorithm for joining models. Quiet Merge needs no data.", "Quiet Merge"),
        ("We propose a new training method, which we call lazy weaving. Lazy weaving is stable.", "lazy weaving"),
        (r"We present $\texttt{Wug-Net++}$, a new architecture. Wug-Net++ runs fast.", "Wug-Net++"),
    ],
)
def test_unknown_proposals_are_found(abstract, name):
    assert findings(abstract)[name].role == "proposed"


def test_a_name_beside_its_description_is_one_proposal():
    found = findings("We propose Wren, a Layered Pointer Network for parsing. It outperforms earlier methods.")
    assert [(finding.name, finding.long) for finding in found.values()] == [("Wren", "Layered Pointer Network")]


@pytest.mark.parametrize(
    ("sentence", "role"),
    [
        ("Our method is faster than AdamW.", "compared"),
        ("Our method is competitive with strong optimizers such as Muon and AdamW.", "compared"),
        ("Our method beats the AdamW baseline.", "compared"),
        ("Our method outperforms earlier ones when trained with AdamW.", "mentioned"),
        ("Our method improves accuracy over AdamW.", "compared"),
        ("Our method matches the accuracy of AdamW.", "compared"),
        ("Our method outperforms AdamW-based training.", "compared"),
        ("Our method shows superior performance over AdamW.", "compared"),
        ("Unlike SGD, Muon and AdamW, our method needs no tuning.", "compared"),
        ("Our method outperforms a ResNet with AdamW.", "mentioned"),
        ("We take a strong baseline and train it again and again using AdamW.", "mentioned"),
        ("However, unlike SGD, AdamW adapts its step size.", "mentioned"),
        ("Unlike SGD, AdamW adapts its step size.", "mentioned"),
        ("We train with SGD rather than AdamW.", "mentioned"),
    ],
)
def test_only_the_object_of_a_comparison_is_compared(sentence, role):
    assert findings(sentence)["AdamW"].role == role


def test_a_listed_name_is_found_round_its_acronym():
    assert "Key-Value (KV) cache" in findings("Decoding stores a Key-Value (KV) cache, which grows with the input.")


def test_a_data_set_named_after_a_method_is_not_that_method():
    assert list(findings("We train 3D Gaussian Splatting and compare with Mip-NeRF 360 scenes.")) == [
        "3D Gaussian Splatting"
    ]


def test_a_known_metric_is_not_even_a_doubtful_method():
    text = "Our model has a lower Fréchet Video Distance (FVD) than others. We find that FID and AFHQ mislead."
    assert decode(extract([("", text)])[0]) == []


def test_a_name_of_both_a_metric_and_a_method_needs_a_cue():
    assert findings("Our forecaster reduces the MAE by 12%.") == {}
    assert "MAE" in findings("Masked pretraining methods such as MAE learn good features.")


def test_a_name_is_found_after_a_lost_space():
    found = findings("Imitation is easy, whileReinforcement Learning (RL) is hard.")
    assert found["RL"].spellings == ("Reinforcement Learning", "RL")


def test_a_version_that_ends_the_text_is_part_of_the_name():
    assert list(findings("We fine-tune language models such as GPT-SW3 2")) == ["GPT-SW3 2"]


def test_the_jargon_of_robotics_is_not_taken_for_a_far_field():
    found = findings(
        "Soft grippers deform around fragile produce, yet tendon routing and silicone hysteresis make fingertip forces "
        "hard to regulate. Our WugGrip fuses visuotactile and proprioceptive feedback to regulate slip during "
        "dexterous reorientation. On a quadrupedal robot, WugGrip lifts berries, eggs and tofu without bruising, "
        "outperforming teleoperation and a hand-tuned controller."
    )
    assert found["WugGrip"].role == "proposed"


def test_a_title_alone_is_enough():
    found = findings("", "WugFormer: Faster Parsing with Graph Neural Networks")
    assert {name: finding.role for name, finding in found.items()} == {
        "WugFormer": "proposed",
        "Graph Neural Networks": "mentioned",
    }
    assert findings("", "WugBank: A Corpus of Annotated Riddles") == {}


def test_a_clinical_abstract_gives_its_statistics_and_no_diseases_or_genes():
    assert list(findings(CLINICAL)) == ["Logistic regression"]


def test_a_users_entry_is_always_found():
    entries = [MethodEntry("western blot", ("immunoblot",)), MethodEntry("neural network")]
    found = findings("Immunoblots confirmed it, as did a neural network.", entries=entries)
    assert set(found) == {"Immunoblots", "neural network"}


def test_findings_do_not_depend_on_the_other_papers():
    texts = [("", ABSTRACT), ("", ""), ("A Title", CLINICAL)]
    assert extract(texts) == [extract([text])[0] for text in texts]


def test_extraction_leaves_no_cycles_and_the_collector_running():
    extract([("A Title", ABSTRACT)])
    gc.collect()
    extract([("A Title", ABSTRACT)] * 50)
    assert gc.isenabled()
    gc.disable()
    try:
        extract([("A Title", ABSTRACT)] * 50)
        assert gc.collect() < 50
    finally:
        gc.enable()


def test_an_endless_sentence_gives_bounded_evidence():
    found = decode(extract([("", "We use LoRA and " + "Foo Bar (FB) , " * 70_000)])[0])
    assert "LoRA" in [finding.name for finding in found]
    assert all(len(finding.sentence) < 1200 for finding in found)


_PIECES = [
    *"()[],.:-\"“”*$/' \n",
    "We propose ",
    "called ",
    "LoRA",
    "Gated ",
    "Ridge ",
    "GR",
    "3.5",
    "of ",
    "é",
    "\ud800",
    "²",
    "_",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=25).map("".join))
def test_evidence_is_always_part_of_the_cleaned_text(text):
    for finding in decode(extract([(text, text)])[0]):
        assert all(part in clean(text) for part in (finding.sentence, *finding.spellings))


def test_the_version_follows_the_entries_but_not_their_order():
    one, two = MethodEntry("western blot"), MethodEntry("ELISA")
    assert extractor_version([one, two]) == extractor_version([two, one]) != extractor_version([one])


def test_versioning_and_linking_do_not_import_spacy():
    script = (
        "import sys; from kg.corrections import Corrections; from kg.entities.methods import extraction, linking;"
        "extraction.extractor_version([]); linking.link_methods([], [], Corrections());"
        "sys.exit('spacy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_ordinary_words_in_a_text_all_in_capitals_are_no_methods():
    abstract = (
        "WE STUDY THE AUTHORS, FIRMS AND KEYWORDS OF 900 PAPERS FROM ITALY, PERU AND SPAIN. SURPRISINGLY, MANAGERS "
        "REACT SLOWLY, AND JOURNALS REINFORCE THIS. WE APPLY LATENT DIRICHLET ALLOCATION (LDA) AND BERT TO THEM."
    )
    assert set(findings(abstract, "ABSENTEEISM: A REVIEW OF FIRMS AND AUTHORS")) == {"LDA", "BERT"}


def test_an_own_entry_is_found_in_capitals_though_it_is_an_ordinary_word():
    abstract = "WE RANK THE SUPPLIERS OF TEN FIRMS WITH PROMISE AND A SURVEY."
    assert set(findings(abstract, entries=(MethodEntry("PROMISE"),))) == {"PROMISE"}


@pytest.mark.parametrize("adverb", ["particularly", "especially", "specifically"])
def test_an_adverb_is_no_part_of_a_name(adverb):
    found = findings(f"We classify Tamil posts. The results show that larger models, {adverb} mBERT, outperform SVM.")
    assert set(found) == {"mBERT", "SVM"}


def test_a_chinese_clause_round_a_name_is_no_method():
    assert all(
        name.isascii() for name in findings("本文研究语义解析。我们尝试使用Prompt-Response方式对模型进行LoRA微调。")
    )


def test_medical_words_are_not_taken_for_listed_methods():
    abstract = CLINICAL + " We searched MEDLINE, EMBASE and Scopus. Biopsies showed follicular dropout and fibrosis."
    assert set(findings(abstract)) == {"Logistic regression"}
