"""What the game's rules read on the map: its bridges, entry areas, victory hexes, Rollbahns and front line."""

import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec

from hexside.board.board import Hexside
from hexside.games.last_blitzkrieg.geography import Bridge, EntryArea, Geography, Rollbahn, Side, Stretch, VictoryHex
from scripts.ardennes.hexsides import RIM, Step, nearest, read_banks, snap
from scripts.ardennes.places import SOURCES, Gazetteer, items
from scripts.ardennes.rivers import River, course
from scripts.ardennes.roads import Network


def _source() -> dict[str, Any]:
    return tomllib.loads((SOURCES / "geography.toml").read_text(encoding="utf-8"))


def bridges(gazetteer: Gazetteer) -> tuple[Bridge, ...]:
    rows = [
        row | {"hexside": gazetteer.hexside(row["hexside"]), "markers": gazetteer.hexes(row["markers"])}
        for row in _source()["bridges"]
    ]
    return tuple(msgspec.convert({"source": "derived"} | row, Bridge) for row in rows)


def frontier(rivers: Mapping[str, River]) -> list[Step]:
    """The Our, and then the Sauer from where they meet."""
    our, sauer = rivers["Our"].steps, rivers["Sauer"].steps
    return our + sauer[[step.start for step in sauer].index(our[-1].end) :]


def geography(gazetteer: Gazetteer, rivers: Mapping[str, River], network: Network) -> Geography:
    source = _source()
    areas = [{"source": "house"} | row | {"hexes": gazetteer.hexes(row["hexes"])} for row in source["entry_areas"]]
    return Geography(
        bridges(gazetteer),
        msgspec.convert(areas, tuple[EntryArea, ...]),
        _victory_hexes(source["victory_hexes"], gazetteer),
        tuple(
            Rollbahn(name, tuple(network.follow(gazetteer.hexes(stops))), source="house")
            for name, stops in source["rollbahns"].items()
        ),
        Stretch(
            _front_line(source["front_line"], gazetteer, frontier(rivers)),
            source="derived",
            note="Drawn between the two sides' campaign set-ups.",
        ),
        Stretch(
            _between(frontier(rivers), **source["rubber_boats"]),
            source="derived",
            note="The text gives the hexes at its ends.",
        ),
    )


def _victory_hexes(lists: Mapping[Side, str], gazetteer: Gazetteer) -> tuple[VictoryHex, ...]:
    scorers: dict[str, list[Side]] = {}
    for side, names in lists.items():
        for name in items(names):
            scorers.setdefault(name, []).append(side)
    return tuple(VictoryHex(name, gazetteer.hex(name), tuple(sides), source="text") for name, sides in scorers.items())


def _front_line(source: Mapping[str, str], gazetteer: Gazetteer, river: list[Step]) -> tuple[Hexside, ...]:
    line, banks = course(source["course"]), read_banks(source["banks"], gazetteer)
    joins = next(index for index, step in enumerate(river) if banks[-1].met_by(step))
    overland = snap(line, nearest(line[0], RIM), {river[joins].start}, banks[:-1])
    return tuple(step.hexside for step in overland + river[joins:])


def _between(river: list[Step], first: str, last: str) -> tuple[Hexside, ...]:
    touching = [index for index, step in enumerate(river) if {first, last} & set(step.hexside)]
    return tuple(step.hexside for step in river[touching[0] : touching[-1] + 1])
