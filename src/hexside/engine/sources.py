"""A game's rules in words and its tables, each with its source."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from hexside.engine.errors import BadFile, BadValue, RuleFault
from hexside.engine.misfits import plainly
from hexside.engine.reasons import Source

T = TypeVar("T")


class RuleNote(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    source: Source
    text: str
    note: str = ""
    """Where a reported rule was read, or why we chose as we did."""


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rules: tuple[RuleNote, ...]


class TableRow(Struct, frozen=True):
    id: str
    cells: dict[str, Any]
    source: Source
    note: str = ""
    replaced: dict[str, Any] = field(default_factory=dict)
    """Our own value of each cell that an owner has corrected."""


class Table(Struct, frozen=True):
    id: str
    title: str
    columns: dict[str, str]
    """From each cell's key to its heading."""
    rows: tuple[TableRow, ...]

    def read(self, kind: type[T]) -> dict[str, T]:
        """Each row as a typed record, which may have a `source` field."""
        return {row.id: self.record(row, kind) for row in self.rows}

    def record(self, row: TableRow, kind: type[T]) -> T:
        try:
            return msgspec.convert({"source": row.source, **row.cells}, kind)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `$.")
            column = path.rstrip("`").partition("[")[0]
            where = ", ".join(filter(None, [self.id, row.id, column]))
            raise BadValue(f"{where}: {plainly(cause)}", self.id, "rows", row.id, column) from error


class Reference(Struct, frozen=True, dict=True):
    introduction: str
    chapters: tuple[Chapter, ...]
    tables: tuple[Table, ...] = field(default_factory=tuple)

    @cached_property
    def _notes(self) -> Mapping[str, RuleNote]:
        return {note.id: note for chapter in self.chapters for note in chapter.rules}

    def rule(self, number: str) -> RuleNote:
        try:
            return self._notes[number]
        except KeyError:
            raise RuleFault(f"rule {number} is cited, and rules.toml does not have it") from None

    def table(self, id: str) -> Table:
        for table in self.tables:
            if table.id == id:
                return table
        raise BadFile(f"tables.toml has no table {id}")


def cell_text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case list():
            return ", ".join(map(cell_text, cell))
        case _:
            return str(cell)
