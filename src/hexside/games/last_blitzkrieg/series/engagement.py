"""Engagements: armour against armour, or against Support (S11.4, S9.3)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct

from hexside.games.last_blitzkrieg.charts import Exchange, read_off
from hexside.games.last_blitzkrieg.forces import enemy_army
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, mark, note, rule
from hexside.games.last_blitzkrieg.series.command import is_prepared
from hexside.games.last_blitzkrieg.series.deeds import spend_fire_event, why_no_fire
from hexside.games.last_blitzkrieg.series.fatigue import exert
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.games.last_blitzkrieg.series.objectives import in_double_zone
from hexside.games.last_blitzkrieg.series.retreat import course, fall_back, retreat
from hexside.games.last_blitzkrieg.series.support import drop_for_now, guns, support_of
from hexside.games.last_blitzkrieg.wording import signed
from hexside.kit import Label, Next, Option, Preview, Refusal, Term, Tone, Total, chances, odds, total

_DRIVEN_OFF = "the screen falls back"


class Engagement(Struct, frozen=True):
    unit: str
    target: Label


class Target(Struct, frozen=True):
    """Who answers an Engagement: an AV unit on the map, or one in Support through a host."""

    armour: str
    host: str


def why_no_engagement(g: Situation, unit: Unit, hex: Label) -> Refusal | None:
    gun, land, enemy = unit.face.armour, g.setting.land, enemy_army(g, unit.side)
    if not gun or gun.kind == "light":
        return Refusal(f"{unit.id} shows no AV that can start an Engagement.", "S11.4")
    if barred := why_no_fire(g, unit):
        return barred
    assert unit.hex
    if not targets(g, unit, hex):
        return Refusal(f"{hex} has no AV unit or Support to engage.", "S11.4")
    range_ = land.distance(unit.hex, hex)
    if range_ > min(gun.range, g.state.sight):
        limit = f"its range is {gun.range}" if range_ > gun.range else f"visibility is {g.state.sight}"
        return Refusal(f"{hex} is {range_} hexes from {unit.id}, and {limit}.", "S11.4")
    if range_ > 1 and not land.sees(unit.hex, hex):
        return Refusal(f"{unit.id} cannot see {hex}.", "S9.2")
    stack = enemy.at(hex)
    if range_ > 1 and (land.cover(hex, stack[0].side).value or any(is_prepared(g, one) for one in stack)):
        return Refusal("A target in Terrain or Prepared Defense can be engaged only from next to it.", "S11.4")
    return None


def engagements(g: Situation, unit: Unit) -> Iterator[Option[Engagement]]:
    if not unit.hex or not (gun := unit.face.armour):
        return
    seen = g.setting.land.in_sight[unit.hex, min(gun.range, g.state.sight)]
    for hex in sorted(seen & enemy_army(g, unit.side).held):
        if not why_no_engagement(g, unit, hex):
            preview = partial(engagement_preview, g, unit, None, hex)
            yield Option(f"engage {hex}", Engagement(unit.id, hex), "Engage", "attack", hex=hex, preview=preview)


def targets(g: Situation, firer: Unit, hex: Label) -> list[Target]:
    """Armour on the map comes before Support, and must have the best AV or the best range. The strongest is first."""
    enemy = enemy_army(g, firer.side)
    stack = enemy.at(hex)
    pairs = [(unit, unit) for unit in stack if unit.face.armour]
    if not pairs and (hosts := [unit for unit in stack if enemy.support_of(unit)]):
        best = {unit.host: unit for unit in sorted(hosts, key=lambda unit: unit.face.rating)}
        pairs = [(gun, host) for host in best.values() for gun in enemy.support_of(host)]
    value, range_ = (max([getattr(guns(gun), key) for gun, _ in pairs], default=0) for key in ("value", "range"))
    fit = [(gun, host) for gun, host in pairs if guns(gun).value == value or guns(gun).range == range_]
    fit.sort(key=lambda pair: (-guns(pair[0]).value - pair[1].face.rating, -pair[0].steps))
    return [Target(gun.id, host.id) for gun, host in fit]


def strengths(g: Situation, firer: Unit, target: Target) -> tuple[Total, Total]:
    drm, gun, host = g.setting.charts.engagement_modifiers, g.state.units[target.armour], g.state.units[target.host]
    assert host.hex
    prepared = is_prepared(g, host)
    return (
        total(
            firer.id,
            Term("Armor Value", guns(firer).value),
            Term("Action Rating", firer.face.rating),
            drm["double-objective"].term(in_double_zone(g, host.hex)),
            drm["limited"].term(guns(firer).kind == "limited"),
        ),
        total(
            gun.id,
            Term("Armor Value", guns(gun).value),
            Term(f"Action Rating of {host.id}" if gun.support else "Action Rating", host.face.rating),
            drm["prepared"].term(prepared),
            drm["several-supports"].term(gun.support and not prepared and len(support_of(g, host)) > 1),
            drm["stand-off"].term(not gun.support and guns(gun).kind == "stand-off"),
        ),
    )


def outcome(g: Situation, firer: Unit, target: Target, roll: float) -> tuple[str, Exchange]:
    """The row of the table, as range and a screen change it."""
    charts, gun, host = g.setting.charts, g.state.units[target.armour], g.state.units[target.host]
    assert firer.hex and host.hex
    table, range_ = (
        charts.support_engagement if gun.support else charts.engagement,
        g.setting.land.distance(firer.hex, host.hex),
    )
    row = table[name := read_off(table, roll)]
    if row.firer and row.target:
        if host.screening:
            return _DRIVEN_OFF, Exchange(retreats=True)
        if range_ > 1 and g.setting.options.cautious_gunnery:
            return "no effect", Exchange()
    if row.firer and range_ > guns(gun).range:
        return ("target loses 1", Exchange(target=row.target)) if row.target else ("no effect", Exchange())
    return name, row


def engagement_odds(g: Situation, firer: Unit, target: Target) -> dict[tuple[str, Exchange], Fraction]:
    mine, theirs = strengths(g, firer, target)
    return odds(lambda a, b: outcome(g, firer, target, a + b + mine.value - theirs.value), dice=2)


def engagement_preview(g: Situation, firer: Unit, target: Target | None, hex: Label) -> Preview:
    """For the firer, unless the defender has a `target` in mind."""
    defending, target = target is not None, target or targets(g, firer, hex)[0]
    mine, theirs = strengths(g, firer, target)
    results = engagement_odds(g, firer, target)
    good: Tone = "bad" if defending else "good"
    bad: Tone = "good" if defending else "bad"
    tones: dict[str, Tone] = {
        name: "mixed" if bool(row.firer) == (row.target or row.drops or row.retreats) else bad if row.firer else good
        for name, row in reversed(results)
    }
    by_name = {name: sum((p for (other, _), p in results.items() if other == name), Fraction()) for name in tones}
    return Preview(
        f"{firer.id} engages {target.armour}: two dice {signed(mine.value - theirs.value)}",
        totals=(mine, theirs),
        odds=chances(by_name, tones),
        notes=() if defending else ("It costs one of the unit's two Fire Events.",),
        firers=(firer.hex,) if firer.hex else (),
        target=hex,
        rule="S11.4",
    )


def must_engage(g: Situation, unit: Unit) -> list[Label]:
    """The hexes that demand a Stopping Engagement of a Tac unit in this one."""
    enemy = enemy_army(g, unit.side)
    if unit.face.moves != "tac" or not unit.hex or unit.hex not in enemy.av_zoc:
        return []

    def demands(one: Unit) -> bool:
        stand_off = any(guns(gun).kind == "stand-off" for gun in enemy.support_of(one))
        return not one.screening and (one.face.armour is not None or stand_off)

    return [hex for hex in g.setting.land.near[unit.hex] if any(map(demands, enemy.at(hex)))]


@rule("S9.3")
def stopping_engagement(g: Turn, id: str) -> Next:
    unit = g.state.units[id]
    if not (sources := must_engage(g, unit)):
        return []
    if unit.screening or (unit.face.armour and unit.face.armour.kind == "light"):
        mark(g, id, finished=True)
        g.tell(f"{id} cannot face enemy armour, and is Finished.", side=unit.side)
        return []
    able = tuple(hex for hex in sources if not why_no_engagement(g, unit, hex))
    return [engage(id, able)] if able else []


@rule("S11.4")
def engage(g: Turn, id: str, hexes: tuple[Label, ...]) -> Next:
    unit = g.state.units[id]
    spend_fire_event(g, unit)
    exert(g, "fire")
    note(g, against=enemy_army(g, unit.side).at(hexes[0])[0].host)
    return [exchange_fire(id, hexes)]


@rule("S11.4")
def exchange_fire(g: Turn, id: str, hexes: tuple[Label, ...]) -> Next:
    firer, units = g.state.units[id], g.state.units
    options = (
        Option(
            f"answer with {one.armour} in {hex} by {one.host}",
            one,
            f"{one.armour} in {hex}",
            preview=partial(engagement_preview, g, firer, one, hex),
        )
        for hex in hexes
        for one in targets(g, firer, hex)
    )
    defender = enemy_army(g, firer.side).at(hexes[0])[0].side
    target = g.ask(defender, f"{id} opens fire. Which unit answers?", options, focus=[id])
    gun, host = units[target.armour], units[target.host]
    assert firer.hex and host.hex
    mine, theirs = strengths(g, firer, target)
    roll = sum(g.dice(2, 6, f"{id} engages {gun.id}")) + mine.value - theirs.value
    name, row = outcome(g, firer, target, roll)
    text = f"{id} engages {gun.id} in {host.hex}, and it comes to {roll}: {name}."
    g.tell(text, "fire", side=firer.side, hexes=[firer.hex, host.hex], totals=[mine, theirs])
    note(g, against=host.host, traffic=active(g).traffic + (firer.hex,) * row.traffic)
    lose(g, firer, row.firer)
    lose(g, gun, row.target)
    for unit in enemy_army(g, firer.side).at(host.hex) if row.drops else ():
        if unit.hosts_support:
            drop_for_now(g, unit)
    if not row.retreats or not g.state.units[gun.id].steps:
        return []
    return [fall_back(gun.id) if name == _DRIVEN_OFF else retreat(gun.id, course(g, gun, "engagement", None))]
