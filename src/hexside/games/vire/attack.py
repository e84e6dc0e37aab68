"""From an order to attack to the first shot."""

from collections.abc import Iterator

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.aftermath import after_battle
from hexside.games.vire.campaign_map import anchor
from hexside.games.vire.diaries import confide, enter
from hexside.games.vire.engagement import ALLIED, GERMAN, Contingent, Defence, Engagement, Mode
from hexside.games.vire.forces import LEAST_FIGURES, PLATOON_POINTS, most_of
from hexside.games.vire.muster import muster
from hexside.games.vire.records import Order, Platoon
from hexside.games.vire.roster import picked_men
from hexside.games.vire.skirmish.referee import deploy, fight
from hexside.games.vire.state import Situation, Turn, attackers, dark, dawn, ready_at, rule
from hexside.games.vire.support import call_support
from hexside.games.vire.table_result import enter_result
from hexside.games.vire.wording import companies, company
from hexside.kit import Next, Option

WAYS: dict[Mode, str] = {"table": "with miniatures", "screen": "on the screen", "auto": "by the computer"}
PATROL_SIZES = (3, 4, 6, 8, 12)


def mode_of(g: Situation, area: str) -> Mode:
    return g.state.areas[area].mode or g.setting.options.battles


def _orders(g: Situation, platoon: Platoon, area: str) -> Iterator[Option[Order | str]]:
    ready = ready_at(g, platoon)
    if ready < dark(g):
        if len(platoon.men) >= LEAST_FIGURES:
            full_day = clock.full_day(g.state.day)
            for start in sorted({ready, max(ready, full_day), max(ready, platoon.rested)}):
                label = f"Attack at {clock.hour(start)}" + f" ({clock.light(start)})" * (clock.light(start) != "day")
                label += f", without {len(platoon.tired)} tired men" * (start < platoon.rested)
                yield Option("attack" if start == ready else f"attack at {clock.hour(start)}", Order(start), label)
        yield Option("support", "support", "Call for support…")
        if attackers(g, area) == (platoon.id,) and len(platoon.men) >= LEAST_FIGURES:
            yield Option("daylight patrol", "patrol", "Send a daylight patrol first…")
        if g.setting.options.mixed and not platoon.proposed:
            yield Option("another way", "way", "Change how this battle is fought…")
    yield Option("stand down", "rest", f"Stand down {_until(g)}")


def _until(g: Situation) -> str:
    return "until tomorrow" if g.state.day < clock.DAYS else "for good"


@rule("E1")
def order_attack(g: Turn, seat: str) -> Next:
    platoon = g.state.platoons[seat]
    area, ready = platoon.target, ready_at(g, platoon)
    assert area is not None
    text = f"{known_of(g, platoon, area)} Give your orders."
    if ready >= dark(g):
        text = "Your support cannot be ready before dark, so there is no attack today."
        text += " It is kept for your next one." * (g.state.day < clock.DAYS)
    order = g.ask(seat, text, _orders(g, platoon, area), always=True)
    if order == "support":
        g.change(platoon, undecided=True)
        return [call_support(seat)]
    if order == "way":
        others = (
            Option(f"fight {WAYS[mode]}", mode, WAYS[mode].capitalize()) for mode in WAYS if mode != mode_of(g, area)
        )
        text = f"How should the battle for {area} be fought, if its other players agree?"
        mode = g.ask(seat, text, others, rule="E2")
        g.change(platoon, undecided=True, proposed=True)
        return [agree_mode(seat, area, mode, (*(id for id in attackers(g, area) if id != seat), GERMAN))]
    if order == "patrol":
        awake = len(_awake(platoon, ready))
        sizes = (Option(f"send {men} men", men) for men in PATROL_SIZES if men <= awake)
        text = "How many men go? The rest can follow, and make it an attack."
        order = Order(ready, g.ask(seat, text, sizes, rule="E4"))
    g.change(platoon, order=order if isinstance(order, Order) else None, undecided=False, proposed=False)
    return []


@rule("E1")
def until_decided(g: Turn, seat: str) -> Next:
    """It waits behind each of a player's questions, so that his lane looks the same whichever he is answering."""
    return [order_attack(seat), until_decided(seat)] if g.state.platoons[seat].undecided else []


