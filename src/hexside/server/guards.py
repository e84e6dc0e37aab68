"""What every request must pass: it comes from the server's own pages or a script, and is of a sane size and rate."""

import asyncio
import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexside.engine import save_files
from hexside.server.limits import MOST_BODY_BYTES, MOST_NESTING, SECONDS_FOR_A_BODY, Rates, TooOften, nesting

_UPLOADS = re.compile(
    r"/api/(?:games|packs)/import|/api/packs/[^/]+/[^/]+/(?:spreadsheet|module|scenarios/[^/]+|maps/[^/]+/picture)"
)
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?")
_NUMERIC = re.compile(r"(?:([0-9.]+)|\[([0-9a-f:]+)\])(:[0-9]+)?")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]


class Guards:
    def __init__(self, app: ASGIApp, address: str | None, rates: Rates) -> None:
        self.app, self.address, self.rates = app, address, rates

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        send = _with_headers(scope, send)
        try:
            self._check_origin(Headers(scope=scope))
            self.rates.by_address.spend(address_of(scope))
            if scope["type"] == "http":
                receive = _upload(scope, receive) if _UPLOADS.fullmatch(scope["path"]) else await _body(scope, receive)
        except HTTPException as error:
            refusal = JSONResponse({"detail": error.detail}, error.status_code)
        except TooOften as error:
            refusal = JSONResponse({"detail": str(error)}, 429, {"Retry-After": str(error.seconds)})
        else:
            # Every body is JSON. curl and urllib call it a form unless told, and the Origin check stands in for CORS.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            return await self.app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        return await refusal(scope, receive, send)

    def _check_origin(self, headers: Headers) -> None:
        """Another site can send a browser here, under its own name or ours. Neither is served."""
        host, origin, address = headers.get("host", "").lower(), headers.get("origin"), self.address
        if address is None and ("x-forwarded-for" in headers or "forwarded" in headers):
            raise HTTPException(403, "This server is for its own computer. Behind a proxy, start it with --url.")
        # No other site's name can be made to stand for a bare IP address.
        if not (_LOOPBACK.fullmatch(host) or (address and (address.endswith(f"://{host}") or _is_numeric(host)))):
            raise HTTPException(403, f"This server answers only to {address or 'localhost and 127.0.0.1'}.")
        own = address if address and address.endswith(f"://{host}") else f"http://{host}"
        if origin is not None and origin not in (own, address):
            raise HTTPException(403, "This server answers only its own pages.")


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def _is_numeric(host: str) -> bool:
    found = _NUMERIC.fullmatch(host)
    try:
        return bool(found and ipaddress.ip_address(found[1] or found[2]))
    except ValueError:
        return False


async def _body(scope: Scope, receive: Receive) -> Receive:
    """Read it all now, so that no parser sees one that is too large or too deep."""
    limited = _limited(scope, receive, MOST_BODY_BYTES, f"A request may hold {MOST_BODY_BYTES // 2**10} KiB at most.")
    body = b""
    message: Message = {"more_body": True}
    try:
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            while message.get("more_body"):
                message = await limited()
                body += message.get("body", b"")
    except TimeoutError:
        raise HTTPException(408, f"A request must arrive within {SECONDS_FOR_A_BODY} seconds.") from None
    if nesting(body) > MOST_NESTING:
        raise HTTPException(422, f"A request may be nested {MOST_NESTING} deep at most.")
    unread = [{**message, "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again


def _upload(scope: Scope, receive: Receive) -> Receive:
    """It is read only once its route has seen the host's key."""
    most = save_files.MOST_BYTES
    cause = save_files.TOO_LARGE if "/games/" in scope["path"] else f"an upload may be {most // 2**20} MiB at most"
    return _limited(scope, receive, most, f"Cannot open this file: {cause}.")


def _limited(scope: Scope, receive: Receive, most: int, refusal: str) -> Receive:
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


def _with_headers(scope: Scope, send: Send) -> Send:
    caching = b"no-store" if scope["path"].startswith(("/api/games", "/api/packs")) else b"no-cache"
    picture = scope["path"].startswith("/api/pictures/")

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            keep = b"private, max-age=31536000, immutable" if picture and message["status"] == 200 else caching
            message["headers"] = [*message.get("headers", ()), *_HEADERS, (b"cache-control", keep)]
        await send(message)

    return sending
