"""The published examples A to F, through the real rules. The numbers in the names run through all their facts."""

from fractions import Fraction

import pytest

from tests.games.d_day.sandbox import arranged, illustration

HIT, EXCHANGE, MISS = "hit", "exchange", "miss"


def test_the_position():
    pieces = {piece["hex"]: piece for piece in illustration().game.view("allied")["pieces"]}
    assert {hex: (piece["face"]["values"], piece["steps"]) for hex, piece in pieces.items()} == {
        "0611": ("4-6", 1),
        "0711": ("4-6", 3),
        "0511": ("2-6", 3),
        "0610": ("2-6", 3),
        "0710": ("3-6", 3),
    }


# A: a damaged unit's Full Fire


@pytest.mark.parametrize("target", ["0511", "0610"])
def test_01_a_damaged_unit_firing_into_swamp_has_a_factor_of_1(target):
    (factor,) = illustration().play("pick US-1").preview(f"full fire at {target}")["totals"]
    assert (factor["value"], [term["value"] for term in factor["terms"]]) == (1, [4, -1, -2])


def test_02_at_factor_1_the_best_is_an_exchange():
    table = illustration().play("pick US-1", "full fire at 0610")
    assert table.odds("fire") == {EXCHANGE: Fraction(1, 6), MISS: Fraction(5, 6)}
    assert table.play("fire", "stand").faces() == [EXCHANGE, *[MISS] * 5]


def test_03_that_exchange_destroys_the_firer():
    table = illustration().play("pick US-1", "full fire at 0610", "fire", "stand", 1)
    assert (table.unit("US-1"), table.unit("Gren-2")) == ((None, 3), ("0610", 1))


# B: firing together, retreat before combat, and pursuit


@pytest.fixture
def declared():
    return illustration().play("pick US-1", "full fire at 0610", "add US-2", "fire")


@pytest.fixture
def retreated(declared):
    return declared.play("retreat Gren-2 to 0510")


@pytest.fixture
def advanced(retreated):
    return retreated.play("pick US-1", "move to 0610", "pick US-2", "move to 0610")


def test_04_two_units_add_their_strengths_and_terrain_counts_once(declared):
    assert declared.factors("stand") == [5]


def test_05_the_defender_may_retreat_before_the_roll(declared):
    assert declared.seat == "german"
    assert declared.play("retreat Gren-2 to 0510").unit("Gren-2") == ("0510", 0)
    assert declared.seat == "allied"


@pytest.mark.parametrize("unit", ["US-1", "US-2"])
def test_06_each_firer_may_then_make_a_combined_operation_with_3_mp(retreated, unit):
    actions = retreated.play(f"pick {unit}").actions
    assert max(retreated.preview(action)["cost"] for action in actions if action.startswith("move")) == 3
    assert {action.partition(" at ")[0] for action in actions if "fire" in action} == {"mobile fire"}


def test_07_beach_costs_1_and_swamp_3(retreated):
    retreated.play("pick US-2")
    assert (retreated.preview("move to 0811")["cost"], retreated.preview("move to 0810")["cost"]) == (1, 3)


def test_08_there_is_no_free_advance(retreated):
    assert (retreated.unit("US-1")[0], retreated.unit("US-2")[0]) == ("0611", "0711")
    assert retreated.play("pick US-2").preview("move to 0610")["cost"] == 3


def test_09_both_may_enter_the_hex_and_fire_at_any_of_three_germans(advanced):
    assert advanced.unit("US-1")[0] == advanced.unit("US-2")[0] == "0610"
    fire = {f"mobile fire at {hex}" for hex in ("0510", "0511", "0710")}
    assert set(advanced.play("pick US-2").actions) == fire | {"end operation"}


def test_10_nobody_retreats_from_mobile_fire(advanced):
    assert advanced.play("pick US-2", "mobile fire at 0510", "add US-1", "fire").seat == "dice"


def test_11_mobile_fire_halves_first_and_then_subtracts_for_damage(advanced):
    (factor,) = advanced.play("pick US-2", "mobile fire at 0510", "add US-1").preview()["totals"]
    assert [term["value"] for term in factor["terms"]] == [2, 2, -1, -2]


