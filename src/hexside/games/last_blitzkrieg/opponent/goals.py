"""Which victory hex each formation takes or holds, or by which it leaves. All follows from the victory terms."""

from collections.abc import Iterator
from math import exp, sqrt
from typing import Literal

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import army, commands, enemy_army
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.opponent.roads import FAR, nearness, survey
from hexside.games.last_blitzkrieg.opponent.stakes import strength
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.sites import Sites
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.special.exits import exit_hexes, terms_for
from hexside.games.last_blitzkrieg.special.victory import verdict
from hexside.games.last_blitzkrieg.victory_terms import ByHolding
from hexside.kit import Label, Reach

ON_FOOT, MOTORISED = 14.0, 40.0
"""The hexes of road over which a goal loses two thirds of its pull."""
OUTREACH, UNSUPPLIED = 8, 11.0
"""The hexes that a formation can go beyond its trains' roads, and the further ones that cost two thirds of the pull."""
CROWDING = 0.85
"""What is left of a goal's pull for each formation already sent there."""
LOYALTY = 1.5
"""A formation changes its goal only for one that is this much better."""
SLIPPING_PAST = 5.0
"""A formation that is to leave the map goes this many times as far round the enemy."""
ALARM = 28
"""The distance within which the enemy threatens a hex."""


class Goal(Struct, frozen=True):
    task: Literal["take", "hold", "exit", "break out"]
    hex: Label


class Mission(Struct, frozen=True):
    goal: Goal
    axis: tuple[Label, ...]
    """The road from its HQ to there."""


Missions = dict[str, Mission]
"""By formation."""


def might(g: Situation, command: Command) -> float:
    force = army(g, command.side)
    return sum(map(strength, [*force.members(command.id), *force.in_support(command.id)]))


def prizes(g: Situation) -> dict[Label, float]:
    """What each victory hex is worth. It is the same to both sides, since to deny a point is to win one."""
    terms = g.setting.scenario.victory
    if not isinstance(terms, ByHolding):
        return {one.hex: len(one.sides) for one in g.setting.victory_hexes}
    # A hex that no term names still cuts an MSR.
    found = dict.fromkeys(g.state.holders, 0.2)
    for labels, worth in ((terms.among, 1.5), (terms.all_of, 3.0)):
        found |= {g.board.hex(label).label: worth for label in labels}
    return found


def turns_left(g: Situation) -> int:
    """With this one."""
    return (g.setting.scenario.last_turn - g.state.turn).days + 1


def brief_everyone(g: Musing, side: Side, missions: Missions) -> None:
    """Give a goal to each formation that has none. The nearest to the enemy choose first."""
    force, land, enemy = army(g, side), g.setting.land, enemy_army(g, side).stacks
    present = {command.id: command for command in commands(g, side) if force.members(command.id)}
    for gone in missions.keys() - present.keys():
        del missions[gone]

    def gap(command: Command) -> int:
        hexes = (unit.hex or unit.entry for unit in force.members(command.id))
        return min((land.distance(hex, other) for hex in hexes if hex for other in enemy), default=0)

    for command in sorted((one for one in present.values() if one.id not in missions), key=gap):
        missions[command.id] = best_mission(g, command, missions)


def best_mission(g: Musing, command: Command, missions: Missions, ordered: Label | None = None) -> Mission:
    former = missions.get(command.id)
    roads = survey(g, command, former.axis if former else ())
    if ordered:
        goal = Goal("hold" if g.state.holders[ordered] == command.side else "take", ordered)
    else:
        goal = _best_goal(g, command, roads, missions)
    if goal.task == "exit":
        roads = survey(g, command, former.axis if former else (), SLIPPING_PAST)
        goal = Goal("exit", _way_off(g, command, roads) or goal.hex)
    return Mission(goal, roads.path(goal.hex))


def tempting(g: Musing, command: Command) -> list[Goal]:
    """The victory hexes that it could make for, the most tempting first."""
    pulls = sorted(_pulls(g, command, survey(g, command), {}), key=lambda each: -each[1])
    return [goal for goal, _ in pulls if goal.task != "exit"]


def _best_goal(g: Musing, command: Command, roads: Reach, missions: Missions) -> Goal:
    """Where it adds most to what the others are doing."""
    assert command.hq
    former = missions[command.id].goal if command.id in missions else None
    pulls = {goal: pull * (LOYALTY if _same(goal, former) else 1) for goal, pull in _pulls(g, command, roads, missions)}
    best = max(pulls, key=pulls.__getitem__, default=Goal("hold", command.hq))
    garrison = best.task == "hold" and g.setting.land.distance(command.hq, best.hex) <= command.formation.hq.radius
    if not garrison and not msr(g, command) and not Sites(g, command).hexes:
        network = lines(g, command.side).network
        if home := min((hex for hex in network if hex in roads.cost), key=roads.cost.__getitem__, default=None):
            return Goal("break out", home)
    return best


