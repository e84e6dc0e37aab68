"""A game at one pause. Nothing here is ever changed, so a clone, an undo or a snapshot is only a reference."""

from typing import Any

from msgspec import Struct

from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.events import Event
from hexside.engine.questions import Question
from hexside.engine.steps import Step
from hexside.engine.title import Setup, Situation


class Result(Struct, frozen=True):
    winner: str | None
    reason: str


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One line of the record: a seat's action, a typed roll, or a roll that the program made."""

    seat: str
    action: str
    lane: str = ""
    number: int | None = None
    """Which roll of its lane, if the program made it."""


class Lane(Struct, frozen=True):
    """A stack of steps, the next one first. There is one lane, except where seats decide at the same time."""

    name: str
    """Empty for the main lane. A child is named `PARENT/FORK:KEY`."""
    stack: tuple[Step, ...]
    rolls: int = 0
    question: Question | None = None
    asked_on: Any = None
    """The state for which the question was worked out."""


class Link(Struct, frozen=True):
    """The action that led to a moment, and the moment before it."""

    before: "Moment"
    seat: str
    action: str
    lane: str
    rolled: bool


class Moment(Struct, frozen=True):
    state: Any
    lanes: tuple[Lane, ...]
    log: Chain[Event]
    record: Chain[Entry]
    result: Result | None = None
    checkpoints: tuple["Checkpoint", ...] = ()
    link: Link | None = None
    """None once nothing before this can be taken back."""

    def asking(self, seat: str) -> Lane | None:
        for lane in self.lanes:
            if lane.question is not None and lane.question.seat == seat:
                return lane
        return None

    def question(self, seat: str) -> Question | None:
        lane = self.asking(seat)
        return lane.question if lane else None

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple({lane.question.seat: None for lane in self.lanes if lane.question is not None})


class Checkpoint(Struct, frozen=True):
    """The game just before a phase or an activation began."""

    number: int
    moment: Moment


def thinned(checkpoints: tuple[Checkpoint, ...], moment: Moment) -> tuple[Checkpoint, ...]:
    """Add one. The first and the last few stay; in between, the gaps double with age."""
    number = checkpoints[-1].number + 1 if checkpoints else 0
    kept = [old for old in checkpoints if not old.number or number - old.number < 4 * (old.number & -old.number)]
    return (*kept, Checkpoint(number, moment))


class Match(Struct, frozen=True):
    """One game, whole."""

    setup: Setup
    dice: Dice
    now: Moment
    notices: tuple[str, ...] = ()

    @property
    def situation(self) -> Situation[Any, Any]:
        return self.setup.situation(self.now.state)

    def at(self, moment: Moment) -> "Match":
        return Match(self.setup, self.dice, moment, self.notices)
