import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.sources.fields.bylines import split_byline
from kg.sources.fields.names import parse_cited_name


@pytest.mark.parametrize(
    ("printed", "name", "family"),
    [
        ("Tarn, Mira", "Mira Tarn", "Tarn"),
        ("TARN, MIRA", "Mira Tarn", "Tarn"),
        ("Mira TARN", "Mira Tarn", "Tarn"),
        ("O'VELK, JP", "J. P. O'Velk", "O'Velk"),
        ("Tarn M.-J.", "M.-J. Tarn", "Tarn"),
        ("van der Moss IJ", "I. J. van der Moss", "van der Moss"),
        ("Velk, Oda, Jr.", "Oda Velk Jr.", "Velk"),
        ("Velk Jr., Oda", "Oda Velk Jr.", "Velk"),
        ("Oda Velk III", "Oda Velk III", ""),
        ("HUI LI", "Hui Li", ""),
        ("Zo&euml; Tarn", "Zoë Tarn", ""),
        ("Fern Institute, Oslo", "Fern Institute, Oslo", ""),
    ],
)
def test_a_name_comes_out_in_display_order(printed, name, family):
    entry = parse_cited_name(printed)
    assert (entry.name, entry.family) == (name, family)


@pytest.mark.parametrize("printed", ["others", "et al.", "[No author name available]", "Anonymous", "Unknown", ":", ""])
def test_a_stand_in_is_nobody(printed):
    assert parse_cited_name(printed) is None


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Tarn, Mira", ["Mira Tarn"]),
        ("Tarn, M., Moss Velk, O. J., & Fern Consortium", ["M. Tarn", "O. J. Moss Velk", "Fern Consortium"]),
        ("Tarn M, Velk OJ, et al.", ["M. Tarn", "O. J. Velk"]),
        ("Tarn M, Velk O.", ["M. Tarn", "O. Velk"]),
        ("Tarn, Mira, Oda Velk, and Ilvis Moss", ["Mira Tarn", "Oda Velk", "Ilvis Moss"]),
        ("Tarn, Mira, and Oda Velk", ["Mira Tarn", "Oda Velk"]),
        ("Mira Tarn, Mausam, Oda Velk", ["Mira Tarn", "Mausam", "Oda Velk"]),
        ("Mira Tarn (Fern University, Oslo), Oda Velk (Moss Lab)", ["Mira Tarn", "Oda Velk"]),
        ("Moss and Fern Lab", ["Moss and Fern Lab"]),
        ("周勋, 林苔", ["周勋", "林苔"]),
    ],
)
def test_a_cell_of_names(cell, expected):
    assert [entry.name for entry in split_byline(cell)] == expected


PEOPLE = [("Mira", "Tarn"), ("Zélia", "Quorín"), ("Oda J.", "Velk"), ("Ilvis", "van Moss"), ("B.", "Oxley-Pell")]


@given(
    people=st.lists(st.sampled_from(PEOPLE), min_size=1, unique=True),
    form=st.sampled_from(["{0} {1}", "{1}, {0}"]),
    joint=st.sampled_from(["; ", ";", ", ", " and ", " | ", "\n", " & ", " / "]),
    last_joint=st.sampled_from([None, " and ", " & "]),
)
def test_every_usual_way_of_joining_names(people, form, joint, last_joint):
    *rest, last = (form.format(*person) for person in people)
    cell = f"{joint.join(rest)}{last_joint or joint}{last}" if rest else last
    assert [entry.name for entry in split_byline(cell)] == [" ".join(person) for person in people]
