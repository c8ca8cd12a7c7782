"""Which printed references are one work, and which lead to a paper of the graph."""

import random
import re

import pytest

from kg.corrections import Corrections
from kg.entities import references
from kg.entities.linking import Linking
from kg.entities.references.parsing import parse
from kg.records import BylineEntry, MergedPaper, Record, Reference
from kg.sources.fields.references import reference

TITLE = "Spore drift in tall canopies, north and south"
CITED = Record(
    title=TITLE,
    authors=(BylineEntry("Mira J. van Tarn", "van Tarn"), BylineEntry("Oda Velk")),
    year=2020,
    venue="Journal of Fern Studies",
    volume="12",
    pages="101-109",
    doi="10.5555/fern",
    key="cited",
)
WOS = "Velk O, 1999, J FERN STUD, V4, P21"


def linked(*lists, held=()):
    """A paper for each list of references, beside the records that are held."""
    records = [
        Record(
            key=f"citing{n}",
            bibliography=tuple(each if isinstance(each, Reference) else reference(each) for each in listed),
        )
        for n, listed in enumerate(lists)
    ]
    papers = [MergedPaper(f"paper/{record.key}", (record,)) for record in (*held, *records)]
    return references.link(Linking(papers, Corrections()))


def targets(graph):
    return [edge.target for edge in graph.edges if edge.relation == "references"]


@pytest.mark.parametrize(
    "printed",
    [
        "van Tarn MJ, 2020, J FERN STUD, V12, P101",
        "VANTARN M, 2020, J FERN STUDIES, V12, P101.",
        "van Tran MJ, 2020, J FERN STUD, V12, P101",
        "van Tarn M. J., 2020, J FERN STUD",
        "van Tarn MJ, 2019, J FERN STUD, V12, P101",
        "van Tarn MJ, 2020, J FERN STUD, V21, P101",
        "[Anonymous], 2020, J FERN STUD, V12, p[101, 109]",
        "Velk O, 2020, FERNS, DOI [10.5555/other, DOI 10.5555/FERN]",
        f"van Tarn M.J., Velk O., {TITLE}, Journal of Fern Studies, 12, 3, pp. 101-109, (2020)",
        f"van Tarn M.J.; Velk O., {TITLE}, J. Fern Stud., (2020)",
        f"van Tarn, Mira J., {TITLE}, Journal of Fern Studies, 12, 3 SUPPL., pp. 101-109, (2020)",
        f"van Tarn, M.J., Velk, O., {TITLE} (2020) J. Fern Stud., 12 (3), pp. 101-109",
        f"van Tarn, M. J., & Velk, O. (2020). {TITLE}. Journal of Fern Studies, 12(3), 101–109.",
        f"van Tarn MJ, Velk O. {TITLE}. J Fern Stud. 2020;12(3):101-9.",
        f"[7] M. J. van Tarn and O. Velk, “{TITLE},” in Proc. Ferns, 2020.",
        f"Mira van Tarn and Oda Velk. 2019. {TITLE}. arXiv preprint.",
        "van Tarn, M. et al. Its title in French. J. Fern Stud. 12, no. 3 (2020): 101-109.",
        "M. J. van Tarn and O. Velk, J. Fern Stud. 12, 101 (2020).",
        Reference(title=TITLE.upper()),
        Reference(authors=("van Tarn",), year=2020, venue="J Fern Stud", volume="12", pages="101"),
    ],
)
def test_any_style_leads_to_the_paper(printed):
    graph = linked([printed], held=[CITED])
    assert [(edge.relation, edge.target) for edge in graph.edges] == [
        ("references", "paper/cited"),
        ("cites", "paper/cited"),
    ]
    assert not graph.nodes


@pytest.mark.parametrize(
    "printed",
    [
        "van Tarn MJ, 2020, J FERN STUD, V12, P230",
        "van Tarn MJ, 2020, J FERN STUD, V13",
        "van Tarn K, 2020, J FERN STUD, V12",
        "van Tarn MJ, 2020, J FERN STUD ECOL",
        "van Tarn MJ, 2020, J FERN STUD, V12, P101, DOI 10.5555/fern.2",
        "Moss I, 2020, MOSS RES, V12, P101",
        "Moss I, 1983, INTRO MODERN MOSS, DOI 10.5555/fern",
        f"van Tarn, M. J. (2020). {TITLE} of the equator. Moss Research.",
        f"Moss I., {TITLE}, Moss Research, (2020)",
        "van Tarn M.J., Something else entirely, Journal of Fern Studies, 12, (2020)",
        "van Tarn, M. J. (2020). Something else entirely. Journal of Fern Studies.",
    ],
)
def test_another_work_does_not(printed):
    graph = linked([printed], held=[CITED])
    assert targets(graph) == [node.id for node in graph.nodes] != []
    assert graph.edges[0].attributes == {"printed": [printed]}