def test_12_mobile_fire_into_swamp(advanced):
    assert advanced.copy().play("pick US-2").factors("mobile fire at 0510") == [0]
    assert advanced.copy().play("pick US-1").factors("mobile fire at 0510") == [-1]
    assert advanced.play("pick US-1", "mobile fire at 0510", "add US-2").factors("fire") == [1]


def test_13_a_factor_of_0_needs_support(advanced):
    advanced.play("pick US-2", "mobile fire at 0510")
    assert advanced.odds() == {MISS: 1}
    assert advanced.actions == ["add US-1", "fire with 1 support", "fire with 2 support"]
    assert "mobile fire at 0610" not in arranged({"A": "0711"}, {"X": "0610"}).play("pick A").actions


# C: a damaged unit's close combat


@pytest.fixture
def closed_in():
    return illustration().play("pick US-1", "close combat in 0610", "go in")


def test_14_only_a_lone_unit_can_be_attacked_in_close_combat():
    assert "close combat in 0610" in arranged({"A": "0611"}, {"X": "0610"}).play("pick A").actions
    assert "close combat in 0610" not in arranged({"A": "0611"}, {"X": "0610", "Y": "0610"}).play("pick A").actions


def test_15_close_fire_ignores_terrain():
    assert illustration().play("pick US-1").factors("close combat in 0610") == [2, 3]


@pytest.mark.parametrize("hex", ["0511", "0610"])
def test_16_close_combat_in_swamp_costs_5(hex):
    assert illustration().play("pick US-1").preview(f"close combat in {hex}")["cost"] == 5


def test_17_the_defender_fires_first(closed_in):
    assert closed_in.game.prompt("dice")["text"] == "Defensive close fire by Gren-2, factor 2"
    assert closed_in.faces() == [HIT, EXCHANGE, *[MISS] * 4]


def test_18_its_hit_destroys_the_attacker(closed_in):
    assert (closed_in.play(1).unit("US-1"), closed_in.unit("Gren-2")) == ((None, 3), ("0610", 0))


def test_19_its_exchange_destroys_the_attacker_and_drives_itself_out(closed_in):
    assert not {"fight on", "pass"} & set(closed_in.play(2).actions)
    assert (closed_in.play("retreat to 0510").unit("US-1"), closed_in.unit("Gren-2")) == ((None, 3), ("0510", 1))


def test_20_the_damaged_attacker_fires_back_at_3(closed_in):
    assert closed_in.play(3).faces() == [HIT, HIT, EXCHANGE, MISS, MISS, MISS]


def test_21_its_hit_wins_the_hex(closed_in):
    closed_in.play(3, 2, "retreat to 0510")
    assert (closed_in.unit("US-1"), closed_in.unit("Gren-2")) == (("0610", 2), ("0510", 1))


def test_22_its_exchange_drives_the_german_out_and_destroys_it(closed_in):
    closed_in.play(3, 3, "retreat to 0510")
    assert (closed_in.unit("US-1"), closed_in.unit("Gren-2")) == ((None, 3), ("0510", 1))


def test_23_after_two_misses_each_may_retreat_the_defender_first(closed_in):
    assert closed_in.play(3, 4).seat == "german"
    assert closed_in.play("fight on").actions == ["retreat to 0611", "fight on"]
    assert closed_in.copy().play("retreat to 0611").unit("US-1") == ("0611", 2)
    assert closed_in.play("fight on").game.prompt("dice")["text"].startswith("Defensive")


def test_24_an_attacker_that_is_hit_does_not_fire_back():
    table = illustration().play("pick US-2", "close combat in 0710", "go in", 1)
    assert table.actions == ["retreat to 0711", "take another hit and stay"]
    assert table.play("take another hit and stay").game.prompt("dice")["text"].startswith("Defensive")


# D: close combat with support


@pytest.fixture
def supported():
    return illustration().play("pick US-2", "close combat in 0710", "go in with 1 support")


def test_25_it_costs_5_and_the_defender_cannot_retreat_first(supported):
    assert illustration().play("pick US-2").preview("close combat in 0710")["cost"] == 5
    assert supported.seat == "dice"


