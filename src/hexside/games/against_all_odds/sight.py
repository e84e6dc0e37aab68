"""Chapter 2: who can see whom, and what a shot meets on its way."""

from functools import lru_cache

from msgspec import Struct

from hexside.games.against_all_odds.charts import Terrain
from hexside.games.against_all_odds.ground import ROADS, Ground, Place, Site
from hexside.kit import Label, Memo, Obstacle, Sightlines, SightRule

LOW = 5
RUBBLE = "rubble"


class Line(Struct, frozen=True, gc=False):
    """A clear line of sight."""

    range: int
    hexes: tuple[Label, ...]
    """Those that it passes through, and both its ends."""
    hindrances: int
    hexside: Terrain | None
    """What covers the far end."""
    walled: bool
    """It crosses a blind wall, so it is good for spotting only."""


Lines = dict[Place, dict[Place, Line | None]]
"""From one place to another. Each is worked out when it is first looked up."""


def blind_hexes(obstacle: Obstacle, eye: int, range_: int) -> int:
    if obstacle.height == LOW:
        return 0
    return max(1, 1 + range_ // 10 - (eye - obstacle.top - 10) // 10)


def sight_rule(ground: Ground) -> SightRule:
    board, terrain = ground.board, ground.charts.terrain
    ways = ((hex, [it for it in board.neighbours(hex) if board.side(hex, it) & ROADS]) for hex in ground.archways)
    return SightRule(
        obstacles={word: it.height for word, it in terrain.items() if it.height and not it.hinders},
        hindrances={word: it.height for word, it in terrain.items() if it.hinders},
        hexsides={word: it.height for word, it in ground.charts.hexsides.items()},
        storeys={word: it.storeys for word, it in terrain.items() if it.storeys},
        blind=blind_hexes,
        lowest=0,
        openings=tuple((ends[0], hex, ends[1]) for hex, ends in ways if len(ends) == 2),
        halls=ground.halls,
    )


class Views:
    """Every line on one map, as it is printed and as rubble leaves it."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.sightlines = Sightlines(ground.board, sight_rule(ground))
        self.altered = lru_cache(maxsize=64)(self._altered)
        self.among = lru_cache(maxsize=64)(self._among)
        self._eyes = {place: site.eye for place, site in ground.sites.items()}
        self._covers: dict[Label, dict[int, Terrain]] = {}
        """The best cover on each side of a hex that has any, by direction."""
        for word, cover in sorted(ground.charts.hexsides.items(), key=lambda row: row[1].cover):
            for a, b in (side for edge in ground.board.edges if edge.feature == word for side in edge.sides):
                for hex, other in ((a, b), (b, a)):
                    self._covers.setdefault(hex, {})[ground.board.sides_toward(hex, other)[0]] = cover

    def _altered(self, rubble: tuple[Label, ...]) -> Sightlines:
        return self.sightlines.altered(dict.fromkeys(rubble, RUBBLE))

    def _among(self, rubble: tuple[Label, ...], at_first: tuple[Label, ...]) -> Lines:
        """`at_first` is the rubble with which the battle began."""
        ruins = [label for label in rubble if label not in at_first]
        before = self.among(at_first, at_first) if ruins else None
        table: Lines = Memo(lambda start: _LinesFrom(self, start, rubble, table, ruins, before))
        return table

    def line(self, rubble: tuple[Label, ...], start: Place, end: Place) -> Line | None:
        lines = self.altered(rubble)
        if not lines.clear(self._eyes[start], self._eyes[end]):
            return None
        a, b = self.ground.sites[start], self.ground.sites[end]
        walled = self._walled(a, b, rubble) or self._walled(b, a, rubble)
        hexes = (a.hex,) if a.hex == b.hex else (a.hex, *self.ground.board.through(a.hex, b.hex), b.hex)
        return Line(self.ground.range(start, end), hexes, lines.hindrances(a.eye, b.eye), self._cover(b, a), walled)

    def reversed(self, back: Line, start: Place, end: Place) -> Line:
        """The line from `start` to `end`, given the one that goes `back`."""
        cover = self._cover(self.ground.sites[end], self.ground.sites[start])
        return Line(back.range, back.hexes[::-1], back.hindrances, cover, back.walled)

    def _cover(self, target: Site, firer: Site) -> Terrain | None:
        """At a corner, the better of its two sides."""
        if target.storey or not (sides := self._covers.get(target.hex)):
            return None
        crossed = [sides[way] for way in self.ground.board.sides_toward(target.hex, firer.hex) if way in sides]
        return max(crossed, key=lambda it: it.cover, default=None)

    def _walled(self, site: Site, other: Site, rubble: tuple[Label, ...]) -> bool:
        ground, board = self.ground, self.ground.board
        if site.place not in ground.walled or site.hex in rubble or site.hex == other.hex:
            return False
        ways = board.sides_toward(site.hex, other.hex)
        return all((site.hex, board.toward(site.hex, way)) in ground.blind for way in ways)


class _LinesFrom(dict[Place, Line | None]):
    """The lines from one place. One that touches none of the new `ruins` is as it was `before` them."""

    __slots__ = ("_before", "_rubble", "_ruins", "_start", "_table", "_views")

    def __init__(
        self,
        views: Views,
        start: Place,
        rubble: tuple[Label, ...],
        table: Lines,
        ruins: list[Label],
        before: Lines | None,
    ) -> None:
        self._views, self._start, self._rubble, self._table, self._before = views, start, rubble, table, before
        self._ruins = frozenset([views.ground.board.offset(views.ground.hex[start], hex) for hex in ruins])

    def __missing__(self, end: Place) -> Line | None:
        views, start, there = self._views, self._start, self._table.get(end, {})
        hex = views.ground.hex
        if start in there:
            line = (back := there[start]) and views.reversed(back, start, end)
        elif self._before is None or views.ground.board.touches(hex[start], hex[end], self._ruins):
            line = views.line(self._rubble, start, end)
        else:
            line = self._before[start][end]
        self[end] = line
        return line
