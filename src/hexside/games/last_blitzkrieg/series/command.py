"""Command Radius, Safe Paths, isolation and Prepared Defense (S7)."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from hexside.games.last_blitzkrieg.counters import Movement
from hexside.games.last_blitzkrieg.forces import army, closed_bridges, enemy_army
from hexside.games.last_blitzkrieg.land import Land, Strides, onward
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, Unit, active_command, rule
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.kit import Label, Next

SAFE_PATH_SLACK = 5


def in_radius(g: Situation, command: Command, hex: Label) -> bool:
    return command.hq is not None and g.setting.land.distance(command.hq, hex) <= command.formation.hq.radius


def in_command(g: Situation, unit: Unit) -> bool:
    """A unit that waits to enter is judged by its entry hex. The unassigned have no Command Radius."""
    hex = unit.hex or unit.entry
    return bool(unit.host and hex and in_radius(g, g.state.commands[unit.host], hex))


def has_safe_path(g: Situation, unit: Unit, moves: Movement | None = None) -> bool:
    """For the movement class of the face that it shows, unless another is named (S7.2)."""
    land, command = g.setting.land, g.state.commands[unit.host] if unit.host else None
    if not unit.hex or not command or not command.hq or land.on_edge(unit.hex):
        return True
    goal, longest, moves = command.hq, command.formation.hq.radius + SAFE_PATH_SLACK, moves or unit.face.moves
    if not 1 < (gap := land.distance(unit.hex, goal)) <= longest:
        return gap <= 1
    strides = land.strides(moves, unit.side, g.state.ground, closed_bridges(g))
    if (direct := _ways_in_peace(land, strides)(unit.hex, goal, longest)) is None:
        return False
    enemy = enemy_army(g, unit.side)
    held, zoc = enemy.held, enemy.armour_zoc if moves == "tac" else enemy.zoc
    if held.isdisjoint(direct) and zoc.isdisjoint(direct):
        return True
    friends = army(g, unit.side).at

    def barred(hex: Label) -> bool:
        return hex in held or (hex in zoc and not friends(hex))

    return land.ruler.any_way(onward(strides), unit.hex, goal, longest, barred) is not None


@lru_cache(8)
def _ways_in_peace(land: Land, strides: Strides) -> Callable[[Label, Label, int], tuple[Label, ...] | None]:
    """With no enemy about. They mostly serve with him too."""
    return lru_cache(1024)(partial(land.ruler.any_way, onward(strides)))


def isolated(g: Situation, command: Command) -> Iterator[tuple[Unit, str, int]]:
    """Each unit that isolation would hurt now, why, and by how many steps."""
    for unit in army(g, command.side).members(command.id):
        if not unit.hex or unit.arriving:
            continue
        near, safe = in_command(g, unit), has_safe_path(g, unit)
        if not (near and safe):
            why = "no Safe Path" if near else "out of command" if safe else "out of command, with no Safe Path"
            row = g.setting.charts.isolation[why]
            yield unit, why, row.blocked if command.msr_blocked else row.steps


@rule("S7.3")
def isolation(g: Turn) -> Next:
    for unit, why, steps in list(isolated(g, active_command(g))):
        lose(g, unit, steps, f"to isolation ({why})")
    return []


def may_prepare(command: Command, second: bool) -> bool:
    """Whether it may have a Prepared Defense in this activation: start one, or keep the one that it has (S7.4)."""
    able = command.artillery > 0 and not command.msr_blocked and not command.waiting
    return able and (command.prepared_defense or not second)


def is_prepared(g: Situation, unit: Unit) -> bool:
    """Whether its formation's Prepared Defense covers it."""
    dug_in = unit.host is not None and g.state.commands[unit.host].prepared_defense
    return dug_in and not unit.move_side and not unit.face.unprepared and in_command(g, unit)
