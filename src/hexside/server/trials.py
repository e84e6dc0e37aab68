"""Having the computer play a scenario a hundred times, in processes of their own."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, closing
from functools import partial

import anyio.to_thread
import msgspec
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from hexside.engine.title import Setup
from hexside.lab.batch import Batch, Outcome, Played, Variant, fingerprint, play
from hexside.lab.players import Player
from hexside.lab.rates import count
from hexside.lab.workers import Crew, Lost, Worker, cores

GAMES = 100
PROCESSES = min(8, max(1, cores() - 1))
NICENESS = 10
"""Games that people are playing come first."""
SECONDS_BETWEEN_LINES = 1


class Trial(StreamingResponse):
    """A line with the count so far after each game, and also while one lasts, lest a proxy take it for dead."""

    def __init__(self, setup: Setup, turn: asyncio.Lock) -> None:
        """A server runs one trial at a time, and the next waits for its `turn`."""
        self._setup, self._outcomes = setup, list[Outcome]()
        self._lines = self._played(turn)
        # nginx would otherwise hold the lines back until its buffer was full.
        super().__init__(self._lines, media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._lines):  # If the client hangs up, Starlette leaves that to the garbage collector.
            await super().__call__(scope, receive, send)

    async def _played(self, turn: asyncio.Lock) -> AsyncGenerator[bytes, None]:
        yield self._line()
        while turn.locked():
            await asyncio.sleep(SECONDS_BETWEEN_LINES)
            yield self._line()
        async with turn:
            with closing(self._crew()) as crew:
                look = partial(anyio.to_thread.run_sync, crew.finished, limiter=anyio.CapacityLimiter(1))
                try:
                    while (finished := await look(SECONDS_BETWEEN_LINES)) is not None:
                        self._outcomes += [each.outcome for each in finished]
                        yield self._line()
                except (Lost, ValueError) as error:
                    self._outcomes.append(Outcome(number=0, seed=0, error=str(error)))
                    yield self._line()

    def _crew(self) -> Crew[Played]:
        setup = self._setup
        batch = Batch(
            scenario=setup.scenario.id,
            variants=(Variant("", setup.options),),
            players=dict.fromkeys(setup.seats, Player("rookie")),
            seed=0,
            rules=fingerprint(setup.scenario.id),
            content=dict(setup.content),
        )
        return Crew((Worker(partial(play, batch, False), NICENESS) for _ in range(PROCESSES)), range(1, GAMES + 1))

    def _line(self) -> bytes:
        counted = msgspec.structs.asdict(count(self._outcomes, self._setup.title.heading.sides))
        error = next((outcome.error for outcome in self._outcomes if outcome.error), "")
        return msgspec.json.encode(counted | {"of": GAMES, "error": error}) + b"\n"
