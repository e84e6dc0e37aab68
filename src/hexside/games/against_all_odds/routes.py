"""Where a group could go, and by which way."""

from collections.abc import Collection, Set
from functools import lru_cache
from itertools import pairwise
from math import inf

from msgspec import Struct

from hexside.games.against_all_odds.ground import Going, Place
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, Pace, Position, Unit
from hexside.games.against_all_odds.units import crowded, held, hex_of, kit
from hexside.kit import Reach, per_position

_ON_TRACKS: tuple[Going, ...] = ("safe-tracks", "tracks")


class Goal(Struct, frozen=True, gc=False):
    """A move as it is offered. Its way is worked out only if it is chosen or pointed at."""

    pace: Pace
    end: Place


class Move(Struct, frozen=True):
    pace: Pace
    end: Place
    reach: Reach

    @property
    def path(self) -> tuple[Place, ...]:
        return self.reach.path(self.end)

    @property
    def cost(self) -> int:
        return int(self.reach.cost[self.end])


class Spread(Struct, frozen=True, eq=False, gc=False):
    """Each place in reach, at the first pace that gets there. It is hashed by identity."""

    ways: tuple[tuple[Pace, Reach, tuple[Place, ...]], ...]
    ends: Collection[Place]
    paces: tuple[Pace, ...]
    """Those that get anywhere."""


Budgets = dict[Pace, int]
"""Movement points for each pace, the slower first."""


def budgets(g: Position, group: Group) -> Budgets:
    """A crawl is not counted in points. A move that is under way has what is left, at its own pace."""
    if march := g.state.march:
        return {march.pace: march.left}
    numbers, kits = g.setting.charts.numbers, [g.setting.kits[unit.id] for unit in group]
    if kits[0].tank:
        return {"assault": numbers["tank-assault"], "run": numbers["tank-run"]}
    if not (heavy := [it.counter.kind for it in kits if it.heavy]):
        return {"assault": numbers["assault"], "run": numbers["run"]}
    return {} if "gun" in heavy else {"assault": numbers["assault"]}


@per_position
def barred(g: Position, group: Group) -> Set[Place]:
    """The enemy's places, full ones and fallen storeys; and for broken men, all that is nearer the enemy."""
    unit = group[0]
    closed = held(g, ENEMY[unit.side]).union(crowded(g, group), g.setting.ground.fallen(g.state.rubble))
    return closed | _forward(g, unit, g.setting.charts.numbers["run"]) if unit.broken else closed


def spread(g: Position, group: Group, paces: Budgets, closed: Set[Place]) -> Spread:
    """A tank takes a safe way if it has one."""
    unit = group[0]
    passed = (unit.at,) if kit(g, unit).tank else (unit.at, *passages(g, group))
    return _shared_out(_searches(g, unit, paces, closed), tuple(paces.items()), passed)


@lru_cache(maxsize=4096)
def _shared_out(searches: tuple[Reach, ...], paces: tuple[tuple[Pace, int], ...], passed: tuple[Place, ...]) -> Spread:
    ways, skip = [], set(passed)
    for reach in searches:
        for pace, points in paces:
            ends = tuple([end for end, cost in reach.cost.items() if cost <= points and end not in skip])
            skip.update(ends)
            ways.append((pace, reach, ends))
    reached = dict.fromkeys([end for _, _, ends in ways for end in ends])
    return Spread(tuple(ways), reached, tuple([pace for pace, _, ends in ways if ends]))


@per_position
def _searches(g: Position, unit: Unit, paces: Budgets, closed: Set[Place]) -> tuple[Reach, ...]:
    if not paces:
        return ()
    router, rubble, most = g.setting.ground.router, g.state.rubble, max(paces.values())
    if kit(g, unit).tank:
        return tuple([router(going, rubble).within(unit.at, most, closed) for going in _ON_TRACKS])
    return (router("foot", rubble).within(unit.at, most, closed),)


def passages(g: Position, group: Group) -> tuple[Place, ...]:
    """The archways, in which men without a heavy weapon cannot stop."""
    archways = g.setting.ground.archway_roads
    return () if archways and any(kit(g, unit).heavy for unit in group) else archways


def moves(g: Position, group: Group) -> list[Move]:
    ways = spread(g, group, budgets(g, group), barred(g, group)).ways
    return [Move(pace, end, reach) for pace, reach, ends in ways for end in ends]


def crawls(g: Position, group: Group, closed: Set[Place]) -> list[Place]:
    ground, unit = g.setting.ground, group[0]
    if kit(g, unit).tank:
        return []
    ends = [end for end in ground.creeps(unit.at, g.state.rubble) if end not in closed]
    if any(it.facing is not None for it in group):
        return [end for end in ends if end not in ground.swamp and not ground.sites[end].storey]
    return [end for end in ends if end not in passed] if (passed := passages(g, group)) else ends


def way_to(g: Position, group: Group, goal: Goal) -> Move:
    if goal.pace == "crawl":
        return Move(goal.pace, goal.end, one_step(group[0].at, goal.end))
    paces = budgets(g, group)
    for reach in _searches(g, group[0], paces, barred(g, group)):
        if reach.cost.get(goal.end, inf) <= paces[goal.pace]:
            return Move(goal.pace, goal.end, reach)
    raise AssertionError(f"{goal.end} is out of reach")


def one_step(start: Place, end: Place) -> Reach:
    return Reach({start: 0, end: 0}, {end: start})


def _forward(g: Position, unit: Unit, points: int) -> set[Place]:
    """The places nearby that are closer than a broken unit now is to its nearest enemy."""
    ground, distance, here = g.setting.ground, g.board.distance, hex_of(g, unit)
    ranges = {ground.hex[place]: distance(here, ground.hex[place]) for place in held(g, ENEMY[unit.side])}
    nearest = min(ranges.values(), default=0)
    enemies = [hex for hex, range_ in ranges.items() if range_ < nearest + points]
    about = {*ground.router("foot", g.state.rubble).within(unit.at, points).cost, *ground.beside(unit.at)}
    return {place for place in about if any(distance(ground.hex[place], hex) < nearest for hex in enemies)}


def heading(g: Position, unit: Unit, start: Place, end: Place) -> int | None:
    """Which way a tank or gun faces after a step."""
    hex = g.setting.ground.hex
    return (
        unit.facing if unit.facing is None or hex[start] == hex[end] else g.board.sides_toward(hex[start], hex[end])[0]
    )


def tests_on(g: Position, tank: Unit, path: tuple[Place, ...]) -> int:
    """How many times a tank must test on a path: for the places that it enters, and for its turns by the swamp."""
    ground, facing, count = g.setting.ground, tank.facing, 0
    for start, end in pairwise(path):
        turned = heading(g, tank, start, end)
        count += (turned != facing and ground.hex[start] in ground.soft_shore) + ground.tests(end)
        facing = turned
    return count
