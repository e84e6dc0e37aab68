"""The rookie: it puts a price in victory points on each answer to a question, and gives the best.

`stakes` prices hits, shots and close combats; `goals` shares the side's units among the objectives; `outlook` prices
the ground; `orders` runs an activation; and this module answers everything else.
"""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from hexside.games.d_day.attack import Attack
from hexside.games.d_day.close_combat import Fight, break_off, enter_close_combat, retreat_or_stay, support_defence
from hexside.games.d_day.fire import Withdrawal, declare_fire, meet_fire
from hexside.games.d_day.hits import hit_one_of
from hexside.games.d_day.landing import arrive, landing_hits, landing_modifier
from hexside.games.d_day.operations import operations
from hexside.games.d_day.opponent.orders import best_order, firing_party, next_to_act
from hexside.games.d_day.opponent.outlook import Outlook
from hexside.games.d_day.opponent.stakes import Duel, fire_value, loss, support_price
from hexside.games.d_day.sequence import recover
from hexside.games.d_day.setting import Setting
from hexside.games.d_day.stacks import units_in
from hexside.games.d_day.state import Position
from hexside.games.d_day.units import Unit
from hexside.kit import Decision, Label, Option, odds

Question = Decision[Position, Setting]
Pricing = Callable[[Any], float]
"""From an option's value to what it is worth."""

GIVING_GROUND = 0.06
"""A unit stands under any fire that would cost it less than this."""


def choose(decision: Question) -> Option[Any]:
    # Picking a unit and giving it an order are two questions about one position.
    g, outlook = decision.g, decision.memory.get("outlook")
    if outlook is None or (outlook.g.setting, outlook.temper, outlook.g.state) != (g.setting, g.temper, g.state):
        outlook = decision.memory["outlook"] = Outlook(g, decision.seat)
    price = PRICINGS[decision.step.rule](decision, outlook)
    return max(decision.options, key=lambda option: price(option.value))


def _operating(decision: Question, outlook: Outlook) -> Pricing:
    values = [option.value for option in decision.options if option.value is not None]
    if decision.given:
        wanted: object = best_order(outlook, decision.given[0], values)
    else:
        wanted = next_to_act(outlook, values)
    return lambda value: value is wanted


def _declaring(decision: Question, outlook: Outlook) -> Pricing:
    g = decision.g
    party = firing_party(outlook, decision.step.args[0])

    def price(choice: Unit | Attack) -> float:
        if isinstance(choice, Unit):
            return float("inf") if choice.id in party.firers else float("-inf")
        return fire_value(g, choice) - choice.support * support_price(g, decision.seat)

    return price


def _under_fire(decision: Question, outlook: Outlook) -> Pricing:
    g, attack = decision.g, decision.step.args[0]
    withdrawals = [option.value for option in decision.options if isinstance(option.value, Withdrawal)]
    pursuit = outlook.temper.pursuit * max(0, fire_value(g, attack))

    def price(choice: Attack | Withdrawal | None) -> float:
        if choice is None:
            return float("-inf")
        if isinstance(choice, Attack):
            return -fire_value(g, choice) - choice.defensive_support * support_price(g, decision.seat)
        gain = outlook.gain(choice.unit, choice.to) - GIVING_GROUND
        if len(units_in(g, attack.target)) == 1:
            return gain - pursuit
        # The attack is off only if the other unit goes too.
        gone = structs.replace(choice.unit, hex=choice.to)
        after = Outlook(g.supposing(units=g.state.units | {gone.id: gone}), decision.seat)
        following = (after.gain(way.unit, way.to) - pursuit for way in withdrawals if way.unit.id != gone.id)
        return gain + max([-fire_value(after.g, attack), *following])

    return price


def _going_in(decision: Question, outlook: Outlook) -> Pricing:
    return lambda fight: outlook.assault(fight) - fight.support * support_price(decision.g, decision.seat)


def _defending(decision: Question, outlook: Outlook) -> Pricing:
    price = support_price(decision.g, decision.seat)
    return lambda fight: -_duel(outlook, fight).value() - fight.defensive_support * price


def _leaving(extra_hit: bool) -> Callable[[Question, Outlook], Pricing]:
    """Whether to leave a close combat, where staying may cost a hit."""

    def pricing(decision: Question, outlook: Outlook) -> Pricing:
        fight, id = decision.step.args[:2]
        unit, duel = decision.g.state.units[id], _duel(outlook, fight)
        stay, leave = duel.staying(unit, extra_hit), duel.leaving(unit)
        best = max(outlook.gain(unit, option.value) for option in decision.options if option.value)
        return lambda hex: leave + outlook.gain(unit, hex) - best if hex else stay

    return pricing


def _duel(outlook: Outlook, fight: Fight) -> Duel:
    return Duel(outlook.g, fight, outlook.prize(fight.hex))


def _sharing_hits(decision: Question, outlook: Outlook) -> Pricing:
    return lambda unit: loss(decision.g, unit) * (-1 if unit.side == decision.seat else 1)


def _resting(decision: Question, outlook: Outlook) -> Pricing:
    return lambda unit: loss(decision.g, structs.replace(unit, hits=unit.hits - 1))


def _arriving(decision: Question, outlook: Outlook) -> Pricing:
    g = decision.g
    unit = g.state.units[decision.step.args[0]]

    def price(hex: Label) -> float:
        placed = structs.replace(unit, hex=hex, arrival=None)
        there = Outlook(g.supposing(units=g.state.units | {unit.id: placed}), decision.seat)
        value = there.standing(placed, hex)
        if unit.arrival and unit.arrival.by == "beach":
            modifier = int(landing_modifier(g, unit, hex).value)
            hits = odds(lambda die: landing_hits(g, die + modifier))
            value -= sum(float(chance) * loss(g, unit, count) for count, chance in hits.items())
        return value

    return price


PRICINGS: dict[str, Callable[[Question, Outlook], Pricing]] = {
    operations.name: _operating,
    declare_fire.name: _declaring,
    meet_fire.name: _under_fire,
    enter_close_combat.name: _going_in,
    support_defence.name: _defending,
    retreat_or_stay.name: _leaving(extra_hit=True),
    break_off.name: _leaving(extra_hit=False),
    hit_one_of.name: _sharing_hits,
    recover.name: _resting,
    arrive.name: _arriving,
}
