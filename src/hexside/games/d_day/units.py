"""The counters, and the position that they make."""

from typing import Literal

from msgspec import Struct

from hexside.kit import Label

ALLIED, GERMAN = "allied", "german"
HITS_TO_DAMAGE, HITS_TO_DESTROY = 2, 3


def enemy_of(side: str) -> str:
    return GERMAN if side == ALLIED else ALLIED


def half(number: int) -> int:
    """Halves round up."""
    return (number + 1) // 2


class Arrival(Struct, frozen=True):
    turn: int
    by: Literal["beach", "air", "road"]
    at: tuple[Label, ...]


class Unit(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    id: str
    name: str
    side: str
    formation: str
    type: str
    strength: int
    movement: int
    size: str
    nation: str
    hex: Label | None = None
    hits: int = 0
    arrival: Arrival | None = None
    """Until it has arrived."""

    @property
    def damaged(self) -> bool:
        return self.hits == HITS_TO_DAMAGE

    @property
    def destroyed(self) -> bool:
        return self.hits >= HITS_TO_DESTROY

    @property
    def place(self) -> Label:
        assert self.hex is not None, f"{self.id} is not on the map"
        return self.hex


def by_hex(units: dict[str, Unit]) -> dict[Label, list[Unit]]:
    stacks: dict[Label, list[Unit]] = {}
    for unit in units.values():
        if unit.hex in stacks:
            stacks[unit.hex].append(unit)
        elif unit.hex:
            stacks[unit.hex] = [unit]
    return stacks


class Operation(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a unit of the active formation has done so far. Which operation it is follows from that."""

    id: str
    spent: int = 0
    fired: bool = False
    combined: bool = False
    """Held to a Combined operation: half its allowance, and Mobile Fire."""
    halted: bool = False
    """Its movement is over, whatever it has left."""


class Position(Struct, frozen=True):
    units: dict[str, Unit]
    holders: dict[Label, str]
    """The side that holds each objective."""
    support: dict[str, int]
    operations: dict[str, Operation]
    turn: int = 0
    cup: tuple[str, ...] = ()
    active: str | None = None
    saving_support: tuple[str, ...] = ()
    """The sides that will spend none against fire this turn."""
    close_combat: Label | None = None
    """The one hex that both sides may share."""
