"""The quick, seeded form of the fuzzer."""

import random
import re

import pytest

from tests.sources.fuzzing import check
from tests.sources.samples import TEXTS

MARKS = [
    *(bytes([mark]) for mark in b'{}[]()<>"\\,;:@#%&-=\n\t \0\xff'),
    b"\n\n",
    b" and ",
    "·\u0301".encode(),
    b"null",
]


@pytest.mark.parametrize("name", TEXTS)
def test_a_damaged_file_gives_sound_records_or_a_clear_error(tmp_path, name):
    dice = random.Random(name)
    for _ in range(60):
        content = bytearray(TEXTS[name].encode())
        for _ in range(dice.randint(1, 6)):
            start = dice.randrange(len(content) + 1)
            content[start : start + dice.choice([0, 1, 5, 80])] = dice.choice(MARKS) * dice.randrange(3)
        check(tmp_path, bytes(content))


@pytest.mark.parametrize("name", TEXTS)
def test_a_very_long_line_is_read_or_refused(tmp_path, name):
    """A pattern that took quadratic time would hold each of these for minutes."""
    for filler in (" ", "(", "<a ", "a."):
        check(tmp_path, re.sub("Zélia|Mira", filler * (200_000 // len(filler)), TEXTS[name], count=1).encode())
