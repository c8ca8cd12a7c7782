"""From papers' titles and abstracts to their findings, and all that those depend on. Importing this is quick."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kg.assets import ONTOLOGY
from kg.corrections import LexiconEntry
from kg.runtime import collector_paused
from kg.text import digest

_PACKAGE = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^ *from kg\.(entities\.[\w.]+) import", re.M)


def extractor_version(entries: Sequence[LexiconEntry] = ()) -> str:
    """A hash of the code, the models, the lexicons and the user's entries: all that `extract` depends on."""
    return digest(_bundle_hash(), *sorted(map(repr, entries)))


def files_read() -> list[Path]:
    """The single pass, the modules of `entities` that it leads to, and their data. Linking is not among them."""
    modules = [Path(__file__).with_name("reading.py")]
    for module in modules:
        imported = (_PACKAGE / f"{name.decode().replace('.', '/')}.py" for name in _IMPORT.findall(module.read_bytes()))
        modules += [file for file in dict.fromkeys(imported) if file not in modules and file.is_file()]
    data = sorted(file for folder in {module.parent for module in modules} for file in folder.glob("data/*.*"))
    lexicons = [ONTOLOGY / f"{name}.tsv" for name in ("methods", "datasets", "tasks")]
    return [*modules, _PACKAGE / "markup.py", _PACKAGE / "text.py", *data, *lexicons]


@cache
def _bundle_hash() -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files_read())).hexdigest()


def extract(texts: Sequence[tuple[str, str]], entries: Sequence[LexiconEntry] = ()) -> list[str]:
    """The findings of each (title, abstract) pair, as JSON. They depend on that pair alone."""
    from kg.entities.methods.reading import read

    with collector_paused():
        return read(texts, entries)
