"""Cheapest paths over a map, for any table of costs."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from hexside.board.board import Board
from hexside.board.grid import Label

Costs = Mapping[Label, Sequence[tuple[Label, float]]]
"""For each hex, the neighbours that may be entered from it and what each costs."""


def costs_on(board: Board, cost: Callable[[Label, Label], float | None]) -> Costs:
    """Price every step once, so that searches do no rule look-ups. None bars the step."""
    return {
        start: tuple((end, price) for end in board.neighbours(start) if (price := cost(start, end)) is not None)
        for start in board.hexes
    }


class Reach(Struct, frozen=True):
    cost: dict[Label, float]
    """The cheapest cost to each hex reached; 0 for a start."""
    before: dict[Label, Label]

    def path(self, end: Label) -> tuple[Label, ...]:
        """From the start to `end`, both included."""
        hexes = [end]
        while hexes[-1] in self.before:
            hexes.append(self.before[hexes[-1]])
        return tuple(reversed(hexes))


def reach(costs: Costs, starts: Iterable[Label], allowance: float = inf, barred: Container[Label] = ()) -> Reach:
    """Every hex within the allowance of a start. Ties go by label, so a path never depends on set order."""
    cost: dict[Label, float] = dict.fromkeys(starts, 0)
    before: dict[Label, Label] = {}
    frontier = sorted((spent, start) for start, spent in cost.items())
    while frontier:
        spent, here = heappop(frontier)
        if spent > cost[here]:
            continue
        for there, price in costs[here]:
            total = spent + price
            if total <= allowance and total < cost.get(there, inf) and there not in barred:
                cost[there], before[there] = total, here
                heappush(frontier, (total, there))
    return Reach(cost, before)


class Router:
    """Short searches over one table of costs, remembered. Their results are shared, and must not be changed."""

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self._search = lru_cache(maxsize=4096)(self._fresh)

    def within(self, start: Label, allowance: float, barred: Iterable[Label] = ()) -> Reach:
        """As `reach`. Barred hexes that are out of reach anyway cost no new search."""
        free = self._search(start, allowance, frozenset())
        in_the_way = frozenset(free.before.keys() & barred)
        return self._search(start, allowance, in_the_way) if in_the_way else free

    def _fresh(self, start: Label, allowance: float, barred: frozenset[Label]) -> Reach:
        return reach(self.costs, [start], allowance, barred)
