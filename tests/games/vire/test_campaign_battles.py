"""Results from the table, and what follows a battle."""

import re
from pathlib import Path

import pytest

import hexside
from hexside.games.vire.attack import order_attack
from hexside.games.vire.intelligence import interrogate
from hexside.games.vire.roster import post
from tests.games.vire.sandbox import GERMAN, US, Campaign, marked, time


def planning(*dice):
    return Campaign().aim("A1", *dice)


def on_the_table(*support, force=None):
    campaign = planning()
    if support:
        campaign.play("support", *support, "finish calling support")
    return campaign.play("attack").deploy("A1", force)


def posts(campaign):
    return {man.id: post(man) for man in campaign.platoon().men}


def refusal(campaign, values, seat=US):
    before = campaign.state
    with pytest.raises(hexside.IllegalAction) as refused:
        campaign.game.play(seat, values)
    assert campaign.state is before
    return str(refused.value)


def test_an_area_scores_its_garrison_and_50():
    assert planning(4, 1).fight().score() == 630 + 50


def test_a_second_attack_scores_the_garrison_that_was_beaten():
    assert planning(4, 6).fight("called off", dice=[1]).play("press on").fight().score() == 630 + 50


def test_seven_passages_take_seven_hours_and_four_to_regroup():
    campaign = planning().fight("germans broke", 7)
    assert (campaign.area("A1").taken_at, campaign.platoon().clock) == (time(11, 1400), time(11, 1800))


def test_night_ends_a_battle_as_a_failed_attack():
    campaign = on_the_table()
    assert "cannot be 15" in refusal(campaign.play("germans broke"), {"passages": 15})
    campaign.game.undo(US)
    campaign.result("nightfall")
    assert (campaign.state.day, campaign.platoon().secured, campaign.area("A1").assaults) == (2, (), 1)


def test_what_is_ours_is_logged_as_ours():
    def source(campaign, words):
        return next(event["source"] for event in reversed(campaign.game.log(US)) if words in event["text"])

    assert source(on_the_table().result("nightfall"), "A1 holds") == "house"
    assert source(planning().play("stand down"), "does not attack") == "house"
    assert source(planning().fight("called off").play("press on"), "will attack A1") == "house"
    assert source(planning().fight().play("press on"), "will attack A2") == "text"


def test_support_is_reported_by_name():
    campaign = on_the_table("call tank", "call tank", "call mmg", "crew of 2").result(**{"A/tank-1": False})
    assert "Support left: A Co Sherman no. 2, A Co MMG." in campaign.told(GERMAN)


def test_three_in_four_of_the_routed_return_and_a_bar_is_never_lost():
    campaign = planning().fight(**marked("killed", 5, 17, 6), **marked("routed", *range(30, 39)))
    men = posts(campaign)
    assert len(men) == 39 - 3 - 2
    assert not men.keys() & {"A/5", "A/17", "A/6"}
    assert sorted(man.squad for man in campaign.platoon().men if man.weapon == "bar") == [1, 2, 3]


def test_replacements_cost_points_and_come_only_at_night():
    campaign = planning().fight(**marked("killed", 1, 4, 10, 11)).play("no promotion", "press on")
    assert not [action for action in campaign.actions() if "replace" in action]
    score = campaign.play("stand down").score()
    campaign.play("replace some", {"pl1": 1, "private": 1})
    assert (len(posts(campaign)), posts(campaign)["A/1"], campaign.score()) == (
        37,
        "platoon leader +1",
        score - 70 - 16,
    )
    campaign.aim("A2").play("stand down", "replace all")
    assert campaign.platoon().men == Campaign().platoon().men


def test_a_promoted_man_is_acting_until_he_has_come_through_a_battle():
    campaign = planning().fight(**marked("killed", 1)).play("make A/4 platoon leader", "make A/6 leader of squad 1")
    assert (posts(campaign)["A/4"], posts(campaign)["A/6"]) == ("acting platoon leader +0", "acting squad leader")
    campaign.play("press on").fight()
    assert (posts(campaign)["A/4"], posts(campaign)["A/6"]) == ("platoon leader +1", "squad leader")


