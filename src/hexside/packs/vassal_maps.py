"""A VASSAL board as a new map, or as the picture under one that a game has."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import PurePosixPath

from hexside.board.board import Board
from hexside.board.grid import Grid, Label, Point
from hexside.board.picture import Pixel, fit
from hexside.content.map_writing import Laid
from hexside.content.maps import LAST_NUMBER
from hexside.packs.editing import Bench
from hexside.packs.pack import slug
from hexside.packs.vassal import Module, ModuleBoard
from hexside.packs.vassal_hexes import ModuleHex, Region, centre, hexes_of, regions

MOST_MAPS = 40
MOST_REGIONS = 16
FEWEST_MATCHES = 6


def new_map(bench: Bench, module: Module, board: ModuleBoard) -> tuple[Bench, str, list[str]]:
    """A scenario with no forces, on plain ground with the board's picture: its name, and what its owner should know."""
    region = next(iter(regions(board)), None)
    hexes = list(hexes_of(board, region)) if region else []
    if region is None or len(hexes) < FEWEST_MATCHES:
        raise ValueError(f"the board {board.name} has no hex grid, or too few hexes for a map")
    bench, file = with_picture(bench, module, board)
    notes = [] if board.size else ["With no picture to give the board's size, the map's is a guess."]
    notes += ["Hexside's hexes are flat-topped, so the picture is shown turned."] * region.grid.sideways
    title = board.name or module.name or "Map"
    try:
        grid, pixels = _as_numbered(region, hexes)
        bench, name = bench.on_plain(title, grid, set(pixels), _laid(file, grid, pixels))
    except ValueError:
        grid, pixels = _on_own_grid(bench, region, hexes)
        bench, name = bench.on_plain(title, grid, None, _laid(file, grid, pixels))
        notes.append("The hexes are numbered in the game's own way, and not as the module has them.")
    else:
        numbered = next((hex for hex in hexes if hex.numbers and grid.point(*hex.numbers) in pixels), None)
        if numbered and numbered.numbers and grid.label(*numbered.numbers) != numbered.label:
            notes.append(f"The hex that the module calls {numbered.label} is {grid.label(*numbered.numbers)} here.")
    return bench, name, notes


def with_picture(bench: Bench, module: Module, board: ModuleBoard) -> tuple[Bench, str]:
    """A picture that is missing keeps its name, so that it falls into place when it is added."""
    if data := module.picture(board):
        return bench.with_picture(data)
    image = PurePosixPath(board.image or "board.png")
    ending = image.suffix.lower() if image.suffix.lower() in (".jpg", ".jpeg", ".gif", ".webp") else ".png"
    return bench, slug(image.stem) + ending


def _as_numbered(region: Region, hexes: Sequence[ModuleHex]) -> tuple[Grid, dict[Point, Pixel]]:
    """Raises ValueError if no grid of ours numbers its hexes so."""
    west, north = (min(hex.raw[axis] for hex in hexes) for axis in (0, 1))
    # With no numbering, every column starts at row 1.
    late = all(hex.raw[0] % 2 for hex in hexes if hex.raw[1] == north)
    counted = ((column - west + 1, row - north + 1 - (late and column % 2 == 0)) for _, (column, row), _, _ in hexes)
    cells = {hex.numbers or cell: hex.pixel for hex, cell in zip(hexes, counted, strict=True)}
    letters = bool(region.numbering and region.numbering.letters[0]) or max(column for column, _ in cells) > 99
    cells = {cell: pixel for cell, pixel in cells.items() if letters <= cell[0] <= LAST_NUMBER and cell[1] >= 0}
    if len(cells) < len(hexes) / 2:
        raise ValueError("most of its hexes have numbers below zero")
    columns, rows = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    for shifted in ("even", "odd"):
        for run in ("down", "up"):
            grid = Grid(columns, rows, "letters" if letters else "digits", shifted, run)
            pixels = {grid.point(*cell): pixel for cell, pixel in cells.items()}
            if _misfit(pixels) < 0.01:
                return grid, pixels
    raise ValueError("its rows are oblique")


