"""Answers as JSON, and errors as `{"detail": cause}`."""

import msgspec
import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from hexside.server.host import NoSuchGame
from hexside.server.store import Overtaken


class Problem(BaseModel):
    detail: str


def reply(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def _refusal(status: int, cause: str) -> Response:
    return reply({"detail": cause.encode(errors="replace").decode()}, status)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(ValueError)
    def refused(_: Request, error: ValueError) -> Response:
        return _refusal(422, str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, fault['loc'][1:])) or 'body'}: {fault['msg']}" for fault in error.errors())
        return _refusal(422, "; ".join(faults))

    @app.exception_handler(NoSuchGame)
    def missing(_: Request, error: NoSuchGame) -> Response:
        return _refusal(404, "There is no such game.")

    @app.exception_handler(Overtaken)
    def stale(_: Request, error: Overtaken) -> Response:
        return _refusal(409, "The game has moved on since you looked. Nothing was played.")

    @app.exception_handler(sa.exc.DBAPIError)
    def unstored(_: Request, error: sa.exc.DBAPIError) -> Response:
        return _refusal(503, f"The database failed ({error.orig}). Nothing was changed; try again.")
