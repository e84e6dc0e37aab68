from random import Random

from hexside.engine.flow import asked
from hexside.engine.game import Game, match_of


class RandomPlayer:
    """Any legal action, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)

    def choose(self, game: Game, seat: str) -> str:
        return self._chance.choice(list(asked(match_of(game), seat)[1].options))
