"""How each scenario is won (4.0, 4.1, 5.2 to 5.10)."""

from datetime import date

from hexside.games.last_blitzkrieg.counters import Record
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.play_area import Edge
from hexside.kit import Label


class Exits(Record, frozen=True, kw_only=True):
    """A formation counts if this many of its own combat units leave in one activation, in command and with an MSR."""

    units: dict[str, int]
    """For each formation, how many of its units must leave."""
    edge: Edge | None = None
    entry_areas: tuple[str, ...] = ()
    last_turn: date | None = None
    """The last turn on which they count."""


class Rung(Record, frozen=True, kw_only=True):
    """For a German best score in this range, the Allied victory hexes that he must hold at the end (5.10)."""

    best: tuple[int, int]
    """The least and the greatest German score to which this applies."""
    bastogne: bool | None = None
    """Whether he held it on a turn of that best score. None if it makes no difference."""
    wins_with: int | None = None
    """The Allied victory hexes that he needs to win. With no number, he cannot."""
    draws_with: int | None = None
    """Those that make it a draw."""


class _Terms(Record, frozen=True, tag_field="by", kw_only=True):
    german_holds: tuple[Label, ...] = ()
    """At the start. The Allies hold the other victory hexes."""


class OnPoints(_Terms, frozen=True, tag="points", kw_only=True):
    """Each side scores its own victory hexes in the play area; the higher score wins (4.0)."""

    german_best_from: date | None = None
    """The German score is the best at the end of any turn from this one on. With None, that of the last turn."""
    exits: Exits | None = None
    """A point for each formation."""
    sudden_death: Exits | None = None
    """The Germans win as soon as all these formations have left (4.1)."""
    ladder: tuple[Rung, ...] = ()
    """For low German scores, how many Allied victory hexes he must hold instead of outscoring the Allies."""


class ByHolding(_Terms, frozen=True, tag="holding", kw_only=True):
    """One side wins if all this is true at the end, and otherwise the other does."""

    side: Side
    all_of: tuple[Label, ...] = ()
    """Hexes of which it must hold every one."""
    at_least: int = 0
    """How many of the hexes under Among it must hold."""
    among: tuple[Label, ...] = ()
    """Hexes of which it must hold only some."""
    exits: Exits | None = None
    """All these formations."""


Terms = OnPoints | ByHolding
