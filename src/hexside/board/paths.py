"""Ways over a map: the cheapest, for any table of costs, and those of fewest steps."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from itertools import repeat
from math import inf, nextafter

from msgspec import Struct

from hexside.board.board import Board
from hexside.board.grid import Label

Costs = Mapping[Label, Sequence[tuple[Label, float]]]
"""For each hex, the neighbours that may be entered from it and what each costs."""
Links = Mapping[Label, Iterable[Label]]
"""For each hex, the neighbours that may be entered from it."""
Tree = dict[Label, Label | None]
"""Each hex reached, the nearer first, and the one before it. A start has none."""
_Rings = dict[float, list[Label]]
"""Costs take few values, so hexes wait in rings of equal cost, and only those amounts are kept in a heap."""
_Bounds = dict[Label, float]
"""What a way to each hex must cost less than, to be of use. One look-up so tests all that could rule a step out."""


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


def reach(costs: Costs, starts: Iterable[Label], allowance: float = inf, barred: Iterable[Label] = ()) -> Reach:
    """Every hex within the allowance of a start. Ties go by label, so a path never depends on set order."""
    return _reach(costs, starts, _no_dearer_than(allowance), barred, allowance)


def _no_dearer_than(allowance: float) -> _Bounds:
    return defaultdict(repeat(nextafter(allowance, inf)).__next__)


def _reach(costs: Costs, starts: Iterable[Label], bounds: _Bounds, barred: Iterable[Label], horizon: float) -> Reach:
    found = Reach(dict.fromkeys(starts, 0), {})
    for hex in (*found.cost, *barred):
        bounds[hex] = 0
    _spread(costs, found, {0: list(found.cost)}, [0], horizon, bounds)
    return found


class Slope:
    """The cheapest cost of each hex from some starts, each of which has a cost to begin with; at most `limit`.

    It spreads only as far as it is asked about.
    """

    def __init__(self, costs: Costs, starts: Mapping[Label, float], limit: float = inf) -> None:
        self._costs, self._limit, self._found = costs, limit, Reach(dict(starts), {})
        self._bounds = _no_dearer_than(limit)
        self._bounds.update(starts)
        self._rings: _Rings = {}
        for hex, cost in starts.items():
            self._rings.setdefault(cost, []).append(hex)
        self._amounts = list(self._rings)
        heapify(self._amounts)

    def __getitem__(self, hex: Label) -> float:
        known, amounts, limit = self._found.cost, self._amounts, self._limit
        while amounts and amounts[0] < known.get(hex, limit):
            _spread(self._costs, self._found, self._rings, amounts, amounts[0], self._bounds)
        return min(known.get(hex, limit), limit)


def _spread(costs: Costs, found: Reach, rings: _Rings, amounts: list[float], horizon: float, bounds: _Bounds) -> None:
    """Dijkstra's search, onward from every ring that costs no more than the horizon."""
    cost, before = found.cost, found.before
    while amounts and amounts[0] <= horizon:
        ring = rings.pop(amount := heappop(amounts))
        ring.sort()
        for here in ring:
            if (spent := cost[here]) < amount:
                continue
            for there, price in costs[here]:
                if spent + price < bounds[there]:
                    bounds[there] = cost[there] = total = spent + price
                    before[there] = here
                    if total in rings:
                        rings[total].append(there)
                    else:
                        rings[total] = [there]
                        heappush(amounts, total)


def flood(
    links: Links, starts: Iterable[Label], steps: float = inf, barred: Container[Label] = (), goal: Label | None = None
) -> Tree:
    """Every hex within so many steps of a start, or no farther than the goal. Ties go to the earlier start or link."""
    tree: Tree = dict.fromkeys(starts)
    ring = list(tree)
    while ring and steps > 0 and goal not in tree:
        last, ring, steps = ring, [], steps - 1
        for here in last:
            for there in links[here]:
                if there not in tree and there not in barred:
                    tree[there] = here
                    ring.append(there)
    return tree


def path_in(tree: Tree, end: Label) -> tuple[Label, ...]:
    """From its start to `end`, both included."""
    hexes = [end]
    while before := tree[hexes[-1]]:
        hexes.append(before)
    return tuple(hexes[::-1])


class Router:
    """Short searches over one table of costs, remembered. Their results are shared, and must not be changed."""

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self._cheapest = min((price for steps in costs.values() for _, price in steps), default=0)
        self._search = lru_cache(maxsize=4096)(self._fresh)
        self._bounds = lru_cache(maxsize=32)(lambda allowance: dict.fromkeys(costs, nextafter(allowance, inf)))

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
            return _reach(self.costs, [start], self._bounds(allowance).copy(), barred, allowance - self._cheapest)
        # No path leads on from these, so barring them changes nothing else.
        inner = self._search(start, allowance, *[hex for hex in barred if hex not in rim])
        cost, before = inner.cost.copy(), inner.before.copy()
        for hex in filter(cost.__contains__, rim):
            del cost[hex], before[hex]
        return Reach(cost, before)
