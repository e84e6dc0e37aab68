import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from starlette.websockets import WebSocketDisconnect

import hexside
from hexside.engine import save_files
from hexside.server.play_routes import View
from tests.servers import eventually


def test_openapi_marks_as_stable_what_the_manual_promises(client):
    document = client.get("/api/openapi.json").json()
    marks = {
        f"{method.upper()} {path.removeprefix('/api')}": operation["x-stability"]
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    page = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    promised = re.findall(r"^\| `([A-Z]+ [^`]+)`", page.partition("## Provisional routes")[0], re.MULTILINE)
    assert {route for route, mark in marks.items() if mark != "provisional"} == set(promised)


def test_a_view_has_what_openapi_promises(client, sit):
    for seat in sit(client, "last-hundred-yards/hill-192"):
        assert View.model_validate(seat.get("view"), strict=True).seat == seat.name


def test_the_counter_rises_with_the_seats_own_prompt_and_never_falls(seats):
    allied, german = seats
    start = allied.get("view")["at"], german.get("view")["at"]
    assert allied.play("pick US-2")["at"] == start[0] + 1
    assert allied.post("undo").json()["at"] == start[0] + 2
    assert (german.get("view")["at"], german.get("view")["actions"]) == (start[1], [])
    allied.play("end activation")
    assert german.get("view")["at"] == start[1] + 1


def test_a_double_click_acts_once(seats):
    allied, _ = seats
    body = {"action": "pick US-2", "at": allied.get("view")["at"]}
    with ThreadPoolExecutor(4) as tabs:
        answers = tabs.map(lambda _: allied.request("POST", "actions", json=body).status_code, range(4))
    assert sorted(answers) == [200, 409, 409, 409]


def test_a_typed_die_sent_twice_is_rolled_once(seats):
    allied, _ = seats
    body = {"faces": [6], "at": allied.play("pick US-2", "close combat in 0710", "go in")["at"]}
    assert [allied.request("POST", "roll", json=body).status_code for _ in range(2)] == [200, 409]


def test_an_illegal_action_is_refused_with_its_cause(seats):
    allied, german = seats
    before = allied.get("view")
    for seat, action, cause in [(allied, "fly", "does not answer"), (german, "pick HW", "waiting for allied")]:
        refusal = seat.post("actions", action=action)
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)
    assert allied.get("view") == before


def test_picks_are_dropped_together(seats):
    allied, _ = seats
    allied.play("pick US-2", "move to 0611")
    before = allied.get("view")["prompt"]
    assert allied.play("pick US-1", "full fire at 0610")["prompt"]["picks"] == 2
    assert allied.post("undo", picks=True).json()["prompt"] == before


def test_looking_things_up(seats):
    allied, _ = seats
    allied.play("pick US-2", "move to 0811", "pick US-1")
    assert allied.get("preview", action="full fire at 0610")["totals"][0]["value"] == 1
    assert allied.get("why-not", hex="0712")["rule"] == "C4"
    past = allied.get("replay", events=2)
    assert ("0711" in {piece["hex"] for piece in past["pieces"]}, past["actions"]) == (True, [])


def test_a_game_that_is_not_local_is_not_the_lobbys_to_open(client, sit):
    allied, _ = sit(client)
    assert client.get("/api/games").json() == []
    assert client.post(f"{allied.path}/resume").status_code == 403
    assert client.delete(allied.path).status_code == 403
    assert allied.request("PUT", "players", json={"german": "random"}).status_code == 403
    assert allied.get("save")["seed"] != allied.get("save")["seed"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"scenario": "omaha"}, "Did you mean d-day/omaha"),
        ({}, "scenario: Field required"),
        ({"scenario": "d-day/omaha", "seed": 1}, "seed: Extra inputs"),
        ({"scenario": "d-day/omaha", "options": {"heavy_weapons_range": 3}}, "must be one of False, True"),
        ({"scenario": "d-day/omaha", "players": {"allied": "genius"}}, "no player 'genius'"),
        ({"scenario": "d-day/omaha", "players": {"french": "rookie"}}, "no seat 'french'"),
    ],
)
def test_a_bad_request_names_its_cause(client, body, cause):
    refusal = client.post("/api/games", json=body)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]


def test_a_script_need_not_say_that_its_json_is_json(client):
    as_curl_does = {"Content-Type": "application/x-www-form-urlencoded"}
    assert client.post("/api/games", content='{"scenario": "d-day/examples"}', headers=as_curl_does).status_code == 200


