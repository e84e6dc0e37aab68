"""What a fight is worth, in steps of ordinary infantry. The odds are the rules' own."""

from msgspec import Struct, structs

from hexside.games.last_blitzkrieg.charts import read_off
from hexside.games.last_blitzkrieg.forces import enemy_army
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Unit, active
from hexside.games.last_blitzkrieg.series.barrage import hit_on
from hexside.games.last_blitzkrieg.series.combat import Attack, defence, leads, offence
from hexside.games.last_blitzkrieg.series.command import is_prepared
from hexside.games.last_blitzkrieg.series.engagement import outcome, strengths, targets
from hexside.games.last_blitzkrieg.series.retreat import course
from hexside.kit import Label

TWO_DICE = {roll: (6 - abs(roll - 7)) / 36 for roll in range(2, 13)}
ROUT = 0.6
"""Driving a unit back, wherever it stood: it ends on its move side, and out of its prepared position."""
STRIPPED = 0.35
"""Making a hex drop its Support."""


def strength(unit: Unit) -> float:
    """In battalions of ordinary infantry."""
    face = unit.counter.deployed
    worth = unit.steps * (face.rating + 1 + (face.armour.value / 2 if face.armour else 0)) / 24
    return worth / 2 if "static" in unit.counter.traits else worth


def step_worth(unit: Unit) -> float:
    """The last steps are dearer, since the unit goes with them."""
    counter = unit.counter
    quality = 0.55 + 0.15 * counter.deployed.rating + 0.3 * counter.armoured
    return quality * (1.6 if unit.steps == 1 else 1.2 if unit.steps == 2 else 1)


class Defenders(Struct, frozen=True):
    """A hex, as an attack from one side of it would find it."""

    value: float
    lead: Unit
    prepared: bool
    stack_worth: float
    """Of a step from each unit."""
    steps: int
    holds: bool
    """Against a situational retreat."""
    trapped: bool
    """It cannot retreat at all."""


def supposing(g: Musing, unit: Unit) -> Musing:
    """The position with this unit's hex and face."""
    return g if g.state.units[unit.id] == unit else g.supposing(units=g.state.units | {unit.id: unit})


def defenders(g: Musing, attacker: Unit, target: Label) -> Defenders:
    g, attack = supposing(g, attacker), Attack(attacker.id, target)
    stack = leads(g, attack)
    lead = stack[0]
    holds = course(g, lead, "situational", attacker.hex) in ("holds", "is trapped")
    return Defenders(
        value=defence(g, attack, lead).value,
        lead=lead,
        prepared=is_prepared(g, lead),
        stack_worth=sum(map(step_worth, stack)),
        steps=sum(unit.steps for unit in stack),
        holds=holds,
        trapped=holds and course(g, lead, "full", attacker.hex) in ("holds", "is trapped"),
    )


def punch(g: Musing, attacker: Unit, attack: Attack) -> float:
    return offence(supposing(g, attacker), attack).value


def attack_value(g: Musing, attacker: Unit, punch: float, them: Defenders, prize: float) -> float:
    """The `prize` is for emptying the hex. Steps taken from those who hold it go toward that."""
    table, own_step, value = g.setting.charts.combat, g.temper.thrift * step_worth(attacker), 0.0
    their_step = step_worth(them.lead) + wear(prize, them.steps)
    for roll, chance in TWO_DICE.items():
        row = table[read_off(table, roll + punch - them.value)]
        lost = row.against_prepared if them.prepared else row.attacker
        gain = min(row.defender, them.steps) * their_step - lost * own_step
        if row.retreat and lost < attacker.steps:
            stays = them.trapped or (them.holds and row.retreat == "situational")
            gain += them.stack_worth + wear(prize, them.steps) if stays else prize + ROUT * them.stack_worth
        value += chance * gain
    return value


def wear(prize: float, steps: int) -> float:
    """The part of a hex's prize that comes with one step of its garrison."""
    return prize / (steps + 1)


def shelling_value(g: Musing, hex: Label, points: int, prize: float, by_fire: bool = False) -> float:
    stack = enemy_army(g, active(g).side).at(hex)
    extra = wear(prize, sum(unit.steps for unit in stack))
    hits = ((unit, min(points, unit.steps + 0.5 * (points > unit.steps))) for unit in stack)
    return sum(dice * (7 - hit_on(g, unit, by_fire)) / 6 * (step_worth(unit) + extra) for unit, dice in hits)


def engagement_value(g: Musing, firer: Unit, hex: Label, prize: float) -> float:
    found = targets(g, firer, hex)
    if not found:
        return 0
    target = found[0]
    mine, theirs = strengths(g, firer, target)
    gun, stack = g.state.units[target.armour], enemy_army(g, firer.side).at(hex)
    driven_off, own_step = ROUT + prize / len(stack) ** 2, g.temper.thrift * step_worth(firer)
    value = 0.0
    for roll, chance in TWO_DICE.items():
        _, row = outcome(g, firer, target, roll + mine.value - theirs.value)
        gain = row.target * (step_worth(gun) + wear(prize, gun.steps) / 2) - row.firer * own_step
        value += chance * (gain + row.retreats * driven_off + row.drops * STRIPPED * min(prize, 2))
    return value


def placed(unit: Unit, hex: Label | None, move_side: bool) -> Unit:
    return structs.replace(unit, hex=hex, move_side=move_side, entry=None if hex else unit.entry)
