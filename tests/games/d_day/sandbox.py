"""D-Day with typed dice, from the position of the illustrations or one made to order."""

from fractions import Fraction

from msgspec import structs

import hexside
from hexside.board.board import Board
from hexside.content import catalogue
from hexside.engine import flow
from hexside.engine.dice import Dice
from hexside.games.d_day.ground import Ground
from hexside.games.d_day.setting import Counter, Setting
from tests.games.bench import Bench


class Table(Bench):
    def __init__(self, game):
        self.game = game

    def copy(self):
        return Table(self.game.clone())

    def unit(self, id):
        """Its hex and hits."""
        return self.state.units[id].hex, self.state.units[id].hits

    def preview(self, action=None):
        """By default, the prompt's own."""
        return super().preview(action) if action else self.game.prompt(self.seat)["preview"]

    def factors(self, action=None):
        return [total["value"] for total in self.preview(action)["totals"]]

    def odds(self, action=None):
        return {outcome: Fraction(chance) for outcome, chance in super().odds(action).items()}

    def faces(self):
        """What each face of the die that is waited for comes to, by rolling it."""
        told = len(self.game.log("umpire"))
        texts = (self.copy().play(face).game.log("umpire")[told]["text"] for face in range(1, 7))
        return [text.rpartition(": ")[2].rstrip(".") for text in texts]


def illustration(active="US", **options):
    return Table(hexside.new("d-day/examples", options=options, dice="typed")).play(f"draw {active} regiment")


def arranged(us, german, *, active="US", edges=(), lines=(), ground=None, heavy_weapons_range=False, **beach):
    """Units are `id: "hex"`, or `id: {keys of a counter}`. `ground` changes hexes, as `label: {fields}`."""
    setup = catalogue.setup("d-day/examples")
    old = setup.board
    hexes = [structs.replace(old.hex(label), **(ground or {}).get(label, {})) for label in old.hexes]
    board = Board(old.about, old.grid, hexes, [*old.lines, *lines], edges)
    formations = tuple(
        structs.replace(formation, units=tuple(_counter(id, keys) for id, keys in units.items()))
        for formation, units in zip(setup.setting.beach.formations, (us, german), strict=True)
    )
    beach = structs.replace(setup.setting.beach, **{"formations": formations, "support": {}, **beach})
    setting = Setting(beach, Ground(board, setup.setting.charts), heavy_weapons_range)
    table = Table(hexside.Game(flow.begin(structs.replace(setup, board=board, setting=setting), Dice(0, typed=True))))
    return table.play(f"draw {active} regiment") if active else table


def _counter(id, keys):
    return Counter(**{"id": id, "name": id, "type": "infantry", **({"at": keys} if isinstance(keys, str) else keys)})
