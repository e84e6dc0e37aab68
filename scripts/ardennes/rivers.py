"""Rivers and streams: traced downhill through the elevation data, then snapped to hexsides."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from math import dist

import msgspec

from hexside.board.board import Edge
from hexside.board.grid import Label
from scripts.ardennes.hexsides import RIM, STEPS, Corner, Step, nearest, read_banks, snap, spot_of
from scripts.ardennes.open_data import Relief
from scripts.ardennes.places import SOURCES, Gazetteer
from scripts.ardennes.survey import BLANK, CENTRES, Spot, hex_at


class _Source(msgspec.Struct, forbid_unknown_fields=True):
    course: str
    into: str = ""
    enters: bool = False
    major: bool = False
    banks: str = ""
    river_from: str = ""
    crossings: str = ""


@dataclass(frozen=True)
class River:
    name: str
    steps: list[Step]
    stream: int
    """How many of its first hexsides are only a stream."""
    major: bool
    crossings: list[Label]

    @property
    def corners(self) -> set[Corner]:
        return {corner for step in self.steps for corner in (step.start, step.end)}

    def edges(self) -> Iterator[Edge]:
        lower = "major-river" if self.major else "river"
        for feature, steps in (("stream", self.steps[: self.stream]), (lower, self.steps[self.stream :])):
            if steps:
                yield Edge(feature, tuple(step.hexside for step in steps), self.name)


def course(hexes: str) -> list[Spot]:
    return [CENTRES[BLANK.hex(label).label] for label in hexes.split()]


def trace_rivers(relief: Relief, gazetteer: Gazetteer) -> dict[str, River]:
    table = tomllib.loads((SOURCES / "rivers.toml").read_text(encoding="utf-8"))
    rivers: dict[str, River] = {}
    for name, source in msgspec.convert(table, dict[str, _Source]).items():
        try:
            steps = _snapped(source, relief, gazetteer, rivers)
        except ValueError as error:
            raise ValueError(f"the {name}: {error}") from error
        stream = 0 if source.major else len(steps)
        if source.river_from:
            head = CENTRES[gazetteer.hex(source.river_from)]
            stream = max(0, min(range(len(steps)), key=lambda at: dist(spot_of(steps[at].start), head)) - 2)
        rivers[name] = River(name, steps, stream, source.major, gazetteer.hexes(source.crossings))
    return rivers


def _snapped(source: _Source, relief: Relief, gazetteer: Gazetteer, rivers: dict[str, River]) -> list[Step]:
    line = course(source.course)
    if len(BLANK.neighbours(source.course.split()[-1])) == 6:
        line += takewhile(hex_at, relief.downhill(line[-1]))
    taken = {corner for river in rivers.values() for corner in river.corners}
    start = nearest(line[0], RIM if source.enters else STEPS.keys() - taken - RIM)
    ends = (
        rivers[source.into].corners
        if source.into
        else {corner for corner in RIM if dist(spot_of(corner), line[-1]) < 2}
    )
    return snap(line, start, ends, read_banks(source.banks, gazetteer), barred=taken)
