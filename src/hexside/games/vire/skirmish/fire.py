"""What a group can fire at, and what each shot comes to. The preview, the dice and the rookie all ask here."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from msgspec import Struct

from hexside.games.vire import clock
from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.skirmish.battle import Battle, Figure, Group, Works
from hexside.games.vire.skirmish.cards import enough, held
from hexside.games.vire.skirmish.charts import BANDS, BEST_CHANCE, KILLED_ON, LONG, Grade, SkirmishCharts, chance_of
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.morale import HEROS_NERVE, Fate, leadership
from hexside.games.vire.skirmish.sighting import sightings, view
from hexside.kit import Label, Term, Total, total

SMALL_ARMS = "small arms"
FIREPOWER_A_POINT = 3


class Shot(Struct, frozen=True):
    weapon: str
    card: str
    target: str
    at: Label
    """Where the target is caught: its hex, or one that it has just moved through."""


def firepower(charts: SkirmishCharts, group: Group, range_: int) -> int:
    if range_ > LONG:
        return 0
    band, arms = next(band for band, most in enumerate(BANDS) if range_ <= most), charts.small_arms
    firing = (man for man in group.men if not man.pinned and man.weapon in arms)
    return sum(arms[man.weapon].firepower[band] * (1 + man.hero) for man in firing)


def heavy_weapons(charts: SkirmishCharts, group: Group) -> list[str]:
    """Those that an unpinned man can use."""
    heavy = charts.heavy
    ready = [man.weapon for man in group.men if man.weapon in heavy and not man.pinned]
    if group.gear and group.pinned < len(group.men):
        ready += [gear.weapon for gear in group.gear if gear.weapon in heavy]
    return list(dict.fromkeys(ready)) if len(ready) > 1 else ready


def masked(ground: Ground, battle: Battle, firer: Group, at: Label) -> bool:
    """Men in hedgerow foxholes fire through their own hedgerow only within its arc (S16)."""
    works = battle.works.get(firer.hex)
    if not works or works.kind != "foxhole" or ground.in_arc(firer.hex, works.facing, at):
        return False
    front = {(works.facing + turn) % 6 for turn in (-1, 1)} & ground.hedges[firer.hex]
    return front.issuperset(ground.sides_toward(firer.hex, at))


def shots(ground: Ground, battle: Battle, firer: Group) -> Iterator[Shot]:
    """Each weapon at each known enemy, with the weakest card that gives its full effect."""
    charts = ground.charts
    cards = held(charts, battle, firer.seat, "fire")
    targets = battle.known_enemies(firer.seat) if cards else []
    heavy = heavy_weapons(charts, firer) if targets else []
    for target in targets:
        if seen := sightings(ground, battle, firer, target):
            seen = [hex for hex in seen if not masked(ground, battle, firer, hex)]
        if seen and not target.afv:
            volleys = [
                Shot(SMALL_ARMS, enough(charts, cards, most), target.id, hex)
                for hex in seen
                if (most := firepower(charts, firer, ground.range(firer.hex, hex)) // FIREPOWER_A_POINT)
            ]
            yield from _best(ground, battle, firer, volleys)
        for key in heavy:
            weapon = charts.heavy[key]
            if not (weapon.penetration if target.afv else weapon.fv):
                continue
            if weapon.indirect:
                if hits(to_hit(ground, battle, firer, key, target.hex)):
                    yield Shot(key, cards[0], target.id, target.hex)
            elif seen:
                near = (hex for hex in seen if ground.range(firer.hex, hex) <= weapon.reach)
                yield from _best(ground, battle, firer, [Shot(key, cards[0], target.id, hex) for hex in near])


def _best(ground: Ground, battle: Battle, firer: Group, choices: Sequence[Shot]) -> Sequence[Shot]:
    """A moving target is caught where it is most exposed."""
    if len(choices) < 2:
        return choices
    if battle.groups[choices[0].target].afv:
        return [max(choices, key=lambda shot: penetration(ground, battle, firer, shot).value)]
    return [max(choices, key=lambda shot: strengths(ground, battle, firer, shot)[-1].value)]


def to_hit(ground: Ground, battle: Battle, firer: Group, key: str, at: Label) -> Total | None:
    """The least chance roll that hits, or calls the fire in. None for a weapon that cannot miss."""
    weapon, modifiers = ground.charts.heavy.get(key), ground.charts.modifiers
    if weapon is None or weapon.hit is None:
        return None
    terms = [Term(weapon.name, weapon.hit, weapon.source)]
    if weapon.indirect:
        sights = (_blindness(ground, battle, each, at) for each in _observers(battle, firer, key))
        terms.append(min(sights, key=lambda term: term.value))
    if firer.ranged == at:
        terms.append(modifiers["ranged"])
    return total("Chance roll needed", *terms)


def hits(needed: Total | None) -> Fraction:
    return Fraction(1) if needed is None else chance_of(int(needed.value))


def within_call(ground: Ground, battle: Battle, firer: Group, key: str) -> list[Label]:
    """The hexes that an indirect weapon has any chance to hit."""
    spare, found = BEST_CHANCE - (ground.charts.heavy[key].hit or 0), set[Label]()
    by_roof = ground.charts.modifiers["roof"].value <= spare
    for each in _observers(battle, firer, key):
        # As `_blindness` has it, for the whole table at once. A roof may make a building easier, or harder.
        sure = ground.within_blindness(each.hex, view(ground, battle, each), spare)
        doubtful = [hex for hex in ground.buildings if (hex in sure) != by_roof]
        found |= sure.difference(doubtful)
        found.update(hex for hex in doubtful if _blindness(ground, battle, each, hex).value <= spare)
    if firer.ranged:
        found.discard(firer.ranged)
        found.update([firer.ranged] if hits(to_hit(ground, battle, firer, key, firer.ranged)) else [])
    return list(filter(found.__contains__, ground.board.hexes))


def _observers(battle: Battle, firer: Group, key: str) -> list[Group]:
    radios = (other for other in battle.of(firer.seat) if other.hex and not other.hidden and _has_radio(other))
    return [firer] if key.startswith("radio") else [firer, *radios]


def _has_radio(group: Group) -> bool:
    carries = group.radioman or any(gear.weapon.startswith("radio") for gear in group.gear)
    return carries and group.pinned < len(group.men)


def _blindness(ground: Ground, battle: Battle, observer: Group, at: Label) -> Term:
    """How much harder it is for what the observer cannot see (S19)."""
    seen, unseen = view(ground, battle, observer), ground.charts.modifiers["unseen"]
    if at in seen:
        return Term(unseen.label, 0)
    if at in ground.buildings and ground.over_bocage(observer.hex, at):
        friends = (friend for friend in battle.on_table(observer.side) if friend.hex in seen and not friend.hidden)
        if any(at in view(ground, battle, friend) for friend in friends):
            return ground.charts.modifiers["roof"]
    return Term(unseen.label, unseen.value * ground.unseen_features(observer.hex, seen, at), unseen.source)


def strengths(ground: Ground, battle: Battle, firer: Group, shot: Shot) -> list[Total]:
    """What is added to each man's die. Those in works come first; works that the firer has not seen are left out."""
    charts, target = ground.charts, battle.groups[shot.target]
    weapon = charts.heavy.get(shot.weapon)
    indirect = bool(weapon and weapon.indirect)
    if weapon:
        terms = [Term(weapon.name, weapon.fv, weapon.source)]
    else:
        power, value = firepower(charts, firer, ground.range(firer.hex, shot.at)), charts.cards[shot.card].value
        terms = [
            Term(shot.card, value),
            Term(f"Too little firepower ({power})", min(0, power // FIREPOWER_A_POINT - value)),
            Term("Platoon leader", leadership(ground, battle, firer)),
        ]
    if not indirect:
        terms += _murk(ground, battle, firer.hex, shot.at)
    if weapon and weapon.burns:
        return [total("Fire strength", *terms)] * len(target.men)
    terms.append(Term("Taking cover", -target.cover))
    plain = natural_cover(ground, firer.hex, shot.at, moving=bool(target.trail), indirect=indirect)
    exposed = [total("Fire strength", *terms, plain)] * len(target.men)
    works = battle.works.get(shot.at) if target.seat == GERMAN and not target.trail else None
    if works and works.known and (dug_in := _works_cover(ground, works, firer.hex, shot.at, indirect)):
        exposed[: works.size] = [total("Fire strength on the men in works", *terms, dug_in)] * len(
            exposed[: works.size]
        )
    return exposed


def natural_cover(ground: Ground, start: Label, at: Label, *, moving: bool, indirect: bool = False) -> Term:
    """The better of the hex's own cover and the bocage in the line of fire."""
    terrain, modifiers = ground.terrain[at], ground.charts.modifiers
    hedge = modifiers["bocage-moving" if moving else "bocage"]
    if (
        not indirect
        and hedge.value < terrain.cover
        and (ground.hedge_toward(at, start) or at not in ground.view(start))
    ):
        return hedge
    return modifiers["exposed"] if moving and not terrain.cover and not indirect else Term(terrain.name, terrain.cover)


def _works_cover(ground: Ground, works: Works, start: Label, at: Label, indirect: bool) -> Term | None:
    modifiers = ground.charts.modifiers
    if works.kind == "foxhole":
        in_front = ground.in_arc(at, works.facing, start) and ground.hedge_toward(at, start)
        return modifiers["foxhole" if indirect or in_front else "foxhole-rear"]
    if indirect or set(works.walls).isdisjoint(ground.sides_toward(at, start)):
        return None
    return modifiers["fortified-wood" if ground.buildings[at] == "wooden-building" else "fortified-stone"]


def _murk(ground: Ground, battle: Battle, start: Label, at: Label) -> list[Term]:
    terms = [ground.charts.modifiers["night"]] if clock.night_rules(battle.time) else []
    line = set(ground.line(start, at)) if battle.smoke else set()
    if clouds := [cloud.strength for cloud in battle.smoke if not line.isdisjoint(cloud.hexes)]:
        terms.append(Term("Smoke", -max(clouds)))
    return terms


def penetration(ground: Ground, battle: Battle, firer: Group, shot: Shot) -> Total:
    """An AFV is destroyed if this and the chance roll come to more than 0."""
    target, weapon = battle.groups[shot.target], ground.charts.heavy[shot.weapon]
    armour = ground.charts.armour[target.men[0].weapon]
    in_front = ground.in_arc(shot.at, target.facing, firer.hex)
    plate = Term("Front armour", -armour.front) if in_front else Term("Side armour", -armour.side)
    murk = _murk(ground, battle, firer.hex, shot.at)
    return total("Penetration", Term(weapon.name, weapon.penetration, weapon.source), plate, *murk)


def fate(charts: SkirmishCharts, man: Figure, strength: int, die: int) -> Fate:
    """What a D10 does to one man."""
    return _fate(charts.grades[man.grade], man.pinned, man.hero, strength, die)


def _fate(grade: Grade, pinned: bool, hero: bool, strength: int, die: int) -> Fate:
    score, nerve = strength + die, HEROS_NERVE * hero
    if score >= KILLED_ON:
        return "killed"
    if pinned:
        return "unhurt" if score < grade.pin + nerve else "killed" if die % 2 else "routed"
    return "pinned" if score >= grade.morale + nerve else "unhurt"


def tenths(charts: SkirmishCharts, man: Figure, strength: int) -> tuple[int, int]:
    """On how many faces of the die he is lost, and on how many newly pinned."""
    return _tenths(charts.grades[man.grade], man.pinned, man.hero, strength)


@cache
def _tenths(grade: Grade, pinned: bool, hero: bool, strength: int) -> tuple[int, int]:
    fates = [_fate(grade, pinned, hero, strength, die) for die in range(1, 11)]
    return fates.count("killed") + fates.count("routed"), fates.count("pinned")
