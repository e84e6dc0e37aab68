"""Chapter 10: infiltration, close assault on tanks, and melee."""

from collections.abc import Iterator, Sequence
from functools import partial

from hexside.games.against_all_odds import routes
from hexside.games.against_all_odds.casualties import eliminate, nerve, spread, suffer, told
from hexside.games.against_all_odds.charts import Column
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.ordnance import cripple
from hexside.games.against_all_odds.refusals import why_no_infiltration
from hexside.games.against_all_odds.setting import ADJECTIVE, ALLIED, ENEMY, GERMAN, PEOPLE
from hexside.games.against_all_odds.state import Group, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import (
    crowded,
    fresh,
    held,
    hex_of,
    ids,
    kit,
    may_infiltrate,
    men,
    own_gunfire,
    spoken,
    stack,
    unlocked,
)
from hexside.kit import Next, Offer, Option, Preview, Step, Term, Total, menu, total


def infiltrators(g: Position, side: str) -> Iterator[Unit]:
    enemy, ground, rubble = held(g, ENEMY[side]), g.setting.ground, g.state.rubble
    doubtful = held(g, side).union(ground.archway_roads)
    for unit in filter(may_infiltrate, unlocked(g, side)):
        near = ground.creeps(unit.at, rubble)
        if fresh(unit):
            if not doubtful.issuperset(near) or ways_in(g, unit):
                yield unit
        elif not enemy.isdisjoint(near) and ways_in(g, unit):
            yield unit


def ways_in(g: Position, unit: Unit) -> list[Place]:
    """Any place next to a unit that has done nothing this turn; else only the enemy's."""
    full, enemy = crowded(g, (unit,)), held(g, ENEMY[unit.side])
    places = [place for place in g.setting.ground.creeps(unit.at, g.state.rubble) if place not in full]
    passages = routes.passages(g, (unit,))
    return [place for place in places if place in enemy or (fresh(unit) and place not in passages)]


@rule("10.1")
def infiltration(g: Play, side: str) -> Next:
    picks = (g.setting.picks[unit.id] for unit in infiltrators(g, side))
    why_not = partial(why_no_infiltration, g, side)
    text = "Infiltration: pick a unit to creep one hex, or to close with the enemy."
    picked = g.may(side, text, picks, decline="done", why_not=why_not)
    if picked is None:
        return []
    unit = g.state.units[picked.id]
    text = f"Where does {kit(g, unit).name} infiltrate?"
    place = g.ask(side, text, _destinations(g, unit), focus=[unit.id], why_not=why_not, always=True)
    deed = "closes with the enemy in" if stack(g, ENEMY[side], place) else "infiltrates to"
    hexes = list(dict.fromkeys([hex_of(g, unit), g.setting.ground.hex[place]]))
    g.tell(f"{kit(g, unit).name} {deed} {spoken(g, place)}.", "move", side=side, hexes=hexes, pieces=[unit.id])
    g.change(unit, at=place, done=True, aim=None)
    return [infiltration(side)]


def _destinations(g: Position, unit: Unit) -> Iterator[Offer[Place]]:
    yield from menu("infiltrate", ways_in(g, unit), partial(_infiltrations, g, unit))


def _infiltrations(g: Position, unit: Unit, places: Sequence[Place]) -> Iterator[Option[Place]]:
    enemy = held(g, ENEMY[unit.side])
    for place in places:
        action, hex = f"infiltrate {place}", g.setting.ground.hex[place]
        if place in enemy:
            label = f"Close with the enemy in {spoken(g, place)}"
            yield Option(action, place, label, "attack", hex=hex, preview=partial(_preview, g, unit, place))
        else:
            yield Option(action, place, f"Infiltrate to {spoken(g, place)}", "move", hex=hex)


def strength(g: Position, units: Group) -> Total:
    """Broken men add nothing, and nor do weapons."""
    label = f"{ADJECTIVE[units[0].side]} gunfire"
    return total(label, *(Term(kit(g, unit).name, 0 if unit.broken else own_gunfire(g, unit)) for unit in units))


def melee_column(g: Position, units: Group) -> Column | None:
    return g.setting.charts.column(strength(g, units).value, g.setting.charts.shifts["melee"].value)


