"""The Assignment Phase: independent units, Arty Asset Points and Support (S2.1, 3.1c, 3.3a)."""

from collections.abc import Container, Iterator, Sequence
from datetime import timedelta
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from hexside.games.last_blitzkrieg.advice import ADVISED
from hexside.games.last_blitzkrieg.forces import army, commands
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, Unit, rule
from hexside.games.last_blitzkrieg.series.command import in_command
from hexside.games.last_blitzkrieg.series.reinforcements.at_hq import pressure_on
from hexside.games.last_blitzkrieg.series.reinforcements.due import rule_for
from hexside.games.last_blitzkrieg.series.room import hexes_at_hq, room_at_hq
from hexside.games.last_blitzkrieg.series.support import into_support, may_go_into_support
from hexside.games.last_blitzkrieg.series.withdrawals import release
from hexside.games.last_blitzkrieg.special.surprise import may_assign
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES
from hexside.kit import Next, Offer, Option, counted, menu, per_side

_MOST_ADVISED = 6
"""Advice gives no formation more artillery than this."""


class Assignment(Struct, frozen=True):
    what: Literal["add arty", "release arty", "assign", "detach", "into support", "out of support"]
    formation: str
    unit: str = ""

    @property
    def subject(self) -> str:
        """Each may change once in a phase, so that nothing is undone and done again for ever."""
        return f"{self.unit}: {'Support' if 'support' in self.what else 'command'}"


@per_side("commands")
def _hosts(g: Situation, side: Side) -> Sequence[Command]:
    inert = g.setting.scenario.force(side).never_activate
    return [command for command in commands(g, side) if command.id not in inert]


def assignable(g: Situation, unit: Unit) -> bool:
    counter = unit.counter
    free = counter.formation is None and "static" not in counter.traits
    return bool(free and unit.steps and not unit.due and may_assign(g, unit.side))


def _may_change_command(g: Situation, unit: Unit, settled: Container[str]) -> bool:
    """To be assigned if it has no host, and else to be detached."""
    if not assignable(g, unit) or f"{unit.id}: command" in settled:
        return False
    return unit.host is not None or ((unit.free_from or g.state.turn) <= g.state.turn and bool(_hosts(g, unit.side)))


def _could_come_out(unit: Unit) -> bool:
    return unit.support and not unit.due and not unit.counter.support_only


def _may_change_support(g: Situation, unit: Unit, settled: Container[str]) -> bool:
    if unit.host is None or f"{unit.id}: Support" in settled:
        return False
    if _could_come_out(unit):
        return any(hexes_at_hq(g, unit, unit.counter.deployed.support))
    return bool(unit.hex or unit.entry) and may_go_into_support(g, unit)


@per_side("units")
def _independents_and_armour(g: Situation, side: Side) -> Sequence[Unit]:
    present = (unit for unit in army(g, side).units if unit.steps and not unit.due)
    return [unit for unit in present if unit.counter.formation is None or unit.counter.armoured]


def _for_unit(g: Situation, unit: Unit, settled: tuple[str, ...]) -> Iterator[Option[Assignment]]:
    if unit.host is None:
        for command in _hosts(g, unit.side) if _may_change_command(g, unit, settled) else ():
            change, name = Assignment("assign", command.id, unit.id), command.formation.hq.name
            yield Option(f"assign to {command.id}", change, f"Assign to {command.id}", "pick", name)
        return
    if _may_change_support(g, unit, settled):
        if _could_come_out(unit):
            yield Option("out of support", Assignment("out of support", unit.host, unit.id), "Out of Support")
        else:
            yield Option("into support", Assignment("into support", unit.host, unit.id), "Into Support")
    if _may_change_command(g, unit, settled):
        yield Option("detach", Assignment("detach", unit.host, unit.id), "Detach, to be assigned tomorrow")


def _for_hq(g: Situation, command: Command) -> Sequence[Option[Assignment]]:
    add, release = _arty_options(command.id, command.formation.hq.name)
    return [add] * bool(g.state.arty_pool[command.side]) + [release] * bool(command.arty_points)


@lru_cache(256)
def _arty_options(id: str, hq: str) -> tuple[Option[Assignment], Option[Assignment]]:
    add, release = Assignment("add arty", id), Assignment("release arty", id)
    return (
        Option(f"add arty to {id}", add, "Add an Arty Asset Point", "pick", hq),
        Option(f"release arty from {id}", release, "Release an Asset Point for tomorrow", "attack", hq),
    )


def _advisable(g: Situation, side: Side, settled: Container[str]) -> tuple[list[Command], Unit | None]:
    """The formations that advice would choose among: for a unit that has no host, or else for artillery."""
    force = army(g, side)
    hosts = [command for command in _hosts(g, side) if force.members(command.id)] if may_assign(g, side) else []
    for unit in _independents_and_armour(g, side) if hosts else ():
        if unit.host is None and _may_change_command(g, unit, settled):
            return hosts, unit
    return [command for command in hosts if g.state.arty_pool[side] and command.artillery < _MOST_ADVISED], None


