"""A scenario's file, and all that stays the same while it is played."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hexside import kit
from hexside.games.d_day.charts import Charts
from hexside.games.d_day.ground import Ground
from hexside.games.d_day.state import Position
from hexside.games.d_day.units import ALLIED, GERMAN, Arrival, Unit, by_hex
from hexside.kit import Label, latest


class Counter(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    """What its counter says."""
    name: str
    type: str
    at: str
    """Its hex; or, for an arrival, the hexes to choose from."""
    by: Literal["beach", "air", "road"] | None = None
    """How it arrives. With none, it starts on the map."""
    turn: int = 1
    strength: int | None = None
    """By default, that of its type. So too its movement and size."""
    movement: int | None = None
    size: str | None = None
    nation: str | None = None
    hits: int = 0

    def values(self, side: str, charts: Charts) -> tuple[int, int]:
        """Its strength and its movement."""
        kind = charts.types[self.type]
        usual = kind.allied if side == ALLIED else kind.german
        return self.strength or usual, kind.movement if self.movement is None else self.movement


class Formation(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    side: Literal["allied", "german"]
    nation: str
    colour: str
    units: tuple[Counter, ...]


class Prize(Struct, frozen=True, forbid_unknown_fields=True):
    hex: Label
    points: int = 2


class Beach(Struct, frozen=True, forbid_unknown_fields=True):
    formations: tuple[Formation, ...]
    objectives: tuple[Prize, ...]
    support: dict[str, int]
    """The points that each side has every turn."""
    landing_modifier: int = 0
    """Added to each landing die."""
    handicap: dict[str, int] = field(default_factory=dict)
    """Added to a side's score."""
    turns: Annotated[int, Meta(ge=1)] | None = None
    """By default, all those of the table."""


class Setting:
    def __init__(
        self, beach: Beach, ground: Ground, heavy_weapons_range: bool, owners_strengths: frozenset[str] = frozenset()
    ) -> None:
        self.beach, self.ground, self.board, self.charts = beach, ground, ground.board, ground.charts
        self.heavy_weapons_range = heavy_weapons_range
        self.owners_strengths = owners_strengths
        """The counters whose strength comes from a pack."""
        self.turns = self.charts.turns[: beach.turns]
        self.objectives = {self.board.hex(prize.hex).label: prize.points for prize in beach.objectives}
        self.colours = {formation.name: formation.colour for formation in beach.formations}
        self.stacking = self.charts["stacking"]
        self.stacks = latest(by_hex)

    def opening(self) -> Position:
        units = list(self._units())
        if twice := _repeated(unit.id for unit in units):
            raise ValueError(f"two units have the id {twice}")
        if twice := _repeated(formation.name for formation in self.beach.formations):
            raise ValueError(f"two formations are called {twice}")
        if strangers := {*self.beach.support, *self.beach.handicap} - {ALLIED, GERMAN}:
            raise ValueError(f"support and handicap go to {ALLIED!r} or {GERMAN!r}, not to {min(strangers)!r}")
        occupied = {unit.hex: unit.side for unit in units}
        return Position(
            units={unit.id: unit for unit in units},
            holders={hex: occupied.get(hex, GERMAN) for hex in self.objectives},
            support={ALLIED: 0, GERMAN: 0},
            operations={},
        )

    def _units(self) -> Iterator[Unit]:
        for formation in self.beach.formations:
            for counter in formation.units:
                kind = self.charts.types.get(counter.type)
                if kind is None:
                    raise ValueError(
                        f"{counter.id} is a {counter.type!r}. The types are {', '.join(self.charts.types)}"
                    )
                at = tuple(self.board.hex(label).label for label in counter.at.split())
                if not at or not all(map(self.ground.is_land, at)):
                    raise ValueError(f"{counter.id} needs a hex on land")
                strength, movement = counter.values(formation.side, self.charts)
                yield Unit(
                    id=counter.id,
                    name=counter.name,
                    side=formation.side,
                    formation=formation.name,
                    type=counter.type,
                    strength=strength,
                    movement=movement,
                    size=counter.size or kind.size,
                    nation=counter.nation or formation.nation,
                    hex=None if counter.by else at[0],
                    hits=counter.hits,
                    arrival=Arrival(counter.turn, counter.by, at) if counter.by else None,
                )


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Tally(names).items() if count > 1), None)


Situation = kit.Situation[Position, Setting]
Turn = kit.Turn[Position, Setting]
rule = kit.Rulebook()
