"""What the rookie thinks an order is worth, roughly in points of score. Doing nothing is worth 0."""

from functools import cache, cached_property
from math import inf

from hexside.games.last_hundred_yards import assault, fire, mortars, victory
from hexside.games.last_hundred_yards.awareness import saw_action
from hexside.games.last_hundred_yards.concealment import gives_away
from hexside.games.last_hundred_yards.fire_resolution import CASUALTY_ON
from hexside.games.last_hundred_yards.forces import STACK, force, free, impacts, stack, suppressed
from hexside.games.last_hundred_yards.orders import Order
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY
from hexside.games.last_hundred_yards.state import Group, Unit
from hexside.games.last_hundred_yards.temper import Musing
from hexside.games.last_hundred_yards.units import USUAL_COHESION, best, cohesion, counter, fights, is_leader
from hexside.kit import Label

DISRUPTION, STEP = 1.5, 3.5
MINUTES_A_TURN, HEXES_A_TURN = 3.5, 2.2


@cache
def harm(marker: float, cohesion: int = USUAL_COHESION, shaken: bool = False) -> float:
    """What a marker can be expected to cost its target."""
    above, fatal = (min(max(10 + marker - total, 0), 10) / 10 for total in (cohesion, CASUALTY_ON - 1))
    return above * STEP if shaken else above * DISRUPTION + fatal * STEP


