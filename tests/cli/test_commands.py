import json
import socket

import pytest

import hexside
from hexside.games.d_day import DDay


def test_scenarios(run):
    assert "d-day/omaha" in run("scenarios")[1]
    omaha = next(each for each in json.loads(run("scenarios", "--json")[1]) if each["id"] == "d-day/omaha")
    assert (omaha["seats"], list(omaha["options"])) == (["allied", "german"], ["heavy_weapons_range"])


def test_rules_come_with_their_sources(run):
    assert "A2 Stacking [house]" in run("rules", "d-day")[1]
    terrain = json.loads(run("rules", "d-day", "--json")[1])["tables"][0]
    assert {row["id"] for row in terrain["rows"] if row["source"] == "text"} == {"beach", "swamp"}


def test_sight_says_what_blocks_a_line(run):
    assert run("sight", "last-hundred-yards/hill-192", "G4", "K8")[1] == "Blocked by the stone building in J7.\n"
    line = json.loads(run("sight", "last-hundred-yards/hill-192", "G4", "G9", "--json")[1])
    assert (line["clear"], line["range"]) == (True, 5)


def test_replay_prints_the_log(run, tmp_path):
    game, player = hexside.new("d-day/examples", seed=1), hexside.agent("random", seed=1)
    while game.waiting:
        game.play(game.waiting[0], player.choose(game, game.waiting[0]))
    game.save(tmp_path / "game.json")
    assert run("replay", tmp_path / "game.json")[1].splitlines()[-1] == game.result.reason
    assert json.loads(run("replay", tmp_path / "game.json", "--json")[1])["log"] == game.log("umpire")


def test_simulate_gives_the_same_games_however_they_are_spread(run):
    words = ["simulate", "d-day/examples", "--games", 12, "--seed", 4, "--seat", "allied=random", "--json"]
    words += ["--seat", "german=random", "--option", "heavy_weapons_range=True"]
    alone, spread = (json.loads(run(*words, "--jobs", jobs)[1]) for jobs in (1, 2))
    assert alone == spread
    assert (sum(alone["wins"].values()) + alone["draws"], alone["games"], alone["errors"]) == (12, 12, 0)


def test_soak_saves_a_failed_game_that_then_opens(run, tmp_path, monkeypatch):
    monkeypatch.setattr(DDay, "faults", lambda self, g: ["it is late"] * (g.state.turn == 2))
    status, _, errors = run("soak", "d-day/examples", "--games", 1, "--failures", tmp_path)
    assert (status, "it is late" in errors) == (1, True)
    assert hexside.load(next(tmp_path.rglob("*.json"))).view("umpire")["heading"].startswith("Turn 2")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rules chess", "no game 'chess'"),
        ("replay nothing.json", "nothing.json: no such file"),
        ("sight d-day/omaha 0101 0202", "no lines of sight"),
        ("simulate d-day/omah", "Did you mean d-day/omaha?"),
        ("simulate d-day/omaha --seat allied", "--seat takes SEAT=AGENT"),
        ("simulate d-day/omaha --seat allied=genius", "no agent 'genius'"),
        ("simulate d-day/omaha --seat us=rookie", "no seat 'us'"),
        ("simulate d-day/omaha --option fog=true", "no option 'fog'"),
        ("simulate d-day/omaha --option heavy_weapons_range=perhaps", "not 'perhaps'"),
        ("serve --no-open --port 0 --db mysql://localhost/games", "PostgreSQL, not mysql"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(run, words, cause):
    status, printed, errors = run(*words.split())
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_port_that_is_taken(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = run("serve", "--no-open", "--port", taken.getsockname()[1])
    assert (status, "Choose another with --port" in errors) == (2, True)
