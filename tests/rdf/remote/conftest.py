import pytest

from kg.rdf.remote import PASSWORD_VARIABLE, TOKEN_VARIABLE, USER_VARIABLE, connection
from tests.papers import PAPERS
from tests.rdf.remote.servers import VIRTUOSO_LOGIN, running_oxigraph, running_virtuoso


@pytest.fixture(scope="session")
def oxigraph(program, tmp_path_factory, wait_until):
    with running_oxigraph(program("oxigraph"), tmp_path_factory.mktemp("oxigraph"), wait_until) as store:
        yield store


@pytest.fixture(scope="session")
def virtuoso(program, tmp_path_factory, wait_until):
    with running_virtuoso(program("virtuoso-t"), tmp_path_factory.mktemp("virtuoso"), wait_until) as store:
        yield store


@pytest.fixture(scope="session", params=["oxigraph", "virtuoso"])
def store(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module", autouse=True)
def logged_in_and_impatient():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(USER_VARIABLE, VIRTUOSO_LOGIN[0])
        patch.setenv(PASSWORD_VARIABLE, VIRTUOSO_LOGIN[1])
        patch.delenv(TOKEN_VARIABLE, raising=False)
        patch.setattr(connection, "_PAUSES", [0] * len(connection._PAUSES))
        yield


@pytest.fixture(scope="session")
def small_graph(make_graph):
    return make_graph(PAPERS)


@pytest.fixture(scope="session")
def awkward_graph(make_graph):
    """Text that is hard to escape, names that are hard to find, a citation, and a base of its own."""
    papers = [
        {
            "id": "odd-1",
            "doi": "10.5555/odd.1",
            "title": 'A "quoted" C:\\users\\u0041 } } ; DROP ALL # 100% & 😀',
            "authors": ["Zélia Quorín", "周 勋", "Jörn Straßmeier", "Łucja Ærø", "Йован Ёлкин"],
            "abstract": PAPERS[0]["abstract"],
            "categories": ["Deep Learning · Efficiency"],
        },
        {"title": "Études on Noise", "authors": [{"name": "Mira Tarn", "orcid": "0000-0002-1825-0097"}]},
        {
            "title": "Clouds",
            "authors": [{"name": "Mira Tarn", "orcid": "0000-0001-5109-3700"}],
            "abstract": "We train diffusion models with ThinBridge and LoRA.",
            "references": ["10.5555/odd.1"],
        },
        {"title": "Rain", "authors": ["Zélia Quorín"], "categories": ["Theory"]},
    ]
    return make_graph(papers, base="https://example.org/odd/")
