"""Chapter 6: rolling for a marker, of small arms or of a mortar, and the odds of it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from hexside.games.last_hundred_yards.casualties import casualty, cohesion_check, disrupt
from hexside.games.last_hundred_yards.concealment import betray, reveal
from hexside.games.last_hundred_yards.forces import stack
from hexside.games.last_hundred_yards.reports import names, signed
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Group, Play, Position, Shot, Unit, rule
from hexside.games.last_hundred_yards.units import USUAL_COHESION, any_concealed, best, cohesion, fights, ids
from hexside.kit import Chance, Label, Next, Tone, Total, chances, total

CASUALTY_ON = 10
NO_EFFECT, REVEALED, DISRUPTED, CASUALTY = RESULTS = ("no effect", "revealed", "disrupted", "casualty")
ASSUMED = f"The target is concealed: the odds take its cohesion to be {USUAL_COHESION}."


def worth(g: Position, shot: Shot) -> Total:
    """A marker as it stands now that its target may have moved (6.4)."""
    if g.state.units[shot.target].hex in g.setting.ground.visible[shot.origin]:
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


@rule("6.5")
def resolve_shot(g: Play, marker: str) -> Next:
    if (shot := g.state.shots.get(marker)) is None:
        return []
    followed = g.state.units[shot.target]
    following = attack(g, stack(g, followed.side, followed.hex), worth(g, shot), "Fire", shot.origin)
    if marker in g.state.shots:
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
    against = (
        ""
        if any_concealed(targets) and as_known(g, targets, ENEMY[target.side])[2]
        else f" against cohesion {cohesion(g, target)}"
    )
    sum_ = f"{die} {'−' if value.value < 0 else '+'} {abs(value.value)} = {signed(final).lstrip('+')}"
    again = "disrupted again: " if outcome == CASUALTY and final < CASUALTY_ON and target.disrupted else ""
    text = f"{weapon} on {who} in {hex}: {sum_}{against}, {again}{outcome}."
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
