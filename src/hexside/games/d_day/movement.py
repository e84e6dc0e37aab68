"""Moving, and retreating."""

from msgspec import Struct

from hexside.games.d_day.ground import enemy_hexes, has_room, place_name, take_objectives
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.terrain import WATER
from hexside.games.d_day.units import Operation, Unit, half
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
    return g.setting.routers[unit.type].within(unit.place, allowance, enemy_hexes(g, unit.side))


def destinations(g: Situation, unit: Unit, within: Reach) -> list[Label]:
    hexes = sorted(within.before)
    for hex in within.before.keys() & g.setting.stacks(g.state.units).keys():
        if not has_room(g, hex, unit):
            hexes.remove(hex)
    return hexes


def can_step(g: Situation, unit: Unit, operation: Operation) -> bool:
    """Whether it can move to a neighbour: a quick test that spares most units a search."""
    left = 0 if operation.spent else points_left(unit, operation)
    for hex, cost in g.setting.costs[unit.type][unit.place] if left > 0 else ():
        if cost <= left and has_room(g, hex, unit):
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


def retreat_hexes(g: Situation, unit: Unit, barred: Label | None = None) -> list[Label]:
    """E5: one hex that it could move into, and never over water without a bridge."""
    if not unit.movement:
        return []
    return [
        hex
        for hex, _ in g.setting.costs[unit.type][unit.place]
        if hex != barred and has_room(g, hex, unit) and not _unbridged(g, unit.place, hex)
    ]


def _unbridged(g: Situation, start: Label, end: Label) -> bool:
    side = g.board.side(start, end)
    return bool(side & WATER) and "bridge" not in side


def retreat(g: Turn, unit: Unit, to: Label, how: str = "retreats") -> None:
    text = f"{unit.id} {how} to {place_name(g, to)}."
    g.tell(text, "move", side=unit.side, hexes=[unit.place, to], pieces=[unit.id])
    g.change(unit, hex=to)
    take_objectives(g, unit.side, [to])
