"""Word between the processes that share one PostgreSQL. What is said while nobody listens is found on the rounds."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from hexside.server.database import Database

CHANNEL = "hexside"
SECONDS_BETWEEN_TRIES = 1


def tell(database: Database, db: sa.Connection, game: str) -> None:
    """The other processes hear of it if the transaction commits."""
    if not database.file:
        db.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, f"{database.process} {game}"))


def listen(database: Database, changed: Callable[[str], None], stopping: threading.Event) -> None:
    """Report each game that another process changes, until told to stop."""
    import psycopg

    while not stopping.is_set():
        with suppress(sa.exc.SQLAlchemyError, psycopg.Error), database.engine.connect() as db:
            connection: Any = db.connection.driver_connection
            try:
                connection.execute(f"LISTEN {CHANNEL}")
                while not stopping.is_set():
                    for word in connection.notifies(timeout=0.2):
                        process, _, game = word.payload.partition(" ")
                        if process != database.process:
                            changed(game)
            finally:
                db.invalidate()  # It is broken, or it listens. Neither may go back to the pool.
        stopping.wait(SECONDS_BETWEEN_TRIES)
