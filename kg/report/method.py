"""The paragraph on method, which speaks only of what this report holds."""

from collections.abc import Collection

import kg
from kg.report.collection import EXTRACTED, account, are_methods_reliable, having
from kg.report.document import Section
from kg.schema import AUTHOR, COUNTRY, INSTITUTION, KEYWORD_TYPES, REFERENCE
from kg.selection import Selection
from kg.selection.cited import citation_counts
from kg.store.manifest import Manifest

_TRENDS = (
    "Trends in yearly shares were tested with the Cochran–Armitage statistic (Armitage, 1955), without correction for "
    "multiple testing."
)
_NETWORKS = (
    "Networks were weighted by association strength (van Eck and Waltman, 2009) and clustered by the Louvain method "
    "(Blondel et al., 2008)."
)
_THEMES = (
    "Themes are the clusters of the commonest terms. With the equivalence index as the weight of a link, a theme's "
    "centrality is 10 times the sum of its outward links, and its density 100 times the sum of its inner links over "
    "its number of terms (Callon et al., 1991)."
)
_WORKS = {
    "Armitage": "Armitage, P. (1955). Tests for linear trends in proportions and frequencies. Biometrics, 11(3), "
    "375–386.",
    "Blondel": "Blondel, V. D., Guillaume, J.-L., Lambiotte, R. and Lefebvre, E. (2008). Fast unfolding of communities "
    "in large networks. Journal of Statistical Mechanics, P10008.",
    "Callon": "Callon, M., Courtial, J. P. and Laville, F. (1991). Co-word analysis as a tool for describing the "
    "network of interactions between basic and technological research. Scientometrics, 22(1), 155–205.",
    "van Eck": "van Eck, N. J. and Waltman, L. (2009). How to normalize cooccurrence data? Journal of the American "
    "Society for Information Science and Technology, 60(8), 1635–1651.",
}


def method(selection: Selection, manifest: Manifest, shown: Collection[str]) -> Section:
    """`shown` holds the names of the report's tables and figures."""
    settings, basis = manifest.settings, citation_counts(selection)[1]
    fetched = sorted({(each.query.service, each.fetched) for each in manifest.sources if each.query and each.fetched})
    evidence = "identifiers, spelling and shared coauthors" if settings.infer_authors else "identifiers and spelling"
    registry = "were matched to the Research Organization Registry"
    registry = registry if settings.registry else "were grouped by name, so one with several names may be undercounted"
    has_places = having(selection, INSTITUTION) or having(selection, COUNTRY)
    has_extracted = are_methods_reliable(selection) and any(having(selection, kind) for kind in EXTRACTED)
    types = selection.keyword_types
    sentences = [
        (
            True,
            f"The papers were analysed with paperkg {kg.__version__}.",
        ),
        (True, account(selection, manifest.sources)),
        (fetched, f"Records were fetched from {', '.join(f'{service} on {day}' for service, day in fetched)}."),
        (having(selection, AUTHOR), f"Author names were resolved automatically, by {evidence}."),
        (has_places, f"Affiliations were parsed for their countries, and institutions {registry}."),
        (True, "Counting is full unless it is marked as fractional."),
        (basis == "source", "Citation counts are those of the sources, on the day of export."),
        (basis == "local", "Citations were counted within the collection only."),
        (having(selection, REFERENCE), "References were matched by identifier, or by author, year, source and page."),
        (types, "Keywords were merged across case, plurals, hyphens and acronyms."),
        (len(types) > 1, f"The types of keyword ({', '.join(KEYWORD_TYPES[each] for each in types)}) were kept apart."),
        ("text" in types, "Papers without keywords were given terms from their text, chosen by tf-idf."),
        (has_extracted, "Methods, data sets and tasks were extracted automatically from titles and abstracts."),
        (any(name.startswith("Trends") for name in shown), _TRENDS),
        (any(name.startswith(("Map", "Themes")) for name in shown), _NETWORKS),
        ("Themes" in shown, _THEMES),
    ]
    text = " ".join(sentence for applies, sentence in sentences if applies)
    return Section("Method", [text, *(work for author, work in _WORKS.items() if f"({author}" in text)])
