"""The map file: a picture of the terrain in letters, then lists of what lies on it. See docs/formats.md."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from msgspec import Struct, field, structs

from hexside.board.board import About, Board, Caption, Edge, Hex, Hexside, Line
from hexside.board.grid import Grid, Label
from hexside.content.files import blaming, read

NO_HEX = "-"


class _Line(Struct, forbid_unknown_fields=True):
    feature: str
    hexes: str
    name: str = ""


class _Edge(Struct, forbid_unknown_fields=True):
    feature: str
    sides: str
    name: str = ""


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


def read_map(path: Path) -> Board:
    file = read(path, _MapFile)
    with blaming(path):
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
            [Line(line.feature, _chain(bare, line), line.name) for line in file.lines],
            [Edge(edge.feature, _sides(bare, edge), edge.name) for edge in file.edges],
            [structs.replace(caption, at=bare.hex(caption.at).label) for caption in file.captions],
        )


def _ground(file: _MapFile) -> list[Hex]:
    terrain = _picture(file.terrain, file.grid, "terrain")
    heights = _picture(file.heights, file.grid, "heights") if file.heights else {}
    levels = {str(digit): digit for digit in range(10)} | file.levels
    hexes = []
    for cell in file.grid.cells():
        if terrain[cell] == NO_HEX:
            continue
        label, level = file.grid.label(*cell), heights.get(cell, "0")
        if terrain[cell] not in file.legend:
            raise ValueError(f"terrain {terrain[cell]!r} in {label} is not in the legend")
        if level not in levels:
            raise ValueError(f"height {level!r} in {label} is neither a digit nor in `levels`")
        x, y = file.grid.point(*cell)
        hexes.append(Hex(label, x, y, file.legend[terrain[cell]], height=levels[level]))
    return hexes


def _picture(text: str, grid: Grid, name: str) -> dict[tuple[int, int], str]:
    """One character a hex, laid out as the map is drawn. Spaces are only for the eye."""
    rows = list(range(grid.rows[0], grid.rows[1] + 1))
    if grid.rows_run == "up":
        rows.reverse()
    columns = range(grid.columns[0], grid.columns[1] + 1)
    lines = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(lines) != len(rows):
        raise ValueError(f"`{name}` has {len(lines)} rows, and the grid has {len(rows)}")
    for row, line in zip(rows, lines, strict=True):
        if len(line) != len(columns):
            raise ValueError(f"row {row} of `{name}` has {len(line)} hexes, and the grid has {len(columns)} columns")
    return {
        (column, row): letter
        for row, line in zip(rows, lines, strict=True)
        for column, letter in zip(columns, line, strict=True)
    }


def _chain(board: Board, line: _Line) -> tuple[Label, ...]:
    hexes = tuple(board.hex(label).label for label in line.hexes.split())
    for a, b in pairwise(hexes):
        if board.distance(a, b) != 1:
            raise ValueError(f"the {line.name or line.feature} jumps from {a} to {b}, which are not neighbours")
    return hexes


def _sides(board: Board, edge: _Edge) -> tuple[Hexside, ...]:
    sides = []
    for text in edge.sides.split():
        a, _, b = text.partition("/")
        if not b or board.distance(a, b) != 1:
            raise ValueError(f"{text} in the {edge.name or edge.feature} is not two neighbouring hexes, as in A1/A2")
        sides.append((board.hex(a).label, board.hex(b).label))
    return tuple(sides)
