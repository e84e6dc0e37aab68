"""Packs, and the charts and counters in them. All of it is for whoever may start games."""

from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from hexside.content.corrections import COUNTERS, PRINTED
from hexside.engine.sources import Table, cell_text
from hexside.packs import charts, pack_files
from hexside.packs.checking import sound, warnings
from hexside.packs.comparing import compared
from hexside.packs.contents import contents
from hexside.packs.pack import Pack, slug
from hexside.packs.pictures import measured
from hexside.server.access import Hosting, Server, TheServer
from hexside.server.pack_store import OWN, Installed
from hexside.server.replies import reply

router = APIRouter(tags=["packs"])

Title = Annotated[str, Field(min_length=1, max_length=80, pattern=r"\S")]

_MEDIA = {
    "zip": "application/zip",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class NewPack(BaseModel):
    title: Title


class Use(BaseModel):
    in_use: bool


class Cell(BaseModel):
    table: str
    row: str
    column: str | None = None
    text: Annotated[str, Field(max_length=500)] = ""


def _listed(each: Installed) -> dict[str, object]:
    about = msgspec.structs.asdict(each.pack.about)
    return {
        "id": each.id,
        "in_use": each.in_use,
        "stored": bool(each.revision),
        **about,
        "contents": list(contents(each.pack)),
    }


def _download(data: bytes, name: str, format: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{slug(name)}.{format}"'}
    return Response(data, media_type=_MEDIA[format], headers=headers)


@router.get("/packs")
def list_packs(server: Hosting) -> Response:
    found = server.packs.all()
    own = [] if any(each.id == OWN for each in found) else [server.packs.get(OWN)]
    return reply([_listed(each) for each in (*found, *own)])


@router.post("/packs")
def create_pack(wanted: NewPack, server: Hosting) -> Response:
    return reply({"id": server.packs.install(Pack.new(wanted.title.strip()))})


@router.post("/packs/import")
async def import_pack(request: Request, server: Hosting) -> Response:
    """The body is a zip; or, for a folder, JSON from each path to its bytes in base64."""
    return await run_in_threadpool(_import, server, await request.body())


def _import(server: Server, data: bytes) -> Response:
    folder = data.startswith(b"{")
    pack = (
        pack_files.assembled(msgspec.json.decode(data, type=dict[str, bytes])) if folder else pack_files.unzipped(data)
    )
    id = server.packs.install(sound(pack, "The pack"))
    return reply(_listed(server.packs.get(id)) | {"warnings": list(map(str, warnings(pack, server.packs.beside(id))))})


@router.get("/packs/{pack}")
def export_pack(pack: str, server: Hosting) -> Response:
    return _download(pack_files.zipped(server.packs.whole(pack)), pack, "zip")


@router.put("/packs/{pack}", status_code=204)
def use_pack(pack: str, wanted: Use, server: Hosting) -> None:
    if server.packs.get(pack).revision:
        server.packs.use(pack, wanted.in_use)


@router.delete("/packs/{pack}", status_code=204)
def remove_pack(pack: str, server: Hosting) -> None:
    """Games in progress keep what they need of it."""
    server.packs.remove(pack)


@router.get("/pictures/{digest}")
def picture(digest: str, server: TheServer) -> Response:
    """Public, as the maps that give its digest are."""
    data = server.packs.picture(digest)
    if data is None:
        raise HTTPException(404, "This server does not have that picture.")
    return Response(data, media_type=f"image/{measured(data).format}")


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


@router.get("/packs/{pack}/{game}/tables")
def tables(pack: str, game: str, server: Hosting) -> Response:
    """The counters come first."""
    found = charts.tabled(server.packs.get(pack).pack, game).tables
    return reply([_shown(table) for table in sorted(found, key=lambda table: table.id != COUNTERS)])


@router.put("/packs/{pack}/{game}/tables")
def correct(pack: str, game: str, cell: Cell, server: Hosting) -> Response:
    """With no `column`, the row goes back to ours. Gives the table."""
    after = server.packs.change(
        pack, lambda it: charts.typed_over(it, game, cell.table, cell.row, cell.column, cell.text)
    )
    return reply(_shown(charts.table_of(charts.tabled(after, game), cell.table)))


@router.get("/packs/{pack}/{game}/spreadsheet")
def export_spreadsheet(
    pack: str, game: str, server: Hosting, part: charts.Part, format: Literal["csv", "xlsx"]
) -> Response:
    data = charts.exported(charts.tabled(server.packs.get(pack).pack, game), part, format)
    return _download(data, f"{game} {part}", format)


@router.post("/packs/{pack}/{game}/spreadsheet")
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
