"""The work that no request asks for: hearing from other processes, waking the computer, and sending notices."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from hexside.server import peers
from hexside.server.computer import Computer
from hexside.server.database import Unavailable
from hexside.server.host import Host
from hexside.server.notices import Notices
from hexside.server.settings import Settings

SECONDS_BETWEEN_ROUNDS = 1.5

log = logging.getLogger("hexside")


class Rounds:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host, self._computer = host, Computer(host, settings.db)
        self._stopping = threading.Event()
        self._readers = ThreadPoolExecutor(4)
        host.changed = self._computer.notice
        jobs = [self._computer.look_around, host.refresh_all]
        if settings.channels or settings.contacts:
            jobs.append(Notices(host.store, settings).send_due)
        self._threads = [threading.Thread(target=self._repeat, args=(job,), daemon=True) for job in jobs]
        if not host.store.database.file:
            listening = (host.store.database, self._heard, self._stopping)
            self._threads.append(threading.Thread(target=peers.listen, args=listening, daemon=True))

    def start(self) -> None:
        self._computer.start()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._computer.stop()
        for thread in self._threads:
            thread.join(2)
        self._readers.shutdown(cancel_futures=True)

    def _heard(self, id: str) -> None:
        with suppress(RuntimeError):  # The server is stopping.
            self._readers.submit(_guarded, lambda: self._host.refresh(id))

    def _repeat(self, job: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            _guarded(job)
            self._stopping.wait(SECONDS_BETWEEN_ROUNDS)


def _guarded(job: Callable[[], None]) -> None:
    try:
        job()
    except Unavailable:
        pass  # Each refused request is logged, and the next round tries again.
    except Exception:
        log.exception("The server's housekeeping failed")
