"""The hexes of a VASSAL board: where each lies on the picture, and what the module calls it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexside.board.picture import Pixel
from hexside.content.maps import MOST_HEXES
from hexside.packs.vassal import HexGrid, ModuleBoard, Numbering, Zone

USUAL_EXTENT = 16
"""In hexes, of a board whose size nothing gives."""
MOST_WORK = 20_000_000
"""Hexes times the corners of the zones that they are tested against."""

Box = tuple[float, float, float, float]


class Region(NamedTuple):
    """A part of a board that has one grid."""

    grid: HexGrid
    numbering: Numbering | None
    zone: Zone | None
    """None for the board's own grid."""


class ModuleHex(NamedTuple):
    pixel: Pixel
    raw: tuple[int, int]
    """Its column and row, counted from the grid's origin."""
    numbers: tuple[int, int] | None
    """Its printed column and row. A is 1."""
    label: str


def regions(board: ModuleBoard) -> list[Region]:
    """The board's own grid comes first."""
    own = [Region(board.grid, board.numbering, None)] if board.grid else []
    return own + [Region(zone.grid, zone.numbering, zone) for zone in board.zones if zone.grid and not zone.parent_grid]


def centre(grid: HexGrid, column: int, row: int) -> Pixel:
    x, y = grid.x0 + column * grid.dx, grid.y0 + (row + column % 2 / 2) * grid.dy
    return (y, x) if grid.sideways else (x, y)


def off_centre(grid: HexGrid, pixel: Pixel) -> float:
    """How far it is from the nearest hex's centre."""
    x, y = pixel[::-1] if grid.sideways else pixel
    west = math.floor((x - grid.x0) / grid.dx)
    nearest = (centre(grid, column, round((y - grid.y0) / grid.dy - column % 2 / 2)) for column in (west, west + 1))
    return min(math.dist(pixel, each) for each in nearest)


def hexes_of(board: ModuleBoard, region: Region) -> Iterator[ModuleHex]:
    """Those whose centres are on it."""
    grid, zone = region.grid, region.zone if region.zone and len(region.zone.path) > 2 else None
    left, top, right, bottom = _box(zone.path) if zone else _extent(board, grid)
    (west, east), (north, south) = ((top, bottom), (left, right)) if grid.sideways else ((left, right), (top, bottom))
    columns = range(math.ceil((west - grid.x0) / grid.dx), math.floor((east - grid.x0) / grid.dx) + 1)
    rows = range(math.floor((north - grid.y0) / grid.dy), math.floor((south - grid.y0) / grid.dy) + 1)
    if len(columns) * len(rows) > min(MOST_HEXES, MOST_WORK // len(zone.path) if zone else MOST_HEXES):
        raise ValueError(f"the board {board.name} has too many hexes: a map may have {MOST_HEXES:,} at most")
    if region.numbering and any(region.numbering.descending) and not (zone or board.size):
        raise ValueError(f"the board {board.name} is numbered from its far edge, which only its picture can give")
    for column in columns:
        for row in rows:
            x, y = pixel = centre(grid, column, row)
            if left <= x <= right and top <= y <= bottom and (zone is None or _inside(zone.path, pixel)):
                numbers = _numbers(region, column, row, right - left, bottom - top)
                yield ModuleHex(pixel, (column, row), numbers, _label(region, numbers) if numbers else "")


def _extent(board: ModuleBoard, grid: HexGrid) -> Box:
    if board.size:
        return 0, 0, *board.size
    if board.stacks:
        return 0, 0, max(x for x, _ in board.stacks) + 2 * grid.dy, max(y for _, y in board.stacks) + 2 * grid.dy
    return 0, 0, USUAL_EXTENT * grid.dx, USUAL_EXTENT * grid.dy


def _box(path: Sequence[Pixel]) -> Box:
    xs, ys = zip(*path, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _inside(path: Sequence[Pixel], pixel: Pixel) -> bool:
    (x, y), inside = pixel, False
    for (x1, y1), (x2, y2) in zip(path, [*path[1:], path[0]], strict=True):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
    return inside


def _numbers(region: Region, column: int, row: int, width: float, height: float) -> tuple[int, int] | None:
    grid, numbering, odd = region.grid, region.numbering, column % 2
    if numbering is None:
        return None
    # VASSAL divides the height by dx and the width by dy, whichever way the grid lies.
    by_height, by_width = math.floor(height / grid.dx + 0.5), math.floor(width / grid.dy + 0.5)
    last_column, last_row = (by_height, by_width) if grid.sideways else (by_width, by_height)
    columns_descend, rows_descend = numbering.descending[::-1] if grid.sideways else numbering.descending
    column, row = last_column - column if columns_descend else column, last_row - row if rows_descend else row
    if numbering.stagger and odd:
        row += -1 if rows_descend else 1
    if numbering.oblique:
        row += int(column / 2) if numbering.stagger else 1 - int(column / 2)
    return column + numbering.offsets[0] + numbering.letters[0], row + numbering.offsets[1] + numbering.letters[1]


def _label(region: Region, numbers: tuple[int, int]) -> str:
    numbering, zone = region.numbering, region.zone
    assert numbering is not None
    column, row = map(_name, numbers, numbering.letters, numbering.leading)
    label = numbering.separator.join([column, row] if numbering.column_first else [row, column])
    label = numbering.format.replace("$gridLocation$", label).replace("$column$", column).replace("$row$", row)
    if zone and "$gridLocation$" in zone.format:
        return zone.format.replace("$gridLocation$", label).replace("$name$", zone.name)
    return label


def _name(number: int, letters: bool, leading: int) -> str:
    number -= letters
    repeats, letter = divmod(abs(number), 26)
    text = chr(ord("A") + letter) * min(repeats + 1, 40) if letters else str(abs(number)).zfill(leading + 1)
    return f"{'-' * (number < 0)}{text}"
