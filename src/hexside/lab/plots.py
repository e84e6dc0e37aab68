"""The pictures of a run's report, as data URLs."""

import math
from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import pairwise
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hexside.board.board import Board, Hex

Spot = tuple[float, float]

INK, PAPER = "#2b2a26", "#fffdf7"
SERIES = ("#3f6c8f", "#c9772b", "#5d8a4a", "#8c5a9e", "#a8433a", "#7a7466")
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.size": 9,
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.facecolor": PAPER,
    "figure.facecolor": PAPER,
    "svg.hashsalt": "hexside",
}
MOST_BARS, MOST_NAMES = 24, 28
HALF = math.sqrt(3) / 2
CORNERS = ((1, 0), (0.5, HALF), (-0.5, HALF), (-1, 0), (-0.5, -HALF), (0.5, -HALF))
WATER, OPEN = "#b5cfe0", "#ece7d6"
GROUNDS = {
    WATER: ("sea", "water", "lake", "river", "flood"),
    "#ccd8cd": ("swamp", "marsh"),
    "#c3cfae": ("wood", "forest", "orchard"),
    "#c4beb4": ("town", "city", "village", "building", "house", "church"),
}
"""By words in a terrain's name. The map is only a backdrop to the fighting."""


def spread(name: str, samples: Mapping[str, Sequence[float]]) -> str:
    """How one figure fell over the games, with a series for each variant."""
    every = [value for sample in samples.values() for value in sample]
    low, high = math.floor(min(every)), math.ceil(max(every))
    width = math.ceil((high - low + 1) / MOST_BARS)
    edges = [edge - 0.5 for edge in range(low, high + width + 1, width)]
    with matplotlib.rc_context(STYLE):
        figure = Figure((3.7, 2.4), layout="constrained")
        axes = figure.subplots()
        axes.hist(
            list(samples.values()),
            edges,
            weights=[[1 / len(sample)] * len(sample) for sample in samples.values()],
            color=[SERIES[place % len(SERIES)] for place in range(len(samples))],
            label=list(samples),
            rwidth=0.85,
        )
        axes.set(xlabel=name, ylabel="Share of games")
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        if len(samples) > 1:
            figure.legend(loc="outside upper right", frameon=False, fontsize=7.5)
        return _url(figure, "svg", "image/svg+xml")


def fighting(board: Board, blows: Mapping[str, float]) -> str:
    """The part of the map that was fought over, darker where more fell."""
    struck = [board.hex(label) for label in blows]
    xs, ys = zip(*map(_centre, struck), strict=True)
    left, right, top, bottom = min(xs) - 8, max(xs) + 8, min(ys) - 8, max(ys) + 8
    hexes = [hex for hex in map(board.hex, board.hexes) if left <= _centre(hex)[0] <= right]
    hexes = [hex for hex in hexes if top <= _centre(hex)[1] <= bottom]
    xs, ys = zip(*map(_centre, hexes), strict=True)
    wide, high = max(xs) - min(xs) + 2, max(ys) - min(ys) + 2
    inches = 6.5 / max(wide, high)
    with matplotlib.rc_context(STYLE):
        figure = Figure((wide * inches + 1.1, max(3, high * inches)), dpi=150, layout="constrained")
        axes = figure.subplots()
        axes.add_collection(PolyCollection([_outline(hex) for hex in hexes], fc=[_ground(hex) for hex in hexes], lw=0))
        heat = PolyCollection([_outline(hex) for hex in struck], cmap="YlOrRd", norm=PowerNorm(0.6, 0), lw=0)
        heat.set_array(list(blows.values()))
        axes.add_collection(heat)
        _draw_ways(axes, board)
        _name_places(axes, sorted(hexes, key=lambda hex: -blows.get(hex.label, 0)), inches)
        axes.set(xlim=(min(xs) - 1, max(xs) + 1), ylim=(max(ys) + 1, min(ys) - 1), aspect="equal")
        axes.set_axis_off()
        figure.colorbar(heat, ax=axes, shrink=0.5, label="Attacks and losses a game")
        return _url(figure, "png", "image/png")


def _draw_ways(axes: Axes, board: Board) -> None:
    roads = [line for line in board.lines if "road" in line.feature]
    steps = [[_centre(board.hex(end)) for end in step] for line in roads for step in pairwise(line.hexes)]
    axes.add_collection(LineCollection(steps, color="#6f6653", lw=0.5, alpha=0.6))
    rivers = [side for edge in board.edges if "river" in edge.feature for side in edge.sides]
    axes.add_collection(LineCollection([_hexside(*map(board.hex, side)) for side in rivers], color="#4d86ad", lw=1.2))


def _name_places(axes: Axes, hexes: Sequence[Hex], inches: float) -> None:
    """In the order given, leaving out a name that would run into another."""
    placed: dict[str, Spot] = {}
    for hex in hexes:
        x, y = _centre(hex)
        crowded = any(abs(x - a) * inches < 1.1 and abs(y - b) * inches < 0.2 for a, b in placed.values())
        if hex.name and hex.name not in placed and not crowded and len(placed) < MOST_NAMES:
            placed[hex.name] = x, y
            halo = [withStroke(linewidth=2.2, foreground=PAPER)]
            axes.text(x, y, hex.name, ha="center", va="center", fontsize=7.5, path_effects=halo, in_layout=False)


def _centre(hex: Hex) -> Spot:
    return 1.5 * hex.x, HALF * hex.y


def _outline(hex: Hex) -> list[Spot]:
    x, y = _centre(hex)
    return [(x + dx, y + dy) for dx, dy in CORNERS]


def _hexside(a: Hex, b: Hex) -> list[Spot]:
    return sorted(_outline(a), key=lambda corner: math.dist(corner, _centre(b)))[:2]


def _ground(hex: Hex) -> str:
    words = " ".join((hex.terrain, *hex.features))
    return next((colour for colour, signs in GROUNDS.items() if any(sign in words for sign in signs)), OPEN)


def _url(figure: Figure, format: str, kind: str) -> str:
    file = BytesIO()
    figure.savefig(file, format=format, metadata={"Date": None} if format == "svg" else None)
    return f"data:{kind};base64,{b64encode(file.getvalue()).decode()}"
