"""A process that chooses the computer's actions, or gives hints. It only reads the database."""

import logging
import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Literal

from msgspec import Struct, field

from hexside.agents import agent
from hexside.agents.advice import Advice, advise
from hexside.agents.budget import Budget
from hexside.agents.veteran import Veteran
from hexside.engine.dice import fresh_seed
from hexside.engine.game import Agent, Game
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
    """The server's end. The process starts when it is first wanted, and again if it dies."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._running: tuple[BaseProcess, Connection] | None = None

    def start(self) -> Connection:
        if self._running is None or not self._running[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(self._url, theirs), name="thinker", daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def choose(self, id: str, seat: str, at: int) -> str | None:
        """None if the seat is no longer asked that question."""
        action: str | None = self._ask(SECONDS_TO_THINK, "choose", id, seat, at)
        return action

    def advise(self, id: str, seat: str, at: int) -> Advice | None:
        advice: Advice | None = self._ask(SECONDS_FOR_A_HINT, "advise", id, seat, at)
        return advice

    def _ask(self, seconds: int, *request: object) -> Any:
        try:
            pipe = self.start()
            pipe.send(request)
            if not pipe.poll(seconds):
                raise TimeoutError(f"it thought for over {seconds} seconds")
            answer = pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise Failed(str(error) or "its process ended") from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()


def _serve(url: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    mind = _Mind(Store(Database(url)))
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(mind.answer(*pipe.recv()))


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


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

    def answer(self, errand: Errand, id: str, seat: str, at: int) -> str | Advice | Exception | None:
        try:
            known = self._recall(id)
            if known is None or known.sitting.at[seat] != at:
                return None
            return advise(known.adviser, known.sitting.match, seat) if errand == "advise" else _choose(known, seat)
        except Unavailable as error:
            return Unavailable(str(error))
        except Exception as error:
            log.exception("The computer failed in game %s", id)
            return Failed(type(error).__name__)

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
