"""Packs on a server: who may change them, and what a game in progress keeps."""

import base64
import json
import os

import pytest

from hexside.lab.workers import Worker
from hexside.server import backups, pack_store, trials
from tests.packs.samples import COVE, hex_grid, module, picture, zip_of
from tests.servers import eventually

KEY = "a-key-of-sixteen-letters"


def woods(client, game="d-day"):
    rows = client.get(f"/api/rules/{game}").json()["tables"][0]["rows"]
    return next((row["cells"]["cost"], row["source"]) for row in rows if row["id"] == "woods")


def test_every_route_of_packs_needs_the_hosts_key(serve):
    with serve(key=KEY) as client:
        paths = client.get("/api/openapi.json").json()["paths"]
        routes = [(method, path) for path in paths if path.startswith("/api/packs") for method in paths[path]]
        statuses = {
            client.request(method, path.replace("{", "").replace("}", ""), json={}).status_code
            for method, path in routes
        }
        assert (len(routes) > 15, statuses) == (True, {401})
        client.post(
            "/api/packs/import", content=zip_of(), headers={"Authorization": f"Bearer {KEY}"}
        ).raise_for_status()
        assert client.get("/api/scenarios/d-day/cove/board").json()["about"]["title"] == "A cove"


def test_a_game_keeps_its_edition_through_a_change_a_removal_and_a_restart(serve, sit):
    with serve() as client:
        bare, _ = sit(client)
        client.post(
            "/api/packs/import",
            json={f"coves/{path}": base64.b64encode(text.encode()).decode() for path, text in COVE.items()},
        )
        allied, _ = sit(client, "d-day/cove", local=True)
        edition, save = allied.get("view")["edition"], allied.request("GET", "save").content
        client.put(
            "/api/packs/coves/d-day/tables", json={"table": "terrain", "row": "woods", "column": "cost", "text": "4"}
        )
        assert (woods(client), woods(client, f"d-day@{edition}")) == ((4, "owner"), (5, "owner"))
        assert woods(client, f"d-day@{bare.get('view')['edition']}") == (2, "house")
        client.put("/api/packs/coves", json={"in_use": False})
        assert woods(client) == (2, "house")
        assert client.delete("/api/packs/coves").status_code == 204
    with serve() as client:
        allied.client = client
        assert allied.get("view")["title"] == "The Cove"
        assert client.get(f"/api/scenarios/d-day@{edition}/cove/board").status_code == 200
        assert client.get("/api/scenarios/d-day/cove/board").status_code == 404
        assert client.post("/api/games/import", content=save).status_code == 200


def test_the_computer_plays_a_pack_in_its_own_process(client, sit):
    client.post("/api/packs/import", content=zip_of())
    allied, _ = sit(client, "d-day/cove", players={"allied": "rookie", "german": "rookie"})
    assert eventually(lambda: allied.other("spectator").get("view")["result"])
    assert not allied.other("spectator").get("view")["notices"]


def test_a_trial_counts_a_hundred_games(client):
    client.post("/api/packs/import", content=zip_of())
    last = json.loads(client.post("/api/packs/coves/d-day/scenarios/cove/trial").text.splitlines()[-1])
    assert (sum(last["wins"].values()) + last["draws"], last["errors"]) == (100, 0)


def test_a_trial_whose_process_dies_says_so_and_makes_way_for_the_next(client, monkeypatch):
    monkeypatch.setattr(trials, "Worker", lambda *_: Worker(os._exit))
    client.post("/api/packs/import", content=zip_of())
    for _ in range(2):
        last = json.loads(client.post("/api/packs/coves/d-day/scenarios/cove/trial").text.splitlines()[-1])
        assert (last["errors"], "was stopped" in last["error"]) == (1, True)


def test_a_typed_value_that_is_the_same_as_ours_is_kept_as_the_owners(client):
    ours, source = woods(client)
    row = {"table": "terrain", "row": "woods"}
    table = client.put("/api/packs/my-box/d-day/tables", json=row | {"column": "cost", "text": str(ours)}).json()
    assert woods(client) == (ours, "owner")
    assert "is confirmed" in next(each["note"] for each in table["rows"] if each["id"] == "woods")
    client.put("/api/packs/my-box/d-day/tables", json=row)
    assert woods(client) == (ours, source)


def test_no_two_packs_have_one_title(client):
    other = zip_of(COVE | {"README.md": "Revised"})
    for data in (zip_of(), other, other, zip_of()):
        client.post("/api/packs/import", content=data).raise_for_status()
    client.post("/api/packs", json={"title": "COVES"}).raise_for_status()
    assert [pack["title"] for pack in client.get("/api/packs").json()] == ["Coves", "Coves (2)", "COVES (3)", "My box"]


def test_a_bad_pack_or_cell_changes_nothing(client):
    refusal = client.post("/api/packs/import", content=zip_of(COVE | {"d-day/tables.toml": "format = 1\n\nx = ["}))
    assert (refusal.status_code, "d-day/tables.toml, line 3" in refusal.json()["detail"]) == (422, True)
    cell = {"table": "terrain", "row": "woods", "column": "cost", "text": "0"}
    assert client.put("/api/packs/my-box/d-day/tables", json=cell).status_code == 422
    assert [pack["stored"] for pack in client.get("/api/packs").json()] == [False]


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_modules_picture_is_served_backed_up_and_removed_with_its_scenario(serve, db, kind, request, tmp_path):
    db = request.getfixturevalue("cluster").new_database() if kind == "postgresql" else db
    with serve(db=db) as client:
        name = client.post("/api/packs/my-box/d-day/module?board=0", content=module(hex_grid())).json()["name"]
        address = f"/api/pictures/{client.get(f'/api/packs/my-box/d-day/scenarios/{name}').json()['picture']['digest']}"
        assert (client.get(address).content, client.get(address).headers["content-type"]) == (picture(), "image/png")
        exported = client.get("/api/packs/my-box").content
        backups.back_up(db, tmp_path / "backup")
        client.delete(f"/api/packs/my-box/d-day/scenarios/{name}").raise_for_status()
        assert client.get(address).status_code == 404
        client.delete("/api/packs/my-box").raise_for_status()
        first, again = (backups.restore(db, tmp_path / "backup") for _ in range(2))
        assert (first.packs_restored, again.packs_kept) == (["my-box"], ["my-box"])
        assert client.get("/api/packs/my-box").content == exported


def test_a_pack_takes_no_more_pictures_than_its_export_could_bring_back(client, monkeypatch):
    monkeypatch.setattr(pack_store, "MOST_PICTURE_BYTES", len(picture()) + 10)
    client.post("/api/packs/my-box/d-day/module?board=0", content=module(hex_grid())).raise_for_status()
    refusal = client.post("/api/packs/my-box/d-day/maps/omaha/picture", content=picture(9, 9))
    assert (refusal.status_code, "MiB in all" in refusal.text) == (422, True)