def _preview(g: Position, unit: Unit, place: Place) -> Preview:
    ours, theirs = (*men(g, stack(g, unit.side, place)), unit), men(g, stack(g, ENEMY[unit.side], place))
    here, there, numbers = (hex_of(g, unit),), g.setting.ground.hex[place], g.setting.charts.numbers
    if not theirs:
        bonus = numbers["gammon"] if unit.gammons else 0
        destroys, stops = numbers["assault-destroys"] - bonus, numbers["assault-immobilises"] - bonus
        note = (
            f"If it passes a morale check, it destroys the tank on {destroys} or less, and stops it on {stops} or less."
        )
        return Preview(f"Close assault in {place}", notes=(note,), firers=here, target=there, rule="10.2")
    reply = melee_column(g, theirs)
    note = (
        f"The enemy strikes at the same time, on the {reply.gunfire} column." if reply else "The enemy will surrender."
    )
    totals, odds = (strength(g, ours), strength(g, theirs)), spread(melee_column(g, ours)) if reply else ()
    return Preview(f"Melee in {spoken(g, place)}", (), None, totals, odds, (note,), here, there, "10.3")


@rule("10.3")
def close_combats(g: Play) -> Next:
    """Men fight men first. Those who are then free turn on the tanks."""
    steps: list[Step] = []
    for place in sorted(held(g, ALLIED) & held(g, GERMAN)):
        here = men(g, (*stack(g, ALLIED, place), *stack(g, GERMAN, place)))
        steps += [give_up(place), melee(place), give_up(place), *(close_assault(unit.id) for unit in here)]
    return steps


@rule("10.3")
def give_up(g: Play, place: Place) -> Next:
    for side in ENEMY:
        ours, theirs = (men(g, stack(g, each, place)) for each in (side, ENEMY[side]))
        if all(unit.broken for unit in ours) and not all(unit.broken for unit in theirs):
            for unit in ours:
                eliminate(g, unit, "surrenders")
    return []


@rule("10.3")
def melee(g: Play, place: Place) -> Next:
    """Both sides roll before either takes its losses."""
    sides = [men(g, stack(g, side, place)) for side in ENEMY]
    if not all(sides):
        return []
    results, following = [], []
    for ours, theirs in (sides, sides[::-1]):
        if on := melee_column(g, ours):
            people = PEOPLE[ours[0].side]
            steps = on.steps(g.die(10, f"Melee in {place}. {people} strike"))
            results.append(f"{people} strike on the {on.gunfire} column: {told(steps, 'inflicted')}.")
            following.append(suffer(ids(theirs), steps))
    if results:
        text = f"Melee in {spoken(g, place)}. {' '.join(results)}"
        g.tell(text, "fire", hexes=[g.setting.ground.hex[place]], totals=[strength(g, units) for units in sides])
    return [step for steps in following for step in steps]


@rule("10.2")
def close_assault(g: Play, id: str) -> Next:
    unit = g.state.units.get(id)
    if unit is None or unit.broken or kit(g, unit).leader:
        return []
    enemy = stack(g, ENEMY[unit.side], unit.at)
    if not enemy or men(g, enemy):
        return []
    it, tank, numbers = kit(g, unit), enemy[0], g.setting.charts.numbers
    if g.die(10, f"Nerve of {it.name}") + nerve(g, unit).value > it.counter.morale:
        g.tell(f"{it.name} dares not assault {kit(g, tank).name}.", side=unit.side, hexes=[hex_of(g, unit)])
        return []
    roll = g.die(10, f"Close assault on {kit(g, tank).name}") + (numbers["gammon"] if unit.gammons else 0)
    kill = (
        "k-kill" if roll <= numbers["assault-destroys"] else "m-kill" if roll <= numbers["assault-immobilises"] else ""
    )
    text = (
        f"{it.name} assaults {kit(g, tank).name}{' with a Gammon bomb' * bool(unit.gammons)}{', in vain' * (not kill)}."
    )
    g.tell(text, "fire", side=unit.side, hexes=[hex_of(g, unit)])
    g.change(unit, gammons=max(0, unit.gammons - 1))
    cripple(g, tank, kill)
    return []
