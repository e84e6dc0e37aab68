"""Fire and smoke: the odds, and the dice."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.skirmish.battle import Battle, Group, Smoke
from hexside.games.vire.skirmish.cards import held
from hexside.games.vire.skirmish.charts import KILLED_ON, chance_of
from hexside.games.vire.skirmish.fire import (
    SMALL_ARMS,
    Shot,
    fate,
    firepower,
    hits,
    masked,
    penetration,
    strengths,
    tenths,
    to_hit,
    within_call,
)
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.morale import suffer
from hexside.games.vire.skirmish.sighting import laid_bare, reveal, view
from hexside.games.vire.skirmish.table import report, table
from hexside.games.vire.state import Turn, rule
from hexside.games.vire.wording import head_count
from hexside.kit import Label, Next, Preview, Tone, chances

_ON_MEN: dict[str, Tone] = {
    "2+ lost": "good",
    "1 lost": "good",
    "Pins only": "mixed",
    "No effect": "plain",
    "Misses": "plain",
}
_ON_ARMOUR: dict[str, Tone] = {"Destroyed": "good", "No effect": "plain", "Misses": "plain"}


def weapon_name(ground: Ground, key: str) -> str:
    return key if key == SMALL_ARMS else ground.charts.heavy[key].name


def _rule_of(ground: Ground, key: str) -> str:
    return "S12" if key == SMALL_ARMS else "S19" if ground.charts.heavy[key].indirect else "S18"


def preview_shot(ground: Ground, battle: Battle, firer: Group, shot: Shot) -> Preview:
    target, needed = battle.groups[shot.target], to_hit(ground, battle, firer, shot.weapon, shot.at)
    hit, notes = hits(needed), []
    if target.afv:
        totals = [penetration(ground, battle, firer, shot)]
        kill = chance_of(1 - int(totals[0].value))
        effects = {"Destroyed": kill, "No effect": 1 - kill}
    else:
        each = strengths(ground, battle, firer, shot)
        totals = list(dict.fromkeys(each))
        faces = [tenths(ground.charts, man, int(it.value)) for man, it in zip(target.men, each, strict=True)]
        effects = _effects(faces)
        lost, pinned = (float(hit) * sum(column) / 10 for column in zip(*faces, strict=True))
        if pinned or lost:
            notes.append(f"Of {head_count(len(faces))}, on average {pinned:.1f} are pinned and {lost:.1f} lost.")
        if shot.weapon == SMALL_ARMS and _holds_stronger(ground, battle, firer, shot.card):
            power = firepower(ground.charts, firer, ground.range(firer.hex, shot.at))
            notes.append(f"With a firepower of {power} at this range, a stronger card would add nothing.")
        morale = min(ground.charts.grades[man.grade].morale for man in target.men)
        notes.append(f"A D10 is added for each man: {morale} pins him, or removes him if pinned; {KILLED_ON} kills.")
        if target.seat == GERMAN and not target.trail and _may_have_works(ground, battle, shot.at):
            notes.append("Any works there will show only when they are fired on.")
    if shot.at != target.hex:
        notes.append(f"Reactive fire: it is caught on the move, in {shot.at}.")
    if firer.hidden:
        notes.append("Firing reveals the group.")
    odds = {effect: hit * chance for effect, chance in effects.items()} | {"Misses": 1 - hit}
    return Preview(
        f"Fire {weapon_name(ground, shot.weapon)} at {target.name}",
        totals=(*([needed] if needed else []), *totals),
        odds=chances(odds, _ON_ARMOUR if target.afv else _ON_MEN),
        notes=tuple(notes),
        firers=(firer.hex,),
        target=shot.at,
        rule=_rule_of(ground, shot.weapon),
    )


def _holds_stronger(ground: Ground, battle: Battle, firer: Group, card: str) -> bool:
    cards = ground.charts.cards
    return any(cards[other].value > cards[card].value for other in held(ground.charts, battle, firer.seat, "fire"))


def _may_have_works(ground: Ground, battle: Battle, hex: Label) -> bool:
    known = hex in battle.works and battle.works[hex].known
    return not known and (hex in ground.buildings or (battle.patrol and bool(ground.hedges[hex])))


def _effects(faces: list[tuple[int, int]]) -> dict[str, Fraction]:
    none, one = Fraction(1), Fraction()
    for lost, _ in faces:
        none, one = none * (10 - lost) / 10, (one * (10 - lost) + none * lost) / 10
    untouched = Fraction(prod(10 - lost - pinned for lost, pinned in faces), 10 ** len(faces))
    return dict(zip(_ON_MEN, (1 - none - one, one, none - untouched, untouched), strict=False))


@rule("S12")
def open_fire(g: Turn, id: str, who: str, shot: Shot) -> Next:
    """Before any die is rolled, the firer is revealed, and so are the target's works."""
    firer = reveal(g, id, g.state.battles[id].groups[who], "firing")
    battle = g.state.battles[id]
    if battle.groups[shot.target].seat == GERMAN and not battle.groups[shot.target].trail:
        g.put(laid_bare(battle, shot.at))
    if shot.weapon == SMALL_ARMS:
        return [strike_men(id, firer.id, shot)]
    return [aim_weapon(id, firer.id, shot)]


@rule("S18")
def aim_weapon(g: Turn, id: str, who: str, shot: Shot) -> Next:
    battle = g.state.battles[id]
    target = battle.groups[shot.target]
    if not _on_target(g, id, who, shot.weapon, shot.at, f"at {target.name}"):
        return []
    return [strike_armour(id, who, shot) if target.afv else strike_men(id, who, shot)]


