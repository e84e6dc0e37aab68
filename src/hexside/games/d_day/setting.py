"""A scenario's file, and all that stays the same while it is played."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec import Struct, field

from hexside import kit
from hexside.games.d_day.charts import Charts
from hexside.games.d_day.terrain import step_cost
from hexside.games.d_day.units import ALLIED, GERMAN, Arrival, Position, Unit, by_hex
from hexside.kit import Board, Costs, Label, Router, costs_on, latest


class Counter(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    type: str
    at: str
    by: Literal["beach", "air", "road"] | None = None
    turn: int = 1
    strength: int | None = None
    movement: int | None = None
    size: str | None = None
    nation: str | None = None
    hits: int = 0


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
    landing_modifier: int = 0
    handicap: dict[str, int] = field(default_factory=dict)
    turns: int | None = None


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
        if len({unit.id for unit in units}) < len(units):
            raise ValueError(f"{self.board.about.title}: two units have the same id")
        return Position(
            units={unit.id: unit for unit in units},
            holders=dict.fromkeys(self.objectives, GERMAN),
            support={ALLIED: 0, GERMAN: 0},
            operations={},
        )

    def _units(self) -> Iterator[Unit]:
        for formation in self.beach.formations:
            for counter in formation.units:
                kind = self.charts.types[counter.type]
                at = tuple(self.board.hex(label).label for label in counter.at.split())
                yield Unit(
                    id=counter.id,
                    name=counter.name,
                    side=formation.side,
                    formation=formation.name,
                    type=counter.type,
                    strength=counter.strength or (kind.allied if formation.side == ALLIED else kind.german),
                    movement=kind.movement if counter.movement is None else counter.movement,
                    size=counter.size or kind.size,
                    nation=counter.nation or formation.nation,
                    hex=None if counter.by else at[0],
                    hits=counter.hits,
                    arrival=Arrival(counter.turn, counter.by, at) if counter.by else None,
                )


Situation = kit.Situation[Position, Setting]
Turn = kit.Turn[Position, Setting]
rule = kit.Rulebook()
