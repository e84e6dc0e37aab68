"""The web application."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

import anyio.to_thread
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from hexside.server import (
    catalogue_routes,
    chart_routes,
    company_routes,
    editor_routes,
    live,
    lobby_routes,
    pack_routes,
    play_routes,
    server_routes,
    stability,
)
from hexside.server.access import Server
from hexside.server.database import Database
from hexside.server.guards import Guards
from hexside.server.hints import Adviser
from hexside.server.host import Host
from hexside.server.limits import Rates
from hexside.server.pack_store import PackStore
from hexside.server.replies import Problem, explain_errors
from hexside.server.rounds import Rounds
from hexside.server.settings import Settings
from hexside.server.store import Store

WEB = Path(__file__).parents[1] / "web"
THREADS = 6
"""For requests. More would only fight over the interpreter, while one of them holds the database's lock."""


def create_app(settings: Settings) -> FastAPI:
    database = Database(settings.db).migrate()
    host = Host(Store(database, settings.notice_delay if settings.channels or settings.contacts else None))
    server = Server(settings, host, Rates(), Adviser(settings.db), PackStore(database))
    rounds = Rounds(host, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = THREADS
        rounds.start()
        yield
        rounds.stop()
        server.adviser.stop()
        database.close()

    # FastAPI's documentation pages load scripts from elsewhere, which the content security policy forbids.
    app = FastAPI(
        title="Hexside",
        version=version("hexside"),
        description=stability.DESCRIPTION,
        lifespan=lifespan,
        openapi_url=None,
    )
    app.state.server = server
    app.add_middleware(Guards, address=settings.address, rates=server.rates)
    explain_errors(app)
    for routes in (
        play_routes,
        lobby_routes,
        company_routes,
        catalogue_routes,
        pack_routes,
        chart_routes,
        editor_routes,
        server_routes,
        live,
    ):
        app.include_router(
            routes.router, prefix="/api", responses={"4XX": {"model": Problem, "description": "Refused"}}
        )

    # Windows' registry may call scripts plain text, and a browser then refuses them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=WEB))

    @app.get("/", include_in_schema=False)
    def lobby() -> FileResponse:
        return FileResponse(WEB / "index.html")

    @app.get("/api/openapi.json", include_in_schema=False)
    @app.get("/openapi.json", include_in_schema=False)  # Where tools look by default.
    def openapi() -> dict[str, object]:
        return stability.marked(app.openapi())

    return app
