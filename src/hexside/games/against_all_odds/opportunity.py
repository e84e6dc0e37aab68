"""Chapter 5: fire at a unit as it moves.

Whether a seat is asked depends on public facts alone, and on its own standing order.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from msgspec import structs

from hexside.games.against_all_odds.attacks import Attack, attacks, reaction, ready
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.refusals import why_no_reaction
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, March, Pace, Play, Position, Unit, rule
from hexside.games.against_all_odds.units import hex_of, ids, kit, lines, names, spoken, surviving
from hexside.kit import Hold, Next, Option, lifting_order, passing_orders

HOLD_RANGES = (4, 1)
IGNORE = "ignore this move"
VERBS = {"assault": "advance", "run": "run", "crawl": "crawl"}


def shots(g: Position, watchers: Sequence[Unit], movers: Group, place: Place, pace: Pace) -> Iterator[Attack]:
    """What could be fired at the movers if they were in a place. Each fire group comes once."""
    table, groups = lines(g), set()
    for unit in watchers:
        if table[unit.at][place] and unit.at != place:
            for attack in attacks(g, (unit,), {place: movers}, watchers, pace):
                if len(attack.firers) > 1:
                    if (members := frozenset(ids(attack.firers))) in groups:
                        continue
                    groups.add(members)
                yield attack


def hold_of(g: Position, side: str) -> Hold:
    return g.state.holds.get(side) or Hold(side)


def deed(g: Position, movers: Group, pace: Pace) -> str:
    """As in "Squad A1 runs"."""
    verb = "drive" if kit(g, movers[0]).tank else VERBS[pace]
    return f"{names(g, movers)} {verb}{'s' * (len(movers) == 1)}"


def report(g: Play, march: March) -> March:
    """Log the way that the movers have come."""
    if len(march.trail) > 1:
        hexes = list(dict.fromkeys(g.setting.ground.hex[place] for place in march.trail))
        text = f"{deed(g, surviving(g, march.units), march.pace)} to {spoken(g, march.trail[-1])}."
        g.tell(text, "move", rule="4.3", side=march.side, hexes=hexes, pieces=march.units)
    return structs.replace(march, trail=march.trail[-1:])


@rule("5.1")
def opportunity(g: Play) -> Next:
    march = g.state.march
    if march is None or march.ignored or not (movers := surviving(g, march.units)):
        return []
    side, place, turn = ENEMY[march.side], march.trail[-1], g.state.turn
    hold = hold_of(g, side)
    if hold.turn == turn:
        return []
    found = list(shots(g, ready(g, side), movers, place, march.pace))
    if not found:
        return []
    nearest = min(g.board.distance(hex_of(g, it.firers[0]), g.setting.ground.hex[place]) for it in found)
    if hold.passes(turn, nearest):
        return []
    options: Iterator[Option[Any]] = chain(
        (reaction(g, attack) for attack in found),
        [Option("pass", None, "Not in this hex", "done"), Option(IGNORE, IGNORE, "Let this move go by")],
        passing_orders(hold, turn, nearest, HOLD_RANGES),
        lifting_order(hold, turn),
    )
    text = f"{deed(g, movers, march.pace)} into {spoken(g, place)}. Opportunity fire?"
    answer = g.ask(side, text, options, focus=march.units, why_not=partial(why_no_reaction, g, side))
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
