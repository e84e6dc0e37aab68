"""How seats are named, and things counted, in prompts and in the log."""

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.forces import COMPANIES
from hexside.kit import counted


def company(seat: str) -> str:
    return f"{COMPANIES[seat]} Company"


def companies(seats: tuple[str, ...]) -> str:
    *others, last = (COMPANIES[seat] for seat in seats)
    return f"{', '.join(others)} and {last} Companies" if others else f"{last} Company"


def head_count(number: int) -> str:
    return counted(number, "man", "men")


def seat_name(seat: str) -> str:
    return "the Germans" if seat == GERMAN else company(seat)
