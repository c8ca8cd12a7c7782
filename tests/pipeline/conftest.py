import pytest

from tests.papers import PAPERS, write_papers


@pytest.fixture
def first(tmp_path):
    return write_papers(tmp_path / "in" / "first.jsonl", PAPERS[:2])


@pytest.fixture
def second(tmp_path):
    return write_papers(tmp_path / "in" / "second.jsonl", PAPERS[2:])
