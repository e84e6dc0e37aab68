"""Opening a database, and what we rely on of each kind."""

import queue
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations

from hexside.server import database, migrations, peers
from hexside.server.database import Database, Full, Unavailable
from hexside.server.schema import actions, games, metadata, pictures
from tests.servers import PATIENCE_SECONDS, eventually


@pytest.fixture
def postgresql(cluster):
    return cluster.new_database()


@pytest.mark.parametrize("kind", ["db", "postgresql"])
def test_the_migrations_build_the_schema_even_for_servers_that_start_together(request, kind):
    url = request.getfixturevalue(kind)
    with ThreadPoolExecutor(2) as starts:
        list(starts.map(lambda _: Database(url).migrate().close(), range(2)))
    with closing(Database(url)) as opened, opened.asking() as db:
        context = MigrationContext.configure(db, opts={"version_table": migrations.VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        assert [key["name"] for key in sa.inspect(db).get_foreign_keys("actions")] == ["fk_actions_game"]


def test_a_migration_that_rebuilds_the_table_of_games_keeps_their_actions(serve, sit, db, monkeypatch):
    def rebuild(connection):
        with Operations(MigrationContext.configure(connection)).batch_alter_table("games", recreate="always") as table:
            table.add_column(sa.Column("new", sa.Text))

    sit(serve())
    monkeypatch.setattr(migrations, "upgrade", rebuild)
    with closing(Database(db).migrate()) as opened, opened.writing() as connection:
        assert connection.execute(actions.select()).all()
        connection.execute(games.delete())
        assert not connection.execute(actions.select()).all()


def test_a_new_sqlite_file_opens_though_another_process_is_writing_to_it(tmp_path):
    path, tries = tmp_path / "games.db", []
    with closing(Database(str(path))) as opened, closing(sqlite3.connect(path, isolation_level=None)) as other:

        @sa.event.listens_for(opened.engine, "before_cursor_execute")
        def meddle(connection, cursor, statement, *_):
            if "journal_mode" in statement:
                other.execute("COMMIT" if tries else "BEGIN IMMEDIATE")
                tries.append(statement)

        opened.migrate()
        other.execute("SELECT * FROM games")
        assert (len(tries), other.execute("PRAGMA journal_mode").fetchone()) == (2, ("wal",))


def test_a_full_sqlite_file_is_told_from_other_failures(db):
    with closing(Database(db).migrate()) as opened, pytest.raises(Full), opened.writing() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1").all()
        connection.execute(pictures.insert().values(digest="", data=bytes(10**6)))


def test_a_writer_on_postgresql_gives_up_on_a_lock_and_ignores_the_operators_isolation(postgresql, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_OF_PATIENCE", 0.05)
    with closing(Database(postgresql)) as stuck, closing(Database(postgresql)) as other:
        with stuck.asking() as db:
            db.exec_driver_sql(
                f"ALTER DATABASE {db.engine.url.database} SET default_transaction_isolation = serializable"
            )
        with stuck.writing() as held, pytest.raises(Unavailable, match="lock timeout"), other.writing() as db:
            assert db.exec_driver_sql("SHOW transaction_isolation").scalar() == "read committed"
            stuck.one_at_a_time(held)
            other.one_at_a_time(db)


def test_a_process_listens_again_after_losing_its_connection(postgresql, monkeypatch, caplog):
    monkeypatch.setattr(peers, "SECONDS_BETWEEN_TRIES", 0.01)
    heard, stopping = queue.Queue(), threading.Event()
    listeners = "SELECT pid FROM pg_stat_activity WHERE query = 'LISTEN hexside' AND state = 'idle'"
    listeners += " AND datname = current_database()"
    with closing(Database(postgresql)) as one, closing(Database(postgresql)) as two, ThreadPoolExecutor(1) as thread:
        thread.submit(peers.listen, one, heard.put, stopping)
        try:
            with two.asking() as db:
                first = eventually(lambda: db.exec_driver_sql(listeners).scalar())
                db.exec_driver_sql(f"SELECT pg_terminate_backend({first})")
                eventually(lambda: db.exec_driver_sql(f"{listeners} AND pid <> {first}").scalar())
                peers.tell(two, db, "a-game")
            assert heard.get(timeout=PATIENCE_SECONDS) == "a-game"
        finally:
            stopping.set()
    assert not caplog.records


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name);", "another program"),
        ("CREATE TABLE games (id); CREATE TABLE alembic_version AS SELECT '1' AS version_num;", "another program"),
        ("CREATE TABLE hexside_version AS SELECT '99' AS version_num;", "newer Hexside"),
        (None, "not a database"),
    ],
)
def test_a_database_that_is_not_ours_is_left_untouched(tmp_path, script, cause):
    path = tmp_path / "games.db"
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    else:
        path.write_text("A letter home. " * 50)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=cause):
        Database(f"sqlite:///{path}").migrate()
    assert path.read_bytes() == before


def test_a_database_that_does_not_open_is_named_without_its_password(postgresql):
    with pytest.raises(ValueError, match="does not exist") as refusal:
        Database(postgresql.replace("hexside@", "hexside:swordfish@") + "x").migrate()
    assert "swordfish" not in str(refusal.value)
