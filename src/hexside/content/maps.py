"""The map file: a picture of the terrain in letters, then lists of what lies on it. See docs/formats.md."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct, field, structs

from hexside.board.board import About, Board, Caption, Edge, Hex, Hexside, Line
from hexside.board.grid import Grid, Label
from hexside.board.picture import Picture, Pixel, fit
from hexside.content.files import Document
from hexside.engine.errors import BadValue

NO_HEX = "-"
MOST_HEXES = 100_000
LAST_NUMBER = 999
"""Of a column or a row."""


class _Line(Struct, forbid_unknown_fields=True):
    feature: str
    hexes: str
    name: str = ""


class _Edge(Struct, forbid_unknown_fields=True):
    feature: str
    sides: str
    name: str = ""


class _Picture(Struct, forbid_unknown_fields=True):
    file: str
    anchors: dict[str, Pixel]


class _MapFile(Struct, forbid_unknown_fields=True):
    about: About
    grid: Grid
    terrain: str
    legend: dict[str, str]
    heights: str = ""
    levels: dict[str, int] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    features: dict[str, str] = field(default_factory=dict)
    lines: list[_Line] = field(default_factory=list)
    edges: list[_Edge] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    picture: _Picture | None = None


def picture_of(document: Document) -> str | None:
    """The path, within its game's folder, of the picture that a map names."""
    picture = document.table.get("picture")
    return f"pictures/{picture.get('file')}" if isinstance(picture, dict) else None


def _board(document: Document, digest: str) -> Board:
    file = document.read(_MapFile)
    with document.blaming():
        bare = Board(file.about, file.grid, _ground(file))
        names = {bare.hex(label).label: name for label, name in file.names.items()}
        features = defaultdict(list)
        for feature, labels in file.features.items():
            for label in labels.split():
                features[bare.hex(label).label].append(feature)
        return Board(
            file.about,
            file.grid,
            (
                structs.replace(bare.hex(label), name=names.get(label, ""), features=tuple(features.get(label, ())))
                for label in bare.hexes
            ),
            [Line(line.feature, _chain(bare, line, n), line.name) for n, line in enumerate(file.lines)],
            [Edge(edge.feature, _sides(bare, edge, n), edge.name) for n, edge in enumerate(file.edges)],
            [structs.replace(caption, at=bare.hex(caption.at).label) for caption in file.captions],
            _laid(bare, file.picture, digest) if file.picture else None,
        )


board_in = lru_cache(32)(_board)
"""A document's map, given its picture's digest."""


def _laid(board: Board, picture: _Picture, digest: str) -> Picture:
    points = [(board.hex(label).point, pixel) for label, pixel in picture.anchors.items()]
    try:
        # A save may give any text as the digest, and the browser makes an address of it.
        return Picture(picture.file, picture.anchors, fit(points), digest if digest.isalnum() else "")
    except ValueError as error:
        raise BadValue(str(error), "picture", "anchors") from None


def check_grid(grid: Grid) -> None:
    (west, east), (first, last) = grid.columns, grid.rows
    most = 99 if grid.labels == "digits" else LAST_NUMBER
    if not ((grid.labels == "letters") <= west <= east <= most and 0 <= first <= last <= most):
        raise BadValue(f"the grid's columns and rows must each run upward, and end by {most}", "grid")
    if (east - west + 1) * (last - first + 1) > MOST_HEXES or len(grid.sheets) > 26:
        raise BadValue(f"a map may have {MOST_HEXES:,} hexes at most, on 26 sheets", "grid")


def _ground(file: _MapFile) -> list[Hex]:
    check_grid(file.grid)
    terrain = _letters(file.terrain, file.grid, "terrain")
    heights = _letters(file.heights, file.grid, "heights") if file.heights else {}
    levels = {str(digit): digit for digit in range(10)} | file.levels
    hexes = []
    for cell in file.grid.cells():
        if terrain[cell] == NO_HEX:
            continue
        label, level = file.grid.label(*cell), heights.get(cell, "0")
        if terrain[cell] not in file.legend:
            raise BadValue(f"terrain {terrain[cell]!r} in {label} is not in the legend", "terrain")
        if level not in levels:
            raise BadValue(f"height {level!r} in {label} is neither a digit nor in `levels`", "heights")
        x, y = file.grid.point(*cell)
        hexes.append(Hex(label, x, y, file.legend[terrain[cell]], height=levels[level]))
    if not hexes:
        raise BadValue("the map has no hex", "terrain")
    return hexes


def drawn_rows(grid: Grid) -> range:
    """From the top of the map down."""
    rows = range(grid.rows[0], grid.rows[1] + 1)
    return rows[::-1] if grid.rows_run == "up" else rows


def _letters(text: str, grid: Grid, name: str) -> dict[tuple[int, int], str]:
    """One character a hex, laid out as the map is drawn. Spaces are only for the eye."""
    rows, columns = drawn_rows(grid), range(grid.columns[0], grid.columns[1] + 1)
    lines = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(lines) != len(rows):
        raise BadValue(f"`{name}` has {len(lines)} rows, and the grid has {len(rows)}", name)
    for row, line in zip(rows, lines, strict=True):
        if len(line) != len(columns):
            cause = f"row {row} of `{name}` has {len(line)} hexes, and the grid has {len(columns)} columns"
            raise BadValue(cause, name)
    return {
        (column, row): letter
        for row, line in zip(rows, lines, strict=True)
        for column, letter in zip(columns, line, strict=True)
    }


def _chain(board: Board, line: _Line, number: int) -> tuple[Label, ...]:
    hexes = tuple(board.hex(label).label for label in line.hexes.split())
    if len(hexes) < 2:
        raise BadValue(f"the {line.name or line.feature} needs two hexes or more", "lines", number, "hexes")
    for a, b in pairwise(hexes):
        if board.distance(a, b) != 1:
            cause = f"the {line.name or line.feature} jumps from {a} to {b}, which are not neighbours"
            raise BadValue(cause, "lines", number, "hexes")
    return hexes


def _sides(board: Board, edge: _Edge, number: int) -> tuple[Hexside, ...]:
    sides = []
    for text in edge.sides.split():
        a, _, b = text.partition("/")
        if not b or board.distance(a, b) != 1:
            cause = f"{text!r} in the {edge.name or edge.feature} is not two neighbouring hexes, as in A1/A2"
            raise BadValue(cause, "edges", number, "sides")
        sides.append((board.hex(a).label, board.hex(b).label))
    return tuple(sides)
