"""How well `kg experts` orders papers as 58 researchers rated their own expertise (Stelmakh and others, 2023).

    python -m benchmarks.reviewers [--draws N] [--graph FOLDER]

A graph is built from each draw of the reviewers' profiles, and each rated paper is the text asked about. The loss is
the share of a reviewer's pairs of papers that are ordered wrongly, weighted by the gap in rating; a tie counts half.
Intervals are from resampling the reviewers. "Cross-validated" scores each reviewer with the setting that is best for
all the others.
"""

import csv
import gzip
import json
import lzma
import tempfile
from collections import Counter, defaultdict
from itertools import combinations, product
from pathlib import Path

import numpy as np

import kg
from benchmarks.common import DATA, command_line
from kg.questions import experts
from kg.questions.nearest import Neighbour
from kg.questions.subject import Subject
from kg.selection import Selection, find
from kg.selection.likeness import MEANING_SHARE, Likeness, combined
from kg.store.catalog import open_catalog
from kg.store.folder import GraphFolder
from kg.store.manifest import read_manifest

FOLDER = DATA / "reviewers"
# The share of meaning, the byline power and the sharpness.
SETTINGS = list(product((0, 0.5, 0.75), (0, 0.25), (1, 2, 3, 4)))
WORDS = 0, experts.BYLINE_POWER, experts.SHARPNESS[0]
MEANING = MEANING_SHARE, experts.BYLINE_POWER, experts.SHARPNESS[1]
CHECKED = 1  # ratings of each draw, whose scores are compared with those of the public method


def read_ratings():
    with (FOLDER / "evaluations.tsv").open(encoding="utf-8") as file:
        return {
            row["ParticipantID"]: {
                row[f"Paper{n}"]: float(row[f"Expertise{n}"]) for n in range(1, 11) if row[f"Paper{n}"]
            }
            for row in csv.DictReader(file, delimiter="\t")
        }


def losses(ratings, predicted):
    """For each reviewer, the weight of the pairs that are ordered wrongly, and of all pairs."""
    found = np.zeros((len(ratings), 2))
    for row, (reviewer, rated) in zip(found, ratings.items(), strict=True):
        for a, b in combinations(rated, 2):
            gap, guess = rated[a] - rated[b], predicted[reviewer][a] - predicted[reviewer][b]
            row += abs(gap) * (0.5 if guess == 0 else gap * guess < 0), abs(gap)
    return found


def profile_records(profiles, papers):
    """The reviewers' names, and their papers. A byline keeps its length, and names only reviewers who drew it."""
    names = {
        reviewer: Counter(name for paper in own for name in papers[paper]["authors"]).most_common(1)[0][0]
        for reviewer, own in profiles.items()
    }
    # A suffix keeps a reviewer apart from the same name on a paper that is not in their draw.
    names = {reviewer: f"{name}{'xyz'[n % 3]}{chr(97 + n // 3)}" for n, (reviewer, name) in enumerate(names.items())}
    drawn = defaultdict(list)
    for reviewer, own in profiles.items():
        for paper in own:
            drawn[paper].append(names[reviewer])
    return names, [
        {key: papers[paper][key] for key in ("id", "title", "abstract")}
        | {"authors": [*theirs, *papers[paper]["authors"][len(theirs) :]]}
        for paper, theirs in drawn.items()
    ]


def predictions(graph, names, ratings, texts, vectors):
    """For each setting, each reviewer's score for each paper that they rated."""
    predicted = {setting: defaultdict(dict) for setting in SETTINGS}
    generation = GraphFolder(graph.path).generation(read_manifest(graph.path))
    with open_catalog(generation) as catalog:
        selection = Selection(catalog)
        likeness = Likeness(selection)
        assert likeness.embeddings, likeness.notes
        assert selection.size <= experts.VOTING_PAPERS  # so every paper votes, and only a reviewer's need be scored
        bylines = experts.bylines_of(catalog, selection.papers)
        for reviewer, rated in ratings.items():
            person = catalog.number(find(catalog, names[reviewer], ["author"]))
            own = [paper for paper in selection.papers if person in bylines[paper]]
            places = likeness.numbers.searchsorted(own)
            for paper in rated:
                text = Subject.of(selection, None, texts[paper]).text
                if paper not in vectors:
                    vectors[paper] = likeness.embeddings.encoder.encode(text)
                by_words = likeness.by_words(text)[places]
                by_meaning = (likeness.embeddings.of(own) @ vectors[paper]).clip(0, 1)
                for share, power, sharpness in SETTINGS:
                    scores = combined(by_words, by_meaning, share).tolist()
                    near = [Neighbour(number, score, 0, 0) for number, score in zip(own, scores, strict=True)]
                    votes = experts.votes_for(
                        near, {n: [person] + [0] * (len(bylines[n]) - 1) for n in own}, sharpness, power
                    )
                    predicted[share, power, sharpness][reviewer][paper] = experts.expertise(votes[person], sharpness)
    for reviewer in list(ratings)[:CHECKED]:
        paper = next(iter(ratings[reviewer]))
        public = {row.name: row.score for row in graph.experts(texts[paper], top=None)}[names[reviewer]]
        assert abs(public - predicted[MEANING][reviewer][paper]) < 1e-3
    return predicted


def cross_validated(by_setting):
    found = np.array(by_setting)
    others = found.sum(axis=1, keepdims=True) - found
    return found[(others[..., 0] / others[..., 1]).argmin(axis=0), np.arange(found.shape[1])]


def report(name, found):
    samples = found[np.random.default_rng(0).integers(len(found), size=(2000, len(found)))].sum(axis=1)
    low, high = np.quantile(samples[:, 0] / samples[:, 1], [0.025, 0.975])
    print(f"{name:56} {found[:, 0].sum() / found[:, 1].sum():.3f}  ({low:.3f} to {high:.3f})")


def main():
    parser = command_line(__doc__)
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--graph", type=Path, help="a scratch graph to replace, whose cached vectors are used again")
    parser.add_argument("--all", action="store_true", help="list every setting")
    arguments = parser.parse_args()
    ratings = read_ratings()
    with lzma.open(FOLDER / "papers.jsonl.xz") as lines:
        papers = {paper["id"]: paper for paper in map(json.loads, lines)}
    texts = {key: f"{paper['title']}. {paper['abstract']}" for key, paper in papers.items()}
    draws, published = (
        json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
        for name in ("profiles", "published-predictions")
    )
    found, vectors = defaultdict(lambda: np.zeros((len(ratings), 2))), {}
    with tempfile.TemporaryDirectory() as folder:
        for draw, profiles in list(draws.items())[: arguments.draws]:
            names, records = profile_records(profiles, papers)
            path = arguments.graph or Path(folder) / "reviewers.kg"
            graph = kg.build(records, path, fresh=True, embed=True, infer_authors=False, jobs=1)
            ours = predictions(graph, names, ratings, texts, vectors)
            for system, predicted in (ours | {name: each[draw] for name, each in published.items()}).items():
                found[system] += losses(ratings, predicted)
    for name in published:
        report(f"{name}, as published", found[name])
    for name, used in (("words", WORDS), ("words and meaning", MEANING)):
        report(f"kg experts, {name}", found[used])
        report("  cross-validated", cross_validated([found[each] for each in SETTINGS if used[0] or not each[0]]))
    for setting in SETTINGS if arguments.all else ():
        report("share {}, byline power {}, sharpness {}".format(*setting), found[setting])


if __name__ == "__main__":
    main()
