"""Writing a map's file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, count
from string import ascii_letters
from textwrap import wrap
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from hexside.board.board import About, Board, Caption, Edge, Hex, Line
from hexside.board.grid import Grid, Label
from hexside.board.picture import Pixel
from hexside.content.files import written
from hexside.content.maps import NO_HEX, drawn_rows

T = TypeVar("T")


class Laid(Struct, frozen=True):
    """A picture, and the pixels at the centres of some hexes."""

    file: str
    anchors: dict[Label, Pixel]


class Sketch(Struct, frozen=True):
    """All of a map but its grid."""

    about: About
    hexes: tuple[Hex, ...]
    lines: tuple[Line, ...] = ()
    edges: tuple[Edge, ...] = ()
    captions: tuple[Caption, ...] = ()
    picture: Laid | None = None


def sketch_of(board: Board) -> Sketch:
    laid = Laid(board.picture.file, dict(board.picture.anchors)) if board.picture else None
    return Sketch(board.about, tuple(map(board.hex, board.hexes)), board.lines, board.edges, board.captions, laid)


def written_map(grid: Grid, sketch: Sketch, before: Mapping[str, Any]) -> str:
    """`before` is the file that it replaces, whose letters and order it keeps as far as it can."""
    hexes = {hex.point: hex for hex in sketch.hexes}
    columns = range(grid.columns[0], grid.columns[1] + 1)
    rows = [[hexes.get(grid.point(column, row)) for column in columns] for row in drawn_rows(grid)]
    legend = _letters((hex.terrain for hex in sketch.hexes), before.get("legend", {}))
    table: dict[str, Any] = {
        "terrain": _drawn([[legend[hex.terrain] if hex else NO_HEX for hex in row] for row in rows])
    }
    levels: dict[int, str] = {}
    if any(hex.height for hex in sketch.hexes):
        levels = _letters((hex.height for hex in sketch.hexes if not 0 <= hex.height <= 9), {})
        table["heights"] = _drawn(
            [[levels.get(hex.height, str(hex.height)) if hex else "0" for hex in row] for row in rows]
        )
    features: dict[str, list[Label]] = defaultdict(list, {word: [] for word in before.get("features", ())})
    for hex in sketch.hexes:
        for word in hex.features:
            features[word].append(hex.label)
    table |= {
        "about": msgspec.to_builtins(sketch.about),
        "grid": {key: value for key, value in msgspec.to_builtins(grid).items() if value},
        "legend": {letter: word for word, letter in legend.items()},
        "levels": {letter: height for height, letter in levels.items()},
        "names": {hex.label: hex.name for hex in sketch.hexes if hex.name},
        "features": {word: _listed(labels) for word, labels in features.items() if labels},
        "lines": [msgspec.to_builtins(line) | {"hexes": _listed(line.hexes)} for line in sketch.lines],
        "edges": [msgspec.to_builtins(edge) | {"sides": _listed(map("/".join, edge.sides))} for edge in sketch.edges],
        "captions": msgspec.to_builtins(sketch.captions),
        "picture": msgspec.to_builtins(sketch.picture),
    }
    return written({key: value for key, value in table.items() if value})


def _letters(meanings: Iterable[T], before: Mapping[str, T]) -> dict[T, str]:
    wanted = dict.fromkeys(meanings)
    found = {meaning: letter for letter, meaning in before.items() if meaning in wanted and len(letter) == 1}
    taken, spare = set(found.values()), chain(ascii_letters, filter(str.isalpha, map(chr, count(0xC0))))
    for meaning in wanted:
        if meaning not in found:
            own = ["."] if meaning in ("clear", "open") else [letter for letter in str(meaning) if letter.isalpha()]
            found[meaning] = next(letter for letter in chain(own, spare) if letter not in taken)
            taken.add(found[meaning])
    return found


def _drawn(rows: Iterable[Iterable[str]]) -> str:
    return "".join(f"{' '.join(row)}\n" for row in rows)


def _listed(words: Iterable[str]) -> str:
    return "\n".join(wrap(" ".join(words), 110, break_on_hyphens=False, break_long_words=False))
