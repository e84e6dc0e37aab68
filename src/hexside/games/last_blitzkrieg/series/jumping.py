"""HQs and trains that are overrun (S6.3)."""

from __future__ import annotations

from functools import partial

from hexside.games.last_blitzkrieg.advice import advised, or_else
from hexside.games.last_blitzkrieg.forces import army, commands, enemy_army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, note, rule
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.sites import Sites
from hexside.games.last_blitzkrieg.series.trains import (
    set_down,
    site_options,
    site_preview,
)
from hexside.kit import Label, Next, Option

HQ_JUMP = 3
TRAINS_JUMP = 10
SOFT_JUMP = 4


def jumps(g: Situation, side: Side, hex: Label) -> Next:
    """What follows when a unit of this side enters the hex."""
    if hex not in rear_echelon(g, enemy_of(side)):
        return []
    victims = [command for command in commands(g, enemy_of(side)) if not command.waiting]
    trains = [command for command in g.state.commands.values() if command.trains == hex and command.side != side]
    return [
        *(overrun(command.id, True) for command in victims if command.hq == hex),
        *(overrun(command.id, False) for command in trains if not command.waiting),
    ]


@rule("S6.3")
def overrun(g: Turn, formation: str, hq: bool) -> Next:
    command = g.state.commands[formation]
    name = command.formation.hq.name if hq else command.formation.trains
    soft = g.setting.options.soft_jumps and g.die(6, f"Soft jump for {name}") <= SOFT_JUMP
    note(g, against=formation)
    g.tell(f"{name} {'is' if hq else 'are'} overrun{', at no cost' * soft}.", "loss", side=command.side)
    return [jump_hq(formation, soft) if hq else jump_trains(formation, soft)]


@rule("S6.3")
def jump_hq(g: Turn, formation: str, soft: bool) -> Next:
    command = g.state.commands[formation]
    options = (Option(f"hq to {hex}", hex, tone="retreat", hex=hex) for hex in _refuges(g, command))
    name = command.formation.hq.name
    hex = g.ask(command.side, f"{name} is overrun: click where it goes.", advised(options, "Go to {}"), focus=[name])
    g.change(command, hq=hex, route=(), jumped=True)
    if not soft:
        g.change(command, ghost=True, prepared_defense=False, coordination=True)
    g.tell(f"{name} escapes to {g.setting.land.name(hex)}.", side=command.side, hexes=[hex])
    return []


def _refuges(g: Situation, command: Command) -> list[Label]:
    """Legal hexes 3 or more away and out of the enemy's sights; in a pocket, any hex of its own units."""
    land, side, here = g.setting.land, command.side, command.hq
    assert here
    own = [unit.hex for unit in army(g, side).members(command.id) if unit.hex]
    open_, radius = lines(g, side), command.formation.hq.radius
    unsafe = open_.cut | enemy_army(g, side).engagement_zone[g.state.sight] | rear_echelon(g, enemy_of(side))

    def merit(hex: Label) -> tuple[int, bool, int, Label]:
        abandoned = sum(land.distance(hex, unit) > radius for unit in own)
        return abandoned, land.distance(hex, here) == HQ_JUMP, land.distance(hex, here), hex

    if own and not command.trains:
        return sorted(set(own), key=merit)
    for pool in (open_.network, land.hexes):
        away = {hex: gap for hex in pool if hex not in unsafe and (gap := land.distance(hex, here)) >= HQ_JUMP}
        if away:
            farthest = min(away.values()) + HQ_JUMP
            return sorted((hex for hex, gap in away.items() if gap <= farthest), key=merit)
    raise AssertionError("the enemy cannot cover every hex")


@rule("S6.3")
def jump_trains(g: Turn, formation: str, soft: bool) -> Next:
    command = g.state.commands[formation]
    name, here = command.formation.trains, command.trains
    assert here
    least, ghost = 1 if soft else TRAINS_JUMP, command.ghost or not soft
    sites = Sites(g, command)
    hexes = g.setting.land.ruler.outside(here, least - 1, sites.hexes)
    options = or_else(site_options(sites, hexes, "Go to {}"), "off the map")
    text = f"{name} are overrun: click where they go."
    site = g.ask(command.side, text, options, focus=[name], foresee=partial(site_preview, g, command, ghost))
    if site:
        set_down(g, command, site, ghost)
    else:
        g.change(command, trains=None, route=())
        g.tell(f"The trains of {command.id} have nowhere to go, and leave the map.", side=command.side)
    return []
