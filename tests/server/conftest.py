from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

from hexside.server.app import create_app
from hexside.server.settings import Settings


class Seat:
    """One player's side of the HTTP interface."""

    def __init__(self, client, game, seat):
        self.client, self.game, self.name, self.path = client, game, seat, f"/api/games/{game['id']}"
        self.token = (game["seats"] | game)[seat]

    def other(self, role):
        """With the token that the game was made with."""
        return Seat(self.client, self.game, role)

    def claim(self, name=""):
        self.token = self.request("POST", "claim", json={"name": name}).raise_for_status().json()["token"]
        return self

    def answer(self, matter, agree):
        return self.request("PUT", f"requests/{matter}", json={"agree": agree})

    def announced(self):
        return " ".join(remark["text"] for remark in self.get("talk") if remark["seat"] is None)

    @contextmanager
    def listening(self, **hello):
        with self.client.websocket_connect(f"ws://localhost{self.path}/live") as socket:
            socket.send_json({"token": self.token, **hello})
            yield socket

    def request(self, method, route, **details):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.client.request(method, f"{self.path}/{route}", headers=headers, **details)

    def get(self, route, **params):
        return self.request("GET", route, params=params).raise_for_status().json()

    def post(self, route, **body):
        return self.request("POST", route, json={"at": self.get("view")["at"], **body})

    def play(self, *actions):
        """Each is an action, or the face of a die."""
        for action in actions:
            sent = self.post("roll", faces=[action]) if isinstance(action, int) else self.post("actions", action=action)
            assert sent.status_code == 200, sent.text
        return sent.json()


@pytest.fixture
def db(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture(scope="session")
def routes():
    """Those of the first server, for all the rest. They hold no state, and FastAPI is slow to prepare them."""
    return []


@pytest.fixture
def serve(db, routes):
    """Starts a server on the test's database. Call it again for a restart, or for a second process."""

    def start(**chosen):
        app = create_app(Settings(**{"db": db} | chosen))
        app.router.routes[:] = routes[:] = routes or app.router.routes
        return TestClient(app, base_url="http://localhost")

    return start


@pytest.fixture
def client(serve):
    with serve() as running:
        yield running


@pytest.fixture
def sit():
    def start(client, scenario="d-day/examples", **wanted):
        game = client.post("/api/games", json={"scenario": scenario, **wanted}).raise_for_status().json()
        return [Seat(client, game, seat) for seat in game["seats"]]

    return start


@pytest.fixture
def seats(client, sit):
    """The examples, with typed dice and the Allies to play."""
    allied, german = sit(client, dice="typed", local=True)
    allied.play(1)
    return allied, german
