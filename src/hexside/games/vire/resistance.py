"""How strongly an area is held."""

from hexside.games.vire.diaries import confide
from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.state import Situation, Turn, now_for, rule
from hexside.kit import Next

BY_DEPLOYMENT = {1: "light", 2: "medium", 3: "heavy", 4: "armour"}


def base_level(first: int, again: int) -> str:
    """From the modified first die, and the die that is thrown again after a 1 or a 6."""
    if first == 1:
        return "weak" if again == 1 else "light"
    if first >= 6:
        return "armour" if again >= 5 else "heavy"
    return "light" if first <= 3 else "medium"


def advances_alone(g: Situation, area: str) -> bool:
    """Nobody leaves a row to attack the first."""
    targets = [platoon.target for platoon in g.state.platoons.values() if platoon.target]
    return area[1] != "1" and sum(target[1] == area[1] for target in targets) == 1


@rule("C1")
def roll_resistance(g: Turn, area: str) -> Next:
    if g.state.areas[area].points is not None:
        return []
    if g.setting.active:
        return [vary_resistance(area, False)]
    alone = advances_alone(g, area)
    first = g.die(6, "Resistance", secret=True) + alone
    level = base_level(first, g.die(6, "Resistance, again", secret=True) if first == 1 or first >= 6 else 0)
    g.change(g.state.areas[area], level=level)
    text = f"Resistance in {area} is {g.setting.charts.levels[level].name}"
    g.tell(text + (", with +1 for a lone advance." if alone else "."), only=[GERMAN], rule="C2" if alone else None)
    return [vary_resistance(area, False)]


@rule("C1")
def vary_resistance(g: Turn, area: str, held: bool) -> Next:
    """After a failed attack the throw is at -1, unless it is a 6 (C3)."""
    here, charts = g.state.areas[area], g.setting.charts
    level = BY_DEPLOYMENT[here.deployed] if g.setting.active else here.level
    assert level is not None
    die = g.die(6, "Variation", secret=True)
    points = charts.points(level, max(1, die - 1) if held and die < 6 else die)
    g.change(here, level=level, points=points, garrison={})
    text = f"{area} is {'now ' * (here.points is not None)}held by {points} points ({charts.levels[level].name})."
    confide(g, GERMAN, now_for(g, area), text, rule="C3" if held else None)
    return []
