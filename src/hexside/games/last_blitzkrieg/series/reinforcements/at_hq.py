"""Units and trains that join a formation where it stands (S12.1)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec import structs

from hexside.games.last_blitzkrieg.advice import or_else
from hexside.games.last_blitzkrieg.forces import Army, commands, enemy_army
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, rule
from hexside.games.last_blitzkrieg.schedule import AtHQ
from hexside.games.last_blitzkrieg.series.reinforcements.due import (
    arrival_of,
    awaited,
    bring_unit,
    named,
    rule_for,
)
from hexside.games.last_blitzkrieg.series.room import room_at_hq
from hexside.games.last_blitzkrieg.series.sites import Sites
from hexside.games.last_blitzkrieg.series.supply import stretch_of
from hexside.games.last_blitzkrieg.series.trains import site_options, site_preview
from hexside.games.last_blitzkrieg.special.surprise import may_assign
from hexside.kit import Label, Next, Offer, Option


def _receiving(g: Situation, command: Command) -> bool:
    return not command.waiting and bool(stretch_of(g, command))


@rule("S12.1")
def join_hq(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    assert isinstance(arrival.way, AtHQ)
    pieces, wanted = awaited(g, arrival), arrival.way.formation

    def options() -> Iterator[Offer[str | None]]:
        able = [one for one in commands(g, side) if wanted in (None, one.id) and _receiving(g, one)]
        for command in sorted(able, key=lambda one: -pressure_on(g, one)):
            yield Option(f"join {command.id}", command.id, command.id, "pick", command.formation.hq.name)
        if not able:
            yield Option("wait", None)

    formation = g.ask(side, f"Click the HQ that receives {named(g, pieces)}.", options())
    if formation is None:
        g.tell(f"{named(g, pieces)}: held back, for want of an HQ with a supply route.", side=side)
        return []
    for listed in (one for one in arrival.pieces if one.piece in pieces):
        unit = g.state.units[listed.piece]
        joined = structs.replace(unit, host=unit.host or formation)
        if hex := room_at_hq(g, joined):
            free = listed.unassigned or (unit.host is None and not may_assign(g, side))
            bring_unit(g, g.change(unit, host=None if free else joined.host), hex)
    hq = g.state.commands[formation].hq
    left = awaited(g, arrival)
    if come := [piece for piece in pieces if piece not in left]:
        text = f"{named(g, come)}: arriving at the HQ of {formation}."
        g.tell(text, rule=rule_for(g, side), side=side, hexes=[hq] if hq else [])
    if left:
        g.tell(f"{named(g, left)}: no room to arrive today.", side=side)
    return []


def pressure_on(g: Situation, command: Command) -> int:
    """The enemy steps within its radius, as a guide to where help is wanted."""
    return _steps_within(enemy_army(g, command.side), command.hq, command.formation.hq.radius) if command.hq else 0


@lru_cache(64)
def _steps_within(force: Army, centre: Label, radius: int) -> int:
    return sum([unit.steps for hex in force.land.ruler.inside(centre, radius, force.held) for unit in force.at(hex)])


@rule("S11.3")
def rejoin(g: Turn) -> Next:
    """Units that retreated off the map come back at their HQs."""
    for unit in [unit for unit in g.state.units.values() if unit.rejoining]:
        move_side = unit.counter.move is not None
        if hex := room_at_hq(g, unit, move_side):
            bring_unit(g, g.change(unit, move_side=move_side), hex)
            g.tell(f"{unit.id} rejoins its HQ.", side=unit.side, hexes=[hex])
    return []


@rule("S12.1")
def bring_trains(g: Turn, formation: str) -> Next:
    """If no hex would complete the route, they arrive off the map."""
    command = g.state.commands[formation]
    if command.hq is None:
        return []
    sites = Sites(g, command)
    options = or_else(site_options(sites, sites.hexes, "Put them in {}"), "off the map")
    text, foresee = (
        f"Click a road hex for the trains of {formation}, which arrive today.",
        partial(site_preview, g, command, command.ghost),
    )
    site = g.ask(command.side, text, options, focus=[command.formation.hq.name], foresee=foresee)
    g.change(command, trains_due=None, trains=site.end if site else None, route=site.stretch if site else ())
    g.tell(f"The trains of {formation} arrive {f'in {site.end}' if site else 'off the map'}.", side=command.side)
    return []
