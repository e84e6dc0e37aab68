"""A scenario's file, and all that stays the same while it is played."""

from collections import Counter as Tally
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hexside import kit
from hexside.games.d_day.charts import Charts
from hexside.games.d_day.terrain import step_cost
from hexside.games.d_day.units import ALLIED, GERMAN, Arrival, Position, Unit, by_hex
from hexside.kit import Board, Costs, Label, Router, costs_on, latest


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
    def __init__(self, beach: Beach, board: Board, charts: Charts, heavy_weapons_range: bool) -> None:
        self.beach, self.board, self.charts = beach, board, charts
        self.heavy_weapons_range = heavy_weapons_range
        self.turns = charts.turns[: beach.turns]
        self.objectives = {board.hex(prize.hex).label: prize.points for prize in beach.objectives}
        self.colours = {formation.name: formation.colour for formation in beach.formations}
        by_mobility = {moves: costs_on(board, partial(step_cost, board, charts, moves)) for moves in charts.mobility}
        self.costs: dict[str, Costs] = {name: by_mobility[kind.moves] for name, kind in charts.types.items()}
        """By unit type."""
        routers = {moves: Router(costs) for moves, costs in by_mobility.items()}
        self.routers = {name: routers[kind.moves] for name, kind in charts.types.items()}
        self.stacks = latest(by_hex)

    def opening(self) -> Position:
        units = list(self._units())
        if twice := [id for id, count in Tally(unit.id for unit in units).items() if count > 1]:
            raise ValueError(f"two units have the id {twice[0]}")
        return Position(
            units={unit.id: unit for unit in units},
            holders=dict.fromkeys(self.objectives, GERMAN),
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
                if not at or any(self.charts.terrain[self.board.hex(hex).terrain].cost is None for hex in at):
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


Situation = kit.Situation[Position, Setting]
Turn = kit.Turn[Position, Setting]
rule = kit.Rulebook()
