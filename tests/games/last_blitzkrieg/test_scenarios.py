from collections import Counter
from datetime import date
from functools import cache

import pytest
from msgspec import structs

import hexside
from hexside.content import catalogue
from hexside.games.last_blitzkrieg.counters import SIDES, armies
from hexside.games.last_blitzkrieg.invariants import faults
from hexside.games.last_blitzkrieg.position import FRESH
from hexside.games.last_blitzkrieg.schedule import AlongEdge, ByEntryArea, ByEntryHex, Placed
from hexside.games.last_blitzkrieg.set_up import opening
from hexside.games.last_blitzkrieg.setting import campaign_order

# Pieces on the map, turns, first player, Greif teams, and the German and Allied victory hexes in the play area.
OUTLINES = {
    "campaign": (288, 16, "german", 5, 20, 15),
    "breakthrough": (286, 6, "german", 5, 8, 15),
    "north": (143, 6, "german", 3, 4, 8),
    "south": (143, 6, "german", 2, 4, 7),
    "peiper": (115, 5, "german", 1, 3, 4),
    "goose-egg": (69, 5, "german", 1, 0, 3),
    "bastogne": (54, 8, "german", 0, 2, 3),
    "advance-and-destroy": (137, 10, "allied", 0, 4, 7),
    "tip-of-the-spear": (112, 4, "allied", 0, 12, 0),
    "final-blitzkrieg": (479, 10, "allied", 2, 20, 15),
}
ADDED = {"advance-and-destroy": ["4 Inf Combat Trains"], "final-blitzkrieg": ["150 Pz Bde Combat Trains"]}
every_scenario = pytest.mark.parametrize("name", OUTLINES)


def setup(name):
    return catalogue.setup(f"last-blitzkrieg/{name}")


@cache
def state(name):
    return opening(setup(name).setting)


@cache
def view(name):
    return hexside.new(f"last-blitzkrieg/{name}").view("umpire")


def piece(name, called):
    return next(one for one in view(name)["pieces"] if one["name"] == called)


def december(day):
    return date(1944, 12, day)


def test_the_ten_scenarios_are_listed_in_the_order_of_the_book():
    assert [one.id.partition("/")[2] for one in catalogue.title("last-blitzkrieg").scenarios()] == list(OUTLINES)


@every_scenario
def test_the_outline_is_as_printed(name):
    setting = setup(name).setting
    on_map = [one["name"] for one in view(name)["pieces"] if one["hex"] and one["kind"] != "marker"]
    for trains in ADDED.get(name, []):
        on_map.remove(trains)
    scored = Counter(side for one in setting.victory_hexes for side in one.sides)
    scenario = setting.scenario
    found = len(on_map), len(setting.turns), scenario.first_player, scenario.greif_teams
    assert (*found, scored["german"], scored["allied"]) == OUTLINES[name]


@every_scenario
def test_each_listed_piece_is_shown_once_in_its_hex_at_its_strength(name):
    board, shown = setup(name).board, {one["id"]: one for one in view(name)["pieces"]}
    forces = [setup(name).setting.scenario.force(side) for side in SIDES]
    listed = [one for force in forces for one in force.pieces]
    listed += [one for force in forces for arrival in force.arrivals if not arrival.optional for one in arrival.pieces]
    assert sorted(one.piece for one in listed) == sorted(id for id in shown if shown[id]["kind"] != "marker")
    for one in listed:
        counter = armies().counters.get(one.piece)
        assert shown[one.piece]["hex"] == (one.hex and board.hex(one.hex).label), one.piece
        assert shown[one.piece].get("steps") == (one.steps or (counter and counter.steps)), one.piece
        assert not one.steps or one.steps < counter.steps, one.piece


@every_scenario
def test_the_opening_breaks_no_invariant(name):
    assert list(faults(setup(name).situation(state(name)))) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"steps": 7}, "7 of 6 steps"), ({"hex": "D3.20"}, "cannot stand in"), ({"hex": "C48.18"}, "both sides")],
)
def test_a_broken_position_is_noticed(change, fault):
    start = state("peiper")
    units = start.units | {"1/23 Inf Bn": structs.replace(start.units["1/23 Inf Bn"], **change)}
    found = faults(setup("peiper").situation(structs.replace(start, units=units)))
    assert fault in " ".join(found)


@every_scenario
def test_every_arrival_has_a_way_in_within_the_dates(name):
    setting = setup(name).setting
    for side in SIDES:
        assert setting.supply[side] and setting.supply[side].keys() <= setting.area.hexes
        for arrival in setting.scenario.force(side).arrivals:
            assert arrival.date in setting.turns
            match arrival.way:
                case ByEntryArea(letters):
                    assert any(setting.area.entry_hexes(letter) for letter in letters), arrival
                case ByEntryHex(hexes) | Placed(hexes) | AlongEdge(_, hexes):
                    assert all(hex in setting.area for hex in hexes), arrival


def test_the_campaign_brings_every_counter_once():
    scenario = setup("campaign").setting.scenario
    listed = [one.piece for side in SIDES for one in scenario.force(side).pieces]
    listed += [one.piece for side in SIDES for arrival in campaign_order()[side].arrivals for one in arrival.pieces]
    assert sorted(listed) == sorted([*armies().counters, *armies().hqs, *armies().trains])


def test_all_that_stands_in_the_last_scenario_has_arrived_by_then_in_the_campaign():
    campaign = state("campaign").units
    standing = [unit.id for unit in state("final-blitzkrieg").units.values() if not unit.due]
    assert [name for name in standing if (campaign[name].due or december(16)) >= december(22)] == []


