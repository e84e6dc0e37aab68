"""For the veteran: it tries each order out to the end of the turn."""

from collections.abc import Hashable, Mapping
from math import inf, sqrt
from pathlib import Path
from typing import ClassVar

from msgspec import structs

from hexside.games.against_all_odds import gunfire
from hexside.games.against_all_odds.appraisal import FAR, harm
from hexside.games.against_all_odds.attacks import Attack
from hexside.games.against_all_odds.routes import Move
from hexside.games.against_all_odds.setting import ENEMY, Setting
from hexside.games.against_all_odds.state import Position, State, Unit
from hexside.games.against_all_odds.temper import Temper
from hexside.games.against_all_odds.units import force, hex_of, men, mustered, profile
from hexside.games.against_all_odds.victory import points
from hexside.kit import Decision, Tactics, favouring


class SquadTactics(Tactics[State, Setting, Temper]):
    rookie = Temper()
    file = Path(__file__).with_name("doctrine.toml")
    leanings: ClassVar[Mapping[str, Mapping[str, Mapping[str, float]]]] = {
        "attack": {
            "Rush the objectives": {"haste": 2.5, "tank_haste": 2, "storm": 1.7, "fire": 0.6},
            "Stand off, and wear them down": {"haste": 0.4, "fire": 2.5, "storm": 0.5, "smoke": 3},
            "Go by the covered ways": {"running_risk": 2.5, "standing_risk": 2.5, "smoke": 0.3},
        },
        "defence": {
            "Fire early and often": {"good_shot": 0.4, "fair_shot": 0.4, "fire": 2},
            "Hold your fire until they are close": {"good_shot": 2.5, "fair_shot": 2.5},
            "Counter-attack": {"haste": 2.5, "storm": 2, "edge": 0.3},
        },
    }
    foresight = 0
    order_by_order = True

    def attacker(self, g: Position) -> str:
        return g.setting.attacker

    def usual(self, role: str) -> Temper:
        return structs.replace(super().usual(role), keeps_post=role == "defence")

    def spell(self, g: Position) -> Hashable:
        return g.state.turn

    def explain(self, decision: Decision[State, Setting], choice: object) -> str:
        g = decision.g
        if isinstance(choice, Attack):
            victims = gunfire.exposed(g, ENEMY[decision.seat], choice.target)
            worth = harm(g, choice, victims, gunfire.pace_now(g))
            return f"That is its best shot, and worth about {worth:.1f} steps of enemy infantry."
        if isinstance(choice, Move):
            return "Of the places that it can reach, that gains the most for the fire risked on the way and there."
        return ""

    def signs(self, g: Position) -> dict[str, float]:
        """Men count for the attacker only while there is time to use them."""
        setting, left = g.setting, g.setting.battle.turns - g.state.turn + 1
        router = setting.ground.router("foot", g.state.rubble)
        wanted = [router.within(hex, inf).cost for hex in setting.objectives if hex not in g.state.taken]

        def steps(unit: Unit) -> int:
            return profile(g, unit).counter.steps - unit.hits

        def to_go(unit: Unit) -> float:
            return min((costs.get(unit.at, FAR) for costs in wanted), default=0)

        signs = {"objectives taken": points(g) / setting.battle.points_to_win, "the time left": sqrt(left) / 2}
        for side, name in ((setting.attacker, "attackers"), (setting.defender, "defenders")):
            coming = [unit for id in g.state.due if (unit := mustered(setting, id)).side == side]
            units = [*force(g, side), *coming]
            fighters = [unit for unit in men(g, units) if not profile(g, unit).leader]
            ready = [unit for unit in fighters if not unit.broken]
            holding = [unit for unit in ready if hex_of(g, unit) in setting.objectives]
            squads = [unit for unit in ready if not profile(g, unit).heavy]
            tanks = [unit for unit in units if profile(g, unit).tank and not unit.disarmed]
            own = {
                f"steps of the {name}": sum(map(steps, fighters)) / 10,
                f"{name} broken": -sum(steps(unit) for unit in fighters if unit.broken) / 10,
                f"crews of the {name}": sum(profile(g, unit).heavy for unit in ready) / 2,
                f"tanks of the {name}": sum(1 / (1 + to_go(unit) / 10) for unit in tanks),
                f"{name} on objectives": sum(map(steps, holding)) / 5 / sqrt(left),
                f"{name} near enough": sum(steps(it) / (1 + (to_go(it) / left / 3) ** 2) for it in squads) / 10,
            }
            signs |= favouring(side == setting.attacker, own)
        return signs
