"""The first days of the offensive: rubber boats, traffic jams and a stunned American staff (2.1, 3.1)."""

from collections.abc import Sequence
from itertools import pairwise

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.forces import closed_bridges
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Unit, active
from hexside.kit import Label

OPENING_DAY = december(16)


def has_rubber_boats(g: Situation, unit: Unit) -> bool:
    """2.1d."""
    afoot = unit.face.moves == "leg" and not unit.face.unprepared
    return g.state.turn == OPENING_DAY and unit.side == "german" and afoot and not active(g).second


def by_boat(g: Situation, unit: Unit, path: Sequence[Label]) -> bool:
    """Whether the unit takes to a boat on this path. Its Support cannot follow."""
    if not has_rubber_boats(g, unit):
        return False
    crossings, roads = g.setting.land.boat_crossings, g.setting.land.roads(closed_bridges(g))
    return any((a, b) in crossings and b not in roads[a] for a, b in pairwise(path))


def opening_day_allowance(g: Situation, side: Side, usable: float) -> float:
    """2.1e. It goes by what is left after every other effect."""
    return usable - 4 if usable >= 12 and side == "german" and g.state.turn == OPENING_DAY else usable


def may_assign(g: Situation, side: Side) -> bool:
    """3.1c."""
    return side == "german" or g.state.turn >= december(18)
