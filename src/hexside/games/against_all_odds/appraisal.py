"""What shots and places are worth to the rookie, in steps of infantry."""

from collections.abc import Iterator
from functools import cached_property
from math import inf, pow

from hexside.games.against_all_odds import attacks, gunfire, ordnance, routes
from hexside.games.against_all_odds.armour import protection
from hexside.games.against_all_odds.attacks import Attack
from hexside.games.against_all_odds.charts import DIE, Column
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.routes import Move
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, Pace, Position, Unit
from hexside.games.against_all_odds.temper import Musing
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import force, hex_of, lines, may_fire, men, profile, ready, shelter

KILLS = {"k-kill": 5.0, "f-kill": 3.0, "m-kill": 2.0, "": 0.0}
FAR = 40
LAST_TURNS = 4
SQUAD = 3
"""Its stacking points."""
CONSIDERED = 14
"""How many of a unit's moves, the nearest to its goal first, are weighed."""


def mean_steps(column: Column | None) -> float:
    return sum(column.rolls) / len(DIE) if column else 0


def harm(g: Position, attack: Attack, victims: Group, pace: Pace | None = None) -> float:
    unit, charts = attack.firers[0], g.setting.charts
    if not attack.weapon:
        party = gunfire.joined(g, gunfire.NOBODY, attack.firers, attack.target, pace)
        return mean_steps(gunfire.column(g, party)) * _prize(g, victims)
    tank = attack.tank
    aim = ordnance.aim(g, unit, attack.weapon, attack.target, at_tank=tank is not None, moving=pace is not None)
    hitting = aim.tenths / len(DIE) if aim else 0
    if tank is None:
        return hitting * mean_steps(charts.column(charts.weapons[attack.weapon].gunfire)) * _prize(g, victims)
    modifier = int(protection(g, tank, attack.weapon, hex_of(g, unit)).value)
    return hitting * sum(KILLS[charts.kill(die + modifier)] for die in DIE) / len(DIE)


def _prize(g: Position, victims: Group) -> float:
    """A crew counts for more than a rifleman, and broken men and leaders for less."""
    profiles = [(it.broken, profile(g, it)) for it in men(g, victims)]
    return max((0.5 if broken or it.leader else 1.5 if it.heavy else 1 for broken, it in profiles), default=0)


