"""Who is where, who may still act, and who is under fire."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from hexside.games.last_hundred_yards.setting import ALLIED, GERMAN
from hexside.games.last_hundred_yards.state import Group, Position, Unit
from hexside.kit import Label

STACK = 3


class Force(Struct, frozen=True, gc=False):
    """One side's counters, sorted out once for all the questions that are asked of a position."""

    units: Sequence[Unit]
    stacks: Mapping[Label, Group]
    full: Sequence[Label]
    """The hexes with no room for another counter."""
    unspent: Sequence[Unit]
    trails: tuple[Label, ...]
    """Wherever it has acted since the present platoon was activated."""


_last: tuple[object, dict[str, Force]] = (None, {})
"""The units last asked about, and their forces. `per_side` would serve, but this is asked nine times a decision."""


def force(g: Position, side: str) -> Force:
    global _last
    units, forces = _last
    if units is not g.state.units:
        _last = _, forces = g.state.units, _sorted_out(g.state.units, forces)
    return forces[side]


def _sorted_out(units: Mapping[str, Unit], before: dict[str, Force]) -> dict[str, Force]:
    """An action seldom changes both sides."""
    sides: dict[str, list[Unit]] = {ALLIED: [], GERMAN: []}
    for unit in units.values():
        sides[unit.side].append(unit)
    forces = before.copy()
    for side, own in sides.items():
        if side not in before or before[side].units != own:
            forces[side] = _force(own)
    return forces


def _force(units: Sequence[Unit]) -> Force:
    full, unspent = [], []
    stacks: dict[Label, Group] = {}
    trails: tuple[Label, ...] = ()
    for unit in units:
        trails += unit.trail
        if not unit.spent:
            unspent.append(unit)
        if (hex := unit.hex) not in stacks:
            stacks[hex] = (unit,)
            continue
        stacks[hex] += (unit,)
        if len(stacks[hex]) == STACK:
            full.append(hex)
    return Force(units, stacks, full, unspent, trails)


def stack(g: Position, side: str, hex: Label) -> Group:
    return force(g, side).stacks.get(hex, ())


def occupied(g: Position) -> set[Label]:
    return {*force(g, ALLIED).stacks, *force(g, GERMAN).stacks}


def crowded(g: Position, group: Group) -> Sequence[Label]:
    """The hexes with no room for the group."""
    own = force(g, group[0].side)
    if len(group) == 1:
        return own.full
    return [hex for hex, there in own.stacks.items() if len(there) + len(group) > STACK]


def free(g: Position, side: str) -> Sequence[Unit]:
    """The units that still have their action, and are not locked in an assault."""
    units, locked = force(g, side).unspent, g.state.assaults
    return [unit for unit in units if unit.hex not in locked] if locked else units


def waiting_platoons(g: Position) -> tuple[str, ...]:
    """Those of the side with the initiative that could still be activated."""
    state = g.state
    over = state.activated + state.active
    if len(over) == len(g.setting.platoons_of[state.initiative]):
        return ()
    return tuple({unit.platoon: None for unit in free(g, state.initiative) if unit.platoon not in over})


def impacts(g: Position) -> tuple[Label, ...]:
    """The hexes under mortar fire."""
    found: tuple[Label, ...] = ()
    for mortar in g.state.mortars.values():
        found += mortar.impacts
    return found


def suppressed(g: Position, unit: Unit) -> bool:
    state = g.state
    for shot in state.shots.values():
        marked = state.units[shot.target]
        if marked.hex == unit.hex and marked.side == unit.side:
            return True
    return unit.hex in impacts(g)
