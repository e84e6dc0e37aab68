"""Who is served, and how much."""

import re

import pytest
from starlette.websockets import WebSocketDisconnect

from hexside.server import limits
from hexside.server.launch import reachable
from hexside.server.settings import Settings

KEY = "a-key-of-sixteen-letters"
CLUB = "https://games.example"
EXAMPLES = {"scenario": "d-day/examples"}


def test_no_route_gives_or_changes_anything_of_a_game_without_one_of_its_tokens(client, sit):
    allied, _ = sit(client)
    before, lapsed = (allied.get("view")["at"], allied.get("log")), allied.token
    allied.claim()
    body = {"action": "x", "at": 0, "faces": [1], "text": "x", "agree": True, "name": None}
    paths = client.get("/api/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if "{id}" in path]
    assert len(routes) > 20
    for method, path in routes:
        url = re.sub(r"{\w+}", "allied", path.replace("{id}", allied.game["id"]).replace("{matter}", "resignation"))
        for token in (None, "guess", lapsed, sit(client)[0].token):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            answer = client.request(method, f"{url}?as=allied&action=x&events=0", json=body, headers=headers)
            assert (answer.status_code in (401, 403), list(answer.json())) == (True, ["detail"]), (method, path)
    assert (allied.get("view")["at"], allied.get("log")) == before


@pytest.mark.parametrize(
    ("address", "headers", "served"),
    [
        (None, {"Origin": "http://localhost"}, True),
        (None, {"Host": "elsewhere.example"}, False),
        (None, {"Host": "192.0.2.7"}, False),
        (None, {"Origin": "http://elsewhere.example"}, False),
        (None, {"Origin": "http://localhost:9"}, False),
        (None, {"Origin": "null"}, False),
        (None, {"X-Forwarded-For": "192.0.2.7"}, False),
        (CLUB, {"Host": "games.example", "Origin": CLUB}, True),
        (CLUB, {"Origin": CLUB, "X-Forwarded-For": "192.0.2.7"}, True),
        (CLUB, {"Host": "192.0.2.7:8044", "Origin": "http://192.0.2.7:8044"}, True),
        (CLUB, {"Host": "games.example", "Origin": "http://games.example"}, False),
        (CLUB, {"Host": "example"}, False),
        (CLUB, {"Host": "192.0.2.7.elsewhere.example"}, False),
    ],
)
def test_only_the_servers_own_pages_and_scripts_are_served(serve, address, headers, served):
    """The client is in this process: these are headers, and nothing is sent anywhere."""
    assert serve(address=address).get("/api/health", headers=headers).status_code == (200 if served else 403)


def test_another_sites_page_gets_no_socket(client, seats):
    foreign = {"Origin": "http://elsewhere.example"}
    with (
        pytest.raises(WebSocketDisconnect),
        client.websocket_connect(f"ws://localhost{seats[0].path}/live", headers=foreign),
    ):
        pass


def test_pages_run_only_their_own_scripts_and_pass_on_no_address(client, seats):
    page = client.get("/").headers
    assert page["Content-Security-Policy"].startswith("default-src 'self';")
    assert ("unsafe" in page["Content-Security-Policy"], page["Referrer-Policy"]) == (False, "no-referrer")
    assert seats[0].request("GET", "view").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("host", "url", "address"),
    [
        ("127.0.0.1", None, None),
        ("192.0.2.7", None, "http://192.0.2.7:8044"),
        ("127.0.0.1", "https://Games.Example:443/", CLUB),
    ],
)
def test_a_server_that_others_can_reach_always_has_a_key(host, url, address):
    settings = reachable(Settings(db="", address=url), host, 8044)
    assert (settings.address, bool(settings.key)) == (address, bool(address))


@pytest.mark.parametrize(
    "chosen", [{"key": "1234"}, {"key": ""}, {"address": "games.example"}, {"address": f"{CLUB}/x"}]
)
def test_a_weak_key_or_a_bad_address_is_refused(chosen):
    with pytest.raises(ValueError, match=r"key needs 16|--url takes"):
        reachable(Settings(db="", **chosen), "127.0.0.1", 8044)


def test_with_a_key_only_the_host_starts_lists_opens_or_deletes_games(serve):
    with serve(address=CLUB, key=KEY) as client:
        hosts = {"Authorization": f"Bearer {KEY}"}
        game = client.post("/api/games", json=EXAMPLES | {"local": True}, headers=hosts).json()
        players, path = {"Authorization": f"Bearer {game['seats']['allied']}"}, f"/api/games/{game['id']}"
        assert [client.get(f"{path}/view", headers=each).status_code for each in (players, hosts)] == [200, 401]
        assert [client.get("/api/server", headers=each).json()["hosting"] for each in (players, hosts)] == [False, True]
        routes = [("POST", "/api/games"), ("GET", "/api/games"), ("POST", f"{path}/resume"), ("DELETE", path)]
        assert client.post("/api/games/import", content="{}").status_code == 401
        for method, url in routes:
            answers = [client.request(method, url, json=EXAMPLES, headers=each) for each in ({}, players, hosts)]
            assert [answer.status_code // 100 for answer in answers] == [4, 4, 2]
            assert "host's key" in answers[0].text


def test_a_huge_or_deep_request_is_refused(client):
    declared, streamed = b" " * 100_000, iter([b" " * 50_000] * 2)
    assert [client.post("/api/games", content=body).status_code for body in (declared, streamed)] == [413, 413]
    assert "nested 32 deep" in client.post("/api/games", content="[" * 60_000).text
    assert "no scenario" in client.post("/api/games", json={"scenario": '\\"' + "[" * 99}).text
    assert client.post("/api/games/import", content='{"kind":"hexside-save","x":' + "[" * 10**6).status_code == 422


@pytest.mark.parametrize("limit", ["by_address", "by_token", "talk"])
def test_too_many_requests_are_told_how_long_to_wait(client, seats, limit, monkeypatch):
    def say():
        return seats[0].request("POST", "talk", json={"text": "Hello"})

    class Clock:
        now = limits.time.monotonic()
        monotonic = classmethod(lambda cls: cls.now)

    monkeypatch.setattr(limits, "time", Clock)
    allowance = getattr(client.app.state.server.rates, limit)
    allowance.at_once = 3
    assert [say().status_code for _ in range(4)] == [204, 204, 204, 429]
    Clock.now += int(say().headers["Retry-After"])
    assert say().status_code == 204
