from random import Random
from typing import Any

from hexside.engine.flow import asked
from hexside.engine.game import Game, match_of
from hexside.engine.questions import DICE
from hexside.engine.resample import resample
from hexside.engine.title import Decision


class Rookie:
    """Each game's own scripted player. It is shown only a resampled world, so it cannot peek."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)
        self._memory: dict[str, dict[str, Any]] = {}

    def choose(self, game: Game, seat: str) -> str:
        question = asked(match_of(game), seat)[1]
        if seat == DICE:
            return self._chance.choice(list(question.options))
        world = resample(match_of(game), seat, self._chance.getrandbits(64))
        lane, question = asked(world, seat)
        step = lane.stack[0]
        decision = Decision(
            g=world.situation,
            seat=seat,
            step=step,
            given=tuple(answer.value for answer in step.answers),
            options=tuple(question.options.values()),
            chance=self._chance,
            memory=self._memory.setdefault(f"{world.setup.scenario.id} {seat}", {}),
        )
        return world.setup.title.rookie(decision).action
