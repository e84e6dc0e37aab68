"""The people at a game: their links, their talk, and what they ask of each other."""

import unicodedata
from collections.abc import Callable
from typing import Annotated

import segno
from fastapi import APIRouter, Response
from msgspec import structs
from pydantic import BaseModel, Field

from hexside.engine.events import SPECTATOR, UMPIRE
from hexside.server import agreements, seating
from hexside.server.access import TheCaller, TheVisitor, Visitor
from hexside.server.company import Forbidden, Matter, Remark, new_tokens, timestamp
from hexside.server.host import NoSuchGame
from hexside.server.limits import LONGEST_NAME, LONGEST_REMARK, MOST_REMARKS
from hexside.server.replies import reply
from hexside.server.sitting import Sitting

router = APIRouter(prefix="/games/{id}", tags=["company"])

_REVERSING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Claim(BaseModel):
    name: Annotated[str, Field(max_length=LONGEST_NAME)] = ""


class Token(BaseModel):
    seat: str
    token: str


class Words(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_REMARK)]


class Answer(BaseModel):
    agree: bool


class Contact(BaseModel):
    name: str | None


@router.get("/invitation")
def invitation(caller: TheCaller) -> Response:
    """What a player should know before claiming a seat. None of it is the seat's own."""
    sitting, role = caller.sitting, caller.role
    games = caller.server.host.store.listings([sitting.id])
    if not games:
        raise NoSuchGame(sitting.id)
    terms = {"typed": sitting.typed, "umpire": UMPIRE in sitting.at}
    open_to_claim = role in sitting.at and role not in sitting.company.names
    return reply(games[0].public | terms | {"role": role, "open": open_to_claim})


@router.post("/claim")
def claim(body: Claim, caller: TheCaller) -> Token:
    """Swaps an invitation for a token that nobody else has seen."""
    role, token = caller.role, new_tokens([caller.role])[caller.role]
    _publicly(caller, lambda sitting: seating.claimed(sitting, role, _one_line(body.name), token))
    return Token(seat=role, token=token)


@router.post("/links/{seat}")
def replace_link(seat: str, caller: TheCaller) -> Token:
    token = new_tokens([seat])[seat]
    _publicly(caller, lambda sitting: seating.relinked(sitting, caller.role, seat, token))
    return Token(seat=seat, token=token)


@router.post("/qr", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
def qr_code(body: Words, caller: TheCaller) -> Response:
    """The text goes in the body, since a link holds a token."""
    caller.server.rates.exports.spend(caller.key)
    code = segno.make_qr(body.text, error="m")
    picture = code.svg_inline(omitsize=True, light="#fff").replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Response(picture, media_type="image/svg+xml")


@router.put("/players")
def change_players(players: dict[str, str], visitor: TheVisitor) -> Response:
    return reply(
        _publicly(visitor, lambda sitting: seating.reseated(sitting, visitor.role, players)).view(visitor.seat)
    )


@router.get("/talk")
def talk(caller: TheCaller) -> Response:
    return reply(list(caller.sitting.talk))


@router.post("/talk", status_code=204)
def say(body: Words, caller: TheCaller) -> None:
    if caller.role == SPECTATOR:
        raise Forbidden("Spectators may read the chat, and not write in it.")
    if not (text := _one_line(body.text)):
        raise ValueError("A message needs some text.")

    def said(sitting: Sitting) -> Sitting:
        if len(sitting.talk) >= MOST_REMARKS:
            raise ValueError(f"A game's chat holds {MOST_REMARKS:,} messages at most.")
        remark = Remark(text, timestamp(), caller.role, sitting.company.names.get(caller.role, ""))
        return structs.replace(sitting, talk=sitting.talk.plus([remark]))

    _publicly(caller, said)


@router.post("/requests/{matter}")
def ask(matter: Matter, visitor: TheVisitor) -> Response:
    """Ask for a take-back, or resign. What needs nobody else's consent is done at once."""
    return reply(_publicly(visitor, lambda sitting: agreements.asked(sitting, visitor.role, matter)).view(visitor.seat))


@router.put("/requests/{matter}")
def answer(matter: Matter, body: Answer, visitor: TheVisitor) -> Response:
    after = _publicly(visitor, lambda sitting: agreements.answered(sitting, visitor.role, matter, body.agree))
    return reply(after.view(visitor.seat))


@router.put("/contact", status_code=204)
def choose_contact(body: Contact, caller: TheCaller) -> None:
    """Which of the operator's contacts gets this seat's turn notices."""
    if caller.role not in caller.sitting.players:
        raise Forbidden("Only a seat has turns.")
    if body.name is not None and body.name not in caller.server.settings.contacts:
        raise ValueError("Turn notices go only to the contacts that this server's operator has set up.")

    def chosen(sitting: Sitting) -> Sitting:
        contacts = {seat: name for seat, name in (sitting.company.contacts | {caller.role: body.name}).items() if name}
        return sitting.among(structs.replace(sitting.company, contacts=contacts))

    caller.change(chosen)


def _publicly(visitor: Visitor, how: Callable[[Sitting], Sitting]) -> Sitting:
    """For what the other players will have to read."""
    visitor.server.rates.talk.spend(f"{visitor.sitting.id} {visitor.role}")
    return visitor.change(how)


def _one_line(text: str) -> str:
    """Without the characters that do not print, or that would turn the words around them back to front."""
    kept = (c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    return "".join(c for c in kept if unicodedata.bidirectional(c) not in _REVERSING).strip()
