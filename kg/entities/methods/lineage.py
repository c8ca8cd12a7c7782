"""Links between methods: the claims that each paper makes in its text, and in the names that it gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kg import markup
from kg.entities.methods.claims import with_claims
from kg.entities.methods.findings import Finding
from kg.entities.methods.lexicon import Lexicon
from kg.entities.methods.names import core_name, name_key
from kg.entities.methods.nodes import Corrector
from kg.entities.methods.senses import Sense, Use
from kg.entities.methods.variants import Base, bases_in_name
from kg.schema import BUILDS_ON


@dataclass(frozen=True, slots=True)
class MethodLink:
    """One paper's claim about two methods."""

    relation: str
    source: str
    target: str
    paper: str
    sentence: str
    basis: str  # "text", "name" or "user"
    is_kind: bool = False  # the source's name makes it a kind of the target

    @property
    def key(self) -> tuple[str, str, str]:
        return self.relation, self.source, self.target


def links_of(uses: Sequence[Use], targets: Mapping[Sense, str], nodes: Corrector, lexicon: Lexicon) -> list[MethodLink]:
    """One paper's claims. Only the paper that proposes a method says what it builds on, or calls it "our method"."""
    linked = [(use, targets[use.sense]) for use in uses if use.sense and use.sense in targets]
    links: dict[tuple[str, str, str], MethodLink] = {}
    for link in (*_from_names(linked, nodes, lexicon), *_from_text(linked)):
        key = link.key
        if link.source != link.target and (key not in links or links[key].basis == "name" != link.basis):
            is_kind = link.is_kind or (key in links and links[key].is_kind)
            links[key] = MethodLink(*key, link.paper, link.sentence, link.basis, is_kind)
    return list(links.values())


def _from_text(linked: Sequence[tuple[Use, str]]) -> Iterator[MethodLink]:
    findings: Sequence[Finding] = [use.finding for use, _ in linked]
    if any(use.is_proposal and not use.was_proposal for use, _ in linked):
        findings = with_claims(markup.clean(linked[0][0].paper.abstract), findings)
    named = {use.finding.name: node for use, node in linked}
    for finding, (use, node) in zip(findings, linked, strict=True):
        for claim in finding.claims:
            if claim.other in named and (use.is_proposal or (claim.is_named and claim.relation != BUILDS_ON.name)):
                yield MethodLink(claim.relation, node, named[claim.other], use.paper.id, claim.sentence, "text")


def _from_names(linked: Sequence[tuple[Use, str]], nodes: Corrector, lexicon: Lexicon) -> Iterator[MethodLink]:
    for use, node in linked:
        if not use.is_proposal:
            continue
        named = {
            key: Base(target, other.sense.entry if other.sense else "")
            for other, target in linked
            if target != node
            for key in _keys(other, lexicon)
        }
        for base in bases_in_name(use.finding, named, f"{use.paper.title} {use.paper.abstract}", lexicon):
            if target := base.node or nodes.listed(base.entry):
                yield MethodLink(BUILDS_ON.name, node, target, use.paper.id, use.finding.sentence, "name", base.is_head)


def _keys(use: Use, lexicon: Lexicon) -> frozenset[str]:
    entry = use.sense.entry if use.sense else ""
    return _folded(use.finding.spellings) | _folded((entry, *lexicon.entries[entry].aliases) if entry else ())


@lru_cache(maxsize=1 << 14)
def _folded(spellings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name_key(core_name(spelling)) for spelling in spellings)
