"""`kg fetch`: the answer to a query becomes a source like any file, and remembers the query."""

import logging
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from kg.entities.papers.traits import global_ids
from kg.errors import FetchError, KgError, LargeFetchError
from kg.pipeline.builder import rebuild
from kg.pipeline.inputs import Input
from kg.pipeline.intake import take_in
from kg.pipeline.options import BuildSummary
from kg.records import ServiceQuery
from kg.runtime import Progress
from kg.schema import REFERENCES
from kg.selection import FilterArguments, Filters, Selection
from kg.selection.arguments import check_choice, check_number
from kg.sources.fetching.client import Client, connect
from kg.sources.fetching.queries import source_name, understood
from kg.sources.fetching.results import Results
from kg.sources.fetching.services import SERVICES, known_as
from kg.store.folder import GraphFolder
from kg.store.manifest import Source
from kg.text import counted, digest

LARGE = 1000  # papers; more are fetched only if the user says how many
MOST_CITED = 50
_NAMED_IDS = 10

log = logging.getLogger("kg")


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def fetch(folder: GraphFolder, query: ServiceQuery, progress: Progress) -> BuildSummary:
    check_choice(query.service, SERVICES)
    check_number("max", query.max, 0)
    query = understood(query)
    with folder.writing(create=True):
        pass  # so that a folder which cannot be written is found out before a long fetch
    return _fetch_all(folder, [(source_name(query), query)], progress)


def refresh(folder: GraphFolder, service: str | None, most: int | None, progress: Progress) -> BuildSummary:
    check_number("max", most, 0)
    named = [
        (each.name, each.query if most is None else replace(each.query, max=most))
        for each in folder.manifest().sources
        if each.query and service in (None, each.query.service)
    ]
    if not named:
        raise KgError(f"The graph has no source that `kg fetch{f' {service}' if service else ''}` added.")
    return _fetch_all(folder, named, progress)


def refuse_filters(filters: FilterArguments) -> None:
    if Filters.of(**filters):
        raise KgError(
            "Filters such as --year choose the graph's own papers for --cited and --citing. "
            "To narrow a search, use the service's own, as in --filter publication_year:2024."
        )


def neighbours(selection: Selection, query: ServiceQuery, *, cited: bool) -> ServiceQuery:
    """The query for the works that the chosen papers cite most and the graph lacks, or for those that cite them."""
    catalog = selection.catalog
    if query.service != "openalex" or query.ids or (cited and (query.citing or query.text or query.orcid)):
        raise KgError("Fetch the cited works or the citing ones from openalex, one at a time and without ids.")
    if query.citing:
        sql = f"SELECT value FROM keys JOIN papers ON n = node WHERE scheme = 'openalex' AND {selection.allows('n')}"
        ids = [f"openalex:{value}" for value in sorted(set(catalog.column(sql)))]
        if not ids:
            raise KgError("None of these papers has an OpenAlex id. `kg enrich` finds them.")
        if len(ids) < selection.size:
            log.warning("Only %s of %s papers have an OpenAlex id; `kg enrich` finds more", len(ids), selection.size)
        return replace(query, ids=tuple(ids))
    works = catalog.column(
        f"""SELECT target FROM edges WHERE relation = '{REFERENCES.name}' AND {selection.allows("paper")}
        AND target NOT IN (SELECT n FROM papers) GROUP BY target ORDER BY COUNT(DISTINCT paper) DESC, target"""
    )
    ids, passed = [], 0
    for work in works:
        if len(ids) == (MOST_CITED if query.max is None else query.max or None):
            break
        keys = catalog.column("SELECT scheme || ':' || value FROM keys WHERE node = ? ORDER BY 1", work)
        known = [key for key in keys if known_as("openalex", key)]
        ids += sorted(known, key=lambda key: key.startswith("arxiv:"))[:1]
        passed += not known
    if not ids:
        raise KgError(
            "These papers cite no work with a DOI or OpenAlex id that the graph lacks. Try `kg enrich` first."
        )
    if passed:
        log.warning("Passed over %s with no id to ask for", counted(passed, "cited work"))
    return replace(query, ids=tuple(ids), max=None)


def _place(query: ServiceQuery) -> str:
    """Stands where a file's path would, so that the same query replaces its earlier answer."""
    return digest(repr(replace(query, ids=tuple(sorted(query.ids)), max=None)))


