"""Where a unit or an HQ can go (S9)."""

from collections.abc import Set
from functools import lru_cache

from msgspec import Struct

from hexside.games.last_blitzkrieg.counters import Movement
from hexside.games.last_blitzkrieg.forces import (
    army,
    closed_bridges,
    commands,
    enemy_army,
    enemy_of,
    forbidden_victory_hexes,
    rear_echelon,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Land, RoadMap, Stride, Strides
from hexside.games.last_blitzkrieg.patches import hex_by_hex
from hexside.games.last_blitzkrieg.position import Command, Situation, Unit, active, active_command, deeds
from hexside.games.last_blitzkrieg.series.deeds import why_spent, why_stopped
from hexside.games.last_blitzkrieg.series.routes import ENTRY_COST, Going, Hazards, Routes, search
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.special.options import off_limits
from hexside.games.last_blitzkrieg.special.surprise import has_rubber_boats, opening_day_allowance
from hexside.games.last_blitzkrieg.zones import NOWHERE, all_of
from hexside.kit import Label, Memo, Refusal, per_position

_VERGE = 2
"""How far a column may go across country, to get onto a road."""


class Move(Struct, frozen=True, gc=False):
    """An order to go to a hex. Its path is worked out only when it is wanted, from the piece's `Routes`."""

    to: Label


def allowance(g: Situation, side: Side, moves: Movement, printed: int) -> float:
    """It is halved only once, however many reasons there are (S4, 1.1a)."""
    muddy = g.state.ground == "mud" and moves == "truck"
    return opening_day_allowance(g, side, printed * min(share(g), 0.5 if muddy else 1))


def points_left(g: Situation, unit: Unit) -> float:
    return allowance(g, unit.side, unit.face.moves, unit.face.allowance) - deeds(g, unit.id).spent


def hq_points_left(g: Situation, command: Command) -> float:
    hq = command.formation.hq
    return allowance(g, command.side, hq.moves, hq.allowance) - deeds(g, hq.name).spent


def why_no_move(g: Situation, unit: Unit) -> Refusal | None:
    if not unit.face.allowance:
        return Refusal(f"{unit.id} is static: it defends its hex, and that is all.", "3.3a")
    return why_stopped(g, unit) or (None if points_left(g, unit) > 0 else Refusal(f"{unit.id} has no MP left.", "S9"))


def why_no_hq_move(g: Situation, command: Command) -> Refusal | None:
    name = command.formation.hq.name
    if command.waiting:
        return Refusal(f"{name} waits off the map until its entry hex is cleared.", "S12.1")
    if deeds(g, name).stopped or command.hq in active(g).traffic:
        return Refusal(f"{name} is Stopped for this activation.", "S9.1")
    return why_spent(g, name) or (None if hq_points_left(g, command) > 0 else Refusal(f"{name} has no MP left.", "S9"))


def may_jump(g: Situation, unit: Unit) -> bool:
    return not (unit.face.unprepared or unit.screening or unit.id in active(g).strays)


def strides_of(g: Situation, unit: Unit) -> Strides:
    boats = has_rubber_boats(g, unit)
    return _jammed(g, unit.face.moves, unit.side, boats)


def _jammed(g: Situation, moves: Movement, side: Side, boats: bool) -> Strides:
    land, frozen = g.setting.land, g.state.ground == "freeze"
    clear = land.strides(moves, side, g.state.ground, closed_bridges(g), boats)
    if not g.setting.options.unit_traffic:
        return clear
    jams = _unit_traffic(g)

    def strides(here: Label) -> tuple[tuple[Label, float, bool], ...]:
        priced = (
            land.stride(moves, side, frozen, here, one[0], boats=boats, roads=False) if one[0] in jams else one
            for one in clear[here]
        )
        return tuple(filter(None, priced))

    return Memo(strides)


def _unit_traffic(g: Situation) -> set[Label]:
    """The hexes that lose their roads (S9.4). Buddies do not block each other (1.7)."""
    mine = active_command(g)
    buddies = mine.formation.buddies
    jams = {other.hq for other in commands(g, mine.side) if other.hq and other.id not in buddies}
    for hex, stack in army(g, mine.side).stacks.items():
        if any(unit.move_side if unit.host == mine.id else unit.host not in buddies for unit in stack):
            jams.add(hex)
    return jams


def closed_to(g: Situation, unit: Unit) -> frozenset[Label]:
    """The hexes that the unit may not enter in any way, even if they hold no enemy unit."""
    return forbidden_victory_hexes(g, unit.side) | off_limits(g, unit.host, unit.hex)


def hazards(g: Situation, unit: Unit) -> Hazards:
    enemy, face, traffic = enemy_army(g, unit.side), unit.face, frozenset(active(g).traffic)
    barred = all_of(
        enemy.held,
        closed_to(g, unit),
        frozenset(army(g, unit.side).full(traffic)) if traffic else NOWHERE,
        NOWHERE if may_jump(g, unit) else rear_echelon(g, enemy_of(unit.side)),
        enemy.screen_zone if face.unprepared else NOWHERE,
    )
    sights = enemy.engagement_zone[g.state.sight] if face.moves == "truck" else NOWHERE
    zoc = enemy.av_zoc if face.moves == "tac" else enemy.zoc
    return Hazards(
        barred, zoc, sights | traffic if traffic else sights, enemy.screen_zone if unit.move_side else NOWHERE
    )


@per_position
def routes(g: Situation, unit: Unit) -> Routes:
    """Everywhere that its MP will take it. `destinations` says where it may end."""
    return _routes(g, unit, by_road=False)


def road_routes(g: Situation, unit: Unit) -> Routes:
    """Those that keep to the roads, once they are on one."""
    return _routes(g, unit, by_road=True)


def _routes(g: Situation, unit: Unit, *, by_road: bool) -> Routes:
    if why_no_move(g, unit):
        return Routes(unit.hex, {}, {}, {})
    strides, start = strides_of(g, unit), unit.hex or unit.entry
    assert start
    land = g.setting.land
    going = Going(strides, strides, land.cheapest[unit.face.moves])
    if by_road:
        roads = _kept_to_roads(strides, land.roads(closed_bridges(g)))
        going = Going(roads, strides, going.cheapest, land.disc(start, _VERGE))
    fresh = not deeds(g, unit.id).moved
    return search(going, unit.hex, start, points_left(g, unit), fresh, hazards(g, unit))


@per_position
def hq_routes(g: Situation, command: Command) -> Routes:
    if why_no_hq_move(g, command) or not command.hq:
        return Routes(command.hq, {}, {}, {})
    hq, side = command.formation.hq, command.side
    enemy, strides = enemy_army(g, side), _jammed(g, hq.moves, side, False)
    if hq.moves != "truck":
        strides = _fit_for(strides, _jammed(g, "truck", side, False))
    barred = forbidden_victory_hexes(g, side) | off_limits(g, command.id, command.hq) | rear_echelon(g, enemy_of(side))
    barred = (enemy.zoc - army(g, side).held).union(barred, enemy.held, enemy.engagement_zone[g.state.sight])
    left, fresh = hq_points_left(g, command), not deeds(g, hq.name).moved
    ahead = Hazards(barred, stops=frozenset(active(g).traffic))
    return search(
        Going(strides, strides, g.setting.land.cheapest[hq.moves]), command.hq, command.hq, left, fresh, ahead
    )


@hex_by_hex
def _fit_for(own: Strides, wheels: Strides, here: Label) -> tuple[Stride, ...]:
    ways = [stride[0] for stride in wheels[here]]
    return tuple([stride for stride in own[here] if stride[0] in ways])


@hex_by_hex
def _kept_to_roads(strides: Strides, roads: RoadMap, here: Label) -> tuple[Stride, ...]:
    return tuple([stride for stride in strides[here] if stride[0] in ways]) if (ways := roads[here]) else ()


def leash(g: Situation, command: Command) -> int:
    """How far from its HQ a unit may end a move: the radius, and as far again as the HQ could yet follow (S7.1)."""
    hq = command.formation.hq
    if why_no_hq_move(g, command) or deeds(g, hq.name).held:
        return hq.radius
    return hq.radius + int(hq_points_left(g, command) / ENTRY_COST)


def destinations(g: Situation, unit: Unit, ways: Routes) -> list[Label]:
    """A unit that cannot end in command must at least close the gap."""
    command, distance = active_command(g), g.setting.land.distance
    hq, start = command.hq, unit.hex or unit.entry
    assert hq and start
    farthest = max(leash(g, command), distance(start, hq) - bool(unit.hex))
    ends, cheapest = ways.ends(), g.setting.land.cheapest[unit.face.moves]
    # Mostly its MP could not take it that far.
    if (farthest - distance(start, hq) - 1) * cheapest <= points_left(g, unit):
        ends = g.setting.land.ruler.inside(hq, farthest, ends)
    if ends and unit.id in active(g).strays:
        spared = _lifelines(g.setting.land, tuple([one.route for one in commands(g, enemy_of(unit.side))]))
        return [hex for hex in ends if hex not in spared]
    return ends


@lru_cache(4)
def _lifelines(land: Land, stretches: tuple[tuple[Label, ...], ...]) -> Set[Label]:
    """A unit that began out of command may not end where it would cut an enemy's MSR short of his trains (S7.1)."""
    hexes = set[Label]().union(*stretches)
    return hexes.union(*map(land.near.__getitem__, hexes))


def hq_destinations(g: Situation, ways: Routes) -> list[Label]:
    return list(filter(g.setting.land.on_road.__getitem__, ways.ends()))
