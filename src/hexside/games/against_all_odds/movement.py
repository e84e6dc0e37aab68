"""Chapter 4: a move, a place at a time."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from msgspec import structs

from hexside.games.against_all_odds import destinations, routes
from hexside.games.against_all_odds.armour import cripple
from hexside.games.against_all_odds.battle import COMPASS
from hexside.games.against_all_odds.gunfire import blast
from hexside.games.against_all_odds.opportunity import opportunity, report, watch
from hexside.games.against_all_odds.refusals import why_no_move
from hexside.games.against_all_odds.routes import Move
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, March, Play, Position, rule
from hexside.games.against_all_odds.troops import place_of
from hexside.games.against_all_odds.units import crowded, held, hex_of, ids, names, profile, surviving
from hexside.kit import Next, Offer, Option, Step, counted

_HALT = Option("halt", None, "End the move here", "done")


def set_out(g: Play, group: Group, move: Move, *, staged: bool = False) -> Next:
    unit = group[0]
    march = March(unit.side, ids(group), move.pace, move.points, unit.broken, (unit.at,), move.path[1:], staged)
    return _proceed(g, march, group)


@rule("4.3")
def advance(g: Play) -> Next:
    """Take up a move that was interrupted."""
    march = g.state.march
    assert march is not None
    return _resume(g, march)


def _resume(g: Play, march: March) -> Next:
    """Those who have broken on the way go to ground where they are."""
    movers = tuple([it for it in surviving(g, march.units) if not it.immobile and it.broken <= march.fleeing])
    if movers and march.ahead:
        return _proceed(g, structs.replace(march, units=ids(movers)), movers)
    report(g, surviving(g, march.units), march.pace, march.trail)
    return _arrive(g, structs.replace(march, units=ids(movers), trail=march.trail[-1:]))


def _proceed(g: Play, march: March, movers: Group) -> Next:
    """Go on as far as the next place where something may happen."""
    steps, facing, hazards, seen = _next_stop(g, march, movers)
    trail, pace = march.trail + march.ahead[:steps], march.pace
    for it in movers:
        g.change(it, at=trail[-1], moved=pace, last_target=None, facing=None if it.facing is None else facing)
    if hazards or not seen:
        report(g, movers, pace, trail)
    if not (hazards or seen or march.staged or march.fired_on):
        return _halt(g, march.side)
    prices = g.setting.ground.prices("tracks" if profile(g, movers[0]).tank else "foot", g.state.rubble)
    spent = sum([prices[start].get(end, 0) for start, end in pairwise(trail[-steps - 1 :])])
    untold = trail if seen and not hazards else trail[-1:]
    march = structs.replace(march, points=max(0, march.points - spent), trail=untold, ahead=march.ahead[steps:])
    if not (hazards or seen):
        return _arrive(g, march)
    g.set(march=march)
    return [*hazards, *[opportunity()] * seen, advance()]


def _next_stop(g: Position, march: March, movers: Group) -> tuple[int, int | None, list[Step], bool]:
    """The steps to it; which way a tank or gun then faces; what befalls them there; and whether the enemy may fire."""
    ground, start, facing = g.setting.ground, movers[0].at, None
    for unit in movers:
        if unit.facing is not None:
            facing = unit.facing
    tank = movers[0].id in g.setting.tanks
    perils, watched = ground.bad_ground if tank else g.state.residual, watch(g, march, movers)
    for steps, end in enumerate(march.ahead):
        if facing is not None:
            before, facing = facing, routes.heading(g, facing, start, end)
            if tank and facing != before and ground.hex[start] in ground.soft_shore:
                return steps, facing, [mire(movers[0].id)], False
        seen = watched is not None and watched(end)
        if end in perils:
            residual = g.setting.charts.numbers["residual"]
            return steps + 1, facing, [mire(movers[0].id) if tank else blast("residual", march.units, residual)], seen
        if seen:
            return steps + 1, facing, [], True
        start = end
    return len(march.ahead), facing, [], False


def _arrive(g: Play, march: March) -> Next:
    if march.units and (march.staged or march.fired_on) and march.points > 0:
        g.set(march=march)
        return [go_on()]
    return _halt(g, march.side)


def _halt(g: Play, side: str) -> Next:
    """Men who stop in an archway are in its building."""
    if g.state.march:
        g.set(march=None)
    ground, units = g.setting.ground, g.state.units.values()
    if ground.archway_roads.isdisjoint(map(place_of, units)):
        return []
    for unit in [it for it in units if it.at in ground.archway_roads and it.side == side]:
        hex, it = ground.hex[unit.at], profile(g, unit)
        if not (it.tank or it.heavy or hex in crowded(g, (unit,)) or {hex, unit.at} & held(g, ENEMY[side])):
            g.change(unit, at=hex)
    return []


@rule("4.3")
def go_on(g: Play) -> Next:
    march = g.state.march
    assert march is not None
    group, points = surviving(g, march.units), march.points

    def onward() -> Iterator[Offer[Any]]:
        yield from destinations.at_one_pace(g, group, (march.pace, points))
        if profile(g, group[0]).tank:
            yield from destinations.pivots(group[0])
        yield _HALT

    text = f"Move {names(g, group)} on, with {counted(points, 'movement point')} left, or end the move."
    foresee, why_not = partial(destinations.preview, g, group), partial(why_no_move, g, group, points=points)
    answer = g.ask(march.side, text, onward(), focus=march.units, foresee=foresee, why_not=why_not)
    if isinstance(answer, Move):
        return _resume(g, structs.replace(march, ahead=answer.path[1:], fired_on=False))
    _halt(g, march.side)
    return [pivot(group[0].id, answer.facing)] if answer else []


@rule("4.4")
def pivot(g: Play, unit: str, facing: int) -> Next:
    turning = g.state.units[unit]
    it, hex = profile(g, turning), hex_of(g, turning)
    g.change(turning, facing=facing, moved=turning.moved or "assault")
    g.tell(f"{it.name} turns to face {COMPASS[facing]}.", side=turning.side, hexes=[hex])
    return [mire(unit)] if it.tank and hex in g.setting.ground.soft_shore else []


@rule("4.5")
def mire(g: Play, unit: str) -> Next:
    tank = g.state.units[unit]
    name, hex, swamped = profile(g, tank).name, hex_of(g, tank), tank.at in g.setting.ground.swamp
    stuck = swamped or g.die(10, f"Bad ground for {name}") <= g.setting.charts.numbers["mire"]
    fate = "sinks into the swamp" if swamped else "sticks fast" if stuck else "gets over the bad ground"
    g.tell(f"{name} {fate} in {hex}.", rule="1.11" if swamped else None, side=tank.side, hexes=[hex])
    cripple(g, tank, "m-kill" if stuck else "")
    return []
