"""Puts the map together, layer by layer."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import dist

import msgspec
from msgspec import structs

from hexside.board.board import About, Board, Caption, Edge, Hex, Hexside, Line
from hexside.board.grid import Label
from hexside.games.last_blitzkrieg.geography import DATA, Geography
from scripts.ardennes import campaign, open_data, terrain
from scripts.ardennes.hexsides import RIM, STEPS, nearest, snap, spot_of
from scripts.ardennes.places import SOURCES, Gazetteer, Place
from scripts.ardennes.rivers import River, course, trace_rivers
from scripts.ardennes.roads import Network, lay_roads
from scripts.ardennes.survey import BLANK, CENTRES, GRID, KM_PER_HEX
from scripts.ardennes.terrain import Belt

ABOUT = About(
    title="The Ardennes",
    metres=round(1000 * KM_PER_HEX),
    season="winter",
    credit="Model-drawn from MERIT Hydro, GeoNames, NASA MODIS and © OpenStreetMap contributors. ODbL 1.0.",
)


class _Land(msgspec.Struct, forbid_unknown_fields=True):
    marshes: list[Belt]
    forests: list[Belt]
    copses: str
    ridges: list[Belt]
    fields: list[Belt]
    west_wall: str
    borders: list[str]
    captions: list[Caption]


def build(relief: open_data.Relief) -> tuple[Board, Geography]:
    land = msgspec.convert(tomllib.loads((SOURCES / "land.toml").read_text(encoding="utf-8")), _Land)
    settlements = open_data.settlements()
    gazetteer = Gazetteer(settlements)
    metres = {label: relief.metres.at(spot) for label, spot in CENTRES.items()}

    rivers = trace_rivers(relief, gazetteer)
    printed = [bridge.hexside for bridge in campaign.bridges(gazetteer)]
    network = Network(rivers.values(), printed, metres)
    lay_roads(network, gazetteer)
    geography = campaign.geography(gazetteer, rivers, network)

    places = gazetteer.on_map()
    steep = terrain.steepness(relief.metres)
    settled = {*places, *(found.hex for found in settlements)}
    woody = terrain.woodiness(
        open_data.tree_cover(), steep, settled, terrain.covered(land.forests), terrain.covered(land.fields)
    )
    woody |= {gazetteer.hex(label): terrain.COPSE for label in land.copses.split()}
    cover = terrain.cover(woody, steep, terrain.covered(land.marshes), places, _occupied())
    cover |= {label: "rolling" for label in terrain.covered(land.ridges) if cover[label] == "open"}
    wall = _west_wall(gazetteer.hexes(land.west_wall), rivers)
    hexes = [_hex(label, cover[label], metres[label], places.get(label), label in wall) for label in BLANK.hexes]

    waters = [edge for river in rivers.values() for edge in river.edges()]
    edges = [*waters, _bridges(network.lines, waters, printed), *_borders(land.borders, rivers)]
    return Board(ABOUT, GRID, hexes, network.lines, edges, [*land.captions, *_entry_captions(geography)]), geography


def _hex(label: Label, cover: str, metres: float, place: Place | None, walled: bool) -> Hex:
    features = [place.kind] if place and place.kind != "city" else []
    return structs.replace(
        BLANK.hex(label),
        terrain=cover,
        name=place.name if place else "",
        height=terrain.height_band(metres),
        features=(*features, "west-wall") if walled else tuple(features),
    )


def _occupied() -> set[Label]:
    """Every hex that a scenario names."""
    texts = (path.read_text(encoding="utf-8") for path in (DATA / "scenarios").glob("*.toml"))
    return {BLANK.hex(label).label for text in texts for label in re.findall(r"\b[A-D]\d\d?\.\d\d\b", text)}


def _west_wall(stops: Sequence[Label], rivers: Mapping[str, River]) -> set[Label]:
    east_bank = [step.left for step in campaign.frontier(rivers)]
    wall = {*east_bank[east_bank.index(stops[-1]) :], stops[0]}
    for here, end in pairwise(stops):
        while here != end:
            here = min(BLANK.neighbours(here), key=lambda near: dist(CENTRES[near], CENTRES[end]))
            wall.add(here)
    return wall


def _bridges(lines: Sequence[Line], waters: Sequence[Edge], printed: Sequence[Hexside]) -> Edge:
    crossed = {frozenset(hexside) for line in lines for hexside in pairwise(line.hexes)}
    wet = [hexside for edge in waters for hexside in edge.sides if frozenset(hexside) in crossed]
    return Edge("bridge", (*wet, *((a, b) for a, b in printed if (a, b) not in wet and (b, a) not in wet)))


def _borders(borders: Sequence[str], rivers: Mapping[str, River]) -> Iterator[Edge]:
    frontier = {step.hexside for step in campaign.frontier(rivers)}
    for line in map(course, borders):
        on_rim = dist(line[0], spot_of(nearest(line[0], RIM))) < 1
        steps = snap(line, nearest(line[0], RIM if on_rim else STEPS), {nearest(line[-1], RIM)}, favoured=frontier)
        yield Edge("border", tuple(step.hexside for step in steps))


def _entry_captions(geography: Geography) -> Iterator[Caption]:
    for area in geography.entry_areas:
        for label in area.hexes:
            yield Caption(area.letter, label, "exit")
