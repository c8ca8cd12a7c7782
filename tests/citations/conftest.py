import json

import pytest

import kg

KUHN = "Quorin Z, 1962, STRUCTURE FERN REVOLU"
MOSS = "Moss I, 1990, J FERN STUD, V3, P11, DOI 10.5555/moss"
LONE = "Lone A, 1980, SPORE RES, V1, P7"


def paper(name, year, authors, count, references, **more):
    fields = {"doi": f"10.5555/{name}", "title": f"The {name} study of ferns", "year": year, "authors": authors}
    cited = [f"10.5555/{each}" if each.isalpha() else each for each in references]
    return fields | {"venue": "Journal of Fern Studies", "citation_count": count, "references": cited} | more


FIELD = [
    paper("amber", 2010, ["Mira Tarn", "Oda Velk"], 30, [KUHN, MOSS], categories=["Botany · Ferns"]),
    paper("birch", 2010, ["Mira Tarn"], 10, [KUHN, MOSS, LONE, "amber"], categories=["Botany · Moss"]),
    paper("cedar", 2018, ["Mira Tarn", "Ilvis Drasek"], 2, [KUHN, "amber", "birch"], retracted=True),
    paper("dogwood", 2020, ["Ilvis Drasek"], 9, ["cedar", "amber", MOSS]),
    paper("elm", 2020, ["Oda Velk"], 1, ["birch"], type="Review"),
    paper("fir", 2020, ["Oda Velk"], None, []),
]


@pytest.fixture(scope="session")
def build_from():
    def build(folder, papers, name="papers"):
        file = folder / f"{name}.json"
        file.write_text(json.dumps(papers), encoding="utf-8")
        return kg.build(file, folder / "papers.kg", jobs=1)

    return build


@pytest.fixture(scope="session")
def cited_graph(tmp_path_factory, build_from):
    return build_from(tmp_path_factory.mktemp("cited"), FIELD)
