"""Chapter 6: rifles and machine guns."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Literal

from msgspec import Struct

from hexside.games.against_all_odds.casualties import loss_odds, suffer, told
from hexside.games.against_all_odds.charts import Charts, Column, Terrain
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import ENEMY, Profile
from hexside.games.against_all_odds.sight import Line
from hexside.games.against_all_odds.state import Group, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import (
    gunfire_left,
    half,
    hex_of,
    ids,
    led,
    lines,
    men,
    names,
    profile,
    shelter,
    spoken,
    stack,
    surviving,
)
from hexside.kit import Next, Preview, Term, Total, total

Cause = Literal["residual", "shell", "barrage"]
_CAUSES = {"residual": ("Residual fire", "5.3"), "shell": ("The burst", "8.1"), "barrage": ("The barrage", "9.2")}


class Volley(Struct, frozen=True):
    factors: Total
    shift: Total
    column: Column | None


def along(g: Position, unit: Unit, line: Line | None) -> float:
    """The gunfire factors that a unit can put along a line: 0 if it is no line of fire."""
    return (
        _factors(g.setting.profiles[unit.id], unit.hits, bool(unit.moved), line.range)
        if line and not line.walled
        else 0
    )


@lru_cache(maxsize=4096)
def _factors(it: Profile, hits: int, moved: bool, range_: int) -> float:
    weapon = it.machine_gun
    found = _at_range(weapon.gunfire, weapon.range, range_) if weapon else 0
    if not (weapon and it.heavy):
        found += _at_range(gunfire_left(it.counter, hits), it.counter.range, range_)
    return half(found) if moved else found


def _at_range(gunfire: float, normal: int, range_: int) -> float:
    return gunfire if range_ <= normal else half(gunfire) if range_ <= 2 * normal else 0


def smoke_on(g: Position, line: Line) -> int:
    return len(g.state.smoke.keys() & line.hexes) if g.state.smoke else 0


def cover_term(cover: Terrain, sign: Literal[1, -1] = -1) -> Term:
    return Term(cover.name, sign * cover.cover, cover.source)


def shift(g: Position, unit: Unit, target: Place, line: Line | None, pace: Pace | None) -> Total:
    """`pace` is the target's, if it is caught moving."""
    assert line is not None
    cover = shelter(g, target, line.hexside, moving=pace is not None)
    leader = unit.id not in g.setting.tanks and led(g, unit)
    return _itemised(g.setting.charts, cover, line.hindrances, smoke_on(g, line), line.range <= 1, pace, leader)


@lru_cache(maxsize=2048)
def _itemised(
    charts: Charts, cover: Terrain, hindrances: int, smoke: int, adjacent: bool, pace: Pace | None, leader: bool
) -> Total:
    applies = {
        "hindrance": hindrances,
        "smoke": smoke,
        "adjacent": adjacent,
        "running": pace == "run" and not (cover.cover or smoke),
        "crawling": pace == "crawl",
        "leader": leader,
    }
    terms = (cover_term(cover), *(charts.shifts[row].term(times) for row, times in applies.items() if times))
    return Total("Column shift", sum(term.value for term in terms), terms)


def volley(g: Position, firers: Group, target: Place, pace: Pace | None = None) -> Volley:
    """A group takes the worst shift of any of its members."""
    table = lines(g)
    sighted = [(unit, table[unit.at][target]) for unit in firers]
    gunfire = total("Gunfire factors", *[Term(_share(g, unit, line), along(g, unit, line)) for unit, line in sighted])
    worst = min([shift(g, unit, target, line, pace) for unit, line in sighted], key=lambda it: it.value)
    return Volley(gunfire, worst, g.setting.charts.column(gunfire.value, worst.value))


def _share(g: Position, unit: Unit, line: Line | None) -> str:
    it = profile(g, unit)
    normal = it.machine_gun.range if it.machine_gun and it.counter.kind != "squad" else it.counter.range
    return it.name + ", at long range" * bool(line and line.range > normal) + ", after moving" * bool(unit.moved)


class Party(Struct, frozen=True, gc=False):
    """Firers with their gunfire and their worst shift, as bare numbers: a volley without its reasons."""

    firers: Group = ()
    gunfire: float = 0
    shift: float = inf


NOBODY = Party()


def joined(g: Position, party: Party, others: Iterable[Unit], target: Place, pace: Pace | None) -> Party:
    """With those of the others who can put any fire into the place."""
    firers, gunfire, worst, table = party.firers, party.gunfire, party.shift, lines(g)
    for unit in others:
        if (line := table[unit.at][target]) and (share := along(g, unit, line)):
            firers, gunfire = (*firers, unit), gunfire + share
            if (columns := shift(g, unit, target, line, pace).value) < worst:
                worst = columns
    return Party(firers, gunfire, worst)


def column(g: Position, party: Party) -> Column | None:
    return g.setting.charts.column(party.gunfire, party.shift) if party.firers else None


def neighbours(g: Position, unit: Unit, ready: Iterable[Unit]) -> list[Unit]:
    """The men in its hex or the next who might join it in a fire group."""
    tanks = g.setting.tanks
    if unit.id in tanks:
        return []
    near = g.setting.ground.about[unit.at]
    return [it for it in ready if it.at in near and it.id != unit.id and it.id not in tanks]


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
        odds=loss_odds(it.column),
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
    steps = it.column.steps(g.die(10, f"Fire at {spoken(g, target)}"))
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
def blast(g: Play, cause: Cause, units: tuple[str, ...], gunfire: int) -> Next:
    """An attack with no firer. A shell that has hit has already got past the cover."""
    victims = surviving(g, units)
    if not victims:
        return []
    place, (name, number) = victims[0].at, _CAUSES[cause]
    cover = [] if cause == "shell" else [cover_term(shelter(g, place, moving=g.state.march is not None))]
    shifted = total("Column shift", *cover)
    on = g.setting.charts.column(gunfire, shifted.value)
    if on is None:
        return []
    steps = on.steps(g.die(10, f"{name} in {spoken(g, place)}"))
    text = f"{name} in {spoken(g, place)}, on the {on.gunfire} column: {told(steps)}."
    totals = [total("Gunfire factors", Term(name, gunfire)), shifted] if shifted.value else []
    g.tell(text, rule=number, side=ENEMY[victims[0].side], hexes=[hex_of(g, victims[0])], totals=totals)
    return suffer(units, steps)
