from kg.corrections import Corrections
from kg.entities.methods.extraction import extract
from kg.entities.methods.findings import ACCEPTED, decode
from kg.entities.methods.linking import link_methods
from kg.records import BylineEntry, MergedPaper


def findings(abstract, title="", entries=()):
    """The accepted findings of one paper, by name."""
    found = decode(extract([(title, abstract)], entries)[0])
    return {finding.name: finding for finding in found if finding.confidence >= ACCEPTED}


def paper(name, abstract, title="", year=None, author=None):
    byline = (BylineEntry(author or f"Author {name}"),)
    return MergedPaper(name, (), title=title, abstract=abstract, year=year, authors=byline)


def link(*papers, **corrections):
    corrections = Corrections(**{table: tuple(entries) for table, entries in corrections.items()})
    found = extract([(one.title, one.abstract) for one in papers], corrections.methods_add)
    return link_methods(papers, found, corrections)


def node_of(linked, paper_id, spelling):
    """The method to which a paper's spelling is linked, if any."""
    mentions = linked.mentions[paper_id]
    return next((linked.methods[mention.method] for mention in mentions if spelling in mention.spellings), None)


def labels(linked, paper_id):
    return {linked.methods[mention.method].label for mention in linked.mentions[paper_id]}
