"""Any position on a bare table, or on one of the twenty, with typed dice."""

from fractions import Fraction
from functools import partial

from msgspec import structs

from hexside.board.board import About, Board, Edge, Hex
from hexside.content import catalogue
from hexside.engine import flow
from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.game import Game
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match, Moment
from hexside.games.vire.engagement import Contingent, Defence, Engagement
from hexside.games.vire.forces import full_platoon
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.battle import Battle, Figure, Gear, Group
from hexside.games.vire.skirmish.charts import SkirmishCharts
from hexside.games.vire.skirmish.ground import TABLE, Ground
from hexside.games.vire.skirmish.lone import ID, judge_lone_battle
from hexside.games.vire.skirmish.referee import deploy, fight
from hexside.games.vire.skirmish.sequence import give_order
from hexside.games.vire.state import State
from hexside.kit import Memo
from tests.games.bench import Bench

GROUNDS = Memo(partial(Ground, charts=SkirmishCharts(catalogue.title("vire").reference)))
HAND = ("Fire 4", "Fire 4", "Move", "Move", "Move", "Rally 4", "Cover 2", "Hero", "Fire 8")
"""It is full, so ending a turn draws nothing that a test would have to allow for."""
KINDS = {"sherman": "afv", "stug": "afv", "mmg": "mmg", "mortar": "mortar", "mortar81": "mortar", "at-gun": "at-gun"}


def us(hex, men=12, weapon="rifle", carries=(), pinned=0, seat="us-1", **fields):
    """A group of privates, of whom the first has the weapon."""
    men = 1 if KINDS.get(weapon) == "afv" else men
    figures = tuple(Figure("private", "rifle" if n else weapon, pinned=n >= men - pinned) for n in range(men))
    fields = {"gear": tuple(Gear(each) for each in carries), "place": "table" if hex else "waiting"} | fields
    return Group("", seat, "", "", KINDS.get(weapon, "squad"), figures, hex=hex, **fields)


def de(hex, men=6, weapon="lmg", **fields):
    return us(hex, men, weapon, seat="german", **fields)


def below(row, columns=range(1, 21)):
    """The hexsides of a hedgerow that runs across the table between a row and the next."""
    board = bare()
    hexes = [f"{column:02}{row:02}" for column in columns]
    return " ".join(f"{hex}/{near}" for hex in hexes for near in board.neighbours(hex) if int(near[2:]) > row)


def bare(bocage="", terrain=None):
    cells = {TABLE.label(*cell): TABLE.point(*cell) for cell in TABLE.cells()}
    hexes = [Hex(label, *point, (terrain or {}).get(label, "open")) for label, point in cells.items()]
    sides = tuple(tuple(side.split("/")) for side in bocage.split())
    return Board(About(title="A bare table"), TABLE, hexes, edges=[Edge("bocage", sides)])


def position(board=None, *, area="B2", far_off=True, start=12 * 60, **things):
    """Groups are given by id; other keywords are fields of the battle. A far-off squad keeps the Germans unbroken."""
    groups = {id: it.but(id=id, name=id, label=id) for id, it in things.items() if isinstance(it, Group)}
    if far_off:
        groups["rest"] = de("2012", 30, hidden=True).but(id="rest", name="Rest")
    seats = tuple(dict.fromkeys(group.seat for group in groups.values() if group.seat != "german"))
    fields = {"round": 1, "turn": "us-1", "hands": dict.fromkeys((*seats, "german"), HAND)}
    fields |= {key: it for key, it in things.items() if key not in groups}
    state = State(battles={ID: Battle(ID, area, start, seats, groups, **fields)}, engagements={ID: engagement(area)})
    return Sandbox(state, [give_order(ID)], board, len(seats))


def engagement(area="B2", platoons=None, purchase=None, patrol=False, **defence):
    platoons = platoons or [Contingent("us-1", full_platoon("us-1"))]
    bought = Defence(500, purchase=purchase or {"rifleman": 12}, **defence)
    return Engagement(ID, area, 12 * 60, tuple(platoons), bought, patrol=patrol)


def from_the_start(engaged, typed=True):
    return Sandbox(State(engagements={ID: engaged}), [deploy(ID), fight(ID)], None, len(engaged.seats), typed)


class Sandbox(Bench):
    def __init__(self, state, steps, board, players, typed=True):
        setup = catalogue.setup("vire/battle", {"players": players})
        if board:
            setting = Setting("area", setup.setting.options, setup.setting.charts, lambda _: board, GROUNDS)
            setup = structs.replace(setup, board=board, setting=setting)
        moment = flow.with_no_past(Moment(state, (Lane("", (*steps, judge_lone_battle())),), Chain(), Chain()))
        self.game = Game(flow.resume(Match(setup, Dice(0, typed=typed), moment)))

    @property
    def battle(self):
        return self.state.battles[ID]

    @property
    def outcome(self):
        return self.state.outcomes.get(ID)

    def __getitem__(self, id):
        return self.battle.groups[id]

    def play(self, *moves):
        """Each is an action of whoever is asked, a die, or a pair of dice."""
        for move in moves:
            self.game.roll(*move) if isinstance(move, tuple) else super().play(move)
        return self

    def seen_by(self, seat):
        return {piece["hex"] for piece in self.game.view(seat)["pieces"] if piece["side"] == "german"}

    def offered(self, verb):
        return [action for action in self.actions if action.startswith(verb)]

    def totals(self, action):
        return [total["value"] for total in self.preview(action)["totals"]]

    def terms(self, action, which=-1):
        terms = self.preview(action)["totals"][which]["terms"]
        return {term["label"]: term["value"] for term in terms}

    def odds(self, action):
        return {outcome: Fraction(chance) for outcome, chance in super().odds(action).items()}
