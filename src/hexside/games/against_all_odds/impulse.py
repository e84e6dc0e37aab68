"""Rule 3.4: the sides take turns to use one unit or stack."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from hexside.games.against_all_odds import attacks, movement, routes
from hexside.games.against_all_odds.attacks import Attack
from hexside.games.against_all_odds.movement import Pivot
from hexside.games.against_all_odds.opportunity import hold_of, standing_order
from hexside.games.against_all_odds.refusals import why_no_move, why_no_order, why_no_pick
from hexside.games.against_all_odds.routes import Move
from hexside.games.against_all_odds.setting import ENEMY, PEOPLE
from hexside.games.against_all_odds.state import Group, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import (
    fresh,
    hex_of,
    ids,
    kit,
    may_fire,
    may_move,
    men,
    names,
    stack,
    terrain_of,
    unlocked,
)
from hexside.kit import Hold, Next, Option, lifting_order

PASS, REST, CRAWL, TURN, DIG, STAND = "pass", "rest", "crawl", "turn", "dig", "stand fast"
STAGED: dict[str, Pace] = {"move by stages": "assault", "run by stages": "run"}


def able(g: Position, side: str) -> Iterator[Unit]:
    """Those who could still move, or who have something to fire at."""
    units = unlocked(g, side)
    firers = [unit for unit in units if may_fire(g, unit)]
    enemy = attacks.targets(g, side)
    for unit in units:
        if may_move(unit) or (unit in firers and any(attacks.attacks(g, (unit,), enemy, firers))):
            yield unit


@rule("3.4", boundary=True)
def impulse(g: Play, side: str, last: bool) -> Next:
    """`last` if the other side has just passed, so that a pass will end the segment."""
    passing = [] if last else [impulse(ENEMY[side], True)]
    if side in g.state.resting:
        return passing

    def picks() -> Iterator[Option[Any]]:
        kits = g.setting.kits
        units = [Option(f"pick {it.id}", it, kits[it.id].name, "pick", it.id) for it in able(g, side)]
        yield from units
        if not units:
            yield Option("wait", None)
            return
        yield Option(PASS, PASS, "Pass, and end the segment" if last else "Pass", "done")
        if not last:
            yield Option(REST, REST, "Only opportunity fire from now on")
        yield from lifting_order(hold_of(g, side), g.state.turn)

    picked = g.ask(side, "Your impulse: pick a unit to move or fire.", picks(), why_not=partial(why_no_pick, g, side))
    if isinstance(picked, Unit):
        return [*_give_order(g, picked), impulse(ENEMY[side], False)]
    if isinstance(picked, Hold):
        return [standing_order(picked), impulse(side, last)]
    if picked == REST:
        g.set(resting=(*g.state.resting, side))
    if picked:
        g.tell(f"{PEOPLE[side]} {'take no more impulses this turn' if picked == REST else 'pass'}.", side=side)
    return passing


def mates(g: Position, unit: Unit) -> Group:
    """The others in its place who could move with it."""
    if not fresh(unit) or kit(g, unit).tank:
        return ()
    here = men(g, stack(g, unit.side, unit.at))
    return tuple(it for it in here if it is not unit and fresh(it) and it.broken == unit.broken)


def _give_order(g: Play, unit: Unit) -> Next:
    group: Group = (unit, *mates(g, unit)) if kit(g, unit).leader else (unit,)
    first = True
    while True:
        options = _orders(g, group, first)
        why_not = partial(why_no_order, g, group)
        answer = g.ask(
            unit.side, f"Orders for {names(g, group)}?", options, focus=ids(group), why_not=why_not, always=True
        )
        if not isinstance(answer, tuple):
            return _carry_out(g, group, answer)
        group, first = answer, False


def _carry_out(g: Play, group: Group, order: Move | Attack | str) -> Next:
    unit = group[0]
    if isinstance(order, Attack):
        return [order.step()]
    if isinstance(order, Move):
        return movement.set_out(g, group, order.pace, order.path[1:])
    if order == DIG:
        return [dig(unit.id)]
    if order == STAND:
        for each in group:
            g.change(each, done=True)
        return []
    if order == TURN:
        turn: Pivot = g.ask(unit.side, f"Which way does {names(g, group)} face?", movement.pivots(unit), rule="4.4")
        return [movement.pivot(unit.id, turn.facing)]
    pace = STAGED.get(order, "crawl")
    moves = (
        routes.crawls(g, group) if order == CRAWL else routes.moves(g, group, {pace: routes.allowance(g, group, pace)})
    )
    text = f"{names(g, group)}: {'crawl to where?' if order == CRAWL else 'where is the first stage?'}"
    why_not = partial(why_no_move, g, group)
    move = g.ask(unit.side, text, movement.options(g, group, moves), rule="4.1", focus=ids(group), why_not=why_not)
    return movement.set_out(g, group, pace, move.path[1:], staged=order != CRAWL)


def _orders(g: Position, group: Group, first: bool) -> Iterator[Option[Any]]:
    unit = group[0]
    deeds = list(chain(_shots(g, group), _moves(g, group) if may_move(unit) else ()))
    yield from deeds or [Option(STAND, STAND, "Stand fast: it has nowhere to go")]
    if first and len(group) > 1:
        yield Option("alone", (unit,), f"{kit(g, unit).name} alone")
    for mate in mates(g, unit):
        if mate not in group:
            yield Option(f"with {mate.id}", (*group, mate), f"Together with {kit(g, mate).name}", "pick", mate.id)


def _shots(g: Position, group: Group) -> Sequence[Option[Attack]]:
    side, firers = group[0].side, tuple([unit for unit in group if may_fire(g, unit)])
    found = attacks.attacks(g, firers, attacks.targets(g, side), attacks.ready(g, side)) if firers else ()
    return [attacks.order(g, attack, group) for attack in found]


def _moves(g: Position, group: Group) -> Iterator[Option[Any]]:
    unit = group[0]
    budgets = {pace: points for pace in STAGED.values() if (points := routes.allowance(g, group, pace))}
    moves = list(routes.moves(g, group, budgets)) if budgets else []
    crawls, reached = list(routes.crawls(g, group)), {move.end for move in moves}
    yield from movement.options(g, group, [*moves, *(it for it in crawls if it.end not in reached)], mixed=True)
    if crawls and budgets:
        yield Option(CRAWL, CRAWL, "Crawl one hex")
    if any(move.pace == "assault" for move in moves):
        yield Option("move by stages", "move by stages", "Move by stages")
    if moves and "run" in budgets:
        yield Option("run by stages", "run by stages", f"{'Full speed' if kit(g, unit).tank else 'Run'} by stages")
    if unit.facing is not None and len(group) == 1:
        yield Option(TURN, TURN, "Turn on the spot")
    if len(group) == 1 and _may_dig(g, unit):
        yield Option(DIG, DIG, "Dig foxholes")


def _may_dig(g: Position, unit: Unit) -> bool:
    soft = terrain_of(g, unit.at).soft and unit.at not in g.setting.ground.roads
    return soft and kit(g, unit).counter.kind == "squad" and not unit.broken and unit.at not in g.state.foxholes


@rule("4.6")
def dig(g: Play, id: str) -> Next:
    unit = g.state.units[id]
    dug = g.die(10, f"Digging in {unit.at}") <= g.setting.charts.numbers["dig"]
    text = f"{kit(g, unit).name} {'digs foxholes' if dug else 'digs, and does not finish'} in {unit.at}."
    g.tell(text, side=unit.side, hexes=[hex_of(g, unit)])
    g.change(unit, done=True)
    g.set(foxholes=(*g.state.foxholes, unit.at) if dug else g.state.foxholes)
    return []
