"""Objectives, and the score."""

from collections.abc import Iterable

from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.units import ALLIED, GERMAN, enemy_of
from hexside.games.d_day.words import SIDE_NAMES, place_name
from hexside.kit import Label, Next, Scorecard, Term, Total, counted, total


def take_objectives(g: Turn, side: str, hexes: Iterable[Label]) -> None:
    for hex in filter(g.state.holders.__contains__, hexes):
        if g.state.holders[hex] != side:
            g.set(holders=g.state.holders | {hex: side})
            worth = counted(g.setting.objectives.get(hex, 0), "point")
            text = f"{SIDE_NAMES[side]} take {place_name(g, hex)}, worth {worth}."
            g.tell(text, "objective", rule="A6", side=side, hexes=[hex])


def score(g: Situation, side: str) -> Total:
    held = sum(g.setting.objectives.get(hex, 0) for hex, holder in g.state.holders.items() if holder == side)
    destroyed = sum(unit.destroyed for unit in g.state.units.values() if unit.side != side)
    return total(
        SIDE_NAMES[side],
        Term("objectives held", held, "house"),
        Term("enemy units destroyed", destroyed * g.setting.charts["points-per-unit"], "house"),
        Term("handicap", g.setting.beach.handicap.get(side, 0), "house"),
    )


def scorecard(g: Situation) -> Scorecard:
    def lost(side: str) -> int:
        return sum(unit.destroyed for unit in g.state.units.values() if unit.side == side)

    return Scorecard(
        losses={"Allied units lost": lost(ALLIED), "German units lost": lost(GERMAN)},
        score={"Allied points": score(g, ALLIED).value, "German points": score(g, GERMAN).value},
    )


@rule("A6")
def victory(g: Turn) -> Next:
    scores = {side: score(g, side) for side in (ALLIED, GERMAN)}
    g.tell("The battle is over, and the points are counted.", totals=list(scores.values()))
    winner = max(scores, key=lambda side: scores[side].value)
    best, other = scores[winner].value, scores[enemy_of(winner)].value
    if best == other:
        g.finish(None, f"A draw, at {counted(best, 'point')} each.")
    else:
        g.finish(winner, f"{SIDE_NAMES[winner]} win, by {counted(best, 'point')} to {other}.")
    return []
