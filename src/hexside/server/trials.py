"""Having the computer play a scenario a hundred times, in processes of their own."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator
from functools import partial

import msgspec

from hexside.engine.title import Setup
from hexside.lab.batch import Batch, Outcome, Variant, fingerprint, play
from hexside.lab.players import Player
from hexside.lab.rates import count

GAMES = 100
PROCESSES = min(8, max(1, (os.cpu_count() or 2) - 1))
NICENESS = 10
SECONDS_BETWEEN_LOOKS = 0.1


async def played(setup: Setup, turn: asyncio.Lock) -> AsyncIterator[bytes]:
    """The count so far, after each game. A server runs one trial at a time, and the next waits."""
    scenario, sides, outcomes = setup.scenario.id, list(setup.title.heading.sides), list[Outcome]()

    def line() -> bytes:
        error = next((outcome.error for outcome in outcomes if outcome.error), "")
        return (
            msgspec.json.encode(msgspec.structs.asdict(count(outcomes, sides)) | {"of": GAMES, "error": error}) + b"\n"
        )

    yield line()
    async with turn:
        batch = Batch(
            scenario=scenario,
            variants=(Variant("", setup.options),),
            players=dict.fromkeys(setup.seats, Player("rookie")),
            seed=0,
            rules=fingerprint(scenario),
            content=dict(setup.content),
        )
        with multiprocessing.get_context("spawn").Pool(PROCESSES, _make_way) as pool:
            results = pool.imap_unordered(partial(play, batch, False), range(1, GAMES + 1))
            while len(outcomes) < GAMES:
                try:
                    outcomes.append(results.next(timeout=0).outcome)
                except multiprocessing.TimeoutError:
                    await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
                else:
                    yield line()


def _make_way() -> None:
    """Games that people are playing come first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
