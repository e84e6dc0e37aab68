"""How large and how frequent requests may be. docs/operating.md lists these."""

import math
import re
import threading
import time
from itertools import accumulate

MOST_BODY_BYTES = 64 * 2**10
MOST_NESTING = 32
SECONDS_FOR_A_BODY = 30
LONGEST_NAME = 40
LONGEST_REMARK = 1000
MOST_REMARKS = 20_000

_NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]|\\.?)*+"?|[^][{}"]+', re.DOTALL)


def nesting(body: bytes) -> int:
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in _NOT_A_BRACKET.sub(b"", body)), default=0)


class TooOften(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} s.")
        self.seconds = seconds


class Allowance:
    """A token bucket for each key: so many at once, and then so many a second."""

    MOST_KEYS = 20_000

    def __init__(self, what: str, at_once: int, a_second: float) -> None:
        self.what, self.at_once, self.a_second = what, at_once, a_second
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def spend(self, key: str) -> None:
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.pop(key, (self.at_once, now))
            left = min(self.at_once, left + (now - then) * self.a_second)
            self._buckets[key] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > self.MOST_KEYS:
                del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise TooOften(self.what, math.ceil((1 - left) / self.a_second))


class Rates:
    """Each server process counts for itself."""

    def __init__(self) -> None:
        self.by_address = Allowance("requests from this address", 10_000, 500)
        self.by_token = Allowance("requests with this token", 5000, 100)
        self.new_games = Allowance("new games from this address", 1000, 1)
        self.talk = Allowance("messages and requests to the other players", 60, 1)
        self.hints = Allowance("hints", 30, 0.2)
        self.exports = Allowance("exports", 100, 1)
