"""Where each unit goes, and on which face."""

from collections.abc import Iterator
from heapq import nsmallest

from msgspec import structs

from hexside.games.last_blitzkrieg.forces import STACKING, army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.opponent.fighting import Prospects
from hexside.games.last_blitzkrieg.opponent.headquarters import hq_site
from hexside.games.last_blitzkrieg.opponent.plan import Intent, Outlook, members
from hexside.games.last_blitzkrieg.opponent.roads import FAR
from hexside.games.last_blitzkrieg.opponent.stakes import placed
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Unit, active, active_command
from hexside.games.last_blitzkrieg.series.command import has_safe_path
from hexside.games.last_blitzkrieg.series.march import why_no_flip
from hexside.games.last_blitzkrieg.series.movement import destinations, routes
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.special.exits import count_out, terms_for, way_out
from hexside.kit import Label

RING = 3.0
"""The movement points from its town within which a garrison's unit is content."""
UNPREPARED = {1: 5.0, 2: 3.0, 3: 1.6, 4: 1.2, 5: 0.6, 6: 0.3}
MOUNTED = {1: 0.9, 2: 0.7, 3: 0.5, 4: 0.3, 5: 0.2}
"""The risks of a move side that cannot fight, and of one that can, by the distance to the enemy."""
OUT_OF_COMMAND, NO_SAFE_PATH, OVERSTACKED = 4.0, 3.0, 8.0
SHORTLIST = 14


def faces(g: Musing, unit: Unit) -> Iterator[Unit]:
    yield unit
    if not why_no_flip(g, unit):
        yield structs.replace(unit, move_side=not unit.move_side)


def intent(g: Musing, outlook: Outlook, unit: Unit) -> Intent:
    if outlook.hq_site is None:
        outlook.hq_site = hq_site(g, outlook, foreseen=True)
    ground, prospects = Ground(g, outlook, unit, outlook.hq_site), Prospects(g, outlook)
    priced = []
    for shown in faces(g, unit):
        for hex in ground.shortlist(destinations(g, shown, routes(g, shown))):
            there = placed(unit, hex, shown.move_side)
            fight = prospects.at(there) if outlook.enemy_within(hex) == 1 else 0
            priced.append((ground.value(there) + fight, there, fight > 0))
    later = g.supposing(commands=g.state.commands | {ground.command.id: ground.command})
    best, most = Intent(unit.hex, unit.move_side), float("-inf")
    for value, there, to_fight in sorted(priced, key=lambda each: -each[0]):
        if value <= most:
            break
        if (value := value - NO_SAFE_PATH * (not has_safe_path(later, there))) > most:
            best, most = Intent(there.hex, there.move_side, to_fight), value
    return best


