"""A small invented file in each text format."""

import json

FIRST = (
    "Sparse routers send each token to a few experts, and their state-of-the-art results are poorly understood. "
    "We prove that a two-layer router recovers the hidden clusters, and we measure how long that takes."
)
SECOND = (
    "Low-rank adapters are cheap to train but hard to merge. We propose FernMerge, which aligns them before "
    "averaging, and show that it keeps accuracy on nine tasks."
)
THIRD = "We study bandits whose arms wither when they are not pulled, and give an algorithm with optimal regret."

LISTING = f"""Paper Search

Theory · Learning Theory

Mira Tarn, Zélia Quorín, Oda (Odie) Velk

{FIRST}

Applications · Chemistry, Physics, and Earth Sciences

Ilvis Moss, Mira Tarn

{SECOND}

Theory

Bram Oxley

{THIRD}
"""

PAPERS = [
    {"id": "a1", "title": "Routers, Proved", "authors": ["Mira Tarn", "Zélia Quorín"], "abstract": FIRST, "year": 2024},
    {"id": "a2", "title": 'The "Fern" Merge', "authors": ["Ilvis Moss"], "abstract": SECOND, "year": 2025},
    {"id": "a3", "title": "Withering Arms", "authors": ["Bram Oxley", "Oda Velk"], "abstract": THIRD, "year": 2023},
]
JSON_LINES = "".join(json.dumps(paper, ensure_ascii=False) + "\n" for paper in PAPERS)
JSON_ARRAY = json.dumps(PAPERS, ensure_ascii=False, indent=2)

CSV = f'''ID,Title,Authors,Abstract,Year
a1,"Routers, Proved",Mira Tarn; Zélia Quorín,"{FIRST}",2024
a2,"The ""Fern"" Merge",Ilvis Moss,"{SECOND}",2025
a3,Withering Arms,Bram Oxley; Oda Velk,"{THIRD}",2023
'''

BIBTEX = r"""@string{fj = "Fern Journal"}
@article{tarn24,
  title = {Routers, {P}roved in $\mathcal{O}(n)$ \& 50% \emph{less}},
  author = {Tarn, Mira and Quor{\'\i}n, Zélia},
  journal = fj # " of Theory",
  year = 2024,
  doi = {https://doi.org/10.1000/A\_1},
}
@online{moss25,
  title = "Merging",
  date = {2025-03-01},
  eprint = {2503.00001v2},
  keywords = {adapters, merging},
}
"""

RIS = """TY  - JOUR
TI  - Routers,
      Proved
AU  - Tarn, Mira
AU  - Quorín, Zélia
AU  - Moss and Fern,
T2  - Fern Journal
PY  - 2024///
DO  - 10.1000/A1
KW  - routers
experts
N1  - References: Velk, O., Arms, doi:10.1000/b2;
ER  -

TY  - CONF
T1  - Withering Arms
A1  - Oxley B.J.
Y1  - 3 Jan. 2023
N2  - We study bandits.
ER  -
"""

PUBMED = """PMID- 101
DP  - 2024 Apr
TI  - Routers,
      proved.
LID - S0000 [pii]
LID - 10.1000/A1 [doi]
FAU - Quorín, Zélia
AU  - Quorín Z
AUID- ORCID: 0000-0002-1825-0097
AD  - Fern University. zq@example.org.
CN  - Fern Trialists
FIR - Moss, Ilvis
IR  - Moss I
AD  - Elsewhere
JT  - Fern journal
MH  - *Ferns/growth

PMID- 102
TI  - Withering arms.
AU  - Oxley BJ
AU  - van Velk O Jr
"""

WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Tarn, M
   Quorín, Z
AF Tarn, Mira
   Quorín, Zélia
TI Routers,
   proved
SO FERN JOURNAL
C1 [Tarn, Mira; Quorín, Zélia] Fern Univ, Oslo, Norway.
   [Quorín, Zélia] Moss Inst, Lima, Peru.
OI Quorin, Z./0000-0002-1825-0097
CR Velk O, 2020, ARMS, V1, P2, DOI 10.1000/B2
PY 2024
WC Mathematics, Applied; Logic
UT WOS:000000000000001
ER

PT J
AU OXLEY, BJ
TI Withering arms
ER

EF
"""

ATOM = """<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
  <title>Query</title>
  <entry>
    <id>http://arxiv.org/abs/2401.00001v2</id>
    <published>2024-01-02T00:00:00Z</published>
    <title>Routers,
      Proved</title>
    <summary>  We prove a &lt; b. </summary>
    <author><name>Zélia Quorín</name><arxiv:affiliation>Fern University</arxiv:affiliation></author>
    <category term="stat.ML"/><category term="I.2.6"/><arxiv:primary_category term="cs.LG"/>
    <arxiv:doi>10.1000/A1</arxiv:doi>
  </entry>
  <entry><id>http://arxiv.org/abs/math/0601001v1</id><title>Withering Arms</title></entry>
</feed>
"""

ACL = """<collection id="W19">
  <volume id="3">
    <meta><booktitle>Ferns</booktitle><editor><last>Moss</last></editor><year>2019</year><venue>fern</venue></meta>
    <frontmatter><url>W19-0300</url></frontmatter>
    <paper id="7">
      <title><fixed-case>R</fixed-case>outers in <tex-math>O(n)</tex-math></title>
      <author id="zelia-quorin"><first>Zélia</first><last>Quorín</last><affiliation>Fern</affiliation></author>
    </paper>
  </volume>
