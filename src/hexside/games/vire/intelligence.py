"""Battalion's assessment, night patrols and prisoners."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from hexside.games.vire import clock
from hexside.games.vire.diaries import confide
from hexside.games.vire.records import Platoon, Report
from hexside.games.vire.roster import picked_men
from hexside.games.vire.state import Situation, Turn, dawn, rule
from hexside.kit import Next, Option, Preview, chances, counted

NO_PATROL, PATROL_ROWS = "none", "ABCDEFGH"
SMALLEST, LARGEST, LONGEST = 3, 8, 3
"""More than eight men learn no more."""


def patrol_row(men: int, hours: int) -> str:
    return PATROL_ROWS[min(men, LARGEST) - SMALLEST + hours - 1]


def reliability(g: Situation, row: str) -> Preview:
    found = g.setting.charts.errors[row]
    odds = {
        "true": found.get(0, Fraction()),
        "too high": sum((chance for rungs, chance in found.items() if rungs > 0), Fraction()),
        "too low": sum((chance for rungs, chance in found.items() if rungs < 0), Fraction()),
    }
    title = "Battalion's report" if row == NO_PATROL else f"The patrol's report (chart row {row})"
    return Preview(title, odds=chances(odds, {"true": "good", "too high": "mixed", "too low": "bad"}), rule="C5")


def _how_reliable(g: Situation, row: str) -> str:
    return f"{float(g.setting.charts.errors[row].get(0, 0)):.0%} reliable"


def largest_patrol(platoon: Platoon) -> int:
    """As many must sleep as it takes to make the smallest patrol."""
    return min(LARGEST, len(platoon.men) - SMALLEST)


@rule("C4")
def night_patrol(g: Turn, seat: str) -> Next:
    platoon = g.state.platoons[seat]

    def nights() -> Iterator[Option[int]]:
        label = f"Rely on battalion ({_how_reliable(g, NO_PATROL)})"
        yield Option("rely on battalion", 0, label, preview=partial(reliability, g, NO_PATROL))
        for hours in range(1, LONGEST + 1) if largest_patrol(platoon) >= SMALLEST else ():
            action = f"patrol for {counted(hours, 'hour')}"
            label = f"{action.capitalize()}, then rest until {clock.hour(dawn(g) + hours * clock.HOUR)}"
            yield Option(action, hours, label)

    def sizes(hours: int) -> Iterator[Option[int]]:
        for men in range(SMALLEST, largest_patrol(platoon) + 1):
            row = patrol_row(men, hours)
            label = f"{men} men ({_how_reliable(g, row)})"
            yield Option(f"send {men} men", men, label, preview=partial(reliability, g, row))

    assert platoon.target is not None
    hours = g.ask(
        seat,
        f"Send a night patrol to learn what holds {platoon.target}, or rely on battalion's report.",
        nights(),
        always=True,
    )
    if not hours:
        return [pass_on_report(seat, platoon.target, NO_PATROL, "Battalion reports")]
    men = g.ask(seat, "How many men go on the patrol?", sizes(hours))
    rested = dawn(g) + hours * clock.HOUR
    g.change(platoon, tired=picked_men(platoon.men, men), rested=rested)
    confide(g, seat, dawn(g), f"{men} men patrolled for {counted(hours, 'hour')}, and rest until {clock.hour(rested)}.")
    return [pass_on_report(seat, platoon.target, patrol_row(men, hours), "The patrol reports")]


@rule("C5")
def pass_on_report(g: Turn, seat: str, area: str, row: str, who: str) -> Next:
    here, platoon, charts = g.state.areas[area], g.state.platoons[seat], g.setting.charts
    assert here.points is not None
    d6 = g.die(6, "Patrol success", secret=True)
    d10 = g.die(10, "Intelligence", secret=True)
    points, time = charts.reported(here.points, charts.error(row, d6, d10)), max(platoon.clock, dawn(g))
    modifier = charts.patrols[row][d6 - 1]
    working = f"row {row}, D6 {d6} gives {modifier:+}, D10 {d10} makes {d10 + modifier}"
    g.tell(f"For {platoon.name}, {here.points} in {area} is reported as {points}: {working}.", only=[])
    g.change(platoon, reports=platoon.reports | {area: Report(points, row, time, here.assaults)})
    confide(g, seat, time, f"{who} about {points} points in {area}.")
    return []


@rule("E4")
def interrogate(g: Turn, seat: str, area: str, prisoners: int) -> Next:
    total = g.die(6, "Interrogation", secret=True) + 2 * (prisoners - 1)
    row, minutes = ("G", 60) if total <= 3 else ("H", 30)
    platoon = g.state.platoons[seat]
    platoon = g.change(platoon, clock=min(platoon.clock + minutes, clock.nightfall(g.state.day)))
    text = f"Questioning {counted(prisoners, 'prisoner')} takes {clock.span(minutes)}, for a report on row {row}."
    confide(g, seat, platoon.clock, text)
    return [pass_on_report(seat, area, row, "The questioning suggests")]
