"""A process that chooses the computer's actions, or gives hints. It only reads the database."""

import logging
from functools import cache, partial
from typing import Any, Literal

from msgspec import Struct, field

from hexside.agents import agent
from hexside.agents.advice import Advice, advise
from hexside.agents.budget import Budget
from hexside.agents.veteran import Veteran
from hexside.engine.dice import fresh_seed
from hexside.engine.game import Agent, Game
from hexside.lab.workers import Worker
from hexside.server.database import Database, Unavailable
from hexside.server.sitting import Sitting
from hexside.server.store import Store

GAMES_IN_MEMORY = 32
SECONDS_A_PLAN = 2
SECONDS_TO_THINK, SECONDS_FOR_A_HINT = 600, 60
NICENESS = 2

Errand = Literal["choose", "advise"]

log = logging.getLogger("hexside")


class Failed(Exception):
    """The player raised an error, took too long, or took its process with it."""


class Thinker:
    """The server's end."""

    def __init__(self, url: str) -> None:
        self._worker = Worker(partial(_answer, url), NICENESS)

    def choose(self, id: str, seat: str, at: int) -> str | None:
        """None if the seat is no longer asked that question."""
        action: str | None = self._ask(SECONDS_TO_THINK, "choose", id, seat, at)
        return action

    def advise(self, id: str, seat: str, at: int) -> Advice | None:
        advice: Advice | None = self._ask(SECONDS_FOR_A_HINT, "advise", id, seat, at)
        return advice

    def _ask(self, seconds: int, *request: object) -> Any:
        try:
            return self._worker.ask(*request, seconds=seconds)
        except Unavailable:
            raise
        except OSError as error:
            raise Failed(str(error)) from error

    def stop(self) -> None:
        self._worker.stop()


def _answer(url: str, errand: Errand, id: str, seat: str, at: int) -> str | Advice | None:
    try:
        return _mind(url).answer(errand, id, seat, at)
    except Unavailable:
        raise
    except Exception as error:
        log.exception("The computer failed in game %s", id)
        raise Failed(type(error).__name__) from None


@cache
def _mind(url: str) -> "_Mind":
    return _Mind(Store(Database(url)))


class _Known(Struct):
    sitting: Sitting
    players: dict[tuple[str, str], Agent] = field(default_factory=dict)
    """By seat and name."""
    adviser: Veteran = field(default_factory=lambda: Veteran(fresh_seed(), Budget(seconds=SECONDS_A_PLAN)))


class _Mind:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._games: dict[str, _Known] = {}
        """The one used longest ago comes first."""

    def answer(self, errand: Errand, id: str, seat: str, at: int) -> str | Advice | None:
        known = self._recall(id)
        if known is None or known.sitting.at[seat] != at:
            return None
        return advise(known.adviser, known.sitting.match, seat) if errand == "advise" else _choose(known, seat)

    def _recall(self, id: str) -> _Known | None:
        known = self._games.pop(id, None)
        sitting = self._store.load(id, known.sitting if known else None)
        if sitting is None:
            return None
        known = self._games[id] = known or _Known(sitting)
        known.sitting = sitting
        if len(self._games) > GAMES_IN_MEMORY:
            del self._games[next(iter(self._games))]
        return known


def _choose(known: _Known, seat: str) -> str | None:
    if known.sitting.computer_to_play != seat:
        return None
    name = known.sitting.player(seat)
    if (seat, name) not in known.players:
        known.players[seat, name] = agent(name, seconds=SECONDS_A_PLAN)
    return str(known.players[seat, name].choose(Game(known.sitting.match), seat))
