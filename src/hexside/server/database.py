"""SQLite or PostgreSQL: opening it, and transactions on it."""

import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from hexside.lab.extras import needing
from hexside.server import migrations

SECONDS_OF_PATIENCE = 10
_LOCK = 0x48455853
_DISK_FULL = ("SQLITE_FULL", "53100")


class Unavailable(OSError):
    """The database is lost, locked or out of reach. The message is for the operator."""


class Full(Unavailable):
    pass


def default_url() -> str:
    return f"sqlite:///{user_data_path('hexside', appauthor=False) / 'games.db'}"


def parse_url(url: str) -> sa.URL:
    """A bare path is taken as an SQLite file."""
    try:
        address = sa.make_url(url) if "://" in url else sa.URL.create("sqlite", database=url)
    except (sa.exc.ArgumentError, ValueError) as error:
        raise ValueError("--db takes a URL such as sqlite:///games.db or postgresql://user@host/name") from error
    kind = address.get_backend_name()
    if kind in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if kind != "sqlite":
        raise ValueError(f"Hexside keeps its games in SQLite or PostgreSQL, not {kind}.")
    if address.database in (None, "", ":memory:"):
        raise ValueError("Hexside keeps its games on disk. Name a file, as in sqlite:///games.db")
    return address.set(database=str(Path(address.database or "").expanduser()))


class Database:
    def __init__(self, url: str) -> None:
        """Nothing is opened until it is used."""
        address = parse_url(url)
        self.process = secrets.token_hex(8)
        """Tells this process from the others that use the database."""
        self.file = Path(address.database or "").absolute() if address.get_backend_name() == "sqlite" else None
        self.name = str(self.file or address.set(drivername="postgresql", query={}))
        self._identity: os.stat_result | None = None
        # SQLite has one writer. Its own way of waiting for that is to sleep and try again.
        self._writer: AbstractContextManager[object] = threading.Lock() if self.file else nullcontext()
        # A deferred SQLite transaction that has read cannot wait to write. And a writer that has waited on PostgreSQL
        # must see what the other did, whatever isolation the operator has made the default.
        self._begin = "BEGIN IMMEDIATE" if self.file else "BEGIN ISOLATION LEVEL READ COMMITTED"
        self.engine = self._sqlite(address) if self.file else self._postgresql(address)

    def _sqlite(self, address: sa.URL) -> sa.Engine:
        def configure(connection: Any, _: object) -> None:
            # The driver's own transactions would leave out reads and table changes.
            connection.isolation_level = None
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = FULL")

        arguments = {"check_same_thread": False, "timeout": SECONDS_OF_PATIENCE}
        engine = sa.create_engine(address, connect_args=arguments, hide_parameters=True, pool_use_lifo=True)
        sa.event.listen(engine, "connect", configure)
        return engine

    def _postgresql(self, address: sa.URL) -> sa.Engine:
        def configure(connection: Any, _: object) -> None:
            # By default, a server that vanished in mid-transaction would hold its locks, and all waiters, for hours.
            connection.execute(f"SET lock_timeout = '{SECONDS_OF_PATIENCE}s'")
            connection.execute("SET idle_in_transaction_session_timeout = '60s'")

        patience = {
            "connect_timeout": 5,
            "tcp_user_timeout": 10_000,
            # That covers only data in flight. These find a PostgreSQL that vanishes while we wait or listen.
            "keepalives_idle": 10,
            "keepalives_interval": 5,
        }
        arguments = {key: value for key, value in patience.items() if key not in address.query}
        with needing("postgres", "PostgreSQL"):
            engine = sa.create_engine(
                address,
                connect_args=arguments | {"autocommit": True, "client_encoding": "utf8"},
                hide_parameters=True,
                pool_pre_ping=True,
                pool_timeout=SECONDS_OF_PATIENCE,
            )
        sa.event.listen(engine, "connect", configure)
        return engine

    def close(self) -> None:
        self.engine.dispose()

    def migrate(self) -> "Database":
        """Create it or bring it up to date. One that is not Hexside's is refused, and left as it is."""
        try:
            if self.file and not self.file.exists():
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(0o600)  # It holds every game's secrets.
            with self.asking() as db:
                # SQLite alters a table by copying and dropping it, and dropping `games` would cascade to every action.
                # On PostgreSQL, another server's migration is worth any wait.
                db.exec_driver_sql("PRAGMA foreign_keys = OFF" if self.file else "SET lock_timeout = 0")
                db.exec_driver_sql(self._begin)
                self.one_at_a_time(db)
                migrations.upgrade(db)
            self.close()  # No other work may have that connection.
            if self.file:
                self._write_ahead()
                self._identity = self.file.stat()
        except (OSError, ValueError) as error:
            self.close()
            raise ValueError(f"Cannot open the database {self.name}: {error}") from error
        return self

    def _write_ahead(self) -> None:
        """So that readers and the writer never wait for each other. SQLite does not wait for this change's lock."""
        deadline = time.monotonic() + SECONDS_OF_PATIENCE
        with self.asking() as db:
            while True:
                try:
                    db.exec_driver_sql("PRAGMA journal_mode = WAL").all()
                    return
                except sa.exc.OperationalError as error:
                    if _code(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                        raise
                time.sleep(0.05)

    @contextmanager
    def asking(self) -> Iterator[sa.Connection]:
        """For statements that stand alone."""
        self._check_the_file()
        try:
            with self.engine.begin() as db:
                yield db
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            kind = Full if _code(error) in _DISK_FULL else Unavailable
            raise kind(str(getattr(error, "orig", error)).partition("\n")[0]) from error

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """For several reads of one moment."""
        with self.asking() as db:
            db.exec_driver_sql("BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._writer, self.asking() as db:
            db.exec_driver_sql(self._begin)
            yield db

    def one_at_a_time(self, db: sa.Connection) -> None:
        """Wait for any other transaction that has called this. SQLite has only one writer anyway."""
        if not self.file:
            db.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))

    def _check_the_file(self) -> None:
        """SQLite would go on writing to a file that has been removed, and all of that would be lost."""
        if self.file and self._identity:
            with suppress(OSError):
                if os.path.samestat(self.file.stat(), self._identity):
                    return
            raise Unavailable(f"{self.file} has been removed or replaced. Put it back, or restart the server")


def _code(error: Exception) -> str | None:
    """Of the driver's error. Its message may be in any language."""
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