def known_of(g: Situation, platoon: Platoon, area: str) -> str:
    armour = " Expect armour." if platoon.warned == area else ""
    if (report := platoon.reports.get(area)) is None:
        return f"You have no report of {area}.{armour}"
    if report.assaults < g.state.areas[area].assaults:
        return f"{area} was said to hold {report.points} points, before the last attack on it.{armour}"
    return f"{area} is said to hold about {report.points} points, to a full platoon's {PLATOON_POINTS}.{armour}"


@rule("E2")
def agree_mode(g: Turn, seat: str, area: str, mode: Mode, others: tuple[str, ...]) -> Next:
    party = (*attackers(g, area), GERMAN)
    if not others:
        g.change(g.state.areas[area], mode=mode)
        g.tell(f"The battle for {area} will be fought {WAYS[mode]}.", only=party)
        return []
    text = f"{company(seat)} would like the battle for {area} to be fought {WAYS[mode]}. Do you agree?"
    if g.ask(others[0], text, [Option("agree", True), Option("refuse", False)]):
        return [agree_mode(seat, area, mode, others[1:])]
    g.tell(f"The battle for {area} will still be fought {WAYS[mode_of(g, area)]}.", only=party)
    return []


def _awake(platoon: Platoon, time: int) -> list[str]:
    return [man.id for man in platoon.men if man.id not in platoon.tired or time >= platoon.rested]


def _contingent(platoon: Platoon, start: int) -> Contingent:
    assert platoon.order is not None
    awake = _awake(platoon, start)
    tired = tuple(man.id for man in platoon.men if man.id not in awake)
    rest = -((start - platoon.rested) // clock.HOUR) if tired else 0
    scouts = picked_men(tuple(man for man in platoon.men if man.id in awake), platoon.order.scouts)
    return Contingent(platoon.id, platoon.men, platoon.support, tired, rest, scouts)


@rule("E1", boundary=True)
def launch_attack(g: Turn, area: str) -> Next:
    """Partners have waited side by side, so the battle starts when the last of them is ready."""
    for seat in attackers(g, area):
        if (platoon := g.state.platoons[seat]).order is None:
            g.change(platoon, target=None)
            g.tell(f"{platoon.name} does not attack today.", rule="E6", side=ALLIED)
            enter(g, [seat], max(platoon.clock, dawn(g)), f"We stand down {_until(g)}.")
    going = [g.state.platoons[seat] for seat in attackers(g, area)]
    if not going:
        return []
    here, mode = g.state.areas[area], mode_of(g, area)
    assert here.points is not None
    start = max(platoon.order.start for platoon in going if platoon.order)
    platoons = tuple(_contingent(platoon, start) for platoon in going)
    defence = Defence(here.points, here.level == "armour", standing=here.works, digging=not here.engaged)
    met = {id: min(count, most_of(g.setting.charts.german_list, defence, id)) for id, count in here.garrison.items()}
    defence = structs.replace(defence, purchase={id: count for id, count in met.items() if count})
    engagement = Engagement(area, area, start, platoons, defence, mode, bool(platoons[0].scouts))
    g.put(engagement)
    g.tell(
        f"{companies(engagement.seats)}: into {area} at {clock.hour(start)}", "phase", side=ALLIED, hexes=[anchor(area)]
    )
    what = f"A patrol of {len(platoons[0].scouts)} goes into" if engagement.patrol else "We attack"
    enter(g, engagement.seats, start, f"{what} {area}.")
    enter(g, [GERMAN], start, f"The Americans enter {area}.")
    battle = enter_result(area) if mode == "table" else fight(area)
    return [*([] if met else [muster(area)]), bombard(area), deploy(area), battle, after_battle(area)]


@rule("D4")
def bombard(g: Turn, id: str) -> Next:
    """If partners have each paid for one, the better throw counts."""
    engagement = g.state.engagements[id]
    bonuses = [g.state.platoons[seat].bombardment for seat in engagement.seats if not engagement.patrol]
    totals = [g.die(10, "Bombardment", secret=True) + bonus for bonus in bonuses if bonus is not None]
    if not totals:
        return []
    effect = g.setting.charts.shelling(max(totals))
    defence = structs.replace(engagement.defence, break_point=effect.break_point, green=effect.green)
    g.change(engagement, defence=defence)
    text = (
        "are now green, and each platoon leader is a level lower"
        if effect.green
        else f"will break at {effect.break_point}%"
    )
    confide(g, GERMAN, engagement.start, f"{engagement.area} is bombarded. Its troops {text}.")
    g.tell(f"The guns fall on {engagement.area}. You cannot tell what they have done.", only=engagement.seats)
    return []
