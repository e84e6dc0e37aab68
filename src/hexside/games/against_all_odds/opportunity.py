"""Chapter 5: fire at a unit as it moves.

Whether a seat is asked depends on public facts alone, and on its own standing order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from msgspec import structs

from hexside.games.against_all_odds.attacks import Attack, attacks_on, reaction
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.ordnance import weapons
from hexside.games.against_all_odds.refusals import why_no_reaction
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, March, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import front, place_of
from hexside.games.against_all_odds.units import ids, lines, names, spoken, surviving
from hexside.kit import Hold, Next, Option, lifting_order, passing_orders

HOLD_RANGES = (4, 1)
VERBS = {"assault": "advance", "run": "run", "crawl": "crawl"}
_PASS = Option("pass", None, "Hold fire in this hex", "done")
_IGNORE = Option("ignore this move", "ignore", "Let this move go by")
_NO_HOLDS = {side: Hold(side) for side in ENEMY}


def shots(
    g: Position,
    firers: Sequence[Unit],
    friends: Sequence[Unit],
    movers: Group,
    place: Place,
    pace: Pace,
    within: float = inf,
) -> Iterator[Attack]:
    """What those `within` a range could fire at the movers if they were in a place. A fire group comes once."""
    table, profiles, groups = lines(g), g.setting.profiles, set()
    for unit, range_ in zip(firers, g.setting.ground.ruler.ranges(place, map(place_of, firers)), strict=True):
        if range_ <= within and range_ <= profiles[unit.id].reach and (line := table[unit.at][place]):
            for attack in attacks_on(g, (unit,), place, line, movers, friends, pace) if unit.at != place else ():
                if len(attack.firers) > 1:
                    if (members := frozenset(ids(attack.firers))) in groups:
                        continue
                    groups.add(members)
                yield attack


def _hold_of(g: Position, side: str) -> Hold:
    return g.state.holds.get(side) or _NO_HOLDS[side]


def _watchers(g: Position, march: March, movers: Group, hold: Hold) -> Sequence[Unit]:
    """The enemy units that might fire on a move: none, if their side has said that it will not."""
    if march.ignored or hold.turn == g.state.turn:
        return ()
    here = front(g, march.side)
    ready = here.unlocked(here.theirs.loaded)
    return [unit for unit in ready if weapons(g, unit)] if movers[0].id in g.setting.tanks else ready


def watch(g: Position, march: March, movers: Group) -> Callable[[Place], bool] | None:
    """Tells in which places ahead the enemy is to be asked. None if he is too far off to be asked in any."""
    hold, profiles, steps = _hold_of(g, ENEMY[march.side]), g.setting.profiles, len(march.ahead)
    if not (watchers := _watchers(g, march, movers, hold)):
        return None
    within = inf if hold.within is None else hold.within
    ranges = g.setting.ground.ruler.ranges(movers[0].at, map(place_of, watchers))
    if min(ranges) - steps > within:
        return None
    near = [it for it, range_ in zip(watchers, ranges, strict=True) if range_ - steps <= profiles[it.id].reach]
    return (lambda place: any(shots(g, near, watchers, movers, place, march.pace, within))) if near else None


def _deed(g: Position, movers: Group, pace: Pace) -> str:
    """As in "Squad A1 runs"."""
    verb = "drive" if movers[0].id in g.setting.tanks else VERBS[pace]
    return f"{names(g, movers)} {verb}{'s' * (len(movers) == 1)}"


def report(g: Play, movers: Group, pace: Pace, trail: Sequence[Place]) -> None:
    """Log the way that the movers have come."""
    if len(trail) > 1:
        hexes = tuple(dict.fromkeys(map(g.setting.ground.hex.__getitem__, trail)))
        text = f"{_deed(g, movers, pace)} to {spoken(g, trail[-1])}."
        g.tell(text, "move", rule="4.3", side=movers[0].side, hexes=hexes, pieces=ids(movers))


@rule("5.1")
def opportunity(g: Play) -> Next:
    march = g.state.march
    if march is None or not (movers := surviving(g, march.units)):
        return []
    side, place, turn = ENEMY[march.side], march.trail[-1], g.state.turn

    def options() -> Iterator[Option[Any]]:
        hold = _hold_of(g, side)
        watchers = _watchers(g, march, movers, hold)
        found = list(shots(g, watchers, watchers, movers, place, march.pace))
        nearest = min(g.setting.ground.ruler.ranges(place, [it.firers[0].at for it in found]), default=None)
        if not found or hold.passes(turn, nearest):
            yield _PASS
            return
        yield from [reaction(g, attack) for attack in found]
        yield from (_PASS, _IGNORE, *passing_orders(hold, turn, nearest, HOLD_RANGES), *lifting_order(hold, turn))

    text = f"{_deed(g, movers, march.pace)} into {spoken(g, place)}: pick a unit to fire, or hold your fire."
    answer = g.ask(side, text, options(), focus=march.units, why_not=partial(why_no_reaction, g, side))
    if isinstance(answer, Attack):
        report(g, movers, march.pace, march.trail)
        g.set(march=structs.replace(march, trail=(place,), ahead=(), fired_on=True))
        return [answer.step()]
    if isinstance(answer, Hold):
        give_standing_order(g, answer)
        return [opportunity()] if answer == _NO_HOLDS[side] else []
    if answer == _IGNORE.value:
        g.set(march=structs.replace(march, ignored=True))
    return []


def give_standing_order(g: Play, hold: Hold) -> None:
    g.put(hold)
    text = f"Your standing order: {hold.describe(g.state.turn).lower() or 'none'}."
    g.tell(text, rule="5.2", side=hold.id, only=[hold.id])
