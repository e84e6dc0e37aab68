"""Moving."""

from msgspec import Struct

from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.stacks import enemy_hexes
from hexside.games.d_day.state import Operation
from hexside.games.d_day.units import Unit, half
from hexside.games.d_day.victory import take_objectives
from hexside.games.d_day.words import place_name
from hexside.kit import Label, Next, Reach, per_position


class Move(Struct, frozen=True, gc=False):
    """Its path is worked out only if it is wanted, from `routes`."""

    to: Label
    cost: int


def points_left(unit: Unit, operation: Operation) -> int:
    if operation.halted:
        return 0
    return (half(unit.movement) if operation.combined else unit.movement) - operation.spent


@per_position
def routes(g: Situation, unit: Unit, operation: Operation) -> Reach:
    """A unit moves once. After that it has only its own hex, from which it may still enter close combat."""
    allowance = 0 if operation.spent else points_left(unit, operation)
    return g.setting.ground.routers[unit.type].within(unit.place, allowance, enemy_hexes(g, unit.side))


def destinations(g: Situation, within: Reach) -> list[Label]:
    """A2: it may pass through a full hex, and not stop there."""
    hexes, room = sorted(within.before), g.setting.stacking
    for hex, stack in g.setting.stacks(g.state.units).items():
        if len(stack) >= room and hex in within.before:
            hexes.remove(hex)
    return hexes


def can_step(g: Situation, unit: Unit, left: int) -> bool:
    """Whether these MP take it to an empty neighbour: a quick test that spares most units a search."""
    stacks = g.setting.stacks(g.state.units)
    for hex, cost in g.setting.ground.costs[unit.type][unit.place]:  # noqa: SIM110 (a generator costs twice as much)
        if cost <= left and hex not in stacks:
            return True
    return False


@rule("C2")
def move(g: Turn, unit: str, path: tuple[Label, ...], cost: int) -> Next:
    mover = g.change(g.state.units[unit], hex=path[-1])
    g.change(g.state.operations[unit], spent=cost)
    text = f"{unit} moves to {place_name(g, path[-1])} for {cost} MP."
    g.tell(text, "move", side=mover.side, hexes=path, pieces=[unit])
    take_objectives(g, mover.side, path)
    return []
