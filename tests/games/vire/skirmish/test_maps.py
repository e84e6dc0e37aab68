"""The twenty tables."""

from itertools import pairwise

import pytest

from hexside.content import catalogue
from hexside.games.vire.setting import AREAS
from hexside.games.vire.skirmish import referee
from scripts.vire_maps import FOLDER, Country


@pytest.fixture(scope="module")
def tables():
    setting = catalogue.setup("vire/battle").setting
    return {area: setting.table(area) for area in AREAS}


def ends(board, feature, where):
    """The hexes on one edge at which a kind of line stops."""
    tips = (
        board.hex(hex) for line in board.lines if line.feature == feature for hex in (line.hexes[0], line.hexes[-1])
    )
    return [hex for hex in tips if where(hex)]


def test_the_files_are_what_the_script_writes():
    country = Country()
    assert [it for it in AREAS if (FOLDER / f"{it.lower()}.toml").read_text("utf-8") != country.written(it)] == []


def test_they_are_twenty_distinct_pieces_of_bocage(tables):
    hedges = [{side for edge in it.edges if edge.feature == "bocage" for side in edge.sides} for it in tables.values()]
    assert all(len(board.hexes) == 240 for board in tables.values())
    assert min(map(len, hedges)) > 80
    assert all(len(a & b) < len(a | b) / 2 for n, a in enumerate(hedges) for b in hedges[:n])


def test_the_railway_is_where_the_text_puts_it(tables):
    rails = {area: line.hexes for area, it in tables.items() for line in it.lines if line.feature == "railway"}
    raised = {area: {hex for hex in it.hexes if it.hex(hex).height} for area, it in tables.items()}
    assert list(rails) == ["B1", "A2", "A3", "A4", "A5"]
    assert {area: hexes for area, hexes in raised.items() if hexes} == {area: set(rails[area]) for area in ("B1", "A2")}
    assert (rails["B1"][-1], rails["A2"][0]) == ("0112", "2001")
    for north, south in pairwise(["A2", "A3", "A4", "A5"]):
        assert abs(int(rails[north][-1][:2]) - int(rails[south][0][:2])) <= 1


def test_roads_join_edge_to_edge(tables):
    for column in "ABCD":
        for north, south in pairwise(tables[f"{column}{row}"] for row in range(1, 6)):
            leaving = ends(north, "road", lambda hex: hex.label.endswith("12"))
            arriving = ends(south, "road", lambda hex: hex.label.endswith("01"))
            assert leaving and all(any(abs(a.x - b.x) <= 1 for b in arriving) for a in leaving)
    for west, east in pairwise(tables[f"{column}5"] for column in "ABCD"):
        (leaving,), (arriving,) = (
            ends(west, "primary-road", lambda it: it.x == 20),
            ends(east, "primary-road", lambda it: it.x == 1),
        )
        assert abs(leaving.y - arriving.y) == 1


def test_a_terrain_list_is_in_inches_on_a_table_of_six_feet_by_four(tables):
    board = tables["B1"]
    assert referee.inches(board, "0201") == '5" across, 2" down'
    assert referee.inches(board, "1912") == '67" across, 46" down'
    rows = dict(referee.terrain_list(board))
    assert rows["Church (La Meauffe)"] == referee.inches(board, "1307")
    assert "Railway on an embankment" in rows
    assert "Railway" in dict(referee.terrain_list(tables["A3"]))
