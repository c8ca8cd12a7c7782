import pytest

from tests.export.awkward import AWKWARD


@pytest.fixture(scope="session")
def awkward_graph(make_graph):
    """Shared, so only read it."""
    return make_graph(AWKWARD)


@pytest.fixture(scope="session")
def sampled_graph(make_graph):
    """A chain of authors, built with limits so low that its betweenness is sampled."""
    from kg.networks import betweenness, centrality, searches

    people = [f"{given} {family}" for given in ("Mira", "Oda", "Ilvis") for family in ("Tarn", "Velk", "Venn", "Moss")]
    papers = [{"title": f"Link {place}", "authors": people[place : place + 2]} for place in range(len(people) - 1)]
    closing = {"title": "Closing", "authors": [people[0], people[-1]], "type": "Review", "retracted": True}
    closing |= {"volume": "12", "issue": "3", "pages": "1-9"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(centrality, "ALWAYS_EXACT_NODES", 0)
        patch.setattr(betweenness, "BUDGET", searches.Budget(exact=0, sampled=0, fewest_sources=4))
        return make_graph([*papers, closing], precompute=True)
