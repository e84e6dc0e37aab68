"""Running an activation: who acts next, and what it is told.

First the units that have a fight to join close up and fire. Then the attacks go in. Then the rest move, through any
gap that has opened; and last come the barrages, the HQ and the trains.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from hexside.games.last_blitzkrieg.opponent.fighting import barrage_value, fight_value, least_gain
from hexside.games.last_blitzkrieg.opponent.headquarters import better_trains_site, hq_site
from hexside.games.last_blitzkrieg.opponent.marching import intent, leavers
from hexside.games.last_blitzkrieg.opponent.plan import Intent, Outlook, Plan, members
from hexside.games.last_blitzkrieg.opponent.staff import belongs_in_support
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Unit, active, active_command, deeds
from hexside.games.last_blitzkrieg.series.activities import Pick
from hexside.games.last_blitzkrieg.series.barrage import Barrage
from hexside.games.last_blitzkrieg.series.combat import Attack
from hexside.games.last_blitzkrieg.series.deeds import forfeited
from hexside.games.last_blitzkrieg.series.movement import Move, why_no_move
from hexside.games.last_blitzkrieg.series.orders import EnterAsSupport, Fight, Flip, fights
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.special.exits import Exit

LEAST_BARRAGE = 0.1
WORTH_AN_AIR_POINT = 0.6
"""Artillery comes back with each activation, but an Air Point could serve another formation."""


def next_activity(g: Musing, plan: Plan, offered: Sequence[Any]) -> Pick | Barrage | None:
    outlook = plan.outlook(g)
    picks = {one.piece: one for one in offered if isinstance(one, Pick)}
    if unit := _next_unit(g, plan, outlook, [unit for unit in members(g) if unit.id in picks]):
        return picks[unit.id]
    if barrage := _best_barrage(g, outlook, [one for one in offered if isinstance(one, Barrage)]):
        return barrage
    command = active_command(g)
    hq, trains = command.formation.hq.name, command.formation.trains
    if hq in picks and hq not in plan.settled:
        plan.settled[hq] = 0
        if hq_site(g, outlook, foreseen=False) != command.hq:
            return picks[hq]
    return picks[trains] if trains in picks and better_trains_site(g, outlook) else None


def _next_unit(g: Musing, plan: Plan, outlook: Outlook, units: list[Unit]) -> Unit | None:
    if leaving := _next_to_leave(g, plan, outlook, units):
        return leaving
    acting = next((unit for unit in units if unit.id == active(g).acting), None)
    if acting and (_best_fight(g, outlook, acting, attacks=False) or _will_move(g, plan, outlook, acting)):
        return acting
    slope = outlook.slope("leg")
    waiting = [unit for unit in units if not deeds(g, unit.id).started and unit.id not in plan.settled]
    waiting.sort(key=lambda unit: slope[unit.hex or unit.entry or ""] - 3 * bool(unit.face.armour))
    for unit in waiting if share(g) and active(g).markers else ():
        if unit.id not in plan.reserves:
            wish = intent(g, outlook, unit)
            if not wish.to_fight or (wish.hex == unit.hex and wish.move_side != unit.move_side):
                plan.reserves.add(unit.id)
            elif _adopt(g, plan, unit, wish) or _best_fight(g, outlook, unit, attacks=False):
                return unit
    ready = [(fight[0], unit) for unit in units if (fight := _best_fight(g, outlook, unit, attacks=True))]
    if ready:
        leader = max(ready, key=lambda each: each[0])[1]
        plan.intents[leader.id] = Intent(leader.hex, leader.move_side)
        return leader
    return next((unit for unit in waiting if _will_move(g, plan, outlook, unit)), None)


def _next_to_leave(g: Musing, plan: Plan, outlook: Outlook, units: list[Unit]) -> Unit | None:
    if outlook.goal.task != "exit" or (active(g).acting and not active(g).left_map):
        return None
    going = leavers(g, outlook)
    plan.intents |= going
    return next((unit for unit in units if unit.id in going), None)


def _will_move(g: Musing, plan: Plan, outlook: Outlook, unit: Unit) -> bool:
    """A unit that has halted thinks again only after it has fired, or if something stopped it short."""
    done = deeds(g, unit.id)
    cut_short = unit.id in plan.intents and plan.intents[unit.id].hex != unit.hex
    if plan.settled.get(unit.id) == done.fire_events and not cut_short:
        return False
    if done.started and (forfeited(g, unit.id) or why_no_move(g, unit)):
        return False
    return _adopt(g, plan, unit, intent(g, outlook, unit))


def _adopt(g: Musing, plan: Plan, unit: Unit, wish: Intent) -> bool:
    """Whether that calls for an order."""
    plan.intents[unit.id], plan.settled[unit.id] = wish, deeds(g, unit.id).fire_events
    return (wish.hex, wish.move_side) != (unit.hex, unit.move_side)


def _best_fight(g: Musing, outlook: Outlook, unit: Unit, *, attacks: bool) -> tuple[float, Fight] | None:
    """A Regular Attack finishes the unit, and so waits until it has nothing to fire and its assist has come up."""
    if not unit.hex and not attacks:
        return None
    priced = [(fight_value(g, outlook, unit, option.value), option.value) for option in fights(g, unit)]
    worthwhile = [each for each in priced if each[0] > least_gain(outlook)]
    firing = [each for each in worthwhile if not isinstance(each[1], Attack) or each[1].shock]
    return max(firing or worthwhile * attacks, key=lambda each: each[0], default=None)


def _best_barrage(g: Musing, outlook: Outlook, offered: list[Barrage]) -> Barrage | None:
    best = max(offered, key=lambda barrage: barrage_value(g, outlook, barrage), default=None)
    least = LEAST_BARRAGE if active(g).arty else WORTH_AN_AIR_POINT
    return best if best and barrage_value(g, outlook, best) > least else None


def order_for(g: Musing, plan: Plan, unit: Unit, offered: Sequence[Any]) -> object:
    """One of the orders offered, or None to hold."""
    outlook = plan.outlook(g)
    if (support := _first(offered, EnterAsSupport)) and belongs_in_support(g, unit):
        return support
    wish = plan.intents.get(unit.id) or leavers(g, outlook).get(unit.id) or intent(g, outlook, unit)
    if wish.move_side != unit.move_side and (flip := _first(offered, Flip)):
        return flip
    if wish.leaves:
        return _first(offered, Exit)
    if move := move_to(offered, wish.hex):
        return move
    fight = _best_fight(g, outlook, unit, attacks=True)
    return fight[1] if fight else None


def move_to(offered: Iterable[Any], hex: str | None) -> Move | None:
    return next((one for one in offered if isinstance(one, Move) and one.to == hex), None)


def _first(offered: Iterable[Any], kind: type) -> object:
    return next((one for one in offered if isinstance(one, kind)), None)
