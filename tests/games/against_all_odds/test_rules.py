"""The base game, which is ours, on the open fields round the crossroads at K7."""

import re
from itertools import permutations
from random import Random

import pytest

import hexside
from hexside.content import catalogue
from hexside.games.against_all_odds.sight import Views
from tests.games.against_all_odds.sandbox import GRENADIERS, PARA, Sandbox, picked

SOUTH = {"facing": "south"}


def test_impulses_alternate_and_two_passes_in_a_row_end_the_segment():
    box = Sandbox({"a": (PARA, "K7"), "b": (PARA, "K8")}).play("pass")
    assert box.seat == "german"
    assert box.play("pick far", "move A19").actions[:2] == ["pick a", "pick b"]
    assert box.play("pass").state.segment == "close-combat"


def test_assault_movement_halves_gunfire_and_a_runner_has_none():
    assert picked("O9", "K7").gunfire("fire K7") == 7
    assert picked("O9", "K7").play("move N8", "pass", "pass", "pick a").gunfire("fire K7") == 3.5
    runner = picked("O9", "K7").play("run by stages", "run N8", "pass", "halt", "pass")
    assert runner.state.segment == "close-combat"


@pytest.mark.parametrize(
    ("orders", "shifts"),
    [
        (["move N8"], {}),
        (["run by stages", "run N8"], {"Running in the open": 2}),
        (["crawl", "crawl N8"], {"Crawling": -1}),
    ],
)
def test_the_pace_shifts_opportunity_fire(orders, shifts):
    assert picked("O9", "K7").play(*orders).terms("fire with g") == shifts


def test_opportunity_fire_is_offered_hex_by_hex_and_the_mover_may_then_turn_aside():
    box = picked("O9", "J6").play("move L7")
    assert "into N8" in box.question
    assert "into M8" in box.play("pass").question
    assert box.play("fire with g", 10).question == "Move a on, with 2 movement points left, or end the move."
    assert box.play("move L8").units["a"].at == "L8"
    assert box.units["g"].shots == 1


def test_a_unit_that_breaks_on_the_way_stops_and_cannot_come_closer():
    box = picked("O9", "J6").play("move L7", "fire with g", 5, 9)
    assert (box.units["a"].at, box.units["a"].hits, box.units["a"].broken) == ("N8", 1, True)
    box.pass_until("Rally").play(10, 1, "pick a")
    assert "O9" in box.offered("move")
    assert "M8" not in box.offered("move")
    assert not box.offered("fire")


def test_residual_fire_attacks_the_next_unit_in():
    box = Sandbox({"a": (PARA, "O9"), "b": (PARA, "O9")}, {"g": (GRENADIERS, "J6")})
    box.play("pick a", "move M8", "fire with g", 10, "move M8", "pick b", "move N8")
    assert box.question == "Residual fire in N8"
    assert box.play(4).units["b"].hits == 1


def test_a_standing_order_passes_until_the_enemy_is_close_and_is_secret():
    box = picked("O9", "J6").play("move K7", "hold until 1")
    assert "into K7" in box.question
    assert "tanding order" not in str(box.game.view("allied")) + str(box.game.log("allied"))
    assert "Standing order" in str(box.game.view("german"))


def test_the_enemy_is_not_told_where_a_move_will_end():
    near, far = (picked("O9", "J6").play(action).game for action in ("move N8", "move L7"))
    assert near.view("german") == far.view("german")
    assert near.log("german") == far.log("german")


def test_a_fire_group_adds_up_and_a_leader_shifts_it():
    box = Sandbox({"a": (PARA, "N8"), "b": (PARA, "O9")}, {"g": (GRENADIERS, "K7")}).play("pick a")
    assert (box.gunfire("fire K7"), box.gunfire("group fire K7")) == (7, 14)
    assert box.odds("group fire K7") == {"No effect": "1/5", "1 step": "2/5", "2 steps": "3/10", "3 steps": "1/10"}
    assert [unit.shots for unit in box.play("group fire K7", 10).units.values()] == [1, 1, 0]
    led = Sandbox({"a": (PARA, "N8"), "lt": ("officer", "N8")}, {"g": (GRENADIERS, "K7")}).play("pick a")
    assert led.terms("fire K7") == {"Directed by a leader": 1}


