"""CSV and xlsx files as rows of text, however they were saved; and rows as files in which text stays text."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from io import BytesIO, StringIO
from itertools import islice, product
from typing import NamedTuple

from hexside.content.encodings import decoded
from hexside.packs.archives import MIB, Archive, is_zip, too_large

MOST_BYTES = 16 * MIB
MOST_UNPACKED = 64 * MIB
MOST_ROWS = 200_000
MOST_COLUMNS = 100
LONGEST_CELL = 2_000
ROWS_ABOVE_A_HEADER = 50

Value = str | int | float | None

_TOO_LONG = f"a spreadsheet may have {MOST_ROWS:,} rows at most"
_DELIMITERS = "\t;,|"
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a"))
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_BARE_FORMULA = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?: s="[0-9]+")?><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')
"""As a program writes one, with no value. It would be read as an empty cell."""
_READ_AS_OTHER_THAN_TEXT = re.compile(
    r"""^\s*[-=+@'"#$(]|^[\d\s.,:/%eE+-]+$|^(?:true|false)$|^(?:\d+\W+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"""
    r"[a-z]*\W*\d*$",
    re.I,
)


class Row(NamedTuple):
    sheet: str
    """Empty in a file that has only one."""
    number: int
    cells: Sequence[str]
    """Without stray spaces, and without the empty ones at the end."""
    width: int
    """In a CSV file, the number of its cells with the empty ones. 0 in a workbook."""

    @property
    def place(self) -> str:
        return f"sheet {self.sheet}, row {self.number}" if self.sheet else f"row {self.number}"


def read_rows(data: bytes, likeness: Callable[[Sequence[str]], int]) -> list[Row]:
    """Those that are not empty. `likeness` says how like a header a row is, which settles the delimiter."""
    if len(data) > MOST_BYTES:
        raise too_large("a spreadsheet", MOST_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("this is an old or a locked Excel file. Save it as .xlsx or as CSV, with no password")
    rows, book = [], is_zip(data)
    for seen, (sheet, number, written) in enumerate(_workbook(data) if book else _csv(decoded(data), likeness)):
        if seen >= MOST_ROWS:
            raise ValueError(_TOO_LONG)
        cells = [_clean(cell) if cell else "" for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        row = Row(sheet, number, cells, 0 if book else len(written))
        if len(cells) > MOST_COLUMNS or max(map(len, cells), default=0) > LONGEST_CELL:
            raise ValueError(
                f"{row.place}: a row may have {MOST_COLUMNS} cells, of {LONGEST_CELL:,} characters, at most"
            )
        rows += [row] if cells else []
    return rows


def _clean(cell: str) -> str:
    """Without the marks by which people keep a cell as text: an apostrophe, or `="..."`."""
    if not (cell.isascii() and cell.isprintable()):
        cell = _CONTROL.sub(" ", _COLOUR.sub("", unicodedata.normalize("NFC", cell).translate(_UNSEEN)))
    text = " ".join(cell.split())
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text.removeprefix("'").strip()


def _csv(text: str, likeness: Callable[[Sequence[str]], int]) -> Iterator[tuple[str, int, list[str]]]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_ROWS:
        raise ValueError(_TOO_LONG)
    text = re.sub(r'"[ \u00a0]++(?=[,;\t|\n]|$)', '"', text)
    lines = text.split("\n")
    top = list(
        islice((place for place, line in enumerate(lines) if line.strip(f" {_DELIMITERS}")), ROWS_ABOVE_A_HEADER)
    )

    def merit(reading: tuple[int, str]) -> tuple[int, int]:
        cells = next(csv.reader([lines[reading[0]][:LONGEST_CELL]], delimiter=reading[1], skipinitialspace=True), [])
        return likeness([_clean(cell) for cell in cells]), len(cells)

    header, delimiter = max(product(top, _DELIMITERS), key=merit, default=(0, ","))
    # A title may have quotation marks of its own, which follow no rule.
    first = next((place for place in top if place == header or merit((place, delimiter))[0] > 1), 0)
    text, number = "\n".join([line.replace('"', "") for line in lines[:first]] + lines[first:]), 0
    try:
        records = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, cells in enumerate(records, 1):
            yield "", number, cells
    except csv.Error as error:
        cause = (
            "a cell is too long" if "field limit" in str(error) else "a quotation mark opens a cell, and none ends it"
        )
        raise ValueError(f"row {number + 1}: {cause}") from error


def _workbook(data: bytes) -> Iterator[tuple[str, int, list[str]]]:
    from openpyxl import load_workbook  # Few commands need it.

    archive = Archive(data, 2_000)
    if sum(archive.sizes.values()) > MOST_UNPACKED:
        raise too_large("unpacked, a spreadsheet", MOST_UNPACKED)
    for name in (name for name in archive.sizes if name.startswith("xl/worksheets/")):
        if found := _BARE_FORMULA.search(archive.read(name, MOST_UNPACKED)):
            raise ValueError(
                f"row {int(found[2])}: the formula in column {found[1].decode()} has never been worked out. "
                "Type the value itself, or open the file in a spreadsheet and save it"
            )
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs write them wrongly.
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    yield sheet.title if len(sheets) > 1 else "", number, list(map(_text, values[: 10 * MOST_COLUMNS]))
    except Exception as error:  # openpyxl meets a damaged file with whatever error comes first.
        raise ValueError("this is not a readable .xlsx workbook. Save it again as one, or as CSV") from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.12g}"
        case datetime():
            return value.date().isoformat()
    return str(value)


def as_csv(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    """One sheet below another. An apostrophe goes before text that a spreadsheet would take for something else."""
    text = StringIO()
    writer = csv.writer(text)
    for number, rows in enumerate(sheets.values()):
        writer.writerows([[]] if number else [])
        writer.writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    """A program that parts the cells at semicolons must not find a formula after one, either."""
    text = re.sub(r"(?<=[;|])(?=[-=+@])", " ", " ".join(cell.split()))
    return f"'{text}" if _READ_AS_OTHER_THAN_TEXT.search(text) else text


def as_xlsx(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, buffer = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet, widths = book.create_sheet(title[:31]), dict[int, int]()
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, str):
                    cell.value = _CONTROL.sub(" ", f"'{value}" if value.startswith(("'", '="')) else value)
                    cell.data_type, cell.number_format = "s", "@"
                else:
                    cell.value = value
                if number == 1:
                    cell.font = Font(bold=True)
                widths[column] = max(widths.get(column, 6), len(str(value or "")))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width + 2, 50)
    book.save(buffer)
    return buffer.getvalue()
