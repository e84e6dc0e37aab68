"""The editor's routes. Like the packs, they are for whoever may start games."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from hexside.packs import editor, vassal_maps
from hexside.packs.archives import is_zip
from hexside.packs.editing import Bench, refiled
from hexside.packs.pack import Pack, setup_with
from hexside.packs.vassal import module_in
from hexside.packs.vassal_hexes import regions
from hexside.server.access import Hosting, Server
from hexside.server.limits import MOST_NESTING, nesting
from hexside.server.pack_routes import Title
from hexside.server.replies import reply
from hexside.server.trials import Trial

T = TypeVar("T")

router = APIRouter(prefix="/packs/{pack}/{game}", tags=["editor"])

MOST_EDIT_BYTES = 16 * 2**20


class NewScenario(BaseModel):
    title: Title
    source: str | None = None
    columns: int = 0
    rows: int = 0


def _bench(server: Server, pack: str, game: str) -> Bench:
    return Bench(server.packs.get(pack).pack, game)


def _changing(server: Server, pack: str, game: str, how: Callable[[Bench], tuple[Bench, T]]) -> Response:
    """Stores the bench that `how` gives, and answers with the other thing."""
    answers = []

    def changed(before: Pack) -> Pack:
        bench, answer = how(Bench(before, game))
        answers.append(answer)
        return refiled(bench.pack, game)

    server.packs.change(pack, changed)
    return reply(answers[-1])


@router.get("/scenarios")
def starting_points(pack: str, game: str, server: Hosting) -> Response:
    """The `sizes` of a new map, and the `scenarios` that may be copied or corrected."""
    bench = _bench(server, pack, game)
    names = {scenario.id.partition("/")[2]: scenario.title for scenario in bench.title.scenarios()}
    ours = bench.title.ours.names("scenarios")
    listed = [{"name": name, "title": title, "ours": name in ours} for name, title in names.items()]
    return reply({"sizes": bench.drafting.sizes, "scenarios": listed})


@router.post("/scenarios")
def create_scenario(pack: str, game: str, wanted: NewScenario, server: Hosting) -> Response:
    """A copy of the scenario `source`, or else one on a blank map. Gives its `name`."""

    def made(bench: Bench) -> tuple[Bench, object]:
        title = wanted.title.strip()
        bench, name = (
            bench.copy(title, wanted.source) if wanted.source else bench.blank(title, wanted.columns, wanted.rows)
        )
        return bench, {"name": name}

    return _changing(server, pack, game, made)


@router.post("/module")
async def import_module(pack: str, game: str, request: Request, server: Hosting, board: int | None = None) -> Response:
    """Lists a VASSAL module's `boards`. With `board`, makes a scenario on that one, and gives its `name`."""
    module = await run_in_threadpool(module_in, await request.body())
    if board is None:
        boards = [{"name": each.name, "size": each.size, "hexes": bool(regions(each))} for each in module.boards]
        return reply({"boards": boards, "notes": module.notes})
    if not 0 <= board < len(module.boards):
        raise ValueError("The module has no such board.")

    def made(bench: Bench) -> tuple[Bench, object]:
        bench, name, notes = vassal_maps.new_map(bench, module, module.boards[board])
        return bench, {"name": name, "notes": notes}

    return await run_in_threadpool(_changing, server, pack, game, made)


@router.get("/scenarios/{name}")
def open_scenario(pack: str, game: str, name: str, server: Hosting, map: str | None = None) -> Response:
    return reply(editor.opening(_bench(server, pack, game), name, map))


@router.put("/scenarios/{name}")
async def edit_scenario(pack: str, game: str, name: str, request: Request, server: Hosting) -> Response:
    """409 if it has been changed elsewhere."""
    return await run_in_threadpool(_edit, server, pack, game, name, await request.body())


def _edit(server: Server, pack: str, game: str, name: str, body: bytes) -> Response:
    if len(body) > MOST_EDIT_BYTES or nesting(body) > MOST_NESTING:
        raise HTTPException(
            413, f"An edit may hold {MOST_EDIT_BYTES // 2**20} MiB, nested {MOST_NESTING} deep, at most."
        )
    edit = msgspec.json.decode(body, type=editor.Edit)
    try:
        after = server.packs.change(pack, lambda before: editor.edited(Bench(before, game), name, edit))
    except editor.Outdated:
        raise HTTPException(
            409, "This scenario has been changed in another window. Reload to go on from there."
        ) from None
    return reply(editor.standing(Bench(after, game), name, edit.map))


@router.delete("/{folder}/{name}", status_code=204)
def remove_file(pack: str, game: str, folder: str, name: str, server: Hosting) -> None:
    """One of the `scenarios` or `maps`."""
    server.packs.change(pack, lambda before: Bench(before, game).without(f"{folder}/{name}.toml"))


@router.post("/maps/{name}/picture")
async def add_picture(pack: str, game: str, name: str, request: Request, server: Hosting) -> Response:
    """Stores a scan, or a module's picture of this map. Gives its `file` and, from a module, its `anchors`."""
    data = await request.body()

    def added(bench: Bench) -> tuple[Bench, object]:
        bench = Bench(bench.pack.tidied(), game)
        if not is_zip(data):
            bench, file = bench.with_picture(data)
            return bench, {"file": file, "anchors": None}
        module = module_in(data)
        board, anchors = vassal_maps.anchors_on(bench.board(name), module)
        if module.picture(board) is None:
            raise ValueError(f"The module has no picture of the board {board.name} that a browser can draw.")
        bench, file = vassal_maps.with_picture(bench, module, board)
        return bench, {"file": file, "anchors": anchors}

    return await run_in_threadpool(_changing, server, pack, game, added)


@router.post("/scenarios/{name}/trial")
def try_scenario(pack: str, game: str, name: str, server: Hosting) -> Response:
    """The computer plays it 100 times. Lines of JSON give the count so far; hanging up stops them."""
    setup = setup_with([server.packs.get(pack).pack], f"{game}/{name}")
    return Trial(setup, server.trying)
