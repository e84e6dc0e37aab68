"""What a map means for sight and movement. Each answer is worked out once, and shared by every game on the map."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from hexside.games.last_hundred_yards.charts import Terrain
from hexside.kit import Board, Label, Ruler, Sightlines, SightRule, costs_on, trace

Path = tuple[Label, ...]
"""From a unit's hex to where it is going, both included."""

ROADS = frozenset({"road", "track"})
ROAD_BONUS = 1
_WITHIN_MARSH = 3


class Route(Struct, frozen=True, gc=False):
    path: Path
    through: Path
    """The hexes between its ends."""
    cost: float
    bonus: bool
    """It needs the road bonus."""


class Ground:
    def __init__(self, board: Board, chart: Mapping[str, Terrain]) -> None:
        self.board, self._chart = board, chart
        self.terrain = {label: chart[board.hex(label).terrain] for label in board.hexes}
        self.height = {label: board.hex(label).height for label in board.hexes}
        self.lines = Sightlines(
            board,
            SightRule(
                obstacles={word: 1 for word, terrain in chart.items() if terrain.sight == "blocks"},
                hindrances={word: 1 for word, terrain in chart.items() if terrain.sight == "hinders"},
            ),
        )
        self.visible = cache(self.lines.visible)
        self.costs = costs_on(board, self._cost)
        self.distance = Ruler({label: board.hex(label).point for label in board.hexes}).distance
        self.ranges = cache(self._ranges)
        self.within = cache(self._within)
        self.routes = cache(self._routes)
        self.barrier = cache(self._barrier)
        self.line_of_fire = cache(self._line_of_fire)
        self.hindrances = cache(self.lines.hindering)
        self.cover = cache(self._cover)

    def _ranges(self, start: Label) -> dict[Label, int]:
        return {label: self.distance(start, label) for label in self.board.hexes}

    def _within(self, centre: Label, radius: int) -> frozenset[Label]:
        return frozenset(self.board.within(centre, radius))

    def _barrier(self, a: Label, b: Label) -> Terrain | None:
        """The wall, hedge or stream between two neighbours."""
        return next((self._chart[word] for word in sorted(self.board.side(a, b)) if word in self._chart), None)

    def _line_of_fire(self, start: Label, end: Label) -> tuple[frozenset[Label], tuple[Terrain, ...]]:
        """The hexes that a shot passes through, and what lies on the hexsides by which it may reach its target."""
        (x, y), (far_x, far_y) = self.board.hex(start).point, self.board.hex(end).point
        stretches = trace((far_x - x, far_y - y))
        through = (self.board.at((x + ways[0][-1][0], y + ways[0][-1][1])) for ways in stretches[:-1])
        before = (self.board.at((x + way[-2][0], y + way[-2][1])) for way in stretches[-1])
        barriers = (self.barrier(label, end) for label in before if label)
        return frozenset(filter(None, through)), tuple(filter(None, barriers))

    def shelter(self, hex: Label, dug_in: bool) -> list[Terrain]:
        """What protects a unit in this hex, from whichever direction."""
        return [self.terrain[hex], self._chart["position"]] if dug_in else [self.terrain[hex]]

    def _cover(self, origin: Label, hex: Label, dug_in: bool) -> Terrain:
        """The one best benefit against small arms."""
        found = [*self.shelter(hex, dug_in), *self.line_of_fire(origin, hex)[1]]
        if self.height[hex] > self.height[origin]:
            found.append(self._chart["hill"])
        return min(found, key=lambda terrain: terrain.fire)

    def _cost(self, start: Label, end: Label) -> float:
        climb = self._chart["hill"].cost * (self.height[end] > self.height[start])
        if self.board.side(start, end) & ROADS:
            return self._chart["open"].cost + climb
        if self.terrain[start] is self.terrain[end] is self._chart["marsh"]:
            return _WITHIN_MARSH
        barrier = self._barrier(start, end)
        return self.terrain[end].cost + climb + (barrier.cost if barrier else 0)

    def _routes(self, start: Label, points: int, hexes: int) -> dict[Label, tuple[Route, ...]]:
        """Every way to go for so many movement points, or so many hexes if that is farther, the cheapest first."""
        found: dict[Label, list[Route]] = defaultdict(list)

        def extend(path: Path, cost: float, by_road: bool) -> None:
            for there, price in self.costs[path[-1]]:
                road = by_road and bool(self.board.side(path[-1], there) & ROADS)
                plain = cost + price <= points or len(path) <= hexes
                if there not in path and (plain or (road and cost + price <= points + ROAD_BONUS)):
                    found[there].append(Route((*path, there), path[1:], cost + price, bonus=not plain))
                    extend((*path, there), cost + price, road)

        extend((start,), 0, by_road=points > 0)
        return {
            end: tuple(sorted(found[end], key=lambda route: (route.cost, len(route.path))))
            for end in self.board.hexes
            if end in found
        }
