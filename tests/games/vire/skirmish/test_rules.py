"""Our own rules of battle, and what a battle hands back to the campaign."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec import structs

from hexside.games.vire.engagement import Contingent, Support, Work
from hexside.games.vire.forces import full_platoon
from hexside.games.vire.skirmish import referee
from hexside.games.vire.skirmish.battle import Figure, Gear, Works
from hexside.games.vire.skirmish.lone import ID
from hexside.games.vire.skirmish.sequence import give_order
from tests.games.vire.skirmish.sandbox import Sandbox, bare, below, de, engagement, from_the_start, position, us

OPEN = bare()
VOLLEY = "fire small arms at b"
PAIRS = list(product(range(1, 7), repeat=2))
BEGIN = ("place the rest", "finish deploying", "begin the battle")


def test_the_odds_of_a_volley_are_those_of_the_dice():
    def table():
        return position(OPEN, a=us("1004", 6), b=de("1006", 2, pinned=1)).play("pick a")

    results = Counter()
    for dice in product(range(1, 11), repeat=2):
        battle = table().play(VOLLEY, *dice).battle
        pinned = battle.german_losses == 0 and battle.groups["b"].pinned == 2
        results[battle.german_losses or ("pinned" if pinned else "none")] += 1
    words = {2: "2+ lost", 1: "1 lost", "pinned": "Pins only", "none": "No effect"}
    assert table().odds(VOLLEY) == {words[result]: Fraction(count, 100) for result, count in results.items()}


def test_the_odds_of_an_assault_are_those_of_the_dice():
    def table():
        return position(OPEN, a=us("1004", 2), b=de("1005", 1), c=us("0101")).play("pick a")

    wins = sum(table().play("assault b", dice)["a"].hex == "1005" for dice in PAIRS)
    assert table().odds("assault b")["Takes the hex"] == Fraction(wins, 36) == Fraction(26, 36)


@pytest.mark.parametrize(("hex", "armour"), [("1004", "Front armour"), ("1010", "Side armour")])
def test_the_odds_against_armour_are_those_of_the_dice(hex, armour):
    def table():
        return position(OPEN, a=us(hex, 2, "bazooka"), b=de("1007", weapon="stug")).play("pick a")

    kills = sum("b" not in table().play("fire bazooka at b", (1, 1), dice).battle.groups for dice in PAIRS)
    assert table().offered("fire") == ["fire bazooka at b"]
    assert armour in table().terms("fire bazooka at b")
    assert table().odds("fire bazooka at b")["Destroyed"] == Fraction(21, 36) * Fraction(kills, 36)


def test_firepower_limits_a_card_and_the_weakest_that_serves_is_played():
    table = position(OPEN, a=us("1004", 6), b=de("1006"), hands={"us-1": ("Fire 2", "Fire 5", "Fire 8")})
    assert table.play("pick a").terms(VOLLEY) == {"Fire 5": 5, "Too little firepower (12)": -1}
    table.play(VOLLEY, *[1] * 6)
    assert table.battle.hands["us-1"] == ("Fire 2", "Fire 8")
    assert "pick a" not in table.actions
    assert "has had its card" in table.refusal("1004").text


def test_reactive_fire_catches_a_group_on_its_way_into_cover():
    board = bare(terrain={"1208": "woods", "1209": "woods"})
    table = position(board, a=us("1204"), b=de("1209", trail=("1108", "1208", "1209"))).play("pick a")
    assert table.game.preview("us-1", VOLLEY)["target"] == "1108"
    assert table.terms(VOLLEY)["Moving in the open"] == 1


def test_a_group_half_pinned_can_only_fall_back_until_it_rallies():
    table = position(OPEN, a=us("1005", pinned=6)).play("pick a")
    assert "move to 1003" in table.actions and "move to 1006" not in table.actions
    assert "fall back" in table.refusal("1006").text
    assert table.play("rally")["a"].pinned == 2
    assert table.play("end turn")["a"].pinned == 2
    assert table.play("end turn", "end turn")["a"].pinned == 1


def test_a_charge_is_used_up_and_a_flamethrower_ignores_cover():
    board, works = bare(terrain={"1005": "stone-building"}), {"1005": Works("fortified", 6, 0, known=True)}
    table = position(board, a=us("1004", carries=["flamethrower", "charge"]), b=de("1005"), works=works)
    assert table.play("pick a").totals("fire flamethrower at b") == [6]
    assert table.play("fire charge at b", *[1] * 6)["a"].gear == (Gear("flamethrower"),)


def test_a_second_shot_at_the_same_hex_is_ranged_in():
    table = position(OPEN, a=us("1002", 3, "mortar"), b=de("1008")).play("pick a", "fire mortar at b", (1, 1))
    assert table.play("end turn", "end turn", "pick a").totals("fire mortar at b")[0] == -1


def test_the_outcome_names_the_fallen_the_heroes_and_the_support_that_is_left():
    men = (
        Figure("private", "bar", "A/5"),
        Figure("private", "rifle", "A/6", pinned=True),
        *(Figure("private", "rifle", f"A/{number}") for number in (7, 8, 9)),
    )
    squad = us("1006").but(men=men, gear=(Gear("charge", "c1"),))
    table = position(
        bare(below(6)),
        b=squad,
        a=de("1007"),
        turn="german",
        hands={"us-1": ("Hero", "Move"), "german": ("Fire 8", "Move")},
    )
    table.play("pick a", VOLLEY, 10, 6, 1, 1, 1, "end turn")
    assert table["b"].men[0] == Figure("private", "bar", "A/7")
    table.play(
        "pick b",
        "hero",
        "hero A/8",
        "pick b",
        "move to 1004",
        "end turn",
        "pick a",
        "move to 1009",
        "end turn",
        "call off",
        "withdraw",
    )
    outcome = table.outcome
    assert (outcome.killed, outcome.routed, outcome.heroes, outcome.support) == (("A/5",), ("A/6",), ("A/8",), ("c1",))


def test_of_men_who_are_alike_one_is_offered_as_the_hero_and_he_is_not_yet_marked():
    men = tuple(structs.replace(man, hero=man.id == "A/6") for man in full_platoon("us-1"))
    table = from_the_start(engagement(platoons=[Contingent("us-1", men)])).play(*BEGIN)
    state = structs.replace(table.state, battles={ID: table.battle.but(hands={"us-1": ("Hero",)})})
    asked = Sandbox(state, [give_order(ID)], None, 1).play("pick a-1", "hero")
    assert asked.actions == ["hero A/4", "hero A/5", "hero A/7"]
    assert position(OPEN, a=us("1004")).play("pick a", "hero")["a"].men[0].hero


def test_a_player_is_told_when_no_group_can_use_his_cards():
    assert position(OPEN, a=us("1004"), hands={"us-1": ("Rally 2",)}).question.startswith("No group can use")
    assert position(OPEN, a=us("1004"), hands={"us-1": ("Move",)}).question.startswith("Pick a group")


def test_in_a_joint_attack_each_player_has_his_own_turn_and_groups():
    table = position(OPEN, a=us("0402"), c=us("1402", seat="us-2"))
    assert (table.seat, table.offered("pick")) == ("us-1", ["pick a"])
    table.play("call off", "withdraw")
    assert (table.seat, table.offered("pick"), table.outcome) == ("us-2", ["pick c"], None)
    assert table.play("end turn", "end turn").seat == "us-2"


def test_every_man_and_weapon_finds_a_group_and_tired_men_come_late():
    men = full_platoon("us-1")
    kinds = {"mmg": 3, "mortar": 3, "bazooka": 2, "at-gun": 4, "tank": 0, "flamethrower": 0, "charge": 0, "radio5": 0}
    support = tuple(Support(kind, kind, figures) for kind, figures in kinds.items())
    platoon = Contingent("us-1", men, support, tired=("A/6", "A/7", "A/8"), rest=1)
    table = from_the_start(engagement(platoons=[platoon])).play(*BEGIN)
    assert sum(len(group.men) for group in table.battle.of("us-1")) == 39 + 12 + 1
    assert [group.id for group in table.battle.of("us-1") if not group.hex] == ["a-patrol1"]
    for passages, offered in ((0, False), (1, True)):
        late = position(OPEN, a=us("1002"), c=table["a-patrol1"], round=1 + 2 * passages)
        assert ("pick c" in late.actions) == offered
    assert table.play("call off", "withdraw").outcome.support == tuple(sorted(kinds))


def test_the_german_digs_only_what_he_has_bought_and_may_think_again():
    table = from_the_start(engagement(purchase={"rifleman": 12, "foxhole": 8, "fortified": 4}))
    table.play("pick hidden-a", "deploy in 0609")
    assert table.play(table.actions[0], "pick hidden-b", "deploy in 0709").actions[0].startswith("foxhole 2 ")
    table.play("no works", "pick hidden-a", "deploy in 1906", "fortified 4 facing north")
    assert referee.works(table.battle) == (Work("fortified", "1906", 4),)


def test_by_day_works_go_only_where_they_stood():
    engaged = engagement(purchase={"rifleman": 12, "foxhole": 6}, digging=False, standing=(Work("foxhole", "0609", 4),))
    table = from_the_start(engaged).play("pick hidden-a", "deploy in 0709")
    assert (table["hidden-a"].hex, table.battle.works) == ("0709", {})
    assert table.play("pick hidden-b", "deploy in 0609").actions[0].startswith("foxhole 4 ")


def test_works_that_the_americans_enter_do_not_survive():
    works = {hex: Works("foxhole", 3, 0) for hex in ("1007", "1507")}
    table = position(bare(below(6)), a=us("1006"), works=works).play("pick a", "move to 1008")
    assert referee.works(table.battle) == (Work("foxhole", "1507", 3),)


def test_the_platoon_leader_adds_to_the_fire_of_the_next_hex():
    leader = us("1003", 1)
    leader = leader.but(men=(structs.replace(leader.men[0], grade="pl1"),))
    assert position(OPEN, a=us("1004"), c=leader, b=de("1006")).play("pick a").terms(VOLLEY)["Platoon leader"] == 1
    assert "Platoon leader" not in position(OPEN, a=us("1005"), c=leader, b=de("1006")).play("pick a").terms(VOLLEY)


def test_a_click_on_an_enemy_who_has_left_the_table_is_told_so():
    table = position(OPEN, a=us("1004"), gone=us("", place="home"), b=de("1007"), turn="german").play("pick b")
    assert table.refusal(None, "gone").text.endswith("is not on the table.")
