"""The hexes on a straight line between two centres, in whole numbers, so that no answer depends on rounding."""

from functools import cache, reduce
from itertools import pairwise
from operator import or_

from hexside.board.grid import DIRECTIONS, Point, distance

Way = tuple[Point, ...]
"""A chain of neighbouring hexes."""

Stretch = tuple[Way, ...]
"""From one hex that the line passes through to the next: one way, or two where it lies on a side or a corner."""

Spot = tuple[int, tuple[int, int], tuple[int, int]]
"""A hex or hexside: its key, and its ranges to the near and the far end, as seen from the start and from the end."""

Gate = tuple[tuple[Spot, ...], ...]
"""Where a line may be stopped: one spot, or a choice of two ways past."""

# With x trebled, a hex's corners fall on whole numbers. The side toward DIRECTIONS[n] joins corners n and n + 1.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


@cache
def trace(end: Point) -> tuple[Stretch, ...]:
    """The line from the hex at (0, 0) to the hex at `end`.

    It is drawn twice, a hair to the left and a hair to the right. The two part only where the true line lies on a
    hexside or a corner, and there both ways are given.
    """
    left, right = _nudged(end, 1), _nudged(end, -1)
    if left == right:
        return tuple([(step,) for step in pairwise(left)])
    shared = [point for point in left if point in right]
    return tuple(
        tuple(dict.fromkeys(chain[chain.index(a) : chain.index(b) + 1] for chain in (left, right)))
        for a, b in pairwise(shared)
    )


@cache
def touched(end: Point) -> frozenset[Point]:
    """Every hex that the line passes through or along, both ends included."""
    return frozenset({(0, 0), *(point for ways in trace(end) for way in ways for point in way)})


@cache
def exits(end: Point) -> tuple[int, ...]:
    """The directions of the one or two sides by which the line leaves its first hex."""
    return tuple(DIRECTIONS.index(way[1]) for ways in trace(end)[:1] for way in ways)


def key_of(a: Point, b: Point) -> int:
    """One number for the side between two hexes, or for a hex given twice. Keys add up as offsets do."""
    return (a[0] + b[0] << 16) + a[1] + b[1]


@cache
def gates(end: Point) -> tuple[tuple[int | None, Gate], ...]:
    """What lies between the two end hexes, in order, without their own sides. A lone spot comes with its key."""
    ends = ((0, 0), end)
    ranges = {at: (distance(ends[0], at), distance(at, end)) for at in touched(end)}

    def spot(a: Point, b: Point) -> Spot:
        one, other = ranges[a], ranges[b]
        return key_of(a, b), min(one, other), min(one[::-1], other[::-1])

    def spots(way: Way) -> tuple[Spot, ...]:
        sides = [spot(a, b) for a, b in pairwise(way) if a not in ends and b not in ends]
        return (*sides, *[spot(point, point) for point in way[1:-1]])

    found: list[Gate] = []
    for ways in trace(end):
        found.append(tuple(map(spots, ways)))
        if (point := ways[0][-1]) != end:
            found.append(((spot(point, point),),))
    return tuple((gate[0][0][0] if len(gate) == 1 else None, gate) for gate in found if any(gate))


def bit_of(key: int, stride: int) -> int:
    """The same key, with its columns only `stride` apart, so that a set of keys makes a short mask of bits."""
    column = key + (1 << 15) >> 16
    return column * stride + key - (column << 16)


@cache
def masks(end: Point, stride: int) -> tuple[int, int, int]:
    """The spots of `gates`: a bit to count from, those that the line cannot get round, and all of them."""
    ends, lone, others = ((0, 0), end), list[int](), list[int]()
    for ways in trace(end):
        for way in ways:
            found = lone if len(ways) == 1 else others
            found += [key_of(a, b) for a, b in pairwise(way) if a not in ends and b not in ends]
            others += [key_of(point, point) for point in way[1:-1]]
        if (point := ways[0][-1]) != end:
            lone.append(key_of(point, point))
    bits = [bit_of(key, stride) for key in lone + others]
    first = min(bits, default=0)
    spots = [1 << bit - first for bit in bits]
    return first, reduce(or_, spots[: len(lone)], 0), reduce(or_, spots, 0)


def _nudged(end: Point, nudge: int) -> Way:
    """Each hex is left by the side whose two corners lie on either hand of the line."""
    turns = [2 * (3 * end[0] * cy - end[1] * cx) + nudge for cx, cy in _CORNERS]
    sides = [(step, a, b) for step, (a, b) in zip(DIRECTIONS, pairwise(turns), strict=True) if a < b]
    chain = [(0, 0)]
    while chain[-1] != end:
        x, y = chain[-1]
        aside = 6 * (end[1] * x - end[0] * y)
        chain += [(x + dx, y + dy) for (dx, dy), a, b in sides if a < aside < b]
    return tuple(chain)
