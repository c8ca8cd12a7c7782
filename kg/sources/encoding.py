"""Tells a file's encoding from its first bytes, and text from what is not text."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .xlsx or CSV",
    b"{\\rtf": "rich text; save it as plain text",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it first",
    b"PAR1": "a Parquet file; save it as JSON Lines or CSV",
    b"SQLite format 3": "a database; export its papers as CSV, BibTeX or RIS",
}
_XML_DECLARATION = re.compile(rb"<\?xml[^>]{0,80}encoding=[\"']([\w.-]{1,30})")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}[mK]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_STRAY_RUN = re.compile("[\udc80-\udcff]{2,}")
# Mac Roman keeps its accented letters where Windows keeps signs that never stand inside a word.
_MAC_LETTER = re.compile("[A-Za-z][\udc80-\udc83\udc86-\udc90\udc98\udc99\udc9d\udc9f][a-z]")
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a byte-order mark, or UTF-16's pattern of zero bytes, puts beyond doubt."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:4096:2].count(0), start[1:4096:2].count(0)
    if max(even, odd) > min(len(start), 4096) / 4 and min(even, odd) * 10 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def declared_encoding(start: bytes) -> str | None:
    """The encoding that an XML declaration names, unless the file has plainly been saved again since."""
    declared = _XML_DECLARATION.match(start)
    if not declared or not _STRAY_BYTE.search(_as_utf8(start)):
        return None
    name = declared[1].decode()
    return None if name.lower().startswith(("utf", "us-ascii", "ascii")) else name


def why_not_text(start: bytes, encoding: str) -> str | None:
    for signature, kind in _OTHER_FILES.items():
        if start.startswith(signature):
            return f"the file is {kind}"
    if start[257:262] == b"ustar":
        return "the file is a tar archive; unpack it first"
    text = start.decode(encoding, "replace")
    text = _COLOUR.sub("", text.rstrip("\0") or text)  # a crash can leave zeros at the end of a text file
    if len(_CONTROL.findall(text)) > max(2, len(text) // 100):
        return "the file is binary, not text"
    return None


def why_not_western(start: bytes) -> str | None:
    """Why reading the bytes that are not UTF-8 as Windows-1252 would garble them, if it would."""
    text = _as_utf8(start)
    strays = len(_STRAY_BYTE.findall(text))
    if strays >= 4 and sum(map(len, _STRAY_RUN.findall(text))) > 0.7 * strays:
        return "the text is neither UTF-8 nor Windows-1252; name its encoding, as in --encoding gb18030 or cp1251"
    if len(_MAC_LETTER.findall(text)) > strays / 10:
        return "the text is neither UTF-8 nor Windows-1252; if it is from a Mac, try --encoding mac_roman"
    return None


def mend_stray_bytes(text: str) -> tuple[str, int | None]:
    """Reads as Windows-1252 the bytes that UTF-8 left undecoded, and tells where the first one stood."""
    stray = None if text.isascii() else _STRAY_BYTE.search(text)
    return (text.translate(_WINDOWS_1252), stray.start()) if stray else (text, None)


def without_controls(text: str) -> str:
    """Drops a terminal's colour codes, the byte-order marks of files pasted together, and DOS's closing Ctrl-Z."""
    return _COLOUR.sub("", text).replace("\ufeff", "").replace("\0", "").replace("\x1a", "")


def _as_utf8(start: bytes) -> str:
    return codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(start)
