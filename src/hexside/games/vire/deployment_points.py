"""The active German, who garrisons the areas from a pool."""

from collections.abc import Iterator

from hexside.games.vire.areas import open_to
from hexside.games.vire.campaign_map import anchor
from hexside.games.vire.diaries import confide
from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.records import Area
from hexside.games.vire.resistance import BY_DEPLOYMENT, vary_resistance
from hexside.games.vire.setting import ROWS
from hexside.games.vire.state import Situation, Turn, attackers, now_for, rule
from hexside.kit import Next, Option, Refusal, counted

FOR_EACH_PLAYER, MOST_IN_AN_AREA = 7, 4
REINFORCEMENTS = (0, 0, 1, 1, 2, 3)
WARNED_FROM = 3


def reserve(g: Situation) -> int:
    """One point for each row that each platoon has still to cross."""
    return sum(ROWS - len(platoon.secured) for platoon in g.state.platoons.values())


def spare(g: Situation) -> int:
    """What is left to place. The first point in each area comes out of the reserve."""
    placed = sum(area.deployed - 1 for area in g.state.areas.values() if area.deployed and not area.taken_by)
    return g.state.deployment_points - reserve(g) - placed


def level_name(g: Situation, deployed: int) -> str:
    return g.setting.charts.levels[BY_DEPLOYMENT[deployed]].name


@rule("H2")
def man_the_front(g: Turn) -> Next:
    """What was not engaged yesterday goes back to the pool, and so does what the Americans have passed by."""
    front = {area.id for platoon in g.state.platoons.values() for area in open_to(g, platoon)}
    for area in g.state.areas.values():
        if not area.taken_by and not (area.engaged and area.id in front):
            g.change(area, deployed=0, level=None, points=None)
    return [garrison_areas(tuple(sorted(front)))]


@rule("H2")
def garrison_areas(g: Turn, threatened: tuple[str, ...]) -> Next:
    unsettled = tuple(id for id in threatened if g.state.areas[id].points is None)
    for id in unsettled:
        g.change(g.state.areas[id], deployed=max(1, g.state.areas[id].deployed))
    return [allot_points(unsettled)] if unsettled else []


@rule("H2")
def allot_points(g: Turn, areas: tuple[str, ...]) -> Next:
    left = spare(g)
    options = (
        Option(f"add to {id}", id, f"Make {id} {level_name(g, deployed + 1)}", "move", hex=anchor(id), note="+1")
        for id in areas
        if left > 0 and (deployed := g.state.areas[id].deployed) < MOST_IN_AN_AREA
    )
    text = f"Share {counted(left, 'spare deployment point')} among {', '.join(areas)}, or keep some back."
    if not areas[1:]:
        text = f"Strengthen {areas[0]} from your {counted(left, 'spare deployment point')}, or finish."
    if not left:
        text = f"You have no deployment points to spare for {', '.join(areas)}."
    chosen = g.may(
        GERMAN,
        text,
        options,
        decline="finish garrisoning",
        always=True,
        why_not=lambda *_: Refusal("A spare point goes in a threatened area, which may hold four.", "H2"),
    )
    if chosen:
        g.change(g.state.areas[chosen], deployed=g.state.areas[chosen].deployed + 1)
        return [allot_points(areas)]
    placed = ", ".join(f"{g.state.areas[id].deployed} in {id}" for id in areas)
    confide(g, GERMAN, min(now_for(g, id) for id in areas), f"Deployment points: {placed}.")
    return []


@rule("H3")
def answer_patrols(g: Turn, area: str) -> Next:
    patrolled = any(g.state.platoons[seat].tired for seat in attackers(g, area))
    return [call_reinforcements(area, False)] if patrolled else []


@rule("H3")
def call_reinforcements(g: Turn, area: str, held: bool) -> Next:
    offer = REINFORCEMENTS[g.die(6, "Reinforcements", secret=True) - 1]
    confide(g, GERMAN, now_for(g, area), _news(g.change(g.state.areas[area], offer=offer), held))
    return [reinforce(area, held)]


def _news(area: Area, held: bool) -> str:
    help = (
        f"Up to {counted(area.offer, 'deployment point')} can reach it."
        if area.offer
        else "No reinforcements can reach it."
    )
    return f"{area.id} has {'held' if held else 'been patrolled'}. {help}"


@rule("H3")
def reinforce(g: Turn, area: str, held: bool) -> Next:
    """He is asked even when he has no choice, or the Americans could tell that he had none."""
    here = g.state.areas[area]
    text = f"{_news(here, held)} Set its strength, with {counted(spare(g), 'point')} to spare."
    deployed = g.ask(GERMAN, text, _strengths(g, here, held), always=True, rule="H4" if held else None)
    g.change(here, deployed=deployed, offer=0)
    return [vary_resistance(area, held)] if held or deployed != here.deployed else []


def _strengths(g: Situation, area: Area, held: bool) -> Iterator[Option[int]]:
    most = min(MOST_IN_AN_AREA, area.deployed + min(area.offer, max(0, spare(g))))
    for deployed in range(1 if held else area.deployed, most + 1):
        verb = "Keep it" if deployed == area.deployed else "Raise it to" if deployed > area.deployed else "Cut it to"
        label = f"{verb} {level_name(g, deployed)} ({counted(deployed, 'point')})"
        yield Option(f"garrison of {deployed}", deployed, label)


@rule("H5")
def warn_of_armour(g: Turn, area: str) -> Next:
    """The die is thrown for every area, so that a throw says nothing."""
    die = g.die(6, "Warning of armour", secret=True)
    if g.state.areas[area].level != "armour":
        return []
    g.tell(f"The armour in {area} is {'heard' if die >= WARNED_FROM else 'not heard'}.", only=[])
    for seat in attackers(g, area) if die >= WARNED_FROM else ():
        platoon = g.state.platoons[seat]
        g.change(platoon, warned=area)
        confide(g, seat, now_for(g, area), f"Engines have been heard. Expect armour in {area}.")
    return []
