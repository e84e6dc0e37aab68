"""A tiny game that uses all of the table's paperwork: forms, matters side by side, an inset, papers and five seats.

Each captain calls a roll and visits a farm, while the quartermaster fills two depots. The test server installs it.
"""

from msgspec import Struct

from hexside.board.board import About, Board, Hex
from hexside.board.grid import Grid
from hexside.engine.scenario import GameOption
from hexside.engine.sources import Chapter, Reference, RuleNote
from hexside.engine.title import Heading
from hexside.kit import (
    Face,
    Field,
    Form,
    Inset,
    Next,
    Option,
    Overlay,
    Paper,
    Piece,
    Plate,
    Rulebook,
    Scenario,
    Scene,
    Seat,
    Section,
    Sightlines,
    SightRule,
    Title,
    together,
)

MEN = [f"Man {number}" for number in range(1, 157)]
FATES = ("fit", "killed", "routed", "hero")
ROLL = Form("Roll call", tuple(Field(man, man, FATES, "fit", f"Squad {n // 12 + 1}") for n, man in enumerate(MEN)))
STORES = (
    Field("rifles", "Rifles", tuple(range(21)), 2, price=10),
    Field("mortar", "Mortar", (False, True), False, price=50),
    Field("carrier", "Carried by", ("the regimental mules", "a lorry from the division")),
)
rule = Rulebook()


def board(title, columns, rows, terrain, **names):
    grid = Grid((1, columns), (1, rows), "letters")
    labelled = ((grid.label(*cell), grid.point(*cell)) for cell in grid.cells())
    return Board(About(title=title), grid, [Hex(hex, *at, terrain, name=names.get(hex, "")) for hex, at in labelled])


COUNTY, FARM = board("County", 3, 2, "open"), board("Farm", 6, 4, "orchard", F4="Barn")


class Books(Struct, frozen=True):
    ration_days: dict[str, int]
    visiting: tuple[str, ...] = ()


@rule("1", boundary=True)
def meeting(g) -> Next:
    captains = {seat: [call_roll(seat), visit(seat)] for seat in g.setting}
    return [together(captains | {depot: [stock(depot)] for depot in ("north", "south")}), end()]


@rule("1")
def call_roll(g, seat: str) -> Next:
    def refuse(key, value, given):
        return "only one hero." if value == "hero" and "hero" in given.values() else None

    fates = g.form(seat, ROLL, refuse=refuse)
    g.set(visiting=(*g.state.visiting, seat))
    g.tell(f"{seat} reports {[f'{man} {fate}' for man, fate in fates.items() if fate != 'fit']}.")
    return []


@rule("1")
def visit(g, seat: str) -> Next:
    hex = g.ask(seat, "Where do you look?", [Option(f"look in {hex}", hex, hex=hex) for hex in ("A1", "F4")])
    g.set(visiting=tuple(each for each in g.state.visiting if each != seat))
    g.tell(f"{seat} looks in {hex}.")
    return []


@rule("1")
def stock(g, depot: str) -> Next:
    g.tell(f"{depot} holds {list(g.form('stores', Form(f'The {depot} depot', STORES, 'Order', 100)).values())}.")
    return []


@rule("1")
def end(g) -> Next:
    g.finish(None, "Filed.")
    return []


class Club(Title):
    state_type = Books
    rulebook = rule
    heading = Heading(id="club", title="Club", summary="", credit="", sides={"allied": "Allies", "german": "Germans"})
    reference = Reference("", (Chapter("All", (RuleNote("1", "Paperwork", "house", "Fill it in."),)),))

    def scenarios(self):
        options = {"captains": GameOption("Captains", 1, choices=(1, 2, 3, 4))}
        return [Scenario(id="club/meeting", title="Meeting", seats=("a", "stores"), options=options)]

    def board_of(self, scenario):
        return COUNTY

    def setting(self, scenario, options):
        return tuple("abcd"[: options["captains"]])

    def seats(self, scenario, options):
        captains = (Seat(id, "allied", f"Captain {id.upper()}") for id in self.setting(scenario, options))
        return (*captains, Seat("stores", "german", "Quartermaster"))

    def opening(self, setting):
        return Books(dict.fromkeys(setting, 3)), [meeting()]

    def scene(self, g, viewer):
        farm = "farm" if viewer in g.state.visiting else ""
        heading = f"Rations for {g.state.ration_days['a']} days"
        return Scene(heading=heading, board=farm, pieces=(), papers={"orders": "Orders"})

    def inset(self, setting, name):
        return Inset(FARM, Sightlines(FARM, SightRule(obstacles={})))

    def paper(self, g, viewer, id):
        gun = Piece("gun", "allied", "unit", "C2", Face("artillery"), "The gun")
        plate = Plate("farm", (gun,), (Overlay("yard", "The yard", "outline", ("E3", "F4")),), (24, 18))
        roll = Section("The men", columns=("Name", "Fit"), rows=tuple((man, "☐") for man in MEN))
        return Paper(f"Orders for {viewer}", (Section("Task", ("Hold the <b>farm</b>.",), plate=plate), roll))

    def rookie(self, decision):
        return decision.options[0]

    def faults(self, g):
        return [f"{seat} owes rations" for seat, days in g.state.ration_days.items() if days < 0]
