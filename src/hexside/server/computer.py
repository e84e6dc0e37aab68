"""The computer's seats. Other processes think; the actions that they choose are stored like anyone's."""

import logging
import queue
import threading
from collections import Counter
from contextlib import suppress

from hexside.agents import agent
from hexside.engine import referee
from hexside.engine.errors import IllegalAction
from hexside.engine.game import Game
from hexside.engine.moment import Notice
from hexside.lab.workers import cores
from hexside.server import leases
from hexside.server.database import Unavailable
from hexside.server.host import Host, NoSuchGame, Stale
from hexside.server.sitting import PERSON, Sitting
from hexside.server.thinker import Failed, Thinker

THINKERS = min(4, max(2, cores() - 1))
LEASE_SECONDS = 8
STUCK = Notice("A fault in Hexside stops the computer from moving. Give its seat to a person to go on.")

log = logging.getLogger("hexside")


class Computer:
    def __init__(self, host: Host, url: str) -> None:
        self._host, self._database = host, host.store.database
        self._thinkers = [Thinker(url) for _ in range(THINKERS)]
        self._queues: list[queue.SimpleQueue[str | None]] = [queue.SimpleQueue() for _ in range(THINKERS)]
        self._threads = [threading.Thread(target=self._work, args=(n,), daemon=True) for n in range(THINKERS)]
        self._lock = threading.Lock()
        self._busy: dict[str, int] = {}
        """For each game that is queued or being thought about, by which thinker."""
        self._leased: set[str] = set()
        self._stuck: set[str] = set()
        self._stopping = False

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping = True
        for waiting, thinker in zip(self._queues, self._thinkers, strict=True):
            waiting.put(None)
            thinker.stop()
        for thread, thinker in zip(self._threads, self._thinkers, strict=True):
            thread.join(2)
            thinker.stop()

    def notice(self, sitting: Sitting) -> None:
        if STUCK not in sitting.match.notices or not sitting.computer_to_play:
            self._stuck.discard(sitting.id)
        if sitting.computer_to_play:
            self._wake(sitting.id)

    def look_around(self) -> None:
        """Keep this process's leases, and take up any game that waits: after a restart, or another process's death."""
        if leased := self._leased.copy():
            leases.take(self._database, leased, LEASE_SECONDS)
        for id in leases.unattended(self._database):
            self._wake(id)

    def _wake(self, id: str, last: int = 0) -> None:
        """A game stays with the thinker that knows it, unless another has less to do."""
        with self._lock:
            if id not in self._busy and id not in self._stuck:
                load = Counter(self._busy.values())
                self._busy[id] = min(range(THINKERS), key=lambda n: (load[n], n != last))
                self._queues[self._busy[id]].put(id)

    def _work(self, number: int) -> None:
        """One action at a time, so that games take turns."""
        while (id := self._queues[number].get()) and not self._stopping:
            moved = self._try(id, self._thinkers[number])
            with self._lock:
                del self._busy[id]
            # Only now, or a change that came while the game was still marked as busy would be missed.
            with suppress(NoSuchGame, Unavailable, ValueError):
                if moved and self._host.get(id).computer_to_play:
                    self._wake(id, number)
                    continue
            if id in self._leased:
                self._leased.discard(id)
                with suppress(Unavailable):
                    leases.take(self._database, [id], 0)

    def _try(self, id: str, thinker: Thinker) -> bool:
        """False if the game is to be left for now."""
        try:
            if id not in self._leased and not leases.take(self._database, [id], LEASE_SECONDS):
                return False
            self._leased.add(id)
            with suppress(Stale):
                self._move(self._host.get(id), thinker)
            return True
        except NoSuchGame:
            pass
        except Unavailable as error:
            log.warning("The computer's move in game %s could not be stored, and will be tried again: %s", id, error)
        except Exception:
            log.exception("The computer cannot play in game %s", id)
            with suppress(Exception):
                self._host.change(id, lambda sitting: sitting.noting(STUCK))
            self._stuck.add(id)
        return False

    def _move(self, seen: Sitting, thinker: Thinker) -> None:
        seat = seen.computer_to_play
        if seat is None:
            return
        try:
            if (action := thinker.choose(seen.id, seat, seen.at[seat])) is not None:
                self._play(seen, seat, action)
        except (Failed, IllegalAction) as error:
            if not self._stopping:
                # A weak move is better than a game that can never go on.
                log.error("%s failed in game %s, and moves at random this once: %s", seen.player(seat), seen.id, error)
                self._play(seen, seat, agent("random").choose(Game(seen.match), seat))

    def _play(self, seen: Sitting, seat: str, action: str) -> None:
        def played(sitting: Sitting) -> Sitting:
            if sitting.at[seat] != seen.at[seat] or sitting.player(seat) == PERSON:
                raise Stale
            return sitting.after(referee.play(sitting.match, seat, action), seat)

        self._host.change(seen.id, played)
