from random import Random
from typing import Any

from hexside.engine.flow import asked
from hexside.engine.game import Game, match_of
from hexside.engine.questions import DICE
from hexside.engine.scripted import scripted_choice


class Rookie:
    """Each game's own scripted player."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)
        self._memory: dict[tuple[str, str], dict[str, Any]] = {}

    def choose(self, game: Game, seat: str) -> str:
        match = match_of(game)
        lane, question = asked(match, seat)
        if seat == DICE:
            return self._chance.choice(list(question.options))
        memory = self._memory.setdefault((match.setup.scenario.id, seat), {})
        return scripted_choice(match, seat, lane, self._chance, memory)
