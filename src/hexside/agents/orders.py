"""Whole orders: any picks, and then the action that changes the game."""

from collections.abc import Iterator, Sequence
from math import exp
from random import Random
from typing import Any

from msgspec import Struct

from hexside.agents.look_ahead import Memory
from hexside.engine import flow
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.options import Option
from hexside.engine.scripted import decision_in
from hexside.engine.tactics import Plan, leaning, weights_of
from hexside.engine.title import Decision

MOST_PICKS = 12
WHIMS, SCATTER = 4, 1.0
"""The tempers that are drawn at random to suggest an order, and how far each weight strays, as a logarithm."""
OTHER_ACTIONS = 5
"""In a game that has no tactics, those that are tried besides the rookie's."""


class Pick(Struct, frozen=True):
    world: Match
    decision: Decision[Any, Any]
    option: Option[Any]


def whole_order(world: Match, lane: Lane, plan: Plan, chance: Random) -> Iterator[Pick]:
    """The plan's opening, or else what the scripted player would do in its temper. The world is an imagined one."""
    memory: Memory = {}
    for place in range(len(plan.opening) or MOST_PICKS):
        assert lane.question is not None
        decision, seat = decision_in(world, lane, chance, memory, plan.temper), lane.question.seat
        option = lane.question.options[plan.opening[place]] if plan.opening else world.setup.title.rookie(decision)
        yield Pick(world, decision, option)
        after = flow.play(world, seat, option.action, lane=lane.name)
        following, link = after.asking(seat), after.now.link
        picking = link and not link.rolled and len(after.now.log) == len(world.now.log) and option.tone != "done"
        if not (picking and following and following.name == lane.name):
            return
        world, lane = after, following


def suggested_orders(world: Match, lane: Lane, plans: Sequence[Plan], chance: Random) -> list[Plan]:
    """The first order of each plan, and of a few whims; and doing nothing. Each goes on as the first plan would."""
    assert lane.question is not None
    usual = plans[0].temper
    whims = (leaning(usual, {name: exp(chance.gauss(0, SCATTER)) for name in weights_of(usual)}) for _ in range(WHIMS))
    orders = [
        [pick.option for pick in whole_order(world, lane, plan, chance)]
        for plan in (*plans, *(Plan("", whim) for whim in whims))
    ]
    return _as_plans([*orders, *([one] for one in lane.question.options.values() if one.tone == "done")], usual)


def single_actions(world: Match, lane: Lane, chance: Random) -> list[Plan]:
    decision = decision_in(world, lane, chance, {}, None)
    first = world.setup.title.rookie(decision)
    others = [option for option in decision.options if option is not first]
    return _as_plans([[one] for one in (first, *chance.sample(others, min(OTHER_ACTIONS, len(others))))], None)


def _as_plans(orders: list[list[Option[Any]]], temper: Any) -> list[Plan]:
    titles = {tuple(one.action for one in order): " › ".join(one.title for one in order) for order in orders}
    return [Plan(title, temper, opening) for opening, title in titles.items()]
