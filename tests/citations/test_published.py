"""The figures that bibliometrix printed for its vignette, and the matching of references whose DOIs are hidden."""

import re

import pytest

import kg
from benchmarks import references


@pytest.fixture(scope="module")
def vignette(real_data, tmp_path_factory):
    return kg.build(
        real_data / "citations/vignette/savedrecs-291.bib.xz", tmp_path_factory.mktemp("v") / "v.kg", jobs=1
    )


def test_citations_and_h_index(vignette):
    table = vignette.rank("papers", "citations", 10)
    assert "mean is 11.73" in table.notes[0]
    assert [row.score for row in table] == [211, 196, 192, 151, 141, 129, 101, 71, 64, 62]
    found = {row.name.split()[-1]: (row.score, row.citations) for row in vignette.rank("authors", "h-index", 6)}
    assert [found[name] for name in ("Kostoff", "Humenik", "Bornmann")] == [(8, 276), (5, 213), (4, 50)]


def test_local_citations(vignette, real_data):
    printed = (real_data / "citations/vignette/published.txt").read_text(encoding="utf-8")
    published = {
        doi.replace("\\", ""): int(count) for doi, count in re.findall(r" (10\.\S+) +\d{4} +(\d+) +\d+\n", printed)
    }
    assert len(published) > 10
    assert {doi: vignette.show(doi).local_citations for doi in published} == published


def test_most_cited_references(vignette):
    found = {row.name[:5].upper(): row.score for row in vignette.rank("references", top=6)}
    assert found == {"HIRSC": 29, "PRITC": 23, "GARFI": 21, "SMALL": 20, "DE SO": 20, "BRADF": 15}


def test_matching_without_dois(real_data):
    for right, found, true in references.score_hidden_dois(references.papers_of(references.CORPORA["tethne"])).values():
        assert right >= 0.99 * found
        assert right >= 0.95 * true > 0
