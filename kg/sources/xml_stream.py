"""Cuts the records out of an XML file and parses each on its own.

So a broken record does not cost the rest, a file of any size streams, and no parser ever sees a DTD: nothing is
fetched, and no entity is expanded but HTML's named characters, which DBLP uses. A parser of whole files, such
as lxml, either stops at the first fault or repairs it without a word.
"""

import re
from collections.abc import Iterator, Sequence
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kg.sources import limits
from kg.sources.fields.values import one_line
from kg.sources.source import InputFile

_UNPARSED = {"<!--": "-->", "<![CDATA[": "]]>"}
_LONGEST_TAG = 4000
_HAS_ENTITIES = "the XML declares entities, which are refused because they can expand without end"
LINE = "{line}"  # the attribute in which `document` gives each element's line


def text_of(element: Element | None) -> str:
    return "" if element is None else one_line("".join(element.itertext()))


def elements(
    source: InputFile, names: Sequence[str], openings: Sequence[str] = ()
) -> Iterator[tuple[int, Element | str]]:
    """Each element of those names with its line, or why it is broken. Of `openings`, only the attributes are read."""
    start, size = 0, 0
    record: list[str] = []
    for line, text, tag in _pieces(source, [*names, *openings]):
        opens = bool(tag) and not text.startswith("</")
        if record and opens:
            yield start, "a record that is not closed"
            record = []
        if opens and tag in openings:
            yield line, _parse(text.removesuffix(">").removesuffix("/") + "/>")
        elif opens or record:
            start, size = (line, 0) if opens else (start, size + len(text))
            record.append(text)
            if size > limits.MAX_RECORD_CHARACTERS:
                raise source.error(limits.RECORD_TOO_LONG, start)
            if tag and (not opens or text.endswith("/>")):
                yield start, _parse("".join(record))
                record = []
    if record:
        yield start, "the file ends inside a record; it may be cut off"


def document(source: InputFile) -> Element:
    """The root of a file whose records refer to each other."""
    text = source.text()
    if "<!ENTITY" in text:
        raise source.error(_HAS_ENTITIES)
    start = text.find("<")  # a declaration is valid only at the very start
    root = _parse(text[start:], text.count("\n", 0, start) + 1)
    if isinstance(root, str):
        raise source.error(f"{root}; export it again")
    return root


def _pieces(source: InputFile, names: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """The whole text, as the tags of those names and what lies between them. Each comes with its line and name."""
    marks = re.compile(rf"<!--|<!\[CDATA\[|<!ENTITY|</?(?:\w{{1,20}}:)?({'|'.join(names)})(?:\s[^<>]*+|/)?>")
    line, closer = 1, ""
    for text in _whole_tags(source):
        position = 0
        while position < len(text):
            name = ""
            if closer:
                found = text.find(closer, position)
                end, closer = (found + len(closer), "") if found >= 0 else (len(text), closer)
            elif not (mark := marks.search(text, position)) or mark.start() > position:
                end = mark.start() if mark else len(text)
            elif mark[0] == "<!ENTITY":
                raise source.error(_HAS_ENTITIES, line)
            else:
                end, name, closer = mark.end(), mark[1] or "", _UNPARSED.get(mark[0], "")
            yield line, text[position:end], name
            line += text.count("\n", position, end)
            position = end


def _whole_tags(source: InputFile) -> Iterator[str]:
    """The text in chunks that do not end inside a tag."""
    rest = ""
    for chunk in source.chunks():
        text = rest + chunk
        cut = text.rfind(">", -_LONGEST_TAG) + 1 or max(0, len(text) - _LONGEST_TAG)
        yield text[:cut]
        rest = text[cut:]
    yield rest


def _parse(text: str, first_line: int = 0) -> Element | str:
    builder, depth = TreeBuilder(), 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.MAX_NESTING:
            raise RecursionError
        if first_line:
            attributes[LINE] = str(first_line + parser.CurrentLineNumber - 1)
        builder.start(name.rpartition(":")[2], attributes)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name.rpartition(":")[2])

    def entity(name: str, _is_parameter: bool) -> None:
        builder.data(chr(name2codepoint[name]) if name in name2codepoint else f"&{name};")

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # an entity that is not declared then reaches the handler below, and is no error
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.SkippedEntityHandler = builder.data, entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        place = f" on line {first_line + error.lineno - 1}" if first_line else ""
        return f"not valid XML ({expat.ErrorString(error.code)}{place})"
    except RecursionError:
        return limits.NESTED_TOO_DEEPLY
    return builder.close()
