"""Calling for support, item by item."""

from collections.abc import Iterator
from functools import partial

from hexside.games.vire import clock
from hexside.games.vire.diaries import confide
from hexside.games.vire.engagement import Support
from hexside.games.vire.forces import support_id
from hexside.games.vire.prices import american_price
from hexside.games.vire.records import Guns, Platoon
from hexside.games.vire.state import Situation, Turn, dark, overnight, ready_at, rule
from hexside.kit import Chance, Next, Option, Preview, chances, counted, odds

BOMBARDMENT = "bombardment"
_USES = {
    "mmg": "A medium machine gun, which keeps its firepower out to long range.",
    "mortar": "It fires over the hedgerows, and can lay smoke.",
    "bazooka": "For armour, and for men at short range.",
    "flamethrower": "One of your men carries it. Close up, it ignores all cover.",
    "charge": "One of your men carries it. It is thrown once, from close up.",
    "radio": "A radio that calls in shells or smoke. The higher its fire value (FV), the heavier the guns.",
    "tank": "It sees over the hedgerows, and with it fewer men must get through to win.",
    "at-gun": "An anti-tank gun, with its crew of four.",
    BOMBARDMENT: "It falls before the battle, so that the Germans break sooner or fight worse.",
}


def off_table(kind: str) -> bool:
    return kind.startswith("radio")


def named(g: Situation, item: Support) -> str:
    name = g.setting.charts.assets[item.kind].name
    return f"{name} ({item.figures} figures)" if item.figures else name


def numbered(g: Situation, item: Support) -> str:
    """As `K Co Sherman no. 2`, to tell it from the others in a battle."""
    company, number = item.id.partition("/")[0], item.id.rpartition("-")[2]
    asset = g.setting.charts.assets[item.kind]
    return f"{company} Co {asset.name}" + f" no. {number}" * (asset.most != 1)


def held(platoon: Platoon, kind: str) -> int:
    if kind == BOMBARDMENT:
        return platoon.bombardment is not None
    return sum(item.kind == kind for item in platoon.support)


def price(g: Situation, kind: str, crew: int) -> int:
    return american_price(g, kind) + crew * american_price(g, "private")


def delays(g: Situation, platoon: Platoon, kind: str) -> tuple[int, ...]:
    """The minutes for each face of the die, or nothing where the item comes at once."""
    column = g.setting.charts.assets[kind].delay
    minutes = g.setting.charts.delays[column].minutes
    if kind == "bazooka" and held(platoon, kind):
        return minutes if overnight(g) else tuple(2 * each for each in minutes)
    return () if column == "company" and overnight(g) else minutes


def _wait(minutes: tuple[int, ...]) -> str:
    return f"up to {clock.span(max(minutes))}" if minutes else "at once"


def _preview(g: Situation, platoon: Platoon, kind: str) -> Preview:
    minutes = delays(g, platoon, kind)
    name, use = g.setting.charts.assets[kind].name, _USES["radio" if off_table(kind) else kind]
    if not minutes:
        return Preview(name, notes=(use,), rule="D2")
    spans = odds(lambda die: clock.span(minutes[die - 1]))
    waits: tuple[Chance, ...] = chances(spans, dict.fromkeys(reversed(spans), "plain"))
    return Preview(f"{name}: the wait", odds=waits, notes=(use,), rule="D2")


def _requests(g: Situation, platoon: Platoon) -> Iterator[Option[Support | str]]:
    for kind, asset in g.setting.charts.assets.items():
        if asset.most is not None and held(platoon, kind) >= asset.most:
            continue
        wait, preview = _wait(delays(g, platoon, kind)), partial(_preview, g, platoon, kind)
        if kept := next((item for item in platoon.spare if item.kind == kind), None):
            yield Option(f"keep {kind}", kept, f"Keep the {asset.name}: free, {wait}", preview=preview)
        else:
            cost = f"{'from ' * (len(asset.crew) > 1)}{price(g, kind, asset.crew[0])} VP"
            yield Option(f"call {kind}", kind, f"{asset.name}: {cost}, {wait}", preview=preview)


@rule("D1")
def more_support(g: Turn, seat: str) -> Next:
    """Once the wait has run past dark, there is nothing more to ask for today."""
    return [call_support(seat)] if ready_at(g, g.state.platoons[seat]) < dark(g) else []


