"""The documents that each viewer may open: briefings, diaries, rosters and the price list."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from hexside.games.vire import clock
from hexside.games.vire.briefings import TABLE_INCHES, american_briefing, german_briefing
from hexside.games.vire.engagement import GERMAN, Engagement
from hexside.games.vire.prices import standard_prices
from hexside.games.vire.records import Platoon
from hexside.games.vire.roster import post, squad_name
from hexside.games.vire.skirmish import referee
from hexside.games.vire.state import Situation
from hexside.games.vire.wording import company
from hexside.kit import UMPIRE, Paper, Plate, Section


def papers(g: Situation, viewer: str) -> dict[str, str]:
    return {id: title for id, title, _ in _shelf(g, viewer)}


def paper(g: Situation, viewer: str, id: str) -> Paper:
    return next(write for each, _, write in _shelf(g, viewer) if each == id)()


def _shelf(g: Situation, viewer: str) -> Iterator[tuple[str, str, Callable[[], Paper]]]:
    def whose(seat: str) -> str:
        return f" ({_name(seat)})" if viewer == UMPIRE else ""

    seats = [seat for seat in g.state.diaries if viewer in (seat, UMPIRE)]
    for id, engagement in g.state.engagements.items():
        for seat in seats if engagement.mode == "table" else ():
            title = f"Briefing for {id}{whose(seat)}"
            if seat in engagement.seats:
                yield f"briefing-{id}-{seat}", title, partial(american_briefing, g, engagement, seat)
            elif seat == GERMAN and id in g.state.battles:
                yield f"briefing-{id}-{seat}", title, partial(german_briefing, g, engagement)
        if viewer == UMPIRE and engagement.mode == "screen" and id in g.state.battles:
            yield f"battle-{id}", f"The battle for {id}", partial(_battle, g, engagement)
    for seat in seats:
        yield f"diary-{seat}", f"Diary{whose(seat)}", partial(_diary, g, seat)
        if seat != GERMAN:
            yield f"roster-{seat}", f"Roster{whose(seat)}", partial(_roster, g.state.platoons[seat])
    yield "prices", "Prices", partial(_prices, g)


def _name(seat: str) -> str:
    return "Germans" if seat == GERMAN else company(seat)


def _battle(g: Situation, engagement: Engagement) -> Paper:
    shown = referee.scene(g, engagement.id, UMPIRE)
    plate = Plate(engagement.area, tuple(piece for piece in shown.pieces if piece.hex), shown.overlays, TABLE_INCHES)
    panels = (
        Section(panel.title, columns=("", ""), rows=tuple((row.label, row.value) for row in panel.rows))
        for panel in shown.panels
    )
    return Paper(
        f"The battle for {engagement.area}, with nothing hidden", (Section(shown.heading, plate=plate), *panels)
    )


def _diary(g: Situation, seat: str) -> Paper:
    """The German's battles are written up as their results come in, so his lines are put in order of time."""
    lines = g.state.diaries[seat].lines
    width = 2 if seat == GERMAN else 3
    by_day = groupby(
        sorted(lines, key=lambda line: line.time if seat == GERMAN else 0), lambda line: clock.day_of(line.time)
    )
    days = tuple(
        Section(
            clock.date(day),
            columns=("Time", "What happened", "VP")[:width],
            rows=tuple(
                (clock.hour(line.time), line.text, f"{line.points:+}" * bool(line.points))[:width] for line in today
            ),
        )
        for day, today in by_day
    )
    return Paper(f"{_name(seat)}: war diary", days or (Section(paragraphs=("Nothing has happened yet.",)),))


def _roster(platoon: Platoon) -> Paper:
    squads = tuple(
        Section(
            squad_name(squad),
            columns=("Number", "Post", "Note"),
            rows=tuple(
                (man.id, post(man), "hero" if man.hero else "on last night's patrol" * (man.id in platoon.tired))
                for man in men
            ),
        )
        for squad, men in groupby(platoon.men, lambda man: man.squad)
    )
    return Paper(f"{platoon.name}: roster of {len(platoon.men)} men", squads)


def _prices(g: Situation) -> Paper:
    lists = tuple(
        Section(
            group,
            columns=("Item", "Points", ""),
            rows=tuple(
                (name, str(g.state.prices.get(key, price)), "the club's" * (key in g.state.prices))
                for key, (_, name, price) in items
            ),
        )
        for group, items in groupby(standard_prices(g).items(), lambda item: item[1][0])
    )
    note = (
        "Crewmen cost what riflemen do. The designer prices only American support and German works; the rest are ours."
    )
    return Paper("Prices", (Section(paragraphs=(note,)), *lists))
