"""What changes in play."""

from datetime import date
from typing import Any, Literal

from msgspec import Struct, field, structs

from hexside import kit
from hexside.games.last_blitzkrieg.charts import Atmosphere, Ground, Visibility
from hexside.games.last_blitzkrieg.counters import Counter, Formation, Values, armies
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.schedule import Activation
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.kit import Label, Rulebook, kept

FRESH = -1
"""The fatigue level below 0."""
EXHAUSTED = 4
FIRE_EVENTS = 2

Phase = Literal["Set-up", "Reinforcements", "Assignment", "Activations"]

rule = Rulebook()


class Unit(Struct, frozen=True, omit_defaults=True, cache_hash=True, dict=True):
    """It is on the map, at an entry, in Support, due or dead; or, if it exists only as Support, in reserve."""

    id: str
    """Its counter's name."""
    steps: int
    hex: Label | None = None
    host: str | None = None
    """The formation that it acts with: its own, or the one to which it is assigned."""
    support: bool = False
    move_side: bool = False
    due: date | None = None
    entry: Label | None = None
    """It waits off the map, and will come on by this hex."""
    rejoining: bool = False
    """It retreated off the map, and is due at its HQ."""
    arriving: bool = False
    """It has joined its formation from afar, and has yet to come into command."""
    free_from: date | None = None
    """The first turn on which it may be assigned."""
    dropped: Literal["for now", "cut off"] | None = None
    """Dropped Support: to the end of the activation, or until it has a Safe Path."""
    screening: bool = False
    printing: str = ""

    @kept
    def counter(self) -> Counter:
        return armies(self.printing).counters[self.id]

    @kept
    def side(self) -> Side:
        return self.counter.side

    @kept
    def face(self) -> Values:
        return self.counter.face(self.move_side)

    @kept
    def hosts_support(self) -> bool:
        face = self.face
        return face.assault and face.armour is None

    @property
    def locked(self) -> bool:
        """Lent by its parent to another formation, for the whole scenario."""
        return self.counter.formation not in (None, self.host)


class Command(Struct, frozen=True, omit_defaults=True, cache_hash=True, dict=True):
    """A formation in play: its HQ, its trains, and what its units share."""

    id: str
    """Its formation's name."""
    hq: Label | None = None
    hq_due: date | None = None
    trains: Label | None = None
    """None if they are off the map, or still due."""
    trains_due: date | None = None
    waiting: bool = False
    """The HQ and trains are just off the map, behind an entry hex that the enemy holds."""
    ghost: bool = False
    route: tuple[Label, ...] = ()
    """The MSR from HQ to trains, as last traced."""
    activation: Activation = "unused"
    fatigue: int = 0
    arty_points: int = 0
    """Asset Points assigned to it."""
    prepared_defense: bool = False
    coordination: bool = False
    msr_blocked: int = 0
    entered: date | None = None
    """The turn on which its HQ arrived."""
    jumped: bool = False
    """Its HQ has been, at some time (1.11c)."""
    delegated: Literal["once", "always"] | None = None
    """Its player has handed it to the computer."""
    printing: str = ""

    @kept
    def formation(self) -> Formation:
        return armies(self.printing).formations[self.id]

    @kept
    def side(self) -> Side:
        return self.formation.side

    @property
    def artillery(self) -> int:
        return self.formation.hq.arty + self.arty_points

    @property
    def weariness(self) -> str:
        return "Fresh" if self.fatigue == FRESH else f"Fatigue {self.fatigue}"


