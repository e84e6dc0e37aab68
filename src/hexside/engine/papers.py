"""Documents that a game writes for one viewer, to read or to print: a briefing, a roster, a diary."""

from msgspec import Struct

from hexside.engine.scene import Overlay, Piece


class Plate(Struct, frozen=True, omit_defaults=True):
    """A map in a paper."""

    board: str = ""
    """The name of an inset, or empty for the scenario's own map."""
    pieces: tuple[Piece, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    inches: tuple[int, int] | None = None
    """The width and depth of the real table that it stands for, to be ruled along its edges."""


class Section(Struct, frozen=True, omit_defaults=True):
    heading: str = ""
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    plate: Plate | None = None


class Paper(Struct, frozen=True):
    title: str
    sections: tuple[Section, ...]
