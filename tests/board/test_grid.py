import pytest

from hexside.board.board import About, Board, Edge, Hex, Line
from hexside.board.grid import Grid, Sheet
from hexside.board.paths import costs_on, reach

SHEETS = {
    "A": Sheet((1, 4), (4, 6)),
    "B": Sheet((1, 4), (1, 3)),
    "C": Sheet((5, 8), (4, 6)),
    "D": Sheet((5, 8), (1, 3)),
}


def board(grid, **details):
    hexes = [Hex(grid.label(*cell), *grid.point(*cell), "open") for cell in grid.cells()]
    return Board(About(title="Test"), grid, hexes, **details)


@pytest.mark.parametrize(
    ("shifted", "rows_run", "hex", "clockwise_from_north"),
    [
        ("even", "down", "0404", "0403 0504 0505 0405 0305 0304"),
        ("even", "down", "0304", "0303 0403 0404 0305 0204 0203"),
        ("odd", "down", "0404", "0403 0503 0504 0405 0304 0303"),
        ("odd", "down", "0304", "0303 0404 0405 0305 0205 0204"),
        ("even", "up", "0404", "0405 0505 0504 0403 0304 0305"),
        ("even", "up", "0304", "0305 0404 0403 0303 0203 0204"),
        ("odd", "up", "0404", "0405 0504 0503 0403 0303 0304"),
        ("odd", "up", "0304", "0305 0405 0404 0303 0204 0205"),
    ],
)
def test_neighbours_match_a_written_list(shifted, rows_run, hex, clockwise_from_north):
    grid = Grid((1, 8), (1, 6), "digits", shifted, rows_run)
    assert board(grid).neighbours(hex) == tuple(clockwise_from_north.split())


@pytest.mark.parametrize("rows_run", ["down", "up"])
@pytest.mark.parametrize("shifted", ["even", "odd"])
@pytest.mark.parametrize(("labels", "columns"), [("digits", 60), ("letters", 60), ("sheets", 8)])
def test_labels_round_trip(labels, columns, shifted, rows_run):
    grid = Grid((1, columns), (0, 6), labels, shifted, rows_run, SHEETS)
    assert all(grid.cell(grid.label(*cell).lower()) == cell for cell in grid.cells())


@pytest.mark.parametrize("rows_run", ["down", "up"])
@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_distance_is_the_number_of_steps(shifted, rows_run):
    field = board(Grid((1, 7), (1, 6), "digits", shifted, rows_run))
    for start in field.hexes:
        steps = reach(costs_on(field, lambda a, b: 1), [start]).cost
        assert steps == {hex: field.distance(start, hex) for hex in field.hexes}
        assert sorted(field.within(start, 2)) == sorted(hex for hex in steps if steps[hex] <= 2)


def test_letters_double_after_z():
    grid = Grid((1, 32), (0, 9), "letters")
    assert [grid.label(column, 0) for column in (1, 26, 27, 32)] == ["A0", "Z0", "AA0", "FF0"]
    assert grid.cell("AB1") is None


def test_a_seam_hex_has_one_label_for_both_its_names():
    field = board(Grid((1, 8), (1, 6), "sheets", sheets=SHEETS))
    assert (field.hex("A2.00").label, field.hex("A5.01").label, field.hex("B2.04").label) == ("B2.03", "C1.01", "A2.01")
    assert field.neighbours("A2.00") == field.neighbours("B2.03")
    assert "A7.01" not in field


def test_a_hexside_has_the_same_features_from_both_sides():
    lines, edges = [Line("road", ("A1", "A2", "A3"))], [Edge("river", (("A2", "A1"),))]
    field = board(Grid((1, 3), (1, 3), "letters"), lines=lines, edges=edges)
    assert field.side("A1", "A2") == field.side("a2", "a1") == {"road", "river"}
    assert field.side("A1", "B1") == set()
    with pytest.raises(ValueError, match="not neighbours"):
        field.side("A1", "A3")
    with pytest.raises(ValueError, match="no hex 'Q9'"):
        field.hex("Q9")