class Appraisal:
    def __init__(self, g: Musing, side: str) -> None:
        self.g, self.side, self.temper = g, side, g.temper
        self.attacking = side == g.setting.attacker
        self.turns_left = g.setting.battle.turns - g.state.turn + 1
        self.caution = min(1, self.turns_left / LAST_TURNS) if self.attacking else 1
        """What the risk to unbroken units counts for. An attack that is not pressed in time is lost anyway."""
        self.friends, self.enemies = force(g, side), force(g, ENEMY[side])
        self.front, self.ready = front(g, side), ready(g, side)
        self._danger: dict[tuple[bool, Place, Pace | None], float] = {}

    def price(self, attack: Attack) -> float:
        """Less for each further unit that it uses up, and for a bomb that is gone afterwards."""
        g = self.g
        victims = gunfire.exposed(g, ENEMY[self.side], attack.target)
        worth = harm(g, attack, victims, gunfire.pace_now(g))
        if g.setting.ground.hex[attack.target] in g.setting.objectives:
            worth *= self.temper.objective
        if attack.weapon == ordnance.GAMMON and not attack.tank and any(profile(g, it).tank for it in self.enemies):
            worth *= 0.3
        return worth / pow(len(attack.firers), 0.8)

    def presses(self, unit: Unit) -> bool:
        """Whether time is short, and it is one of those who must go in to take the objectives."""
        return self.caution < 1 and profile(self.g, unit).gait == "foot"

    def fire_for(self, unit: Unit) -> float:
        """What a shot counts for, beside a move."""
        return self.temper.fire * (self.caution if self.presses(unit) else 1)

    def best_shot(self, unit: Unit) -> tuple[float, Attack | None]:
        found = attacks.open_to(self.g, self.front, (unit,)) if unit in self.ready else ()
        return max(((self.price(it), it) for it in found), key=lambda pair: pair[0], default=(0, None))

    def danger(self, unit: Unit, place: Place, pace: Pace | None) -> float:
        """The best shot at a unit that moves into a place; or with no pace, the enemy's fire on one that stays."""
        g, table = self.g, lines(self.g)
        key = (profile(g, unit).tank, place, pace)
        if key not in self._danger:
            shots = [
                max(self._shots_at(enemy, unit, place, pace), default=0)
                for enemy in self.enemies
                if table[enemy.at][place] and (may_fire(g, enemy) if pace else self._armed(enemy))
            ]
            self._danger[key] = max(shots, default=0) if pace else sum(sorted(shots)[-3:])
        return self._danger[key]

    def _armed(self, unit: Unit) -> bool:
        return not (unit.broken or unit.disarmed or profile(self.g, unit).leader)

    def _shots_at(self, enemy: Unit, unit: Unit, place: Place, pace: Pace | None) -> Iterator[float]:
        """What one unit's shots at another could do, with no fire group."""
        g = self.g
        if g.setting.ground.range(enemy.at, place) <= profile(g, enemy).reach:
            for attack in attacks.attacks_on(g, (enemy,), place, lines(g)[enemy.at][place], (unit,), (), pace):
                yield harm(g, attack, (unit,), pace)

    @cached_property
    def goals(self) -> list[Place]:
        """The objectives that are the enemy's: where his men are in them, or else their ground."""
        g, found = self.g, []
        for hex in g.setting.objectives:
            if (hex in g.state.taken) != self.attacking:
                found += [it.at for it in men(g, self.enemies) if hex_of(g, it) == hex and not it.broken] or [hex]
        return found

    def distances(self, unit: Unit) -> list[dict[Place, float]]:
        """From each place that the unit is making for. A defender at his post makes for none."""
        g, it = self.g, profile(self.g, unit)
        goals = self.goals
        if self._observes(unit) or (it.leader and not self.attacking and self._has_men(unit)):
            return []
        if it.leader:
            goals = [friend.at for friend in self.friends if profile(g, friend).counter.kind == "squad"]
            goals = sorted(goals, key=lambda place: self._to_objective(place))[:2] if self.attacking else goals
        elif not self.attacking and not (goals and it.counter.kind == "squad" and not self._on_objective(unit)):
            goals = [] if it.formation.turn == 1 or self._on_objective(unit) else list(g.setting.objectives)
        router = g.setting.ground.router("foot", g.state.rubble)
        return [router.within(goal, inf).cost for goal in goals]

    def _has_men(self, leader: Unit) -> bool:
        return any(it.at == leader.at and not profile(self.g, it).leader for it in self.friends)

    def _observes(self, unit: Unit) -> bool:
        """A battery's first observer keeps his post."""
        return any(it.observers[0] == unit.id for it in self.g.setting.battle.batteries.values())

    def _on_objective(self, unit: Unit) -> bool:
        return hex_of(self.g, unit) in self.g.setting.objectives

    def _to_objective(self, place: Place) -> float:
        router = self.g.setting.ground.router("foot", self.g.state.rubble)
        return min((router.within(goal, inf).cost.get(place, FAR) for goal in self.goals), default=0)

    def best_move(self, unit: Unit, moves: list[Move]) -> tuple[float, Move | None]:
        """The best of them, and what it gains over staying."""
        maps = [] if unit.broken else self.distances(unit)

        def distance(place: Place) -> float:
            return min([costs.get(place, FAR) for costs in maps], default=0)

        if not (maps or unit.broken):
            return 0, None
        it, here = profile(self.g, unit), distance(unit.at)
        haste = self.temper.haste * (0.15 + 0.12 * pow(min(4, (here + 6) / self.turns_left / 2), 1.5))
        if it.heavy or it.tank:
            haste = self.temper.heavy_haste if it.heavy else self.temper.tank_haste
        elif self.garrisons(unit):
            return 0, None
        staying = self._standing(unit, unit.at, None) - haste * here

        def gain(move: Move) -> float:
            path = move.path
            risks = sorted(self.danger(unit, place, move.pace) for place in path[1:])
            risk = risks[-1] + 0.3 * sum(risks[-3:-1])
            if it.tank:
                risk += 0.6 * routes.tests_on(self.g, unit, path) + 9 * (move.end in self.g.setting.ground.swamp)
            else:
                risk += 0.3 * sum(place in self.g.state.residual for place in path[1:])
            risk *= self.caution * self.temper.running_risk * (3 if it.leader else 1)
            return self._standing(unit, move.end, move.pace) - haste * distance(move.end) - risk - staying

        def promise(move: Move) -> float:
            return distance(move.end) - shelter(self.g, move.end).cover - (move.pace != "run")

        nearest = sorted(moves, key=promise)[: CONSIDERED * (1 + (it.heavy or it.tank))]
        return max(((gain(move), move) for move in nearest), key=lambda pair: pair[0], default=(0, None))

    def garrisons(self, unit: Unit) -> bool:
        """Whether it alone holds an objective that the enemy is close to."""
        g, hex = self.g, hex_of(self.g, unit)
        if unit.broken or profile(g, unit).leader or hex not in g.setting.objectives:
            return False
        others = [it for it in self.friends if it.id != unit.id and hex_of(g, it) == hex and not profile(g, it).leader]
        alone = not [it for it in others if not (self.temper.keeps_post and (profile(g, it).heavy or it.broken))]
        nearest = min((g.board.distance(hex, hex_of(g, it)) for it in self.enemies), default=FAR)
        return alone and 0 < nearest <= (2 if hex in g.state.taken else FAR)

    def _jams(self, unit: Unit, place: Place) -> bool:
        """Whether it would leave no room on a road for a squad to get by."""
        setting = self.g.setting
        bulk = sum(setting.bulks[it.id] for it in self.friends if it.at == place and it.id != unit.id)
        return (
            place in setting.ground.roads and bulk + setting.bulks[unit.id] + SQUAD > setting.charts.numbers["stacking"]
        )

    def _field(self, unit: Unit) -> Iterator[float]:
        """What each of its shots could do, with no fire group."""
        g = self.g
        for place in attacks.in_sight(g, (unit,), self.front.marks):
            victims = self.front.theirs.stacks[place]
            for attack in attacks.attacks_on(g, (unit,), place, lines(g)[unit.at][place], victims, (), None):
                yield harm(g, attack, victims)

    def _standing(self, unit: Unit, place: Place, pace: Pace | None) -> float:
        """What it is worth to end the turn there."""
        g, it = self.g, profile(self.g, unit)
        worth = -(0.8 if unit.broken else self.caution * self.temper.standing_risk) * self.danger(unit, place, None)
        if unit.broken:
            return worth + 0.1 * bool(shelter(g, place).cover)
        worth -= 1.5 * self._jams(unit, place)
        if it.heavy or it.tank:
            there = Unit(unit.id, unit.side, place, facing=unit.facing)
            return worth + self.temper.field_of_fire * (0 if unit.disarmed else max(self._field(there), default=0))
        if not it.leader and place in self.goals:
            return worth + self.temper.goal
        near, enemy = g.setting.ground.creeps(g.state.rubble)[place], self.front.theirs.held
        poised = pace in (None, "assault") and any(goal in near and goal in enemy for goal in self.goals)
        company = sum(friend.at == place and friend.id != unit.id for friend in men(g, self.friends))
        return worth + (0.3 * bool(company) if it.leader else self.temper.poised * poised - 0.08 * company)
