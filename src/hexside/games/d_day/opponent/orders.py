"""An activation: which unit acts next, and what it does."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from hexside.games.d_day.attack import Attack, able_to_join, attack_factor, lone_factor, may_fire
from hexside.games.d_day.close_combat import Fight
from hexside.games.d_day.movement import Move, routes
from hexside.games.d_day.operations import Order, orders
from hexside.games.d_day.opponent.outlook import Outlook
from hexside.games.d_day.opponent.stakes import loss, support_price, supported_value
from hexside.games.d_day.retreats import retreat_hexes
from hexside.games.d_day.stacks import in_contact, units_in
from hexside.games.d_day.support import spendable
from hexside.games.d_day.units import Unit, half
from hexside.kit import options_in

WORTHWHILE = 0.04
"""An order must gain this much, or the unit holds."""
LAST_LEGS = 0.4
"""The part of its own worth that a damaged unit must expect to gain before it enters close combat."""


def next_to_act(outlook: Outlook, units: Sequence[Unit]) -> Unit | None:
    """Those in contact go first, to clear the way. Those that have moved go last, so that they can fire together."""
    g = outlook.g

    def turn(unit: Unit) -> tuple[bool, bool, int]:
        return g.state.operations[unit.id].spent > 0, not in_contact(g, unit.place, unit.side), -unit.strength

    return next((unit for unit in sorted(units, key=turn) if best_order(outlook, unit, _orders(outlook, unit))), None)


def best_order(outlook: Outlook, unit: Unit, offered: Sequence[Order]) -> Order | None:
    values = _values(outlook, unit, offered, together=True)
    best = max(range(len(offered)), key=values.__getitem__, default=None)
    return offered[best] if best is not None and values[best] > WORTHWHILE else None


def firing_party(outlook: Outlook, attack: Attack) -> Attack:
    return _gather(outlook, attack)[0]


def _orders(outlook: Outlook, unit: Unit) -> list[Order]:
    return [option.value for option in options_in(orders(outlook.g, unit))]


def _values(outlook: Outlook, unit: Unit, offered: Sequence[Order], together: bool) -> list[float]:
    path = routes(outlook.g, unit, outlook.g.state.operations[unit.id]).path
    gains = {move.to: outlook.gain(unit, move.to, path(move.to)) for move in offered if isinstance(move, Move)}
    short = [gains[move.to] for move in offered if isinstance(move, Move) and move.cost <= half(unit.movement)]

    def value(order: Order) -> float:
        match order:
            case Move():
                return gains[order.to] + _fire_after(outlook, unit, order) - order.cost / 1000
            case Fight():
                return _close_combat(outlook, unit, order)
            case Attack():
                fire = _gather(outlook, order)[1] if together else _fire(outlook, order)
                if fire <= WORTHWHILE:
                    return 0
                return fire + (max([0, *short]) if order.mode == "mobile" else 0)

    return [value(order) for order in offered]


def _fire(outlook: Outlook, attack: Attack) -> float:
    g = outlook.g
    firers = [g.state.units[id] for id in attack.firers]
    value = supported_value(g, attack_factor(g, attack).value, firers, attack.target)
    pinned = attack.target in g.setting.objectives or not all(
        retreat_hexes(g, unit) for unit in units_in(g, attack.target)
    )
    return value if pinned or attack.mode == "mobile" else g.temper.evasion * value


def _gather(outlook: Outlook, attack: Attack) -> tuple[Attack, float]:
    """The attack with each unit that adds more to it than it could do alone, and its worth net of what they give up."""
    parties = [(attack, 0.0)]
    for unit in able_to_join(outlook.g, attack):
        alone = max([0, *_values(outlook, unit, _orders(outlook, unit), together=False)])
        parties += [(party.joined_by(unit.id), forgone + alone) for party, forgone in parties]
    return max(((party, _fire(outlook, party) - forgone) for party, forgone in parties), key=lambda pair: pair[1])


def _fire_after(outlook: Outlook, unit: Unit, move: Move) -> float:
    g = outlook.g
    targets: Iterable[str] = outlook.enemies.intersection(g.board.neighbours(move.to))
    if not targets or not may_fire(unit, structs.replace(g.state.operations[unit.id], spent=move.cost), "mobile"):
        return 0
    moved = structs.replace(unit, hex=move.to)
    return max(0, *(supported_value(g, lone_factor(g.setting, moved, "mobile", hex), [unit], hex) for hex in targets))


def _close_combat(outlook: Outlook, unit: Unit, fight: Fight) -> float:
    price = support_price(outlook.g, unit.side)
    fighting = max(
        outlook.assault(structs.replace(fight, support=points)) - points * price
        for points in spendable(outlook.g, unit.side)
    )
    if fighting <= (LAST_LEGS * loss(outlook.g, unit) if unit.damaged else 0):
        return 0
    return outlook.temper.shock * fighting + outlook.gain(unit, fight.came_from, fight.path[:-1])
