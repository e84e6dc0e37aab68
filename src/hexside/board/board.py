"""A map: its hexes, and what runs across and along their sides."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec import Struct

from hexside.board.grid import DIRECTIONS, Grid, Label, Point, distance
from hexside.board.picture import Picture
from hexside.board.trace import exits, key_of, touched, trace

Hexside = tuple[Label, Label]
_BARE: frozenset[str] = frozenset()


class Hex(Struct, frozen=True, omit_defaults=True):
    label: Label
    x: int
    y: int
    terrain: str
    name: str = ""
    height: int = 0
    features: tuple[str, ...] = ()
    """What stands in the hex on top of its terrain, such as `village` or `fortified`."""

    @property
    def point(self) -> Point:
        return self.x, self.y


class Line(Struct, frozen=True, omit_defaults=True):
    """A road, railway or path, from centre to centre of a chain of hexes."""

    feature: str
    hexes: tuple[Label, ...]
    name: str = ""


class Edge(Struct, frozen=True, omit_defaults=True):
    """A river, wall, hedge or bridge, on hexsides."""

    feature: str
    sides: tuple[Hexside, ...]
    name: str = ""


class Caption(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Lettering for something larger than a hex: a sea, a forest, a ridge, a sector."""

    text: str
    at: Label
    style: str = "region"
    """`region`, `water`, `forest`, `height`, `sector` or `exit`."""
    angle: int = 0


class About(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    title: str
    metres: int = 0
    """From one hex's centre to the next."""
    north: int = 0
    """Degrees clockwise from the top of the map."""
    season: str = "summer"
    credit: str = ""


class Board:
    """Loaded once, shared by every game on the map, and never changed."""

    def __init__(
        self,
        about: About,
        grid: Grid,
        hexes: Iterable[Hex],
        lines: Sequence[Line] = (),
        edges: Sequence[Edge] = (),
        captions: Sequence[Caption] = (),
        picture: Picture | None = None,
    ) -> None:
        self.about, self.grid, self.picture = about, grid, picture
        self.lines, self.edges, self.captions = tuple(lines), tuple(edges), tuple(captions)
        self._hexes = {hex.label: hex for hex in hexes}
        self.hexes: tuple[Label, ...] = tuple(self._hexes)
        self._points = {label: hex.point for label, hex in self._hexes.items()}
        self._at = {point: label for label, point in self._points.items()}

    def __contains__(self, label: str) -> bool:
        return label in self._hexes or self._find(label) is not None

    def hex(self, label: str) -> Hex:
        found = self._hexes.get(label) or self._find(label)
        if found is None:
            raise ValueError(f"{self.about.title} has no hex {label!r}")
        return found

    def at(self, point: Point) -> Label | None:
        return self._at.get(point)

    def neighbours(self, label: str) -> tuple[Label, ...]:
        """Clockwise from north; fewer than six at the map's edge."""
        return self._neighbours.get(label) or self._neighbours[self.hex(label).label]

    def toward(self, label: str, direction: int) -> Label | None:
        """The neighbour in a direction from 0 (north) to 5, clockwise, or None off the map."""
        hex, (dx, dy) = self.hex(label), DIRECTIONS[direction]
        return self._at.get((hex.x + dx, hex.y + dy))

    def distance(self, a: str, b: str) -> int:
        points = self._points
        return distance(points.get(a) or self.hex(a).point, points.get(b) or self.hex(b).point)

    def within(self, label: str, radius: int) -> list[Label]:
        """The hexes at most `radius` away, the centre included."""
        centre, at = _key(self.hex(label).point), self._by_key
        return [at[key] for offset in _disc(radius) if (key := centre + offset) in at]

    def through(self, a: str, b: str) -> tuple[Label, ...]:
        """The hexes that a straight line passes through between two centres. Those it only skirts are left out."""
        start = _key(self.hex(a).point)
        return tuple(filter(None, map(self._by_key.get, map(start.__add__, _between(self.offset(a, b))))))

    def touches(self, a: str, b: str, offsets: frozenset[Point]) -> bool:
        """Whether that line starts, ends or passes in or along one of some hexes, given by `offset` from `a`."""
        return not offsets.isdisjoint(touched(self.offset(a, b)))

    def sides_toward(self, a: str, b: str) -> tuple[int, ...]:
        """The direction of the side by which the line to `b` leaves `a`: two at a corner, and none to itself."""
        return exits(self.offset(a, b))

    def in_arc(self, a: str, facing: int, b: str) -> bool:
        """Whether `b` lies within the 120 degrees about a direction from `a`."""
        (x, y), (ahead_x, ahead_y) = self.offset(a, b), DIRECTIONS[facing]
        along = 3 * x * ahead_x + y * ahead_y
        return along > 0 and along * along >= 3 * x * x + y * y

    def side(self, a: str, b: str) -> frozenset[str]:
        """The features that cross or lie along the hexside between two neighbours."""
        found = self._sides.get((a, b))
        if found is not None:
            return found
        a, b = self.hex(a).label, self.hex(b).label
        if b not in self._neighbours[a]:
            raise ValueError(f"{a} and {b} are not neighbours")
        return self._sides.get((a, b), _BARE)

    def offset(self, a: str, b: str) -> Point:
        (x, y), (far_x, far_y) = self._points.get(a) or self.hex(a).point, self._points.get(b) or self.hex(b).point
        return far_x - x, far_y - y

    def _find(self, label: str) -> Hex | None:
        cell = self.grid.cell(label)
        found = self._at.get(self.grid.point(*cell)) if cell else None
        return self._hexes[found] if found else None

    @cached_property
    def _by_key(self) -> dict[int, Label]:
        return {_key(point): label for point, label in self._at.items()}

    @cached_property
    def _neighbours(self) -> dict[Label, tuple[Label, ...]]:
        return {
            label: tuple(near for dx, dy in DIRECTIONS if (near := self._at.get((x + dx, y + dy))))
            for (x, y), label in self._at.items()
        }

    @cached_property
    def _sides(self) -> dict[Hexside, frozenset[str]]:
        sides: dict[Hexside, frozenset[str]] = {}
        crossed = [(line.feature, side) for line in self.lines for side in pairwise(line.hexes)]
        for feature, (a, b) in crossed + [(edge.feature, side) for edge in self.edges for side in edge.sides]:
            sides[a, b] = sides[b, a] = sides.get((a, b), _BARE) | {feature}
        return sides

    def drawing(self) -> "Drawing":
        return Drawing(self.about, tuple(self._hexes.values()), self.lines, self.edges, self.captions, self.picture)


def _key(point: Point) -> int:
    return key_of(point, (0, 0))


@lru_cache(8192)
def _between(end: Point) -> tuple[int, ...]:
    return tuple([_key(ways[0][-1]) for ways in trace(end)[:-1]])


@lru_cache(64)
def _disc(radius: int) -> tuple[int, ...]:
    """The keys of the offsets, a column at a time."""
    columns = range(-radius, radius + 1)
    return tuple(_key((x, y)) for x in columns for y in range(abs(x) - 2 * radius, 2 * radius - abs(x) + 1, 2))


class Drawing(Struct, frozen=True):
    """All that the browser needs to draw a map."""

    about: About
    hexes: tuple[Hex, ...]
    lines: tuple[Line, ...]
    edges: tuple[Edge, ...]
    captions: tuple[Caption, ...]
    picture: Picture | None = None
