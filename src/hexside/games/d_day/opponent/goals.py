"""The side's plan: which unit goes for, or guards, which place."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, inf

from msgspec import Struct

from hexside.games.d_day.ground import units_in
from hexside.games.d_day.opponent.stakes import turns_left
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.units import Unit
from hexside.kit import Label, reach

DETOUR = 4
"""The MP that it is worth spending to go round an enemy."""
PATIENCE = 0.62
"""What a goal keeps of its worth for each turn's march."""
SURPLUS = 0.15
"""What a unit is worth at a goal that has enough already."""
SUPERIORITY = 1.5
"""The strength wanted for an attack, for each point of the enemy's."""
DEFENCE = 1.0
"""What guarding an objective is worth, beside taking one."""
NEARNESS = (1.0, 0.7, 0.3, 0.1)
"""How much an enemy unit counts at a place, by the turns that it needs to get there."""


class Goal(Struct, frozen=True):
    hex: Label
    points: float
    needs: float
    """The strength that should be enough."""


@lru_cache(maxsize=1024)
def marches(setting: Setting, type: str, goal: Label, enemies: frozenset[Label] = frozenset()) -> Mapping[Label, float]:
    """The MP from each hex to the goal."""
    backward = dict(_backward(setting, type))
    for hex in enemies - {goal}:
        backward[hex] = [(start, cost + DETOUR) for start, cost in backward[hex]]
    return reach(backward, [goal]).cost


@lru_cache(maxsize=128)
def _backward(setting: Setting, type: str) -> dict[Label, list[tuple[Label, float]]]:
    backward: dict[Label, list[tuple[Label, float]]] = {hex: [] for hex in setting.board.hexes}
    for start, steps in setting.costs[type].items():
        for end, cost in steps:
            backward[end].append((start, cost))
    return backward


def turns_to(g: Situation, unit: Unit, goal: Label) -> float:
    """How long the unit needs to get there, counting the wait for one that has yet to arrive."""
    if unit.hex == goal:
        return 0
    if unit.destroyed or not unit.movement:
        return inf
    march = marches(g.setting, unit.type, goal)
    if unit.arrival:
        wait = max(0, unit.arrival.turn - g.state.turn - 1)
        return wait + max(1, min(march.get(hex, inf) for hex in unit.arrival.at)) / unit.movement
    return march.get(unit.place, inf) / unit.movement


def pressure(g: Situation, side: str, hex: Label) -> float:
    """The enemy strength that is at a place, or can soon be."""
    horizon = min(len(NEARNESS) - 1, turns_left(g) + 1)
    return sum(
        might(unit) * NEARNESS[ceil(turns)]
        for unit in g.state.units.values()
        if unit.side != side and (turns := turns_to(g, unit, hex)) <= horizon
    )


def might(unit: Unit) -> float:
    return unit.strength * (1 - unit.hits / 5)


def exposure(threat: float) -> float:
    """The chance of losing a place that is left empty."""
    return threat / (threat + 1.5)


def goals(g: Situation, side: str) -> list[Goal]:
    """The objectives, and the enemy's garrisons, which cannot run away."""
    garrisons = [unit.hex for unit in g.state.units.values() if unit.side != side and unit.hex and not unit.movement]
    found = []
    for hex in dict.fromkeys([*g.setting.objectives, *garrisons]):
        points, threat = g.setting.objectives.get(hex, 0) + (hex in garrisons), pressure(g, side, hex)
        if g.state.holders.get(hex) == side:
            found.append(Goal(hex, DEFENCE * points * exposure(threat), max(3, min(threat, 7))))
        else:
            held = sum(might(unit) for unit in units_in(g, hex) if unit.side != side)
            found.append(Goal(hex, points, max(3, SUPERIORITY * held + (threat - held) / 2)))
    return found


def plan(g: Situation, side: str) -> dict[str, Goal]:
    """Give out the units one by one, each time making the pairing that earns most for its strength."""
    places = goals(g, side)
    units = [unit for unit in g.state.units.values() if unit.side == side and unit.hex]
    appeal = {
        (unit, goal): goal.points / goal.needs * PATIENCE**turns
        for unit in units
        for goal in places
        if (turns := turns_to(g, unit, goal.hex)) <= turns_left(g) + 1
    }
    wanting = {goal: goal.needs for goal in places}
    given: dict[str, Goal] = {}
    while appeal:
        unit, goal = max(
            appeal,
            key=lambda pair: (not pair[0].movement, appeal[pair] * max(SURPLUS, min(1, wanting[pair[1]] / 3))),
        )
        given[unit.id] = goal
        wanting[goal] -= might(unit)
        appeal = {pair: value for pair, value in appeal.items() if pair[0] is not unit}
    return given
