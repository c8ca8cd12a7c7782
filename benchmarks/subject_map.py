"""How often a paper's ten nearest on the subject map share its area, beside chance and TF-IDF with t-SNE.

    python -m benchmarks.subject_map [--graph FOLDER]

ICLR 2024 is built without its categories. Only papers that have an area are scored, or count as neighbours. The peer
is scikit-learn's, on the same titles and abstracts. Times are CPU seconds.
"""

import csv
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.manifold import TSNE
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

import kg
from benchmarks.common import command_line, read_corpus
from kg.markup import clean
from kg.text import fold

NEAREST = 10


def report(name, positions, areas, seconds):
    known = areas != ""
    positions, areas = np.asarray(positions)[known], areas[known]
    nearest = KDTree(positions).query(positions, NEAREST + 1)[1][:, 1:]
    shares = (areas[nearest] == areas[:, None]).mean(axis=1)
    error = 1.96 * shares.std() / len(shares) ** 0.5
    print(f"{name:34} {shares.mean():.3f} ± {error:.3f}  {seconds:5.1f} s  ({len(shares):,} papers)", flush=True)


def main():
    parser = command_line(__doc__)
    parser.add_argument("--graph", type=Path, help="a scratch graph to replace, whose cached vectors are used again")
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    papers = list(read_corpus("iclr2024.jsonl.gz"))
    areas = np.array([(paper.pop("categories", None) or [""])[0].partition(" · ")[0] for paper in papers])
    sizes = np.unique(areas[areas != ""], return_counts=True)[1]
    print(f"chance, with {len(sizes)} areas {(sizes * (sizes - 1)).sum() / sizes.sum() / (sizes.sum() - 1):17.3f}")
    with tempfile.TemporaryDirectory() as folder:
        for name, embed in (("words", False), ("words and meaning", True)):
            graph = kg.build(papers, arguments.graph or Path(folder) / "iclr.kg", fresh=True, embed=embed)
            start = time.process_time()
            graph.view("papers", Path(folder) / "map.html")
            seconds = time.process_time() - start
            graph.export(Path(folder) / "map.csv", network="papers")
            with (Path(folder) / "map.nodes.csv").open(encoding="utf-8-sig") as file:
                placed = {fold(row["label"]): (float(row["x"]), float(row["y"])) for row in csv.DictReader(file)}
            titles = [fold(clean(paper["title"])) for paper in papers]
            report(f"kg view papers, {name}", [placed[title] for title in titles], areas, seconds)
    texts = [f"{paper['title']}. {paper.get('abstract', '')}" for paper in papers]
    for name, reduce in () if arguments.no_peer else (("TF-IDF, t-SNE", False), ("TF-IDF, SVD, t-SNE", True)):
        with threadpool_limits(1):
            start = time.process_time()
            vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(texts)
            if reduce:
                vectors = normalize(TruncatedSVD(100, random_state=0).fit_transform(vectors))
            positions = TSNE(metric="cosine", init="pca" if reduce else "random", random_state=0).fit_transform(vectors)
            report(name, positions, areas, time.process_time() - start)


if __name__ == "__main__":
    main()
