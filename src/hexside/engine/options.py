"""One answer that a question offers."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from hexside.engine.reasons import Preview

T_co = TypeVar("T_co", covariant=True)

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
