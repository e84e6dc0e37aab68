"""Chapter 7: recovering from disruption, becoming a hero, and regrouping."""

from hexside.games.last_hundred_yards.forces import force, stack, suppressed
from hexside.games.last_hundred_yards.reports import report
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import HEROIC_COHESION, best, cohesion, counter, fights, led, spend
from hexside.kit import Next, Preview, Tone, Total, chances, odds, total

HERO_ON, HERO_WITHIN, RALLY_ON = 10, 5, 1
HEROIC, RALLIES, RECOVERS, FAILS = "becomes heroic", "rallies", "recovers", "fails"
_TONES: dict[str, Tone] = {HEROIC: "good", RALLIES: "good", RECOVERS: "good", FAILS: "bad"}


def modifier(g: Position, unit: Unit) -> Total:
    """A leader who is concealed does not help, since the sum would give him away."""
    chart = g.setting.charts.recovery
    helping = led(g, (other for other in stack(g, unit.side, unit.hex) if other.id != unit.id and not other.concealed))
    terms = chart["leader"].term(helping), chart["suppressed"].term(suppressed(g, unit))
    return total("Modifier", *(term for term in terms if term.value))


def regrouping_with(g: Position, unit: Unit) -> list[Unit]:
    return [other for other in stack(g, unit.side, unit.hex) if other.regrouping and not other.spent]


def outcome(g: Position, unit: Unit, die: int) -> str:
    if unit.regrouping:
        rolling = best(g, regrouping_with(g, unit))
        return RALLIES if die + modifier(g, rolling).value <= cohesion(g, rolling) else FAILS
    ranges = g.setting.ground.ranges[unit.hex]
    if (
        die == HERO_ON
        and fights(g, unit)
        and any(ranges[foe.hex] <= HERO_WITHIN for foe in force(g, ENEMY[unit.side]).units)
    ):
        return HEROIC
    final = die + modifier(g, unit).value
    return RALLIES if final <= RALLY_ON else RECOVERS if final <= cohesion(g, unit) else FAILS


def preview(g: Position, unit: Unit) -> Preview:
    rolling = best(g, regrouping_with(g, unit)) if unit.regrouping else unit
    change = modifier(g, rolling)
    return Preview(
        "Regroup" if unit.regrouping else "Recover",
        totals=(change,) if change.terms else (),
        odds=chances(odds(lambda die: outcome(g, unit, die), sides=10), _TONES),
        notes=(f"It needs {cohesion(g, rolling)} or less. A unit that rallies may still act.",),
        rule="7.6" if unit.regrouping else "7.3",
    )


@rule("7.3")
def recover(g: Play, unit: str) -> Next:
    it = g.state.units[unit]
    found, change = outcome(g, it, g.die(10, f"Recovery of {counter(g, it).name}")), modifier(g, it)
    deed = {
        HEROIC: f"becomes heroic, with cohesion {HEROIC_COHESION}, and may charge at once.",
        RALLIES: "rallies, and may still act.",
        RECOVERS: "recovers.",
        FAILS: f"fails to recover against cohesion {cohesion(g, it)}.",
    }[found]
    report(g, [it], deed, rule="7.4" if found in (HEROIC, RALLIES) else None, totals=(change,) if change.terms else ())
    spend(g, [it], disrupted=found == FAILS, heroic=found == HEROIC, spent=found in (RECOVERS, FAILS))
    return []


@rule("7.6")
def regroup(g: Play, unit: str) -> Next:
    it = g.state.units[unit]
    group = regrouping_with(g, it)
    failed = outcome(g, it, g.die(10, f"Regrouping in {it.hex}")) == FAILS
    change = modifier(g, best(g, group))
    deed = "fail(s) to regroup." if failed else "regroup(s), and may still act."
    report(g, group, deed, totals=(change,) if change.terms else ())
    spend(g, group, regrouping=failed, spent=failed)
    return []
