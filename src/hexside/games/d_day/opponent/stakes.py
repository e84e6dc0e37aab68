"""What hits, shots and close combats are worth, in victory points."""

from functools import cache

from msgspec import structs

from hexside.games.d_day.attack import Attack, attack_factor
from hexside.games.d_day.close_combat import Fight, close_factor
from hexside.games.d_day.hits import Shot, shot_odds
from hexside.games.d_day.opponent.temper import Musing
from hexside.games.d_day.retreats import retreat_hexes
from hexside.games.d_day.setting import Situation
from hexside.games.d_day.stacks import units_in
from hexside.games.d_day.support import spendable
from hexside.games.d_day.units import HITS_TO_DESTROY, Unit
from hexside.kit import Label

WEAR = (0.0, 0.22, 0.52, 1.0)
"""The part of a unit's worth that is gone, by its hits."""


def turns_left(g: Situation) -> int:
    """After this one."""
    return len(g.setting.turns) - g.state.turn


def loss(g: Musing, unit: Unit, hits: int = 1) -> float:
    """What more hits would cost its side. Toward the end only destruction counts."""
    left = turns_left(g)
    worth = g.setting.charts["points-per-unit"] + g.temper.strength * unit.strength * left / len(g.setting.turns)
    if unit.side == g.seat:
        worth *= g.temper.thrift
    after = min(unit.hits + hits, HITS_TO_DESTROY)
    lasting = 1.0 if left else 0.6
    return worth * ((1 if after == HITS_TO_DESTROY else lasting * WEAR[after]) - lasting * WEAR[unit.hits])


def support_price(g: Musing, side: str) -> float:
    """Points do not keep, so they grow cheap as the cup empties."""
    return g.temper.support * min(1.0, (len(g.state.cup) + 0.5) / max(1, g.state.support[side]))


@cache
def shot_chances(factor: float) -> tuple[float, float]:
    """Of a clean hit, and of an exchange."""
    chances = shot_odds(int(factor))
    return float(chances[Shot.HIT]), float(chances[Shot.EXCHANGE])


def shot_value(g: Musing, factor: float, firers: list[Unit], target: Label) -> float:
    hit, exchange = shot_chances(factor)
    siege = g.temper.siege * g.setting.objectives.get(target, 0)
    dealt = max(loss(g, unit) for unit in units_in(g, target)) * (1 + siege)
    return (hit + exchange) * dealt - exchange * min(loss(g, unit) for unit in firers)


def fire_value(g: Musing, attack: Attack) -> float:
    """To the firing side."""
    return shot_value(g, attack_factor(g, attack).value, [g.state.units[id] for id in attack.firers], attack.target)


def supported_value(g: Musing, factor: float, firers: list[Unit], target: Label) -> float:
    """With as much support as pays for itself. A shot that cannot hit cleanly is only for finishing a unit off."""
    side = firers[0].side
    price = support_price(g, side)
    finishing = any(unit.damaged for unit in units_in(g, target))
    useful = (points for points in spendable(g, side) if finishing or shot_chances(factor + points)[0])
    return max((shot_value(g, factor + points, firers, target) - points * price for points in useful), default=0)


class Duel:
    """A close combat fought to its end, with each side staying or leaving as suits it. Values are the attacker's."""

    def __init__(self, g: Musing, fight: Fight, prize: float) -> None:
        self._g, self._fight, self._prize = g, fight, prize
        self._attacker, self._defender = g.state.units[fight.attacker], g.state.units[fight.defender]
        self._cornered = self._defender.destroyed or not retreat_hexes(g, self._defender, barred=fight.came_from)
        self._rounds: dict[tuple[int, int], float] = {}

    def value(self) -> float:
        return self._round(0, 0)

    def staying(self, unit: Unit, extra_hit: bool) -> float:
        """To the unit's own side."""
        if unit.id == self._attacker.id:
            return self._outcome(extra_hit, 0, True, self._present(self._defender))
        return -self._outcome(0, extra_hit, self._present(self._attacker), True)

    def leaving(self, unit: Unit) -> float:
        """To the unit's own side."""
        if unit.id == self._attacker.id:
            return self._outcome(0, 0, False, self._present(self._defender))
        return -self._outcome(0, 0, self._present(self._attacker), False)

    def _present(self, unit: Unit) -> bool:
        return unit.hex == self._fight.hex

    def _round(self, taken: int, dealt: int) -> float:
        """From the start of a round, when the attacker has `taken` and `dealt` so many hits."""
        if (taken, dealt) not in self._rounds:
            repulse, costly_repulse = self._chances(self._defender, dealt)
            win, costly_win = self._chances(self._attacker, taken)
            answered = 1 - repulse - costly_repulse
            results = {
                (True, False): repulse,
                (False, True): answered * win,
                (True, True): costly_repulse + answered * costly_win,
            }
            # A round of misses is fought again, so only the others count.
            decisive = sum(results.values())
            self._rounds[taken, dealt] = (
                sum(chance * self._after(taken, dealt, *hit) for hit, chance in results.items() if chance) / decisive
                if decisive
                else self._outcome(taken, dealt, False, True)
            )
        return self._rounds[taken, dealt]

    def _chances(self, unit: Unit, hits: int) -> tuple[float, float]:
        worn = self._g.supposing(units={unit.id: structs.replace(unit, hits=unit.hits + hits)})
        return shot_chances(close_factor(worn, self._fight, unit.id).value)

    def _after(self, taken: int, dealt: int, attacker_hit: bool, defender_hit: bool) -> float:
        attacker = _choices(self._attacker, taken + 1, False) if attacker_hit else [(taken, True)]
        defender = _choices(self._defender, dealt + 1, self._cornered) if defender_hit else [(dealt, True)]
        return min(
            max(self._outcome(taken, dealt, attacking, defending) for taken, attacking in attacker)
            for dealt, defending in defender
        )

    def _outcome(self, taken: int, dealt: int, attacking: bool, defending: bool) -> float:
        attacking &= self._attacker.hits + taken < HITS_TO_DESTROY
        defending &= self._defender.hits + dealt < HITS_TO_DESTROY
        if attacking and defending:
            return self._round(taken, dealt)
        ground = 0 if defending else self._prize if attacking else self._prize / 3
        dealt_value = loss(self._g, self._defender, dealt) if dealt else 0
        return ground + dealt_value - (loss(self._g, self._attacker, taken) if taken else 0)


def _choices(unit: Unit, hits: int, cornered: bool) -> list[tuple[int, bool]]:
    """For a unit just hit: the hits that it may end with, and whether it is then still in the hex."""
    leave, stay = (hits, False), (hits + 1, True)
    return [stay] if cornered else [leave, stay] if unit.hits + hits + 1 < HITS_TO_DESTROY else [leave]