@pytest.mark.parametrize(("side", "at_start", "by_the_22nd"), [("allied", 18, 31), ("german", 24, 26)])
def test_the_campaigns_artillery_adds_up_to_that_of_the_last_scenario(side, at_start, by_the_22nd):
    def with_hqs(name, before):
        commands = [one for one in state(name).commands.values() if one.formation.side == side]
        return sum(one.arty_points for one in commands if one.hq or one.hq_due < before)

    added = sum(one.points for one in campaign_order()[side].artillery if one.date < december(22))
    assert with_hqs("campaign", december(16)) == at_start
    assert with_hqs("campaign", december(22)) + added == with_hqs("final-blitzkrieg", december(22)) == by_the_22nd


def test_surprise_leaves_american_hqs_used_or_done():
    commands = [one for one in state("campaign").commands.values() if one.hq and one.formation.side == "allied"]
    by_status = {
        status: {one.formation.label for one in commands if one.activation == status} for status in ("used", "done")
    }
    assert by_status == {
        "used": {"2 Inf", "99 Inf", "106 Inf", "14 Cav", "CCR/9"},
        "done": {"109/28", "110/28", "112/28"},
    }


def test_the_twelve_bridges_open_on_their_days():
    assert Counter(bridge.opens.day for bridge in state("campaign").bridges.values()) == {17: 8, 18: 1, 19: 2, 22: 1}


def test_statuses_reach_the_state():
    final = state("final-blitzkrieg")
    peiper, airborne = final.commands["KG Peiper"], final.commands["101 Abn Div"]
    assert (peiper.msr_blocked, peiper.fatigue, final.commands["2 SS Pz Div"].fatigue) == (1, 2, FRESH)
    assert (airborne.prepared_defense, airborne.arty_points, airborne.trains, airborne.trains_due) == (
        True,
        4,
        None,
        None,
    )
    assert final.commands["5 FJ Div"].ghost and not final.commands["26 VG Div"].ghost
    assert final.units["I/915 Inf Bn"].move_side and final.units["630 AT Bn"].support
    assert Counter(bridge.hex for bridge in final.bridges.values())["C13.19"] == 2
    assert Counter(final.holders.values())["german"] == 11


def test_a_lent_unit_is_locked_and_an_assigned_independent_is_not():
    units = state("final-blitzkrieg").units.values()
    assert {unit.id for unit in units if unit.locked} == {"Doan Arm TF", "243 StG Bde", "I/901 PG Bn", "II/901 Inf Bn"}
    assert state("final-blitzkrieg").units["705 TD Bn"].host == "101 Abn Div"


def test_the_half_campaigns_borrow_with_their_printed_changes():
    north, south = state("north"), state("south")
    assert "II/60 Inf Bn" not in north.units and "II/164 Inf Bn" not in south.units
    assert south.commands["112/28 Inf Rgt"].trains == "D23.25"
    assert "2 SS Pz Div" not in north.commands and "2 SS Pz Div" in state("breakthrough").commands
    assert north.commands["KG vdH"].hq_due == december(17) and "KG vdH" not in south.commands
    assert south.units["276 PJ Bn"].due and "I/8 LW FJ Bn" not in south.units
    assert setup("south").setting.scenario.german.artillery == ()
    assert state("breakthrough").units["526 Arm Inf Bn"].due == december(18)


def test_bastognes_southern_road_opens_with_the_relief():
    supply = setup("bastogne").setting.supply
    assert supply["allied"]["D2.13"] == december(26)
    assert {hex[:3] for hex, opens in supply["allied"].items() if opens == december(19)} == {"B55"}
    assert list(supply["german"]) == ["D8.31", "D18.26"]


def test_the_historical_weather_covers_every_turn():
    setting = setup("campaign").setting
    grounds = "".join(setting.charts.historical_weather[turn].ground[0] for turn in setting.turns)
    assert grounds == "nnmmmnnfffffffff"


def test_a_counter_shows_both_faces_its_source_and_its_formations_colour():
    tigers = piece("peiper", "501 SS TGR Bn")
    details = dict(tigers["details"])
    assert (tigers["hex"], tigers["steps"], tigers["group"]) == ("C48.18", 2, "KG Peiper")
    assert tigers["face"]["colour"] == armies().formations["KG Peiper"].colour
    assert details["Deployed"] == "Red armour 7, range 3, rating 5, Tac move 2"
    assert details["Move side"] == "Red armour 6, range 2, rating 5, Tac move 10"
    assert details["Values"] == "steps from a player's list; armour from the rulebook; the rest estimated"


def test_an_arrival_waits_off_the_map_and_is_on_the_schedule():
    assert piece("peiper", "9 SS Pz Div HQ")["hex"] is None
    (panel,) = (one for one in view("peiper")["panels"] if one["title"] == "German arrivals")
    assert ("18 Dec: 9 SS Pz Div", "entry B") in [(row["label"], row["value"]) for row in panel["rows"]]


def test_the_overlays_show_the_ground_rules():
    overlays = {one["id"]: one for one in view("peiper")["overlays"]}
    assert {"play-area", "front-line", "rollbahn-e", "allied-entry-areas", "german-supply"} <= overlays.keys()
    assert len(overlays["play-area"]["hexes"]) == 62 * 22


def test_a_scenario_offers_only_the_options_that_can_change_it():
    offered = {one.id.partition("/")[2]: set(one.options) for one in hexside.scenarios() if "blitzkrieg/" in one.id}
    assert offered["goose-egg"] - offered["tip-of-the-spear"] == {"rigid_germans"}
    assert len(offered["campaign"] - offered["tip-of-the-spear"]) == 7
    with pytest.raises(ValueError, match="has no option 'no_echelons'"):
        hexside.new("last-blitzkrieg/goose-egg", options={"no_echelons": True})
