"""What must be true of a campaign at every pause."""

from collections import Counter
from collections.abc import Iterator

from hexside.games.vire import clock
from hexside.games.vire.deployment_points import MOST_IN_AN_AREA, spare
from hexside.games.vire.forces import LEAST_FIGURES
from hexside.games.vire.records import Platoon
from hexside.games.vire.roster import vacancies
from hexside.games.vire.state import Situation

LEAST_POINTS = 100


def faults(g: Situation) -> Iterator[str]:
    state = g.state
    if not 0 <= state.day <= clock.DAYS:
        yield f"the campaign has no day {state.day}"
    for platoon in state.platoons.values():
        yield from _platoon(g, platoon)
    for area in state.areas.values():
        if area.points is not None and area.points < LEAST_POINTS:
            yield f"{area.id} has too few points for a garrison of {LEAST_FIGURES}"
        if not 0 <= area.deployed <= MOST_IN_AN_AREA * g.setting.active:
            yield f"{area.id} holds {area.deployed} deployment points"
        if g.setting.active and area.points and not area.deployed:
            yield f"{area.id} has a garrison and no deployment point"
    if g.setting.active and spare(g) < 0:
        yield "the German has too few deployment points for the rows still to be crossed"
    for engagement in state.engagements.values():
        if clock.light(engagement.start) == "dark":
            yield f"the battle for {engagement.area} starts in the dark"
    if any(price < 1 for price in state.prices.values()):
        yield "something is priced at less than 1"


def _platoon(g: Situation, platoon: Platoon) -> Iterator[str]:
    if len({man.id for man in platoon.men}) < len(platoon.men) or min(vacancies(platoon.men).values()) < 0:
        yield f"{platoon.name} has more men than its establishment"
    if any(not 0 <= man.squad <= 3 for man in platoon.men):
        yield f"{platoon.name} has a man in no squad"
    for row, area in enumerate(platoon.secured, 1):
        if int(area[1]) != row or platoon.id not in g.state.areas[area].taken_by:
            yield f"{platoon.name} has not taken one area in each row, in order"
    for kind, count in Counter(item.kind for item in platoon.support).items():
        if count > (g.setting.charts.assets[kind].most or count):
            yield f"{platoon.name} has {count} of {kind}"
    in_play = clock.START <= platoon.clock <= clock.nightfall(max(1, g.state.day))
    if not in_play or not clock.FIRST_LIGHT <= platoon.clock % clock.DAY <= clock.DARK or platoon.waited < 0:
        yield f"{platoon.name}'s clock is outside the hours of play"
    if platoon.guns and not 1 <= platoon.guns.die <= 6:
        yield f"{platoon.name}'s bombardment has no delay"