def test_26_support_raises_only_its_own_sides_factor():
    table = illustration().play("pick US-2", "close combat in 0710")
    assert table.factors("go in with 1 support") == [3, 5]
    assert table.play("go in with 1 support").state.support["allied"] == 1


def test_27_at_factor_5_four_faces_hit(supported):
    assert supported.play(6).faces() == [HIT, HIT, HIT, HIT, EXCHANGE, MISS]


def test_28_an_exchange_empties_the_hex_unless_the_attacker_pays_to_stay(supported):
    supported.play(6, 5, "retreat to 0609")
    assert supported.unit("HW") == ("0609", 1)
    assert supported.copy().play("retreat to 0711").unit("US-2") == ("0711", 1)
    assert supported.play("take another hit and stay").unit("US-2") == ("0710", 2)


def test_29_one_face_misses_for_both_and_the_german_retreats_down_the_road(supported):
    supported.play(6, 6, "retreat to 0609")
    assert (supported.unit("US-2"), supported.unit("HW")) == (("0710", 0), ("0609", 0))


def test_30_close_combat_ends_movement_with_1_mp_left(supported):
    assert "pick US-2" not in supported.play(6, 6, "retreat to 0609").actions  # the road to 0709 or back would cost 1


@pytest.mark.parametrize(
    ("moves", "action", "expected"),
    [
        (["pick US-1", "close combat in 0610"], "go in", ["1/6", "1/6", "2/9", "1/9", "1/3"]),
        (["pick US-2", "close combat in 0710"], "go in with 1 support", ["1/3", "1/6", "1/3", "1/12", "1/12"]),
    ],
)
def test_the_odds_of_a_first_round(moves, action, expected):
    outcomes = ["defender hits", "defender exchanges", "attacker hits", "attacker exchanges", "both miss"]
    assert illustration().play(*moves).odds(action) == dict(zip(outcomes, map(Fraction, expected), strict=True))


# E: the Germans fire together


def test_31_two_units_firing_at_the_beach():
    table = illustration("German").play("pick Gren-1", "full fire at 0611", "add Gren-2")
    assert table.factors("stand") == [5]


@pytest.fixture
def with_heavy_weapons():
    table = illustration("German", heavy_weapons_range=True)
    return table.play("pick Gren-1", "full fire at 0611", "add Gren-2", "add HW")


def test_32_with_the_option_heavy_weapons_join_at_two_hexes(with_heavy_weapons):
    assert with_heavy_weapons.factors("stand") == [7]
    assert "add HW" not in illustration("German").play("pick Gren-1", "full fire at 0611").actions


def test_33_at_factor_7_every_face_hits(with_heavy_weapons):
    assert with_heavy_weapons.play("stand").faces() == [HIT] * 6


# F: the Germans fire one at a time


@pytest.fixture
def first_shot():
    return illustration("German").play("pick Gren-1", "full fire at 0611", "fire", "stand")


@pytest.fixture
def second_shot(first_shot):
    return first_shot.play(1, "pick Gren-2", "full fire at 0711", "fire")


def test_34_one_unit_has_an_even_chance_to_destroy_the_damaged_one(first_shot):
    assert [first_shot.copy().play(face).unit("US-1")[0] is None for face in range(1, 7)].count(True) == 3


def test_35_the_second_fires_at_3(second_shot):
    assert second_shot.factors("stand") == [3]


def test_36_heavy_weapons_use_mobile_fire_at_3_and_may_then_move_3(second_shot):
    table = second_shot.play("stand", 1, "pick HW", "mobile fire at 0711")
    assert table.factors("stand") == [3]
    table.play("stand", 6, "pick HW")
    assert max(table.preview(action)["cost"] for action in table.actions if action.startswith("move")) == 3


def test_37_and_may_then_enter_close_combat_for_3(second_shot):
    table = second_shot.play("stand", 1, "pick HW", "mobile fire at 0711", "stand", 1, "pick HW")
    assert table.preview("close combat in 0711")["cost"] == 3
    assert table.play("close combat in 0711").unit("HW")[0] == "0711"


def test_38_hits_from_separate_attacks_add_up_and_force_no_retreat(second_shot):
    assert second_shot.play("stand", 1, "pick HW", "mobile fire at 0711", "stand", 1).unit("US-2") == ("0711", 2)
