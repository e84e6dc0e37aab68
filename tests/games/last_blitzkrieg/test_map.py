"""The Ardennes map against the text, the set-ups and the ground itself."""

from collections import Counter
from datetime import date
from itertools import pairwise

import pytest

from hexside.board.paths import costs_on, reach
from hexside.content import catalogue
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.set_up import opening

BOARD, GEOGRAPHY = ardennes(), geography()
GOOD_ROADS = {"primary-road", "secondary-road"}
ROADS = GOOD_ROADS | {"track"}
RIVERS = {"major-river", "river"}
WATER = RIVERS | {"stream"}
WATERCOURSES = sorted({edge.name for edge in BOARD.edges if edge.feature in WATER})
SCENARIOS = (
    "campaign breakthrough north south peiper goose-egg bastogne advance-and-destroy tip-of-the-spear final-blitzkrieg"
)

GERMAN_VICTORY = {
    "A56.02": "La Roche-en-Ardenne", "A40.06": "Marche-en-Famenne", "A13.10": "Dinant", "A9.28": "Namur",
    "A24.12": "Ciney", "A24.29": "Andenne", "A33.32": "Huy", "A39.35": "Amay", "A44.21": "Ocquier", "A53.24": "Hamoir",
    "A62.28": "Aywaille", "B32.34": "Rochefort", "C4.08": "Parker's Crossroads", "C13.30": "Spa",
    "C34.27": "Camp d'Elsenborn", "C43.25": "Rocherath-Krinkelt", "D3.20": "Bastogne", "D8.31": "Houffalize",
}  # fmt: skip
ALLIED_VICTORY = {
    "C4.08": "Parker's Crossroads", "C31.05": "Burg Reuland", "C30.11": "St. Vith", "C16.11": "Vielsalm",
    "C13.19": "Trois-Ponts", "C17.21": "Stavelot", "C23.24": "Malmedy", "C38.22": "Büllingen", "D3.20": "Bastogne",
    "D4.05": "Martelange", "D8.31": "Houffalize", "D17.17": "Wiltz", "D29.07": "Ettelbrück", "D24.25": "Clervaux",
    "D30.33": "Ouren",
}  # fmt: skip
ELSEWHERE = {"C18.26": "Francorchamps", "C1.20": "Werbomont", "D3.21": "Bastogne", "D23.13": "Tadler"}
DATED = {17: "C47.18 D31.25 D33.20 D36.14 D37.14 D38.11 D49.05 D51.04", 18: "D31.29", 19: "D46.07 D54.05", 22: "D44.07"}
BLOWABLE = """A32.00 A56.02 B61.30 C4.23 C7.23 C13.19 C14.18 C17.21 C31.04 C34.07 D5.05 D8.31 D17.17 D18.17 D29.07
D30.33 D33.09 D37.10"""
SCENARIO_ENTRIES = """C35.19 C16.00 C15.03 C15.05 D8.31 D18.26 D18.18 B56.13 D2.13 D26.35 D10.35 D7.35 B55.35
B57.01 B46.06 B45.16 A32.00 A44.00 A63.06 A63.09 A63.12 A63.29"""


def canonical(labels):
    return {BOARD.hex(label).label for label in labels.split()}


def place(name):
    return next(label for label in BOARD.hexes if BOARD.hex(label).name == name)


def joined(start, passable):
    return reach(costs_on(BOARD, lambda a, b: 1 if passable(a, b) else None), [start]).cost.keys()


def hexsides(name):
    return [side for edge in BOARD.edges if edge.feature in WATER and edge.name == name for side in edge.sides]


def corners(hexside):
    """Its two ends, each as the three hexes that meet there. Off the map, None is the third."""
    a, b = hexside
    thirds = set(BOARD.neighbours(a)) & set(BOARD.neighbours(b))
    return {frozenset((a, b, third)) for third in (*thirds, *[None] * (2 - len(thirds)))}