def _on_target(g: Turn, id: str, who: str, key: str, at: Label, aim: str) -> bool:
    ground, battle = table(g, id)
    firer, weapon = battle.groups[who], ground.charts.heavy[key]
    needed, hit = to_hit(ground, battle, firer, key, at), True
    if needed:
        first, second = g.dice(2, 6, f"{weapon.name} {aim}: the first die less the second must be {needed.value}+")
        hit = first - second >= needed.value
        rolled = f"needs {needed.value} or more, and rolls {first} − {second} = {first - second}".replace("-", "−")
        text = f"aims {aim}, {rolled}: "
        details = {"hexes": [firer.hex, at], "totals": [needed], "rule": "S18"}
        report(g, battle, firer, text + ("on target." if hit else "a miss."), "note" if hit else "fire", **details)
    gear = list(firer.gear)
    if weapon.once:
        gear.remove(next(each for each in gear if each.weapon == key))
    facing = ground.sides_toward(firer.hex, at)[0] if firer.afv and at != firer.hex else firer.facing
    g.put(battle.having(firer.but(gear=tuple(gear), ranged=at, facing=facing)))
    return hit


@rule("S13")
def strike_men(g: Turn, id: str, who: str, shot: Shot) -> Next:
    ground, battle = table(g, id)
    firer, target = battle.groups[who], battle.groups[shot.target]
    each = strengths(ground, battle, firer, shot)
    fates = {}
    for place, (man, strength) in enumerate(zip(target.men, each, strict=True)):
        die = g.die(10, f"Fire at {target.name}: man {place + 1} of {len(each)}")
        fates[place] = fate(ground.charts, man, int(strength.value), die)
    after = suffer(battle, target.but(cover=0), fates)
    g.put(after)
    tally = Counter(fates.values())
    effect = ", ".join(f"{tally[each]} {each}" for each in ("killed", "routed", "pinned") if tally[each])
    what = shot.card if shot.weapon == SMALL_ARMS else f"its {weapon_name(ground, shot.weapon)}"
    caught = f", on the move in {shot.at}" if target.trail else ""
    text = f"fires at {target.name}{caught}, with {what}: {effect or 'no effect'}."
    report(g, battle, firer, text, "fire", hexes=[firer.hex, shot.at], totals=list(dict.fromkeys(each)))
    if target.id not in after.groups:
        report(g, battle, target, "is wiped out.", "loss")
    elif lost := tally["killed"] + tally["routed"]:
        report(g, battle, target, f"is down to {head_count(len(target.men) - lost)}.", "loss")
    return []


@rule("S21")
def strike_armour(g: Turn, id: str, who: str, shot: Shot) -> Next:
    ground, battle = table(g, id)
    firer, target = battle.groups[who], battle.groups[shot.target]
    margin = penetration(ground, battle, firer, shot)
    first, second = g.dice(2, 6, f"Penetration: the first die less the second must be {1 - margin.value}+")
    destroyed = margin.value + first - second > 0
    text = f"hits {target.name} with its {weapon_name(ground, shot.weapon)}: "
    text += "it penetrates." if destroyed else "the armour holds."
    report(g, battle, firer, text, "fire", hexes=[firer.hex, shot.at], totals=[margin])
    if destroyed:
        g.put(suffer(battle, target, {0: "killed"}))
        report(g, battle, target, "is destroyed.", "loss")
    return []


def smoke_targets(ground: Ground, battle: Battle, firer: Group, key: str) -> Iterator[Label]:
    if ground.charts.heavy[key].indirect:
        yield from within_call(ground, battle, firer, key)
    else:
        yield from sorted(hex for hex in view(ground, battle, firer) if not masked(ground, battle, firer, hex))


def preview_smoke(ground: Ground, battle: Battle, firer: Group, key: str, at: Label) -> Preview:
    needed = to_hit(ground, battle, firer, key, at)
    return Preview(
        f"Smoke on {at}",
        totals=(needed,) if needed else (),
        odds=chances({"Smoke": hits(needed), "Misses": 1 - hits(needed)}, {"Smoke": "good", "Misses": "plain"}),
        notes=(f"A D{ground.charts.heavy[key].smoke} of smoke over {', '.join(ground.features[at])}.",),
        firers=(firer.hex,),
        target=at,
        rule="S20",
    )


@rule("S20")
def fire_smoke(g: Turn, id: str, who: str, weapon: str, at: Label) -> Next:
    return [aim_smoke(id, reveal(g, id, g.state.battles[id].groups[who], "firing").id, weapon, at)]


@rule("S20")
def aim_smoke(g: Turn, id: str, who: str, weapon: str, at: Label) -> Next:
    return [spread_smoke(id, who, weapon, at)] if _on_target(g, id, who, weapon, at, f"to lay smoke on {at}") else []


@rule("S20")
def spread_smoke(g: Turn, id: str, who: str, weapon: str, at: Label) -> Next:
    ground, battle = table(g, id)
    firer = battle.groups[who]
    cloud = Smoke(
        ground.features[at], g.die(ground.charts.heavy[weapon].smoke, "The strength of the smoke"), firer.seat
    )
    g.put(battle.but(smoke=(*battle.smoke, cloud)))
    report(g, battle, firer, f"lays smoke of strength {cloud.strength} about {at}.", "fire", hexes=[firer.hex, at])
    return []
