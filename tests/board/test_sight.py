"""Sight in general: its geometry, hexsides and heights."""

import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexside.board.board import About, Board, Edge, Hex
from hexside.board.grid import DIRECTIONS, Grid, distance
from hexside.board.sight import Sightlines, SightRule
from hexside.board.trace import trace

GRID = Grid((1, 41), (1, 41), "digits")
CENTRE = GRID.point(21, 21)
LABELS = {GRID.point(*cell): GRID.label(*cell) for cell in GRID.cells()}
RULE = SightRule(obstacles={"woods": 1}, hexsides={"hedge": 1}, hindrances={"crops": 1})
EITHER = SightRule(obstacles={"woods": 1}, hexsides={"hedge": 1}, along="either")


def disc(radius):
    return [
        (x, y) for x in range(-9, 10) for y in range(-18, 19) if (x + y) % 2 == 0 and distance((0, 0), (x, y)) <= radius
    ]


def label(point):
    return LABELS[CENTRE[0] + point[0], CENTRE[1] + point[1]]


def ground(terrain=None, heights=None, hedges=(), rule=RULE, points=None):
    """A small map, described by offsets from the middle of a large grid."""
    hexes = [
        Hex(
            label(p),
            CENTRE[0] + p[0],
            CENTRE[1] + p[1],
            (terrain or {}).get(p, "open"),
            height=(heights or {}).get(p, 0),
        )
        for p in points or disc(5)
    ]
    edges = [Edge("hedge", tuple((label(a), label(b)) for a, b in hedges))]
    return Sightlines(Board(About(title="A field"), GRID, hexes, edges=edges), rule)


def plus(a, b):
    return a[0] + b[0], a[1] + b[1]


def turned(p):
    return (p[0] - p[1]) // 2, (3 * p[0] + p[1]) // 2


def scattered(seed, move=lambda p: p, rule=RULE):
    dice, points = random.Random(seed), disc(4)
    terrain = {move(p): dice.choice(["open"] * 5 + ["woods", "crops"]) for p in points}
    heights = {move(p): dice.choice([0] * 8 + [1, 2, 3]) for p in points}
    sides = [(a, b) for a, b in combinations(points, 2) if distance(a, b) == 1]
    hedges = [(move(a), move(b)) for a, b in dice.sample(sides, 14)]
    return ground(terrain, heights, hedges, rule, [move(p) for p in points])


def answers(lines, move=lambda p: p):
    found = [lines.between(label(move(a)), label(move(b))) for a, b in combinations(disc(4), 2)]
    return [(sight.clear, sight.range, len(sight.hindrances)) for sight in found]


@settings(derandomize=True, max_examples=200, database=None)
@given(st.integers(-40, 40), st.integers(-40, 40))
def test_a_trace_is_a_chain_of_neighbours_and_the_same_backwards(column, row):
    end = (column, 2 * row + column % 2)
    ways = [way for stretch in trace(end) for way in stretch]
    assert all(distance(a, b) == 1 for way in ways for a, b in pairwise(way))
    back = [way for stretch in trace((-end[0], -end[1])) for way in stretch]
    assert set(ways) == {tuple(plus(end, point) for point in reversed(way)) for way in back}


@pytest.mark.parametrize("rule", [RULE, EITHER], ids=["both", "either"])
@pytest.mark.parametrize(
    "move",
    [lambda p: plus(p, (7, -13)), lambda p: (-p[0], p[1]), lambda p: (p[0], -p[1]), turned],
    ids=["shifted", "mirrored", "upended", "turned"],
)
def test_the_answer_does_not_change_with_position(move, rule):
    expected = answers(scattered(1, rule=rule))
    assert {clear for clear, _, _ in expected} == {True, False}
    assert answers(scattered(1, move, rule), move) == expected


