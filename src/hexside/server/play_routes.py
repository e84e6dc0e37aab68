"""A seat at the table: looking, and acting."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Response
from msgspec import structs
from pydantic import BaseModel, ConfigDict

from hexside.engine import referee, save_files, saves, views
from hexside.engine.errors import IllegalAction
from hexside.engine.events import UMPIRE, shown
from hexside.engine.moment import Match
from hexside.engine.replay import look_back
from hexside.engine.resample import record_of
from hexside.engine.rulings import numbers
from hexside.engine.undo import picks, undo
from hexside.server.access import TheHolder, TheHost, TheSeat
from hexside.server.host import Host
from hexside.server.replies import Problem, reply
from hexside.server.sitting import PERSON, Sitting
from hexside.server.store import Overtaken

router = APIRouter(prefix="/games/{id}", tags=["play"])


class View(BaseModel):
    """The keys that a script needs. docs/api.md lists the rest."""

    model_config = ConfigDict(extra="allow")

    at: int
    actions: list[str]
    waiting: list[str]
    pieces: list[dict[str, Any]]
    prompt: dict[str, Any] | None
    result: dict[str, Any] | None


class Act(BaseModel):
    action: str | dict[str, Any]
    at: int


class TakeBack(BaseModel):
    at: int
    picks: bool = False


class TypedRoll(BaseModel):
    faces: list[int]
    at: int


@router.get("/view", response_model=View)
def view(id: str, host: TheHost, seat: TheSeat) -> Response:
    return reply(host.get(id).view(seat))


@router.get("/log")
def log(id: str, host: TheHost, seat: TheSeat) -> Response:
    return reply(shown(seat, host.get(id).match.now.log))


@router.get("/preview")
def preview(id: str, action: str, host: TheHost, seat: TheSeat) -> Response:
    return reply(views.preview(host.get(id).match, seat, action))


@router.get("/why-not")
def why_not(id: str, host: TheHost, seat: TheSeat, hex: str | None = None, piece: str | None = None) -> Response:
    return reply(views.why_not(host.get(id).match, seat, hex or None, piece or None))


@router.get("/papers/{paper:path}")
def paper(id: str, paper: str, host: TheHost, seat: TheSeat) -> Response:
    return reply(views.paper(host.get(id).match, seat, paper))


@router.get("/numbers")
def correctable_numbers(id: str, host: TheHost, seat: TheSeat) -> Response:
    if seat != UMPIRE:
        raise HTTPException(403, "Only the umpire sees these.")
    return reply([{"path": path, "value": value} for path, value in numbers(host.get(id).match.now.state)])


@router.get("/replay")
def replay(id: str, events: Annotated[int, Query(ge=0)], host: TheHost, seat: TheSeat) -> Response:
    sitting = host.get(id)
    return reply(sitting.view(seat, of=look_back(sitting.match, seat, events)))


@router.get("/save")
def save(id: str, host: TheHost, seat: TheSeat, original: bool = False) -> Response:
    """The whole game if it is local or over. Otherwise only this seat's record, without the dice to come."""
    sitting = host.get(id)
    match = sitting.match
    whole = sitting.local or match.now.result or seat == UMPIRE
    if original:
        data = whole and (sitting.original or host.store.original(id))
        if not data:
            raise HTTPException(404, "There is no earlier copy of this game that this seat may have.")
    else:
        players = dict.fromkeys(sitting.at, PERSON) | sitting.players
        packed = saves.pack(match if whole else record_of(match, seat))
        data = save_files.encode(structs.replace(packed, players=players))
    name = "".join(letter if letter.isascii() and letter.isalnum() else "-" for letter in match.setup.scenario.id)
    return Response(
        data,
        media_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}-{sitting.id}.json"'},
    )


@router.post("/actions", response_model=View, responses={409: {"model": Problem, "description": "`at` is stale"}})
def act(id: str, body: Act, host: TheHost, seat: TheSeat, holder: TheHolder) -> Response:
    proxy = holder != seat
    return _act(host, id, seat, body.at, lambda sitting: referee.play(_own(sitting, seat), seat, body.action, proxy))


@router.post("/undo")
def take_back(id: str, body: TakeBack, host: TheHost, seat: TheSeat) -> Response:
    def taken_back(sitting: Sitting) -> Match:
        match = _own(sitting, seat)
        for _ in range(len(picks(match, seat)) if body.picks else 1):
            match = undo(match, seat)
        return match

    return _act(host, id, seat, body.at, taken_back)


@router.post("/roll")
def roll(id: str, body: TypedRoll, host: TheHost, seat: TheSeat) -> Response:
    return _act(host, id, seat, body.at, lambda sitting: referee.roll(sitting.match, tuple(body.faces)))


def _own(sitting: Sitting, seat: str) -> Match:
    if sitting.player(seat) != PERSON:
        raise IllegalAction("The computer is playing this seat.")
    return sitting.match


def _act(host: Host, id: str, seat: str, at: int, action: Callable[[Sitting], Match]) -> Response:
    def acted(sitting: Sitting) -> Sitting:
        if sitting.at[seat] != at:
            raise Overtaken
        # A person who acts has seen the notices.
        return sitting.after(structs.replace(action(sitting), notices=()), seat)

    return reply(host.change(id, acted).view(seat))
