"""The rows of data/tables.toml."""

from bisect import bisect_left, bisect_right
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexside.kit import Modifier, Reference, Source

DIE = range(1, 11)
Count = Annotated[int, Meta(ge=0)]


class Terrain(Struct, frozen=True, cache_hash=True):
    """Of a hex, of a hexside, or of something that stands in a hex. A cost of None bars the way."""

    name: str
    source: Source
    foot: Count | None = None
    tracks: Count | None = None
    risky: bool = False
    cover: int = 0
    height: int = 0
    storeys: tuple[int, ...] = ()
    hinders: bool = False
    building: bool = False
    soft: bool = False


class Counter(Struct, frozen=True):
    name: str
    kind: Literal["squad", "team", "heavy", "gun", "leader", "tank"]
    symbol: str
    steps: int
    bulk: int
    gunfire: int = 0
    range: int = 0
    morale: int = 0
    rate: int = 1
    weapons: tuple[str, ...] = ()
    armour: tuple[int, int] = (0, 0)
    side: Literal["allied", "german"] | None = None
    """The one that the editor offers it to, unless both have such a counter."""


class Weapon(Struct, frozen=True):
    name: str
    kind: Literal["machine-gun", "direct", "mortar", "battery"]
    gunfire: int
    range: int = 0
    hit: str = ""
    penetration: int = 0
    rubble: int = 0


class HitNumbers(Struct, frozen=True):
    least: int
    ranges: tuple[int, ...]
    numbers: tuple[int, ...]

    def at(self, range_: int) -> int:
        """0 out of range."""
        return self.numbers[bisect_left(self.ranges, range_)] if self.least <= range_ <= self.ranges[-1] else 0


class Column(Struct, frozen=True):
    gunfire: int
    rolls: tuple[int, ...]

    def steps(self, die: int) -> int:
        return sum(die <= highest for highest in self.rolls)


class Kill(Struct, frozen=True):
    name: str
    up_to: int


class Charts:
    def __init__(self, reference: Reference) -> None:
        self.terrain = reference.table("terrain").read(Terrain)
        self.hexsides = reference.table("hexsides").read(Terrain)
        self.counters = reference.table("counters").read(Counter)
        self.weapons = reference.table("weapons").read(Weapon)
        self.hit = reference.table("hit").read(HitNumbers)
        self.shifts = reference.table("shifts").read(Modifier)
        self.aim = reference.table("aim").read(Modifier)
        self.kills = reference.table("kills").read(Kill)
        self.modifiers = reference.table("numbers").read(Modifier)
        self.numbers = {id: row.value for id, row in self.modifiers.items()}
        self._columns = tuple(reference.table("casualties").read(Column).values())
        self._headings = [column.gunfire for column in self._columns]

    def column(self, gunfire: float, shift: float = 0) -> Column | None:
        """None off the left of the table."""
        start = bisect_right(self._headings, gunfire) - 1
        place = start + int(shift)
        return self._columns[min(place, len(self._columns) - 1)] if start >= 0 and place >= 0 else None

    def kill(self, total: int) -> str:
        """The row's id, or nothing."""
        return next((id for id, kill in self.kills.items() if total <= kill.up_to), "")
