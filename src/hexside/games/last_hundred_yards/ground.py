"""What a map means for sight, fire and movement. Each answer is worked out once, for every game on the map."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter

from msgspec import Struct

from hexside.games.last_hundred_yards.charts import Terrain
from hexside.games.last_hundred_yards.routes import ROADS, Routes
from hexside.kit import Board, Label, Memo, Ruler, Sightlines, SightRule, costs_on, trace

_WITHIN_MARSH = 3


class Line(Struct, frozen=True, gc=False):
    """Of fire, between two hexes in sight of each other."""

    range: int
    hindering: tuple[Label, ...]
    cover: tuple[Terrain, Terrain]
    """The target's one best benefit: without an improved position, then with one."""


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
        self.neighbours = Memo(board.neighbours)
        self._ruler = Ruler({label: board.hex(label).point for label in board.hexes})
        self.ranges = Memo(self._ranges)
        self.visible = Memo(self.lines.visible)
        self.visible_within = cache(self._visible_within)
        self.barriers = Memo(self._barriers)
        self.line_of_fire = cache(self._line_of_fire)
        self._cover = cache(self._best_cover)
        self.crossed = cache(self._crossed)
        self.routes = Routes(board, costs_on(board, self._cost))
        self.within = self.routes.within

    def _ranges(self, start: Label) -> dict[Label, int]:
        return dict(zip(self.board.hexes, self._ruler.ranges(start, self.board.hexes), strict=True))

    def _visible_within(self, centre: Label, radius: int) -> frozenset[Label]:
        return self.visible[centre] & self.within(centre, radius)

    def _barriers(self, hex: Label) -> dict[Label, Terrain]:
        """The wall, hedge or stream between a hex and each neighbour that has one."""
        words = {near: self.board.side(near, hex) & self._chart.keys() for near in self.neighbours[hex]}
        return {near: self._chart[min(found)] for near, found in words.items() if found}

    def _crossed(self, start: Label, end: Label) -> frozenset[Label]:
        """The hexes that a shot passes through."""
        return frozenset(self.board.through(start, end))

    def _shields(self, start: Label, end: Label) -> list[Terrain]:
        """What lies on the hexsides by which a shot may reach its target."""
        if not (barriers := self.barriers[end]):
            return []
        (x, y), (far_x, far_y) = self.board.hex(start).point, self.board.hex(end).point
        before = (self.board.at((x + way[-2][0], y + way[-2][1])) for way in trace((far_x - x, far_y - y))[-1])
        return [barriers[label] for label in before if label in barriers]

    def shelter(self, hex: Label, dug_in: bool) -> list[Terrain]:
        """What protects a unit in this hex, from whichever direction."""
        return [self.terrain[hex], self._chart["position"]] if dug_in else [self.terrain[hex]]

    def _line_of_fire(self, origin: Label, hex: Label) -> Line:
        cover = self._cover(self.terrain[hex], self.height[hex] > self.height[origin], *self._shields(origin, hex))
        return Line(self.ranges[origin][hex], self.lines.hindering(origin, hex), cover)

    def _best_cover(self, terrain: Terrain, uphill: bool, *shields: Terrain) -> tuple[Terrain, Terrain]:
        others, harm = (*shields, self._chart["hill"]) if uphill else shields, attrgetter("fire")
        return min([terrain, *others], key=harm), min([terrain, self._chart["position"], *others], key=harm)

    def _cost(self, start: Label, end: Label) -> float:
        climb = self._chart["hill"].cost * (self.height[end] > self.height[start])
        if self.board.side(start, end) & ROADS:
            return self._chart["open"].cost + climb
        if self.terrain[start] is self.terrain[end] is self._chart["marsh"]:
            return _WITHIN_MARSH
        barrier = self.barriers[end].get(start)
        return self.terrain[end].cost + climb + (barrier.cost if barrier else 0)
