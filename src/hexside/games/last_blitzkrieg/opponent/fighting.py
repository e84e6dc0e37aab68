"""Objectives, and which fights to pick."""

from collections.abc import Iterable

from msgspec import structs

from hexside.games.last_blitzkrieg.forces import enemy_of
from hexside.games.last_blitzkrieg.opponent.plan import BYSTANDER, OBSTACLE, Outlook, members
from hexside.games.last_blitzkrieg.opponent.stakes import (
    Defenders,
    attack_value,
    defenders,
    engagement_value,
    punch,
    shelling_value,
)
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Unit, active, deeds
from hexside.games.last_blitzkrieg.series.attack import SUPPRESSION
from hexside.games.last_blitzkrieg.series.barrage import AttackByFire, Barrage, points_in_hand
from hexside.games.last_blitzkrieg.series.combat import Attack, at_best, can_enter
from hexside.games.last_blitzkrieg.series.engagement import Engagement, must_engage, why_no_engagement
from hexside.games.last_blitzkrieg.series.movement import allowance, closed_to
from hexside.games.last_blitzkrieg.series.objectives import ZONE, Recon, in_zone
from hexside.games.last_blitzkrieg.series.orders import Fight
from hexside.games.last_blitzkrieg.series.support import has_any_av
from hexside.kit import Label

ROAD_PACE = 1.7
"""Hexes for a movement point, mostly by road."""
ASSIST = 0.7
"""What an attack gains by having one."""
SHELL = 0.45
"""What a point of artillery would do in a barrage elsewhere."""


def least_gain(outlook: Outlook) -> float:
    """For a fight to be worth its fatigue. A formation that must leave in strength also spares its units."""
    return outlook.temper.reluctance * (0.8 if outlook.goal.task == "exit" else 0.5 if outlook.defending else 0.1)


def best_objective(g: Musing, outlook: Outlook) -> Label | None:
    now, distance = active(g), g.setting.land.distance
    wanted, towns = _targets(g, outlook), _towns_in_reach(g, outlook)

    def zone(marker: Label, among: Iterable[Label]) -> float:
        return sum(wanted[hex] for hex in among if distance(marker, hex) <= ZONE)

    uncovered = [hex for hex in wanted if not in_zone(g, hex)]
    merits = {hex: zone(hex, uncovered) + towns.get(hex, 0) + wanted.get(hex, 0) / 10 for hex in wanted | towns}
    for marker in now.objectives:
        merits[marker] = 0.3 * zone(marker, wanted)
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] >= (0.01 if now.objectives else 0.4) else None


def _reach(g: Musing, unit: Unit, to_fight: bool) -> float:
    faces = [face for face in (unit.counter.deployed, unit.counter.face(True)) if not (to_fight and face.unprepared)]
    return ROAD_PACE * max((allowance(g, unit.side, face.moves, face.allowance) for face in faces), default=0)


def _targets(g: Musing, outlook: Outlook) -> dict[Label, float]:
    """The enemy stacks that the formation could get at, and how much it wants to."""
    distance, wanted = g.setting.land.distance, {}
    units = [(at, 1 + _reach(g, unit, True)) for unit in members(g) if (at := unit.hex or unit.entry)]
    sight = min(g.state.sight, 2) if points_in_hand(g) else 1
    for hex in outlook.enemy.stacks:
        in_contact = any(distance(at, hex) <= sight for at, _ in units)
        if hex in outlook.obstacles and any(distance(at, hex) <= reach for at, reach in units):
            wanted[hex] = outlook.prize(hex) * max(outlook.chance_of_reaching(hex), 0.6 * in_contact)
        elif in_contact:
            wanted[hex] = min(outlook.prize(hex), OBSTACLE)
    return wanted


def _towns_in_reach(g: Musing, outlook: Outlook) -> dict[Label, float]:
    """Enemy victory hexes, which can be entered only with an objective on them."""
    distance, side, towns = g.setting.land.distance, active(g).side, {}
    for hex in (hex for hex, holder in g.state.holders.items() if holder != side):
        held = hex in outlook.enemy.stacks
        gaps = [
            gap
            for unit in members(g)
            if (at := unit.hex or unit.entry) and (gap := distance(at, hex)) <= held + _reach(g, unit, held)
        ]
        if gaps and hex in outlook.obstacles:
            towns[hex] = (outlook.prize(hex) + 2 * (not held)) * outlook.chance_of_reaching(hex)
        if gaps and min(gaps) <= (2 if held else 5):
            wanted = hex == outlook.goal.hex or not held
            towns[hex] = max(towns.get(hex, 0), outlook.prize(hex) * (0.8 if wanted else 0.2))
    return towns


