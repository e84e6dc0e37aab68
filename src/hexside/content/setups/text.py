"""From a file to clean lines, and from lines that a PDF wrapped to whole entries."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hexside.content.encodings import decoded
from hexside.content.files import blaming

SIZE_LIMIT = 1_000_000
"""In bytes. The largest printed set-up is about 22,000."""
LONGEST_ENTRY = 2_000
"""In characters. The longest printed one is about 300."""

SIZES = r"Bn|Btn|Battalion|Co|Coy|Company|TF|Tm|Team|KG|Bde|Brigade|Rgt|Regiment|Sqdn|Squadron|Bty|Plt|Grp"
ENDINGS = rf"{SIZES}|HQ|Trains?|markers?"
"""The words that close a counter's name."""
NAMES_A_PIECE = re.compile(rf"\S (?:{ENDINGS})\.?(?: ?[(\[,;]|$)|\[ ?\d+ ?\]", re.I)
NUMBERED_LABEL = re.compile(r"(?:[A-Za-z]{1,2} )?[^\s\d]{0,9}\d\S{0,9}(?: \d+)? ?:")
"""Where it is not a hex, it is a hex mistyped."""

_CLOSED = re.compile(rf"(?:[)\]]|\b(?:{ENDINGS}))\.?$", re.I)
_CARRIES_ON = re.compile(rf"[(\[,;]|(?:HQ|Combat|Trains?|markers?)\b|(?:{SIZES})(?: ?[(\[,;]|$| HQ| Combat)", re.I)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201b\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2044\u2215", "/")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a")
)
_BULLETS = r"[->#\u00b7\u2022\u2023\u2043\u25a0-\u25ff\ue000-\uf8ff]"
_BULLET = re.compile(rf"^(?:{_BULLETS} ?|\+ (?!\d+ )|o (?=\w+\.\d)|\d{{1,3}}[.)] )+")
_TAGS = r"</?(?:b|i|u|em|strong|sup|p|li|br) ?/?>|\x1b\[[0-9;]{0,20}m"
_MARKUP = re.compile(rf"[*`|]|(?<!\w)_+|(?<!_)_+(?!\w)|\\(?=\W|$)|{_TAGS}", re.I)
_HEADING_MARKS = re.compile(r"#|(\*\*|__)[^*_]+\1:?$|[-=]{3}")
_FOOTER = re.compile(r"(?:page \d+(?: of \d+)?|\d+ -|©.*)$", re.I)


class Line(NamedTuple):
    number: int
    text: str
    heading: bool = False
    """Marked as one: by `#`, or by being bold from end to end."""


def read_text(path: Path) -> str:
    with blaming(path), path.open("rb") as file:
        data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise ValueError(f"a set-up may be at most {SIZE_LIMIT:,} bytes, and this file is larger")
        if data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
            raise ValueError("this is a document, not plain text: copy the set-up out of it into a text file")
        return decoded(data)


def clean_lines(text: str) -> list[Line]:
    """Without markup or fancy typography, and numbered as an editor numbers them."""
    lines = []
    for number, raw in enumerate(re.split(r"\r\r\n|\r\n|[\n\r\u2028\u2029\x85]", text), start=1):
        typed = " ".join(unicodedata.normalize("NFKC", raw).translate(_TYPOGRAPHY).split())
        bare = _BULLET.sub("", " ".join(_MARKUP.sub("", typed).split())).strip()
        if bare.strip("-=_ "):
            printable = "".join(letter if letter.isprintable() else "\ufffd" for letter in bare)
            lines.append(Line(number, printable, heading=bool(_HEADING_MARKS.match(typed))))
    return lines


def is_footer(line: Line) -> bool:
    return bool(_FOOTER.match(line.text))


def entries(lines: Sequence[Line]) -> Iterator[Line]:
    """Join each line to the one before it only where the notation shows that it belongs there."""
    start = 0
    while start < len(lines):
        text = whole = lines[start].text
        end = tried = start + 1
        for index in range(start + 1, len(lines)):
            if len(text) > LONGEST_ENTRY or not _continues(text, lines[index]):
                break
            text, tried = _joined(text, lines[index].text), index + 1
            # A join stands only if it leads to a finished name: a stray line must not become part of one.
            if _CLOSED.search(text.rstrip(",; ")[-20:]) or text.endswith("Ghost"):
                whole, end = text, index + 1
        yield lines[start]._replace(text=whole)
        yield from lines[end:tried]
        start = tried


def _continues(text: str, line: Line) -> bool:
    if NUMBERED_LABEL.match(line.text):
        return False
    if text.count("(") > text.count(")") or text.count("[") > text.count("]") or _CARRIES_ON.match(line.text):
        return True
    return not _CLOSED.search(text[-20:]) and (text.endswith(",") or not (line.heading or line.text.endswith(":")))


def _joined(text: str, more: str) -> str:
    if re.search(r"[A-Za-z]-$", text[-2:]) and more[0].isalpha():
        return text[:-1] + more  # A word that the typesetter broke.
    return text + more if text.endswith(("-", "/")) else f"{text} {more}"
