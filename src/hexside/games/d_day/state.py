"""The position, which is all that play changes."""

from msgspec import Struct

from hexside.games.d_day.units import Unit
from hexside.kit import Label


class Operation(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a unit of the active formation has done so far. Which operation it is follows from that."""

    id: str
    spent: int = 0
    fired: bool = False
    combined: bool = False
    """Held to a Combined operation: half its allowance, and Mobile Fire."""
    halted: bool = False
    """Its movement is over, whatever it has left."""


class Position(Struct, frozen=True, gc=False):
    units: dict[str, Unit]
    holders: dict[Label, str]
    """The side that holds each objective."""
    support: dict[str, int]
    operations: dict[str, Operation]
    turn: int = 0
    cup: tuple[str, ...] = ()
    active: str | None = None
    saving_support: tuple[str, ...] = ()
    """The sides that will spend none against fire this turn."""
    close_combat: Label | None = None
    """The one hex that both sides may share."""
