"""The WebSocket, which sends a seat each change that it may see."""

import asyncio
from contextlib import suppress

import msgspec
from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct, field
from starlette.types import Message

from hexside.engine.errors import BadFile
from hexside.engine.events import SPECTATOR
from hexside.server.access import TheServer, Visitor, admit
from hexside.server.company import Forbidden
from hexside.server.database import Unavailable
from hexside.server.feed import Feed
from hexside.server.host import Crowded, NoSuchGame
from hexside.server.limits import TooOften
from hexside.server.sitting import Sitting

router = APIRouter()

BAD_TOKEN = 4401
TRY_AGAIN = 1013
SECONDS_TO_SAY_HELLO = 10
SECONDS_TO_READ = 60
MOST_BYTES_BEHIND = 16 * 2**20
"""A client with more than this still to read is cut off, and starts afresh."""


class _Hello(Struct):
    token: str
    wanted: str | None = field(default=None, name="as")
    patches: bool = False


@router.websocket("/games/{id}/live")
async def live(socket: WebSocket, id: str, server: TheServer) -> None:
    await socket.accept()
    try:
        # The token comes as a message, since a URL would end up in logs.
        hello = await asyncio.wait_for(_hello(socket), SECONDS_TO_SAY_HELLO)
        visitor = await run_in_threadpool(admit, server, id, hello.token, hello.wanted)
        code = await _serve(socket, visitor, Feed(visitor.seat, hello.patches))
    except (msgspec.DecodeError, UnicodeError, RecursionError, HTTPException, Forbidden, NoSuchGame, BadFile):
        code = BAD_TOKEN
    except (TimeoutError, Unavailable, TooOften, Crowded):
        code = TRY_AGAIN
    except WebSocketDisconnect:
        code = None
    if code:
        with suppress(WebSocketDisconnect, TimeoutError):
            await _send(socket, {"type": "websocket.close", "code": code})


async def _hello(socket: WebSocket) -> _Hello:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return msgspec.json.decode(message.get("text") or message.get("bytes") or "", type=_Hello)


async def _send(socket: WebSocket, message: Message) -> None:
    """uvicorn waits for ever for a client that has stopped reading, even after its pings have gone unanswered."""
    try:
        async with asyncio.timeout(SECONDS_TO_READ):
            await socket.send(message)
    except RuntimeError as error:  # uvicorn has closed it, and not yet said so.
        raise WebSocketDisconnect from error


async def _serve(socket: WebSocket, visitor: Visitor, feed: Feed) -> int | None:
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
            await _send(socket, {"type": "websocket.send", "text": message})
        return None if isinstance(message, str) else message
    finally:
        host.stop_listening(id, listener)
        watching.cancel()