def test_a_game_goes_out_as_a_file_and_comes_back(client, seats, tmp_path):
    allied, _ = seats
    allied.request("PUT", "players", json={"german": "rookie"}).raise_for_status()
    view = allied.play("pick US-2", "move to 0811")
    (tmp_path / "game.json").write_bytes(data := allied.request("GET", "save").content)
    assert hexside.load(tmp_path / "game.json").view("allied")["pieces"] == view["pieces"]
    copy = type(allied)(client, client.post("/api/games/import", content=data).json(), "allied")
    assert copy.get("view") == view | {"at": 0}


def test_a_bad_save_is_refused_and_adds_no_game(client, seats, monkeypatch):
    data = seats[0].request("GET", "save").content
    newer = json.dumps(json.loads(data) | {"format": 9}).encode()
    monkeypatch.setattr(save_files, "MOST_BYTES", 100_000)
    for body, cause in [(data[:900], "cut off"), (b"GIF89a", "not a Hexside"), (newer, "newer"), (data * 99, "large")]:
        assert cause in client.post("/api/games/import", content=body).json()["detail"]
    assert len(client.get("/api/games").json()) == 1


def test_the_socket_sends_what_is_news_and_no_more(client, seats):
    allied, german = seats
    with german.listening() as socket:
        first = socket.receive_json()
        assert (first["keep"], first["events"]) == (0, german.get("log"))
        allied.play("pick US-2", "move to 0811")
        moved = socket.receive_json()  # The pick was not sent.
        assert (moved["keep"], [event["kind"] for event in moved["events"]]) == (2, ["move"])
        allied.post("undo")
        undone = socket.receive_json()
        assert (undone["keep"], undone["events"], undone["view"]) == (2, [], german.get("view"))


def test_a_patch_names_only_what_changed_and_numbers_the_pieces_that_did_not(seats):
    allied, german = seats
    with german.listening(patches=True) as socket:
        view = socket.receive_json()["view"]
        allied.play("pick US-2", "move to 0811")
        patch = socket.receive_json()["patch"]
    assert "objectives" not in patch
    assert [piece["id"] for piece in patch["pieces"] if not isinstance(piece, int)] == ["US-2"]
    pieces = [view["pieces"][piece] if isinstance(piece, int) else piece for piece in patch["pieces"]]
    assert view | patch | {"pieces": pieces} == german.get("view")


@pytest.mark.parametrize("hello", ['{"token": "guess"}', "hello"])
def test_the_socket_needs_a_token(client, seats, hello):
    with (
        client.websocket_connect(f"ws://localhost{seats[0].path}/live") as socket,
        pytest.raises(WebSocketDisconnect) as closed,
    ):
        socket.send_text(hello)
        socket.receive_json()
    assert closed.value.code == 4401


def test_the_computer_answers_and_its_seat_is_closed_to_people(client, seats):
    allied, german = seats
    allied.request("PUT", "players", json={"german": "random"})
    assert "computer" in german.post("actions", action="pick HW").json()["detail"]
    allied.play("pick US-2", "full fire at 0710", "fire")
    assert eventually(lambda: allied.get("view")["waiting"] in (["allied"], ["dice"]))


def test_every_scenario_in_the_catalogue_can_be_drawn(client):
    games = client.get("/api/catalogue").json()["games"]
    for game in games:
        assert client.get(f"/api/rules/{game['id']}").json()["chapters"]
        for scenario in game["scenarios"]:
            assert client.get(f"/api/scenarios/{scenario['id']}/opening").json()["scenario"] == scenario["id"]
    assert sum(len(game["scenarios"]) for game in games) == len(hexside.scenarios())
    assert client.get("/api/scenarios/d-day/anzio/board").status_code == 404
    assert "/api/games/{id}/actions" in client.get("/api/openapi.json").json()["paths"]


def test_the_umpire_sees_who_is_waited_for_and_may_sit_in(client, sit):
    allied, _, umpire = sit(client, dice="typed", umpire=True, local=True)
    assert [each["seat"] for each in umpire.play(1)["pending"]] == ["allied"]
    for action in ("pick US-2", "move to 0811"):
        body = {"action": action, "at": umpire.get("view", **{"as": "allied"})["at"]}
        umpire.request("POST", "actions?as=allied", json=body).raise_for_status()
    assert allied.get("log")[-2]["kind"] == "umpire"
    assert {"path": ["support", "allied"], "value": 2} in umpire.get("numbers")
    umpire.play({"correct": ["support", "allied"], "value": 1})
    assert "from 2 to 1" in allied.get("log")[-1]["text"]


@pytest.mark.parametrize("route", ["numbers", "view?as=german", "view?as=umpire"])
def test_a_player_has_none_of_the_umpires_powers(client, sit, route):
    assert sit(client, umpire=True)[0].request("GET", route).status_code == 403
