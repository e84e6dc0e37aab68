"""Turn notices, to stand-ins on loopback."""

import pytest

from hexside.server import notices, rounds
from hexside.server.notices import read_addresses
from tests.servers import Webhook


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(rounds, "SECONDS_BETWEEN_ROUNDS", 0.05)
    monkeypatch.setattr(notices, "SECONDS_BETWEEN_TRIES", 0.3)


def germans_to_play(client, sit, name=""):
    allied, german = sit(client, dice="typed", local=True)
    allied.play(1)
    german.claim(name)
    return allied, german


def test_a_notice_outlasts_a_restart_and_a_failure_and_holds_no_token(serve, sit, monkeypatch):
    with Webhook(failures=1) as club:
        chosen = {"channels": (club.address,), "notice_delay": 0, "address": "https://games.example"}
        with monkeypatch.context() as asleep:
            asleep.setattr(notices.Notices, "send_due", lambda _: None)
            with serve(**chosen) as client:
                allied, german = germans_to_play(client, sit, "@everyone <Bea>")
                allied.play("pick US-2", "move to 0811", "end activation")
        with serve(**chosen):
            notice = club.next()
    assert notice["title"] == "Hexside: Germans (everyone Bea) to play"
    assert notice["message"].endswith(f"\nhttps://games.example/#/game/{german.game['id']}")


def test_a_player_who_is_at_the_table_is_not_called(serve, sit):
    with serve(channels=("json://127.0.0.1",), notice_delay=3600) as client:
        allied, german = germans_to_play(client, sit)
        allied.play("pick US-2", "move to 0811", "end activation")

        def called():
            with client.app.state.server.host.store.database.asking() as db:
                return db.exec_driver_sql("SELECT seat FROM calls").all()

        assert called() == [("german",)]
        german.play(german.get("view")["actions"][0])
        assert called() == []


def test_a_player_chooses_among_the_operators_contacts_and_cannot_give_an_address(serve, sit):
    with Webhook() as operators, Webhook() as players:
        contacts = {name: f"{operators.address}/{name}" for name in ("Al", "Bea")}
        with serve(contacts=contacts, notice_delay=0) as client:
            assert client.get("/api/server").json()["contacts"] == ["Al", "Bea"]
            assert client.post(
                "/api/games", json={"scenario": "d-day/omaha", "notify": players.address}
            ).is_client_error
            allied, german = germans_to_play(client, sit, players.address)
            german.request("PUT", "contact", json={"name": "Bea"}).raise_for_status()
            assert german.request("PUT", "contact", json={"name": players.address}).status_code == 422
            allied.play("pick US-2", "move to 0811", "end activation")
            assert operators.next()["path"] == "/Bea"
        assert players.heard.empty()


def test_an_address_that_apprise_does_not_know_is_refused_and_not_quoted():
    given = ["json://127.0.0.1/all?to=x", "Bea Smith=json://127.0.0.1/bea"]
    assert read_addresses(given) == ((given[0],), {"Bea Smith": "json://127.0.0.1/bea"})
    with pytest.raises(ValueError, match="number 3") as refusal:
        read_addresses([*given, "pigeon://swordfish"])
    assert "swordfish" not in str(refusal.value)
