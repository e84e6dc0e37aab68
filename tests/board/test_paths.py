"""The cheapest ways, and those of fewest steps."""

from itertools import pairwise
from random import Random

from hexside.board.board import About, Board, Hex
from hexside.board.grid import Grid
from hexside.board.paths import Router, Slope, costs_on, flood, path_in, reach
from hexside.engine.memos import Memo

GRID = Grid((1, 9), (1, 7), "letters")
BOARD = Board(About(title="Plain"), GRID, [Hex(GRID.label(*at), *GRID.point(*at), "clear") for at in GRID.cells()])
LINKS = {label: BOARD.neighbours(label) for label in BOARD.hexes}


def uneven(chance):
    return costs_on(BOARD, lambda a, b: chance.choice((0.5, 1, 1, 2, 3)))


def test_a_path_goes_round_what_is_dear_or_barred():
    costs = costs_on(BOARD, lambda a, b: 5 if b == "A2" else 1)
    assert reach(costs, ["A1"]).path("A3") == ("A1", "B1", "B2", "A3")
    assert reach(costs, ["A1"], barred={"B1"}).cost["A3"] == 6
    assert set(reach(costs, ["A1"], allowance=1).cost) == {"A1", "B1"}


def test_a_router_remembers_what_a_fresh_search_would_find_and_in_its_order():
    chance = Random(2)
    router = Router(costs := uneven(chance))
    for _ in range(40):
        barred = chance.sample(BOARD.hexes, 8)
        kept, fresh = router.within("E4", 3, barred), reach(costs, ["E4"], 3, barred)
        assert (list(kept.cost.items()), kept.before) == (list(fresh.cost.items()), fresh.before)


def test_a_slope_gives_the_cheapest_way_from_any_start_in_whatever_order_it_is_asked():
    chance = Random(3)
    costs, starts = uneven(chance), {"A1": 0, "A2": 4, "I7": 1.5}
    slope, whole = Slope(costs, starts, 5), {start: reach(costs, [start]).cost for start in starts}
    expected = {hex: min(5, *(starts[start] + whole[start][hex] for start in starts)) for hex in BOARD.hexes}
    assert {hex: slope[hex] for hex in chance.sample(BOARD.hexes, len(BOARD.hexes))} == expected
    assert max(expected.values()) == 5


def test_a_slope_spreads_no_farther_than_it_is_asked_about():
    costs = Memo(lambda here: [(there, 1) for there in LINKS[here]])
    assert Slope(costs, {"A1": 0})["A3"] == 2
    assert set(costs) == set(BOARD.within("A1", 1))


def test_a_flood_takes_the_fewest_steps_round_what_is_barred():
    barred = {"C1", "C2", "C3", "C4"}
    tree, steps = flood(LINKS, ["A1", "A7"], 6, barred), reach(costs_on(BOARD, lambda a, b: 1), ["A1", "A7"], 6, barred)
    assert {hex: len(path_in(tree, hex)) - 1 for hex in tree} == steps.cost
    assert [steps.cost[hex] for hex in tree] == sorted(steps.cost.values())
    assert all(b in LINKS[a] for a, b in pairwise(path_in(tree, "E4")))


def test_a_flood_stops_with_the_ring_that_holds_its_goal():
    assert set(flood(LINKS, ["E4"], goal="E6")) == set(BOARD.within("E4", 2))
