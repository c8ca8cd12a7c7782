"""The rule that any bytes must obey, and a fuzzer for it.

python -m tests.sources.fuzzing FORMAT -max_total_time=120 -rss_limit_mb=1500 -timeout=10
"""

import contextlib
import dataclasses
import sys
import tempfile
import unicodedata
from pathlib import Path


def check(folder, content):
    """Any file gives sound records or one clear error, and nothing else."""
    from kg.errors import InputError
    from tests.sources.reading import read_content

    with contextlib.suppress(InputError):
        result = read_content(folder, content)
        assert result.records
        for record in result.records:
            assert record.line > 0
            assert all(entry.name.strip() for entry in record.authors)
            for text in _texts(dataclasses.astuple(record)):
                assert b"\0" not in text.encode()
            assert unicodedata.is_normalized("NFC", f"{record.title} {record.abstract}")
        assert not any("\n" in str(notice) for notice in result.notices)


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts(item)


def main():
    import atheris

    with atheris.instrument_imports(include=["kg"]):
        import pkgutil

        import kg.sources

        for module in pkgutil.walk_packages(kg.sources.__path__, "kg.sources."):
            __import__(module.name)
    from tests.sources.samples import TEXTS

    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        corpus.mkdir()
        for name in sys.argv[1].split(","):
            (corpus / name).write_text(TEXTS[name], encoding="utf-8")
        atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], lambda content: check(Path(scratch), content))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
