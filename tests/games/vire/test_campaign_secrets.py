"""Two campaigns that differ only in a secret look the same to whoever must not know it."""

import pytest

import hexside
from hexside.content import catalogue
from hexside.engine.conformance import check_game
from hexside.engine.game import match_of
from tests.games.vire.sandbox import GERMAN, US, Campaign


def all_shown(campaign, viewer):
    view = campaign.game.view(viewer)
    return view, campaign.game.log(viewer), [campaign.paper(viewer, id) for id in view["papers"]]


def all_kept(campaign, seat):
    """What an agent is given, and a seat's own save holds."""
    now = match_of(campaign.game.resample(seat, seed=1)).now
    return now.state, [[(step.rule, step.args) for step in lane.stack] for lane in now.lanes]


def assert_alike(one, other, *viewers):
    assert all_shown(one, "umpire") != all_shown(other, "umpire")
    for viewer in viewers:
        assert all_shown(one, viewer) == all_shown(other, viewer)
        assert viewer == "spectator" or all_kept(one, viewer) == all_kept(other, viewer)


def aimed(*dice):
    return Campaign(players=2).play("attack A1").play("attack B1", seat="us-2", dice=dice)


def test_the_americans_cannot_tell_one_garrison_from_another():
    """Both are reported as 550."""

    def met(resistance, report, force, shelling):
        campaign = aimed(*resistance, 4, 4).play("rely on battalion", dice=report)
        campaign.play("support", "call bombardment", "wait another hour", "finish calling support", "attack", dice=[6])
        return campaign.deploy("A1", force, dice=[shelling])

    one = met([4, 1], [6, 7], {"rifleman": 30, "foxhole": 10}, 1)
    other = met([2, 6], [6, 9], {"lmg": 4, "rifleman": 6, "fortified": 8}, 10)
    assert "briefing-A1-us-1" in one.game.view(US)["papers"]
    assert_alike(one, other, US, "us-2", "spectator")


def test_neither_the_german_nor_a_rival_learns_of_a_platoons_plans():
    one = aimed().play("rely on battalion")
    other = aimed().play("patrol for 3 hours", "send 8 men", "support", "call tank", "call bombardment")
    assert_alike(one, other, GERMAN, "us-2", "spectator")


def test_the_germans_briefing_says_nothing_of_the_american_force():
    one = aimed().play("rely on battalion", "attack").deploy("A1")
    other = (
        aimed()
        .play("patrol for 2 hours", "send 4 men", "support", "call charge", "finish calling support", "attack")
        .deploy("A1")
    )
    assert "briefing-A1-german" in one.game.view(GERMAN)["papers"]
    assert_alike(one, other, GERMAN, "us-2")


def test_the_americans_cannot_tell_where_the_deployment_points_are():
    def garrisoned(*actions):
        return Campaign(german="active", players=2).play(*actions, "finish garrisoning", seat=GERMAN)

    assert_alike(garrisoned(), garrisoned("add to A1", "add to A1", "add to C1"), US, "us-2", "spectator")


def test_a_player_cannot_tell_how_long_the_guns_will_take():
    def waiting(die):
        return aimed().play("rely on battalion").play("support", "call bombardment", "wait another hour", dice=[die])

    assert_alike(waiting(1), waiting(4), US)


def test_typed_dice_are_never_asked_for_a_secret_plan():
    game = hexside.new("vire/campaign", seed=1, dice="typed")
    for action in ("attack A1", "patrol for 1 hour", "send 3 men", "support", "call tank"):
        game.play(US, action)
        assert game.waiting == (US,)


def test_a_seat_cannot_open_anothers_paper():
    campaign = aimed().play("rely on battalion", "attack").deploy("A1")
    for viewer, id in ((US, "briefing-A1-german"), (GERMAN, "briefing-A1-us-1"), ("us-2", "diary-us-1")):
        assert campaign.paper("umpire", id)
        with pytest.raises(ValueError, match="no paper"):
            campaign.paper(viewer, id)


def test_only_the_umpire_has_the_areas_and_may_correct_them():
    campaign = Campaign().play("attack A1", dice=[4, 1])
    areas = campaign.game.view("umpire")["areas"]
    assert (len(areas), areas["A1"]["points"], areas["A2"]["points"]) == (20, 630, None)
    assert "areas" not in campaign.game.view(US)
    campaign.play({"correct": ["areas", "A1", "points"], "value": 640}, seat="umpire")
    assert "640" not in campaign.told()
    assert campaign.play("rely on battalion", dice=[6, 7]).platoon().reports["A1"].points == 550
    assert campaign.fight().score() == 690


@pytest.mark.parametrize(
    ("player", "options"),
    [
        ("random", {"players": 3, "german": "active", "club_prices": True}),
        ("random", {"players": 2, "german": "random"}),
        ("rookie", {"players": 1, "german": "active", "club_prices": True}),
    ],
)
def test_a_whole_campaign_of_table_battles_conforms(player, options):
    setup = catalogue.setup("vire/campaign", options | {"battles": "table", "mixed": False})
    assert check_game(setup, 1, player=hexside.agent(player, 1), probes=4).result


def test_an_auto_battle_is_fought_with_no_question_and_logged():
    game = hexside.new("vire/campaign", seed=1, options={"battles": "auto"})
    for action in ("attack B1", "rely on battalion", "attack"):
        game.play(US, action)
    assert not match_of(game).now.state.battles
    kinds = {event.get("kind") for event in game.log(US)}
    assert {"move", "objective"} <= kinds


def test_works_that_the_active_german_has_left_behind_do_not_show_in_a_resampled_world():
    setup = catalogue.setup("vire/campaign", {"german": "active", "battles": "table"})
    assert check_game(setup, 39202334124150).result
