"""All that changes in a game."""

from typing import Literal

from msgspec import Struct, field

from hexside.games.last_hundred_yards.setting import Setting
from hexside.kit import Hold, Label, Rulebook, Situation, Total, Turn

rule = Rulebook()

Phase = Literal["set-up", "initiative", "activation", "fire", "assault", "mortars", "time", "end"]
PHASES: dict[Phase, str] = {
    "set-up": "Set-up",
    "initiative": "Initiative",
    "activation": "Activation",
    "fire": "Fire resolution",
    "assault": "Assault resolution",
    "mortars": "Mortar adjustment",
    "time": "Time lapse",
    "end": "End of turn",
}


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    """A counter on the map. Everything here is public except `counter`, while it is concealed."""

    id: str
    """Says nothing of what it is, and changes when it hides again."""
    side: str
    platoon: str
    counter: str
    hex: Label
    could_be: tuple[str, ...] = ()
    """While it is concealed, the counters that the enemy could take it for. Else empty."""
    disrupted: bool = False
    regrouping: bool = False
    heroic: bool = False
    spent: bool = False
    moved: bool = False
    trail: tuple[Label, ...] = ()
    """Where it has acted since the present platoon was activated."""
    came_from: Label | None = None
    """The hex from which it entered an assault."""

    @property
    def concealed(self) -> bool:
        return bool(self.could_be)


class Shot(Struct, frozen=True):
    """A small-arms marker."""

    id: str
    origin: Label
    target: str
    """The unit that it follows."""
    value: Total


class Mortar(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its side."""
    status: Literal["ready", "firing", "extended", "pending"] = "ready"
    observer: str | None = None
    impacts: tuple[Label, ...] = ()
    """The primary hex, then the secondary unless that fell off the map."""


class Assault(Struct, frozen=True, omit_defaults=True):
    id: Label
    """Its hex."""
    attacker: str
    ambush: bool = False
    """The defenders were concealed when it began."""


class State(Struct, frozen=True, kw_only=True):
    turn: int = 0
    minutes: int = 0
    phase: Phase = "set-up"
    initiative: str
    active: tuple[str, ...] = ()
    """The platoons that are activated now."""
    activated: tuple[str, ...] = ()
    """Those whose activation is over."""
    fresh_trails: tuple[Label, ...] = ()
    """Where the last side to act has acted since it was given the word."""
    passes: int = 0
    """How many calls for reaction have been passed."""
    last_serial: int = 0
    """The last number given to a counter or a marker."""
    placed: tuple[tuple[str, Label], ...] = ()
    """The counters set up in secret so far."""
    improved: tuple[Label, ...] = ()
    """The hexes with an improved position."""
    taken: tuple[Label, ...] = ()
    """The objectives that the attacker held last."""
    sections_drawn: tuple[str, ...] = ()
    """Those that have replaced squads."""
    units: dict[str, Unit] = field(default_factory=dict)
    shots: dict[str, Shot] = field(default_factory=dict)
    mortars: dict[str, Mortar] = field(default_factory=dict)
    assaults: dict[str, Assault] = field(default_factory=dict)
    holds: dict[str, Hold] = field(default_factory=dict)
    steps_lost: dict[str, int] = field(default_factory=dict)
    leaders_due: dict[str, int] = field(default_factory=dict)
    """For a platoon that has lost its leader, the minute at which it has a new one."""


Position = Situation[State, Setting]
Play = Turn[State, Setting]
Group = tuple[Unit, ...]
"""Units of one side in one hex."""
