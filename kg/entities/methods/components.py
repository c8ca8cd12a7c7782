"""spaCy components, which work in any pipeline and need nothing from it but the text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from kg.corrections import MethodEntry
from kg.entities.methods.findings import ACCEPTED
from kg.entities.methods.lexicon import read_lexicon
from kg.entities.methods.passage import Passage
from kg.entities.methods.reading import load_judge


def _passage(doc: Doc) -> Passage:
    return Passage(doc.text, doc.user_data.get("is_title", False), doc.user_data.get("stressed", ()))


def _spans(doc: Doc, offsets: Iterable[tuple[int, int]], label: str, name: str) -> list[Span]:
    spans = (doc.char_span(start, end, label, alignment_mode="expand", span_id=name) for start, end in offsets)
    return [span for span in spans if span is not None]


class CandidateMarker:
    """Sets `doc.spans["method_candidates"]` to all that might be a method. Spans of one name share their `id_`."""

    def __init__(self, entries: Sequence[MethodEntry] = ()) -> None:
        self._finder = load_judge(tuple(entries)).finder

    def __call__(self, doc: Doc) -> Doc:
        passage = _passage(doc)
        doc.spans["method_candidates"] = [
            span
            for candidate in self._finder(passage)
            for span in _spans(doc, map(passage.offsets, candidate.spans), "CANDIDATE", candidate.name)
        ]
        return doc


class MethodMarker:
    """Sets `doc.spans["methods"]`. A span's label is PROPOSED, COMPARED or MENTIONED, and its `id_` the name.

    The group's `attrs["findings"]` holds the fields of each `Finding`, doubtful ones too. A caller that needs only
    those can turn `with_spans` off.
    """

    def __init__(self, entries: Sequence[MethodEntry] = (), *, with_spans: bool = True) -> None:
        self._judge = load_judge(tuple(entries))
        self._with_spans = with_spans

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        waiting = iter(docs)
        while batch := list(islice(waiting, batch_size)):
            for doc, verdicts in zip(batch, self._judge(list(map(_passage, batch))), strict=True):
                spans = [
                    span
                    for finding, offsets in verdicts
                    if self._with_spans and finding.confidence >= ACCEPTED
                    for span in _spans(doc, offsets, finding.role.upper(), finding.name)
                ]
                attrs = {"findings": [tuple(verdict.finding) for verdict in verdicts]}
                doc.spans["methods"] = SpanGroup(doc, name="methods", attrs=attrs, spans=sorted(spans))
                yield doc


@Language.factory("paperkg_method_candidates", default_config={"lexicon": None})
def make_candidate_marker(nlp: Language, name: str, lexicon: str | None) -> CandidateMarker:
    return CandidateMarker(read_lexicon(lexicon) if lexicon else ())


@Language.factory("paperkg_methods", default_config={"lexicon": None})
def make_method_marker(nlp: Language, name: str, lexicon: str | None) -> MethodMarker:
    return MethodMarker(read_lexicon(lexicon) if lexicon else ())
