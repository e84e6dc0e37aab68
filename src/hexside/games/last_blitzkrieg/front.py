"""The front line: where the ground that is nearer to a German unit meets that nearer to an Allied one."""

from functools import lru_cache

from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Situation
from hexside.kit import Label

_REACH = 5
"""Where the armies are more than twice this far apart, there is no line."""


def front_line(g: Situation) -> tuple[tuple[Label, Label], ...]:
    """Hexsides, the German hex first."""
    return _between(g.setting.land, army(g, "german").held, army(g, "allied").held)


@lru_cache(4)
def _between(land: Land, german: frozenset[Label], allied: frozenset[Label]) -> tuple[tuple[Label, Label], ...]:
    near = land.near.__getitem__
    east, west, east_rim, west_rim = set(german), set(allied), set(german), set(allied)
    for _ in range(_REACH):
        west_rim = set[Label]().union(*map(near, west_rim)) - west - east
        west |= west_rim
        east_rim = set[Label]().union(*map(near, east_rim)) - west - east
        east |= east_rim
    touching = sorted(hex for hex in east if not west.isdisjoint(near(hex)))
    return tuple((hex, beyond) for hex in touching for beyond in near(hex) if beyond in west)
