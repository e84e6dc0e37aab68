"""A process that chooses the computer's actions. It reads each game from the database, and never writes."""

import logging
import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from hexside.agents import agent
from hexside.engine.game import Agent, Game
from hexside.server.database import Database, Unavailable
from hexside.server.sitting import Sitting
from hexside.server.store import Store

GAMES_IN_MEMORY = 32
SECONDS_TO_THINK = 600
NICENESS = 2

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
        try:
            pipe = self.start()
            pipe.send((id, seat, at))
            if not pipe.poll(SECONDS_TO_THINK):
                raise TimeoutError(f"it thought for over {SECONDS_TO_THINK} seconds")
            answer: str | Exception | None = pipe.recv()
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


class _Mind:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._games: dict[str, tuple[Sitting, dict[tuple[str, str], Agent]]] = {}
        """With each game, its players, by seat and name. The one used longest ago comes first."""

    def answer(self, id: str, seat: str, at: int) -> str | Exception | None:
        try:
            return self._choose(id, seat, at)
        except Unavailable as error:
            return Unavailable(str(error))
        except Exception as error:
            log.exception("The computer failed in game %s", id)
            return Failed(type(error).__name__)

    def _choose(self, id: str, seat: str, at: int) -> str | None:
        known, players = self._games.pop(id, (None, {}))
        sitting = self._store.load(id, known)
        if sitting is None:
            return None
        self._games[id] = sitting, players
        if len(self._games) > GAMES_IN_MEMORY:
            del self._games[next(iter(self._games))]
        if sitting.at[seat] != at or sitting.computer_to_play != seat:
            return None
        name = sitting.player(seat)
        if (seat, name) not in players:
            players[seat, name] = agent(name)
        return str(players[seat, name].choose(Game(sitting.match), seat))
