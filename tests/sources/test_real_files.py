"""Real exports and listings, from the folder that KG_TEST_DATA names."""

import csv
import re

import pytest

from kg.errors import InputError
from tests.sources.reading import names, read_path

# Listed as holding only reviews, but its last note is the submission that they review, with title and byline.
CORRECTED_COUNTS = {"openreview_v2/review_notes_only.json": 1}


def test_each_export_gives_its_papers_with_clean_names(real_data):
    with (real_data / "formats" / "expected.tsv").open(encoding="utf-8") as table:
        counts = {row["file"]: int(row["papers"]) for row in csv.DictReader(table, delimiter="\t")}
    for file, count in (counts | CORRECTED_COUNTS).items():
        if count == 0:
            with pytest.raises(InputError, match="holds no papers: "):
                read_path(real_data / "formats" / file)
            continue
        result = read_path(real_data / "formats" / file)
        assert (len(result.records), result.skipped_lines) == (count, []), file
        assert all(result.titles), file
        assert not [name for byline in result.bylines for name in byline if re.search(r"[\\{}&;,Ã]|\d{4}", name)], file


def test_the_founding_listings_match_their_parsed_form(real_data):
    folder = real_data / "listing"
    pages = [read_path(folder / f"icml2025-{page}.txt") for page in "ab"]
    assert [(r.categories, r.authors, r.abstract) for page in pages for r in page.records] == [
        (r.categories, r.authors, r.abstract) for r in read_path(folder / "icml2025.jsonl").records
    ]
    assert sum(len(names(record)) for page in pages for record in page.records) == 193
    assert not [notice for page in pages for notice in page.notices]


def test_a_whole_conference(real_data):
    result = read_path(real_data / "listing" / "iclr2024.txt")
    assert (len(result.records), sum(not record.categories for record in result.records)) == (2275, 283)
    assert (result.warned_lines, result.skipped_lines, any(result.titles)) == ([2061], [], False)  # a comma in a name
