"""Last Blitzkrieg with typed dice: on a plain made to order, or in a scenario from any day and step.

The plain is columns 20 to 40 and rows 2 to 33 of sheet B, with one road down column 30. The Germans come from the north
and the Allies from the south. B30.15 touches B30.14, B30.16, and rows 15 and 16 of columns 29 and 31.
"""

from fractions import Fraction

from msgspec import structs

import hexside
from hexside.board.board import Board, Edge, Line
from hexside.content import catalogue
from hexside.engine import flow
from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.game import match_of
from hexside.engine.moment import Lane, Match, Moment
from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Active, Command, Unit, active_command
from hexside.games.last_blitzkrieg.series.activation import activate, clean_up, operate
from hexside.games.last_blitzkrieg.series.activities import activities
from hexside.games.last_blitzkrieg.series.command import in_command, isolation
from hexside.games.last_blitzkrieg.series.fatigue import fatigue
from hexside.games.last_blitzkrieg.series.movement import hq_routes, routes
from hexside.games.last_blitzkrieg.series.sequence import game_turn, study_the_set_up
from hexside.games.last_blitzkrieg.series.trains import move_trains
from hexside.games.last_blitzkrieg.set_up import opening
from tests.games.bench import Bench

VG, US = "12 VG Div", "99 Inf Div"
GRENADIERS, SECOND, THIRD = "I/48 Inf Bn", "II/48 Inf Bn", "I/27 Inf Bn"
"""Foot infantry of Action Rating 4."""
PANTHERS, TIGERS, STUGS, SCOUTS = "I/3 Pz Bn", "506 TGR Bn", "244 StG Bde", "Holz VOR KG"
TRUCKED, HALFTRACKS, FLAK, EIGHTY_EIGHTS = "I/25 SS Inf Bn", "III/26 SS PG Bn", "84 LW Pz Flak Bn", '657 "88" Bn'
RIFLES, MORE_RIFLES, YET_MORE = "1/393 Inf Bn", "2/393 Inf Bn", "3/393 Inf Bn"
"""Infantry of Action Rating 3."""
SHERMANS, CAVALRY, JACKSONS, GUNS, STATIC = "2/66 Arm Bn", "82 Arm Cav Bn", "702 TD Bn", "801 AT Bn", "254 Eng Bn"
SUPPORT = {"support": True}


def column(number, first=2, last=33):
    return tuple(f"B{number}.{row:02}" for row in range(first, last + 1))


def across(feature, row):
    """A river or stream from edge to edge, just north of this row."""
    board = catalogue.setup("last-blitzkrieg/campaign").board
    south = [f"B{number}.{row:02}" for number in range(20, 41)]
    north = {f"B{number}.{row + 1:02}" for number in range(20, 41)}
    return Edge(feature, tuple((hex, near) for hex in south for near in board.neighbours(hex) if near in north))


