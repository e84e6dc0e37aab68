"""Each side's units by hex and by formation, and the zones that they throw (S9.2).

An `Army` depends on that side's units alone, so the enemy's is worked out once for a whole run of moves, and
the mover's own is carried on from the one before.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import is_not

from msgspec import Struct

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Closed, Land
from hexside.games.last_blitzkrieg.position import Command, MarkedBridge, Situation, Unit
from hexside.games.last_blitzkrieg.zones import Zones, united
from hexside.kit import Label, Memo, kept, latest, per_side

STACKING = 2
_FEW = 12
"""Past this many changed units, an army is drawn up afresh."""


def enemy_of(side: Side) -> Side:
    return "german" if side == "allied" else "allied"


_Index = dict[str | None, list[Unit]]


class Army:
    """Every list of units is in the order that the state has them."""

    def __init__(self, land: Land, units: Sequence[Unit], before: Army | None = None) -> None:
        """With `before`, its indexes are taken over as they are."""
        self.land, self.units = land, units
        self._places: dict[str, int] = before._places if before else {unit.id: n for n, unit in enumerate(units)}
        self._stacks: _Index = before._stacks.copy() if before else {}
        self._members: _Index = before._members.copy() if before else {}
        self._support: _Index = before._support.copy() if before else {}
        self._zones: dict[str | None, Zones] = before._zones.copy() if before else {}
        for unit in () if before else units:
            for index, key in self._filing(unit):
                index.setdefault(key, []).append(unit)

    def after(self, changed: Unit) -> Army:
        """The army with one of its units as it now is."""
        units, place = list(self.units), self._places[changed.id]
        following = Army(self.land, units, self)
        following._replace(units[place], changed)
        units[place] = changed
        return following

    def _filing(self, unit: Unit) -> Iterator[tuple[_Index, str | None]]:
        if unit.hex:
            yield self._stacks, unit.hex
        if unit.hex or unit.entry:
            yield self._members, unit.host
        elif unit.support and not unit.due:
            yield self._support, unit.host

    def _replace(self, old: Unit, new: Unit) -> None:
        """The lists are shared with the army before, so each is made anew."""
        self._zones.pop(old.host, None)
        self._zones.pop(new.host, None)
        for index, key in self._filing(old):
            if others := [unit for unit in index.pop(key) if unit.id != old.id]:
                index[key] = others
        for index, key in self._filing(new):
            index[key] = index.get(key, []).copy()
            insort(index[key], new, key=lambda unit: self._places[unit.id])

    @kept
    def stacks(self) -> dict[Label, list[Unit]]:
        """In the order of their first units, whichever way the position came about."""
        return {unit.hex: self._stacks[unit.hex] for unit in self.units if unit.hex}

    def at(self, hex: Label | None) -> list[Unit]:
        return self._stacks.get(hex, [])

    def full(self, hexes: Iterable[Label]) -> set[Label]:
        """Those of the hexes that have no room for another unit."""
        return {hex for hex in self._stacks.keys() & hexes if hex and len(self._stacks[hex]) >= STACKING}

    def members(self, formation: str | None) -> list[Unit]:
        """On the map or waiting to enter it. With None, the unassigned."""
        return self._members.get(formation, [])

    def in_support(self, formation: str | None) -> list[Unit]:
        return self._support.get(formation, [])

    def support_of(self, unit: Unit) -> list[Unit]:
        """The units in Support that serve this one now (S10)."""
        return self.in_support(unit.host) if unit.hosts_support and not unit.dropped else []

    @kept
    def engagement_zone(self) -> Memo[int, frozenset[Label]]:
        """By the day's visibility."""
        zones = self._all_zones
        return Memo(lambda visibility: united([one.engagement(visibility) for one in zones]))

    def screened(self, hex: Label) -> bool:
        return hex in self._stacks and all(unit.screening for unit in self._stacks[hex])

    @kept
    def zoc(self) -> frozenset[Label]:
        return united([one.zoc for one in self._all_zones])

    @kept
    def armour_zoc(self) -> frozenset[Label]:
        """Of AV units on the map."""
        return united([one.armour_zoc for one in self._all_zones])

    @kept
    def av_zoc(self) -> frozenset[Label]:
        """Of those, and of infantry with Support: all that stops a Tac unit."""
        return united([one.av_zoc for one in self._all_zones])

    @kept
    def held(self) -> frozenset[Label]:
        return frozenset(filter(None, self._stacks))

    @kept
    def screen_zone(self) -> frozenset[Label]:
        return united([one.screen for one in self._all_zones])

    @kept
    def _all_zones(self) -> list[Zones]:
        for host in self._members.keys() - self._zones.keys():
            self._zones[host] = Zones(self.land, self._members[host], host in self._support)
        return list(self._zones.values())


