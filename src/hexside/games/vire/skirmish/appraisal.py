"""What the rookie thinks an order is worth, in enemy figures removed."""

from functools import cached_property

from hexside.games.vire.engagement import ALLIED, GERMAN, wins_by_exit
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.charts import SHORT, chance_of
from hexside.games.vire.skirmish.close_combat import duels
from hexside.games.vire.skirmish.fire import (
    FIREPOWER_A_POINT,
    Shot,
    firepower,
    heavy_weapons,
    hits,
    natural_cover,
    penetration,
    strengths,
    tenths,
    to_hit,
)
from hexside.games.vire.skirmish.ground import LAST_ROW, NORTHWARD, Ground
from hexside.games.vire.skirmish.movement import bog_tests, held_down
from hexside.games.vire.skirmish.orders import Order
from hexside.games.vire.skirmish.sighting import view
from hexside.games.vire.skirmish.temper import Temper
from hexside.kit import Label

AN_AFV = 8


class Appraisal:
    def __init__(self, ground: Ground, battle: Battle, temper: Temper) -> None:
        self.ground, self.battle, self.seat, self.temper = ground, battle, battle.turn, temper
        self.enemies = battle.known_enemies(self.seat)
        self._firepower = {enemy.id: firepower(ground.charts, enemy, SHORT) for enemy in self.enemies}
        self._standing: dict[tuple[str, Label], float] = {}

    def worth(self, group: Group, order: Order) -> float:
        match order.kind:
            case "fire":
                assert order.shot
                return self.temper.fire * self._shot(group, order.shot) - self.temper.ambush * group.hidden
            case "move":
                return self._move(group, order.path)
            case "assault":
                return self._assault(group, self.battle.groups[order.subject])
            case "rally":
                rallied = min(group.pinned, self.ground.charts.cards[order.card].value)
                return self.temper.rally * rallied + held_down(group) - 0.3
            case "hero":
                return 2 * group.pinned - self.temper.hero
            case "cover":
                return self.temper.cover if self._watching(group, group.hex) else 0
            case "exit":
                return 20 if self.can_break_through else 0
            case "return":
                return 20 if self._homeward(group) else 0
            case "enter":
                return 0 if self.battle.patrol else 3 - abs(self.ground.column[order.path[0]] - self.axis) / 10
            case "smoke":
                return 0

    @cached_property
    def can_break_through(self) -> bool:
        going = [it for it in self.battle.groups.values() if it.side == ALLIED and it.place in ("table", "exited")]
        return wins_by_exit(sum(len(it.men) for it in going if not it.afv), sum(it.afv for it in going))

    @cached_property
    def axis(self) -> float:
        """The column down which the Americans are coming."""
        groups = self.battle.on_table(ALLIED)
        men = sum(len(group.men) for group in groups)
        return sum(self.ground.column[group.hex] * len(group.men) for group in groups) / men if men else 10

    def _shot(self, firer: Group, shot: Shot) -> float:
        ground, battle, target = self.ground, self.battle, self.battle.groups[shot.target]
        hit = float(hits(to_hit(ground, battle, firer, shot.weapon, shot.at)))
        if target.afv:
            return hit * AN_AFV * float(chance_of(1 - int(penetration(ground, battle, firer, shot).value)))
        each = zip(target.men, strengths(ground, battle, firer, shot), strict=True)
        faces = [tenths(ground.charts, man, int(strength.value)) for man, strength in each]
        # A small garrison feels each loss more than a platoon does.
        harm = sum(lost + self.temper.pin * pinned for lost, pinned in faces)
        return hit * harm / 10 * (1 if self.seat == GERMAN else 2)

    def _assault(self, attacker: Group, defender: Group) -> float:
        fought = duels(self.ground, self.battle, attacker, defender)
        theirs, ours = (sum(float(chance_of(1 + sign * duel.edge)) for duel in fought) for sign in (-1, 1))
        theirs *= self.temper.assault
        return theirs - 2.5 * ours if self.seat == GERMAN else 2.5 * theirs - 1.2 * ours

    def _move(self, group: Group, path: tuple[Label, ...]) -> float:
        gain = self._stand(group, path[-1]) - self._stand(group, group.hex)
        if gain <= 0:
            return gain
        risk = 0.0
        for enemy, seen in self._views:
            if crossed := [hex for hex in path[1:] if hex in seen]:
                risk += max(self._reactive_fire(enemy, hex) for hex in crossed)
        caution = 0 if group.afv else 0.3 if self.seat == GERMAN else 0.012 * len(group.men)
        return gain * 0.8 ** len(bog_tests(self.ground, group, path)) - self.temper.caution * caution * risk

    def _reactive_fire(self, enemy: Group, hex: Label) -> float:
        """How much it would hurt to be caught moving there, with a middling card."""
        power = firepower(self.ground.charts, enemy, self.ground.range(enemy.hex, hex)) // FIREPOWER_A_POINT
        strength = min(power, 5) + natural_cover(self.ground, enemy.hex, hex, moving=True).value
        return max(0, strength + 1) ** 2 / 5 if power else 0

    @cached_property
    def _views(self) -> list[tuple[Group, frozenset[Label]]]:
        return [(enemy, view(self.ground, self.battle, enemy)) for enemy in self.enemies]

    def _watching(self, group: Group, hex: Label) -> list[Group]:
        if group.afv:
            return [enemy for enemy in self.enemies if hex in view(self.ground, self.battle, enemy, afv=True)]
        return [enemy for enemy, seen in self._views if hex in seen]

    def _menace(self, enemy: Group, group: Group) -> float:
        """From 0 to 1."""
        return 0 if group.afv else min(1, self._firepower[enemy.id] / 12)

    def _homeward(self, group: Group) -> bool:
        """A patrol goes home once it has a prisoner, has met the enemy, or has been out for two hours."""
        battle = self.battle
        return battle.patrol and bool(group.prisoners or battle.revealed or battle.passages >= 2)

    def _stand(self, group: Group, hex: Label) -> float:
        """How good a place this is for the group."""
        if (group.id, hex) not in self._standing:
            value = self._defend(group, hex) if self.seat == GERMAN else self._attack(group, hex)
            self._standing[group.id, hex] = value
        return self._standing[group.id, hex]

    def _firefight(self, group: Group, hex: Label) -> float:
        """Seeing an enemy from cover is good. Being seen by several, or in the open, or while pinned, is not."""
        watching, ground = self._watching(group, hex), self.ground
        works = self.battle.works.get(hex) if self.seat == GERMAN else None
        value = 0.0 if not watching or held_down(group) or group.kind in ("hq", "mortar") else self.temper.field_of_fire
        for enemy in watching:
            cover = -3.5 if works else natural_cover(ground, enemy.hex, hex, moving=False).value
            dread = self.temper.exposure * (0.3 if self.seat == GERMAN else 0.2)
            value -= self._menace(enemy, group) * (cover + 4) * dread
        return value

    def _attack(self, group: Group, hex: Label) -> float:
        ground = self.ground
        row, value = ground.row[hex], self._firefight(group, hex)
        if self._homeward(group):
            return -row - len(self._watching(group, hex))
        squads = [other for other in self.battle.of(self.seat) if other.hex and other.kind == "squad"]
        if group.kind in ("hq", "mortar") and squads:
            if group.kind == "hq" and heavy_weapons(ground.charts, group) and self._watching(group, hex):
                value += 0.8
            near = min(ground.range(hex, squad.hex) for squad in squads)
            return value - (0.35 if group.kind == "hq" else 0.08) * near
        quarry = [enemy for enemy in self.enemies if not enemy.afv or group.afv]
        if self.can_break_through:
            quarry = [enemy for enemy in quarry if self._in_the_way(group, enemy)]
        if quarry:
            enemy = min(quarry, key=lambda enemy: ground.range(group.hex, enemy.hex))
            outnumbered = len(group.men) - group.pinned >= 2.5 * (len(enemy.men) - enemy.pinned)
            shaken = group.kind == "squad" and (held_down(enemy) or outnumbered)
            wanted = 1 if shaken else 2 if group.kind == "squad" else 3
            return value - self.temper.closing * abs(ground.range(hex, enemy.hex) - wanted)
        shelter = 0.1 * max(len(ground.hedges[hex] & {2, 3, 4}), -ground.terrain[hex].cover)
        if not self.can_break_through:
            return value + shelter - 0.5 * ground.range(hex, self._beat)
        ahead = row - min((ground.row[squad.hex] for squad in squads), default=row)
        aside = abs(ground.column[hex] - self.axis)
        return value / 2 + shelter + self.temper.advance * row - 0.25 * max(0, ahead - 3) - 0.08 * aside

    def _in_the_way(self, group: Group, enemy: Group) -> bool:
        row = self.ground.row[group.hex]
        near = self.ground.range(group.hex, enemy.hex) <= self.temper.near
        return (
            near
            and row < LAST_ROW - 1
            and (self.ground.row[enemy.hex] >= row or enemy in self._watching(group, group.hex))
        )

    @cached_property
    def _beat(self) -> Label:
        """Too few to break through, the Americans comb the table, a new part of it every other hour."""
        return ("1008", "0408", "1008", "1708")[self.battle.passages // 2 % 4]

    def _defend(self, group: Group, hex: Label) -> float:
        """Stay between the Americans and the far edge, in works if they are on the way."""
        ground = self.ground
        value = self._firefight(group, hex)
        if group.kind == "mortar" or not self.enemies:
            return value + (hex in self.battle.works)
        bodies = [enemy for enemy in self.enemies if len(enemy.men) > 4 or enemy.afv] or self.enemies
        lead = max(bodies, key=lambda enemy: ground.row[enemy.hex] - ground.range(group.hex, enemy.hex) / 3)
        aside = max(0, abs(ground.column[hex] - ground.column[lead.hex]) - 2)
        passed = max(0, min(LAST_ROW - 1, ground.row[lead.hex] + 1) - ground.row[hex])
        cover = max(len(ground.hedges[hex] & NORTHWARD), -ground.terrain[hex].cover)
        shelter = self.temper.works if hex in self.battle.works else 0.2 * cover
        blocking = self.temper.blocking
        return value + shelter - blocking * 0.6 * aside - blocking * 0.4 * passed - 0.1 * ground.range(hex, lead.hex)
