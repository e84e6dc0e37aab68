"""An activation: the formation's units act, in any order, until its player stops."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain

from hexside.games.d_day.attack import Attack, attack_preview, attacks
from hexside.games.d_day.close_combat import Fight, enter_close_combat, fight_in, fight_preview, lone_enemies
from hexside.games.d_day.fire import declare_fire
from hexside.games.d_day.hits import end_operation
from hexside.games.d_day.movement import Move, can_step, destinations, move, points_left, routes
from hexside.games.d_day.refusals import why_not_order, why_not_unit
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.stacks import enemy_hexes
from hexside.games.d_day.state import Operation
from hexside.games.d_day.units import Unit, half
from hexside.games.d_day.words import place_name
from hexside.kit import Label, Memo, Next, Offer, Option, Preview, Reach, counted, menu

Order = Move | Attack | Fight

_END_OPERATION: tuple[Offer[Order | None]] = (Option("end operation", None, "End this unit's operation", "done"),)


@rule("C1")
def operations(g: Turn, side: str) -> Next:
    unit = g.ask(
        side,
        f"{g.state.active}: choose a unit to move or attack with.",
        _picks(g),
        why_not=partial(why_not_unit, g, side),
    )
    if unit is None:
        g.set(operations={}, active=None)
        return []
    operation = g.state.operations[unit.id]
    order = g.ask(
        side,
        _question(unit.id, points_left(unit, operation), operation.spent > 0, operation.fired),
        chain(orders(g, unit), _END_OPERATION),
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


def _picks(g: Situation) -> Iterator[Option[Unit | None]]:
    for unit in able_to_act(g):
        yield Option(f"pick {unit.id}", unit, unit.name, "pick", unit.id)
    yield Option("end activation", None, f"End activation of {g.state.active}", "done")


def able_to_act(g: Situation) -> Iterator[Unit]:
    """Those that have an order left. Most can be judged without working any out."""
    for id, operation in g.state.operations.items():
        unit = g.state.units[id]
        if operation.fired and operation.halted:
            continue
        if operation.spent:
            if enemy_hexes(g, unit.side).isdisjoint(g.board.neighbours(unit.place)):
                continue
        elif unit.movement and can_step(g, unit, points_left(unit, operation)):
            yield unit
            continue
        if next(attacks(g, unit, operation), None) or (unit.movement and next(_advances(g, unit, operation), None)):
            yield unit


def orders(g: Situation, unit: Unit) -> Iterator[Offer[Order]]:
    operation = g.state.operations[unit.id]
    for attack in attacks(g, unit, operation):
        action, label = f"{attack.mode} fire at {attack.target}", attack.name
        yield Option(action, attack, label, "attack", hex=attack.target, preview=partial(attack_preview, g, attack))
    yield from _advances(g, unit, operation)


def _advances(g: Situation, unit: Unit, operation: Operation) -> Iterator[Offer[Order]]:
    """The orders that spend MP."""
    left = points_left(unit, operation)
    if left <= 0:
        return
    within = routes(g, unit, operation)
    if hexes := lone_enemies(g, unit, left, within):
        yield from menu("close combat in", hexes, partial(_fights, g, unit, within))
    if not operation.spent:
        yield from menu("move to", destinations(g, within), partial(_moves, unit, within))


def _fights(g: Situation, unit: Unit, within: Reach, hexes: Sequence[Label]) -> Iterator[Option[Fight]]:
    for hex in hexes:
        fight = fight_in(g, unit, within, hex)
        preview = partial(fight_preview, g, fight)
        yield Option(f"close combat in {hex}", fight, "Close combat", "attack", None, hex, "", preview)


def _moves(unit: Unit, within: Reach, hexes: Sequence[Label]) -> list[Option[Move]]:
    offers, costs = _offers(half(unit.movement)), within.cost
    return [offers[costs[hex]][hex] for hex in hexes]


@lru_cache(maxsize=16)
def _offers(near: int) -> Memo[float, Memo[Label, Option[Move]]]:
    """By cost and hex, for a unit that can spend `near` and still fire."""
    return Memo(lambda cost: Memo(partial(_move_to, int(cost), near)))


def _move_to(cost: int, near: int, hex: Label) -> Option[Move]:
    return Option(f"move to {hex}", Move(hex, cost), tone="far" if cost > near else "move", hex=hex, note=str(cost))


@lru_cache(maxsize=1024)
def _question(unit: str, left: int, moved: bool, fired: bool) -> str:
    if moved:
        return f"{unit} has moved: choose an enemy for it to attack."
    if not left:
        return f"{unit} cannot move: choose an enemy for it to fire at."
    points = f"{counted(left, 'movement point')} (MP)"
    if fired:
        return f"{unit} has fired, and has {points}: choose a hex to move to, or an enemy for close combat."
    return f"{unit} has {points}: choose a hex to move to, or an enemy to attack."


def _move_preview(g: Situation, unit: Unit, operation: Operation, way: Order | None) -> Preview | None:
    if not isinstance(way, Move):
        return None
    too_far = way.cost > half(unit.movement)
    note = "Over half its allowance: it cannot fire afterwards." if too_far else "It can use Mobile Fire afterwards."
    notes = () if operation.fired else (note,)
    path = routes(g, unit, operation).path(way.to)
    return Preview(f"{unit.id} to {place_name(g, way.to)}", path=path, cost=way.cost, notes=notes, rule="C2")
