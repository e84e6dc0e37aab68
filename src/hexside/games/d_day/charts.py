"""The tables of `data/tables.toml`, typed."""

from typing import Annotated

from msgspec import Meta, Struct

from hexside.kit import Reference, Source


class Terrain(Struct, frozen=True):
    source: Source
    cost: Annotated[int, Meta(ge=1)] | None = None
    """None where nothing may enter."""
    fire: int = 0


class UnitType(Struct, frozen=True):
    allied: int
    german: int
    movement: int
    moves: str
    size: str
    source: Source


class Mobility(Struct, frozen=True):
    barred: frozenset[str]


class GameTurn(Struct, frozen=True):
    when: str
    night: bool = False


class Number(Struct, frozen=True):
    value: int
    source: Source


class Charts(Struct, frozen=True):
    terrain: dict[str, Terrain]
    features: dict[str, Terrain]
    types: dict[str, UnitType]
    mobility: dict[str, Mobility]
    turns: tuple[GameTurn, ...]
    numbers: dict[str, Number]

    def __getitem__(self, name: str) -> int:
        return self.numbers[name].value


def read_charts(reference: Reference) -> Charts:
    return Charts(
        terrain=reference.table("terrain").read(Terrain),
        features=reference.table("features").read(Terrain),
        types=reference.table("units").read(UnitType),
        mobility=reference.table("mobility").read(Mobility),
        turns=tuple(reference.table("turns").read(GameTurn).values()),
        numbers=reference.table("numbers").read(Number),
    )
