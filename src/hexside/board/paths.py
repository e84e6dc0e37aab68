"""Cheapest paths over a map, for any table of costs."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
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


class Reach(Struct, frozen=True, eq=False, gc=False):
    """It is hashed by identity, so that what follows from a remembered search can be remembered too."""

    cost: dict[Label, float]
    """The cheapest cost to each hex reached; 0 for a start."""
    before: dict[Label, Label]

    def path(self, end: Label) -> tuple[Label, ...]:
        """From the start to `end`, both included."""
        hexes, before = [end], self.before
        while end in before:
            hexes.append(end := before[end])
        return tuple(hexes[::-1])


def reach(
    costs: Costs, starts: Iterable[Label], allowance: float = inf, barred: Container[Label] = (), cheapest: float = 0
) -> Reach:
    """Every hex within the allowance of a start. Ties go by label, so a path never depends on set order.

    If no step costs less than `cheapest`, saying so spares some work.
    """
    cost: dict[Label, float] = dict.fromkeys(starts, 0)
    before: dict[Label, Label] = {}
    # Costs take few values, so hexes wait in rings of equal cost, and only those amounts are kept in a heap.
    rings: dict[float, list[Label]] = {0: list(cost)}
    amounts = list(rings)
    while amounts and amounts[0] + cheapest <= allowance:
        ring = rings.pop(amount := heappop(amounts))
        ring.sort()
        for here in ring:
            if (spent := cost[here]) < amount:
                continue
            for there, price in costs[here]:
                total = spent + price
                if total <= allowance and total < cost.get(there, inf) and there not in barred:
                    cost[there], before[there] = total, here
                    if total in rings:
                        rings[total].append(there)
                    else:
                        rings[total] = [there]
                        heappush(amounts, total)
    return Reach(cost, before)


class Router:
    """Short searches over one table of costs, remembered. Their results are shared, and must not be changed."""

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self._cheapest = min((price for steps in costs.values() for _, price in steps), default=0)
        self._search = lru_cache(maxsize=4096)(self._fresh)

    @cached_property
    def ways_in(self) -> Costs:
        """For each hex, the neighbours from which it may be entered and what that costs."""
        found: dict[Label, tuple[tuple[Label, float], ...]] = dict.fromkeys(self.costs, ())
        for start, steps in self.costs.items():
            for end, price in steps:
                found[end] += ((start, price),)
        return found

    def within(self, start: Label, allowance: float, barred: Iterable[Label] = ()) -> Reach:
        """As `reach`. Barred hexes that are out of reach anyway cost no new search."""
        free = self._search(start, allowance)
        in_the_way = free.before.keys() & barred
        return self._search(start, allowance, *sorted(in_the_way)) if in_the_way else free

    def _fresh(self, start: Label, allowance: float, *barred: Label) -> Reach:
        free = self._search(start, allowance).cost if barred else {}
        if not (rim := [hex for hex in barred if free[hex] + self._cheapest > allowance]):
            return reach(self.costs, [start], allowance, frozenset(barred), self._cheapest)
        # No path leads on from these, so barring them changes nothing else.
        inner = self._search(start, allowance, *[hex for hex in barred if hex not in rim])
        cost, before = inner.cost.copy(), inner.before.copy()
        for hex in filter(cost.__contains__, rim):
            del cost[hex], before[hex]
        return Reach(cost, before)
