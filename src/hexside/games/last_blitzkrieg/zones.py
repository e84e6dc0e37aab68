"""The zones that one formation's units throw (S9.2). They hold until one of those units changes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Unit
from hexside.kit import Label, kept

SCREEN_RADIUS = 3
NOWHERE: frozenset[Label] = frozenset()


def united(zones: Iterable[Iterable[Label]]) -> frozenset[Label]:
    return NOWHERE.union(*zones)


@lru_cache(8)
def all_of(*zones: frozenset[Label]) -> frozenset[Label]:
    """As `united`, and remembered: the pieces of one activation mostly meet the same ones."""
    return united(zones)


class Zones:
    def __init__(self, land: Land, members: Sequence[Unit], supported: bool) -> None:
        self._land, self._supported = land, supported
        placed = [(unit.hex, unit) for unit in members if unit.hex]
        self._guards = [(hex, unit) for hex, unit in placed if not unit.screening and not unit.face.unprepared]
        self.zoc = united([land.near[hex] for hex, _ in self._guards])
        self.screen = united([land.disc(hex, SCREEN_RADIUS) for hex, unit in placed if unit.screening])
        self._engagement: dict[int, frozenset[Label]] = {}

    @kept
    def armour_zoc(self) -> frozenset[Label]:
        return united([self._land.near[hex] for hex, unit in self._guards if unit.face.armour])

    @kept
    def av_zoc(self) -> frozenset[Label]:
        hosts = [hex for hex, unit in self._guards if self._supported and unit.hosts_support and not unit.dropped]
        return self.armour_zoc.union(*map(self._land.near.__getitem__, hosts))

    def engagement(self, visibility: int) -> frozenset[Label]:
        if visibility not in self._engagement:
            guns = [(hex, gun) for hex, unit in self._guards if (gun := unit.face.armour) and gun.kind != "light"]
            self._engagement[visibility] = united(
                [self._land.in_sight[hex, min(gun.range, visibility)] for hex, gun in guns]
            )
        return self._engagement[visibility]
