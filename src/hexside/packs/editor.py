"""What the browser's editor is shown, and what it may ask."""

from contextlib import suppress
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct, structs

from hexside.board.board import Board
from hexside.content.drafting import Draft, Mark, Placing
from hexside.content.file_title import Common, map_path, scenario_path
from hexside.content.map_writing import Sketch
from hexside.content.setups import SIZE_LIMIT, read_setup
from hexside.engine.errors import BadFile
from hexside.packs.checking import refusal
from hexside.packs.editing import Bench, refiled
from hexside.packs.forms import shape_of
from hexside.packs.pack import Pack

_NOT_ASKED = ("map", "order", "playable", "draft", "long", "seats")


class Outdated(Exception):
    """The scenario or its map has been changed elsewhere since the editor saw them."""


class _Order(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Place(_Order, frozen=True):
    placing: Placing


class Move(_Order, frozen=True):
    keys: tuple[str | int, ...]
    hex: str | None
    """None removes the piece."""


class Toggle(_Order, frozen=True):
    mark: str
    hexes: tuple[str, ...]


class Paste(_Order, frozen=True):
    text: str


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    stamp: str
    """As the editor was last given it."""
    map: str
    scenario: Draft | None = None
    drawing: Sketch | None = None
    order: Place | Move | Toggle | Paste | None = None


def maps_of(bench: Bench, name: str) -> list[str]:
    borrowed = [path[len("maps/") : -len(".toml")] for path in bench.title.borrowed(name) if path.startswith("maps/")]
    return list(dict.fromkeys([bench.draft(name)["map"], *borrowed]))


def _stamp(bench: Bench, name: str, map: str) -> str:
    texts = [repr(bench.draft(name)), bench.title.document(map_path(map)).text]
    return sha256("".join(texts).encode()).hexdigest()[:16]


def standing(bench: Bench, name: str, map: str) -> dict[str, Any]:
    """What may change with any edit."""
    draft, board, drafting = bench.draft(name), bench.board(map), bench.drafting
    marks: list[Mark] = []
    with suppress(ValueError):  # It is among the problems.
        marks = [_on(board, mark) for mark in drafting.marks(draft, board)]
    posted = [
        structs.replace(one, hex=board.hex(one.hex).label if one.hex and one.hex in board else None)
        for one in drafting.posted(draft)
    ]
    return {
        "stamp": _stamp(bench, name, map),
        "scenario": draft,
        "posted": posted,
        "marks": marks,
        "groups": drafting.groups(draft),
        "entries": list(drafting.entries(draft).items()),
        "picture": board.picture,
        "problems": [flaw.cause for flaw in bench.flaws(name)],
    }


def _on(board: Board, mark: Mark) -> Mark:
    return structs.replace(mark, hexes={board.hex(hex).label: n for hex, n in mark.hexes.items() if hex in board})


def opening(bench: Bench, name: str, map: str | None) -> dict[str, Any]:
    maps, drafting = maps_of(bench, name), bench.drafting
    map = map if map and map in maps else maps[0]
    common = shape_of(Common, _NOT_ASKED if "options" in bench.draft(name) else (*_NOT_ASKED, "options"))
    own = shape_of(drafting.kind, drafting.unlisted)
    return standing(bench, name, map) | {
        "map": map,
        "maps": {each: bench.board(each).about.title for each in maps},
        "ours": bench.title.ours.has(scenario_path(name)),
        "drawing": bench.board(map).drawing(),
        "words": drafting.words,
        "stock": drafting.stock(),
        "advice": drafting.advice,
        "labels": drafting.labels,
        "sides": bench.title.heading.sides,
        "shape": own | {"fields": common["fields"] + own["fields"]},
    }


def edited(bench: Bench, name: str, edit: Edit) -> Pack:
    if edit.map not in maps_of(bench, name) or edit.stamp != _stamp(bench, name, edit.map):
        raise Outdated
    if edit.drawing:
        bench = bench.with_map(edit.map, bench.board(edit.map).grid, edit.drawing)
    if edit.scenario:
        bench = bench.with_scenario(name, edit.scenario | {"map": bench.draft(name)["map"]})
    if isinstance(edit.order, Paste):
        bench = _pasted(bench, name, edit.order.text)
    elif edit.order:
        bench = bench.with_scenario(name, _obeyed(bench, bench.draft(name), edit.order))
    return refiled(bench.pack, bench.game)


def _pasted(bench: Bench, name: str, text: str) -> Bench:
    if len(text) > SIZE_LIMIT:
        raise BadFile(f"A set-up may be {SIZE_LIMIT:,} characters at most.")
    setup = read_setup(text, bench.drafting.known())
    after = bench.pasted(name, setup)
    if setup.problems:
        raise refusal("Nothing was placed. The set-up", setup.problems)
    if not (setup.placements or setup.off_map or setup.left_out or setup.arrivals or setup.orders):
        raise BadFile("That holds no placement. Write a hex, a colon, and the counters that stand there.")
    return after


def _obeyed(bench: Bench, draft: Draft, order: Place | Move | Toggle) -> Draft:
    drafting, board = bench.drafting, bench.board(draft["map"])
    match order:
        case Place(placing):
            stock = next((one for one in drafting.stock() if one.id == placing.stock), None)
            groups = [group.id for group in drafting.groups(draft) or () if group.side == placing.side]
            _require(stock is not None and stock.side in (None, placing.side), "counter")
            _require(placing.side in bench.title.heading.sides and placing.group in (None, *groups), "formation")
            _require(placing.entry in ("", *drafting.entries(draft)), "turn")
            drafting.place(draft, structs.replace(placing, hex=board.hex(placing.hex).label))
        case Move(keys, hex):
            _require(any(one.keys == keys for one in drafting.posted(draft)), "piece")
            if hex is None:
                drafting.remove(draft, keys)
            else:
                drafting.move(draft, keys, board.hex(hex).label)
        case Toggle(mark, hexes):
            _require(any(one.id == mark for one in drafting.marks(draft, board)), "mark")
            for label in hexes:
                drafting.toggle(draft, mark, board.hex(label).label)
    return draft


def _require(present: bool, what: Literal["counter", "formation", "turn", "piece", "mark"]) -> None:
    if not present:
        raise ValueError(f"the scenario has no such {what}")
