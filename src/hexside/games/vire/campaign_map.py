"""Where the areas lie on the campaign map, on which each is a block of five hexes by three."""

from functools import cache

from hexside.games.vire.setting import COLUMNS
from hexside.kit import Label


def place(area: str, across: int, down: int) -> Label:
    """A hex, counted from the middle of the area."""
    return f"{5 + 5 * COLUMNS.index(area[0]) + across:02}{3 * int(area[1]) + down:02}"


def anchor(area: str) -> Label:
    return place(area, 0, 0)


@cache
def block(area: str) -> tuple[Label, ...]:
    return tuple(place(area, across, down) for across in range(-2, 3) for down in range(-1, 2))
