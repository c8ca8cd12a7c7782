"""Method nodes: their labels and families, and the user's merges and ignores."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kg.corrections import Corrections
from kg.entities.methods.lexicon import Lexicon
from kg.entities.methods.names import core_name, is_acronym, name_key, words_of
from kg.entities.methods.senses import Sense
from kg.model import Node
from kg.text import fold, node_id


@dataclass(frozen=True, slots=True)
class Method(Node):
    """One sense of a method's name, under all its spellings."""

    broader: tuple[str, ...] = ()


def sense_id(sense: Sense) -> str:
    return _entry_id(sense.entry) if sense.entry else node_id("method", *sense.identity)


def _entry_id(name: str) -> str:
    return node_id("method", fold(name), name_key(name))


def make_nodes(senses: Iterable[Sense], lexicon: Lexicon) -> dict[str, Method]:
    """A node for each sense in use, and for each family above them."""
    used = {sense_id(sense): sense for sense in senses if sense.uses}
    nodes: dict[str, Method] = {}
    waiting: list[str] = []
    for node, sense in used.items():
        spellings = [spelling for use in sense.uses for spelling in use.finding.spellings]
        if sense.entry:
            nodes[node], families = _entry_node(sense.entry, lexicon, spellings)
        else:
            label = _label(sense)
            families = _families(label, sense.long, lexicon)
            nodes[node] = Method(node, label, _aliases(label, spellings), broader=tuple(map(_entry_id, families)))
        waiting += families
    for name in waiting:
        if _entry_id(name) not in nodes:
            nodes[_entry_id(name)], families = _entry_node(name, lexicon, [])
            waiting += families
    return _with_hints(nodes, used)


def _entry_node(name: str, lexicon: Lexicon, spellings: list[str]) -> tuple[Method, list[str]]:
    entry = lexicon.entries[name]
    families = [lexicon.senses(broader)[0] for broader in entry.broader]
    # A text may write "BERT (mBERT)", but the name of one listed method is no alias of another.
    own = [each for each in set(spellings) if name in (lexicon.lookup(each) or (name,))]
    aliases = _aliases(name, [*entry.aliases, *own])
    return Method(_entry_id(name), name, aliases, broader=tuple(map(_entry_id, families))), families


def _aliases(label: str, spellings: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(spellings) - {label}))


def _label(sense: Sense) -> str:
    """The name that the proposers gave. Otherwise the commonest one, spelt out if it is an acronym."""
    if sense.proposals:
        return core_name(sense.proposals[0].finding.name)
    findings = [use.finding for use in sense.uses]
    names = [finding.long for finding in findings if finding.long and is_acronym(finding.name)]
    counts = Counter(map(core_name, names or [finding.name for finding in findings]))
    return min(counts, key=lambda name: (-counts[name], len(name), name))


def _families(label: str, long: str, lexicon: Lexicon) -> list[str]:
    """A name's own words may give its family: "Sparse Graph Neural Network", "Qwen7"."""
    words = words_of(long or label)
    for start in range(1, len(words) - 1):
        if senses := lexicon.senses(" ".join(words[start:])):
            return [senses[0]]
    family = lexicon.family(label)
    return [family] if family and any(map(str.isdigit, label)) and name_key(family) != name_key(label) else []


def _with_hints(nodes: dict[str, Method], senses: dict[str, Sense]) -> dict[str, Method]:
    namesakes = defaultdict(list)
    for node in sorted(nodes):
        namesakes[fold(nodes[node].label)].append(node)
    for group in namesakes.values():
        taken: Counter[str] = Counter()
        # The established method keeps the bare label.
        for node in [node for node in group if len(group) > 1 and node in senses and not senses[node].entry]:
            hint = _hint(senses[node])
            taken[hint] += 1
            nodes[node] = replace(nodes[node], hint=hint if taken[hint] == 1 else f"{hint}, {taken[hint]}")
    return nodes


def _hint(sense: Sense) -> str:
    if sense.long and fold(sense.long) != fold(_label(sense)):
        return sense.long
    if not sense.proposals:
        return "sense unknown"
    paper = sense.proposals[0].paper
    origin = paper.authors[0].name if paper.authors else "its paper"
    return f"of {origin}, {paper.year}" if paper.year else f"of {origin}"


