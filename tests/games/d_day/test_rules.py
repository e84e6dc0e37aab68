"""The rules that the examples do not reach, by our rule numbers."""

from fractions import Fraction
from itertools import product

import pytest

import hexside
from hexside.board.board import Edge
from hexside.engine.game import match_of
from hexside.games.d_day.attack import MODES, Attack, attack_factor, lone_factor
from hexside.games.d_day.setting import Prize
from tests.games.d_day.sandbox import Table, arranged, illustration
from tests.packs.samples import folder_of

FAR = {"X": "0308"}


def edge(feature, a, b):
    return Edge(feature, ((a, b),))


def tank(at):
    return {"at": at, "type": "armour"}


def retreats(table):
    return {action[-4:] for action in table.actions if action.startswith("retreat")}


def pass_the_turn(table):
    turn = table.state.turn
    while table.state.turn == turn and table.game.waiting and table.actions[0].startswith(("draw", "pick")):
        table.play(table.actions[-1])
    return table


# A: the game


def test_a2_a_full_hex_can_be_passed_through_and_not_entered():
    table = arranged({"A": "0711", "B": "0811", "C": "0811"}, FAR).play("pick A")
    assert "move to 0811" not in table.actions
    assert table.preview("move to 0911")["path"] == ["0711", "0811", "0911"]


def test_a2_close_combat_does_not_start_from_a_full_hex():
    table = arranged({"A": "0711", "B": "0811", "C": "0811"}, {"X": "0911"}).play("pick A")
    assert table.preview("close combat in 0911")["path"] == ["0711", "0810", "0911"]


def test_a4_only_the_formation_drawn_acts_and_each_acts_once_a_turn():
    table = illustration()
    assert table.actions == ["pick US-1", "pick US-2", "end activation"]
    assert table.play("end activation").actions == ["pick Gren-1", "pick Gren-2", "pick HW", "end activation"]
    assert table.play("end activation").state.turn == 2


def test_a5_at_night_there_is_no_support_and_one_unit_out_of_contact_recovers():
    us = {"A": {"at": "0911", "hits": 2}, "B": {"at": "0909", "hits": 1}, "C": {"at": "0309", "hits": 1}}
    table = pass_the_turn(pass_the_turn(arranged(us, FAR, turns=4, support={"allied": 3})))
    assert (table.state.support["allied"], table.game.view("allied")["night"]) == (0, True)
    assert pass_the_turn(table).actions == ["rest A", "rest B"]
    assert (table.play("rest A").unit("A")[1], table.unit("B")[1], table.state.support["allied"]) == (1, 1, 3)


def test_a6_an_objective_belongs_to_whoever_last_entered_it():
    table = arranged({"A": "0609"}, {"X": "0909"}, objectives=(Prize("0709"),)).play("pick A", "move to 0808")
    assert table.state.holders == {"0709": "allied"}
    assert table.play("pick A", "end operation", "pick X", "move to 0709").state.holders == {"0709": "german"}


@pytest.mark.parametrize(("handicap", "winner"), [(2, "allied"), (3, None), (4, "german")])
def test_a6_the_score_is_objectives_and_enemy_units(handicap, winner):
    german = {"X": {"at": "0608", "hits": 2}}
    table = arranged({"A": "0609"}, german, turns=1, handicap={"german": handicap})
    assert table.play("pick A", "close combat in 0608", 6, 1).game.result.winner == winner


def test_a6_an_objective_starts_with_the_side_that_stands_on_it():
    table = arranged({"A": "0608"}, FAR, objectives=(Prize("0608"), Prize("0709")))
    assert table.state.holders == {"0608": "allied", "0709": "german"}


def test_a6_one_point_is_singular():
    table = arranged({"A": "0609"}, FAR, turns=1, objectives=(Prize("0608", 1),))
    table.play("pick A", "move to 0608", "end activation")
    assert "take Le Hameau (0608), worth 1 point." in table.log
    assert table.game.result.reason == "The Allies win, by 1 point to 0."


