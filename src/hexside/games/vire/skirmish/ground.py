"""One table's terrain: what can be seen, what it costs to cross, and its features. Each is worked out once."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache, partial

from hexside.games.vire.skirmish.charts import LONG, MEDIUM, SkirmishCharts
from hexside.kit import (
    DIRECTIONS,
    Board,
    Grid,
    Label,
    Memo,
    Point,
    Ruler,
    Sightlines,
    SightRule,
    costs_on,
    key_of,
    reach,
    trace,
)

BLUE_LINE, RED_LINE, LAST_ROW = 2, 5, 12
"""The Americans deploy in the rows up to the blue line, and the Germans from the red line on."""
LAST_COLUMN = 20
TABLE = Grid((1, LAST_COLUMN), (1, LAST_ROW), "digits", "odd")
NORTH, SOUTH = 0, 3
NORTHWARD = frozenset((5, 0, 1))
BUILDINGS = ("wooden-building", "stone-building", "church")

# An embankment is 2 high: above the bocage, and below the trees and roofs.
_TALL = dict.fromkeys(("woods", *BUILDINGS), 3)
_ON_FOOT = SightRule(obstacles=_TALL, hexsides={"bocage": 1}, blind=lambda obstacle, eye, range_: 0)
_OVER_BOCAGE = SightRule(obstacles=_TALL)

_FEWEST_HIDDEN = 24
"""On a pack's table with less dead ground than this, the garrison could not be placed, so it may deploy in sight."""

Paths = dict[Label, tuple[Label, ...]]