def _fetch_all(folder: GraphFolder, named: Sequence[tuple[str, ServiceQuery]], progress: Progress) -> BuildSummary:
    """The graph is locked only once all pages are here."""
    summary, inputs = BuildSummary(), []
    clients: list[Client] = []
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kg-")))
        for name, query in named:
            place = _place(query)
            if clients:
                time.sleep(SERVICES[query.service].interval)
            clients.append(stack.enter_context(connect(SERVICES[query.service], f"{folder.path} {place}", progress)))
            if _download(clients[-1], query, scratch / place, summary, progress):
                inputs.append(Input(scratch / place, name, (place,)))
            else:
                clients[-1].forget()
                summary.warnings.append(f"{name}: {clients[-1].service.title} sent no papers")
        if not inputs:
            raise FetchError(f"{summary.warnings[-1]}. The graph is unchanged.")
        queries = {_place(query): query for _, query in named}
        queries = {each.places[0]: queries[each.places[0]] for each in inputs}
        with folder.writing(create=True) as before:
            sources = [_dated(each, queries) for each in take_in(folder, before.sources, inputs, {}, summary, progress)]
            for source in sources:
                if source.query in queries.values():
                    summary.warnings += _unanswered(folder, source)
            new = [each for each in sources if each.digest not in {old.digest for old in before.sources}]
            rebuild(folder, before, replace(before, sources=tuple(sources)), summary, {"progress": progress}, new=new)
        for client in clients:
            client.forget()
    return summary


def _dated(source: Source, queries: dict[str, ServiceQuery]) -> Source:
    query = next((queries[place] for place in source.places if place in queries), None)
    return replace(source, query=query, fetched=today()) if query else source


def _download(client: Client, query: ServiceQuery, file: Path, summary: BuildSummary, progress: Progress) -> int:
    """Write the papers to a file that a reader knows, and return how many there are."""
    service, results, fetched = client.service, Results(client, query), [0]
    with _resumable(fetched), file.open("w", encoding="utf-8") as output:
        progress(f"Asking {service.title}", 0, None)
        total, is_search = results.count(), query.citing or not query.ids
        matches = f"{'Up to ' * query.citing}{counted(total, 'paper')} match{'es' * (total == 1)} on {service.title}"
        wanted = min(query.max or total, total, (is_search and service.most_results) or total)
        if is_search and wanted > LARGE:
            if query.max is None:
                advice = f"Narrow the query, or say how many to fetch: --max {LARGE} for the first, or --max 0 for all."
                raise LargeFetchError(matches, advice)
            log.warning("%s; fetching %s", matches, f"{wanted:,}")
        output.write(service.envelope[0])
        for fetched[0], item in enumerate(islice(results, query.max or None), 1):
            progress(f"Fetching from {service.title}", fetched[0], wanted)
            output.write(f"{item}\n")
        output.write(service.envelope[1])
    if is_search:
        summary.changes.append(f"{matches}; {fetched[0]:,} fetched.")
    if results.missing and is_search:
        summary.warnings.append(
            f"the result is short: {service.title} counted {total:,} papers and sent {fetched[0]:,}; "
            "`kg fetch --refresh` asks again"
        )
    if fetched[0] < total and fetched[0] == query.max:
        summary.warnings.append(f"only the first {fetched[0]:,} of {total:,} papers were fetched, as --max says")
    elif is_search and service.most_results and total > service.most_results:
        summary.warnings.append(f"{service.title} stops at {service.most_results:,} results; split the query by date")
    return fetched[0]


@contextmanager
def _resumable(fetched: list[int]) -> Iterator[None]:
    try:
        yield
    except (FetchError, KeyboardInterrupt) as error:
        if not fetched[0]:
            raise
        kept = f"The graph is unchanged. The {fetched[0]:,} papers so far are kept: the same command resumes."
        if isinstance(error, FetchError):
            raise FetchError(f"{error} {kept}") from None
        log.warning("%s", kept)
        raise


def _unanswered(folder: GraphFolder, source: Source) -> list[str]:
    query = source.query
    if not query or not query.ids or query.citing or source.records == query.max:
        return []
    found = {known_as(query.service, key) for record in folder.records.read(source) for key in global_ids(record)}
    lacking = [key.removeprefix("doi:") for key in query.ids if known_as(query.service, key) not in found - {""}]
    if not lacking:
        return []
    listed = ", ".join(lacking[:_NAMED_IDS]) + (", ..." if len(lacking) > _NAMED_IDS else "")
    return [f"{SERVICES[query.service].title} gave no paper for {len(lacking):,} of {len(query.ids):,} ids: {listed}"]
