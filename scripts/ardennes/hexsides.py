"""Snapping a line to hexsides, from corner to corner."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from math import dist, sqrt

from hexside.board.board import Hexside
from hexside.board.grid import Label
from scripts.ardennes.places import Gazetteer, items
from scripts.ardennes.survey import BLANK, Spot, distance_to_line

Corner = tuple[int, int]
"""In thirds of a column to the east and half hexes to the south."""

_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
"""Clockwise round a hex, so that each pair in turn ends the hexside in the board's next direction."""
_FARTHEST = 3.5
"""Hexes that a snapped line may stray from the true one."""


@dataclass(frozen=True)
class Step:
    start: Corner
    end: Corner
    left: Label
    right: Label

    @property
    def hexside(self) -> Hexside:
        return self.left, self.right


@dataclass(frozen=True)
class Bank:
    """A hex that the line must touch on its left or on its right; or both, which makes a hexside."""

    left: Label | None = None
    right: Label | None = None

    def met_by(self, step: Step) -> bool:
        return self.left in (None, step.left) and self.right in (None, step.right)


def _steps() -> dict[Corner, list[Step]]:
    steps = defaultdict(list)
    for label in BLANK.hexes:
        x, y = BLANK.hex(label).point
        corners = [(3 * x + dx, y + dy) for dx, dy in _CORNERS]
        for direction in range(6):
            if left := BLANK.toward(label, direction):
                steps[corners[direction]].append(Step(corners[direction], corners[direction + 1], left, label))
    return dict(steps)


STEPS = _steps()
RIM = frozenset(corner for corner, steps in STEPS.items() if len(steps) < 3)


def spot_of(corner: Corner) -> Spot:
    return corner[0] * sqrt(3) / 6, -corner[1] / 2


def nearest(spot: Spot, corners: Container[Corner] = STEPS) -> Corner:
    return min((corner for corner in STEPS if corner in corners), key=lambda corner: dist(spot_of(corner), spot))


def read_banks(text: str, gazetteer: Gazetteer) -> list[Bank]:
    banks = []
    for item in items(text):
        if "|" in item:
            banks.append(Bank(*gazetteer.hexside(item)))
        else:
            label = gazetteer.hex(item[1:])
            banks.append(Bank(left=label) if item[0] == "<" else Bank(right=label))
    return banks


def snap(
    line: Sequence[Spot],
    start: Corner,
    ends: Container[Corner],
    banks: Sequence[Bank] = (),
    barred: Container[Corner] = (),
    favoured: Container[Hexside] = (),
) -> list[Step]:
    """The run of hexsides that keeps closest to the line and meets every bank in order."""
    stray = cache(lambda corner: distance_to_line(spot_of(corner), line))
    lefts, rights = {bank.left for bank in banks}, {bank.right for bank in banks}
    before: dict[tuple[Corner, int], tuple[Step, int] | None] = {}
    frontier: list[tuple[float, int, Corner, int, tuple[Step, int] | None]] = [(0, 0, start, 0, None)]
    pushed = 0
    while frontier:
        cost, _, corner, met, came = heappop(frontier)
        if (corner, met) in before:
            continue
        before[corner, met] = came
        if came and corner in ends:
            if met == len(banks):
                return _walk_back(before, corner, met)
            continue
        for step in STEPS[corner]:
            if step.left in rights or step.right in lefts or (came and step.end == came[0].start):
                continue
            if stray(step.end) > _FARTHEST or (step.end in barred and step.end not in ends):
                continue
            now = met
            while now < len(banks) and banks[now].met_by(step):
                now += 1
            price = 0.3 if step.hexside in favoured else 1 + 3 * stray(step.end) ** 2
            pushed += 1
            heappush(frontier, (cost + price, pushed, step.end, now, (step, met)))
    reached = max(met for _, met in before)
    raise ValueError(f"no run of hexsides reaches {banks[reached] if reached < len(banks) else 'its end'}")


def _walk_back(before: dict[tuple[Corner, int], tuple[Step, int] | None], corner: Corner, met: int) -> list[Step]:
    steps: list[Step] = []
    while came := before[corner, met]:
        step, met = came
        if any(later.end == step.start for later in steps):
            raise ValueError(f"it loops at {step.left}: are its banks in order?")
        steps.append(step)
        corner = step.start
    return steps[::-1]
