"""The roads by which a formation could advance, and how far any hex is from where it is going."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import inf

from hexside.games.last_blitzkrieg.forces import army, enemy_army
from hexside.games.last_blitzkrieg.land import Closed, Land, Strides
from hexside.games.last_blitzkrieg.opponent.stakes import strength
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.kit import Costs, Label, Memo, Reach, Slope, flood, reach

TRACK = 2.1
"""A hex of track, in hexes of road: it is slower, and a poor MSR."""
ROADBLOCK, PER_BATTALION, ZONE_TOLL = 1.5, 2.5, 0.7
"""The detours, in hexes, that are worth making to avoid any enemy stack, each battalion in it, and its zone."""
IN_HAND = -0.5
"""A road on which the formation already stands, or which it has been following, is the easier for it."""
OFF_THE_AXIS = 1.6
"""What a movement point spent away from the formation's own road counts for."""
FAR = 7
"""An enemy at this distance or more is out of mind."""


def blown_bridges(g: Situation) -> Closed:
    """One that the engineers have yet to open is worth waiting at, and so is not among them."""
    spans = (id.partition("/") for id, bridge in g.state.bridges.items() if bridge.status == "blown")
    return frozenset(side for a, _, b in spans for side in ((a, b), (b, a)))


def survey(g: Situation, command: Command, followed: Iterable[Label] = (), wariness: float = 1) -> Reach:
    """From its HQ, allowing for the enemy who would have to be cleared from the way."""
    assert command.hq
    enemy, land = enemy_army(g, command.side), g.setting.land
    tolls = dict.fromkeys(enemy.zoc, wariness * ZONE_TOLL)
    tolls |= {hex: wariness * ROADBLOCK for hex, holder in g.state.holders.items() if holder != command.side}
    for hex, stack in enemy.stacks.items():
        tolls[hex] = tolls.get(hex, 0) + wariness * (ROADBLOCK + PER_BATTALION * sum(map(strength, stack)))
    manned = {near for unit in army(g, command.side).members(command.id) if unit.hex for near in land.near[unit.hex]}
    for hex in manned.union(followed):
        tolls[hex] = 0.6 * tolls.get(hex, 0) + IN_HAND * (1 if hex in manned else 0.4)
    starts = [command.hq] if land.on_road[command.hq] else land.within(command.hq, 2)
    return roads_from(g, starts, tolls, inf)


def roads_from(g: Situation, starts: Iterable[Label], tolls: Mapping[Label, float], limit: float) -> Reach:
    """The effort of reaching each hex by road, in hexes."""
    free = _efforts(g.setting.land, blown_bridges(g))
    beside = {here for hex in tolls for here, _ in free[hex]}
    tolled = {here: [(there, price + tolls.get(there, 0)) for there, price in free[here]] for here in beside}
    return reach(free | tolled, starts, limit)


@lru_cache(4)
def _efforts(land: Land, blown: Closed) -> dict[Label, list[tuple[Label, float]]]:
    roads = land.roads(blown)
    return {here: [(to, TRACK if is_track else 1) for to, is_track in roads[here].items()] for here in land.hexes}


def slope_to(strides: Strides, axis: tuple[Label, ...]) -> Slope:
    """The movement points from any hex to the end of an axis."""
    along = {hex: 0.5 * (len(axis) - count) for count, hex in enumerate(axis, 1)}
    return Slope(_off_the_axis(strides), along, 0.5 * len(axis) + 25)


@lru_cache(8)
def _off_the_axis(strides: Strides) -> Costs:
    return Memo(lambda here: [(to, OFF_THE_AXIS * (min(price, 4) + stops)) for to, price, stops in strides[here]])


@lru_cache(8)
def nearness(land: Land, held: frozenset[Label]) -> dict[Label, int]:
    """How far each hex is from the nearest of these. Hexes that are `FAR` from them all are left out."""
    found: dict[Label, int] = {}
    for hex, before in flood(land.near, held, FAR - 1).items():
        found[hex] = found[before] + 1 if before else 0
    return found