@pytest.mark.parametrize(
    ("works", "spellings"),
    [
        (
            1,
            [
                WOS,
                "VELK ODA, 1999, JOURNAL OF FERN STUD, V4",
                "Velk O., Fronds, Journal of Fern Studies, 4, pp. 21-30, (1999)",
            ],
        ),
        (1, ["PRITCHAR.A, 1969, J FERN, V25, P348", "Pritchard A, 1969, J FERN, V25, P348"]),
        (1, [f"{WOS}, DOI 10.5555/a", f"{WOS}, DOI 10.2307/123", WOS]),
        (1, ["Quorin Z, 1962, STRUCTURE FERN REVOLU", "Quorin Z., The Structure of Fern Revolutions, (1962)"]),
        (1, ["Quorin Z, 1962, FERN LORE", "Quorin Z, 1962, FERN LORE, P10", "[Anonymous], 1962, FERN LORE, P88"]),
        (1, ["Velk O, 2021, Arxiv, DOI arXiv:2101.00001", "https://doi.org/10.48550/arXiv.2101.00001"]),
        (2, ["Quorin Z, 1962, FERN LORE", "Quorin Z, 1970, FERN LORE"]),
        (2, ["Velk O, 1983, CURR FERNS, V44, P5", "Velk O, 1983, CURR FERNS, V45, P5"]),
        (2, ["Velk O, 2001, P INT C FERNS, P10", "Velk O, 2001, P INT C FERNS, P88"]),
        (
            2,
            [
                "Velk O., Fronds and spores, part 1, J Fern, (2020)",
                "Velk O., Fronds and spores, part 2, J Fern, (2020)",
            ],
        ),
        (
            2,
            [
                "Oda Velk. 2020. Fronds in the dark. arXiv preprint.",
                "Oda Velk. 2020. Counting spores quickly. arXiv preprint.",
            ],
        ),
        (2, ["Velk O., Fronds, part I, J Fern, 4, (2020)", "Velk O., Fronds, part II, J Fern, 4, (2020)"]),
        (2, ["Velk O., Spore drift in mice, J Fern, 4, (2020)", "Velk O., Spore drift in mites, J Fern, 4, (2020)"]),
        (2, ["[No title captured]", "[No title captured]"]),
        (2, ["[Anonymous], 2013, GUARDIAN", "[Anonymous], 2013, GUARDIAN"]),
    ],
)
def test_spellings_of_works_outside_the_graph(works, spellings):
    assert len(set(targets(linked(*([each] for each in spellings))))) == works


def test_a_reference_that_fits_two_works_joins_neither_and_is_in_doubt():
    graph = linked([WOS], ["Velk O, 1999, J FERN STUD, V4, P77"], ["Velk O, 1999, J FERN STUD, V4"])
    assert len(graph.nodes) == 3
    assert sum("another work fits" in doubt.evidence for doubt in graph.doubts) == 2


def test_what_cannot_be_parsed_is_kept_and_counted():
    graph = linked(["see the second drawer, on the left", WOS])
    assert "see the second drawer, on the left" in [node.label for node in graph.nodes]
    assert graph.notes[0].endswith("1 could not be parsed, and is kept as printed.")


def test_ids_alone_link_as_release_1_stored_them_but_not_one_that_two_papers_bear():
    chapters = [Record(key=key, title=key, doi="10.5555/book") for key in "ab"]
    citing = Record(key="c", doi="10.5555/c", references=("doi:10.5555/fern", "doi:10.5555/book", "doi:10.5555/c"))
    graph = linked(held=[CITED, *chapters, citing])
    assert targets(graph) == ["paper/cited", graph.nodes[0].id]
    assert graph.nodes[0].attributes == {"doi": "10.5555/book"}


def test_a_list_of_citing_works_links_those_in_the_graph():
    held = [CITED, Record(key="old", cited_by=(Reference(title=TITLE), Reference(title="One that is not here at all")))]
    graph = linked(held=held)
    assert {(edge.source, edge.target) for edge in graph.edges} == {("paper/cited", "paper/old")}
    assert not graph.nodes


def test_no_text_breaks_the_parser():
    pieces = [*re.split("( )", f"{WOS} , ; . ( ) [ ] “ ” (2020) pp. V P DOI & et al. 周 van * -"), ", "]
    shuffle = random.Random(1)
    texts = [shuffle.choice(("", " ")).join(shuffle.choices(pieces, k=shuffle.randint(1, 14))) for _ in range(4000)]
    texts += ["a, " * 50_000, "Tarn, M., " * 5_000 + "(2020) x", "1999, " * 5_000]
    assert all(parse(Reference(text)).printed == text for text in texts)
    graph = linked([Reference(text) for text in texts if text.strip()])
    assert all(node.label for node in graph.nodes)
    assert len({node.id for node in graph.nodes}) == len(graph.nodes)


def test_a_work_becomes_a_paper_when_that_is_added_and_corrections_settle_doubts(build_from, tmp_path):
    slip = "Velk O, 1999, J FERN STUD, V4, P27"
    graph = build_from(
        tmp_path,
        [{"title": f"Citing paper {name}", "references": [text]} for name, text in (("one", WOS), ("two", slip))],
    )
    (doubt,) = graph.review_references()
    graph.merge_references(*doubt.ids)
    assert [(row.score, row.in_graph) for row in graph.rank("references")] == [(2, False)]

    added = {
        "title": "Fronds",
        "authors": ["Oda Velk"],
        "year": 1999,
        "venue": "J Fern Stud",
        "volume": "4",
        "pages": "21-30",
    }
    build_from(tmp_path, [added], "more")
    assert [(row.name, row.score) for row in graph.rank("references")] == [("Fronds", 2)]
    assert not graph.rank("references", missing=True)

    graph.split_references("Fronds", printed=slip)
    assert [(row.name, row.score) for row in graph.rank("references")] == [("Fronds", 1), (slip, 1)]
    assert not graph.review_references()
