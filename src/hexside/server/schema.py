"""The database's tables, and opening it. A change here needs a migration in `migrations/versions`."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path

metadata = sa.MetaData()


def _game_key(primary_key: bool) -> sa.Column[str]:
    key = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game", sa.String(32), key, primary_key=primary_key, nullable=False, index=not primary_key)


# The JSON in these columns is that of a save file, so that one format covers both.
games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("sequence", sa.Integer, nullable=False),
    sa.Column("local", sa.Boolean, nullable=False),
    sa.Column("computer_to_play", sa.Boolean, nullable=False),
    sa.Column("updated", sa.String(32), nullable=False),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("at", sa.JSON, nullable=False),
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("header", sa.Text, nullable=False),
    sa.Column("present", sa.Text, nullable=False),
)

# One row an action. It keeps so many entries and events of those before it (fewer, after an undo), and adds its own.
actions = sa.Table(
    "actions",
    metadata,
    _game_key(primary_key=True),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("entries_kept", sa.Integer, nullable=False),
    sa.Column("entries", sa.Text, nullable=False),
    sa.Column("events_kept", sa.Integer, nullable=False),
    sa.Column("events", sa.Text, nullable=False),
)

checkpoints = sa.Table(
    "checkpoints",
    metadata,
    _game_key(primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("snapshot", sa.Text, nullable=False),
)

# A game as it stood before changed rules made it play moves again, so that nothing is lost if that went badly.
originals = sa.Table(
    "originals",
    metadata,
    _game_key(primary_key=True),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("save", sa.LargeBinary, nullable=False),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    _game_key(primary_key=False),
    sa.Column("seat", sa.String(64), nullable=False),
)


def default_url() -> str:
    return f"sqlite:///{user_data_path('hexside', appauthor=False) / 'games.db'}"


def open_database(url: str) -> sa.Engine:
    """Create it or bring it up to date. A bare path is taken as an SQLite file."""
    try:
        address = sa.make_url(url if "://" in url else f"sqlite:///{url}")
    except (sa.exc.ArgumentError, ValueError) as error:
        raise ValueError("--db takes a URL such as sqlite:///games.db") from error
    if address.get_backend_name() != "sqlite":
        raise ValueError(f"Hexside keeps its games in SQLite, not {address.get_backend_name()}: use sqlite:///games.db")
    if address.database and address.database != ":memory:":
        Path(address.database).parent.mkdir(parents=True, exist_ok=True)
    # One connection, which the pool lends to one thread at a time: SQLite has a single writer in any case.
    engine = sa.create_engine(
        address, poolclass=sa.QueuePool, pool_size=1, max_overflow=0, connect_args={"check_same_thread": False}
    )
    sa.event.listen(engine, "connect", _configure)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    try:
        with engine.begin() as connection:
            _migrate(connection)
        # Only once the file is known to be ours, as this changes it.
        with engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except (sa.exc.DBAPIError, ValueError) as error:
        engine.dispose()
        raise ValueError(f"Cannot open the database {address.database}: {getattr(error, 'orig', error)}") from error
    return engine


def _configure(connection: Any, _: object) -> None:
    # The driver's own transactions would leave out reads and table changes.
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _migrate(connection: sa.Connection) -> None:
    tables = sa.inspect(connection).get_table_names()
    if tables and not {"alembic_version", "games"} <= set(tables):
        raise ValueError("it belongs to another program")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "hexside.server:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise ValueError(f"a newer Hexside has used it; upgrade Hexside ({error})") from error
