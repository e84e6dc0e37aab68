"""How the prompts and the log name things."""

from hexside.games.d_day.setting import Situation
from hexside.games.d_day.units import ALLIED, GERMAN
from hexside.kit import Label

SIDE_NAMES = {ALLIED: "The Allies", GERMAN: "The Germans"}


def place_name(g: Situation, hex: Label) -> str:
    name = g.board.hex(hex).name
    return f"{name} ({hex})" if name else hex
