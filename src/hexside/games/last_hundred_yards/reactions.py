"""Chapter 3: when a platoon has acted, the sides react in turn.

Whether a seat is asked depends on public facts alone, and on its own standing order.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from hexside.games.last_hundred_yards.awareness import nearest, stirred
from hexside.games.last_hundred_yards.forces import force, free, waiting_platoons
from hexside.games.last_hundred_yards.picking import give_order, picks, with_orders
from hexside.games.last_hundred_yards.refusals import why_no_pick
from hexside.games.last_hundred_yards.setting import ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import any_concealed
from hexside.kit import Hold, Next, Offer, Option, lifting_order, passing_orders, per_position

HOLD_RANGES = (5, 3)
_NOBODY_CAN = "None of your units can react now: you are asked only so that the enemy cannot tell."
_PASS, _END_REACTIONS = Option("pass", None, "Pass", "done"), Option("pass", None, "End your reactions", "done")


@rule("3.1")
def call_for_reaction(g: Play, side: str) -> Next:
    """The other side has finished acting."""
    able = free(g, side)
    asked = able and (stirred(g, able) or _last_chance(g, side))
    if g.state.fresh_trails:
        g.set(fresh_trails=())
    if not asked:
        return []
    hold, turn = g.state.holds.get(side), g.state.turn
    if hold and (hold.turn == turn or hold.passes(turn, nearest(g, side))):
        return _decline(g, side)
    return [react(side, False)]


def _last_chance(g: Position, side: str) -> bool:
    """For the limited reactions (3.3)."""
    return side != g.state.initiative and not force(g, side).trails and not waiting_platoons(g)


@rule("3.1")
def react(g: Play, side: str, acted: bool) -> Next:
    text, units = _call(g, side, acted)
    picked: Group | Hold | None = None
    if text:
        picked = g.ask(
            side, text, _answers(g, side, units, acted), always=True, why_not=partial(why_no_pick, g, side, True)
        )
    if picked is None:
        return [call_for_reaction(ENEMY[side])] if acted else _decline(g, side)
    if isinstance(picked, Hold):
        give_standing_order(g, picked)
        return _decline(g, side) if picked.describe(g.state.turn) else [react(side, acted)]
    following = give_order(g, picked, True)
    if not acted:
        g.tell(f"{PEOPLE[side]} react.", side=side)
    return [*following, react(side, True)]


@per_position
def _call(g: Position, side: str, acted: bool) -> tuple[str, Mapping[str, Unit]]:
    """The question, if there is one, and who can answer it. The enemy cannot tell whether a concealed unit can."""
    able = free(g, side)
    units = with_orders(g, able, True) if able else {}
    if not units:
        return _NOBODY_CAN if any_concealed(able) else "", units
    if acted:
        return "Pick another unit to react, or end your reactions.", units
    if side == g.state.initiative and waiting_platoons(g):
        return "Pick a unit to react, or pass and go on to activate your next platoon.", units
    return "Pick a unit to react, or pass.", units


def _answers(g: Position, side: str, units: Mapping[str, Unit], acted: bool) -> Iterator[Offer[Any]]:
    yield from picks(g, units, True)
    yield _END_REACTIONS if acted else _PASS
    if not acted:
        hold = g.state.holds.get(side)
        yield from passing_orders(hold or Hold(side), g.state.turn, nearest(g, side), HOLD_RANGES)
        if hold:
            yield from lifting_order(hold, g.state.turn)


def _decline(g: Play, side: str) -> Next:
    g.tell(f"{PEOPLE[side]} do not react.", side=side)
    g.set(passes=g.state.passes + 1)
    return []


def give_standing_order(g: Play, hold: Hold) -> None:
    g.put(hold)
    text = f"Your standing order: {hold.describe(g.state.turn).lower() or 'none'}."
    g.tell(text, rule="3.4", side=hold.id, only=[hold.id])
