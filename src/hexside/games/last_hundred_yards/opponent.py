"""The rookie. It prices every order that it could give, and gives the best: mortars and fire before assaults."""

from collections.abc import Sequence
from typing import Any

from hexside.games.last_hundred_yards import orders
from hexside.games.last_hundred_yards.appraisal import Appraisal
from hexside.games.last_hundred_yards.orders import Order
from hexside.games.last_hundred_yards.setting import Setting
from hexside.games.last_hundred_yards.state import Group, State, Unit
from hexside.games.last_hundred_yards.units import impacts, stack, surviving
from hexside.kit import Decision, Option

Choice = Decision[State, Setting]
_FIRST = ("mortar", "regroup", "recover", "fire", "assault", "reinforce", "move", "withdraw")


def choose(decision: Choice) -> Option[Any]:
    g, options = decision.g, decision.options
    view = Appraisal(g, decision.seat)
    match decision.step.rule:
        case "act" | "react":
            return _order(decision, view) if decision.given else _pick(decision, view)
        case "retreat":
            group = surviving(g, decision.step.args[0])
            return max(options, key=lambda option: view.refuge(group, option.value[-1]))
        case "follow_up":
            group = tuple(unit for unit in surviving(g, decision.step.args[0]) if not unit.disrupted)
            return max(options, key=lambda option: view.follow_up(group, option.value) if option.value else 0)
        case "adjust_mortar":
            worthwhile = any(stack(g, view.enemy, hex) for hex in impacts(g))
            return next(option for option in options if bool(option.value) == worthwhile)
        case "replace_leader":
            return min(options, key=lambda option: view.to_goal(option.value))
        case _:
            return options[-1]  # Set-up: leave the places to the lot, which no enemy can read.


def _able(decision: Choice, unit: Unit) -> Sequence[Unit]:
    """Those who could be given an order together with this unit."""
    g, reacting = decision.g, decision.step.rule == "react"
    free = orders.free(g, decision.seat)
    return [other for other in free if reacting or other.platoon in (g.state.active or (unit.platoon,))]


def _pick(decision: Choice, view: Appraisal) -> Option[Any]:
    g, reacting = decision.g, decision.step.rule == "react"
    plans = []
    for pick in decision.options:
        if isinstance(pick.value, Unit):
            group = orders.natural_group(g, pick.value, _able(decision, pick.value))
            priced = [(view.price(group, it.value), it.value) for it in orders.orders(g, group, reacting)]
            free_of_charge = [plan for plan in priced if plan[1].kind == "mortar" and plan[0] > 0]
            price, order = max(free_of_charge or priced, key=lambda plan: plan[0], default=(0, None))
            if order and price > 0:
                plans.append((-_FIRST.index(order.kind), price, order, pick))
    if plans:
        *_, decision.memory["order"], pick = max(plans, key=lambda plan: plan[:2])
        return pick
    return next(option for option in decision.options if option.value is None)


def _order(decision: Choice, view: Appraisal) -> Option[Any]:
    unit, planned = decision.given[0], decision.memory.pop("order", None)
    offered = [option for option in decision.options if isinstance(option.value, Order)]
    group: Group = orders.natural_group(decision.g, unit, _able(decision, unit))
    intended = [option for option in offered if option.value == planned]
    return max(intended or offered, key=lambda option: view.price(group, option.value), default=decision.options[0])
