"""All that changes in a game."""

from typing import Literal

from msgspec import Struct, field

from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import Setting
from hexside.kit import Hold, Label, Rulebook, Situation, Turn

rule = Rulebook()

Segment = Literal["indirect-fire", "fire-and-movement", "close-combat", "end"]
SEGMENTS: dict[Segment, str] = {
    "indirect-fire": "Indirect fire",
    "fire-and-movement": "Fire and movement",
    "close-combat": "Close combat",
    "end": "End of the turn",
}
Pace = Literal["assault", "run", "crawl"]


class Unit(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    id: str
    side: str
    at: Place
    hits: int = 0
    """Steps lost."""
    broken: bool = False
    moved: Pace | None = None
    shots: int = 0
    """Fired this turn."""
    done: bool = False
    """It has dug, stood fast or infiltrated, and does no more this turn."""
    facing: int | None = None
    immobile: bool = False
    disarmed: bool = False
    gammons: int = 0
    smoke: int = 0
    last_target: Place | None = None
    """Where its last shell went, if it has not moved since."""


class March(Struct, frozen=True, gc=False):
    """The move that is under way."""

    side: str
    units: tuple[str, ...]
    pace: Pace
    points: int
    """The movement points that it has left."""
    fleeing: bool
    """Its units were broken when they set out."""
    trail: tuple[Place, ...]
    """The way that it has come since the log last told of it."""
    ahead: tuple[Place, ...] = ()
    """The rest of its way. Known only to its own side, as is `staged`."""
    staged: bool = False
    """Its owner is asked again when it gets there."""
    fired_on: bool = False
    """In the place where it now is, so that its owner is asked whether it goes on."""
    ignored: bool = False
    """The enemy will let it go by. Known only to the enemy."""


class State(Struct, frozen=True, kw_only=True):
    turn: int = 0
    segment: Segment | None = None
    initiative: str = ""
    resting: tuple[str, ...] = ()
    """The sides that take no more impulses in this segment."""
    march: March | None = None
    units: dict[str, Unit] = field(default_factory=dict)
    due: tuple[str, ...] = ()
    """The units that have yet to arrive."""
    foxholes: tuple[Place, ...] = ()
    rubble: tuple[Label, ...] = ()
    wrecks: tuple[Place, ...] = ()
    residual: tuple[Place, ...] = ()
    smoke: dict[Label, int] = field(default_factory=dict)
    """The last turn on which each hex has it."""
    missions: dict[str, int] = field(default_factory=dict)
    """What each battery has left."""
    called: tuple[str, ...] = ()
    """The batteries that have fired this turn."""
    taken: tuple[Label, ...] = ()
    """The objectives that the attacker holds."""
    holds: dict[str, Hold] = field(default_factory=dict)


Position = Situation[State, Setting]
Play = Turn[State, Setting]
Group = tuple[Unit, ...]
