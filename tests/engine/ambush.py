"""A tiny game that uses what the engine offers: secrets, seats deciding at once, and reactions within reactions.

Red and blue each hide a gun and a dummy at the same time, and may test their nerve on the dice. Then red scouts hexes,
and the guns shoot it out.
"""

from msgspec import Struct, structs

from hexside.board.board import About, Board, Hex
from hexside.board.grid import Grid
from hexside.content.catalogue import set_up
from hexside.engine import flow
from hexside.engine.dice import Dice
from hexside.engine.game import Game
from hexside.engine.sources import Chapter, Reference, RuleNote
from hexside.engine.title import Heading
from hexside.kit import UMPIRE, Face, Next, Option, Piece, Redeal, Rulebook, Scenario, Scene, Title, together

SEATS = ("red", "blue")
GRID = Grid((1, 3), (1, 2), "letters")
BOARD = Board(About(title="Field"), GRID, [Hex(GRID.label(*c), *GRID.point(*c), "open") for c in GRID.cells()])
rule = Rulebook()


class Counter(Struct, frozen=True):
    id: str
    side: str
    hex: str
    real: bool
    hidden: bool = True
    shots: int = 2


class Field(Struct, frozen=True):
    counters: dict[str, Counter]
    nerve: dict[str, int]


@rule("1", boundary=True)
def battle(g) -> Next:
    return [together({seat: [deploy(seat), steel(seat)] for seat in SEATS}), scout(), duel("red"), end()]


@rule("1")
def deploy(g, seat: str) -> Next:
    taken = {counter.hex for counter in g.state.counters.values()}
    free = [Option(f"use {hex}", hex, hex=hex) for hex in BOARD.hexes if hex not in taken]
    hexes = sorted(g.several(seat, "Choose two hexes.", free, least=2, most=2))
    gun = g.ask(seat, "Which has the gun?", [Option(f"gun in {hex}", hex) for hex in hexes])
    g.put(*(Counter(hex, seat, hex, real=hex == gun) for hex in hexes))
    g.tell(f"The {seat} gun is in {gun}.", only=[seat], others=f"{seat} has deployed.")
    return []


@rule("2")
def steel(g, seat: str) -> Next:
    if g.may(seat, "Test your nerve?", [Option("test", True)]):
        nerve = sum(g.dice(2, 6, "Nerve"))
        g.set(nerve=g.state.nerve | {seat: nerve})
        g.tell(f"{seat} has a nerve of {nerve}.")
    return []


@rule("3", boundary=True)
def scout(g) -> Next:
    hex = g.may("red", "Scout a hex?", (Option(f"scout {hex}", hex, hex=hex) for hex in BOARD.hexes))
    if hex is None:
        return []
    found = g.state.counters.get(hex)
    if found and found.side == "blue":
        for counter in g.state.counters.values():
            if counter.side == "blue":
                g.change(counter, hidden=False)
    g.tell(f"red scouts {hex}.")
    return [scout()]


@rule("4")
def duel(g, seat: str) -> Next:
    """Each shot may draw a reply, which is settled before the firer decides again."""
    own = next(counter for counter in g.state.counters.values() if counter.side == seat)
    if not own.shots or not g.may(seat, "Fire?", [Option("fire", True)]):
        return []
    g.change(own, shots=own.shots - 1)
    return [shoot(seat), duel(SEATS[seat == "red"]), duel(seat)]


@rule("4")
def shoot(g, seat: str, weather: str = "fair") -> Next:
    card = g.draw("Fate", ["hit", "miss", "jam"])
    g.tell(f"{seat} fires: {card}.")
    return []


@rule("4")
def end(g) -> Next:
    g.finish(max(SEATS, key=lambda seat: g.state.nerve.get(seat, 0)), "Nerve decides it.")
    return []


class Ambush(Title):
    state_type = Field
    rulebook = rule
    heading = Heading(id="ambush", title="Ambush", summary="", credit="", sides={"red": "Red", "blue": "Blue"})
    reference = Reference("", (Chapter("All", tuple(RuleNote(n, n, "house", n) for n in "1234")),))

    def scenarios(self):
        return [Scenario(id="ambush/field", title="Field", seats=SEATS)]

    def board_of(self, scenario):
        return BOARD

    def setting(self, scenario, options):
        return None

    def opening(self, setting):
        return Field({}, {}), [battle()]

    def scene(self, g, viewer):
        def name(counter):
            known = viewer in (counter.side, UMPIRE) or not counter.hidden
            return f"{counter.side} {'gun' if counter.real else 'dummy'}" if known else None

        pieces = tuple(Piece(c.id, c.side, "unit", c.hex, Face(), name(c)) for c in g.state.counters.values())
        return Scene(heading="Ambush", pieces=pieces)

    def rookie(self, decision):
        """Would go straight for the gun, if it could see it."""
        guns = {c.hex for c in decision.g.state.counters.values() if c.real and c.hidden and c.side == "blue"}
        return next((option for option in decision.options if option.value in guns), decision.options[-1])

    def faults(self, g):
        for seat in SEATS:
            if sum(c.real for c in g.state.counters.values() if c.side == seat) > 1:
                yield f"{seat} has two guns"

    def secrets(self, g, seat):
        return {c.id for c in g.state.counters.values() if c.hidden and c.side != seat}

    def redeal(self, g, seat, chance):
        unknown = sorted(self.secrets(g, seat))
        gun = chance.choice(unknown) if unknown else None
        dealt = {id: structs.replace(g.state.counters[id], real=id == gun) for id in unknown}
        return Redeal(structs.replace(g.state, counters=g.state.counters | dealt))


class Shelf:
    """A catalogue of one game."""

    def __init__(self, game=None):
        self.game = game or Ambush()

    def title(self, name):
        return self.game

    def setup(self, scenario, options, content=None):
        return set_up(self.game, self.game.scenarios()[0], {}, self)


def setup_of(title=None):
    return Shelf(title).setup("ambush/field", {})


def new(seed=1, typed=False, title=None):
    return Game(flow.begin(setup_of(title), Dice(seed, typed)))


def play(game, *moves):
    for move in moves:
        game.play(*move.split(": ", 1))
    return game


RED = ("red: use A1", "red: use A2", "red: gun in A1")
BLUE = ("blue: use C1", "blue: use C2", "blue: gun in C2")


def deployed(blue_gun="C2", **settings):
    """Red is to scout."""
    return play(new(**settings), *RED, *BLUE[:2], f"blue: gun in {blue_gun}", "red: pass", "blue: pass")


def with_rules(*first_steps, **attributes):
    """Ambush, opening with other steps or changed in some other way."""
    if first_steps:
        attributes["opening"] = lambda self, setting: (Field({}, {}), first_steps)
    return type("Variant", (Ambush,), attributes)()
