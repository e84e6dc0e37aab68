"""The rows of data/skirmish/tables.toml, and the chance roll."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexside.kit import Reference, Source, Term

POINT_BLANK, SHORT, MEDIUM, LONG = BANDS = (1, 3, 6, 12)
"""The range bands, in hexes of 4 inches."""
KILLED_ON = 13
BEST_CHANCE = 5

CHANCE = {result: Fraction(6 - abs(result), 36) for result in range(-5, 6)}
"""The chance roll: one die less another."""
_AT_LEAST = {
    needed: sum((p for result, p in CHANCE.items() if result >= needed), Fraction()) for needed in range(-5, 7)
}


def chance_of(needed: int) -> Fraction:
    """That the chance roll is at least this."""
    return _AT_LEAST[max(-5, min(6, needed))]


class Card(Struct, frozen=True):
    kind: Literal["fire", "move", "rally", "cover", "hero"]
    value: int
    count: Annotated[int, Meta(ge=0, le=99)]


class Grade(Struct, frozen=True):
    name: str
    morale: int
    pin: int
    fight: int
    leadership: int = 0


class SmallArm(Struct, frozen=True):
    name: str
    firepower: tuple[int, int, int, int]
    fight: int = 0


class HeavyWeapon(Struct, frozen=True):
    name: str
    source: Source
    reach: int
    fv: int = 0
    hit: int | None = None
    """None if it cannot miss."""
    penetration: int = 0
    indirect: bool = False
    smoke: int = 0
    burns: bool = False
    once: bool = False


class Armour(Struct, frozen=True):
    name: str
    front: int
    side: int


class Terrain(Struct, frozen=True):
    name: str
    cost: Annotated[int, Meta(ge=1)]
    cover: int = 0
    tanks: bool = True


class _Modifier(Struct, frozen=True):
    name: str
    value: int
    source: Source


class SkirmishCharts:
    def __init__(self, reference: Reference) -> None:
        self.cards = reference.table("cards").read(Card)
        self.card_order = {name: place for place, name in enumerate(self.cards)}
        self.pack = tuple(name for name, card in self.cards.items() for _ in range(card.count))
        self.grades = reference.table("grades").read(Grade)
        self.small_arms = reference.table("small_arms").read(SmallArm)
        self.heavy = reference.table("heavy_weapons").read(HeavyWeapon)
        self.armour = reference.table("armour").read(Armour)
        self.terrain = reference.table("battle_terrain").read(Terrain)
        modifiers = reference.table("battle_modifiers").read(_Modifier)
        self.modifiers = {id: Term(row.name, row.value, row.source) for id, row in modifiers.items()}
        self.by_kind = lru_cache(maxsize=256)(self._by_kind)

    def _by_kind(self, hand: tuple[str, ...]) -> Mapping[str, Sequence[str]]:
        kinds: dict[str, list[str]] = {}
        for card in hand:
            kinds.setdefault(self.cards[card].kind, []).append(card)
        return kinds

    def weapon_name(self, weapon: str) -> str:
        return (self.armour.get(weapon) or self.heavy.get(weapon) or self.small_arms[weapon]).name
