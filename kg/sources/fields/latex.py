"""Undoes what BibTeX needs of a text: braces that protect case, accents and escapes. Mathematics is kept."""

import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text

from kg.sources.fields.values import one_line

_LETTER = r"(?:\\[ij](?![A-Za-z]) ?|[^\W\d_])"
_ACCENT = r"\\(?:[`'^~=.\"]|[uvrHckdb](?![A-Za-z])) ?"
_TOKEN = re.compile(
    r"(?P<kept>\$(?:[^$\\]|\\.){1,400}+\$(?!\d)|https?://[^\s{}\\]*+)"
    rf"|(?P<accent>{_ACCENT}(?:\{{\{{?(?:{_ACCENT}(?:\{{{_LETTER}\}}|{_LETTER})|{_LETTER})\}}?\}}|{_LETTER}))"
    r"|(?P<font>\\(?:emph|text(?:it|bf|tt|sc|rm|sf|sl|normal)|[mh]box|mkbib(?:emph|italic|bold)|NoCaseChange|url)(?=\{)"
    r"|\\(?:em|it|bf|sc|rm|tt|sl|relax|protect)(?![A-Za-z]) ?|\\[-/])"
    r"|(?P<symbol>\\(?:text(?!su[pb]|color)[a-z]{2,20}+|polish[lL]"
    r"|ss|ae|AE|oe|OE|aa|AA|dh|DH|dj|DJ|th|TH|ng|[oOlLij])(?![A-Za-z]) ?)"
    r"|\\(?P<escaped>[&%$#_{} ])"
    r"|(?P<command>(?:\\[A-Za-z]{1,30}+\*?|[_^])\{)"
    r"|\\.|\}\{|[{}~]|(?<=\w)---?(?=\w)|(?<= )---?(?= )"
)
_MARKUP = re.compile(r"[\\{}~]|--")
_LIGATURES = {"~": " ", "--": "–", "---": "—"}
_BRACES = {r"\textbraceleft": "{", r"\textbraceright": "}"}  # which pylatexenc lacks
_converter = LatexNodes2Text()


def from_latex(text: str) -> str:
    r"""
    >>> from_latex(r"{BERT} \& \emph{Quor{\'\i}n}: 50% of $\mathcal{O}(n)$ \cite{x}")
    'BERT & Quorín: 50% of $\\mathcal{O}(n)$ \\cite{x}'
    """
    if not _MARKUP.search(text):
        return one_line(text)
    is_argument: list[bool] = []  # for each open brace, whether a command needs it

    def replacement(token: re.Match[str]) -> str:
        kind, found = token.lastgroup, token[0]
        if found.rstrip() in _BRACES:
            return _BRACES[found.rstrip()]
        if kind in ("accent", "symbol"):
            # In "{\'{e}}" and "\'{e}}" alike, the last brace may close an outer group.
            surplus = found.count("}") - found.count("{")
            return _character(found[: len(found) - surplus]) + "".join(close() for _ in range(surplus))
        if kind == "command" or found == "{":
            is_argument.append(kind == "command")
            return found if kind else ""
        if found == "}{":
            return found if is_argument and is_argument[-1] else ""
        if found == "}":
            return close()
        return {"font": "", "escaped": found[1:]}.get(kind or "", _LIGATURES.get(found, found))

    def close() -> str:
        return "}" if is_argument and is_argument.pop() else ""

    return one_line(_TOKEN.sub(replacement, one_line(text)))


@lru_cache(maxsize=4096)
def _character(command: str) -> str:
    character: str = _converter.latex_to_text(command.strip().replace("polish", ""))  # PMLR writes \polishl
    return character or command.strip()
