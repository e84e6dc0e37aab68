"""Checking a set-up against one game's counters and maps."""

import re
from collections.abc import Iterator, Sequence

from hexside.board.board import Board
from hexside.content.setups.known import Known
from hexside.content.setups.model import Item, Problem, SetUp
from hexside.content.setups.reader import SHEET_HEX
from hexside.engine.names import PieceName


def check(setup: SetUp, known: Known, boards: Sequence[Board]) -> None:
    """Fill in each piece's `known_as`, and add to `problems` whatever the game does not have."""
    problems = list(_hexes(setup, boards))
    placed: dict[str, int] = {}
    for placement in (*setup.placements, *setup.off_map):
        problems += _identify(placement, placement.line, None, known)
        if placement.known_as and placement.kind != "marker":
            if placement.known_as in placed:
                cause = f"{placement.known_as} is already set up on line {placed[placement.known_as]}"
                problems.append(Problem(line=placement.line, text=placement.name, cause=cause))
            placed.setdefault(placement.known_as, placement.line)
    for placement in setup.left_out:
        problems += _identify(placement, placement.line, None, known)
    lists = [(entry.line, entry.formation, entry.pieces) for entry in setup.arrivals]
    for line, formation, pieces in lists + [(entry.line, entry.formation, entry.pieces) for entry in setup.orders]:
        problems += _formation(formation, line, known)
        for piece in pieces:
            problems += _identify(piece, line, formation, known)
    for in_play in setup.in_play:
        for formation in in_play.formations:
            problems += _formation(formation, in_play.line, known)
    setup.problems = sorted(setup.problems + problems, key=lambda problem: problem.line)


def _hexes(setup: SetUp, boards: Sequence[Board]) -> Iterator[Problem]:
    named = [(placement.line, placement.hex) for placement in setup.placements if placement.hex]
    named += [(entry.line, label) for entry in setup.arrivals for label in re.findall(SHEET_HEX, entry.where, re.I)]
    for line, label in dict.fromkeys(named):
        if not any(label in board for board in boards):
            yield Problem(line=line, text=label, cause="the game's map has no such hex")


def _formation(name: str | None, line: int, known: Known) -> Iterator[Problem]:
    if name and not known.formation(name):
        yield Problem(
            line=line, text=name, cause="the game has no such formation", nearest=known.nearest_formation(name)
        )


def _identify(item: Item, line: int, listed_under: str | None, known: Known) -> Iterator[Problem]:
    def problem(cause: str, nearest: str | None = None) -> Problem:
        return Problem(line=line, text=item.name, cause=cause, nearest=nearest)

    yield from _formation(item.formation, line, known)
    yield from _formation(item.assigned_to, line, known)
    namesakes = known.pieces(item.name)
    formation = known.formation(item.formation or listed_under or "")
    found = [piece for piece in namesakes if formation in piece.formations[:1]] or namesakes
    if not found:
        yield problem("the game has no such counter", known.nearest_piece(item.name))
    elif len(found) > 1:
        yield problem(f"add its formation in brackets: {' or '.join(map(_owner, found))}", found[0].name)
    else:
        piece, item.known_as = found[0], found[0].name
        if formation and item.formation and piece.formations and formation != piece.formations[0]:
            yield problem(f"it belongs to {_owner(piece)}, not to {item.formation}", piece.name)
        if item.steps and piece.steps and item.steps > piece.steps:
            yield problem(f"it has {piece.steps} steps at full strength, not {item.steps}")


def _owner(piece: PieceName) -> str:
    return piece.formations[0] if piece.formations else "no formation"
