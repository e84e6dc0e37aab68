"""The save format: a header, the record, the events as shown, and snapshots. See docs/saves.md."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct, field, structs

from hexside.engine.events import Event
from hexside.engine.moment import Entry, Match, Moment, Notice, Result
from hexside.engine.scenario import Choice
from hexside.engine.steps import TOGETHER, Step
from hexside.engine.title import Setup

KIND = "hexside-save"
FORMAT = 1


class SavedStep(Struct, frozen=True, omit_defaults=True):
    rule: str
    args: dict[str, Any] = field(default_factory=dict)
    answers: tuple[tuple[str, str], ...] = ()
    lanes: dict[str, tuple["SavedStep", ...]] = field(default_factory=dict)


class SavedLane(Struct, frozen=True):
    name: str
    rolls: int
    stack: tuple[SavedStep, ...]


class Snapshot(Struct, frozen=True):
    number: int
    """Of the checkpoint; for the present, of the checkpoint from which undo can be rebuilt."""
    entries: int
    events: int
    state: Raw
    lanes: tuple[SavedLane, ...]
    result: Result | None = None


class Header(Struct, frozen=True, kw_only=True):
    kind: str
    format: int
    scenario: str
    options: dict[str, Choice]
    revision: int
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,4000}$")]
    """As text, since many JSON readers would round so large a number."""
    typed: bool
    attention: dict[str, str] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    seat: str | None = None
    """Set where the file is one seat's record."""


class Save(Header, frozen=True, kw_only=True):
    present: Snapshot
    checkpoints: tuple[Snapshot, ...]
    record: tuple[Entry, ...]
    events: tuple[Event, ...]
    players: dict[str, str] = field(default_factory=dict)
    """Who held each seat, where a server wrote the file."""
    content: dict[str, str] = field(default_factory=dict)
    """The files of packs that the game needs."""


def header(match: Match) -> Header:
    setup = match.setup
    return Header(
        kind=KIND,
        format=FORMAT,
        scenario=setup.scenario.id,
        options=setup.options,
        revision=setup.title.revision,
        seed=str(match.dice.seed),
        typed=match.dice.typed,
        attention=match.attention,
        notices=match.notices,
        seat=match.record_of,
    )


def snapshot(setup: Setup, number: int, moment: Moment) -> Snapshot:
    lanes = tuple(SavedLane(lane.name, lane.rolls, _saved_steps(setup, lane.stack)) for lane in moment.lanes)
    state = Raw(msgspec.json.encode(moment.state))
    return Snapshot(number, len(moment.record), len(moment.log), state, lanes, moment.result)


def present(match: Match) -> Snapshot:
    oldest = match.now
    while oldest.link:
        oldest = oldest.link.before
    reachable = [point for point in match.now.checkpoints if len(point.moment.record) <= len(oldest.record)]
    return snapshot(match.setup, reachable[-1].number, match.now)


def pack(match: Match) -> Save:
    return Save(
        **structs.asdict(header(match)),
        present=present(match),
        checkpoints=tuple(snapshot(match.setup, point.number, point.moment) for point in match.now.checkpoints),
        record=tuple(match.now.record),
        events=tuple(match.now.log),
        content=dict(match.setup.content),
    )


def _saved_steps(setup: Setup, steps: Sequence[Step]) -> tuple[SavedStep, ...]:
    return tuple(
        SavedStep(TOGETHER, lanes={key: _saved_steps(setup, inner) for key, inner in step.args})
        if step.rule == TOGETHER
        else SavedStep(
            step.rule,
            setup.title.rulebook.by_name[step.rule].named(step.args),
            tuple((answer.key, answer.action) for answer in step.answers),
        )
        for step in steps
    )


def same_position(setup: Setup, a: Moment, b: Moment) -> bool:
    """States are compared as they are: whether a default value is written out depends on its identity."""
    stateless = (snapshot(setup, 0, structs.replace(each, state=None)) for each in (a, b))
    first, second = (msgspec.json.decode(msgspec.json.encode(each)) for each in stateless)
    return bool(first == second and a.state == b.state)
