"""What can be played: scenarios, maps, rules and lessons. None of it is secret."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from fastapi import APIRouter, HTTPException, Response

from hexside.agents import AGENTS
from hexside.content import catalogue, lessons
from hexside.engine import flow, views
from hexside.engine.dice import Dice
from hexside.engine.events import SPECTATOR
from hexside.engine.scenario import settle_options
from hexside.engine.title import Setup, Title
from hexside.server.replies import reply

router = APIRouter(tags=["catalogue"])


def _setup(game: str, name: str) -> Setup:
    try:
        return catalogue.setup(f"{game}/{name}")
    except ValueError as error:
        raise HTTPException(404, str(error)) from error


def _title(game: str) -> Title[Any, Any]:
    try:
        return catalogue.title(game)
    except ValueError as error:
        raise HTTPException(404, str(error)) from error


@router.get("/catalogue")
def list_games() -> Response:
    agents = [{"id": name, "title": title} for name, (title, _) in AGENTS.items()]
    games = sorted(catalogue.titles(), key=lambda title: not any(each.playable for each in title.scenarios()))
    return reply({"agents": agents, "games": [_entry(title) for title in games]})


@cache
def _entry(title: Title[Any, Any]) -> views.Json:
    taught = {name: lessons.read_lesson(path) for name, path in lessons.lesson_files(title).items()}
    return msgspec.structs.asdict(title.heading) | {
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
def seats(game: str, name: str, options: dict[str, bool | int | str]) -> Response:
    """The seats that a game with these options would have."""
    setup = _setup(game, name)
    return reply(setup.title.seats(setup.scenario, settle_options(setup.scenario, options)))


@router.get("/scenarios/{game}/{name}/board")
def board(game: str, name: str, inset: str = "") -> Response:
    return reply(_setup(game, name).inset(inset).board.drawing())


@router.get("/scenarios/{game}/{name}/opening")
def opening(game: str, name: str) -> Response:
    return reply(views.table_view(flow.begin(_setup(game, name), Dice(seed=0, typed=True)), SPECTATOR) | {"roll": None})


@router.get("/scenarios/{game}/{name}/sight")
def sight(game: str, name: str, start: str, end: str, inset: str = "") -> Response:
    return reply(_setup(game, name).sightlines(inset).between(start, end))


@router.get("/scenarios/{game}/{name}/visible")
def visible(game: str, name: str, start: str, inset: str = "") -> Response:
    return reply(sorted(_setup(game, name).sightlines(inset).visible(start)))


@router.get("/rules/{game}")
def rules(game: str) -> Response:
    return reply(_title(game).reference)


@router.get("/lessons/{game}/{name}")
def lesson(game: str, name: str) -> Response:
    path = lessons.lesson_files(_title(game)).get(name)
    if path is None:
        raise HTTPException(404, f"{game} has no lesson {name!r}.")
    return Response(_staged(path), media_type="application/json")


@cache
def _staged(path: Path) -> bytes:
    return msgspec.json.encode(lessons.stage(path))
