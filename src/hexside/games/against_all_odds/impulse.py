"""Rules 3.4 and 3.5: the sides take turns to use one unit or stack."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from hexside.games.against_all_odds.attacks import has_a_target
from hexside.games.against_all_odds.opportunity import give_standing_order
from hexside.games.against_all_odds.orders import give_order
from hexside.games.against_all_odds.refusals import why_no_pick
from hexside.games.against_all_odds.setting import ENEMY, PEOPLE, Profile
from hexside.games.against_all_odds.state import Play, Position, rule
from hexside.games.against_all_odds.troops import front, has_a_shot_left
from hexside.games.against_all_odds.units import may_move
from hexside.kit import Hold, Next, Option, lifting_order

_REST = Option("rest", "rest", "No more impulses this turn", note="You may still interrupt")
_FIRST_PASS = (Option("pass", None, "Pass this impulse", "done"), _REST)
_LAST_PASS = (Option("pass", None, "Pass, and end fire and movement", "done"),)


@rule("3.4", boundary=True)
def impulse(g: Play, side: str, enemy_passed: bool) -> Next:
    text = "The enemy has passed: pick a unit to move or fire." if enemy_passed else "Pick a unit to move or fire."
    picked = g.ask(side, text, _picks(g, side, enemy_passed), why_not=partial(why_no_pick, g, side))
    enemy, resting = ENEMY[side], g.state.resting
    if isinstance(picked, Profile):
        steps = give_order(g, g.state.units[picked.id])
        return [*steps, impulse(side, True) if enemy in resting else impulse(enemy, False)]
    if isinstance(picked, Hold):
        give_standing_order(g, picked)
        return [impulse(side, enemy_passed)]
    if picked == _REST.value:
        g.set(resting=(*resting, side))
        g.tell(f"{PEOPLE[side]} take no more impulses this turn.", rule="3.5", side=side)
    return [] if enemy_passed or enemy in resting else [impulse(enemy, True)]


def _picks(g: Position, side: str, enemy_passed: bool) -> Iterator[Option[Any]]:
    """The units that could still move, or that have something to fire at. With none, the side passes unasked."""
    here, picks, profiles = front(g, side), g.setting.picks, g.setting.profiles
    able = [
        picks[unit.id]
        for unit in here.unlocked(here.ours.units)
        if not unit.done
        if may_move(unit) or (has_a_shot_left(unit, profiles[unit.id]) and has_a_target(g, here, unit))
    ]
    yield from able
    yield from _FIRST_PASS if able and not enemy_passed else _LAST_PASS
    if able and (hold := g.state.holds.get(side)):
        yield from lifting_order(hold, g.state.turn)
