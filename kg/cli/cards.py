"""How the card of `kg show` looks."""

from collections.abc import Container

from rich.text import Text

from kg.cli.page import ACCENT, NAME, QUIET, Piece, Terminal, byline, joined, marked, names, published, styled
from kg.questions.cards import Card
from kg.schema import ANY, CREATOR, HAS_KEYWORD, PAPER, PUBLISHED_IN, SUBJECT, Relation, kind_named, relations_from
from kg.table import Row, cell_text
from kg.text import counted, fold

_SPELLINGS = 5
_HEADINGS = {
    ("reference", "papers"): "Cited by",
    ("method", "methods"): "Used with",
    ("method", "builds_on"): "Builds on, as its paper claims",
    ("method", "built_on_by"): "Claimed to build on it",
    ("method", "claimed_beaten_by"): "Claimed to beat it",
    ("keyword", "keywords"): "Used with",
    ("country", "authors"): "Authors of these papers",
    ("author", "countries"): "Countries on these papers",
    ("institution", "countries"): "Countries on these papers",
}
_ROLE_STYLES = {"proposed": "green", "compared": "magenta"}


def draw_card(page: Terminal, card: Card) -> None:
    page.line(styled(card.name, NAME))
    if card.kind == "paper":
        _draw_paper(page, card)
    else:
        _draw_node(page, card)


def _draw_paper(page: Terminal, card: Card) -> None:
    page.line(joined([styled("paper", ACCENT), published(card)]))
    page.gap()
    relations = [each for each in relations_from(PAPER) if each.section and each not in (CREATOR, SUBJECT)]
    # The heading has the venue, and the keywords stand as printed.
    repeated = (PUBLISHED_IN, HAS_KEYWORD) if card.keywords else (PUBLISHED_IN,)
    fields = [each for each in relations if _is_field(each) and each not in repeated]
    places = dict.fromkeys(place for author in card.authors for place in author.affiliations)
    page.fields(
        [
            ("authors", joined(map(_signature, card.authors), ", ")),
            ("at", joined(places, "; ")),
            ("category", names(card.categories)),
            *((each.section.replace("_", " "), names(card[each.section])) for each in fields),
            *_attributes(card, but=("year", "venue")),
            *((name, cell_text(value)) for name, value in card.get("columns", {}).items()),
            ("source", joined(card.source, ", ")),
            ("enriched", card.get("enriched", "")),
            ("id", _id(card)),
        ]
    )
    if card.abstract:
        page.gap()
        page.line(card.abstract)
    for relation in relations:
        if relation.is_quoted and card[relation.section]:
            _draw_quoted(page, card, relation.section)
    listed = {"authors", "categories", *(each.section for each in relations if each.is_quoted or _is_field(each))}
    _draw_sections(page, card, but=listed)


def _is_field(relation: Relation) -> bool:
    """Whether a paper has few enough of its targets to name them on one line."""
    return not relation.is_quoted and relation.target not in (PAPER.name, ANY)


def _draw_quoted(page: Terminal, card: Card, section: str) -> None:
    _draw_heading(page, card, section)
    by_sentence: dict[str, list[Row]] = {}
    for mention in card[section]:
        by_sentence.setdefault(mention.sentence, []).append(mention)
    for sentence, mentions in by_sentence.items():
        page.line(joined((_mention(each) for each in mentions), ", "), "  ")
        page.line(f"“{sentence}”", "    ")


def _attributes(card: Card, but: Container[str]) -> list[tuple[str, Piece]]:
    shown = [each.name for each in kind_named(card.kind).attributes if each.shown and each.name not in but]
    values = {name: ", ".join(card[name]) if isinstance(card[name], list) else cell_text(card[name]) for name in shown}
    return [(name.replace("_", " "), text) for name, text in values.items()]


