"""Playing a record again: to check a save, to mend one, or to look back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from hexside.engine.dice import Dice
from hexside.engine.errors import IllegalAction, RuleFault
from hexside.engine.events import UMPIRE
from hexside.engine.flow import play, resume
from hexside.engine.moment import Checkpoint, Entry, Match
from hexside.engine.rulings import enter_again


class Diverged(Exception):
    """The rules no longer allow an entry of the record, or no longer roll where it did."""

    def __init__(self, index: int, entry: Entry | None, reason: str) -> None:
        what = f"entry {index + 1} ({entry.seat}: {entry.action})" if entry else "the end of the record"
        super().__init__(f"{what}: {reason}")
        self.index = index


def play_entry(match: Match, entry: Entry) -> Match:
    if entry.seat == UMPIRE:
        return enter_again(match, entry)
    return play(match, entry.seat, entry.action, lane=entry.lane, proxy=entry.proxy)


def as_logged(dice: Dice, entries: Sequence[Entry]) -> Dice:
    """Dice that fall as they did in these entries, whatever the seed was then."""
    logged = {(entry.lane, entry.number): entry.action for entry in entries if entry.number is not None}
    return Dice(dice.seed, dice.typed, logged)


def follow(match: Match, kept: int, entries: list[Entry]) -> Match | None:
    """Repeat what another copy of the game did: it kept so many entries, and added these. None if that fails."""
    now = match.now
    while len(now.record) > kept and now.link:
        now = now.link.before
    if len(now.record) != kept:
        return None
    match = match.at(now)
    try:
        while (done := len(match.now.record) - kept) < len(entries):
            match = play_entry(match, entries[done])
    except (IllegalAction, RuleFault):
        return None
    return match if match.now.record.since(kept) == entries else None


def replay(match: Match, start: Checkpoint, record: Sequence[Entry]) -> Iterator[Match]:
    """Every pause from a checkpoint on, with the logged dice."""
    done = len(start.moment.record)
    earlier = tuple(checkpoint for checkpoint in match.now.checkpoints if checkpoint.number <= start.number)
    now = structs.replace(start.moment, checkpoints=earlier)
    again = resume(Match(match.setup, as_logged(match.dice, record[done:]), now))
    while True:
        yield match.at(again.now)
        for index, made in enumerate(again.now.record.since(done), done):
            entry = record[index] if index < len(record) else None
            if made != entry:
                raise Diverged(index, entry, f"the rules now call for {made.action!r}")
        done = len(again.now.record)
        if done == len(record):
            return
        try:
            again = play_entry(again, record[done])
        except IllegalAction as refusal:
            raise Diverged(done, record[done], str(refusal)) from refusal


def look_back(match: Match, viewer: str, events: int) -> Match:
    """The first pause at which the viewer had been told so many events, or as near as today's rules can get."""
    told = [n for n, event in enumerate(match.now.log, 1) if event.audience is None or viewer in event.audience]
    if events >= len(told):
        return match
    wanted = told[events - 1] if events > 0 else 0
    checkpoints = match.now.checkpoints
    start = next((point for point in reversed(checkpoints) if len(point.moment.log) < wanted), checkpoints[0])
    reached = match.at(start.moment)
    with suppress(Diverged, RuleFault):
        for reached in replay(match, start, list(match.now.record)):
            if len(reached.now.log) >= wanted:
                break
    return reached
