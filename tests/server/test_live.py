"""The WebSocket, with clients that are odd, slow or many."""

import asyncio
import json

import pytest
from starlette.websockets import WebSocketDisconnect

from hexside.server import host, live
from hexside.server.store import Store
from tests.servers import PATIENCE_SECONDS


def test_a_hello_may_be_binary_and_one_that_is_not_json_closes_the_socket(client, seats):
    address = f"ws://localhost{seats[0].path}/live"
    with client.websocket_connect(address) as socket:
        socket.send_json({"token": seats[0].token}, mode="binary")
        assert socket.receive_json()["view"]["seat"] == "allied"
    with client.websocket_connect(address) as socket, pytest.raises(WebSocketDisconnect) as closed:
        socket.send_bytes(b'{"token": "\xff"}')
        socket.receive_json()
    assert closed.value.code == 4401


@pytest.mark.parametrize("fault", [None, RuntimeError])
def test_a_client_that_stops_reading_gives_up_its_place(client, seats, monkeypatch, fault):
    """As uvicorn has it: sending waits for ever, or is refused once a ping has gone unanswered."""
    monkeypatch.setattr(live, "SECONDS_TO_READ", 0.01)
    monkeypatch.setattr(host, "MOST_LISTENERS", 1)

    async def visit():
        incoming, sent = asyncio.Queue(), []
        incoming.put_nowait({"type": "websocket.connect"})
        incoming.put_nowait({"type": "websocket.receive", "text": json.dumps({"token": seats[0].token})})

        async def send(message):
            sent.append(message["type"])
            if message["type"] != "websocket.accept":
                if fault:
                    raise fault
                await asyncio.Event().wait()

        scope = {"type": "websocket", "path": f"{seats[0].path}/live", "query_string": b""}
        async with asyncio.timeout(PATIENCE_SECONDS):
            await client.app(scope | {"headers": [(b"host", b"localhost")]}, incoming.get, send)
        return sent

    assert "websocket.send" in client.portal.call(visit)
    with seats[0].listening() as socket:
        assert socket.receive_json()["view"]


def test_a_game_is_not_forgotten_while_a_listener_is_joining_it(client, sit, seats, monkeypatch):
    games, other = client.app.state.server.host, sit(client)[0].game["id"]
    monkeypatch.setattr(host, "GAMES_IN_MEMORY", 1)
    load, heard = Store.load, []

    def load_while_another_is_opened(store, id, known):
        if id != other:
            games.get(other)
        return load(store, id, known)

    with monkeypatch.context() as busy:
        busy.setattr(Store, "load", load_while_another_is_opened)
        games.listen(seats[0].game["id"], heard.append, watching=False)
    seats[0].play("pick US-2")
    assert len(heard) == 2
