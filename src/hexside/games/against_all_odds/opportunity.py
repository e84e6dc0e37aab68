"""Chapter 5: fire at a unit as it moves.

Whether a seat is asked depends on public facts alone, and on its own standing order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import structs

from hexside.games.against_all_odds.attacks import Attack, attacks_on, reaction, ready
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.ordnance import weapons
from hexside.games.against_all_odds.refusals import why_no_reaction
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, March, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import place_of
from hexside.games.against_all_odds.units import ids, kit, lines, names, spoken, surviving
from hexside.kit import Hold, Next, Option, lifting_order, passing_orders

HOLD_RANGES = (4, 1)
IGNORE = "ignore this move"
VERBS = {"assault": "advance", "run": "run", "crawl": "crawl"}


def shots(
    g: Position, watchers: Sequence[Unit], movers: Group, place: Place, pace: Pace, within: int | None = None
) -> Iterator[Attack]:
    """What could be fired at the movers if they were in a place, by those `within` a range. A fire group comes once."""
    ranges = g.setting.ground.ruler.ranges(place, map(place_of, watchers))
    if within is not None and min(ranges, default=0) > within:
        return
    table, kits, groups = lines(g), g.setting.kits, set()
    for unit, range_ in zip(watchers, ranges, strict=True):
        if (within is not None and range_ > within) or range_ > kits[unit.id].reach:
            continue
        if (line := table[unit.at][place]) and unit.at != place:
            for attack in attacks_on(g, (unit,), place, line, movers, watchers, pace):
                if len(attack.firers) > 1:
                    if (members := frozenset(ids(attack.firers))) in groups:
                        continue
                    groups.add(members)
                yield attack


def watching(g: Position, march: March, movers: Group) -> Sequence[Unit]:
    """The enemy units that might fire on a move: none, if their side has said that it will not."""
    side = ENEMY[march.side]
    if march.ignored or hold_of(g, side).turn == g.state.turn:
        return []
    return [unit for unit in ready(g, side) if weapons(g, unit)] if kit(g, movers[0]).tank else ready(g, side)


def hold_of(g: Position, side: str) -> Hold:
    return g.state.holds.get(side) or Hold(side)


def deed(g: Position, movers: Group, pace: Pace) -> str:
    """As in "Squad A1 runs"."""
    verb = "drive" if kit(g, movers[0]).tank else VERBS[pace]
    return f"{names(g, movers)} {verb}{'s' * (len(movers) == 1)}"


def report(g: Play, march: March) -> March:
    """Log the way that the movers have come."""
    if len(march.trail) > 1:
        hexes = list(dict.fromkeys(map(g.setting.ground.hex.__getitem__, march.trail)))
        text = f"{deed(g, surviving(g, march.units), march.pace)} to {spoken(g, march.trail[-1])}."
        g.tell(text, "move", rule="4.3", side=march.side, hexes=hexes, pieces=march.units)
    return structs.replace(march, trail=march.trail[-1:])


@rule("5.1")
def opportunity(g: Play) -> Next:
    march = g.state.march
    if march is None or not (movers := surviving(g, march.units)):
        return []
    side, place, turn = ENEMY[march.side], march.trail[-1], g.state.turn
    hold = hold_of(g, side)

    def options() -> Iterator[Option[Any]]:
        found = list(shots(g, watching(g, march, movers), movers, place, march.pace))
        ranges = [g.setting.ground.range(it.firers[0].at, place) for it in found]
        wanted = bool(found) and not hold.passes(turn, min(ranges))
        yield from [reaction(g, attack) for attack in found if wanted]
        yield Option("pass", None, "Not in this hex", "done")
        if wanted:
            yield Option(IGNORE, IGNORE, "Let this move go by")
            yield from passing_orders(hold, turn, min(ranges), HOLD_RANGES)
            yield from lifting_order(hold, turn)

    text = f"{deed(g, movers, march.pace)} into {spoken(g, place)}. Opportunity fire?"
    answer = g.ask(side, text, options(), focus=march.units, why_not=partial(why_no_reaction, g, side))
    if isinstance(answer, Attack):
        g.set(march=structs.replace(report(g, march), ahead=(), checked=True))
        return [answer.step()]
    if isinstance(answer, Hold):
        return [standing_order(answer), opportunity()]
    if answer == IGNORE:
        g.set(march=structs.replace(march, ignored=True))
    return []


@rule("5.2")
def standing_order(g: Play, hold: Hold) -> Next:
    g.put(hold)
    g.tell(f"Your standing order: {hold.describe(g.state.turn).lower() or 'none'}.", side=hold.id, only=[hold.id])
    return []
