"""All that the campaign's text says of battle, through the real rules."""

from fractions import Fraction

import pytest

from hexside.games.vire.skirmish.battle import Works
from tests.games.vire.skirmish.sandbox import bare, below, de, engagement, from_the_start, position, us

HEDGE = bare(below(6))
"""Between rows 6 and 7."""
VOLLEY = "fire small arms at b"


@pytest.mark.parametrize(("per_cent", "losses"), [(50, 11), (45, 9), (40, 8), (35, 7), (30, 6), (25, 5)])
def test_twenty_one_germans_break_at_their_share(per_cent, losses):
    def kill(count):
        table = position(bare(), a=us("1004"), b=de("1006", 21), far_off=False, break_point=per_cent)
        return table.play("pick a", VOLLEY, *[10] * count, *[1] * (21 - count))

    assert kill(losses - 1).outcome is None
    assert (kill(losses).outcome.ending, kill(losses).game.result.winner) == ("germans broke", "allied")


def test_the_americans_break_at_half_whatever_the_bombardment_did():
    def kill(count):
        table = position(bare(), b=us("1004", 21), a=de("1005"), break_point=25, turn="german")
        return table.play("pick a", VOLLEY, *[10] * count, *[1] * (21 - count)).outcome

    assert kill(10) is None
    assert kill(11).ending == "americans broke"


def test_green_troops_are_easier_to_pin_and_their_leaders_a_level_down():
    table = from_the_start(engagement(purchase={"pl1": 1, "pl0": 1, "rifleman": 1}, green=True))
    assert [man.grade for man in table["hidden-a"].men] == ["pl0", "green-pl", "green"]
    for grade, pinned in (("green", 1), ("private", 0)):
        target = de("1006", 1).but(men=(type(table["hidden-a"].men[0])(grade, "mauser"),))
        duel = position(bare(), a=us("1004", 6), b=target, hands={"us-1": ("Fire 4",)})
        assert duel.play("pick a", VOLLEY, 4)["b"].pinned == pinned


@pytest.mark.parametrize(("figures", "tanks"), [(20, 0), (12, 1), (6, 2)])
def test_winning_by_exit(figures, tanks):
    def leave(men):
        groups = {"a": us("0212", men)} | {f"t{n}": us(f"0{4 + n}12", weapon="sherman") for n in range(tanks)}
        table = position(bare(), stays=us("0101"), **groups)
        return table.play(*(action for id in groups for action in (f"pick {id}", "exit"))).outcome

    assert leave(figures - 1) is None
    assert leave(figures).ending == "exited"


def test_an_attack_is_called_off_only_out_of_sight_of_all_known_germans():
    assert "call off" not in position(HEDGE, a=us("1006"), b=de("1009")).actions
    assert "call off" in position(HEDGE, a=us("1006"), b=de("1009", hidden=True)).actions
    table = position(HEDGE, a=us("1005"), b=de("1009")).play("call off", "withdraw")
    assert (table.outcome.ending, table.game.result.winner) == ("called off", "german")


def test_men_who_have_backed_out_of_sight_may_call_off_at_once_unless_they_were_seen_to_go():
    def after_moving(board, start):
        table = position(board, a=us(start), b=de("1009"), revealed=1)
        assert "call off" not in table.actions
        return table.play("pick a", "move to 1005").actions

    assert "call off" in after_moving(HEDGE, "1006")
    assert "call off" not in after_moving(HEDGE, "1007")


def test_second_thoughts_about_calling_off_cost_nothing():
    table = position(HEDGE, a=us("1005"))
    before = table.actions
    assert table.play("call off").actions == ["withdraw"]
    table.game.undo("us-1")
    assert table.actions == before


def test_a_hidden_group_is_revealed_by_firing():
    table = position(bare(), b=us("1004"), a=de("1008", hidden=True), turn="german")
    assert table.seen_by("us-1") == set()
    assert table.play("pick a", VOLLEY).seen_by("us-1") == {"1008"}


