"""The variant in which the German shares out deployment points."""

import pytest

from hexside.games.vire.attack import order_attack
from hexside.games.vire.deployment_points import call_reinforcements, warn_of_armour
from tests.games.vire.sandbox import GERMAN, US, Campaign

D6 = range(1, 7)


def active(*additions, players=1):
    return Campaign(german="active", players=players).play(*(f"add to {area}" for area in additions), seat=GERMAN)


def deployed(campaign):
    return {id: area.deployed for id, area in campaign.state.areas.items() if area.deployed and not area.taken_by}


def pool(campaign):
    panel = next(panel for panel in campaign.game.view(GERMAN)["panels"] if panel["title"] == "Deployment points")
    return [int(row["value"]) for row in panel["rows"]]


@pytest.mark.parametrize(("players", "areas"), [(1, 10), (2, 15), (3, 20), (4, 20)])
def test_seven_points_a_player(players, areas):
    campaign = active(players=players)
    assert (len(campaign.game.view("umpire")["areas"]), pool(campaign)) == (
        areas,
        [7 * players, 5 * players, 2 * players],
    )


def test_what_the_points_buy():
    campaign = active("B1", "C1", "C1", "D1", "D1", "D1", players=4)
    assert "add to D1" not in campaign.actions(GERMAN)
    campaign.play("finish garrisoning", seat=GERMAN)
    for seat, column in zip(campaign.state.platoons, "ABC", strict=False):
        campaign.play(f"attack {column}1", seat=seat)
    campaign.play("attack D1", seat="us-4")
    assert [campaign.area(f"{column}1").points for column in "ABCD"] == [500, 700, 900, 1100]


def test_one_in_each_area_a_reserve_for_the_rest_and_what_comes_back():
    campaign = active("A1", "B1")
    assert (deployed(campaign), campaign.actions(GERMAN)) == ({"A1": 2, "B1": 2}, ["finish garrisoning"])
    campaign.play("finish garrisoning", seat=GERMAN).aim("A1").fight().play("press on")
    assert (deployed(campaign), pool(campaign)) == ({"B1": 2, "A2": 1}, [5, 4, 0])
    campaign.play("finish garrisoning", seat=GERMAN).play("stand down")
    assert (deployed(campaign), pool(campaign)) == ({"A2": 1, "B2": 1}, [5, 4, 1])


def test_an_area_that_holds_may_be_cut_or_reinforced_and_keeps_its_points_overnight():
    campaign = active("A1", players=1).play("finish garrisoning", seat=GERMAN).aim("A1").fight("called off", dice=[6])
    assert campaign.actions(GERMAN) == ["garrison of 1", "garrison of 2", "garrison of 3"]
    campaign.play("garrison of 1", seat=GERMAN, dice=[6])
    assert (campaign.area("A1").points, pool(campaign)[2]) == (550, 2)
    campaign.play("stop for the day")
    assert (campaign.area("A1").points, campaign.actions(GERMAN)) == (550, ["add to B1", "finish garrisoning"])


def patrolled():
    campaign = (
        active(players=2).play("finish garrisoning", seat=GERMAN).play("attack A1").play("attack B1", seat="us-2")
    )
    return campaign.play("patrol for 1 hour", "send 3 men", dice=[4, 10, 6])


def test_a_patrol_lets_the_german_reinforce():
    campaign = patrolled()
    assert "A1 has been patrolled" in campaign.told(GERMAN)
    offers = [len(campaign.at(call_reinforcements("A1", False), dice=[die]).actions(GERMAN)) - 1 for die in D6]
    assert offers == [0, 0, 1, 1, 2, 3]
    campaign.play("garrison of 3", seat=GERMAN)
    assert (campaign.area("A1").points, campaign.platoon().reports["A1"].points) == (900, 500)
    assert GERMAN not in campaign.play("rely on battalion", seat="us-2").game.waiting


def test_the_random_german_is_not_told_of_a_patrol():
    assert "patrol" not in Campaign().play("attack A1", "patrol for 1 hour", "send 3 men").told(GERMAN)


def test_armour_is_heard_on_3_to_6():
    def warned(campaign):
        return ["Expect armour" in campaign.at(warn_of_armour("A1"), order_attack(US), dice=[die]).told() for die in D6]

    assert warned(patrolled().play("garrison of 4", seat=GERMAN, dice=[4, 1])) == [False] * 2 + [True] * 4
    assert not any(warned(patrolled().play("garrison of 3", seat=GERMAN)))
