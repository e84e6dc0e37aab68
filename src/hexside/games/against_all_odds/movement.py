"""Chapter 4: a move, a place at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any

from msgspec import Struct, structs

from hexside.games.against_all_odds import routes
from hexside.games.against_all_odds.attacks import ready
from hexside.games.against_all_odds.ground import Ground, Place
from hexside.games.against_all_odds.gunfire import blast
from hexside.games.against_all_odds.opportunity import hold_of, opportunity, report, shots, watching
from hexside.games.against_all_odds.ordnance import cripple
from hexside.games.against_all_odds.refusals import why_no_move
from hexside.games.against_all_odds.routes import Goal, Spread
from hexside.games.against_all_odds.setting import COMPASS, ENEMY
from hexside.games.against_all_odds.state import Group, March, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import crowded, held, hex_of, ids, kit, names, shelter, spoken, surviving
from hexside.kit import Memo, Next, Offer, Option, OptionTone, Preview, Step, menu

ACTIONS = {"assault": "move", "run": "run", "crawl": "crawl"}
_ON_FOOT = {"assault": "Assault move", "run": "Run", "crawl": "Crawl"}
_ON_TRACKS = {"assault": "Drive", "run": "Full speed"}
_AFTERWARDS = {
    "assault": "It may still fire this turn, less well.",
    "run": "It cannot fire or infiltrate this turn.",
    "crawl": "It is harder to hit on the way, and may still fire at half strength, but cannot infiltrate.",
}


class Pivot(Struct, frozen=True):
    facing: int


@cache
def _options(ground: Ground, pace: Pace, tank: bool, far: bool) -> Callable[[Iterable[Place]], Iterable[Option[Goal]]]:
    words = (_ON_TRACKS if tank else _ON_FOOT)[pace]
    tone: OptionTone = "far" if far else "move"

    def option(place: Place) -> Option[Goal]:
        site = ground.sites[place]
        return Option(f"{ACTIONS[pace]} {place}", Goal(pace, place), f"{words} to {site.name}", tone, hex=site.hex)

    return partial(map, Memo(option).__getitem__)


def crawling(ground: Ground, ends: Sequence[Place], *, far: bool = False) -> Iterable[Offer[Goal]]:
    """`far` marks them as dearer than others in the same question."""
    return menu(ACTIONS["crawl"], ends, _options(ground, "crawl", tank=False, far=far))


@lru_cache(maxsize=2048)
def offers(ground: Ground, spread: Spread, tank: bool, *, marked: bool) -> Sequence[Offer[Goal]]:
    """If `marked`, those beyond an assault move show as the dearer."""
    found: list[Offer[Goal]] = []
    for pace, _, ends in spread.ways:
        found += menu(ACTIONS[pace], ends, _options(ground, pace, tank, marked and pace != "assault"))
    return found


def stage(g: Position, group: Group, pace: Pace) -> Iterator[Offer[Goal]]:
    """Everywhere that the group could go at one pace."""
    closed = routes.barred(g, group)
    if pace == "crawl":
        yield from crawling(g.setting.ground, routes.crawls(g, group, closed))
    else:
        spread = routes.spread(g, group, {pace: routes.budgets(g, group)[pace]}, closed)
        yield from offers(g.setting.ground, spread, kit(g, group[0]).tank, marked=False)


def pivots(unit: Unit) -> Iterator[Option[Pivot]]:
    for facing, name in enumerate(COMPASS):
        if facing != unit.facing:
            yield Option(f"face {name}", Pivot(facing))


def preview(g: Position, group: Group, goal: object) -> Preview | None:
    if not isinstance(goal, Goal):
        return None
    move = routes.way_to(g, group, goal)
    ground, it, path = g.setting.ground, kit(g, group[0]), move.path
    heavy = any(kit(g, unit).heavy for unit in group)
    notes = ["A heavy weapon cannot fire once it has moved." if heavy else _AFTERWARDS[move.pace]]
    watchers = ready(g, ENEMY[group[0].side])
    if seen := [place for place in path[1:] if any(shots(g, watchers, group, place, move.pace))]:
        notes.append(f"Open to opportunity fire in {', '.join(seen)}.")
    if not it.tank and (swept := [place for place in path[1:] if place in g.state.residual]):
        notes.append(f"Residual fire in {', '.join(swept)}.")
    if not it.tank and (cover := shelter(g, move.end)).cover:
        notes.append(f"{cover.name}: cover {cover.cover}.")
    if it.tank and move.end in ground.swamp:
        notes.append("The swamp will immobilise it.")
    elif it.tank and (tests := routes.tests_on(g, group[0], path)):
        mire = g.setting.charts.numbers["mire"]
        notes.append(f"It must test {tests} time{'s' * (tests > 1)}, and is immobilised on {mire} or less.")
    return Preview(
        f"{(_ON_TRACKS if it.tank else _ON_FOOT)[move.pace]} to {spoken(g, move.end)}",
        path=tuple(dict.fromkeys(ground.hex[place] for place in path)),
        cost=None if move.pace == "crawl" else move.cost,
        notes=tuple(notes),
        rule="4.1",
    )


def set_out(g: Play, group: Group, goal: Goal, *, staged: bool = False) -> Next:
    unit, pace = group[0], goal.pace
    ahead, points = routes.way_to(g, group, goal).path[1:], routes.budgets(g, group).get(pace, 0)
    g.put(*[structs.replace(it, moved=pace, aim=None) for it in group])
    g.set(march=March(unit.side, ids(group), pace, points, unit.broken, (unit.at,), ahead, staged))
    return [advance()]


@rule("4.3")
def advance(g: Play) -> Next:
    """Go on as far as the next place where something may happen."""
    march = g.state.march
    assert march is not None
    movers = _going(g, march)
    if not movers or not march.ahead:
        return _arrive(g, march, movers)
    unit, ground = movers[0], g.setting.ground
    tank, watchers = kit(g, unit).tank, watching(g, march, movers)
    # A place needs no stop if only those could fire whom a standing order holds back.
    within = hold_of(g, ENEMY[march.side]).within if watchers else None
    prices = ground.prices("tracks" if tank else "foot", g.state.rubble)
    left, taken, facing = march.left, 0, unit.facing
    hazards: list[Step] = []
    seen = False
    for start, end in pairwise((unit.at, *march.ahead)):
        turned = None if facing is None else routes.heading(g, unit, start, end)
        if tank and turned != facing and ground.hex[start] in ground.soft_shore:
            facing, hazards = turned, [mire(unit.id)]
            break
        left, taken, facing = left - prices[start].get(end, 0), taken + 1, turned
        hazards = _hazards(g, movers, end)
        seen = bool(watchers) and any(shots(g, watchers, movers, end, march.pace, within))
        if hazards or seen:
            break
    trail = march.trail + march.ahead[:taken]
    g.put(*[structs.replace(it, at=trail[-1], facing=None if it.facing is None else facing) for it in movers])
    march = structs.replace(march, units=ids(movers), left=max(0, left), trail=trail, ahead=march.ahead[taken:])
    if not (hazards or seen):
        return _arrive(g, march, surviving(g, march.units))
    g.set(march=report(g, march) if hazards else march)
    return [*hazards, *[opportunity()] * seen, advance()]


def _arrive(g: Play, march: March, movers: Group) -> Next:
    march = report(g, march)
    if movers and (march.staged or march.checked) and march.left > 0:
        g.set(march=structs.replace(march, units=ids(movers)))
        return [go_on()]
    return _halt(g, march)


def _going(g: Position, march: March) -> Group:
    """Those who break on the way go to ground where they are."""
    return tuple([it for it in surviving(g, march.units) if not it.immobile and it.broken <= march.fleeing])


def _hazards(g: Position, movers: Group, place: Place) -> list[Step]:
    ground = g.setting.ground
    if kit(g, movers[0]).tank:
        return [mire(movers[0].id)] if place in ground.swamp or ground.tests(place) else []
    if place in g.state.residual:
        return [blast("Residual fire", ids(movers), g.setting.charts.numbers["residual"], True)]
    return []


def _halt(g: Play, march: March) -> Next:
    """Men who stop in an archway are in its building."""
    g.set(march=None)
    ground = g.setting.ground
    if not ground.archway_roads:
        return []
    for unit in [it for it in g.state.units.values() if it.at in ground.archway_roads and it.side == march.side]:
        hex, it = ground.hex[unit.at], kit(g, unit)
        if not (it.tank or it.heavy or hex in crowded(g, (unit,)) or {hex, unit.at} & held(g, ENEMY[unit.side])):
            g.change(unit, at=hex)
    return []


@rule("4.3")
def go_on(g: Play) -> Next:
    march = g.state.march
    assert march is not None
    group = surviving(g, march.units)

    def onward() -> Iterator[Offer[Any]]:
        yield from stage(g, group, march.pace)
        if kit(g, group[0]).tank:
            yield from pivots(group[0])
        yield Option("halt", None, "Halt here", "done")

    text = f"{names(g, group)}: {march.left} MP left. Go on?"
    foresee, why_not = partial(preview, g, group), partial(why_no_move, g, group)
    answer = g.ask(march.side, text, onward(), focus=march.units, foresee=foresee, why_not=why_not)
    if isinstance(answer, Goal):
        g.set(march=structs.replace(march, ahead=routes.way_to(g, group, answer).path[1:], checked=False))
        return [advance()]
    _halt(g, march)
    return [pivot(group[0].id, answer.facing)] if answer else []


@rule("4.4")
def pivot(g: Play, id: str, facing: int) -> Next:
    unit = g.state.units[id]
    g.change(unit, facing=facing, moved=unit.moved or "assault")
    g.tell(f"{kit(g, unit).name} turns to face {COMPASS[facing]}.", side=unit.side, hexes=[hex_of(g, unit)])
    return [mire(id)] if kit(g, unit).tank and hex_of(g, unit) in g.setting.ground.soft_shore else []


@rule("4.5")
def mire(g: Play, id: str) -> Next:
    tank = g.state.units[id]
    name, swamped = kit(g, tank).name, tank.at in g.setting.ground.swamp
    stuck = swamped or g.die(10, f"Bad ground for {name}") <= g.setting.charts.numbers["mire"]
    fate = "sinks into the swamp" if swamped else "sticks fast" if stuck else "gets over the bad ground"
    g.tell(f"{name} {fate} in {hex_of(g, tank)}.", side=tank.side, hexes=[hex_of(g, tank)])
    cripple(g, tank, "m-kill" if stuck else "")
    return []