def _on_own_grid(bench: Bench, region: Region, hexes: Sequence[ModuleHex]) -> tuple[Grid, dict[Point, Pixel]]:
    """The game's grid, with its first corner on the board's."""
    (columns, rows), (widths, heights) = zip(*(hex.raw for hex in hexes), strict=True), bench.drafting.sizes
    width, height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    grid = bench.drafting.grid(min(max(width, widths[0]), widths[1]), min(max(height, heights[0]), heights[1]))
    points = [grid.point(*cell) for cell in grid.cells()]
    # Swapping x and y makes a mirror image, which running the rows the other way undoes.
    way, (left, top) = -1 if region.grid.sideways else 1, min(points)
    first = min(columns), max(rows) if region.grid.sideways else min(rows)
    pixels = {}
    for x, y in points:
        column, half = first[0] + x - left, 2 * first[1] + first[0] % 2 + way * (y - top)
        pixels[x, y] = centre(region.grid, column, (half - column % 2) // 2)
    return grid, pixels


def _misfit(pixels: Mapping[Point, Pixel]) -> float:
    """How far the worst hex is from where a fit of all of them puts it, in hexes. A mirror image is no fit."""
    found = fit(list(pixels.items()))
    worst = max(math.dist(found.pixel(point), pixel) for point, pixel in pixels.items())
    return worst / math.hypot(*found.down) / 2 if found.area > 0 else math.inf


def _corners(pixels: Mapping[Point, Pixel]) -> list[Point]:
    ways = ((-2, -1), (2, -1), (2, 1), (-2, 1))
    return list(dict.fromkeys(max(pixels, key=lambda at: across * at[0] + down * at[1]) for across, down in ways))


def _laid(file: str, grid: Grid, pixels: Mapping[Point, Pixel]) -> Laid:
    labels = {grid.point(*cell): cell for cell in grid.cells()}
    return Laid(file, {grid.label(*labels[point]): _rounded(pixels[point]) for point in _corners(pixels)})


def _rounded(pixel: Pixel) -> Pixel:
    return round(pixel[0], 2), round(pixel[1], 2)


def anchors_on(ours: Board, module: Module) -> tuple[ModuleBoard, dict[Label, Pixel]]:
    """The board that has most of a map's hexes by their numbers, and where the map's corners lie on it."""
    found: list[tuple[ModuleBoard, dict[Point, Pixel]]] = []
    numbered = ((board, region) for board in module.boards for region in regions(board) if region.numbering)
    for board, region in islice(numbered, MOST_REGIONS):
        if not found or found[-1][0] is not board:
            found.append((board, {}))
        found[-1][1].update(_matches(ours, board, region))
    fitting = [each for each in found if len(each[1]) >= FEWEST_MATCHES and _misfit(each[1]) < 0.25]
    if not fitting:
        raise ValueError(
            f"no board of the module numbers its hexes as {ours.about.title} does. "
            "Take the picture out of the module, which is a zip, and lay it by clicking"
        )
    board, pixels = max(fitting, key=lambda each: len(each[1]))
    whole = fit(list(pixels.items()))
    return board, {ours.at(point) or "": _rounded(whole.pixel(point)) for point in _corners(pixels)}


def _matches(ours: Board, board: ModuleBoard, region: Region) -> Iterator[tuple[Point, Pixel]]:
    names = f"{region.zone.name if region.zone else ''} {board.name}"
    for hex in hexes_of(board, region):
        assert hex.numbers is not None
        column, row = hex.numbers
        if ours.grid.labels != "sheets":
            labels = [hex.label, ours.grid.label(column, row) if 0 < column <= LAST_NUMBER else ""]
        else:
            sheets = re.findall(r"(?<![A-Za-z])[A-Z](?![A-Za-z])", f"{hex.label} {names}")
            labels = [f"{sheet}{column}.{row:02}" for sheet in sheets[:1]]
        if label := next((label for label in labels if label in ours), None):
            yield ours.hex(label).point, hex.pixel