def test_a_hidden_group_is_revealed_by_moving_in_sight_and_not_otherwise():
    def move(to):
        table = position(HEDGE, b=us("1004"), a=de("1009", hidden=True), turn="german")
        return table.play("pick a", f"move to {to}").seen_by("us-1")

    assert move("1008") == set()
    assert move("1007") == {"1007"}


def test_a_hidden_group_is_revealed_within_four_inches_and_the_move_stops_there():
    table = position(bare(), a=us("1003"), b=de("1006", hidden=True))
    assert table.play("pick a", "move to 1004").seen_by("us-1") == set()
    table = position(bare(), a=us("1003"), b=de("1006", hidden=True)).play("pick a", "move to 1006")
    assert (table["a"].hex, table.seen_by("us-1")) == ("1005", {"1006"})


def test_a_revealed_group_stays_on_the_table_out_of_sight():
    table = position(HEDGE, b=us("1004"), a=de("1007"), turn="german").play("pick a", "move to 1010", "end turn")
    assert table.seen_by("us-1") == {"1010"}


def test_the_germans_deploy_behind_the_red_line_and_out_of_sight():
    table = from_the_start(engagement("D1")).play("pick hidden-a")
    hexes = {action.split()[-1] for action in table.actions}
    sight = table.game._match.setup.inset("D1").sightlines
    blue = [f"{column:02}{row:02}" for column in range(1, 21) for row in (1, 2)]
    behind = {hex for hex in sight.board.hexes if int(hex[2:]) >= 5}
    assert hexes == {hex for hex in behind if not any(hex in sight.visible(start) for start in blue)} != behind
    assert "can be seen from" in table.refusal(min(behind - hexes)).text


def dug_in(**others):
    return position(HEDGE, b=de("1007"), works={"1007": Works("foxhole", 6, 0, known=True)}, **others)


def test_hedgerow_foxholes():
    assert dug_in(a=us("1004")).play("pick a").terms(VOLLEY)["Hedgerow foxholes"] == -4
    assert dug_in(a=us("1010")).play("pick a").terms(VOLLEY)["Foxholes, from the rear"] == -3
    assert dug_in(a=us("1010", 3, "mortar")).play("pick a").terms("fire mortar at b")["Hedgerow foxholes"] == -4


@pytest.mark.parametrize(("hex", "allowed"), [("1004", True), ("1206", True), ("1406", False), ("1408", True)])
def test_foxholes_fire_through_their_hedgerow_only_within_120_degrees(hex, allowed):
    board, works = bare("1007/0906 1007/1006 1007/1106"), {"1007": Works("foxhole", 6, 0)}
    table = position(board, b=de("1007"), a=us(hex), works=works, turn="german").play("pick b")
    assert bool(table.offered("fire")) == allowed
    assert allowed or table.refusal(hex).rule == "S16"
    assert position(board, b=de("1007"), a=us(hex), turn="german").play("pick b").offered("fire")


@pytest.mark.parametrize(("building", "plain", "fortified"), [("stone-building", -3, -5), ("wooden-building", -2, -4)])
def test_a_fortified_building(building, plain, fortified):
    def cover(firer, action=VOLLEY):
        works = {"1007": Works("fortified", 4, 0, known=True)}
        table = position(bare(terrain={"1007": building}), a=firer, b=de("1007"), works=works).play("pick a")
        totals = table.game.preview("us-1", action)["totals"]
        return [total["terms"][-1]["value"] for total in totals if total["label"].startswith("Fire")]

    assert cover(us("1004")) == [fortified, plain]
    assert cover(us("1010")) == [plain]
    assert cover(us("1004", 3, "mortar"), "fire mortar at b") == [plain]


def test_four_inches_protect_four_figures_and_show_only_when_fired_on():
    board, works = bare(terrain={"1007": "stone-building"}), {"1007": Works("fortified", 4, 0)}
    table = position(board, a=us("1004"), b=de("1007"), works=works, hands={"us-1": ("Fire 4",)}).play("pick a")
    assert table.totals(VOLLEY) == [1]
    assert "fortified" not in str(table.game.view("us-1")).lower()
    table.play(VOLLEY, *[9] * 6)
    assert [man.pinned for man in table["b"].men] == [False] * 4 + [True] * 2
    assert "4 inches of fortified wall" in str(table.game.view("us-1"))


