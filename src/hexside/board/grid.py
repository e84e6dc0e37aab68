"""Flat-topped hex grids and the ways that games number them."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

Label = str
"""A hex's printed number, such as `0611`, `AA15` or `C30.11`."""

Point = tuple[int, int]
"""A hex's centre: x counts columns to the east, y counts half hexes to the south."""

DIRECTIONS: tuple[Point, ...] = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
"""The steps to the six neighbours, clockwise from north."""


def distance(a: Point, b: Point) -> int:
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if down <= across else (across + down) // 2


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """One sheet of a large map. Its own numbers start again from 1 at its first column and row."""

    columns: tuple[int, int]
    rows: tuple[int, int]


class Grid(Struct, frozen=True, forbid_unknown_fields=True):
    columns: tuple[int, int]
    """The first and last column."""
    rows: tuple[int, int]
    labels: Literal["digits", "letters", "sheets"]
    """`0611`; `F11`, with AA, BB, CC after Z; or `C6.11`, on the sheet named C."""
    shifted: Literal["even", "odd"] = "even"
    """The columns that sit half a hex toward the higher rows."""
    rows_run: Literal["down", "up"] = "down"
    sheets: dict[str, Sheet] = field(default_factory=dict)

    def cells(self) -> Iterator[tuple[int, int]]:
        """Every column and row, a column at a time."""
        for column in range(self.columns[0], self.columns[1] + 1):
            for row in range(self.rows[0], self.rows[1] + 1):
                yield column, row

    def point(self, column: int, row: int) -> Point:
        y = 2 * row + (column % 2 == (self.shifted == "odd"))
        return column, y if self.rows_run == "down" else -y

    def label(self, column: int, row: int) -> Label:
        if self.labels == "digits":
            return f"{column:02}{row:02}"
        if self.labels == "letters":
            repeats, letter = divmod(column - 1, 26)
            return f"{chr(ord('A') + letter) * (repeats + 1)}{row}"
        for margin in (0, 1):
            for name, sheet in self.sheets.items():
                if _within(sheet, column, row, margin):
                    return f"{name}{column - sheet.columns[0] + 1}.{row - sheet.rows[0] + 1:02}"
        raise ValueError(f"column {column}, row {row} is on no sheet")

    def cell(self, label: str) -> tuple[int, int] | None:
        """The column and row that a label names, in any letter case. A seam hex has a name on each sheet."""
        text = label.strip().upper()
        if self.labels == "digits":
            found = re.fullmatch(r"([0-9]{2})([0-9]{2})", text)
            return (int(found[1]), int(found[2])) if found else None
        if self.labels == "letters":
            found = re.fullmatch(r"(([A-Z])\2*)([0-9]{1,3})", text)
            return (26 * (len(found[1]) - 1) + ord(found[2]) - ord("A") + 1, int(found[3])) if found else None
        found = re.fullmatch(r"([A-Z]+)([0-9]{1,3})\.([0-9]{2})", text)
        if not found or not (sheet := self.sheets.get(found[1])):
            return None
        column, row = sheet.columns[0] + int(found[2]) - 1, sheet.rows[0] + int(found[3]) - 1
        return (column, row) if _within(sheet, column, row, margin=1) else None


def _within(sheet: Sheet, column: int, row: int, margin: int) -> bool:
    return (
        sheet.columns[0] - margin <= column <= sheet.columns[1] + margin
        and sheet.rows[0] - margin <= row <= sheet.rows[1] + margin
    )
