"""Putting a question to a game's scripted player, which is shown only a resampled world and so cannot peek."""

from random import Random
from typing import Any

from hexside.engine.errors import RuleFault
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.resample import resample
from hexside.engine.title import Decision, Musing


def scripted_choice(match: Match, seat: str, lane: Lane, chance: Random, memory: dict[str, Any]) -> str:
    return choice_in(*imagined(match, seat, lane, chance), chance, memory)


def imagined(match: Match, seat: str, lane: Lane, chance: Random) -> tuple[Match, Lane]:
    """A world that the seat cannot tell from the true one, and the same question there."""
    world = resample(match, seat, chance.getrandbits(64))
    there = next((each for each in world.now.lanes if each.name == lane.name), None)
    if there is None or there.question is None:
        raise RuleFault(f"{seat} is not asked the same question in a resampled world")
    return world, there


def choice_in(world: Match, lane: Lane, chance: Random, memory: dict[str, Any], temper: Any = None) -> str:
    """The world must be an imagined one. With no temper, the choice is the rookie's."""
    return world.setup.title.rookie(decision_in(world, lane, chance, memory, temper)).action


def decision_in(world: Match, lane: Lane, chance: Random, memory: dict[str, Any], temper: Any) -> Decision[Any, Any]:
    assert lane.question is not None
    title, step, seat = world.setup.title, lane.stack[0], lane.question.seat
    temper = temper or (title.tactics and title.tactics.rookie)
    return Decision(
        g=Musing(world.setup.situation(world.now.state, lane.name), seat, temper),
        seat=seat,
        step=step,
        given=tuple(answer.value for answer in step.answers),
        options=tuple(lane.question.options.values()),
        chance=chance,
        memory=memory,
    )
