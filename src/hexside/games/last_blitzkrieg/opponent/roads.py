"""The roads by which a formation could advance, and how far any hex is from where it is going."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import army, enemy_army
from hexside.games.last_blitzkrieg.land import Closed, Land, Strides
from hexside.games.last_blitzkrieg.opponent.stakes import strength
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.games.last_blitzkrieg.series.supply import Tree, trace_back
from hexside.kit import Label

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


class Roadmap(Struct, frozen=True):
    """From one hex: the effort of reaching each other by road, in hexes, and the way."""

    effort: dict[Label, float]
    tree: Tree

    def way_to(self, hex: Label) -> tuple[Label, ...]:
        return trace_back(self.tree, hex) if hex in self.tree else (hex,)


def blown_bridges(g: Situation) -> Closed:
    """One that the engineers have yet to open is worth waiting at, and so is not among them."""
    spans = (id.partition("/") for id, bridge in g.state.bridges.items() if bridge.status == "blown")
    return frozenset(side for a, _, b in spans for side in ((a, b), (b, a)))


def survey(g: Situation, command: Command, followed: Iterable[Label] = (), wariness: float = 1) -> Roadmap:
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


def roads_from(g: Situation, starts: Iterable[Label], tolls: Mapping[Label, float], limit: float) -> Roadmap:
    roads, effort = g.setting.land.roads(blown_bridges(g)), dict.fromkeys(starts, 0.0)
    tree: Tree = dict.fromkeys(effort)
    frontier = sorted((0.0, hex) for hex in effort)
    while frontier:
        spent, here = heappop(frontier)
        for there, is_track in roads[here].items() if spent == effort[here] and spent < limit else ():
            cost = spent + (TRACK if is_track else 1) + tolls.get(there, 0)
            if cost < effort.get(there, inf):
                effort[there], tree[there] = cost, here
                heappush(frontier, (cost, there))
    return Roadmap(effort, tree)


class Slope:
    """The movement points from any hex to the end of an axis. It spreads only as far as it is asked about."""

    def __init__(self, strides: Strides, axis: tuple[Label, ...]) -> None:
        self._strides = strides
        self._frontier = [(0.5 * to_go, hex) for to_go, hex in enumerate(reversed(axis))]
        self._limit = 0.5 * len(axis) + 25
        self._known: dict[Label, float] = {}
        heapify(self._frontier)

    def __getitem__(self, hex: Label) -> float:
        known, frontier = self._known, self._frontier
        while hex not in known and frontier and frontier[0][0] < self._limit:
            spent, here = heappop(frontier)
            if here not in known:
                known[here] = spent
                for there, price, stops in self._strides[here]:
                    if there not in known:
                        heappush(frontier, (spent + OFF_THE_AXIS * (min(price, 4) + stops), there))
        return known.get(hex, self._limit)


@lru_cache(8)
def nearness(land: Land, held: frozenset[Label]) -> dict[Label, int]:
    """How far each hex is from the nearest of these. Hexes that are `FAR` from them all are left out."""
    found, ring = dict.fromkeys(held, 0), set(held)
    for distance in range(1, FAR):
        ring = set[Label]().union(*map(land.near.__getitem__, ring)).difference(found)
        found.update(dict.fromkeys(ring, distance))
    return found
