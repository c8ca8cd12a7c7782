"""Speed of extraction and linking on one core: `python -m benchmarks.extraction [FILE.jsonl.gz]`.

The peer is spaCy's English tokenizer with a PhraseMatcher of the same lexicon, which only looks names up.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from kg.corrections import Corrections, MethodEntry
from kg.entities.context.lexicons import FILES
from kg.entities.context.linking import link as link_context
from kg.entities.linking import Linking
from kg.entities.methods.affected import OwnEntries
from kg.entities.methods.extraction import extract
from kg.entities.methods.lexicon import BUNDLED_LEXICON, read_lexicon
from kg.entities.methods.linking import link_methods
from kg.entities.methods.wordlists import DATA_FOLDER
from kg.markup import clean
from kg.records import MergedPaper
from training.data import DATA, Text, read_texts

BATCHES = 8  # their spread shows how much a shared machine disturbs the figure


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def phrase_matching(texts: list[Text]) -> float:
    import spacy
    from spacy.matcher import PhraseMatcher

    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    names = [name for entry in read_lexicon(BUNDLED_LEXICON) for name in (entry.name, *entry.aliases)]
    matcher.add("method", list(nlp.pipe(names)))
    return cpu_seconds(lambda: [matcher(doc) for doc in nlp.pipe(f"{text.title} {text.abstract}" for text in texts)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", nargs="?", type=Path, default=DATA / "corpora/iclr2024.jsonl.gz")
    texts = read_texts(parser.parse_args().papers)
    papers = [MergedPaper(text.id, (), text.title, text.abstract, year=text.year) for text in texts]
    findings: list[str] = []
    starting = cpu_seconds(lambda: extract([("", "")]))
    pairs = [(text.title, text.abstract) for text in texts]
    step = len(pairs) // BATCHES + 1
    batches = [pairs[start : start + step] for start in range(0, len(pairs), step)]
    times = [cpu_seconds(lambda batch=batch: findings.extend(extract(batch))) for batch in batches]
    rates = [sum(bool(abstract) for _, abstract in batch) / spent for batch, spent in zip(batches, times, strict=True)]
    extracting = sum(times)
    cleaning = cpu_seconds(lambda: [clean(text.abstract) for text in texts])
    linking = cpu_seconds(lambda: link_methods(papers, findings, Corrections()))
    context = cpu_seconds(lambda: link_context(Linking(papers, Corrections(), findings=findings)))
    entry = OwnEntries([MethodEntry("speculative sampling")])
    affected: list[bool] = []
    choosing = cpu_seconds(lambda: affected.extend(bool(entry.within(*pair)) for pair in pairs))
    abstracts = sum(bool(text.abstract) for text in texts)
    size = sum(file.stat().st_size for file in [BUNDLED_LEXICON, *FILES.values(), *DATA_FOLDER.iterdir()])
    print(f"{len(texts):,} papers with {abstracts:,} abstracts; times are CPU seconds")
    print(f"start-up    {starting:6.2f}  loading {size / 1e6:.1f} MB of models and lexicons")
    print(f"extraction  {extracting:6.2f}  {abstracts / extracting:,.0f} abstracts a second, titles included")
    print(f"  its {len(batches)} batches ran at {min(rates):,.0f} to {max(rates):,.0f} a second")
    print(f"  cleaning  {cleaning:6.2f}")
    print(f"linking     {linking:6.2f}  methods, and {context:.2f} data sets and tasks")
    print(f"one entry   {choosing:6.2f}  to find the {sum(affected):,} texts that it can affect")
    print(f"extraction takes {extracting / phrase_matching(texts):.1f} times as long as spaCy's PhraseMatcher")


if __name__ == "__main__":
    main()
