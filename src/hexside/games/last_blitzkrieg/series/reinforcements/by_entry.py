"""Arriving by an entry hex (S12.1)."""

from __future__ import annotations

from collections.abc import Iterator

from hexside.games.last_blitzkrieg.advice import advised
from hexside.games.last_blitzkrieg.forces import enemy_army, entry_is_open
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Turn, rule
from hexside.games.last_blitzkrieg.schedule import AlongEdge, Arrival, ByEntryArea, ByEntryHex
from hexside.games.last_blitzkrieg.series.reinforcements.due import (
    arrival_of,
    awaited,
    bring_hq,
    bring_unit,
    hq_for,
    named,
    rule_for,
)
from hexside.kit import Label, Next, Offer, Option


def entry_hexes(g: Situation, side: Side, arrival: Arrival) -> list[Label]:
    area = g.setting.area
    match arrival.way:
        case ByEntryArea(letters):
            return [hex for letter in letters for hex in area.entry_hexes(letter)]
        case ByEntryHex(labels):
            return [g.board.hex(label).label for label in labels]
        case AlongEdge(edge, between):
            return sorted(area.edge(edge, between), key=lambda hex: hex not in g.setting.supply[side])
    return []


def _entries(g: Situation, side: Side, arrival: Arrival, pieces: list[str]) -> Iterator[Offer[Label | None]]:
    land, hexes = g.setting.land, entry_hexes(g, side, arrival)
    free = [hex for hex in hexes if entry_is_open(g, side, hex)]
    if not free and g.setting.scenario.force(side).diverts_blocked_entries:
        roads = (hex for hex in g.setting.supply[side] if entry_is_open(g, side, hex))
        free = sorted(roads, key=lambda hex: land.distance(hex, hexes[0]))
    if hq := hq_for(g, pieces):
        free.sort(key=lambda hex: land.distance(hex, hq))
    free.sort(key=lambda hex: hex in enemy_army(g, side).zoc)
    if free:
        yield from advised((Option(f"enter at {hex}", hex, tone="move", hex=hex) for hex in free), "Enter at {}")
        return
    yield from (Option(f"force {hex}", hex, f"Fight a way in at {hex}", "far", hex=hex) for hex in hexes)
    yield Option("wait", None, "Wait until tomorrow")


@rule("S12.1")
def choose_entry(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    if not (pieces := awaited(g, arrival)):
        return []
    hex = g.ask(side, f"Click the entry hex for {named(g, pieces)}.", _entries(g, side, arrival, pieces))
    if hex is None:
        g.tell(f"{named(g, pieces)}: kept off the map by the enemy.", side=side)
        return []
    is_open = entry_is_open(g, side, hex)
    for piece in sorted(pieces, key=lambda piece: piece not in g.setting.armies.hqs):
        if piece in g.setting.armies.counters:
            bring_unit(g, g.state.units[piece], entry=hex)
        elif piece in g.setting.armies.hqs:
            bring_hq(g, piece, hex, waiting=not is_open)
        elif (command := g.state.commands[g.setting.armies.trains[piece].name]).waiting or is_open:
            g.change(command, trains=hex, trains_due=None)
    g.tell(
        f"{named(g, pieces)}: arriving at {g.setting.land.name(hex)}.", rule=rule_for(g, side), side=side, hexes=[hex]
    )
    return []
