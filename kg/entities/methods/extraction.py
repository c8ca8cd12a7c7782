"""From papers' titles and abstracts to their findings. Importing this does not import spaCy."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from kg import markup
from kg.corrections import MethodEntry
from kg.entities.methods.claims import with_claims
from kg.entities.methods.findings import ACCEPTED, Finding, encode
from kg.entities.methods.lexicon import BUNDLED_LEXICON, Lexicon, load_lexicon
from kg.entities.methods.names import is_distinctive, name_key
from kg.entities.methods.passage import stressed_phrases
from kg.runtime import collector_paused
from kg.text import digest

# Room for any abstract. What follows in a longer text is not searched.
_LONGEST_TEXT = 20_000


def extractor_version(entries: Sequence[MethodEntry] = ()) -> str:
    """A hash of the code, the model, the lexicon and the user's entries: all that `extract` depends on."""
    return digest(_bundle_hash(), *sorted(map(repr, entries)))


@cache
def _bundle_hash() -> str:
    here = Path(__file__).parent
    shared = [BUNDLED_LEXICON, Path(markup.__file__), Path(markup.__file__).with_name("text.py")]
    files = [*shared, *sorted(here.glob("*.py")), *sorted(here.glob("data/*.*"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def extract(texts: Sequence[tuple[str, str]], entries: Sequence[MethodEntry] = ()) -> list[str]:
    """The findings of each (title, abstract) pair, as JSON. They depend on that pair alone."""
    lexicon = load_lexicon(tuple(entries))
    with collector_paused():
        found = list(_find(texts, entries))
        return [
            encode(with_claims(_cleaned(source), _combined(title, abstract, lexicon)) if source.strip() else title)
            for title, abstract, (_, source) in zip(found[: len(texts)], found[len(texts) :], texts, strict=True)
        ]


@lru_cache(maxsize=1024)
def _cleaned(source: str) -> str:
    return markup.clean(source)[:_LONGEST_TEXT]


def _find(texts: Sequence[tuple[str, str]], entries: Sequence[MethodEntry]) -> Iterator[list[Finding]]:
    """The findings of every title, and then of every abstract."""
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    from kg.entities.methods.components import MethodMarker

    vocab = Vocab()

    def document(source: str, *, is_title: bool) -> Doc:
        # The component splits words itself, so the text can be one token.
        text = _cleaned(source) or " "
        return Doc(vocab, [text], [False], user_data={"is_title": is_title, "stressed": stressed_phrases(source)})

    titles = (document(title, is_title=True) for title, _ in texts)
    abstracts = (document(abstract, is_title=False) for _, abstract in texts)
    for doc in MethodMarker(entries, with_spans=False).pipe(chain(titles, abstracts)):
        yield [Finding(*fields) for fields in doc.spans["methods"].attrs["findings"]]


def _combined(title: list[Finding], abstract: list[Finding], lexicon: Lexicon) -> list[Finding]:
    """The abstract has the say on its own names, except that a title such as "NAME: ..." can show the proposal."""
    findings = list(abstract)
    for ours in title:
        keys = set(map(name_key, ours.spellings))
        theirs = next((finding for finding in findings if keys.intersection(map(name_key, finding.spellings))), None)
        if theirs is None:
            is_only_proposal = ours.role == "proposed" and all(finding.role != "proposed" for finding in abstract)
            if lexicon.lookup(ours.name) or (is_only_proposal and " " not in ours.name and is_distinctive(ours.name)):
                findings.append(ours)
        elif ours.role == "proposed" and ours.confidence + theirs.confidence >= 2 * ACCEPTED:
            findings.remove(theirs)
            findings.insert(0, theirs._replace(role="proposed", confidence=max(ours.confidence, theirs.confidence)))
    return findings