@rule("D1")
def call_support(g: Turn, seat: str) -> Next:
    platoon = g.state.platoons[seat]
    text = f"Call for any support that you want: so far you are ready at {clock.hour(ready_at(g, platoon))}."
    wanted = g.may(seat, text, _requests(g, platoon), decline="finish calling support")
    if wanted is None:
        return []
    if isinstance(wanted, Support):
        return [arrange_support(seat, wanted, 0)]
    if wanted == BOMBARDMENT:
        return [call_guns(seat)]
    asset = g.setting.charts.assets[wanted]
    crews = (
        Option(f"crew of {crew}", crew, f"{counted(crew, 'assistant')}: {price(g, wanted, crew)} VP in all")
        for crew in asset.crew
    )
    crew = g.ask(seat, f"How many assistants come with the {asset.name}?", crews)
    id = support_id(seat, wanted, (*platoon.support, *platoon.spare))
    return [arrange_support(seat, Support(id, wanted, asset.gunner + crew), price(g, wanted, crew))]


@rule("D2")
def arrange_support(g: Turn, seat: str, item: Support, cost: int) -> Next:
    platoon = g.state.platoons[seat]
    table = delays(g, platoon, item.kind)
    minutes = table[g.die(6, "The wait for support", secret=True) - 1] if table else 0
    platoon = g.change(
        platoon,
        support=(*platoon.support, item),
        spare=tuple(each for each in platoon.spare if each != item),
        bill=platoon.bill + cost,
        waited=platoon.waited + minutes,
    )
    terms = f"for {cost} VP" if cost else "kept for nothing"
    wait = f"It takes {clock.span(minutes)} to arrange." if minutes else "It comes at once."
    confide(g, seat, ready_at(g, platoon), f"{named(g, item)}, {terms}. {wait}", -cost)
    return [more_support(seat)]


@rule("D3")
def call_guns(g: Turn, seat: str) -> Next:
    platoon, die = g.state.platoons[seat], g.die(6, "The wait for a bombardment", secret=True)
    minutes = g.setting.charts.delays[BOMBARDMENT].minutes[die - 1]
    g.tell(f"{platoon.name}'s bombardment will take {clock.span(minutes)}.", only=[])
    g.change(platoon, guns=Guns(die))
    return [an_hour_passes(seat)]


@rule("D3")
def an_hour_passes(g: Turn, seat: str) -> Next:
    platoon, delay = g.state.platoons[seat], g.setting.charts.delays[BOMBARDMENT]
    assert platoon.guns is not None
    die, due = platoon.guns.die, delay.minutes[platoon.guns.die - 1]
    waited = min(due, platoon.guns.waited + clock.HOUR)
    platoon = g.change(platoon, guns=Guns(die, waited), waited=platoon.waited + waited - platoon.guns.waited)
    if ready_at(g, platoon) >= clock.END:
        return [give_up_guns(seat)]
    if waited < due:
        return [await_guns(seat)]
    cost = american_price(g, BOMBARDMENT)
    g.change(platoon, guns=None, bombardment=delay.effect[die - 1], bill=platoon.bill + cost)
    confide(g, seat, ready_at(g, platoon), f"The guns are ready after {clock.span(due)}, for {cost} VP.", -cost)
    return [more_support(seat)]


@rule("D3")
def await_guns(g: Turn, seat: str) -> Next:
    platoon = g.state.platoons[seat]
    assert platoon.guns is not None
    now = clock.when(ready_at(g, platoon))
    text = f"After {clock.span(platoon.guns.waited)} the guns are not ready, and it is {now}: do you wait?"
    waits = g.ask(seat, text, [Option("wait another hour", True), Option("cancel the bombardment", False)])
    return [an_hour_passes(seat) if waits else give_up_guns(seat)]


@rule("D3")
def give_up_guns(g: Turn, seat: str) -> Next:
    platoon = g.state.platoons[seat]
    assert platoon.guns is not None
    g.change(platoon, guns=None)
    text = f"The bombardment is cancelled. It has cost {clock.span(platoon.guns.waited)}, and no points."
    confide(g, seat, min(ready_at(g, platoon), clock.END), text)
    return [more_support(seat)]
