"""Which of a user's lexicon entries can change what is found in a text, so that other texts are not read again."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from kg.corrections import LexiconEntry, MethodEntry
from kg.entities.context.lexicons import FILES, Terms, load_terms
from kg.entities.methods.lexicon import Lexicon, load_lexicon
from kg.entities.methods.names import is_coined, word_key, words_of
from kg.entities.methods.passage import Passage
from kg.markup import clean
from kg.text import unaccent

# An outline is a text's ASCII letters and digits, less those that plurals and British spellings change.
_UNSTABLE = bytes(code for code in range(128) if not chr(code).isalnum()) + b"eilsuyz"
_ASIDE = re.compile(r"\( ?[^\s()]+ ?\)")  # a name may go on after one: "key-value (KV) cache"
_LONGEST_WORD = 200


class OwnEntries:
    """Errs on the safe side: a text may be said to have an entry that then changes nothing."""

    def __init__(self, entries: Sequence[LexiconEntry]) -> None:
        self._meanings: dict[str, str] = defaultdict(str)  # what the lexicons now say of each key that was changed
        if methods := tuple(entry for entry in entries if isinstance(entry, MethodEntry)):
            self._compare("method", load_lexicon(methods), load_lexicon())
        for kind in sorted(FILES.keys() & {entry.kind for entry in entries}):
            self._compare(kind, load_terms(kind, entries), load_terms(kind))
        self._prefixes = {key[:length] for key in self._meanings for length in range(1, len(key) + 1)}
        self._outlines = re.compile(b"|".join(sorted(set(map(_outline, self._meanings)), key=len)))

    def _compare(self, kind: str, lexicon: Lexicon | Terms, bundled: Lexicon | Terms) -> None:
        changed = lexicon.own | (lexicon.entries.keys() - bundled.entries.keys())
        for key, listed in lexicon.spellings.items():
            if any(name in changed for _, name in listed):
                meaning = repr([(kind, text, lexicon.entries[name], name in lexicon.own) for text, name in listed])
                for each in {key, key.removesuffix("model") or key}:  # "X model" stops X from being a candidate
                    self._meanings[each] += meaning

    def within(self, *sources: str) -> list[str]:
        """All that the entries say of the names in these texts."""
        if not self._meanings:
            return []
        texts = [each for text in map(clean, sources) for each in {text, _ASIDE.sub(" ", text)}]
        keys = {key for text in texts if self._outlines.search(_outline(text)) for key in self._keys(text)}
        return [self._meanings[key] for key in sorted(keys & self._meanings.keys())]

    def _keys(self, text: str) -> set[str]:
        """The keys of those runs of words that start an entry's key. The last word may go without its version."""
        found: set[str] = set()
        for words in (words_of(text), [word for word in Passage(text).words if word[0].isalnum() or word[0] == "_"]):
            runs: set[str] = set()
            for word in words:
                stems = _stems(word) if is_coined(word) or word[-1] in "vV" or not word.isalpha() else [word]
                runs = {run + word_key(stem) for run in ("", *runs) for stem in stems} & self._prefixes
                found |= runs
        return found


def _stems(word: str) -> list[str]:
    """A lexicon may be asked for the start of a word, as for "Qwen" in "Qwen7" and "BERT" in "BERTbase"."""
    return [word.upper(), *(word[:length] for length in range(1, min(len(word), _LONGEST_WORD) + 1)), word]


def _outline(text: str) -> bytes:
    return unaccent(unicodedata.normalize("NFKC", text)).encode("ascii", "ignore").translate(None, _UNSTABLE)
