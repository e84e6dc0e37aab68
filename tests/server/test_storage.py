"""What is stored, on both databases."""

import json
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
import sqlalchemy as sa
from starlette.websockets import WebSocketDisconnect
from typer.testing import CliRunner

from hexside.cli import app
from hexside.server import backups, leases, rounds
from hexside.server.computer import Computer
from hexside.server.database import Database
from hexside.server.schema import games, metadata
from hexside.server.store import Store
from tests.servers import eventually

ONLY_SQLITE = pytest.mark.parametrize("db", ["sqlite"], indirect=True)
ONLY_POSTGRESQL = pytest.mark.parametrize("db", ["postgresql"], indirect=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, db):
    return db if request.param == "sqlite" else request.getfixturevalue("cluster").new_database()


def run(db, *statements):
    with closing(Database(db)) as database, database.writing() as connection:
        results = [connection.execute(sa.text(statement)) for statement in statements]
        return [row for result in results if result.returns_rows for row in result]


def play_at_random(seats, chance):
    seat, view = next((seat, view) for seat in seats if (view := seat.get("view"))["actions"])
    if seat.play(chance.choice(view["actions"]))["undo"]["allowed"] and chance.random() < 0.3:
        seat.post("undo").raise_for_status()


def through(client, seats):
    for seat in seats:
        seat.client = client
    return seats


def everything(seats):
    return [[seat.get(route) for route in ("view", "save", "talk")] for seat in seats]


def test_a_restart_loses_nothing_not_even_undo(serve, sit):
    chance = Random(1)
    with serve() as client:
        seats = sit(client, "d-day/omaha", local=True)
        before = everything(seats)
    for _ in range(4):
        with serve() as client:
            assert everything(through(client, seats)) == before
            for _ in range(15):
                play_at_random(seats, chance)
            seats[0].request("POST", "talk", json={"text": "Bis später 🎲"}).raise_for_status()
            before = everything(seats)


def test_the_computer_takes_up_its_game_after_a_restart_and_outlives_its_thinker(serve, sit, monkeypatch):
    with monkeypatch.context() as asleep:
        asleep.setattr(Computer, "_wake", lambda *_: None)
        with serve() as client:
            allied, _ = sit(client, players={"allied": "random", "german": "random"}, local=True)
            assert allied.get("view")["at"] == 0
    with serve() as allied.client:
        for thinker in eventually(multiprocessing.active_children):
            thinker.kill()
        assert eventually(lambda: allied.get("view")["result"])


@pytest.mark.parametrize("scenario", ["d-day/omaha", "vire/campaign"])
def test_two_servers_follow_each_others_moves_without_reading_the_game_again(serve, sit, scenario, monkeypatch):
    chance = Random(2)
    with serve() as first, serve() as second:
        seats = sit(first, scenario, local=True)
        through(second, seats)[0].get("view")
        monkeypatch.delattr(Store, "_load_whole")
        for _ in range(25):
            play_at_random(through(chance.choice([first, second]), seats), chance)
        assert everything(through(first, seats)) == everything(through(second, seats))


def test_one_action_sent_to_two_servers_at_once_is_played_once(serve, client, seats):
    allied, _ = seats
    with serve() as second, ThreadPoolExecutor(4) as tabs:
        body = {"action": "pick US-2", "at": allied.get("view")["at"]}
        copies = [through(server, [allied.other("allied")])[0] for server in (client, second) * 2]
        answers = tabs.map(lambda seat: seat.request("POST", "actions", json=body).status_code, copies)
        assert sorted(answers) == [200, 409, 409, 409]


def test_a_socket_hears_what_another_server_did(serve, db, sit, monkeypatch):
    """PostgreSQL tells it at once. SQLite cannot, so there it is found on the server's rounds."""
    monkeypatch.setattr(rounds, "SECONDS_BETWEEN_ROUNDS", 0.05 if db.startswith("sqlite") else 600)
    with serve() as first, serve() as second:
        allied, german = sit(first, dice="typed", local=True)
        listeners = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
        eventually(lambda: db.startswith("sqlite") or run(db, listeners) == [(2,)])
        with (
            through(second, [german])[0].listening() as socket,
            pytest.raises(WebSocketDisconnect, check=lambda closed: closed.code == 4401),
        ):
            socket.receive_json()
            allied.play(1)
            assert socket.receive_json()["view"]["waiting"] == ["allied"]
            first.delete(allied.path).raise_for_status()
            socket.receive_json()


@ONLY_POSTGRESQL
def test_one_process_thinks_for_a_game_until_its_lease_runs_out(db, seats):
    game = [seats[0].game["id"]]
    with closing(Database(db)) as one, closing(Database(db)) as two:
        assert (leases.take(one, game, 60), leases.take(two, game, 60)) == (True, False)
        assert (leases.take(one, game, 0), leases.take(two, game, 60)) == (True, True)
        with one.writing() as connection:
            connection.execute(games.update().values(computer_to_play=True))
        assert (leases.unattended(one), leases.unattended(two)) == ([], game)


