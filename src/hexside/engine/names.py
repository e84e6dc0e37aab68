"""What a game calls its pieces, so that a player's file can be checked against it."""

from msgspec import Struct


class PieceName(Struct, frozen=True):
    name: str
    """Unique in its game."""
    spellings: tuple[str, ...] = ()
    """Its other names. Pieces of different formations may share one."""
    formations: tuple[str, ...] = ()
    """Every spelling of its formation, the proper one first. Empty for an independent piece."""
    steps: int | None = None
    """At full strength."""
