"""How well and how fast PDFs are read: `python -m benchmarks.pdfs [accuracy] [speed]`.

The rules were developed on a seeded 15 of the 29 PDFs, and the other 14 are reported apart.
"""

import json
import random
import tempfile
import time
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

import pypdfium2

from benchmarks.common import DATA, command_line, compile_package, run_kg
from kg.markup import clean
from kg.records import Record
from kg.sources.pdf.front_matter import front_matter
from kg.text import fold

FOLDER = DATA / "pdf"
FILES = 1000


def truths() -> dict[str, list[dict]]:
    rows = sorted(map(json.loads, (FOLDER / "truth.jsonl").read_text().splitlines()), key=lambda row: row["file"])
    seen = random.Random(16).sample([row["file"] for row in rows], 15)
    return {
        "development": [row for row in rows if row["file"] in seen],
        "held out": [row for row in rows if row["file"] not in seen],
    }


def verdicts(truth: dict) -> dict[str, str]:
    """A title must match letter for letter, a byline in every family name in order, and an abstract to 95%."""
    record = front_matter((FOLDER / truth["file"]).read_bytes())
    record = record if isinstance(record, Record) else Record()

    def letters(text: str) -> str:
        return fold(clean(text)).replace(" ", "")

    def families(names: list[str]) -> list[str]:
        return [fold(name).split()[-1] for name in names]

    words = [fold(clean(text or "")).split() for text in (record.abstract, truth["abstract"])]
    fields = {
        "title": (record.title, letters(record.title) == letters(truth["title"])),
        "authors": (record.authors, families([each.name for each in record.authors]) == families(truth["authors"])),
        "abstract": (record.abstract, SequenceMatcher(None, *words, autojunk=False).ratio() >= 0.95),
        "doi": (record.doi, record.doi == (truth.get("doi") or "").lower()),
    }
    return {
        field: "empty" if not found else "right" if is_right else "wrong"
        for field, (found, is_right) in fields.items()
        if found or truth.get(field)
    }


def accuracy() -> None:
    for part, rows in truths().items():
        counts = Counter(pair for row in rows for pair in verdicts(row).items())
        for field in ("title", "authors", "abstract", "doi"):
            print(part, field, ", ".join(f"{counts[field, each]} {each}" for each in ("right", "wrong", "empty")))


def speed() -> None:
    compile_package()
    originals = sorted(FOLDER.glob("*.pdf"))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.pdf") for number in range(FILES)]
        for number, file in enumerate(files):
            file.symlink_to(originals[number % len(originals)])
        start = time.perf_counter()
        for file in files:
            pypdfium2.PdfDocument(file)[0].get_textpage().get_text_range()
        peer = time.perf_counter() - start
        run = run_kg(Path(folder, ".graph"), "build", folder)
    print(f"{FILES:,} PDFs: {run.seconds:.1f} s, {run.seconds / peer:.1f} times PDFium's plain text of each first page")


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "speed": speed}
    for name in command_line(__doc__, parts).parse_args().parts:
        parts[name]()
