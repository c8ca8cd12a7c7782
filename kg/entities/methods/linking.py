"""Joins the findings of all papers into one node for each method. Importing this does not import spaCy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from kg.corrections import Corrections
from kg.entities.linking import Linking
from kg.entities.methods.findings import decode
from kg.entities.methods.introducers import settle_introducers
from kg.entities.methods.lexicon import Lexicon, load_lexicon
from kg.entities.methods.lineage import MethodLink, links_of
from kg.entities.methods.nodes import Corrector, Method, make_nodes, sense_id
from kg.entities.methods.overrides import Overrides
from kg.entities.methods.screening import is_far_field, screen
from kg.entities.methods.senses import Sense, SenseFinder, Use
from kg.model import Edge, Subgraph
from kg.records import MergedPaper
from kg.schema import BROADER, MENTIONS, Role

_STRONGEST_FIRST = get_args(Role)
_NAMES_IN_WARNING = 5
_FAR_FIELD = (
    "these abstracts are far from machine learning, for which the method finder was made, so it misses many methods "
    "and calls few of them proposals. Keywords are a better guide here: try `kg rank keywords`, or add your field's "
    "methods with `kg methods add`"
)


@dataclass(frozen=True, slots=True)
class Mention:
    """A paper's link to a method, with its strongest role and the sentence that shows it."""

    method: str
    role: Role
    sentence: str
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class LinkedMethods:
    methods: dict[str, Method]  # sorted by id, with every broader method
    mentions: dict[str, tuple[Mention, ...]]  # for each paper's id; proposals come first, led by the main one
    warnings: list[str]
    links: list[MethodLink]


def link(linking: Linking) -> Subgraph:
    found = link_methods(linking.papers, linking.findings, linking.corrections)
    edges = [
        Edge(MENTIONS.name, paper, its.method, paper, position, its.role, _quoted(its))
        for paper, mentions in found.mentions.items()
        for position, its in enumerate(mentions, 1)
    ]
    edges += [Edge(BROADER.name, node.id, family) for node in found.methods.values() for family in node.broader]
    edges += [
        Edge(*each.key, each.paper, attributes={"sentence": each.sentence, "basis": each.basis}) for each in found.links
    ]
    return Subgraph(list(found.methods.values()), edges, warnings=found.warnings)


def _quoted(mention: Mention) -> dict[str, object]:
    return {"sentence": mention.sentence, "spellings": mention.spellings}


def link_methods(papers: Sequence[MergedPaper], findings: Sequence[str], corrections: Corrections) -> LinkedMethods:
    """Link papers to methods, given what `extract` found in each, with the same `methods_add` entries."""
    lexicon = load_lexicon(corrections.methods_add)
    uses = {
        paper.id: [Use(paper, finding) for finding in decode(text)]
        for paper, text in zip(papers, findings, strict=True)
    }
    is_far = is_far_field(papers)
    screen(papers, uses, lexicon, is_far=is_far)
    finder = SenseFinder(lexicon)
    finder.assign(use for own in uses.values() for use in own)
    settle_introducers(finder)
    senses = [sense for sense in finder.senses.values() if sense.uses]
    corrector = Corrector(make_nodes(senses, lexicon), corrections, lexicon)
    targets = {sense: node for sense in senses if (node := corrector.target(sense_id(sense)))}
    overrides = Overrides(papers, corrections, corrector)
    overrides.apply_roles(uses, targets)
    mentions = {paper: _mentions(uses[paper], targets) for paper in sorted(uses)}
    links = [link for paper in mentions if uses[paper] for link in links_of(uses[paper], targets, corrector, lexicon)]
    links = overrides.apply_claims(links)
    for kind in (link for link in links if link.is_kind):
        corrector.add_broader(kind.source, kind.target)
    linked = {each.method for own in mentions.values() for each in own} | {
        end for link in links for end in link.key[1:]
    }
    warnings = corrector.warnings + overrides.warnings + _unused(lexicon, senses) + [_FAR_FIELD] * is_far
    return LinkedMethods(corrector.reachable(linked), mentions, warnings, links)


def _mentions(uses: list[Use], targets: dict[Sense, str]) -> tuple[Mention, ...]:
    mentions: dict[str, Mention] = {}
    for use in sorted(uses, key=lambda use: _STRONGEST_FIRST.index(use.finding.role)):
        if use.sense in targets:
            node, finding = targets[use.sense], use.finding
            held = mentions.get(node) or Mention(node, finding.role, finding.sentence)
            spellings = tuple(dict.fromkeys(held.spellings + finding.spellings))
            mentions[node] = Mention(node, held.role, held.sentence, spellings)
    return tuple(mentions.values())


def _unused(lexicon: Lexicon, senses: list[Sense]) -> list[str]:
    """One warning for them all, since a whole field's lexicon may have been added."""
    families = {broader for name in lexicon.own for broader in lexicon.entries[name].broader}
    names = sorted(lexicon.own - families - {sense.entry for sense in senses})
    rest = f" and {len(names) - _NAMES_IN_WARNING:,} more" if len(names) > _NAMES_IN_WARNING else ""
    return [f"methods.add: no paper names {', '.join(names[:_NAMES_IN_WARNING])}{rest}"] if names else []