</collection>
"""

DBLP = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<inproceedings key="conf/fern/Tarn24"><author pid="12/34-2">Mira Tarn 0002</author>
<author orcid="0000-0002-1825-0097">Z&eacute;lia Quorín</author><title>Routers, <i>Proved</i>.</title>
<year>2024</year><booktitle>FERN</booktitle><ee>https://doi.org/10.1000/A1</ee></inproceedings>
<proceedings key="conf/fern/2024"><title>FERN 2024</title></proceedings>
<www key="homepages/12/34-2"><author>Mira Tarn 0002</author><title>Home Page</title></www>
</dblp>
"""

SERVICES = {
    "openreview 2": {
        "id": "aB3dE",
        "forum": "aB3dE",
        "invitations": ["FERN.cc/2024/Conference/-/Submission"],
        "content": {
            "title": {"value": "Routers"},
            "abstract": {"value": "We prove it."},
            "authors": {"value": ["Mira Tarn", "Oda Velk"]},
            "authorids": {"value": ["~Mira_Tarn1", "velk@example.org"]},
            "primary_area": {"value": "learning_theory"},
            "venue": {"value": "FERN 2024 poster"},
        },
    },
    "openreview 1": {
        "id": "aB3dE",
        "forum": "aB3dE",
        "replyto": None,
        "invitation": "FERN.cc/2024/Conference/-/Blind_Submission",
        "content": {
            "title": "Routers",
            "abstract": "We prove it.",
            "authors": ["Mira Tarn", "Oda Velk"],
            "authorids": ["~Mira_Tarn1", "velk@example.org"],
            "Please_choose_the_closest_area_that_your_submission_falls_into": "learning theory",
        },
    },
    "conference site": {
        "id": 17,
        "name": "Routers",
        "abstract": "We prove it.",
        "authors": [{"id": 1, "fullname": "Mira Tarn", "institution": "Moss &amp; Co"}, {"fullname": "Oda Velk"}],
        "topic": "Theory->Learning Theory",
        "eventtype": "Poster",
        "sourceurl": "https://openreview.net/group?id=FERN.cc/2024/Conference",
        "paper_url": "https://openreview.net/forum?id=aB3dE",
    },
    "openalex": {
        "id": "https://openalex.org/W1",
        "title": "Routers",
        "publication_year": 2024,
        "abstract_inverted_index": {"it.": [2], "We": [0], "prove": [1]},
        "primary_location": {"source": {"display_name": "FERN"}},
        "authorships": [
            {"author": {"id": "https://openalex.org/A1", "display_name": "Mira Tarn"}},
            {"author": {}, "raw_author_name": "Velk, Oda"},
        ],
        "referenced_works": ["https://openalex.org/W2"],
    },
    "semantic scholar": {
        "paperId": "a" * 40,
        "externalIds": {"ArXiv": "2401.00001", "DOI": "10.1000/A1"},
        "title": "Routers",
        "abstract": "We prove it.",
        "year": 2024,
        "venue": "FERN",
        "authors": [{"authorId": "7", "name": "Mira Tarn"}, {"authorId": None, "name": "Oda Velk"}],
        "references": [{"paperId": "b" * 40}, {"paperId": None}],
    },
    "crossref": {
        "DOI": "10.1000/A1",
        "type": "proceedings-article",
        "title": ["<i>Routers</i>"],
        "abstract": "<jats:title>Abstract</jats:title><jats:p>We prove it.</jats:p>",
        "issued": {"date-parts": [[2024, 1]]},
        "container-title": ["FERN"],
        "author": [
            {"given": "Mira", "family": "TARN", "ORCID": "http://orcid.org/0000-0002-1825-0097"},
            {"given": "Oda", "family": "Velk"},
        ],
        "reference": [{"DOI": "10.1000/B2"}, {"unstructured": "Moss 1999"}],
    },
    "arxiv": {
        "id": "2401.00001",
        "title": "Routers",
        "abstract": "  We prove\nit.\n",
        "categories": "cs.LG stat.ML",
        "versions": [{"created": "Tue, 2 Jan 2024 19:18:42 GMT"}],
        "update_date": "2025-01-01",
        "authors_parsed": [["Tarn", "Mira", "", "Fern University"], ["Velk", "Oda", "", "1 and 2"]],
    },
    "dblp": {
        "@id": "1",
        "info": {
            "authors": {"author": [{"@pid": "12/34", "text": "Mira Tarn 0002"}, {"text": "Oda Velk"}]},
            "title": "Routers.",
            "venue": "FERN",
            "year": "2024",
            "key": "conf/fern/Tarn24",
        },
    },
}

TEXTS = {
    "listing": LISTING,
    "json lines": JSON_LINES,
    "json": JSON_ARRAY,
    "csv": CSV,
    "bibtex": BIBTEX,
    "ris": RIS,
    "pubmed": PUBMED,
    "wos": WOS,
    "atom": ATOM,
    "acl": ACL,
    "dblp": DBLP,
    "services": json.dumps({"results": list(SERVICES.values())}, indent=1),
}
