"""Packs as folders and zips: what they change, their errors and their limits."""

import json
import shutil
import zipfile

import pytest

import hexside
from hexside.content import catalogue
from hexside.content.files import MOST_CHARACTERS
from hexside.packs import checking, pack_files, pictures
from hexside.packs.editing import Bench
from tests.packs.samples import COVE, MAP, SCENARIO, TABLES, folder_of, hex_grid, module, picture, zip_of

SCENARIO_FILE, MAP_FILE, TABLES_FILE = "d-day/scenarios/cove.toml", "d-day/maps/cove.toml", "d-day/tables.toml"


def begun(packs):
    """With the Allied battalion picked."""
    game = hexside.new("d-day/cove", packs=packs, dice="typed")
    game.roll(1)
    if "pick A" in game.actions("allied"):
        game.play("allied", "pick A")
    return game


def cost_of_the_woods(game):
    return game.preview("allied", "move to 0203")["cost"]


def test_a_pack_adds_a_scenario_and_its_corrections_take_effect(tmp_path):
    (tmp_path / "coves.zip").write_bytes(
        zip_of({f"coves/{name}": text for name, text in COVE.items()} | {"__MACOSX/x": ""})
    )
    for pack in (folder_of(tmp_path / "coves"), str(tmp_path / "coves.zip")):
        assert "d-day/cove" in [scenario.id for scenario in hexside.scenarios(packs=[pack])]
        assert cost_of_the_woods(begun([pack])) == 5
    assert "d-day/cove" not in [scenario.id for scenario in hexside.scenarios()]


def test_a_row_is_the_owners_whether_it_corrects_ours_or_confirms_it(run, tmp_path):
    tables = json.loads(run("rules", "d-day", "--pack", folder_of(tmp_path), "--json")[1])["tables"]
    owned = {row["id"]: row["replaced"] for row in tables[0]["rows"] if row["source"] == "owner"}
    assert (owned.keys(), owned["woods"]) == ({"woods", "beach"}, {"cost": 2})


def test_a_later_pack_replaces_an_earlier_ones_cells_one_by_one(tmp_path):
    later = {"pack.toml": COVE["pack.toml"], TABLES_FILE: "format = 1\nterrain.rows.woods = { fire = -3 }"}
    first, second = folder_of(tmp_path / "a"), folder_of(tmp_path / "b", later)
    assert cost_of_the_woods(begun([first, second])) == 5
    folder_of(second, {TABLES_FILE: TABLES.replace("5", "4")})
    assert (cost_of_the_woods(begun([first, second])), cost_of_the_woods(begun([second, first]))) == (4, 5)


def test_a_save_carries_what_it_needs_and_no_more(tmp_path):
    pack = folder_of(tmp_path / "coves", COVE | {"d-day/scenarios/other.toml": SCENARIO})
    begun([pack]).save(tmp_path / "save.json")
    assert list(json.loads((tmp_path / "save.json").read_text())["content"]) == [
        "maps/cove.toml",
        "scenarios/cove.toml",
        "tables.toml",
    ]
    folder_of(pack, {TABLES_FILE: TABLES.replace("5", "4")})
    assert cost_of_the_woods(hexside.load(tmp_path / "save.json")) == 5
    shutil.rmtree(pack)
    assert cost_of_the_woods(hexside.load(tmp_path / "save.json")) == 5


def test_a_save_whose_content_is_spoilt_says_where(tmp_path):
    begun([folder_of(tmp_path / "coves")]).save(path := tmp_path / "save.json")
    path.write_text(path.read_text().replace("0304 0404", "0304 0909"))
    with pytest.raises(hexside.BadFile, match=r"maps/cove\.toml, line 13: .*no hex '0909'"):
        hexside.load(path)