@pytest.mark.parametrize("key", ["support", "handicap"])
def test_a_scenario_that_misnames_a_side_is_refused(key):
    with pytest.raises(ValueError, match="not to 'allies'"):
        arranged({"A": "0609"}, FAR, **{key: {"allies": 2}})


# B: arriving


def landing(at="0711 0811", by="beach", others=None, german=FAR, turn=1, **beach):
    return arranged({**(others or {}), "A": {"at": at, "by": by, "turn": turn}}, german, active=None, **beach)


@pytest.mark.parametrize(
    ("german", "modifier", "hits"),
    [("0308", 0, [0, 0, 0, 0, 1, 1]), ("0710", 0, [0, 0, 0, 1, 1, 2]), ("0710", 1, [0, 0, 1, 1, 2, 2])],
)
def test_b1_a_landing_and_its_preview(german, modifier, hits):
    table = landing(german={"X": german}, landing_modifier=modifier)
    assert table.odds("land at 0711")["unhurt"] == Fraction(hits.count(0), 6)
    assert [table.copy().play("land at 0711", face).unit("A")[1] for face in range(1, 7)] == hits


def test_b1_two_hits_on_landing_are_told_once():
    table = landing(german={"X": "0710"}).play("land at 0711", 6)
    assert table.log.endswith("A lands at 0711, under fire. A takes two hits and is damaged.")


def test_b1_later_waves_land_more_safely():
    table = pass_the_turn(landing(turn=2))
    assert table.odds("land at 0711") == {"unhurt": 1}


@pytest.mark.parametrize(
    ("dice", "expected"), [((3,), ("0811", 0)), ((4, 4), ("0810", 0)), ((5, 4), ("0810", 1)), ((4, 1), ("0811", 0))]
)
def test_b2_a_drop_may_drift_and_hurt_but_not_into_the_sea(dice, expected):
    assert landing("0811", "air").play(*dice).unit("A") == expected


def test_b2_a_drop_does_not_drift_into_a_full_hex():
    assert landing("0811", "air", others={"B": "0810", "C": "0810"}).play(4, 4).unit("A") == ("0811", 0)


def test_b4_a_full_or_taken_beach_diverts_the_landing():
    assert landing("0711", others={"B": "0711", "C": "0711"}).actions == ["land at 0611", "land at 0811"]
    assert landing("0711", german={"X": "0711"}).actions == ["land at 0611", "land at 0811"]


def test_b4_the_prompt_says_why_the_landing_is_diverted():
    assert "no room where planned" in landing("0711", german={"X": "0711"}).question
    assert "no room" not in landing().question


def test_b4_a_blocked_road_diverts_to_the_map_edge():
    assert landing("0309", "road", german={"X": "0309"}).actions == ["enter at 0308", "enter at 0310", "enter at 0408"]


def test_b4_with_no_room_at_all_it_waits():
    table = landing("0911", german={"X": "0911", "Y": "0811", "Z": "0711"})
    assert (table.unit("A"), table.game.log("allied")[1]["rule"]) == ((None, 0), "B4")


# C: operations


def test_c1_a_unit_that_moves_over_half_cannot_fire_and_one_that_moves_at_all_has_no_full_fire():
    table = arranged({"A": "0909"}, {"X": "0408"}).play("pick A")
    assert table.copy().play("move to 0508").seat == "german"  # 4 MP, and 2 left is too few for close combat
    near = arranged({"A": "0808"}, {"X": "0408"}).play("pick A", "move to 0509", "pick A")
    assert near.actions == ["mobile fire at 0408", "close combat in 0408", "end operation"]


def test_c3_a_unit_cannot_move_fire_and_move_again():
    table = arranged({"A": tank("0709")}, {"X": "0509"}).play("pick A", "move to 0609", "pick A")
    assert table.play("mobile fire at 0509", 6).seat == "german"


