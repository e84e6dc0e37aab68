"""The front line: where the ground that is nearer to a German unit meets that nearer to an Allied one."""

from functools import lru_cache

from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Situation
from hexside.kit import Label, flood

_REACH = 5
"""Where the armies are more than twice this far apart, there is no line."""


def front_line(g: Situation) -> tuple[tuple[Label, Label], ...]:
    """Hexsides, the German hex first."""
    return _between(g.setting.land, army(g, "german").held, army(g, "allied").held)


@lru_cache(4)
def _between(land: Land, german: frozenset[Label], allied: frozenset[Label]) -> tuple[tuple[Label, Label], ...]:
    """A hex that is as near to both is the Allies'."""
    east, west = set(german), set(allied)
    for hex, before in flood(land.near, [*allied, *german], _REACH).items():
        if before:
            (west if before in west else east).add(hex)
    touching = sorted(hex for hex in east if not west.isdisjoint(land.near[hex]))
    return tuple((hex, beyond) for hex in touching for beyond in land.near[hex] if beyond in west)
