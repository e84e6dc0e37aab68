"""What the veteran needs to know of a game: which plans there are, how long one lasts, and who stands better."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic

import msgspec
from msgspec import Struct, field, structs

from hexside.engine.title import C, Decision, S, Situation, W


class Plan(Struct, frozen=True):
    title: str
    """As an order, for the hint: `Press on, and accept the losses`."""
    temper: Any
    opening: tuple[str, ...] = ()
    """The actions with which it begins, whatever the scripted player would choose."""


class Doctrine(Struct, frozen=True):
    """What `scripts/drill.py` has fitted."""

    tempers: dict[str, dict[str, float]] = field(default_factory=dict)
    """By role."""
    weights: dict[str, float] = field(default_factory=dict)
    """By sign."""
    head_starts: dict[str, float] = field(default_factory=dict)
    """By scenario."""


class Tactics(ABC, Generic[S, C, W]):
    """`W` is a temper: the weights by which the game's scripted player prices its choices. A plan is a temper."""

    rookie: W
    file: ClassVar[Path]
    """Of the doctrine."""
    leanings: ClassVar[Mapping[str, Mapping[str, Mapping[str, float]]]]
    """By role and title, the factors by which each other plan differs from the doctrine's."""
    foresight: ClassVar[int] = 1
    """The spells that are played out after the one that is planned."""
    order_by_order: ClassVar[bool] = False
    """For a game of few pieces: each order is searched for, among those that the plans suggest."""

    @abstractmethod
    def attacker(self, g: Situation[S, C]) -> str:
        """The side that the signs speak for."""

    @abstractmethod
    def signs(self, g: Situation[S, C]) -> dict[str, float]:
        """Measures of a position, of about 1 or less, each the greater the better for the attacker."""

    @abstractmethod
    def spell(self, g: Situation[S, C]) -> Hashable:
        """Changes when a plan has run its course, as with each activation. None between two spells."""

    def has_the_move(self, g: Situation[S, C], seat: str) -> bool:
        """Whether the seat has enough to decide in this spell for a plan to matter."""
        return True

    def explain(self, decision: Decision[S, C], choice: Any) -> str:
        """For the hint, a sentence on why the scripted player has just chosen the option with this value."""
        return ""

    def role(self, g: Situation[S, C], side: str) -> str:
        return "attack" if side == self.attacker(g) else "defence"

    def usual(self, role: str) -> W:
        return structs.replace(self.rookie, **self.doctrine.tempers.get(role, {}))

    def plans(self, g: Situation[S, C], seat: str, side: str) -> list[Plan]:
        """The doctrine's own comes first."""
        role = self.role(g, side)
        usual = self.usual(role)
        leanings = self.leanings[role].items() if self.has_the_move(g, seat) else ()
        return [Plan("Fight by the book", usual), *(Plan(title, leaning(usual, by)) for title, by in leanings)]

    def evaluate(self, g: Situation[S, C], scenario: str) -> float:
        """The attacker's log-odds of winning."""
        weights, head_start = self.doctrine.weights, self.doctrine.head_starts.get(scenario, 0)
        return head_start + sum(weights.get(name, 0) * value for name, value in self.signs(g).items())

    @cached_property
    def doctrine(self) -> Doctrine:
        return msgspec.toml.decode(self.file.read_bytes(), type=Doctrine)


def favouring(attacker: bool, signs: Mapping[str, float]) -> dict[str, float]:
    """From signs that speak for one side."""
    return {name: value if attacker else -value for name, value in signs.items()}


def weights_of(temper: Struct) -> list[str]:
    return [each.name for each in structs.fields(temper) if each.type is float]


def leaning(temper: W, factors: Mapping[str, float]) -> W:
    return structs.replace(temper, **{name: getattr(temper, name) * factor for name, factor in factors.items()})
