"""Who is asking."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from msgspec import Struct, field

from hexside.engine.events import SPECTATOR, UMPIRE
from hexside.server import seating
from hexside.server.company import HOST, Forbidden, digest
from hexside.server.hints import Adviser
from hexside.server.host import Host
from hexside.server.limits import Rates
from hexside.server.pack_store import PackStore
from hexside.server.settings import Settings
from hexside.server.sitting import Sitting
from hexside.server.stability import PROVISIONAL

Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(auto_error=False, description="A token of the game; or, for the lobby, the host's key")),
]


class Server(Struct, frozen=True):
    settings: Settings
    host: Host
    rates: Rates
    adviser: Adviser
    packs: PackStore
    trying: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the computer plays a scenario for its author."""

    def hosted_by(self, given: HTTPAuthorizationCredentials | None) -> bool:
        key = self.settings.key
        return key is None or secrets.compare_digest(digest(given.credentials if given else ""), digest(key))

    def check_host(self, given: HTTPAuthorizationCredentials | None) -> None:
        if not self.hosted_by(given):
            raise unknown("On this server, that needs the host's key.")


async def _server(connection: HTTPConnection) -> Server:
    server: Server = connection.app.state.server
    return server


TheServer = Annotated[Server, Depends(_server)]


def unknown(cause: str = "This needs the token of a seat in this game.") -> HTTPException:
    return HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


async def _hosting(server: TheServer, given: Bearer) -> Server:
    server.check_host(given)
    return server


Hosting = Annotated[Server, Depends(_hosting)]
"""The server, for someone who may start games on it, open its local ones and change its packs."""


class Visitor(Struct, frozen=True):
    server: Server
    sitting: Sitting
    """As it was when the request came."""
    key: str
    """The digest of the token."""
    role: str
    """Whose token it is."""
    seat: str
    """Whose view is shown: the umpire may sit in for any seat, and the host is a spectator."""

    def change(self, how: Callable[[Sitting], Sitting]) -> Sitting:
        def checked(sitting: Sitting) -> Sitting:
            if self.key not in sitting.company.roles:
                raise unknown()
            return how(sitting)

        return self.server.host.change(self.sitting.id, checked, self.role)


def identify(server: Server, id: str, token: str, wanted: str | None = None) -> Visitor:
    sitting, key = server.host.get(id), digest(token)
    role = sitting.company.roles.get(key)
    if role is None:
        raise unknown()
    server.rates.by_token.spend(key)
    if wanted is None or wanted == role:
        return Visitor(server, sitting, key, role, SPECTATOR if role == HOST else role)
    if role != UMPIRE or wanted not in sitting.players:
        raise Forbidden("Only the umpire may sit in, and only for a seat of this game.")
    return Visitor(server, sitting, key, role, wanted)


def admit(server: Server, id: str, token: str, wanted: str | None) -> Visitor:
    """An invitation opens its seat, as scripts expect. Whoever claims it afterwards is told that it was used."""
    visitor = identify(server, id, token, wanted)
    sitting, role = visitor.sitting, visitor.role
    unclaimed = role in sitting.at and role not in sitting.company.names and role not in sitting.company.opened
    if unclaimed and not sitting.local and sitting.match.setup.title.has_secrets:
        visitor.change(lambda sitting: seating.opened(sitting, role))
    return visitor


def _visitor(
    id: str,
    request: Request,
    given: Bearer,
    wanted: Annotated[str | None, Query(alias="as", json_schema_extra=PROVISIONAL)] = None,
) -> Visitor:
    return admit(request.app.state.server, id, given.credentials if given else "", wanted)


def _caller(id: str, server: TheServer, given: Bearer) -> Visitor:
    return identify(server, id, given.credentials if given else "")


TheVisitor = Annotated[Visitor, Depends(_visitor)]
TheCaller = Annotated[Visitor, Depends(_caller)]
"""For a route that shows nothing of the seat's own."""
