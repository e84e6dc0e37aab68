"""Playing one plan forward in one imagined world."""

from collections import Counter, defaultdict
from copy import copy
from math import tanh
from random import Random
from typing import Any

from msgspec import Struct, field, structs

from hexside.agents.budget import Budget
from hexside.engine import flow
from hexside.engine.dice import Dice
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match
from hexside.engine.questions import Roll
from hexside.engine.scripted import choice_in
from hexside.engine.tactics import Plan
from hexside.engine.title import Situation

Memory = dict[str, Any]


class PairedDice(Dice, frozen=True):
    """Keyed by what each roll is for. Two plans then meet the same luck, even after their play has parted."""

    thrown: Counter[str] = field(default_factory=Counter)

    def throw(self, lane: str, number: int, roll: Roll, purpose: str = "") -> tuple[int, ...]:
        self.thrown[purpose] += 1
        return super().throw(purpose, self.thrown[purpose], roll)


class Sequel(Struct, frozen=True):
    chance: float
    """That the side wins from there."""
    g: Situation[Any, Any]


def look_ahead(world: Match, start: Lane, plan: Plan, usual: Any, memory: Memory, budget: Budget) -> Sequel | None:
    """The seat follows the plan for this spell and its usual temper after it; the others play as the rookie does.

    None if the budget runs out first.
    """
    assert start.question is not None
    setup, seat, tactics = world.setup, start.question.seat, world.setup.title.tactics
    world, chance = structs.replace(world, dice=PairedDice(world.dice.seed)), Random(world.dice.seed)
    memories: dict[str, Memory] = defaultdict(dict, {seat: {key: copy(value) for key, value in memory.items()}})
    spell, spells = tactics and tactics.spell(setup.situation(world.now.state, start.name)), 0
    for action in plan.opening:
        budget.spend()
        world = flow.play(world, seat, action, lane=start.name)
    while (lane := _asking(world, start.name)) and lane.question:
        if tactics and (now := tactics.spell(setup.situation(world.now.state, lane.name))) != spell:
            spell, spells = now, spells + (spell is not None)
            if spells > tactics.foresight:
                break
        if budget.used >= 1:
            return None
        budget.spend()
        asked = lane.question.seat
        temper = None if asked != seat else usual if spells else plan.temper
        world = flow.play(world, asked, choice_in(world, lane, chance, memories[asked], temper), lane=lane.name)
    g = setup.situation(world.now.state, start.name)
    return Sequel(_chance(world, g, setup.seats[seat].side), g)


def _asking(world: Match, within: str) -> Lane | None:
    """With tactics, lanes that run beside this one are other matters, and are left as they are."""
    prefix = f"{within}/" if world.setup.title.tactics else ""
    return next((lane for lane in world.now.lanes if lane.question and f"{lane.name}/".startswith(prefix)), None)


def _chance(world: Match, g: Situation[Any, Any], side: str) -> float:
    tactics, result = world.setup.title.tactics, world.now.result
    if result:
        return 0.5 if result.winner is None else float(result.winner == side)
    assert tactics is not None
    attacker = (1 + tanh(tactics.evaluate(g, world.setup.scenario.id) / 2)) / 2
    return attacker if side == tactics.attacker(g) else 1 - attacker
