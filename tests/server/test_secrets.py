"""Every game with secrets, played by link: what each seat is sent, and what a second click does."""

import json
from contextlib import ExitStack

import pytest

import hexside
from hexside.content import catalogue
from hexside.engine import views
from hexside.engine.game import Game

WITH_SECRETS = [each.id for each in hexside.scenarios() if catalogue.setup(each.id).title.has_secrets]
WITH_SECRETS = [id for id in WITH_SECRETS if not id.endswith("/examples")]
ACTIONS = 60


def names_in(match, viewer):
    """Its pieces' names, and the lines of its log."""
    pieces = views.view(match, viewer)["pieces"]
    return {it["name"] for it in pieces if it.get("name")} | {event["text"] for event in Game(match).log(viewer)}


def heard_until(socket, text):
    """Everything that the socket carries, up to this remark."""
    messages = [socket.receive_text()]
    while text not in messages[-1]:
        messages.append(socket.receive_text())
    return messages


@pytest.mark.parametrize("scenario", WITH_SECRETS)
def test_no_byte_sent_to_a_seat_names_a_piece_or_an_order_that_is_hidden_from_it(client, sit, scenario):
    seats = {seat.name: seat.claim() for seat in sit(client, scenario)}
    first = next(iter(seats.values()))
    viewers, rookie = seats | {"spectator": first.other("spectator")}, hexside.agent("rookie", 1)
    sent, known, existing = {viewer: [] for viewer in viewers}, dict.fromkeys(viewers, ""), set()
    with ExitStack() as open_sockets:
        sockets = {name: open_sockets.enter_context(seat.listening(patches=True)) for name, seat in viewers.items()}
        for count in range(ACTIONS + 1):
            # The library's views are the measure: the conformance suite shows that they hold no secret.
            match = client.app.state.server.host.get(first.game["id"]).match
            for viewer in viewers:
                existing |= names_in(match, viewer)
                known[viewer] += json.dumps([views.view(match, viewer), Game(match).log(viewer)], ensure_ascii=False)
            if count == ACTIONS or match.now.result:
                break
            seat = match.now.waiting[0]
            standing = (action for action in Game(match).actions(seat) if action.startswith("hold "))
            action = next(standing, None) or rookie.choose(Game(match), seat)
            sent[seat].append(seats[seat].post("actions", action=action).text)
        first.request("POST", "talk", json={"text": "Good night."})
        for viewer, socket in sockets.items():
            sent[viewer] += heard_until(socket, "Good night.")

    hidden = {viewer: {name for name in existing if name not in known[viewer]} for viewer in viewers}
    assert hidden["spectator"]
    for viewer, seat in viewers.items():
        with seat.listening() as socket:
            sent[viewer].append(socket.receive_text())
        past = (f"replay?events={events}" for events in range(0, len(seat.get("log")), 7))
        sent[viewer] += [seat.request("GET", route).text for route in ("view", "log", "talk", "invitation", *past)]
        sent[viewer].append(client.post("/api/games/mine", json={"tokens": {first.game["id"]: [seat.token]}}).text)
        everything = "".join(sent[viewer])
        assert [name for name in hidden[viewer] if name in everything] == []
    # A game that has ended is saved whole, and is no one seat's record.
    owners = [None if match.now.result else name for name in seats]
    assert [seat.get("save")["seat"] for seat in seats.values()] == owners


@pytest.mark.parametrize("scenario", WITH_SECRETS)
def test_an_action_sent_twice_is_played_once(client, sit, scenario):
    seats = sit(client, scenario, local=True)
    for _ in range(10):
        seat, view = next((seat, view) for seat in seats if (view := seat.get("view"))["actions"])
        body = {"action": view["actions"][-1], "at": view["at"]}
        assert seat.request("POST", "actions", json=body).status_code == 200
        record = seat.get("save")["record"]
        assert seat.other(seat.name).request("POST", "actions", json=body).status_code == 409
        assert seat.get("save")["record"] == record
