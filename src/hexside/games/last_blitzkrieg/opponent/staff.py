"""The decisions round an activation: who goes next, whether to dig in, rest or try again, and who joins whom."""

from hexside.games.last_blitzkrieg.forces import army, enemy_army
from hexside.games.last_blitzkrieg.opponent.goals import prizes, turns_left
from hexside.games.last_blitzkrieg.opponent.plan import Outlook, members
from hexside.games.last_blitzkrieg.opponent.roads import FAR, nearness
from hexside.games.last_blitzkrieg.opponent.stakes import strength
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Command, Situation, Unit, active_command
from hexside.games.last_blitzkrieg.series.activation import Stance
from hexside.games.last_blitzkrieg.series.blobs import mixed_with
from hexside.games.last_blitzkrieg.series.command import in_command, isolated
from hexside.games.last_blitzkrieg.series.support import may_go_into_support

DASH, RACE = 8, 5.0
"""An unguarded town within this many hexes of a motorised formation adds this much to its urgency."""


def urgency(g: Musing, command: Command) -> float:
    """Those in contact go first, infantry leading, unless there is a race for a town.

    One that is Mixed waits, since the other may move off.
    """
    if g.temper.last_word and turns_left(g) == 1:
        return -_weight_at_the_towns(g, command)
    gaps = nearness(g.setting.land, enemy_army(g, command.side).held)
    units = [gaps.get(unit.hex or "", FAR) for unit in army(g, command.side).members(command.id)]
    contact = -min(units, default=0) - sum(units) / (4 * len(units) + 1)
    afoot = command.formation.hq.moves == "leg"
    return contact + (1 if afoot else RACE * _open_town_near(g, command)) - 1.5 * len(mixed_with(g, command))


def _weight_at_the_towns(g: Musing, command: Command) -> float:
    """Those that the enemy holds count most, since its own may not need it."""
    units, distance = army(g, command.side).members(command.id), g.setting.land.distance
    return sum(
        worth * (0.4 if g.state.holders[town] == command.side else 1) * strength(unit) / (1 + distance(at, town)) ** 2
        for town, worth in prizes(g).items()
        for unit in units
        if (at := unit.hex or unit.entry)
    )


def _open_town_near(g: Musing, command: Command) -> bool:
    """One that it could seize before the enemy puts a garrison in."""
    enemy, distance = enemy_army(g, command.side), g.setting.land.distance
    hexes = [unit.hex for unit in army(g, command.side).members(command.id) if unit.hex]
    towns = (hex for hex, holder in g.state.holders.items() if holder != command.side)
    unguarded = (town for town in towns if all(unit.face.unprepared for unit in enemy.at(town)))
    return any(distance(hex, town) <= DASH for town in unguarded for hex in hexes)


def stance(g: Musing, outlook: Outlook) -> Stance:
    command = active_command(g)
    in_place, gap = _in_place(g, outlook), _gap(g, outlook)
    if turns_left(g) == 1 or _must_move(g, outlook):
        rests = False
    elif in_place:
        rests = command.fatigue >= (1 if gap > 2 else 2)
    else:
        hurried = outlook.goal.task == "exit" or turns_left(g) == 2
        rests = command.fatigue >= round(g.temper.stamina) + hurried
    return Stance(prepared=in_place or (rests and gap <= 3), recovers=rests)


def _gap(g: Musing, outlook: Outlook) -> int:
    return min((outlook.enemy_within(unit.hex) for unit in members(g) if unit.hex), default=FAR)


def _must_move(g: Musing, outlook: Outlook) -> bool:
    """Its HQ is about to be overrun, or it has units to gather in."""
    command = active_command(g)
    assert command.hq
    exposed = outlook.enemy_within(command.hq) <= 2 and not army(g, command.side).at(command.hq)
    strays = sum(not in_command(g, unit) for unit in members(g) if unit.face.allowance and not unit.arriving)
    return exposed or strays > 1


def _in_place(g: Musing, outlook: Outlook) -> bool:
    """A garrison whose town is manned, and most of whose units are deployed or about to be."""
    if not outlook.defending or _must_move(g, outlook):
        return False
    town, distance, units = outlook.goal.hex, outlook.land.distance, members(g)
    manned = any(distance(hex, town) <= 2 for hex in army(g, outlook.command.side).stacks)
    posted = sum(bool(unit.hex and (not unit.move_side or distance(unit.hex, town) <= 5)) for unit in units)
    return (manned or outlook.enemy_within(town) > 5) and posted >= 0.7 * len(units)


def tries_again(g: Musing, outlook: Outlook) -> bool:
    """Isolation strikes in every activation, and so a formation in a pocket does not ask for another."""
    command = active_command(g)
    if command.msr_blocked and any(isolated(g, command)):
        return False
    if not _in_place(g, outlook):
        return command.fatigue < round(g.temper.stamina) or turns_left(g) <= 2 or outlook.goal.task == "exit"
    on_the_road = any(unit.move_side and unit.counter.move for unit in members(g))
    return command.fatigue <= 1 and (on_the_road or _gap(g, outlook) <= 2)


def belongs_in_support(g: Situation, unit: Unit) -> bool:
    """Assault guns and tank destroyers do more spread among infantry than alone."""
    face = unit.counter.deployed
    if unit.support or not face.armour or not (unit.hex or unit.entry) or not may_go_into_support(g, unit):
        return False
    force = army(g, unit.side)
    hosts = sum(one.counter.deployed.assault and not one.counter.deployed.armour for one in force.members(unit.host))
    lone_tanks = hosts >= 5 and not force.in_support(unit.host) and unit.counter.formation is None
    return hosts >= 2 and (face.support or face.armour.kind == "limited" or lone_tanks)
