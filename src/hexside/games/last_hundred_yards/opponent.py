"""The rookie. It prices every order that it could give, and gives the best: mortars and fire before assaults."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Any

from hexside.games.last_hundred_yards import orders
from hexside.games.last_hundred_yards.appraisal import Appraisal
from hexside.games.last_hundred_yards.forces import impacts, stack
from hexside.games.last_hundred_yards.orders import Order
from hexside.games.last_hundred_yards.setting import Setting
from hexside.games.last_hundred_yards.state import Group, State
from hexside.games.last_hundred_yards.units import fights, surviving
from hexside.kit import Decision, Option, options_in

Choice = Decision[State, Setting]
_FIRST = ("mortar", "regroup", "recover", "fire", "assault", "reinforce")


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


def _pick(decision: Choice, view: Appraisal) -> Option[Any]:
    """Those who do best to stay and fight go first. Then the rest move, from the front, so as to leave room."""
    plans = [_Plan(decision, view, pick) for pick in decision.options if pick.tone == "pick"]
    fighting = sorted((plan for plan in plans if plan.deed), key=lambda plan: plan.urgency)
    for plan in fighting:
        if plan.deed and (plan.deed.kind == "mortar" or plan.worth >= plan.best_move[0]):
            decision.memory["order"] = plan.deed
            return plan.pick
    for plan in sorted(plans, key=lambda plan: (plan.lone_leader, view.to_goal(plan.group[0].hex), -len(plan.group))):
        if plan.best_move[0] > 0:
            decision.memory["order"] = plan.best_move[1]
            return plan.pick
    return next(option for option in decision.options if option.value is None)


class _Plan:
    """What one unit could do. Its moves are many, so they are priced only when they matter."""

    def __init__(self, decision: Choice, view: Appraisal, pick: Option[Group]) -> None:
        g, self._view, self.pick = decision.g, view, pick
        self.group = pick.value
        self.lone_leader = not any(fights(g, unit) for unit in self.group)
        offered = [option.value for option in options_in(orders.orders(g, self.group, decision.step.rule == "react"))]
        self._moves = [order for order in offered if order.kind not in _FIRST]
        self.worth, self.deed = self._best(order for order in offered if order.kind == "mortar")
        if not self.deed:
            self.worth, self.deed = self._best(order for order in offered if order.kind in _FIRST[1:])
        self.urgency = (_FIRST.index(self.deed.kind), -self.worth) if self.deed else ()

    @cached_property
    def best_move(self) -> tuple[float, Order | None]:
        return self._best(self._moves)

    def _best(self, among: Iterable[Order]) -> tuple[float, Order | None]:
        """With its price. None if nothing is better than doing nothing."""
        priced = ((self._view.price(self.group, order), order) for order in among)
        return max(chain([(0, None)], priced), key=lambda pair: pair[0])


def _order(decision: Choice, view: Appraisal) -> Option[Any]:
    planned = decision.memory.pop("order", None)
    offered = [option for option in decision.options if isinstance(option.value, Order)]
    group: Group = next(given for given in reversed(decision.given) if not isinstance(given, Order))
    if intended := [option for option in offered if option.value == planned]:
        return intended[0]
    return max(offered, key=lambda option: view.price(group, option.value), default=decision.options[0])
