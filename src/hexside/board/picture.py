"""A picture of a map, such as a scan, and where the grid lies on it."""

from collections.abc import Mapping, Sequence
from math import sqrt

from msgspec import Struct

from hexside.board.grid import Label, Point

Pixel = tuple[float, float]

_COLUMN, _HALF_HEX = 1.5, sqrt(3) / 2


class Fit(Struct, frozen=True):
    """From a hex's centre to the picture's pixels."""

    origin: Pixel
    across: Pixel
    """One column to the east."""
    down: Pixel
    """Half a hex to the south."""

    def pixel(self, point: Point) -> Pixel:
        x, y = point
        return (
            self.origin[0] + x * self.across[0] + y * self.down[0],
            self.origin[1] + x * self.across[1] + y * self.down[1],
        )

    @property
    def area(self) -> float:
        """Negative where the picture would be seen in a mirror."""
        return self.across[0] * self.down[1] - self.across[1] * self.down[0]


class Picture(Struct, frozen=True):
    file: str
    anchors: Mapping[Label, Pixel]
    fit: Fit
    digest: str = ""
    """Of the file's bytes, by which a server finds it."""


def fit(anchors: Sequence[tuple[Point, Pixel]]) -> Fit:
    """By least squares. Hexes in one line give the scale and the turn; a third, off it, gives the stretch too."""
    count = len(anchors)
    if len({point for point, _ in anchors}) < 2:
        raise ValueError("a picture needs at least two hexes as its anchors")
    sum_x, sum_y = (sum(point[axis] for point, _ in anchors) for axis in (0, 1))
    # Times the count, so that they stay whole and a straight line is seen exactly.
    xs, ys = [count * x - sum_x for (x, _), _ in anchors], [count * y - sum_y for (_, y), _ in anchors]
    pixels = [complex(*pixel) for _, pixel in anchors]
    xx, xy, yy = (sum(a * b for a, b in zip(*pair, strict=True)) for pair in ((xs, xs), (xs, ys), (ys, ys)))
    by_x, by_y = (count * sum(a * b for a, b in zip(axis, pixels, strict=True)) for axis in (xs, ys))
    if determinant := xx * yy - xy * xy:
        across, down = (by_x * yy - by_y * xy) / determinant, (by_y * xx - by_x * xy) / determinant
    else:
        turn = (_COLUMN * by_x - 1j * _HALF_HEX * by_y) / (_COLUMN**2 * xx + _HALF_HEX**2 * yy)
        across, down = turn * _COLUMN, turn * 1j * _HALF_HEX
    origin = (sum(pixels) - across * sum_x - down * sum_y) / count
    found = Fit((origin.real, origin.imag), (across.real, across.imag), (down.real, down.imag))
    if abs(found.area) < 1:
        raise ValueError("the picture's anchors lie in one place or in one line, and their hexes do not")
    return found
