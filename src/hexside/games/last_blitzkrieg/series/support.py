"""Support: armour spread among a formation's infantry (S10)."""

from collections.abc import Iterable

from hexside.games.last_blitzkrieg.counters import Armour
from hexside.games.last_blitzkrieg.forces import army, enemy_army
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, note
from hexside.games.last_blitzkrieg.series.command import has_safe_path
from hexside.kit import Label


def support_of(g: Situation, unit: Unit) -> list[Unit]:
    return army(g, unit.side).support_of(unit)


def guns(unit: Unit) -> Armour:
    """What an AV unit fights with. In Support that is its deployed face."""
    armour = (unit.counter.deployed if unit.support else unit.face).armour
    assert armour, f"{unit.id} shows no AV"
    return armour


def has_any_av(g: Situation, hex: Label, side: Side) -> bool:
    """On the map or as Support. Either bars a Shock Attack and an Attack by Fire."""
    force = army(g, side)
    return any(unit.face.armour or force.support_of(unit) for unit in force.at(hex))


def may_go_into_support(g: Situation, unit: Unit) -> bool:
    gun = unit.counter.deployed.armour
    return bool(gun and unit.host and not unit.counter.deployed.dual and has_safe_path(g, unit, "tac"))


def into_support(g: Turn, unit: Unit) -> None:
    g.put(Unit(unit.id, unit.steps, host=unit.host, support=True, printing=unit.printing))
    g.tell(f"{unit.id} goes into Support of {unit.host}.", rule="S10", side=unit.side)


def within_reach_of_support(g: Situation, unit: Unit) -> bool:
    """Tanks could stand in its hex, and could get there safely."""
    return not unit.hex or (g.setting.land.admits("tac", unit.hex, g.state.ground) and has_safe_path(g, unit, "tac"))


def drop_for_now(g: Turn, unit: Unit) -> None:
    g.change(unit, dropped="for now")
    note(g, dropped=(*active(g).dropped, unit.id))


def review_support(g: Turn, units: Iterable[Unit], *, regain: bool = False) -> None:
    """Hosts that the armour cannot reach drop their Support. Only their own activation gives it back."""
    changes = [
        (unit, reached)
        for unit in units
        if unit.host and unit.hosts_support and unit.dropped != "for now" and (regain or not unit.dropped)
        if army(g, unit.side).in_support(unit.host)
        if (reached := within_reach_of_support(g, unit)) == bool(unit.dropped)
    ]
    for unit, reached in changes:
        g.change(unit, dropped=None if reached else "cut off")
        text = "has its Support again" if reached else "drops its Support, which cannot reach it"
        g.tell(f"{unit.id} {text}.", rule="S10", side=unit.side, hexes=[unit.hex] if unit.hex else [])


def review_support_round(g: Turn, unit: Unit) -> None:
    """After a unit has changed its hex: for itself, and for the enemy nearby whom it may have cut off."""
    if unit.hex:
        enemy = enemy_army(g, unit.side)
        manned = filter(enemy.held.__contains__, g.setting.land.about[unit.hex])
        nearby = [one for hex in manned for one in enemy.at(hex)]
        review_support(g, [unit, *nearby])
