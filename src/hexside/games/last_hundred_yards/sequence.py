"""Chapter 2: the turn."""

from msgspec import structs

from hexside.games.last_hundred_yards.activation import coordination
from hexside.games.last_hundred_yards.assault_resolution import resolve_assault
from hexside.games.last_hundred_yards.casualties import replace_leader
from hexside.games.last_hundred_yards.concealment import hide_again
from hexside.games.last_hundred_yards.fire_resolution import resolve_shot
from hexside.games.last_hundred_yards.forces import stack
from hexside.games.last_hundred_yards.mortars import adjust_mortar, recover_mortar, shell
from hexside.games.last_hundred_yards.setting import ADJECTIVE, ALLIED, ENEMY, GERMAN, PEOPLE
from hexside.games.last_hundred_yards.state import PHASES, Phase, Play, Position, rule
from hexside.games.last_hundred_yards.victory import time_lapse
from hexside.kit import Next


@rule("2.1", boundary=True)
def game_turn(g: Play) -> Next:
    g.set(turn=g.state.turn + 1, phase="initiative")
    g.tell(f"Turn {g.state.turn}", "turn")
    return [
        initiative(),
        activation_phase(),
        fire_resolution(),
        assault_resolution(),
        mortar_adjustment(),
        time_phase(),
        end_turn(),
        game_turn(),
    ]


@rule("2.2")
def initiative(g: Play) -> Next:
    if g.state.turn == 1:
        g.tell(f"{PEOPLE[g.state.initiative]} start with the initiative.", side=g.state.initiative)
        return []
    if g.state.leaders_due and len(with_leaders := _with_leaders(g)) == 1:
        side = with_leaders[0]
        g.tell(f"{PEOPLE[ENEMY[side]]} have no leader, and forfeit the initiative.", rule="2.3", side=side)
        g.set(initiative=side)
        return []
    totals, rolls = {}, []
    for side in ENEMY:
        bonus = g.setting.mission.forces[side].initiative if side == g.state.initiative else 0
        die = g.die(10, f"{ADJECTIVE[side]} initiative")
        totals[side] = die + bonus
        rolls.append(f"{ADJECTIVE[side]} {die}{f' + {bonus}' if bonus else ''}")
    if totals[ALLIED] == totals[GERMAN]:
        g.tell(f"Initiative is tied, {' against '.join(rolls)}. Both roll again.", rule="2.3")
        return [initiative()]
    side = ALLIED if totals[ALLIED] > totals[GERMAN] else GERMAN
    g.tell(f"{PEOPLE[side]} win the initiative: {' against '.join(rolls)}.", side=side)
    g.set(initiative=side)
    return []


def _with_leaders(g: Position) -> list[str]:
    return [side for side, own in g.setting.platoons_of.items() if not g.state.leaders_due.keys() >= set(own)]


def _begin(g: Play, phase: Phase, steps: Next) -> Next:
    """A phase in which nothing happens is passed over."""
    if steps:
        g.set(phase=phase)
        g.tell(PHASES[phase], "phase")
    return steps


@rule("2.1")
def activation_phase(g: Play) -> Next:
    return _begin(g, "activation", [coordination()])


@rule("2.1", boundary=True)
def fire_resolution(g: Play) -> Next:
    mortars = g.state.mortars.values()
    shells = [shell(m.id, hex, side) for m in mortars for hex in m.impacts for side in ENEMY if stack(g, side, hex)]
    return _begin(g, "fire", [*shells, *map(resolve_shot, g.state.shots)])


@rule("2.1")
def assault_resolution(g: Play) -> Next:
    return _begin(g, "assault", [*map(resolve_assault, g.state.assaults)])


@rule("2.1")
def mortar_adjustment(g: Play) -> Next:
    busy = [mortar for mortar in g.state.mortars.values() if mortar.status != "ready"]
    return _begin(g, "mortars", [adjust_mortar(it.id) if it.impacts else recover_mortar(it.id) for it in busy])


@rule("2.1")
def time_phase(g: Play) -> Next:
    return _begin(g, "time", [time_lapse()])


@rule("2.1")
def end_turn(g: Play) -> Next:
    marked = [unit for unit in g.state.units.values() if unit.spent or unit.trail or unit.heroic]
    g.put(*[structs.replace(unit, spent=False, moved=False, heroic=False, trail=()) for unit in marked])
    g.set(activated=(), fresh_trails=(), phase="end")
    hide_again(g)
    return [replace_leader(platoon) for platoon, due in g.state.leaders_due.items() if due <= g.state.minutes]
