"""What a seat is shown, as arrays. They are made from its scene and its question alone, so they hold no secret."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hexside.board.board import Board
from hexside.engine.moment import Match
from hexside.engine.options import Option, OptionTone
from hexside.engine.scene import Piece, Scene
from hexside.engine.title import Setup

SLOTS = 512
MOST = int(np.iinfo(np.int16).max)
TONES = get_args(OptionTone)
OF_A_SIDE = ("units", "steps", "hits", "concealed", "flipped", "spent", "hqs", "trains", "markers", "objectives")
SIDED = tuple(f"{whose} {what}" for whose in ("own", "enemy") for what in OF_A_SIDE)
CHANGING = (*SIDED, "other markers", "open objectives", "focus", "choices")
STATUS = ("seat", "turn", "night", "asked", "rule")
FEATURES = ("tone", "row", "column", "verb", "number", "group")


class Arrays:
    """The layout for one scenario, large enough for each of its maps."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        boards = {name: setup.inset(name).board for name in ("", *setup.title.insets(setup.setting))}
        self._cells = {name: _cells(board) for name, board in boards.items()}
        grounds = {name: list(_ground(board)) for name, board in boards.items()}
        still = sorted({plane for ground in grounds.values() for _, plane, _ in ground})
        self.planes = (*CHANGING, *still)
        self._plane = {name: index for index, name in enumerate(self.planes)}
        rows, columns = zip(*(cell for cells in self._cells.values() for cell in cells.values()), strict=True)
        self.shape = (max(rows) + 1, max(columns) + 1, len(self.planes))
        self._blank = {name: np.zeros(self.shape, np.uint8) for name in boards}
        for name, ground in grounds.items():
            for label, plane, value in ground:
                self._blank[name][(*self._cells[name][label], self._plane[plane])] += value
        rules = (rule.id for chapter in setup.title.reference.chapters for rule in chapter.rules)
        self._rules = {id: index for index, id in enumerate(rules, 1)}

    def observe(self, match: Match, seat: str, slots: Sequence[Sequence[Option[Any]]]) -> dict[str, NDArray[Any]]:
        """Each slot holds one option, or a group of them."""
        g, question = match.seen_by(seat), match.question(seat)
        scene = self._setup.title.scene(g, seat)
        cells, places = self._cells[scene.board], {piece.id: piece.hex for piece in scene.pieces}

        def place(option: Option[Any]) -> str:
            return option.hex or places.get(option.piece or "") or ""

        marks = [*_position(scene, self._setup.seats[seat].side)]
        marks += [(places.get(id) or id, "focus", 1) for id in (question.focus if question else ())]
        marks += [(place(option), "choices", 1) for slot in slots for option in slot]
        planes = self._blank[scene.board].copy()
        for label, plane, value in marks:
            if value and label in cells:
                at = (*cells[label], self._plane[plane])
                planes[at] = min(255, max(0, int(planes[at]) + value))

        actions, mask = np.zeros((SLOTS, len(FEATURES)), np.int16), np.zeros(SLOTS, np.int8)
        mask[: len(slots)] = 1
        for index, (option, *others) in enumerate(slots):
            row, column = cells.get(place(option), (-1, -1))
            actions[index] = (TONES.index(option.tone), row, column, *_wording(option), bool(others))
        rule = self._rules.get(question.rule, 0) if question else 0
        status = (list(self._setup.seats).index(seat), self._setup.title.turn(g), scene.night, bool(question), rule)
        return {"observation": planes, "status": np.array(status, np.int16), "actions": actions, "action_mask": mask}


def _cells(board: Board) -> dict[str, tuple[int, int]]:
    hexes = [board.hex(label) for label in board.hexes]
    left, top = min(hex.x for hex in hexes), min(hex.y for hex in hexes)
    return {hex.label: ((hex.y - top) // 2, hex.x - left) for hex in hexes}


def _ground(board: Board) -> Iterator[tuple[str, str, int]]:
    """A hexside's plane has a bit for each direction, clockwise from north."""
    lowest = min(board.hex(label).height for label in board.hexes)
    for hex in map(board.hex, board.hexes):
        yield hex.label, "height", min(255, hex.height - lowest)
        yield from ((hex.label, f"terrain {name}", 1) for name in {hex.terrain, *hex.features})
        for direction in range(6):
            if near := board.toward(hex.label, direction):
                yield from ((hex.label, f"hexside {name}", 1 << direction) for name in board.side(hex.label, near))


def _position(scene: Scene, side: str) -> Iterator[tuple[str, str, int]]:
    whose = {side: "own"}
    for piece in scene.pieces:
        if piece.hex and piece.side:
            yield from ((piece.hex, f"{whose.get(piece.side, 'enemy')} {what}", n) for what, n in _counts(piece))
        elif piece.hex:
            yield piece.hex, "other markers", 1
    for objective in scene.objectives:
        holder = whose.get(objective.holder, "enemy") if objective.holder else "open"
        yield objective.hex, f"{holder} objectives", objective.points or 1


def _counts(piece: Piece) -> Iterable[tuple[str, int]]:
    face, kind = piece.face, piece.kind if piece.kind == "trains" else f"{piece.kind}s"
    hidden = face.concealed or not (face.symbol or face.label)
    shown = {"steps": piece.steps or 0, "hits": face.hits, "flipped": face.flipped, "spent": face.spent}
    return {kind: 1, "concealed": hidden, **shown}.items()


def _wording(option: Option[Any]) -> tuple[int, int]:
    """A hash of the action's words, without the hex and the piece that it names; and the first number left."""
    words = [word for word in option.action.split() if word not in (option.hex, option.piece)]
    numbers = [min(MOST, int(word)) for word in words if word.isdecimal()]
    return crc32(re.sub(r"\d+", "", " ".join(words)).encode()) % MOST, numbers[0] if numbers else -1
