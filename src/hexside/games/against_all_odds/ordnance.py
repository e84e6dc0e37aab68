"""Chapter 8: weapons that must first hit, and what a hit does to men, tanks and buildings."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, structs

from hexside.games.against_all_odds.casualties import eliminate, spread, wound
from hexside.games.against_all_odds.charts import DIE, Charts, Terrain
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.gunfire import blast, cover_term, exposed, smoke_on
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.sight import Line
from hexside.games.against_all_odds.state import Play, Position, Unit, rule
from hexside.games.against_all_odds.units import (
    crowded,
    hex_of,
    ids,
    kit,
    lines,
    men,
    shelter,
    spoken,
    surviving,
    terrain_of,
    unlocked,
)
from hexside.kit import Label, Next, Preview, Term, Tone, Total, chances, per_position, total

GAMMON = "gammon"
NO_EFFECT, MISS = "No effect", "Miss"


class Aim(Struct, frozen=True, gc=False):
    number: int
    range: int
    modifier: Total

    @property
    def tenths(self) -> int:
        """The chance of a hit."""
        return max(0, min(len(DIE), self.number - int(self.modifier.value)))

    @property
    def totals(self) -> tuple[Total, Total]:
        return total("Hit number", Term(f"Range {self.range}", self.number, "house")), self.modifier


def weapons(g: Position, unit: Unit) -> tuple[str, ...]:
    own = g.setting.kits[unit.id].ordnance
    return (*own, GAMMON) if unit.gammons else own


def mortar_line(g: Position, unit: Unit, target: Place) -> Line | None:
    """Its own, or that of a leader in its hex or the next. It cannot fire from under a roof, or from the swamp."""
    if terrain_of(g, unit.at).building or unit.at in g.setting.ground.swamp:
        return None
    table = lines(g)
    if line := table[unit.at][target]:
        return line
    for spotter in _spotters(g, unit):
        if line := table[spotter.at][target]:
            return line
    return None


@per_position
def _spotters(g: Position, mortar: Unit) -> Sequence[Unit]:
    leaders = surviving(g, g.setting.leaders[mortar.side])
    near = [it for it in leaders if not it.broken and g.setting.ground.range(mortar.at, it.at) <= 1]
    return unlocked(g, mortar.side, near)


def aim(g: Position, unit: Unit, weapon: str, target: Place, *, at_tank: bool, moving: bool) -> Aim | None:
    """None if there is no such shot."""
    charts = g.setting.charts
    it = charts.weapons[weapon]
    lobbed = it.kind == "mortar"
    if lobbed and (moving or at_tank):
        return None
    range_ = g.setting.ground.range(unit.at, target)
    if not (number := charts.hit[it.hit].at(range_)):
        return None
    line = mortar_line(g, unit, target) if lobbed else lines(g)[unit.at][target]
    if line is None or (line.walled and not lobbed):
        return None
    hex = g.setting.ground.hex
    return _itemised(
        charts,
        number,
        range_,
        shelter(g, target, None if lobbed else line.hexside, moving=moving or at_tank),
        hindrance=0 if lobbed else line.hindrances,
        smoke=smoke_on(g, line),
        moving=moving,
        moved=unit.moved is not None,
        traverse=unit.facing is not None and not g.board.in_arc(hex[unit.at], unit.facing, hex[target]),
        repeat=unit.aim == target and weapon != GAMMON,
    )


@lru_cache(maxsize=4096)
def _itemised(charts: Charts, number: int, range_: int, cover: Terrain, **applies: int) -> Aim | None:
    terms = (charts.aim[row].term(times) for row, times in applies.items())
    found = Aim(number, range_, total("Die modifier", cover_term(cover, 1), *terms))
    return found if found.tenths else None


def protection(g: Position, tank: Unit, weapon: str, origin: Label | None) -> Total:
    """What is added to the die for a hit on a tank. A shell from above meets its side armour."""
    front = origin is not None and g.board.in_arc(hex_of(g, tank), tank.facing or 0, origin)
    armour = Term("Front armour" if front else "Side armour", kit(g, tank).counter.armour[not front], "house")
    return total("Kill modifier", armour, Term("Penetration", -g.setting.charts.weapons[weapon].penetration, "house"))


def preview(g: Position, unit: Unit, weapon: str, target: Place, tank: Unit | None) -> Preview:
    charts = g.setting.charts
    it, shot = charts.weapons[weapon], aim(g, unit, weapon, target, at_tank=bool(tank), moving=bool(g.state.march))
    assert shot is not None
    hitting = Fraction(shot.tenths, len(DIE))
    totals: tuple[Total, ...] = shot.totals
    notes = [f"It hits on {shot.tenths} or less."]
    if tank:
        modifier = protection(g, tank, weapon, hex_of(g, unit))
        results = Counter(charts.kill(die + int(modifier.value)) for die in DIE)
        named = {charts.kills[id].name if id else NO_EFFECT: hitting * n / len(DIE) for id, n in results.items()}
        tones: dict[str, Tone] = {kill.name: "good" if id == "k-kill" else "mixed" for id, kill in charts.kills.items()}
        odds = chances(named | {MISS: 1 - hitting}, {**tones, NO_EFFECT: "plain", MISS: "bad"})
        totals += (modifier,)
    else:
        odds = spread(charts.column(it.gunfire), hitting)
        notes.append(f"A hit attacks with {it.gunfire} GF, and cover does not count twice.")
    title = f"{it.name} at {kit(g, tank).name if tank else spoken(g, target)}"
    there = g.setting.ground.hex[target]
    return Preview(title, (), None, totals, odds, tuple(notes), (hex_of(g, unit),), there, "8.1")


@rule("8.1")
def shoot(g: Play, id: str, weapon: str, target: Place, tank: str | None) -> Next:
    unit, it = g.state.units[id], g.setting.charts.weapons[weapon]
    shot = aim(g, unit, weapon, target, at_tank=tank is not None, moving=g.state.march is not None)
    assert shot is not None
    hit = g.die(10, f"{it.name} to hit") <= shot.tenths
    here, there = hex_of(g, unit), g.setting.ground.hex[target]
    what = g.setting.kits[tank].name if tank else spoken(g, target)
    deed = f"throws a {it.name}" if weapon == GAMMON else f"fires its {it.name}" if kit(g, unit).tank else "fires"
    text = f"{kit(g, unit).name} {deed} at {what}, and {'hits' if hit else 'misses'}."
    g.tell(text, "fire", side=unit.side, hexes=[here, there], totals=shot.totals)
    g.change(unit, shots=unit.shots + 1, aim=target, gammons=unit.gammons - (weapon == GAMMON))
    if kit(g, unit).counter.kind == "gun" and not g.board.in_arc(here, unit.facing or 0, there):
        g.change(unit, facing=next(iter(g.board.sides_toward(here, there)), unit.facing))
    if not hit:
        return []
    if tank:
        return [strike_tank(tank, weapon, here)]
    victims = ids(men(g, exposed(g, ENEMY[unit.side], target)))
    return [blast("The burst", victims, it.gunfire, False), *shake(g, weapon, target)]


@rule("8.3")
def strike_tank(g: Play, id: str, weapon: str, origin: Label | None) -> Next:
    tank = g.state.units[id]
    modifier = protection(g, tank, weapon, origin)
    kill = g.setting.charts.kill(g.die(10, f"The hit on {kit(g, tank).name}") + int(modifier.value))
    text = f"The hit on {kit(g, tank).name} {'tells' if kill else 'does no harm'}."
    g.tell(text, side=ENEMY[tank.side], hexes=[hex_of(g, tank)], totals=[modifier])
    cripple(g, tank, kill)
    return []


def cripple(g: Play, tank: Unit, kill: str) -> None:
    if not kill:
        return
    tank = g.change(tank, immobile=tank.immobile or kill == "m-kill", disarmed=tank.disarmed or kill == "f-kill")
    if kill == "k-kill" or (tank.immobile and tank.disarmed):
        eliminate(g, tank, "is destroyed" if kill == "k-kill" else "is abandoned")
        g.set(wrecks=tuple(sorted({*g.state.wrecks, tank.at})))
    else:
        text = f"{kit(g, tank).name} {'is immobilised' if kill == 'm-kill' else 'has its guns knocked out'}."
        g.tell(text, "loss", side=tank.side, hexes=[hex_of(g, tank)], pieces=[tank.id])


def shake(g: Position, weapon: str, place: Place) -> Next:
    """The roll for rubble, if a heavy shell has struck a building."""
    heavy = g.setting.charts.weapons[weapon].rubble and terrain_of(g, place).building
    return [collapse(g.setting.ground.hex[place], weapon)] if heavy else []


@rule("8.5")
def collapse(g: Play, hex: Label, weapon: str) -> Next:
    steeple = "steeple" in g.board.hex(hex).features
    if g.die(10, f"Rubble in {hex}") > g.setting.charts.weapons[weapon].rubble + steeple:
        g.tell(f"The building in {hex} stands.", hexes=[hex])
        return []
    g.tell(f"The {'steeple falls, and the ' * steeple}building in {hex} is rubble.", "loss", hexes=[hex])
    g.set(rubble=tuple(sorted((*g.state.rubble, hex))))
    fallen = g.setting.ground.fallen((hex,))
    for unit in [unit for unit in g.state.units.values() if unit.at in fallen]:
        if hex in crowded(g, (unit,)):
            eliminate(g, unit, "is buried")
        else:
            wound(g, g.change(unit, at=hex))
    if (march := g.state.march) and march.trail[-1] in fallen:
        g.set(march=structs.replace(march, trail=(hex,), ahead=(), left=0))
    return []
