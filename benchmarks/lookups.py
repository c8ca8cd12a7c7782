"""How long `kg search`, `similar` and `experts` take on 100,000 papers with embeddings, beside words alone.

    python -m benchmarks.lookups [--graph FOLDER]

The papers are the ACL Anthology's. THEIR VECTORS ARE SYNTHETIC: random, of the model's size, since embedding them
takes half an hour and a lookup's time does not depend on the values. The text asked about is embedded by the real
model. Each figure is the CPU time of a whole process, the best of three, once the caches exist.
"""

import json
import resource
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

import kg
from benchmarks.common import DATA, command_line, compile_package, run_kg
from kg.encoder import load_encoder
from kg.store.embeddings import DEFAULT_MODEL
from kg.store.folder import GraphFolder
from kg.store.manifest import read_manifest
from kg.store.seals import SEAL

TEXT = "We translate low-resource languages by sharing a vocabulary and back-translating monolingual text."
PAPER = "Neural Machine Translation of Rare Words with Subword Units"
LOOKUPS = (
    ("search", "machine translation"),
    ("similar", PAPER),
    ("similar", "--text", TEXT),
    ("experts", "--text", TEXT),
)


def give_synthetic_vectors(graph):
    generation, encoder = (
        GraphFolder(graph).generation(read_manifest(graph)),
        load_encoder(DEFAULT_MODEL, download=True),
    )
    with closing(sqlite3.connect(generation.catalog)) as database, database:
        database.execute("DELETE FROM facts WHERE name = 'model'")
        database.execute("INSERT INTO facts (name, json) VALUES ('model', ?)", [json.dumps(DEFAULT_MODEL)])
        numbers = [n for (n,) in database.execute("SELECT n FROM papers ORDER BY n")]
    (generation.path / SEAL).unlink()
    generation.seal()

    def write(folder):
        matrix = np.random.default_rng(0).standard_normal((len(numbers), len(encoder.encode(TEXT))), dtype=np.float32)
        np.save(folder / "numbers.npy", np.array(numbers, dtype=np.intp))
        np.save(folder / "matrix.npy", matrix / np.linalg.norm(matrix, axis=1, keepdims=True))

    generation.cached(f"vectors-{encoder.fingerprint}", write)


def cpu_seconds(graph, arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run_kg(graph, *arguments)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    parser = command_line(__doc__)
    parser.add_argument("--graph", type=Path, help="a graph of the Anthology to copy, in place of building one")
    arguments = parser.parse_args()
    compile_package()
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder) / "acl.kg"
        if arguments.graph:
            shutil.copytree(arguments.graph, graph)
        else:
            kg.build(DATA / "corpora" / "acl-anthology.jsonl.xz", graph)
        for name in ("words", "words and meaning"):
            if name != "words":
                give_synthetic_vectors(graph)
            for lookup in LOOKUPS:
                times = [cpu_seconds(graph, lookup) for _ in range(3)]
                print(f"{name:18} {' '.join(lookup)[:30]:32} {min(times):.2f} s  (first {times[0]:.1f})", flush=True)


if __name__ == "__main__":
    main()
