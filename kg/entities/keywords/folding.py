"""What the spellings of one keyword have in common."""

import re
from functools import lru_cache

from kg.entities.spellings import singular
from kg.text import fold

_SIGNS = str.maketrans({"&": " and ", "#": " sharp ", "'": "", "’": ""})
_PLURAL_ACRONYM = re.compile(r"(?<=[A-Z]{2})s\b")
_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # "Web 2.0" is not "Web 20"


@lru_cache(maxsize=1 << 17)
def keyword_key(text: str) -> str:
    """Folds case, accents, plurals, hyphens and spaces.

    >>> keyword_key("Co-citation Analyses") == keyword_key("cocitation analysis"), keyword_key("GPUs")
    (True, 'gpu')
    """
    words = fold(_PLURAL_ACRONYM.sub("", text).translate(_SIGNS)).split()
    return _SPACE.sub("", " ".join(map(singular, words)))