class Ground:
    """What hexes are worth to one unit, apart from any fight that it could start there."""

    def __init__(self, g: Musing, outlook: Outlook, unit: Unit, hq: Label) -> None:
        self._g, self._outlook, self._unit, self._hq, self._land = g, outlook, unit, hq, g.setting.land
        self.command = structs.replace(active_command(g), hq=hq)
        self._slope, self._radius = outlook.slope_for(unit), self.command.formation.hq.radius
        self._friends, self._rear = army(g, unit.side), rear_echelon(g, enemy_of(unit.side))

    def shortlist(self, hexes: list[Label]) -> list[Label]:
        outlook, distance, holders = self._outlook, self._land.distance, self._g.state.holders
        in_command = self._land.disc(self._hq, self._radius)
        near = [hex for hex in hexes if hex in in_command]
        near = near or nsmallest(SHORTLIST, hexes, key=lambda hex: distance(hex, self._hq))
        roomy = [hex for hex in near if len(self._friends.at(hex)) < STACKING]
        forward = nsmallest(SHORTLIST, roomy, key=self._slope.__getitem__)
        sheltered = nsmallest(4, (hex for hex in roomy if outlook.enemy_within(hex) > 2), key=self._slope.__getitem__)
        contact = nsmallest(SHORTLIST, (hex for hex in roomy if hex in outlook.enemy.zoc), key=self._slope.__getitem__)
        special = (hex for hex in roomy if hex in holders or hex in outlook.posts or hex in self._rear)
        here = [self._unit.hex] if self._unit.hex else []
        cut_off = not has_safe_path(self._g, self._unit)
        homeward = nsmallest(4, roomy, key=lambda hex: distance(hex, self._hq)) if cut_off else []
        return list(dict.fromkeys([*here, *forward, *sheltered, *contact, *special, *homeward]))

    def value(self, there: Unit) -> float:
        hex, outlook, unit = there.hex, self._outlook, self._unit
        assert hex
        company = sum(one.id != unit.id for one in self._friends.at(hex))
        beyond = self._land.distance(hex, self._hq) - self._radius
        progress = outlook.temper.progress
        value = self._holding(hex, company) if outlook.defending else -progress * max(self._slope[hex], 1.5)
        value += self._town(there, hex, company) - self._risk(there, hex) + 1.5 * (hex in self._rear)
        value -= OVERSTACKED if company >= STACKING else 0.25 * company
        value -= OUT_OF_COMMAND + 0.6 * beyond if beyond > 0 else 0
        value -= (0.5 if outlook.defending else 1.0) * (hex in outlook.neighbours_ground)
        return value + 0.3 * (hex == unit.hex) + 0.05 * (there.move_side == unit.move_side)

    def _holding(self, hex: Label, company: int) -> float:
        outlook = self._outlook
        round_about = (one for near in self._land.near[hex] for one in self._friends.at(near))
        crowd = company + sum(one.id != self._unit.id for one in round_about) / 2
        post = outlook.temper.posts * outlook.posts.get(hex, 0) / (1 + crowd)
        return post - 0.2 * max(self._slope[hex] - RING, 0) + 0.3 * (hex == self._unit.hex)

    def _town(self, there: Unit, hex: Label, company: int) -> float:
        """For taking a victory hex, or for being its garrison."""
        outlook, holder = self._outlook, self._g.state.holders.get(hex)
        if holder is None:
            return 0
        if holder != there.side:
            return outlook.prize(hex) / 2 if company else outlook.prize(hex) + 2 * (outlook.goal.task != "exit")
        stout = 0.3 * there.face.rating + 0.15 * there.steps + there.face.assault
        if hex == outlook.goal.hex:
            return outlook.temper.garrison * ((1.5 if company else 4) + stout)
        if outlook.goal.task == "exit" or outlook.enemy_within(hex) >= FAR:
            return 0
        return outlook.temper.garrison * (outlook.prize(hex) / (3 if company else 1.2) + stout)

    def _risk(self, there: Unit, hex: Label) -> float:
        outlook, face = self._outlook, there.face
        gap = outlook.enemy_within(hex)
        if not there.move_side:
            exposure = 0.0
        elif face.unprepared:
            exposure = UNPREPARED.get(gap, 0) + 0.5 * outlook.defending
        else:
            exposure = MOUNTED.get(gap, 0) * (1 + outlook.defending) + 0.5 * outlook.defending
        cover = self._land.cover(hex, there.side).value * (face.assault or face.armour is None or 0.4)
        frail = 0.5 * MOUNTED.get(gap, 0) * (there.steps == 1) * (3 if gap == 1 else 1)
        return outlook.temper.caution * (exposure + frail - cover * (0.5 if outlook.defending else 0.3 * (gap <= 3)))


def leavers(g: Musing, outlook: Outlook) -> dict[str, Intent]:
    """The units that leave the map now. None does, unless enough can for the formation to count."""
    command = active_command(g)
    exits = terms_for(g, command.id)
    if outlook.goal.task != "exit" or not exits or command.id in g.state.exited or not msr(g, command):
        return {}
    able = {}
    own = [unit for unit in members(g) if unit.id in command.formation.units]
    for unit in (unit for unit in own if unit.hex and outlook.land.distance(unit.hex, outlook.goal.hex) < 30):
        if shown := next((one for one in faces(g, unit) if way_out(g, one, routes(g, one))), None):
            able[unit.id] = Intent(None, shown.move_side, leaves=True)
    return able if active(g).left_map or count_out(g) + len(able) >= exits.units[command.id] else {}
