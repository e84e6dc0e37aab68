"""Lines of sight over a map, for any game's heights and blind hexes.

A line runs from centre to centre, and is judged from its higher end, so it is the same in both directions:

1. The two end hexes and their own hexsides never block.
2. Nothing counts whose top is at or below the lower eye. Bare ground is an obstacle like any other.
3. An obstacle blocks unless the higher eye is above its top.
4. An obstacle that is seen over still hides the blind hexes just behind it.
5. Where the line lies on a hexside or a corner, the clearer side counts, unless the game says otherwise.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from itertools import pairwise
from typing import Literal

from msgspec import Struct, field

from hexside.board.board import Board, Hex, Hexside
from hexside.board.grid import Label, Point, distance
from hexside.board.trace import touched, trace


class Sight(Struct, frozen=True):
    clear: bool
    reason: str
    range: int
    hexes: tuple[str, ...] = ()
    """The hexes that block."""
    sides: tuple[tuple[str, str], ...] = ()
    """The hexsides that block."""
    hindrances: tuple[str, ...] = ()
    """On a clear line, the hexes that hinder it."""


class Obstacle(Struct, frozen=True):
    word: str
    """The terrain or feature, or `high ground`."""
    height: int
    """Above the ground that it stands on: 0 for the ground itself."""
    top: int
    hex: Label | None = None
    side: Hexside | None = None

    def __str__(self) -> str:
        place = f"between {self.side[0]} and {self.side[1]}" if self.side else f"in {self.hex}"
        return f"the {self.word.replace('-', ' ')} {place}"


def one_blind_hex(obstacle: Obstacle, eye: int, range_: int) -> int:
    """Whatever stands on the ground hides one hex, and a slope hides none."""
    return 1 if obstacle.height else 0


class SightRule(Struct, frozen=True, kw_only=True):
    """A game's rule. Heights are in the map's own units, above the ground, and keyed by the map's words."""

    obstacles: Mapping[str, int]
    """For terrain and features in a hex."""
    hexsides: Mapping[str, int] = field(default_factory=dict)
    """A hexside stands on the lower of its two hexes."""
    hindrances: Mapping[str, int] = field(default_factory=dict)
    """These never block. They are reported wherever an obstacle of their height would."""
    storeys: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The upper floors of a kind of building."""
    blind: Callable[[Obstacle, int, int], int] = one_blind_hex
    """How many hexes an obstacle hides from an eye at this level and this range from it."""
    along: Literal["both", "either"] = "both"
    """On a hexside or a corner, which sides must be blocked for the line to be."""
    lowest: int | None = None
    """Ground below this level counts as this level."""
    openings: tuple[tuple[Label, Label, Label], ...] = ()
    """Archways: a line at ground level that runs through three such hexes in turn ignores the middle one."""
    halls: tuple[frozenset[Label], ...] = ()
    """Buildings of several hexes. Inside one, a storey sees another only in its own hex."""


class _Eye(Struct, frozen=True):
    hex: Hex
    storey: int
    level: int

    def __str__(self) -> str:
        return f"{self.hex.label}+{self.storey}" if self.storey else self.hex.label


class Sightlines:
    """Every line of sight on one map under one rule, worked out when first asked for and then remembered.

    A place is a hex, or a storey of one, as `AA15+20`.
    """

    def __init__(self, board: Board, rule: SightRule) -> None:
        self.board, self.rule = board, rule
        self.upstairs: dict[Label, tuple[int, ...]] = {}
        """The upper storeys of each hex that has any."""
        self._obstacles: dict[Point, tuple[Obstacle, ...]] = {}
        self._hindrances: dict[Point, tuple[Obstacle, ...]] = {}
        for hex in map(board.hex, board.hexes):
            self._furnish(hex, (hex.terrain, *hex.features))
        self._sides: dict[tuple[Point, Point], tuple[Obstacle, ...]] = {}
        for edge in board.edges:
            if height := rule.hexsides.get(edge.feature):
                for side in edge.sides:
                    a, b = map(board.hex, side)
                    found = (Obstacle(edge.feature, height, min(self._ground(a), self._ground(b)) + height, side=side),)
                    key = (a.point, b.point)
                    self._sides[key] = self._sides[key[::-1]] = self._sides.get(key, ()) + found
        self._openings = [tuple(board.hex(label).point for label in opening) for opening in rule.openings]
        self._halls = rule.halls
        self._eyes: dict[str, _Eye] = {}
        self._lines: dict[tuple[str, str], Sight] = {}
        self._visible: dict[str, frozenset[Label]] = {}

    def altered(self, terrain: Mapping[Label, str]) -> "Sightlines":
        """The same map with other terrain in some hexes, such as rubble, in place of all that stood there."""
        if not terrain:
            return self
        lines, hexes = copy(self), {self.board.hex(label): word for label, word in terrain.items()}
        lines._obstacles, lines._hindrances = dict(self._obstacles), dict(self._hindrances)
        lines.upstairs = {label: upper for label, upper in self.upstairs.items() if self.board.hex(label) not in hexes}
        lines._halls = tuple(hall - {hex.label for hex in hexes} for hall in self._halls)
        lines._eyes, lines._lines, lines._visible = {}, {}, {}
        for hex, word in hexes.items():
            lines._furnish(hex, (word,))
        return lines

    def clear(self, start: str, end: str) -> bool:
        """As `between(start, end).clear`, but quicker, and not remembered."""
        return self._clear(self._eye(start), self._eye(end))

    def between(self, start: str, end: str) -> Sight:
        """The line, with its reason. Raises ValueError for a place that the map does not have."""
        found = self._lines.get((start, end))
        if found is None:
            a, b = self._eye(start), self._eye(end)
            found = self._lines[str(a), str(b)] = self._explain(a, b)
        return found

    def visible(self, start: str) -> frozenset[Label]:
        """The hexes whose ground can be seen from a place, its own included."""
        found = self._visible.get(start)
        if found is None:
            eye = self._eye(start)
            found = self._visible[str(eye)] = frozenset(label for label in self.board.hexes if self._sees(eye, label))
        return found

    def storeys(self, label: str) -> tuple[int, ...]:
        return (0, *self.upstairs.get(self.board.hex(label).label, ()))

    def _sees(self, eye: _Eye, label: Label) -> bool:
        if not eye.storey and (back := self._visible.get(label)) is not None:
            return eye.hex.label in back
        hex = self.board.hex(label)
        return self._clear(eye, _Eye(hex, 0, self._ground(hex)))

    def _clear(self, a: _Eye, b: _Eye) -> bool:
        return not self._floor_between(a, b) and not any(self._in_the_way(a, b, self._obstacles, self._sides))

    def _floor_between(self, a: _Eye, b: _Eye) -> bool:
        if a.storey == b.storey or a.hex is b.hex:
            return False
        return any(a.hex.label in hall and b.hex.label in hall for hall in self._halls)

    def _explain(self, a: _Eye, b: _Eye) -> Sight:
        range_ = distance(a.hex.point, b.hex.point)
        if self._floor_between(a, b):
            return Sight(False, "Inside one building, a storey sees another only in its own hex.", range_)
        blocks = [obstacle for found in self._in_the_way(a, b, self._obstacles, self._sides) for obstacle in found]
        if not blocks:
            hindering = [found[0] for found in self._in_the_way(a, b, self._hindrances, {})]
            through = f", through {_listed(hindering)}" if hindering else ""
            return Sight(True, f"Clear at range {range_}{through}.", range_, hindrances=_hexes(hindering))
        high, low = (a, b) if a.level >= b.level else (b, a)
        if tall := [obstacle for obstacle in blocks if obstacle.top >= high.level]:
            reason = f"Blocked by {_listed(tall)}."
        else:
            reason = f"{low} is a blind hex behind {_listed(blocks)}."
        sides = tuple(dict.fromkeys(obstacle.side for obstacle in blocks if obstacle.side))
        return Sight(False, reason, range_, _hexes(blocks), sides)

    def _in_the_way(
        self,
        a: _Eye,
        b: _Eye,
        in_hexes: Mapping[Point, tuple[Obstacle, ...]],
        on_sides: Mapping[tuple[Point, Point], tuple[Obstacle, ...]],
    ) -> Iterator[list[Obstacle]]:
        """What blocks at each place along the line from `a` to `b` where something does."""
        high, low = (a, b) if a.level >= b.level else (b, a)
        ends = (x, y), (far_x, far_y) = a.hex.point, b.hex.point
        open_ = self._open(*ends) if self._openings and not (a.storey or b.storey) else ()

        def hiding(obstacles: tuple[Obstacle, ...], *points: Point) -> list[Obstacle]:
            """The first of the things in one place that hides one end from the other."""
            for obstacle in obstacles:
                if obstacle.top <= low.level:
                    continue
                if obstacle.top >= high.level:
                    return [obstacle]
                range_, depth = min((distance(high.hex.point, at), distance(at, low.hex.point)) for at in points)
                if depth <= self.rule.blind(obstacle, high.level, range_):
                    return [obstacle]
            return []

        def on_the_way(way: list[Point]) -> list[Obstacle]:
            found = []
            for side in pairwise(way):
                if side in on_sides and side[0] not in ends and side[1] not in ends:
                    found += hiding(on_sides[side], *side)
            for point in way[1:-1]:
                found += hiding(in_hexes.get(point, ()), point)
            return found

        point = ends[0]
        for ways in trace((far_x - x, far_y - y)):
            before, point = point, (x + ways[0][-1][0], y + ways[0][-1][1])
            if len(ways) > 1 or (before, point) in on_sides:
                by_way = [on_the_way([(x + dx, y + dy) for dx, dy in way]) for way in ways]
                if all(by_way) if self.rule.along == "both" else any(by_way):
                    yield [obstacle for found in by_way for obstacle in found]
            if point not in ends and point not in open_ and (found := hiding(in_hexes.get(point, ()), point)):
                yield found

    def _open(self, start: Point, end: Point) -> tuple[Point, ...]:
        (x, y), offset = start, (end[0] - start[0], end[1] - start[1])
        if not any((b[0] - x, b[1] - y) in touched(offset) for _, b, _ in self._openings):
            return ()
        steps = set(pairwise([start, *((x + ways[0][-1][0], y + ways[0][-1][1]) for ways in trace(offset))]))
        return tuple(b for a, b, c in self._openings if {(a, b), (b, c)} <= steps or {(c, b), (b, a)} <= steps)

    def _eye(self, place: str) -> _Eye:
        if place in self._eyes:
            return self._eyes[place]
        found = re.fullmatch(r"([^+]*?)\s*(?:\+\s*([0-9]{1,3}))?", place.strip())
        if not found:
            raise ValueError(f"{place!r} is neither a hex nor a storey of one, as in AA15+20")
        hex, storey = self.board.hex(found[1]), int(found[2] or 0)
        if storey not in (storeys := self.storeys(hex.label)):
            has = ", ".join(f"+{upper}" for upper in storeys[1:]) or "none above the ground"
            raise ValueError(f"{hex.label} has no storey at +{storey}: it has {has}")
        eye = _Eye(hex, storey, self._ground(hex) + storey)
        return self._eyes.setdefault(str(eye), eye)

    def _furnish(self, hex: Hex, words: tuple[str, ...]) -> None:
        if upper := sorted({storey for word in words for storey in self.rule.storeys.get(word, ())}):
            self.upstairs[hex.label] = tuple(upper)
        ground = Obstacle("high ground", 0, self._ground(hex), hex.label)
        self._obstacles[hex.point] = (*self._standing(hex, words, self.rule.obstacles), ground)
        self._hindrances[hex.point] = self._standing(hex, words, self.rule.hindrances)

    def _ground(self, hex: Hex) -> int:
        return hex.height if self.rule.lowest is None else max(hex.height, self.rule.lowest)

    def _standing(self, hex: Hex, words: tuple[str, ...], heights: Mapping[str, int]) -> tuple[Obstacle, ...]:
        found = sorted((word for word in words if word in heights), key=lambda word: -heights[word])
        return tuple(Obstacle(word, heights[word], self._ground(hex) + heights[word], hex.label) for word in found)


def _hexes(obstacles: list[Obstacle]) -> tuple[Label, ...]:
    return tuple(dict.fromkeys(obstacle.hex for obstacle in obstacles if obstacle.hex))


def _listed(obstacles: list[Obstacle], most: int = 3) -> str:
    names = [str(obstacle) for obstacle in obstacles[:most]]
    if len(obstacles) > most:
        names.append(f"{len(obstacles) - most} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
