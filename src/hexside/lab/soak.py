"""Putting many games through the conformance suite."""

from collections.abc import Mapping
from pathlib import Path

from hexside.agents import agent
from hexside.content import catalogue
from hexside.engine.conformance import Nonconformance, check_game
from hexside.engine.scenario import Choice
from hexside.lab.batch import Outcome, game_seed


def check(
    scenario: str,
    options: Mapping[str, Choice],
    player: str | None,
    probes: int,
    failures: Path,
    first_seed: int,
    number: int,
) -> Outcome:
    """A game that fails is saved in the folder `failures`."""
    setup, seed = catalogue.setup(scenario, options), game_seed(first_seed, number - 1)
    try:
        result = check_game(setup, seed, player=agent(player, seed) if player else None, probes=probes).result
    except Nonconformance as failure:
        return Outcome(
            number=number, seed=seed, error=f"{failure}{keep(failure, failures / f'{scenario}/{seed}.json')}"
        )
    return Outcome(number=number, seed=seed, winner=result.winner if result else None)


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
