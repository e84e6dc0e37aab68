"""Opening a save, under rules that may have changed since it was written."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, structs

from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.errors import BadFile, RuleFault
from hexside.engine.events import UMPIRE
from hexside.engine.flow import opening, resume
from hexside.engine.lanes import Lane
from hexside.engine.moment import Checkpoint, Match, Moment, Notice
from hexside.engine.referee import settle
from hexside.engine.replay import Diverged, replay
from hexside.engine.saves import Save, SavedStep, Snapshot, same_position
from hexside.engine.steps import TOGETHER, Answer, Step
from hexside.engine.title import Catalogue, Setup
from hexside.engine.views import view


def unpack(save: Save, catalogue: Catalogue) -> Match:
    """Open at the present snapshot. Where today's rules cannot, replay from the last checkpoint that they can."""
    try:
        setup, dice = catalogue.setup(save.scenario, save.options, save.content), Dice(int(save.seed), save.typed)
    except ValueError as error:
        raise BadFile(f"it cannot be opened here: {str(error).rstrip('.')}") from error
    if (save.present.entries, save.present.events) != (len(save.record), len(save.events)):
        raise BadFile("it is damaged: its log is not as long as its position says")
    # Rules run on a stranger's data can fail in any way at all, hence the wide nets in this module.
    checkpoints = []
    for saved in save.checkpoints:
        with suppress(Exception):  # It costs only the looking back to that point.
            checkpoints.append(Checkpoint(saved.number, _moment(setup, save, saved)))
    try:
        now = _moment(setup, save, save.present)
        now = structs.replace(now, checkpoints=tuple(checkpoints or [Checkpoint(save.present.number, now)]))
        match = _with_undo(_checked(resume(Match(setup, dice, now))), save)
    except Exception as error:
        match = settle(_recovered(setup, dice, save, checkpoints, error))
    notices = tuple(dict.fromkeys(save.notices + match.notices))
    return structs.replace(match, notices=notices, attention=save.attention, record_of=save.seat)


def verify(save: Save, catalogue: Catalogue) -> Match:
    """The game as a replay of the whole record makes it. Raises BadFile unless that is the game that was saved."""
    match = unpack(save, catalogue)
    first = match.now.checkpoints[0]
    if len(first.moment.record):
        raise BadFile("it cannot be replayed, as its opening position is missing")
    try:
        *_, again = replay(match, first, save.record)
    except (Diverged, RuleFault) as error:
        raise BadFile(f"it opens, and does not replay under today's rules. It differs at {error}") from error
    if not same_position(match.setup, again.now, match.now):
        raise BadFile("it opens, and its record leads to another position than the one saved")
    return again


def _moment(setup: Setup, save: Save, saved: Snapshot) -> Moment:
    state = msgspec.json.decode(saved.state, type=setup.title.state_type)
    if msgspec.json.encode(state) != bytes(saved.state):
        _check_nothing_dropped(state, msgspec.json.decode(saved.state))
    return Moment(
        state,
        tuple(Lane(lane.name, _steps(setup, lane.stack), lane.rolls) for lane in saved.lanes),
        Chain(save.events[: saved.events]),
        Chain(save.record[: saved.entries]),
        saved.result,
    )


def _check_nothing_dropped(typed: Any, written: Any) -> None:
    """Decoding passes over a field that it does not know, which would quietly reset one that has been renamed."""
    if isinstance(typed, Struct) and isinstance(written, dict):
        fields = dict(zip(typed.__struct_encode_fields__, structs.astuple(typed), strict=True))
        for key, inner in written.items():
            if key in fields:
                _check_nothing_dropped(fields[key], inner)
            elif key != typed.__struct_config__.tag_field:
                raise ValueError(f"{type(typed).__name__} has no field {key}")
    elif isinstance(typed, dict):
        for pair in zip(typed.values(), written.values(), strict=True):
            _check_nothing_dropped(*pair)
    elif isinstance(typed, tuple):
        for pair in zip(typed, written, strict=True):
            _check_nothing_dropped(*pair)


def _steps(setup: Setup, saved: Sequence[SavedStep]) -> tuple[Step, ...]:
    return tuple(
        Step(TOGETHER, tuple((key, _steps(setup, inner)) for key, inner in step.lanes.items()))
        if step.rule == TOGETHER
        else Step(
            step.rule,
            setup.title.rulebook.by_name[step.rule].restore(step.args),
            tuple(Answer(key, action) for key, action in step.answers),
        )
        for step in saved
    )


def _checked(match: Match) -> Match:
    if not match.now.waiting and not match.now.result:
        raise ValueError("nobody is to play, and there is no result")
    shown = view(match, UMPIRE)
    board = match.setup.inset(shown["board"]).board
    for piece in shown["pieces"]:
        if piece["hex"] is not None:
            board.hex(piece["hex"])
    return match


def _with_undo(match: Match, save: Save) -> Match:
    """Undo is not stored. Replaying the last activation rebuilds it, and shows whether the rules have changed."""
    notices = []
    if save.revision < match.setup.title.revision:
        notices.append(Notice("The rules have been corrected since this game was saved. Play goes on under today's."))
    start = next((point for point in match.now.checkpoints if point.number == save.present.number), None)
    try:
        *_, again = replay(match, start or match.now.checkpoints[-1], save.record)
        if same_position(match.setup, again.now, match.now):
            match = match.at(again.now) if tuple(again.now.log) == save.events else match
        elif not notices:
            notices.append(Notice("The last moves would now come out differently. They stand as they were played."))
    except Exception as error:
        notices.append(Notice("Today's rules would not repeat a move that was played. It stands.", f"It is {error}"))
    return structs.replace(match, notices=tuple(notices))


def _recovered(setup: Setup, dice: Dice, save: Save, checkpoints: list[Checkpoint], cause: Exception) -> Match:
    """From each checkpoint in turn, the latest first; failing all of those, from the scenario's opening."""
    starts = [tuple(checkpoints[:last]) for last in range(len(checkpoints), 0, -1)]
    for kept in starts if save.seat else [*starts, opening(setup).checkpoints]:
        text = "The saved position does not fit today's rules, so the last moves were played again."
        detail, reached = f"The cause: {cause}.", None
        with suppress(Exception):
            try:
                blank = Match(setup, dice, structs.replace(kept[-1].moment, checkpoints=kept))
                for match in replay(blank, kept[-1], save.record):
                    reached = match
            except Diverged as error:
                text += f" The last {len(save.record) - error.index} of {len(save.record)} entries could not be."
                detail += f" Play resumes before {error}"
            if reached:
                return structs.replace(_checked(reached), notices=(Notice(text, detail),))
    raise BadFile(f"it is damaged: its position cannot be read ({cause})") from cause
