"""Chapter 2: who can see whom, and what a shot meets on its way."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from msgspec import Struct

from hexside.games.against_all_odds.charts import Terrain
from hexside.games.against_all_odds.ground import ROADS, Ground, Place
from hexside.kit import Label, Obstacle, Sightlines, SightRule

T = TypeVar("T")
LOW = 5
RUBBLE = "rubble"


class Line(Struct, frozen=True):
    """A clear line of sight."""

    range: int
    hexes: frozenset[Label]
    """Those that it passes through, and both its ends."""
    hindrances: int
    hexside: Terrain | None
    """What covers the far end."""
    walled: bool
    """It crosses a blind wall, so it is good for spotting only."""


class _Remembered(dict[Place, T]):
    def __init__(self, work_out: Callable[[Place], T]) -> None:
        self._work_out = work_out

    def __missing__(self, place: Place) -> T:
        found = self[place] = self._work_out(place)
        return found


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
        self.among = lru_cache(maxsize=64)(self._among)
        self._printed = self._table(partial(self._line, self.sightlines, ()))

    def altered(self, rubble: tuple[Label, ...]) -> Sightlines:
        return self.sightlines.altered(dict.fromkeys(rubble, RUBBLE))

    def _among(self, rubble: tuple[Label, ...]) -> Lines:
        if not rubble:
            return self._printed
        altered, hex, touches = self.altered(rubble), self.ground.hex, self.ground.board.touches

        def line(a: Place, b: Place) -> Line | None:
            changed = any(touches(hex[a], hex[b], ruin) for ruin in rubble)
            return self._line(altered, rubble, a, b) if changed else self._printed[a][b]

        return self._table(line)

    def _table(self, line: Callable[[Place, Place], Line | None]) -> Lines:
        return _Remembered(lambda start: _Remembered(partial(line, start)))

    def _line(self, lines: Sightlines, rubble: tuple[Label, ...], start: Place, end: Place) -> Line | None:
        ground, board = self.ground, self.ground.board
        a, b = ground.sites[start], ground.sites[end]
        if not lines.clear(a.eye, b.eye):
            return None
        through = board.through(a.hex, b.hex)
        hindered = any(ground.sites[hex].terrain.hinders for hex in through)
        hindrances = len(lines.between(a.eye, b.eye).hindrances) if hindered else 0
        near, far = self._next_to(a.hex, b.hex), self._next_to(b.hex, a.hex)
        words = sorted(word for hex in far if hex for word in board.side(b.hex, hex))
        covers = [ground.charts.hexsides[word] for word in words if word in ground.charts.hexsides and not b.storey]
        walled = any(
            outside and site.hex not in rubble and all((site.place, hex) in ground.blind for hex in outside)
            for site, outside in ((a, near), (b, far))
        )
        cover = max(covers, key=lambda it: it.cover, default=None)
        return Line(board.distance(a.hex, b.hex), frozenset((a.hex, *through, b.hex)), hindrances, cover, walled)

    def _next_to(self, hex: Label, other: Label) -> list[Label | None]:
        board = self.ground.board
        return [board.toward(hex, way) for way in board.sides_toward(hex, other)]
