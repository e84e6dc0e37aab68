"""What every request must pass: it comes from this computer's own pages or a script, and is of a sane size."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexside.engine import save_files

MOST_BODY_BYTES = 64 * 2**10
IMPORT_PATH = "/api/games/import"

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_POLICY = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif refusal := _stranger(Headers(scope=scope)):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await JSONResponse({"detail": refusal}, 403)(scope, receive, send)
        else:
            # Every body is JSON. curl and urllib call it a form unless told, and the Origin check stands in for CORS.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            await self.app(scope, _limited(scope, receive), _with_headers(send))


def _stranger(headers: Headers) -> str | None:
    """Another site can send a browser here, under its own name or ours. Neither is served."""
    host, origin = headers.get("host", ""), headers.get("origin")
    if not _LOOPBACK.fullmatch(host):
        return "This server answers only to localhost and 127.0.0.1."
    if origin is not None and origin != f"http://{host}":
        return "This server answers only its own pages."
    return None


def _limited(scope: Scope, receive: Receive) -> Receive:
    if scope["path"] == IMPORT_PATH:
        most, refusal = save_files.MOST_BYTES, f"Cannot open this file: {save_files.TOO_LARGE}."
    else:
        most, refusal = MOST_BODY_BYTES, f"A request may hold {MOST_BODY_BYTES // 2**10} KiB at most."
    declared = Headers(scope=scope).get("content-length", "")
    received = 0

    async def limited() -> Message:
        nonlocal received
        if declared.isdecimal() and int(declared) > most:
            raise HTTPException(413, refusal)
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise HTTPException(413, refusal)
        return message

    return limited


def _with_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await send(message)

    return sending
