"""The quick ways of measuring and searching give what the plain ones do."""

from itertools import product
from random import Random

from hexside.board.board import About, Board, Hex
from hexside.board.grid import Grid
from hexside.board.paths import costs_on, reach
from hexside.board.ruler import Ruler

GRID = Grid((1, 9), (1, 7), "digits")
BOARD = Board(About(title="Plain"), GRID, [Hex(GRID.label(*at), *GRID.point(*at), "clear") for at in GRID.cells()])
RULER = Ruler({label: BOARD.hex(label).point for label in BOARD.hexes})
ONWARD = {label: BOARD.neighbours(label) for label in BOARD.hexes}


def test_a_ruler_gives_the_boards_distances():
    assert all(RULER.distance(a, b) == BOARD.distance(a, b) for a, b in product(BOARD.hexes, repeat=2))
    assert RULER.inside("0504", 2, BOARD.hexes) == BOARD.within("0504", 2)
    assert set(RULER.outside("0504", 2, BOARD.hexes)) == set(BOARD.hexes) - set(BOARD.within("0504", 2))


def test_a_way_is_found_exactly_when_one_is_short_enough():
    chance = Random(1)
    for _ in range(20):
        start, goal, *barred = chance.sample(BOARD.hexes, 24)
        shortest = reach(costs_on(BOARD, lambda a, b: 1), [start], barred=barred).cost.get(goal, 99)
        for longest in (4, 8, 12):
            way = RULER.any_way(ONWARD, start, goal, longest, barred.__contains__)
            assert (way is not None) == (shortest <= longest)
            assert way is None or (len(way) < longest and not set(way) & set(barred))
