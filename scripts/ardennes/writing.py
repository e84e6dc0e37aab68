"""The two files that the game loads, as TOML that a person can read and diff."""

import json
from collections.abc import Callable, Iterable
from datetime import date
from textwrap import fill
from typing import Any

import msgspec

from hexside.board.board import Board, Hex
from hexside.games.last_blitzkrieg.geography import Geography

_HEADING = "# Made by scripts/ardennes: edit its sources, not this file. For licence and credits see maps/LICENSE.md.\n"
_LEGEND = {"open": ".", "rolling": "^", "woods": "w", "forest": "F", "marsh": "~", "city": "#"}


def map_file(board: Board) -> str:
    hexes = [board.hex(label) for label in board.hexes]
    features = sorted({feature for hex in hexes for feature in hex.features})
    parts = [
        f"{_HEADING}format = 1",
        f"terrain = {_picture(board, lambda hex: _LEGEND[hex.terrain])}",
        f"heights = {_picture(board, lambda hex: str(hex.height))}",
        "captions = [\n" + "".join(f"  {_value(_plain(caption))},\n" for caption in board.captions) + "]",
        _table("[legend]", {letter: terrain for terrain, letter in _LEGEND.items()}),
        _table("[about]", _plain(board.about)),
        _table("[grid]", _plain(board.grid)),
        _table("[features]", {name: " ".join(hex.label for hex in hexes if name in hex.features) for name in features}),
        _table("[names]", {hex.label: hex.name for hex in hexes if hex.name}),
        *(_table("[[lines]]", _plain(line) | {"hexes": " ".join(line.hexes)}) for line in board.lines),
        *(_table("[[edges]]", _plain(edge) | {"sides": " ".join(map("/".join, edge.sides))}) for edge in board.edges),
    ]
    return "\n\n".join(parts) + "\n"


def geography_file(geography: Geography) -> str:
    parts = [f"{_HEADING}format = 1"]
    for name, value in _plain(geography).items():
        if isinstance(value, dict):
            parts.append(_table(f"[{name}]", value))
        else:
            parts += [_table(f"[[{name}]]", row) for row in value]
    return "\n\n".join(parts) + "\n"


def _picture(board: Board, letter: Callable[[Hex], str]) -> str:
    (west, east), (south, north) = board.grid.columns, board.grid.rows
    rows: Iterable[list[str | None]] = (
        [board.at(board.grid.point(column, row)) for column in range(west, east + 1)]
        for row in range(north, south - 1, -1)
    )
    return '"""\n' + "".join("".join(letter(board.hex(at)) if at else "-" for at in row) + "\n" for row in rows) + '"""'


def _plain(struct: msgspec.Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(struct, builtin_types=[date])
    return plain


def _table(heading: str, table: dict[str, Any]) -> str:
    return "\n".join([heading, *(f"{_key(key)} = {_value(value)}" for key, value in table.items() if value)])


def _key(key: str) -> str:
    return key if key.isidentifier() else json.dumps(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, date):
        return value.isoformat()
    text = json.dumps(value, ensure_ascii=False)
    if len(text) <= 108:
        return text
    if isinstance(value, str):
        return f'"""\n{fill(value, 120)}"""'
    return f"[\n{fill(text[1:-1], 120, initial_indent='  ', subsequent_indent='  ')}\n]"