def _same(goal: Goal, former: Goal | None) -> bool:
    return goal == former or (former is not None and goal.task == former.task == "exit")


def _pulls(g: Musing, command: Command, roads: Reach, missions: Missions) -> Iterator[tuple[Goal, float]]:
    side, land, own = command.side, g.setting.land, might(g, command)
    enemy = [(hex, sum(map(strength, stack))) for hex, stack in enemy_army(g, side).stacks.items()]
    # The side that would win if the game ended now has less reason to attack.
    ahead, temper = verdict(g)[0] == side, g.temper
    boldness, caution = (0.4 * temper.boldness, 1.0) if ahead else (temper.boldness, 0.5)
    at_large = enemy if ahead else _not_tied_down(g, command, enemy)
    stride = (MOTORISED if command.formation.hq.moves == "truck" else ON_FOOT) * min(1, 0.3 + turns_left(g) / 5)
    stride *= temper.outlook
    for hex, worth in prizes(g).items():
        if hex not in roads.cost:
            continue
        others = [name for name, mission in missions.items() if mission.goal.hex == hex and name != command.id]
        sent = sum(might(g, g.state.commands[name]) * _soon_there(g, name, missions[name]) for name in others)
        ours = g.state.holders[hex] == side
        near = [(far, size) for at, size in (at_large if ours else enemy) if (far := land.distance(at, hex)) < ALARM]
        if ours:
            threat = sum(size * (1 - distance / ALARM) ** 2.5 for distance, size in near)
            goal, need, urgency = Goal("hold", hex), 1.5 + threat, caution * (threat + 0.05) / 8
        else:
            garrison = sum(size * min(1, (10 - distance) / 6) for distance, size in near if distance < 10)
            # A strong garrison takes more to turn out, but is also more of a danger if it is left behind.
            goal, need = Goal("take", hex), 5 + 1.5 * garrison
            urgency = boldness * min(1, (sent + own) / (garrison + 1)) * min(1 + garrison / 5, 2.5)
            urgency *= CROWDING ** len(others) * (1 if ahead else _in_the_rear(g, side, hex))
        need *= temper.concentration
        share = exp(-sent / need) - exp(-(sent + own) / need)
        yield goal, worth * _junction(g, hex) * urgency * share * _nearness(g, side, roads, hex, stride)
    if door := _way_off(g, command, roads):
        worth = 20 if isinstance(g.setting.scenario.victory, ByHolding) else 0.5
        yield Goal("exit", door), worth * _nearness(g, side, roads, door, stride)


def _soon_there(g: Musing, formation: str, mission: Mission) -> float:
    """How far another formation can be counted on. Infantry that is days away is no reason to pass a town by."""
    pace = MOTORISED if g.state.commands[formation].formation.hq.moves == "truck" else ON_FOOT
    return 1 if mission.goal.task == "hold" else exp(-len(mission.axis) / pace)


def _in_the_rear(g: Musing, side: Side, hex: Label) -> float:
    """An enemy town among one's own cuts the roads to all that lies beyond, and so comes before the next one ahead."""
    distance = g.setting.land.distance
    round_about = [holder == side for town, holder in g.state.holders.items() if 0 < distance(town, hex) <= ALARM]
    share = sum(round_about) / (len(round_about) + 1)
    return 0.8 + 4 * share * sqrt(share)


def _not_tied_down(g: Musing, command: Command, enemy: list[tuple[Label, float]]) -> list[tuple[Label, float]]:
    """An attacker cannot garrison against everything, and counts on its other formations to hold those in contact."""
    units = (unit for stack in army(g, command.side).stacks.values() for unit in stack if unit.host != command.id)
    gaps = nearness(g.setting.land, frozenset(unit.hex for unit in units if unit.hex))
    return [(hex, size * gaps.get(hex, FAR) / FAR) for hex, size in enemy]


def _nearness(g: Musing, side: Side, roads: Reach, hex: Label, stride: float) -> float:
    """A goal pulls less the longer the way, and the more of it lies beyond any road that trains could use."""
    supplied, way = lines(g, side).network_once_cleared, roads.path(hex)
    beyond = next((count for count, step in enumerate(reversed(way)) if step in supplied), len(way))
    return exp(-roads.cost[hex] / stride - max(0, beyond - OUTREACH) / UNSUPPLIED)


def _junction(g: Musing, hex: Label) -> float:
    """A victory hex cuts every MSR of the side that does not hold it, so the more roads the more it matters."""
    ways = g.setting.land.roads(frozenset())[hex]
    return 0.4 + 0.2 * sum(not is_track for is_track in ways.values())


def _way_off(g: Musing, command: Command, roads: Reach) -> Label | None:
    exits, force = terms_for(g, command.id), army(g, command.side)
    units = [*force.members(command.id), *force.in_support(command.id)]
    if not exits or sum(unit.id in command.formation.units for unit in units) < exits.units[command.id]:
        return None
    return min((hex for hex in exit_hexes(g, exits) if hex in roads.cost), key=roads.cost.__getitem__, default=None)