def fight_value(g: Musing, outlook: Outlook, unit: Unit, fight: Fight) -> float:
    """Of a fight that the rules offer now."""
    match fight:
        case Attack(target=hex):
            best, them = at_best(g, fight), defenders(g, unit, hex)
            value = attack_value(g, unit, punch(g, unit, best), them, outlook.prize(hex))
            return value - SHELL / 2 * best.suppressed
        case Engagement(target=hex):
            return engagement_value(g, unit, hex, outlook.prize(hex))
        case AttackByFire(target=hex):
            return shelling_value(g, hex, 1, outlook.prize(hex), by_fire=True)
        case Recon(target=hex):
            needed = not in_zone(g, hex) or hex in g.state.holders
            return needed * (outlook.prize(hex) - BYSTANDER) * unit.face.rating / 6
    return outlook.prize(fight.march.hexes[0]) - BYSTANDER


def barrage_value(g: Musing, outlook: Outlook, barrage: Barrage) -> float:
    """For each point, but two are better spent than one left over."""
    value = shelling_value(g, barrage.target, barrage.points, outlook.prize(barrage.target))
    return value / barrage.points + 0.01 * barrage.points


def preparation_value(g: Musing, outlook: Outlook, attack: Attack, points: int) -> float:
    """Of an attack with so many points of destruction, or with suppression."""
    unit, prize = g.state.units[attack.unit], outlook.prize(attack.target)
    force = punch(g, unit, structs.replace(attack, suppressed=points == SUPPRESSION))
    value = attack_value(g, unit, force, defenders(g, unit, attack.target), prize)
    shelling = shelling_value(g, attack.target, points, prize) if points > 0 else 0
    scarce = SHELL * (2 if points_in_hand(g) - abs(points) < 2 else 1)
    return value + shelling - scarce * abs(points) * (1 if points > 0 else 0.3)


class Prospects:
    """What one unit could do from a hex that it has yet to move to."""

    def __init__(self, g: Musing, outlook: Outlook) -> None:
        self._g, self._outlook = g, outlook
        self._punch: dict[tuple[str, bool, Label, bool], float] = {}
        self._defenders: dict[tuple[Label | None, Label], Defenders] = {}
        self._claimed: dict[Label, tuple[float, list[Unit]]] = {}

    def at(self, unit: Unit) -> float:
        """The unit is given as it would stand. A Stopping Engagement counts even if it is a bad one."""
        g, outlook = self._g, self._outlook
        assert unit.hex
        beside = [hex for hex in g.setting.land.near[unit.hex] if hex in outlook.enemy.stacks]
        moved = unit.hex != g.state.units[unit.id].hex
        forced = [hex for hex in must_engage(g, unit) if moved and not why_no_engagement(g, unit, hex)]
        worst = min((engagement_value(g, unit, hex, outlook.prize(hex)) for hex in forced), default=0)
        best = max((self._fire(unit, hex) + self._assault(unit, hex) for hex in beside), default=0)
        return min(worst, 0) + (best if best > least_gain(outlook) else 0)

    def _fire(self, unit: Unit, hex: Label) -> float:
        g, prize, shots = self._g, self._outlook.prize(hex), 0.8 * deeds(self._g, unit.id).fire_events
        if not unit.face.armour:
            return 0
        if has_any_av(g, hex, enemy_of(unit.side)):
            return 0 if why_no_engagement(g, unit, hex) else shots * max(0, engagement_value(g, unit, hex, prize))
        return shots * shelling_value(g, hex, 1, prize, by_fire=True) * in_zone(g, hex)

    def _assault(self, unit: Unit, hex: Label) -> float:
        """What it would add to the attack that the units already there could make."""
        g = self._g
        if unit.face.unprepared or hex in active(g).attacked or not in_zone(g, hex) or hex in closed_to(g, unit):
            return 0
        claimed, party = self._party(unit, hex)
        helps = any(one.hex and unit.hex and g.setting.land.distance(one.hex, unit.hex) <= 1 for one in party)
        leading = self._leading(unit, hex, assisted=helps or not party)
        lacks_help = len(party) == 1 and helps and claimed > 0
        return max(leading - max(claimed, 0), ASSIST * lacks_help, 0)

    def _party(self, unit: Unit, hex: Label) -> tuple[float, list[Unit]]:
        if hex not in self._claimed:
            g, around = self._g, self._g.setting.land.near[hex]
            ready = (one for one in members(g) if one.hex in around and one.id != unit.id)
            party = [one for one in ready if not one.face.unprepared and not deeds(g, one.id).finished]
            best = max((self._leading(one, hex, assisted=True) for one in party), default=0)
            self._claimed[hex] = best, party
        return self._claimed[hex]

    def _leading(self, unit: Unit, hex: Label, assisted: bool) -> float:
        g = self._g
        if not unit.face.assault or not can_enter(g, unit, hex) or self._outlook.enemy.screened(hex):
            return 0
        if (key := (unit.id, unit.move_side, hex, assisted)) not in self._punch:
            attack = Attack(unit.id, hex, assist=unit.id if assisted else None, suppressed=points_in_hand(g) > 0)
            self._punch[key] = punch(g, unit, attack)
        if (unit.hex, hex) not in self._defenders:
            self._defenders[unit.hex, hex] = defenders(g, unit, hex)
        return attack_value(g, unit, self._punch[key], self._defenders[unit.hex, hex], self._outlook.prize(hex))
