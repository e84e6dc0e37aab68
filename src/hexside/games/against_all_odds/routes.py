"""Where a group could go, and by which way."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from hexside.games.against_all_odds.charts import Charts
from hexside.games.against_all_odds.ground import Going, Ground, Place
from hexside.games.against_all_odds.setting import ENEMY, GAITS, Gait
from hexside.games.against_all_odds.state import Group, Pace, Position, Unit
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import held
from hexside.kit import Label, Reach

Budget = tuple[Pace, int]
"""A pace, and the movement points that there are for it."""


class Move(Struct, frozen=True, gc=False):
    pace: Pace
    points: int
    """What it has to spend."""
    reach: Reach
    end: Place

    @property
    def path(self) -> tuple[Place, ...]:
        return self.reach.path(self.end)

    @property
    def cost(self) -> int:
        return int(self.reach.cost[self.end])


class Ring(Struct, frozen=True, gc=False):
    """The places that one pace reaches, and no slower one."""

    pace: Pace
    points: int
    reach: Reach
    ends: tuple[Place, ...]

    def to(self, end: Place) -> Move:
        return Move(self.pace, self.points, self.reach, end)


class Ways(Struct, frozen=True, eq=False, gc=False):
    """All that is open to a group. It is hashed by identity."""

    gait: Gait
    rings: tuple[Ring, ...]
    crawls: Ring
    places: Mapping[Place, object]
    """If nothing is in its way, its keys are those that it could enter or pass through."""

    @property
    def moves(self) -> list[Move]:
        """But for crawls."""
        return [ring.to(end) for ring in self.rings for end in ring.ends]


def gait_of(g: Position, group: Group) -> Gait:
    profiles = g.setting.profiles
    return (
        profiles[group[0].id].gait if len(group) == 1 else max([profiles[it.id].gait for it in group], key=GAITS.index)
    )


def paces(charts: Charts, gait: Gait) -> dict[Pace, int]:
    """The movement points for each, the slower first. A crawl is not counted in points."""
    numbers = charts.numbers
    if gait == "tank":
        return {"assault": numbers["tank-assault"], "run": numbers["tank-run"]}
    if gait == "foot":
        return {"assault": numbers["assault"], "run": numbers["run"]}
    return {"assault": numbers["assault"]} if gait == "crew" else {}


def ways(g: Position, group: Group, only: Budget | None = None) -> Ways:
    """At each of its paces, or at `only` one.

    It keeps out of the enemy's places and full ones; and if it is broken, out of all that is nearer the enemy.
    """
    unit, ground, rubble = group[0], g.setting.ground, g.state.rubble
    here, case = front(g, unit.side), (ground, rubble and ground.breaches(rubble), gait_of(g, group), unit.at, only)
    free, closed = _ways(*case), here.theirs.held
    if rubble and (fallen := ground.fallen(rubble)):
        closed = closed.union(fallen)
    if full := here.ours.crowded(group):
        closed = closed.union(full)
    if unit.broken:
        closed |= _forward(g, unit, g.setting.charts.numbers["run"])
    in_the_way = free.places.keys() & closed
    return _ways(*case, *sorted(in_the_way)) if in_the_way else free


@lru_cache(maxsize=4096)
def _ways(
    ground: Ground, breaches: tuple[Label, ...], gait: Gait, start: Place, only: Budget | None, *closed: Place
) -> Ways:
    """A tank takes a safe way if it has one. Men without a heavy weapon cannot stop in an archway."""
    budgets = dict([only]) if only else paces(ground.charts, gait)
    goings: Sequence[Going] = () if not budgets else ("safe-tracks", "tracks") if gait == "tank" else ("foot",)
    passed = ground.archway_roads if gait == "foot" else ()
    rings, offered = [], {start, *passed}
    entered: dict[Place, object] = {}
    for going in goings:
        reach = ground.router(going, breaches).within(start, max(budgets.values()), closed)
        entered.update(() if closed else reach.before)
        for pace, points in budgets.items():
            if ends := [end for end, cost in reach.cost.items() if cost <= points and end not in offered]:
                offered.update(ends)
                rings.append(Ring(pace, points, reach, tuple(ends)))
    near = () if gait == "tank" else ground.creeps(breaches)[start]
    near = tuple([end for end in near if end not in closed and end not in passed])
    if gait == "gun":
        near = tuple([end for end in near if end not in ground.swamp and not ground.sites[end].storey])
    return Ways(gait, tuple(rings), crawling(start, near), {} if closed else entered | dict.fromkeys(near))


def crawling(start: Place, ends: tuple[Place, ...]) -> Ring:
    return Ring("crawl", 0, Reach(dict.fromkeys(ends, 0), dict.fromkeys(ends, start)), ends)


def _forward(g: Position, unit: Unit, points: int) -> set[Place]:
    """The places nearby that are closer than a broken unit now is to its nearest enemy."""
    ground, enemy = g.setting.ground, held(g, ENEMY[unit.side])
    nearest = min(ground.ruler.ranges(unit.at, enemy), default=0)
    about = {*ground.router("foot", g.state.rubble).within(unit.at, points).cost, *ground.beside(unit.at)}
    close = ground.ruler.inside(unit.at, nearest + points - 1, enemy)
    return {place for each in close for place in ground.ruler.inside(each, nearest - 1, about)}


def heading(g: Position, facing: int, start: Place, end: Place) -> int:
    """Which way a tank or gun faces after a step."""
    hex = g.setting.ground.hex
    return facing if hex[start] == hex[end] else g.board.sides_toward(hex[start], hex[end])[0]


def tests_on(g: Position, tank: Unit, path: tuple[Place, ...]) -> int:
    """How many times a tank must test on a path: for the places that it enters, and for its turns by the swamp."""
    ground, facing, count = g.setting.ground, tank.facing or 0, 0
    for start, end in pairwise(path):
        turned = heading(g, facing, start, end)
        count += (turned != facing and ground.hex[start] in ground.soft_shore) + (end in ground.risky)
        facing = turned
    return count
