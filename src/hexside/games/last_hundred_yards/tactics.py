"""For the veteran: it tries each order out to the end of the turn."""

from collections.abc import Hashable, Mapping, Sequence
from math import prod
from pathlib import Path
from typing import ClassVar

from hexside.games.last_hundred_yards import mortars, victory
from hexside.games.last_hundred_yards.appraisal import Appraisal
from hexside.games.last_hundred_yards.assault import REACH
from hexside.games.last_hundred_yards.concealment import in_cover
from hexside.games.last_hundred_yards.forces import STACK, force, impacts
from hexside.games.last_hundred_yards.orders import Order
from hexside.games.last_hundred_yards.setting import Setting
from hexside.games.last_hundred_yards.state import Position, State, Unit
from hexside.games.last_hundred_yards.temper import Temper
from hexside.games.last_hundred_yards.units import fights, is_leader
from hexside.kit import Decision, Label, Tactics, favouring

_PURPOSES = {
    "fire": "No other shot would do more, and an enemy under a marker fires worse until the turn ends.",
    "mortar": "The rounds would do most harm there, and none of your men is close to them.",
    "assault": "With those who can still join in, the chance of winning the hex is worth the risk.",
    "reinforce": "The fight there hangs in the balance.",
    "recover": "Disrupted men cannot fight, and the next hit costs them a step.",
}


class PlatoonTactics(Tactics[State, Setting, Temper]):
    rookie = Temper()
    file = Path(__file__).with_name("doctrine.toml")
    leanings: ClassVar[Mapping[str, Mapping[str, Mapping[str, float]]]] = {
        "attack": {
            "Close in, and assault": {"haste": 2, "fire": 0.5, "prize": 1.5},
            "Win the firefight first": {"fire": 3, "prize": 0.6, "repulse": 2},
            "Work forward under cover": {"caution": 2.5, "crowding": 2.5, "shells": 2},
        },
        "defence": {
            "Fire at whatever shows itself": {"patience": 0.2, "mortar_thrift": 0.3, "fire": 2},
            "Keep out of their sight": {"caution": 3, "inertia": 0.3, "fire": 0.5},
            "Counter-attack": {"prize": 2.5, "repulse": 0.6, "haste": 2},
        },
    }

    foresight = 0
    order_by_order = True

    def attacker(self, g: Position) -> str:
        return g.setting.attacker

    def spell(self, g: Position) -> Hashable:
        return g.state.turn

    def has_the_move(self, g: Position, seat: str) -> bool:
        return g.state.turn > 0

    def explain(self, decision: Decision[State, Setting], choice: object) -> str:
        if not isinstance(choice, Order):
            return ""
        if choice.kind not in ("move", "withdraw") or not choice.hex:
            return _PURPOSES.get(choice.kind, "")
        view, here = Appraisal(decision.g, decision.seat), decision.given[0][0].hex
        ground = "nearer to the objective" if view.to_goal(choice.hex) < view.to_goal(here) else "a better place"
        safer = view.danger(choice.hex, True) <= view.danger(here, False)
        return f"That is {ground}, and {'under no more fire than here' if safer else 'worth the fire that it risks'}."

    def signs(self, g: Position) -> dict[str, float]:
        setting, goals, ranges = g.setting, victory.outstanding(g), g.setting.ground.ranges
        attackers, defenders = force(g, setting.attacker).units, force(g, setting.defender).units
        spare = setting.mission.limit - victory.score(g).value
        able = [unit for unit in attackers if fights(g, unit) and not unit.disrupted and not unit.regrouping]
        odds = [_odds(g, [it for it in able if ranges[it.hex][goal] <= REACH], defenders, goal) for goal in goals]
        signs = {
            "points to spare": min(spare, 20) / 10,
            "the clock running out": min(max(spare, -6), 6) / 6,
            "points to spare for each objective": min(max(spare + 3, 0) / (len(goals) + 0.5), 8) / 8,
            "objectives still to win": -len(goals) / 3,
            "assaults in hand": sum(odds) / 2,
            "the last assaults in hand": prod(odds),
            "the initiative": float(g.state.initiative == setting.attacker),
            "the defender's mortar": -float(mortars.ready(g, setting.defender)),
        }
        for side, units, name in (
            (setting.attacker, attackers, "attackers"),
            (setting.defender, defenders, "defenders"),
        ):
            men = [unit for unit in units if fights(g, unit)]
            ready = [unit for unit in men if not unit.disrupted]
            to_go = {unit.id: min((ranges[unit.hex][goal] for goal in goals), default=0) for unit in units}
            leaders = [unit for unit in units if is_leader(g, unit) and not unit.disrupted]
            near = {unit.id: 1 / (1 + max(0, to_go[unit.id] - REACH) / 3) for unit in units}
            own = {
                f"steps lost by the {name}": -g.state.steps_lost[side] / 3,
                f"{name} near": sum(near[unit.id] for unit in men) / 3,
                f"{name} disrupted": -sum(near[unit.id] for unit in men if unit.disrupted) / 3,
                f"{name} regrouping": -sum(unit.regrouping for unit in men) / 3,
                f"{name} in cover": sum(near[unit.id] for unit in men if in_cover(g, unit.hex)) / 3,
                f"{name} under mortar fire": -sum(unit.hex in impacts(g) for unit in units) / 3,
                f"leaders of the {name}": sum(near[unit.id] for unit in leaders) / 2,
                f"{name} at the objective": sum(to_go[unit.id] <= REACH for unit in ready) / 3,
                f"the way that the {name} have to go": -sum(min(to_go[unit.id], 10) for unit in men)
                / 10
                / (len(men) or 1),
            }
            signs |= favouring(side == setting.attacker, own)
        return signs


def _odds(g: Position, near: list[Unit], defenders: Sequence[Unit], goal: Label) -> float:
    """Roughly, the chance that those who are near could take a hex next turn."""
    holding = sum(0.4 if unit.disrupted else 1 for unit in defenders if unit.hex == goal)
    strength = min(len(near), STACK)
    return strength**2 / (strength**2 + (holding * (1 + 0.5 * in_cover(g, goal))) ** 2 + 0.3)
