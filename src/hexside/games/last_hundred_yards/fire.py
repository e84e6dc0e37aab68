"""Chapter 6: placing small-arms markers, and rolling for them."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from hexside.games.last_hundred_yards.casualties import casualty, cohesion_check, disrupt
from hexside.games.last_hundred_yards.charts import Charts, Terrain
from hexside.games.last_hundred_yards.concealment import betray, gives_away, new_id, reveal
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Group, Play, Position, Shot, Unit, rule
from hexside.games.last_hundred_yards.units import (
    STACK,
    USUAL_COHESION,
    best,
    cohesion,
    counter,
    fights,
    ids,
    impacts,
    is_concealed,
    names,
    report,
    signed,
    spend,
    stack,
    suppressed,
    surviving,
)
from hexside.kit import Chance, Label, Next, Preview, Term, Tone, Total, chances, total

WEAKEST_MARKER = -4
CLOSE = 2
CASUALTY_ON = 10
NO_EFFECT, REVEALED, DISRUPTED, CASUALTY = RESULTS = ("no effect", "revealed", "disrupted", "casualty")
ASSUMED = f"The target is concealed: the odds take its cohesion to be {USUAL_COHESION}."


def shelter(g: Position, hex: Label) -> list[Terrain]:
    return g.setting.ground.shelter(hex, hex in g.state.positions)


def marker(g: Position, firer: Unit, targets: Group) -> Total:
    """For a firer who can see them."""
    ground, origin, hex = g.setting.ground, firer.hex, targets[0].hex
    range_, hindering = ground.distance(origin, hex), ground.hindrances(origin, hex)
    if shelled := impacts(g):
        hindering = tuple(ground.line_of_fire(origin, hex)[0].intersection(shelled).union(hindering))
    return _itemised(
        g.setting.charts,
        counter(g, firer).fire or 0,
        range_,
        ground.cover(origin, hex, hex in g.state.positions),
        concealed=all(map(is_concealed, targets)),
        suppressed=suppressed(g, firer),
        regrouping=firer.regrouping,
        moving=range_ <= CLOSE and any(unit.moved for unit in targets),
        hindrance=len(hindering),
    )


@cache
def _itemised(charts: Charts, small_arms: int, range_: int, terrain: Terrain, **applies: int) -> Total:
    band = charts.band(range_)
    return total(
        "Marker",
        Term("Small-arms value", small_arms),
        Term(band.name, band.modifier, band.source),
        Term(terrain.name, terrain.fire, terrain.source),
        *(charts.fire[name].term(times) for name, times in applies.items() if times),
    )


def shots(g: Position, group: Group, targets: Group) -> list[tuple[Unit, Total]]:
    """Those of a group who can fire at a stack, each with the marker that it would place."""
    ground, origin, hex = g.setting.ground, group[0].hex, targets[0].hex
    if hex not in ground.visible(origin):
        return []
    range_ = ground.distance(origin, hex)
    return [
        (unit, value)
        for unit in group
        if range_ <= counter(g, unit).range and (value := marker(g, unit, targets)).value >= WEAKEST_MARKER
    ]


@rule("6.1")
def open_fire(g: Play, firers: tuple[str, ...], hex: Label) -> Next:
    group = surviving(g, sorted(firers))
    side = group[0].side
    targets = stack(g, ENEMY[side], hex)
    seen = [unit for unit in targets if not unit.concealed and fights(g, unit)]
    followed = best(g, seen) if seen else next((unit for unit in targets if unit.concealed), targets[0])
    fired = shots(g, group, targets)
    for firer, value in fired:
        g.put(Shot(new_id(g, "m"), firer.hex, followed.id, value))
        deed = f"fires at {names(g, targets, openly=True)} in {hex}: a {signed(value.value)} marker."
        report(g, [spend(g, firer)], deed, "fire", hexes=[firer.hex, hex], totals=[value])
        _show_value(g, firer)
    if gives_away(g, side, [group[0].hex]):
        reveal(g, [firer for firer, _ in fired], "5.1")
    return []


def _show_value(g: Play, firer: Unit) -> None:
    betray(g, firer, lambda it: it.fire == counter(g, firer).fire)


def worth(g: Position, shot: Shot) -> Total:
    """A marker as it stands now that its target may have moved (6.4)."""
    if g.state.units[shot.on].hex in g.setting.ground.visible(shot.origin):
        return shot.value
    return total(shot.value.label, *shot.value.terms, g.setting.charts.fire["unseen"].term())


def result(final: float, cohesion: int, target: Unit) -> str:
    if final >= CASUALTY_ON or (final > cohesion and (target.disrupted or target.heroic)):
        return CASUALTY
    if final > cohesion:
        return DISRUPTED
    return REVEALED if final == cohesion and target.concealed else NO_EFFECT


def as_known(g: Position, targets: Group, viewer: str | None) -> tuple[Unit, int, bool]:
    """The unit that will take the fire, its cohesion, and whether that is a guess. None is one who knows all."""
    hidden = [unit for unit in targets if unit.concealed]
    seen = [unit for unit in targets if not unit.concealed and not unit.disrupted and fights(g, unit)]
    if hidden and not seen and viewer not in (None, targets[0].side):
        return hidden[0], USUAL_COHESION, True
    target = best(g, seen or targets)
    return target, cohesion(g, target), False


def shown_odds(values: Sequence[float], target: Unit, cohesion: int, viewer: str) -> tuple[Chance, ...]:
    """Of the heaviest result among these markers, each taken against the target as it is now."""
    throws = tuple(tuple([result(die + value, cohesion, target) for die in range(1, 11)]) for value in values)
    return _heaviest(throws, "bad" if viewer == target.side else "good")


@cache
def _heaviest(throws: tuple[tuple[str, ...], ...], harm: Tone) -> tuple[Chance, ...]:
    ways = Counter(max(results, key=RESULTS.index) for results in product(*throws))
    tones: dict[str, Tone] = {CASUALTY: harm, DISRUPTED: harm, REVEALED: "mixed", NO_EFFECT: "plain"}
    return chances({outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}, tones)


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
        f"Fire at {hex}, range {g.setting.ground.ranges(origin)[hex]}",
        totals=tuple(Total(counter(g, unit).name, value.value, value.terms) for unit, value in fired),
        odds=shown_odds([value.value for _, value in fired], target, against, side),
        notes=tuple(notes),
        firers=(origin,),
        target=hex,
        rule="6.1",
    )


@rule("6.5")
def resolve_shot(g: Play, id: str) -> Next:
    if (shot := g.state.shots.get(id)) is None:
        return []
    followed = g.state.units[shot.on]
    following = attack(g, stack(g, followed.side, followed.hex), worth(g, shot), "Fire", shot.origin)
    if id in g.state.shots:
        g.remove(shot)
    return following


def attack(g: Play, targets: Group, value: Total, weapon: str, origin: Label | None = None) -> Next:
    """Roll for one marker against the best of the targets."""
    target, hex = best(g, targets), targets[0].hex
    # Until the die has fallen, nothing may say which of a stack is the best.
    who = names(g, targets, openly=True)
    die = g.die(10, f"{weapon} on {who} in {hex}")
    final = die + value.value
    outcome = result(final, cohesion(g, target), target)
    against = "" if as_known(g, targets, ENEMY[target.side])[2] else f" against cohesion {cohesion(g, target)}"
    sum_ = f"{die} {'−' if value.value < 0 else '+'} {abs(value.value)} = {signed(final).lstrip('+')}"
    text = f"{weapon} on {who} in {hex}: {sum_}{against}, {outcome}."
    g.tell(text, "fire", side=ENEMY[target.side], hexes=[origin, hex] if origin else [hex], totals=[value])
    if outcome == NO_EFFECT:
        if len(targets) == 1:
            betray(g, target, lambda it: final < it.cohesion[0])
        return []
    reveal(g, [target])
    if outcome == REVEALED:
        return []
    harm = [casualty(target.id)] if outcome == CASUALTY else disrupt(g, target)
    return [*harm, *(cohesion_check(id) for id in ids(targets) if id != target.id)]
