"""Formations that leave the battle (S12.1)."""

from __future__ import annotations

from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Turn, Unit, rule
from hexside.games.last_blitzkrieg.series.reinforcements.due import (
    rule_for,
)
from hexside.games.last_blitzkrieg.series.room import room_at_hq
from hexside.kit import Next


@rule("S12.1")
def withdrawals(g: Turn, side: Side) -> Next:
    for leaving in g.setting.scenario.force(side).withdrawals:
        if leaving.date == g.state.turn and leaving.formation in g.state.commands:
            withdraw_formation(g, g.state.commands[leaving.formation], rule_for(g, side))
    return []


def withdraw_formation(g: Turn, command: Command, number: str, *, with_attachments: bool = False) -> None:
    """Its own units go with it, but for any lent to another. Independents and Asset Points stay, unless it exits."""
    for unit in [unit for unit in g.state.units.values() if unit.host == command.id]:
        if unit.counter.formation or with_attachments or unit.due or not unit.steps:
            g.remove(unit)
        else:
            release(g, unit)
    if not with_attachments:
        g.set(arty_pool=g.state.arty_pool | {command.side: g.state.arty_pool[command.side] + command.arty_points})
    g.remove(command)
    g.tell(f"{command.id} leaves the battle.", rule=number, side=command.side)


def release(g: Turn, unit: Unit) -> None:
    """An independent stops being assigned. From Support it goes to the map by the HQ, or else into reserve."""
    hex = (
        room_at_hq(g, unit, unit.counter.deployed.support)
        if unit.support and not unit.counter.support_only
        else unit.hex
    )
    move_side = unit.move_side or (unit.counter.deployed.support and unit.counter.move is not None)
    g.change(
        unit, host=None, support=False, hex=hex, move_side=move_side, arriving=False, dropped=None, screening=False
    )
