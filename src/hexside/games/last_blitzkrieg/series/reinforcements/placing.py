"""Pieces that are put down round a town (S12.1, 2.1c, 5.3, 1.11d)."""

from __future__ import annotations

from datetime import timedelta
from functools import lru_cache

from hexside.games.last_blitzkrieg.advice import ADVISED, advised
from hexside.games.last_blitzkrieg.charts import Ground
from hexside.games.last_blitzkrieg.counters import Movement
from hexside.games.last_blitzkrieg.forces import (
    STACKING,
    army,
    enemy_army,
    enemy_of,
    rear_echelon,
    unheld_victory_hexes,
)
from hexside.games.last_blitzkrieg.geography import Side, geography
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Situation, Turn, rule
from hexside.games.last_blitzkrieg.schedule import Placed
from hexside.games.last_blitzkrieg.series.command import in_command
from hexside.games.last_blitzkrieg.series.reinforcements.due import (
    arrival_of,
    awaited,
    bring_hq,
    bring_unit,
    hq_for,
    named,
    rule_for,
)
from hexside.games.last_blitzkrieg.special.options import airborne_towns
from hexside.kit import Label, Next, Offer, Option, flood, menu, per_position


def _centres(g: Situation, side: Side, way: Placed) -> list[Label]:
    centres, enemy = [g.board.hex(label).label for label in way.centres], enemy_army(g, side)
    if way.clear_centre:
        if g.setting.options.flexible_airborne:
            centres = list(dict.fromkeys([*(hex for hex in centres if hex not in g.state.trodden), *airborne_towns(g)]))
        centres = [
            hex for hex in centres if not any(in_command(g, one) and not one.face.unprepared for one in enemy.at(hex))
        ]
    if way.open_path_to:
        land, north = g.setting.land, [one for one in geography().entry_areas if one.letter in "MNOP"]
        ends = (way.open_path_to, *(hex for one in north for hex in one.hexes))
        reached = flood(land.near, land.hexes.intersection(ends) - enemy.held, barred=enemy.held)
        centres = [hex for hex in centres if hex in reached]
    return [hex for hex in centres if hex in g.setting.land.hexes]


@rule("S12.1")
def choose_centre(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    way = arrival.way
    assert isinstance(way, Placed)
    centres, who = _centres(g, side, way), named(g, awaited(g, arrival))
    if centres and not way.several_centres:
        options = (Option(f"arrive round {hex}", hex, tone="move", hex=hex) for hex in centres)
        centres = [g.ask(side, f"Click the place round which {who} will arrive.", advised(options, "Round {}"))]
    if not centres:
        g.tell(f"{who}: kept off the map by the enemy.", side=side)
        return []
    return [put_down(side, number, tuple(centres), False)]


@per_position
def _room(g: Situation, side: Side, way: Placed, centres: tuple[Label, ...], piece: str) -> list[Label]:
    """The hexes for the next piece, the best first. A single named hex that is full spills into those beside it.

    A unit prefers the emptiest hex, and being out of command counts as one more unit there. Position settles ties.
    """
    land, enemy, mine = g.setting.land, enemy_army(g, side), army(g, side)
    barred = enemy.held | rear_echelon(g, enemy_of(side)) | unheld_victory_hexes(g, side)
    barred |= enemy.zoc if way.outside_enemy_zones else set()
    counter = g.setting.armies.counters.get(piece)
    moves = counter.face(way.as_activation).moves if counter else "truck"
    spill = not way.radius and centres[0] not in barred and len(mine.at(centres[0])) >= STACKING
    near = _ground(land, centres, way.radius or spill, moves, g.state.ground)
    if counter is None:
        hexes = [hex for hex in near if hex not in barred]
        roads = [hex for hex in hexes if land.on_road[hex]] or hexes
        return sorted(roads, key=lambda hex: (hex in enemy.zoc, sum(land.distance(hex, centre) for centre in centres)))
    hexes = [hex for hex in _by_position(land, side, centres, near) if hex not in barred]
    crowds = {hex: units for hex in hexes if (units := len(mine.at(hex))) < STACKING}
    if counter.formation:
        radius = g.setting.armies.formations[counter.formation].hq.radius
        for hex in land.ruler.outside(hq_for(g, [piece]) or centres[0], radius, crowds):
            crowds[hex] += 1
    return sorted(crowds, key=crowds.__getitem__)


@lru_cache(8)
def _ground(land: Land, centres: tuple[Label, ...], radius: int, moves: Movement, ground: Ground) -> tuple[Label, ...]:
    near = dict.fromkeys(hex for centre in centres for hex in land.within(centre, radius))
    return tuple([hex for hex in near if land.admits(moves, hex, ground)])


@lru_cache(8)
def _by_position(land: Land, side: Side, centres: tuple[Label, ...], hexes: tuple[Label, ...]) -> list[Label]:
    """The centres first, and then what is near one, in cover and on a road."""

    def merit(hex: Label) -> tuple[bool, float]:
        gap = min(land.ruler.ranges(hex, centres))
        return hex not in centres, gap - land.cover(hex, side).value / 2 - land.on_road[hex]

    return sorted(hexes, key=merit)


@rule("S12.1")
def put_down(g: Turn, side: Side, number: int, centres: tuple[Label, ...], by_advice: bool) -> Next:
    """One piece at a time, the HQ first."""
    arrival = arrival_of(g, side, number)
    way, pieces = arrival.way, sorted(awaited(g, arrival), key=lambda piece: piece not in g.setting.armies.hqs)
    assert isinstance(way, Placed)
    if not pieces:
        return []
    piece, unit = pieces[0], g.state.units.get(pieces[0])
    hexes = centres[:1] if unit and (unit.support or unit.counter.support_only) else _room(g, side, way, centres, piece)
    if not hexes:
        g.tell(f"{named(g, pieces)}: no room to arrive today.", side=side)
        return []
    hex: Label | None = None
    if len(hexes) > 1 and not by_advice:
        options: list[Offer[Label | None]] = [
            Option(ADVISED, None, f"Place {'all' if len(pieces) > 1 else 'it'} for me")
        ]
        options += menu(
            "place in", hexes, lambda some: [Option(f"place in {it}", it, tone="move", hex=it) for it in some]
        )
        hex = g.ask(side, f"Reinforcements: click the hex in which {piece} arrives.", options)
        by_advice = hex is None
    hex = hex or hexes[0]
    if unit:
        barred = any(one.unassigned for one in arrival.pieces if one.piece == piece)
        move_side = (way.as_activation and unit.counter.move is not None) or unit.move_side
        bring_unit(
            g, g.change(unit, move_side=move_side, free_from=g.state.turn + timedelta(1) if barred else None), hex
        )
    elif piece in g.setting.armies.hqs:
        bring_hq(g, piece, hex)
    else:
        g.change(g.state.commands[g.setting.armies.trains[piece].name], trains=hex, trains_due=None)
    g.tell(f"{piece}: arriving in {g.setting.land.name(hex)}.", rule=rule_for(g, side), side=side, hexes=[hex])
    return [put_down(side, number, centres, by_advice)]
