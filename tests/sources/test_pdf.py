"""Layouts of common publishers, drawn anew with made-up papers."""

import io
import json
import textwrap

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

import kg
from kg.sources import pdf
from kg.sources.pdf.front_matter import front_matter

TITLE = "Counting Ferns from Orbit: A Method for Sparse Canopies"
NAMES = ["Mira Tarn", "Oda van Velk", "Ilvis K. Moss"]
ABSTRACT = (
    "Ferns are hard to count from orbit, because their fronds hide under taller plants for most of the year. "
    "We describe a method that finds them in winter images, and test it on forty forests in three countries. "
    "It finds nine of ten colonies that field workers had mapped, at a hundredth of the cost of their survey. "
    "The counts show that colonies have moved uphill since the first images were taken."
)
BODY = "Plants of the forest floor have long been mapped on foot, which is slow and misses most of them. " * 9
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"


class Page:
    def __init__(self, **options):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, pagesize=(612, 792), **options)

    def line(self, top, text, size=10, font=ROMAN, left=60):
        """What stands between carets is raised."""
        for number, piece in enumerate(text.split("^")):
            own = size * 0.65 if number % 2 else size
            self.canvas.setFont(font, own)
            self.canvas.drawString(left, 792 - top + size * 0.4 * (number % 2), piece)
            left += self.canvas.stringWidth(piece, font, own)
        return self

    def text(self, top, text, size=10, font=ROMAN, left=60, width=100):
        for number, line in enumerate(textwrap.wrap(text, width)):
            self.line(top + number * size * 1.2, line, size, font, left)
        return self

    def title(self, top=100, size=18):
        return self.text(top, TITLE, size, BOLD, width=40)

    def body(self, top=520):
        return self.line(top, "1. Introduction", 12, BOLD).text(top + 20, BODY)

    def turn(self):
        self.canvas.showPage()
        return self

    def content(self):
        self.canvas.save()
        return self.file.getvalue()


def plain(page=None):
    page = (page or Page()).title().line(150, "Mira Tarn^1,2^, Oda van Velk^2*^ and Ilvis K. Moss^1^", 12)
    return page.line(165, "^1^Fernhill University", 9).line(220, "Abstract", 12, BOLD).text(238, ABSTRACT).body()


def under_a_journals_name():
    page = (
        Page().line(50, "Remote Forest Ecology", 20, left=200).line(75, "journal homepage: ferns.example", 8, left=200)
    )
    page.text(130, TITLE, 14).line(155, "Mira Tarn ^a,*^, Oda van Velk ^b^, Ilvis K. Moss ^a^", 11)
    page.line(170, "^a^ Fernhill University, Norway", 7, ITALIC).line(220, "A R T I C L E  I N F O", 8)
    page.line(240, "Keywords:", 7).line(220, "A B S T R A C T", 8, left=220)
    return page.text(240, f"{ABSTRACT} © 2020 Frond Ltd. All rights reserved.", 8, left=220, width=90).body()


def in_a_grid():
    page = Page().title(size=22)
    for left, name in zip((60, 240, 420), NAMES, strict=True):
        page.line(170, name, 11, left=left).line(183, "Fernhill Botanic Garden", 10, ITALIC, left)
        page.line(195, "Upper Fernhill, Norway", 10, left=left)
    page.text(250, f"Abstract—{ABSTRACT}", 9, BOLD, width=58).text(250, BODY, left=320, width=55)
    return page.line(345, "Index Terms—ferns, orbit", 9, BOLD).text(380, BODY, width=55)


def without_a_heading():
    page = Page().line(60, "ARTICLE", 24, BOLD).title().line(150, "Mira Tarn^1^, Oda van Velk^2^ & Ilvis K. Moss^1^")
    return page.text(200, ABSTRACT, 10, BOLD).text(300, BODY, 9, width=60).text(300, BODY, 9, left=320, width=60)


def with_degrees():
    page = Page().title().line(150, "Mira Tarn, MD, PhD; Oda van Velk, MSc; Ilvis K.", 11).line(163, "Moss, MPH", 11)
    return page.line(220, "ABSTRACT", 10, BOLD).text(235, ABSTRACT, 9).line(300, "Keywords: ferns", 9).body()


def in_capitals():
    page = Page().title()
    for number, name in enumerate(["MIRA TARN", "ODA VAN VELK", "ILVIS K. MOSS"]):
        page.line(150 + 14 * number, f"{name}, Fernhill University, Norway", 11)
    return page.text(210, ABSTRACT, 9).line(275, "CCS Concepts: Ferns", 9).body(320)


def after_a_cover():
    page = Page().line(100, "Fernhill Open Archive", 26, BOLD)
    return plain(
        page.text(200, "This copy is provided for private study, and may differ from the version of record.").turn()
    )


