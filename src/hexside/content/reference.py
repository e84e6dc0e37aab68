"""The files `rules.toml` and `tables.toml`."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from hexside.content.files import blaming, read, read_table
from hexside.engine.sources import Chapter, Reference, Table, TableRow


class _RulesFile(Struct, forbid_unknown_fields=True):
    introduction: str
    chapters: tuple[Chapter, ...]


class _Table(Struct, forbid_unknown_fields=True):
    title: str
    columns: dict[str, str]
    rows: dict[str, dict[str, Any]]


def read_reference(folder: Path) -> Reference:
    rules, path = read(folder / "rules.toml", _RulesFile), folder / "tables.toml"
    with blaming(path):
        written = msgspec.convert(read_table(path), dict[str, _Table]) if path.exists() else {}
        tables = tuple(
            Table(id, table.title, table.columns, tuple(_row(id, table, name) for name in table.rows))
            for id, table in written.items()
        )
    return Reference(rules.introduction, rules.chapters, tables)


def _row(id: str, table: _Table, name: str) -> TableRow:
    cells = dict(table.rows[name])
    source, note = cells.pop("source", None), cells.pop("note", "")
    if source is None:
        raise ValueError(f"row {name} of table {id} has no source")
    if unknown := cells.keys() - table.columns.keys():
        raise ValueError(f"row {name} of table {id} has {min(unknown)}, which is not one of its columns")
    return msgspec.convert({"id": name, "cells": cells, "source": source, "note": note}, TableRow)
