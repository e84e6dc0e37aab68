"""Ranges by look-up, for rules that measure to many hexes at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from hexside.board.grid import Label, Point, distance


class Ruler:
    """Each hex has a number, and the difference of two numbers gives their range."""

    def __init__(self, points: Mapping[Label, Point]) -> None:
        xs, ys = zip(*points.values(), strict=True)
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        self._numbers: dict[Label, int] = {label: x * (2 * height + 1) + y for label, (x, y) in points.items()}
        self._ranges = _ranges(width, height)
        self._middle = len(self._ranges) // 2

    def distance(self, a: Label, b: Label) -> int:
        return self._ranges[self._middle + self._numbers[a] - self._numbers[b]]

    def ranges(self, origin: Label, hexes: Iterable[Label]) -> list[int]:
        ranges, numbers, here = self._ranges, self._numbers, self._numbers[origin] - self._middle
        return [ranges[numbers[hex] - here] for hex in hexes]

    def inside(self, origin: Label, radius: int, hexes: Iterable[Label]) -> list[Label]:
        """Those of the hexes that are at most so far away."""
        ranges, numbers, here = self._ranges, self._numbers, self._numbers[origin] - self._middle
        return [hex for hex in hexes if ranges[numbers[hex] - here] <= radius]

    def outside(self, origin: Label, radius: int, hexes: Iterable[Label]) -> list[Label]:
        ranges, numbers, here = self._ranges, self._numbers, self._numbers[origin] - self._middle
        return [hex for hex in hexes if ranges[numbers[hex] - here] > radius]

    def any_way(
        self,
        onward: Mapping[Label, Iterable[Label]],
        start: Label,
        goal: Label,
        longest: int,
        barred: Callable[[Label], bool] | None = None,
    ) -> tuple[Label, ...] | None:
        """The hexes between the two ends of some way of no more steps than `longest`, if there is one.

        It heads straight for the goal, and so is seldom the shortest. The goal itself is never barred.
        """
        ranges, numbers, end = self._ranges, self._numbers, self._numbers[goal] - self._middle
        if (straight := self._straight(onward, start, goal, barred)) is not None and len(straight) < longest:
            return straight
        walked, frontier = {start: 0}, [(0, 0, start)]
        before: dict[Label, Label] = {}
        while frontier:
            here = heappop(frontier)[2]
            length = walked[here] + 1
            for there in onward[here]:
                to_go = ranges[numbers[there] - end]
                if length + to_go > longest or (there in walked and walked[there] <= length):
                    continue
                if not to_go:
                    between = []
                    while here != start:
                        between.append(here)
                        here = before[here]
                    return tuple(between)
                if not (barred and barred(there)):
                    walked[there], before[there] = length, here
                    heappush(frontier, (to_go, length, there))
        return None

    def _straight(
        self, onward: Mapping[Label, Iterable[Label]], here: Label, goal: Label, barred: Callable[[Label], bool] | None
    ) -> tuple[Label, ...] | None:
        """By the first step that gets nearer, each time. It mostly serves, and needs no search."""
        ranges, numbers, end = self._ranges, self._numbers, self._numbers[goal] - self._middle
        between: list[Label] = []
        for to_go in range(ranges[numbers[here] - end] - 1, -1, -1):
            for there in onward[here]:
                if ranges[numbers[there] - end] == to_go and not (to_go and barred and barred(there)):
                    between.append(here := there)
                    break
            else:
                return None
        return tuple(between[:-1]) if between else None


@lru_cache(maxsize=8)
def _ranges(width: int, height: int) -> Sequence[int]:
    """By the difference of two numbers, with 0 in the middle. As bytes, they stay in the processor's cache."""
    offsets = [(x, y) for x in range(width + 1) for y in range(-height, height + 1)][height:]
    onward = [distance((0, 0), offset) for offset in offsets]
    ranges = onward[:0:-1] + onward
    return bytes(ranges) if max(ranges) < 256 else ranges
