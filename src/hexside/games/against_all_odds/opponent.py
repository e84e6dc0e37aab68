"""The rookie. It fires first with what has a good target, then moves up, and closes when it has the numbers."""

from collections.abc import Callable
from math import inf
from typing import Any

from hexside.games.against_all_odds import artillery, close_combat, infiltration, routes
from hexside.games.against_all_odds.appraisal import Appraisal, mean_steps
from hexside.games.against_all_odds.attacks import Attack
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.orders import mates
from hexside.games.against_all_odds.routes import Move
from hexside.games.against_all_odds.setting import ENEMY, Profile, Setting
from hexside.games.against_all_odds.state import Position, State, Unit
from hexside.games.against_all_odds.units import fresh, hex_of, may_move, men, profile, shelter, stack, surviving
from hexside.kit import Decision, Label, Option

Asked = Decision[State, Setting]


def choose(decision: Asked) -> Option[Any]:
    view = Appraisal(decision.g, decision.seat)
    match decision.step.rule:
        case "impulse":
            return _order(decision, view) if decision.given else _pick(decision, view)
        case "opportunity":
            return _react(decision, view)
        case "go_on":
            assert decision.g.state.march is not None
            group = surviving(decision.g, decision.g.state.march.units)
            squad = min(group, key=lambda unit: profile(decision.g, unit).leader)
            gain, move = view.best_move(squad, _offered(decision, Move))
            return _option(decision, move if gain > 0 else None)
        case "infiltration":
            return _infiltrate(decision, view)
        case "indirect_fire":
            return _call_fire(decision, view)
        case _:
            return max(decision.options, key=lambda option: _expendable(decision, option.value))


def _offered(decision: Asked, kind: type[Any]) -> list[Any]:
    return [option.value for option in decision.options if isinstance(option.value, kind)]


def _option(decision: Asked, value: object) -> Option[Any]:
    """With None, the one that declines."""
    if isinstance(value, Unit):
        value = profile(decision.g, value)
    return next(it for it in decision.options if it.value == value)


def _expendable(decision: Asked, unit: Unit) -> tuple[bool, bool, int]:
    counter = profile(decision.g, unit).counter
    return counter.kind == "squad", unit.broken, counter.steps - unit.hits


def _pick(decision: Asked, view: Appraisal) -> Option[Any]:
    g, enemy_passed = decision.g, decision.step.args[1]
    units = [g.state.units[it.id] for it in _offered(decision, Profile)]
    shots = {unit.id: view.best_shot(unit)[0] for unit in units}
    best = max(units, key=lambda unit: shots[unit.id])
    # Those who press on fire last, lest a fire group use up men who have yet to move.
    covering = [unit for unit in units if not view.presses(unit)]
    supports = [unit for unit in covering if shots[unit.id] > 0.1 and (profile(g, unit).heavy or not may_move(unit))]
    waiting = not (view.attacking or enemy_passed) and ENEMY[view.side] not in g.state.resting
    waiting = waiting and any(fresh(it) and not it.broken and not profile(g, it).heavy for it in view.enemies)
    if shots[best.id] >= view.temper.good_shot and (waiting or not view.attacking or best in supports):
        return _option(decision, best)
    if supports and not waiting:
        return _option(decision, max(supports, key=lambda unit: shots[unit.id]))
    for unit in sorted(filter(may_move, units), key=lambda unit: (profile(g, unit).leader, -shots[unit.id])):
        # Weighing a unit's moves is the slow part, so one that stays is weighed once a turn.
        if decision.memory.get(unit.id) == (g.state.turn, unit):
            continue
        if view.best_move(unit, routes.ways(g, (unit,)).moves)[0] > max(0.01, view.fire_for(unit) * shots[unit.id]):
            return _option(decision, _leader_of(g, unit) or unit)
        decision.memory[unit.id] = (g.state.turn, unit)
        if view.attacking and shots[unit.id] and unit in covering:
            return _option(decision, unit)
    return _option(decision, best if shots[best.id] and not waiting else None)


def _leader_of(g: Position, unit: Unit) -> Unit | None:
    """A leader who would go with an attacking squad, and take only squads along."""
    others = mates(g, unit)
    if unit.side != g.setting.attacker or any(profile(g, it).heavy for it in (unit, *others)):
        return None
    return next((it for it in others if profile(g, it).leader), None)


