"""The user's corrections of a paper's role for a method, and of its claims."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from kg import markup
from kg.corrections import ClaimEntry, Corrections, MethodRole
from kg.entities.methods.findings import Finding
from kg.entities.methods.lineage import MethodLink
from kg.entities.methods.nodes import Corrector
from kg.entities.methods.senses import Sense, Use
from kg.records import MergedPaper


class Overrides:
    """Of two entries on the same thing, the later holds. One that matches nothing is a warning."""

    def __init__(self, papers: Sequence[MergedPaper], corrections: Corrections, nodes: Corrector) -> None:
        self._papers, self._corrections, self._nodes = papers, corrections, nodes
        self.warnings: list[str] = []

    def apply_roles(self, uses: Mapping[str, list[Use]], targets: dict[Sense, str]) -> None:
        for entry in self._corrections.methods_role:
            node, paper = self._method("role", entry.name), self._paper("role", entry.record)
            if node and paper:
                self._set_role(entry, node, paper, uses, targets)

    def _set_role(
        self, entry: MethodRole, node: str, paper: MergedPaper, uses: Mapping[str, list[Use]], targets: dict[Sense, str]
    ) -> None:
        senses = [sense for sense, target in targets.items() if target == node]
        own = [use for use in uses[paper.id] if use.sense in senses]
        if entry.role == "none":
            uses[paper.id][:] = [use for use in uses[paper.id] if use not in own]
            return
        if entry.role == "proposed":
            for use in (use for sense in senses for use in sense.proposals):
                use.set_role("mentioned")
        if not own:
            label, sense = self._nodes.nodes[node].label, Sense((node,))
            own = [Use(paper, Finding(label, "", (), "mentioned", 1.0, markup.clean(paper.title) or label))]
            sense.add(own[0])
            targets[sense] = node
            uses[paper.id].extend(own)
        for use in own:
            use.set_role(
                "proposed" if entry.role == "proposed" else "compared" if entry.role == "compared" else "mentioned"
            )

    def apply_claims(self, links: list[MethodLink]) -> list[MethodLink]:
        entry: ClaimEntry
        for entry in self._corrections.methods_unclaim:
            key, paper = self._link("unclaim", entry), entry.record and self._paper("unclaim", entry.record)
            if key and (paper or not entry.record):
                links = [each for each in links if each.key != key or (paper and each.paper != paper.id)]
        for entry in self._corrections.methods_claim:
            key, paper = self._link("claim", entry), self._paper("claim", entry.record)
            if key and paper and all(each.key != key or each.paper != paper.id for each in links):
                links = [*links, MethodLink(*key, paper.id, "", "user")]
        return links

    def _link(self, table: str, entry: ClaimEntry) -> tuple[str, str, str] | None:
        source, target = self._method(table, entry.subject), self._method(table, entry.object)
        return (entry.relation, source, target) if source and target and source != target else None

    def _method(self, table: str, name: str) -> str:
        named = self._nodes.named(name)
        if len(named) != 1:
            self.warnings.append(f"methods.{table}: {'several methods are' if named else 'no method is'} named {name}")
        return named[0] if len(named) == 1 else ""

    def _paper(self, table: str, record: str) -> MergedPaper | None:
        if record not in self._by_record:
            self.warnings.append(f"methods.{table}: no paper has the record {record}".rstrip())
        return self._by_record.get(record)

    @cached_property
    def _by_record(self) -> dict[str, MergedPaper]:
        return {record.key: paper for paper in self._papers for record in paper.records}
