"""Choosing among plans: each is played forward in the same imagined worlds, and the worst drop out as time goes by."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev, variance

from msgspec import Struct, field

from hexside.agents.budget import Budget
from hexside.agents.look_ahead import Memory, Sequel, look_ahead
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.scripted import imagined
from hexside.engine.tactics import Plan

FEWEST_WORLDS, ENOUGH_WORLDS, MOST_WORLDS = 2, 6, 100
TRIFLE = 0.001
"""A gain in the chance to win that is not worth searching for."""
PROOF = 1.5
"""The standard errors by which a plan must beat the first, which is the best on the whole."""


class Trial(Struct):
    plan: Plan
    sequels: list[Sequel] = field(default_factory=list)
    """One for each world."""

    def gains(self, over: "Trial") -> list[float]:
        return [ours.chance - theirs.chance for ours, theirs in zip(self.sequels, over.sequels, strict=False)]


def search(
    match: Match, lane: Lane, plans: Sequence[Plan], memory: Memory, chance: Random, budget: Budget
) -> tuple[Trial, list[Trial]]:
    """The trial of the plan to follow, and those of all the plans."""
    assert lane.question is not None
    trials = usual, *rivals = [Trial(plan) for plan in plans]
    while rivals and len(usual.sequels) < MOST_WORLDS:
        world, there = imagined(match, lane.question.seat, lane, chance)
        running = [usual, *rivals]
        sequels = [look_ahead(world, there, trial.plan, usual.plan.temper, memory, budget) for trial in running]
        if not all(sequels):
            break
        for trial, sequel in zip(running, filter(None, sequels), strict=True):
            trial.sequels.append(sequel)
        if len(usual.sequels) >= FEWEST_WORLDS:
            rivals = _survivors(usual, rivals, max(1, round((len(trials) - 1) * (1 - budget.used))))
    return _best(usual, rivals), trials


def _survivors(usual: Trial, rivals: list[Trial], most: int) -> list[Trial]:
    hopeful = (rival for rival in rivals if _has_hope(rival, usual))
    return sorted(hopeful, key=lambda rival: -fmean(rival.gains(usual)))[:most]


def _has_hope(rival: Trial, usual: Trial) -> bool:
    """A plan that leads to the very same positions is not another plan."""
    if all(ours.g.state == theirs.g.state for ours, theirs in zip(rival.sequels, usual.sequels, strict=True)):
        return False
    gains = rival.gains(usual)
    return len(gains) < ENOUGH_WORLDS or fmean(gains) + PROOF * stdev(gains) / sqrt(len(gains)) > TRIFLE


def _best(usual: Trial, rivals: list[Trial]) -> Trial:
    worlds = len(usual.sequels)
    if not rivals or worlds < FEWEST_WORLDS:
        return usual
    best = max(rivals, key=lambda rival: fmean(rival.gains(usual)))
    pooled = fmean(variance(rival.gains(usual)) for rival in rivals)
    return best if fmean(best.gains(usual)) > PROOF * sqrt(pooled / worlds) else usual
