"""What can be played: scenarios, maps, rules and lessons. None of it is secret."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from fastapi import APIRouter, HTTPException, Response

from hexside.agents import AGENTS
from hexside.content import catalogue, lessons
from hexside.content.file_title import FileTitle, scenario_path
from hexside.engine import flow, views
from hexside.engine.dice import Dice
from hexside.engine.events import SPECTATOR
from hexside.engine.scenario import settle_options
from hexside.engine.title import Content, Setup, Title
from hexside.packs.pack import Pack, content_of
from hexside.server.access import Server, TheServer
from hexside.server.replies import reply

router = APIRouter(tags=["catalogue"])


def _content(server: Server, game: str) -> tuple[str, Content]:
    """`GAME` is the game with the packs in use. `GAME@EDITION` is as a game in progress has it, and `GAME@` bare."""
    id, pinned, edition = game.partition("@")
    if not pinned:
        return id, content_of(server.packs.in_use(), id)
    content = server.host.store.content(edition) if edition.isalnum() else None
    if edition and content is None:
        raise HTTPException(404, "No game here is played with that edition.")
    return id, content or {}


def _setup(server: Server, game: str, name: str) -> Setup:
    try:
        id, content = _content(server, game)
        return catalogue.setup(f"{id}/{name}", None, content)
    except ValueError as error:
        raise HTTPException(404, str(error)) from error


def _title(server: Server, game: str) -> Title[Any, Any]:
    try:
        return catalogue.title(*_content(server, game))
    except ValueError as error:
        raise HTTPException(404, str(error)) from error


@router.get("/catalogue")
def list_games(server: TheServer) -> Response:
    agents = [{"id": name, "title": title} for name, (title, _) in AGENTS.items()]
    games = sorted(catalogue.titles(), key=lambda title: not any(each.playable for each in title.scenarios()))
    packs = server.packs.in_use()
    return reply({"agents": agents, "games": [_with_packs(title, packs) for title in games]})


def _with_packs(title: Title[Any, Any], packs: Sequence[Pack]) -> views.Json:
    id = title.heading.id
    used = [pack for pack in packs if content_of([pack], id)]
    try:
        entry = _entry(catalogue.title(id, content_of(used, id)))
    except Exception as error:  # Packs that were sound one by one, or under an older Hexside, must not close the lobby.
        logging.getLogger("hexside").warning("The packs in use do not fit %s: %s", title.heading.title, error)
        entry = _entry(title)

    def brings(scenario: str) -> str | None:
        path = scenario_path(scenario.partition("/")[2])
        return next((pack.about.title for pack in reversed(used) if path in content_of([pack], id)), None)

    scenarios = [scenario | {"pack": brings(scenario["id"])} for scenario in entry["scenarios"]]
    editable = isinstance(title, FileTitle) and title.drafting() is not None
    return entry | {"scenarios": scenarios, "packs": [pack.about.title for pack in used], "editable": editable}


@lru_cache(32)
def _entry(title: Title[Any, Any]) -> views.Json:
    taught = {name: lessons.read_lesson(path) for name, path in lessons.lesson_files(title).items()}
    return msgspec.structs.asdict(title.heading) | {
        "secrets": title.has_secrets,
        "lessons": [
            {"id": f"{title.heading.id}/{name}", "title": lesson.title, "summary": lesson.summary}
            for name, lesson in taught.items()
        ],
        "scenarios": [
            msgspec.structs.asdict(scenario) | {"seats": title.seats(scenario, settle_options(scenario, {}))}
            for scenario in title.scenarios()
        ],
    }


@router.post("/scenarios/{game}/{name}/seats")
def seats(game: str, name: str, options: dict[str, bool | int | str], server: TheServer) -> Response:
    """The seats that a game with these options would have."""
    setup = _setup(server, game, name)
    return reply(setup.title.seats(setup.scenario, settle_options(setup.scenario, options)))


@router.get("/scenarios/{game}/{name}/briefing")
def briefing(game: str, name: str, server: TheServer) -> Response:
    scenario = _setup(server, game, name).scenario
    return reply({"title": scenario.title, "briefing": scenario.briefing})


@router.get("/scenarios/{game}/{name}/board")
def board(game: str, name: str, server: TheServer, inset: str = "") -> Response:
    return reply(_setup(server, game, name).inset(inset).board.drawing())


@router.get("/scenarios/{game}/{name}/opening")
def opening(game: str, name: str, server: TheServer) -> Response:
    return reply(
        views.table_view(flow.begin(_setup(server, game, name), Dice(seed=0, typed=True)), SPECTATOR) | {"roll": None}
    )


@router.get("/scenarios/{game}/{name}/sight")
def sight(game: str, name: str, start: str, end: str, server: TheServer, inset: str = "") -> Response:
    return reply(_setup(server, game, name).sightlines(inset).between(start, end))


@router.get("/scenarios/{game}/{name}/visible")
def visible(game: str, name: str, start: str, server: TheServer, inset: str = "") -> Response:
    return reply(sorted(_setup(server, game, name).sightlines(inset).visible(start)))


@router.get("/rules/{game}")
def rules(game: str, server: TheServer) -> Response:
    return reply(_title(server, game).reference)


@router.get("/lessons/{game}/{name}")
def lesson(game: str, name: str, server: TheServer) -> Response:
    path = lessons.lesson_files(_title(server, game)).get(name)
    if path is None:
        raise HTTPException(404, f"{game} has no lesson {name!r}.")
    return Response(_staged(path), media_type="application/json")


@cache
def _staged(path: Path) -> bytes:
    return msgspec.json.encode(lessons.stage(path))
