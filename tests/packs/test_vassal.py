"""`hexside import vassal`, on modules of our own making."""

import json
import math
from itertools import product

import pytest

from hexside.content import catalogue
from hexside.packs.checking import read_checked
from hexside.packs.editing import Bench
from tests.packs.samples import build_file, element, hex_grid, module, zip_of

GRID = {"dx": 60.5, "dy": 70, "x0": 40, "y0": 38, "sideways": False}


@pytest.fixture
def read(run, tmp_path):
    def read(data, *flags):
        (tmp_path / "module").write_bytes(data.encode() if isinstance(data, str) else data)
        status, printed, said = run("import", "vassal", tmp_path / "module", "--json", *flags)
        return status, json.loads(printed or "{}"), said

    return read


@pytest.fixture
def stored(read, tmp_path):
    def stored(data, game="against-all-odds", *flags, map="cote-1"):
        status, _, said = read(data, "--game", game, "--pack", tmp_path / "box", *flags)
        assert status == 0, said
        return Bench(read_checked([tmp_path / "box"])[0], game).board(map)

    return stored


def pixel_of(board, label):
    return board.picture.fit.pixel(board.hex(label).point)


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: zip_of({"buildFile": text.replace("build.GameModule", "launch.BasicModule")}),
    ],
)
def test_boards_are_listed_with_their_grids_and_it_says_what_a_module_lacks(read, save):
    zoned = element("board.ZonedGrid", element("mapgrid.Zone", hex_grid(sideways=True), name="Map", path="0,0;9,0;9,9"))
    status, report, _ = read(save(build_file(hex_grid(), "", zoned, element("board.SquareGrid", dx=9))))
    grids = [GRID, None, GRID | {"sideways": True}, None]
    assert [(one["name"], one["grid"]) for one in report["boards"]] == [
        (f"Côte {n}", grid) for n, grid in enumerate(grids, 1)
    ]
    assert (status, "holds no terrain and no rules" in report["notes"][0]) == (0, True)


def test_a_board_becomes_a_map_whose_centres_are_the_modules(read, stored):
    stacks = [(40, 38), (101, 73), (584, 213)]
    assert read(module(hex_grid(), stacks=stacks))[1]["boards"][0]["off_centre"] == 0.5
    board = stored(module(hex_grid()))
    assert (len(board.hexes), bool(board.picture.digest)) == (99, True)
    assert [
        math.dist(pixel_of(board, label), at) <= 0.51
        for label, at in zip(("0101", "0202", "1004"), stacks, strict=True)
    ] == [True] * 3


@pytest.mark.parametrize(("sideways", "stagger", "across", "down"), list(product((False, True), repeat=4)))
def test_the_numbering_is_kept_however_it_runs_and_no_picture_is_mirrored(stored, sideways, stagger, across, down):
    board = stored(module(hex_grid({"stagger": stagger, "hDescend": across, "vDescend": down}, sideways=sideways)))
    # On a picture of 700 by 600, VASSAL counts ten columns and ten rows from the far edges.
    columns_descend, rows_descend = (down, across) if sideways else (across, down)
    column, row = (10 - 3 if columns_descend else 3) + 1, (10 - 2 if rows_descend else 2) + 1
    row += (-1 if rows_descend else 1) * stagger
    expected = (40 + 3 * 60.5, 38 + 2.5 * 70)
    assert pixel_of(board, f"{column:02}{row:02}") == pytest.approx(expected[::-1] if sideways else expected, abs=0.01)
    assert board.picture.fit.area > 0


def test_lettered_columns_start_at_a(stored):
    board = stored(module(hex_grid({"hType": "A", "hOff": 0, "vLeading": 0, "stagger": False})))
    assert pixel_of(board, "C2") == pytest.approx((161, 108))


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("game", ["vire", "last-blitzkrieg"])
def test_a_game_with_a_grid_of_its_own_lays_that_on_the_board(stored, game, sideways):
    board = stored(module(hex_grid(sideways=sideways)), game)
    for label in board.hexes:
        x, y = pixel_of(board, label)[:: -1 if sideways else 1]
        column = round((x - 40) / 60.5)
        assert (x - 40, (y - 38 - column % 2 * 35 + 1) % 70) == pytest.approx((60.5 * column, 1), abs=0.05)
    assert board.picture.fit.area > 0


def test_a_numbered_board_is_laid_under_a_built_in_map_with_no_aligning(read, stored):
    board = stored(module(hex_grid({"stagger": False})), "last-hundred-yards", "--map", "hill-192", map="hill-192")
    assert pixel_of(board, "B3") == pytest.approx((100.5, 213), abs=0.01)
    assert board.drawing().hexes == catalogue.title("last-hundred-yards").board("hill-192").drawing().hexes
    assert "lay it by clicking" in read(module(hex_grid()), "--game", "d-day", "--map", "omaha")[2]


def test_a_zone_named_for_a_sheet_is_laid_under_the_ardennes(stored):
    numbered = hex_grid({"vDescend": True, "sep": ".", "stagger": True})
    zone = element(
        "mapgrid.Zone", numbered, name="B", path="0,0;700,0;700,600;0,600", locationFormat="$name$$gridLocation$"
    )
    board = stored(module(element("board.ZonedGrid", zone)), "last-blitzkrieg", "--map", "ardennes", map="ardennes")
    assert pixel_of(board, "B3.09") == pytest.approx((161, 178), abs=0.05)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (build_file(hex_grid(dx="wide")), "line 6 of the buildFile: dx='wide' is not a number"),
        (build_file(hex_grid(dy=0)), "must be 4 pixels or more"),
        (build_file(hex_grid())[:-30], "it is cut off"),
        (build_file("<a>" * 100), "nested 64 deep"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><VASSAL.build.GameModule name="&b;"/>', "may not have a DOCTYPE"),
        ("<html/>", "not a VASSAL module"),
        ("", "not a VASSAL module"),
        (zip_of(), "the zip has no buildFile.xml"),
        (module(hex_grid())[:-40], "damaged or cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_bad_module_gets_one_message(read, data, says):
    status, _, said = read(data)
    assert (status, says in said, said.count("\n")) == (2, True, 1), said
