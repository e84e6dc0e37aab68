"""The WebSocket, which sends a seat each change that it may see."""

import asyncio
from contextlib import suppress

import msgspec
from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct, field

from hexside.engine.errors import BadFile
from hexside.engine.events import shown, told_to
from hexside.engine.moment import Moment
from hexside.server.access import TheHost, seat_taken
from hexside.server.host import Host, NoSuchGame
from hexside.server.sitting import Sitting

router = APIRouter()

BAD_TOKEN = 4401
SECONDS_TO_SAY_HELLO = 10
MOST_BEHIND = 2000
"""A client that has more changes than this still to read skips to the later ones."""


class _Hello(Struct):
    token: str
    wanted: str | None = field(default=None, name="as")


class _Feed:
    """Turns each state of the game into what is news to one seat."""

    def __init__(self, seat: str) -> None:
        self._seat = seat
        self._sequence, self._told = -1, 0
        self._now: Moment | None = None
        self._view: object = None

    def news(self, sitting: Sitting) -> str | None:
        if sitting.sequence <= self._sequence:
            return None
        now, view = sitting.match.now, sitting.view(self._seat)
        shared = now.log.shared_with(self._now.log) if self._now else 0
        dropped = len(told_to(self._seat, self._now.log.since(shared))) if self._now else 0
        keep, events = self._told - dropped, shown(self._seat, now.log.since(shared))
        unseen = view == self._view and not events and not dropped
        self._sequence, self._now, self._view, self._told = sitting.sequence, now, view, keep + len(events)
        return None if unseen else msgspec.json.encode({"view": view, "keep": keep, "events": events}).decode()


@router.websocket("/games/{id}/live")
async def live(socket: WebSocket, id: str, host: TheHost) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            # The token comes as a message, since a URL would end up in logs.
            hello = await asyncio.wait_for(socket.receive_text(), SECONDS_TO_SAY_HELLO)
            seat = await run_in_threadpool(_seat, host, id, msgspec.json.decode(hello, type=_Hello))
        except (TimeoutError, KeyError, msgspec.DecodeError, HTTPException):
            seat = None
        if seat is None:
            await socket.close(BAD_TOKEN)
            return
        sending = asyncio.create_task(_send_news(socket, host, id, seat))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()


def _seat(host: Host, id: str, hello: _Hello) -> str | None:
    holder = host.store.seat_of(id, hello.token)
    return holder and seat_taken(host, id, holder, hello.wanted)


async def _send_news(socket: WebSocket, host: Host, id: str, seat: str) -> None:
    loop, feed = asyncio.get_running_loop(), _Feed(seat)
    changes: asyncio.Queue[Sitting] = asyncio.Queue()

    def note(sitting: Sitting) -> None:
        if changes.qsize() >= MOST_BEHIND:
            changes.get_nowait()
        changes.put_nowait(sitting)

    def listener(sitting: Sitting) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(note, sitting)

    with host.listening(id, listener), suppress(WebSocketDisconnect):
        try:
            sitting = await run_in_threadpool(host.get, id)
        except (NoSuchGame, BadFile):
            await socket.close(BAD_TOKEN)
            return
        while True:
            if message := await run_in_threadpool(feed.news, sitting):
                await socket.send_text(message)
            sitting = await changes.get()
