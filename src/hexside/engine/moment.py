"""A game at one pause. Nothing here is ever changed, so a clone, an undo or a snapshot is only a reference."""

from typing import Any

from msgspec import Struct, field

from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.events import Event
from hexside.engine.lanes import Lane, kinship, matter_of
from hexside.engine.questions import Question
from hexside.engine.title import Setup, Situation


class Result(Struct, frozen=True):
    winner: str | None
    reason: str


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One line of the record: a seat's action, a typed roll, or a roll that the program made."""

    seat: str
    action: str
    lane: str = ""
    number: int | None = None
    """Which roll of its lane, if the program made it."""
    proxy: bool = False
    """The umpire made it for the seat."""
    automatic: bool = False
    """The game's scripted player made it, and no player was asked."""


class Link(Struct, frozen=True, gc=False):
    """The action that led to a moment, and the moment before it."""

    before: "Moment"
    entry: Entry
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

    @property
    def waiting(self) -> tuple[str, ...]:
        if len(self.lanes) == 1 and (question := self.lanes[0].question):
            return (question.seat,)
        return tuple({lane.question.seat: None for lane in self.lanes if lane.question is not None})


class Checkpoint(Struct, frozen=True, gc=False):
    """The game just before a phase or an activation began."""

    number: int
    moment: Moment


def thinned(checkpoints: tuple[Checkpoint, ...], moment: Moment) -> tuple[Checkpoint, ...]:
    """Add one. The first and the last few stay; in between, the gaps double with age."""
    number = checkpoints[-1].number + 1 if checkpoints else 0
    stale = number - 4 * (number & -number) or None
    return (*[old for old in checkpoints if old.number != stale], Checkpoint(number, moment))


class Notice(Struct, frozen=True, omit_defaults=True):
    """Something that the players should know about the game itself, such as that its rules have changed."""

    text: str
    detail: str = ""
    """It may quote any seat's action, so in a game with secrets only the umpire is shown it."""


class Match(Struct, frozen=True):
    """One game, whole."""

    setup: Setup
    dice: Dice
    now: Moment
    notices: tuple[Notice, ...] = ()
    attention: dict[str, str] = field(default_factory=dict)
    """The lane that each seat last turned to or acted in."""
    record_of: str | None = None
    """Set where this is not the true game, but what one seat knew of it."""

    @property
    def situation(self) -> Situation[Any, Any]:
        return self.setup.situation(self.now.state)

    def at(self, moment: Moment) -> "Match":
        return Match(self.setup, self.dice, moment, self.notices, self.attention, self.record_of)

    def asking(self, seat: str) -> Lane | None:
        """Of the lanes that wait for the seat, the one nearest to where its attention is."""
        nearest = None
        for lane in self.now.lanes:
            if lane.question is None or lane.question.seat != seat:
                continue
            if nearest is None or self._nearness(seat, lane) > self._nearness(seat, nearest):
                nearest = lane
        return nearest

    def _nearness(self, seat: str, lane: Lane) -> int:
        return kinship(lane.name, self.attention[seat]) if seat in self.attention else 0

    def question(self, seat: str) -> Question | None:
        lane = self.asking(seat)
        return lane.question if lane else None

    def elsewhere(self, seat: str) -> dict[str, Lane]:
        """The other lanes that wait for the seat, by the action that turns to each."""
        here = self.asking(seat)
        others = (lane for lane in self.now.lanes if lane is not here and lane.question and lane.question.seat == seat)
        return {f"turn to {' '.join(matter_of(lane.name))}": lane for lane in others}

    def seen_by(self, viewer: str) -> Situation[Any, Any]:
        lane = self.asking(viewer)
        return self.setup.situation(self.now.state, lane.name if lane else "")