def loose_ends(run):
    """The first and last corner of a run of hexsides, which must be unbroken and never touch itself."""
    assert [(a, b) for a, b in pairwise(run) if not corners(a) & corners(b)] == []
    assert len({corner for side in run for corner in corners(side)}) == len(run) + 1
    return (*(corners(run[0]) - corners(run[1])), *(corners(run[-1]) - corners(run[-2])))


def set_up(scenario):
    return opening(catalogue.setup(f"last-blitzkrieg/{scenario}").setting)


def pieces_of(side, position):
    units = {unit.hex for unit in position.units.values() if unit.counter.side == side}
    commands = [command for command in position.commands.values() if command.formation.side == side]
    return (units | {label for command in commands for label in (command.hq, command.trains)}) - {None}


@pytest.fixture(scope="module")
def road_net():
    return joined("D3.20", lambda a, b: BOARD.side(a, b) & ROADS)


@pytest.fixture(scope="module")
def good_road_net():
    return joined("D3.20", lambda a, b: BOARD.side(a, b) & GOOD_ROADS)


@pytest.fixture(scope="module", params=SCENARIOS.split())
def position(request):
    return set_up(request.param)


def test_four_sheets_meet_at_their_seams():
    assert len(BOARD.hexes) == 8618
    for one, other in [("A32.00", "B32.34"), ("C44.00", "D44.34"), ("D37.35", "C37.01"), ("A63.12", "C1.12")]:
        assert BOARD.hex(one) is BOARD.hex(other)


def test_every_place_that_the_text_ties_to_a_hex_is_in_it():
    named = GERMAN_VICTORY | ALLIED_VICTORY | ELSEWHERE
    assert {label: BOARD.hex(label).name for label in named} == named


def test_wiltz_and_clervaux_are_cities_and_the_two_crossroads_are_only_names():
    assert {BOARD.hex(place(name)).terrain for name in ("Wiltz", "Clervaux")} == {"city"}
    assert {BOARD.hex(place(name)).features for name in ("Baugnez", "Parker's Crossroads")} == {("hamlet",)}


def test_the_victory_hexes_are_those_printed():
    def scored_by(side):
        return {one.hex for one in GEOGRAPHY.victory_hexes if side in one.sides}

    assert scored_by("german") == {*GERMAN_VICTORY, "D48.00", "D37.01"}
    assert scored_by("allied") == set(ALLIED_VICTORY)


def test_trees_cover_30_to_50_per_cent():
    terrain = Counter(BOARD.hex(label).terrain for label in BOARD.hexes)
    assert 0.3 <= (terrain["woods"] + terrain["forest"]) / len(BOARD.hexes) <= 0.5


@pytest.mark.parametrize("name", WATERCOURSES)
def test_a_river_runs_unbroken_to_another_or_off_the_map(name):
    _, mouth = loose_ends(hexsides(name))
    others = {corner for other in WATERCOURSES if other != name for side in hexsides(other) for corner in corners(side)}
    assert None in mouth or mouth in others


@pytest.mark.parametrize(
    ("tributary", "river"),
    [("Our", "Sauer"), ("Clerve", "Wiltz"), ("Wiltz", "Sauer"), ("Salm", "Amblève"), ("Warche", "Amblève"),
     ("Amblève", "Ourthe"), ("Western Ourthe", "Ourthe"), ("Lomme", "Lesse"), ("Lesse", "Meuse")],
)  # fmt: skip
def test_a_river_joins_the_one_that_it_really_joins(tributary, river):
    _, mouth = loose_ends(hexsides(tributary))
    assert any(mouth in corners(side) for side in hexsides(river))


def test_only_the_meuse_is_a_major_river():
    assert {edge.name for edge in BOARD.edges if edge.feature == "major-river"} == {"Meuse"}


