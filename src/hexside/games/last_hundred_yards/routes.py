"""The ways across a map. Each answer is worked out once, and shared by every game on the map."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from functools import cache, lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from hexside.kit import Board, Costs, Label, Memo

Path = tuple[Label, ...]
"""From a unit's hex to where it is going, both included."""
Allowance = tuple[int, int]
"""Movement points, and the hexes that a unit may go whatever they cost."""
Edge = Literal["north", "east", "south", "west"]

ROADS = frozenset({"road", "track"})
ROAD_BONUS, NO_BONUS_WITHIN = 1, 2
FARTHEST_BACK = 4
"""Of a withdrawal or a retreat."""
_NOWHERE: frozenset[Label] = frozenset()
_cost = attrgetter("cost")


class Route(Struct, frozen=True, gc=False):
    path: Path
    through: Path
    """The hexes between its ends."""
    cost: float
    denied_from: frozenset[Label]
    """Where an enemy would deny it the road bonus. Empty if it needs none."""

    def is_open(self, in_the_way: Set[Label], enemies: Collection[Label]) -> bool:
        return in_the_way.isdisjoint(self.through) and self.denied_from.isdisjoint(enemies)


class Moves:
    """Every way to go from one hex with one allowance."""

    def __init__(self, allowance: Allowance, routes: Mapping[Label, tuple[Route, ...]]) -> None:
        self.allowance = allowance
        self.routes = routes
        """By where they end, the cheapest first, and of those the shortest."""
        every = [route for ways in routes.values() for route in ways]
        self._passed = _NOWHERE.union(*{route.through for route in every})
        self._bearing = _NOWHERE.union(routes, *{route.denied_from for route in every})
        self._everywhere = tuple(routes)
        self._open = lru_cache(maxsize=64)(self._open_ends)

    def ends(self, enemies: Collection[Label], shelled: Collection[Label], full: Collection[Label]) -> Sequence[Label]:
        """Only a few hexes bear on a move, so the same question keeps coming back."""
        near, ends = tuple(filter(self._bearing.__contains__, enemies)), self._everywhere
        if near or shelled:
            ends = self._open(near, *filter(self._passed.__contains__, shelled))
        return ends if self._bearing.isdisjoint(full) else [end for end in ends if end not in full]

    def _open_ends(self, enemies: tuple[Label, ...], *shelled: Label) -> tuple[Label, ...]:
        found, in_the_way = [], {*enemies, *shelled}
        for end, ways in self.routes.items():
            for route in ways:
                if end not in enemies and route.is_open(in_the_way, enemies):
                    found.append(end)
                    break
        return tuple(found)


class Routes:
    def __init__(self, board: Board, costs: Costs) -> None:
        self._board, self._costs = board, costs
        self._roads = Memo(self._by_road)
        self.moves = cache(self._moves)
        self.depth = Memo(self._depths)
        """How far each hex is from an edge of the map."""
        self.ways_back = lru_cache(maxsize=2048)(self._ways_back)
        self.homeward = cache(self._homeward)
        self.within = cache(lambda centre, radius: frozenset(board.within(centre, radius)))

    def _moves(self, start: Label, allowance: Allowance) -> Moves:
        points, hexes = allowance
        found: dict[Label, list[Route]] = defaultdict(list)
        frontier: list[tuple[Path, float, bool]] = [((start,), 0, points > 0)]
        for path, spent, by_road in frontier:
            through, roads = path[1:], self._roads[path[-1]] if by_road else ()
            for there, price in self._costs[path[-1]]:
                cost = spent + price
                plain = cost <= points or len(path) <= hexes
                if (plain or (there in roads and cost <= points + ROAD_BONUS)) and there not in path:
                    longer = (*path, there)
                    found[there].append(Route(longer, through, cost, _NOWHERE if plain else self._close_to(longer)))
                    frontier.append((longer, cost, there in roads))
        return Moves(
            allowance, {end: tuple(sorted(found[end], key=_cost)) for end in self._board.hexes if end in found}
        )

    def _by_road(self, hex: Label) -> list[Label]:
        return [near for near in self._board.neighbours(hex) if self._board.side(hex, near) & ROADS]

    def _close_to(self, path: Path) -> frozenset[Label]:
        return _NOWHERE.union(*[self.within(hex, NO_BONUS_WITHIN) for hex in path])

    def _depths(self, edge: Edge) -> dict[Label, int]:
        across, down = {"north": (0, 1), "east": (-2, 0), "south": (0, -1), "west": (2, 0)}[edge]
        return {hex.label: across * hex.x + down * hex.y for hex in map(self._board.hex, self._board.hexes)}

    def _homeward(self, hex: Label, home: Edge | None) -> tuple[Label, ...]:
        """The neighbours that are nearer to an edge; with no edge, all of them."""
        near = self._board.neighbours(hex)
        return tuple(there for there in near if self.depth[home][there] < self.depth[home][hex]) if home else near

    def _ways_back(self, start: Label, home: Edge | None, *barred: Label) -> dict[Label, Path]:
        """Each hex is farther from the start than the last, and nearer to `home` if that is given."""
        paths: dict[Label, Path] = {start: (start,)}
        rank = [start]
        for reach in range(1, FARTHEST_BACK + 1):
            before, rank, inner = rank, [], self.within(start, reach - 1)
            for here in before:
                for there in self.homeward(here, home):
                    if not (there in paths or there in barred or there in inner):
                        paths[there] = (*paths[here], there)
                        rank.append(there)
        del paths[start]
        return paths