class _Muster(Struct, frozen=True):
    units: dict[str, Unit]
    listed: list[Unit]
    land: Land | None
    armies: dict[Side, Army]


_army = lru_cache(48)(Army)
_muster = _Muster({}, [], None, {})
"""Most questions are about the same position as the last, or one in which a unit or two have changed."""


def army(g: Situation, side: Side) -> Army:
    global _muster
    last, units, land = _muster, g.state.units, g.setting.land
    if last.units is not units or last.land is not land:
        listed = list(units.values())
        last = _muster = _Muster(units, listed, land, _carried_on(last, land, listed) or _drawn_up(land, listed))
    return last.armies[side]


def _drawn_up(land: Land, units: list[Unit]) -> dict[Side, Army]:
    return {side: _army(land, tuple([unit for unit in units if unit.side == side])) for side in SIDES}


def _carried_on(last: _Muster, land: Land, news: list[Unit]) -> dict[Side, Army] | None:
    if last.land is not land or len(last.listed) != len(news):
        return None
    olds, armies = last.listed, last.armies.copy()
    changed = list(compress(count(), map(is_not, olds, news)))
    if len(changed) > _FEW:
        return None
    for place in changed:
        old, new = olds[place], news[place]
        if old.id != new.id or old.printing != new.printing:
            return None
        armies[old.side] = armies[old.side].after(new)
    return armies


def enemy_army(g: Situation, side: Side) -> Army:
    return army(g, enemy_of(side))


@per_side("commands")
def commands(g: Situation, side: Side) -> Sequence[Command]:
    """The side's formations whose HQs have arrived."""
    return [command for command in g.state.commands.values() if command.hq and command.side == side]


@per_side("commands")
def rear_echelon(g: Situation, side: Side) -> frozenset[Label]:
    """The hexes of the side's HQs and trains."""
    mine = [command for command in g.state.commands.values() if command.side == side and not command.waiting]
    return frozenset(filter(None, [one.hq for one in mine] + [one.trains for one in mine]))


def closed_bridges(g: Situation) -> Closed:
    return _closed(g.state.bridges)


@latest
def _closed(bridges: dict[str, MarkedBridge]) -> Closed:
    return _both_ways(tuple([id for id, bridge in bridges.items() if bridge.status != "ok"]))


@lru_cache(64)
def _both_ways(bridges: tuple[str, ...]) -> Closed:
    return frozenset(side for a, _, b in (id.partition("/") for id in bridges) for side in ((a, b), (b, a)))


@per_side("holders")
def unheld_victory_hexes(g: Situation, side: Side) -> frozenset[Label]:
    """Those that the enemy controls."""
    return frozenset([hex for hex, holder in g.state.holders.items() if holder != side])


def forbidden_victory_hexes(g: Situation, side: Side) -> frozenset[Label]:
    """Those that the enemy controls, but for any with an objective of this side on it (4.0)."""
    active, theirs = g.state.active, unheld_victory_hexes(g, side)
    return theirs.difference(active.markers) if active and active.side == side else theirs


def entry_is_open(g: Situation, side: Side, hex: Label) -> bool:
    held = hex in enemy_army(g, side).stacks or hex in rear_echelon(g, enemy_of(side))
    return not held and g.state.holders.get(hex, side) == side
