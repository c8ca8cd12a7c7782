"""The address at which an abstract says that its code is."""

import re

from kg.entities.linking import Linking
from kg.model import Subgraph

_HOSTS = r"(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|anonymous\.4open\.science)/"
_ADDRESS = re.compile(rf"(?:https?://|(?<![\w./]){_HOSTS}(?=\w))[A-Za-z0-9._~:/?#@!&+=%-]+", re.I)
_REPOSITORY = re.compile(rf"https?://{_HOSTS}\w", re.I)
_ESCAPE = re.compile(r"\\+(?=[_~#%&])")
_SENTENCE_END = re.compile(r"(?<=[a-z)\]}])[.!?]\s+(?=[A-Z])")
_CODE = re.compile(r"\b(?:codes?|codebase|implementations?|software|scripts?|toolkit|library|package)\b", re.I)
_BORROWED = re.compile(r"\b(?:we (?:use[ds]?|adopt|build on)|based on|built on|taken from|provided by)\b", re.I)
_OFFERED = re.compile(r"\b(?:availab|releas|found|open.?sourc|public|access|shar)", re.I)
_LONGEST_ADDRESS = 300
_REACH = 200  # characters before an address


def link(linking: Linking) -> Subgraph:
    found = {paper.id: links for paper in linking.papers if (links := code_links(paper.abstract))}
    return Subgraph(attributes={paper: {"code": links} for paper, links in found.items()})


def code_links(abstract: str) -> list[str]:
    """Repositories that are not said to be another's, and any other address that its sentence gives for code.

    >>> code_links("Our code is at github.com/tarn/wren. See https://example.org/wren for videos.")
    ['https://github.com/tarn/wren']
    """
    if "://" not in abstract and ".com/" not in abstract:
        return []
    text, links, last = _ESCAPE.sub("", abstract), [], 0
    for found in _ADDRESS.finditer(text):
        address = re.sub(r"(?<=[a-z0-9/])\.[A-Z][a-z]+$", "", found[0]) if text[found.end() :].strip() else found[0]
        address = address.rstrip(".:?!&-")
        address = address if "://" in address else f"https://{address}"
        before = _SENTENCE_END.split(text[max(last, found.start() - _REACH) : found.start()])[-1]
        last = found.end()
        is_borrowed = _BORROWED.search(before) and not _OFFERED.search(before)
        is_code = _REPOSITORY.match(address) or _CODE.search(before)
        if is_code and not is_borrowed and "." in address and len(address) <= _LONGEST_ADDRESS:
            links.append(address)
    return list(dict.fromkeys(links))