def test_the_lab_and_the_environment_play_a_pack(run, tmp_path):
    status, printed, _ = run(
        "simulate", "d-day/cove", "--pack", folder_of(tmp_path), "--games", 4, "--jobs", 2, "--json"
    )
    assert (status, json.loads(printed)["games"], json.loads(printed)["errors"]) == (0, 4, 0)
    env = hexside.env("d-day/cove", packs=[tmp_path])
    env.reset(seed=1)
    assert env.game.board.hex("0304").terrain == "village"


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cause"),
    [
        (SCENARIO_FILE, "turns = 2", "turns = two", 4, "this is not TOML"),
        (SCENARIO_FILE, "turns = 2", "turns = 0", 4, "turns: expected a whole number of 1 or more"),
        (SCENARIO_FILE, "turns = 2", "tunrs = 2", 4, "there is no key `tunrs`"),
        (SCENARIO_FILE, "german = 0", 'german = "x"', 5, "german: expected a whole number"),
        (SCENARIO_FILE, 'side = "german"', 'side = "axis"', 19, "'axis'"),
        (SCENARIO_FILE, 'type = "garrison"', 'type = "garison"', 23, "G is a 'garison'"),
        (SCENARIO_FILE, 'at = "0202"', 'at = "0909"', 14, "no hex '0909'"),
        (SCENARIO_FILE, 'at = "0202"', 'at = "0304"', 6, "both sides are in 0304"),
        (SCENARIO_FILE, 'map = "cove"', 'map = "cave"', 3, "Did you mean cove?"),
        (SCENARIO_FILE, "format = 1", "format = 2", 1, "this Hexside reads format 1"),
        (SCENARIO_FILE, "turns = 2", "turns = " + "[" * 5000, 4, "nested 16 deep"),
        (SCENARIO_FILE, "turns = 2", "a" + ".a" * 50_000 + " = 2", 4, "nested 16 deep"),
        (MAP_FILE, ". w . .", ". x . .", 5, "'x' in 0203 is not in the legend"),
        (MAP_FILE, '"0304 0404"', '"0304 0401"', 13, "jumps from 0304 to 0401"),
        (MAP_FILE, '"woods"', '"jungle"', 8, "no terrain 'jungle'"),
        (MAP_FILE, "[1, 4], rows", "[1, 400], rows", 10, "end by 99"),
        ("pack.toml", "Coves", "", 2, "title: expected text that is not empty"),
        (TABLES_FILE, "cost = 5", "cost = -5", 5, "expected a whole number of 1 or more"),
        (TABLES_FILE, "cost = 5", "cost = 9999", 5, "a number within ±100"),
        (TABLES_FILE, "cost = 5", "cost = nan", 5, "a number must lie between"),
        (TABLES_FILE, "cost = 5", "cots = 5", 5, "Did you mean cost?"),
        (TABLES_FILE, "[terrain.", "[terain.", 3, "Did you mean terrain?"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_given_by_file_and_line(run, tmp_path, file, old, new, line, cause):
    status, printed, said = run(
        "pack", "check", folder_of(tmp_path, COVE | {file: COVE[file].replace(old, new)}), "--json"
    )
    first = json.loads(printed)["problems"][0]
    assert (status, first["file"], first["line"]) == (2, file, line)
    assert cause in first["cause"] and f"{file}, line {line}: " in said


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../evil.toml": "x"}, "leads outside the pack"),
        ({"d-day/maps/../../../evil.toml": "x"}, "leads outside the pack"),
        ({"/tmp/evil.toml": "x"}, "leads outside the pack"),
        ({"..\\evil.toml": "x"}, "leads outside the pack"),
        ({"d-day/run.py": "print()"}, "d-day/run.py: a game's folder holds"),
        ({"d-day/pictures/map.png": "<svg/>"}, "not a picture"),
        ({"chess/tables.toml": TABLES}, "must be named for a game"),
        ({MAP_FILE: MAP + " " * MOST_CHARACTERS}, "2,000,000 bytes at most"),
        ({f"d-day/maps/m{n}.toml": " " * MOST_CHARACTERS for n in range(9)}, "16,000,000 bytes of text"),
        ({f"d-day/maps/m{n}.toml": "" for n in range(3001)}, "3,000 files at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_past_a_limit_is_refused_and_nothing_is_written(run, tmp_path, files, cause):
    (tmp_path / "in").mkdir()
    (path := tmp_path / "in" / "pack.zip").write_bytes(zip_of(COVE | files))
    status, _, said = run("pack", "install", path, "--db", tmp_path / "games.db")
    assert (status, cause in said) == (2, True), said
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]


def test_a_zip_that_lies_about_a_size_is_not_unpacked_past_it():
    data = bytearray(zip_of({"pack.toml": " " * 5_000_000}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (100).to_bytes(4, "little")
    with pytest.raises(ValueError, match="damaged"):
        pack_files.unzipped(bytes(data))


def test_a_newer_pack_is_known_by_its_format_whatever_else_it_holds():
    with pytest.raises(ValueError, match=r"in format 2, .* Upgrade Hexside"):
        pack_files.unzipped(zip_of(COVE | {"pack.toml": "format = 2", "d-day/sounds/surf.ogg": ""}))


def test_a_scenario_that_keeps_the_rules_busy_for_ever_is_refused(run, tmp_path, monkeypatch):
    def endless(*_):
        while True:
            pass

    pack = folder_of(tmp_path, COVE | {TABLES_FILE: TABLES.replace("5", "17")})
    with monkeypatch.context() as stalled:
        stalled.setattr(checking, "SECONDS_FOR_A_SCENARIO", 0.05)
        stalled.setattr(checking, "_played", endless)
        status, _, said = run("pack", "check", pack)
        (shown_in_the_editor,) = Bench(pack_files.read_pack(pack), "d-day").flaws("cove")
    assert (status, "took over 0.05 seconds" in said) == (2, True)
    assert "took over" in shown_in_the_editor.cause
    assert run("pack", "check", pack)[0] == 0


def test_a_picture_with_too_many_pixels_is_refused_by_its_header():
    with pytest.raises(ValueError, match="16,384 pixels a side"):
        pictures.measured(picture(20_000, 1))


def test_packs_are_installed_listed_exported_and_removed(run, tmp_path):
    pack, db = folder_of(tmp_path / "coves"), ("--db", tmp_path / "games.db")

    def installed():
        return [each["id"] for each in json.loads(run("pack", "list", "--json", *db)[1])]

    assert [run("pack", "install", pack, *db)[0] for _ in range(2)] == [0, 0]
    assert installed() == ["coves"]
    folder_of(pack, {TABLES_FILE: TABLES.replace("5", "4")})
    assert "tables.toml: the pack Coves corrects some of these cells too" in run("pack", "install", pack, *db)[1]
    assert "no pack 'cove'" in run("pack", "install", pack, "--replace", "cove", *db)[2]
    assert installed() == ["coves", "coves-2"]
    run("pack", "remove", "coves-2", *db)
    run("pack", "install", pack, "--replace", "coves", *db)
    run("export", "pack", "coves", tmp_path / "out.zip", *db)
    assert installed() == ["coves"]
    assert zipfile.ZipFile(tmp_path / "out.zip").read(TABLES_FILE).decode() == TABLES.replace("5", "4")
    assert "never overwrites" in run("export", "pack", "coves", tmp_path / "out.zip", *db)[2]


@pytest.mark.parametrize(("link", "target"), [("README.md", "diary/day.txt"), ("d-day/pictures", "diary")])
def test_a_link_in_a_folder_is_not_followed(run, tmp_path, link, target):
    folder_of(tmp_path, {"diary/day.txt": "private"})
    (folder_of(tmp_path / "coves") / link).symlink_to(tmp_path / target)
    status, printed, _ = run("pack", "check", tmp_path / "coves", "--json")
    assert (status, [problem["file"] for problem in json.loads(printed)["problems"]]) == (2, [link])


def test_a_name_from_a_pack_leads_to_no_other_file():
    with pytest.raises(ValueError, match="there is no file"):
        catalogue.file_title("vire").board("../../../d_day/data/maps/omaha")


def test_a_misspelt_row_is_pointed_out(run, tmp_path):
    text = "format = 1\n[terrain.rows]\nwods = { cost = 5, fire = 0 }\n"
    printed = run("pack", "check", folder_of(tmp_path, COVE | {TABLES_FILE: text}))[1]
    assert "tables.toml, line 3: it adds to terrain a row that we lack, wods. Did you mean woods?" in printed


def test_an_import_keeps_a_copy_of_a_file_that_a_person_wrote(run, tmp_path):
    pack = folder_of(tmp_path / "coves", COVE | {TABLES_FILE: (mine := f"{TABLES}# From the second printing\n")})
    for strength in (1, 2):
        (tmp_path / "sheet").write_text(f"unit,strength\nWN72,{strength}\n")
        assert run("import", "counters", tmp_path / "sheet", "--game", "d-day", "--pack", pack)[0] == 0
    assert [copy.read_text() for copy in pack.rglob("*~")] == [mine]


def test_an_import_does_not_make_a_pack_too_large_to_read(run, tmp_path, monkeypatch):
    monkeypatch.setattr(pack_files, "MOST_UNPACKED", len(picture()))
    (path := tmp_path / "coves.vmod").write_bytes(module(hex_grid()))
    status, _, said = run("import", "vassal", path, "--game", "d-day", "--pack", tmp_path / "box")
    assert (status, "a pack may be" in said, (tmp_path / "box").exists()) == (2, True, False)


def test_a_pictures_digest_cannot_be_another_address():
    laid = MAP + 'picture = { file = "a.png", anchors = { "0101" = [9, 9], "0404" = [99, 99] } }'
    title = catalogue.file_title("d-day", {"maps/cove.toml": laid, "pictures/a.png": "../games"})
    assert title.board("cove").picture.digest == ""