class Table(Bench):
    """A position, until `start` or one of its short forms makes it a game."""

    def __init__(self, setup, state):
        self.setup, self._state, self.game = setup, state, None

    # Arranging

    def having(self, **changes):
        self._state = structs.replace(self._state, **changes)
        return self

    def place(self, id, how):
        """`how` is a hex, the fields of a `Unit`, or None to take it out of the game."""
        units, counter = dict(self._state.units), armies().counters[id]
        if how is None:
            del units[id]
        else:
            keys = {"hex": how} if isinstance(how, str) else how
            host = units[id].host if id in units else VG if counter.side == "german" else US
            units[id] = Unit(**{"id": id, "steps": counter.steps, "host": host, **keys})
        return self.having(units=units)

    def formation(self, id, **keys):
        commands = self._state.commands
        return self.having(commands=commands | {id: structs.replace(commands.get(id, Command(id)), **keys)})

    def start(self, *steps):
        """The game pauses at the opening question when the steps run out."""
        moment = Moment(self._state, (Lane("", (*steps, study_the_set_up())),), Chain(), Chain())
        self.game = hexside.Game(flow.resume(Match(self.setup, Dice(0, typed=True), flow.with_no_past(moment))))
        return self

    def activate(self, formation=VG):
        return self.having(phase="Activations").start(activate(formation))

    def acting(self, *objectives, formation=VG, snafu="Full", arty=0, second=False):
        """In the midst of an activation. With None for objectives, they are yet to be placed."""
        side, g = armies().formations[formation].side, self.g
        strays = tuple(id for id, unit in g.state.units.items() if unit.host == formation and not in_command(g, unit))
        marked = tuple(filter(None, objectives))
        now = Active(formation, side, second, snafu, objectives=marked, arty=arty, strays=strays)
        first = [operate()] if None in objectives else [activities(), move_trains(True)]
        return self.having(active=now, phase="Activations").start(*first, clean_up(), fatigue(), isolation())

    def again(self):
        """The position that play has reached, to be arranged and started anew."""
        return Table(self.setup, self.state)

    def morning(self):
        return self.start(game_turn())

    # Playing

    def play(self, *moves):
        """A tuple is a roll of several dice."""
        for move in moves:
            self.game.roll(*move) if isinstance(move, tuple) else super().play(move)
        return self

    def order(self, piece, *actions):
        return self.play(f"pick {piece}", *actions)

    def until(self, text):
        """Takes the default at each question, and rolls 3s and 4s, until one has these words."""
        for turn in range(2000):
            if text in self.question:
                return self
            if roll := self.game.view("umpire")["roll"] if self.seat == "dice" else None:
                self.play((min(3 + turn % 2, roll["sides"]),) * roll["count"])
            else:
                ends = [one["action"] for one in self.game.prompt(self.seat)["options"] if one["tone"] == "done"]
                self.play(self.actions[0] if "as advised" in self.actions or not ends else ends[0])
        raise AssertionError(f"never asked {text!r}")

    def finish(self):
        return self.until("Every piece stands")

    def copy(self):
        other = Table(self.setup, self._state)
        other.game = self.game and self.game.clone()
        return other

    # Looking

    @property
    def state(self):
        return super().state if self.game else self._state

    @property
    def g(self):
        return self.setup.situation(self.state)

    def unit(self, id):
        return self.state.units[id]

    def command(self, id=VG):
        return self.state.commands[id]

    def orders(self, piece):
        """What the piece could be told to do, if anything."""
        return self.copy().order(piece).actions if f"pick {piece}" in self.actions else []

    def reach(self, piece):
        """The cost of each hex to which it could move."""
        if f"pick {piece}" not in self.actions:
            return {}
        picked = self.copy().order(piece)
        g, options = picked.g, flow.asked(match_of(picked.game), self.seat)[1].options
        ways = routes(g, g.state.units[piece]) if piece in g.state.units else hq_routes(g, active_command(g))
        return {one.hex: ways.cost(one.hex) for action, one in options.items() if action.startswith("move to")}

    def terms(self, action, side=0):
        return {one["label"]: one["value"] for one in self.preview(action)["totals"][side]["terms"] if one["value"]}

    def odds(self, action):
        return {outcome: Fraction(chance) for outcome, chance in super().odds(action).items()}


def scenario(name, day=None, **options):
    """As it is set up; on a later `day`, as if nothing had happened or arrived meanwhile."""
    setup = catalogue.setup(f"last-blitzkrieg/{name}", options)
    table = Table(setup, opening(setup.setting))
    return table.having(turn=december(day)) if day else table


def plain(units, *, terrain=None, lines=(), edges=(), road="secondary-road", day=21, **options):
    """`units` is as for `Table.place`. `terrain` gives hexes their words, such as `"woods"` or `"open village"`."""
    setup = catalogue.setup("last-blitzkrieg/campaign", options)
    words = {hex: ["open"] for number in range(20, 41) for hex in column(number)}
    words |= {hex: named.split() for hex, named in (terrain or {}).items()}
    old = setup.board
    hexes = [
        structs.replace(old.hex(hex), terrain=first, features=tuple(rest), name="")
        for hex, (first, *rest) in words.items()
    ]
    board = Board(old.about, old.grid, hexes, [*([Line(road, column(30))] if road else []), *lines], edges)
    setting = structs.replace(
        setup.setting,
        land=Land(board, frozenset(board.hexes), setup.setting.charts),
        supply={"german": {"B30.33": december(16)}, "allied": {"B30.02": december(16)}},
        victory_hexes=(),
    )
    table = Table(structs.replace(setup, board=board, setting=setting), opening(setup.setting))
    table.having(turn=december(day), units={}, commands={}, bridges={}, holders={}, greif_teams=0, atmosphere="fair")
    table.formation(VG, hq="B30.22", trains="B30.28").formation(US, hq="B30.10", trains="B30.04")
    for id, how in units.items():
        table.place(id, how)
    return table


def moving(hex, **keys):
    return {"hex": hex, "move_side": True, **keys}


def two_dice(total):
    return total // 2, total - total // 2