class MarkedBridge(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its hexside, as `C13.19/C14.19`."""
    hex: Label
    """Where the marker lies."""
    status: Literal["not-open", "blown", "ok"]
    opens: date | None = None


class Deeds(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a unit, an HQ or trains have done in this activation (S9.1)."""

    id: str
    started: bool = False
    flipped: bool = False
    moved: bool = False
    spent: float = 0
    fire_events: int = FIRE_EVENTS
    stopped: bool = False
    finished: bool = False
    held: bool = False
    """Its player has no more orders for it. It may still assist and spot."""
    fired_on: Label | None = None
    """The target of its Attack by Fire, if that was the last thing it did."""


class Active(Struct, frozen=True, omit_defaults=True):
    """The activation in progress."""

    formation: str
    side: Side
    second: bool = False
    snafu: str | None = None
    """The row of the SNAFU table, once it is rolled."""
    recovered: bool = False
    objectives: tuple[Label, ...] = ()
    """The HQ's. A hex that is listed twice is a Double Objective."""
    scouted: tuple[Label, ...] = ()
    """Those added by Recon."""
    arty: int = 0
    strays: tuple[str, ...] = ()
    """The units that began out of command."""
    acting: str | None = None
    against: str | None = None
    """The enemy formation that was last called on to answer."""
    attacked: tuple[Label, ...] = ()
    barraged: tuple[Label, ...] = ()
    traffic: tuple[Label, ...] = ()
    dropped: tuple[str, ...] = ()
    """The units of either side whose Support comes back when it ends."""
    efforts: tuple[str, ...] = ()
    """Rows of the fatigue table."""
    left_map: tuple[str, ...] = ()
    column_from: tuple[Label, ...] = ()
    """The hexes from which a road column set out. There is one to an activation."""
    warned: bool = False

    @property
    def markers(self) -> tuple[Label, ...]:
        return self.objectives + self.scouted


class Staff(Struct, frozen=True, omit_defaults=True):
    """What a side's player has left to the computer, apart from formations. No rule of the game depends on it."""

    id: Side
    chores: bool = False
    """Arrivals, replacements, assignment and Greif teams."""
    picks: Literal["next", "all"] | None = None
    """The computer chooses which of its formations act: the next one, or all of them before the player's own."""
    consulted: bool = False
    """The player has been asked for a formation this turn, and so could have taken any back."""
    muted: bool = False
    """No warning of isolation."""
    saves_greif: bool = False
    """No question about Greif teams against SNAFU rolls for the rest of the turn."""


class Tally(Struct, frozen=True):
    """The German victory hexes in German hands at the end of a turn (4.0)."""

    turn: date
    points: int
    bastogne: bool


class Position(Struct, frozen=True, kw_only=True):
    turn: date
    phase: Phase = "Set-up"
    ground: Ground
    """Until the day's weather is known, that of the day before."""
    atmosphere: Atmosphere | None = None
    visibility: Visibility = "any"
    air_points: int = 0
    units: dict[str, Unit]
    commands: dict[str, Command]
    bridges: dict[str, MarkedBridge]
    holders: dict[Label, Side]
    """Of the victory hexes."""
    arty_pool: dict[Side, int]
    """Asset Points that are assigned to nobody."""
    arty_released: dict[Side, int]
    """Those detached this turn, which join the pool on the next."""
    greif_teams: int
    staffs: dict[str, Staff]
    active: Active | None = None
    deeds: dict[str, Deeds] = field(default_factory=dict)
    tallies: tuple[Tally, ...] = ()
    exited: tuple[str, ...] = ()
    """The formations that have left the map and count toward victory."""
    trodden: tuple[Label, ...] = ()
    """With option 1.11d, the towns through which Germans have passed."""

    @property
    def sight(self) -> int:
        """Visibility as a range."""
        return 99 if self.visibility == "any" else self.visibility

    def stands_in(self, unit: Unit) -> Label | None:
        """Where its counter lies: a unit in Support is kept with its HQ."""
        if unit.support and unit.host and not unit.due:
            command = self.commands[unit.host]
            return None if command.waiting else command.hq
        return unit.hex


Situation = kit.Situation[Position, Setting]
Turn = kit.Turn[Position, Setting]


def active(g: Situation) -> Active:
    assert g.state.active, "no formation is active"
    return g.state.active


def active_command(g: Situation) -> Command:
    return g.state.commands[active(g).formation]


def note(g: Turn, **changes: Any) -> None:
    """Change the record of the activation."""
    g.set(active=structs.replace(active(g), **changes))


def deeds(g: Situation, piece: str) -> Deeds:
    return g.state.deeds.get(piece) or Deeds(piece)


def mark(g: Turn, piece: str, **changes: Any) -> None:
    g.put(structs.replace(deeds(g, piece), **changes))
