"""Putting a question to a game's scripted player, which is shown only a resampled world and so cannot peek."""

from random import Random
from typing import Any

from hexside.engine.errors import RuleFault
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.resample import resample
from hexside.engine.title import Decision


def scripted_choice(match: Match, seat: str, lane: Lane, chance: Random, memory: dict[str, Any]) -> str:
    world = resample(match, seat, chance.getrandbits(64))
    there = next((each for each in world.now.lanes if each.name == lane.name), None)
    if there is None or there.question is None:
        raise RuleFault(f"{seat} is not asked the same question in a resampled world")
    step = there.stack[0]
    decision = Decision(
        g=world.setup.situation(world.now.state, lane.name),
        seat=seat,
        step=step,
        given=tuple(answer.value for answer in step.answers),
        options=tuple(there.question.options.values()),
        chance=chance,
        memory=memory,
    )
    return world.setup.title.rookie(decision).action
