"""Sides, dates and numbers as the players read them."""

from datetime import date

from hexside.games.last_blitzkrieg.charts import Visibility
from hexside.games.last_blitzkrieg.geography import Side
from hexside.kit import counted

SIDE_NAMES: dict[Side, str] = {"allied": "Allied", "german": "German"}


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "\N{MINUS SIGN}")


def day(turn: date) -> str:
    return f"{turn.day} Dec"


def how_far(visibility: Visibility) -> str:
    return "unlimited" if visibility == "any" else counted(visibility, "hex")
