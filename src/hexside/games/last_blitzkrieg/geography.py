"""The Ardennes map, and what only this game's rules read on it. Both files are made by scripts/ardennes."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from hexside.kit import Board, Hexside, Label, Source, board_in, read, shipped

DATA = Path(__file__).parent / "data"

Side = Literal["allied", "german"]


class _Sourced(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    source: Source
    note: str = ""


class Bridge(_Sourced, frozen=True):
    """A bridge that the Allies may blow (1.2b), or that the Germans open on a date (1.2a)."""

    name: str
    hexside: Hexside
    markers: tuple[Label, ...] = ()
    """The hexes in which the set-ups put its marker."""
    blowable: bool = False
    opens: date | None = None


class EntryArea(_Sourced, frozen=True):
    """Where reinforcements come on and supply is traced from (1.3)."""

    letter: str
    side: Side
    hexes: tuple[Label, ...]
    road_to: str = ""


class VictoryHex(_Sourced, frozen=True):
    name: str
    hex: Label
    sides: tuple[Side, ...]
    """Those who score it (4.0)."""


class Rollbahn(_Sourced, frozen=True):
    """A route planned for the panzers (1.11f), from east to west."""

    name: str
    hexes: tuple[Label, ...]


class Stretch(_Sourced, frozen=True):
    """An unbroken run of hexsides, from north to south."""

    hexsides: tuple[Hexside, ...]


class Geography(Struct, frozen=True, forbid_unknown_fields=True):
    bridges: tuple[Bridge, ...]
    entry_areas: tuple[EntryArea, ...]
    victory_hexes: tuple[VictoryHex, ...]
    rollbahns: tuple[Rollbahn, ...]
    front_line: Stretch
    """On 16 December (4.0). Each hexside names its German hex first."""
    rubber_boats: Stretch
    """The Our and the Sauer where boats may cross (2.1d). Each hexside names its east bank first."""

    def entry_area(self, letter: str) -> EntryArea:
        for area in self.entry_areas:
            if area.letter == letter.upper():
                return area
        raise ValueError(f"there is no entry area {letter!r}: they run from A to Q")

    def bridges_marked_in(self, hex: Label) -> tuple[Bridge, ...]:
        """The bridges that a set-up's marker in this hex stands for. Trois-Ponts has two."""
        label = ardennes().hex(hex).label
        return tuple(bridge for bridge in self.bridges if label in bridge.markers)


@cache
def ardennes() -> Board:
    return board_in(shipped(DATA / "maps" / "ardennes.toml"), "")


@cache
def geography() -> Geography:
    return read(DATA / "geography.toml", Geography)
