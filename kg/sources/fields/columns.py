"""Which column, or JSON key, holds which field."""

import re
from collections.abc import Iterable, Mapping

from kg.sources.fields.values import one_line
from kg.sources.source import Source
from kg.text import unaccent

# Each field's usual names, the most telling first, without case, accents, spaces or punctuation.
_NAMES = {
    "title": "title papertitle articletitle documenttitle itemtitle titles titel titre titulo 标题 题目 题名 论文标题 "
    "paper papername",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts summary resume resumen zusammenfassung "
    "摘要 description",
    "authors": "authorfullnames authors author authornames authorname authorlist paperauthors creators creator byline "
    "autoren autor autores auteurs auteur 作者 authorshipsauthordisplayname",
    "categories": "categories category topic topics primaryarea subjectareas subjectarea primarysubjectarea subjects "
    "subject area areas researcharea researchareas field fields woscategories kategorie categorie categoria 分类 类别 "
    "topicsdisplayname primarytopicdisplayname",
    "keywords": "keywords authorkeywords keyword tags manualtags keyphrases automatictags indexkeywords "
    "schlagworter motscles palabrasclave 关键词 keywordsdisplayname",
    "year": "year publicationyear pubyear yearpublished yearofpublication jahr annee ano 年份 publicationdate "
    "datepublished published publishedat pubdate publishtime issued date",
    "venue": "venue sourcetitle publicationtitle journal journaltitle journalname journalbook booktitle conference "
    "conferencename containertitle publication proceedings publishedin 期刊 会议 proceedingstitle "
    "primarylocationsourcedisplayname",
    "source": "source",  # the venue, unless another column holds that or this one names a database
    "doi": "doi itemdoi doilink doiurl",
    "url": "url link paperurl articleurl paperlink pdflink pdfurl site",
    "id": "id paperid key eid citationkey citekey identifier submissionid uid utuniquewosid lensid "
    "publicationid workid",
    "affiliations": "authorswithaffiliations authoraffiliations addresses affiliations affiliation institutions aff",
    "author_ids": "authorsid authorids orcids authorshipsauthorid",
    "references": "references citedreferences referencedworks bibliography publicationreferences",
    "pmid": "pmid pubmedid",
    "arxiv": "arxiv arxivid extra",
    "global_ids": "globalids",
    "type": "documenttype publicationtype itemtype contenttype entrytype doctype worktype type documentidentifier",
    "volume": "volume vol journalvolume volumenumber bibliovolume 卷",
    "issue": "issue journalissue issuenumber biblioissue number 期",
    "pages": "pages pagerange page pagination pagenumbers 页码",
    "first_page": "pagestart startpage firstpage bibliofirstpage",
    "last_page": "pageend endpage lastpage bibliolastpage",
    "article_number": "artno articlenumber",
    "venue_aliases": "venuealiases abbreviatedsourcetitle journalabbreviation journalisoabbreviation",
    "issns": "issns issn eissn primarylocationsourceissn",
    "citation_count": "citationcount citedby timescited citedbycount citingworkscount articlecitationcount cites "
    "citations numcitations ncitation 被引",
    "retracted": "retracted isretracted",
    "author_keywords": "authorkeywords",
    "index_terms": "indexterms indexkeywords meshterms keywordsplus ieeeterms inspeccontrolledterms automatictags",
    "addresses": "addresses affiliations",
    "institutions": "institutions institution authorshipsinstitutionsdisplayname researchorganizationsstandardized",
    "countries": "countries country authorshipscountries countryofstandardizedresearchorganization",
    "corresponding_addresses": "correspondingaddresses correspondenceaddress",
    "cited_by": "citedbyworks citingworks citedby citations",
}
FIELDS = tuple(_NAMES)
_RANKED = {field: names.split() for field, names in _NAMES.items()}
_ALIASES = {"author": "authors", "category": "categories", "keyword": "keywords", "identifier": "id"}
_TWO_LEVELS = (("area", "topic"), ("category", "subcategory"), ("topic", "subtopic"), ("field", "subfield"))
_NOT_A_LETTER = re.compile(r"[\W_]+")
_NUMBERED_AUTHOR = re.compile(r"(?:co)?authors?(?:name)?\d{1,4}(?:name)?")


def column_key(name: str) -> str:
    """
    >>> column_key(" Author(s) ID")
    'authorsid'
    """
    return _NOT_A_LETTER.sub("", unaccent(name))


def chosen_columns(source: Source) -> dict[str, str]:
    """The user's `--column` choices, by field."""
    chosen = {}
    for asked, column in source.options.columns.items():
        field = _ALIASES.get(asked.strip().lower(), asked.strip().lower())
        if field not in FIELDS:
            raise source.error(f"--column {asked}={column} names no field; the fields are {', '.join(FIELDS)}")
        chosen[field] = column
    return chosen


def match_columns(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """For each field that is present, the positions of the columns that may hold it, the best first."""
    positions: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        positions.setdefault(column_key(name) or name, []).append(position)
    keys = {field: column_key(column) or column for field, column in chosen.items()}
    matched = {field: positions.get(key, []) for field, key in keys.items()}
    for field, usual in _RANKED.items():
        if field not in chosen:
            matched[field] = [at for key in usual if key not in keys.values() for at in positions.get(key, [])]
    if not matched["title"] and "title" not in chosen and "abstract" in positions:
        matched["title"] = positions.get("name", [])
    if not matched["title"] and "title" not in chosen and "publicationyear" in positions:
        matched["title"] = positions.get("displayname", [])  # OpenAlex
    if matched["venue"] and "source" not in chosen:
        matched["source"] = []
    for broad, narrow in _TWO_LEVELS if "categories" not in chosen else ():
        if broad in positions and narrow in positions:
            matched["area"], matched["categories"] = positions[broad], positions[narrow]
    matched["each_author"] = [at for key, found in positions.items() if _NUMBERED_AUTHOR.fullmatch(key) for at in found]
    return {field: found for field, found in matched.items() if found}


def missing_columns(missing: Mapping[str, str], names: Iterable[str]) -> str:
    asked = " ".join(f"--column {field}={column}" for field, column in missing.items())
    return f"no column matches {asked}; the file has {name_some(names)}"


def name_some(names: Iterable[str]) -> str:
    shown = [one_line(name)[:40] for name in names if name.strip()]
    return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "")
