"""The hexes on a straight line between two centres, in whole numbers, so that no answer depends on rounding."""

from functools import cache
from itertools import pairwise

from hexside.board.grid import DIRECTIONS, Point

Way = tuple[Point, ...]
"""A chain of neighbouring hexes."""

Stretch = tuple[Way, ...]
"""From one hex that the line passes through to the next: one way, or two where it lies on a side or a corner."""

# With x trebled, a hex's corners fall on whole numbers. The side toward DIRECTIONS[n] joins corners n and n + 1.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


@cache
def trace(end: Point) -> tuple[Stretch, ...]:
    """The line from the hex at (0, 0) to the hex at `end`.

    It is drawn twice, a hair to the left and a hair to the right. The two part only where the true line lies on a
    hexside or a corner, and there both ways are given.
    """
    left, right = _nudged(end, 1), _nudged(end, -1)
    shared = [point for point in left if point in right]
    return tuple(
        tuple(dict.fromkeys(chain[chain.index(a) : chain.index(b) + 1] for chain in (left, right)))
        for a, b in pairwise(shared)
    )


@cache
def touched(end: Point) -> frozenset[Point]:
    """Every hex that the line passes through or along, both ends included."""
    return frozenset({(0, 0), *(point for ways in trace(end) for way in ways for point in way)})


def _nudged(end: Point, nudge: int) -> Way:
    chain = [(0, 0)]
    while chain[-1] != end:
        x, y = chain[-1]
        turns = [2 * (3 * end[0] * (y + cy) - end[1] * (3 * x + cx)) + nudge for cx, cy in _CORNERS]
        dx, dy = next(step for step, (a, b) in zip(DIRECTIONS, pairwise(turns), strict=True) if a < 0 < b)
        chain.append((x + dx, y + dy))
    return tuple(chain)
