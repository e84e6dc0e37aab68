"""Chapters 2 and 3: a platoon acts, and then the sides react in turn.

Whether a seat is asked depends on public facts alone, and on its own standing order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from msgspec import structs

from hexside.games.last_hundred_yards import orders
from hexside.games.last_hundred_yards.orders import Order, calls_for_help, free, has_orders, natural_group, seen_acting
from hexside.games.last_hundred_yards.refusals import why_no_order, why_no_pick
from hexside.games.last_hundred_yards.setting import ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import any_concealed, counter, force, ids, is_leader, names, suppressed
from hexside.kit import Hold, Next, Offer, Option, lifting_order, passing_orders, per_position

COORDINATED_ON = 8
HOLD_RANGES = (5, 3)


def waiting_platoons(g: Position) -> tuple[str, ...]:
    """Those of the side with the initiative that could still be activated."""
    over = g.state.activated + g.state.active
    return tuple({unit.platoon: None for unit in free(g, g.state.initiative) if unit.platoon not in over})


@rule("2.4")
def coordination(g: Play) -> Next:
    side, platoons = g.state.initiative, waiting_platoons(g)
    if len(platoons) < 2 or any(platoon in g.state.leaders_due for platoon in platoons):
        return [activation()]
    together = g.die(10, "Coordinated activation") >= COORDINATED_ON
    how = "both platoons together" if together else "one platoon at a time"
    g.tell(f"{PEOPLE[side]} activate {how}.", side=side)
    g.set(active=platoons if together else ())
    return [activation()]


@rule("2.4", boundary=True)
def activation(g: Play) -> Next:
    return [act(), call(ENEMY[g.state.initiative]), end_activation()]


@rule("2.4")
def end_activation(g: Play) -> Next:
    following = [activation()] if waiting_platoons(g) else []
    g.set(activated=g.state.activated + g.state.active, active=(), news=())
    g.put(*[structs.replace(unit, trail=()) for unit in g.state.units.values() if unit.trail])
    return following


@rule("2.5")
def act(g: Play) -> Next:
    """The first unit to act says which platoon is activated."""
    side, active = g.state.initiative, g.state.active
    platoons, able = _able_to_act(g)
    if not able:
        return []
    if active or len(platoons) == 1:
        title = " and ".join([g.setting.platoons[platoon].name for platoon in platoons])
        text, done = f"{title}: pick a unit to act.", "End the activation"
    else:
        text, done = "Activate a platoon: pick one of its units.", "Activate neither"
    picked = _pick(g, side, text, able, _ways_to_end(g, side, done), reacting=False)
    if picked is None:
        g.set(active=platoons)
        return []
    if isinstance(picked, Hold):
        return [standing_order(picked), act()]
    following = _give_order(g, picked, _mates(g, picked, able, False), False)
    if not active:
        g.set(active=(picked.platoon,))
        if len(g.setting.platoons_of(side)) > 1:
            g.tell(f"{g.setting.platoons[picked.platoon].name} is activated.", rule="2.4", side=side)
    return [*following, act()]


@per_position
def _able_to_act(g: Position) -> tuple[tuple[str, ...], Sequence[Unit]]:
    platoons = g.state.active or waiting_platoons(g)
    return platoons, [unit for unit in free(g, g.state.initiative) if unit.platoon in platoons]


def _ways_to_end(g: Position, side: str, label: str) -> Iterator[Option[Any]]:
    yield Option("done", None, label, "done")
    if hold := g.state.holds.get(side):
        yield from lifting_order(hold, g.state.turn)


@rule("3.1")
def call(g: Play, side: str) -> Next:
    """The other side has finished acting, and calls for this side's reaction."""
    units, visible = free(g, side), g.setting.ground.visible
    stirred = any(
        not visible(unit.hex).isdisjoint(g.state.news) or suppressed(g, unit) or calls_for_help(g, unit)
        for unit in units
    )
    last_chance = side != g.state.initiative and not waiting_platoons(g) and not _has_reacted(g, side)
    g.set(news=())
    if not (stirred or (units and last_chance)):
        return []
    hold = g.state.holds.get(side)
    return [decline(side) if hold and hold.passes(g.state.turn, nearest(g, side)) else react(side, False)]


def _has_reacted(g: Position, side: str) -> bool:
    return any(unit.trail for unit in force(g, side))


@rule("3.1")
def react(g: Play, side: str, acted: bool) -> Next:
    able = free(g, side)
    picked = None
    if any_concealed(able) or _with_orders(g, able, True):
        text = "Any more reactions?" if acted else "Do you react? Pick a unit."
        if side == g.state.initiative and (waiting := waiting_platoons(g)):
            text += f" Pass, and you activate {g.setting.platoons[waiting[0]].name} next."
        picked = _pick(g, side, text, able, _ways_to_pass(g, side, acted), reacting=True)
    if isinstance(picked, Unit):
        following = _give_order(g, picked, able, True)
        if not acted:
            g.tell(f"{PEOPLE[side]} react.", side=side)
        return [*following, react(side, True)]
    if picked is None:
        return [call(ENEMY[side]) if acted else decline(side)]
    return [standing_order(picked), decline(side) if picked.describe(g.state.turn) else react(side, acted)]


