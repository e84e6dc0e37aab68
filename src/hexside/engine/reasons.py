"""Numbers that explain themselves, once, for the preview, the log and the opponent."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from operator import attrgetter
from typing import Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")

Source = Literal["text", "derived", "reported", "house", "owner"]
"""The publication states it; it follows from that; a public secondary source has it; it is ours; or a pack gave it."""

Tone = Literal["plain", "good", "mixed", "bad"]


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    value: int | float
    source: Source | None = None


class Modifier(Struct, frozen=True):
    """A row of a table of modifiers."""

    name: str
    value: int
    source: Source

    def term(self, times: int = 1) -> Term:
        return Term(self.name, self.value * times, self.source)


class Total(Struct, frozen=True, gc=False):
    label: str
    value: int | float
    terms: tuple[Term, ...]


_value = attrgetter("value")


def total(label: str, *terms: Term) -> Total:
    """Add the terms up. Those that make no difference are left out, except the first, which is the base."""
    kept = (*terms[:1], *filter(_value, terms[1:]))
    return Total(label, sum(map(_value, kept)), kept)


def odds(outcome: Callable[..., T], sides: int = 6, dice: int = 1) -> dict[T, Fraction]:
    """The exact chance of each result of a function of the dice: the same function that the rule rolls on."""
    counts = Counter(outcome(*faces) for faces in product(range(1, sides + 1), repeat=dice))
    return {result: Fraction(count, sides**dice) for result, count in counts.items()}


class Chance(Struct, frozen=True):
    outcome: str
    fraction: str
    """Exact, as `1/6`."""
    percent: float
    tone: Tone
    """For the seat that is asking."""


def chances(of: Mapping[str, Fraction], tones: Mapping[str, Tone]) -> tuple[Chance, ...]:
    """The possible outcomes, in the order of `tones`."""
    if unknown := of.keys() - tones.keys():
        raise KeyError(f"no tone for {sorted(unknown)}")
    return tuple(
        Chance(outcome, str(of[outcome]), round(100 * float(of[outcome]), 1), tone)
        for outcome, tone in tones.items()
        if of.get(outcome)
    )


class Preview(Struct, frozen=True, omit_defaults=True):
    """What an action would do, from what the seat knows."""

    title: str
    path: tuple[str, ...] = ()
    cost: int | float | None = None
    totals: tuple[Total, ...] = ()
    odds: tuple[Chance, ...] = ()
    notes: tuple[str, ...] = ()
    firers: tuple[str, ...] = ()
    """Hexes, from which to draw lines to `target`."""
    target: str | None = None
    rule: str | None = None
