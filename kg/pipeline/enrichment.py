"""`kg enrich`: finds each paper on OpenAlex, and stores what it says as records that only fill gaps."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from kg import corrections
from kg.corrections import Corrections
from kg.entities.papers import merge_papers
from kg.entities.papers.comparison import Reason
from kg.entities.papers.supplements import added_fields, with_gaps_filled
from kg.entities.papers.traits import Traits, global_ids
from kg.errors import FetchError
from kg.markup import clean
from kg.pipeline.builder import rebuild
from kg.pipeline.fetching import today
from kg.pipeline.options import BuildSummary
from kg.records import MergedPaper, Record, ServiceQuery
from kg.runtime import Progress
from kg.selection import Selection
from kg.selection.arguments import check_number
from kg.sources.fetching.client import Client, connect
from kg.sources.fetching.results import Results
from kg.sources.fetching.services import OPENALEX, known_as
from kg.sources.services.openalex import read_work
from kg.store.folder import GraphFolder
from kg.store.manifest import Manifest, Source
from kg.store.records import record_key
from kg.text import counted, shortened

_BATCH = 50
_CANDIDATES = 10
_SEARCHED_WORDS = 20
_NAMED = 3
_COMPARED_FIELDS = ("title", "abstract", "authors", "year", "venue", "doi", "volume", "issue", "pages")
_SHOWN_FIELDS = (
    "title",
    "abstract",
    "authors",
    "year",
    "venue",
    "doi",
    "affiliations",
    "citation count",
    "references",
    "categories",
)


def enrich(
    folder: GraphFolder, manifest: Manifest, selection: Selection, *, search: bool, most: int | None
) -> BuildSummary:
    """If OpenAlex fails midway, what was found until then is added before the error is raised."""
    check_number("max", most, 0)
    progress, summary = selection.progress, BuildSummary(counts=selection.catalog.fact("counts"))
    summary.papers = selection.graph_size
    records = [record for source in manifest.sources for record in folder.records.read(source) if not record.statement]
    papers = merge_papers(records, corrections.parse(folder.read_corrections(), str(folder.corrections_file))).papers
    chosen = set(selection.catalog.ids(selection.papers))
    wanting = [paper for paper in papers if paper.id in chosen and not _is_from_openalex(paper)][: most or None]
    found: dict[str, Record] = {}
    failure = None
    with connect(OPENALEX, f"{folder.path} enrich", progress) as client:
        try:
            found.update(_by_id(client, wanting, progress))
            if search:
                found.update(_by_text(client, [paper for paper in wanting if paper.id not in found], progress))
        except FetchError as error:
            failure = error
        additions = _unrivalled(papers, found, summary)
        summary.changes += _account(wanting, additions)
        if additions:
            _add(folder, list(additions.values()), summary, progress)
        if failure:
            added = f"{counted(len(additions), 'paper')} of {len(wanting):,} were enriched until then"
            raise FetchError(f"{failure} {added if additions else 'The graph is unchanged'}; the same command resumes.")
        client.forget()
    if lacking := [paper for paper in wanting if paper.id not in found]:
        names = "; ".join(shortened(clean(each.title or each.abstract) or each.doi, 50) for each in lacking[:_NAMED])
        summary.warnings.append(f"no sure match for {counted(len(lacking), 'paper')}, such as: {names}")
    return summary


def _is_from_openalex(paper: MergedPaper) -> bool:
    return any(each.completes or ("openalex.org/" in each.identifier and each.references) for each in paper.records)


def _ids(records: Iterable[Record]) -> set[str]:
    return {known_as("openalex", key) for record in records for key in global_ids(record)} - {""}


def _works(items: Iterable[str]) -> list[Record]:
    read = (read_work(0, json.loads(item)) for item in items)
    return [replace(each, key=record_key(each), source=each.identifier) for each in read if isinstance(each, Record)]


def _by_id(client: Client, papers: Sequence[MergedPaper], progress: Progress) -> Iterator[tuple[str, Record]]:
    known = [(paper, ids) for paper in papers if (ids := _ids(paper.records))]
    for start in range(0, len(known), _BATCH):
        progress("Looking up ids on OpenAlex", start, len(known))
        batch, bearers = known[start : start + _BATCH], defaultdict(list)
        asked = tuple(min(ids, key=lambda key: (key.startswith("doi:10.48550/"), key)) for _, ids in batch)
        for work in _works(Results(client, ServiceQuery("openalex", ids=asked))):
            for key in _ids([work]):
                bearers[key].append(work)
        for paper, ids in batch:
            if match := _match(paper, {work for key in ids for work in bearers[key]}):
                yield paper.id, match


def _by_text(client: Client, papers: Sequence[MergedPaper], progress: Progress) -> Iterator[tuple[str, Record]]:
    for done, paper in enumerate(papers):
        progress("Searching OpenAlex", done, len(papers))
        # Only plain words in lower case, since punctuation and AND, OR and NOT are operators.
        text = re.sub(r"\$[^$]*\$", " ", paper.title or paper.abstract)
        words = re.findall(r"\w+(?:['’.-]\w+)*", clean(text).lower())[:_SEARCHED_WORDS]
        if words and (paper.title or paper.authors):
            page = client.page({"search": " ".join(words), "per_page": str(_CANDIDATES)})
            if match := _match(paper, _works(page.items.values())):
                yield paper.id, match


def _match(paper: MergedPaper, works: Collection[Record]) -> Record | None:
    """The work that would merge with the paper if both were in one graph. Of several versions, the published one."""
    fits = [work for work in works if _merges(paper, work)]
    if len(merge_papers(fits, Corrections()).papers) != 1:
        return None  # nothing fits, or two different papers do
    work = min(fits, key=lambda each: (Traits([each]).is_preprint, -(each.citation_count or 0), each.key))
    is_published = any(each.venue and not Traits([each]).is_preprint for each in paper.records)
    if is_published and Traits([work]).is_preprint:
        work = replace(work, doi="", year=None, type="", volume="", issue="", pages="")
    return replace(work, completes=min(record.key for record in paper.records), source="")


def _merges(paper: MergedPaper, work: Record) -> bool:
    """A byline alone is too little to go by among all the world's papers."""
    own = Record(**{name: getattr(paper, name) for name in _COMPARED_FIELDS})
    ids = {key for record in paper.records for key in global_ids(record)}
    whole = replace(own, key="own", global_ids=tuple(sorted(ids)))
    merged = merge_papers([whole, work], Corrections())
    return len(merged.papers) == 1 and Reason.BYLINE not in merged.reasons.values()


