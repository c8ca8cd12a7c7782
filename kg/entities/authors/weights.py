"""How much each piece of evidence counts. `python -m training.authors.fit` writes the file."""

import json
from pathlib import Path
from typing import Literal

from kg.entities.authors.evidence import Evidence

Form = Literal["full", "initials"]  # of the less telling of two names

FILE = Path(__file__).with_name("weights.json")
# The labelled papers say nothing of these.
SET_BY_JUDGEMENT = {"affiliation": 3.0, "years_apart": -0.25, "owner": 4.0}


def completed(fitted: dict[Form, dict[str, float]]) -> dict[Form, Evidence]:
    return {form: Evidence(**weights, **SET_BY_JUDGEMENT) for form, weights in fitted.items()}


def read_weights() -> dict[Form, Evidence]:
    return completed(json.loads(FILE.read_text(encoding="utf-8")))
