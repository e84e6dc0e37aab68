"""A game's tables and counters: as spreadsheets, and corrected in a pack."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from hexside.content import catalogue, corrections
from hexside.content.corrections import COUNTERS, Column, Corrections, advice
from hexside.content.file_title import FileTitle
from hexside.engine.sources import Table, cell_text
from hexside.packs import cells
from hexside.packs.checking import table_problems
from hexside.packs.editing import refiled
from hexside.packs.pack import Pack
from hexside.packs.records import NAMING, ROW, TABLE, Problem
from hexside.packs.spreadsheets import Value, as_csv, as_xlsx

Part = Literal["counters", "tables"]


class Change(Struct, frozen=True):
    place: str
    """In the spreadsheet that asks for it."""
    table: str
    row: str
    column: str
    old: Any
    new: Any
    added: bool = False
    """The row is new."""

    def __str__(self) -> str:
        row = self.row if self.table == COUNTERS else f"{self.table}, {self.row}"
        old = "" if self.added else f"{cell_text(self.old) or 'empty'} → "
        return f"{row}{' (new)' * self.added}: {self.column} {old}{cell_text(self.new) or 'empty'}"


class Refused(ValueError):
    """The rules cannot use a change."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.cause)
        self.problem = problem


def tabled(pack: Pack, game: str) -> FileTitle[Any, Any]:
    """The game with the pack's corrections, and nothing else of it."""
    text = pack.files.get(f"{game}/{corrections.FILE}")
    return catalogue.file_title(game, {corrections.FILE: text} if text else None)


def table_of(title: FileTitle[Any, Any], id: str) -> Table:
    for table in title.tables:
        if table.id == id:
            return table
    if id == COUNTERS:
        raise ValueError(f"{title.heading.title} has no counters of its own. Its weapons and troops are in its tables")
    raise ValueError(f"there is no table {id[:80]!r}. {advice(id, [table.id for table in title.tables])}")


def exported(title: FileTitle[Any, Any], part: Part, format: Literal["csv", "xlsx"]) -> bytes:
    tables = [table_of(title, COUNTERS)] if part == COUNTERS else [one for one in title.tables if one.id != COUNTERS]
    return (as_csv if format == "csv" else as_xlsx)({table.id: list(_rows(table)) for table in tables})


def _rows(table: Table) -> Iterator[list[Value]]:
    before = [key for key in table.columns if key == "formation"] if table.id == COUNTERS else []
    after = [key for key in table.columns if key not in before]
    yield [*before, *([NAMING[0]] if table.id == COUNTERS else [TABLE, ROW]), *after, "source", "note"]
    for row in table.rows:
        values = {key: cell if type(cell) in (int, float) else cell_text(cell) for key, cell in row.cells.items()}
        names = [row.id] if table.id == COUNTERS else [table.id, row.id]
        yield [*map(values.get, before), *names, *map(values.get, after), row.source, row.note]


def typed_over(pack: Pack, game: str, id: str, name: str, key: str | None, text: str) -> Pack:
    """One cell. With no `key`, the row goes back to ours."""
    title = tabled(pack, game)
    table = table_of(title, id)
    row = next((row for row in table.rows if row.id == name), None)
    if row is None or key not in (None, *table.columns):
        raise ValueError(f"the table {id} has no such cell")
    if key is None:
        rows = {other: kept for other, kept in title.corrections.get(id, {}).items() if other != name}
        after = _with(pack, game, title.corrections | {id: rows})
        if flaws := table_problems(game, after.whole(game)):
            raise ValueError(flaws[0].cause)
        return refiled(after, game)
    text = " ".join(text.split()) or cells.EMPTY[0]
    value = cells.value_of(cells.hexes(text) if key == "hex" else text, column_of(title, id, key), row.cells.get(key))
    return applied(pack, game, [Change("", id, name, key, row.cells.get(key), value)])


def column_of(title: FileTitle[Any, Any], id: str, key: str) -> Column:
    return Column.of(table_of(title.ours, id), key)


def applied(pack: Pack, game: str, changes: Sequence[Change]) -> Pack:
    """All of them, or none: raises Refused, with the first row that the rules cannot use."""
    if not changes:
        return pack
    before = tabled(pack, game).corrections

    def upto(last: int) -> Pack:
        return _with(pack, game, corrections.merged([before, *map(_correction, changes[: last + 1])]))

    def flaws(last: int) -> list[Any]:
        return table_problems(game, upto(last).whole(game))

    if flaws(len(changes)):
        ends = [n for n, change in enumerate(changes) if n + 1 == len(changes) or changes[n + 1].place != change.place]
        last = ends[bisect_left(ends, True, hi=len(ends) - 1, key=lambda last: bool(flaws(last)))]
        raise Refused(Problem(changes[last].place, flaws(last)[0].cause))
    owned = _owned(tabled(upto(len(changes)), game).tables)
    return refiled(_with(pack, game, owned), game)


def _correction(change: Change) -> Corrections:
    return {change.table: {change.row: {change.column: change.new}}}


def _owned(tables: Iterable[Table]) -> Corrections:
    """Only the cells that count: emptying an empty one does not."""
    return {
        table.id: {row.id: {key: row.cells.get(key) for key in row.replaced} for row in table.rows if row.replaced}
        for table in tables
    }


def _with(pack: Pack, game: str, whole: Corrections) -> Pack:
    text = corrections.written_corrections(whole) if any(whole.values()) else None
    return pack.changed({f"{game}/{corrections.FILE}": text})
