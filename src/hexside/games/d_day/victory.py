"""The score."""

from hexside.games.d_day.ground import SIDE_NAMES
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.units import ALLIED, GERMAN, enemy_of
from hexside.kit import Next, Scorecard, Term, Total, total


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
        g.finish(None, f"A draw, at {best} points each.")
    else:
        g.finish(winner, f"{SIDE_NAMES[winner]} win, by {best} points to {other}.")
    return []
