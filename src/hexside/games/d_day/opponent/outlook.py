"""What it is worth for a unit to stand in one hex and not another."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, lru_cache

from msgspec import structs

from hexside.games.d_day.attack import lone_factor
from hexside.games.d_day.close_combat import Fight
from hexside.games.d_day.opponent.goals import Goal, exposure, marches, plan, pressures
from hexside.games.d_day.opponent.stakes import Duel, loss, shot_chances, turns_left
from hexside.games.d_day.opponent.temper import Musing
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.stacks import enemy_hexes, units_in
from hexside.games.d_day.support import spendable
from hexside.games.d_day.units import HITS_TO_DESTROY, Unit, enemy_of
from hexside.kit import Label

FOOTHOLD = 0.1
"""The worth of winning a hex that is no objective."""


class Outlook:
    """One side's view of one position."""

    def __init__(self, g: Musing, side: str) -> None:
        self.g, self.side, self.temper = g, side, g.temper
        self.enemies = frozenset(enemy_hexes(g, side))
        self._standings: dict[tuple[str, Label], float] = {}

    @cached_property
    def plan(self) -> dict[str, Goal]:
        return plan(self.g, self.side, self._pressures)

    def standing(self, unit: Unit, hex: Label) -> float:
        if (unit.id, hex) not in self._standings:
            self._standings[unit.id, hex] = self._standing(unit, hex)
        return self._standings[unit.id, hex]

    def _standing(self, unit: Unit, hex: Label) -> float:
        friends = sum(other.side == unit.side and other.id != unit.id for other in units_in(self.g, hex))
        guarding = self._guarding(unit, hex, friends) if hex in self.g.setting.objectives else 0
        hits = min(self._danger.get(hex, 0), HITS_TO_DESTROY) * self.temper.caution
        hits *= self.temper.company if friends else 1
        return guarding + self._progress(unit, hex) - (hits * loss(self.g, unit) if hits else 0)

    def gain(self, unit: Unit, to: Label, path: tuple[Label, ...] = ()) -> float:
        taken = (hex for hex in path or (to,) if self.g.state.holders.get(hex, self.side) != self.side)
        return self.standing(unit, to) - self.standing(unit, unit.place) + sum(self._capture(hex) for hex in taken)

    def _capture(self, hex: Label) -> float:
        """An empty objective is worth little to a unit that could not keep it."""
        return self.prize(hex) * (1 - exposure(self._pressures[hex]) if turns_left(self.g) else 1)

    def prize(self, hex: Label) -> float:
        """What winning the hex is worth. An objective's points go from one side to the other, so they count twice."""
        return FOOTHOLD + 2 * self.g.setting.objectives.get(hex, 0) * (
            self.temper.capture if turns_left(self.g) else 0.9
        )

    def assault(self, fight: Fight) -> float:
        """A close combat, against a defender who is expected to call for some support."""
        expected = spendable(self.g, enemy_of(self.side))[-1]
        return Duel(
            self.g, structs.replace(fight, defensive_support=(expected + 1) // 2), self.prize(fight.hex)
        ).value()

    def _guarding(self, unit: Unit, hex: Label, friends: int) -> float:
        goal = self.plan.get(unit.id)
        ours = self.g.state.holders[hex] == self.side
        meant = not turns_left(self.g) or (goal is not None and goal.hex == hex) or (ours and not friends)
        guard = self.temper.second_guard if friends else self.temper.guard
        return self.g.setting.objectives[hex] * exposure(self._pressures[hex]) * guard if meant else 0

    def _progress(self, unit: Unit, hex: Label) -> float:
        goal = self.plan.get(unit.id)
        if goal is None or not turns_left(self.g):
            return 0
        closing = goal.hex in self.enemies and not unit.damaged and hex in self.g.board.neighbours(goal.hex)
        march = marches(self.g.setting, unit.type, goal.hex, self.enemies).get(hex, 99)
        return self.temper.closing * closing - self.temper.stride * march

    @cached_property
    def _pressures(self) -> dict[Label, float]:
        return pressures(self.g, self.side)

    @cached_property
    def _danger(self) -> dict[Label, float]:
        return dangers(self.g, self.side)


def dangers(g: Situation, side: str) -> dict[Label, float]:
    """The hits to be expected in each hex, if every enemy that could fire at it did."""
    danger: dict[Label, float] = defaultdict(float)
    for unit in g.state.units.values():
        if unit.side != side and unit.hex and (turns_left(g) or unit.formation in g.state.cup):
            for hex, chance in _menace(g.setting, unit).items():
                danger[hex] += chance
    return danger


@lru_cache(maxsize=4096)
def _menace(setting: Setting, unit: Unit) -> Mapping[Label, float]:
    """Its chance of hitting each hex nearby: in full next door, and at half strength where it must first move."""
    near = setting.board.within(unit.place, 2 if unit.movement else 1)
    return {hex: sum(shot_chances(lone_factor(setting, unit, "full", hex))) for hex in near}
