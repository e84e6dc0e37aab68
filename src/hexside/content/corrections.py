"""An owner's values, typed over those of a game's tables. A pack keeps them in `tables.toml`."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from msgspec import Struct, field

from hexside.content.files import Document, written
from hexside.engine.errors import BadValue
from hexside.engine.sources import Table, TableRow, cell_text

FILE = "tables.toml"

Cells = dict[str, Any]
"""None empties a cell."""
Corrections = dict[str, dict[str, Cells]]
"""By table and row."""

COUNTERS = "counters"
"""The id of the table that lists a game's counters."""
PRINTED = ("formation", "side")
"""Its columns that say which counter a row is. They cannot be corrected."""

ALWAYS_ALLOWED, TIMES_OURS = 100, 10

_REMARKS = ("source", "note", "without")
_KINDS = {bool: "yes or no", float: "a number", str: "text"}


class _Table(Struct, forbid_unknown_fields=True):
    rows: dict[str, dict[str, Any]]
    title: str = ""
    columns: dict[str, str] = field(default_factory=dict)


class Column(Struct, frozen=True):
    """What a column holds, as our own rows show it."""

    kinds: frozenset[type]
    """Of its values or, in a column of lists, of their items. `float` stands for any number."""
    words: tuple[str, ...]
    listed: bool
    length: int | None
    """Of every list, where all of ours agree."""
    fractions: bool
    largest: float
    """The size that a number may have. Rules count up to some, so one far beyond ours could stall a game."""

    @classmethod
    def of(cls, table: Table, key: str) -> "Column":
        cells = [row.cells[key] for row in table.rows if key in row.cells]
        lists = [cell for cell in cells if isinstance(cell, list)]
        items = [item for cell in cells for item in (cell if isinstance(cell, list) else [cell])]
        lengths = {len(each) for each in lists}
        return cls(
            frozenset(map(_kind, items)) or frozenset(_KINDS),
            tuple(dict.fromkeys(item for item in items if isinstance(item, str))),
            bool(lists),
            min(lengths) if len(lengths) == 1 and len(lists) > 1 else None,
            any(isinstance(item, float) for item in items),
            max([ALWAYS_ALLOWED, *(TIMES_OURS * abs(item) for item in items if _kind(item) is float)]),
        )

    def check(self, value: object) -> None:
        if value is None:
            return
        if isinstance(value, list) != self.listed:
            raise ValueError("it takes a list" if self.listed else "it takes one value, not a list")
        items = value if isinstance(value, list) else [value]
        if self.length not in (None, len(items)):
            raise ValueError(f"it takes {self.length} values, not {len(items)}")
        for item in items:
            if _kind(item) not in self.kinds:
                kinds = " or ".join(words for kind, words in _KINDS.items() if kind in self.kinds)
                raise ValueError(f"it takes {kinds}, not {str(item)[:40]!r}")
            if isinstance(item, int | float) and abs(item) > self.largest:
                raise ValueError(f"it takes a number within ±{self.largest:g}, not {item}")


def _kind(value: object) -> type:
    return float if type(value) is int else type(value)


def read_corrections(document: Document) -> Corrections:
    found: Corrections = {}
    for id, table in document.read(dict[str, _Table]).items():
        for name, cells in table.rows.items():
            without = cells.get("without", [])
            if not (isinstance(without, list) and all(isinstance(key, str) for key in without)):
                raise document.flaw("`without` takes a list of columns", (id, "rows", name))
            given = {key: value for key, value in cells.items() if key not in _REMARKS}
            found.setdefault(id, {})[name] = given | dict.fromkeys(without)
    return found


def written_corrections(corrections: Corrections) -> str:
    def row(cells: Cells) -> Cells:
        without = [key for key, value in cells.items() if value is None]
        return {key: cells[key] for key in cells if key not in without} | ({"without": without} if without else {})

    return written(
        {id: {"rows": {name: row(cells) for name, cells in rows.items()}} for id, rows in corrections.items() if rows}
    )


def merged(layers: Iterable[Corrections]) -> Corrections:
    """Cell by cell, the later over the earlier."""
    whole: Corrections = {}
    for layer in layers:
        for id, rows in layer.items():
            for name, cells in rows.items():
                whole.setdefault(id, {}).setdefault(name, {}).update(cells)
    return whole


def corrected(table: Table, rows: Mapping[str, Cells]) -> Table:
    """A row of which any cell is given has the source `owner`, even if the value only confirms ours."""
    if not rows:
        return table
    columns, ours = {key: Column.of(table, key) for key in table.columns}, {row.id: row for row in table.rows}
    result = dict(ours)
    for name, cells in rows.items():
        before = ours[name].cells if name in ours else {}
        naming = PRINTED if table.id == COUNTERS else ()
        changed = {
            key: value
            for key, value in cells.items()
            if before.get(key) != value or not (value is None or key in naming)
        }
        for key, value in changed.items():
            try:
                if key not in columns:
                    raise ValueError(f"there is no such column. {advice(key, columns)}")
                if table.id == COUNTERS and key in PRINTED and name in ours:
                    raise ValueError("it cannot be changed. Add a new counter instead")
                columns[key].check(value)
            except ValueError as error:
                raise BadValue(f"{table.id}, {name}, {key}: {error}", table.id, "rows", name, key) from None
        if changed or name not in ours:
            after = {key: value for key, value in (before | changed).items() if value is not None}
            replaced = {key: before.get(key) for key in changed}
            result[name] = TableRow(name, after, "owner", _note(table, ours.get(name), changed), replaced)
    return Table(table.id, table.title, table.columns, tuple(result.values()))


def _note(table: Table, ours: TableRow | None, given: Cells) -> str:
    if ours is None:
        return "Added by the owner."
    was = "; ".join(
        f"{table.columns[key]} is confirmed"
        if value == ours.cells.get(key)
        else f"{table.columns[key]} was {cell_text(ours.cells.get(key)) or 'empty'}"
        for key, value in given.items()
    )
    return f"{was}. Before that the row's source was {ours.source}."


def advice(name: str, known: Iterable[str]) -> str:
    known = list(known)
    near = get_close_matches(name[:80], known, n=1)
    return f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(known[:30])}."