def refused_and_then_played(allied, mend, cause):
    refusal = allied.request("POST", "actions", json={"action": "pick US-2", "at": 1})
    assert (refusal.status_code, cause in refusal.text) == (503, True)
    mend()
    assert allied.get("view")["at"] == 1
    assert allied.play("pick US-2")["prompt"]["focus"] == ["US-2"]
    assert allied.client.get("/api/health").json() == {"status": "ok"}


@ONLY_POSTGRESQL
def test_a_crashed_postgresql_refuses_the_action_and_play_goes_on(client, seats, cluster):
    cluster.crash()
    health = client.get("/api/health")
    refused_and_then_played(seats[0], cluster.start, "cannot use its database")
    assert (health.status_code, str(cluster.port) in health.text) == (503, False)


@ONLY_POSTGRESQL
def test_a_full_postgresql_refuses_the_action_and_play_goes_on(db, seats):
    """The error that it gives for a full disk, in the middle of the transaction."""
    run(
        db,
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS"
        " $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$",
        "CREATE TRIGGER no_room BEFORE INSERT ON actions EXECUTE FUNCTION no_room()",
    )
    refused_and_then_played(seats[0], lambda: run(db, "DROP TRIGGER no_room ON actions"), "disk is full")


@ONLY_SQLITE
def test_a_removed_sqlite_file_refuses_the_action_and_play_goes_on(seats, tmp_path):
    away = (tmp_path / "games.db").rename(tmp_path / "away")
    refused_and_then_played(seats[0], lambda: away.rename(tmp_path / "games.db"), "cannot use its database")


def test_a_game_that_must_be_replayed_says_so_until_a_person_acts_and_keeps_its_original(serve, sit, db):
    with serve() as client:
        allied, _ = sit(client, dice="typed", local=True)
        allied.play(1, "pick US-2", "move to 0811", "pick US-1")
    run(db, "UPDATE games SET present = replace(present, 'operations', 'orders')")
    run(db, "UPDATE actions SET entries = replace(entries, 'move to 0811', 'fly to 0811')")
    with serve() as allied.client:
        allied.request("PUT", "players", json={"german": "random"}).raise_for_status()
    with serve() as allied.client:
        assert "The last 2 of 4 entries could not be" in allied.get("view")["notices"][0]
        assert allied.play("move to 0911")["notices"] == []
        assert len(allied.get("save", original=True)["record"]) == 4


def test_tokens_are_not_stored_and_a_deleted_game_leaves_nothing(client, sit, db):
    allied, german = sit(client)
    tokens = [allied.token, allied.claim().token, german.token, allied.game["host"], allied.game["spectator"]]
    rows = str(run(db, *(f"SELECT * FROM {table}" for table in metadata.tables)))
    assert allied.game["id"] in rows
    assert [token for token in tokens if token in rows] == []
    assert client.delete(allied.path, headers={"Authorization": f"Bearer {allied.game['host']}"}).status_code == 204
    assert run(db, *(f"SELECT * FROM {table}" for table in metadata.tables)) == []
    assert allied.request("GET", "view").status_code == 404


def test_a_backup_of_a_running_server_restores_its_games_and_links_and_replaces_nothing(serve, db, sit, tmp_path):
    def command(*words):
        return json.loads(CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False).stdout)

    file, chance = tmp_path / "monday.backup", Random(3)
    with serve() as client:
        lost, kept = sit(client, "d-day/omaha", local=True), sit(client)
        kept[0].claim("Ann")
        for _ in range(10):
            play_at_random(lost, chance)
        before, early = everything(lost), kept[0].get("view")
        assert command("backup", file, "--db", db)["games"] == 2
        client.delete(lost[0].path)
        play_at_random(kept, chance)
        late = kept[0].get("view")
        done = command("restore", file, "--db", db)
        assert (done["restored"], done["kept"]) == ([lost[0].game["id"]], [kept[0].game["id"]])
        assert (everything(lost), kept[0].get("view")) == (before, late)
    command("restore", file, "--db", tmp_path / "elsewhere.db")
    with serve(db=str(tmp_path / "elsewhere.db")) as kept[0].client:
        assert kept[0].get("view") == early


@ONLY_SQLITE
def test_a_bad_backup_names_its_cause_and_changes_nothing(db, seats, tmp_path):
    file, target = tmp_path / "backup", tmp_path / "new.db"
    backups.back_up(db, file)
    whole = file.read_bytes()
    with pytest.raises(ValueError, match="never overwrites"):
        backups.back_up(db, file)
    with pytest.raises(ValueError, match="no database"):
        backups.back_up(str(target), tmp_path / "another")
    for data, cause in [(b"", "not a Hexside backup"), (b"{}", "not a Hexside backup"), (whole[:9000], "malformed")]:
        file.write_bytes(data)
        with pytest.raises(ValueError, match=cause):
            backups.restore(str(target), file)
    assert not target.exists()
