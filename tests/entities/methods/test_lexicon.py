from collections import Counter
from graphlib import TopologicalSorter

import pytest

from kg.corrections import MethodEntry
from kg.entities.methods.lexicon import BUNDLED_LEXICON, load_lexicon, read_lexicon
from kg.entities.methods.names import name_key
from kg.entities.methods.topics import bundled_cues
from kg.entities.methods.wordlists import is_no_method
from kg.errors import InputError

TEXT = 'Name\tAliases\tBroader\r\n# assays\r\n\r\nELISA\r\nwestern blot\t"blot, western | immunoblot"\tbiuré test\t\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_lexicon_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "own.tsv"
    path.write_bytes(TEXT.encode(encoding))
    assert read_lexicon(path) == [
        MethodEntry("ELISA"),
        MethodEntry("western blot", ("blot, western", "immunoblot"), ("biuré test",)),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"ELISA\na\tb\tc\td\n", "own.tsv:2: has 4 columns"),
        (b"\talias\n", "own.tsv:1: needs one name"),
        (b"ELISA\t???\n", "own.tsv:1: the name ??? has no letter"),
        (b"x" * 300, "own.tsv:1: has a name of more than 200"),
        (b"# nothing\n", "own.tsv: lists no methods"),
        (b"PK\x03\x04\x00\x00", "own.tsv: is not text"),
        (None, "own.tsv: no such file"),
    ],
)
def test_a_bad_lexicon_is_refused_with_its_place_and_cause(tmp_path, content, message):
    path = tmp_path / "own.tsv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError) as error:
        read_lexicon(path)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "senses"),
    [
        ("Mixtures-of-Experts", ("mixture of experts",)),
        ("Bayesian optimisation", ("Bayesian optimization",)),
        ("auto-encoders", ("autoencoder",)),
        ("KV caches", ("KV cache",)),
        ("step-wise regression", ("stepwise regression",)),
        ("k-means++", ("k-means++",)),
        ("Whisper", ("Whisper",)),
        ("whisper", ()),
        ("Sam", ()),
        ("vLLM", ("vLLM",)),
        ("SuperGlue", ("SuperGlue",)),
        ("SuperGLUE", ()),
        ("FID", ()),
    ],
)
def test_spelling_is_folded_but_case_counts_in_short_names(text, senses):
    assert load_lexicon().senses(text) == senses


def test_a_users_entry_extends_the_bundled_one():
    lexicon = load_lexicon((MethodEntry("LoRA", ("thin tuning",)),))
    assert lexicon.senses("thin tuning") == lexicon.senses("low-rank adaptation") == ("LoRA",)


def test_the_bundled_lexicon_is_a_hierarchy_of_distinct_names():
    entries = read_lexicon(BUNDLED_LEXICON)
    assert len(entries) >= 1000
    assert [key for key, count in Counter(name_key(entry.name) for entry in entries).items() if count > 1] == []
    in_order = list(TopologicalSorter({entry.name: entry.broader for entry in entries}).static_order())
    assert sorted(in_order) == sorted(entry.name for entry in entries)


def test_every_shared_name_has_cues_for_each_sense():
    lexicon = load_lexicon()
    names = [name for entry in lexicon.entries.values() for name in (entry.name, *entry.aliases)]
    shared = {sense for name in names if len(lexicon.senses(name)) > 1 for sense in lexicon.senses(name)}
    also_no_method = {sense for name in filter(is_no_method, names) for sense in lexicon.senses(name)}
    assert shared <= bundled_cues().keys() <= shared | also_no_method


def test_every_bundled_entry_without_a_broader_method_heads_a_family():
    entries = read_lexicon(BUNDLED_LEXICON)
    families = {family for entry in entries for family in entry.broader}
    assert {entry.name for entry in entries if not entry.broader} - families == set()
