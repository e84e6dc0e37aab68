from collections import defaultdict
from collections.abc import Hashable
from random import Random

from msgspec import Struct, field

from hexside.agents.budget import Budget
from hexside.agents.look_ahead import Memory
from hexside.agents.orders import single_actions, suggested_orders
from hexside.agents.search import Trial, search
from hexside.engine.flow import asked
from hexside.engine.game import Game, match_of
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.questions import DICE
from hexside.engine.scripted import choice_in, imagined
from hexside.engine.tactics import Plan

AN_ORDER = 0.5
"""The share of the budget that goes to a search for one order."""


class Resolve(Struct, frozen=True):
    """A plan, for as long as it holds, and how it was come to."""

    spell: Hashable
    chosen: Trial
    trials: list[Trial]
    world: Match
    """As it was imagined then."""


class _Mind(Struct):
    memory: Memory = field(default_factory=dict)
    """The scripted player's."""
    resolves: dict[str, Resolve] = field(default_factory=dict)
    """By lane."""
    rest: list[str] = field(default_factory=list)
    """Of the order that it is giving."""


class Veteran:
    """Searches over plans, and has the game's scripted player carry out the best. It sees only imagined worlds."""

    def __init__(self, seed: int, budget: Budget) -> None:
        self.chance, self._budget = Random(seed), budget
        self._minds: dict[tuple[str, str], _Mind] = defaultdict(_Mind)
        """By scenario and seat."""

    def choose(self, game: Game, seat: str) -> str:
        match = match_of(game)
        lane, question = asked(match, seat)
        if seat == DICE:
            return self.chance.choice(list(question.options))
        mind = self._minds[match.setup.scenario.id, seat]
        if not (mind.rest and lane.stack[0].answers and mind.rest[0] in question.options):
            world, there = imagined(match, seat, lane, self.chance)
            plan = self.resolve(world, there, seat).chosen.plan
            mind.rest = list(plan.opening or [choice_in(world, there, self.chance, mind.memory, plan.temper)])
        return mind.rest.pop(0)

    def resolve(self, world: Match, lane: Lane, seat: str) -> Resolve:
        """The world is an imagined one."""
        setup, tactics, mind = world.setup, world.setup.title.tactics, self._minds[world.setup.scenario.id, seat]
        # A generator of its own, so that the time that a search is given does not change what is drawn after it.
        chance, g = Random(self.chance.getrandbits(64)), setup.situation(world.now.state, lane.name)

        def searched(spell: Hashable, plans: list[Plan], share: float = 1) -> Resolve:
            self._budget.renew(share)
            return Resolve(spell, *search(world, lane, plans, mind.memory, chance, self._budget), world)

        if tactics is None:
            return searched(None, single_actions(world, lane, chance), AN_ORDER)
        moving, side = tactics.has_the_move(g, seat), setup.seats[seat].side
        if tactics.order_by_order and moving:
            return searched(None, suggested_orders(world, lane, tactics.plans(g, seat, side), chance), AN_ORDER)
        spell = tactics.spell(g), moving
        if lane.name not in mind.resolves or mind.resolves[lane.name].spell != spell:
            still_open = {each.name for each in world.now.lanes}
            mind.resolves = {name: resolve for name, resolve in mind.resolves.items() if name in still_open}
            mind.resolves[lane.name] = searched(spell, tactics.plans(g, seat, side))
        return mind.resolves[lane.name]
