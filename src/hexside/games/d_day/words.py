"""How the prompts and the log name things."""

from collections.abc import Sequence

from hexside.games.d_day.setting import Situation
from hexside.games.d_day.units import ALLIED, GERMAN
from hexside.kit import Label

SIDE_NAMES = {ALLIED: "The Allies", GERMAN: "The Germans"}


def place_name(g: Situation, hex: Label) -> str:
    name = g.board.hex(hex).name
    return f"{name} ({hex})" if name else hex


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def counted(number: float, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
