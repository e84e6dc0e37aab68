"""Support points: guns, ships and aircraft."""

from hexside.games.d_day.hits import CERTAIN
from hexside.games.d_day.setting import Situation, Turn


def spendable(g: Situation, side: str) -> range:
    """What a side may put into one combat, from nothing up."""
    return range(min(g.state.support[side], g.setting.charts["support-per-combat"]) + 1)


def worth_adding(g: Situation, side: str, factor: float) -> range:
    """What it may add to this factor, short of points that could not make a hit any surer."""
    return spendable(g, side)[: max(0, CERTAIN - int(factor)) + 1]


def with_support(verb: str, points: int) -> str:
    return f"{verb} with {points} support" if points else verb


def spend(g: Turn, side: str, points: int) -> None:
    if points:
        g.set(support=g.state.support | {side: g.state.support[side] - points})
