"""A seat at the table: looking, and acting."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from msgspec import structs
from pydantic import BaseModel, ConfigDict, Field

from hexside.engine import referee, save_files, saves, views
from hexside.engine.consent import reseeded
from hexside.engine.errors import IllegalAction
from hexside.engine.events import SPECTATOR, UMPIRE, shown
from hexside.engine.flow import asked
from hexside.engine.moment import Match
from hexside.engine.replay import look_back
from hexside.engine.resample import record_of
from hexside.engine.rulings import numbers
from hexside.engine.undo import picks, undo
from hexside.server.access import TheVisitor, Visitor
from hexside.server.company import Forbidden
from hexside.server.host import Stale
from hexside.server.replies import Problem, download, reply
from hexside.server.sitting import PERSON, Sitting
from hexside.server.stability import PROVISIONAL, STABLE
from hexside.server.thinker import Failed

router = APIRouter(prefix="/games/{id}", tags=["play"])


class Shown(BaseModel):
    """It has other keys, which are provisional."""

    model_config = ConfigDict(extra="allow")


class Piece(Shown):
    id: str
    side: str | None
    kind: str
    hex: str | None
    name: str | None = None
    steps: int | None = None


class Option(Shown):
    action: str
    label: str
    tone: str


class Prompt(Shown):
    text: str
    rule: str
    source: str
    input: str
    options: list[Option]
    form: dict[str, Any] | None


class Result(Shown):
    winner: str | None
    reason: str


class View(Shown):
    scenario: str
    seat: str
    side: str | None
    heading: str
    at: int
    actions: list[str]
    waiting: list[str]
    pieces: list[Piece]
    prompt: Prompt | None
    result: Result | None


class Act(BaseModel):
    action: str | Annotated[dict[str, Any], Field(json_schema_extra=PROVISIONAL)]
    at: int


class TakeBack(BaseModel):
    at: int
    picks: bool = False


class TypedRoll(BaseModel):
    faces: list[int]
    at: int


@router.get("/view", operation_id="view", openapi_extra=STABLE, response_model=View)
def view(visitor: TheVisitor) -> Response:
    return reply(visitor.sitting.view(visitor.seat))


@router.get("/log")
def log(visitor: TheVisitor) -> Response:
    return reply(shown(visitor.seat, visitor.sitting.match.now.log))


@router.get("/preview")
def preview(action: str, visitor: TheVisitor) -> Response:
    return reply(views.preview(visitor.sitting.match, visitor.seat, action))


@router.get("/why-not")
def why_not(visitor: TheVisitor, hex: str | None = None, piece: str | None = None) -> Response:
    return reply(views.why_not(visitor.sitting.match, visitor.seat, hex or None, piece or None))


@router.get("/hint", responses={409: {"model": Problem, "description": "The game moved on meanwhile"}})
async def hint(visitor: TheVisitor) -> Response:
    """What the veteran would do in the seat's place, from what the seat knows."""
    sitting, seat = visitor.sitting, visitor.seat
    if seat not in sitting.players:
        raise Forbidden("Only a seat can be given a hint.")
    asked(_own(sitting, seat), seat)
    visitor.server.rates.hints.spend(visitor.key)
    try:
        return reply(await visitor.server.adviser.advise(sitting.id, seat, sitting.at[seat]))
    except Failed as error:
        raise HTTPException(503, "The computer could not work out a hint. The game is not affected.") from error


@router.get("/papers/{paper:path}")
def paper(paper: str, visitor: TheVisitor) -> Response:
    return reply(views.paper(visitor.sitting.match, visitor.seat, paper))


@router.get("/numbers")
def correctable_numbers(visitor: TheVisitor) -> Response:
    if visitor.seat != UMPIRE:
        raise Forbidden("Only the umpire sees these.")
    return reply([{"path": path, "value": value} for path, value in numbers(visitor.sitting.match.now.state)])


@router.get("/replay")
def replay(events: Annotated[int, Query(ge=0)], visitor: TheVisitor) -> Response:
    sitting, seat = visitor.sitting, visitor.seat
    return reply(sitting.past_view(seat, look_back(sitting.match, seat, events)))


@router.get("/save")
def save(visitor: TheVisitor, original: bool = False) -> Response:
    """While a game by link runs, a save has other dice to come, and no secret but the seat's own."""
    sitting, match = visitor.sitting, visitor.sitting.match
    visitor.server.rates.exports.spend(visitor.key)
    whole = (sitting.local and visitor.role != SPECTATOR) or match.now.result
    if original:
        data = whole and (sitting.original or visitor.server.host.store.original(sitting.id))
        if not data:
            raise HTTPException(404, "There is no earlier copy of this game that this seat may have.")
    else:
        players = dict.fromkeys(sitting.at, PERSON) | sitting.players
        packed = saves.pack(match if whole else _as_known(match, visitor.seat))
        data = save_files.encode(structs.replace(packed, players=players))
    return download(data, f"{match.setup.scenario.id[:33]} {sitting.id}", "json")


def _as_known(match: Match, viewer: str) -> Match:
    if viewer == UMPIRE or not match.setup.title.has_secrets:
        return reseeded(match)
    if viewer == SPECTATOR:
        raise Forbidden("This game has secrets, so a spectator may export it only once it is over.")
    return record_of(match, viewer)


@router.post(
    "/actions",
    operation_id="act",
    openapi_extra=STABLE,
    response_model=View,
    responses={409: {"model": Problem, "description": "`at` is stale"}},
)
def act(body: Act, request: Request, visitor: TheVisitor) -> Response:
    seat = visitor.seat

    def played(sitting: Sitting) -> Match:
        match = referee.play(_own(sitting, seat), seat, body.action, proxy=visitor.role != seat)
        # The umpire has taken back the ending, and with it the leave to see the seed.
        return reseeded(match) if sitting.match.now.result and not sitting.local else match

    return _act(request, visitor, body.at, played)


@router.post("/undo")
def take_back(body: TakeBack, request: Request, visitor: TheVisitor) -> Response:
    def taken_back(sitting: Sitting) -> Match:
        match = _own(sitting, visitor.seat)
        for _ in range(len(picks(match, visitor.seat)) if body.picks else 1):
            match = undo(match, visitor.seat)
        return match

    return _act(request, visitor, body.at, taken_back)


@router.post("/roll")
def roll(body: TypedRoll, request: Request, visitor: TheVisitor) -> Response:
    def rolled(sitting: Sitting) -> Match:
        if waiting := sitting.to_answer("typed-dice"):
            names = " and ".join(map(sitting.title, waiting))
            raise IllegalAction(f"Typed dice need everyone's consent, and it is still wanted of {names}.")
        return referee.roll(sitting.match, tuple(body.faces))

    return _act(request, visitor, body.at, rolled)


def _own(sitting: Sitting, seat: str) -> Match:
    if sitting.player(seat) != PERSON:
        raise IllegalAction("The computer is playing this seat.")
    return sitting.match


def _act(request: Request, visitor: Visitor, at: int, action: Callable[[Sitting], Match]) -> Response:
    seat = visitor.seat
    if seat == SPECTATOR:
        raise Forbidden("This link is for watching. Only a seat may act.")

    def acted(sitting: Sitting) -> Sitting:
        if sitting.at[seat] != at:
            raise Stale
        # A person who acts has seen the notices.
        return sitting.after(structs.replace(action(sitting), notices=()), seat)

    after = visitor.change(acted)
    # The browser has the view from its WebSocket.
    return reply({"at": after.at[seat]} if request.headers.get("prefer") == "return=minimal" else after.view(seat))
