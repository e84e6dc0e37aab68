"""Who stands where: stacking, contact and the holding of objectives."""

from collections.abc import Iterable, KeysView, Sequence

from hexside.games.d_day.setting import Situation, Turn
from hexside.games.d_day.units import ALLIED, Unit
from hexside.kit import Label, per_side

SIDE_NAMES = {"allied": "The Allies", "german": "The Germans"}


def units_in(g: Situation, hex: Label) -> Sequence[Unit]:
    return g.setting.stacks(g.state.units).get(hex, ())


def enemies_in(g: Situation, hex: Label, side: str) -> list[Unit]:
    return [unit for unit in units_in(g, hex) if unit.side != side]


@per_side("units")
def enemy_hexes(g: Situation, side: str) -> KeysView[Label]:
    return {hex: None for hex, stack in g.setting.stacks(g.state.units).items() if stack[0].side != side}.keys()


def in_contact(g: Situation, hex: Label, side: str) -> bool:
    stacks = filter(None, map(g.setting.stacks(g.state.units).get, g.board.neighbours(hex)))
    return any(unit.side != side for stack in stacks for unit in stack)


def has_room(g: Situation, hex: Label, unit: Unit) -> bool:
    """No enemy is there, and the unit would not break the stacking limit."""
    stack = g.setting.stacks(g.state.units).get(hex)
    if not stack:
        return True
    room = g.setting.charts["stacking"]
    for other in stack:
        if other.side != unit.side:
            return False
        room -= other.id != unit.id
    return room > 0


def place_name(g: Situation, hex: Label) -> str:
    name = g.board.hex(hex).name
    return f"{name} ({hex})" if name else hex


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def take_objectives(g: Turn, side: str, hexes: Iterable[Label]) -> None:
    for hex in hexes:
        if g.state.holders.get(hex, side) != side:
            g.set(holders=g.state.holders | {hex: side})
            text = f"{SIDE_NAMES[side]} {'take' if side == ALLIED else 'retake'} {place_name(g, hex)}."
            g.tell(text, "objective", rule="A6", side=side, hexes=[hex])
