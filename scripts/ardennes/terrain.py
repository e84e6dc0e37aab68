"""What fills each hex: trees, marsh, hills or open ground, and its band of height."""

from bisect import bisect
from collections.abc import Collection, Iterable, Mapping
from math import dist
from statistics import fmean

from msgspec import Struct

from hexside.board.grid import Label
from scripts.ardennes.open_data import Raster
from scripts.ardennes.places import Place
from scripts.ardennes.rivers import course
from scripts.ardennes.survey import BLANK, CENTRES, distance_to_line

WOODED, DENSE, HILLY = 0.40, 0.13, 0.11
"""Shares of the map: under trees of either kind; deep forest; bare and steep."""
COPSE = 0.6
"""Woodiness enough for woods, and too little for deep forest."""
CONTOURS = (150, 230, 310, 390, 460, 530, 600)
"""Metres at which each band of height begins."""


class Belt(Struct, forbid_unknown_fields=True):
    along: str
    reach: float


def covered(belts: Iterable[Belt]) -> set[Label]:
    lines = [(course(belt.along), belt.reach) for belt in belts]
    return {
        label for label, spot in CENTRES.items() if any(distance_to_line(spot, line) <= reach for line, reach in lines)
    }


def height_band(metres: float) -> int:
    return bisect(CONTOURS, metres)


def steepness(metres: Raster) -> dict[Label, float]:
    """The range of heights across each hex, as a share of 120 metres."""
    ring = ((0, 0), (0, 0.6), (0, -0.6), (0.52, 0.3), (0.52, -0.3), (-0.52, 0.3), (-0.52, -0.3))
    samples = {label: [metres.at((x + dx, y + dy)) for dx, dy in ring] for label, (x, y) in CENTRES.items()}
    return {label: min(1, (max(heights) - min(heights)) / 120) for label, heights in samples.items()}


def woodiness(
    trees: Raster, steep: Mapping[Label, float], settled: Collection[Label], forests: set[Label], fields: set[Label]
) -> dict[Label, float]:
    """Trees stand where the satellite saw them, on slopes, and away from villages."""

    def cleared(label: Label) -> float:
        gaps = [dist(CENTRES[label], CENTRES[near]) for near in BLANK.within(label, 2) if near in settled]
        return 0.8 / (1 + 1.6 * min(gaps) ** 2) if gaps else 0

    return {
        label: 0.55 * trees.at(spot)
        + 0.8 * steep[label]
        + 0.6 * (label in forests)
        - 0.45 * (label in fields)
        - cleared(label)
        for label, spot in CENTRES.items()
    }


def cover(
    woody: Mapping[Label, float],
    steep: Mapping[Label, float],
    marsh: set[Label],
    places: Mapping[Label, Place],
    occupied: set[Label],
) -> dict[Label, str]:
    """Vehicles may not enter deep forest or marsh, so neither lies where a set-up has a piece."""
    built_up = {label for label, place in places.items() if place.kind != "hamlet"}
    marsh = marsh - occupied - places.keys()
    treeless = built_up | marsh
    wooded = _top(WOODED, {label: woody[label] for label in BLANK.hexes if label not in treeless})
    depth = {
        label: woody[label] + fmean(near in wooded for near in BLANK.neighbours(label))
        for label in wooded - occupied - places.keys()
    }
    hills = _top(HILLY, {label: steep[label] for label in set(BLANK.hexes) - wooded - treeless})
    cities = {label for label, place in places.items() if place.kind == "city"}
    layers = {"rolling": hills, "woods": wooded, "forest": _top(DENSE, depth), "marsh": marsh, "city": cities}
    return dict.fromkeys(BLANK.hexes, "open") | {label: name for name, labels in layers.items() for label in labels}


def _top(share: float, scores: Mapping[Label, float]) -> set[Label]:
    ranked = sorted(scores, key=lambda label: (-round(scores[label], 6), label))
    return set(ranked[: round(share * len(BLANK.hexes))])
