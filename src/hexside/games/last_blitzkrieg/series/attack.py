"""Fighting out a Regular or Shock Attack (S11.1, S11.2)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.charts import read_off
from hexside.games.last_blitzkrieg.forces import enemy_army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.position import Situation, Turn, active, mark, note, rule
from hexside.games.last_blitzkrieg.series.barrage import (
    destruction,
    destruction_preview,
    points_in_hand,
    spend_points,
    why_no_barrage,
)
from hexside.games.last_blitzkrieg.series.combat import (
    Attack,
    assistants,
    at_best,
    attack_preview,
    can_enter,
    leads,
    strengths,
)
from hexside.games.last_blitzkrieg.series.command import is_prepared
from hexside.games.last_blitzkrieg.series.deeds import begin, spend_fire_event
from hexside.games.last_blitzkrieg.series.fatigue import exert
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.games.last_blitzkrieg.series.march import enter
from hexside.games.last_blitzkrieg.series.movement import may_jump
from hexside.games.last_blitzkrieg.series.retreat import retreats
from hexside.games.last_blitzkrieg.series.support import drop_for_now
from hexside.games.last_blitzkrieg.special.surprise import by_boat
from hexside.games.last_blitzkrieg.wording import signed
from hexside.kit import Label, Next, Option, Preview, counted

MOST_DESTRUCTION = {False: 3, True: 1}
"""Points within a Regular Attack, and within a Shock Attack."""
SUPPRESSION = -1
"""In place of a number of points of destruction."""


@rule("S11.1")
def declare_attack(g: Turn, attack: Attack) -> Next:
    unit = g.state.units[attack.unit]
    if attack.shock:
        spend_fire_event(g, unit)
    else:
        begin(g, unit.id)
        note(g, attacked=(*active(g).attacked, attack.target))
    exert(g, "an attack")
    note(g, against=leads(g, attack)[0].host)
    return [name_lead(attack)]


@rule("S11.1")
def name_lead(g: Turn, attack: Attack) -> Next:
    def options() -> Iterator[Option[str]]:
        for unit in leads(g, attack):
            preview = partial(_lead_preview, g, attack, unit.id)
            yield Option(f"lead with {unit.id}", unit.id, unit.id, preview=preview)

    text = f"{attack.unit} attacks {attack.target}. Which unit leads the defence, and takes the first loss?"
    lead = g.ask(enemy_of(active(g).side), text, options(), focus=[attack.unit])
    return [name_assist(structs.replace(attack, lead=lead))]


def _lead_preview(g: Situation, attack: Attack, lead: str) -> Preview:
    return attack_preview(g, structs.replace(at_best(g, attack), lead=lead), defending=True)


@rule("S11.1")
def name_assist(g: Turn, attack: Attack) -> Next:
    def options() -> Iterator[Option[Attack]]:
        for unit in assistants(g, attack):
            plan = structs.replace(attack, assist=unit.id)
            yield Option(f"assist with {unit.id}", plan, f"{unit.id} assists", preview=partial(attack_preview, g, plan))
        yield Option("no assist", attack, preview=partial(attack_preview, g, attack))

    text = "Choose a unit to assist, for +1, or none. It takes no losses, but can do nothing more afterwards."
    return [name_barrage(g.ask(active(g).side, text, options(), focus=[attack.unit]))]


@rule("S11.5")
def name_barrage(g: Turn, attack: Attack) -> Next:
    hex, suppressed = attack.target, structs.replace(attack, suppressed=True)

    def options() -> Iterator[Option[int]]:
        if not why_no_barrage(g, hex):
            bonus = g.setting.charts.combat_modifiers["shock-suppression" if attack.shock else "suppression"]
            label = f"Suppress: {signed(bonus.value)} for 1 point"
            yield Option("suppress", SUPPRESSION, label, preview=partial(attack_preview, g, suppressed))
            for points in range(1, min(points_in_hand(g), MOST_DESTRUCTION[attack.shock]) + 1):
                label = f"Destruction with {counted(points, 'point')}"
                preview = partial(
                    destruction_preview, g, label, hex, points, False, "The attack follows, with no bonus."
                )
                yield Option(f"destroy with {points}", points, label, preview=preview)
        yield Option("no barrage", 0, preview=partial(attack_preview, g, attack))

    text = f"Open the attack with a barrage? You have {counted(points_in_hand(g), 'point')} to fire."
    points = g.ask(active(g).side, text, options(), focus=[attack.unit])
    if points == SUPPRESSION:
        spend_points(g, hex, 1)
        return [roll_combat(suppressed)]
    return [*(destruction(g, hex, points) if points else ()), roll_combat(attack)]


@rule("S11.1")
def roll_combat(g: Turn, attack: Attack) -> Next:
    unit, hex = g.state.units[attack.unit], attack.target
    defenders = leads(g, attack)
    if not defenders:
        _finish(g, attack)
        return [advance(attack, False)]
    lead = next((one for one in defenders if one.id == attack.lead), defenders[0])
    mine, theirs = strengths(g, structs.replace(attack, lead=lead.id))
    roll = sum(g.dice(2, 6, f"{attack.name} by {unit.id} on {hex}")) + mine.value - theirs.value
    row = g.setting.charts.combat[name := read_off(g.setting.charts.combat, roll)]
    _finish(g, attack)
    hexes = [*filter(None, (g.state.units[id].hex for id in (unit.id, attack.assist) if id)), hex]
    text = f"{attack.name} by {unit.id} on {g.setting.land.name(hex)} comes to {roll}: {name}."
    g.tell(text, "fire", rule="S11.2" if attack.shock else None, side=unit.side, hexes=hexes, totals=[mine, theirs])
    lose(g, unit, row.against_prepared if is_prepared(g, lead) else row.attacker)
    lose(g, lead, min(row.defender, 1))
    further = [further_loss(hex)] * (row.defender - 1)
    if not g.state.units[unit.id].steps or not row.retreat:
        return further
    return [*further, give_ground(hex, row.retreat == "full", unit.hex), advance(attack, row.traffic)]


def _finish(g: Turn, attack: Attack) -> None:
    for id in () if attack.shock else filter(None, (attack.unit, attack.assist)):
        mark(g, id, finished=True)


@rule("S11.1")
def further_loss(g: Turn, hex: Label) -> Next:
    side = active(g).side
    if stack := sorted(enemy_army(g, side).at(hex), key=lambda unit: -unit.steps):
        options = (Option(f"lose from {unit.id}", unit.id, f"{unit.id} ({unit.steps})") for unit in stack)
        lose(g, g.state.units[g.ask(enemy_of(side), f"Which unit in {hex} takes the second loss?", options)], 1)
    return []


@rule("S11.3")
def give_ground(g: Turn, hex: Label, full: bool, attacked_from: Label | None) -> Next:
    return retreats(g, enemy_of(active(g).side), hex, "full" if full else "situational", attacked_from)


@rule("S11.1")
def advance(g: Turn, attack: Attack, traffic: bool) -> Next:
    """The attacker must enter an emptied hex. An assist may follow if it was in the same hex."""
    unit, hex = g.state.units[attack.unit], attack.target
    if hex in enemy_army(g, unit.side).stacks:
        return []
    helper = g.state.units[attack.assist] if attack.assist else None
    barred = hex in rear_echelon(g, enemy_of(unit.side)) and not may_jump(g, unit)
    follows = False
    if helper and helper.hex == unit.hex and not barred and can_enter(g, helper, hex):
        options = [Option("follow", True, f"{helper.id} follows"), Option("stay", False, "It stays")]
        follows = g.ask(
            unit.side, f"{unit.id} advances into {hex}. Does its assist follow?", options, focus=[helper.id]
        )
    note(g, traffic=active(g).traffic + (hex,) * traffic)
    if barred:
        return []
    return [move_up(one.id, hex) for one in (unit, helper if follows else None) if one]


@rule("S11.1")
def move_up(g: Turn, id: str, hex: Label) -> Next:
    unit = g.state.units[id]
    hexes = [*filter(None, [unit.hex]), hex]
    mark(g, id, moved=True)
    g.tell(f"{id} advances into {g.setting.land.name(hex)}.", "move", side=unit.side, hexes=hexes, pieces=[id])
    if unit.hex and by_boat(g, unit, (unit.hex, hex)):
        drop_for_now(g, unit)
    return enter(g, unit, (hex,))
