"""What the ground costs to cross, and the cover that it gives."""

from collections.abc import Iterator, Sequence
from functools import partial

from hexside.games.d_day.charts import Charts
from hexside.games.d_day.units import GERMAN
from hexside.kit import Board, Costs, Label, Memo, Router, Term, costs_on

ROADS = frozenset({"road", "causeway"})
WATER = frozenset({"river", "canal"})
SLOPES = frozenset({"bluff", "cliff"})


def obstacles(board: Board, start: Label, end: Label) -> list[str]:
    """The water and the slopes on a hexside that tell against going, or firing, that way."""
    side = board.side(start, end)
    uphill = board.hex(end).height > board.hex(start).height
    return sorted(side & (WATER | SLOPES if uphill else WATER))


def barrier(board: Board, charts: Charts, moves: str, start: Label, end: Label) -> str | None:
    """The terrain or hexside that closes this step to a kind of unit."""
    side, terrain = board.side(start, end), board.hex(end).terrain
    if charts.terrain[terrain].cost is None:
        return terrain
    if side & ROADS:
        return None
    met = {terrain} | (side - WATER if "bridge" in side else side)
    return min(met & charts.mobility[moves].barred, default=None)


def step_cost(board: Board, charts: Charts, moves: str, start: Label, end: Label) -> int | None:
    if barrier(board, charts, moves, start, end):
        return None
    side = board.side(start, end)
    if side & ROADS:
        return charts.features["road"].cost
    crossed = [name for name in obstacles(board, start, end) if not (name in WATER and "bridge" in side)]
    return (charts.terrain[board.hex(end).terrain].cost or 0) + sum(charts.features[name].cost or 0 for name in crossed)


class Ground:
    """A map, priced by the charts."""

    def __init__(self, board: Board, charts: Charts) -> None:
        self.board, self.charts = board, charts
        costs = {moves: costs_on(board, partial(step_cost, board, charts, moves)) for moves in charts.mobility}
        routers = {moves: Router(costs[moves]) for moves in costs}
        self.costs: dict[str, Costs] = {name: costs[kind.moves] for name, kind in charts.types.items()}
        """By unit type, as the routers are."""
        self.routers = {name: routers[kind.moves] for name, kind in charts.types.items()}
        self.lone_cover = Memo[tuple[str, Label, Label], float](self._lone_cover)
        """The sum of `cover` against one firer, by its side, its hex and the target."""

    def is_land(self, hex: Label) -> bool:
        return self.charts.terrain[self.board.hex(hex).terrain].cost is not None

    def cover(self, side: str, starts: Sequence[Label], target: Label) -> Iterator[Term]:
        """D3: what the ground adds to a side's fire from these hexes."""
        hex, features = self.board.hex(target), self.charts.features
        terrain = self.charts.terrain[hex.terrain]
        yield Term(f"target's hex is {hex.terrain}", terrain.fire, terrain.source)
        if "fortified" in hex.features and side != GERMAN:
            yield Term("strongpoint", features["fortified"].fire, features["fortified"].source)
        # A hexside protects only if every firer has one in its way; the weakest of them counts.
        near = self.board.neighbours(target)
        crossed = [obstacles(self.board, start, target) if start in near else [] for start in starts]
        if all(crossed):
            name = max((name for names in crossed for name in names), key=lambda name: features[name].fire)
            yield Term(f"across a {name}", features[name].fire, features[name].source)

    def _lone_cover(self, shot: tuple[str, Label, Label]) -> float:
        side, start, target = shot
        return sum(term.value for term in self.cover(side, [start], target))