def test_the_one_published_cell_of_the_casualty_table():
    box = picked("N8", "K7", "mg34-squad")
    assert box.gunfire("fire K7") == 10
    assert box.play("fire K7", 7).units["g"].hits == 1


def test_the_owner_spreads_losses_spares_his_leader_and_rallies():
    germans = {"g": (GRENADIERS, "K7"), "h": (GRENADIERS, "K7"), "lt": ("officer", "K7")}
    box = Sandbox({"a": (PARA, "N8")}, germans).play("pick a", "fire K7", 1)
    assert box.actions == ["lose g", "lose h"]
    box.play("lose g", "lose h", 7, 6, 1)
    assert [(box.units[id].hits, box.units[id].broken) for id in germans] == [(1, True), (1, False), (0, False)]
    assert not box.pass_until("Rally").play(7).units["g"].broken


def test_a_full_place_is_closed_even_in_passing():
    full = dict.fromkeys("bcde", (PARA, "Y14"))
    box = Sandbox({"a": (PARA, "Z14"), **full}).play("pick a")
    assert not {"Y14", "X13"} & box.offered("move")
    assert "no room" in box.why_not("Y14")
    assert "no room" in box.why_not("X13")


def test_foxholes_are_dug_and_cover_men_who_stay():
    box = picked("L8", "J6").play("dig", 6, "pick g")
    assert box.terms("fire L8") == {"Foxholes": -2}


@pytest.mark.parametrize(
    ("facing", "armour"), [("south-east", {"Front armour": 5}), ("north-west", {"Side armour": 3})]
)
def test_armour_depends_on_facing(facing, armour):
    box = Sandbox({"a": ("bazooka-team", "M8")}, {"t": ("panzer-iii", "K7", {"facing": facing})}).play("pick a")
    assert box.terms("bazooka at t", 2) == {**armour, "Penetration": -8}
    assert not box.offered("fire")


@pytest.mark.parametrize(("die", "fate"), [(7, "is destroyed"), (9, "is immobilised"), (10, "guns knocked out")])
def test_kills(die, fate):
    box = Sandbox({"a": ("bazooka-team", "M8")}, {"t": ("panzer-iii", "K7", {"facing": "south-east"})})
    assert fate in box.play("pick a", "bazooka at t", 6, die).log
    assert box.state.wrecks == (("K7",) if die == 7 else ())


def test_a_gun_pays_to_turn_and_a_tank_faces_the_way_it_went():
    gun = picked("N8", "K7", "57mm-gun", SOUTH)
    assert gun.terms("57mm K7") == {"Outside its front arc": 2}
    assert gun.play("57mm K7", 8).units["a"].facing == 5
    assert picked("N8", counter="sherman").play("move O9").units["a"].facing == 2


def test_a_tank_may_have_the_name_of_a_hex():
    box = Sandbox({"a": ("57mm-gun", "N8")}, {"K7": ("renault", "J6"), "g": (GRENADIERS, "K7")}).play("pick a")
    assert box.offered("57mm") == {"K7", "at K7"}


def test_a_gammon_bomb_is_thrown_one_hex_and_once():
    assert not picked("M8", "K7", more={"gammons": 1}).offered("gammon")
    assert picked("L7", "K7", more={"gammons": 1}).play("gammon K7", 10).units["a"].gammons == 0


def test_a_mortar_needs_a_spotter_to_fire_over_a_building():
    mortar, german = {"m": ("60mm-crew", "N10")}, {"g": (GRENADIERS, "N8")}
    assert not Sandbox(mortar, german).play("pick m").offered("60mm")
    spotted = Sandbox({**mortar, "lt": ("officer", "N9+10")}, german)
    assert spotted.play("pick m").offered("60mm") == {"N8"}


