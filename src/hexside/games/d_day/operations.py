"""An activation: the formation's units act, in any order, until its player stops."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from hexside.games.d_day.attack import Attack, attack_preview, attacks, may_fire
from hexside.games.d_day.close_combat import Fight, enter_close_combat, fight_preview, fights
from hexside.games.d_day.fire import declare_fire
from hexside.games.d_day.ground import enemy_hexes, place_name
from hexside.games.d_day.hits import end_operation
from hexside.games.d_day.movement import Move, can_step, destinations, move, points_left, routes
from hexside.games.d_day.refusals import why_not_order, why_not_unit
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.units import Operation, Unit, half
from hexside.kit import Label, Memo, Next, Offer, Option, Preview, Reach, menu

Order = Move | Attack | Fight


@rule("C1")
def operations(g: Turn, side: str) -> Next:
    unit = g.may(
        side,
        f"{g.state.active}: choose a unit to move or attack with.",
        (Option(f"pick {unit.id}", unit, unit.name, "pick", unit.id) for unit in able_to_act(g)),
        decline="end activation",
        why_not=partial(why_not_unit, g, side),
    )
    if unit is None:
        g.set(operations={}, active=None)
        return []
    operation = g.state.operations[unit.id]
    order = g.may(
        side,
        _question(unit, operation),
        orders(g, unit),
        decline="hold",
        focus=[unit.id],
        foresee=partial(_move_preview, g, unit, operation),
        why_not=partial(why_not_order, g, unit),
    )
    match order:
        case Move():
            return [move(unit.id, routes(g, unit, operation).path(order.to), order.cost), operations(side)]
        case Attack():
            return [declare_fire(order), operations(side)]
        case Fight():
            return [enter_close_combat(order), operations(side)]
        case None:
            end_operation(g, unit)
            return [operations(side)]


def able_to_act(g: Situation) -> Iterator[Unit]:
    for id, operation in g.state.operations.items():
        unit = g.state.units[id]
        # One that has moved has nothing left to do out of contact.
        if operation.spent and enemy_hexes(g, unit.side).isdisjoint(g.board.neighbours(unit.place)):
            continue
        if can_step(g, unit, operation) or next(orders(g, unit), None):
            yield unit


def orders(g: Situation, unit: Unit) -> Iterator[Offer[Order]]:
    operation = g.state.operations[unit.id]
    for attack in attacks(g, unit, operation):
        action, label = f"{attack.mode} fire at {attack.target}", attack.name
        yield Option(action, attack, label, "attack", hex=attack.target, preview=partial(attack_preview, g, attack))
    if points_left(unit, operation) <= 0:
        return
    within = routes(g, unit, operation)
    for fight in fights(g, unit, operation, within):
        preview = partial(fight_preview, g, fight)
        yield Option(f"close combat in {fight.hex}", fight, "Close combat", "attack", hex=fight.hex, preview=preview)
    yield from menu("move to", destinations(g, unit, within), partial(_moves, unit, within))


def _moves(unit: Unit, within: Reach, hexes: Sequence[Label]) -> list[Option[Move]]:
    offers, costs = _offers(half(unit.movement)), within.cost
    return [offers[costs[hex]][hex] for hex in hexes]


@lru_cache(maxsize=16)
def _offers(near: int) -> Memo[float, Memo[Label, Option[Move]]]:
    """By cost and hex, for a unit that can spend `near` and still fire."""
    return Memo(lambda cost: Memo(partial(_move_to, int(cost), near)))


def _move_to(cost: int, near: int, hex: Label) -> Option[Move]:
    return Option(f"move to {hex}", Move(hex, cost), tone="far" if cost > near else "move", hex=hex, note=str(cost))


def _question(unit: Unit, operation: Operation) -> str:
    left = points_left(unit, operation)
    if operation.spent:
        return f"{unit.id} has moved. Click an enemy to attack it."
    if not may_fire(unit, operation, "mobile"):
        return f"{unit.id} has fired, and has {left} MP. Click a hex to move, or an enemy for close combat."
    if not left:
        return f"{unit.id} cannot move. Click an enemy to fire at it."
    return f"{unit.id} has {left} MP. Click a hex to move, or an enemy to attack."


def _move_preview(g: Situation, unit: Unit, operation: Operation, way: Order | None) -> Preview | None:
    if not isinstance(way, Move):
        return None
    too_far = way.cost > half(unit.movement)
    note = "Over half its allowance: it cannot fire afterwards." if too_far else "It can use Mobile Fire afterwards."
    notes = () if operation.fired else (note,)
    path = routes(g, unit, operation).path(way.to)
    return Preview(f"{unit.id} to {place_name(g, way.to)}", path=path, cost=way.cost, notes=notes, rule="C2")
