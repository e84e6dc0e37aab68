"""The installed games, found through the `hexside.games` entry points and loaded only when wanted."""

import logging
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import msgspec
from msgspec import structs

from hexside.content.file_title import FileTitle, scenario_path
from hexside.content.files import Flaw
from hexside.engine.scenario import Choice, Scenario, settle_options
from hexside.engine.title import Catalogue, Content, Setup, Title

_Files = tuple[tuple[str, str], ...]


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="hexside.games"), key=lambda point: point.name)}


def title(game: str, content: Content | None = None) -> Title[Any, Any]:
    return _revised(game, tuple(content.items())) if content else _installed(game)


@lru_cache(32)
def _revised(game: str, files: _Files) -> Title[Any, Any]:
    return _installed(game).revised(dict(files))


def file_title(game: str, content: Content | None = None) -> FileTitle[Any, Any]:
    found = title(game, content)
    if not isinstance(found, FileTitle):
        raise ValueError(f"{found.heading.title} takes no packs")
    return found


@cache
def _installed(game: str) -> Title[Any, Any]:
    if game not in _entry_points():
        raise ValueError(_unknown("game", game, _entry_points()))
    found: Title[Any, Any] = _entry_points()[game].load()()
    if found.heading.id != game:
        raise ValueError(
            f"The entry point {game!r} has a game whose id is {found.heading.id!r}. They must be the same."
        )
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


def _scenario(id: str, content: Content | None = None) -> tuple[Title[Any, Any], Scenario]:
    game = id.partition("/")[0]
    own = title(game, content).scenarios() if game in _entry_points() else ()
    for scenario in own:
        if scenario.id == id:
            return title(game, content), scenario
    raise ValueError(_unknown("scenario", id, dict.fromkeys(scenario.id for scenario in (*scenarios(), *own))))


def setup(scenario: str, options: Mapping[str, object] | None = None, content: Content | None = None) -> Setup:
    """Of the content, it keeps only what the scenario needs."""
    game, _, name = scenario.partition("/")
    needed = title(game, content).needs(name) if content else {}
    settled = tuple(settle_options(_scenario(scenario, needed)[1], options or {}).items())
    return _revised_setup(scenario, settled, tuple(needed.items())) if needed else _setup(scenario, settled)


@lru_cache(64)
def _revised_setup(id: str, options: tuple[tuple[str, Choice], ...], files: _Files) -> Setup:
    content = dict(files)
    try:
        built = set_up(*_scenario(id, content), dict(options), INSTALLED)
    except Exception as error:  # A game's code, given a stranger's data, can fail in any way at all.
        raise blamed(id, content, error) from error
    return structs.replace(built, content=content, edition=sha256(msgspec.json.encode(files)).hexdigest()[:32])


def blamed(id: str, content: Content, error: Exception) -> Flaw:
    """Why a scenario could not be set up, as a flaw of the likeliest of a pack's files."""
    if isinstance(error, Flaw):
        return error
    game, _, name = id.partition("/")
    if isinstance(error, ValueError):
        cause = str(error)
    elif isinstance(error, KeyError):
        cause = f"the game knows no {error}"
    else:
        cause = f"the rules cannot be played with it ({type(error).__name__}: {error})"
    own = scenario_path(name) in content
    path = scenario_path(name) if own else max(content, key=lambda path: (path.endswith(".toml"), path))
    document = file_title(game, content).document(path)
    return document.flaw(cause if own else f"in {id}, {cause}", getattr(error, "keys", ()))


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
