"""The save format: a header, the record, the events as shown, and snapshots. See docs/saves.md."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct, field, structs

from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.errors import BadFile
from hexside.engine.events import UMPIRE, Event
from hexside.engine.flow import resume
from hexside.engine.lanes import Lane
from hexside.engine.moment import Checkpoint, Entry, Match, Moment, Result
from hexside.engine.referee import settle
from hexside.engine.replay import Diverged, replay
from hexside.engine.scenario import Choice
from hexside.engine.steps import TOGETHER, Answer, Step
from hexside.engine.title import FindSetup, Setup
from hexside.engine.views import view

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
    seat: str | None = None
    """Set where the file is one seat's record."""


class Save(Header, frozen=True, kw_only=True):
    present: Snapshot
    checkpoints: tuple[Snapshot, ...]
    record: tuple[Entry, ...]
    events: tuple[Event, ...]
    players: dict[str, str] = field(default_factory=dict)
    """Who held each seat, where a server wrote the file."""


# Writing


def header(match: Match, seat: str | None = None) -> Header:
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
        seat=seat,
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


def pack(match: Match, seat: str | None = None) -> Save:
    return Save(
        **structs.asdict(header(match, seat)),
        present=present(match),
        checkpoints=tuple(snapshot(match.setup, point.number, point.moment) for point in match.now.checkpoints),
        record=tuple(match.now.record),
        events=tuple(match.now.log),
    )


def _saved_steps(setup: Setup, steps: Sequence[Step]) -> tuple[SavedStep, ...]:
    return tuple(
        SavedStep(TOGETHER, lanes={key: _saved_steps(setup, inner) for key, inner in step.args})
        if step.rule == TOGETHER
        else SavedStep(
            step.rule,
            setup.title.rulebook[step.rule].named(step.args),
            tuple((answer.key, answer.action) for answer in step.answers),
        )
        for step in steps
    )


def same_position(setup: Setup, a: Moment, b: Moment) -> bool:
    return msgspec.json.encode(snapshot(setup, 0, a)) == msgspec.json.encode(snapshot(setup, 0, b))


# Reading


def unpack(save: Save, find: FindSetup) -> Match:
    """Open at the present snapshot. Where today's rules cannot, replay from the last checkpoint that they can."""
    try:
        setup, dice = find(save.scenario, save.options), Dice(int(save.seed), save.typed)
    except ValueError as error:
        raise BadFile(f"it cannot be opened here: {error}") from error
    if save.revision > setup.title.revision:
        raise BadFile(
            f"it was saved under revision {save.revision} of the rules of {setup.title.heading.title}, "
            f"and this Hexside has revision {setup.title.revision}. Upgrade Hexside to open it"
        )
    if (save.present.entries, save.present.events) != (len(save.record), len(save.events)):
        raise BadFile("it is damaged: its log is not as long as its position says")
    checkpoints = []
    for saved in save.checkpoints:
        # A checkpoint that today's rules cannot read costs only the looking back to it.
        with suppress(Exception):
            checkpoints.append(Checkpoint(saved.number, _moment(setup, save, saved)))
    # Rules run on a stranger's data can fail in any way at all, hence the wide nets here.
    try:
        now = _moment(setup, save, save.present)
        first = Checkpoint(save.present.number, now)
        match = _checked(resume(Match(setup, dice, structs.replace(now, checkpoints=tuple(checkpoints or [first])))))
    except Exception as error:
        return settle(_recovered(setup, dice, save, checkpoints, error))
    return structs.replace(_with_undo(match, save), attention=save.attention)


def _moment(setup: Setup, save: Save, saved: Snapshot) -> Moment:
    return Moment(
        msgspec.json.decode(saved.state, type=setup.title.state_type),
        tuple(Lane(lane.name, _steps(setup, lane.stack), lane.rolls) for lane in saved.lanes),
        Chain(save.events[: saved.events]),
        Chain(save.record[: saved.entries]),
        saved.result,
    )


def _steps(setup: Setup, saved: Sequence[SavedStep]) -> tuple[Step, ...]:
    return tuple(
        Step(TOGETHER, tuple((key, _steps(setup, inner)) for key, inner in step.lanes.items()))
        if step.rule == TOGETHER
        else Step(
            step.rule,
            setup.title.rulebook[step.rule].restore(step.args),
            tuple(Answer(key, action) for key, action in step.answers),
        )
        for step in saved
    )


def _checked(match: Match) -> Match:
    if not match.now.waiting and not match.now.result:
        raise ValueError("nobody is to play, and there is no result")
    shown = view(match, UMPIRE)
    for piece in shown["pieces"]:
        if piece["hex"] is not None:
            match.setup.inset(shown["board"]).board.hex(piece["hex"])
    return match


def _with_undo(match: Match, save: Save) -> Match:
    """Undo is not stored. Replaying the last activation rebuilds it, and shows whether the rules have changed."""
    notices = []
    if save.revision < match.setup.title.revision:
        notices.append("The rules have been corrected since this game was saved. Play goes on under today's rules.")
    start = next((point for point in match.now.checkpoints if point.number == save.present.number), None)
    try:
        *_, again = replay(match, start or match.now.checkpoints[-1], save.record)
        if same_position(match.setup, again.now, match.now):
            match = match.at(again.now) if tuple(again.now.log) == save.events else match
        elif not notices:
            notices.append("The last moves would now come out differently. They stand as they were played.")
    except Exception as error:
        notices.append(f"Today's rules would not repeat a move that was played, and it stands. It is {error}")
    return structs.replace(match, notices=tuple(notices))


def _recovered(setup: Setup, dice: Dice, save: Save, checkpoints: list[Checkpoint], cause: Exception) -> Match:
    for last in range(len(checkpoints), 0, -1):
        start = checkpoints[last - 1]
        blank = Match(setup, dice, structs.replace(start.moment, checkpoints=tuple(checkpoints[:last])))
        notice = f"The saved position does not fit today's rules ({cause}), so the last moves were played again."
        reached = None
        with suppress(Exception):
            try:
                for match in replay(blank, start, save.record):
                    reached = match
            except Diverged as error:
                notice += f" Play resumes before {error}"
            if reached:
                return structs.replace(_checked(reached), notices=(notice,))
    raise BadFile(f"it is damaged: its position cannot be read ({cause})") from cause


def verify(match: Match) -> Match:
    """Replay the whole record. Raises `Diverged` unless it leads to the present position."""
    record = list(match.now.record)
    *_, again = replay(match, match.now.checkpoints[0], record)
    if not same_position(match.setup, again.now, match.now):
        raise Diverged(len(record), None, "it leads to another position than the one saved")
    return again
