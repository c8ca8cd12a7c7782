"""Puts the sections in order, and says how they were made."""

from importlib.util import find_spec

import kg
from kg.errors import KgError
from kg.explorer.title import default_title
from kg.report.document import File, Report, Section, files_for
from kg.runtime import collector_paused
from kg.selection import Selection
from kg.store.folder import check_output
from kg.store.manifest import Manifest
from kg.text import counted


@collector_paused()
def make_report(
    selection: Selection,
    manifest: Manifest,
    title: str | None,
    top: int,
    output: File | None,
    figure_folder: File | None,
) -> Report:
    if not (find_spec("matplotlib") and find_spec("jinja2")):
        raise KgError('A report needs Matplotlib. Install paperkg with its extra: pip install ".[report]"')
    graph = selection.catalog.generation.graph
    for file in files_for(output) if output is not None else ():
        check_output(file, graph)
    if output is None and figure_folder is not None:
        raise KgError("`figures` goes with `output`. Without one, the report's `figures` holds their SVG text.")
    if not selection.size:
        raise KgError(selection.why_empty())
    from kg.report import collection, figures, leaders, maps, method, summary, topics

    selection.progress("Writing the report", 0, None)
    with figures.style():
        sections: list[Section] = [
            collection.collection(selection, manifest.sources),
            collection.production(selection),
            leaders.contributors(selection, top),
            leaders.countries(selection, top),
            leaders.most_cited(selection, top),
            topics.topics(selection, top),
            maps.themes(selection),
            maps.maps(selection),
        ]
    tables = {each.name: each.table for section in sections for each in section.exhibits}
    if findings := summary.summary(tables):
        sections.insert(0, Section("In brief", findings))
    sections.append(method.method(selection, manifest, tables))
    subtitle = f"A report on {counted(selection.size, 'paper')}{selection.with_filters}, by paperkg {kg.__version__}"
    report = Report(title or default_title(selection), subtitle, sections, graph)
    if output is not None:
        report.save(output, figure_folder)
    return report