def test_a_hero_is_promoted_in_full_even_later_unless_he_has_routed():
    campaign = planning().fight(**marked("hero", 16, 20, 21)).play("press on")
    campaign.fight(**marked("killed", 1), **marked("routed", 21)).play("make A/16 platoon leader")
    assert [man.id for man in campaign.platoon().men if man.hero] == ["A/20"]
    campaign.play("make A/20 leader of squad 2")
    assert (posts(campaign)["A/16"], posts(campaign)["A/20"]) == ("platoon leader +1", "squad leader")


def test_a_stug_is_for_sale_only_with_armour():
    def for_sale(*dice):
        campaign = planning(*dice).play("attack")
        return campaign.area("A1").points, "stug" in [f["key"] for f in campaign.game.prompt(GERMAN)["form"]["fields"]]

    assert [for_sale(6, 1, 5), for_sale(6, 5, 2)] == [(990, False), (990, True)]


def test_the_force_builder_refuses_too_much_too_few_and_empty_foxholes():
    campaign = planning().play("attack")
    nothing = {field["key"]: 0 for field in campaign.game.prompt(GERMAN)["form"]["fields"]}
    assert "you have 700" in refusal(campaign, nothing | {"rifleman": 45, "radio7": 2}, GERMAN)
    assert "at least 6 figures" in refusal(campaign, nothing | {"rifleman": 5}, GERMAN)
    assert "only 6 figures" in refusal(campaign, nothing | {"rifleman": 6, "foxhole": 7}, GERMAN)


def test_the_americans_break_at_half_and_only_then():
    half = marked("killed", *range(1, 21))
    assert "break at 20" in refusal(on_the_table().play("called off"), {"passages": 3} | half)
    assert "too few are marked" in refusal(
        on_the_table().play("americans broke"), {"passages": 3} | marked("killed", 1)
    )
    assert len(on_the_table().result("americans broke", **half).platoon().men) == 19


@pytest.mark.parametrize(("tanks", "needed"), [(0, 20), (1, 12), (2, 6)])
def test_a_win_by_exit_needs_the_figures(tanks, needed):
    def can_exit(men):
        campaign = planning().play("support", *["call tank"] * tanks, "finish calling support")
        campaign.arrange(campaign.platoon(), men=campaign.platoon().men[:men]).play("attack").deploy("A1")
        return campaign.play("exited") if "exited" in campaign.actions() else None

    assert can_exit(needed + 1) and can_exit(needed) and (needed == 6 or not can_exit(needed - 1))
    assert "win by exit" in refusal(can_exit(needed), {"passages": 2} | marked("routed", 6))


def test_a_man_who_was_still_resting_cannot_have_been_lost():
    campaign = (
        Campaign().play("attack A1", "patrol for 3 hours", "send 3 men", "attack").deploy("A1").play("called off")
    )
    assert refusal(campaign, {"passages": 2, "A/39": "killed"}).startswith("A/39, rifleman: he was still resting")


def test_only_the_german_is_told_that_a_result_does_not_fit_his_force():
    """The American's questions are the same, word for word, whatever he has met."""
    seen = []
    for riflemen, allowed in ((21, "from 11 to 21"), (40, "from 20 to 40")):
        campaign = on_the_table(force={"rifleman": riflemen})
        shown = [campaign.game.view(US), campaign.play("germans broke").game.view(US)]
        campaign.play({"passages": 2}).play("confirm", seat=GERMAN)
        assert allowed in refusal(campaign, {"losses": 10}, GERMAN)
        campaign.game.undo(GERMAN)
        campaign.play("dispute", seat=GERMAN)
        seen.append((shown, campaign.game.view(US), campaign.told()))
    assert seen[0] == seen[1]


def test_a_disputed_result_is_entered_again_from_what_was_there():
    campaign = on_the_table().play("germans broke", {"passages": 4, "A/9": "killed"}).play("dispute", seat=GERMAN)
    assert not campaign.area("A1").taken_by
    campaign.play("called off", {}).play("confirm", {}, seat=GERMAN)
    assert (len(posts(campaign)), campaign.platoon().clock, campaign.platoon().secured) == (38, time(11, 1330), ())


