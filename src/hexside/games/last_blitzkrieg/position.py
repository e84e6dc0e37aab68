"""What changes in play, and how it stands when a scenario opens."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from msgspec import Struct, structs

from hexside import kit
from hexside.games.last_blitzkrieg.counters import SIDES, Counter, Formation, Values, armies
from hexside.games.last_blitzkrieg.geography import Side, ardennes, geography
from hexside.games.last_blitzkrieg.schedule import Activation, AtHQ, BridgeMarker, Listed
from hexside.games.last_blitzkrieg.setting import Ground, Setting
from hexside.kit import Label

FRESH = -1
"""The fatigue level below Fat-0."""


class Unit(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its counter's name."""
    steps: int
    hex: Label | None = None
    """None in Support, which is with the whole formation, and before it arrives."""
    host: str | None = None
    """The formation that it acts with: its own, or the one to which it is assigned."""
    support: bool = False
    move_side: bool = False
    due: date | None = None

    @property
    def counter(self) -> Counter:
        return armies().counters[self.id]

    @property
    def face(self) -> Values:
        return self.counter.face(self.move_side)

    @property
    def locked(self) -> bool:
        """Lent by its parent to another formation, for the whole scenario."""
        return self.counter.formation not in (None, self.host)


class Command(Struct, frozen=True, omit_defaults=True):
    """A formation in play: its HQ, its trains, and what its units share."""

    id: str
    """Its formation's name."""
    hq: Label | None = None
    hq_due: date | None = None
    trains: Label | None = None
    """None if they are off the map, or still due."""
    trains_due: date | None = None
    ghost: bool = False
    activation: Activation = "unused"
    fatigue: int = 0
    arty_points: int = 0
    """Asset Points assigned to it."""
    prepared_defense: bool = False
    coordination: bool = False
    msr_blocked: int = 0

    @property
    def formation(self) -> Formation:
        return armies().formations[self.id]


class MarkedBridge(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its hexside, as `C13.19/C14.19`."""
    hex: Label
    """Where the marker lies."""
    status: Literal["not-open", "blown", "ok"]
    opens: date | None = None


class Position(Struct, frozen=True, kw_only=True):
    turn: date
    ground: Ground
    """Until the day's weather is known, that of the day before."""
    units: dict[str, Unit]
    commands: dict[str, Command]
    bridges: dict[str, MarkedBridge]
    holders: dict[Label, Side]
    """Of the victory hexes."""
    arty_pool: dict[Side, int]
    """Asset Points that are assigned to nobody."""
    greif_teams: int

    def stands_in(self, unit: Unit) -> Label | None:
        """Where its counter lies: a unit in Support is kept with its HQ."""
        return self.commands[unit.host].hq if unit.support and unit.host and not unit.due else unit.hex


Situation = kit.Situation[Position, Setting]
Turn = kit.Turn[Position, Setting]


def opening(setting: Setting) -> Position:
    scenario, board = setting.scenario, ardennes()
    units: dict[str, Unit] = {}
    commands: dict[str, Command] = {}
    for listed, due, joins in _everything(setting):
        hex, parent = board.hex(listed.hex).label if listed.hex else None, armies().parent(listed.piece)
        if listed.piece in armies().counters:
            units[listed.piece] = _unit(listed, hex, due, listed.assigned_to or (parent.name if parent else joins))
        elif parent:
            commands[parent.name] = _with(commands.get(parent.name, Command(parent.name)), listed, hex, due)
    german = {board.hex(label).label for label in scenario.victory.german_holds}
    return Position(
        turn=scenario.first_turn,
        ground=scenario.ground,
        units=units,
        commands=commands,
        bridges=_bridges(scenario.markers),
        holders={one.hex: "german" if one.hex in german else "allied" for one in setting.victory_hexes},
        arty_pool=dict.fromkeys(SIDES, 0),
        greif_teams=scenario.greif_teams,
    )


def _everything(setting: Setting) -> Iterator[tuple[Listed, date | None, str | None]]:
    """Each piece, the day that it is due, and the formation at whose HQ it arrives."""
    for force in map(setting.scenario.force, SIDES):
        yield from ((listed, None, None) for listed in force.pieces)
        for arrival in force.arrivals:
            joins = arrival.way.formation if isinstance(arrival.way, AtHQ) else None
            yield from ((listed, arrival.date, joins) for listed in arrival.pieces if not arrival.optional)


def _unit(listed: Listed, hex: Label | None, due: date | None, host: str | None) -> Unit:
    counter = armies().counters[listed.piece]
    # An assault gun's deployed face is its Support face, so on the map it shows the other.
    move_side = listed.move_side or (counter.deployed.support and counter.move is not None and not listed.support)
    steps = listed.steps or counter.steps
    return Unit(counter.name, steps, None if listed.support else hex, host, listed.support, move_side, due)


def _with(command: Command, listed: Listed, hex: Label | None, due: date | None) -> Command:
    if listed.piece == command.formation.trains:
        return structs.replace(command, trains=hex, trains_due=due, ghost=listed.ghost)
    return structs.replace(
        command,
        hq=hex,
        hq_due=due,
        activation=listed.activation,
        fatigue=FRESH if listed.fatigue == "fresh" else listed.fatigue,
        arty_points=listed.arty_points,
        prepared_defense=listed.prepared_defense,
        coordination=listed.coordination,
        msr_blocked=listed.msr_blocked,
    )


def _bridges(markers: tuple[BridgeMarker, ...]) -> dict[str, MarkedBridge]:
    """A set-up names only a hex. Each marker takes a bridge of that hex that has none yet."""
    marked: dict[str, MarkedBridge] = {}
    for marker in markers:
        sides = [
            "/".join(one.hexside) for one in geography().bridges_marked_in(marker.hex) if one.opens == marker.opens
        ]
        id = next((side for side in sides if side not in marked), None)
        if id is None:
            raise ValueError(f"the map has no bridge for the marker in {marker.hex}")
        marked[id] = MarkedBridge(id, ardennes().hex(marker.hex).label, marker.status, marker.opens)
    return marked


def faults(g: Situation) -> Iterator[str]:
    state, sides = g.state, dict[Label, Side]()
    for unit in state.units.values():
        if not 0 < unit.steps <= unit.counter.steps:
            yield f"{unit.id} has {unit.steps} of {unit.counter.steps} steps"
        if unit.host and unit.host not in state.commands:
            yield f"{unit.id} acts with {unit.host}, which is not in the game"
        elif (state.stands_in(unit) is None) == (unit.due is None):
            yield f"{unit.id} is not exactly one of on the map and due"
        if (unit.support and not unit.counter.armoured) or (unit.face.support and not unit.support):
            yield f"{unit.id} is on the wrong side of Support"
        if unit.hex and sides.setdefault(unit.hex, unit.counter.side) != unit.counter.side:
            yield f"both sides are in {unit.hex}"
    standing = [(unit.id, unit.hex) for unit in state.units.values()]
    for command in state.commands.values():
        standing += [(command.formation.hq.name, command.hq), (command.formation.trains, command.trains)]
        if (command.hq is None) == (command.hq_due is None):
            yield f"the HQ of {command.id} is not exactly one of on the map and due"
    yield from (f"{piece} is outside the play area" for piece, hex in standing if hex and hex not in g.setting.area)
