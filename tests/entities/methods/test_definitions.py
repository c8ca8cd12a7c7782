import pytest

from kg.entities.methods.candidates import CandidateFinder
from kg.entities.methods.lexicon import load_lexicon
from kg.entities.methods.passage import Passage

FINDER = CandidateFinder(load_lexicon())


def defined(text):
    return {candidate.short: candidate.long for candidate in FINDER(Passage(text)) if candidate.long}


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We study the new gated ridge fitting (GRF) rule.", "GRF", "gated ridge fitting"),
        ("It relies on in-context tuning (ICT).", "ICT", "in-context tuning"),
        ("We use mixtures of local judges (MoLJs).", "MoLJs", "mixtures of local judges"),
        ("We propose GRF (Gated Ridge Fitting).", "GRF", "Gated Ridge Fitting"),
        ("We propose GRF, short for gated ridge fitting, today.", "GRF", "gated ridge fitting"),
        ("We propose Gated Ridge Fitting, dubbed GRF, today.", "GRF", "Gated Ridge Fitting"),
        ("We propose GRF: Gated Ridge Fitting.", "GRF", "Gated Ridge Fitting"),
        ("We propose Steady Local Averaging (CALS).", "CALS", "Steady Local Averaging"),
        ("We use a rule called Chain-of-Plain-Evidence (COPE).", "COPE", "Chain-of-Plain-Evidence"),
        ("We use a rule called in-COntext Plain Editing (COPE).", "COPE", "in-COntext Plain Editing"),
        ("We propose a sParse laYered fiLter (PYL).", "PYL", "sParse laYered fiLter"),
    ],
)
def test_a_short_name_is_tied_to_its_long_form(text, short, long):
    assert defined(text) == {short: long}


@pytest.mark.parametrize(
    "text",
    [
        "We test on two hard benchmarks (WUGS).",
        "We tune Large Language Models (Gemma).",
        "It extends earlier work (Tarn et al., 2020).",
        "We try several optimisers (e.g., SGD).",
    ],
)
def test_other_brackets_define_nothing(text):
    assert defined(text) == {}