def advice(g: Situation, side: Side, settled: tuple[str, ...]) -> Assignment | None:
    """Independents join the nearest HQ, and artillery goes where the enemy is thickest."""
    (hosts, unit), land = _advisable(g, side, settled), g.setting.land
    if unit:
        at = unit.hex or unit.entry
        best = min(hosts, key=lambda one: land.distance(at, one.hq) if at and one.hq else -pressure_on(g, one))
        return Assignment("assign", best.id, unit.id)
    if hosts:
        return Assignment("add arty", max(hosts, key=lambda one: (pressure_on(g, one) + 1) / (one.artillery + 1)).id)
    return None


def _choices(g: Situation, side: Side, settled: tuple[str, ...]) -> Iterator[Offer[Assignment | Unit | str]]:
    done = frozenset(settled)
    if _advisable(g, side, done)[0]:
        yield Option(ADVISED, ADVISED, "Assign for me")
    for command in _hosts(g, side) if may_assign(g, side) else ():
        yield from _for_hq(g, command)
    ids = [
        unit.id
        for unit in _independents_and_armour(g, side)
        if _may_change_command(g, unit, done) or _may_change_support(g, unit, done)
    ]
    yield from menu("pick", ids, lambda some: [Option(f"pick {id}", g.state.units[id], id, "pick", id) for id in some])


@rule("S2.1")
def assign(g: Turn, side: Side, settled: tuple[str, ...]) -> Next:
    text = "Assignment: click a unit to put it into or out of Support."
    if may_assign(g, side):
        pool = f" ({counted(free, 'point')} free)" if (free := g.state.arty_pool[side]) else ""
        text = f"Assignment: click an HQ to change its artillery{pool}, or a unit to assign it or change its Support."
    choice = g.may(side, text, _choices(g, side, settled), decline="end assignment")
    if choice is None:
        return []
    if isinstance(choice, str):
        return [assign_as_advised(side, settled)]
    if isinstance(choice, Unit):
        unit = choice
        text = f"What becomes of {unit.id}?" if unit.host else f"Click the HQ to which {unit.id} is assigned."
        choice = g.may(side, text, _for_unit(g, unit, settled), decline="leave it", focus=[unit.id])
        if choice is None:
            return [assign(side, (*settled, f"{unit.id}: Support", f"{unit.id}: command"))]
    _carry_out(g, choice)
    return [assign(side, (*settled, choice.subject) if choice.unit else settled)]


@rule("S2.1")
def assign_as_advised(g: Turn, side: Side, settled: tuple[str, ...]) -> Next:
    if change := advice(g, side, settled):
        _carry_out(g, change)
        return [assign_as_advised(side, settled)]
    return [assign(side, settled)]


def _carry_out(g: Turn, change: Assignment) -> None:
    command, state = g.state.commands[change.formation], g.state
    side = command.side
    if change.what == "add arty":
        g.set(arty_pool=state.arty_pool | {side: state.arty_pool[side] - 1})
        g.change(command, arty_points=command.arty_points + 1)
        g.tell(f"{command.id} is given an Arty Asset Point.", side=side)
    elif change.what == "release arty":
        g.set(arty_released=state.arty_released | {side: state.arty_released[side] + 1})
        g.change(
            command,
            arty_points=command.arty_points - 1,
            prepared_defense=command.prepared_defense and command.artillery > 1,
        )
        g.tell(f"{command.id} releases an Arty Asset Point.", side=side)
    elif change.what == "into support":
        into_support(g, state.units[change.unit])
    elif change.what == "out of support":
        unit = state.units[change.unit]
        move_side = unit.counter.deployed.support
        g.change(unit, support=False, move_side=move_side, hex=room_at_hq(g, unit, move_side))
        g.tell(f"{unit.id} comes out of Support.", rule="S10", side=side)
    elif change.what == "detach":
        release(g, g.change(state.units[change.unit], free_from=state.turn + timedelta(1)))
        g.tell(f"{change.unit} is detached from {command.id}.", side=side)
    else:
        unit = g.change(state.units[change.unit], host=command.id)
        g.change(unit, arriving=not in_command(g, unit))
        g.tell(f"{unit.id} is assigned to {command.id}.", side=side)
        if not unit.hex and not unit.entry:
            into_support(g, unit)


@rule("S12.1")
def new_artillery(g: Turn, side: Side) -> Next:
    """The day's Asset Points join the pool, with those that were released yesterday."""
    new = sum(one.points for one in g.setting.scenario.force(side).artillery if one.date == g.state.turn)
    pool = g.state.arty_pool[side] + g.state.arty_released[side] + new
    g.set(arty_pool=g.state.arty_pool | {side: pool}, arty_released=g.state.arty_released | {side: 0})
    if new:
        text = f"The {SIDE_NAMES[side]} pool gains {counted(new, 'Arty Asset Point')}."
        g.tell(text, rule=rule_for(g, side), side=side)
    return []
