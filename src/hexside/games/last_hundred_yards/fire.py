"""Chapter 6: laying small-arms markers."""

from operator import attrgetter

from hexside.games.last_hundred_yards.charts import Terrain
from hexside.games.last_hundred_yards.concealment import betray, gives_away, new_id, reveal
from hexside.games.last_hundred_yards.fire_resolution import ASSUMED, as_known, shown_odds
from hexside.games.last_hundred_yards.forces import STACK, impacts, stack, suppressed
from hexside.games.last_hundred_yards.reports import names, report, signed
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Group, Play, Position, Shot, Unit, rule
from hexside.games.last_hundred_yards.units import any_concealed, best, counter, fights, is_concealed, spend, surviving
from hexside.kit import Label, Next, Preview, Total

WEAKEST_MARKER = -4
CLOSE = 2

_moved = attrgetter("moved")


def shelter(g: Position, hex: Label) -> list[Terrain]:
    return g.setting.ground.shelter(hex, hex in g.state.improved)


def marker(g: Position, firer: Unit, targets: Group) -> Total:
    """For a firer who can see them."""
    setting, origin, hex = g.setting, firer.hex, targets[0].hex
    line = setting.ground.line_of_fire(origin, hex)
    hindrances = len(line.hindering)
    if shelled := impacts(g):
        hindrances = len(setting.ground.crossed(origin, hex).intersection(shelled).union(line.hindering))
    return setting.charts.marker(
        setting.counters[firer.counter].fire or 0,
        line.range,
        line.cover[hex in g.state.improved],
        all(map(is_concealed, targets)),
        suppressed(g, firer),
        firer.regrouping,
        line.range <= CLOSE and any(map(_moved, targets)),
        hindrances,
    )


def shots(g: Position, group: Group, targets: Group) -> list[tuple[Unit, Total]]:
    """Those of a group who can fire at a stack, each with the marker that it would place."""
    setting, origin, hex = g.setting, group[0].hex, targets[0].hex
    found = []
    if hex in setting.ground.visible[origin]:
        range_ = setting.ground.ranges[origin][hex]
        for unit in group:
            if range_ <= setting.counters[unit.counter].range:
                value = marker(g, unit, targets)
                if value.value >= WEAKEST_MARKER:
                    found.append((unit, value))
    return found


@rule("6.1")
def open_fire(g: Play, units: tuple[str, ...], hex: Label) -> Next:
    group = surviving(g, units)
    side = group[0].side
    targets = stack(g, ENEMY[side], hex)
    seen = [unit for unit in targets if not unit.concealed and fights(g, unit)]
    followed = best(g, seen) if seen else next((unit for unit in targets if unit.concealed), targets[0])
    fired = shots(g, group, targets)
    firers = [firer for firer, _ in fired]
    unmasked = any_concealed(firers) and gives_away(g, side, [group[0].hex])
    for firer, value in fired:
        g.put(Shot(new_id(g, "m"), firer.hex, followed.id, value))
        deed = f"fires at {names(g, targets, openly=True)} in {hex}: a {signed(value.value)} marker."
        report(g, [firer], deed, "fire", hexes=(firer.hex, hex), totals=(value,))
        _show_value(g, firer)
    spend(g, firers)
    if unmasked:
        reveal(g, firers, "5.1")
    return []


def _show_value(g: Play, firer: Unit) -> None:
    small_arms = counter(g, firer).fire
    betray(g, firer, lambda it: it.fire == small_arms)


def preview(g: Position, group: Group, targets: Group) -> Preview:
    side, origin, hex = group[0].side, group[0].hex, targets[0].hex
    fired = shots(g, group, targets)
    target, against, guessed = as_known(g, targets, side)
    notes = [ASSUMED if guessed else f"Against {counter(g, target).name}, cohesion {against}."]
    notes.append("The marker suppresses the hex at once. Its die is rolled when all have acted.")
    if len(fired) > 1:
        notes.append("Each unit places its own marker. The odds are of the heaviest single result.")
    if any(unit.concealed for unit, _ in fired) and gives_away(g, side, [origin]):
        notes.append("Firing will reveal you.")
    if len(stack(g, side, hex)) + len(group) > STACK:
        notes.append(f"You are too many to join the assault: a hex holds {STACK} of your counters.")
    return Preview(
        f"Fire at {hex}, range {g.setting.ground.ranges[origin][hex]}",
        totals=tuple(Total(counter(g, unit).name, value.value, value.terms) for unit, value in fired),
        odds=shown_odds([value.value for _, value in fired], target, against, side),
        notes=tuple(notes),
        firers=(origin,),
        target=hex,
        rule="6.1",
    )
