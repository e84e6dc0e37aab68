from random import Random

from hexside.engine.flow import asked
from hexside.engine.game import Game, match_of
from hexside.engine.menus import actions_in


class RandomPlayer:
    """Any legal action, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)

    def choose(self, game: Game, seat: str) -> str:
        return self._chance.choice(actions_in(asked(match_of(game), seat)[1].offers))
