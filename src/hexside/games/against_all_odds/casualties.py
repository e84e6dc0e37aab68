"""Chapter 7: losses, morale and rally."""

from collections.abc import Iterable
from fractions import Fraction

from hexside.games.against_all_odds.charts import DIE, Column
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Play, Position, Unit, rule
from hexside.games.against_all_odds.units import force, hex_of, led, profile, shelter, surviving
from hexside.kit import Chance, Next, Option, Tone, Total, chances, total

OUTCOMES = ("No effect", "1 step", "2 steps", "3 steps", "4 steps")
TONES: dict[str, Tone] = {**dict.fromkeys(OUTCOMES[:1:-1], "good"), OUTCOMES[1]: "mixed", OUTCOMES[0]: "plain"}


def loss_odds(column: Column | None, hitting: Fraction = Fraction(1)) -> tuple[Chance, ...]:
    """The odds of a roll on a column, if a hit must first be scored with this chance."""
    found = dict.fromkeys(OUTCOMES, Fraction(0)) | {OUTCOMES[0]: 1 - hitting}
    for die in DIE:
        found[OUTCOMES[column.steps(die) if column else 0]] += hitting / len(DIE)
    return chances(found, TONES)


def told(steps: int, how: str = "lost") -> str:
    return f"{OUTCOMES[steps]} {how}" if steps else "no effect"


def suffer(units: Iterable[str], steps: int) -> Next:
    """The losses, and then a check for each survivor."""
    hit = tuple(units)
    return [take_losses(hit, steps), *(check_morale(id, steps) for id in hit)] if steps else []


@rule("7.1")
def take_losses(g: Play, units: tuple[str, ...], steps: int) -> Next:
    left = surviving(g, units)
    liable = [unit for unit in left if not profile(g, unit).leader] or left
    if not liable:
        return []
    lives = [profile(g, unit).counter.steps - unit.hits for unit in liable]
    if len(liable) == 1 or steps >= sum(lives):
        unit, taken = liable[0], min(steps, lives[0])
    else:
        options = (Option(f"lose {it.id}", it, profile(g, it).name, "pick", it.id) for it in liable)
        text = f"Pick a unit to lose the first of {steps} steps." if steps > 1 else "Pick a unit to lose a step."
        unit, taken = g.ask(liable[0].side, text, options), 1
    wound(g, unit, taken)
    return [take_losses(units, steps - taken)] if steps > taken else []


def wound(g: Play, unit: Unit, steps: int = 1) -> None:
    it = profile(g, unit)
    if unit.hits + steps >= it.counter.steps:
        eliminate(g, unit, "is eliminated")
    else:
        g.change(unit, hits=unit.hits + steps)
        text = f"{it.name} loses {OUTCOMES[steps]}."
        g.tell(text, "loss", side=unit.side, hexes=[hex_of(g, unit)], pieces=[unit.id])


def eliminate(g: Play, unit: Unit, fate: str) -> None:
    g.remove(unit)
    g.tell(f"{profile(g, unit).name} {fate}.", "loss", side=unit.side, hexes=[hex_of(g, unit)])


def nerve(g: Position, unit: Unit, *, lost: int = 1, rallying: bool = False) -> Total:
    """What is added to the die, which must not pass the unit's morale."""
    rows = g.setting.charts.modifiers
    terms = (
        rows["losses"].term(lost - 1),
        rows["leader"].term(led(g, unit)),
        rows["cover"].term(rallying and shelter(g, unit.at).cover > 0),
    )
    return total("Die modifier", *(term for term in terms if term.value))


@rule("7.2")
def check_morale(g: Play, unit: str, lost: int) -> Next:
    shaken = g.state.units.get(unit)
    if shaken is None:
        return []
    it, modifier = profile(g, shaken), nerve(g, shaken, lost=lost)
    steady = g.die(10, f"Morale of {it.name}") + modifier.value <= it.counter.morale
    verdict = "passes" if steady else "fails again" if shaken.broken else "breaks"
    _tell_of_nerve(g, shaken, f"{it.name} checks morale {it.counter.morale}, and {verdict}.", modifier)
    if steady:
        return []
    if not shaken.broken:
        g.change(shaken, broken=True)
    elif cornered(g, shaken):
        eliminate(g, shaken, "surrenders")
    else:
        wound(g, shaken)
    return []


def _tell_of_nerve(g: Play, unit: Unit, text: str, modifier: Total) -> None:
    g.tell(text, side=unit.side, hexes=[hex_of(g, unit)], pieces=[unit.id], totals=[modifier] if modifier.terms else [])


def cornered(g: Position, unit: Unit) -> bool:
    near = (unit.at, *g.setting.ground.beside(unit.at))
    return any(enemy.at in near and not enemy.broken for enemy in force(g, ENEMY[unit.side]))


@rule("7.3")
def rally(g: Play, unit: str) -> Next:
    broken = g.state.units[unit]
    it, modifier = profile(g, broken), nerve(g, broken, rallying=True)
    rallies = g.die(10, f"Rally of {it.name}") + modifier.value <= it.counter.morale
    text = f"{it.name} {'rallies' if rallies else 'fails to rally'}, with morale {it.counter.morale}."
    _tell_of_nerve(g, broken, text, modifier)
    g.change(broken, broken=not rallies)
    return []
