"""Who is asking."""

from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from hexside.server.host import Host, NoSuchGame

_bearer = HTTPBearer(auto_error=False, description="A seat's token")


async def _host(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


TheHost = Annotated[Host, Depends(_host)]


def _seat(id: str, host: TheHost, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    seat = host.store.seat_of(id, given.credentials) if given else None
    if seat is not None:
        return seat
    if host.store.sequence(id) is None:
        raise NoSuchGame(id)
    raise HTTPException(401, "This needs the token of a seat in this game.", {"WWW-Authenticate": "Bearer"})


TheSeat = Annotated[str, Depends(_seat)]
