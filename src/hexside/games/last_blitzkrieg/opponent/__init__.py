"""The rookie.

`goals` shares the victory hexes among the formations, and `plan` finds one formation's way to its goal by `roads`.
`stakes` prices a fight; `fighting`, `marching` and `headquarters` choose the orders, and `orders` their sequence.
`staff` decides the rest. Any other question gets its first answer, which the rules make a good default.
"""

from collections.abc import Callable
from typing import Any

from hexside.games.last_blitzkrieg.delegation import Delegate, HandOver
from hexside.games.last_blitzkrieg.opponent import staff
from hexside.games.last_blitzkrieg.opponent.fighting import best_objective, preparation_value
from hexside.games.last_blitzkrieg.opponent.headquarters import better_trains_site, hq_site
from hexside.games.last_blitzkrieg.opponent.orders import move_to, next_activity, order_for
from hexside.games.last_blitzkrieg.opponent.plan import Outlook, Plan, key_of
from hexside.games.last_blitzkrieg.position import Position, Unit, active_command
from hexside.games.last_blitzkrieg.series.activation import Stance, check_supply, choose_stance, second_activation
from hexside.games.last_blitzkrieg.series.activities import activities, warn_of_isolation
from hexside.games.last_blitzkrieg.series.assignment import Assignment, advice, assign
from hexside.games.last_blitzkrieg.series.attack import name_barrage
from hexside.games.last_blitzkrieg.series.fatigue import failure_flip
from hexside.games.last_blitzkrieg.series.hq_orders import order_hq
from hexside.games.last_blitzkrieg.series.initiative import choose_formation
from hexside.games.last_blitzkrieg.series.objectives import place_objectives
from hexside.games.last_blitzkrieg.series.orders import give_order
from hexside.games.last_blitzkrieg.series.trains import move_trains
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.games.last_blitzkrieg.special.bridges import blow_bridge
from hexside.games.last_blitzkrieg.special.greif import greif_against_snafu
from hexside.kit import Decision, Option

Question = Decision[Position, Setting]

AIR_DROP = 3
"""The most Air Points spent on one formation's supply."""


def choose(decision: Question) -> Option[Any]:
    options = [option for option in decision.options if not isinstance(option.value, Delegate | HandOver)]
    if answer := ANSWERS.get(decision.step.rule):
        wanted = answer(decision, [option.value for option in options])
        return next((one for one in options if one.value is wanted or one.value == wanted), options[0])
    return options[0]


def _plan(decision: Question) -> Plan:
    g, memory = decision.g, decision.memory
    plan: Plan | None = memory.get("plan")
    if plan is None or plan.key != key_of(g):
        missions = plan.missions if plan and plan.key[0] == key_of(g)[0] else {}
        plan = memory["plan"] = Plan(g, missions)
    return plan


def _outlook(decision: Question) -> Outlook:
    return _plan(decision).outlook(decision.g)


def _formation(decision: Question, names: list[str]) -> str:
    return max(names, key=lambda name: staff.urgency(decision.g, decision.g.state.commands[name]))


def _stance(decision: Question, stances: list[Stance]) -> Stance:
    wanted = staff.stance(decision.g, _outlook(decision))
    return max(stances, key=lambda one: (one.recovers == wanted.recovers, one.prepared == wanted.prepared))


def _order(decision: Question, orders: list[Any]) -> object:
    return order_for(decision.g, _plan(decision), decision.g.state.units[decision.step.args[0]], orders)


def _barrage(decision: Question, points: list[int]) -> int:
    outlook, attack = _outlook(decision), decision.step.args[0]
    return max(points, key=lambda spent: preparation_value(decision.g, outlook, attack, spent))


def _trains(decision: Question, sites: list[Any]) -> object:
    best = better_trains_site(decision.g, _outlook(decision))
    return best if best in sites else None


def _rest_after_failing(decision: Question, _: object) -> bool:
    """To rest is to give up the try for a Second Activation."""
    outlook = _outlook(decision)
    return outlook.defending or active_command(decision.g).fatigue >= (3 if outlook.goal.task == "exit" else 2)


def _assignment(decision: Question, choices: list[Any]) -> object:
    """The staff's advice, and then the guns that belong in Support."""
    g = decision.g
    if decision.given:
        return next((one for one in choices if isinstance(one, Assignment) and one.what == "into support"), None)
    if advice(g, *decision.step.args):
        return choices[0]
    return next((one for one in choices if isinstance(one, Unit) and staff.belongs_in_support(g, one)), None)


def _greif_at_a_bridge(decision: Question, _: object) -> int:
    """One team, if the formation's road crosses it."""
    return int(set(decision.step.args[0].split("/")) <= set(_outlook(decision).axis))


def _greif_against_snafu(decision: Question, _: object) -> bool | None:
    """Teams are kept for bridges until the last turn."""
    return decision.g.state.turn == decision.g.setting.scenario.last_turn or None


ANSWERS: dict[str, Callable[[Question, list[Any]], object]] = {
    choose_formation.name: _formation,
    check_supply.name: lambda _, points: min(max(points), AIR_DROP),
    choose_stance.name: _stance,
    failure_flip.name: _rest_after_failing,
    place_objectives.name: lambda decision, _: best_objective(decision.g, _outlook(decision)),
    activities.name: lambda decision, offered: next_activity(decision.g, _plan(decision), offered),
    give_order.name: _order,
    order_hq.name: lambda decision, moves: move_to(moves, hq_site(decision.g, _outlook(decision), foreseen=False)),
    name_barrage.name: _barrage,
    move_trains.name: _trains,
    warn_of_isolation.name: lambda *_: "end",
    second_activation.name: lambda decision, _: staff.tries_again(decision.g, _outlook(decision)) or None,
    assign.name: _assignment,
    blow_bridge.name: _greif_at_a_bridge,
    greif_against_snafu.name: _greif_against_snafu,
}
"""By the rule that asks: from the values of its options to the one that is wanted."""
