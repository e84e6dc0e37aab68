"""The cheapest ways of one piece, past whatever bars, stops or slows it (S9)."""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from operator import sub

from msgspec import Struct

from hexside.games.last_blitzkrieg.land import Strides
from hexside.games.last_blitzkrieg.zones import NOWHERE
from hexside.kit import Label

ENTRY_COST = 0.5
"""Of the entry hex, from off the map: it is reached by road."""


class Hazards(Struct, frozen=True):
    barred: frozenset[Label]
    zoc: frozenset[Label] = NOWHERE
    """Entering stops the mover, which may not go straight from one such hex to another."""
    stops: frozenset[Label] = NOWHERE
    screened: frozenset[Label] = NOWHERE
    """1 MP more."""


class Going(Struct, frozen=True):
    strides: Strides
    at_first: Strides
    cheapest: float
    """No step costs less."""
    verge: frozenset[Label] = NOWHERE
    """The hexes from which it goes as `at_first`."""


class Routes(Struct, frozen=True, gc=False):
    """The cheapest ways from one hex."""

    start: Label | None
    free: dict[Label, float]
    """The cost of each hex from which the mover could go on."""
    halts: dict[Label, float]
    """Of each other, in which it must stop."""
    before: dict[Label, Label]
    """The hex from which each is entered. Off the map, that is empty."""

    def ends(self) -> list[Label]:
        return [*self.free, *self.halts][bool(self.start) :]

    def cost(self, hex: Label) -> float:
        return self.free[hex] if hex in self.free else self.halts[hex]

    def march(self, piece: str, end: Label) -> "March":
        hexes = [end]
        while (before := self.before.get(hexes[0])) and before != self.start:
            hexes.insert(0, before)
        costs = [0, *map(self.cost, hexes)]
        return March(piece, tuple(hexes), tuple(map(sub, costs[1:], costs)), end not in self.free)


class March(Struct, frozen=True):
    piece: str
    hexes: tuple[Label, ...]
    """Those that it enters, in order."""
    prices: tuple[float, ...]
    stops: bool
    """At the last."""


@lru_cache(24)
def search(going: Going, start: Label | None, entry: Label, left: float, fresh: bool, ahead: Hazards) -> Routes:
    """A mover that is `fresh`, having not moved, may always go one hex. Ties go by label.

    The kit's `reach` will not serve: one hex may stop a mover that comes across country and not one that comes by
    road, and zones change with every move, so each search would first need a table of costs of its own.
    """
    free: dict[Label, float] = {start: 0.0} if start else {}
    before: dict[Label, Label] = {}
    halts: dict[Label, tuple[float, Label]] = {}
    strides, verge = going.strides, going.verge
    barred, zoc, stops, screened = ahead.barred, ahead.zoc, ahead.stops, ahead.screened
    rings, amounts = {0.0: [start or ""]}, [0.0]
    while amounts:
        spent = heappop(amounts)
        if spent and spent + going.cheapest > left:
            break
        farthest = inf if fresh and not spent else left
        for here in sorted(rings.pop(spent)):
            if here and free[here] < spent:
                continue
            onward = going.at_first[here] if here in verge else strides[here] if here else ((entry, ENTRY_COST, False),)
            for there, price, stop in onward:
                if there in free and free[there] <= spent + price:
                    continue
                if (cost := spent + price) > farthest or there in barred:
                    continue
                if there in screened or cost > left:
                    # Seldom: a screen adds 1 MP, and a first hex takes no more than the mover has.
                    dearer = cost + 1 if there in screened else cost
                    cost = min(dearer, left)
                    if dearer > farthest or free.get(there, inf) <= cost:
                        continue
                if stop or there in zoc or there in stops:
                    if (there not in halts or cost < halts[there][0]) and not (there in zoc and here in zoc):
                        halts[there] = cost, here
                else:
                    free[there] = cost
                    before[there] = here
                    if cost in rings:
                        rings[cost].append(there)
                    else:
                        rings[cost] = [there]
                        heappush(amounts, cost)
    only: dict[Label, float] = {}
    for hex, way in halts.items():
        if hex not in free:
            only[hex], before[hex] = way
    return Routes(start, free, only, before)
