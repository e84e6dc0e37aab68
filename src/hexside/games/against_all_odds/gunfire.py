"""Chapter 6: rifles and machine guns."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Literal

from msgspec import Struct

from hexside.games.against_all_odds.casualties import spread, suffer, told
from hexside.games.against_all_odds.charts import Charts, Column, Terrain
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.sight import Line
from hexside.games.against_all_odds.state import Group, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import (
    half,
    hex_of,
    ids,
    kit,
    led,
    lines,
    men,
    names,
    own_gunfire,
    shelter,
    spoken,
    stack,
    surviving,
)
from hexside.kit import Next, Preview, Term, Total, total


class Volley(Struct, frozen=True):
    factors: Total
    shift: Total
    column: Column | None


def factors(g: Position, unit: Unit, target: Place) -> float:
    """What a unit can put into a place: 0 if it has no line of fire."""
    line = lines(g)[unit.at][target]
    if line is None or line.walled:
        return 0
    it = kit(g, unit)
    weapon = it.machine_gun
    found = _at_range(weapon.gunfire, weapon.range, line.range) if weapon else 0
    if not (weapon and it.heavy):
        found += _at_range(own_gunfire(g, unit), it.counter.range, line.range)
    return half(found) if unit.moved else found


def _at_range(gunfire: float, normal: int, range_: int) -> float:
    return gunfire if range_ <= normal else half(gunfire) if range_ <= 2 * normal else 0


def smoke_on(g: Position, line: Line) -> int:
    return len(g.setting.views.hexes_on(line.start, line.end).intersection(g.state.smoke)) if g.state.smoke else 0


def cover_term(cover: Terrain, sign: Literal[1, -1] = -1) -> Term:
    return Term(cover.name, sign * cover.cover, cover.source)


def shift(g: Position, unit: Unit, target: Place, pace: Pace | None) -> Total:
    """`pace` is the target's, if it is caught moving."""
    line = lines(g)[unit.at][target]
    assert line is not None
    cover, smoke = shelter(g, target, line.hexside, moving=pace is not None), smoke_on(g, line)
    return _itemised(
        g.setting.charts,
        cover,
        hindrance=line.hindrances,
        smoke=smoke,
        adjacent=line.range <= 1,
        running=pace == "run" and not (cover.cover or smoke),
        crawling=pace == "crawl",
        leader=not kit(g, unit).tank and led(g, unit),
    )


@lru_cache(maxsize=2048)
def _itemised(charts: Charts, cover: Terrain, **applies: int) -> Total:
    terms = (cover_term(cover), *(charts.shifts[row].term(times) for row, times in applies.items() if times))
    return Total("Column shift", sum(term.value for term in terms), terms)


def volley(g: Position, firers: Group, target: Place, pace: Pace | None = None) -> Volley:
    """A group takes the worst shift of any of its members."""
    gunfire = total("Gunfire factors", *(Term(_share(g, unit, target), factors(g, unit, target)) for unit in firers))
    worst = min((shift(g, unit, target, pace) for unit in firers), key=lambda it: it.value)
    return Volley(gunfire, worst, g.setting.charts.column(gunfire.value, worst.value))


def _share(g: Position, unit: Unit, target: Place) -> str:
    it, line = kit(g, unit), lines(g)[unit.at][target]
    normal = it.machine_gun.range if it.machine_gun and it.counter.kind != "squad" else it.counter.range
    return it.name + ", at long range" * bool(line and line.range > normal) + ", after moving" * bool(unit.moved)


def column(g: Position, firers: Group, target: Place, pace: Pace | None = None) -> Column | None:
    """The volley's column alone, or None if a firer cannot take part."""
    gunfire, worst = 0.0, inf
    for unit in firers:
        if not (share := factors(g, unit, target)):
            return None
        gunfire, worst = gunfire + share, min(worst, shift(g, unit, target, pace).value)
    return g.setting.charts.column(gunfire, worst)


def fire_group(g: Position, unit: Unit, ready: Iterable[Unit], target: Place) -> Group:
    """The unit, and all men in its hex or the next who can fire with it."""
    if kit(g, unit).tank:
        return (unit,)
    hex = g.setting.ground.hex
    near = (hex[unit.at], *g.board.neighbours(hex[unit.at]))
    others = [it for it in ready if hex[it.at] in near and it is not unit and factors(g, it, target)]
    return (unit, *men(g, others)) if others else (unit,)


def exposed(g: Position, side: str, target: Place) -> Group:
    """Those of a side whom fire at a place would strike: during a move, only the movers."""
    return surviving(g, g.state.march.units) if g.state.march else stack(g, side, target)


def pace_now(g: Position) -> Pace | None:
    return g.state.march.pace if g.state.march else None


def preview(g: Position, firers: Group, target: Place) -> Preview:
    it = volley(g, firers, target, pace_now(g))
    return Preview(
        f"Fire at {spoken(g, target)}, on the {it.column and it.column.gunfire} column",
        totals=(it.factors, it.shift),
        odds=spread(it.column),
        notes=("Any loss makes the survivors check morale.",),
        firers=tuple(hex_of(g, unit) for unit in firers),
        target=g.setting.ground.hex[target],
        rule="6.1",
    )


@rule("6.1")
def fire(g: Play, units: tuple[str, ...], target: Place) -> Next:
    firers, march = surviving(g, units), g.state.march
    it = volley(g, firers, target, pace_now(g))
    assert it.column is not None
    steps = it.column.steps(g.die(10, f"Fire at {target}"))
    side = firers[0].side
    verb = ("opens fire on" if march else "fires at") if len(firers) == 1 else "fire together at"
    g.tell(
        f"{names(g, firers)} {verb} {spoken(g, target)}, on the {it.column.gunfire} column: {told(steps)}.",
        "fire",
        rule="5.1" if march else None,
        side=side,
        hexes=[*(hex_of(g, unit) for unit in firers), g.setting.ground.hex[target]],
        totals=[it.factors, it.shift],
    )
    for unit in firers:
        g.change(unit, shots=unit.shots + 1)
    if it.factors.value >= g.setting.charts.numbers["residual-from"] and target not in g.state.residual:
        g.set(residual=(*g.state.residual, target))
    return suffer(ids(men(g, exposed(g, ENEMY[side], target))), steps)


@rule("6.1")
def blast(g: Play, cause: str, units: tuple[str, ...], gunfire: int, sheltered: bool) -> Next:
    """An attack with no firer: a shell that has hit, a barrage, or residual fire."""
    victims = surviving(g, units)
    if not victims:
        return []
    place = victims[0].at
    cover = [cover_term(shelter(g, place, moving=g.state.march is not None))] if sheltered else []
    shifted = total("Column shift", *cover)
    on = g.setting.charts.column(gunfire, shifted.value)
    if on is None:
        return []
    steps = on.steps(g.die(10, f"{cause} in {place}"))
    text = f"{cause} in {spoken(g, place)}, on the {on.gunfire} column: {told(steps)}."
    totals = [total("Gunfire factors", Term(cause, gunfire)), shifted] if shifted.value else []
    g.tell(text, side=ENEMY[victims[0].side], hexes=[hex_of(g, victims[0])], totals=totals)
    return suffer(units, steps)
