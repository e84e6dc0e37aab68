"""Answers to "why not?"."""

from hexside.games.d_day.attack import MODES, Attack, attack_factor, fire_range, may_fire, strongest
from hexside.games.d_day.ground import barrier
from hexside.games.d_day.movement import points_left
from hexside.games.d_day.setting import Situation
from hexside.games.d_day.stacks import enemies_in, enemy_hexes, has_room, units_in
from hexside.games.d_day.state import Operation
from hexside.games.d_day.units import Unit
from hexside.kit import Label, Refusal, reach


def why_not_unit(g: Situation, side: str, hex: Label | None, piece: str | None) -> Refusal:
    unit = _tried(g, hex, piece)
    if unit is None:
        return Refusal(f"First choose a unit of {g.state.active}; then choose where it goes.", "C1")
    if unit.side != side:
        return Refusal(f"{unit.id} is the enemy's. To attack it, first choose one of your own units.", "C1")
    if unit.arrival:
        return Refusal(f"{unit.id} has not arrived yet.", "B1")
    if unit.formation != g.state.active:
        when = "is still in the cup" if unit.formation in g.state.cup else "has been drawn already this turn"
        return Refusal(f"Only {g.state.active} acts now. The chit of {unit.formation} {when}.", "A4")
    if not unit.movement and g.state.operations.get(unit.id) == Operation(unit.id):
        return Refusal(f"{unit.id} cannot move, and has no target that it could hurt.", "D3")
    return Refusal(f"{unit.id} has done all that it can in this activation.", "C1")


def why_not_order(g: Situation, unit: Unit, hex: Label | None, piece: str | None) -> Refusal | None:
    if hex is None:
        return None
    operation = g.state.operations[unit.id]
    if not enemies_in(g, hex, unit.side):
        return _why_not_move(g, unit, operation, hex)
    fire, close = _why_not_fire(g, unit, operation, hex), _why_not_close(g, unit, operation, hex)
    return Refusal(f"{fire.text} {close}", fire.rule)


def _why_not_move(g: Situation, unit: Unit, operation: Operation, hex: Label) -> Refusal:
    if hex == unit.hex:
        return Refusal(f"{unit.id} is there already.", "C2")
    if not unit.movement:
        return Refusal(f"{unit.id} is a fixed garrison, and never moves.", "C4")
    if operation.spent or operation.halted:
        return Refusal(f"{unit.id} has made its move for this activation.", "C2")
    if not has_room(g, hex, unit):
        return Refusal(f"{hex} is full: {g.setting.stacking} units is the limit.", "A2")
    cost = _cost_to(g, unit, hex)
    if cost is not None:
        held = " in a Combined operation" if operation.combined else ""
        text = f"The cheapest way to {hex} costs {cost} MP, and {unit.id} has {points_left(unit, operation)}{held}."
        return Refusal(text, "C3" if operation.combined else "C2")
    moves = g.setting.charts.types[unit.type].moves
    closed = [barrier(g.board, g.setting.charts, moves, near, hex) for near in g.board.neighbours(hex)]
    if all(closed):
        return Refusal(f"{unit.id} cannot enter {hex}: {closed[0]} is closed to it.", "C4")
    return Refusal(f"Every way to {hex} is blocked, by the enemy or by ground closed to {unit.id}.", "C4")


def _why_not_fire(g: Situation, unit: Unit, operation: Operation, hex: Label) -> Refusal:
    modes = [mode for mode in MODES if may_fire(unit, operation, mode)]
    if operation.fired:
        return Refusal(f"{unit.id} has fired already.", "C1")
    if not modes:
        return Refusal(f"{unit.id} has spent over half its allowance, so it cannot fire.", "C3")
    distance = g.board.distance(unit.place, hex)
    if distance > fire_range(g, unit, modes[0]):
        return Refusal(f"{hex} is {distance} hexes away, which is out of range.", "D1")
    best = attack_factor(g, strongest(g, Attack(modes[0], hex, (unit.id,)))).value
    return Refusal(f"Fire would have a factor of {best} at best, and it needs 1.", "D3")


def _why_not_close(g: Situation, unit: Unit, operation: Operation, hex: Label) -> str:
    if len(units_in(g, hex)) > 1:
        return "Close combat is only against a lone unit."
    cost, left = _cost_to(g, unit, hex), points_left(unit, operation)
    if operation.spent and g.board.distance(unit.place, hex) > 1:
        return "Having moved, it can enter close combat only with a neighbour."
    if cost is not None and (cost := cost + g.setting.charts["close-combat-cost"]) > left:
        return f"Close combat would cost {cost} MP, and it has {left}."
    return "It has no way in for close combat."


def why_not_join(g: Situation, attack: Attack, hex: Label | None, piece: str | None) -> Refusal | None:
    unit = _tried(g, hex, piece)
    if unit is None or unit.hex is None or unit.hex == attack.target:
        return None
    if unit.id in attack.firers:
        return Refusal(f"{unit.id} is in this attack already.", "D3")
    if unit.formation != g.state.active:
        return Refusal(f"Only units of {g.state.active} can join.", "A4")
    operation = g.state.operations.get(unit.id)
    if operation is None or not may_fire(unit, operation, attack.mode):
        return Refusal(f"After what it has done, {unit.id} cannot use {attack.name}.", attack.rule)
    return Refusal(f"{attack.target} is out of {unit.id}'s range.", attack.rule)


def why_not_retreat(
    g: Situation, unit: Unit, hex: Label | None, piece: str | None, barred: Label | None = None, back_only: bool = False
) -> Refusal | None:
    if hex is None or hex == unit.hex:
        return None
    if back_only:
        return Refusal(f"An attacker retreats to the hex that it came from, {barred}.", "E5")
    if not unit.movement:
        return Refusal(f"{unit.id} is a fixed garrison, and cannot retreat.", "E5")
    if hex not in g.board.neighbours(unit.place):
        return Refusal("A retreat is one hex.", "E5")
    if hex == barred:
        return Refusal("The attack came from there.", "E5")
    if not has_room(g, hex, unit):
        return Refusal(f"{hex} is {'held by the enemy' if enemies_in(g, hex, unit.side) else 'full'}.", "E5")
    closed = barrier(g.board, g.setting.charts, g.setting.charts.types[unit.type].moves, unit.place, hex)
    return Refusal(f"{closed.capitalize()} is closed to {unit.id}." if closed else "There is no bridge.", "E5")


def _tried(g: Situation, hex: Label | None, piece: str | None) -> Unit | None:
    if piece:
        return g.state.units.get(piece)
    return next(iter(units_in(g, hex)), None) if hex else None


def _cost_to(g: Situation, unit: Unit, hex: Label) -> int | None:
    barred = set(enemy_hexes(g, unit.side)) - {hex}
    cost = reach(g.setting.ground.costs[unit.type], [unit.place], barred=barred).cost.get(hex)
    return None if cost is None else int(cost)