def _ways_to_pass(g: Position, side: str, acted: bool) -> Iterator[Option[Any]]:
    yield Option("pass", None, "Pass", "done")
    if not acted:
        yield from passing_orders(_hold(g, side), g.state.turn, nearest(g, side), HOLD_RANGES)
        yield from lifting_order(_hold(g, side), g.state.turn)


@rule("3.1")
def decline(g: Play, side: str) -> Next:
    g.tell(f"{PEOPLE[side]} do not react.", side=side)
    g.set(calls=g.state.calls + 1)
    return []


@rule("3.4")
def standing_order(g: Play, hold: Hold) -> Next:
    g.put(hold)
    g.tell(f"Your standing order: {hold.describe(g.state.turn).lower() or 'none'}.", side=hold.id, only=[hold.id])
    return []


def _hold(g: Position, side: str) -> Hold:
    return g.state.holds.get(side) or Hold(side)


def nearest(g: Position, side: str) -> int | None:
    """The shortest range from a counter that could still react to an enemy that it has seen act."""
    distance, seen = g.setting.ground.distance, orders.seen_from(g, side)
    return min(
        [distance(here, hex) for here in {unit.hex for unit in free(g, side)} for hex in seen[here]], default=None
    )


@per_position
def _with_orders(g: Position, able: Sequence[Unit], reacting: bool) -> Sequence[tuple[Unit, bool]]:
    """Each unit that could be given some order, and whether it is held to the limited reactions."""
    occupied, near, found = {unit.hex for unit in g.state.units.values()}, g.board.neighbours, []
    for unit in able:
        limited = reacting and not seen_acting(g, unit)
        # Nearly every unit can at least step into an empty hex, and that is quick to see.
        mobile = not (unit.disrupted or unit.regrouping) and (not limited or is_leader(g, unit))
        steps = mobile and not occupied.issuperset(near(unit.hex))
        if steps or has_orders(g, (unit,), reacting) or _has_orders_in_company(g, unit, able, reacting):
            found.append((unit, limited))
    return found


def _has_orders_in_company(g: Position, unit: Unit, able: Sequence[Unit], reacting: bool) -> bool:
    group = natural_group(g, unit, _mates(g, unit, able, reacting))
    return len(group) > 1 and has_orders(g, group, reacting)


def _mates(g: Position, unit: Unit, able: Sequence[Unit], reacting: bool) -> Sequence[Unit]:
    """Until a platoon has been activated, a unit can be joined only by its own."""
    return able if reacting or g.state.active else [other for other in able if other.platoon == unit.platoon]


def _pick(
    g: Play, side: str, text: str, able: Sequence[Unit], buttons: Iterator[Option[Any]], *, reacting: bool
) -> Unit | Hold | None:
    def picks() -> Iterator[Option[Any]]:
        for unit, limited in _with_orders(g, able, reacting):
            note = "limited" if limited else ""
            yield Option(f"pick {orders.handle(unit)}", unit, counter(g, unit).name, "pick", unit.id, None, note)
        yield from buttons

    why_not = partial(why_no_pick, g, side, reacting)
    picked: Unit | Hold | None = g.ask(side, text, picks(), always=True, why_not=why_not)
    return picked


def _give_order(g: Play, unit: Unit, able: Sequence[Unit], reacting: bool) -> Next:
    answer: Group | Order = natural_group(g, unit, able)
    split, limited = False, reacting and not seen_acting(g, unit)
    while not isinstance(answer, Order):
        group = answer
        text = f"{names(g, group)} saw nothing: a limited reaction?" if limited else f"Orders for {names(g, group)}?"
        options: Iterator[Offer[Group | Order]] = chain(
            orders.orders(g, group, reacting), orders.other_groups(g, group, able, reacting, split)
        )
        why_not, foresee = partial(why_no_order, g, group, reacting), partial(orders.preview, g, group, reacting)
        # A lone order is still asked for, since most are rolls or moves that a stray click should not set off.
        answer = g.ask(unit.side, text, options, focus=ids(group), foresee=foresee, why_not=why_not, always=True)
        split = split or (not isinstance(answer, Order) and len(answer) < len(group))
    if answer.kind == "withdraw" and not answer.hex:
        ways = orders.withdrawals(g, group)
        text = f"{names(g, group)}: withdraw to where?"
        answer = g.ask(unit.side, text, ways, rule="4.3", focus=ids(group), foresee=foresee)
    return orders.carry_out(g, group, answer, reacting)
