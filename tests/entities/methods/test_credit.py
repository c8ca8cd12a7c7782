"""Another's method is no proposal, and a list or a clause is no long form."""

import pytest

from tests.entities.methods.support import findings


@pytest.mark.parametrize(
    "abstract",
    [
        "Recent work [Tarn et al, 2023] introduced WugOGD, the first method with low regret. We modify WugOGD.",
        "Tarn et al. (2021) proposed WugOGD, a new algorithm with low regret. We tighten the analysis of WugOGD.",
        "The recently proposed WugOGD, a new algorithm for bandits, has low regret. WugOGD is slow.",
        "WugOGD, proposed by Tarn et al., is a new algorithm for bandits. We tighten the analysis of WugOGD.",
        "We give a regret bound. We also show that wug online gradient descent (WugOGD) is suboptimal.",
    ],
)
def test_what_is_reported_or_only_studied_is_mentioned(abstract):
    assert findings(abstract)["WugOGD"].role == "mentioned"


@pytest.mark.parametrize(
    "abstract",
    [
        "Recent work introduced slow methods, so we propose WugOGD, a new algorithm for bandits.",
        "Following Tarn et al. (2021), we propose WugOGD, a new algorithm for bandits.",
        "We show that regret can be halved by designing wug online gradient descent (WugOGD), a new algorithm.",
    ],
)
def test_the_authors_own_method_is_still_proposed(abstract):
    assert findings(abstract)["WugOGD"].role == "proposed"


@pytest.mark.parametrize(
    ("abstract", "name"),
    [
        ("Our module improves vanilla BERT, BERTwug and ERNIE on six tasks.", "BERT"),
        ("Being based on BART, BARTwug is particularly well suited to generation.", "BART"),
        ("Unlike SAM, sharpness aware models are hard to train.", "SAM"),
    ],
)
def test_a_list_or_a_clause_is_no_long_form(abstract, name):
    assert not {"is", "are", "and"} & set(findings(abstract)[name].long.split())


def test_a_new_metric_is_no_method():
    assert "WugRate" not in findings("We propose WugRate, a new evaluation metric for summaries. WugRate is cheap.")