def test_bocage_blocks_sight_and_shelters_those_behind_it():
    assert position(HEDGE, a=us("1004"), b=de("1008")).play("pick a").offered("fire") == []
    assert position(HEDGE, a=us("1004"), b=de("1007")).play("pick a").terms(VOLLEY)["Behind bocage"] == -2
    moving = position(HEDGE, a=us("1004"), b=de("1007", trail=("1008", "1007"))).play("pick a")
    assert moving.terms(VOLLEY)["Moving behind bocage"] == -1
    shelled = position(HEDGE, a=us("1004", 3, "mortar"), b=de("1007")).play("pick a")
    assert list(shelled.terms("fire mortar at b")) == ["60 mm mortar"]


def test_backing_away_from_bocage_draws_reactive_fire_only_from_an_afv():
    def fire(board, firer):
        table = position(board, a=firer, b=de("1007"), turn="german").play("pick b", "move to 1008", "end turn")
        return table.play("pick a")

    assert fire(HEDGE, us("1004")).offered("fire") == []
    assert fire(HEDGE, us("1001", weapon="sherman")).terms(VOLLEY)["Moving behind bocage"] == -1
    assert fire(bare(terrain={"1007": "woods"}), us("1004")).offered("fire") == [VOLLEY]


def test_an_afv_sees_over_bocage_to_medium_range_and_the_cover_still_counts():
    assert (
        position(HEDGE, a=us("1003", weapon="sherman"), b=de("1009")).play("pick a").terms(VOLLEY)["Behind bocage"]
        == -2
    )
    assert position(HEDGE, a=us("1002", weapon="sherman"), b=de("1009")).play("pick a").offered("fire small") == []


def test_an_afv_tests_for_bogging_at_minus_two():
    def cross(*dice):
        table = position(HEDGE, a=us("1005", weapon="sherman")).play("pick a")
        assert table.odds("move to 1007")["Bogs"] == Fraction(10, 36)
        return table.play("move to 1007", dice)

    assert (cross(2, 3)["a"].hex, cross(2, 3)["a"].bogged) == ("1007", False)
    stuck = cross(1, 3)
    assert (stuck["a"].hex, stuck["a"].bogged) == ("1006", True)
    assert [term["value"] for term in stuck.game.log("german")[-1]["totals"][0]["terms"]] == [-2, -2]
    assert stuck.play("end turn", "end turn", "pick a", "move to 1005", (3, 3))["a"].hex == "1005"


@pytest.mark.parametrize(("firer", "weapon"), [({"weapon": "mortar"}, "mortar"), ({"carries": ["radio6"]}, "radio6")])
def test_indirect_fire_is_one_harder_for_a_roof_or_for_each_unseen_feature(firer, weapon):
    board = bare(f"{below(4)} {below(7)}", {"1011": "stone-building"})

    def needed(hex, **others):
        table = position(board, a=us("1002", 3, **firer), b=de(hex), **others).play("pick a")
        return table.totals(f"fire {weapon} at b")[0]

    assert [needed(hex) for hex in ("1005", "1007", "1009", "1011")] == [1, 2, 2, 3]
    assert needed("1011", friend=us("1008", 3)) == 3  # The observer cannot see this friend.
    board = bare(below(4), {"1008": "orchard", "1011": "stone-building"})
    assert needed("1011") == 3
    assert needed("1011", friend=us("1005", 3)) == 2


