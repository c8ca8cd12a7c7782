import spacy
from spacy.tokens import Doc

from kg.entities.methods.components import (
    MethodMarker,  # this registers the factories, as the entry points do once installed
)

TEXT = "We propose WugNet, a new architecture. On ImageNet, WugNet outperforms ResNet-50. We ran western blots."


def marked(doc, key):
    return [(span.text, span.label_) for span in doc.spans[key]]


def test_methods_are_marked_in_a_users_pipeline_and_survive_saving():
    nlp = spacy.blank("en")
    nlp.add_pipe("paperkg_methods")
    doc, empty = nlp.pipe([TEXT, ""])
    restored = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert marked(restored, "methods") == [("WugNet", "PROPOSED"), ("WugNet", "PROPOSED"), ("ResNet-50", "COMPARED")]
    assert marked(empty, "methods") == []


def test_candidates_are_wider_than_methods_and_take_a_lexicon(tmp_path):
    (tmp_path / "own.tsv").write_text("western blot\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("paperkg_method_candidates", config={"lexicon": str(tmp_path / "own.tsv")})
    doc = nlp(TEXT)
    assert {"WugNet", "ImageNet", "western blots"} <= {span.id_ for span in doc.spans["method_candidates"]}


def test_findings_are_the_same_without_spans():
    nlp = spacy.blank("en")
    docs = [MethodMarker(with_spans=wanted)(nlp(TEXT)) for wanted in (True, False)]
    full, bare = (doc.spans["methods"] for doc in docs)
    assert bare.attrs == full.attrs
    assert (len(full), len(bare)) == (3, 0)
