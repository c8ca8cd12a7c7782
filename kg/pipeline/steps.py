"""The steps that make nodes and edges of the merged papers, in their order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kg import background
from kg.entities import authors, categories, institutions, keywords, references, venues
from kg.entities.context import code_links
from kg.entities.context import linking as context
from kg.entities.linking import Linking
from kg.entities.methods import linking as methods
from kg.entities.papers import columns
from kg.entities.papers import nodes as papers
from kg.entities.references import counts
from kg.model import Subgraph
from kg.runtime import Progress


class Step(NamedTuple):
    stage: str
    link: Callable[[Linking], Subgraph]


# These read only the records, so they run while other processes search the texts.
RECORD_STEPS = (
    Step("Resolving authors", authors.link),
    Step("Linking categories", categories.link),
    Step("Linking references", references.link),
    Step("Linking keywords", keywords.link),
    Step("Linking venues", venues.link),
    Step("Typing kept columns", columns.link),
    Step("Linking institutions", institutions.link),
)
TEXT_STEPS = (
    Step("Linking methods", methods.link),
    Step("Linking data sets and tasks", context.link),
    Step("Finding code links", code_links.link),
    Step("Labelling papers", papers.link),
    Step("Counting citations", counts.link),
)


def run_steps(linking: Linking, extract: Callable[[], Sequence[str]], progress: Progress) -> list[Subgraph]:
    def link_records() -> None:
        for step in RECORD_STEPS:
            linking.earlier.append(step.link(linking))

    records = background.start(link_records)
    linking.findings = extract()
    while not background.ends(records, within=0.1):
        progress(RECORD_STEPS[min(len(linking.earlier), len(RECORD_STEPS) - 1)].stage, 0, None)
    records.result()
    for step in TEXT_STEPS:
        progress(step.stage, 0, None)
        linking.earlier.append(step.link(linking))
    return linking.earlier
