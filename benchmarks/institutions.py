"""Scores the reading of affiliations against strings that are labelled with their ROR ids.

Only strings whose organisations are all in the partial registry are scored, since only their countries are known.
The rules were tuned on s2aff and publishers; ror-crossref is for reporting.
"""

import ast
import csv
import gzip
import json
from collections import Counter
from collections.abc import Iterable, Sequence

from benchmarks.common import DATA, command_line
from kg.entities.institutions import Institutions
from kg.entities.institutions.registry import Registry
from kg.entities.institutions.sites import SiteFinder
from kg.sources.ror import read_registry

FOLDER = DATA / "institutions"


def labelled(name: str) -> list[tuple[str, set[str]]]:
    files = {"s2aff": "s2aff-gold.csv", "publishers": "crossref-publisher-asserted.csv"}
    with gzip.open(FOLDER / f"{files.get(name, 'ror-crossref.json')}.gz", "rt", encoding="utf-8-sig") as stream:
        if name == "s2aff":
            rows = [(row["original_affiliation"], ast.literal_eval(row["labels"])) for row in csv.DictReader(stream)]
        elif name == "publishers":
            rows = [(row["affiliation"], [row["ror_id"]]) for row in csv.DictReader(stream)]
        else:
            rows = [(row["affiliation"], row["ror_ids"]) for row in json.load(stream)]
    return [(text, {each.rpartition("/")[2] for each in ids}) for text, ids in rows]


def read(texts: Sequence[str], registry: Registry | None) -> list[tuple[set[str], set[str]]]:
    """The institutions and countries of each string, as a graph of them all would have them."""
    finder = SiteFinder(registry)
    sites = [finder.of_text(text) for text in texts]
    counts = Counter(site for some in sites for site in set(some) if site.name)
    found = Institutions(counts, registry.by_id if registry else {})
    return [
        (set(map(found.node_of, some)) - {""}, {found.country_of(site)[-2:].upper() for site in some} - {""})
        for some in sites
    ]


def scores(precision: float, recall: float) -> str:
    return f"precision {precision:.3f}, recall {recall:.3f}, F1 {2 * precision * recall / (precision + recall):.3f}"


def set_scores(pairs: Iterable[tuple[set[str], set[str]]]) -> str:
    hits, found, true = map(sum, zip(*((len(one & other), len(one), len(other)) for one, other in pairs), strict=True))
    return scores(hits / found, hits / true)


def grouping_scores(pairs: Sequence[tuple[object, str]]) -> str:
    """Over pairs of strings, and B-cubed, which weighs each string alike."""
    both, found, true = Counter(pairs), Counter(each for each, _ in pairs), Counter(each for _, each in pairs)
    hits, joined, same = (sum(n * (n - 1) for n in each.values()) for each in (both, found, true))
    precision = sum(both[pair] / found[pair[0]] for pair in pairs) / len(pairs)
    recall = sum(both[pair] / true[pair[1]] for pair in pairs) / len(pairs)
    return f"pairs: {scores(hits / joined, hits / same)}; B-cubed: {scores(precision, recall)}"


def main() -> None:
    arguments = command_line(__doc__, ["ror-crossref", "s2aff", "publishers"]).parse_args()
    registry = Registry(read_registry(FOLDER / "ror-partial.json.xz"))
    for name in arguments.parts:
        rows = labelled(name)
        texts, truth = [text for text, _ in rows], [ids for _, ids in rows]
        scored = [n for n, ids in enumerate(truth) if ids and ids <= registry.by_id.keys()]
        unlabelled = [n for n, ids in enumerate(truth) if not ids]
        bare, matched = read(texts, None), read(texts, registry)
        countries = {n: {registry.by_id[each].countries[0] for each in truth[n]} for n in scored}
        ids = [{node[-9:] for node in nodes if "/ror-" in node} for nodes, _ in matched]
        single = [(frozenset(bare[n][0]) or n, min(truth[n])) for n in scored if len(truth[n]) == 1]
        print(f"{name}: {len(scored):,} of {len(rows):,} strings")
        print("  countries, no registry:  ", set_scores((bare[n][1], countries[n]) for n in scored))
        print("  countries, with it:      ", set_scores((matched[n][1], countries[n]) for n in scored))
        print("  ROR ids:                 ", set_scores((ids[n], truth[n]) for n in scored))
        print(
            f"  and {len(unlabelled):3} strings with none:", set_scores((ids[n], truth[n]) for n in scored + unlabelled)
        )
        print("  grouping, no registry:   ", grouping_scores(single))


if __name__ == "__main__":
    main()
