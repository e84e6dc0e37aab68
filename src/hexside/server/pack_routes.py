"""Installing, exporting and removing packs. All of it is for whoever may start games."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from hexside.packs import pack_files
from hexside.packs.checking import sound, warnings
from hexside.packs.contents import contents
from hexside.packs.pack import Pack
from hexside.packs.pictures import measured
from hexside.server.access import Hosting, Server, TheServer
from hexside.server.pack_store import OWN, Installed
from hexside.server.replies import download, reply

router = APIRouter(tags=["packs"])

Title = Annotated[str, Field(min_length=1, max_length=80, pattern=r"\S")]


class NewPack(BaseModel):
    title: Title


class Use(BaseModel):
    in_use: bool


def _listed(each: Installed) -> dict[str, object]:
    about = msgspec.structs.asdict(each.pack.about)
    return {
        "id": each.id,
        "in_use": each.in_use,
        "stored": bool(each.revision),
        **about,
        "contents": list(contents(each.pack)),
    }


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
    return download(pack_files.zipped(server.packs.whole(pack)), pack, "zip")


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
