"""SQLite or PostgreSQL: opening it, transactions on it, and word from other processes that use it."""

import logging
import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

CHANNEL = "hexside"
SECONDS_OF_PATIENCE = 10
_LOCK = 0x48455853

log = logging.getLogger("hexside")


class Unavailable(OSError):
    """The database is full, lost or out of reach. The message is for the operator."""

    @property
    def full(self) -> bool:
        return "is full" in str(self) or "No space left" in str(self)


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
    return address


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
        patience = {"connect_timeout": SECONDS_OF_PATIENCE // 2, "tcp_user_timeout": SECONDS_OF_PATIENCE * 1000}
        arguments = {key: value for key, value in patience.items() if key not in address.query}
        try:
            return sa.create_engine(
                address,
                connect_args=arguments | {"autocommit": True, "client_encoding": "utf8"},
                hide_parameters=True,
                pool_pre_ping=True,
                pool_timeout=SECONDS_OF_PATIENCE,
            )
        except ImportError as error:
            raise ValueError("PostgreSQL needs the extra `postgres`: install Hexside as hexside[postgres]") from error

    def close(self) -> None:
        self.engine.dispose()

    def migrate(self) -> "Database":
        """Create it or bring it up to date. One that is not Hexside's is refused, and left as it is."""
        try:
            if self.file and not self.file.exists():
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(0o600)  # It holds every game's secrets.
            with self.writing() as db:
                self.one_at_a_time(db)
                _upgrade(db)
            if self.file:
                with self.asking() as db:
                    db.exec_driver_sql("PRAGMA journal_mode = WAL")
                self._identity = self.file.stat()
        except (OSError, ValueError) as error:
            self.close()
            raise ValueError(f"Cannot open the database {self.name}: {error}") from error
        return self

    @contextmanager
    def asking(self) -> Iterator[sa.Connection]:
        """For statements that stand alone."""
        self._check_the_file()
        try:
            with self.engine.begin() as db:
                yield db
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0]) from error

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """For several reads of one moment."""
        with self.asking() as db:
            db.exec_driver_sql("BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._writer, self.asking() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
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

    def notify(self, db: sa.Connection, game: str) -> None:
        """The other processes hear of it if the transaction commits."""
        if not self.file:
            db.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, f"{self.process} {game}"))

    def listen(self, changed: Callable[[str], None], stopping: threading.Event) -> None:
        """Report each game that another process changes, until told to stop. PostgreSQL only."""
        import psycopg

        while not stopping.is_set():
            with suppress(sa.exc.SQLAlchemyError, psycopg.Error), self.engine.connect() as db:
                connection: Any = db.connection.driver_connection
                db.detach()  # A connection that listens must not go back to the pool.
                connection.execute(f"LISTEN {CHANNEL}")
                while not stopping.is_set():
                    for word in connection.notifies(timeout=0.5):
                        process, _, game = word.payload.partition(" ")
                        if process != self.process:
                            changed(game)
            stopping.wait(1)


def _upgrade(db: sa.Connection) -> None:
    # Imported here, as the processes that only think never need it.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    tables = sa.inspect(db).get_table_names()
    if tables and not {"alembic_version", "games"} <= set(tables):
        raise ValueError("it belongs to another program")
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "hexside.server:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise ValueError(f"a newer Hexside has used it; upgrade Hexside ({error})") from error
