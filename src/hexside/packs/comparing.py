"""A player's spreadsheet against a game's tables: which cells it would change."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from msgspec import Struct, field

from hexside.content.corrections import COUNTERS, PRINTED
from hexside.content.file_title import FileTitle
from hexside.content.setups import Known
from hexside.engine.names import PieceName
from hexside.engine.sources import Table
from hexside.packs import cells
from hexside.packs.charts import Change, Refused, applied, column_of, table_of, tabled
from hexside.packs.dates import before_it_was_a_date, not_a_date
from hexside.packs.pack import Pack
from hexside.packs.records import NAMING, ROW, TABLE, Problem, Record, key_of, read_records

MOST_PROBLEMS = 100
"""Past so many it is the wrong file, and searching for names would only be slow."""

_REMARKS = ("source", "note", "notes")
_NO_FORMATION = (*cells.EMPTY, "independent", "independent units", "indy")


class Comparison(Struct):
    rows: list[dict[str, Any]] = field(default_factory=list)
    """As they were understood, with names as typed."""
    changes: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def compared(data: bytes, pack: Pack, game: str) -> tuple[Comparison, Pack]:
    """With the pack as it would be. If there is any problem, that is the pack as it is."""
    title = tabled(pack, game)
    records = read_records(data, title.counters.columns if title.counters else ())
    found, indexes = Comparison(problems=records.problems, notes=records.notes), dict[str, _Index]()
    for record in records.rows:
        if len(found.problems) >= MOST_PROBLEMS:
            break
        try:
            id = _table_named(title, record.cells[TABLE]) if {TABLE, ROW} <= record.cells.keys() else COUNTERS
        except ValueError as error:
            found.problems.append(Problem(record.place, str(error)))
            continue
        if id not in indexes:
            indexes[id] = _Index(title, table_of(title, id), found)
        indexes[id].read(record)
    found.notes = list(dict.fromkeys(found.notes))
    try:
        return found, pack if found.problems else applied(pack, game, found.changes)
    except Refused as refusal:
        found.problems.append(refusal.problem)
        return found, pack


def _table_named(title: FileTitle[Any, Any], text: str) -> str:
    named = (table.id for table in title.tables if key_of(text) in (key_of(table.id), key_of(table.title)))
    return next(named, None) or table_of(title, text).id


class _Index:
    """One table, with the names by which its rows and columns may be called."""

    def __init__(self, title: FileTitle[Any, Any], table: Table, found: Comparison) -> None:
        self.table, self.found, self.rows = table, found, {row.id: row for row in table.rows}
        self.columns = {key: column_of(title, table.id, key) for key in table.columns}
        self.keys = {key_of(heading): key for key, heading in table.columns.items()}
        self.keys |= {
            spelling: key for key in table.columns for spelling in (key_of(key), key.replace("armour", "armor"))
        }
        self.known = Known(self._names(title))
        self.given: dict[tuple[str, str], tuple[object, str]] = {}
        """Each cell that the file has given, with its place."""
        self._headers: dict[tuple[str, ...], dict[str, str]] = {}

    def _names(self, title: FileTitle[Any, Any]) -> Iterator[PieceName]:
        own = {piece.name: piece for piece in title.piece_names()} if self.table.id == COUNTERS else {}
        for row in self.table.rows:
            spellings = (row.id.partition(" (")[0], *filter(None, [row.cells.get("name")]))
            formations = tuple(filter(None, [row.cells.get("formation")]))
            yield own.get(row.id) or PieceName(row.id, spellings, formations)

    def read(self, record: Record) -> None:
        naming = ROW if TABLE in record.cells else next((key for key in NAMING if key in record.cells), None)
        if naming not in record.cells:
            raise ValueError("it needs a column headed unit, to say which counter each row is")
        headers, understood = (
            self._columns_of(record, naming),
            {key: text or None for key, text in record.cells.items()},
        )
        try:
            name = self._row_named(record, record.cells[naming])
        except ValueError as error:
            self.found.problems.append(Problem(record.place, str(error)))
            return
        if name != record.cells[naming] and before_it_was_a_date(record.cells[naming]):
            understood[naming] = name
            self.found.notes.append(f"In {record.place}, the date {record.cells[naming]} was read as {name}.")
        for header, key in headers.items():
            if record.cells[header] and not (key == "formation" and name in self.rows):
                try:
                    understood[header] = self._take(record.place, name, key, record.cells[header])
                except ValueError as error:
                    self.found.problems.append(Problem(record.place, f"{name}, {header}: {error}"))
        self.found.rows.append(understood)

    def _columns_of(self, record: Record, naming: str) -> dict[str, str]:
        """From each header that names a column to that column's key."""
        headers = tuple(header for header in record.cells if header not in (naming, TABLE, *_REMARKS))
        if headers not in self._headers:
            self._headers[headers] = {header: self.keys[header] for header in headers if header in self.keys}
            for header in (header for header in headers if header not in self.keys):
                if near := get_close_matches(header, self.columns.keys() - set(headers), 1, 0.75):
                    raise ValueError(f"there is no column {header}. Did you mean {near[0]}?")
                self.found.notes.append(f"The column {header} was passed over: {self.table.title} has none such.")
        return self._headers[headers]

    def _row_named(self, record: Record, text: str) -> str:
        if not text:
            raise ValueError("it has no name")
        typed = record.cells.get("formation", "") if "formation" in self.columns else ""
        formation = next(filter(None, map(self.known.formation, [typed, *before_it_was_a_date(typed)])), None)
        names = [text] if text in self.rows else [piece.name for piece in self.known.pieces(text)]
        if text not in self.rows and (earlier := before_it_was_a_date(text)) and not names:
            names = [piece.name for name in earlier for piece in self.known.pieces(name)]
        names = [name for name in dict.fromkeys(names) if name in self.rows]
        names = [name for name in names if self.rows[name].cells.get("formation") == formation] or names
        what = "counter" if self.table.id == COUNTERS else f"row in {self.table.id}"
        if len(names) > 1:
            raise ValueError(f"{text} could be {' or '.join(names[:5])}. Write one of those")
        if not names and self.table.id == COUNTERS:
            not_a_date(text)
        if not names and record.cells.get("source", "").casefold() == "owner":
            return text
        if not names:
            near = self.known.nearest_piece(text)
            hint = f" The nearest known name is {near}." if near else ""
            raise ValueError(
                f"there is no {what} {text[:80]!r}.{hint} To add one, write owner in a column headed source"
            )
        own = self.rows[names[0]].cells.get("formation")
        if typed and (formation != own if own else typed.casefold() not in _NO_FORMATION):
            raise ValueError(f"{names[0]} belongs to {own or 'no formation'}, not to {typed[:80]}")
        return names[0]

    def _take(self, place: str, name: str, key: str, text: str) -> Any:
        old = self.rows[name].cells.get(key) if name in self.rows else None
        text = cells.hexes(text) if key == "hex" else (key == "formation" and self.known.formation(text)) or text
        value = cells.value_of(text, self.columns[key], old)
        earlier, where = self.given.setdefault((name, key), (value, place))
        if earlier != value:
            raise ValueError(f"{where} gives it another value")
        if value != old and where == place:
            if key in PRINTED and name in self.rows and self.table.id == COUNTERS:
                raise ValueError(f"it is {old}, and that cannot be changed")
            self.found.changes.append(Change(place, self.table.id, name, key, old, value, name not in self.rows))
        return value
