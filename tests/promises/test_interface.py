"""The public interface of docs/python.md and docs/api.md, as released.

A later release may add to it. If one of these tests fails, a released program would break: mend the code, not the test.
"""

import inspect
import json

import pytest
import typer.main
from fastapi.testclient import TestClient

import hexside
from hexside.cli import app
from hexside.server.app import create_app
from hexside.server.settings import Settings

MODULE = {
    "agent": "name, seed=None, *, budget=None, seconds=None",
    "env": "scenario, options=None, *, packs=(), render_mode=None",
    "load": "path",
    "new": "scenario, seed=None, options=None, *, dice='seeded', packs=()",
    "scenarios": "*, packs=()",
}
GAME = {
    "actions": "seat",
    "clone": "",
    "log": "seat",
    "play": "seat, action",
    "preview": "seat, action",
    "prompt": "seat",
    "resample": "seat, seed=None",
    "roll": "*faces",
    "save": "path, seat=None",
    "side": "seat",
    "sight": "start, end",
    "undo": "seat",
    "view": "seat",
}
BOARD = {"distance": "a, b", "hex": "label", "neighbours": "label", "side": "a, b"}
COMMANDS = {
    "": "--version",
    "backup": "FILE --db --json",
    "export counters": "FILE --game --pack --json",
    "export pack": "NAME FILE --db --json",
    "export scenario": "ID --pack --json",
    "export tables": "FILE --game --pack --json",
    "import counters": "FILE --game --pack --dry-run --json",
    "import setup": "FILE --game --pack --map --json",
    "import tables": "FILE --game --pack --dry-run --json",
    "import vassal": "FILE --game --pack --map --json",
    "pack check": "PATH --json",
    "pack install": "PATH --replace --db --json",
    "pack list": "--db --json",
    "pack remove": "NAME --db --json",
    "replay": "FILE --json",
    "restore": "FILE --db --json",
    "rules": "GAME --pack --json",
    "scenarios": "--pack --json",
    "serve": "--port --db --open --no-open --host --url --key --notify --notice-delay",
    "sight": "SCENARIO START END --pack --json",
    "simulate": "SCENARIO --games --seed --seat --budget --option --pack --compare --out --jobs --scheduler --json",
}
PROVISIONAL_COMMANDS = {"soak"}
ROUTES = {
    "create_game": "post /api/games",
    "view": "get /api/games/{id}/view",
    "act": "post /api/games/{id}/actions",
    "health": "get /api/health",
}
VIEW = {"scenario", "seat", "side", "heading", "pieces", "waiting", "prompt", "result"}
PROMPT = {"text", "rule", "source", "input", "options", "form"}


def parameters(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare))[1:-1]


def test_the_names_are_those_released():
    """One that is added on purpose goes into this list and the manual, and is then kept too."""
    assert sorted(hexside.__all__) == sorted([*MODULE, "BadFile", "Game", "IllegalAction"])
    members = {name for name in dir(hexside.Game) if not name.startswith("_")}
    assert members == {*GAME, "board", "result", "seats", "waiting"}
    assert issubclass(hexside.BadFile, ValueError) and issubclass(hexside.IllegalAction, ValueError)


def test_the_signatures_are_those_released():
    game = hexside.new("d-day/examples", 1)
    for owner, released in ((hexside, MODULE), (game, GAME), (game.board, BOARD)):
        assert {name: parameters(getattr(owner, name)) for name in released} == released
    for name in ("random", "rookie", "veteran"):
        assert parameters(hexside.agent(name).choose) == "game, seat"


def test_what_the_library_returns_has_the_released_fields(tmp_path):
    scenario = next(each for each in hexside.scenarios() if each.id == "d-day/examples")
    option = scenario.options["heavy_weapons_range"]
    assert (scenario.title, scenario.seats) == ("The examples", ("allied", "german"))
    assert (bool(option.title), option.default, option.choices) == (True, False, None)

    game = hexside.new(scenario.id, dice="typed")
    assert game.waiting == ("dice",)
    game.roll(1)
    game.play("allied", "pick US-2")
    view, hex = game.view("allied"), game.board.hex("0610")
    assert view.keys() >= VIEW and view["prompt"].keys() >= PROMPT
    assert all(option.keys() >= {"action", "label", "tone"} for option in view["prompt"]["options"])
    assert all(piece.keys() >= {"id", "side", "kind", "hex", "name", "steps"} for piece in view["pieces"])
    assert (hex.label, hex.terrain, hex.name, hex.label in game.board.hexes) == ("0610", "swamp", "", True)

    shot = game.preview("allied", "full fire at 0610")
    assert shot["odds"][0].keys() >= {"outcome", "fraction", "percent"}
    assert shot["totals"][0].keys() >= {"label", "value", "terms"}
    assert shot["totals"][0]["terms"][0].keys() >= {"label", "value"}
    game.undo("allied")
    game.play("allied", "pick US-1")
    move = next(action for action in game.actions("allied") if action.startswith("move to"))
    assert game.preview("allied", move).keys() >= {"path", "cost"}

    player = hexside.agent("random", 1)
    while game.waiting:
        game.play(game.waiting[0], player.choose(game, game.waiting[0]))
    assert game.result.winner in ("allied", "german", None) and game.result.reason
    assert any(event.keys() >= {"text", "rule", "source", "dice"} for event in game.log("umpire"))

    line = hexside.new("against-all-odds/examples").sight("AA15+20", "K11")
    assert isinstance(line.clear, bool) and line.reason


