"""Who stands where: stacking and contact."""

from collections.abc import KeysView, Sequence

from hexside.games.d_day.setting import Situation
from hexside.games.d_day.units import Unit
from hexside.kit import Label, per_side


def units_in(g: Situation, hex: Label) -> Sequence[Unit]:
    return g.setting.stacks(g.state.units).get(hex, ())


def enemies_in(g: Situation, hex: Label, side: str) -> list[Unit]:
    return [unit for unit in units_in(g, hex) if unit.side != side]


@per_side("units")
def enemy_hexes(g: Situation, side: str) -> KeysView[Label]:
    return {hex: None for hex, stack in g.setting.stacks(g.state.units).items() if stack[0].side != side}.keys()


def in_contact(g: Situation, hex: Label, side: str) -> bool:
    stacks = g.setting.stacks(g.state.units)
    return any(unit.side != side for near in g.board.neighbours(hex) if near in stacks for unit in stacks[near])


def has_room(g: Situation, hex: Label, unit: Unit) -> bool:
    """No enemy is there, and the unit would not break the stacking limit."""
    stack = g.setting.stacks(g.state.units).get(hex)
    if not stack:
        return True
    room = g.setting.stacking
    for other in stack:
        if other.side != unit.side:
            return False
        room -= other.id != unit.id
    return room > 0
