"""Rule 3.3: the sequence of play."""

from msgspec import structs

from hexside.games.against_all_odds import artillery
from hexside.games.against_all_odds.casualties import rally
from hexside.games.against_all_odds.close_combat import close_combats
from hexside.games.against_all_odds.impulse import impulse
from hexside.games.against_all_odds.infiltration import infiltration
from hexside.games.against_all_odds.setting import ALLIED, ENEMY, GERMAN, PEOPLE
from hexside.games.against_all_odds.state import SEGMENTS, Play, Segment, Unit, rule
from hexside.games.against_all_odds.units import crowded, fresh, held, hex_of, mustered, names, profile
from hexside.games.against_all_odds.victory import take_objectives, verdict
from hexside.kit import Next

AMERICANS_ON = 5


@rule("3.3", boundary=True)
def game_turn(g: Play) -> Next:
    g.set(turn=g.state.turn + 1, segment=None)
    g.tell(f"Turn {g.state.turn} of {g.setting.battle.turns}", "turn")
    _arrivals(g)
    return [indirect_segment(), fire_and_movement(), close_combat_segment(), end_segment(), end_of_turn()]


def _arrivals(g: Play) -> None:
    come: dict[str, list[Unit]] = {}
    for id in g.state.due:
        if (formation := g.setting.profiles[id].formation).turn > g.state.turn:
            continue
        unit = mustered(g.setting, id)
        if unit.at not in held(g, ENEMY[unit.side]).union(crowded(g, (unit,)), g.setting.ground.fallen(g.state.rubble)):
            g.put(unit)
            g.set(due=tuple(other for other in g.state.due if other != id))
            come.setdefault(formation.name, []).append(unit)
    for name, units in come.items():
        g.tell(
            f"{name} arrives: {names(g, units)}.",
            rule="11.2",
            side=units[0].side,
            hexes=[hex_of(g, unit) for unit in units],
        )


def _initiative(g: Play) -> str:
    return ALLIED if g.die(10, "Initiative") <= AMERICANS_ON else GERMAN


def _begin(g: Play, segment: Segment, first: str, number: str = "3.3") -> None:
    g.set(segment=segment, initiative=first, resting=())
    g.tell(f"{SEGMENTS[segment]}. {PEOPLE[first]} go first.", "phase", rule=number)


@rule("3.3")
def indirect_segment(g: Play) -> Next:
    sides = [side for side in ENEMY if any(artillery.missions(g, side))]
    if not sides:
        return []
    first = _initiative(g) if len(sides) > 1 else sides[0]
    _begin(g, "indirect-fire", first)
    return [artillery.indirect_fire(first, False)]


@rule("3.3")
def fire_and_movement(g: Play) -> Next:
    first = _initiative(g)
    _begin(g, "fire-and-movement", first)
    return [impulse(first, False)]


@rule("3.3", boundary=True)
def close_combat_segment(g: Play) -> Next:
    first = g.state.initiative
    g.set(residual=())
    _begin(g, "close-combat", first, "10.1")
    return [infiltration(first), infiltration(ENEMY[first]), close_combats()]


@rule("3.3")
def end_segment(g: Play) -> Next:
    g.set(segment="end")
    take_objectives(g)
    broken = sorted(
        (unit for unit in g.state.units.values() if unit.broken), key=lambda unit: not profile(g, unit).leader
    )
    return [rally(unit.id) for unit in broken]


@rule("11.1")
def end_of_turn(g: Play) -> Next:
    if result := verdict(g):
        g.finish(*result)
        return []
    g.put(*[structs.replace(it, moved=None, shots=0, done=False) for it in g.state.units.values() if not fresh(it)])
    g.set(called=(), smoke={hex: last for hex, last in g.state.smoke.items() if last > g.state.turn})
    return [game_turn()]
