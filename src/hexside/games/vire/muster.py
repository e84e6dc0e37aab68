"""The German's force builder."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import cast

from msgspec import structs

from hexside.games.vire.engagement import GERMAN, Defence, Work
from hexside.games.vire.forces import (
    LEAST_FIGURES,
    WORKS,
    ForceList,
    Item,
    Purchase,
    cost,
    figures,
    most_of,
    standard_force,
)
from hexside.games.vire.prices import german_list
from hexside.games.vire.state import Turn, rule
from hexside.kit import Choice, Field, Form, Next


@rule("F1")
def muster(g: Turn, id: str) -> Next:
    engagement, items = g.state.engagements[id], german_list(g)
    defence = engagement.defence
    if engagement.mode == "auto":
        purchase = standard_force(items, defence)
    else:
        form = force_form(items, defence, engagement.area)
        entered = g.form(GERMAN, form, refuse=partial(refusal, items, defence), always=True)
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


def refusal(items: ForceList, defence: Defence, key: str, value: Choice, given: Mapping[str, Choice]) -> str | None:
    purchase = cast(Purchase, {**given, key: value})
    men, spent = figures(items, purchase), cost(items, purchase)
    short = max(0, LEAST_FIGURES - men)
    if short and "rifleman" in purchase:
        return f"a garrison needs at least {LEAST_FIGURES} figures."
    if not value or (key == "rifleman" and men == LEAST_FIGURES):
        return None
    if spent > defence.points:
        return f"that makes {spent} points so far, and you have {defence.points}."
    if spent + short * items["rifleman"].price > defence.points:
        return f"that leaves too little for a garrison of {LEAST_FIGURES} figures."
    if purchase.get("foxhole", 0) > men:
        return f"there are only {men} figures to put in them."
    return None
