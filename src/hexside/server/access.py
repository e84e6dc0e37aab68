"""Who is asking."""

from typing import Annotated

from fastapi import Depends, HTTPException, Query
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from hexside.engine.events import UMPIRE
from hexside.server.host import Host, NoSuchGame

_bearer = HTTPBearer(auto_error=False, description="A seat's token")


async def _host(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


TheHost = Annotated[Host, Depends(_host)]


def _holder(id: str, host: TheHost, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    seat = host.store.seat_of(id, given.credentials) if given else None
    if seat is not None:
        return seat
    if host.store.sequence(id) is None:
        raise NoSuchGame(id)
    raise HTTPException(401, "This needs the token of a seat in this game.", {"WWW-Authenticate": "Bearer"})


TheHolder = Annotated[str, Depends(_holder)]
"""Whose token it is."""


def seat_taken(host: Host, id: str, holder: str, wanted: str | None) -> str:
    """The umpire may sit in for any seat."""
    if wanted is None or wanted == holder:
        return holder
    if holder != UMPIRE or wanted not in host.get(id).players:
        raise HTTPException(403, "Only the umpire may sit in, and only for a seat of this game.")
    return wanted


def _seat(id: str, host: TheHost, holder: TheHolder, wanted: Annotated[str | None, Query(alias="as")] = None) -> str:
    return seat_taken(host, id, holder, wanted)


TheSeat = Annotated[str, Depends(_seat)]