@pytest.mark.parametrize(
    ("river", "left", "right"),
    [("Meuse", "Givet", "Andenne"), ("Amblève", "Cheneux", "Stavelot"), ("Amblève", "Trois-Ponts", "Stoumont"),
     ("Salm", "Trois-Ponts", "Vielsalm"), ("Our", "Dasburg", "Vianden"), ("Sauer", "Diekirch", "Echternach"),
     ("Ourthe", "Hotton", "La Roche-en-Ardenne")],
)  # fmt: skip
def test_towns_stand_on_their_true_banks(river, left, right):
    lefts, rights = zip(*hexsides(river), strict=True)
    assert place(left) in set(lefts) - set(rights)
    assert place(right) in set(rights) - set(lefts)


def test_the_dated_and_blowable_bridges_are_those_printed():
    opens = {marker: bridge.opens for bridge in GEOGRAPHY.bridges if bridge.opens for marker in bridge.markers}
    assert opens == {marker: date(1944, 12, day) for day, markers in DATED.items() for marker in markers.split()}
    blowable = {marker for bridge in GEOGRAPHY.bridges if bridge.blowable for marker in bridge.markers}
    assert blowable == canonical(BLOWABLE)
    assert len(GEOGRAPHY.bridges_marked_in("C13.19")) == 2
    assert GEOGRAPHY.bridges_marked_in("D17.17") == GEOGRAPHY.bridges_marked_in("D18.17")


@pytest.mark.parametrize("bridge", GEOGRAPHY.bridges, ids=lambda bridge: bridge.name)
def test_a_printed_bridge_carries_a_road_over_a_river(bridge):
    features = BOARD.side(*bridge.hexside)
    assert "bridge" in features
    assert features & ROADS
    assert bool(features & RIVERS) == (bridge.name != "Losheim overpass")
    assert set(bridge.markers) <= set(bridge.hexside)


def test_nothing_crosses_water_without_a_bridge_and_no_railway_has_a_river_bridge_to_itself():
    crossings = [BOARD.side(*side) for line in BOARD.lines for side in pairwise(line.hexes)]
    assert all("bridge" in features for features in crossings if features & WATER)
    assert all(features & ROADS for features in crossings if features & RIVERS)


def test_below_ouren_every_bridge_on_the_frontier_waits_for_its_date():
    dated = {frozenset(bridge.hexside) for bridge in GEOGRAPHY.bridges if bridge.opens}
    frontier = GEOGRAPHY.rubber_boats.hexsides
    below = frontier[frontier.index(("D30.33", "D29.33")) + 1 :]
    assert {frozenset(side) for side in below if "bridge" in BOARD.side(*side)} == dated - {
        frozenset(("C47.18", "C48.18"))
    }


def test_the_meuse_is_bridged_at_namur_and_dinant_but_not_at_yvoir_godinne_or_nameche():
    bridged = {BOARD.hex(label).name for side in hexsides("Meuse") if "bridge" in BOARD.side(*side) for label in side}
    assert {"Namur", "Dinant"} <= bridged
    assert bridged.isdisjoint({"Yvoir", "Godinne", "Namêche"})


def test_every_road_and_every_place_is_joined_to_the_road_net(road_net):
    assert {label for line in BOARD.lines if line.feature in ROADS for label in line.hexes} <= road_net
    assert {label for label in BOARD.hexes if BOARD.hex(label).name} <= road_net


def test_every_victory_hex_and_entry_hex_is_joined_by_good_roads(good_road_net):
    assert {one.hex for one in GEOGRAPHY.victory_hexes} <= good_road_net
    assert {label for area in GEOGRAPHY.entry_areas for label in area.hexes} <= good_road_net


def test_a_road_crosses_every_hex_where_a_scenario_has_units_or_supply_enter(road_net):
    assert canonical(SCENARIO_ENTRIES) <= road_net


def test_seven_good_roads_meet_at_bastogne():
    town = {"D3.20", "D3.21"}
    ways_out = [b for a in town for b in BOARD.neighbours(a) if b not in town and BOARD.side(a, b) & GOOD_ROADS]
    assert len(ways_out) == 7


def test_the_bastogne_scenario_is_relieved_along_the_two_roads_that_it_names():
    assert {"B56.13", "D2.13"} <= catalogue.setup("last-blitzkrieg/bastogne").setting.supply["allied"].keys()


