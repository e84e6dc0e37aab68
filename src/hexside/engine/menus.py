"""Options by the hundred. Only their actions are listed: an option is made when it is chosen or shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from hexside.engine.options import Option

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Menu(Struct, Generic[T_co], eq=False, gc=False):
    """Options, each of whose actions is the verb and one of the words. A question with a menu is always asked."""

    action: str
    """The first."""
    verb: str
    words: Sequence[str]
    options: Callable[[Sequence[str]], Iterable[Option[T_co]]]
    """Those for some of the words, in order."""
    plain: Callable[[Sequence[str]], Iterable[Option[T_co]]]
    """The same but for how they look, which serves to play one."""
    actions: tuple[str, ...] = ()
    """Once they have been listed, for a menu that a game keeps and offers again."""


Offer = Option[T] | Menu[T]


def menu(
    verb: str,
    words: Sequence[str],
    options: Callable[[Sequence[str]], Iterable[Option[T]]],
    *,
    plain: Callable[[Sequence[str]], Iterable[Option[T]]] | None = None,
) -> Iterable[Offer[T]]:
    """Yield from it in place of `options(words)`. The words must be few over all games, as hexes and counters are.

    Where an option's tone is dear to work out, `plain` may make the options without regard to it. Those are played
    and previewed, so their values and previews must be the same.
    """
    if len(words) > 1:
        return (Menu(f"{verb} {words[0]}", verb, words, options, plain or options),)
    return options(words) if words else ()


def options_in(offers: Iterable[Offer[T]]) -> Iterator[Option[T]]:
    for offer in offers:
        if isinstance(offer, Menu):
            yield from offer.options(offer.words)
        else:
            yield offer


def actions_in(offers: Iterable[Offer[T]]) -> list[str]:
    actions: list[str] = []
    for offer in offers:
        if type(offer) is Menu:
            if not offer.actions:
                offer.actions = tuple(map(_worded(offer.verb), offer.words))
            actions += offer.actions
        else:
            actions.append(offer.action)
    return actions


def option_for(action: str, offers: Iterable[Offer[T]]) -> Option[T] | None:
    for offer in offers:
        if type(offer) is Option:
            if offer.action == action:
                return offer
        elif type(offer) is Menu and action.startswith(offer.verb):
            word = action.removeprefix(offer.verb + " ")
            if word != action and word in offer.words:
                (option,) = offer.plain((word,))
                return option
    return None


class _Actions(dict[str, str]):
    def __init__(self, verb: str) -> None:
        self._verb = verb

    def __missing__(self, word: str) -> str:
        action = self[word] = f"{self._verb} {word}"
        return action


@lru_cache(64)
def _worded(verb: str) -> Callable[[str], str]:
    return _Actions(verb).__getitem__
