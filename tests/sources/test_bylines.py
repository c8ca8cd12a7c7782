"""Every format reads a byline in the same way."""

import csv
import io
import json

import pytest

from kg.records import Record
from kg.sources import read_file
from kg.sources.fields.bylines import split_byline, splitter_for

TITLE = "How Moss Spreads over Granite Walls"
ABSTRACT = "We study how moss spreads over damp granite walls, and show that its spores follow the channels of runoff."


def table(byline):
    text = io.StringIO()
    csv.writer(text).writerows([["title", "authors"], [TITLE, byline]])
    return text.getvalue()


FORMATS = {
    "csv": table,
    "ris": lambda byline: f"TY  - JOUR\nTI  - {TITLE}\nAU  - {byline}\nER  - \n",
    "bib": lambda byline: f"@article{{a, title={{{TITLE}}}, author={{{byline}}}}}\n",
    "json": lambda byline: json.dumps({"title": TITLE, "authors": byline}),
    "jsonl": lambda byline: json.dumps({"title": TITLE, "authors": [byline]}),
    "txt": lambda byline: f"Title: {TITLE}\nAuthors: {byline}\nAbstract: {ABSTRACT}\n",
}
BYLINES = {
    "Yuanlu LIN, Qing HE, Mira Tarn": ["Yuanlu LIN", "Qing HE", "Mira Tarn"],
    "Hao ZHANG, Yi WU": ["Hao Zhang", "Yi WU"],
    "Qing HE": ["Qing HE"],
    "Tarn Y, Velk EJ": ["Y. Tarn", "E. J. Velk"],
    "TARN Y, LI XJ": ["Y. Tarn", "X. J. Li"],
    "M.Tarn, O.Velk": ["M.Tarn", "O.Velk"],
    "Mira Lung and Oda Velk and Fern Group": ["Mira Lung", "Oda Velk", "Fern Group"],
    "Quorínez Soto, MD; Tarnez Ruiz, MA": ["M. D. Quorínez Soto", "M. A. Tarnez Ruiz"],
    "周青苔1,林蕨2": ["周青苔", "林蕨"],
    "ZHANG Hao, WU Yi": ["Hao Zhang", "Yi Wu"],
    "Tarn MJ, Velk O, Moss AE": ["M. J. Tarn", "O. Velk", "A. E. Moss"],
    "Mira Tarn, Oda Velk": ["Mira Tarn", "Oda Velk"],
    "Mira K. Tarn, Oda van Velk, Ilvis Moss and Zelia Quorin": [
        "Mira K. Tarn",
        "Oda van Velk",
        "Ilvis Moss",
        "Zelia Quorin",
    ],
    "Tarn M.Velk O. K.van Moss I.": ["M. Tarn", "O. K. Velk", "I. van Moss"],
    "Tarn, M.Velk, O. K.": ["M. Tarn", "O. K. Velk"],
    "Mira Tarn, MD; Oda Velk, PhD": ["Mira Tarn", "Oda Velk"],
    "Mira Tarn, M.D., Ph.D., Oda Velk, MS, RN, and Ilvis Moss MSc": ["Mira Tarn", "Oda Velk", "Ilvis Moss"],
    "Mira Tarn, MD": ["Mira Tarn"],
    "Tarn, MD; Moss Velk, MA": ["M. D. Tarn", "M. A. Moss Velk"],
    "Mira Tarn <mira@example.org>, Oda Velk (oda@example.org)": ["Mira Tarn", "Oda Velk"],
    "Tarn, Mira K. (mira@example.org)": ["Mira K. Tarn"],
    "Mira Tarn; Moss and Fern Administration": ["Mira Tarn", "Moss and Fern Administration"],
    "Fern Heart, Lung, and Blood Institute": ["Fern Heart, Lung, and Blood Institute"],
    "Mira Tarn, Oda Velk, on behalf of the Fern Study Group": ["Mira Tarn", "Oda Velk", "Fern Study Group"],
    "周青苔,林蕨": ["周青苔", "林蕨"],
    "周青苔、林蕨、何石": ["周青苔", "林蕨", "何石"],
    "周青苔 林蕨": ["周青苔", "林蕨"],
    "周, 青苔 and 欧阳, 蕨": ["周青苔", "欧阳蕨"],
    "김, 이끼; 박, 돌": ["김이끼", "박돌"],
    "ميرا تارن، عودة فيلك": ["ميرا تارن", "عودة فيلك"],
}
# An item of a list that names a group is taken whole, and a listing puts given names first.
GROUPS = {
    "Mira Tarn and US Food and Fern Agency": ["Mira Tarn", "US Food and Fern Agency"],
    "Mira Tarn, Centre for Moss Control and Prevention": ["Mira Tarn", "Centre for Moss Control and Prevention"],
    "Institute of Ferns and Mira Tarn": ["Institute of Ferns", "Mira Tarn"],
}
INVERTED = {
    "Oxley Pell, Andrew John": ["Andrew John Oxley Pell"],
    "苔山, 太郎": ["苔山太郎"],
    "Quorínez Soto, Ana María": ["Ana María Quorínez Soto"],
}


def read(tmp_path, suffix, byline):
    path = tmp_path / f"papers.{suffix}"
    path.write_text(FORMATS[suffix](byline), encoding="utf-8")
    record, *notices = sorted(read_file(path, path.name), key=lambda item: not isinstance(item, Record))
    return [entry.name for entry in record.authors], [notice.cause for notice in notices]


@pytest.mark.parametrize("byline", BYLINES | GROUPS | INVERTED)
def test_every_format_gives_the_same_people(tmp_path, byline):
    formats = FORMATS.keys() - ({"ris", "jsonl"} if byline in GROUPS else {"txt"} if byline in INVERTED else set())
    found = {suffix: read(tmp_path, suffix, byline) for suffix in formats}
    assert found == dict.fromkeys(formats, ((BYLINES | GROUPS | INVERTED)[byline], []))


@pytest.mark.parametrize(
    "cell", ["['Mira Tarn' 'Oda Velk']", "['Tarn, Mira'\n 'Velk, Oda']", 'c("Mira Tarn", "Oda Velk")']
)
def test_a_printed_list(tmp_path, cell):
    assert read(tmp_path, "csv", cell) == (["Mira Tarn", "Oda Velk"], [])


def test_a_column_settles_capitals_that_may_be_initials():
    assert splitter_for(["Tarn MJ, Velk O"])("Qing HE")[0].name == "H. E. Qing"
    assert splitter_for(["Mira Tarn, Oda Velk"])("Ilvis ADE")[0].name == "Ilvis ADE"
    assert split_byline("Tarn MA")[0].name == "M. A. Tarn"


@pytest.mark.parametrize("suffix", ["csv", "ris", "bib", "jsonl"])
@pytest.mark.parametrize(
    "label",
    [
        "mira@example.org",
        "Mira Tarn 1204 Fern Road",
        "Mira Tarn Oda Velk Ilvis Moss Zelia Quorin",
        "Notes on the moss",
        "PhD",
    ],
)
def test_a_label_that_cannot_be_a_name_warns(tmp_path, suffix, label):
    names, [warning] = read(tmp_path, suffix, label)
    assert f'"{names[0]}"' in warning
