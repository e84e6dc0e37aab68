"""Counts and lists, as players read them."""

from collections.abc import Iterable


def counted(number: float, one: str, many: str = "") -> str:
    """`2 hexes`. Give `many` where the plural is not regular."""
    return f"{number:g} {one if number == 1 else many or one + ('es' if one.endswith('x') else 's')}"


def listed(words: Iterable[str]) -> str:
    """`A, B and C`."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
