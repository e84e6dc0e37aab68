"""The 41 facts that the map notes state, on the whole map and through the real rules. Tests bear their numbers."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from msgspec import structs

import hexside
from hexside.board.sight import Sightlines
from hexside.content import catalogue
from hexside.games import against_all_odds
from tests.games.against_all_odds.sandbox import GRENADIERS, PARA, Sandbox, picked

GAME = hexside.new("against-all-odds/manoir")
BOARD = GAME.board
SETTING = catalogue.setup("against-all-odds/manoir").setting
LINES, GROUND = SETTING.views.sightlines, SETTING.ground
CHATEAU = [hex for hex in BOARD.hexes if BOARD.hex(hex).terrain == "chateau"]
BEHIND_BLIND_WALLS = ("Z15", "AA16", "BB15")


def sides_with(feature):
    return {frozenset(side) for edge in BOARD.edges if edge.feature == feature for side in edge.sides}


def top_of(hex):
    return max(LINES.rule.obstacles.get(word, 0) for word in (BOARD.hex(hex).terrain, *BOARD.hex(hex).features))


def both_ways(a, b):
    there, back = GAME.sight(a, b), GAME.sight(b, a)
    assert (there.clear, there.range) == (back.clear, back.range)
    assert (set(there.hexes), set(there.sides)) == (set(back.hexes), set(back.sides))
    return there, back


@pytest.mark.parametrize(
    ("terrain", "hexes"),
    {
        "woods": "B16 F9",
        "orchard": "P12 AA8",
        "brush": "K16 D2 E2 F1 G1 H0",
        "crops": "K13",
        "swamp": "M18 Q15 Q10",
        "river": "Y16 Y14",
        "graveyard": "O8",
        "stone-building": "F13 F14 K9 N9 AA15",
        "church": "N7",
        "chateau": "G4",
    }.items(),
)
def test_every_named_hex_is_as_the_text_says(terrain, hexes):
    assert {BOARD.hex(hex).terrain for hex in hexes.split()} == {terrain}


def test_every_named_hexside_is_as_the_text_says():
    named = {"O8 O9": {"wall"}, "N8 O8": {"wall", "gate"}, "J14 J15": {"bocage"}, "P11 O12": {"bocage"}}
    assert {side: BOARD.side(*side.split()) for side in named} == named
    assert BOARD.side("I14", "H14") == {"hedge"}
    assert [hex for hex in BOARD.neighbours("O8") if "wall" not in BOARD.side("O8", hex)] == ["N7"]


def test_no_rule_names_a_hex():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(against_all_odds.__file__).parent.glob("*.py"))
    assert re.findall(r"""["'][A-Z]{1,2}\d{1,2}(?:\+\d+)?["']""", sources) == []


def test_1_levels():
    assert [BOARD.hex(hex).height for hex in ("I17", "BB16", "Q10", "Y16")] == [0, 20, -5, -10]


def test_2_the_precipitous_hummock_doubles_the_climb():
    ordinary, steep = picked("AA12").cost("move AA11") - 1, picked("BB17").cost("move BB16") - 1
    assert (ordinary, steep) == (1, 2)


def test_3_the_slope_into_the_swamp_matters_only_to_movement():
    assert "Q10" in picked("P9").offered("crawl")
    assert picked("Q10").cost("move P9") == picked("P8").cost("move P9") + 1
    assert both_ways("Q10", "O9")[0].clear
    assert picked("Q10", "P9").terms("fire P9") == picked("P8", "P9").terms("fire P9")


def test_4_swamp_blocks_sight_between_units_at_level_0():
    for sight in both_ways("P9", "Z13"):
        assert not sight.clear
        assert {BOARD.hex(hex).terrain for hex in sight.hexes} == {"swamp"}
    assert top_of("Q15") == 5


@pytest.mark.parametrize("building", ["K9", "N7"])
def test_5_an_upper_storey_sees_over_the_swamp(building):
    behind = [
        hex for hex in BOARD.hexes if BOARD.hex(hex).height == 0 and GROUND.swamp & {*BOARD.through(building, hex)}
    ]
    assert not any(GAME.sight(building, hex).clear for hex in behind)
    assert any(both_ways(f"{building}+10", hex)[0].clear for hex in behind)


def test_6_there_are_three_hillock_hexsides():
    assert sides_with("hillock") == {frozenset(side.split()) for side in ("AA11 BB10", "AA11 BB11", "AA12 BB11")}


@pytest.mark.parametrize(("closed", "crosses"), [((), True), (("Y14",), False)])
def test_7_the_river_is_crossed_only_by_the_bridge(closed, crosses):
    reached, edge = {"AA15", *closed}, ["AA15"]
    for place in edge:
        ways = {*GROUND.creeps(())[place], *(end for end, _ in GROUND.router("tracks").costs[place])}
        edge += ways - reached
        reached |= ways
    assert ("N7" in reached) == crosses


def test_8_19_the_chateau_has_five_hexes_each_with_stairs_and_joined_upstairs():
    assert len(CHATEAU) == 5
    for hex in CHATEAU:
        assert picked(hex).cost(f"move {hex}+10") == 1
    for a, b in combinations(CHATEAU, 2):
        assert (f"{b}+10" in GROUND.creeps(())[f"{a}+10"]) == (BOARD.distance(a, b) == 1)
    assert picked("G3+10").preview("move G4+10")["path"] == ["G3", "G4"]


def test_9_the_chateaus_storeys_fire_at_each_other_only_within_a_hex():
    assert picked("G3+10", "G3").offered("fire") == {"G3"}
    assert picked("G3", "G3+10").offered("fire") == {"G3+10"}
    assert not picked("G3+10", "G4").offered("fire")
    assert not picked("G4", "G3+10").offered("fire")


def test_10_the_gate_is_free():
    assert picked("N8").cost("move O8") == 2
    assert picked("P8").cost("move O8") == 3


def test_11_the_gate_leaves_the_walls_cover():
    assert picked("N8", "O8").terms("fire O8")["Wall"] == -2


@pytest.mark.parametrize("outside", BEHIND_BLIND_WALLS)
def test_12_nothing_but_sight_crosses_a_blind_wall(outside):
    assert len(sides_with("blind-wall")) == 3
    for start, end in (("AA15", outside), (outside, "AA15")):
        assert end not in GROUND.creeps(())[start]
        shut = picked(start, end)
        assert not shut.offered("fire")
        assert "blind walls" in shut.why_not(end)
    spotter = Sandbox({"fo": ("officer", outside)}, {"g": (GRENADIERS, "AA15")}, battery="75mm-battery")
    assert "AA15" in spotter.play("barrage from guns").offered("shell")
    assert both_ways("AA15", outside)[0].clear


@pytest.mark.parametrize("storey", ["AA15+10", "AA15+20"])
@pytest.mark.parametrize("outside", BEHIND_BLIND_WALLS)
def test_13_the_upper_storeys_fire_over_the_blind_walls(storey, outside):
    assert picked(storey, outside).offered("fire") == {outside}
    assert picked(outside, storey).offered("fire") == {storey}


def test_14_the_road_passes_the_building():
    squad = picked("H14")
    assert [squad.cost(f"move {place}") for place in ("G15", "F14 road", "E15", "F14")] == [1, 2, 3, 3]
    assert squad.preview("move E15")["path"] == ["H14", "G15", "F14", "E15"]


def test_15_f13_sees_a_unit_all_along_that_road():
    box = picked("H14", "F13").play("move E15")
    for place in ("G15", "the road in F14", "E15"):
        assert f"into {place}:" in box.question
        assert "Building" not in box.terms("fire with g")
        box.play("pass")
    assert all(both_ways("F13", hex)[0].clear for hex in ("G15", "F14", "E15"))


def test_16_17_18_dots_and_the_steeple():
    assert [(LINES.storeys(hex), top_of(hex)) for hex in ("F13", "N7")] == [((0, 10), 20)] * 2
    assert LINES.storeys("AA15") == (0, 10, 20)
    assert all(max(storeys) < top_of(hex) for hex, storeys in LINES.upstairs.items())


def test_20_rubble_has_no_upper_storey_and_is_5_high():
    ruined = picked("G4", rubble="G3 N9")
    assert "G3+10" not in ruined.offered("move") | ruined.offered("run")
    assert ruined.game.sight("N7+10", "N10").clear
    assert ruined.game.sight("N8", "N10").reason == "Blocked by the rubble in N9."


def test_21_in_the_archway_men_stop_indoors_and_heavy_weapons_on_the_road():
    squad = picked("F4")
    assert squad.cost("move H3") == 2
    assert "G4 road" not in squad.offered("move")
    stopped = picked("F4", "I4").play("move H3")
    assert "into the road in G4" in stopped.question
    assert stopped.play("fire with g", 10, "halt").units["a"].at == "G4"
    for counter in ("30-cal-crew", "sherman"):
        assert picked("F4", counter=counter).play("move G4 road").units["a"].at == "G4 road"
    assert picked("F4", counter="30-cal-crew").play("move G4").units["a"].at == "G4"


def test_22_there_is_a_line_through_the_archway():
    assert both_ways("F4", "H3")[0].clear
    assert both_ways("F3", "H4")[0].hexes == ("G4",)
    assert picked("F4", "H3").offered("fire") == {"H3"}


def test_23_the_bridge_is_a_road_for_all_and_covers_as_a_wall():
    assert BOARD.hex("Y14").height == -10
    assert [picked("Z14", counter=counter).cost("move X13") for counter in (PARA, "sherman")] == [2, 2]
    assert "Y14" in picked("Z14", counter="57mm-gun").offered("crawl")
    assert picked("W13", "Y14").terms("fire Y14") == {"Bridge": -SETTING.charts.hexsides["wall"].cover}


def test_24_the_path_saves_the_cost_of_the_brush_and_keeps_its_cover():
    squad = picked("D3")
    assert [squad.cost(action) for action in ("move D2", "move E2", "move F1", "move G1", "run H0")] == [1, 2, 3, 4, 5]
    assert picked("E4", "E2").terms("fire E2") == {"Brush": -1}


def test_25_men_enter_the_swamp_only_by_crawling_or_infiltrating():
    squad = picked("P9")
    assert GROUND.swamp.isdisjoint(squad.offered("move") | squad.offered("run"))
    assert squad.play("crawl Q10").units["a"].at == "Q10"
    creeper = Sandbox({"a": (PARA, "P9")}).pass_until("to infiltrate")
    assert creeper.play("pick a", "infiltrate Q10").units["a"].at == "Q10"


def test_26_a_tank_in_the_swamp_is_immobilised_with_no_roll():
    box = picked("S11", counter="sherman").play("move S10")
    assert box.units["a"].immobile
    assert box.seat == "german"


def test_27_a_tank_off_the_road_by_the_swamp_tests_for_each_hex_and_each_turn():
    box = picked("P9", counter="sherman").play("move P7")
    assert box.play(4).question == "Bad ground for a"
    assert (box.play(3).units["a"].at, box.units["a"].immobile) == ("P7", True)
    assert picked("P9", counter="sherman").play("turn", "face south").question == "Bad ground for a"
    assert picked("P9", counter="sherman").play("move O9").question == "Bad ground for a"
    assert picked("Z14", counter="sherman").play("move U12").seat == "german"


def test_29_crops_shift_gunfire_left_and_add_1_for_a_gun():
    assert [sight.hindrances for sight in both_ways("J12", "L13")] == [("K13",)] * 2
    assert picked("J12", "L13").terms("fire L13") == {"Through crops": -1}
    assert picked("J12", "L13", "57mm-gun", {"facing": "south-east"}).terms("57mm L13") == {"Through crops": 1}


def test_30_the_steeple_sees_over_hedges_and_walls_which_still_cover():
    for beyond, barrier in (("P5", "hedge"), ("Q9", "wall")):
        assert both_ways("N7", beyond)[0].reason.startswith(f"Blocked by the {barrier} between")
        assert both_ways("N7+10", beyond)[0].clear
    assert picked("N7+10", "P10").terms("fire P10") == {"Hedge": -1}
    assert picked("N7+10", "P8").terms("fire P8") == {"Wall": -2}


def test_31_the_steeples_mg_42_puts_8_factors_into_z13():
    assert picked("N7+10", "Z13", "mg42-crew").gunfire("fire Z13") == 8
    assert {BOARD.hex(hex).terrain for hex in BOARD.through("N7", "Z13")} >= {"graveyard", "swamp"}


@pytest.mark.parametrize(
    ("fact", "start", "end", "reason"),
    [
        (28, "A16", "C16", "Clear at range 2."),
        (31, "N7+10", "Z13", "Clear at range 12."),
        (32, "N7+10", "N10", "Blocked by the two storeys in N9."),
        (33, "AA15+20", "K11", "Clear at range 16."),
        (34, "AA15+20", "N11", "N11 is a blind hex behind the bocage between O12 and P11."),
        (35, "AA15+20", "O12", "O12 is a blind hex behind the orchard in P12."),
        (37, "AA12", "AA10", "Blocked by the high ground in AA11."),
        (38, "AA10", "AA7", "AA7 is a blind hex behind the orchard in AA8."),
        (39, "AA15", "EE13", "Clear at range 4."),
        (40, "AA15", "FF12", "Blocked by the bocage between DD13 and EE13."),
        (40, "AA15+10", "FF12", "Blocked by the bocage between DD13 and EE13."),
        (40, "AA15+20", "FF12", "Clear at range 5."),
    ],
)
def test_sight_examples_in_both_directions(fact, start, end, reason):
    assert [sight.reason for sight in both_ways(start, end)] == [reason] * 2


def test_36_only_the_manoirs_top_storey_sees_over_bocage():
    walled_off = Sightlines(BOARD, structs.replace(LINES.rule, hexsides={**LINES.rule.hexsides, "bocage": 99}))
    # Bocage is 20 high, and an eye below that is stopped by it.
    assert LINES.rule.hexsides["bocage"] == 20
    high = [place for place, site in GROUND.sites.items() if BOARD.hex(site.hex).height + site.storey >= 20]
    ends = [site.eye for site in GROUND.sites.values()]
    over = [(a, b) for a in high for b in ends if LINES.clear(a, b) and not walled_off.clear(a, b)]
    assert ("AA15+20", "K11") in over
    assert [line for line in over if "AA15+20" not in line] == []


def test_41_the_path_costs_1_and_the_brush_2():
    assert (picked("D2").cost("move E2"), picked("E3").cost("move E2")) == (1, 2)
