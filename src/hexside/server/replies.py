"""Answers as JSON or as files, and errors as `{"detail": cause}`."""

import logging

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from hexside.packs.pack import slug
from hexside.server.company import Forbidden
from hexside.server.database import Full, Unavailable
from hexside.server.host import NoSuchGame, Stale
from hexside.server.limits import TooOften
from hexside.server.pack_store import NoSuchPack

_MEDIA = {
    "json": "application/json",
    "zip": "application/zip",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Problem(BaseModel):
    detail: str


def reply(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def download(data: bytes, name: str, format: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{slug(name)}.{format}"'}
    return Response(data, media_type=_MEDIA[format], headers=headers)


def _refusal(status: int, cause: str) -> Response:
    return reply({"detail": cause.encode(errors="replace").decode()}, status)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(ValueError)
    async def refused(_: Request, error: ValueError) -> Response:
        return _refusal(422, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, fault['loc'][1:])) or 'body'}: {fault['msg']}" for fault in error.errors())
        return _refusal(422, "; ".join(faults))

    @app.exception_handler(ClientDisconnect)
    async def cut_off(_: Request, error: ClientDisconnect) -> Response:
        return _refusal(400, "The request was cut off.")

    @app.exception_handler(Forbidden)
    async def forbidden(_: Request, error: Forbidden) -> Response:
        return _refusal(403, str(error))

    @app.exception_handler(NoSuchGame)
    async def missing(_: Request, error: NoSuchGame) -> Response:
        return _refusal(404, "There is no such game.")

    @app.exception_handler(NoSuchPack)
    async def not_installed(_: Request, error: NoSuchPack) -> Response:
        return _refusal(404, str(error))

    @app.exception_handler(Stale)
    async def stale(_: Request, error: Stale) -> Response:
        return _refusal(409, "The game has moved on since you looked. Nothing was played.")

    @app.exception_handler(TooOften)
    async def hurried(_: Request, error: TooOften) -> Response:
        refusal = _refusal(429, str(error))
        refusal.headers["Retry-After"] = str(error.seconds)
        return refusal

    @app.exception_handler(Unavailable)
    async def unstored(_: Request, error: Unavailable) -> Response:
        logging.getLogger("hexside").error("The database failed: %s", error)
        cause = "The server's disk is full" if isinstance(error, Full) else "The server cannot use its database"
        return _refusal(503, f"{cause}, so that was refused. Nothing earlier is lost; try again later.")
