import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.entities.names.frequency import NameFrequency
from kg.entities.names.parsing import parse_name
from kg.entities.names.variants import Variation, find_variants, variation

PAIRS = [
    ("Zélia Quorín", "ZELIA QUORIN", Variation.SAME),
    ("J.K. Velk", "JK Velk", Variation.SAME),
    ("Oda O’Velk", "Dr. Oda O'Velk", Variation.SAME),
    ("Min-Seo Park", "Minseo Park", Variation.SAME),
    ("Oda De Velk", "Oda DeVelk", Variation.SAME),
    ("周 勋", "周勋", Variation.SAME),
    ("Oda Völk", "Oda Voelk", Variation.SPELLING),
    ("Oda (Odie) Velk Jr.", "Oda Velk", Variation.SPELLING),
    ("Mira K. Tarn", "Mira Tarn", Variation.MIDDLE_NAME),
    ("Mira K. Tarn", "Mira Kaja Tarn", Variation.MIDDLE_NAME),
    ("J. Milo Tarn", "Milo Tarn", Variation.MIDDLE_NAME),
    ("Bob Velk", "Robert Velk", Variation.NICKNAME),
    ("Oda (Odie) Velk", "Odie Velk", Variation.NICKNAME),
    ("Tarn Mira", "Mira Tarn", Variation.ORDER),
    ("Luo Xiao Ran", "Xiaoran Luo", Variation.ORDER),
    ("Zélia Quorín Drasek", "Zelia Quorin", Variation.PART),
    ("M. Tarn", "Mira Tarn", Variation.INITIALS),
    ("X. R. Luo", "Xiaoran Luo", Variation.INITIALS),
    ("X. M. Luo", "Xiaoran Luo", None),
    ("Mira Tarn", "Milo Tarn", None),
    ("Mira K. Tarn", "Mira L. Tarn", None),
    ("Oda Velk Jr.", "Oda Velk Sr.", None),
    ("Xiao-Ran Luo", "Xiao Luo", None),
    ("Jian Gao", "Jiang Ao", None),
    ("Samuel Velk", "Samantha Velk", None),
    ("Tarn", "Mira Tarn", None),
]


@pytest.mark.parametrize(("one", "other", "expected"), PAIRS)
def test_variation(one, other, expected):
    names = [parse_name(one), parse_name(other)]
    assert variation(*names) is variation(*reversed(names)) is expected
    if expected is not Variation.SAME:
        assert [found for _, _, found in find_variants(names)] == ([expected] if expected else [])


def test_a_marked_family_name_is_not_taken_for_a_given_name():
    assert parse_name("Z. Quorín Drasek", "Quorín Drasek").first == ""


def test_a_group_has_no_variants():
    assert variation(parse_name("Moss Fern Lab", is_group=True), parse_name("Moss Lab", is_group=True)) is None


@given(st.lists(st.text("aAbÖ周 .-'(),", min_size=1, max_size=12), min_size=2, max_size=2))
def test_any_text_is_a_name_and_variation_is_symmetric(texts):
    one, other = map(parse_name, texts)
    assert one.key
    assert variation(one, other) is variation(other, one)


def test_names_are_ordered_by_how_common_they_are():
    shares = [NameFrequency([]).share(parse_name(name)) for name in ("W. Wang", "Wei Wang", "John Smith", "Mira Tarn")]
    assert shares == sorted(set(shares), reverse=True)


def test_a_graph_teaches_that_an_unlisted_family_name_is_common():
    relatives = [parse_name(f"Oda{letter} Velk") for letter in "abcdefghij"]
    name = parse_name("Mira Velk")
    assert NameFrequency(relatives).share(name) > 100 * NameFrequency([]).share(name)