def test_the_umpire_has_the_released_rulings_and_sees_the_areas():
    game = hexside.new("d-day/examples", dice="typed")
    game.roll(1)
    game.play("umpire", {"for": "allied", "action": "pick US-2"})
    assert "full fire at 0610" in game.actions("allied")
    game.play("umpire", {"take_back": "allied", "reason": "A slip"})
    game.play("umpire", {"correct": ["units", "US-1", "hits"], "value": 2})
    assert "pick US-2" in game.actions("allied") and "corrects" in game.log("allied")[-1]["text"]

    area = hexside.new("vire/campaign", 1).view("umpire")["areas"]["B1"]
    assert area.keys() >= {"points", "level", "deployment_points", "taken_by"}


def commands(command, name=""):
    words = (
        word
        for each in command.params
        for word in ([each.name.upper()] if each.param_type_name == "argument" else each.opts + each.secondary_opts)
    )
    if listed := " ".join(words):
        yield name, listed
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}".strip())


def test_the_commands_and_flags_are_those_released():
    found = dict(commands(typer.main.get_command(app)))
    assert {name: words for name, words in found.items() if name not in PROVISIONAL_COMMANDS} == COMMANDS
    variables = {each.envvar for each in typer.main.get_command(app).commands["serve"].params}
    assert variables >= {"HEXSIDE_DB", "HEXSIDE_KEY", "HEXSIDE_NOTIFY"}


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("scenarios", {"id", "title", "seats", "options"}),
        ("rules d-day", {"chapters", "tables"}),
        ("sight against-all-odds/examples AA15+20 K11", {"clear", "reason"}),
        ("simulate d-day/examples --games 1 --jobs 1", {"games", "wins", "rates", "draws", "errors"}),
    ],
)
def test_a_commands_json_has_the_released_keys(run, words, keys):
    status, printed, _ = run(*words.split(), "--json")
    found = json.loads(printed)
    assert status == 0 and (found[0] if isinstance(found, list) else found).keys() >= keys


def test_the_stable_routes_answer_as_released(tmp_path):
    with TestClient(create_app(Settings(db=str(tmp_path / "games.db"))), base_url="http://localhost") as client:
        assert client.get("/api/health").status_code == 200
        wanted = {"options": {}, "players": {"german": "person"}}
        game = client.post("/api/games", json={"scenario": "last-hundred-yards/hill-192", **wanted}).json()
        assert game.keys() >= {"id", "seats", "spectator"}

        path = f"/api/games/{game['id']}"
        bearers = {seat: {"Authorization": f"Bearer {token}"} for seat, token in game["seats"].items()}
        seat = client.get(f"{path}/view", headers={"Authorization": f"Bearer {game['spectator']}"}).json()["waiting"][0]
        view = client.get(f"{path}/view", headers=bearers[seat]).json()
        assert view.keys() >= VIEW | {"at", "actions"}

        def post(action):
            return client.post(f"{path}/actions", json={"action": action, "at": view["at"]}, headers=bearers[seat])

        illegal, legal, stale = post("surrender"), post(view["actions"][0]), post(view["actions"][0])
        assert (illegal.status_code, legal.status_code, stale.status_code) == (422, 200, 409)
        assert "surrender" in illegal.json()["detail"] and legal.json()["at"] > view["at"]
        assert client.get(f"{path}/view").status_code == 401
        assert client.get(f"/api/games/{'0' * len(game['id'])}/view", headers=bearers[seat]).status_code == 404

        paths = client.get("/api/openapi.json").json()["paths"]
        described = ((verb, path, about) for path in paths for verb, about in paths[path].items())
        stable = {
            about["operationId"]: f"{verb} {path}"
            for verb, path, about in described
            if about["x-stability"] == "stable"
        }
        assert stable == ROUTES
