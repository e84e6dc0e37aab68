"""What a seat is shown. A game builds it by allow-list, and the browser draws it without knowing the game."""

from typing import Any, Literal

from msgspec import Struct, field

from hexside.engine.reasons import Tone


class Badge(Struct, frozen=True, omit_defaults=True):
    """A small chip on a counter's edge."""

    text: str
    """Up to four characters."""
    title: str
    tone: Tone = "plain"


class Face(Struct, frozen=True, omit_defaults=True):
    """What is printed on a counter. With no symbol and no text it is a blank, as a concealed unit shows."""

    symbol: str = ""
    """A unit symbol or marker picture; docs/formats.md lists them."""
    size: str = ""
    """The echelon above the symbol: `o`, `oo`, `ooo`, `I`, `II`, `III`, `X` or `XX`."""
    label: str = ""
    """A short designation, such as `1/116`."""
    values: str = ""
    """The numbers along the bottom, such as `4-6`."""
    nation: str = ""
    """The background: `us`, `british`, `canadian`, `french`, `german`, `ss` or `luftwaffe`. Else the side's own."""
    colour: str = ""
    """The formation's colour, as `#rrggbb`."""
    hits: int = 0
    badges: tuple[Badge, ...] = ()
    flipped: bool = False
    """Showing its reverse: disrupted, or deployed."""
    spent: bool = False
    active: bool = False
    concealed: bool = False
    """Hidden from the enemy. Its owner still sees what it is."""
    facing: int | None = None
    """The hexside that it faces, from 0 (north) to 5, clockwise."""


class Piece(Struct, frozen=True, omit_defaults=True):
    id: str
    side: str | None
    kind: Literal["unit", "hq", "trains", "marker"]
    hex: str | None
    face: Face
    name: str | None = None
    steps: int | None = None
    group: str | None = None
    """Its formation, as the order of battle lists it."""
    details: tuple[tuple[str, str], ...] = ()
    """Label and value, for the tooltip and the screen reader."""
    storey: int = 0
    """How far above the ground of its hex it is, in the map's units of height."""


class Objective(Struct, frozen=True, omit_defaults=True):
    hex: str
    name: str
    holder: str | None
    points: int | None = None


class Overlay(Struct, frozen=True, omit_defaults=True):
    """Something drawn over the map that the player can switch on and off."""

    id: str
    title: str
    style: Literal["area", "outline", "shroud", "line", "hexsides"]
    """Tint the hexes; draw round them; darken all others; join their centres; or follow `sides`. An `area`
    whose id starts with `smoke` or `rubble` is drawn as that."""
    hexes: tuple[str, ...] = ()
    sides: tuple[tuple[str, str], ...] = ()
    side: str | None = None
    shown: bool = True


class Row(Struct, frozen=True, omit_defaults=True):
    label: str
    value: str = ""
    side: str | None = None
    colour: str = ""
    state: Literal["", "now", "past"] = ""
    hex: str | None = None
    """Where a click on the row takes the map."""


class Panel(Struct, frozen=True, omit_defaults=True):
    title: str
    rows: tuple[Row, ...]
    style: Literal["list", "track", "chits", "score"] = "list"
    """Label and value a line; boxes in a strip; small counters; or a large figure a row, shown with the result too."""
    rule: str | None = None


class Scene(Struct, frozen=True, kw_only=True):
    heading: str
    """The turn or the time."""
    phase: str = ""
    night: bool = False
    board: str = ""
    """The name of an inset, where the scene is not on the scenario's own map."""
    pieces: tuple[Piece, ...]
    objectives: tuple[Objective, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    panels: tuple[Panel, ...] = ()
    papers: dict[str, str] = field(default_factory=dict)
    """The titles, by id, of the documents that this viewer may open."""
    extra: dict[str, Any] = field(default_factory=dict)
    """Further keys of the view, for programs that play this game."""
