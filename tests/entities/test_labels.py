import pytest

from kg.entities.papers.nodes import stand_in_label
from kg.records import BylineEntry, MergedPaper, Record


@pytest.mark.parametrize(
    ("names", "text", "proposal", "label"),
    [
        (["Mira Tarn", "Oda (Odie) Velk Jr."], "Any text.", "ThinBridge", "ThinBridge (Tarn & Velk)"),
        (["Mira Tarn", "A Bo", "C Do"], "We study clouds.", "", "“We study clouds.” (Tarn et al.)"),
        (["周 勋"], "", "", "Untitled (周 勋)"),
        ([], "word " * 40, "", "“" + "word " * 11 + "word…”"),
        ([], "机器翻译" * 40, "", "“" + "机器翻译" * 14 + "机器翻…”"),
    ],
)
def test_a_paper_without_a_title_gets_a_usable_label(names, text, proposal, label):
    paper = MergedPaper("paper/x", (Record(),), authors=tuple(map(BylineEntry, names)))
    assert stand_in_label(paper, text, proposal) == label
