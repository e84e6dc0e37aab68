"""Where the game's hexes lie on the earth, and the plane geometry of hexes and their corners."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, radians, sqrt

from hexside.board.board import About, Board, Hex
from hexside.board.grid import Grid, Label, Sheet

Spot = tuple[float, float]
"""A point of the map, in hexes to the east and to the north."""

KM_PER_HEX = 1.25
"""Fitted to the towns that the text ties to hexes. The text itself says 1 km."""
_KM_PER_LATITUDE, _KM_PER_LONGITUDE = 111.23, 111.54
_LATITUDE, _LONGITUDE, _X, _Y = 50.2, 5.75, 58.20, 38.08
_COLUMN = sqrt(3) / 2

GRID = Grid(
    columns=(1, 124),
    rows=(0, 69),
    labels="sheets",
    rows_run="up",
    sheets={
        "A": Sheet((1, 62), (35, 69)),
        "B": Sheet((1, 62), (1, 34)),
        "C": Sheet((63, 124), (35, 69)),
        "D": Sheet((63, 124), (1, 34)),
    },
)
BLANK = Board(
    About(title="The Ardennes"),
    GRID,
    (
        Hex(GRID.label(column, row), *GRID.point(column, row), "open")
        for column, row in GRID.cells()
        if row > 0 or column % 2 == 0
    ),
)
CENTRES: dict[Label, Spot] = {label: (BLANK.hex(label).x * _COLUMN, -BLANK.hex(label).y / 2) for label in BLANK.hexes}


def spot_at(latitude: float, longitude: float) -> Spot:
    east = (longitude - _LONGITUDE) * _KM_PER_LONGITUDE * cos(radians(latitude))
    return _X + east / KM_PER_HEX, _Y + (latitude - _LATITUDE) * _KM_PER_LATITUDE / KM_PER_HEX


def degrees_of(spot: Spot) -> tuple[float, float]:
    latitude = _LATITUDE + (spot[1] - _Y) * KM_PER_HEX / _KM_PER_LATITUDE
    return latitude, _LONGITUDE + (spot[0] - _X) * KM_PER_HEX / (_KM_PER_LONGITUDE * cos(radians(latitude)))


def hex_at(spot: Spot) -> Label | None:
    """None off the map."""
    column, row = round(spot[0] / _COLUMN), round(spot[1])
    points = [GRID.point(column + across, row + up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
    return BLANK.at(min(points, key=lambda point: dist(spot, (point[0] * _COLUMN, -point[1] / 2))))


def distance_to_line(spot: Spot, line: Sequence[Spot]) -> float:
    return min((_distance_to_segment(spot, a, b) for a, b in pairwise(line)), default=dist(spot, line[0]))


def _distance_to_segment(spot: Spot, a: Spot, b: Spot) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((spot[0] - a[0]) * dx + (spot[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return dist(spot, (a[0] + along * dx, a[1] + along * dy))


def inside(spot: Spot, outline: Sequence[Spot]) -> bool:
    x, y = spot
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*outline, outline[0]])
    )
    return crossings % 2 == 1