class Appraisal:
    def __init__(self, g: Musing, side: str) -> None:
        self.g, self.side, self.enemy, self.temper = g, side, ENEMY[side], g.temper
        self.ground, self.attacking = g.setting.ground, side == g.setting.attacker
        self.enemies = force(g, self.enemy).units
        self.occupied = force(g, self.enemy).stacks
        self.own = force(g, side).stacks
        self.danger, self.to_goal, self._inertia = cache(self._danger), cache(self._to_goal), cache(self._worth_staying)
        self._unmasks = cache(lambda hex: gives_away(g, side, [hex]))

    def price(self, group: Group, order: Order) -> float:
        match order.kind:
            case "recover":
                return self.temper.recovery
            case "regroup":
                return 5
            case "mortar":
                return self._mortar(order.hex)
            case "fire":
                return self._fire(group, order.hex)
            case "assault":
                return self._assault(group, order.hex)
            case "reinforce":
                return self._reinforce(group, order.hex)
            case "move":
                return self._move(group, order.hex)
            case "withdraw":
                return self._withdraw(group, order.hex) if group[0].disrupted else -1

    # The mission

    @cached_property
    def goals(self) -> list[Label]:
        """The attacker goes for what he has not got; the defender for what he has lost, or else must hold."""
        g = self.g
        if self.attacking:
            return victory.outstanding(g) or list(g.setting.objectives)
        return list(g.state.taken or g.setting.objectives)

    def _to_goal(self, hex: Label) -> float:
        """There is no need to go closer to an enemy than an assault can reach."""
        ranges = self.ground.ranges[hex]
        return min(max(ranges[goal], assault.REACH) if goal in self.occupied else ranges[goal] for goal in self.goals)

    @cached_property
    def haste(self) -> float:
        """What a hex gained is worth: more as the clock runs down. A defender hurries only to ground he needs."""
        if not self.attacking:
            return self.temper.haste * (0.6 if self.g.state.taken or self.g.setting.mission.goal == "clear" else 0.25)
        nearest = min((self.to_goal(unit.hex) for unit in force(self.g, self.side).units), default=0)
        needed = MINUTES_A_TURN * (nearest / HEXES_A_TURN + len(self.goals))
        spare = self.g.setting.mission.limit - victory.score(self.g).value - needed
        return self.temper.haste * (1.3 if spare > 6 else 1.8 if spare > 0 else 2.4)

    # Ground

    @cached_property
    def _guns(self) -> list[tuple[Label, int, int, bool]]:
        """Of each enemy who can fire: his hex, his reach, his small arms, and whether he can fire this turn."""
        g, guns = self.g, []
        for foe in self.enemies:
            it, now = counter(g, foe), not foe.spent and foe.hex not in g.state.assaults
            if it.fire is not None and not foe.disrupted:
                guns.append((foe.hex, it.range, it.fire - (now and suppressed(g, foe)), now))
        return guns

    def _danger(self, hex: Label, moving: bool) -> float:
        """Of standing in a hex: from those who can fire now, and less from those who must wait a turn."""
        g, ranges, seen_from = self.g, self.ground.ranges[hex], self.ground.visible[hex]
        threats = []
        for origin, reach, value, now in self._guns:
            if origin in seen_from and 0 < (range_ := ranges[origin]) <= reach:
                value += g.setting.charts.band(range_).modifier + (now and moving and range_ <= fire.CLOSE)
                value += self.ground.line_of_fire(origin, hex).cover[hex in g.state.improved].fire
                threats.append(harm(value) * (0.7 if now else 0.4))
        if mortars.ready(g, self.enemy) and not seen_from.isdisjoint(self.occupied):
            threats.append(0.5 * harm(mortars.impact(g, self.enemy, hex, primary=True).value))
        # Each enemy has other targets, so the lesser threats count for less.
        return sum(t / n for n, t in enumerate(sorted(threats, reverse=True), 1))

    def _standing(self, group: Group, hex: Label) -> float:
        """The worth of being in a hex."""
        g, moving = self.g, hex != group[0].hex
        company = [unit for unit in self.own.get(hex, ()) if unit not in group]
        crowd = self.temper.caution + self.temper.crowding * (len(group) + len(company) - 1)
        worth = -crowd * self.danger(hex, moving) - (self.temper.shells if moving and hex in impacts(g) else 0)
        if not any(fights(g, unit) for unit in group):
            # A leader belongs with his men, and first with those who can still fight.
            his = [unit for unit in force(g, self.side).units if fights(g, unit) and unit.platoon == group[0].platoon]
            his = [unit for unit in his if not unit.disrupted] or his
            alone = not company and any(self.ground.ranges[hex][foe] <= assault.REACH for foe in self.occupied)
            apart = min((self.ground.ranges[hex][unit.hex] for unit in his), default=0)
            return 0.3 * worth - alone - self.temper.escort * apart
        holding = hex in g.setting.objectives and not any(fights(g, unit) for unit in company)
        if not self.attacking:
            works = max(terrain.assault - 0.3 * terrain.fire for terrain in fire.shelter(g, hex))
            return worth + self.temper.works * works + self.temper.holding * holding - self.haste * self.to_goal(hex)
        if holding and g.setting.mission.goal == "take":
            near = any(self.ground.ranges[hex][foe] <= 3 for foe in self.occupied)
            worth += 4 if hex not in g.state.taken else 3 * near
        supports = all(counter(g, unit).kind == "machine-gun" for unit in group)
        men = sum(1 if fights(g, unit) else 0.3 for unit in group)
        return worth - men * self.haste * (max(self.to_goal(hex), 4) / 2 if supports else self.to_goal(hex))

    def _toll(self, group: Group) -> float:
        """Leaving mortar fire costs an attack. It is no loss if everyone goes, since staying would cost one too."""
        here = group[0].hex
        shells = sum(self._hurt(group, value.value) for _, value in mortars.falling_on(self.g, here))
        return shells if len(group) < len(self.own[here]) else -0.3 * shells

    def _worth_staying(self, group: Group) -> float:
        """What a move has to beat. A decoy does its work by keeping still."""
        if any(unit.counter == DECOY for unit in group):
            return inf
        margin = self.temper.inertia * (0.05 if self.attacking else 0.5)
        return self._standing(group, group[0].hex) + self._toll(group) + margin

    def _move(self, group: Group, hex: Label) -> float:
        return self._standing(group, hex) - self._inertia(group) - 0.15 * (group[0].concealed and self._unmasks(hex))

    def _withdraw(self, group: Group, hex: Label) -> float:
        here = group[0].hex
        return self.refuge(group, hex) - self.refuge(group, here) - self._toll(group)

    def refuge(self, group: Group, hex: Label) -> float:
        """For men who are or may soon be disrupted: any hit costs them a step, and they will not advance soon."""
        exposed = any(self.ground.ranges[hex][foe] <= assault.REACH for foe in self.occupied)
        peril = self.temper.refuge * self.danger(hex, False) + 0.5 * exposed
        if self.attacking:
            return -peril - 0.4 * self.to_goal(hex)
        return self._standing(group, hex) - 0.6 * peril

    # Fire

    def _weight(self, hex: Label) -> float:
        """Enemies matter more the nearer they are to what is being fought for."""
        nearest = min(self.ground.ranges[hex][goal] for goal in self.g.setting.objectives)
        return 1.4 if hex in self.g.state.assaults else 1.2 if nearest <= assault.REACH else 1

    def _hurt(self, targets: Group, marker: float) -> float:
        target = best(self.g, targets)
        return harm(marker, cohesion(self.g, target), target.disrupted) * (1 + 0.3 * (len(targets) - 1))

    def _mortar(self, hex: Label) -> float:
        ranges = self.ground.ranges[hex]
        if any(ranges[unit.hex] <= 1 for unit in force(self.g, self.side).units):
            return -1
        value = mortars.impact(self.g, self.side, hex, primary=True).value
        least = self.temper.mortar_thrift * (0.1 if self.attacking else 0.8)
        return self._hurt(stack(self.g, self.enemy, hex), value) - least

    def _fire(self, group: Group, hex: Label) -> float:
        g, targets = self.g, stack(self.g, self.enemy, hex)
        worth = self._weight(hex) * sum(self._hurt(targets, value.value) for _, value in fire.shots(g, group, targets))
        if hex not in g.state.assaults and not suppressed(g, targets[0]):
            worth += self.temper.suppression * sum(not unit.spent and not unit.disrupted for unit in targets)
        worth *= self.temper.fire
        if self.attacking:
            # A defender who is disrupted neither fires nor holds against an assault.
            return 5 * worth
        # A defender keeps still for a better target, the more so while the attacker could not otherwise act.
        more_to_come = any(
            not foe.spent and foe.platoon not in g.state.active + g.state.activated for foe in self.enemies
        )
        patience = self.temper.patience * (0.45 if more_to_come else 0.1)
        return worth - patience - 0.2 * (group[0].concealed and self._unmasks(group[0].hex))

    # Assault

    def _chance(self, attackers: Group) -> float:
        totals = assault.forecast(self.g, attackers)
        return float(assault.chance_to_win(self.g, assault.modifier(*totals))) if totals else 1

    def _with_help(self, group: Group, hex: Label) -> float:
        """The chance to win once everyone else who is free to has joined in."""
        g = self.g
        attackers = assault.entered(g, group, assault.best_approach(g, group, hex))
        for unit in self._helpers(group):
            if len(attackers) < STACK and (ways := assault.approaches(g, (unit,), hex)):
                joined = [(*attackers, assault.entered(g, (unit,), path)[-1]) for path in ways]
                attackers = max(joined, key=self._chance)
        return self._chance(attackers)

    def _helpers(self, group: Group) -> list[Unit]:
        g, activating = self.g, self.side == self.g.state.initiative
        return [
            unit
            for unit in free(g, self.side)
            if unit not in group and fights(g, unit) and not unit.disrupted and not unit.regrouping
            if (activating and unit.platoon not in g.state.activated) or saw_action(g, unit)
        ]

    def _assault(self, group: Group, hex: Label) -> float:
        g = self.g
        if hex in impacts(g):
            return -1
        if there := stack(g, self.side, hex):
            joined = assault.entered(g, group, assault.best_approach(g, group, hex))
            return 20 * (self._chance(joined) - self._chance(there)) * (1 if self.attacking else 0.7) - 0.2
        return self._worth_of_winning(group, hex, self._with_help(group, hex))

    def _worth_of_winning(self, group: Group, hex: Label, chance: float) -> float:
        vital, winning, losing = hex in self.goals, self.temper.prize * chance, self.temper.repulse * (1 - chance)
        if self.attacking:
            # Fire alone takes no ground, so a good chance at the objective comes before any shot.
            prize = 6 + 6 * self.haste + 8 * (chance >= 0.6) if vital else 3.5
            return winning * prize - losing * 2.5
        last_on_post = group[0].hex in self.g.setting.objectives and not vital
        return winning * (5 if vital else 2.5) - losing * 4 - 1.5 * last_on_post

    def follow_up(self, group: Group, hex: Label) -> float:
        if hex not in self.occupied:
            return self._move(group, hex)
        return self._worth_of_winning(group, hex, self._chance(assault.entered(self.g, group, (group[0].hex, hex))))

    def _reinforce(self, group: Group, hex: Label) -> float:
        attackers = stack(self.g, self.enemy, hex)
        helps = any(fights(self.g, unit) or is_leader(self.g, unit) for unit in group)
        leaves_post = group[0].hex in self.g.setting.objectives
        return 1 if helps and attackers and not leaves_post and 0.3 < self._chance(attackers) < 0.9 else -1
