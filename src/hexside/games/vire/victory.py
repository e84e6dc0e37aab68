"""The race to the highway, and who has won."""

from hexside.games.vire.campaign_map import anchor
from hexside.games.vire.diaries import enter
from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.records import Area
from hexside.games.vire.setting import ROWS
from hexside.games.vire.state import Situation, Turn, dark, rule
from hexside.games.vire.wording import companies
from hexside.kit import Next, Scorecard

FIRST_AWARD, LATER_AWARD = 100, 50
_GRADES = ("major German victory", "minor German victory", "draw", "minor American victory", "major American victory")
_PLAIN_GRADES = ("German victory", "draw", "American victory")


def on_the_highway(g: Situation) -> list[Area]:
    return [area for area in g.state.areas.values() if area.row == ROWS and area.taken_by]


def scorecard(g: Situation) -> Scorecard:
    if g.setting.campaign:
        return Scorecard(
            length={"Days": g.state.day},
            score={f"{platoon.name}’s points": platoon.score for platoon in g.state.platoons.values()},
            fighting={anchor(area.id): area.assaults + bool(area.taken_by) for area in g.state.areas.values()},
        )
    ended = g.state.outcomes.values()
    return Scorecard(
        length={"Time passages": sum(outcome.passages for outcome in ended)},
        losses={
            "Americans killed or routed": sum(len(outcome.killed + outcome.routed) for outcome in ended),
            "Germans lost": sum(outcome.german_losses for outcome in ended),
        },
    )


@rule("A2")
def highway_awards(g: Turn) -> Next:
    """Given at nightfall, since the clocks say who was first, and not the order in which the results came in."""
    reached = on_the_highway(g)
    today = [area for area in reached if area.engaged]
    first = None
    if today and today == reached:
        earliest = min(area.taken_at or 0 for area in today)
        first = g.draw("Who reached the highway first", [area.id for area in today if area.taken_at == earliest])
    for area in today:
        award = (FIRST_AWARD if area.id == first else LATER_AWARD) // len(area.taken_by)
        for platoon in (g.state.platoons[seat] for seat in area.taken_by):
            g.change(platoon, score=platoon.score + award, bonus=platoon.bonus + award)
        text = "First to reach the highway" if area.id == first else "On the highway"
        g.tell(f"{text}: {companies(area.taken_by)}, for {award} VP more.", "objective", side=ALLIED)
        enter(g, area.taken_by, dark(g), f"{text}.", award)
    return []


def joint_result(g: Situation) -> tuple[str, bool]:
    """The result, and whether the Americans' spending has lowered it."""
    players = len(g.state.platoons)
    grade = g.setting.charts.results[players][len(on_the_highway(g))]
    if sum(platoon.score - platoon.bonus for platoon in g.state.platoons.values()) >= 0:
        return grade, False
    grades = _GRADES if players > 2 else _PLAIN_GRADES
    lowered = grades[max(0, grades.index(grade) - 1)]
    return lowered, lowered != grade


@rule("A3")
def end_of_campaign(g: Turn) -> Next:
    for platoon in g.state.platoons.values():
        g.change(platoon, score=platoon.score - platoon.bill, bill=0)
    grade, lowered = joint_result(g)
    reached = len(on_the_highway(g))
    reason = (
        f"{grade[0].upper()}{grade[1:]}: {reached} of the areas on the highway {'is' if reached == 1 else 'are'} taken"
    )
    reason += ", and the cost has lowered the result by a level." if lowered else "."
    best = max(platoon.score for platoon in g.state.platoons.values())
    leaders = tuple(platoon.id for platoon in g.state.platoons.values() if platoon.score == best)
    if len(g.state.platoons) > 1:
        reason += f" {companies(leaders)} {'share' if leaders[1:] else 'has'} the individual victory, with {best} VP."
    else:
        reason += f" {companies(leaders)} has scored {best} VP."
    enter(g, list(g.state.diaries), dark(g), reason)
    g.finish(ALLIED if "American" in grade else GERMAN if "German" in grade else None, reason)
    return []
