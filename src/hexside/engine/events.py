"""The log: what happened, and who was told."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from hexside.engine.reasons import Source, Total

UMPIRE = "umpire"
SPECTATOR = "spectator"

Kind = Literal["note", "turn", "phase", "move", "fire", "loss", "objective", "result", "umpire"]


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    kind: Kind = "note"
    """`turn` and `phase` are headings. A `move` lists its path in `hexes`; `fire` lists the firers, then the target."""
    rule: str | None = None
    source: Source | None = None
    dice: tuple[int, ...] = ()
    sides: int | None = None
    """Of each die."""
    totals: tuple[Total, ...] = ()
    side: str | None = None
    hexes: tuple[str, ...] = ()
    pieces: tuple[str, ...] = ()
    audience: tuple[str, ...] | None = None
    """The viewers who were told, or None for everyone."""


def told_to(viewer: str, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience is None or viewer in event.audience]


def shown(viewer: str, events: Iterable[Event]) -> list[dict[str, Any]]:
    """The one way out for events. Who else was told is itself withheld."""
    known = [msgspec.structs.replace(event, audience=None) for event in told_to(viewer, events)]
    return msgspec.json.decode(msgspec.json.encode(known), type=list[dict[str, Any]])
