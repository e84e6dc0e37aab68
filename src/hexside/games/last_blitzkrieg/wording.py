"""Numbers, dates and lists as the players read them."""

from collections.abc import Sequence
from datetime import date

from hexside.games.last_blitzkrieg.charts import Visibility
from hexside.games.last_blitzkrieg.geography import Side

SIDE_NAMES: dict[Side, str] = {"allied": "Allied", "german": "German"}


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 'es' if noun == 'hex' else 's'}"


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "\N{MINUS SIGN}")


def joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def day(turn: date) -> str:
    return f"{turn.day} Dec"


def how_far(visibility: Visibility) -> str:
    return "unlimited" if visibility == "any" else counted(visibility, "hex")
