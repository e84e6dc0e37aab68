"""What must hold at every pause."""

from collections.abc import Iterator

from hexside.games.d_day.setting import Situation
from hexside.games.d_day.units import HITS_TO_DESTROY


def faults(g: Situation) -> Iterator[str]:
    for hex, stack in g.setting.stacks(g.state.units).items():
        if len(stack) > g.setting.stacking:
            yield f"{hex} holds {len(stack)} units"
        if len({unit.side for unit in stack}) > 1 and hex != g.state.close_combat:
            yield f"both sides are in {hex}, outside a close combat"
        if not g.setting.ground.is_land(hex):
            yield f"{stack[0].id} is in the {g.board.hex(hex).terrain}"
        if g.state.holders.get(hex, stack[0].side) != stack[0].side and hex != g.state.close_combat:
            yield f"{stack[0].id} stands on an objective that the enemy holds"
    for unit in g.state.units.values():
        if (unit.hex is not None) + (unit.arrival is not None) + unit.destroyed != 1:
            yield f"{unit.id} is not exactly one of on the map, due and destroyed"
        if not 0 <= unit.hits <= HITS_TO_DESTROY or unit.strength < 1 or unit.movement < 0:
            yield f"{unit.id} has hits, a strength or an allowance that no unit can have"
    if not 1 <= g.state.turn <= len(g.setting.turns):
        yield f"there is no turn {g.state.turn}"
    for id, operation in g.state.operations.items():
        if operation.spent > g.state.units[id].movement:
            yield f"{id} has spent more than its allowance"
    if min(g.state.support.values()) < 0:
        yield "more support was spent than there was"
