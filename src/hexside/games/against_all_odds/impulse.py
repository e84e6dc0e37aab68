"""Rule 3.4: the sides take turns to use one unit or stack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from hexside.games.against_all_odds import attacks, movement, routes
from hexside.games.against_all_odds.attacks import Attack
from hexside.games.against_all_odds.movement import Pivot
from hexside.games.against_all_odds.opportunity import standing_order
from hexside.games.against_all_odds.refusals import why_no_move, why_no_order, why_no_pick
from hexside.games.against_all_odds.routes import Goal
from hexside.games.against_all_odds.setting import ENEMY, PEOPLE, Kit
from hexside.games.against_all_odds.state import Group, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import (
    fresh,
    hex_of,
    ids,
    kit,
    may_fire,
    may_move,
    men,
    names,
    stack,
    terrain_of,
    unlocked,
)
from hexside.kit import Hold, Next, Offer, Option, lifting_order

PASS, REST, CRAWL, TURN, DIG, STAND = "pass", "rest", "crawl", "turn", "dig", "stand fast"
STAGED: dict[str, Pace] = {"move by stages": "assault", "run by stages": "run"}


_BUTTONS: dict[str, Option[str]] = {
    REST: Option(REST, REST, "Only opportunity fire this turn"),
    CRAWL: Option(CRAWL, CRAWL, "Crawl one hex"),
    TURN: Option(TURN, TURN, "Turn on the spot"),
    DIG: Option(DIG, DIG, "Dig foxholes"),
    **{action: Option(action, action, action.capitalize()) for action in STAGED},
    STAND: Option(STAND, STAND, "Stand fast: it has nowhere to go"),
}
_FIRST_PASS = (Option(PASS, PASS, "Pass", "done"), _BUTTONS[REST])
_LAST_PASS = (Option(PASS, PASS, "Pass, and end the segment", "done"),)
_FULL_SPEED = Option("run by stages", "run by stages", "Full speed by stages")


def able(g: Position, side: str) -> list[Unit]:
    """Those who could still move, or who have something to fire at."""
    return [unit for unit in unlocked(g, side) if may_move(unit) or (may_fire(g, unit) and _has_a_shot(g, unit))]


def _has_a_shot(g: Position, unit: Unit) -> bool:
    enemy, ready = attacks.outlook(g, unit.side)
    return any(attacks.attacks(g, (unit,), enemy, ready))


@rule("3.4", boundary=True)
def impulse(g: Play, side: str, last: bool) -> Next:
    """`last` if the other side has just passed, so that a pass will end the segment."""
    if side in g.state.resting:
        return _passing(side, last)

    text = (
        "The enemy has passed. Pick a unit to move or fire." if last else "Your impulse. Pick a unit to move or fire."
    )
    picked = g.ask(side, text, _picks(g, side, last), why_not=partial(why_no_pick, g, side))
    if isinstance(picked, Kit):
        return [*_give_order(g, g.state.units[picked.id]), impulse(ENEMY[side], False)]
    if isinstance(picked, Hold):
        return [standing_order(picked), impulse(side, last)]
    if picked == REST:
        g.set(resting=(*g.state.resting, side))
        g.tell(f"{PEOPLE[side]} take no more impulses this turn.", side=side)
    return _passing(side, last)


def _picks(g: Position, side: str, last: bool) -> Iterator[Option[Any]]:
    units = [g.setting.picks[unit.id] for unit in able(g, side)]
    if not units:
        yield Option("wait", None)
        return
    yield from units
    yield from _LAST_PASS if last else _FIRST_PASS
    if hold := g.state.holds.get(side):
        yield from lifting_order(hold, g.state.turn)


def _passing(side: str, last: bool) -> Next:
    return [] if last else [impulse(ENEMY[side], True)]


def mates(g: Position, unit: Unit) -> Group:
    """The others in its place who could move with it."""
    here = stack(g, unit.side, unit.at)
    if len(here) < 2 or not fresh(unit) or kit(g, unit).tank:
        return ()
    return men(g, [it for it in here if it.id != unit.id and fresh(it) and it.broken == unit.broken])


def _give_order(g: Play, unit: Unit) -> Next:
    group: Group = (unit, *mates(g, unit)) if kit(g, unit).leader else (unit,)
    first = True
    while True:
        answer = g.ask(
            unit.side,
            f"Orders for {names(g, group)}?",
            _orders(g, group, first),
            focus=ids(group),
            foresee=partial(movement.preview, g, group),
            why_not=partial(why_no_order, g, group),
            always=True,
        )
        if not isinstance(answer, tuple):
            return _carry_out(g, group, answer)
        group, first = answer, False


def _carry_out(g: Play, group: Group, order: Goal | Attack | str) -> Next:
    unit = group[0]
    if isinstance(order, Attack):
        return [order.step()]
    if isinstance(order, Goal):
        return movement.set_out(g, group, order)
    if order == DIG:
        return [dig(unit.id)]
    if order == STAND:
        for each in group:
            g.change(each, done=True)
        return []
    if order == TURN:
        turn: Pivot = g.ask(unit.side, f"Which way does {names(g, group)} face?", movement.pivots(unit), rule="4.4")
        return [movement.pivot(unit.id, turn.facing)]
    goal = g.ask(
        unit.side,
        f"{names(g, group)}: {'crawl to where?' if order == CRAWL else 'where is the first stage?'}",
        movement.stage(g, group, STAGED.get(order, "crawl")),
        rule="4.1",
        focus=ids(group),
        foresee=partial(movement.preview, g, group),
        why_not=partial(why_no_move, g, group),
    )
    return movement.set_out(g, group, goal, staged=order != CRAWL)


def _orders(g: Position, group: Group, first: bool) -> Iterator[Offer[Any]]:
    unit = group[0]
    yield from [*_shots(g, group), *(_moves(g, group) if may_move(unit) else ())] or [_BUTTONS[STAND]]
    if first and len(group) > 1:
        yield Option("alone", (unit,), f"{kit(g, unit).name} alone")
    for mate in mates(g, unit):
        if mate not in group:
            yield Option(f"with {mate.id}", (*group, mate), f"Together with {kit(g, mate).name}", "pick", mate.id)


def _shots(g: Position, group: Group) -> Sequence[Option[Attack]]:
    side, firers = group[0].side, tuple([unit for unit in group if may_fire(g, unit)])
    found = attacks.attacks(g, firers, *attacks.outlook(g, side)) if firers else ()
    return [attacks.order(g, attack, group) for attack in found]


def _moves(g: Position, group: Group) -> list[Offer[Any]]:
    """To each place at the slowest pace that gets there, and then the buttons."""
    unit, paces, closed = group[0], routes.budgets(g, group), routes.barred(g, group)
    spread, crawls = routes.spread(g, group, paces, closed), routes.crawls(g, group, closed)
    found: list[Offer[Any]] = [*movement.offers(g.setting.ground, spread, kit(g, unit).tank, marked=True)]
    if only := [end for end in crawls if end not in spread.ends]:
        found += movement.crawling(g.setting.ground, only, far=True)
    if crawls and paces:
        found.append(_BUTTONS[CRAWL])
    if "assault" in spread.paces:
        found.append(_BUTTONS["move by stages"])
    if "run" in paces and spread.paces:
        found.append(_FULL_SPEED if kit(g, unit).tank else _BUTTONS["run by stages"])
    if len(group) == 1 and unit.facing is not None:
        found.append(_BUTTONS[TURN])
    if len(group) == 1 and _may_dig(g, unit):
        found.append(_BUTTONS[DIG])
    return found


def _may_dig(g: Position, unit: Unit) -> bool:
    soft = terrain_of(g, unit.at).soft and unit.at not in g.setting.ground.roads
    return soft and kit(g, unit).counter.kind == "squad" and not unit.broken and unit.at not in g.state.foxholes


@rule("4.6")
def dig(g: Play, id: str) -> Next:
    unit = g.state.units[id]
    dug = g.die(10, f"Digging in {unit.at}") <= g.setting.charts.numbers["dig"]
    text = f"{kit(g, unit).name} {'digs foxholes' if dug else 'digs, and does not finish'} in {unit.at}."
    g.tell(text, side=unit.side, hexes=[hex_of(g, unit)])
    g.change(unit, done=True)
    g.set(foxholes=(*g.state.foxholes, unit.at) if dug else g.state.foxholes)
    return []