@pytest.mark.parametrize("seed", range(2))
def test_sight_is_mutual_and_the_shading_agrees_with_the_line(seed):
    lines = scattered(seed)
    for a, b in combinations(lines.board.hexes, 2):
        there, back = lines.between(a, b), lines.between(b, a)
        assert there.clear == back.clear == (b in lines.visible(a)) == (a in lines.visible(b))
        assert (set(there.hexes), set(there.sides)) == (set(back.hexes), set(back.sides))


@pytest.mark.parametrize("direction", range(6))
@pytest.mark.parametrize(
    ("blocked", "both", "either"), [("", True, True), ("l", True, False), ("r", True, False), ("lr", False, False)]
)
def test_along_a_hexside(direction, blocked, both, either):
    beside = {"l": DIRECTIONS[direction], "r": DIRECTIONS[(direction + 1) % 6]}
    woods = {beside[hand]: "woods" for hand in blocked}
    ends = label((0, 0)), label(plus(*beside.values()))
    assert ground(woods).between(*ends).clear == both
    assert ground(woods, rule=EITHER).between(*ends).clear == either


def test_woods_on_the_left_and_later_on_the_right_leave_a_line_between_them():
    assert ground({(1, -1): "woods", (3, 1): "woods"}).between(label((0, 0)), label((4, 0))).clear


def test_a_hedge_cannot_be_slipped_through_at_a_corner():
    ends = label((-2, 0)), label((4, 0))
    assert ground(hedges=[((0, 0), (1, -1))]).between(*ends).clear
    sight = ground(hedges=[((0, 0), (1, -1)), ((1, -1), (1, 1)), ((1, 1), (2, 0))]).between(*ends)
    assert not sight.clear
    assert sight.sides == ((label((0, 0)), label((1, -1))), (label((1, 1)), label((2, 0))))


def test_a_line_along_the_edge_of_the_map_is_clear():
    lines = ground({(1, 1): "woods"}, points=[(0, 0), (1, 1), (2, 0)])
    assert lines.between(label((0, 0)), label((2, 0))).clear


def test_the_end_hexes_and_their_own_hexsides_never_block():
    lines = ground({(0, 0): "woods", (0, 4): "woods"}, hedges=[((0, 0), (0, 2)), ((0, 2), (0, 4))])
    assert lines.between(label((0, 0)), label((0, 4))).clear
    assert lines.between(label((0, -2)), label((0, 4))).reason == (
        "Blocked by the woods in 2121 and the hedge between 2121 and 2122."
    )


def test_a_plateau_hides_the_ground_below_from_all_but_its_rim():
    lines = ground(heights={(0, 0): 1, (0, 2): 1})
    assert label((0, 8)) in lines.visible(label((0, 2)))
    assert lines.between(label((0, 0)), label((0, 8))).reason == "Blocked by the high ground in 2122."


def test_woods_that_are_seen_over_hide_the_hex_behind_them():
    lines = ground({(0, 4): "woods"}, {(0, 0): 2})
    assert lines.between(label((0, 0)), label((0, 6))).reason == "2124 is a blind hex behind the woods in 2123."
    assert lines.between(label((0, 0)), label((0, 8))).clear


def test_crops_hinder_without_blocking_unless_seen_over():
    ends = label((0, 0)), label((0, 8))
    sight = ground({(0, 2): "crops", (0, 4): "crops"}).between(*ends)
    assert (sight.clear, sight.hindrances) == (True, ("2122", "2123"))
    assert ground({(0, 2): "crops", (0, 4): "crops"}, {(0, 0): 2}).between(*ends).hindrances == ()


def test_what_stands_in_a_hex_can_be_replaced():
    board = ground({(0, 2): "woods"}).board
    assert Sightlines(board, RULE).altered({"2122": "open"}).between("2121", "2123").clear


@pytest.mark.parametrize(
    ("place", "cause"), [("9999", "has no hex"), ("2121+10", "no storey at"), ("2121+up", "neither a hex nor a storey")]
)
def test_a_place_that_does_not_exist_is_named(place, cause):
    with pytest.raises(ValueError, match=cause):
        ground().between(place, "2121")
