"""The commands and the script of docs/operating.md and docs/api.md."""

import re
import shlex
from pathlib import Path

import pytest

from hexside.server import launch
from tests.servers import Server

DOCS = Path(__file__).parents[2] / "docs"


def commands(verb):
    page = (DOCS / "operating.md").read_text(encoding="utf-8").replace("\\\n", " ")
    return [shlex.split(line, comments=True) for line in re.findall(rf"^hexside ((?:{verb}) .*)", page, re.MULTILINE)]


@pytest.mark.parametrize("words", commands("serve"), ids=lambda words: words[-2])
def test_a_command_that_serves_others_gives_an_address_and_a_key(run, db, monkeypatch, words):
    """It listens on loopback whatever it is told, and stops short of serving, so no notice can be sent."""
    listen = launch._listen
    monkeypatch.setattr(launch, "_listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr(launch, "_on_the_network", lambda: "192.0.2.7")
    monkeypatch.setattr(launch, "tune_the_interpreter", lambda: None)
    monkeypatch.setattr(launch.uvicorn.Server, "run", lambda _, sockets: sockets[0].close())
    status, printed, _ = run(*words, "--db", db, "--no-open")
    assert (status, "needs the host's key" in printed) == (0, True)
    assert re.match(r"Hexside is at (https://games\.example|http://192\.0\.2\.7:\d+)/", printed)


def test_the_backup_commands_move_a_game(run, serve, sit, db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sit(serve())
    backup, restore = (words[:-1] for words in commands("backup|restore"))
    assert run(*backup, db)[0] == 0
    assert run(*restore, "other.db")[1] == "Games restored: 1.\n"


def test_the_script_plays_a_game(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    script = re.search(r"```python\n(.*?)```", (DOCS / "api.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    with Server(tmp_path) as server:
        assert script.count("http://") == script.count("http://127.0.0.1:8044") == 1
        exec(script.replace("http://127.0.0.1:8044", server.url), names := {})
    assert names["view"]["result"]["reason"]
