"""A game by link: invitations, spectators, talk, and what players ask of each other."""

import pytest
from starlette.websockets import WebSocketDisconnect

import hexside
from hexside.content import catalogue
from hexside.engine import save_files
from hexside.engine.loading import verify
from tests.servers import eventually

HILL = "last-hundred-yards/hill-192"


def replayed(seat):
    return verify(save_files.decode(seat.request("GET", "save").content, catalogue.INSTALLED), catalogue.INSTALLED)


def mover_and_other(seats):
    return sorted(seats, key=lambda seat: not seat.get("view")["actions"])


def test_a_claimed_seat_is_closed_to_the_host_even_on_a_socket_that_was_open(client, sit):
    allied, german = sit(client, HILL)
    invitation = german.other("german")
    assert invitation.get("invitation")["open"]
    with invitation.listening() as socket, pytest.raises(WebSocketDisconnect, check=lambda closed: closed.code == 4401):
        socket.receive_json()
        german.claim(" Bea\n\u202e<b> ")
        socket.receive_json()
    assert [invitation.request(*how).status_code for how in [("GET", "view"), ("POST", "links/german")]] == [401, 401]
    assert german.other("host").request("GET", "view?as=german").status_code == 403
    assert german.request("POST", "claim", json={}).status_code == 403
    assert german.get("view")["names"] == {"german": "Bea <b>"}
    allied.claim("Al")
    assert "by Bea <b>. Its invitation had been used" in allied.announced()
    assert allied.announced().endswith("by Al.")


def test_a_replaced_link_stops_working_and_everyone_is_told(client, sit):
    allied, german, _ = (seat.claim() for seat in sit(client, umpire=True))
    assert "has an umpire's link" in allied.announced()
    for meddler in (allied, allied.other("spectator")):
        assert meddler.request("POST", "links/german").status_code == 403
    for replacer, who, invites in [(german, "its holder", False), (german.other("host"), "the host", True)]:
        fresh = replacer.request("POST", "links/german").json()["token"]
        assert german.request("GET", "view").status_code == 401
        german.token = fresh
        assert german.get("invitation")["open"] == invites
        assert f"“Germans” has been replaced by {who}" in allied.announced()


def test_the_first_claim_takes_a_local_game_out_of_the_lobby_and_changes_its_seed(client, sit):
    allied, german = sit(client, HILL, local=True)
    known = allied.get("save")["seed"]
    german.claim()
    assert (client.get("/api/games").json(), client.post(f"{allied.path}/resume").status_code) == ([], 403)
    assert "begun at one screen" in german.announced()
    allied.request("POST", "requests/resignation").raise_for_status()
    assert str(replayed(allied).dice.seed) != known


def test_the_host_cannot_look_at_the_computers_seat_once_a_player_has_sat_down(client, sit):
    allied, german = sit(client, dice="typed", players={"german": "rookie"})
    allied.claim()
    assert german.request("GET", "view").status_code == 401


def test_a_spectator_sees_what_is_public_and_changes_nothing(client, sit):
    allied, _ = sit(client, HILL)
    spectator = allied.other("spectator")
    view = spectator.get("view")
    assert (view["seat"], view["actions"], view) == ("spectator", [], allied.other("host").get("view"))
    body = {"action": "pass", "at": 0, "faces": [1], "text": "Psst"}
    routes = ["actions", "undo", "roll", "talk", "claim", "links/spectator", "requests/resignation"]
    assert {spectator.request("POST", route, json=body).status_code for route in routes} == {403}
    assert spectator.request("PUT", "players", json={"allied": "random"}).status_code == 403
    assert spectator.request("GET", "save").status_code == 403


def test_talk_reaches_everyone_and_does_not_make_an_action_stale(client, sit):
    mover, other = (seat.claim(seat.name) for seat in mover_and_other(sit(client)))
    view = mover.get("view")
    with mover.listening() as socket:
        socket.receive_json()
        other.request("POST", "talk", json={"text": "Good luck"}).raise_for_status()
        (remark,) = socket.receive_json()["talk"]
    assert (remark["seat"], remark["name"], remark["text"]) == (other.name, other.name, "Good luck")
    assert mover.request("POST", "actions", json={"action": view["actions"][0], "at": view["at"]}).status_code == 200
    assert [other.request("POST", "talk", json={"text": text}).status_code for text in (" ", "x" * 1001)] == [422] * 2


def test_a_take_back_past_a_roll_needs_the_other_sides_consent(client, sit):
    allied, german = sit(client, dice="typed")
    assert "not acted yet" in allied.request("POST", "requests/take-back").text
    for seat in (allied, german):
        seat.answer("typed-dice", True)
    before = allied.play(1, "pick US-2", "close combat in 0710")
    after = allied.play("go in", 6)
    assert not after["undo"]["allowed"]
    allied.request("POST", "requests/take-back").raise_for_status()
    assert german.get("view")["requests"] == [{"matter": "take-back", "by": "allied", "waiting": ["german"]}]
    assert (allied.answer("take-back", True).status_code, german.answer("take-back", False).status_code) == (422, 200)
    assert allied.get("view") == after
    allied.request("POST", "requests/take-back")
    german.answer("take-back", True).raise_for_status()
    view = allied.get("view")
    assert (view["pieces"], view["actions"], view["requests"]) == (before["pieces"], before["actions"], [])
    assert view["at"] > after["at"]
    assert "By consent" in replayed(allied).now.log.since(0)[-1].text


