"""A small graph that uses every term, in text that formats get wrong."""

from tests.papers import PAPERS

MARKUP = "</script><img src=x onerror=alert(1)> href & ]]> \"quoted\" 'too'"
FORMULA = "=SUM(A1)"
ABSTRACT = 'Two lines.\r\nA tab\t, a bell\x07, a NUL\x00, \uffff, a separator\u2028, \\u0041, """ and 😀.'
CITED = [
    "Moss I., Ferns & <b>, Fern J, 2, pp. 1-9, (1999)",
    "Quorin Z, 1998, J FERN STUD, V3, P11, DOI 10.1000/outside",
]

FERNHILL = {"name": "Fernhill University", "ror": "https://ror.org/0fernh100", "country": "GB"}

AWKWARD = [
    *PAPERS,
    {
        "title": "FernLoRA: Adapters for Ferns",
        "authors": [
            {"name": "Juna Wick", "institutions": [FERNHILL]},
            {"name": "Oda Velk", "affiliations": ["Mossbank University, Oslo, Norway"]},
        ],
        "abstract": "We propose FernLoRA, which builds on LoRA, for machine translation and question answering. "
        "We also introduce FernBench, a new benchmark. FernLoRA outperforms DoRA on FernBench and SQuAD. "
        "Our code is available at https://github.com/example/fernlora.",
        "keywords": ["ferns", "adapters"],
        "year": 2025,
        "type": "review",
        "volume": "3",
        "issue": "2",
        "pages": "11-19",
        "retracted": True,
    },
    {"id": "again", "title": "A Reply", "doi": "10.1000/second"},
    {
        "title": FORMULA,
        "authors": [
            {"name": "Oda (Odie) Velk Jr.", "orcid": "0000-0000-0000-0001", "affiliations": ["Fern & Moss, Inc."]},
            {"name": "周 勋"},
            {"literal": "Moss and Fern Lab"},
        ],
        "abstract": ABSTRACT,
        "keywords": ["one; two", "three"],
        "venue": MARKUP,
        "doi": "10.1000/first",
        "url": "javascript:alert(1)",
        "references": ["10.1000/second", "10.1000/third", *CITED],
        "citation_count": 3,
    },
    {
        "title": "A Reply",
        "authors": [
            {"name": "Ilvīs Drašek", "orcid": "0000-0000-0000-0028"},
            {"name": "Mira Tarn", "institutions": [FERNHILL]},
        ],
        "venue": "@home {label}",
        "issn": "1234-5679",
        "doi": "10.1000/second",
        "url": "https://example.org/?a=1&b=2",
        "references": ["10.1000/first", *CITED],
    },
    {
        "authors": [{"name": "Ilvīs Drašek", "orcid": "0000-0000-0000-0036"}],
        "abstract": "An untitled note on the migration of herons, by a namesake.",
        "doi": "10.1000/third",
    },
]
