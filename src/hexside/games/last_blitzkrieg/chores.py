"""Choices that have a good default, which is offered first and as a button."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from hexside.kit import Option

T = TypeVar("T")

ADVISED = "as advised"


def or_else(options: Iterable[Option[T]], action: str) -> Iterator[Option[T | None]]:
    """With no option at all, a lone one whose value is None."""
    listed = list(options)
    yield from listed
    if not listed:
        yield Option(action, None)


def advised(options: Iterable[Option[T]], label: str) -> Iterator[Option[T]]:
    """Given the best first. `{}` in the label stands for its hex. A lone option stays alone, and so is not asked."""
    listed = list(options)
    if len(listed) > 1:
        yield Option(ADVISED, listed[0].value, label.format(listed[0].hex), preview=listed[0].preview)
    yield from listed