def test_a_barrage_brings_down_the_steeple_and_changes_the_lines_of_sight():
    box = Sandbox({"fo": ("officer", "AA11")}, {"g": (GRENADIERS, "N7+10")}, battery="105mm-battery")
    box.play("barrage from guns", "shell N7", 6, 10, 5)
    assert "The steeple falls" in box.log
    assert (box.units["g"].at, box.units["g"].hits, box.state.missions) == ("N7", 1, {"guns": 0})
    view = box.game.view("german")
    assert "N7" not in view["storeys"]
    lines = catalogue.setup("against-all-odds/manoir").sightlines(view["surveyed"])
    assert lines.between("N6", "N8").reason == box.game.sight("N6", "N8").reason == "Blocked by the rubble in N7."


@pytest.mark.parametrize("rubble", [(), ("AA15", "N7")])
def test_a_line_of_fire_is_the_same_whichever_end_was_asked_first(rubble):
    views = Views(catalogue.setup("against-all-odds/manoir").setting.ground)
    table, places = views.among(rubble, ()), Random(0).sample(sorted(views.ground.sites), 60)
    places = {*places, "J12", "L13", "AA15", "Z15", "N8", "O8", "N6"} - {*views.ground.fallen(rubble)}
    pairs = list(permutations(sorted(places), 2))
    assert [table[a][b] for a, b in pairs] == [views.line(rubble, a, b) for a, b in pairs]


def test_only_buildings_can_be_surveyed_as_rubble():
    with pytest.raises(ValueError, match="has no map"):
        catalogue.setup("against-all-odds/manoir").sightlines("rubble A1")


def test_men_on_a_storey_that_falls_during_their_move_end_it_below():
    box = Sandbox({"a": (PARA, "N7")}, {"t": ("sherman", "N8")})
    box.play("pick a", "move by stages", "move N7+10", "75mm with t", 1, 10, 1)
    assert (box.units["a"].at, box.state.march) == ("N7", None)


def test_smoke_drifts_shifts_fire_and_lifts():
    box = Sandbox(
        {"fo": ("officer", "O9"), "a": ("mg34-squad", "O9")}, {"g": (GRENADIERS, "J6")}, battery="75mm-battery"
    )
    box.play("smoke from guns", "smoke J6", 7, "draw north", 1, "pick a")
    assert box.terms("fire J6")["Smoke"] == -2
    box.play("fire J6", 10).pass_until("Initiative").play(1)
    assert len(box.state.smoke) == 7
    assert not box.pass_until("Initiative").state.smoke


def test_melee_is_simultaneous_and_survivors_are_locked():
    box = Sandbox({"a": (PARA, "L7")}, {"g": (GRENADIERS, "K7")}).pass_until("to infiltrate")
    box.play("pick a", "infiltrate K7", 7, 7, 1, 1)
    assert (box.units["a"].hits, box.units["g"].hits) == (1, 1)
    assert box.play(1).question.startswith("Melee in K7")


def test_broken_men_surrender_in_a_melee_and_the_objective_falls():
    box = Sandbox({"a": (PARA, "L7")}, {"g": (GRENADIERS, "K7")}, objectives={"K7": 1}).pass_until("to infiltrate")
    box.play("pick a", "infiltrate K7", 7, 10, 10)
    assert "g surrenders" in box.log
    assert box.game.result.winner == "allied"


def test_a_gammon_bomb_helps_a_close_assault():
    box = Sandbox({"a": (PARA, "L7", {"gammons": 1})}, {"t": ("renault", "K7")}).pass_until("to infiltrate")
    assert "t is destroyed" in box.play("pick a", "infiltrate K7", 8, 4).log


def test_the_defender_wins_when_time_is_up():
    box = Sandbox({"a": (PARA, "K7")}, turns=1).play("pass", "pass", "done", "done")
    assert box.game.result.winner == "german"


def test_a_gun_that_is_pushed_with_other_men_faces_the_way_it_went():
    box = Sandbox({"lt": ("officer", "N8"), "gun": ("57mm-gun", "N8")}).play("pick lt", "crawl O9")
    assert (box.units["gun"].facing, box.units["lt"].facing) == (2, None)


