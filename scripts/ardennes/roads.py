"""Roads and railways: from place to place by the easiest ground, sharing what is already built."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby, pairwise

from hexside.board.board import Hexside, Line
from hexside.board.grid import Label
from hexside.board.paths import reach
from scripts.ardennes.places import Gazetteer, sections
from scripts.ardennes.rivers import River
from scripts.ardennes.survey import BLANK, CENTRES, distance_to_line

_CORRIDOR = 3.2
"""Hexes that a road may stray from the straight line between two of its places."""

# What a step costs, in hexes of new road on the flat.
_SHARED, _STRAYING, _PER_METRE, _TRIANGLE, _STREAM, _RIVER = 0.75, 0.35, 0.004, 2.5, 0.6, 3.0


class Network:
    """The lines laid so far. A hexside belongs to the best road that crosses it."""

    def __init__(self, rivers: Iterable[River], bridges: Iterable[Hexside], metres: Mapping[Label, float]) -> None:
        self.lines: list[Line] = []
        self.roads: dict[Label, set[Label]] = defaultdict(set)
        self._rails: dict[Label, set[Label]] = defaultdict(set)
        self._metres = metres
        self._tolls: dict[frozenset[Label], float | None] = {}
        for river in rivers:
            for index, step in enumerate(river.steps):
                allowed = not river.crossings or step.left in river.crossings or step.right in river.crossings
                self._tolls[frozenset(step.hexside)] = _STREAM if index < river.stream else _RIVER if allowed else None
        self._tolls |= {frozenset(hexside): 0 for hexside in bridges}

    def lay(self, feature: str, name: str, stops: list[Label]) -> None:
        built = self._rails if feature == "railway" else self.roads
        steps = []
        for start, end in pairwise(stops):
            for a, b in pairwise(self._leg(start, end, built)):
                steps.append((b not in built[a], a, b))
                built[a].add(b)
                built[b].add(a)
        for new, group in groupby(steps, key=lambda step: step[0]):
            run = list(group)
            if new:
                self.lines.append(Line(feature, (run[0][1], *(b for _, _, b in run)), name))

    def follow(self, stops: list[Label]) -> list[Label]:
        """The shortest way by road through the stops."""
        costs = {a: [(b, 1.0) for b in sorted(self.roads[a])] for a in BLANK.hexes}
        way = stops[:1]
        for start, end in pairwise(stops):
            for label in reach(costs, [start]).path(end)[1:]:
                way = [*way[: way.index(label)], label] if label in way else [*way, label]
        return way

    def _leg(self, start: Label, end: Label, built: dict[Label, set[Label]]) -> tuple[Label, ...]:
        """Two stops that face each other across water are joined by a bridge of their own."""
        if self._tolls.get(frozenset((start, end))) is not None and built is self.roads:
            return start, end
        stray = cache(lambda label: distance_to_line(CENTRES[label], [CENTRES[start], CENTRES[end]]))
        near = [label for label in BLANK.within(start, BLANK.distance(start, end) + 3) if stray(label) <= _CORRIDOR]
        costs = {
            a: [
                (b, price + _STRAYING * stray(b))
                for b in BLANK.neighbours(a)
                if stray(b) <= _CORRIDOR and (price := self._price(a, b, built)) is not None
            ]
            for a in near
        }
        found = reach(defaultdict(list, costs), [start])
        if end not in found.cost:
            raise ValueError(f"a river with no crossing nearby lies between {start} and {end}")
        return found.path(end)

    def _price(self, a: Label, b: Label, built: dict[Label, set[Label]]) -> float | None:
        if b in built[a]:
            return _SHARED
        toll = 0 if b in self.roads[a] else self._tolls.get(frozenset((a, b)), 0)
        # A railway crosses a river only where a road does, so that it opens no way round a blown bridge.
        if toll is None or (toll == _RIVER and built is self._rails):
            return None
        climb = _PER_METRE * abs(self._metres[a] - self._metres[b])
        return 1 + toll + climb + _TRIANGLE * bool(built[a] & built[b])


def lay_roads(network: Network, gazetteer: Gazetteer) -> None:
    for feature, line in sections("roads.txt"):
        name, _, stops = line.rpartition(":")
        try:
            network.lay(feature, name, gazetteer.hexes(stops))
        except ValueError as error:
            raise ValueError(f"the {feature} {line[:40]}…: {error}") from error
