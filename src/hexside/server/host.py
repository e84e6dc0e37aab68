"""The games in play: each change is stored, and only then announced."""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import structs

from hexside.engine.errors import BadFile
from hexside.server.sitting import Sitting
from hexside.server.store import Overtaken, Store

GAMES_IN_MEMORY = 256
MOST_LISTENERS = 200
KEPT_FOR_PLAYERS = 50
MOST_TRIES = 8
GAME_ID = re.compile(r"[0-9a-f]{1,32}")

Listener = Callable[[Sitting | None], None]
"""Called in the thread that made the change, and in order. None says that the game is gone."""

log = logging.getLogger("hexside")


class NoSuchGame(LookupError):
    pass


class Stale(Exception):
    """The question that was answered is no longer the one being asked."""


class Crowded(Exception):
    pass


class _Room:
    """What the server keeps about one game while it is in use."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.sitting: Sitting | None = None
        self.listeners: list[Listener] = []
        self.visitors = 0
        """The threads that have it in hand. It must not be forgotten while one is about to listen in it."""


class Host:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.changed: Callable[[Sitting], None] = lambda sitting: None
        """Told of every game that this process changes or reads afresh."""
        self._rooms: dict[str, _Room] = {}
        """The one used longest ago comes first."""
        self._lock = threading.Lock()

    def create(self, sitting: Sitting) -> None:
        self.store.create(sitting)
        with self._room(sitting.id) as room, room.lock:
            self._announce(room, sitting)

    def delete(self, id: str) -> None:
        self.store.delete(id)
        self.refresh(id)

    def get(self, id: str) -> Sitting:
        """As the database has it now, whichever process last changed it."""
        sequence = self.store.sequence(id) if GAME_ID.fullmatch(id) else None
        if sequence is None:
            raise NoSuchGame(id)
        with self._room(id) as room:
            cached = room.sitting
            return cached if cached and cached.sequence == sequence else self._read(room, id)

    def change(self, id: str, how: Callable[[Sitting], Sitting], actor: str | None = None) -> Sitting:
        """If `how` raises, or the database refuses, nothing has changed. If another process is first, it runs again."""
        with self._room(id) as room, room.lock:
            before = room.sitting or self._read(room, id)
            for _ in range(MOST_TRIES):
                after = how(before)
                if after is before:
                    return before
                after = structs.replace(after, sequence=before.sequence + 1, original=None)
                try:
                    self.store.commit(before, after, actor)
                except Overtaken:
                    before = self._read(room, id)
                else:
                    self._announce(room, after)
                    return after
        raise Stale

    def listen(self, id: str, listener: Listener, watching: bool) -> None:
        """It is called at once, with the game as it stands."""
        with self._room(id) as room, room.lock:
            if len(room.listeners) >= MOST_LISTENERS - KEPT_FOR_PLAYERS * watching:
                raise Crowded
            listener(self._read(room, id))
            room.listeners.append(listener)

    def stop_listening(self, id: str, listener: Listener) -> None:
        with self._lock:
            room = self._rooms.get(id)
        if room and listener in room.listeners:
            room.listeners.remove(listener)

    def refresh(self, id: str) -> None:
        """Another process has changed the game. Anyone who is listening here is told."""
        with self._lock:
            room = self._rooms.get(id)
        if room and room.listeners:
            try:
                self._read(room, id)
            except (NoSuchGame, BadFile):
                for listener in list(room.listeners):
                    listener(None)

    def refresh_all(self) -> None:
        """For changes of which no word came."""
        with self._lock:
            heard = {id: room.sitting.sequence for id, room in self._rooms.items() if room.listeners and room.sitting}
        stored = self.store.sequences(heard) if heard else {}
        for id, sequence in heard.items():
            if stored.get(id) != sequence:
                self.refresh(id)

    def _read(self, room: _Room, id: str) -> Sitting:
        with room.lock:
            sitting = self.store.load(id, room.sitting)
            if sitting is None:
                raise NoSuchGame(id)
            if sitting is not room.sitting:
                self._announce(room, sitting)
            return sitting

    @contextmanager
    def _room(self, id: str) -> Iterator[_Room]:
        with self._lock:
            room = self._rooms[id] = self._rooms.pop(id) if id in self._rooms else _Room()
            room.visitors += 1
            if (too_many := len(self._rooms) - GAMES_IN_MEMORY) > 0:
                for key in [key for key, old in self._rooms.items() if not (old.listeners or old.visitors)][:too_many]:
                    del self._rooms[key]
        try:
            yield room
        finally:
            with self._lock:
                room.visitors -= 1

    def _announce(self, room: _Room, sitting: Sitting) -> None:
        room.sitting = sitting
        self.changed(sitting)
        for listener in list(room.listeners):
            try:
                listener(sitting)
            except Exception:
                log.exception("Game %s has changed, and a player could not be told", sitting.id)
