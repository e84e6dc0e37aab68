"""Win rates, and how sure they are."""

from collections.abc import Iterable, Sequence
from math import hypot, sqrt
from statistics import NormalDist

from msgspec import Struct

from hexside.lab.batch import Outcome

Z = NormalDist().inv_cdf(0.975)


class Rate(Struct, frozen=True):
    """With its 95% interval."""

    rate: float
    low: float
    high: float


class Count(Struct, frozen=True):
    games: int
    wins: dict[str, int]
    draws: int
    errors: int
    rates: dict[str, Rate]
    """Of the games that reached a result."""


def wilson(wins: int, games: int) -> Rate:
    """Wilson's score interval, which stays sound for few games and for rates near 0 or 1."""
    if not games:
        return Rate(0, 0, 1)
    centre = (wins + Z**2 / 2) / (games + Z**2)
    half = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    return Rate(wins / games, centre - half if wins else 0, centre + half if wins < games else 1)


def change(before: Rate, after: Rate) -> Rate:
    """Newcombe's interval for a difference. It takes the samples as independent, and so errs on the wide side."""
    difference = after.rate - before.rate
    return Rate(
        difference,
        difference - hypot(after.rate - after.low, before.high - before.rate),
        difference + hypot(after.high - after.rate, before.rate - before.low),
    )


def count(outcomes: Sequence[Outcome], sides: Iterable[str]) -> Count:
    ended = [outcome for outcome in outcomes if not outcome.error]
    wins = {side: sum(outcome.winner == side for outcome in ended) for side in sides}
    rates = {side: wilson(won, len(ended)) for side, won in wins.items()}
    return Count(len(outcomes), wins, len(ended) - sum(wins.values()), len(outcomes) - len(ended), rates)
