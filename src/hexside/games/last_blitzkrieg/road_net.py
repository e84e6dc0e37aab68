"""The roads by number. A column searches most of the map's, which is several times quicker so than by label."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from math import inf

from hexside.games.last_blitzkrieg.land import Closed, Land
from hexside.kit import Label

_MARGIN = 15
"""How far behind the last of its starts a way is measured."""


class RoadNet:
    def __init__(self, land: Land) -> None:
        links = land.links(frozenset(), True, True)
        self._land, self._hexes = land, [hex for hex in land.board.hexes if hex in land.hexes and links[hex]]
        self._numbers = {hex: number for number, hex in enumerate(self._hexes)}
        self._by_road: list[tuple[int, ...]] = [()] * len(self._hexes)
        self._by_track, self._by_either = self._by_road.copy(), self._by_road.copy()
        self._link(self._hexes, frozenset())

    def without(self, closed: Closed) -> "RoadNet":
        net = copy(self)
        net._by_road, net._by_track, net._by_either = self._by_road[:], self._by_track[:], self._by_either[:]
        net._link([hex for hex, _ in closed if hex in self._numbers], closed)
        return net

    def _link(self, hexes: Iterable[Label], closed: Closed) -> None:
        roads, numbers = self._land.roads(closed), self._numbers
        for hex in hexes:
            here, ways = numbers[hex], {numbers[to]: track for to, track in roads[hex].items()}
            self._by_either[here] = tuple(ways)
            self._by_road[here] = tuple([to for to in ways if not ways[to]])
            self._by_track[here] = tuple([to for to in ways if ways[to]])

    def within(self, start: Label, steps: int) -> list[Label]:
        """By roads and tracks, the nearer first."""
        if start not in self._numbers:
            return [start]
        links, seen, found, done = self._by_either, [False] * len(self._hexes), [self._numbers[start]], 0
        seen[found[0]] = True
        for _ in range(steps):
            ring, done = found[done:], len(found)
            for here in ring:
                for there in links[here]:
                    if not seen[there]:
                        seen[there] = True
                        found.append(there)
        return list(map(self._hexes.__getitem__, found))

    def way_left(self, goal: Label, starts: Iterable[Label]) -> Callable[[Label], float]:
        """From each road hex to the goal, as far back as the starts; else infinite. A track counts double."""
        numbers, about = self._numbers, self._land.about
        if goal not in numbers:
            return lambda hex: 0 if hex == goal else inf
        left = [inf] * (len(numbers) + 1)
        nearest = (next(filter(self._is_served, (start, *about[start])), None) for start in starts)
        self._fill(left, numbers[goal], [numbers[hex] for hex in nearest if hex])
        return lambda hex: left[numbers.get(hex, -1)]

    def _is_served(self, hex: Label) -> bool:
        return hex in self._numbers and bool(self._by_either[self._numbers[hex]])

    def _fill(self, left: list[float], goal: int, starts: list[int]) -> None:
        """Outward, a length at a time: `soon` are reached at the next, and `later` at the one after."""
        by_road, by_track = self._by_road, self._by_track
        now, soon, length, unreached = [goal], list[int](), 0, inf
        while (now or soon) and length <= max(map(left.__getitem__, starts), default=inf) + _MARGIN:
            later: list[int] = []
            for here in now:
                if left[here] is unreached:
                    left[here] = length
                    soon += by_road[here]
                    later += by_track[here]
            now, soon, length = soon, later, length + 1


@lru_cache(8)
def road_net(land: Land, closed: Closed) -> RoadNet:
    return road_net(land, frozenset()).without(closed) if closed else RoadNet(land)
