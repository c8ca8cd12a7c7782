"""What holds for every format: encodings, compression, limits, and files that hold no paper."""

import bz2
import codecs
import gzip
import lzma
import subprocess
import sys
import unicodedata

import pytest

from kg.errors import InputError
from kg.sources import limits
from tests.sources.reading import read_path
from tests.sources.samples import CSV, FIRST, JSON_LINES, LISTING, TEXTS

SAVED_AGAIN = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "encoded twice": lambda text: text.encode().decode("latin-1").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "blank lines round it": lambda text: f"\n\n{text}\n\n".encode(),
    "fenced": lambda text: f"```text\n{text}\n```\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode(), preset=0),
    "bzip2": lambda text: bz2.compress(text.encode()),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_file_saved_another_way_gives_the_same_records(read, way):
    for name, text in TEXTS.items():
        result = read(SAVED_AGAIN[way](text))
        assert result.content == read(text).content, name
        assert not result.skipped_lines, name


def test_characters_and_line_ends_survive_the_seams_between_chunks(read, monkeypatch):
    clean = {name: read(text).records for name, text in TEXTS.items()}
    for size in (700, 701, 833):
        monkeypatch.setattr("kg.sources.source._CHUNK_BYTES", size)
        for name, text in TEXTS.items():
            assert read(text.replace("\n", "\r\n")).records == clean[name], name


def test_windows_1252_is_read_with_a_warning_at_its_first_line(read):
    [notice] = read(CSV.encode("cp1252")).notices
    assert (notice.line, notice.skipped) == (2, False)
    assert "--encoding" in notice.cause


def test_windows_1252_is_found_far_down_a_file(read, monkeypatch):
    monkeypatch.setattr("kg.sources.source._CHUNK_BYTES", 700)
    result = read(("Title,Authors\n" + "Routers,Mira Tarn\n" * 100 + "Ferns,Zélia Moss\n").encode("cp1252"))
    assert (result.bylines[-1], result.warned_lines) == (["Zélia Moss"], [102])


def test_a_byte_order_mark_outweighs_a_named_encoding(read):
    for encoding in ("utf-8-sig", "utf-16"):
        assert read(CSV.encode(encoding), encoding="cp1251").content == read(CSV).content


@pytest.mark.parametrize(("encoding", "name"), [("gb18030", "林苔周明"), ("cp1251", "Мирослава Тарновская")])
def test_other_encodings_are_refused_until_named(read, encoding, name):
    content = f"Title,Authors\nRouters,{name}\n".encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read(content)
    assert read(content, encoding=encoding).bylines == [[name]]


@pytest.mark.parametrize("encoding", ["klingon", "rot13"])
def test_an_unknown_encoding_is_named(read, encoding):
    with pytest.raises(InputError, match=f"'{encoding}' is not a known text encoding"):
        read(CSV, encoding=encoding)


README = f"# Fern\n\nFern Tools\n\n{FIRST}\n\n## Getting Started\n\nRun it.\n\nKnown Issues\n\nThere are none.\n"
ESSAY = "On Ferns\n\nMira Tarn and Oda Velk\n\n" + f"{FIRST}\n\n" * 12


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (gzip.compress(b"", mtime=0), "is empty"),
        (bytes(range(256)) * 4, "binary"),
        (bytes(100), "binary"),
        (b"%PDF-1.7\n", "the PDF is damaged"),
        (gzip.compress(JSON_LINES.encode(), mtime=0)[:-30], "damaged or cut off"),
        (b"PK\x03\x04 and no more", "damaged or cut off"),
        (f"{FIRST}\n\n{FIRST}\n", "not a recognised format"),
        (README, "not a recognised format"),
        (ESSAY, "not a recognised format"),
        ("import os\n\n@cache\ndef main(title, abstract):\n    return os.name\n", "not a recognised format"),
        ("<!DOCTYPE html>\n<html><body>Papers</body></html>", "web page"),
        ("@final\nclass Stack:\n    def top(self) -> T:\n        pass\n\n# We return it.\n", "not a recognised"),
        ("<svg></svg>", "root <svg>"),
        ('{"name": "fern", "description": "A tool", "author": "Mira Tarn"}', "no title or abstract"),
        ('{"error": "Too many requests"}', "Too many requests"),
        ('{"results": []}', "list of results is empty"),
        ("[]", "holds no papers"),
        ("Title,Authors\n", "a header and no rows"),
        ("name,description\nfern,a plant\n", "no title or abstract column"),
        ("x,y\n1,2\n3,4\n", "no title or abstract column among x, y"),
    ],
    ids=lambda value: repr(value)[:30],  # parallel workers must see the same ids, so gzip gets a fixed time
)
def test_a_file_without_papers_gets_one_line_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(content)
    assert str(error.value).startswith("papers:")
    assert "\n" not in str(error.value)


def test_a_missing_file_and_a_folder_are_errors(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read_path(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="cannot be read"):
        read_path(tmp_path)


def test_a_compression_bomb_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 1 << 18)
    with pytest.raises(InputError, match="expands to more than 500 times"):
        read(bz2.compress(JSON_LINES.encode() + b" " * (1 << 21)))


@pytest.mark.parametrize("name", ["listing", "json lines", "csv", "bibtex", "ris"])
def test_a_line_past_the_limit_is_refused(read, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_RECORD_CHARACTERS", 1 << 19)
    with pytest.raises(InputError, match="longer than the limit"):
        read(TEXTS[name] + "x" * (1 << 20))


@pytest.mark.parametrize(("limit", "cause"), [("MAX_FILE_BYTES", "larger than"), ("MAX_HELD_WHOLE", "split the file")])
def test_a_file_past_a_limit_of_size_is_refused(read, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(InputError, match=cause):
        read(LISTING)


def test_an_endless_run_of_broken_records_is_refused(read):
    with pytest.raises(InputError, match="10,000 records in a row"):
        read(JSON_LINES + "{x\n" * 10_001)


def test_a_record_past_a_limit_does_not_cost_its_neighbours(read):
    result = read(f'{{"title": "{"x" * 200_001}"}}\n{{"title": "T", "authors": ["{"x" * 501}"]}}\n{JSON_LINES}')
    assert (len(result.records), result.skipped_lines) == (3, [1, 2])


def test_libraries_are_imported_only_for_their_formats(tmp_path):
    (tmp_path / "listing").write_text(LISTING, encoding="utf-8")
    script = (
        "import sys, pathlib, kg.sources; list(kg.sources.read_file(pathlib.Path(sys.argv[1]), 'x'));"
        "print(*{'openpyxl', 'bibtexparser', 'pylatexenc', 'ftfy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "listing"]).strip() == b""


def test_only_a_byte_that_cannot_be_decoded_gets_a_warning(read):
    content = "Title,Authors\nFerns \ufffd,Zélia Moss\n".encode()
    assert read(content).notices == []
    assert read(content + b"Moss \xff,Oda Velk\n", encoding="utf-8").warned_lines