class Ground:
    def __init__(self, board: Board, charts: SkirmishCharts) -> None:
        self.board, self.charts = board, charts
        self.lines, self._high_lines = Sightlines(board, _ON_FOOT), Sightlines(board, _OVER_BOCAGE)
        hexes = [board.hex(label) for label in board.hexes]
        self.point = {hex.label: hex.point for hex in hexes}
        self._keys = {hex.label: key_of(hex.point, hex.point) for hex in hexes}
        self._labels = {key: label for label, key in self._keys.items()}
        self.row = {hex.label: hex.y // 2 for hex in hexes}
        self.column = {hex.label: hex.x for hex in hexes}
        self.terrain = {hex.label: charts.terrain[hex.terrain] for hex in hexes}
        self.buildings = {hex.label: hex.terrain for hex in hexes if hex.terrain in BUILDINGS}
        self.embankment = frozenset(hex.label for hex in hexes if hex.height)
        self.hedges = {label: self._hedges(label) for label in board.hexes}
        """The directions in which each hex has bocage."""
        self._costs = {wheels: costs_on(board, partial(self.cost, wheels=wheels)) for wheels in (False, True)}
        self.range = Ruler(self.point).distance
        self.unseen_features = lru_cache(maxsize=4096)(self._unseen_features)
        self.within_blindness = lru_cache(maxsize=1024)(self._within_blindness)
        self.around: Memo[Label, frozenset[Label]] = Memo(lambda hex: frozenset(board.neighbours(hex)))
        self.shelter = Memo(self._shelter)
        self.field_of_fire = Memo(self._field_of_fire)
        self._views: Memo[tuple[Label, bool, bool], frozenset[Label]] = Memo(lambda key: self._look(*key))
        self._paths: Memo[tuple[Label, int, bool, frozenset[Label]], Paths] = Memo(lambda key: self._search(*key))

    def view(self, hex: Label, afv: bool = False, dim: bool = False) -> frozenset[Label]:
        """The hexes in sight. With an AFV at either end, bocage hides nothing out to medium range."""
        return self._views[hex, afv, dim]

    def _look(self, hex: Label, afv: bool, dim: bool) -> frozenset[Label]:
        found = self.lines.visible(hex)
        if afv:
            near = (other for other in self.point if other not in found and self.range(hex, other) <= MEDIUM)
            found |= {other for other in near if self.over_bocage(hex, other)}
        return frozenset(other for other in found if self.range(hex, other) <= LONG) if dim else found

    def over_bocage(self, hex: Label, other: Label) -> bool:
        """Whether it would be in sight but for the bocage. A building there shows its roof."""
        return self._high_lines.clear(*sorted((hex, other)))

    def _unseen_features(self, hex: Label, seen: frozenset[Label], at: Label) -> int:
        """The features on the line to a hex of which no part of the line is seen, and that hex's own."""
        line, feature = self.line(hex, at), self._feature_numbers.__getitem__
        hidden = set(map(feature, line)).difference(map(feature, seen.intersection(line)))
        return len(hidden) + (feature(at) not in hidden)

    def _within_blindness(self, hex: Label, seen: frozenset[Label], most: int) -> frozenset[Label]:
        """The hexes for which the unseen features cost an observer no more than this."""
        cost, hexes = self.charts.modifiers["unseen"].value, self.board.hexes
        return frozenset(
            at for at in hexes if (0 if at in seen else cost * self._unseen_features(hex, seen, at)) <= most
        )

    def _shelter(self, hex: Label) -> int:
        """What a hex with no works offers against an enemy to the north, from 0 to 3."""
        hedged = len(self.hedges[hex] & NORTHWARD) + (NORTH in self.hedges[hex])
        return max(min(hedged, 3), -self.terrain[hex].cover)

    def _field_of_fire(self, hex: Label) -> int:
        """How many hexes it sees to the north."""
        return sum(self.row[seen] < self.row[hex] for seen in self.view(hex))

    def sides_toward(self, hex: Label, other: Label) -> tuple[int, ...]:
        """The side of a hex through which the line to another leaves it: two, if it passes through a corner."""
        return _sides(self._offset(hex, other))

    def hedge_toward(self, hex: Label, other: Label) -> bool:
        return not self.hedges[hex].isdisjoint(self.sides_toward(hex, other))

    def in_arc(self, hex: Label, facing: int, other: Label) -> bool:
        """Within the 120 degrees about a facing."""
        (x, y), (ahead_x, ahead_y) = self._offset(hex, other), DIRECTIONS[facing]
        along = 3 * x * ahead_x + y * ahead_y
        return along > 0 and along * along >= 3 * x * x + y * y

    def line(self, a: Label, b: Label) -> list[Label]:
        """The hexes that a line passes through, both ends included."""
        start = self._keys[a]
        return [a, *filter(None, map(self._labels.get, map(start.__add__, _centres(self._offset(a, b)))))]

    def cost(self, a: Label, b: Label, wheels: bool = False) -> int | None:
        terrain, side = self.charts.terrain, self.board.side(a, b)
        if wheels and not self.terrain[b].tanks:
            return None
        crossed = [terrain[word] for word in ("bocage", "stream") if word in side and "bridge" not in side]
        if b in self.embankment and a not in self.embankment:
            crossed.append(terrain["embankment"])
        return self.terrain[b].cost + sum(each.cost for each in crossed)

    def paths(self, start: Label, allowance: int, wheels: bool, german: bool, barred: Collection[Label]) -> Paths:
        """The cheapest way to each hex in reach. One hex is always in reach, whatever it costs."""
        closed = self.american_rows if german else frozenset()
        found = self._paths[start, allowance, wheels, closed]
        return found if found.keys().isdisjoint(barred) else self._search(start, allowance, wheels, {*closed, *barred})

    @cached_property
    def features(self) -> dict[Label, tuple[Label, ...]]:
        """For each hex, the field, wood, building or stretch of lane that it is part of."""
        ways = {hex for line in self.board.lines for hex in line.hexes}

        def sort(hex: Label) -> object:
            if hex in ways:
                return hex in self.embankment, (self.column[hex] - 1) // 5, (self.row[hex] - 1) // 4
            return hex if hex in self.buildings else self.terrain[hex]

        found: dict[Label, tuple[Label, ...]] = {}
        for first in self.board.hexes:
            if first not in found:
                patch = [first]
                for hex in patch:
                    for near in self.board.neighbours(hex):
                        parted = self.board.side(hex, near) & {"bocage", "stream"}
                        if near not in patch and sort(near) == sort(hex) and not parted:
                            patch.append(near)
                found |= dict.fromkeys(patch, tuple(sorted(patch)))
        return found

    @cached_property
    def _feature_numbers(self) -> dict[Label, int]:
        numbers = {feature: number for number, feature in enumerate(self.features.values())}
        return {hex: numbers[feature] for hex, feature in self.features.items()}

    @cached_property
    def northern_hedges(self) -> frozenset[Label]:
        """The hexes in which foxholes could face north."""
        return frozenset(hex for hex, ways in self.hedges.items() if ways & NORTHWARD and hex not in self.buildings)

    @cached_property
    def american_rows(self) -> frozenset[Label]:
        return frozenset(hex for hex, row in self.row.items() if row <= BLUE_LINE)

    @cached_property
    def american_zone(self) -> tuple[Label, ...]:
        """An embankment is left out: from it, the whole table would be in sight."""
        return tuple(sorted(self.american_rows - self.embankment))

    @cached_property
    def german_zone(self) -> tuple[Label, ...]:
        seen = frozenset().union(*map(self.view, self.american_zone))
        behind = tuple(hex for hex, row in self.row.items() if row >= RED_LINE)
        hidden = tuple(hex for hex in behind if hex not in seen)
        return hidden if len(hidden) >= _FEWEST_HIDDEN else behind

    def _search(self, start: Label, allowance: int, wheels: bool, barred: Collection[Label]) -> Paths:
        found = reach(self._costs[wheels], [start], allowance, barred)
        paths: Paths = {near: (start, near) for near, _ in self._costs[wheels][start] if near not in barred}
        return dict(sorted((paths | {hex: found.path(hex) for hex in found.before}).items()))

    def _hedges(self, hex: Label) -> frozenset[int]:
        nears = (self.board.toward(hex, direction) for direction in range(6))
        return frozenset(way for way, near in enumerate(nears) if near and "bocage" in self.board.side(hex, near))

    def _offset(self, a: Label, b: Label) -> Point:
        (x, y), (far_x, far_y) = self.point[a], self.point[b]
        return far_x - x, far_y - y


@cache
def _centres(offset: Point) -> tuple[int, ...]:
    return tuple(key_of(ways[0][-1], ways[0][-1]) for ways in trace(offset))


@cache
def _sides(offset: Point) -> tuple[int, ...]:
    return tuple(DIRECTIONS.index(way[1]) for way in trace(offset)[0]) if offset != (0, 0) else ()
