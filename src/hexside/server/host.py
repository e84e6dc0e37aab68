"""The games in play: each change is stored, then announced, and then the computer is woken."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import sqlalchemy as sa
from msgspec import structs

from hexside.agents import agent
from hexside.engine import referee
from hexside.engine.events import UMPIRE
from hexside.engine.game import Agent, Game
from hexside.engine.moment import Match, Notice
from hexside.server.sitting import Sitting, seat_players
from hexside.server.store import Overtaken, Store

GAMES_IN_MEMORY = 256
SECONDS_BEFORE_RETRY = 2.0
STUCK = Notice("A fault in Hexside stops the computer from moving. Give its seat to a person to go on.")

Listener = Callable[[Sitting], None]
log = logging.getLogger("hexside")


class NoSuchGame(LookupError):
    pass


class _Room:
    """What the server keeps about one game while it is in use."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.sitting: Sitting | None = None
        self.listeners: list[Listener] = []
        self.agents: dict[tuple[str, str], Agent] = {}
        self.thinking = False


class Host:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._rooms: dict[str, _Room] = {}
        """The one used longest ago comes first."""
        self._lock = threading.Lock()
        self._thinker = ThreadPoolExecutor(1, "computer")

    def start(self) -> None:
        """Take up the games in which the computer was to play when the server stopped."""
        for id in self.store.waiting_for_the_computer():
            self._later(self._wake, id)

    def stop(self) -> None:
        self._thinker.shutdown(cancel_futures=True)
        self.store.close()

    def create(
        self, match: Match, players: dict[str, str], local: bool, umpire: bool = False
    ) -> tuple[str, dict[str, str]]:
        seated = seat_players(match.setup, players)
        at = dict.fromkeys([*seated, UMPIRE] if umpire else seated, 0)
        sitting = Sitting(id=secrets.token_hex(6), match=match, players=seated, local=local, at=at)
        tokens = self.store.create(sitting)
        room = self._room(sitting.id)
        with room.lock:
            self._announce(room, sitting)
        return sitting.id, tokens

    def get(self, id: str) -> Sitting:
        """As the database has it now, whichever process last changed it."""
        sequence = self.store.sequence(id)
        if sequence is None:
            raise NoSuchGame(id)
        room = self._room(id)
        with room.lock:
            if room.sitting is None or room.sitting.sequence < sequence:
                loaded = self.store.load(id)
                if loaded is None:
                    raise NoSuchGame(id)
                self._announce(room, loaded)
                return loaded
            return room.sitting

    def change(self, id: str, how: Callable[[Sitting], Sitting]) -> Sitting:
        """If `how` raises, or the database refuses, nothing has changed."""
        room = self._room(id)
        with room.lock:
            before = self.get(id)
            after = structs.replace(how(before), original=None)
            self.store.commit(before, after)
            self._announce(room, after)
            return after

    @contextmanager
    def listening(self, id: str, listener: Listener) -> Iterator[None]:
        """Call the listener, from any thread, after each change."""
        room = self._room(id)
        room.listeners.append(listener)
        try:
            yield
        finally:
            room.listeners.remove(listener)

    def _room(self, id: str) -> _Room:
        with self._lock:
            room = self._rooms.pop(id) if id in self._rooms else _Room()
            self._rooms[id] = room
            if len(self._rooms) > GAMES_IN_MEMORY:
                idle = next(key for key, old in self._rooms.items() if key == id or not (old.listeners or old.thinking))
                if idle != id:
                    del self._rooms[idle]
            return room

    def _announce(self, room: _Room, sitting: Sitting) -> None:
        room.sitting = sitting
        for listener in list(room.listeners):
            listener(sitting)
        if sitting.computer_to_play and not room.thinking:
            room.thinking = True
            self._later(self._think, sitting.id)

    def _later(self, job: Callable[[str], None], id: str) -> None:
        with suppress(RuntimeError):  # The server is stopping; `start` will find the game again.
            self._thinker.submit(job, id)

    def _wake(self, id: str) -> None:
        try:
            self.get(id)
        except Exception:
            log.exception("Game %s could not be taken up", id)

    def _think(self, id: str) -> None:
        """Make one action and queue again, so that games take turns. The game is not locked while it thinks."""
        room = self._room(id)
        try:
            seen = self.get(id)
            if seat := seen.computer_to_play:
                match = self._move(room, seen, seat)
                self.change(id, lambda sitting: _unless_overtaken(sitting, seen).after(match, seat))
        except Overtaken:
            pass
        except sa.exc.DBAPIError as error:
            log.warning("The computer's move in game %s could not be stored, and will be tried again: %s", id, error)
            retry = threading.Timer(SECONDS_BEFORE_RETRY, self._later, (self._think, id))
            retry.daemon = True
            retry.start()
            return
        except Exception as error:
            if not isinstance(error, NoSuchGame):
                log.exception("The computer cannot play in game %s", id)
                with suppress(Exception):
                    self.change(id, lambda sitting: sitting.noting(STUCK))
            room.thinking = False
            return
        with room.lock:
            room.thinking = bool(room.sitting and room.sitting.computer_to_play)
            if room.thinking:
                self._later(self._think, id)

    def _move(self, room: _Room, sitting: Sitting, seat: str) -> Match:
        name, game = sitting.player(seat), Game(sitting.match)
        if (seat, name) not in room.agents:
            room.agents[seat, name] = agent(name)
        try:
            return referee.play(sitting.match, seat, room.agents[seat, name].choose(game, seat))
        except Exception:
            # A weak move is better than a game that can never go on.
            log.exception("%s failed in game %s, and moves at random this once", name, sitting.id)
            return referee.play(sitting.match, seat, agent("random").choose(game, seat))


def _unless_overtaken(sitting: Sitting, seen: Sitting) -> Sitting:
    if sitting.sequence != seen.sequence:
        raise Overtaken
    return sitting
