"""Each side's units by hex and by formation, and the zones that they throw (S9.2).

An `Army` depends on that side's units alone, so the enemy's is worked out once for a whole run of moves.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Closed, Land, Memo
from hexside.games.last_blitzkrieg.position import Command, Situation, Unit
from hexside.kit import Label

STACKING = 2
SCREEN_RADIUS = 3


def enemy_of(side: Side) -> Side:
    return "german" if side == "allied" else "allied"


class Army:
    def __init__(self, land: Land, units: tuple[Unit, ...]) -> None:
        self.land = land
        self.stacks: dict[Label, list[Unit]] = {}
        self._members: dict[str | None, list[Unit]] = {}
        self._support: dict[str | None, list[Unit]] = {}
        for unit in units:
            if unit.hex:
                self.stacks.setdefault(unit.hex, []).append(unit)
            if unit.hex or unit.entry:
                self._members.setdefault(unit.host, []).append(unit)
            elif unit.support and not unit.due:
                self._support.setdefault(unit.host, []).append(unit)
        self.engagement_zone: Memo[int, frozenset[Label]] = Memo(self._engagement_zone)
        """By the day's visibility."""

    def at(self, hex: Label | None) -> list[Unit]:
        return self.stacks.get(hex, []) if hex else []

    def members(self, formation: str | None) -> list[Unit]:
        """On the map or waiting to enter it. With None, the unassigned."""
        return self._members.get(formation, [])

    def in_support(self, formation: str | None) -> list[Unit]:
        return self._support.get(formation, [])

    def support_of(self, unit: Unit) -> list[Unit]:
        """The units in Support that serve this one now (S10)."""
        return self.in_support(unit.host) if unit.hosts_support and not unit.dropped else []

    def screened(self, hex: Label) -> bool:
        return hex in self.stacks and all(unit.screening for unit in self.stacks[hex])

    @cached_property
    def zoc(self) -> frozenset[Label]:
        return self._round([hex for hex, unit in self._guards])

    @cached_property
    def armour_zoc(self) -> frozenset[Label]:
        """Of AV units on the map."""
        return self._round([hex for hex, unit in self._guards if unit.face.armour])

    @cached_property
    def av_zoc(self) -> frozenset[Label]:
        """Of those, and of infantry with Support: all that stops a Tac unit."""
        return self.armour_zoc | self._round([hex for hex, unit in self._guards if self.support_of(unit)])

    @cached_property
    def held(self) -> frozenset[Label]:
        return frozenset(self.stacks)

    @cached_property
    def screen_zone(self) -> frozenset[Label]:
        screens = [hex for hex, stack in self.stacks.items() for unit in stack if unit.screening]
        return frozenset(near for hex in screens for near in self.land.within(hex, SCREEN_RADIUS))

    @cached_property
    def _guards(self) -> list[tuple[Label, Unit]]:
        placed = ((hex, unit) for hex, stack in self.stacks.items() for unit in stack)
        return [(hex, unit) for hex, unit in placed if not unit.screening and not unit.face.unprepared]

    def _round(self, hexes: list[Label]) -> frozenset[Label]:
        return frozenset[Label]().union(*map(self.land.near.__getitem__, hexes))

    def _engagement_zone(self, visibility: int) -> frozenset[Label]:
        guns = ((hex, gun) for hex, unit in self._guards if (gun := unit.face.armour) and gun.kind != "light")
        return frozenset[Label]().union(*(self.land.in_sight[hex, min(gun.range, visibility)] for hex, gun in guns))


_army = lru_cache(48)(Army)
_latest: dict[Side, tuple[dict[str, Unit], Army]] = {}
"""Most questions are about the same position as the last, and then not even the cache need be searched."""


def army(g: Situation, side: Side) -> Army:
    units, land, latest = g.state.units, g.setting.land, _latest.get(side)
    if latest and latest[0] is units and latest[1].land is land:
        return latest[1]
    names = g.setting.armies.rosters[side]
    found = _army(land, tuple([unit for name, unit in units.items() if name in names]))
    _latest[side] = units, found
    return found


def enemy_army(g: Situation, side: Side) -> Army:
    return army(g, enemy_of(side))


def commands(g: Situation, side: Side) -> Iterator[Command]:
    """The side's formations whose HQs have arrived."""
    return (command for command in g.state.commands.values() if command.hq and command.side == side)


def rear_echelon(g: Situation, side: Side) -> set[Label]:
    """The hexes of the side's HQs and trains."""
    mine = (command for command in g.state.commands.values() if command.side == side and not command.waiting)
    return {hex for command in mine for hex in (command.hq, command.trains) if hex}


_last_closed: list[tuple[object, Closed]] = [(None, frozenset())]


def closed_bridges(g: Situation) -> Closed:
    bridges, (seen, closed) = g.state.bridges, _last_closed[0]
    if seen is not bridges:
        closed = _both_ways(tuple([id for id, bridge in bridges.items() if bridge.status != "ok"]))
        _last_closed[0] = bridges, closed
    return closed


@lru_cache(64)
def _both_ways(bridges: tuple[str, ...]) -> Closed:
    return frozenset(side for a, _, b in (id.partition("/") for id in bridges) for side in ((a, b), (b, a)))


def forbidden_victory_hexes(g: Situation, side: Side) -> set[Label]:
    """Those that the enemy controls, but for any with an objective of this side on it (4.0)."""
    active = g.state.active
    marked = active.markers if active and active.side == side else ()
    return {hex for hex, holder in g.state.holders.items() if holder != side and hex not in marked}
