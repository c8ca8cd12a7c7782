"""Groups a listing's blocks by paper. Bylines are found first, and each takes the text after it as its abstract."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.sources.listing.blocks import BYLINES, LONGEST_TITLE, Block, BlockKind, blocks_in
from kg.sources.listing.words import ends_sentence, has_shape_of_names, is_subheading, is_wordy
from kg.sources.listing.wrap import Line

_OPENERS = (BlockKind.PATH, BlockKind.TITLE)


@dataclass(slots=True)
class ListedPaper:
    """The blocks of one paper."""

    before: list[Block] = field(default_factory=list)
    byline: Block | None = None
    after: list[Block] = field(default_factory=list)
    details: list[Block] = field(default_factory=list)

    def said(self, name: str) -> list[str]:
        return [block.text for block in self.details if block.field == name]

    @property
    def paths(self) -> list[Block]:
        return [block for block in self.before if block.kind is BlockKind.PATH]

    @property
    def labels(self) -> list[Block]:
        return [block for block in self.before if block.kind not in (BlockKind.PATH, BlockKind.FURNITURE)]

    @property
    def paragraphs(self) -> list[str]:
        return [block.text for block in self.after if block.kind is not BlockKind.FURNITURE]


@dataclass(slots=True)
class _Position:
    """What stands around a block."""

    entry: ListedPaper
    following: list[Block] = field(default_factory=list)
    pending: list[Block] = field(default_factory=list)  # short lines whose paper is not yet known
    is_opened: bool = False  # a category or a marked title is among them

    @property
    def next_kind(self) -> BlockKind | None:
        return self.following[0].kind if self.following else None

    @property
    def awaits_abstract(self) -> bool:
        return self.entry.byline is not None and not self.entry.after


def entries(lines: Iterable[Line]) -> list[ListedPaper]:
    everything = blocks_in(lines)
    blocks = [block for block in everything if block.kind is not BlockKind.DETAIL]
    found = [ListedPaper()]
    place = _Position(found[0])
    for index, block in enumerate(blocks):
        place.following = [ahead for ahead in blocks[index + 1 : index + 6] if ahead.kind is not BlockKind.FURNITURE]
        if _is_byline(block, place):
            found += _opened(place.pending, block)
        elif _is_text(block, place):
            if place.is_opened:
                found += _opened(place.pending, None)
                place.pending = []
            found[-1].after += [*place.pending, block]
        else:
            if block.kind is not BlockKind.FURNITURE or place.is_opened:
                place.pending.append(block)
            place.is_opened |= block.kind in _OPENERS
            continue
        place = _Position(found[-1])
    found += _opened(place.pending, None)
    _assign_blocks([block for block in everything if block.kind is BlockKind.DETAIL], found)
    return [entry for entry in found if entry.before or entry.byline or entry.after]


def _assign_blocks(details: list[Block], found: list[ListedPaper]) -> None:
    """A field stands above every byline or below every one, as it does where it first appears."""
    papers = [(block.line, entry) for entry in found if (block := entry.byline or next(iter(entry.after), None))]
    lines = [line for line, _ in papers]
    is_above: dict[str, bool] = {}
    for detail in details if papers else ():
        if is_above.setdefault(detail.field, detail.line < lines[0]):
            index = bisect_left(lines, detail.line)
        else:
            index = bisect_right(lines, detail.line) - 1
        if index < len(papers):
            papers[index][1].details.append(detail)


def _opened(pending: list[Block], byline: Block | None) -> list[ListedPaper]:
    """The entry that these blocks open. A category with a page heading after it is left from a page cut short."""
    paths = [index for index, block in enumerate(pending) if block.kind is BlockKind.PATH]
    between = (
        [index for index in range(paths[0], paths[-1]) if pending[index].kind is not BlockKind.PATH] if paths else []
    )
    if between:
        return [ListedPaper(pending[: between[-1]]), ListedPaper(pending[between[-1] :], byline)]
    return [ListedPaper(pending, byline)]


def _is_byline(block: Block, place: _Position) -> bool:
    if block.kind not in BYLINES:
        is_due = place.next_kind is BlockKind.TEXT and (
            place.is_opened or ("," in block.text and not place.awaits_abstract)
        )
        return block.kind is BlockKind.LABEL and is_due and has_shape_of_names(block.text)
    in_titles = place.awaits_abstract and bool(place.pending)  # as in a listing of titles and bylines alone
    if place.next_kind is BlockKind.NAMES and not in_titles and place.entry.byline and not place.awaits_abstract:
        return False  # a title, since a surer byline follows
    # "Sparse Codes and Dense Rewards" may be a title, so two names with no comma need their place as one name does.
    if block.kind is BlockKind.NAMES and (in_titles or " and " not in block.text or "," in block.text):
        return True
    if place.next_kind in BYLINES:
        return block.kind is BlockKind.NAMES and place.next_kind is BlockKind.NAME and place.entry.byline is None
    if place.next_kind is BlockKind.TEXT:
        continues = is_subheading(block.text) or (place.awaits_abstract and not place.pending)
        return place.is_opened or not (continues or _is_first_title(place))
    if place.next_kind is BlockKind.LABEL and (place.is_opened or is_wordy(place.following[0].text)):
        return in_titles or not any(ahead.kind in BYLINES for ahead in place.following[1:2])
    return in_titles or place.is_opened or (block.kind is BlockKind.NAMES and _awaits_first_byline(place))


def _is_first_title(place: _Position) -> bool:
    """Whether the text that follows is the file's first title, under a heading that looks like a name."""
    text, *rest = place.following
    return (
        place.entry.byline is None
        and len(text.text) < LONGEST_TITLE
        and [b.kind for b in rest[:1]] == [BlockKind.NAMES]
    )


def _awaits_first_byline(place: _Position) -> bool:
    has_rival = any(ahead.kind in BYLINES for ahead in place.following[:2])
    return place.entry.byline is None and (bool(place.pending) or not has_rival)


def _is_text(block: Block, place: _Position) -> bool:
    before_byline = place.next_kind in BYLINES
    if block.kind is BlockKind.TEXT:
        is_first = place.entry.byline is None and not place.entry.after
        is_title = place.is_opened and place.next_kind is BlockKind.NAMES and not ends_sentence(block.text)
        return not (is_title or (before_byline and (place.is_opened or is_first) and len(block.text) < LONGEST_TITLE))
    if block.kind is not BlockKind.LABEL or place.pending or not place.awaits_abstract:
        return False
    return not before_byline and (ends_sentence(block.text) or is_wordy(block.text) or not place.following)
