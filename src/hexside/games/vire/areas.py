"""Choosing where to attack: overnight by rank, and by day straight on."""

from __future__ import annotations

from collections.abc import Iterator

from hexside.games.vire import clock
from hexside.games.vire.campaign_map import anchor
from hexside.games.vire.diaries import enter
from hexside.games.vire.engagement import ALLIED
from hexside.games.vire.records import Area, Platoon
from hexside.games.vire.setting import ROWS
from hexside.games.vire.state import Situation, Turn, attackers, dark, rule
from hexside.games.vire.wording import companies, company
from hexside.kit import Next, Option, Refusal, together


def open_to(g: Situation, platoon: Platoon) -> list[Area]:
    return [area for area in g.state.areas.values() if area.row == platoon.next_row and not area.taken_by]


def last_capture(g: Situation, platoon: Platoon) -> int:
    taken_at = g.state.areas[platoon.secured[-1]].taken_at if platoon.secured else None
    return clock.END + 1 if taken_at is None else taken_at


@rule("B1")
def rank_platoons(g: Turn) -> Next:
    waiting, order = [platoon for platoon in g.state.platoons.values() if platoon.next_row <= ROWS], list[str]()
    while waiting:
        earliest = min(last_capture(g, platoon) for platoon in waiting)
        tied = [platoon.id for platoon in waiting if last_capture(g, platoon) == earliest]
        order.append(g.draw("Who chooses an area first", tied))
        waiting = [platoon for platoon in waiting if platoon.id != order[-1]]
    if len(order) > 1:
        g.tell(f"Areas are chosen in this order: {', '.join(map(company, order))}.")
    return [choose_area(seat) for seat in order]


@rule("B1")
def choose_area(g: Turn, seat: str, refused: tuple[str, ...] = ()) -> Next:
    platoon = g.state.platoons[seat]

    def options() -> Iterator[Option[str]]:
        for area in open_to(g, platoon):
            if not (there := attackers(g, area.id)):
                title = g.setting.table(area.id).about.title
                yield Option(f"attack {area.id}", area.id, f"Attack {title}", "move", hex=anchor(area.id), note=area.id)
            elif area.id not in refused:
                label = f"Ask to join {companies(there)} in {area.id}"
                yield Option(f"join {area.id}", area.id, label, "move", hex=anchor(area.id), note="join")

    area = g.ask(
        seat,
        f"Choose an area of row {platoon.next_row} to attack on {clock.date(g.state.day)}.",
        options(),
        why_not=lambda *_: Refusal(f"Click the middle of an area in row {platoon.next_row} that is not taken.", "B1"),
    )
    return [ask_to_join(seat, area, refused) if attackers(g, area) else aim_at(seat, area)]


@rule("B2")
def ask_to_join(g: Turn, seat: str, area: str, refused: tuple[str, ...]) -> Next:
    text = f"{company(seat)} asks to join your attack on {area}, for an equal share of its points."
    answers = [Option("agree", True, "Attack together"), Option("refuse", False, "Attack without them")]
    if g.ask(attackers(g, area)[0], text, answers):
        return [aim_at(seat, area)]
    g.tell(f"{company(seat)} may not join the attack on {area}.", side=ALLIED)
    return [choose_area(seat, (*refused, area))]


@rule("B1")
def aim_at(g: Turn, seat: str, area: str) -> Next:
    partners = attackers(g, area)
    platoon = g.change(g.state.platoons[seat], target=area)
    text = f"will attack {area}" + (f", with {companies(partners)}." if partners else ".")
    g.tell(
        f"{platoon.name} {text}",
        side=ALLIED,
        hexes=[anchor(area)],
        rule="B2" if partners else _chosen_under(platoon, area),
    )
    return []


def _chosen_under(platoon: Platoon, area: str) -> str:
    """The rule by which a platoon goes for an area: overnight, pressing on, or trying again."""
    return "B1" if platoon.fought is None else "E6" if platoon.fought == area else "B3"


def onward(g: Situation, platoon: Platoon) -> str | None:
    """The one area that a platoon may go on to attack today."""
    if platoon.fought is None or platoon.clock >= dark(g) or platoon.next_row > ROWS:
        return None
    area = f"{platoon.fought[0]}{platoon.next_row}"
    return None if g.state.areas[area].taken_by else area


@rule("B3")
def go_on(g: Turn) -> Next:
    lanes = {id: [press_on(id, area)] for id, platoon in g.state.platoons.items() if (area := onward(g, platoon))}
    return [together(lanes)] if lanes else []


@rule("B3")
def press_on(g: Turn, seat: str, area: str) -> Next:
    platoon = g.state.platoons[seat]
    label = f"Try for {area} again" if area == platoon.fought else f"Press on to {area}"
    left = clock.span(dark(g) - platoon.clock)
    text = f"It is {clock.hour(platoon.clock)}, with {left} of daylight left: do you attack again today?"
    answers = [Option("press on", True, label), Option("stop for the day", False)]
    if g.ask(seat, text, answers, rule=_chosen_under(platoon, area)):
        return [aim_at(seat, area)]
    g.tell(f"{platoon.name} stops for the day.", side=ALLIED)
    enter(g, [seat], platoon.clock, "We stop for the day.")
    return []
