"""The installed games, found through the `hexside.games` entry points and loaded only when wanted."""

import logging
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from hexside.engine.scenario import Choice, Scenario, settle_options
from hexside.engine.title import Catalogue, Setup, Title


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="hexside.games"), key=lambda point: point.name)}


@cache
def title(game: str) -> Title[Any, Any]:
    if game not in _entry_points():
        raise ValueError(_unknown("game", game, _entry_points()))
    found: Title[Any, Any] = _entry_points()[game].load()()
    return found


def titles() -> list[Title[Any, Any]]:
    """A game that fails to load is reported and left out, so that it cannot take the others down."""
    loaded = []
    for game in _entry_points():
        try:
            title(game).scenarios()
        except Exception as error:
            logging.getLogger("hexside").warning("The game %s could not be loaded: %s", game, error)
        else:
            loaded.append(title(game))
    return sorted(loaded, key=lambda each: each.heading.order)


def scenarios() -> list[Scenario]:
    """Every installed scenario."""
    return [scenario for game in titles() for scenario in game.scenarios()]


@cache
def _scenario(id: str) -> tuple[Title[Any, Any], Scenario]:
    game = id.partition("/")[0]
    for scenario in title(game).scenarios() if game in _entry_points() else ():
        if scenario.id == id:
            return title(game), scenario
    raise ValueError(_unknown("scenario", id, [scenario.id for scenario in scenarios()]))


def setup(scenario: str, options: Mapping[str, object] | None = None) -> Setup:
    return _setup(scenario, tuple(settle_options(_scenario(scenario)[1], options or {}).items()))


@cache
def _setup(id: str, options: tuple[tuple[str, Choice], ...]) -> Setup:
    return set_up(*_scenario(id), dict(options), INSTALLED)


def set_up(game: Title[Any, Any], scenario: Scenario, options: dict[str, Choice], source: Catalogue) -> Setup:
    seats = {seat.id: seat for seat in game.seats(scenario, options)}
    return Setup(game, scenario, options, seats, game.board_of(scenario), game.setting(scenario, options), source)


class _Installed:
    title = staticmethod(title)
    setup = staticmethod(setup)


INSTALLED: Catalogue = _Installed()


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    known = list(known)
    typed = name[:80].lower()
    near = [id for id in known if id.endswith(f"/{typed}")] or get_close_matches(typed, known, n=1)
    advice = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(known)}."
    return f"There is no {kind} {name[:80]!r}. {advice}"
