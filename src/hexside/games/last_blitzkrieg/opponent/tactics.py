"""For the veteran: at each activation it chooses the formation's goal, and how hard to push."""

from collections.abc import Hashable, Mapping
from math import exp, log, sqrt
from pathlib import Path
from typing import ClassVar

from msgspec import structs

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.forces import army, commands
from hexside.games.last_blitzkrieg.opponent.goals import prizes, tempting, turns_left
from hexside.games.last_blitzkrieg.opponent.stakes import strength
from hexside.games.last_blitzkrieg.opponent.temper import Musing, Temper
from hexside.games.last_blitzkrieg.position import Position, Situation, active_command
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.games.last_blitzkrieg.special.victory import verdict
from hexside.games.last_blitzkrieg.victory_terms import ByHolding
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES
from hexside.kit import Decision, Label, Plan, Tactics, favouring

GOALS = 3
"""How many are tried, besides the one that the formation would choose."""
MARCH = 3.0
"""A unit this many hexes from a town, for each day left, has a third of its weight there."""


class FormationTactics(Tactics[Position, Setting, Temper]):
    rookie = Temper()
    file = Path(__file__).with_name("doctrine.toml")
    leanings: ClassVar[Mapping[str, Mapping[str, Mapping[str, float]]]] = {
        "either": {"Attack, whatever the cost": {"prize": 1.7, "thrift": 0.6, "progress": 1.5, "stamina": 1.5}}
    }
    foresight = 0

    def attacker(self, g: Situation) -> str:
        return "german"

    def role(self, g: Situation, side: str) -> str:
        """Each side has formations that attack and others that defend."""
        return "either"

    def usual(self, role: str) -> Temper:
        return structs.replace(super().usual(role), last_word=True)

    def spell(self, g: Situation) -> Hashable:
        return g.state.active and (g.state.turn, g.state.active.formation)

    def has_the_move(self, g: Situation, seat: str) -> bool:
        return g.state.active is not None and g.state.active.side == seat and active_command(g).hq is not None

    def plans(self, g: Situation, seat: str, side: str) -> list[Plan]:
        plans = super().plans(g, seat, side)
        usual = plans[0].temper
        for goal in tempting(Musing(g, seat, usual), active_command(g))[:GOALS] if len(plans) > 1 else ():
            title = f"{goal.task.title()} {g.setting.land.name(goal.hex)}"
            plans.append(Plan(title, structs.replace(usual, goal=goal.hex)))
        return plans

    def explain(self, decision: Decision[Position, Setting], choice: object) -> str:
        g, plan = decision.g, decision.memory.get("plan")
        if plan is None or g.state.active is None:
            return ""
        goal = plan.outlook(g).goal
        task = {"exit": "leave the map by", "break out": "break out toward"}.get(goal.task, goal.task)
        return f"{g.state.active.formation} is to {task} {g.setting.land.name(goal.hex)}, and this does most for that."

    def signs(self, g: Situation) -> dict[str, float]:
        left, worths, terms = turns_left(g), prizes(g), g.setting.scenario.victory
        whole, distance = sum(worths.values()) or 1, g.setting.land.distance
        stacks = {side: [(at, sum(map(strength, it))) for at, it in army(g, side).stacks.items()] for side in SIDES}

        def grip(town: Label) -> float:
            """From 0, where only the Allies have a hand on it, to 1."""
            allied, german = (
                sum(size * exp(-distance(at, town) / (MARCH * sqrt(left))) for at, size in stacks[side])
                + 3 / left * (g.state.holders[town] == side)
                for side in ("allied", "german")
            )
            return german / (allied + german)

        grips = {town: grip(town) for town in worths}
        vital = [grips[g.board.hex(hex).label] for hex in terms.all_of] if isinstance(terms, ByHolding) else []
        held = sum(worth for town, worth in worths.items() if g.state.holders[town] == "german") / whole
        signs = {
            "the result as it stands": {"german": 1, "allied": -1, None: 0}[verdict(g)[0]] / left,
            "victory hexes held": (2 * held - 1) / sqrt(left),
            "troops near victory hexes": 2 * sum(worths[town] * grips[town] for town in worths) / whole - 1,
            "the hardest hex to win": 2 * (min if _germans_must(terms) else max)(vital, default=0.5) - 1,
        }
        for side in SIDES:
            formations, name = list(commands(g, side)), SIDE_NAMES[side]
            own = {
                f"{name} strength": log(1 + sum(size for _, size in stacks[side])),
                f"{name} fatigue": -sum(command.fatigue for command in formations) / (len(formations) + 1) * (left > 1),
                f"{name} supply lines cut": -sum(not command.route for command in formations) / (len(formations) + 1),
            }
            signs |= favouring(side == "german", own)
        return signs


def _germans_must(terms: object) -> bool:
    return isinstance(terms, ByHolding) and terms.side == "german"
