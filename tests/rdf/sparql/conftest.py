import pytest


@pytest.fixture(scope="session")
def graph(make_graph):
    return make_graph(
        [
            {"title": "Customer service", "authors": ["Mira Tarn", "Zélia Quorín"], "year": 2023},
            {"title": "Paper boats", "authors": ["Mira Tarn"], "year": 2024},
        ]
    )