def over_two_pages():
    page = Page().title().line(150, ", ".join(NAMES), 12).line(680, "Abstract", 12, BOLD)
    first, second, *rest = textwrap.wrap(ABSTRACT, 100)
    page.line(700, first).line(712, second).line(760, "Fern Letters 12 (2020)", 8).turn()
    return page.line(30, "Tarn and others", 8).text(80, " ".join(rest)).body(160)


@pytest.mark.parametrize(
    "layout",
    [
        plain,
        under_a_journals_name,
        in_a_grid,
        without_a_heading,
        with_degrees,
        in_capitals,
        after_a_cover,
        over_two_pages,
    ],
)
def test_a_layout_is_read(layout):
    record = front_matter(layout().content())
    assert (record.title, record.abstract) == (TITLE, ABSTRACT)
    assert [each.name.lower() for each in record.authors] == [name.lower() for name in NAMES]


def test_a_paper_has_its_own_doi_and_not_one_that_it_cites():
    cited = plain().line(400, "The images come from an earlier survey (doi:10.5555/other), and are free to all.")
    assert front_matter(cited.content()).doi == ""
    assert front_matter(plain().line(760, "https://doi.org/10.5555/Fern.1", 8).content()).doi == "10.5555/fern.1"


def test_the_arxiv_stamp_gives_an_id_and_a_year():
    page = plain()
    page.canvas.rotate(90)
    page.canvas.setFont(ROMAN, 20)
    page.canvas.drawString(250, -30, "arXiv:2101.00001v2 [cs.CV] 3 Mar 2022")
    record = front_matter(page.content())
    assert (record.title, record.global_ids, record.year) == (TITLE, ("arxiv:2101.00001",), 2021)


def test_an_address_does_not_stand_in_for_an_anonymous_byline(tmp_path):
    page = Page().title().line(150, "Anonymous Authors", 12).line(165, "Upper Fernhill", 12)
    (tmp_path / "a.pdf").write_bytes(page.line(220, "Abstract", 12, BOLD).text(238, ABSTRACT).body().content())
    summary = kg.build(tmp_path / "a.pdf", tmp_path / "g.kg").summary
    assert (summary.papers, summary.counts["authors"]) == (1, 0)
    assert [notice.cause for notice in summary.notices] == ["no byline could be read with confidence"]


def test_unreadable_files_are_skipped_with_their_causes(tmp_path):
    scan = Page()
    scan.canvas.rect(50, 50, 400, 600, fill=1)
    contents = {
        "encrypted": plain(Page(encrypt=StandardEncryption("secret"))).content(),
        "damaged": plain().content()[:300],
        "no text": scan.turn().content(),
        "does not look like a paper": Page().line(100, "Invoice", 20).text(300, BODY).content(),
    }
    for name, content in {**contents, "good": plain().content()}.items():
        (tmp_path / f"{name}.pdf").write_bytes(content)
    summary = kg.build(sorted(tmp_path.glob("*.pdf")), tmp_path / "g.kg").summary
    assert (summary.papers, summary.skipped) == (1, 4)
    assert all(notice.file.removesuffix(".pdf") in notice.cause for notice in summary.notices)


def test_a_file_past_the_time_limit_is_skipped_and_the_next_is_read(monkeypatch):
    worker, content = pdf._SharedWorker(), plain().content()
    with monkeypatch.context() as patch:
        patch.setattr(pdf, "TIME_LIMIT", 0.001)
        assert "took more than" in worker.read(content)
    assert worker.read(content).title == TITLE


def test_a_pdf_fills_only_the_gaps_of_its_bibtex_record(tmp_path):
    title = TITLE.partition(":")[0]
    (tmp_path / "a.bib").write_text(
        f"@article{{a, title={{{title}}}, author={{Tarn, M. and Moss, I.}}, doi={{10.5555/f}}}}"
    )
    (tmp_path / "a.pdf").write_bytes(plain().line(760, "doi:10.5555/f", 8).content())
    graph = kg.build(tmp_path / "a.bib", tmp_path / "g.kg")
    before = graph.show(title)
    graph.add(tmp_path / "a.pdf")
    card = graph.show(title)
    assert (card.iri, card.name, card.abstract) == (before.iri, title, ABSTRACT)
    assert [author.name for author in card.authors] == ["M. Tarn", "I. Moss"]


def test_the_real_files_have_their_titles(real_data):
    truths = map(json.loads, (real_data / "pdf" / "truth.jsonl").read_text(encoding="utf-8").splitlines())
    pairs = [(front_matter((real_data / "pdf" / each["file"]).read_bytes()).title, each["title"]) for each in truths]
    assert sum(kg.text.fold(found) == kg.text.fold(true) for found, true in pairs) >= 27