def test_playing_on_withdraws_a_request(client, sit):
    mover, other = mover_and_other(sit(client))
    view = mover.play(mover.get("view")["actions"][0])
    mover.request("POST", "requests/take-back").raise_for_status()
    mover.play(view["actions"][0])
    assert other.answer("take-back", True).status_code == 422


def test_nobody_can_consent_for_the_computer(client, sit):
    allied, _ = sit(client, dice="typed", players={"german": "rookie"})
    allied.play(1, "pick US-2")
    assert "another person's consent" in allied.request("POST", "requests/take-back").text


def test_typed_dice_wait_for_everyone_and_one_refusal_gives_them_to_the_server(client, sit):
    allied, german = sit(client, dice="typed")
    allied.answer("typed-dice", True).raise_for_status()
    assert allied.get("view")["roll"] is None
    assert "still wanted of Germans" in allied.post("roll", faces=[1]).text
    assert german.answer("typed-dice", False).json()["waiting"] in (["allied"], ["german"])
    assert not replayed(allied).dice.typed


@pytest.mark.parametrize("local", [False, True])
def test_a_player_may_give_up_typed_dice_after_rolls_have_been_typed(client, sit, serve, local):
    allied, german = sit(client, dice="typed", local=local)
    for seat in () if local else (allied, german):
        seat.answer("typed-dice", True).raise_for_status()
    assert allied.play(1, "pick US-2", "close combat in 0710", "go in")["waiting"] == ["dice"]
    assert "dice" not in german.answer("typed-dice", False).json()["waiting"]
    assert "The server rolls" in allied.announced()
    allied.client = german.client = serve()
    for _ in range(12):
        mover, _ = mover_and_other([allied, german])
        assert "dice" not in mover.play(mover.get("view")["actions"][-1])["waiting"]
        if allied.get("view")["result"]:
            break
    assert sum(entry.seat == "dice" for entry in replayed(allied).now.record) > 2


@pytest.mark.parametrize("scenario", [each.id for each in hexside.scenarios() if each.playable][::5])
def test_resigning_ends_the_game_once_the_whole_side_agrees(client, sit, scenario):
    first, *others = sit(client, scenario)
    side = first.get("view")["side"]
    first.request("POST", "requests/resignation").raise_for_status()
    for ally in [seat for seat in others if seat.get("view")["side"] == side]:
        assert first.get("view")["result"] is None
        ally.answer("resignation", True).raise_for_status()
    view = others[-1].get("view")
    assert (view["result"]["winner"], view["waiting"]) == (view["side"], [])
    assert replayed(first).now.result.reason.endswith("resigned.")


def test_a_player_hands_their_own_seat_to_the_computer_and_takes_it_back(client, sit):
    mover, other = (seat.claim() for seat in mover_and_other(sit(client)))
    for meddler in (other, other.other("host")):
        assert meddler.request("PUT", "players", json={mover.name: "random"}).status_code == 403
    mover.request("PUT", "players", json={mover.name: "random"}).raise_for_status()
    assert eventually(lambda: other.get("view")["actions"])
    mover.request("PUT", "players", json={mover.name: "person"}).raise_for_status()
    assert "played by the computer" in other.announced()
    assert other.announced().endswith("played by a person.")


def test_your_games_are_those_that_your_tokens_still_open(client, sit):
    mover, _ = mover_and_other(sit(client))
    tokens = {mover.game["id"]: [mover.token, mover.claim().token], sit(client)[0].game["id"]: [mover.token], "\0": []}
    found = client.post("/api/games/mine", json={"tokens": tokens}).json()
    game, closed = sorted(found, key=len, reverse=True)
    assert (closed.keys(), closed["roles"]) == ({"id", "roles"}, [None])
    assert (game["roles"], game["called"]) == ([None, mover.name], [mover.name])


def test_the_seed_is_shown_to_nobody_until_the_end(client, sit):
    seats = sit(client, umpire=True)
    shown = [seat.get("save")["seed"] for seat in (*seats, seats[0].other("host"), seats[0].other("spectator"))]
    seats[0].request("POST", "requests/resignation")
    assert seats[0].get("save")["seed"] == seats[1].get("save")["seed"] not in shown


def test_a_seat_that_the_host_gives_to_the_computer_is_closed_to_him(client, sit):
    allied, german = sit(client, "last-hundred-yards/hill-192")
    allied.claim()
    allied.other("host").request("PUT", "players", json={"german": "rookie"}).raise_for_status()
    assert german.request("GET", "view").status_code == 401


@pytest.mark.parametrize(
    ("method", "route", "body"), [("POST", "links/german", None), ("PUT", "players", {"german": "rookie"})]
)
def test_a_look_through_an_invitation_is_announced_even_if_nobody_claims_it(client, sit, method, route, body):
    allied, german = sit(client, "last-hundred-yards/hill-192")
    allied.claim()
    german.get("view")
    allied.other("host").request(method, route, json=body).raise_for_status()
    assert "used to look" in allied.announced()


def test_spectators_cannot_crowd_the_players_out(client, sit, monkeypatch):
    monkeypatch.setattr("hexside.server.host.MOST_LISTENERS", 2)
    monkeypatch.setattr("hexside.server.host.KEPT_FOR_PLAYERS", 1)
    allied, _ = sit(client)
    with allied.other("spectator").listening() as first:
        first.receive_json()
        with allied.other("spectator").listening() as second, pytest.raises(WebSocketDisconnect):
            second.receive_json()
        with allied.listening() as own:
            assert own.receive_json()["view"]["seat"] == "allied"
