"""A spreadsheet's rows, keyed by the header above them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from msgspec import Struct

from hexside.content import catalogue
from hexside.content.file_title import FileTitle
from hexside.packs import cells
from hexside.packs.dates import not_a_date
from hexside.packs.spreadsheets import ROWS_ABOVE_A_HEADER, Row, read_rows

NAMING = ("unit", "counter", "name")
"""The headers that may name a counter, the best first."""
TABLE, ROW = "table", "row"

_WORDS = (*NAMING, "formation", "side", "type", "label", "nation", "source", "note", "notes")
_OF_TABLES = 1000
"""How like a header a row is that has both `table` and `row`: more than any other can be."""
_FAILED = re.compile(r"#[A-ZÄÖÜ/0]{3,8}[!?]|#N/A")
_SPLIT_NAME = re.compile(r"^(?:\d+|[IV]+)\n(?:\d+|[IV]+)/", re.M)
"""Two cells that were `1,2/I SS Pz`. If the row ends in an empty cell, only its width gives that away."""
_HEADERS = frozenset({*_WORDS, "steps", "hex", "rating", "strength", "movement"})


class _NoHeader(ValueError):
    pass


class Problem(Struct, frozen=True):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Record(NamedTuple):
    place: str
    cells: dict[str, str]


class Records(NamedTuple):
    rows: list[Record]
    problems: list[Problem]
    notes: list[str]


def key_of(header: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", header[:80].casefold()))


def read_records(data: bytes, columns: Collection[str] = ()) -> Records:
    """A sheet of counters has one header. One of tables has one above each table, with `table` and `row` in it."""
    known = _HEADERS.union(columns)

    def likeness(cells: Sequence[str]) -> int:
        keys = set(map(key_of, cells))
        return len(keys & known) + _OF_TABLES * ({TABLE, ROW} <= keys)

    found = Records([], [], [])
    sheets = [list(rows) for _, rows in groupby(read_rows(data, likeness), key=lambda row: row.sheet)]

    def merit(row: Row) -> tuple[int, int]:
        return likeness(row.cells), sum(map(bool, row.cells))

    headers = [max(islice(rows, ROWS_ABOVE_A_HEADER), key=merit) for rows in sheets]
    best = max((likeness(header.cells) for header in headers), default=0)
    if not best:
        raise _NoHeader("no row is a header. One should name the columns, such as formation, unit and steps")
    for rows, header in zip(sheets, headers, strict=True):
        tables = likeness(header.cells) >= _OF_TABLES
        if tables or likeness(header.cells) == best or NAMING[0] in map(key_of, header.cells):
            first = next(row for row in rows if likeness(row.cells) >= _OF_TABLES) if tables else header
            found.rows.extend(_keyed(rows[rows.index(first) :], tables, found.problems))
        else:
            found.notes.append(f"The sheet {header.sheet} has no column headed unit, and was passed over.")
    return found


def read_for_any_game(data: bytes) -> Records:
    """The games are slow to load, so they are asked for their columns only if the usual ones find no header."""
    try:
        return read_records(data)
    except _NoHeader:
        tables = (title.counters for title in catalogue.titles() if isinstance(title, FileTitle))
        return read_records(data, [key_of(word) for one in tables if one for word in chain(*one.columns.items())])


def _keyed(rows: Sequence[Row], tables: bool, problems: list[Problem]) -> Iterator[Record]:
    keys, width = list[str](), 0
    for row in rows:
        words = [cell.casefold() for cell in row.cells]
        if not keys or (tables and TABLE in words and ROW in words):
            keys, width = [key_of(cell) for cell in row.cells], row.width
            if twice := next((key for key in keys if key and keys.count(key) > 1), None):
                problems.append(Problem(row.place, f"two columns are headed {twice}"))
        elif len(row.cells) > len(keys) or (row.width > width and _SPLIT_NAME.search("\n".join(row.cells))):
            cause = "it has more cells than the header. A name or a number with a comma in it needs quotation marks"
            problems.append(Problem(row.place, cause))
        elif failed := next(filter(_FAILED.fullmatch, row.cells), None):
            problems.append(Problem(row.place, f"a formula has failed, with {failed}. Type the value itself"))
        elif key_of(row.cells[-1]) != keys[-1] or list(map(key_of, row.cells)) != keys:
            padded = [*row.cells, *[""] * (len(keys) - len(row.cells))]
            yield Record(row.place, {key: cell for key, cell in zip(keys, padded, strict=True) if key})


def plain_counters(records: Records) -> Iterator[dict[str, Any]]:
    """As far as they can be read with no game to check them against. What cannot be is added to the problems."""
    for record in records.rows:
        row, naming = {}, next((key for key in NAMING if key in record.cells), None)
        if naming and not record.cells[naming]:
            records.problems.append(Problem(record.place, f"its {naming} is empty"))
        for key, text in record.cells.items():
            try:
                row[key] = _plain(key, text)
            except ValueError as error:
                records.problems.append(Problem(record.place, f"{key}: {error}"))
        yield row


def _plain(key: str, text: str) -> object:
    if not text:
        return None
    if key == "hex":
        return cells.hexes(not_a_date(text))
    if key in _WORDS:
        return not_a_date(text) if key in (*NAMING, "formation", "label") else text
    value = cells.number(text)
    if key == "steps" and text.casefold() not in cells.EMPTY and not (isinstance(value, int) and value >= 0):
        raise ValueError(f"{text[:40]!r} is not a whole number of steps")
    return text if value is None and key != "steps" else value
