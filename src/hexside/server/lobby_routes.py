"""Starting, finding and removing games."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from hexside.agents import AGENTS
from hexside.content import catalogue
from hexside.engine import referee, save_files
from hexside.engine.dice import Dice, fresh_seed
from hexside.engine.errors import BadFile
from hexside.engine.events import SPECTATOR, UMPIRE
from hexside.engine.loading import unpack
from hexside.engine.moment import Match
from hexside.packs.pack import setup_with
from hexside.server.access import Bearer, Hosting, Server, TheServer
from hexside.server.company import HOST, Forbidden, digest, new_tokens
from hexside.server.guards import address_of
from hexside.server.host import GAME_ID, NoSuchGame
from hexside.server.replies import reply
from hexside.server.seating import new_sitting
from hexside.server.sitting import Sitting
from hexside.server.stability import PROVISIONAL, STABLE

router = APIRouter(tags=["lobby"])


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenario: str
    options: dict[str, bool | int | str] = {}
    players: dict[str, str] = {}
    dice: Annotated[Literal["seeded", "typed"], Field(json_schema_extra=PROVISIONAL)] = "seeded"
    local: Annotated[bool, Field(json_schema_extra=PROVISIONAL)] = False
    umpire: Annotated[bool, Field(json_schema_extra=PROVISIONAL)] = False


class Seated(BaseModel):
    id: str
    seats: dict[str, str]
    spectator: str
    host: Annotated[str, Field(json_schema_extra=PROVISIONAL)]


class Held(BaseModel):
    tokens: Annotated[dict[str, list[str]], Field(max_length=500, description="By game")]


@router.post("/games", operation_id="create_game", openapi_extra=STABLE)
def create_game(wanted: NewGame, request: Request, server: Hosting) -> Seated:
    server.rates.new_games.spend(address_of(request.scope))
    setup = setup_with(server.packs.in_use(), wanted.scenario, wanted.options)
    match = referee.begin(setup, Dice(fresh_seed(), wanted.dice == "typed"))
    return _start(server, match, wanted.players, wanted.local, wanted.umpire)


@router.post("/games/import")
async def import_game(request: Request, server: Hosting) -> Seated:
    server.rates.new_games.spend(address_of(request.scope))
    return await run_in_threadpool(_import, server, await request.body())


def _import(server: Server, data: bytes) -> Seated:
    try:
        save = save_files.decode(data, catalogue.INSTALLED)
        match = unpack(save, catalogue.INSTALLED)
    except BadFile as error:
        raise BadFile(f"Cannot open this file: {error}.") from error
    players = {seat: name for seat, name in save.players.items() if seat in match.setup.seats and name in AGENTS}
    return _start(server, match, players, local=True, umpire=UMPIRE in save.players)


def _start(server: Server, match: Match, players: dict[str, str], local: bool, umpire: bool) -> Seated:
    sitting, tokens = new_sitting(match, players, local, umpire)
    server.host.create(sitting)
    return _seated(sitting, tokens)


def _seated(sitting: Sitting, tokens: dict[str, str]) -> Seated:
    seats = {seat: tokens[seat] for seat in sitting.at}
    return Seated(id=sitting.id, seats=seats, spectator=tokens[SPECTATOR], host=tokens[HOST])


@router.get("/games")
def local_games(server: Hosting) -> Response:
    return reply([game.public for game in server.host.store.listings()])


@router.post("/games/mine")
def my_games(held: Held, server: TheServer) -> Response:
    """`roles` has the role of each token, or null if it has lapsed. A game that none opens has only that and `id`."""
    found = []
    for game in server.host.store.listings([id for id in held.tokens if GAME_ID.fullmatch(id)]):
        roles = [game.company.roles.get(digest(token)) for token in held.tokens[game.id]]
        found.append((game.public if any(roles) else {"id": game.id}) | {"roles": roles})
    return reply(found)


@router.post("/games/{id}/resume")
def resume_game(id: str, server: Hosting) -> Seated:
    tokens = new_tokens([*server.host.get(id).at, SPECTATOR, HOST])

    def resumed(sitting: Sitting) -> Sitting:
        if not sitting.local:
            raise Forbidden("This game is played by link, and only a link opens it. Open yours in this browser.")
        return sitting.among(sitting.company.admitting(tokens))

    return _seated(server.host.change(id, resumed), tokens)


@router.delete("/games/{id}", status_code=204)
def delete_game(id: str, server: TheServer, given: Bearer) -> None:
    """A local game is the lobby's to delete, and any game its host's. It need not be one that still opens."""
    games = server.host.store.listings([id]) if GAME_ID.fullmatch(id) else []
    if not games:
        raise NoSuchGame(id)
    if games[0].company.roles.get(digest(given.credentials if given else "")) != HOST:
        if not games[0].local:
            raise Forbidden("Only its host may delete a game by link.")
        server.check_host(given)
    server.host.delete(id)
