"""Chapter 3: what a unit has seen that it could react to. All of it is public."""

from collections.abc import Iterable

from hexside.games.last_hundred_yards.forces import force, free, impacts, suppressed
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Position, Unit
from hexside.kit import Label

THREATENED_WITHIN = 3


def saw_action(g: Position, unit: Unit) -> bool:
    """Whether it has seen an enemy act since the platoon was activated."""
    return not g.setting.ground.visible[unit.hex].isdisjoint(force(g, ENEMY[unit.side]).trails)


def seen_acting(g: Position, unit: Unit) -> set[Label]:
    """Where those enemies now are."""
    visible = g.setting.ground.visible[unit.hex]
    return {foe.hex for foe in force(g, ENEMY[unit.side]).units if foe.trail and not visible.isdisjoint(foe.trail)}


def nearest(g: Position, side: str) -> int | None:
    """The shortest range from a counter that could still react to an enemy that it has seen act."""
    ground, enemy = g.setting.ground, force(g, ENEMY[side])
    if not enemy.trails:
        return None
    acting, least = [foe for foe in enemy.units if foe.trail], None
    for hex in {unit.hex for unit in free(g, side)}:
        visible, ranges = ground.visible[hex], ground.ranges[hex]
        for foe in acting:
            if (least is None or ranges[foe.hex] < least) and not visible.isdisjoint(foe.trail):
                least = ranges[foe.hex]
    return least


def threatened(g: Position, unit: Unit) -> bool:
    near = g.setting.ground.visible_within(unit.hex, THREATENED_WITHIN)
    return not near.isdisjoint(force(g, ENEMY[unit.side]).stacks) or suppressed(g, unit)


def calls_for_help(g: Position, unit: Unit) -> list[Label]:
    """The neighbouring hexes in which its side is being assaulted."""
    near = g.setting.ground.neighbours[unit.hex]
    return [hex for hex, begun in g.state.assaults.items() if begun.attacker != unit.side and hex in near]


def stirred(g: Position, units: Iterable[Unit]) -> bool:
    """Whether any of them has something new to answer."""
    state, visible = g.state, g.setting.ground.visible
    marked = state.shots or impacts(g)
    if not (state.fresh_trails or marked or state.assaults):
        return False
    for unit in units:
        if not visible[unit.hex].isdisjoint(state.fresh_trails):
            return True
        if (marked and suppressed(g, unit)) or (state.assaults and calls_for_help(g, unit)):
            return True
    return False