def _unrivalled(papers: Sequence[MergedPaper], found: dict[str, Record], summary: BuildSummary) -> dict[str, Record]:
    """A work that fits two papers of the graph enriches neither, since they would then share its ids."""
    bearers = defaultdict(set)
    for paper in papers:
        for key in _ids([*paper.records, *([found[paper.id]] if paper.id in found else [])]):
            bearers[key].add(paper.id)
    kept = {paper: work for paper, work in found.items() if all(len(bearers[key]) == 1 for key in _ids([work]))}
    if len(kept) < len(found):
        left = counted(len(found) - len(kept), "paper")
        summary.warnings.append(f"{left} left alone, whose match fits another paper too; see `kg papers review`")
    return kept


def _account(wanting: Sequence[MergedPaper], additions: dict[str, Record]) -> list[str]:
    if not wanting:
        return ["These papers already have what OpenAlex says of them."]
    enriched = (with_gaps_filled(paper, additions[paper.id]) for paper in wanting if paper.id in additions)
    filled = Counter(name for paper in enriched for name in added_fields(paper, paper.records[-1]))
    fields = ", ".join(f"{name} of {filled[name]:,}" for name in _SHOWN_FIELDS if filled[name])
    said = f"Enriched {len(additions):,} of {counted(len(wanting), 'paper')} from OpenAlex"
    return [f"{said}: {fields}." if fields else f"{said}."]


def _add(folder: GraphFolder, works: list[Record], summary: BuildSummary, progress: Progress) -> None:
    with folder.writing() as before:
        content, count = folder.records.add(replace(work, line=line) for line, work in enumerate(works, 1))
        source = Source(f"openalex: enrichment of {today()}", content, count, fetched=today())
        sources = sorted({*before.sources, source}, key=lambda each: (each.name, each.digest))
        rebuild(folder, before, replace(before, sources=tuple(sources)), summary, {"progress": progress})
