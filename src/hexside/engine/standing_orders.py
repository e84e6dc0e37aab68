"""A seat's standing answer to "Do you react?", so that interrupts do not become a storm of prompts.

A game keeps each `Hold` in its state, shows it to its own seat only and forgets it in `redeal`. It tests a hold on
public facts alone, and logs a pass by standing order exactly as it logs any other.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from hexside.engine.options import Option


class Hold(Struct, frozen=True, omit_defaults=True):
    id: str
    """The seat."""
    within: int | None = None
    """Pass until the enemy is this close."""
    turn: int | None = None
    """Pass whatever happens, during this turn."""

    def passes(self, turn: int, nearest: int | None) -> bool:
        """`nearest` is the range to the nearest enemy that the seat could answer, or None if there is none."""
        return turn == self.turn or (self.within is not None and (nearest is None or nearest > self.within))

    def describe(self, turn: int) -> str:
        """Empty if it holds nothing back."""
        if turn == self.turn:
            return "Pass for the rest of this turn"
        return "" if self.within is None else f"Hold fire until they are within {self.within}"


def passing_orders(hold: Hold, turn: int, nearest: int | None, ranges: Iterable[int]) -> Iterator[Option[Hold]]:
    """Buttons that pass now and go on passing. A range that the enemy is already within is not offered."""
    yield Option("hold this turn", Hold(hold.id, hold.within, turn), "Pass for the rest of this turn")
    for within in ranges:
        order = Hold(hold.id, within)
        if within != hold.within and order.passes(turn, nearest):
            yield Option(f"hold until {within}", order, order.describe(turn))


def lifting_order(hold: Hold, turn: int) -> Iterator[Option[Hold]]:
    """A button that ends the hold, if there is one. Offer it at any of the seat's prompts, then ask again."""
    if hold.describe(turn):
        yield Option("lift hold", Hold(hold.id), "Ask me at every chance to react")
