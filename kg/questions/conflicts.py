"""Who should not review a paper: its authors, their coauthors and, if asked, the people of their institutions."""

import logging
import re
from collections.abc import Iterable, Sequence

from kg.errors import KgError, NameLookupError
from kg.questions.paths import coauthors
from kg.questions.subject import Subject
from kg.schema import AFFILIATED, BROADER, CREATOR, INSTITUTION, WRITTEN_AT
from kg.selection import Selection, find, matches
from kg.store.catalog import LISTED, NUMBERED, Catalog
from kg.text import counted, printable

_NAMED = 5
_BETWEEN_NAMES = re.compile(r"[;\n]| and | & ")
# People and where they have been. A paper that has one institution places all its authors there.
_AT = f"""(SELECT source AS person, target AS place FROM edges WHERE relation = '{AFFILIATED.name}'
    UNION ALL SELECT signed.target, here.target FROM edges AS here CROSS JOIN edges AS signed
        ON signed.relation = '{CREATOR.name}' AND signed.paper = here.paper
        WHERE here.relation = '{WRITTEN_AT.name}' AND NOT EXISTS (SELECT 1 FROM edges AS other
            WHERE other.relation = here.relation AND other.paper = here.paper AND other.target != here.target))"""

log = logging.getLogger("kg")


def conflicts(
    selection: Selection, subject: Subject, authors: Sequence[str], other_institutions: bool, not_at: Sequence[str]
) -> tuple[set[int], list[str]]:
    """The people to leave out, whatever the filters, and notes that say who they are."""
    catalog, own, notes = selection.catalog, _people(selection, authors), []
    own.update(catalog.numbers(subject.linked(selection, CREATOR)))
    barred = own | coauthors(selection, own)
    if own:
        notes.append(f"Left out: {counted(len(own), 'author')} and {counted(len(barred - own), 'coauthor')}.")
    places = {find(catalog, name, [INSTITUTION.name]) for name in not_at}
    if other_institutions:
        if not (authors or subject.paper):
            raise KgError("--other-institutions needs the text's --authors. --not-at names an institution itself.")
        known = catalog.rows(f"SELECT DISTINCT person, place FROM {_AT} WHERE person IN {LISTED}", own)
        places.update(subject.linked(selection, WRITTEN_AT), catalog.ids({place for _, place in known}))
        if not places:
            notes.append("No institution is known for the authors, so no one was left out for sharing one.")
        elif unplaced := own - {person for person, _ in known}:
            notes.append(f"No institution of their own is known for {_listed(selection, sorted(unplaced))}.")
    if places:
        places = _with_broader(catalog, places)
        sql = f"SELECT person FROM {_AT} WHERE place IN {NUMBERED}"
        colleagues = set(catalog.column(sql, catalog.with_narrower(places))) - barred
        names = _listed(selection, catalog.numbers(sorted(places)))
        notes.append(f"Left out: {counted(len(colleagues), 'other person', 'other people')} known to be at {names}.")
        barred |= colleagues
    return barred, notes


def _with_broader(catalog: Catalog, places: set[str]) -> set[str]:
    wider = places.union(*catalog.targets(BROADER, places).values())
    return places if wider == places else _with_broader(catalog, wider)


def _listed(selection: Selection, numbers: list[int]) -> str:
    more = f" and {len(numbers) - _NAMED:,} more" if len(numbers) > _NAMED else ""
    return "; ".join(row.name for row in selection.references(numbers[:_NAMED])) + more


def _people(selection: Selection, bylines: Iterable[str]) -> set[int]:
    """Everyone who bears one of these names, since a missed conflict is the worse mistake.

    An unknown name is a warning and no error: a submission may be its author's first paper.
    """
    ids: list[str] = []
    names = [name.strip(" ,") for byline in bylines for name in _BETWEEN_NAMES.split(byline)]
    while names:
        name = printable(names.pop(0)).strip()
        try:
            ids += [match.id for match in matches(selection.catalog, name, ["author"])] if name else []
        except NameLookupError as unknown:
            if _is_list(name):
                names[:0] = name.split(",")
            else:
                log.warning("%s No one was left out for that name, so the list may hold a conflict.", unknown)
    return set(selection.catalog.numbers(ids))


def _is_list(name: str) -> bool:
    """
    >>> _is_list("Mira Tarn, Oda Velk"), _is_list("Tarn, Mira J.")
    (True, False)
    """
    parts = name.split(",")
    return len(parts) > 2 or (len(parts) == 2 and " " in parts[0].strip())
