"""The side's plan: which unit goes for, or guards, which place."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import ceil, inf

from msgspec import Struct

from hexside.games.d_day.opponent.stakes import turns_left
from hexside.games.d_day.opponent.temper import Musing
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.stacks import enemies_in
from hexside.games.d_day.units import Unit
from hexside.kit import Label, reach

DETOUR = 4
"""The MP that it is worth spending to go round an enemy."""
PATIENCE = 0.62
"""What a goal keeps of its worth for each turn's march."""
SURPLUS = 0.15
"""What a unit is worth at a goal that has enough already."""
STRONGHOLD = 4
"""The extra strength wanted against a stack, which must be worn down by fire."""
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
    backward = dict(setting.ground.routers[type].ways_in)
    for hex in enemies - {goal}:
        backward[hex] = [(start, cost + DETOUR) for start, cost in backward[hex]]
    return reach(backward, [goal]).cost


def turns_to(g: Situation, unit: Unit, goal: Label) -> float:
    """How long the unit needs to get there, counting the wait for one that has yet to arrive."""
    if unit.hex == goal:
        return 0
    if not unit.movement:
        return inf
    march = marches(g.setting, unit.type, goal)
    if unit.arrival:
        wait = max(0, unit.arrival.turn - g.state.turn - 1)
        return wait + max(1, min(march.get(hex, inf) for hex in unit.arrival.at)) / unit.movement
    return march.get(unit.place, inf) / unit.movement


def pressures(g: Situation, side: str) -> dict[Label, float]:
    """The enemy strength that is at each objective and enemy garrison, or can soon be."""
    enemies = [unit for unit in g.state.units.values() if unit.side != side and not unit.destroyed]
    pressure = dict.fromkeys([*g.setting.objectives, *_garrisons(g, side)], 0.0)
    for unit in enemies:
        horizon = min(len(NEARNESS) - 1, turns_left(g) + (unit.formation in g.state.cup))
        strength = might(unit)
        for hex in pressure:
            if (turns := turns_to(g, unit, hex)) <= horizon:
                pressure[hex] += strength * NEARNESS[ceil(turns)]
    return pressure


def _garrisons(g: Situation, side: str) -> list[Label]:
    return [unit.hex for unit in g.state.units.values() if unit.side != side and unit.hex and not unit.movement]


def might(unit: Unit) -> float:
    return unit.strength * (1 - unit.hits / 5)


def exposure(threat: float) -> float:
    """The chance of losing a place that is left empty."""
    return threat / (threat + 1.5)


def goals(g: Musing, side: str, pressure: Mapping[Label, float]) -> list[Goal]:
    """The objectives, and the enemy's garrisons, which cannot run away."""
    garrisons = _garrisons(g, side)
    found = []
    for hex, threat in pressure.items():
        points = g.setting.objectives.get(hex, 0) + (hex in garrisons)
        if g.state.holders.get(hex) == side:
            found.append(Goal(hex, g.temper.defence * points * exposure(threat), max(3, min(threat, 7))))
        else:
            defenders = enemies_in(g, hex, side)
            held = sum(might(unit) for unit in defenders)
            needs = g.temper.superiority * held + STRONGHOLD * (len(defenders) > 1) + (threat - held) / 3
            found.append(Goal(hex, points, max(3, needs)))
    return found


def plan(g: Musing, side: str, pressure: Mapping[Label, float]) -> dict[str, Goal]:
    """Each unit's goal. An attack that would be too weak is given up, so that the others are strong."""
    places, horizon = goals(g, side, pressure), turns_left(g) + 1
    units = [unit for unit in g.state.units.values() if unit.side == side and unit.hex]
    appeal = {
        (unit.id, goal): goal.points / goal.needs * PATIENCE ** (turns * g.temper.impatience)
        for unit in units
        for goal in places
        if (turns := turns_to(g, unit, goal.hex)) <= horizon
    }
    while True:
        given = _share_out(g, appeal)
        met: dict[Goal, float] = defaultdict(float)
        for id, goal in given.items():
            if g.state.holders.get(goal.hex) != side:
                met[goal] += might(g.state.units[id]) / goal.needs
        if len(met) < 2 or met[weakest := min(met, key=met.__getitem__)] >= g.temper.enough:
            return given
        appeal = {pair: value for pair, value in appeal.items() if pair[1] is not weakest}


def _share_out(g: Musing, appeal: dict[tuple[str, Goal], float]) -> dict[str, Goal]:
    """Make the most appealing pairings first, and a goal's surplus last."""
    queue = [(-value, order, id, goal) for order, ((id, goal), value) in enumerate(appeal.items())]
    heapify(queue)
    committed: dict[Goal, float] = defaultdict(float)
    given: dict[str, Goal] = {}
    while queue:
        rank, order, id, goal = heappop(queue)
        if id in given:
            continue
        value = appeal[id, goal] * max(SURPLUS, min(1, (goal.needs - committed[goal]) / 3))
        if value < -rank:
            heappush(queue, (-value, order, id, goal))
        else:
            given[id] = goal
            committed[goal] += might(g.state.units[id])
    return given
