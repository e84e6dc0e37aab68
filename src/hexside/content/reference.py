"""The files `rules.toml` and `tables.toml`."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from hexside.content.files import opened, read
from hexside.engine.sources import Chapter, Reference, Table, TableRow


class _RulesFile(Struct, forbid_unknown_fields=True):
    chapters: tuple[Chapter, ...]
    introduction: str = ""


class _Table(Struct, forbid_unknown_fields=True):
    title: str
    columns: dict[str, str]
    rows: dict[str, dict[str, Any]]


def read_reference(folder: Path) -> Reference:
    """A large game may keep further files of the same names one folder down. They follow in order of name."""
    rules = [read(path, _RulesFile) for path in [folder / "rules.toml", *sorted(folder.glob("*/rules.toml"))]]
    tables = [*folder.glob("tables.toml"), *sorted(folder.glob("*/tables.toml"))]
    return Reference(
        "\n\n".join(file.introduction for file in rules if file.introduction),
        tuple(chapter for file in rules for chapter in file.chapters),
        tuple(table for path in tables for table in _tables(path)),
    )


def _tables(path: Path) -> list[Table]:
    document = opened(path)
    with document.blaming():
        return [
            Table(id, table.title, table.columns, tuple(_row(id, table, name) for name in table.rows))
            for id, table in document.read(dict[str, _Table]).items()
        ]


def _row(id: str, table: _Table, name: str) -> TableRow:
    cells = dict(table.rows[name])
    source, note = cells.pop("source", None), cells.pop("note", "")
    if source is None:
        raise ValueError(f"row {name} of table {id} has no source")
    if unknown := cells.keys() - table.columns.keys():
        raise ValueError(f"row {name} of table {id} has {min(unknown)}, which is not one of its columns")
    return msgspec.convert({"id": name, "cells": cells, "source": source, "note": note}, TableRow)
