"""A map in inches, for laying it out on a real table of 6 feet by 4."""

from collections.abc import Iterable, Iterator

from hexside.games.vire.skirmish.ground import BLUE_LINE, BUILDINGS, LAST_COLUMN, RED_LINE
from hexside.kit import Board, Label, Point

_ACROSS, _DOWN = 72 / LAST_COLUMN, 48 / 25
"""The inches in a column, and in half a hex."""
_PATCHES = {"woods": "Wood", "orchard": "Orchard", "fields": "Fields of crops"}
_WAYS = {"primary-road": "Highway", "road": "Road", "railway": "Railway"}


def _spot(point: tuple[float, float]) -> tuple[int, int]:
    return round((point[0] - 0.5) * _ACROSS), round((point[1] - 1) * _DOWN)


def inches(board: Board, hex: Label) -> str:
    across, down = _spot(board.hex(hex).point)
    return f'{across}" across, {down}" down'


def terrain_list(board: Board) -> tuple[tuple[str, str], ...]:
    """Each feature and where it lies, measured across from the west edge and down from the American edge."""
    rows = [
        ("Blue line", f'{4 * BLUE_LINE}" down: the Americans deploy on or above it'),
        ("Red line", f'{4 * (RED_LINE - 1)}" down: the Germans deploy on or below it, out of their sight'),
    ]
    for line in board.lines:
        raised = all(board.hex(hex).height for hex in line.hexes)
        bends = (*line.hexes[:-1:3], line.hexes[-1])
        route = _route(board.hex(hex).point for hex in bends)
        rows.append((_WAYS[line.feature] + (" on an embankment" if raised else ""), route))
    for edge in board.edges:
        points = [_between(board, *side) for side in edge.sides]
        if edge.feature == "stream":
            bends_ = sorted(points)
            route = _route((*bends_[:-1:8], bends_[-1]))
            rows.append((f"Brook ({edge.name})", route))
        elif edge.feature == "bridge":
            rows += [("Bridge", '{}" across, {}" down'.format(*_spot(point))) for point in points]
        else:
            rows.append(("Bocage", f"About {len(points) * 2 / 12:.0f} feet in all, round the fields as drawn"))
    for hex in map(board.hex, board.hexes):
        if hex.terrain in BUILDINGS:
            name = hex.terrain.replace("-", " ").capitalize()
            rows.append((f"{name} ({hex.name})" if hex.name else name, inches(board, hex.label)))
    for terrain, name in _PATCHES.items():
        rows += [(name, _extent(board.hex(hex).point for hex in patch)) for patch in _patches(board, terrain)]
    return tuple(rows)


def _route(points: Iterable[tuple[float, float]]) -> str:
    return " → ".join("({}, {})".format(*_spot(point)) for point in points) + ": inches across, and down"


def _between(board: Board, a: Label, b: Label) -> tuple[float, float]:
    (x, y), (far_x, far_y) = board.hex(a).point, board.hex(b).point
    return (x + far_x) / 2, (y + far_y) / 2


def _patches(board: Board, terrain: str) -> Iterator[list[Label]]:
    left = [hex for hex in board.hexes if board.hex(hex).terrain == terrain]
    while left:
        patch = [left.pop(0)]
        for hex in patch:
            joined = [near for near in board.neighbours(hex) if near in left]
            left = [other for other in left if other not in joined]
            patch += joined
        yield patch


def _extent(points: Iterable[Point]) -> str:
    xs, ys = zip(*points, strict=True)
    (west, north), (east, south) = _spot((min(xs) - 0.5, min(ys) - 1)), _spot((max(xs) + 0.5, max(ys) + 1))
    return f'{west}" to {east}" across, {north}" to {south}" down'
