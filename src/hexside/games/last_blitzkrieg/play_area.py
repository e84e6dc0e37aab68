"""The part of the map that a scenario uses, its edges, and the hexes from which each side traces supply (1.3)."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from hexside.games.last_blitzkrieg.counters import Record
from hexside.games.last_blitzkrieg.geography import Side, ardennes, geography
from hexside.kit import BadValue, Board, Label

Edge = Literal["north", "east", "south", "west"]
Road = Literal["primary-road", "secondary-road", "track"]
ROADS: tuple[Road, ...] = ("primary-road", "secondary-road", "track")
"""The best first."""


Number = Annotated[int, Meta(ge=0, le=63)]


def is_the_ardennes(board: Board) -> bool:
    """However it has been corrected. A smaller map is other country: it has none of the bridges or victory hexes."""
    return len(board.hexes) == len(ardennes().hexes)


class Sheet(Record, frozen=True):
    """A map sheet or a part of one, bounds included. A whole sheet has its seam hexes too."""

    sheet: Literal["A", "B", "C", "D"]
    columns: tuple[Number, Number] = (1, 63)
    """The first and the last, from west to east."""
    rows: tuple[Number, Number] = (0, 35)
    """The first and the last, from south to north."""

    def labels(self) -> Iterator[Label]:
        for column in range(self.columns[0], self.columns[1] + 1):
            for row in range(self.rows[0], self.rows[1] + 1):
                if row > 0 or column % 2 == 0:
                    yield f"{self.sheet}{column}.{row:02}"


class PlayArea:
    """Always a rectangle."""

    def __init__(self, sheets: Iterable[Sheet], board: Board) -> None:
        self.board, self.historic = board, is_the_ardennes(board)
        found = [board.hex(label) for sheet in sheets for label in sheet.labels() if label in board]
        if not found:
            raise BadValue("the play area has no hex of the map", "area")
        self.hexes = frozenset(hex.label for hex in found)
        self.whole_map = len(self.hexes) == len(board.hexes)
        self._columns = range(min(hex.x for hex in found), max(hex.x for hex in found) + 1)

    def __contains__(self, label: str) -> bool:
        return ardennes().hex(label).label in self.hexes

    def entry_hexes(self, letter: str) -> tuple[Label, ...]:
        return tuple(label for label in geography().entry_area(letter).hexes if self.historic and label in self)

    def edge(
        self, edge: Edge, between: tuple[Label, Label] | None = None, worst_road: Road | None = None
    ) -> list[Label]:
        """The hexes from which a step, along such a road if one is named, leaves the area for the rest of the map."""
        board, roads = self.board, ROADS[: ROADS.index(worst_road) + 1] if worst_road else ()
        along = 1 if edge in ("east", "west") else 0
        ends = sorted(board.hex(label).point[along] for label in between or ())
        return [
            label
            for label in board.hexes
            if label in self.hexes
            and any(
                beyond not in self.hexes
                and self._crossed(label, beyond) == edge
                and not (roads and board.side(label, beyond).isdisjoint(roads))
                for beyond in board.neighbours(label)
            )
            and not (ends and not ends[0] <= board.hex(label).point[along] <= ends[1])
        ]

    def _crossed(self, inside: Label, outside: Label) -> Edge:
        here, there = ardennes().hex(inside), ardennes().hex(outside)
        if there.x not in self._columns:
            return "west" if there.x < here.x else "east"
        return "north" if there.y < here.y else "south"


class SupplySource(Record, frozen=True, kw_only=True):
    """The side's entry areas, or named hexes, or the roads off an edge. Trains treat them all as entry hexes."""

    entry_areas: bool = False
    hexes: tuple[Label, ...] = ()
    edge: Edge | None = None
    worst_road: Road = "secondary-road"
    """The poorest kind of road off that edge that will serve."""
    between: tuple[Label, Label] | None = None
    """The first and last hex, if only a part of the edge serves."""
    opens: date | None = None
    """The first turn on which it serves."""

    def within(self, area: PlayArea, side: Side) -> list[Label]:
        found = [area.board.hex(label).label for label in self.hexes]
        if self.entry_areas:
            letters = [entry.letter for entry in geography().entry_areas if entry.side == side]
            found += [label for letter in letters for label in area.entry_hexes(letter)]
        return found + (area.edge(self.edge, self.between, self.worst_road) if self.edge else [])
