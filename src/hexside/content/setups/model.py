"""What the reader understood. Every line of the file ends up in exactly one of a set-up's lists."""

from typing import Literal

from msgspec import Struct, field

Kind = Literal["unit", "hq", "trains", "marker"]
Side = Literal["allied", "german"]


class Item(Struct, kw_only=True, omit_defaults=True):
    """One counter, with whatever its brackets say."""

    name: str
    """As typed."""
    steps: int | None
    """Those remaining, or None at full strength."""
    kind: Kind
    formation: str | None = None
    independent: bool = False
    assigned_to: str | None = None
    unassigned: bool = False
    """It may not be assigned on the turn that it arrives."""
    support: bool = False
    move_side: bool = False
    ghost: bool = False
    activation: Literal["used", "done"] | None = None
    fatigue: int | Literal["fresh"] | None = None
    arty_points: int = 0
    prepared_defense: bool = False
    coordination: bool = False
    msr_blocked: int = 0
    date: str | None = None
    known_as: str | None = None
    """The game's own name for it, once checked."""


class Placement(Item, kw_only=True, omit_defaults=True):
    hex: str | None
    line: int
    side: Side | None = None


class Arrival(Struct, kw_only=True, omit_defaults=True):
    line: int
    where: str
    pieces: list[Item]
    date: str | None = None
    side: Side | None = None
    formation: str | None = None


class Order(Struct, kw_only=True, omit_defaults=True):
    """An instruction that names no hex."""

    line: int
    kind: Literal["add-arty", "no-arty", "remove", "does-not-arrive"]
    date: str | None = None
    side: Side | None = None
    points: int = 0
    formation: str | None = None
    pieces: list[Item] = field(default_factory=list)
    """Empty where the whole formation is meant."""


class InPlay(Struct, kw_only=True, omit_defaults=True):
    line: int
    formations: list[str]
    side: Side | None = None


class Note(Struct, kw_only=True, omit_defaults=True):
    """A heading, a labelled value such as `First Turn: 16 Dec 44`, or a sentence that is for people."""

    line: int
    kind: Literal["heading", "setting", "prose", "guess"]
    text: str
    value: str | None = None
    side: Side | None = None


class Problem(Struct, kw_only=True):
    line: int
    text: str
    cause: str
    nearest: str | None = None

    def __str__(self) -> str:
        hint = f" The nearest known name is {self.nearest}." if self.nearest else ""
        return f'line {self.line}: "{self.text}": {self.cause}.{hint}'


class SetUp(Struct, kw_only=True):
    placements: list[Placement] = field(default_factory=list)
    off_map: list[Placement] = field(default_factory=list)
    left_out: list[Placement] = field(default_factory=list)
    """`Do not set up`, in a set-up that borrows another."""
    in_play: list[InPlay] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
