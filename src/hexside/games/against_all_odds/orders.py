"""What a unit or stack that has been picked may be told to do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from hexside.games.against_all_odds import attacks, destinations, movement, routes
from hexside.games.against_all_odds.attacks import Attack
from hexside.games.against_all_odds.destinations import Pivot
from hexside.games.against_all_odds.ground import Ground
from hexside.games.against_all_odds.refusals import why_no_move, why_no_order
from hexside.games.against_all_odds.routes import Move, Ways
from hexside.games.against_all_odds.state import Group, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import fresh, hex_of, ids, may_fire, may_move, men, names, profile, terrain_of
from hexside.kit import Next, Offer, Option

_STAGED: dict[str, Pace] = {"move by stages": "assault", "run by stages": "run"}
_LABELS = {
    "crawl": "Crawl one hex",
    "move by stages": "Move by stages",
    "run by stages": "Run by stages",
    "turn": "Turn on the spot",
    "dig": "Dig foxholes",
    "stand fast": "Stand fast: it has nowhere to go",
}
_BUTTONS = {action: Option(action, action, label) for action, label in _LABELS.items()}
_FULL_SPEED = Option("run by stages", "run by stages", "Full speed by stages")


def mates(g: Position, unit: Unit) -> Group:
    """The others in its place who could move with it."""
    ours = front(g, unit.side).ours
    if unit.at not in ours.shared or not fresh(unit) or profile(g, unit).tank:
        return ()
    others = [it for it in ours.units if it.at == unit.at and it.id != unit.id]
    return men(g, [it for it in others if fresh(it) and it.broken == unit.broken])


def give_order(g: Play, unit: Unit) -> Next:
    group: Group = (unit, *mates(g, unit)) if profile(g, unit).leader else (unit,)
    first = True
    while True:
        answer = g.ask(
            unit.side,
            f"Give an order to {names(g, group)}.",
            _orders(g, group, first),
            focus=ids(group),
            foresee=partial(destinations.preview, g, group),
            why_not=partial(why_no_order, g, group),
            always=True,
        )
        if isinstance(answer, Move):
            return movement.set_out(g, group, answer)
        if isinstance(answer, Attack):
            return [answer.step()]
        if isinstance(answer, str):
            return _obey(g, group, answer)
        group, first = answer, False


def _obey(g: Play, group: Group, button: str) -> Next:
    unit = group[0]
    if button == "dig":
        return [dig(unit.id)]
    if button == "stand fast":
        for each in group:
            g.change(each, done=True)
        return []
    if button == "turn":
        turn: Pivot = g.ask(unit.side, f"Choose a facing for {names(g, group)}.", destinations.pivots(unit), rule="4.4")
        return [movement.pivot(unit.id, turn.facing)]
    pace = _STAGED.get(button)
    budget = (pace, routes.paces(g.setting.charts, routes.gait_of(g, group))[pace]) if pace else None
    move = g.ask(
        unit.side,
        f"Choose where {'the first stage' if budget else 'the crawl'} ends for {names(g, group)}.",
        destinations.at_one_pace(g, group, budget),
        rule="4.1",
        focus=ids(group),
        foresee=partial(destinations.preview, g, group),
        why_not=partial(why_no_move, g, group, points=budget[1] if budget else 0),
    )
    return movement.set_out(g, group, move, staged=budget is not None)


def _orders(g: Position, group: Group, first: bool) -> Iterator[Offer[Any]]:
    unit = group[0]
    found: list[Offer[Any]] = []
    if firers := tuple([it for it in group if may_fire(g, it)]):
        found += [attacks.order(g, attack, group) for attack in attacks.open_to(g, front(g, unit.side), firers)]
    if may_move(unit):
        found += _moves(g.setting.ground, routes.ways(g, group))
        if len(group) == 1 and unit.facing is not None:
            found.append(_BUTTONS["turn"])
        if len(group) == 1 and _may_dig(g, unit):
            found.append(_BUTTONS["dig"])
    yield from found or [_BUTTONS["stand fast"]]
    if first and len(group) > 1:
        yield Option("alone", (unit,), f"{profile(g, unit).name} alone")
    for mate in mates(g, unit):
        if mate not in group:
            yield Option(f"with {mate.id}", (*group, mate), f"Together with {profile(g, mate).name}", "pick", mate.id)


@lru_cache(maxsize=4096)
def _moves(ground: Ground, ways: Ways) -> Sequence[Offer[Any]]:
    """The places, and then the buttons that choose a pace."""
    found: list[Offer[Any]] = [*destinations.at_any_pace(ground, ways)]
    if ways.crawls.ends and ways.gait != "gun":
        found.append(_BUTTONS["crawl"])
    if any(ring.pace == "assault" for ring in ways.rings):
        found.append(_BUTTONS["move by stages"])
    if ways.rings and "run" in routes.paces(ground.charts, ways.gait):
        found.append(_FULL_SPEED if ways.gait == "tank" else _BUTTONS["run by stages"])
    return tuple(found)


def _may_dig(g: Position, unit: Unit) -> bool:
    if unit.broken or profile(g, unit).counter.kind != "squad":
        return False
    return terrain_of(g, unit.at).soft and unit.at not in g.setting.ground.roads and unit.at not in g.state.foxholes


@rule("4.6")
def dig(g: Play, unit: str) -> Next:
    squad = g.state.units[unit]
    hex = hex_of(g, squad)
    dug = g.die(10, f"Digging in {hex}") <= g.setting.charts.numbers["dig"]
    text = f"{profile(g, squad).name} {'digs foxholes' if dug else 'digs, and does not finish'} in {hex}."
    g.tell(text, side=squad.side, hexes=[hex])
    g.change(squad, done=True)
    g.set(foxholes=(*g.state.foxholes, squad.at) if dug else g.state.foxholes)
    return []
