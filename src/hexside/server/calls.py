"""The turn notices that are yet to be sent. They are stored with the move that causes them, so none is lost."""

import time
from typing import NamedTuple

import sqlalchemy as sa

from hexside.server.database import Database
from hexside.server.schema import calls
from hexside.server.sitting import Sitting


class Call(NamedTuple):
    game: str
    seat: str
    due: float
    tries: int


def write(db: sa.Connection, before: Sitting, after: Sitting, actor: str | None, delay: float) -> None:
    """A seat is called when the game comes to wait for it, and no longer once it has shown that it is there."""
    were, are = before.calls, after.calls
    anew = {seat for seat, _ in are - were}
    if stale := anew | {seat for seat, _ in were if seat == actor or seat not in after.called}:
        db.execute(calls.delete().where((calls.c.game == after.id) & calls.c.seat.in_(list(stale))))
    for seat in anew - {actor}:
        db.execute(calls.insert(), Call(after.id, seat, time.time() + delay, 0)._asdict())


def take(database: Database, again_after: float) -> Call | None:
    """One to send now. It comes due again, with one more try to its name, unless it is dropped."""
    with database.asking() as db:
        due = db.execute(calls.select().where(calls.c.due <= time.time()).order_by(calls.c.due)).all()
    for call in map(Call._make, due):
        later = call._replace(due=time.time() + again_after, tries=call.tries + 1)
        with database.writing() as db:
            if db.execute(calls.update().where(_still(call)).values(due=later.due, tries=later.tries)).rowcount:
                return later
    return None


def drop(database: Database, call: Call) -> None:
    with database.writing() as db:
        db.execute(calls.delete().where(_still(call)))


def _still(call: Call) -> sa.ColumnElement[bool]:
    """Not if another process has taken it since, or the seat has been called anew."""
    return (calls.c.game == call.game) & (calls.c.seat == call.seat) & (calls.c.due == call.due)
