"""The layout that RIS, PubMed and Web of Science share: a tag and a value on a line, and lines that carry it on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kg.records import Notice
from kg.sources import limits
from kg.sources.fields.values import excerpt, source_text
from kg.sources.source import InputFile

# What exports put between records: a count, a link, the provider's name, or the journal's, which Ovid puts after ER.
_BETWEEN_RECORDS = re.compile(
    r"\d+\.?$|<\d+|Record #|Link to |Provider:|Content:|Database:|Tagformat:|NL  -|(?:EF)?FN |VR |EF$"
)


@dataclass(slots=True)
class TaggedRecord:
    """One record: its tags in order, each with the lines of its value."""

    line: int
    fields: list[tuple[str, list[str]]] = field(default_factory=list)

    def lines(self, *tags: str) -> list[str]:
        return [line for tag, lines in self.fields if tag in tags for line in lines if line]

    def values(self, *tags: str) -> list[str]:
        """Every value of the first of these tags that has any."""
        for wanted in tags:
            if found := [" ".join(lines).strip() for tag, lines in self.fields if tag == wanted and any(lines)]:
                return found
        return []

    def first(self, *tags: str) -> str:
        return next(iter(self.values(*tags)), "")


def tagged_records(source: InputFile, tag_line: re.Pattern[str], opener: str) -> Iterator[TaggedRecord | Notice]:
    """A record runs to its ER, or to the next `opener` if it has none. `tag_line` captures the tag."""
    record: TaggedRecord | None = None
    size, is_astray, is_opening = 0, False, False
    for number, line in source.lines():
        line = line[: len(line) - len(line.lstrip())] + source_text(line)
        found = tag_line.match(line)
        tag = found[1] if found else ""
        if record and (tag == "ER" or (tag == opener and not is_opening)):
            yield record
            record = None
        is_opening = tag not in ("", opener) and (is_opening or not record)  # tags may stand just above the opener
        if not line.strip() or tag == "ER" or (not record and tag != opener and _BETWEEN_RECORDS.match(line)):
            continue
        if found:
            record, size, is_astray = record or TaggedRecord(number), size if record else 0, False
            record.fields.append((tag, [line[found.end() :].strip()]))
        elif record:
            record.fields[-1][1].append(line.strip())
        elif not is_astray:
            is_astray = True
            yield source.warn(number, f"text outside any record: {excerpt(line)}; left out")
        size += len(line)
        if record and size > limits.MAX_RECORD_CHARACTERS:
            raise source.error(limits.RECORD_TOO_LONG, record.line)
    if record:
        yield record
