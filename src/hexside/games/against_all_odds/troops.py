"""Each side's units by place. An impulse seldom changes both sides, so the other's are worked out once."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import Kit, Setting
from hexside.games.against_all_odds.state import Group, Position, Unit
from hexside.kit import kept

place_of = attrgetter("at")


def has_a_shot_left(unit: Unit, it: Kit) -> bool:
    if unit.broken or unit.done or unit.disarmed or it.leader:
        return False
    return not (unit.shots or it.heavy or unit.moved == "run") if unit.moved else unit.shots < it.counter.rate


class Troops:
    def __init__(self, setting: Setting, units: list[Unit]) -> None:
        self.setting, self.units, self.held = setting, units, frozenset(map(place_of, units))

    @kept
    def stacks(self) -> Mapping[Place, Group]:
        found: dict[Place, Group] = {}
        for unit in self.units:
            found[unit.at] = (*found[unit.at], unit) if unit.at in found else (unit,)
        return found

    @kept
    def loaded(self) -> Sequence[Unit]:
        """Those with a shot left."""
        kits = self.setting.kits
        return [unit for unit in self.units if has_a_shot_left(unit, kits[unit.id])]

    @kept
    def bulk(self) -> dict[Place, int]:
        bulks, used = self.setting.bulks, dict.fromkeys(self.held, 0)
        for unit in self.units:
            used[unit.at] += bulks[unit.id]
        return used


_last: dict[str, tuple[object, Troops]] = {}
"""Each side's, with the state's units that they were last drawn from."""


def troops(g: Position, side: str) -> Troops:
    every, known = g.state.units, _last.get(side)
    if known is None or known[1].setting is not g.setting:
        known = None, Troops(g.setting, [])
    if known[0] is not every:
        units = [unit for unit in every.values() if unit.side == side]
        known = _last[side] = every, known[1] if known[1].units == units else Troops(g.setting, units)
    return known[1]