class Corrector:
    """Applies merges and ignores to the nodes. `target` says where each changed node went."""

    def __init__(self, nodes: dict[str, Method], corrections: Corrections, lexicon: Lexicon) -> None:
        self.nodes, self._lexicon = nodes, lexicon
        self.warnings: list[str] = []
        self._moved: dict[str, str | None] = {}
        self._index: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._ignored = {name_key(ignore.name) for ignore in corrections.methods_ignore}
        of_papers = corrections.methods_role or corrections.methods_claim or corrections.methods_unclaim
        self._is_indexed = bool(corrections.methods_merge or corrections.methods_ignore or of_papers)
        if self._is_indexed:
            for node in sorted(nodes):
                self._enter(nodes[node])
        for merge in corrections.methods_merge:
            self._merge(merge.names)
        for ignore in corrections.methods_ignore:
            if not (named := self.named(ignore.name)):
                self.warnings.append(f"methods.ignore: no method is named {ignore.name}")
            self._moved.update(dict.fromkeys(named))

    def target(self, node: str) -> str | None:
        """The node that now stands for this one, or None if it is ignored."""
        while node in self._moved:
            if (moved := self._moved[node]) is None:
                return None
            node = moved
        return node

    def listed(self, entry: str) -> str | None:
        """The node of a lexicon entry, which is made if no paper names it."""
        node = _entry_id(entry)
        if node not in self.nodes:
            if name_key(entry) in self._ignored:
                return None
            self.nodes[node], families = _entry_node(entry, self._lexicon, [])
            self.nodes[node] = replace(self.nodes[node], broader=tuple(filter(None, map(self.listed, families))))
            if self._is_indexed:
                self._enter(self.nodes[node])
        return self.target(node)

    def add_broader(self, node: str, family: str) -> None:
        self.nodes[node] = replace(self.nodes[node], broader=(*self.nodes[node].broader, family))

    def _enter(self, method: Method) -> None:
        for rank, names in enumerate([[method.name], [method.label], method.aliases]):
            for name in names:
                self._index[rank, name_key(name)].append(method.id)

    def named(self, name: str) -> list[str]:
        """A label with its hint is one method. Failing that, all with the label, and then all with the alias."""
        nodes = next(filter(None, (self._index.get((rank, name_key(name))) for rank in range(3))), [])
        return list(dict.fromkeys(filter(None, map(self.target, nodes))))

    def _merge(self, names: tuple[str, ...]) -> None:
        named = [self.named(name) for name in names]
        for place, name in enumerate(names):
            # The first name may be a new label for the others.
            if not named[place] and (place or not any(named)):
                self.warnings.append(f"methods.merge: no method is named {name}")
        members = [self.nodes[node] for node in dict.fromkeys(node for nodes in named for node in nodes)]
        if not members:
            return
        kept = members[0]
        is_same = kept.hint and name_key(names[0]) == name_key(kept.name)
        label, hint = (kept.label, kept.hint) if is_same else (names[0], "")
        aliases = _aliases(label, [name for member in members for name in (member.label, *member.aliases)])
        self.nodes[kept.id] = Method(
            kept.id, label, aliases, hint=hint, broader=sum((each.broader for each in members), ())
        )
        self._moved.update({member.id: kept.id for member in members[1:]})
        self._enter(self.nodes[kept.id])

    def reachable(self, linked: Iterable[str]) -> dict[str, Method]:
        """These nodes and the families above them, sorted by id. A link that would close a cycle is dropped."""
        done: dict[str, Method] = {}
        for root in sorted(linked):
            path: dict[str, list[str]] = {} if root in done else {root: self._parents(root, {root})}
            while path:
                node, parents = next(reversed(path.items()))
                if parent := next((parent for parent in parents if parent not in done), None):
                    path[parent] = self._parents(parent, {parent, *path})
                else:
                    done[node] = replace(self.nodes[node], broader=tuple(path.pop(node)))
        return dict(sorted(done.items()))

    def _parents(self, node: str, below: set[str]) -> list[str]:
        return sorted({parent for parent in map(self.target, self.nodes[node].broader) if parent} - below)
