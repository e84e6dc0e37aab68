"""The force lists and their prices, the American platoon, and what makes a German force legal."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import inf
from random import Random

from msgspec import Struct

from hexside.games.vire.engagement import Defence, Man, Support
from hexside.kit import unique

COMPANIES = {"us-1": "A", "us-2": "B", "us-3": "K", "us-4": "L"}
COLOURS = {"us-1": "#e8e2cf", "us-2": "#5b8fc7", "us-3": "#b5533c", "us-4": "#8e6bb0"}
"""None is yellow, which rings the counters that may be picked."""
WORKS = ("foxhole", "fortified")
LEAST_FIGURES = 6
PLATOON_MEN, PLATOON_POINTS = 39, 827

Purchase = Mapping[str, int]


class Item(Struct, frozen=True):
    """A line of the German force list."""

    name: str
    price: int
    most: int
    figure: bool = False
    """One man with his weapon. Anything else is a vehicle, a work, or carried by one of the men."""


ForceList = Mapping[str, Item]


@cache
def full_platoon(seat: str) -> tuple[Man, ...]:
    """A headquarters of three, and three squads of twelve."""
    letter = COMPANIES[seat]
    men = [Man(f"{letter}/1", 0, "pl1", "smg"), Man(f"{letter}/2", 0, "pl0", "smg"), Man(f"{letter}/3", 0)]
    for squad in (1, 2, 3):
        first = 12 * squad - 8
        men += [Man(f"{letter}/{first}", squad, "sl", "smg"), Man(f"{letter}/{first + 1}", squad, weapon="bar")]
        men += [Man(f"{letter}/{number}", squad) for number in range(first + 2, first + 12)]
    return tuple(men)


def support_id(seat: str, kind: str, others: Iterable[Support]) -> str:
    """As `K/tank-2`, with the lowest number that is free."""
    return unique(f"{COMPANIES[seat]}/{kind}-", [item.id for item in others])


def cost(items: ForceList, purchase: Purchase) -> int:
    return sum([items[id].price * count for id, count in purchase.items()])


def figures(items: ForceList, purchase: Purchase) -> int:
    return sum([count for id, count in purchase.items() if items[id].figure])


def most_of(items: ForceList, defence: Defence, id: str) -> int:
    if id == "stug" and not defence.armour:
        return 0
    if id in WORKS and not defence.digging:
        return sum(work.size for work in defence.standing if work.kind == id)
    return items[id].most


_WISHES = (
    *("rifleman",) * 5,
    *("lmg", "sl", "rifleman", "rifleman", "lmg", "rifleman", "rifleman", "rifleman", "sl", "panzerfaust"),
    *("rifleman", "rifleman", "pl0", "rifleman", "rifleman", "lmg", "rifleman", "rifleman", "panzerfaust"),
    *("mortar|radio5|panzerschreck", "rifleman", "rifleman", "sl", "mmg|lmg", "smg", "smg"),
    *("rifleman",) * 30,
)
_DUG_IN = 0.12
"""The share of his points that a standard garrison keeps for its works."""


def standard_force(items: ForceList, defence: Defence, chance: Random | None = None) -> dict[str, int]:
    """A sound garrison for the points: what the force builder starts from, and what the computer fields."""
    purchase: dict[str, int] = {}
    spent = 0

    def buy(id: str, budget: float) -> None:
        nonlocal spent
        if spent + items[id].price <= budget and purchase.get(id, 0) < most_of(items, defence, id):
            purchase[id], spent = purchase.get(id, 0) + 1, spent + items[id].price

    for_men = defence.points * (1 - _DUG_IN if most_of(items, defence, "foxhole") else 1)
    for place, wish in enumerate(_WISHES):
        choices = wish.split("|")
        buy(chance.choice(choices) if chance else choices[0], for_men)
        if place == LEAST_FIGURES - 1:
            for _ in range(LEAST_FIGURES - figures(items, purchase)):
                buy("rifleman", inf)
            buy("stug", for_men)
    for _ in range(figures(items, purchase)):
        buy("foxhole", defence.points)
    for _ in range(3):
        buy("rifleman", defence.points)
    return {id: purchase[id] for id in items if id in purchase}
