"""Each side's units by place. An impulse seldom changes both sides, so the other's are worked out once."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter

from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import ENEMY, Profile, Setting
from hexside.games.against_all_odds.state import Group, Position, Unit
from hexside.kit import kept, per_side

place_of = attrgetter("at")


def has_a_shot_left(unit: Unit, it: Profile) -> bool:
    if unit.done or unit.broken or unit.disarmed or it.leader:
        return False
    return not (unit.shots or it.heavy or unit.moved == "run") if unit.moved else unit.shots < it.counter.rate


class Troops:
    """One side's units. They equal those of the state, but may not be the very same objects."""

    def __init__(self, setting: Setting, units: Sequence[Unit]) -> None:
        used: dict[Place, int] = {}
        self.shared: tuple[Place, ...] = ()
        """The places with more than one unit."""
        bulks = setting.bulks
        for unit in units:
            if unit.at in used:
                used[unit.at] += bulks[unit.id]
                self.shared += (unit.at,)
            else:
                used[unit.at] = bulks[unit.id]
        self.setting, self.units, self.bulk, self.held = setting, units, used, frozenset(used)

    @kept
    def stacks(self) -> Mapping[Place, Group]:
        found: dict[Place, Group] = {}
        for unit in self.units:
            found[unit.at] = (*found[unit.at], unit) if unit.at in found else (unit,)
        return found

    @kept
    def manned(self) -> set[Place]:
        """The places that are not held by tanks alone."""
        return {unit.at for unit in self.units if unit.id not in self.setting.tanks}

    @kept
    def loaded(self) -> Sequence[Unit]:
        """Those with a shot left."""
        profiles = self.setting.profiles
        return [unit for unit in self.units if has_a_shot_left(unit, profiles[unit.id])]

    def crowded(self, group: Group) -> Sequence[Place]:
        """The places that have no room for the group to come in."""
        room = self.setting.charts.numbers["stacking"]
        for unit in group:
            room -= self.setting.bulks[unit.id]
        if not self.bulk or max(self.bulk.values()) <= room:
            return ()
        return [place for place, bulk in self.bulk.items() if bulk > room]


class Front:
    """How the two sides stand, as one of them sees it."""

    __slots__ = ("marks", "melees", "ours", "theirs")

    def __init__(self, ours: Troops, theirs: Troops) -> None:
        self.ours, self.theirs = ours, theirs
        self.marks: Collection[Place] = theirs.bulk
        """The places that we may fire into: the enemy's, unless we are there too."""
        self.melees: Collection[Place] = ()
        """Those in which both sides have men."""
        if not ours.held.isdisjoint(theirs.held):
            self.marks = [place for place in theirs.bulk if place not in ours.held]
            self.melees = ours.manned & theirs.manned

    def unlocked(self, units: Sequence[Unit]) -> Sequence[Unit]:
        """Of either side's units, all but the men who are in a melee."""
        if not self.melees:
            return units
        return [unit for unit in units if unit.at not in self.melees or unit.id in self.ours.setting.tanks]


_last: dict[str, Troops] = {}


def _troops(setting: Setting, side: str, units: list[Unit]) -> Troops:
    known = _last.get(side)
    if known is None or known.setting is not setting or known.units != units:
        known = _last[side] = Troops(setting, units)
    return known


@per_side("units")
def front(g: Position, side: str) -> Front:
    ours, theirs = [], []
    for unit in g.state.units.values():
        if unit.side == side:
            ours.append(unit)
        else:
            theirs.append(unit)
    return Front(_troops(g.setting, side, ours), _troops(g.setting, ENEMY[side], theirs))