@pytest.mark.parametrize(
    ("firer", "weapon", "sides"),
    [({"weapon": weapon}, weapon, 3) for weapon in ("mortar", "sherman", "at-gun")]
    + [({"carries": [f"radio{fv}"]}, f"radio{fv}", sides) for fv, sides in ((4, 4), (5, 4), (6, 6), (7, 8))],
)
def test_smoke_covers_a_whole_feature_with_its_weapons_die(firer, weapon, sides):
    board = bare(terrain=dict.fromkeys(("1007", "1107", "1207"), "orchard"))
    table = position(board, a=us("1004", 4, **firer), c=us("1204"), b=de("1207"))
    table.play("pick a", f"smoke from {weapon}", "smoke on 1007", (6, 1))
    assert table.game.view("us-1")["roll"]["sides"] == sides
    table.play(2, "pick c")
    assert table.battle.smoke[0].hexes == ("1007", "1107", "1207")
    assert table.terms(VOLLEY)["Smoke"] == -2


@pytest.mark.parametrize(
    ("dice", "prisoners"),
    [([(4, 1), (2, 1), (1, 1)], 1), ([(3, 1), (2, 1), (1, 1)], 0), ([(6, 1), (1, 2), (1, 2)], 0)],
    ids=["by three, and the combat won", "by two", "the combat lost"],
)
def test_a_prisoner_is_beaten_by_more_than_two_in_a_combat_that_is_won(dice, prisoners):
    table = position(bare(), a=us("1003", 3), b=de("1004", 3), c=us("0101")).play("pick a", "assault b", *dice)
    assert table["a"].prisoners == prisoners


@pytest.mark.parametrize(("way_home", "prisoners"), [(["pick a", "return"], 1), (["call off", "withdraw"], 0)])
def test_a_prisoner_counts_once_escorted_off_the_table(way_home, prisoners):
    table = position(bare(), a=us("1003", 3), b=de("1004", 1), patrol=True).play("pick a", "assault b", (6, 1))
    table.play("end turn", "end turn", "pick a", "move to 1001", "end turn", "end turn", *way_home)
    assert (table.outcome.ending, table.outcome.prisoners, table.outcome.attacked) == ("patrol back", prisoners, False)


@pytest.mark.parametrize("patrol", [False, True])
def test_a_patrol_is_not_shown_foxholes_until_it_fires_on_them(patrol):
    works = {"1007": Works("foxhole", 6, 0)}
    table = position(HEDGE, a=us("1005"), c=us("1004"), b=de("1007", hidden=True), works=works, patrol=patrol)
    table.play("pick a", "move to 1006")
    assert ("foxholes for 6 men" in str(table.game.view("us-1"))) != patrol
    assert "foxholes for 6 men" in str(table.play("pick c", "fire small arms at de-1").game.view("us-1"))


def test_a_move_card_brings_on_another_group_and_makes_the_patrol_an_attack():
    def table(hand):
        return position(bare(), a=us("1005", 4), c=us(""), patrol=True, hands={"us-1": hand, "german": ()})

    assert "pick c" not in table(("Fire 4",)).actions
    attack = table(("Move",)).play("pick c", "enter at 0501")
    assert (attack["c"].hex, attack.battle.patrol) == ("0501", False)


def test_an_embankment_sees_over_bocage_but_not_over_buildings():
    def sees(start, end):
        return bool(position(area="B1", a=us(start), b=de(end)).play("pick a").offered("fire"))

    assert sees("0605", "1205") and not sees("0705", "1205")
    assert sees("0607", "1307") and not sees("0607", "1707")


def test_each_time_passage_is_an_hour_and_dark_ends_the_attack():
    table = position(bare(), a=us("1001"), start=20 * 60).play(*["end turn"] * 4)
    assert (table.battle.passages, table.game.view("us-1")["heading"]) == (1, "B2, 2100")
    table.play(*["end turn"] * 4)
    assert (table.outcome.ending, table.outcome.passages) == ("nightfall", 2)


@pytest.mark.parametrize(
    ("time", "far", "night"), [(360, False, -1), (390, False, 0), (420, True, 0), (1290, False, -1)]
)
def test_the_light(time, far, night):
    assert ("call off" not in position(bare(), a=us("0105"), b=de("1405"), start=time).actions) == far
    assert (
        position(bare(), a=us("1004"), b=de("1006"), start=time).play("pick a").terms(VOLLEY).get("Twilight", 0)
        == night
    )
