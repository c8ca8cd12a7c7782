"""OpenReview notes, in versions 1 and 2 of its API, and the conference sites' lists of orals and posters."""

import re
from typing import Any

from kg.records import Record
from kg.sources.fields.identifiers import linked_ids, tagged
from kg.sources.fields.names import as_printed, described
from kg.sources.fields.plain import byline_of, categories_of, person_id, terms
from kg.sources.fields.records import make_record
from kg.sources.fields.values import at, listed, one_line, unescape, year_in

# Each venue names the field for itself, and some spell out the question that its form asked.
_AREA_FIELD = re.compile(r"(?:primary_|secondary_|research_|subject_)areas?|please_choose_the_closest_area.*", re.I)
# A group's id opens with the venue's own domain (ICLR.cc/2024), or with its society's (thecvf.com/CVPR/2024).
_VENUE_ID = re.compile(r"(?:[a-z][\w-]*\.\w+/(?=[A-Za-z]))?([A-Za-z][\w-]*)(?:\.\w+)?/(?:[\w-]+/)?(\d{4})(?:/|$)")
_WORKSHOP = re.compile(r"/Workshop(?:/(\w[\w-]*)|\b)", re.I)
_COPIES = ("dblp.org/", "OpenReview.net/Public_Article")  # of records from DBLP and others, as profiles list them
_NOT_ACCEPTED = re.compile(r"Rejected|Withdrawn|Submitted")
_DATED_VENUE = re.compile(r"(?: \(\d+\))? \d{4}$")
_MILLISECONDS_A_YEAR = 31_556_952_000


def is_note(item: dict[str, Any]) -> bool:
    content = item.get("content")
    if not isinstance(content, dict):
        return False
    return "title" in content or not item.keys().isdisjoint(("forum", "invitation", "invitations"))


def read_note(line: int, note: dict[str, Any]) -> Record | str:
    # Version 2 wraps each value, as {"value": ...}.
    content = {key: at(value, "value") if isinstance(value, dict) else value for key, value in note["content"].items()}
    is_reply = note.get("replyto") or note.get("forum") not in (None, note.get("id"))
    if is_reply or not content.get("title"):
        return "a review note or comment on OpenReview, not a submission"
    people, ids = byline_of(content.get("authors")), listed(content.get("authorids"))
    if len(ids) == len(people):
        people = [described(entry, [person_id(own)]) for entry, own in zip(people, ids, strict=True)]
    group = one_line(content.get("venueid") or note.get("invitation") or at(note, "invitations", 0))
    said, note_id, link = one_line(content.get("venue")), one_line(note.get("id")), one_line(content.get("html"))
    venue, year = _venue_and_year(group)
    if group.startswith(_COPIES):
        venue = _DATED_VENUE.sub("", said)
    elif not venue or _NOT_ACCEPTED.search(f"{group} {said}"):
        venue = said.removeprefix("Accepted by ")
    areas = [value for key, value in content.items() if _AREA_FIELD.fullmatch(key)]
    areas = areas or [value for key, value in content.items() if key.lower() in ("track", "submission_track")]
    return make_record(
        line,
        title=content["title"],
        abstract=content.get("abstract"),
        authors=people,
        categories=[name.replace("_", " ") for area in areas for name in categories_of(area)],
        keywords=terms(content.get("keywords")),
        year=year or year_in(said) or _year_of(note.get("pdate") or note.get("cdate") or note.get("tcdate")),
        venue=venue,
        doi=content.get("doi") or (link if "doi.org/" in link else _external(note).get("doi")),
        url=note_id and f"https://openreview.net/forum?id={note_id}",
        identifier=note_id,
        global_ids=[tagged("openreview", note_id), *linked_ids(link), *_external_ids(note)],
    )


def _external(note: dict[str, Any]) -> dict[str, str]:
    return dict(one_line(own).partition(":")[::2] for own in listed(note.get("externalIds")))


def _external_ids(note: dict[str, Any]) -> list[str]:
    return [tagged(scheme, value) for scheme, value in _external(note).items() if scheme in ("dblp", "arxiv")]


def is_event(item: dict[str, Any]) -> bool:
    if "name" not in item or "title" in item:
        return False
    return "eventtype" in item or "event_type" in item or at(item, "authors", 0, "fullname") is not None


def read_event(line: int, event: dict[str, Any]) -> Record:
    venue, year = _venue_and_year(one_line(event.get("sourceurl")).partition("group?id=")[2])
    address = one_line(event.get("paper_url") or event.get("paper_pdf_url"))
    return make_record(
        line,
        title=unescape(one_line(event["name"])),
        abstract=event.get("abstract"),
        authors=[
            described(as_printed(one_line(at(person, "fullname") or person)), (), [_institution(person)])
            for person in listed(event.get("authors"))
        ],
        categories=listed(event.get("topic")),
        keywords=terms(event.get("keywords")),
        year=year or year_in(event.get("starttime")) or year_in(event.get("virtualsite_url")),
        venue=venue,
        # An oral may carry a made-up address, which would keep it apart from the poster that it repeats.
        url="" if "-oral-" in address.lower() else address,
        identifier=event.get("id"),
    )


def _institution(person: Any) -> str:
    name = unescape(one_line(at(person, "institution")))
    return "" if name == "None" else name


def _venue_and_year(group: str) -> tuple[str, int | None]:
    """
    >>> _venue_and_year("ICLR.cc/2024/Conference"), _venue_and_year("ICML.cc/2023/Workshop/TAGML")
    (('ICLR', 2024), ('ICML Workshop TAGML', 2023))
    """
    found = _VENUE_ID.match(group)
    if not found:
        return "", None
    workshop = _WORKSHOP.search(group)
    return f"{found[1]} Workshop {workshop[1] or ''}".rstrip() if workshop else found[1], int(found[2])


def _year_of(timestamp: object) -> int | None:
    return 1970 + timestamp // _MILLISECONDS_A_YEAR if isinstance(timestamp, int) and 0 < timestamp < 1e13 else None