@pytest.mark.parametrize(
    ("edges", "ground", "foot", "vehicle"),
    [
        ([], {}, 1, 1),
        (["river"], {}, 3, None),
        (["river", "bridge"], {}, 1, 1),
        (["bluff"], {"height": 1}, 3, None),
        (["bluff"], {"height": -1}, 1, None),
        (["cliff"], {"height": 1}, None, None),
        ([], {"terrain": "flooded"}, 3, None),
        ([], {"terrain": "sea"}, None, None),
    ],
)
def test_c4_the_cost_of_one_step(edges, ground, foot, vehicle):
    table = arranged({"A": "0811"}, FAR, edges=[edge(name, "0811", "0911") for name in edges], ground={"0911": ground})
    costs = match_of(table.game).setup.setting.ground.costs
    assert [dict(costs[type]["0811"]).get("0911") for type in ("infantry", "armour")] == [foot, vehicle]


def test_c4_a_road_takes_vehicles_into_swamp():
    table = arranged({"A": tank("0609")}, FAR).play("pick A")
    assert (table.preview("move to 0710")["cost"], "move to 0610" in table.actions) == (1, False)


# D and F: fire and support


def test_d3_a_river_protects_only_against_firers_who_are_all_behind_one():
    table = arranged({"A": "0609", "B": "0608"}, {"X": "0509"}, edges=[edge("river", "0609", "0509")])
    assert table.play("pick A", "full fire at 0509").factors() == [3]
    assert table.play("add B").factors() == [8]


def test_d3_a_strongpoint_protects_only_germans():
    ground = {hex: {"features": ("fortified",)} for hex in ("0609", "0509")}
    assert arranged({"A": "0609"}, {"X": "0509"}, ground=ground).play("pick A").factors("full fire at 0509") == [3]
    table = arranged({"A": "0609"}, {"X": "0509"}, ground=ground, active="German")
    assert table.play("pick X").factors("full fire at 0609") == [2]


def test_d5_the_attack_goes_on_against_a_unit_that_stays():
    table = arranged({"A": "0609"}, {"X": "0509", "Y": "0509"}).play("pick A", "full fire at 0509")
    assert table.play("retreat X to 0408", "stand", 1).unit("Y") == ("0509", 1)


def test_d5_support_is_not_spent_on_an_attack_that_is_off():
    table = illustration().play("pick US-2", "full fire at 0610", "fire with 2 support", "retreat Gren-2 to 0510")
    assert table.state.support["allied"] == 2


def test_d7_the_firer_chooses_who_takes_each_hit_of_an_exchange():
    table = arranged({"A": "0611", "B": "0711"}, {"X": "0610", "Y": "0610"})
    table.play("pick A", "full fire at 0610", "add B", "stand", 6)
    assert (table.seat, table.actions) == ("allied", ["hit X", "hit Y"])
    table.play("hit Y", "hit B")
    assert [table.unit(id)[1] for id in "ABXY"] == [0, 1, 0, 1]


def test_d7_a_unit_at_range_takes_the_exchange_only_if_it_fires_alone():
    table = illustration("German", heavy_weapons_range=True).play("pick HW", "full fire at 0611")
    assert table.copy().play("fire", "stand", 3).unit("HW")[1] == 1
    table.play("add Gren-1", "fire", "stand", 5)
    assert (table.unit("HW")[1], table.unit("Gren-1")[1]) == (0, 1)


def test_f2_defensive_support_lowers_the_factor_and_is_spent():
    table = illustration("German").play("pick Gren-1", "full fire at 0611", "fire")
    assert table.play("stand with 2 support").faces() == ["exchange", *["miss"] * 5]
    assert table.play(6).state.support["allied"] == 0


def test_f2_a_defender_that_saves_its_support_is_not_asked_again_that_turn():
    table = illustration("German").play("pick Gren-1", "mobile fire at 0611", "fire", "stand and save support", 6)
    assert table.play("pick HW", "mobile fire at 0711", "fire").seat == "dice"
    table.play(6, "end activation", "end activation", "draw German regiment")
    assert "stand with 1 support" in table.play("pick Gren-1", "mobile fire at 0611", "fire").actions


