import sqlite3
import time
from contextlib import closing
from random import Random

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from hexside.server import store
from hexside.server.host import Host
from hexside.server.schema import metadata, open_database


def test_a_restart_loses_nothing_not_even_undo(serve, sit):
    chance = Random(1)
    with serve() as client:
        seats = sit(client, "d-day/omaha", local=True)
    for _ in range(4):
        with serve() as client:
            for seat in seats:
                seat.client = client
            for _ in range(15):
                seat = next(seat for seat in seats if seat.get("view")["actions"])
                if seat.play(chance.choice(seat.get("view")["actions"]))["undo"]["allowed"] and chance.random() < 0.3:
                    seat.post("undo").raise_for_status()
            before = [(seat.get("view"), seat.get("save")) for seat in seats]
        with serve() as client:
            for seat in seats:
                seat.client = client
            assert [(seat.get("view"), seat.get("save")) for seat in seats] == before


def test_the_computer_takes_up_its_game_after_a_restart(serve, sit, monkeypatch):
    with monkeypatch.context() as asleep, serve() as client:
        asleep.setattr(Host, "_think", lambda self, id: None)
        sit(client, players={"allied": "random", "german": "random"}, local=True)
    with serve() as client:
        for _ in range(400):
            if result := client.get("/api/games").json()[0]["result"]:
                break
            time.sleep(0.05)
        assert result


def test_two_servers_on_one_database_see_each_others_moves(serve, client, seats):
    allied, _ = seats
    with serve() as second:
        for through, action in [(second, "pick US-2"), (client, "move to 0811"), (second, "pick US-1")]:
            allied.client = through
            view = allied.play(action)
        allied.client = client
        assert allied.get("view") == view


def test_an_action_that_cannot_be_stored_is_refused_and_play_goes_on(seats, monkeypatch):
    def full(*_):
        raise sa.exc.OperationalError("INSERT", {}, OSError("database or disk is full"))

    allied, _ = seats
    before = allied.get("view")
    with monkeypatch.context() as broken:
        broken.setattr(store, "_write_history", full)
        refusal = allied.post("actions", action="pick US-2")
    assert (refusal.status_code, "disk is full" in refusal.text, allied.get("view")) == (503, True, before)
    assert allied.play("pick US-2")["prompt"]["focus"] == ["US-2"]


def test_a_game_that_must_be_replayed_says_so_until_a_person_acts_and_keeps_its_original(serve, sit, tmp_path):
    with serve() as client:
        allied, _ = sit(client, dice="typed", local=True)
        allied.play(1, "pick US-2", "move to 0811", "pick US-1")
    with closing(sqlite3.connect(tmp_path / "games.db")) as db, db:
        db.execute("UPDATE games SET present = replace(present, 'operations', 'orders')")
        db.execute("UPDATE actions SET entries = replace(entries, 'move to 0811', 'fly to 0811')")
    with serve() as allied.client:
        allied.request("PUT", "players", json={"german": "random"}).raise_for_status()
    with serve() as allied.client:
        assert "The last 2 of 4 entries could not be" in allied.get("view")["notices"][0]
        assert allied.play("move to 0911")["notices"] == []
        assert len(allied.get("save", original=True)["record"]) == 4


def test_tokens_are_not_stored_and_a_deleted_game_leaves_nothing(client, seats, tmp_path):
    def rows():
        with closing(sqlite3.connect(tmp_path / "games.db")) as db:
            return [row for table in metadata.tables for row in db.execute(f"SELECT * FROM {table}")]

    assert seats[0].token not in str(rows())
    assert client.delete(seats[0].path).status_code == 204
    assert rows() == []
    assert seats[0].request("GET", "view").status_code == 404


def test_the_migrations_build_the_schema(tmp_path):
    engine = open_database(str(tmp_path / "new folder" / "games.db"))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name);", "another program"),
        ("CREATE TABLE games (id); CREATE TABLE alembic_version AS SELECT '99' AS version_num;", "newer Hexside"),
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
        open_database(f"sqlite:///{path}")
    assert path.read_bytes() == before
