"""Chapter 9: the indirect fire segment, with its off-board guns and smoke."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, groupby
from typing import Any

from msgspec import Struct

from hexside.games.against_all_odds.armour import strike_tank
from hexside.games.against_all_odds.battle import COMPASS
from hexside.games.against_all_odds.casualties import loss_odds
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.gunfire import blast, cover_term
from hexside.games.against_all_odds.ordnance import mortar_eyes
from hexside.games.against_all_odds.rubble import shake
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.sight import Line
from hexside.games.against_all_odds.state import Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import (
    force,
    fresh,
    hex_of,
    ids,
    lines,
    men,
    profile,
    shelter,
    stack,
    unlocked,
)
from hexside.kit import Label, Next, Offer, Option, Preview, Refusal, Step, Term, menu, total

SPLASH = 4
"""The hexes round a barrage take this fraction of its gunfire."""
_PASS = Option("pass", None, "No more missions this turn", "done")


class Mission(Struct, frozen=True):
    source: str
    """A battery, or a mortar on the map."""
    smoke: bool
    mortar: bool = False


def missions(g: Position, side: str) -> Iterator[Mission]:
    for id, battery in g.setting.battle.batteries.items():
        free = battery.side == side and g.state.missions[id] and id not in g.state.called
        if free and any(marks(g, side, Mission(id, False))):
            yield from (Mission(id, False), Mission(id, True))
    for unit in force(g, side):
        if unit.smoke and fresh(unit) and not unit.broken and any(marks(g, side, Mission(unit.id, True, True))):
            yield Mission(unit.id, True, True)


def observers(g: Position, side: str, mission: Mission) -> list[Unit]:
    wanted = (mission.source,) if mission.mortar else g.setting.battle.batteries[mission.source].observers
    return [unit for unit in unlocked(g, side) if unit.id in wanted and not unit.broken]


def marks(g: Position, side: str, mission: Mission) -> Iterator[Label]:
    """The hexes that it can be called on: in sight, with an enemy in or beside them."""
    ground, table, callers = g.setting.ground, lines(g), observers(g, side, mission)
    eyes = mortar_eyes(g, callers[0]) if mission.mortar and callers else [unit.at for unit in callers]
    views, fallen = [table[eye] for eye in eyes], ground.fallen(g.state.rubble)
    near: Iterable[Place] = dict.fromkeys(
        chain(*map(ground.about.__getitem__, front(g, side).theirs.bulk if eyes else ()))
    )
    if mission.mortar and eyes:
        near = _in_range(g, callers[0], near)
    return (hex for hex, _ in groupby(_seen(views, near, fallen), ground.hex.__getitem__))


def _seen(
    views: Sequence[Mapping[Place, Line | None]], places: Iterable[Place], fallen: Sequence[Place]
) -> Iterator[Place]:
    for place in places:
        for view in views if place not in fallen else ():
            if view[place]:
                yield place
                break


def _in_range(g: Position, mortar: Unit, places: Iterable[Place]) -> list[Place]:
    charts, ruler, it = g.setting.charts, g.setting.ground.ruler, profile(g, mortar)
    tables = [charts.hit[charts.weapons[weapon].hit] for weapon in it.ordnance]
    least, most = min([it.least for it in tables], default=0), max([it.ranges[-1] for it in tables], default=-1)
    return ruler.outside(mortar.at, least - 1, ruler.inside(mortar.at, most, places))


@rule("9.1")
def indirect_fire(g: Play, side: str, enemy_passed: bool) -> Next:
    """The sides call one mission each in turn. One that has passed calls no more."""
    offered = chain((_offer(g, mission) for mission in missions(g, side)), [_PASS])
    mission: Mission | None = g.ask(side, "Choose a fire mission to call, and then its hex.", offered)
    if mission is None:
        return [] if enemy_passed else [indirect_fire(ENEMY[side], True)]
    verb, kind = ("smoke", "smoke") if mission.smoke else ("shell", "barrage")

    def aimed(hexes: Sequence[Label]) -> list[Option[Label]]:
        return [Option(f"{verb} {hex}", hex, f"{kind.capitalize()} on {hex}", "attack", hex=hex) for hex in hexes]

    def options() -> Iterator[Offer[Label]]:
        yield from menu(verb, list(marks(g, side, mission)), aimed)

    refusal = Refusal("A mission needs a hex that its observer can see, with an enemy in or beside it.", "9.1")
    text = f"Choose where the {kind} is to fall."
    eyes, foresee = ids(observers(g, side, mission)), partial(_preview, g, side, mission)
    hex = g.ask(side, text, options(), focus=eyes, foresee=foresee, why_not=lambda *_: refusal, always=True)
    step = mortar_smoke(mission.source, hex) if mission.mortar else fire_mission(mission.source, hex, mission.smoke)
    return [step, indirect_fire(side if enemy_passed else ENEMY[side], enemy_passed)]


def _offer(g: Position, mission: Mission) -> Option[Any]:
    if mission.mortar:
        name, left = g.setting.profiles[mission.source].name, g.state.units[mission.source].smoke
    else:
        name, left = g.setting.battle.batteries[mission.source].name, g.state.missions[mission.source]
    kind = "smoke" if mission.smoke else "barrage"
    return Option(f"{kind} from {mission.source}", mission, f"{name}: {kind}", note=f"{left} left")


def _preview(g: Position, side: str, mission: Mission, hex: Label) -> Preview:
    charts, eyes = g.setting.charts, tuple(hex_of(g, unit) for unit in observers(g, side, mission))
    drift = f"On target on {charts.numbers['accuracy']} or less. Otherwise it falls one hex off."
    if mission.smoke:
        size = "this hex" if mission.mortar else "the hex where it falls and the six round it"
        notes = (f"Smoke fills {size} until the end of the next turn.", *([] if mission.mortar else [drift]))
        return Preview(f"Smoke on {hex}", notes=notes, firers=eyes, target=hex, rule="9.3")
    weapon = charts.weapons[g.setting.battle.batteries[mission.source].weapon]
    gunfire = total("Gunfire factors", Term(weapon.name, weapon.gunfire))
    shift = total("Column shift", cover_term(shelter(g, hex)))
    notes = (drift, f"The hexes round it take {weapon.gunfire // SPLASH} gunfire factors, friend and foe alike.")
    odds = loss_odds(charts.column(gunfire.value, shift.value))
    return Preview(f"Barrage on {hex}, if on target", (), None, (gunfire, shift), odds, notes, eyes, hex, "9.2")


@rule("9.2")
def fire_mission(g: Play, battery: str, mark: Label, smoke: bool) -> Next:
    guns, ground = g.setting.battle.batteries[battery], g.setting.ground
    hex, fell = mark, "on target"
    if g.die(10, f"Accuracy: {guns.name}") > g.setting.charts.numbers["accuracy"]:
        way = COMPASS.index(g.draw("Drift", COMPASS))
        hex = g.board.toward(mark, way) or mark
        fell = f"to the {COMPASS[way]}, on {hex}"
    text = f"{guns.name}: {'smoke' if smoke else 'a barrage'} is aimed at {mark}, and falls {fell}."
    g.tell(text, "fire", rule="9.3" if smoke else None, side=guns.side, hexes=[hex])
    g.set(missions=g.state.missions | {battery: g.state.missions[battery] - 1}, called=(*g.state.called, battery))
    area = (hex, *g.board.neighbours(hex))
    if smoke:
        g.set(smoke=g.state.smoke | dict.fromkeys(area, g.state.turn + 1))
        return []
    gunfire = g.setting.charts.weapons[guns.weapon].gunfire
    steps: list[Step] = []
    for place in (place for each in area for place in ground.places[each]):
        centre = ground.hex[place] == hex
        for side in ENEMY:
            units = stack(g, side, place)
            if soft := men(g, units):
                steps.append(blast("barrage", ids(soft), gunfire if centre else gunfire // SPLASH))
            steps += [strike_tank(unit.id, guns.weapon, None) for unit in units if centre and unit not in soft]
    return [*steps, *shake(g, guns.weapon, hex)]


@rule("9.3")
def mortar_smoke(g: Play, unit: str, hex: Label) -> Next:
    crew = g.state.units[unit]
    g.change(crew, smoke=crew.smoke - 1, done=True)
    g.set(smoke=g.state.smoke | {hex: g.state.turn + 1})
    g.tell(f"{profile(g, crew).name} lays smoke on {hex}.", "fire", side=crew.side, hexes=[hex_of(g, crew), hex])
    return []
