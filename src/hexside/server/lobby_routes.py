"""Starting, finding and removing games."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict

from hexside.agents import AGENTS
from hexside.content import catalogue
from hexside.engine import referee, save_files
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.errors import BadFile
from hexside.engine.events import UMPIRE
from hexside.engine.loading import unpack
from hexside.server.access import TheHost, TheSeat
from hexside.server.host import Host
from hexside.server.replies import reply
from hexside.server.sitting import Sitting

router = APIRouter(tags=["lobby"])


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenario: str
    options: dict[str, bool | int | str] = {}
    players: dict[str, str] = {}
    dice: Literal["seeded", "typed"] = "seeded"
    local: bool = False
    umpire: bool = False


class Seated(BaseModel):
    id: str
    seats: dict[str, str]


@router.post("/games")
def create_game(wanted: NewGame, host: TheHost) -> Seated:
    match = referee.begin(catalogue.setup(wanted.scenario, wanted.options), Dice(fresh_seed(), wanted.dice == "typed"))
    id, tokens = host.create(match, wanted.players, wanted.local, wanted.umpire)
    return Seated(id=id, seats=tokens)


@router.post("/games/import")
async def import_game(request: Request, host: TheHost) -> Seated:
    return await run_in_threadpool(_import, host, await request.body())


def _import(host: Host, data: bytes) -> Seated:
    try:
        save = save_files.decode(data, catalogue.INSTALLED)
        match = unpack(save, catalogue.INSTALLED)
    except BadFile as error:
        raise BadFile(f"Cannot open this file: {error}.") from error
    players = {seat: name for seat, name in save.players.items() if seat in match.setup.seats and name in AGENTS}
    id, tokens = host.create(match, players, local=True, umpire=UMPIRE in save.players)
    return Seated(id=id, seats=tokens)


@router.get("/games")
def local_games(host: TheHost) -> Response:
    return reply(host.store.local_games())


@router.post("/games/{id}/resume")
def resume_game(id: str, host: TheHost) -> Seated:
    return Seated(id=id, seats=host.store.issue_tokens(_local(host.get(id))))


@router.delete("/games/{id}", status_code=204)
def delete_game(id: str, host: TheHost) -> None:
    if not host.store.delete_local(id):
        _local(host.get(id))


@router.put("/games/{id}/players")
def change_players(id: str, players: dict[str, str], host: TheHost, seat: TheSeat) -> Response:
    return reply(host.change(id, lambda sitting: _local(sitting).reseated(players)).view(seat))


def _local(sitting: Sitting) -> Sitting:
    if not sitting.local:
        raise HTTPException(
            403, "Only a game that was started in the lobby can be opened, reseated or removed from it."
        )
    return sitting
