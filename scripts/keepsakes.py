"""Write what a user of this release might have stored, for every later release to open in its tests.

    python scripts/keepsakes.py tests/promises/stored/NAME

Run it once for a release that changes a stored format, into a new folder. Never write an old folder again.
"""

import gzip
import inspect
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec.inspect
from fastapi.testclient import TestClient

import hexside
from hexside.content import catalogue, corrections
from hexside.engine.game import match_of
from hexside.packs.editing import Bench
from hexside.packs.pack import Pack
from hexside.packs.pack_files import zipped
from hexside.server.app import create_app
from hexside.server.settings import Settings

PLAYED = {
    "d-day/omaha": 60,
    "last-hundred-yards/hill-192": 45,
    "against-all-odds/causeway": 90,
    "vire/battle": 60,
    "vire/campaign": 150,
    "last-blitzkrieg/goose-egg": 150,
}
"""Each scenario, and after how many actions it may be saved."""
COPIED = (
    "d-day/juno",
    "last-hundred-yards/mill-bridge",
    "against-all-odds/manoir",
    "vire/battle",
    "last-blitzkrieg/bastogne",
)


def in_mid_turn(scenario: str, actions: int, packs: tuple[Path, ...] = ()) -> hexside.Game:
    """With a rule half answered, if that comes about soon."""
    game, rookie = hexside.new(scenario, seed=1, packs=packs), hexside.agent("rookie", 1)
    for count in range(actions + 30):
        if count >= actions and any(lane.stack[0].answers for lane in match_of(game).now.lanes if lane.question):
            break
        game.play(game.waiting[0], rookie.choose(game, game.waiting[0]))
    assert game.waiting, f"{scenario} has ended"
    return game


def outline(view: dict[str, Any], log: list[dict[str, Any]]) -> dict[str, Any]:
    """What must be the same when the game is opened again."""
    units = {piece["id"]: [piece["hex"], piece.get("steps")] for piece in view["pieces"] if piece["kind"] != "marker"}
    return {"waiting": view["waiting"], "units": units, "events": len(log), "last": log[-1]["text"]}


def pack() -> Pack:
    """For each game, a scenario with its map, and a correction."""
    made = Pack.new("Keepsake")
    for game, _, name in (scenario.partition("/") for scenario in COPIED):
        files = Bench(Pack.new("Copy"), game).with_ours(name).pack.whole(game)
        made = made.changed(
            {f"{game}/{path}": text for path, text in files.items() if len(text) < 20_000 and "maps/" in path}
            | {f"{game}/scenarios/keepsake.toml": files[f"scenarios/{name}.toml"]}
            | {f"{game}/{corrections.FILE}": corrections.written_corrections(correction(game))}
        )
    return made


def correction(game: str) -> corrections.Corrections:
    for table in catalogue.file_title(game).tables:
        for row in table.rows:
            for column, value in row.cells.items():
                if type(value) is int and 0 < value < 4:
                    return {table.id: {row.id: {column: value + 1}}}
    raise ValueError(f"{game} has no number to correct")


def fields(kind: Any, within: tuple[type, ...] = ()) -> Iterator[str]:
    """The way to each field of a stored type, as `units.hex`."""
    if isinstance(kind, msgspec.inspect.StructType):
        for field in () if kind.cls in within else kind.fields:
            yield field.encode_name
            yield from (f"{field.encode_name}.{path}" for path in fields(field.type, (*within, kind.cls)))
    elif isinstance(kind, tuple | msgspec.inspect.Type):
        for inner in kind if isinstance(kind, tuple) else msgspec.structs.astuple(kind):
            yield from fields(inner, within)


def names() -> Iterator[str]:
    """All that a save, a pack or a program may call by name."""
    for title in catalogue.titles():
        game = catalogue.file_title(title.heading.id)
        for scenario in game.scenarios():
            yield f"scenario {scenario.id}"
            yield from (f"seat {scenario.id} {seat}" for seat in scenario.seats)
            for name, option in scenario.options.items():
                yield from (f"option {scenario.id} {name}={choice}" for choice in option.choices or (True,))
        yield from (f"map {title.heading.id} {name}" for name in game.names("maps"))
        for rule in game.rulebook:
            arguments = list(inspect.signature(rule.function).parameters)[1:]
            yield from (f"rule {title.heading.id} {rule.name}({argument})" for argument in ("", *arguments))
        yield from (f"state {title.heading.id} {path}" for path in fields(msgspec.inspect.type_info(game.state_type)))
        if drafting := game.drafting():
            yield from (f"key {title.heading.id} {path}" for path in fields(msgspec.inspect.type_info(drafting.kind)))
        for table in game.tables:
            yield from (f"column {title.heading.id} {table.id} {column}" for column in table.columns)
            yield from (f"row {title.heading.id} {table.id} {row.id}" for row in table.rows)


def database(path: Path, folder: Path) -> dict[str, Any]:
    """The folder's pack, its saves and a game by link, each with a further action and a remark. By id."""
    games = {}
    with TestClient(create_app(Settings(db=str(path))), base_url="http://localhost") as client:
        client.post("/api/packs/import", content=(folder / "pack.zip").read_bytes()).raise_for_status()
        saves = [folder / f"{scenario.replace('/', '-')}.json.gz" for scenario in (*PLAYED, "with-a-pack")]
        started = [client.post("/api/games/import", content=save.read_bytes()) for save in saves]
        started.append(client.post("/api/games", json={"scenario": "d-day/keepsake"}))
        for made in (answer.raise_for_status().json() for answer in started):
            url, client.headers["Authorization"] = f"/api/games/{made['id']}", f"Bearer {made['spectator']}"
            view = client.get(f"{url}/view").json()
            token = made["seats"][view["waiting"][0]]
            client.headers["Authorization"] = f"Bearer {token}"
            if not view["local"]:
                token = client.post(f"{url}/claim", json={"name": "North"}).raise_for_status().json()["token"]
                client.headers["Authorization"] = f"Bearer {token}"
            view = client.get(f"{url}/view").json()
            client.post(f"{url}/actions", json={"action": view["actions"][0], "at": view["at"]}).raise_for_status()
            client.post(f"{url}/talk", json={"text": "Your move: La Fière!"}).raise_for_status()
            seen = outline(client.get(f"{url}/view").json(), client.get(f"{url}/log").json())
            games[made["id"]] = {"token": token, "outline": seen}
    return games


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "pack.zip").write_bytes(zipped(pack()))
    games = {scenario.replace("/", "-"): in_mid_turn(scenario, actions) for scenario, actions in PLAYED.items()}
    games["with-a-pack"] = in_mid_turn("d-day/keepsake", 40, (folder / "pack.zip",))
    games["typed-dice"] = hexside.new("d-day/examples", dice="typed")
    games["typed-dice"].roll(1)
    for name, game in games.items():
        game.save(folder / f"{name}.json.gz")
    games["last-hundred-yards-hill-192"].save(folder / "one-seat.json.gz", seat="allied")
    games["one-seat"] = hexside.load(folder / "one-seat.json.gz")
    with tempfile.TemporaryDirectory() as scratch:
        stored = database(Path(scratch, "games.db"), folder)
        (folder / "games.db.gz").write_bytes(gzip.compress(Path(scratch, "games.db").read_bytes(), mtime=0))
    expected = {
        "saves": {f"{name}.json.gz": outline(game.view("umpire"), game.log("umpire")) for name, game in games.items()},
        "database": stored,
        "corrections": {game: correction(game) for game in pack().games},
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")
    (folder / "names.txt").write_text("".join(f"{name}\n" for name in dict.fromkeys(names())), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
