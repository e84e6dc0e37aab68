"""Lanes: the stacks of steps that run side by side while several seats decide at once."""

from typing import Any

from msgspec import Struct

from hexside.engine.questions import Question
from hexside.engine.steps import Step


class Lane(Struct, frozen=True, gc=False):
    """A stack of steps, the next one first. There is one lane, except where seats decide at the same time."""

    name: str
    """Empty for the main lane. A child is named `PARENT/FORK:KEY`."""
    stack: tuple[Step, ...]
    rolls: int = 0
    question: Question | None = None
    asked_on: Any = None
    """The state for which the question was worked out."""


def matter_of(lane: str) -> tuple[str, ...]:
    return tuple(part.partition(":")[2] for part in lane.split("/")[1:])


def apart(a: str, b: str) -> bool:
    """Whether neither lane is, or lies within, the other."""
    return a != b and not a.startswith(b + "/") and not b.startswith(a + "/")


def kinship(a: str, b: str) -> int:
    """How many levels of their names two lanes share."""
    pairs = list(zip(a.split("/"), b.split("/"), strict=False))
    return next((level for level, (one, other) in enumerate(pairs) if one != other), len(pairs))
