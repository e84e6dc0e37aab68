"""Asking for an order: first who takes it, and then what it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from hexside.games.last_hundred_yards import mortars, orders
from hexside.games.last_hundred_yards.awareness import saw_action, threatened
from hexside.games.last_hundred_yards.forces import force, occupied, stack
from hexside.games.last_hundred_yards.orders import Order
from hexside.games.last_hundred_yards.refusals import why_no_order
from hexside.games.last_hundred_yards.reports import names
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit
from hexside.games.last_hundred_yards.units import counter, ids, is_leader, led
from hexside.kit import Next, Offer, Option, menu


def handle(unit: Unit) -> str:
    """What an action calls a unit. Only its owner is ever shown this."""
    return f"{DECOY} {unit.id}" if unit.counter == DECOY else unit.counter


def companions(g: Position, unit: Unit, reacting: bool) -> list[Unit]:
    """Those in its hex that are free to act and in the same state, and so could take the same order."""
    there = stack(g, unit.side, unit.hex)
    if len(there) == 1 or unit.heroic:
        return []
    state, platoons = (unit.disrupted, unit.regrouping), g.state.active or (unit.platoon,)
    return [
        other
        for other in there
        if other.id != unit.id and not (other.spent or other.heroic) and (other.disrupted, other.regrouping) == state
        if reacting or other.platoon in platoons
    ]


def natural_group(g: Position, unit: Unit, reacting: bool) -> Group:
    """A leader takes his stack along, and a unit that is alone with a leader takes him."""
    if unit.disrupted or not (others := companions(g, unit, reacting)):
        return (unit,)
    together = is_leader(g, unit) or (len(others) == 1 and is_leader(g, others[0]))
    return (unit, *others) if together else (unit,)


def with_orders(g: Position, able: Sequence[Unit], reacting: bool) -> dict[str, Unit]:
    """Those who could be given some order, by their handles. Most are settled without listing any."""
    side, ground, found = able[0].side, g.setting.ground, {}
    taken, trails = occupied(g), force(g, ENEMY[side]).trails if reacting else ()
    for unit in able:
        if not reacting or not ground.visible[unit.hex].isdisjoint(trails) or is_leader(g, unit):
            # It can step into an empty hex, or else try to recover or regroup.
            sure = not taken.issuperset(ground.neighbours[unit.hex]) or unit.disrupted or unit.regrouping
        elif not (sure := mortars.ready(g, side) and bool(mortars.callable_on(g, unit))) and _idle(g, unit):
            continue
        if sure or _has_orders(g, unit, reacting):
            found[handle(unit)] = unit
    return found


def _idle(g: Position, unit: Unit) -> bool:
    """Whether there is no assault to join, no leader to follow and no threat to withdraw from."""
    there = stack(g, unit.side, unit.hex)
    return not (g.state.assaults or (len(there) > 1 and led(g, there)) or threatened(g, unit))


def _has_orders(g: Position, unit: Unit, reacting: bool) -> bool:
    if orders.has_orders(g, (unit,), reacting):
        return True
    group = natural_group(g, unit, reacting)
    return len(group) > 1 and orders.has_orders(g, group, reacting)


def picks(g: Position, units: Mapping[str, Unit], reacting: bool) -> Iterable[Offer[Group]]:
    """Each stands for the unit with those who naturally go with it."""
    return menu("pick", list(units), partial(_picks, g, units, reacting))


def _picks(g: Position, units: Mapping[str, Unit], reacting: bool, handles: Sequence[str]) -> Iterator[Option[Group]]:
    for word in handles:
        unit = units[word]
        group, note = natural_group(g, unit, reacting), "limited" if reacting and not saw_action(g, unit) else ""
        yield Option(f"pick {word}", group, counter(g, unit).name, "pick", unit.id, None, note)


def give_order(g: Play, group: Group, reacting: bool) -> Next:
    side, limited, split = group[0].side, reacting and not saw_action(g, group[0]), False
    number = "3.3" if limited else None
    while True:
        who = names(g, group)
        text = f"Choose a limited reaction for {who}, who saw no enemy act." if limited else f"Give {who} an order."
        options: Iterator[Offer[Group | Order]]
        options = chain(orders.orders(g, group, reacting, warn=True), _other_groups(g, group, reacting, split))
        why_not, foresee = partial(why_no_order, g, group, reacting), partial(orders.preview, g, group, reacting)
        # A lone order is still asked for, since most are rolls or moves that a stray click should not set off.
        answer = g.ask(
            side, text, options, rule=number, focus=ids(group), foresee=foresee, why_not=why_not, always=True
        )
        if isinstance(answer, Order):
            break
        group, split = answer, split or len(answer) < len(group)
    if answer.kind == "withdraw" and not answer.hex:
        text = f"Choose a hex for {who} to withdraw to."
        answer = g.ask(side, text, orders.withdrawals(g, group), rule="4.3", focus=ids(group), foresee=foresee)
    return orders.carry_out(g, group, answer, reacting)


def _other_groups(g: Position, group: Group, reacting: bool, split: bool) -> Iterator[Option[Group]]:
    """Ways to change who takes the order. A group is split only once, so that picking always ends."""
    for other in companions(g, group[0], reacting):
        if other not in group and orders.has_orders(g, (*group, other), reacting):
            yield Option(f"with {handle(other)}", (*group, other), f"Take {counter(g, other).name} too")
    if len(group) > 1 and not split and orders.has_orders(g, group[:1], reacting):
        yield Option("alone", group[:1], f"{counter(g, group[0]).name} alone")
