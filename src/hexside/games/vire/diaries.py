"""Writing up each seat's war diary."""

from collections.abc import Iterable

from hexside.games.vire.engagement import ALLIED
from hexside.games.vire.records import Diary, Line
from hexside.games.vire.state import Turn


def enter(g: Turn, seats: Iterable[str], time: int, text: str, points: int = 0) -> None:
    """Write a line in each seat's diary."""
    g.put(*(Diary(seat, (*g.state.diaries[seat].lines, Line(time, text, points))) for seat in seats))


def confide(g: Turn, seat: str, time: int, text: str, points: int = 0, rule: str | None = None) -> None:
    """Tell one seat, and write it in that seat's diary."""
    who = g.state.platoons[seat].name if seat in g.state.platoons else None
    g.tell(f"{who}: {text}" if who else text, rule=rule, only=[seat], side=ALLIED if who else seat)
    enter(g, [seat], time, text, points)
