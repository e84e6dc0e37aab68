"""Pieces as a scenario lists them: where they start, and when and where the others come and go."""

from datetime import date
from typing import Literal

from hexside.games.last_blitzkrieg.counters import Armies, Record, armies
from hexside.games.last_blitzkrieg.play_area import Edge
from hexside.kit import Label, Source

Activation = Literal["unused", "used", "done"]


class Listed(Record, frozen=True, kw_only=True):
    """A piece and its statuses. With no `hex` it is off the map."""

    piece: str
    hex: Label | None = None
    """As printed, so a seam hex may go by either name."""
    source: Source = "text"
    note: str = ""

    # A unit
    steps: int | None = None
    """None at full strength."""
    support: bool = False
    move_side: bool = False
    assigned_to: str | None = None
    """A unit that has a parent is locked there. An independent may be reassigned."""
    unassigned: bool = False
    """It may not be assigned on the turn that it arrives."""

    # An HQ
    activation: Activation = "unused"
    fatigue: int | Literal["fresh"] = 0
    arty_points: int = 0
    prepared_defense: bool = False
    coordination: bool = False
    msr_blocked: int = 0

    # Trains
    ghost: bool = False

    def check(self, known: Armies) -> None:
        known.parent(self.piece)
        known.require(self.assigned_to)
        # A set-up stays good when an owner's counter has fewer steps than ours: the unit is then at full strength.
        most = max(
            (each.counters[self.piece].steps for each in (known, armies()) if self.piece in each.counters), default=0
        )
        if self.steps is not None and not 0 < self.steps <= most:
            raise ValueError(f"{self.piece} cannot have {self.steps} steps")


class BridgeMarker(Record, frozen=True):
    hex: Label
    status: Literal["not-open", "blown", "ok"]
    """A bridge yet to be built, one that is blown, or one that the Allies have failed to blow."""
    opens: date | None = None
    """The turn on which a bridge that is not open is finished."""


class _Way(Record, frozen=True, tag_field="by"):
    pass


class ByEntryArea(_Way, frozen=True, tag="entry-area"):
    letters: tuple[str, ...]
    """The owner chooses one."""


class ByEntryHex(_Way, frozen=True, tag="entry-hex"):
    """A hex on the edge of the play area that serves as an entry area."""

    hexes: tuple[Label, ...]


class AlongEdge(_Way, frozen=True, tag="edge"):
    edge: Edge
    between: tuple[Label, Label]
    """The first and last hex of that part of the edge."""


class Placed(_Way, frozen=True, tag="placing"):
    """Put down on the map, within `radius` of one of the `centres`."""

    centres: tuple[Label, ...]
    """The hexes round which the pieces may arrive. The owner chooses one."""
    radius: int = 0
    """How many hexes from a centre they may be put."""
    several_centres: bool = False
    """The pieces may be shared among the centres."""
    open_path_to: Label | None = None
    """Each centre needs a path free of the enemy to this hex, or to an entry area on the north edge."""
    clear_centre: bool = False
    """The centre may hold no enemy unit that is in command and not Unprepared. Option 1.11d moves such a centre."""
    outside_enemy_zones: bool = False
    as_activation: bool = False
    """Placed, on the move side, when chosen to activate. That is its first activation."""
    first: bool = False
    """Before anything else in the Reinforcement Phase (2.1c)."""


class AtHQ(_Way, frozen=True, tag="hq"):
    formation: str | None = None
    """None for any HQ, to which the units are then assigned unless they are `unassigned`."""


class InLegalHex(_Way, frozen=True, tag="legal-hex"):
    """For trains."""


Way = ByEntryArea | ByEntryHex | AlongEdge | Placed | AtHQ | InLegalHex


class Dated(Record, frozen=True, kw_only=True):
    date: date
    source: Source = "text"
    """Where this entry comes from: `text` is the rulebook, `house` is Hexside, and `owner` is you."""
    note: str = ""


class Arrival(Dated, frozen=True, kw_only=True):
    way: Way
    """How the pieces come onto the map."""
    pieces: tuple[Listed, ...]
    optional: bool = False
    """It never reached the battle, and is left out of play."""


class ArtyPoints(Dated, frozen=True, kw_only=True):
    """Asset Points that join the side's pool."""

    points: int


class Withdrawal(Dated, frozen=True, kw_only=True):
    """The formation leaves with its own units, but for any locked to another. What was assigned to it stays."""

    formation: str


class Schedule(Record, frozen=True, kw_only=True):
    arrivals: tuple[Arrival, ...] = ()
    artillery: tuple[ArtyPoints, ...] = ()
    """Arty Asset Points that the side gains, by date."""
    withdrawals: tuple[Withdrawal, ...] = ()
    """Formations that leave the battle, by date."""

    def check(self, known: Armies) -> None:
        known.require(*(leaving.formation for leaving in self.withdrawals))
        for arrival in self.arrivals:
            known.require(arrival.way.formation if isinstance(arrival.way, AtHQ) else None)
            if not arrival.pieces:
                raise ValueError(f"an arrival on {arrival.date} has no pieces")
            for listed in arrival.pieces:
                listed.check(known)
                if isinstance(arrival.way, AtHQ) and listed.piece not in known.counters:
                    raise ValueError(f"only a unit can arrive at an HQ, and {listed.piece} is none")
                if isinstance(arrival.way, InLegalHex) and listed.piece not in known.trains:
                    raise ValueError(f"only trains can arrive in any Legal hex, and {listed.piece} is none")
