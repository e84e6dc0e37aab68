"""Where a group could go, and by which way."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from hexside.games.against_all_odds.ground import Going, Place
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, Pace, Position, Unit
from hexside.games.against_all_odds.units import crowded, held, hex_of, kit
from hexside.kit import Reach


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


def allowance(g: Position, group: Group, pace: Pace) -> int:
    """0 for a pace that the group cannot keep, and for a crawl, which is not counted in points."""
    kits = [kit(g, unit) for unit in group]
    if pace == "crawl" or any(it.counter.kind == "gun" or (it.heavy and pace == "run") for it in kits):
        return 0
    return g.setting.charts.numbers[f"tank-{pace}" if kits[0].tank else pace]


def step_cost(g: Position, unit: Unit, start: Place, end: Place) -> int:
    costs = g.setting.ground.router("tracks" if kit(g, unit).tank else "foot", g.state.rubble).costs
    return int(next((cost for place, cost in costs[start] if place == end), 0))


def barred(g: Position, group: Group) -> set[Place]:
    return held(g, ENEMY[group[0].side]).union(crowded(g, group), g.setting.ground.fallen(g.state.rubble))


def moves(g: Position, group: Group, budgets: dict[Pace, int]) -> Iterator[Move]:
    """To each place in reach, at the first of these paces that gets there. A tank takes a safe way if it has one."""
    ground, unit = g.setting.ground, group[0]
    tank, closed = kit(g, unit).tank, barred(g, group)
    if unit.broken:
        closed |= _forward(g, unit, max(budgets.values()))
    skip = {unit.at}
    if not (tank or any(kit(g, it).heavy for it in group)):
        skip.update(f"{hex} road" for hex in ground.archways)
    goings: tuple[Going, ...] = ("safe-tracks", "tracks") if tank else ("foot",)
    for going in goings:
        reach = ground.router(going, g.state.rubble).within(unit.at, max(budgets.values()), closed)
        for pace, points in budgets.items():
            ends = [end for end, cost in reach.cost.items() if cost <= points and end not in skip]
            skip.update(ends)
            yield from [Move(pace, end, reach) for end in ends]


def crawls(g: Position, group: Group) -> Iterator[Move]:
    ground, unit = g.setting.ground, group[0]
    if kit(g, unit).tank:
        return
    closed = barred(g, group) | (_forward(g, unit, 1) if unit.broken else set())
    gun = any(kit(g, it).counter.kind == "gun" for it in group)
    for end in ground.creeps(unit.at, g.state.rubble):
        if end not in closed and not (gun and (end in ground.swamp or ground.sites[end].storey)):
            yield Move("crawl", end, one_step(unit.at, end))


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
