"""Chapter 4: manoeuvre and withdrawal."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import repeat

from hexside.games.last_hundred_yards.concealment import betray, gives_away, reveal, reveal_neighbours
from hexside.games.last_hundred_yards.ground import Ground, Path, Route
from hexside.games.last_hundred_yards.mortars import falling_on, on_leaving
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY, PEOPLE, Setting
from hexside.games.last_hundred_yards.state import Group, Play, Position, rule
from hexside.games.last_hundred_yards.units import (
    any_concealed,
    best,
    cohesion,
    enemy_hexes,
    force,
    full,
    ids,
    impacts,
    led,
    report,
    signed,
    spend,
    stack,
    stacks,
    surviving,
)
from hexside.kit import Label, Next, Preview, chances, odds

ACTIVE, REACTING = (3, 2), (2, 1)
"""Movement points, and the hexes that a unit may go whatever they cost."""
NO_BONUS_WITHIN = 2
FARTHEST_WITHDRAWAL = 4


def allowance(g: Position, side: str) -> tuple[int, int]:
    return ACTIVE if side == g.state.initiative else REACTING


def destinations(g: Position, group: Group) -> Sequence[Label]:
    side, start, ground = group[0].side, group[0].hex, g.setting.ground
    enemies, (points, hexes) = enemy_hexes(g, side), allowance(g, side)
    passed, watched = _bearing(ground, start, points, hexes)
    ends = _ends(ground, start, points, hexes, passed & enemies.union(impacts(g)), watched & enemies)
    closed = enemies | full(g, side, len(group))
    return ends if closed.isdisjoint(ends) else [end for end in ends if end not in closed]


@lru_cache(maxsize=4096)
def _bearing(ground: Ground, start: Label, points: int, hexes: int) -> tuple[frozenset[Label], frozenset[Label]]:
    """The only hexes that bear on a move: those that it could pass through, and those too close for its road bonus."""
    routes = [route for ways in ground.routes(start, points, hexes).values() for route in ways]
    close = {hex for route in routes if route.bonus for hex in route.path}
    return (
        frozenset(hex for route in routes for hex in route.through),
        frozenset(near for hex in close for near in ground.within(hex, NO_BONUS_WITHIN)),
    )


@lru_cache(maxsize=8192)
def _ends(
    ground: Ground, start: Label, points: int, hexes: int, in_the_way: frozenset[Label], enemies: frozenset[Label]
) -> Sequence[Label]:
    routes = ground.routes(start, points, hexes)
    return tuple([end for end, ways in routes.items() if any(_legal(ground, ways, in_the_way, enemies))])


def _legal(ground: Ground, routes: Sequence[Route], in_the_way: Set[Label], enemies: Set[Label]) -> Iterator[Route]:
    for route in routes:
        if in_the_way.isdisjoint(route.through) and not (route.bonus and _too_close(ground, route, enemies)):
            yield route


def _too_close(ground: Ground, route: Route, enemies: Set[Label]) -> bool:
    return any(not enemies.isdisjoint(ground.within(hex, NO_BONUS_WITHIN)) for hex in route.path)


def route_to(g: Position, group: Group, end: Label) -> Route:
    """Of the legal ways, the one that keeps concealment, then is seen by the fewest enemies, then costs least."""
    side, visible = group[0].side, g.setting.ground.visible
    enemies = enemy_hexes(g, side)
    routes = g.setting.ground.routes(group[0].hex, *allowance(g, side))[end]
    legal = list(_legal(g.setting.ground, routes, enemies.union(impacts(g)), enemies))
    # Every route shows the end, so one that passes through nothing shows least.
    if len(legal) == 1 or not legal[0].through:
        return legal[0]
    careful = any_concealed(group) and not gives_away(g, side, [end])
    # Those who see the end see every route.
    views = [view for view in map(visible, enemies) if end not in view]

    def exposure(route: Route) -> tuple[bool, int]:
        unseeing = sum(map(frozenset.isdisjoint, views, repeat(route.through)))
        return careful and gives_away(g, side, route.through), -unseeing

    return min(legal, key=exposure)


def ways_out(g: Position, group: Group, *, homeward: bool) -> dict[Label, Path]:
    """Where a group can fall back to, each hex farther from its start than the last: a withdrawal or a retreat."""
    side, start = group[0].side, group[0].hex
    barred = enemy_hexes(g, side).union([mortar.impacts[0] for mortar in g.state.mortars.values() if mortar.impacts])
    nearby = barred & g.setting.ground.within(start, FARTHEST_WITHDRAWAL)
    closed = full(g, side, len(group)).union(impacts(g), [start])
    paths = _ways_back(g.setting, side, start, homeward, nearby)
    return {end: path for end, path in paths.items() if end not in closed}


@lru_cache(maxsize=2048)
def _ways_back(
    setting: Setting, side: str, start: Label, homeward: bool, barred: frozenset[Label]
) -> dict[Label, Path]:
    distance, depth = setting.ground.distance, setting.depth[side]
    paths: dict[Label, Path] = {start: (start,)}
    rank = [start]
    for reach in range(1, FARTHEST_WITHDRAWAL + 1):
        before, rank = rank, []
        for here in before:
            for there in setting.ground.board.neighbours(here):
                if there in paths or there in barred or distance(start, there) != reach:
                    continue
                if not homeward or depth[there] < depth[here]:
                    paths[there] = (*paths[here], there)
                    rank.append(there)
    return paths


def can_withdraw(g: Position, group: Group) -> bool:
    side, start = group[0].side, group[0].hex
    depth, friends, enemies, shelled = g.setting.depth[side], stacks(g, side), enemy_hexes(g, side), impacts(g)
    for hex in g.board.neighbours(start):
        if depth[hex] < depth[start] and not (hex in friends or hex in enemies or hex in shelled):
            return True
    return bool(ways_out(g, group, homeward=True))


def warnings(g: Position, group: Group, path: Path) -> tuple[str, ...]:
    side, ground = group[0].side, g.setting.ground
    notes = [f"Mortar fire attacks you at {signed(value.value)} as you leave." for _, value in falling_on(g, path[0])]
    if path[-1] in impacts(g):
        notes.append("Mortar fire is landing there.")
    enemies = force(g, ENEMY[side])
    if any_concealed(group):
        seen = gives_away(g, side, path[1:]) or any(ground.ranges(path[-1])[enemy.hex] <= 1 for enemy in enemies)
        notes.append("You will be revealed." if seen else "You stay concealed.")
        notes += ["A decoy that is revealed is removed."] * (seen and any(unit.counter == DECOY for unit in group))
    watchers = {
        enemy.hex for enemy in enemies if not enemy.spent and not ground.visible(enemy.hex).isdisjoint(path[1:])
    }
    notes.append(f"Seen from {', '.join(sorted(watchers))}." if watchers else "No enemy that could react sees this.")
    return tuple(notes)


def preview(g: Position, group: Group, end: Label) -> Preview:
    route = route_to(g, group, end)
    title = f"Manoeuvre to {end}: {g.setting.ground.terrain[end].name.lower()}"
    return Preview(title, route.path, route.cost, notes=warnings(g, group, route.path), rule="4.1")


def withdrawal_preview(g: Position, group: Group, path: Path, must_roll: bool) -> Preview:
    need = _nerve(g, group) if must_roll else 10
    chance = odds(lambda die: "withdraws" if die <= need else "stays", sides=10)
    shown = chances(chance, {"withdraws": "good", "stays": "bad"}) if must_roll else ()
    return Preview(f"Withdraw to {path[-1]}", path, odds=shown, notes=warnings(g, group, path), rule="4.3")


def _nerve(g: Position, group: Group) -> int:
    return cohesion(g, best(g, group)) + led(g, stack(g, group[0].side, group[0].hex))


def set_off(g: Position, group: Group, path: Path, verb: str) -> Next:
    return [*on_leaving(g, group), go(tuple(sorted(ids(group))), path, verb)]


@rule("3.3")
def try_to_withdraw(g: Play, units: tuple[str, ...], path: Path) -> Next:
    group = surviving(g, units)
    die = g.die(10, f"Withdrawal from {path[0]}")
    if die <= _nerve(g, group):
        report(g, group, "find(s) the nerve to withdraw.", die=die)
        return set_off(g, group, path, "withdraw")
    report(g, group, "fail(s) to withdraw.", die=die)
    for unit in group:
        spend(g, unit)
    return []


@rule("3.3")
def take_the_lead(g: Play, id: str) -> Next:
    """Only a leader moves without having seen the enemy, so a counter that does so alone is known for one."""
    betray(g, g.state.units[id], lambda it: it.kind == "leader")
    return []


def moving_on(g: Play, units: tuple[str, ...], verb: str) -> Group:
    """Those whom the mortar has not stopped. The rest have used their action."""
    group = surviving(g, units)
    stopped = [unit for unit in group if unit.disrupted and verb != "withdraw"]
    for unit in stopped:
        spend(g, unit)
    return tuple(unit for unit in group if unit not in stopped) if stopped else group


@rule("4.1")
def go(g: Play, units: tuple[str, ...], path: Path, verb: str) -> Next:
    if not (group := moving_on(g, units, verb)):
        return []
    number = {"withdraw": "4.3", "reinforce": "3.3"}.get(verb)
    deed = "join(s) the defence of" if verb == "reinforce" else f"{verb}(s) to"
    report(g, group, f"{deed} {path[-1]}.", "move", rule=number, hexes=path)
    for unit in group:
        spend(g, unit, path[1:], hex=path[-1], moved=True)
    if any_concealed(group) and gives_away(g, group[0].side, path[1:]):
        reveal(g, group, "5.1")
    arrive(g, group[0].side, path[-1])
    return []


def arrive(g: Play, side: str, hex: Label) -> None:
    """What follows when units enter a hex: they are seen at close quarters, and take ground."""
    if not (here := stack(g, side, hex)):
        return
    reveal_neighbours(g, side, hex)
    attacking = side == g.setting.attacker
    if g.setting.mission.goal != "take" or hex not in g.setting.objectives or (hex in g.state.taken) == attacking:
        return
    reveal(g, here)
    if stack(g, side, hex) and not stack(g, ENEMY[side], hex):
        g.set(taken=(*g.state.taken, hex) if attacking else tuple(other for other in g.state.taken if other != hex))
        place = g.board.hex(hex).name
        text = f"{PEOPLE[side]} take {f'the {place.lower()} in ' if place else ''}{hex}."
        g.tell(text, "objective", rule="10.3", side=side, hexes=[hex])
