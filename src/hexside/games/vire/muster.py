"""The German's force builder."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import structs

from hexside.games.vire.engagement import GERMAN, Defence, Work
from hexside.games.vire.forces import (
    LEAST_FIGURES,
    WORKS,
    ForceList,
    Item,
    cost,
    figures,
    most_of,
    standard_force,
)
from hexside.games.vire.prices import german_list
from hexside.games.vire.state import Turn, rule
from hexside.kit import Choice, Field, Form, Memo, Next


@rule("F1")
def muster(g: Turn, id: str) -> Next:
    engagement, items = g.state.engagements[id], german_list(g)
    defence = engagement.defence
    if engagement.mode == "auto":
        purchase = standard_force(items, defence)
    else:
        form = force_form(items, defence, engagement.area)
        entered = g.form(GERMAN, form, refuse=Paymaster(items, defence.points).refusal, always=True)
        purchase = {item: int(entered[item]) for item in items if entered.get(item)}
    g.change(engagement, defence=structs.replace(defence, purchase=purchase))
    bought = ", ".join(f"{count} × {items[item].name}" for item, count in purchase.items())
    text = f"The garrison of {engagement.area}, for {cost(items, purchase)} of {defence.points} points: {bought}."
    g.tell(text, side=GERMAN, only=[GERMAN])
    return []


def force_form(items: ForceList, defence: Defence, area: str) -> Form:
    """It opens on the standard garrison. Riflemen come after the other men, to make up the numbers."""
    return _form(tuple(items.items()), area, defence.points, defence.armour, defence.standing, defence.digging)


@lru_cache(64)
def _form(
    listed: tuple[tuple[str, Item], ...],
    area: str,
    points: int,
    armour: bool,
    standing: tuple[Work, ...],
    digging: bool,
) -> Form:
    """The rule asks for it again after each of its fields."""
    items, defence = dict(listed), Defence(points, armour, standing=standing, digging=digging)
    standard = standard_force(items, defence)
    groups = {
        "Men": [*(id for id, item in items.items() if item.figure and id != "rifleman"), "rifleman"],
        "Support": [id for id, item in items.items() if not item.figure and id not in WORKS],
        "Works": list(WORKS),
    }
    fields = tuple(
        Field(id, items[id].name, tuple(range(most + 1)), standard.get(id, 0), group, price=items[id].price)
        for group, ids in groups.items()
        for id in ids
        if (most := most_of(items, defence, id))
    )
    return Form(f"The garrison of {area}, for {defence.points} points", fields, "Field this force", defence.points)


class Paymaster:
    """Checks each line of the form against the lines above it, which are added up only once."""

    def __init__(self, items: ForceList, points: int) -> None:
        self._items, self._points = items, points
        self._totals = Memo(self._add_up)

    def _add_up(self, lines: tuple[tuple[str, Choice], ...]) -> tuple[int, int]:
        purchase = {id: int(count) for id, count in lines}
        return figures(self._items, purchase), cost(self._items, purchase)

    def refusal(self, key: str, value: Choice, given: Mapping[str, Choice]) -> str | None:
        item, count, (men, spent) = self._items[key], int(value), self._totals[tuple(given.items())]
        men, spent = men + count * item.figure, spent + count * item.price
        short = LEAST_FIGURES - men
        if short > 0 and key == "rifleman":
            return f"a garrison needs at least {LEAST_FIGURES} figures."
        if not count or (key == "rifleman" and not short):
            return None
        if spent > self._points:
            return f"that makes {spent} points so far, and you have {self._points}."
        if short > 0 and spent + short * self._items["rifleman"].price > self._points:
            return f"that leaves too little for a garrison of {LEAST_FIGURES} figures."
        if key == "foxhole" and count > men:
            return f"there are only {men} figures to put in them."
        return None
