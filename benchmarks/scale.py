"""The ACL Anthology, 104,188 papers: building it, adding to it, asking it and exporting it.

    python -m benchmarks.scale [FOLDER]

It takes about 15 minutes and 6 GB of disk. The graphs are kept if a folder is given.
"""

import filecmp
import lzma
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.changes import FORTY, SCORED
from benchmarks.common import DATA, compile_package, run_kg, run_python
from benchmarks.whole_job import CORPUS as SMALL_CORPUS
from benchmarks.whole_job import LOOKUP

CORPUS = DATA / "corpora" / "acl-anthology.jsonl.xz"
QUESTIONS = [
    ["show", "Graham Neubig"],
    ["show", "BERT"],
    ["search", "low-resource machine translation"],
    ["path", "Graham Neubig", "Karen Sparck Jones"],
    ["rank", "authors"],
    ["rank", "authors", "--by", "betweenness"],
    ["rank", "papers"],
]
_ADD = "import kg, sys; print(kg.open(sys.argv[1]).add(sys.argv[2:]).extracted)"
# The triples are parsed beforehand, so that only the serializer is timed.
_SERIALIZE = """
import pyoxigraph as ox, sys, time
parser = ox.parse(path=sys.argv[1])
triples = [quad.triple for quad in parser]
start = time.perf_counter()
ox.serialize(triples, sys.argv[2], ox.RdfFormat.TURTLE, prefixes=parser.prefixes)
print(time.perf_counter() - start)
"""


def building(folder: Path, graph: Path) -> None:
    with lzma.open(CORPUS) as packed:
        lines = packed.readlines()
    sample = random.Random(0).sample(lines, len(lines) // 10)
    (folder / "tenth.jsonl").write_bytes(b"".join(sample))
    tenth, whole = run_kg(folder / "tenth.kg", "build", folder / "tenth.jsonl"), run_kg(graph, "build", CORPUS)
    ratio = whole.seconds / len(lines) / (tenth.seconds / len(sample))
    print(
        f"Build: {whole.seconds:.0f} s, {whole.megabytes:,.0f} MB; "
        f"{ratio:.2f} times as long a paper as a tenth of it, which took {tenth.seconds:.1f} s"
    )
    first = run_kg(graph, "query", SCORED)
    print(f"The first query: {first.seconds:.0f} s, {first.megabytes:,.0f} MB")


def asking(folder: Path, graph: Path) -> None:
    run_kg(folder / "small.kg", "build", SMALL_CORPUS)
    small, large = (run_kg(each, "query", LOOKUP, best_of=5).seconds for each in (folder / "small.kg", graph))
    print(f"A lookup: {large:.2f} s, {large / small:.2f} times that on ICLR 2024")
    for question in QUESTIONS:
        print(f"  {run_kg(graph, *question, best_of=2).seconds:5.2f} s  kg {' '.join(question)}")


def exporting(folder: Path, graph: Path) -> None:
    ours = run_kg(graph, "export", "-o", folder / "acl.ttl")
    peer = float(run_python("-c", _SERIALIZE, folder / "acl.ttl", folder / "peer.ttl").output)
    print(
        f"Turtle: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB; "
        f"{ours.seconds / peer:.2f} times pyoxigraph's {peer:.1f} s"
    )


def adding(folder: Path, graph: Path) -> None:
    added = run_python("-c", _ADD, graph, *FORTY)
    run_kg(folder / "fresh.kg", "build", *FORTY, CORPUS)
    files = [folder / "added.ttl", folder / "fresh.ttl"]
    for each, file in zip((graph, folder / "fresh.kg"), files, strict=True):
        run_kg(each, "export", "-o", file)
    verdict = "equal to" if filecmp.cmp(*files, shallow=False) else "NOT equal to"
    print(f"Adding 40 papers: {added.seconds:.0f} s, {int(added.output)} extracted, {verdict} a fresh build")


def main() -> None:
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        folder.mkdir(exist_ok=True)
        for part in (building, asking, exporting, adding):
            part(folder, folder / "acl.kg")


if __name__ == "__main__":
    main()
