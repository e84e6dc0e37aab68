"""What every game's sandbox has: a game with typed dice, played by whoever is asked."""

from hexside.engine import views
from hexside.engine.game import match_of


class Bench:
    """A subclass sets `game`."""

    @property
    def seat(self):
        return self.game.waiting[0]

    @property
    def question(self):
        return self.game.prompt(self.seat)["text"]

    @property
    def state(self):
        return match_of(self.game).now.state

    @property
    def actions(self):
        return self.game.actions(self.seat)

    @property
    def log(self):
        return " ".join(event["text"] for event in self.game.log("umpire"))

    def play(self, *moves):
        """Each is an action of whoever is asked, or a die."""
        for move in moves:
            self.game.roll(move) if isinstance(move, int) else self.game.play(self.seat, move)
        return self

    def preview(self, action):
        return self.game.preview(self.seat, action)

    def odds(self, action):
        return {chance["outcome"]: chance["fraction"] for chance in self.preview(action)["odds"]}

    def refusal(self, hex, piece=None):
        return views.why_not(match_of(self.game), self.seat, hex, piece)