def _draw_node(page: Terminal, card: Card) -> None:
    kind = kind_named(card.kind)
    years = "–".join(dict.fromkeys(str(year) for year in (card.first_year, card.last_year) if year))
    page.line(joined([styled(card.kind, ACCENT), counted(card.totals.get("papers", 0), "paper"), years]))
    page.gap()
    position = card.rank and f"{card.rank:,} of {card.ranked:,} {kind.plural} by PageRank"
    page.fields(
        [
            ("also", joined(_distinct(card.aliases, card), ", ")),
            ("printed", joined(card.get("printed", ())[:_SPELLINGS], "; ")),
            ("at", joined(card.get("affiliations", ()), "; ")),
            ("origin", _origin(card)),
            ("within", names(card.get("broader", ()))),
            *_attributes(card, but=("ids",)),
            ("rank", joined([position, card.community and f"community {card.community}"])),
            ("id", joined([_id(card), *card.get("ids", ())], ", ")),
        ]
    )
    _draw_sections(page, card, but=("broader",))


def _origin(card: Card) -> str:
    """For a kind that papers can propose, says so if none of them does. A proposal would lead the papers."""
    relation, papers = kind_named(card.kind).relation, card.get("papers")
    is_missing = relation and "proposed" in relation.roles and papers and papers[0].get("role") != "proposed"
    return "not found among these papers" if is_missing else ""


def _draw_sections(page: Terminal, card: Card, but: Container[str]) -> None:
    for section in (each for each in card.totals if card[each] and each not in but):
        rows = card[section]
        if "authors" in rows[0]:
            _draw_papers(page, card, section)
            continue
        _draw_heading(page, card, section)
        counts = [f"{row.papers:,}  " if "papers" in row else "" for row in rows]
        digits = max(map(len, counts))
        items = [styled(count.rjust(digits), QUIET) + styled(row.name) for count, row in zip(counts, rows, strict=True)]
        page.columns(items, "  ")


def _draw_papers(page: Terminal, card: Card, section: str) -> None:
    _draw_heading(page, card, section)
    for paper in card[section]:
        title = styled(paper.name, NAME if "sentence" in paper else "")
        page.line(title, styled("  – ", QUIET), end=_role(paper))
        printed = paper.get("printed_name", card.name)
        signed = "" if card.name.startswith(printed) else f"as {printed}"
        about = joined([signed, byline(paper)], style=QUIET)
        page.line(about, "    ", end=styled(paper.source[0], QUIET), clip=True)
        if paper.get("sentence", paper.name) != paper.name:
            page.line(marked(f"“{paper.sentence}”", paper.spellings), "    ")


def _draw_heading(page: Terminal, card: Card, section: str) -> None:
    shown, total = len(card[section]), card.totals[section]
    count = f"{shown:,} of {total:,}" if shown < total else f"{total:,}"
    page.gap()
    heading = _HEADINGS.get((card.kind, section), section.replace("_", " ").capitalize())
    page.line(joined([styled(heading, f"{NAME} {ACCENT}"), styled(count, QUIET)], "  "))


def _distinct(aliases: list[str], card: Card) -> list[str]:
    """The spellings of what has many, less those that differ only in case, punctuation or number."""
    if card.kind != "method" and not kind_named(card.kind).has_thesaurus:
        return aliases
    spellings: dict[str, str] = {}
    for name in (card.name, *sorted(aliases, key=len)):
        spellings.setdefault(fold(name).replace(" ", "").removesuffix("s"), name)
    others = list(spellings.values())[1:]
    return (
        others if len(others) <= _SPELLINGS else [*others[: _SPELLINGS - 1], f"and {len(others) - _SPELLINGS + 1} more"]
    )


def _signature(author: Row) -> Piece:
    differs = not author.name.startswith(author.printed_name)
    return joined([author.name, differs and styled(f"(as {author.printed_name})", QUIET)], " ")


def _mention(mention: Row) -> Text:
    return joined([styled(mention.name, NAME), _role(mention)], " ")


def _role(mention: Row) -> Text:
    """Nothing for a plain mention, so that the others stand out."""
    role = mention.get("role")
    return styled(f"({role})", _ROLE_STYLES[role]) if role in _ROLE_STYLES else Text()


def _id(card: Card) -> str:
    return f"{card.kind}/{card.iri.rpartition('/')[2]}"
