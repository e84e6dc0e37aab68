"""Choices that have a good default, which is offered first and as a button."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hexside.kit import Menu, Offer, Option

T = TypeVar("T")

ADVISED = "as advised"


def or_else(options: Iterable[Offer[T]], action: str) -> Iterator[Offer[T | None]]:
    """With no option at all, a lone one whose value is None."""
    listed = list(options)
    yield from listed
    if not listed:
        yield Option(action, None)


def advised(options: Iterable[Offer[T]], label: str) -> Iterator[Offer[T]]:
    """Given the best first. `{}` in the label stands for its hex. A lone option stays alone, and so is not asked."""
    listed = list(options)
    if listed and (isinstance(first := listed[0], Menu) or len(listed) > 1):
        (best,) = first.options(first.words[:1]) if isinstance(first, Menu) else (first,)
        yield _advice(best, label)
    yield from listed


def advised_when_asked(best: Callable[[], Option[T]], label: str) -> Offer[T]:
    """The button alone, to stand before two or more options whose best is dear to find."""
    verb, word = ADVISED.split()

    def options(_: object) -> list[Option[T]]:
        return [_advice(best(), label)]

    return Menu(ADVISED, verb, [word], options, options)


def _advice(best: Option[T], label: str) -> Option[T]:
    return Option(ADVISED, best.value, label.format(best.hex), preview=best.preview)
