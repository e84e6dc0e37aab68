"""Chapter 8: guns, bazookas, mortars and bombs, which must first hit."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from hexside.games.against_all_odds.armour import protection, strike_tank
from hexside.games.against_all_odds.casualties import loss_odds
from hexside.games.against_all_odds.charts import DIE, Charts, Terrain
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.gunfire import blast, cover_term, exposed, smoke_on
from hexside.games.against_all_odds.rubble import shake
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.sight import Line
from hexside.games.against_all_odds.state import Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import (
    hex_of,
    ids,
    lines,
    men,
    profile,
    shelter,
    spoken,
    surviving,
    terrain_of,
)
from hexside.kit import Next, Preview, Term, Tone, Total, chances, per_position, total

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
    own = g.setting.profiles[unit.id].ordnance
    return (*own, GAMMON) if unit.gammons else own


@per_position
def mortar_eyes(g: Position, mortar: Unit) -> Sequence[Place]:
    """Its own place, and those of leaders in its hex or the next. It cannot fire from under a roof, or the swamp."""
    ground = g.setting.ground
    if terrain_of(g, mortar.at).building or mortar.at in ground.swamp:
        return ()
    leaders = surviving(g, g.setting.leaders[mortar.side])
    near = [it for it in leaders if not it.broken and it.at in ground.about[mortar.at]]
    return [mortar.at, *[it.at for it in front(g, mortar.side).unlocked(near)]]


def _mortar_line(g: Position, mortar: Unit, target: Place) -> Line | None:
    table = lines(g)
    return next(filter(None, (table[eye][target] for eye in mortar_eyes(g, mortar))), None)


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
    line = _mortar_line(g, unit, target) if lobbed else lines(g)[unit.at][target]
    if line is None or (line.walled and not lobbed):
        return None
    hex = g.setting.ground.hex
    cover = shelter(g, target, None if lobbed else line.hexside, moving=moving or at_tank)
    hindrance, smoke, moved = 0 if lobbed else line.hindrances, smoke_on(g, line), unit.moved is not None
    traverse = unit.facing is not None and not g.board.in_arc(hex[unit.at], unit.facing, hex[target])
    repeat = unit.last_target == target and weapon != GAMMON
    return _itemised(charts, number, range_, cover, hindrance, smoke, moving, moved, traverse, repeat)


@lru_cache(maxsize=4096)
def _itemised(
    charts: Charts,
    number: int,
    range_: int,
    cover: Terrain,
    hindrance: int,
    smoke: int,
    moving: bool,
    moved: bool,
    traverse: bool,
    repeat: bool,
) -> Aim | None:
    applies = {
        "hindrance": hindrance,
        "smoke": smoke,
        "moving": moving,
        "moved": moved,
        "traverse": traverse,
        "repeat": repeat,
    }
    terms = (charts.aim[row].term(times) for row, times in applies.items())
    found = Aim(number, range_, total("Die modifier", cover_term(cover, 1), *terms))
    return found if found.tenths else None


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
        odds = chances(named | {MISS: 1 - hitting}, {**tones, NO_EFFECT: "plain", MISS: "plain"})
        totals += (modifier,)
    else:
        odds = loss_odds(charts.column(it.gunfire), hitting)
        notes.append(f"A hit attacks with {it.gunfire} gunfire factors, and cover does not count twice.")
    title = f"{it.name} at {profile(g, tank).name if tank else spoken(g, target)}"
    there = g.setting.ground.hex[target]
    return Preview(title, (), None, totals, odds, tuple(notes), (hex_of(g, unit),), there, "8.1")


@rule("8.1")
def shoot(g: Play, unit: str, weapon: str, target: Place, tank: str | None) -> Next:
    firer, it = g.state.units[unit], g.setting.charts.weapons[weapon]
    shot = aim(g, firer, weapon, target, at_tank=tank is not None, moving=g.state.march is not None)
    assert shot is not None
    hit = g.die(10, f"{it.name} to hit") <= shot.tenths
    here, there = hex_of(g, firer), g.setting.ground.hex[target]
    what = g.setting.profiles[tank].name if tank else spoken(g, target)
    deed = f"throws a {it.name}" if weapon == GAMMON else f"fires its {it.name}" if profile(g, firer).tank else "fires"
    text = f"{profile(g, firer).name} {deed} at {what}, and {'hits' if hit else 'misses'}."
    g.tell(text, "fire", side=firer.side, hexes=[here, there], totals=shot.totals)
    g.change(firer, shots=firer.shots + 1, last_target=target, gammons=firer.gammons - (weapon == GAMMON))
    if profile(g, firer).counter.kind == "gun" and not g.board.in_arc(here, firer.facing or 0, there):
        g.change(firer, facing=next(iter(g.board.sides_toward(here, there)), firer.facing))
    if not hit:
        return []
    if tank:
        return [strike_tank(tank, weapon, here)]
    victims = ids(men(g, exposed(g, ENEMY[firer.side], target)))
    return [blast("shell", victims, it.gunfire), *shake(g, weapon, target)]
