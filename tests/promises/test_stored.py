"""What users stored with each release still opens, whole. scripts/keepsakes.py wrote the folders under stored/.

If one of these tests fails, write a migration. Never change or remove a stored file.
"""

import gzip
import json
from contextlib import closing
from pathlib import Path
from random import Random
from sqlite3 import connect

import pytest
from fastapi.testclient import TestClient

import hexside
from hexside.content import catalogue
from hexside.server.app import create_app
from hexside.server.settings import Settings
from scripts.keepsakes import names, outline

RELEASES = sorted((Path(__file__).parent / "stored").iterdir())
each_release = pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)


def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def was_played_again(view):
    """Loading falls back on that when the stored position cannot be read."""
    return any("does not fit" in notice for notice in view["notices"])


def play_on(game, actions):
    chance = Random(1)
    for _ in range(actions):
        if game.waiting:
            game.play(game.waiting[0], chance.choice(game.actions(game.waiting[0])))
    return game


@pytest.mark.parametrize(
    "path",
    [folder / name for folder in RELEASES for name in expected(folder)["saves"]],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_a_save_opens_where_it_was_left_and_plays_on(path):
    game, saved = hexside.load(path), expected(path.parent)["saves"][path.name]
    assert outline(game.view("umpire"), game.log("umpire")) == saved
    assert not was_played_again(game.view("umpire"))
    assert len(play_on(game, 60).log("umpire")) > saved["events"]


@pytest.mark.parametrize(
    "path", [path for folder in RELEASES for path in sorted(folder.glob("*.json.gz"))], ids=lambda path: path.name
)
def test_a_saves_actions_still_replay_unless_its_rules_have_a_new_revision(path, run):
    saved = json.loads(gzip.decompress(path.read_bytes()))
    revised = catalogue.title(saved["scenario"].partition("/")[0]).revision > saved["revision"]
    status, _, complaint = run("replay", path, "--json")
    assert status == 0 or revised, complaint


def check_database(folder, url):
    with TestClient(create_app(Settings(db=url)), base_url="http://localhost") as client:
        assert "Keepsake" in [pack["title"] for pack in client.get("/api/packs").json()]
        games = expected(folder)["database"]
        for id, stored in games.items():
            client.headers["Authorization"] = f"Bearer {stored['token']}"
            view, log, talk = (client.get(f"/api/games/{id}/{route}").json() for route in ("view", "log", "talk"))
            assert outline(view, log) == stored["outline"] and not was_played_again(view)
            assert "Your move: La Fière!" in [remark["text"] for remark in talk]
            for action in view["actions"][:1]:
                client.post(f"/api/games/{id}/actions", json={"action": action, "at": view["at"]}).raise_for_status()


def unpacked(folder, into):
    (path := into / "games.db").write_bytes(gzip.decompress((folder / "games.db.gz").read_bytes()))
    return path


@each_release
def test_a_database_opens_with_its_games_links_talk_and_packs(folder, tmp_path):
    check_database(folder, str(unpacked(folder, tmp_path)))


@each_release
def test_a_database_can_be_moved_to_postgresql(folder, tmp_path, cluster, run):
    path, url = unpacked(folder, tmp_path), cluster.new_database()
    with closing(connect(path)) as db:
        db.execute("PRAGMA journal_mode = DELETE")  # As a backup is.
    assert run("restore", path, "--db", url)[0] == 0
    check_database(folder, url)


@each_release
def test_a_pack_plays_with_its_corrections(folder, run):
    pack = folder / "pack.zip"
    for game, tables in expected(folder)["corrections"].items():
        assert play_on(hexside.new(f"{game}/keepsake", 1, packs=[pack]), 40).log("umpire")
        shown = json.loads(run("rules", game, "--pack", pack, "--json")[1])["tables"]
        rows = {(table["id"], row["id"]): row for table in shown for row in table["rows"]}
        for table, corrected in tables.items():
            for row, cells in corrected.items():
                assert rows[table, row]["source"] == "owner" and rows[table, row]["cells"].items() >= cells.items()


@each_release
def test_no_name_that_a_save_or_a_pack_may_use_has_gone(folder):
    assert set((folder / "names.txt").read_text(encoding="utf-8").splitlines()) - set(names()) == set()
