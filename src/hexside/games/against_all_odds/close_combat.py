"""Rules 10.2 and 10.3: close assault on tanks, and melee."""

from hexside.games.against_all_odds.armour import cripple
from hexside.games.against_all_odds.casualties import eliminate, loss_odds, nerve, suffer, told
from hexside.games.against_all_odds.charts import Column
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import ADJECTIVE, ALLIED, ENEMY, GERMAN, PEOPLE
from hexside.games.against_all_odds.state import Group, Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import (
    hex_of,
    ids,
    men,
    own_gunfire,
    profile,
    spoken,
    stack,
)
from hexside.kit import Next, Preview, Step, Term, Total, total


def strength(g: Position, units: Group) -> Total:
    """Broken men add nothing, and nor do weapons."""
    label = f"{ADJECTIVE[units[0].side]} gunfire"
    return total(label, *(Term(profile(g, unit).name, 0 if unit.broken else own_gunfire(g, unit)) for unit in units))


def melee_column(g: Position, units: Group) -> Column | None:
    return g.setting.charts.column(strength(g, units).value, g.setting.charts.shifts["melee"].value)


def preview(g: Position, unit: Unit, place: Place) -> Preview:
    """Of what follows if the unit goes in."""
    ours, theirs = (*men(g, stack(g, unit.side, place)), unit), men(g, stack(g, ENEMY[unit.side], place))
    here, there, numbers = (hex_of(g, unit),), g.setting.ground.hex[place], g.setting.charts.numbers
    if not theirs:
        bonus = numbers["gammon"] if unit.gammons else 0
        destroys, stops = numbers["assault-destroys"] - bonus, numbers["assault-immobilises"] - bonus
        note = (
            f"If it passes a morale check, it destroys the tank on {destroys} or less, and stops it on {stops} or less."
        )
        return Preview(f"Close assault in {spoken(g, place)}", notes=(note,), firers=here, target=there, rule="10.2")
    reply = melee_column(g, theirs)
    note = (
        f"The enemy strikes at the same time, on the {reply.gunfire} column." if reply else "The enemy will surrender."
    )
    totals, odds = (strength(g, ours), strength(g, theirs)), loss_odds(melee_column(g, ours)) if reply else ()
    return Preview(f"Melee in {spoken(g, place)}", (), None, totals, odds, (note,), here, there, "10.3")


def contested(g: Position) -> list[Place]:
    here = front(g, ALLIED)
    return sorted(here.ours.held & here.theirs.held)


@rule("10.3")
def close_combats(g: Play) -> Next:
    """Men fight men first. Those who are then free turn on the tanks."""
    steps: list[Step] = []
    for place in contested(g):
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
            steps = on.steps(g.die(10, f"Melee in {spoken(g, place)}. {people} strike"))
            results.append(f"{people} strike on the {on.gunfire} column: {told(steps, 'inflicted')}.")
            following.append(suffer(ids(theirs), steps))
    if results:
        text = f"Melee in {spoken(g, place)}. {' '.join(results)}"
        g.tell(text, "fire", hexes=[g.setting.ground.hex[place]], totals=[strength(g, units) for units in sides])
    return [step for steps in following for step in steps]


@rule("10.2")
def close_assault(g: Play, unit: str) -> Next:
    squad = g.state.units.get(unit)
    if squad is None or squad.broken or profile(g, squad).leader:
        return []
    enemy = stack(g, ENEMY[squad.side], squad.at)
    if not enemy or men(g, enemy):
        return []
    it, tank, numbers = profile(g, squad), enemy[0], g.setting.charts.numbers
    if g.die(10, f"Nerve of {it.name}") + nerve(g, squad).value > it.counter.morale:
        g.tell(f"{it.name} dares not assault {profile(g, tank).name}.", side=squad.side, hexes=[hex_of(g, squad)])
        return []
    roll = g.die(10, f"Close assault on {profile(g, tank).name}") + (numbers["gammon"] if squad.gammons else 0)
    kill = (
        "k-kill" if roll <= numbers["assault-destroys"] else "m-kill" if roll <= numbers["assault-immobilises"] else ""
    )
    bomb = " with a Gammon bomb" * bool(squad.gammons)
    text = f"{it.name} assaults {profile(g, tank).name}{bomb}{', in vain' * (not kill)}."
    g.tell(text, "fire", side=squad.side, hexes=[hex_of(g, squad)])
    g.change(squad, gammons=max(0, squad.gammons - 1))
    cripple(g, tank, kill)
    return []
