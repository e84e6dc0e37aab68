"""Chapter 7: cohesion checks, disruption, lost steps and lost leaders."""

from hexside.games.last_hundred_yards.concealment import betray, new_id, reveal, take_off
from hexside.games.last_hundred_yards.forces import STACK, force
from hexside.games.last_hundred_yards.reports import report
from hexside.games.last_hundred_yards.setting import relief
from hexside.games.last_hundred_yards.state import Play, Unit, rule
from hexside.games.last_hundred_yards.units import cohesion, counter, is_leader, surviving
from hexside.kit import Next, Option

LEADER_LOST_ON = 9
MINUTES_TO_REPLACE = 7


@rule("7.1")
def cohesion_check(g: Play, unit: str) -> Next:
    if not (it := g.state.units.get(unit)):
        return []
    die = g.die(10, f"Cohesion check in {it.hex}")
    against = "" if it.concealed else f" against {cohesion(g, it)}"
    if die > cohesion(g, it):
        report(g, [it], f"fails a cohesion check{against}.", die=die)
        return disrupt(g, it)
    report(g, [it], f"passes a cohesion check{against}.", die=die)
    betray(g, it, lambda other: die <= other.cohesion[0])
    return []


def disrupt(g: Play, unit: Unit) -> Next:
    """A unit that is already disrupted, or is heroic, loses a step instead."""
    reveal(g, [unit])
    if unit.id not in g.state.units:
        return []
    if unit.disrupted or unit.heroic:
        return [casualty(unit.id)]
    report(g, [g.change(unit, disrupted=True, regrouping=False)], "is disrupted.", "loss", rule="7.1")
    return []


@rule("7.2")
def casualty(g: Play, unit: str) -> Next:
    """The unit has been revealed already, so the draw gives nothing away."""
    if not (it := g.state.units.get(unit)):
        return []
    if counter(g, it).steps < 2:
        eliminate(g, it)
        return []
    platoon = g.setting.platoons[it.platoon]
    section = g.draw(
        f"A section of {platoon.name}", [id for id in platoon.sections if id not in g.state.sections_drawn]
    )
    report(g, [it], f"loses a step. What is left is {g.setting.counters[section].name}.", "loss")
    g.change(it, counter=section, disrupted=not it.heroic, regrouping=False)
    g.set(sections_drawn=(*g.state.sections_drawn, section))
    _count(g, it.side, 1)
    return []


def eliminate(g: Play, unit: Unit) -> None:
    if is_leader(g, unit):
        due = g.state.minutes + MINUTES_TO_REPLACE
        report(g, [unit], f"is lost. The platoon will have a new leader at minute {due}.", "loss", rule="7.8")
        g.set(leaders_due=g.state.leaders_due | {unit.platoon: due})
    else:
        report(g, [unit], "is eliminated.", "loss", rule="7.2")
        _count(g, unit.side, counter(g, unit).steps)
    take_off(g, unit)


def _count(g: Play, side: str, steps: int) -> None:
    g.set(steps_lost=g.state.steps_lost | {side: g.state.steps_lost[side] + steps})


@rule("7.7")
def leader_check(g: Play, unit: str) -> Next:
    for leader in surviving(g, [unit]):
        lost = g.die(10, f"Leader loss check for {counter(g, leader).name}") >= LEADER_LOST_ON
        report(g, [leader], f"{'fails' if lost else 'passes'} a leader loss check.")
        if lost:
            eliminate(g, leader)
    return []


@rule("7.7")
def replace_leader(g: Play, platoon: str) -> Next:
    """He steps forward from one of the platoon's own stacks, and waits if none has room."""
    side, name = g.setting.platoons[platoon].side, g.setting.platoons[platoon].name
    places = [
        Option(f"place {hex}", hex, f"In {hex}", "move", hex=hex)
        for hex, there in force(g, side).stacks.items()
        if len(there) < STACK and any(unit.platoon == platoon for unit in there)
    ]
    if places:
        hex = g.ask(side, f"Choose a hex for the new leader of {name}.", places)
        g.set(leaders_due={other: due for other, due in g.state.leaders_due.items() if other != platoon})
        g.put(leader := Unit(new_id(g), side, platoon, relief(platoon), hex))
        report(g, [leader], f"takes command in {hex}.")
    return []
