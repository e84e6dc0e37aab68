"""A match as rows: writing what is new, reading it whole, and catching up with another process."""

from collections.abc import Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import structs

from hexside.content import catalogue
from hexside.engine import save_files, saves
from hexside.engine.dice import Dice
from hexside.engine.events import Event
from hexside.engine.moment import Entry, Match
from hexside.engine.replay import follow
from hexside.server.schema import actions, checkpoints

Row = sa.Row[*tuple[Any, ...]]

_ADD = actions.insert()


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def write(db: sa.Connection, id: str, sequence: int, before: Match | None, after: Match) -> None:
    """Only what is new since `before`, so that an action costs the same however long the game."""
    now, then = after.now, before.now if before else None
    if now is then:
        return
    entries = now.record.shared_with(then.record) if then else 0
    events = now.log.shared_with(then.log) if then else 0
    added = {"entries": as_text(now.record.since(entries)), "events": as_text(now.log.since(events))}
    db.execute(_ADD, {"game": id, "sequence": sequence, "entries_kept": entries, "events_kept": events, **added})
    if then and then.checkpoints is now.checkpoints:
        return
    stored = {point.number: point for point in then.checkpoints} if then else {}
    kept = [point.number for point in now.checkpoints if stored.get(point.number) is point]
    db.execute(checkpoints.delete().where((checkpoints.c.game == id) & checkpoints.c.number.not_in(kept)))
    for point in now.checkpoints:
        if point.number not in kept:
            snapshot = as_text(saves.snapshot(after.setup, point.number, point.moment))
            db.execute(checkpoints.insert(), {"game": id, "number": point.number, "snapshot": snapshot})


def assembled(header: str, present: str, points: Sequence[str], rows: Sequence[Row]) -> saves.Save:
    save_files.check_versions(header, catalogue.INSTALLED)
    record: list[Entry] = []
    events: list[Event] = []
    for row in rows:
        record[row.entries_kept :] = msgspec.json.decode(row.entries, type=list[Entry])
        events[row.events_kept :] = msgspec.json.decode(row.events, type=list[Event])
    return saves.Save(
        **structs.asdict(msgspec.json.decode(header, type=saves.Header)),
        present=msgspec.json.decode(present, type=saves.Snapshot),
        checkpoints=tuple(msgspec.json.decode(point, type=saves.Snapshot) for point in points),
        record=tuple(record),
        events=tuple(events),
    )


def caught_up(match: Match, header: str, rows: Sequence[Row]) -> Match | None:
    """Play the rows that another process added. None if they do not come out the same here."""
    head = msgspec.json.decode(header, type=saves.Header)
    if (head.typed, head.revision) != (match.dice.typed, match.setup.title.revision):
        return None
    for row in rows:
        followed = follow(match, row.entries_kept, msgspec.json.decode(row.entries, type=list[Entry]))
        events = msgspec.json.decode(row.events, type=list[Event])
        if followed is None or len(followed.now.log) != row.events_kept + len(events):
            return None
        if followed.now.log.since(row.events_kept) != events:
            return None
        match = followed
    return structs.replace(match, dice=Dice(int(head.seed), head.typed), attention=head.attention, notices=head.notices)
