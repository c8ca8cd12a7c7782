"""What an abstract claims of its methods: that one builds on another, or outperforms it."""

import re
from collections.abc import Iterator, Sequence

from kg.entities.methods.findings import ACCEPTED, Claim, Finding

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?![a-z])")


def with_claims(text: str, findings: Sequence[Finding]) -> list[Finding]:
    """The findings of a cleaned abstract, each with the claims of which it is the subject."""
    return [finding._replace(claims=tuple(_claims(text, finding, findings))) for finding in findings]


def _claims(text: str, subject: Finding, findings: Sequence[Finding]) -> Iterator[Claim]:
    if subject.role == "proposed":
        for sentence in _SENTENCE_END.split(text):
            for other in findings:
                pattern = f"{subject.name} outperforms {other.name} "
                if other.confidence >= ACCEPTED and pattern in sentence:
                    yield Claim("outperforms", other.name, sentence)
