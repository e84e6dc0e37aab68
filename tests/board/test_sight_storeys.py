"""Storeys, blind hexes and archways, checked on the lines that the Against All Odds map notes print."""

import pytest

from hexside.board.board import About, Board, Edge, Hex
from hexside.board.grid import Grid
from hexside.board.sight import Sightlines, SightRule

TERRAIN = {
    "woods": "B16",
    "orchard": "P12 AA8",
    "crops": "K13",
    "swamp": "S10",
    "house": "F13 F14 K9 N7 N9 G4",
    "manor": "AA15",
}
HEIGHTS = {"AA15": 10, "AA10": 20, "AA11": 20, "S10": -5, "Y14": -10}


def blind(obstacle, eye, range_):
    return 0 if obstacle.height == 5 else max(1, 1 + range_ // 10 - (eye - obstacle.top - 10) // 10)


RULE = SightRule(
    obstacles={"swamp": 5, "woods": 10, "orchard": 10, "house": 20, "manor": 30},
    hexsides={"wall": 5, "bocage": 20},
    hindrances={"crops": 5},
    storeys={"house": (10,), "manor": (10, 20)},
    blind=blind,
    lowest=0,
    openings=(("F4", "G4", "H3"),),
)


@pytest.fixture(scope="module")
def lines():
    grid = Grid((1, 32), (0, 18), "letters")
    words = {label: word for word, labels in TERRAIN.items() for label in labels.split()}
    cells = {grid.label(*cell): grid.point(*cell) for cell in grid.cells()}
    hexes = [Hex(at, *point, words.get(at, "open"), height=HEIGHTS.get(at, 0)) for at, point in cells.items()]
    edges = [Edge("bocage", (("P11", "O12"), ("DD13", "EE13"))), Edge("wall", (("O8", "P8"),))]
    return Sightlines(Board(About(title="The Merderet"), grid, hexes, edges=edges), RULE)


@pytest.mark.parametrize(
    ("start", "end", "reason"),
    [
        ("A16", "C16", "Clear at range 2."),
        ("J12", "L13", "Clear at range 2, through the crops in K13."),
        ("N7+10", "Z13", "Clear at range 12."),
        ("R9", "T10", "Blocked by the swamp in S10."),
        ("N7+10", "N10", "Blocked by the house in N9."),
        ("AA15+20", "K11", "Clear at range 16."),
        ("AA15+20", "N11", "N11 is a blind hex behind the bocage between P11 and O12."),
        ("AA15+20", "O12", "O12 is a blind hex behind the orchard in P12."),
        ("AA12", "AA10", "Blocked by the high ground in AA11."),
        ("AA10", "AA7", "AA7 is a blind hex behind the orchard in AA8."),
        ("AA15", "EE13", "Clear at range 4."),
        ("AA15", "FF12", "Blocked by the bocage between DD13 and EE13."),
        ("AA15+20", "FF12", "Clear at range 5."),
        ("F13", "G15", "Clear at range 2."),
        ("F4", "H3", "Clear at range 2."),
        ("F3", "H4", "Blocked by the house in G4."),
        ("aa15 +20", "AA15", "Clear at range 0."),
    ],
)
def test_each_line_holds_in_both_directions_for_its_reason(lines, start, end, reason):
    assert lines.between(start, end).reason == lines.between(end, start).reason == reason
    assert (end in lines.visible(start)) == reason.startswith("Clear")


def test_rubble_lowers_a_building_and_takes_its_storeys_without_changing_the_printed_map(lines):
    ruined = lines.altered({"n9": "swamp"})
    assert ruined.clear("N7+10", "N10")
    assert (ruined.storeys("N9"), lines.storeys("N9")) == ((0,), (0, 10))
    assert not lines.clear("N7+10", "N10")


def test_a_missing_storey_is_refused_with_those_that_exist(lines):
    with pytest.raises(ValueError, match=r"F13 has no storey at \+20: it has \+10"):
        lines.between("F13+20", "F14")
