"""What a rule asks of a seat, or of the dice."""

from collections.abc import Callable
from itertools import product
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from hexside.engine.forms import Filling
from hexside.engine.reasons import Preview

T_co = TypeVar("T_co", covariant=True)

DICE = "dice"
"""The seat that is waited for when dice are typed in."""

Input = Literal["one", "several", "dice", "form"]
OptionTone = Literal["plain", "pick", "move", "far", "attack", "retreat", "done"]


class Option(Struct, Generic[T_co], frozen=True):
    """One answer to a question. With a `piece` or a `hex` it is anchored there; with neither it is a button."""

    action: str
    """By meaning, never by position in a list: saves store it."""
    value: T_co
    label: str = ""
    tone: OptionTone = "plain"
    piece: str | None = None
    hex: str | None = None
    note: str = ""
    preview: Callable[[], Preview] | None = None

    @property
    def title(self) -> str:
        return self.label or self.action[:1].upper() + self.action[1:]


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


class Question(Struct, frozen=True):
    seat: str
    text: str
    rule: str
    options: dict[str, Option[Any]]
    input: Input = "one"
    focus: tuple[str, ...] = ()
    preview: Callable[[], Preview] | None = None
    why_not: WhyNot | None = None
    roll: Roll | None = None
    filling: Filling | None = None
    foresee: Callable[[Any], Preview | None] | None = None
    """The preview of an option that has none of its own, from its value. Such options can be made once, and kept."""

    @property
    def topic(self) -> str:
        """For a list of open questions, where a form is one item."""
        return self.filling.form.title if self.filling else self.text
