"""Chapter 4: withdrawal, and the ways back that a retreat shares with it."""

from collections.abc import Mapping

from hexside.games.last_hundred_yards.awareness import saw_action
from hexside.games.last_hundred_yards.forces import crowded, force, impacts, stack
from hexside.games.last_hundred_yards.manoeuvre import set_off, warnings
from hexside.games.last_hundred_yards.reports import report
from hexside.games.last_hundred_yards.routes import FARTHEST_BACK, Path
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import best, cohesion, led, sorted_ids, spend, surviving
from hexside.kit import Label, Next, Preview, chances, odds


def ways_out(g: Position, group: Group, *, homeward: bool) -> Mapping[Label, Path]:
    """Where a group can fall back to, each hex farther from its start than the last."""
    side, start, ground = group[0].side, group[0].hex, g.setting.ground
    primaries = [mortar.impacts[0] for mortar in g.state.mortars.values() if mortar.impacts]
    barred = ground.within(start, FARTHEST_BACK).intersection((*force(g, ENEMY[side]).stacks, *primaries))
    paths = ground.routes.ways_back(start, g.setting.home[side] if homeward else None, *sorted(barred))
    closed = paths.keys() & (*crowded(g, group), *impacts(g))
    return {end: path for end, path in paths.items() if end not in closed} if closed else paths


def possible(g: Position, group: Group) -> bool:
    """There is nearly always an empty hex just behind, and that is quick to see."""
    side = group[0].side
    friends, enemies = force(g, side).stacks, force(g, ENEMY[side]).stacks
    for hex in g.setting.ground.routes.homeward(group[0].hex, g.setting.home[side]):
        if not (hex in friends or hex in enemies or hex in impacts(g)):
            return True
    return bool(ways_out(g, group, homeward=True))


def _must_roll(g: Position, unit: Unit, reacting: bool) -> bool:
    return reacting and not saw_action(g, unit) and unit.hex not in impacts(g)


def preview(g: Position, group: Group, end: Label, reacting: bool) -> Preview:
    path, must_roll = ways_out(g, group, homeward=True)[end], _must_roll(g, group[0], reacting)
    need = _nerve(g, group) if must_roll else 10
    chance = odds(lambda die: "withdraws" if die <= need else "stays", sides=10)
    shown = chances(chance, {"withdraws": "good", "stays": "bad"}) if must_roll else ()
    return Preview(f"Withdraw to {path[-1]}", path, odds=shown, notes=warnings(g, group, path), rule="4.3")


def _nerve(g: Position, group: Group) -> int:
    return cohesion(g, best(g, group)) + led(g, stack(g, group[0].side, group[0].hex))


def withdraw(g: Position, group: Group, end: Label, reacting: bool) -> Next:
    path = ways_out(g, group, homeward=True)[end]
    if _must_roll(g, group[0], reacting):
        return [try_to_withdraw(sorted_ids(group), path)]
    return set_off(g, group, path, "withdraw")


@rule("3.3")
def try_to_withdraw(g: Play, units: tuple[str, ...], path: Path) -> Next:
    group = surviving(g, units)
    die = g.die(10, f"Withdrawal from {path[0]}")
    if die <= _nerve(g, group):
        report(g, group, "find(s) the nerve to withdraw.", die=die)
        return set_off(g, group, path, "withdraw")
    report(g, group, "fail(s) to withdraw.", die=die)
    spend(g, group)
    return []
