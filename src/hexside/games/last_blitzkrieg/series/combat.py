"""Who may make a Regular or Shock Attack, and with what odds (S11.1, S11.2)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct, structs

from hexside.games.last_blitzkrieg.charts import read_off
from hexside.games.last_blitzkrieg.forces import STACKING, army, enemy_army, enemy_of
from hexside.games.last_blitzkrieg.position import Situation, Unit, active, active_command, deeds
from hexside.games.last_blitzkrieg.series.barrage import why_no_barrage, why_no_target
from hexside.games.last_blitzkrieg.series.command import is_prepared
from hexside.games.last_blitzkrieg.series.deeds import overstacked, why_no_fire, why_stopped
from hexside.games.last_blitzkrieg.series.movement import closed_to, points_left, strides_of
from hexside.games.last_blitzkrieg.series.objectives import in_double_zone
from hexside.games.last_blitzkrieg.series.retreat import course
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.series.support import guns, has_any_av, support_of
from hexside.games.last_blitzkrieg.special.surprise import by_boat
from hexside.games.last_blitzkrieg.wording import signed
from hexside.kit import Label, Option, Preview, Refusal, Term, Tone, Total, chances, odds, total

SHOCK_TERRAIN = 3
"""The most MP that the target of a Shock Attack may cost."""


class Attack(Struct, frozen=True, omit_defaults=True):
    """The last three fields are filled in as the two players decide them."""

    unit: str
    target: Label
    shock: bool = False
    after_own_fire: bool = False
    lead: str | None = None
    assist: str | None = None
    suppressed: bool = False

    @property
    def name(self) -> str:
        return "Shock Attack" if self.shock else "Attack"


def _why_unable(g: Situation, unit: Unit) -> Refusal | None:
    """To lead or assist a Regular Attack."""
    if not share(g):
        return Refusal("The SNAFU roll failed: the formation cannot fight.", "S4")
    if not unit.face.allowance:
        return Refusal(f"{unit.id} is static, and adds nothing to an attack.", "3.3a")
    if deeds(g, unit.id).finished:
        return Refusal(f"{unit.id} is Finished for this activation.", "S9.1")
    if unit.screening:
        return Refusal(f"{unit.id} is screening.", "S9.6")
    return Refusal(f"{unit.id} is over-stacked, and cannot attack.", "S1.2") if overstacked(g, unit) else None


def can_enter(g: Situation, unit: Unit, hex: Label) -> bool:
    return _price(g, unit, hex) is not None


def _price(g: Situation, unit: Unit, hex: Label) -> float | None:
    if not unit.hex:
        return 0 if hex == unit.entry else None
    return next((price for there, price, _ in strides_of(g, unit)[unit.hex] if there == hex), None)


def _why_no_way_in(g: Situation, unit: Unit, hex: Label) -> Refusal | None:
    if barred := why_no_target(g, hex):
        return barred
    if not can_enter(g, unit, hex):
        return Refusal(f"{unit.id} must be next to {hex}, and able to enter it.", "S11.1")
    if hex in closed_to(g, unit):
        if hex in g.state.holders:
            return Refusal("An enemy victory hex can be entered, and so attacked, only with an objective on it.", "4.0")
        return Refusal(f"{hex} is beyond the army's boundary.", "1.11f")
    return None


def why_no_attack(g: Situation, unit: Unit, hex: Label) -> Refusal | None:
    if not unit.face.assault:
        return Refusal(f"{unit.id} shows no assault arrow, and cannot lead an attack.", "S11.1")
    if hex in active(g).attacked:
        return Refusal(f"{hex} has had its one Regular Attack of this activation.", "S11.1")
    return _why_unable(g, unit) or _why_no_way_in(g, unit, hex)


def why_no_shock(g: Situation, unit: Unit, hex: Label) -> Refusal | None:
    face, gun = unit.face, unit.face.armour
    dashing = face.assault or (gun and (gun.kind in ("red", "light") or "breakthrough" in unit.counter.traits))
    if face.moves != "tac" or not dashing or unit.screening:
        return Refusal(f"{unit.id} cannot make a Shock Attack with the face that it shows.", "S11.2")
    if barred := why_stopped(g, unit) or why_no_fire(g, unit) or _why_no_way_in(g, unit, hex):
        return barred
    if points_left(g, unit) < 1:
        return Refusal("A Shock Attack needs at least 1 MP in hand.", "S11.2")
    if has_any_av(g, hex, enemy_of(unit.side)):
        return Refusal(f"{hex} has AV or Support, which bars a Shock Attack.", "S10")
    if (_price(g, unit, hex) or 0) > SHOCK_TERRAIN:
        return Refusal(f"{hex} costs more than {SHOCK_TERRAIN} MP to enter, which bars a Shock Attack.", "S11.2")
    return None


def attacks(g: Situation, unit: Unit, hexes: list[Label]) -> Iterator[Option[Attack]]:
    for hex in hexes:
        regular, shock = Attack(unit.id, hex), Attack(unit.id, hex, True, deeds(g, unit.id).fired_on == hex)
        for word, attack, why_not in (("attack", regular, why_no_attack), ("shock", shock, why_no_shock)):
            if not why_not(g, unit, hex):
                preview = partial(_opening_preview, g, attack)
                yield Option(f"{word} {hex}", attack, attack.name, "attack", hex=hex, preview=preview)


def assistants(g: Situation, attack: Attack) -> list[Unit]:
    """Next to the defender, and next to or with the attacker. Those with least else to do come first."""
    attacker, land = g.state.units[attack.unit], g.setting.land

    def placed(unit: Unit) -> bool:
        if not attacker.hex or not unit.hex:
            return not attacker.hex and unit.entry == attacker.entry
        return land.distance(unit.hex, attack.target) == 1 and land.distance(unit.hex, attacker.hex) <= 1

    others = (unit for unit in army(g, attacker.side).members(attacker.host) if unit.id != attacker.id)
    able = [unit for unit in others if placed(unit) and not unit.face.unprepared and not _why_unable(g, unit)]
    return [] if attack.shock else sorted(able, key=lambda unit: (not deeds(g, unit.id).started, unit.face.rating))


def leads(g: Situation, attack: Attack) -> list[Unit]:
    """The units that could lead the defence, the strongest first."""
    stack = enemy_army(g, active(g).side).at(attack.target)
    able = [unit for unit in stack if not unit.screening] or stack
    return sorted(able, key=lambda unit: (-defence(g, attack, unit).value, -unit.steps))


def offence(g: Situation, attack: Attack) -> Total:
    unit, command, drm = g.state.units[attack.unit], active_command(g), g.setting.charts.combat_modifiers
    traits, gun = unit.counter.traits, unit.face.armour
    afloat = unit.hex is not None and by_boat(g, unit, (unit.hex, attack.target))
    heavy = attack.shock and "breakthrough" in traits
    return total(
        unit.id,
        Term("Action Rating", unit.face.rating),
        drm["dual"].term(unit.face.dual),
        drm["support"].term(any(guns(one).kind == "red" for one in support_of(g, unit)) and not afloat),
        drm["blocked"].term(command.msr_blocked > 0),
        drm["double-objective"].term(in_double_zone(g, attack.target)),
        drm["from-prepared"].term(command.prepared_defense),
        drm["shock-suppression" if attack.shock else "suppression"].term(attack.suppressed),
        drm["assist"].term(attack.assist is not None),
        drm["from-off-map"].term(not unit.hex),
        drm["shock-after-fire"].term(attack.after_own_fire),
        drm["shock-breakthrough"].term(heavy),
        drm["shock-hard"].term(
            attack.shock and not heavy and "hard" in traits and bool(gun and gun.kind == "red"),
        ),
    )


def defence(g: Situation, attack: Attack, lead: Unit) -> Total:
    land, drm, face = g.setting.land, g.setting.charts.combat_modifiers, lead.face
    origin, stacked = g.state.units[attack.unit].hex, len(army(g, lead.side).at(attack.target))
    cover, prepared = land.cover(attack.target, lead.side), is_prepared(g, lead)
    water = land.water(origin, attack.target) if origin else None
    on_foot = face.armour is None or face.dual or face.armour.kind == "stand-off"
    tanks = not on_foot and "hard" in lead.counter.traits and guns(lead).kind == "red"
    return total(
        lead.id,
        Term("Action Rating", face.rating),
        drm["dual"].term(face.dual),
        drm["support"].term(bool(support_of(g, lead))),
        drm["blocked"].term(lead.host is not None and g.state.commands[lead.host].msr_blocked > 0),
        drm["prepared"].term(prepared),
        drm["second-defender"].term(stacked == STACKING),
        drm["over-stacked"].term(stacked > STACKING),
        *([Term(f"Behind a {water[0].replace('-', ' ')}", water[1].cover, water[1].source)] if water else []),
        *([cover] if on_foot else []),
        drm["armour-in-the-open"].term(tanks and not cover.value and not prepared),
    )


def at_best(g: Situation, attack: Attack) -> Attack:
    """With the strongest defender, an assist if there is one, and suppression if it can be had."""
    helpers = assistants(g, attack)
    assist, suppressed = helpers[0].id if helpers else None, not why_no_barrage(g, attack.target)
    return structs.replace(attack, lead=leads(g, attack)[0].id, assist=assist, suppressed=suppressed)


def strengths(g: Situation, attack: Attack) -> tuple[Total, Total]:
    assert attack.lead
    return offence(g, attack), defence(g, attack, g.state.units[attack.lead])


def attack_odds(g: Situation, attack: Attack) -> dict[str, Fraction]:
    """By rows of the combat table."""
    mine, theirs = strengths(g, attack)
    return odds(lambda a, b: read_off(g.setting.charts.combat, a + b + mine.value - theirs.value), dice=2)


def attack_preview(g: Situation, attack: Attack, *notes: str, defending: bool = False) -> Preview:
    assert attack.lead
    (mine, theirs), origin = strengths(g, attack), g.state.units[attack.unit].hex
    lead = g.state.units[attack.lead]
    good: Tone = "bad" if defending else "good"
    bad: Tone = "good" if defending else "bad"
    tones: dict[str, Tone] = {
        name: "mixed" if row.attacker and row.retreat else bad if row.attacker else good
        for name, row in reversed(g.setting.charts.combat.items())
    }
    stays = course(g, lead, "situational", origin) in ("holds", "is trapped")
    meaning = f"In a situational retreat {lead.id} {'stays and loses a step' if stays else 'falls back 3 hexes'}"
    meaning += ", and the attacker always loses one." if is_prepared(g, lead) else "."
    hexes = [g.state.units[id].hex for id in (attack.unit, attack.assist) if id]
    return Preview(
        f"{attack.name} on {g.setting.land.name(attack.target)}: two dice {signed(mine.value - theirs.value)}",
        totals=(mine, theirs),
        odds=chances(attack_odds(g, attack), tones),
        notes=(meaning, *notes),
        firers=tuple(filter(None, hexes)),
        target=attack.target,
        rule="S11.2" if attack.shock else "S11.1",
    )


def _opening_preview(g: Situation, attack: Attack) -> Preview:
    best = at_best(g, attack)
    extras = [f"an assist by {best.assist}"] * bool(best.assist) + ["a point of suppression"] * best.suppressed
    return attack_preview(g, best, *[f"With {' and '.join(extras)}, which you choose next."] * bool(extras))
