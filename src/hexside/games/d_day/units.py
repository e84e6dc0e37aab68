"""The sides and their counters."""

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

    def firepower(self, halved: bool = False) -> int:
        """D3: the damage penalty comes after any halving."""
        return (half(self.strength) if halved else self.strength) - (self.hits == HITS_TO_DAMAGE)

    @property
    def place(self) -> Label:
        assert self.hex is not None, f"{self.id} is not on the map"
        return self.hex


def by_hex(units: dict[str, Unit]) -> dict[Label, list[Unit]]:
    stacks: dict[Label, list[Unit]] = {}
    for unit in units.values():
        if hex := unit.hex:
            if hex in stacks:
                stacks[hex].append(unit)
            else:
                stacks[hex] = [unit]
    return stacks
