"""Hints. One process gives them in turn, so that neither a request nor the computer's own move waits behind one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from hexside.agents.advice import Advice
from hexside.server.host import Stale
from hexside.server.limits import TooOften
from hexside.server.thinker import SECONDS_A_PLAN, Thinker

MOST_WAITING = 8


class Adviser:
    def __init__(self, url: str) -> None:
        self._thinker, self._thread, self._waiting = Thinker(url), ThreadPoolExecutor(1), 0

    async def advise(self, id: str, seat: str, at: int) -> Advice:
        if self._waiting >= MOST_WAITING:
            raise TooOften("hints at once", SECONDS_A_PLAN * MOST_WAITING)
        self._waiting += 1
        try:
            advice = await asyncio.wrap_future(self._thread.submit(self._thinker.advise, id, seat, at))
        finally:
            self._waiting -= 1
        if advice is None:
            raise Stale
        return advice

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._thinker.stop()