@pytest.mark.parametrize(
    ("strength", "german", "attacking", "defending"),
    [
        (6, 0, ["fire", "fire with 1 support"], None),
        (7, 1, ["fire", "fire with 1 support"], ["stand", "stand with 1 support", "stand and save support"]),
        (8, 2, ["fire", "fire with 1 support"], ["stand", "stand with 2 support", "stand and save support"]),
        (9, 2, None, None),
    ],
)
def test_f2_support_is_offered_only_where_it_could_change_the_odds(strength, german, attacking, defending):
    us, fort = {"A": {"at": "0609", "strength": strength}}, {"X": {"at": "0509", "type": "garrison"}}
    table = arranged(us, fort, support={"allied": 2, "german": german}).play("pick A", "full fire at 0509")
    if attacking:
        assert table.actions == attacking
        table.play("fire")
    assert (table.actions if table.seat == "german" else None) == defending


def test_d3_the_quick_factor_of_a_lone_firer_is_the_itemised_one():
    us = {"A": {"at": "0609", "hits": 2}, "B": {"at": "0710", "type": "heavy-weapons"}}
    german = {"X": {"at": "0509", "strength": 3}, "Y": {"at": "0610", "hits": 2}}
    edges, ground = [edge("river", "0609", "0509")], {"0509": {"features": ("fortified",)}}
    table = arranged(us, german, edges=edges, ground=ground, heavy_weapons_range=True)
    g = match_of(table.game).situation
    shots = [
        (unit, mode, enemy.hex)
        for unit, enemy, mode in product(g.state.units.values(), g.state.units.values(), MODES)
        if unit.side != enemy.side
    ]
    itemised = [attack_factor(g, Attack(mode, hex, (unit.id,))).value for unit, mode, hex in shots]
    assert [lone_factor(g.setting, *shot) for shot in shots] == itemised


def test_f1_support_lasts_for_every_round_and_no_more_than_two_are_spent():
    table = arranged({"A": "0609"}, {"X": "0509"}, support={"allied": 6, "german": 1})
    assert table.play("pick A", "close combat in 0509").actions[-1] == "go in with 2 support"
    table.play("go in with 1 support", "defend with 1 support", 6, 6, "fight on")
    assert table.factors() == [3, 5]


# E: retreats


def under_fire(german, others=None, **ground):
    """X is fired at, in 0509 unless it says otherwise, from 0609."""
    return arranged({"A": "0609", **(others or {})}, german, **ground).play("pick A", "full fire at 0509")


def test_e5_a_retreat_avoids_rivers_full_hexes_and_the_enemy():
    assert retreats(under_fire({"X": "0509"})) == {"0510", "0608", "0508", "0408", "0409"}
    edges = [edge("river", "0509", "0508"), edge("river", "0509", "0510"), edge("bridge", "0509", "0510")]
    assert retreats(under_fire({"X": "0509", "Y": "0408", "Z": "0408"}, {"B": "0409"}, edges=edges).play("fire")) == {
        "0510",
        "0608",
    }


def test_e5_a_vehicle_does_not_retreat_into_swamp():
    assert retreats(under_fire({"X": tank("0509")})) == {"0608", "0508", "0408", "0409"}


def test_e5_nobody_retreats_into_the_sea_or_off_the_map():
    assert retreats(arranged({"A": "0811"}, {"X": "0911"}).play("pick A", "full fire at 0911")) == {"0810", "0910"}


def test_e5_a_defender_does_not_retreat_the_way_that_the_attacker_came():
    assert "0609" not in retreats(arranged({"A": "0609"}, {"X": "0509"}).play("pick A", "close combat in 0509", 6, 1))


