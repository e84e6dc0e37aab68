"""For the veteran: it plans each activation."""

from collections.abc import Hashable, Mapping
from math import sqrt
from pathlib import Path
from typing import ClassVar

from hexside.games.d_day.attack import Attack
from hexside.games.d_day.close_combat import Fight
from hexside.games.d_day.movement import Move
from hexside.games.d_day.opponent.goals import PATIENCE, might, pressures, turns_to
from hexside.games.d_day.opponent.outlook import Outlook, dangers
from hexside.games.d_day.opponent.stakes import WEAR, turns_left
from hexside.games.d_day.opponent.temper import Temper
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.stacks import units_in
from hexside.games.d_day.state import Position
from hexside.games.d_day.units import ALLIED, GERMAN, enemy_of
from hexside.games.d_day.victory import score
from hexside.games.d_day.words import place_name
from hexside.kit import Decision, Tactics, favouring

_PLANS = {
    "Press on to the objectives, and accept the losses": {"stride": 2, "capture": 1.7, "thrift": 0.6, "defence": 0.5},
    "Hold what you have, and spare the men": {"defence": 2, "guard": 1.7, "caution": 1.7, "thrift": 1.5},
    "Destroy the enemy who is at hand": {"stride": 0.5, "impatience": 2, "strength": 2, "support": 0.6, "shock": 1.7},
}


class BeachTactics(Tactics[Position, Setting, Temper]):
    rookie = Temper()
    file = Path(__file__).with_name("doctrine.toml")
    leanings: ClassVar[Mapping[str, Mapping[str, Mapping[str, float]]]] = {"attack": _PLANS, "defence": _PLANS}

    def attacker(self, g: Situation) -> str:
        return ALLIED

    def spell(self, g: Situation) -> Hashable:
        return g.state.active and (g.state.turn, g.state.active)

    def has_the_move(self, g: Situation, seat: str) -> bool:
        return any(g.state.units[id].side == seat and g.state.units[id].movement for id in g.state.operations)

    def explain(self, decision: Decision[Position, Setting], choice: object) -> str:
        g = decision.g
        if isinstance(choice, Move):
            unit, danger = decision.given[0], dangers(g, decision.seat)
            goal = Outlook(g, decision.seat).plan.get(unit.id)
            task = goal and ("guard" if g.state.holders.get(goal.hex) == decision.seat else "take")
            errand = f"{unit.id} is wanted to {task} {place_name(g, goal.hex)}." if goal else ""
            safer = danger.get(choice.to, 0) < danger.get(unit.place, 0)
            return f"{errand} {'It will be under less fire there.' * safer}".strip()
        if isinstance(choice, Attack | Fight) and decision.given:
            return "The hits that it can expect to deal here are worth more than those it risks, or than any move."
        return ""

    def signs(self, g: Situation) -> dict[str, float]:
        """In tens of points. A lead counts for more as the end nears."""
        waiting = [unit for unit in g.state.units.values() if unit.hex and unit.formation in g.state.cup]
        left = turns_left(g) + len(waiting) / max(1, sum(bool(unit.hex) for unit in g.state.units.values()))
        signs = {"the score": score(g, ALLIED).value - score(g, GERMAN).value, "the time left": left}
        threats = {side: pressures(g, side) for side in (ALLIED, GERMAN)}
        for side, name in ((ALLIED, "Allied"), (GERMAN, "German")):
            units = [unit for unit in g.state.units.values() if unit.side == side and not unit.destroyed]
            wanted = {hex: points for hex, points in g.setting.objectives.items() if g.state.holders.get(hex) != side}
            ours, theirs, danger = threats[enemy_of(side)], threats[side], dangers(g, side)
            grip = sum(points * ours[hex] / (ours[hex] + theirs[hex] + 2) for hex, points in wanted.items())
            empty = [hex for hex in wanted if not units_in(g, hex)]
            nearness = [
                might(unit) * max((PATIENCE ** turns_to(g, unit, hex) for hex in wanted), default=0) for unit in units
            ]
            own = {
                f"{name} strength": left * sum(map(might, units)) / 20,
                f"{name} hits": -min(left, 1) * sum(WEAR[unit.hits] for unit in units),
                f"{name} units under fire": -sum(min(danger.get(unit.hex or "", 0), 2) for unit in units) / 2,
                f"{name} pressure on objectives": min(left, 1) * grip,
                f"objectives open to the {name} side": sum(wanted[hex] * min(1, ours[hex] / 3) for hex in empty),
                f"the {name} advance": min(left, 2) * sum(nearness) / 10,
            }
            signs |= favouring(side == ALLIED, own)
        return {name: value / 10 / sqrt(left + 0.5) for name, value in signs.items()}
