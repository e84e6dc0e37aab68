"""The charts and counters in a pack. Like the packs, they are for whoever may start games."""

from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from hexside.content.corrections import COUNTERS, PRINTED
from hexside.engine.sources import Table, cell_text
from hexside.packs import charts
from hexside.packs.comparing import compared
from hexside.packs.pack import Pack
from hexside.server.access import Hosting, Server
from hexside.server.replies import download, reply

router = APIRouter(prefix="/packs/{pack}/{game}", tags=["charts"])


class Cell(BaseModel):
    table: str
    row: str
    column: str | None = None
    text: Annotated[str, Field(max_length=500)] = ""


def _shown(table: Table) -> dict[str, object]:
    rows = [
        {
            "id": row.id,
            "cells": {key: cell_text(value) for key, value in row.cells.items()},
            "replaced": {key: cell_text(value) for key, value in row.replaced.items()},
            "source": row.source,
            "note": row.note,
        }
        for row in table.rows
    ]
    fixed = PRINTED if table.id == COUNTERS else ()
    return {"id": table.id, "title": table.title, "columns": list(table.columns.items()), "fixed": fixed, "rows": rows}


@router.get("/tables")
def tables(pack: str, game: str, server: Hosting) -> Response:
    """The counters come first."""
    found = charts.tabled(server.packs.get(pack).pack, game).tables
    return reply([_shown(table) for table in sorted(found, key=lambda table: table.id != COUNTERS)])


@router.put("/tables")
def correct(pack: str, game: str, cell: Cell, server: Hosting) -> Response:
    """With no `column`, the row goes back to ours. Gives the table."""
    after = server.packs.change(
        pack, lambda it: charts.typed_over(it, game, cell.table, cell.row, cell.column, cell.text)
    )
    return reply(_shown(charts.table_of(charts.tabled(after, game), cell.table)))


@router.get("/spreadsheet")
def export_spreadsheet(
    pack: str, game: str, server: Hosting, part: charts.Part, format: Literal["csv", "xlsx"]
) -> Response:
    data = charts.exported(charts.tabled(server.packs.get(pack).pack, game), part, format)
    return download(data, f"{game} {part}", format)


@router.post("/spreadsheet")
async def import_spreadsheet(pack: str, game: str, request: Request, server: Hosting, apply: bool = False) -> Response:
    """Gives the `changes`, `problems` and `notes`. With `apply` and no problem, it makes the changes."""
    return await run_in_threadpool(_compare, server, pack, game, await request.body(), apply)


def _compare(server: Server, pack: str, game: str, data: bytes, apply: bool) -> Response:
    results = []

    def applied(before: Pack) -> Pack:
        found, after = compared(data, before, game)
        results.append(found)
        return after if apply else before

    server.packs.change(pack, applied)
    changes = [
        msgspec.structs.asdict(change) | {"old": cell_text(change.old), "new": cell_text(change.new)}
        for change in results[-1].changes
    ]
    return reply({"changes": changes, "problems": list(map(str, results[-1].problems)), "notes": results[-1].notes})
