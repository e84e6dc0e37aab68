"""The WebSocket, which sends a seat each change that it may see."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct, field

from hexside.engine.errors import BadFile
from hexside.engine.events import SPECTATOR, shown, told_to
from hexside.engine.moment import Moment
from hexside.engine.views import Json
from hexside.server.access import TheServer, Visitor, admit
from hexside.server.company import Forbidden
from hexside.server.database import Unavailable
from hexside.server.host import Crowded, NoSuchGame
from hexside.server.limits import TooOften
from hexside.server.sitting import Sitting

router = APIRouter()

BAD_TOKEN = 4401
TRY_AGAIN = 1013
SECONDS_TO_SAY_HELLO = 10
MOST_BYTES_BEHIND = 16 * 2**20
"""A client with more than this still to read is cut off, and starts afresh."""


class _Hello(Struct):
    token: str
    wanted: str | None = field(default=None, name="as")
    patches: bool = False


class _Feed:
    """Turns each state of the game into what is news to one seat."""

    def __init__(self, seat: str, patches: bool) -> None:
        self._seat, self._patches = seat, patches
        self._told = self._heard = 0
        self._now: Moment | None = None
        self._view: Json = {}

    def news(self, sitting: Sitting) -> str | None:
        now, view, last = sitting.match.now, sitting.view(self._seat), self._view
        shared = now.log.shared_with(self._now.log) if self._now else 0
        dropped = len(told_to(self._seat, self._now.log.since(shared))) if self._now else 0
        keep, events = self._told - dropped, shown(self._seat, now.log.since(shared))
        talk = sitting.talk.since(self._heard)
        self._now, self._view, self._told, self._heard = now, view, keep + len(events), len(sitting.talk)
        changed = {key: value for key, value in view.items() if key not in last or last[key] != value}
        if not (changed or events or dropped or talk):
            return None
        whole = not self._patches or view.keys() != last.keys()
        seen = {"view": view} if whole else {"patch": _with_known_items_numbered(changed, last)}
        return msgspec.json.encode({**seen, "keep": keep, "events": events, "talk": talk}).decode()


def _with_known_items_numbered(changed: Json, last: Json) -> Json:
    """A campaign has hundreds of pieces, and an action changes a few. The rest go by their places in the last view."""
    for key in changed.keys() & {"pieces", "overlays"}:
        old: dict[str, tuple[int, Any]] = {item.id: (place, item) for place, item in enumerate(last[key])}
        changed[key] = [known[0] if (known := old.get(item.id)) and known[1] == item else item for item in changed[key]]
    return changed


@router.websocket("/games/{id}/live")
async def live(socket: WebSocket, id: str, server: TheServer) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            # The token comes as a message, since a URL would end up in logs.
            hello = msgspec.json.decode(
                await asyncio.wait_for(socket.receive_text(), SECONDS_TO_SAY_HELLO), type=_Hello
            )
            visitor = await run_in_threadpool(admit, server, id, hello.token, hello.wanted)
            code = await _serve(socket, visitor, _Feed(visitor.seat, hello.patches))
        except (KeyError, msgspec.DecodeError, RecursionError, HTTPException, Forbidden, NoSuchGame, BadFile):
            code = BAD_TOKEN
        except (TimeoutError, Unavailable, TooOften, Crowded):
            code = TRY_AGAIN
        if code:
            with suppress(RuntimeError):  # The client has just gone.
                await socket.close(code)


async def _serve(socket: WebSocket, visitor: Visitor, feed: _Feed) -> int | None:
    """Until the client leaves, or there is a code to close with."""
    loop, host, id = asyncio.get_running_loop(), visitor.server.host, visitor.sitting.id
    outbox: asyncio.Queue[str | int | None] = asyncio.Queue()
    behind = 0

    def post(message: str | int) -> None:
        nonlocal behind
        if isinstance(message, str):
            message, behind = (TRY_AGAIN, behind) if behind > MOST_BYTES_BEHIND else (message, behind + len(message))
        outbox.put_nowait(message)

    def listener(sitting: Sitting | None) -> None:
        message = feed.news(sitting) if sitting and visitor.key in sitting.company.roles else BAD_TOKEN
        if message:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(post, message)

    async def until_it_leaves() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        outbox.put_nowait(None)

    watching = asyncio.create_task(until_it_leaves())
    try:
        await run_in_threadpool(host.listen, id, listener, visitor.role == SPECTATOR)
        while isinstance(message := await outbox.get(), str) and not watching.done():
            behind -= len(message)
            await socket.send_text(message)
        return None if isinstance(message, str) else message
    finally:
        host.stop_listening(id, listener)
        watching.cancel()
