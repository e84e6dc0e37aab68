"""What the ground costs to cross."""

from hexside.games.d_day.charts import Charts
from hexside.kit import Board, Label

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
