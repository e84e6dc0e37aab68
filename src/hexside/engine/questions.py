"""What a rule asks of a seat, or of the dice."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Literal

from msgspec import Struct

from hexside.engine.errors import RuleFault
from hexside.engine.forms import Filling
from hexside.engine.menus import Offer, actions_in, options_in
from hexside.engine.options import Option
from hexside.engine.reasons import Preview

DICE = "dice"
"""The seat that is waited for when dice are typed in."""

Input = Literal["one", "several", "dice", "form"]


class Refusal(Struct, frozen=True):
    text: str
    rule: str | None = None


WhyNot = Callable[[str | None, str | None], Refusal | None]
"""Given the hex and the piece that the player tried, why the question offers nothing there."""


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    count: int
    sides: int
    faces: tuple[str, ...] = ()
    """For a draw from a cup, what each number stands for."""

    @property
    def key(self) -> str:
        return "draw" if self.faces else f"{self.count}d{self.sides}"

    def action(self, dice: tuple[int, ...]) -> str:
        return f"draw {self.faces[dice[0] - 1]}" if self.faces else "roll" + " %d" * len(dice) % dice

    def options(self) -> dict[str, Option[tuple[int, ...]]]:
        throws = product(range(1, self.sides + 1), repeat=self.count)
        return {(action := self.action(dice)): Option(action, dice) for dice in throws}


class Question(Struct, frozen=True, dict=True):
    seat: str
    text: str
    rule: str
    offers: Sequence[Offer[Any]]
    input: Input = "one"
    focus: tuple[str, ...] = ()
    preview: Callable[[], Preview] | None = None
    why_not: WhyNot | None = None
    roll: Roll | None = None
    filling: Filling | None = None
    foresee: Callable[[Any], Preview | None] | None = None
    """The preview of an option that has none of its own, from its value. Such options can be made once, and kept."""

    @cached_property
    def options(self) -> dict[str, Option[Any]]:
        """All of them, by action. To list the actions or to play one does not need this."""
        options = {option.action: option for option in options_in(self.offers)}
        if list(options) != actions_in(self.offers):
            raise RuleFault(f"rule {self.rule} offers an action twice, or a menu whose options have other actions")
        return options

    @property
    def topic(self) -> str:
        """For a list of open questions, where a form is one item."""
        return self.filling.form.title if self.filling else self.text
