"""Which process thinks for a game's computer seats.

A lease only saves work: two processes that did think about one question could still answer it only once. So one SQLite
file does without, and a restarted server need not wait for its own old lease.
"""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from hexside.server.database import Database
from hexside.server.schema import games, leases

_NOW = sa.cast(sa.extract("epoch", sa.func.now()), sa.Double)
"""By PostgreSQL's clock, as the servers' own may disagree."""


def unattended(database: Database) -> list[str]:
    """The games that wait for the computer, and that no other process is thinking about."""
    waiting = sa.select(games.c.id).where(games.c.computer_to_play)
    if not database.file:
        waiting = waiting.where(games.c.id.not_in(sa.select(leases.c.game).where(~_to_be_had(database))))
    with database.asking() as db:
        return list(db.scalars(waiting))


def take(database: Database, ids: Collection[str], seconds: float) -> bool:
    """Take or renew the right to think for these games; or, for no seconds, give it up."""
    if database.file:
        return True
    # In one order, or two processes could each wait for a row that the other has.
    terms = sa.select(games.c.id, sa.literal(database.process), _NOW + seconds).order_by(games.c.id)
    new = postgresql.insert(leases).from_select(list(leases.c), terms.where(games.c.id.in_(list(ids))))
    taking = new.on_conflict_do_update(
        index_elements=[leases.c.game],
        set_={"process": new.excluded.process, "until": new.excluded.until},
        where=_to_be_had(database),
    )
    with database.writing() as db:
        return bool(db.execute(taking.returning(leases.c.game)).all())


def _to_be_had(database: Database) -> sa.ColumnElement[bool]:
    return (leases.c.process == database.process) | (leases.c.until <= _NOW)