def _order(decision: Asked, view: Appraisal) -> Option[Any]:
    g = decision.g
    unit = g.state.units[decision.given[0].id]
    if alone := next((it for it in decision.options if it.action == "alone"), None):
        squad = next((it for it in mates(g, unit) if not profile(g, it).leader), None)
        if squad is None or _leader_of(g, squad) != unit:
            return alone
        unit = squad
    shot = max(_offered(decision, Attack), key=view.price, default=None)
    gain, move = view.best_move(unit, [it for it in _offered(decision, Move) if it.pace != "crawl"])
    if shot and (move is None or view.fire_for(unit) * view.price(shot) >= gain or profile(g, unit).heavy):
        return _option(decision, shot)
    return _option(decision, move) if move else decision.options[0]


def _react(decision: Asked, view: Appraisal) -> Option[Any]:
    g = decision.g
    shot = max(_offered(decision, Attack), key=view.price)
    close = g.board.distance(hex_of(g, shot.firers[0]), g.setting.ground.hex[shot.target]) <= 1
    lone_leader = all(profile(g, unit).leader for unit in surviving(g, g.state.march.units if g.state.march else ()))
    enough = view.temper.good_shot if lone_leader else view.temper.fair_shot / (2 if close else 1)
    return _option(decision, shot if view.price(shot) >= enough else None)


def _infiltrate(decision: Asked, view: Appraisal) -> Option[Any]:
    g = decision.g
    units, able = g.state.units, list(infiltration.infiltrators(g, view.side))

    def worth(unit: Unit, place: Place) -> float:
        enemy = stack(g, ENEMY[view.side], place)
        if view.temper.keeps_post and view.garrisons(unit) and g.setting.ground.hex[place] != hex_of(g, unit):
            return 0
        if not enemy:
            step = routes.crawling(unit.at, (place,)).to(place)
            return 0 if profile(g, unit).heavy else view.best_move(unit, [step])[0] - 0.05
        if not (theirs := men(g, enemy)):
            return float(profile(g, unit).counter.kind == "squad")
        near = [it for it in able if place in infiltration.ways_in(g, it) and not profile(g, it).heavy]
        ours = (*men(g, stack(g, view.side, place)), *near)
        if unit not in near:
            return 0
        edge = mean_steps(close_combat.melee_column(g, ours)) - mean_steps(close_combat.melee_column(g, theirs))
        prize = view.temper.storm * (0.5 + 1.5 / view.turns_left)
        return edge - view.temper.edge + (prize if place in view.goals else -0.5 * (not view.attacking))

    if decision.given:
        return max(decision.options, key=lambda option: worth(units[decision.given[0].id], option.value))
    return _best(decision, lambda it: max(worth(units[it.id], end) for end in infiltration.ways_in(g, units[it.id])))


def _call_fire(decision: Asked, view: Appraisal) -> Option[Any]:
    g = decision.g

    def worth(mission: artillery.Mission, hex: Label) -> float:
        ranges = {unit.id: g.board.distance(hex, hex_of(g, unit)) for unit in (*view.friends, *view.enemies)}
        if mission.smoke:
            # Smoke is for machine guns that shells would not soon dig out, while our men are still far off.
            under = [it for it in view.enemies if ranges[it.id] <= (not mission.mortar) and not it.broken]
            guns = sum(bool(profile(g, it).machine_gun) * shelter(g, it.at).cover / 3 for it in under)
            return (
                guns - view.temper.smoke if view.attacking and hex not in g.state.smoke and view.turns_left > 2 else 0
            )
        shares = {0: 1.0, 1: 0.35, 2: 0.05}
        struck = sum(shares.get(ranges[it.id], 0) * (1 - shelter(g, it.at).cover / 6) for it in men(g, view.enemies))
        return struck - 1.5 * sum(shares.get(ranges[it.id], 0) for it in view.friends) - view.temper.shells

    if decision.given:
        return max(decision.options, key=lambda option: worth(decision.given[0], option.value))
    return _best(decision, lambda it: max((worth(it, hex) for hex in artillery.marks(g, view.side, it)), default=-inf))


def _best(decision: Asked, worth: Callable[[Any], float]) -> Option[Any]:
    """Declining is worth nothing, and wins a tie."""
    return max(decision.options[::-1], key=lambda option: 0 if option.value is None else worth(option.value))
