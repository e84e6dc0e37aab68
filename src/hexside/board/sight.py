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
from hexside.board.grid import Label, distance
from hexside.board.trace import Spot, bit_of, gates, key_of, masks, trace

_MARGIN = 4
"""A line may stray this far beyond the hexes of a map."""
_PLACE = re.compile(r"([^+]*?)\s*(?:\+\s*([0-9]{1,3}))?")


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


_Things = dict[int, tuple[Obstacle, ...]]
"""What stands in each hex and on each hexside, the tallest first."""


class _Eye(Struct, frozen=True, gc=False):
    hex: Hex
    storey: int
    level: int
    bit: int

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
        self._obstacles: _Things = {}
        self._hindrances: _Things = {}
        for hex in map(board.hex, board.hexes):
            self._furnish(hex, (hex.terrain, *hex.features))
        for edge in sorted(board.edges, key=lambda edge: -rule.hexsides.get(edge.feature, 0)):
            if height := rule.hexsides.get(edge.feature):
                for side in edge.sides:
                    a, b = map(board.hex, side)
                    found = Obstacle(edge.feature, height, min(self._ground(a), self._ground(b)) + height, side=side)
                    key = key_of(a.point, b.point)
                    self._obstacles[key] = (*self._obstacles.get(key, ()), found)
        self._openings = {way[1]: tuple(board.hex(label).point for label in way) for way in rule.openings}
        xs, ys = zip(*(board.hex(label).point for label in board.hexes), strict=True)
        corner = (min(xs) - _MARGIN, min(ys) - _MARGIN)
        self._corner, self._stride = key_of(corner, corner), 2 * (max(ys) - min(ys) + 2 * _MARGIN)
        self._skylines: dict[tuple[int, int], tuple[int, int, int]] = {}
        self._masks: dict[int, tuple[int, int, int]] = {}
        """By the difference of two eyes' bits, which gives their offset."""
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
        lines._eyes, lines._lines, lines._visible, lines._skylines = {}, {}, {}, {}
        for hex, word in hexes.items():
            lines._furnish(hex, (word,))
        return lines

    def clear(self, start: str, end: str) -> bool:
        """As `between(start, end).clear`, but quicker, and not remembered."""
        eyes = self._eyes
        return self._clear(eyes.get(start) or self._eye(start), eyes.get(end) or self._eye(end))

    def hindrances(self, start: str, end: str) -> int:
        """How many a clear line passes through."""
        return len(self._hindering(self._eye(start), self._eye(end)))

    def hindering(self, start: str, end: str) -> tuple[Label, ...]:
        """As `between(start, end).hindrances` for a clear line, but quicker, and not remembered."""
        return _hexes(self._hindering(self._eye(start), self._eye(end)))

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
        return self._clear(eye, self._eye(label))

    def _clear(self, a: _Eye, b: _Eye) -> bool:
        """Most lines meet something as tall as the higher eye, or else nothing above the lower."""
        if a.storey != b.storey and self._floor_between(a, b):
            return False
        first, lone, every = self._masks.get(b.bit - a.bit) or self._mask(a, b)
        solid, risen, _ = self._skylines.get((a.level, b.level)) or self._skyline(a.level, b.level)
        if solid >> a.bit + first & lone:
            return False
        return not risen >> a.bit + first & every or not any(self._in_the_way(a, b, self._obstacles))

    def _hindering(self, a: _Eye, b: _Eye) -> list[Obstacle]:
        first, _, every = self._masks.get(b.bit - a.bit) or self._mask(a, b)
        if not self._skyline(a.level, b.level)[2] >> a.bit + first & every:
            return []
        return [found[0] for found in self._in_the_way(a, b, self._hindrances)]

    def _mask(self, a: _Eye, b: _Eye) -> tuple[int, int, int]:
        found = self._masks[b.bit - a.bit] = masks((b.hex.x - a.hex.x, b.hex.y - a.hex.y), self._stride)
        return found

    def _skyline(self, one: int, other: int) -> tuple[int, int, int]:
        """For eyes at two levels, as masks: what is sure to block, what might, and what might hinder."""

        def above(level: int, things: _Things) -> set[int]:
            return {key for key, there in things.items() if there and there[0].top > level}

        def mask(keys: set[int]) -> int:
            return sum(1 << bit_of(key - self._corner, self._stride) for key in keys)

        if (one, other) not in self._skylines:
            low, high = sorted((one, other))
            archways = {key_of(middle, middle) for _, middle, _ in self._openings.values()}
            solid = above(max(high - 1, low), self._obstacles) - archways
            found = mask(solid), mask(above(low, self._obstacles)), mask(above(low, self._hindrances))
            self._skylines[one, other] = self._skylines[other, one] = found
        return self._skylines[one, other]

    def _floor_between(self, a: _Eye, b: _Eye) -> bool:
        if a.storey == b.storey or a.hex is b.hex or not self._halls:
            return False
        return any(a.hex.label in hall and b.hex.label in hall for hall in self._halls)

    def _explain(self, a: _Eye, b: _Eye) -> Sight:
        range_ = distance(a.hex.point, b.hex.point)
        if self._floor_between(a, b):
            return Sight(False, "Inside one building, a storey sees another only in its own hex.", range_)
        blocks = [obstacle for found in self._in_the_way(a, b, self._obstacles) for obstacle in found]
        if not blocks:
            hindering = self._hindering(a, b)
            through = f", through {_listed(hindering)}" if hindering else ""
            return Sight(True, f"Clear at range {range_}{through}.", range_, hindrances=_hexes(hindering))
        high, low = (a, b) if a.level >= b.level else (b, a)
        if tall := [obstacle for obstacle in blocks if obstacle.top >= high.level]:
            reason = f"Blocked by {_listed(tall)}."
        else:
            place = f"{low.hex.label} (storey +{low.storey})" if low.storey else low.hex.label
            reason = f"{place} is a blind hex behind {_listed(blocks)}."
        sides = tuple(dict.fromkeys(obstacle.side for obstacle in blocks if obstacle.side))
        return Sight(False, reason, range_, _hexes(blocks), sides)

    def _in_the_way(self, a: _Eye, b: _Eye, things: _Things) -> Iterator[list[Obstacle]]:
        """What blocks at each place along the line from `a` to `b` where something does."""
        (x, y), (far_x, far_y) = a.hex.point, b.hex.point
        high, low = (a.level, b.level) if (downhill := a.level >= b.level) else (b.level, a.level)
        origin, blind = key_of((x, y), (x, y)), self.rule.blind

        def hiding(spot: Spot) -> list[Obstacle]:
            """The first of the things in one place that hides one end from the other."""
            range_, depth = spot[1] if downhill else spot[2]
            for obstacle in things.get(origin + spot[0], ()):
                if obstacle.top <= low:
                    break
                if obstacle.top >= high or depth <= blind(obstacle, high, range_):
                    return [obstacle]
            return []

        for key, ways in gates((far_x - x, far_y - y)):
            if key is None:
                by_way = [[obstacle for spot in way for obstacle in hiding(spot)] for way in ways]
                if all(by_way) if self.rule.along == "both" else any(by_way):
                    yield [obstacle for found in by_way for obstacle in found]
            elif (there := things.get(origin + key)) and there[0].top > low:
                hex, found = there[0].hex, hiding(ways[0][0])
                if found and not (hex in self._openings and self._through_archway(a, b, hex)):
                    yield found

    def _through_archway(self, start: _Eye, end: _Eye, hex: Label) -> bool:
        (x, y), (a, b, c) = start.hex.point, self._openings[hex]
        onward = ((x + ways[0][-1][0], y + ways[0][-1][1]) for ways in trace((end.hex.x - x, end.hex.y - y)))
        steps = set(pairwise([(x, y), *onward]))
        return not (start.storey or end.storey) and ({(a, b), (b, c)} <= steps or {(c, b), (b, a)} <= steps)

    def _eye(self, place: str) -> _Eye:
        if place in self._eyes:
            return self._eyes[place]
        found = _PLACE.fullmatch(place.strip())
        if not found:
            raise ValueError(f"{place!r} is neither a hex nor a storey of one, as in AA15+20")
        hex, storey = self.board.hex(found[1]), int(found[2] or 0)
        if storey not in (storeys := self.storeys(hex.label)):
            has = ", ".join(f"+{upper}" for upper in storeys[1:]) or "none above the ground"
            raise ValueError(f"{hex.label} has no storey at +{storey}: it has {has}")
        bit = bit_of(key_of(hex.point, hex.point) - self._corner, self._stride)
        eye = _Eye(hex, storey, self._ground(hex) + storey, bit)
        return self._eyes.setdefault(str(eye), eye)

    def _furnish(self, hex: Hex, words: tuple[str, ...]) -> None:
        if upper := sorted({storey for word in words for storey in self.rule.storeys.get(word, ())}):
            self.upstairs[hex.label] = tuple(upper)
        ground = Obstacle("high ground", 0, self._ground(hex), hex.label)
        key = key_of(hex.point, hex.point)
        self._obstacles[key] = (*self._standing(hex, words, self.rule.obstacles), ground)
        self._hindrances[key] = self._standing(hex, words, self.rule.hindrances)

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
