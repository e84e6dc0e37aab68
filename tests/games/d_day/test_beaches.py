"""The five maps and their forces hold together."""

from collections import Counter
from itertools import pairwise

import pytest

from hexside.content import catalogue
from hexside.games.d_day.ground import ROADS, SLOPES, WATER
from hexside.kit import costs_on, reach

BEACHES = ("utah", "omaha", "gold", "juno", "sword")


@pytest.fixture(params=BEACHES)
def setting(request):
    return catalogue.setup(f"d-day/{request.param}").setting


def units(setting):
    return list(setting.opening().units.values())


def hexsides(board):
    return [(a, b, board.side(a, b)) for a in board.hexes for b in board.neighbours(a) if a < b]


def on_the_edge(board, hex):
    return len(board.neighbours(hex)) < 6


def test_there_is_a_bridge_exactly_where_a_road_crosses_water(setting):
    sides = hexsides(setting.board)
    crossings = {(a, b) for a, b, side in sides if side & ROADS and side & WATER}
    assert crossings == {(a, b) for a, b, side in sides if "bridge" in side}
    assert crossings


def test_the_roads_are_one_network_on_land(setting):
    board = setting.board
    on_road = {hex for line in board.lines if line.feature in ROADS for hex in line.hexes}
    by_road = costs_on(board, lambda a, b: 1 if board.side(a, b) & ROADS else None)
    assert set(reach(by_road, [min(on_road)]).cost) == on_road
    assert "sea" not in {board.hex(hex).terrain for hex in on_road}


def test_no_river_has_a_gap(setting):
    board = setting.board

    def corners(a, b):
        return [frozenset((a, b, c)) for c in board.neighbours(a) if c in board.neighbours(b)]

    ends = Counter(corner for a, b, side in hexsides(board) if side & WATER for corner in corners(a, b))
    loose = [corner for corner, count in ends.items() if count == 1]
    assert [sorted(c) for c in loose if not any(board.hex(hex).terrain in ("sea", "beach") for hex in c)] == []


def test_slopes_lie_between_different_heights(setting):
    board = setting.board
    level = [(a, b) for a, b, side in hexsides(board) if side & SLOPES and board.hex(a).height == board.hex(b).height]
    assert level == []


def test_every_beach_hex_lies_between_sea_and_land(setting):
    board = setting.board
    for hex in board.hexes:
        if board.hex(hex).terrain == "beach":
            around = {board.hex(near).terrain for near in board.neighbours(hex)}
            assert "sea" in around and around - {"sea", "beach"}, hex


def test_units_arrive_where_they_could(setting):
    board = setting.board
    for unit in units(setting):
        for hex in unit.arrival.at if unit.arrival else [unit.hex]:
            by, terrain = unit.arrival and unit.arrival.by, board.hex(hex).terrain
            assert terrain != "sea" and (terrain == "beach") == (by == "beach"), (unit.id, hex)
            if by == "road":
                assert on_the_edge(board, hex), (unit.id, hex)
                assert any(board.side(hex, near) & ROADS for near in board.neighbours(hex)), (unit.id, hex)
        assert not unit.arrival or unit.arrival.turn <= len(setting.turns)


def test_every_unit_that_moves_can_reach_every_objective(setting):
    for unit in units(setting):
        if unit.movement:
            for hex in unit.arrival.at if unit.arrival else [unit.hex]:
                assert setting.objectives.keys() <= reach(setting.ground.costs[unit.type], [hex]).cost.keys(), (
                    unit.id,
                    hex,
                )


def test_objectives_have_names(setting):
    assert [hex for hex in setting.objectives if not setting.board.hex(hex).name] == []


def test_ids_fit_on_a_counter_and_formations_differ_in_colour(setting):
    assert [unit.id for unit in units(setting) if len(unit.id) > 7 or " " in unit.id] == []
    for side in ("allied", "german"):
        colours = [formation.colour for formation in setting.beach.formations if formation.side == side]
        assert len(set(colours)) == len(colours)


def test_tanks_leave_omaha_only_by_the_four_draws():
    setting = catalogue.setup("d-day/omaha").setting
    board = setting.board
    beach = [hex for hex in board.hexes if board.hex(hex).terrain == "beach"]
    exits = {board.hex(to).name for hex in beach for to, _ in setting.ground.costs["armour"][hex] if to not in beach}
    assert exits == {"Vierville draw", "Les Moulins", "Le Ruquet", "Colleville draw"}


def test_tanks_cross_the_floods_at_utah_only_by_a_causeway():
    setting = catalogue.setup("d-day/utah").setting
    board = setting.board
    causeways = {hex for line in board.lines if line.feature == "causeway" for hex in line.hexes}
    wet = {hex for hex in causeways if board.hex(hex).terrain == "flooded"}
    assert "0507" in reach(setting.ground.costs["armour"], ["1508"]).cost
    assert "0507" not in reach(setting.ground.costs["armour"], ["1508"], barred=wet).cost


def test_the_short_way_from_sword_to_ranville_is_over_both_bridges():
    setting = catalogue.setup("d-day/sword").setting
    way = reach(setting.ground.costs["armour"], ["0811"]).path("1005")
    assert sum("bridge" in setting.board.side(a, b) for a, b in pairwise(way)) == 2