@pytest.mark.parametrize("german", [{"X": {"at": "0911", "type": "garrison"}}, {"X": "0911"}])
def test_e5_a_defender_that_cannot_retreat_takes_another_hit_and_fights_on(german):
    table = arranged({"A": "0811", "B": "0810", "C": "0910"}, german).play("pick A", "close combat in 0911", 6, 1)
    assert (table.unit("X"), table.seat) == (("0911", 2), "dice")
    assert table.play(6, 1).unit("X") == (None, 3)


def test_e5_an_attacker_goes_back_the_way_it_came_even_over_a_river():
    edges = [edge("river", "0811", "0911"), edge("cliff", "0810", "0911")]
    table = arranged({"A": "0811"}, {"X": "0911"}, edges=edges)
    assert retreats(table.play("pick A", "close combat in 0911", 1)) == {"0811"}


def test_only_the_strengths_that_the_text_gives_are_marked_as_its_own():
    table = arranged({"A": "0609", "B": tank("0608"), "C": {"at": "0508", "strength": 3}}, {"X": "0509"})
    (factor,) = table.play("pick A", "full fire at 0509", "add B", "add C").preview()["totals"]
    assert [term["source"] for term in factor["terms"]] == ["text", "house", "house"]


def test_a_strength_from_a_pack_is_marked_as_the_owners(tmp_path):
    files = {
        "pack.toml": 'format = 1\ntitle = "Box"\n',
        "d-day/tables.toml": "format = 1\n[counters.rows]\nUS-2 = { strength = 5 }\n",
    }
    table = Table(hexside.new("d-day/examples", packs=[folder_of(tmp_path / "box", files)], dice="typed"))
    (factor,) = table.play("draw US regiment", "pick US-2", "full fire at 0610", "add US-1").preview()["totals"]
    assert [(term["value"], term["source"]) for term in factor["terms"][:2]] == [(5, "owner"), (4, "text")]


def test_the_text_gives_no_british_strength():
    table = arranged({"A": {"at": "0609", "nation": "british"}}, {"X": "0509"}).play("pick A")
    assert table.preview("full fire at 0509")["totals"][0]["terms"][0]["source"] == "house"


@pytest.mark.parametrize(
    ("moves", "source"), [([6, 4, "retreat to 0508"], "text"), ([1], "house"), ([6, 1], "house"), ([2], "house")]
)
def test_e6_paying_to_stay_is_the_texts_only_after_the_attackers_own_exchange(moves, source):
    table = arranged({"A": "0609"}, {"X": "0509"}).play("pick A", "close combat in 0509", *moves)
    assert table.game.prompt(table.seat)["source"] == source
    log = table.play("take another hit and stay").game.log("umpire")
    assert [event["source"] for event in log if "stays" in event["text"]] == [source]


def test_e6_a_damaged_unit_cannot_pay_to_stay():
    table = arranged({"A": {"at": "0609", "hits": 1}}, {"X": "0509"}).play("pick A", "close combat in 0509", 1)
    assert table.unit("A") == ("0609", 2)


# Why not?


@pytest.mark.parametrize(
    ("moves", "hex", "piece", "reason"),
    [
        ([], "0908", None, "First choose a unit"),
        ([], None, "HW", "is the enemy's"),
        (["pick US-2"], "0308", None, "costs 9 MP, and US-2 has 6"),
        (["pick US-2"], "0712", None, "sea is closed"),
        (["pick US-2"], "0511", None, "allowed: Close combat"),
        (["pick US-1"], "0710", None, "allowed: Close combat"),
        (["pick US-2", "move to 0611", "pick US-2"], "0710", None, "2 hexes away, which is out of range. Having moved"),
        (["pick US-2", "move to 0911"], None, "US-2", "done all that it can"),
        (["pick US-2", "full fire at 0710"], None, "US-1", "out of US-1's range"),
        (["pick US-2", "full fire at 0710", "fire"], "0711", None, "held by the enemy"),
    ],
)
def test_why_not(moves, hex, piece, reason):
    table = illustration().play(*moves)
    answer = table.refusal(hex, piece)
    assert reason in answer.text
    assert match_of(table.game).setup.title.reference.rule(answer.rule)
