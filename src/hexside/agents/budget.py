"""How long a search may go on."""

import time

DECISIONS = 1200
"""By default, for each plan. That is about a second."""


class Budget:
    """A count of decisions played in look-aheads, which repeats exactly; or a time, which does not."""

    def __init__(self, decisions: int = DECISIONS, seconds: float | None = None) -> None:
        self._decisions, self._seconds = decisions, seconds
        self.renew()

    def renew(self, share: float = 1) -> None:
        self._played, self._began, self._share = 0, time.monotonic(), share

    def spend(self) -> None:
        self._played += 1

    @property
    def used(self) -> float:
        """From 0, and 1 or more once it is all gone."""
        if self._seconds is not None:
            return (time.monotonic() - self._began) / self._seconds / self._share
        return self._played / self._decisions / self._share if self._decisions else 1