def test_entry_areas_a_to_q_lie_on_the_edge_of_the_map():
    assert "".join(area.letter for area in GEOGRAPHY.entry_areas) == "ABCDEFGHIJKLMNOPQ"
    assert "".join(area.letter for area in GEOGRAPHY.entry_areas if area.side == "german") == "ABCDEQ"
    assert all(len(BOARD.neighbours(label)) < 6 for area in GEOGRAPHY.entry_areas for label in area.hexes)
    assert {"D37.01", "D48.00"} <= set(GEOGRAPHY.entry_area("f").hexes)
    with pytest.raises(ValueError, match="no entry area 'R'"):
        GEOGRAPHY.entry_area("R")


def test_the_sudden_death_exits_are_beyond_the_meuse():
    this_side = joined("D3.20", lambda a, b: "major-river" not in BOARD.side(a, b))
    assert this_side.isdisjoint(GEOGRAPHY.entry_area("M").hexes + GEOGRAPHY.entry_area("N").hexes)


def test_rollbahns_follow_roads_and_e_keeps_north_of_lviii():
    routes = {rollbahn.name: rollbahn.hexes for rollbahn in GEOGRAPHY.rollbahns}
    assert all(BOARD.side(*side) & ROADS for route in routes.values() for side in pairwise(route))
    sixth, fifth = ([BOARD.hex(label) for label in routes[name]] for name in ("E", "LVIII"))
    assert all(north.y < south.y for north in sixth for south in fifth if north.x == south.x)


def test_rubber_boats_serve_the_our_and_sauer_between_the_printed_hexes():
    stretch = GEOGRAPHY.rubber_boats.hexsides
    loose_ends(stretch)
    assert "C46.16" in stretch[0]
    assert "D57.01" in stretch[-1]
    assert set(stretch) <= {*hexsides("Our"), *hexsides("Sauer")}


def test_on_16_december_the_germans_are_east_of_the_our_and_sauer():
    water = {frozenset(side) for side in hexsides("Our") + hexsides("Sauer")}
    source = BOARD.hex(hexsides("Our")[0][0]).y
    east = joined("D57.17", lambda a, b: BOARD.hex(b).y > source and frozenset((a, b)) not in water)
    assert east.isdisjoint({"C30.11", "D3.20", "D51.04"})
    assert {label for label in pieces_of("german", set_up("campaign")) if BOARD.hex(label).y > source} <= east


def test_the_front_line_parts_the_two_armies_from_edge_to_edge():
    line, campaign = GEOGRAPHY.front_line.hexsides, set_up("campaign")
    assert all(None in end for end in loose_ends(line))
    crossing = {frozenset(side) for side in line}
    german = joined("D57.17", lambda a, b: frozenset((a, b)) not in crossing)
    assert pieces_of("german", campaign) <= german
    assert german.isdisjoint(pieces_of("allied", campaign) | {one.hex for one in GEOGRAPHY.victory_hexes})
    assert all(first in german for first, _ in line)


def test_the_west_wall_has_no_gap():
    wall = {label for label in BOARD.hexes if "west-wall" in BOARD.hex(label).features}
    assert joined("C40.35", lambda a, b: b in wall) == wall
    assert "C30.11" not in joined("D57.17", lambda a, b: b not in wall)


def test_trains_stand_on_good_roads_and_hqs_on_some_road(position, road_net, good_road_net):
    commands = position.commands.values()
    assert {command.trains for command in commands} - good_road_net <= {None}
    assert {command.hq for command in commands} - road_net <= {None}


def test_no_unit_stands_in_terrain_barred_to_it(position, road_net):
    """On either face, since it may turn over before it moves."""
    vehicles = [
        unit
        for unit in position.units.values()
        if unit.hex and any(unit.counter.face(move_side).moves != "leg" for move_side in (False, True))
    ]
    assert vehicles
    stuck = [u.id for u in vehicles if BOARD.hex(u.hex).terrain in ("forest", "marsh") and u.hex not in road_net]
    assert stuck == []
