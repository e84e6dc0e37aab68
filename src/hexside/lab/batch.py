"""Playing a batch of games, on several cores, with results that depend only on the seed."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from msgspec import Struct

from hexside.agents import agent
from hexside.content import catalogue
from hexside.engine import referee
from hexside.engine.conformance import Nonconformance, check_game
from hexside.engine.dice import Dice
from hexside.engine.game import Game
from hexside.engine.scenario import Choice


class Batch(Struct, frozen=True):
    scenario: str
    options: Mapping[str, Choice]
    games: int
    seed: int

    def seeds(self) -> list[int]:
        chance = Random(self.seed)
        return [chance.getrandbits(48) for _ in range(self.games)]


class Outcome(Struct, frozen=True):
    seed: int
    winner: str | None = None
    error: str | None = None


def simulate(batch: Batch, players: Mapping[str, str], jobs: int) -> Iterator[Outcome]:
    """`players` names an agent for each seat."""
    return _each(partial(_play, batch, players), batch, jobs)


def soak(batch: Batch, player: str | None, failures: Path, jobs: int) -> Iterator[Outcome]:
    """Put each game through the conformance suite. One that fails is saved in the folder `failures`."""
    return _each(partial(_check, batch, player, failures), batch, jobs)


def _each(game: Callable[[int], Outcome], batch: Batch, jobs: int) -> Iterator[Outcome]:
    if min(jobs, batch.games) <= 1:
        yield from map(game, batch.seeds())
        return
    with ProcessPoolExecutor(min(jobs, batch.games)) as pool:
        yield from pool.map(game, batch.seeds())


def _play(batch: Batch, players: Mapping[str, str], seed: int) -> Outcome:
    agents = {seat: agent(name, seed + number) for number, (seat, name) in enumerate(players.items(), 1)}
    try:
        game = Game(referee.begin(catalogue.setup(batch.scenario, batch.options), Dice(seed)))
        while not game.result:
            seat = game.waiting[0]
            game.play(seat, agents[seat].choose(game, seat))
    except Exception as error:
        return Outcome(seed, error=f"{batch.scenario}, seed {seed}: {type(error).__name__}: {error}")
    return Outcome(seed, game.result.winner)


def _check(batch: Batch, player: str | None, failures: Path, seed: int) -> Outcome:
    setup = catalogue.setup(batch.scenario, batch.options)
    try:
        result = check_game(setup, seed, player=agent(player, seed) if player else None).result
    except Nonconformance as failure:
        return Outcome(seed, error=f"{failure}{keep(failure, failures / f'{batch.scenario}/{seed}.json')}")
    return Outcome(seed, result.winner if result else None)


def keep(failure: Nonconformance, path: Path) -> str:
    """Save the failed game, and say where."""
    if failure.game is None:
        return ""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        failure.game.save(path)
    except Exception as error:
        return f" (it could not be saved: {error})"
    return f" (saved as {path})"
