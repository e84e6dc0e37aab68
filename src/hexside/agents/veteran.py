from collections import defaultdict
from collections.abc import Hashable
from random import Random

from msgspec import Struct

from hexside.agents.budget import Budget
from hexside.agents.look_ahead import Memory
from hexside.agents.search import Trial, search
from hexside.engine.flow import asked
from hexside.engine.game import Game, match_of
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.questions import DICE
from hexside.engine.scripted import choice_in, imagined
from hexside.engine.tactics import Plan

OPENINGS = 5
"""In a game that has no tactics, the actions that are tried besides the rookie's."""


class Resolve(Struct, frozen=True):
    """A plan, for as long as it holds, and how it was come to."""

    spell: Hashable
    chosen: Trial
    trials: list[Trial]
    world: Match
    """As it was imagined then."""


class Veteran:
    """Searches over plans, and has the game's scripted player carry out the best. It sees only imagined worlds."""

    def __init__(self, seed: int, budget: Budget) -> None:
        self.chance, self._budget = Random(seed), budget
        self._memories: dict[tuple[str, str], Memory] = defaultdict(dict)
        self._resolves: dict[tuple[str, str], dict[str, Resolve]] = defaultdict(dict)

    def choose(self, game: Game, seat: str) -> str:
        match = match_of(game)
        lane, question = asked(match, seat)
        if seat == DICE:
            return self.chance.choice(list(question.options))
        world, there = imagined(match, seat, lane, self.chance)
        plan, memory = self.resolve(world, there, seat).chosen.plan, self._memories[match.setup.scenario.id, seat]
        return plan.opening or choice_in(world, there, self.chance, memory, plan.temper)

    def resolve(self, world: Match, lane: Lane, seat: str) -> Resolve:
        """The world is an imagined one."""
        setup, tactics = world.setup, world.setup.title.tactics
        memory, resolves = self._memories[setup.scenario.id, seat], self._resolves[setup.scenario.id, seat]
        if tactics is None:
            return Resolve(None, *search(world, lane, self._openings(world, lane), memory, *self._means), world)
        g = setup.situation(world.now.state, lane.name)
        spell = tactics.spell(g), tactics.has_the_move(g, seat)
        if lane.name not in resolves or resolves[lane.name].spell != spell:
            for closed in resolves.keys() - {each.name for each in world.now.lanes}:
                del resolves[closed]
            plans = tactics.plans(g, seat, setup.seats[seat].side)
            resolves[lane.name] = Resolve(spell, *search(world, lane, plans, memory, *self._means), world)
        return resolves[lane.name]

    @property
    def _means(self) -> tuple[Random, Budget]:
        # A generator of its own, so that the time that a search is given does not change what is drawn after it.
        return Random(self.chance.getrandbits(64)), self._budget

    def _openings(self, world: Match, lane: Lane) -> list[Plan]:
        assert lane.question is not None
        options, first = lane.question.options, choice_in(world, lane, self.chance, {})
        others = [action for action in options if action != first]
        actions = [first, *self.chance.sample(others, min(OPENINGS, len(others)))]
        return [Plan(options[action].label or action, None, action) for action in actions]