def test_nobody_is_asked_to_share_out_losses_that_take_every_step():
    germans = {"g": ("half-squad", "K7"), "h": ("half-squad", "K7"), "far": (GRENADIERS, "A20")}
    box = Sandbox(dict.fromkeys("abc", (PARA, "L7")), germans).play("pick a", "group fire K7", 1)
    assert box.units.keys() == {"a", "b", "c", "far"}


@pytest.mark.parametrize(
    ("at", "counter", "orders", "hex", "words"),
    [
        ("N8", PARA, ["crawl"], "L7", "Men crawl one hex at a time"),
        ("N8", "57mm-gun", [], "L7", "A gun is pushed one hex at a time"),
        ("P9", "57mm-gun", [], "Q10", "cannot be pushed into the swamp"),
        ("O9", PARA, ["move by stages"], "J6", "costs 5 movement points, and it has 4"),
        ("AA15", PARA, ["crawl"], "Z15", "blind wall"),
    ],
)
def test_a_move_is_refused_for_its_true_reason(at, counter, orders, hex, words):
    assert words in picked(at, counter=counter).play(*orders).why_not(hex)


def test_an_attack_with_no_firer_cites_the_rule_that_brought_it():
    def cited(box, words):
        return [event["rule"] for event in box.game.log("umpire") if event["text"].startswith(words)]

    shelled = Sandbox({"fo": ("officer", "N8")}, {"g": (GRENADIERS, "K7")}, battery="75mm-battery")
    assert cited(shelled.play("barrage from guns", "shell K7", 1, 10), "The barrage") == ["9.2"]
    assert cited(picked("N8", "K7", "sherman").play("75mm K7", 1, 10), "The burst") == ["8.1"]


def test_the_view_says_which_blind_walls_rubble_has_breached():
    (rubble,) = hexside.new("against-all-odds/causeway").view("allied")["overlays"]
    assert sorted(rubble["sides"]) == [["AA15", "AA16"], ["AA15", "BB15"], ["AA15", "Z15"]]


def test_players_are_never_shown_the_code_of_a_storey():
    game, chance, shown = hexside.new("against-all-odds/manoir", 1), Random(1), []
    while game.waiting and len(game.log("umpire")) < 40:
        seat = game.waiting[0]
        prompt, action = game.prompt(seat), chance.choice(game.actions(seat))
        shown += [prompt["text"], *(option["label"] for option in prompt["options"]), game.preview(seat, action)]
        game.play(seat, action)
    words = str([shown, game.log("umpire"), [piece.get("details") for piece in game.view("allied")["pieces"]]])
    assert "AA15 (storey +10)" in words
    assert not re.findall(r"[A-Z]\d+\+\d+", words)


@pytest.mark.parametrize(("scenario", "seed"), [("manoir", 2), ("manoir", 3), ("bridge", 0)])
def test_the_rookie_presses_its_attack_on_a_defender_who_sits_still(scenario, seed):
    game, rookie = hexside.new(f"against-all-odds/{scenario}", seed), hexside.agent("rookie", seed)
    attacker = catalogue.setup(f"against-all-odds/{scenario}").setting.attacker
    while game.waiting:
        seat = game.waiting[0]
        idle = next((action for action in game.actions(seat) if action in ("pass", "done")), game.actions(seat)[0])
        game.play(seat, rookie.choose(game, seat) if seat == attacker else idle)
    assert game.result.winner == attacker


@pytest.mark.parametrize("rookie", ["allied", "german"])
@pytest.mark.parametrize("scenario", ["manoir", "bridge", "causeway"])
def test_the_rookie_beats_random_play(scenario, rookie):
    wins = 0
    for seed in range(3):
        game = hexside.new(f"against-all-odds/{scenario}", seed)
        players = {seat: hexside.agent("rookie" if seat == rookie else "random", seed) for seat in game.seats}
        while game.waiting:
            game.play(game.waiting[0], players[game.waiting[0]].choose(game, game.waiting[0]))
        wins += game.result.winner == rookie
    assert wins >= 2