def test_the_umpire_can_confirm_for_the_german():
    campaign = on_the_table().play("germans broke", {"passages": 4})
    campaign.play({"for": GERMAN, "action": "confirm"}, {"for": GERMAN, "action": {}}, seat="umpire")
    assert campaign.area("A1").taken_by == (US,)
    assert "The umpire acts for Germans" in campaign.told()


def test_battles_may_be_entered_in_either_order():
    def day(*order):
        game = hexside.new("vire/campaign", seed=5, options={"players": 2, "battles": "table"})
        campaign = Campaign()
        campaign.game = game
        for area in ("A1", "B1"):
            campaign.play(f"attack {area}", seat=game.waiting[0])
        for seat in order:
            campaign.play("rely on battalion", seat=seat).fight(
                "called off", seat=seat, **marked("routed", *range(6, 15), company="AB"[seat != US])
            )
        return campaign.state.areas, campaign.state.platoons

    assert day(US, "us-2") == day("us-2", US)


def patrolling():
    return (
        planning(4, 1)
        .play("support", "call tank", "finish calling support", "daylight patrol", "send 4 men")
        .deploy("A1")
    )


def test_a_daylight_patrol_leaves_the_garrison_and_the_support_as_they_were():
    campaign = patrolling()
    garrison = campaign.state.engagements["A1"].defence.purchase
    keys = [field["key"] for field in campaign.play("patrol back").game.prompt(US)["form"]["fields"]]
    assert keys == ["passages", "prisoners", "A/36", "A/37", "A/38", "A/39"]
    campaign.game.undo(US)
    campaign.result("patrol back", **marked("killed", 36, 37, 38)).play("press on", "attack")
    attack = campaign.state.engagements["A1"]
    assert (attack.defence.points, attack.patrol, len(attack.platoons[0].support)) == (630, False, 1)
    assert {id: count for id, count in garrison.items() if id != "foxhole"}.items() <= attack.defence.purchase.items()


def test_a_daylight_patrol_can_become_an_attack():
    assert patrolling().result("germans broke", **marked("killed", 6)).platoon().secured == ("A1",)


def test_prisoners():
    start = patrolling().result("patrol back", prisoners=1, dice=[3, 1, 4])
    assert (start.platoon().reports["A1"].points, start.platoon().clock) == (550, time(11, 1130))

    def questioned(prisoners, die):
        platoon = (
            start.arrange(start.platoon(), target="A1")
            .at(interrogate(US, "A1", prisoners), order_attack(US), dice=[die])
            .platoon()
        )
        return platoon.reports["A1"].row, platoon.clock - start.platoon().clock

    assert [questioned(1, die) for die in range(1, 7)] == [("G", 60)] * 3 + [("H", 30)] * 3
    assert [questioned(2, 1), questioned(2, 2), questioned(3, 1), questioned(3, 6)] == [("G", 60), *[("H", 30)] * 3]


def test_works_are_paid_for_again_and_new_ones_wait_for_night():
    def most_foxholes(campaign):
        fields = campaign.play("attack").game.prompt(GERMAN)["form"]["fields"]
        return [(field["choices"][-1], field["price"]) for field in fields if field["key"] in ("foxhole", "fortified")]

    def held():
        campaign = on_the_table(force={"rifleman": 24, "foxhole": 24})
        assert len(campaign.state.battles["A1"].works) > 1
        return campaign.result("called off", german={"work 1": False})

    standing = sum(work.size for work in held().area("A1").works)
    assert 0 < standing < 24
    assert most_foxholes(held().play("press on")) == [(standing, 6)]
    assert most_foxholes(held().play("stop for the day").aim("A1")) == [(60, 6), (24, 6)]


def test_the_example_in_the_manual_takes_an_area():
    manual, names = Path(__file__).parents[3] / "docs/club-campaign.md", {}
    exec(re.search(r"```python\n(.*?)```", manual.read_text(encoding="utf-8"), re.DOTALL)[1], names)
    assert "B1 is taken at 1300" in str(names["game"].log(US))
