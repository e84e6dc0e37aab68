"""For the veteran: it plans the platoons' orders a turn at a time."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import ClassVar

from hexside.games.last_hundred_yards import victory
from hexside.games.last_hundred_yards.appraisal import Appraisal
from hexside.games.last_hundred_yards.orders import Order
from hexside.games.last_hundred_yards.setting import Setting
from hexside.games.last_hundred_yards.state import Position, State
from hexside.games.last_hundred_yards.temper import Temper
from hexside.games.last_hundred_yards.units import fights, force, is_leader
from hexside.kit import Decision, Tactics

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
        view, here = Appraisal(decision.g, decision.seat), decision.given[0].hex
        ground = "nearer to the objective" if view.to_goal(choice.hex) < view.to_goal(here) else "a better place"
        safer = view.danger(choice.hex, True) <= view.danger(here, False)
        return f"That is {ground}, and {'under no more fire than here' if safer else 'worth the fire that it risks'}."

    def signs(self, g: Position) -> dict[str, float]:
        setting, goals = g.setting, victory.outstanding(g)
        spare = setting.mission.limit - victory.score(g).value
        signs = {
            "points to spare": min(spare, 20) / 10,
            "the clock running out": min(max(spare, -6), 6) / 6,
            "objectives still to win": len(goals) / 3,
            "the initiative": float(g.state.initiative == setting.attacker),
        }
        for side, name in ((setting.attacker, "attackers"), (setting.defender, "defenders")):
            units = force(g, side)
            men = [unit for unit in units if fights(g, unit)]
            ready = [unit for unit in men if not unit.disrupted]
            ranges = sorted(min((setting.ground.ranges(unit.hex)[goal] for goal in goals), default=0) for unit in ready)
            signs |= {
                f"steps lost by the {name}": g.state.steps_lost[side] / 3,
                f"{name} disrupted": (len(men) - len(ready)) / 3,
                f"{name} regrouping": sum(unit.regrouping for unit in men) / 3,
                f"leaders of the {name}": sum(is_leader(g, unit) and not unit.disrupted for unit in units) / 2,
                f"{name} at the objective": sum(range_ <= 2 for range_ in ranges) / 3,
                f"the way that the {name} have to go": sum([*ranges, 8, 8, 8, 8][:4]) / 20,
            }
        return signs
